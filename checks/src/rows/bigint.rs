//! Integers. Signs and lengths are secret too.

use pqseal_cpu::Backend;
use pqseal_ct_bigint::{Bounded, Int, Modulus, Uint, fermat_tests, limbs_for};

use crate::{Check, Secret, Table};

type Number = Int<{ limbs_for(191) }>;

/// A number of any sign and length. The least source gives 0, and the greatest −1.
fn number(secret: &mut Secret) -> Number {
    Number::from_digits(|_| u16::from_le_bytes(secret.bytes()))
        .shr_floor(secret.between(0, 191) as u32)
}

/// A number in [0, 2^`bits`).
pub fn below<const L: usize>(secret: &mut Secret, bits: u32) -> Bounded<L> {
    let mut digit = |n| {
        if n as u32 <= bits / 16 {
            u16::from_le_bytes(secret.bytes())
        } else {
            0
        }
    };
    let digits = Bounded::new(&Int::<L>::from_digits(&mut digit), bits / 16 * 16 + 16);
    digits >> (16 - bits % 16)
}

fn row<O>(table: &mut Table, name: &str, run: impl Fn(&Number, &Number) -> O + Send + 'static) {
    let prepare = |secret: &mut Secret| [number(secret), number(secret)];
    let row = table.row(
        format!("bigint/{name}"),
        "portable",
        prepare,
        move |[a, b]| run(a, b),
    );
    // Only the vectors of Fermat's test have `unsafe`.
    row.without(Check::Miri);
}

pub fn add(table: &mut Table) {
    row(table, "arithmetic", |a, b| {
        let sums = [
            a.wrapping_add(b),
            a.wrapping_sub(b),
            a.wrapping_negate_if(a.ct_lt(b)),
        ];
        let wide: Int<{ 2 * limbs_for(191) }> = a.widening_mul(b);
        (sums, a.wrapping_mul(b), a.mul_high(b), wide, a.is_zero())
    });
    row(table, "shifts", |a, b| {
        (
            a.wrapping_shl(b.bit_length()),
            a.shr_floor(b.trailing_zeros()),
        )
    });
    row(table, "division", |a, b| {
        (a.div_floor(b), a.div_round(b), a.div_exact(b))
    });
    row(table, "unsigned", |a, b| {
        let [a, b] = [a, b].map(|x| Uint::from(&x.resize()));
        let results = [a.plus(&b), a.minus(&b), a.low_bits(100)];
        (results, a == b, a < b, a.ct_lt(&b))
    });
    row(table, "sqrt", |a, _| a.sqrt());
    row(table, "gcd", Number::extended_gcd);
    row(table, "words", |a, b| {
        let word = b.low_i64();
        (
            Int::wrapping_combination([word >> 2, 3], [a, b]),
            a.wrapping_div_odd(word as u32),
        )
    });
    for backend in Backend::available() {
        let group = |secret: &mut Secret| [(); 8].map(|()| number(secret));
        let test = move |numbers: &mut _| fermat_tests(backend, numbers, 12);
        table.row("bigint/fermat", backend.name(), group, test);
    }
    row(table, "montgomery", |a, b| {
        let m = Modulus::new(a);
        let x = m.residue(b);
        (
            m.retrieve(&m.sub(&m.add(&x, &x), &m.pow(&x, b, 16))),
            m.pow_small(b.low_i64() as u8, b, 16),
        )
    });
}
