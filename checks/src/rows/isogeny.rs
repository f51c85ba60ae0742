//! SQIsign's fields, at the least and the greatest width, and what its signer asks of the vector
//! engines. Verification gives them no secret.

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
    #[cfg(target_arch = "x86_64")]
    engines::add(table);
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

#[cfg(target_arch = "x86_64")]
mod engines {
    use pqseal_cpu::Backend;
    use pqseal_isogeny::primes::{P324, P500, P664};
    use pqseal_isogeny::{
        Avx2Engine, Avx2Prime, Basis, ChainError, Curve, Engine, Field, Fp2, Ifma, IfmaPrime,
        Point, Uint,
    };

    use super::element;
    use crate::{Check, Secret, Table};

    /// Each loop runs a few times, which is all that a trace can afford.
    const BITS: u32 = 6;

    pub fn add(table: &mut Table) {
        rows::<P324>(table, "p324", false);
        rows::<P500>(table, "p500", true);
        rows::<P664>(table, "p664", true);
    }

    fn rows<P: Avx2Prime<Words64: Send> + IfmaPrime + Send + 'static>(
        table: &mut Table,
        prime: &str,
        slow: bool,
    ) {
        row(
            table,
            prime,
            "avx2",
            Avx2Engine::<P>::on(Backend::best()),
            slow,
        );
        row(table, prime, "ifma", Ifma::<P>::on(Backend::best()), slow);
    }

    /// A supersingular curve away from y² = x³ + x, and two independent points of order 2^`BITS`.
    fn sample<F: Field>(field: F) -> (Curve<F>, [Point<F>; 2]) {
        let point = |curve: Curve<F>, bits: u32, square: bool| {
            let (modulus, xs) = (field.modulus(), (1..).map(|k| Fp2::small(field, k, 1)));
            xs.filter(|x| curve.has_x_vartime(x) && x.is_square_vartime() == square)
                .map(|x| curve.multiply_affine_vartime(&x, modulus.cofactor()))
                .map(|point| curve.double(&point, modulus.two_power() - bits))
                .find(|point| curve.has_order_two_vartime(&curve.double(point, bits - 1)))
                .unwrap()
        };
        let start = Curve::new(Fp2::small(field, 6, 0));
        let kernel = point(start, 100, false);
        let curve = start.quotient(&kernel, 100, 0, &mut []).codomain.to_curve();
        (
            curve,
            [false, true].map(|square| point(curve, BITS, square)),
        )
    }

    fn row<E>(table: &mut Table, prime: &str, backend: &'static str, engine: Option<E>, slow: bool)
    where
        E: Engine<Field: Send> + Send + 'static,
        Fp2<E::Field>: Send,
    {
        let Some(engine) = engine else { return };
        let (field, (curve, [p, q])) = (engine.field(), sample(engine.field()));
        // A chain must pass its checks to go on, so its secrets are the scalings of a valid kernel.
        let prepare = move |secret: &mut Secret| {
            let points = [p, q, q, p].map(|Point { x, z }| {
                let scale = element(field, secret);
                Point {
                    x: x * scale,
                    z: z * scale,
                }
            });
            (
                points,
                [(); 2].map(|()| [(); 2].map(|()| Uint::new(secret.word()))),
            )
        };
        let run = move |&mut ([p, q, r, s], scalars): &mut ([Point<_>; 4], _)| {
            let basis = &Basis {
                p,
                q,
                difference: r,
            };
            (
                engine.split_chain_carrying([&curve; 2], &[[p, q], [r, s]], BITS - 2, &[p, q, r]),
                engine.combine_both(&curve, basis, &scalars, BITS),
                engine.coordinates(&curve, basis, basis, BITS),
            )
        };
        let (chain, ..) = run(&mut prepare(&mut Secret::random(0)));
        assert_eq!(
            chain.err(),
            Some(ChainError::NotSplit),
            "the chain must take all its steps"
        );
        let row = table.row(format!("{prime}/signing-steps"), backend, prepare, run);
        row.only(&[Check::Taint, Check::Trace, Check::Division]);
        if slow {
            row.slow(Check::Trace);
        }
    }
}
