//! SQIsign's fields, at the least and the greatest width. Verification gives them no secret.

use pqseal_cpu::Portable;
use pqseal_isogeny::primes::{P248, P664};
use pqseal_isogeny::{Field, Fp2, Gf};

use crate::{Check, Secret, Table};

pub fn add(table: &mut Table) {
    field(table, "p248", "portable", Gf::<P248, _>::new(Portable));
    field(table, "p664", "portable", Gf::<P664, _>::new(Portable));
    #[cfg(target_arch = "x86_64")]
    if let Some(adx) = pqseal_cpu::Adx::detect() {
        field(table, "p248", "adx", Gf::<P248, _>::new(adx));
        field(table, "p664", "adx", Gf::<P664, _>::new(adx));
    }
}

/// Zero from the least source. Six squarings fill every word.
fn element<F: Field>(field: F, secret: &mut Secret) -> Fp2<F> {
    let [re, im] = [(); 2].map(|()| secret.between(0, 0xFFFF) as u32);
    (0..6).fold(Fp2::small(field, re, im), |z, _| z * z)
}

fn field<F: Field + Send + 'static>(table: &mut Table, prime: &str, backend: &'static str, field: F)
where
    Fp2<F>: Send,
{
    let pair = move |secret: &mut Secret| [(); 2].map(|()| element(field, secret));
    let arithmetic = |&mut [a, b]: &mut [Fp2<F>; 2]| {
        let mixed = (a + b) * (a - b).conjugate();
        mixed.select(&a.plus(&b).square(), a.is_zero())
    };
    table.row(format!("{prime}/arithmetic"), backend, pair, arithmetic);
    let powers = |[a, b]: &mut [Fp2<F>; 2]| (a.invert(), b.sqrt());
    let row = table.row(format!("{prime}/invert-and-sqrt"), backend, pair, powers);
    row.slow(Check::Trace).without(Check::Miri);
}
