//! Lattice reduction. The basis, p, the scale and the flags are all secret.

use std::array::from_fn;

use pqseal_ct_bigint::{Bounded, Divisor, Int};
use pqseal_ct_lattice4::{GaussianPlan, Matrix, Method, Plan, PlanePlan, Window};

use super::bigint::below;
use crate::{Check, Secret, Table};

const TYPICAL: Plan<pqseal_ct_lattice4::Ideal> = Plan::ideal(254, 260);
/// One width for all rows keeps the build short.
pub const L: usize = Plan::ideal(254, 469).limbs();

/// A module over Z\[i\] in Hermite form, and a p of `p_bits` bits that makes it look like an ideal.
///
/// It is already reduced from the least source, skewed from the greatest, and otherwise random.
fn ideal(secret: &mut Secret, p_bits: u32, norm_bits: u32) -> (Matrix<L>, Int<L>) {
    let (one, zero) = (Bounded::<L>::constant(1), Bounded::ZERO);
    let [kind] = secret.bytes();
    let bits = if kind == u8::MAX { 8 } else { p_bits / 2 };
    let mut a = below(secret, bits - 1) + (one << (bits - 1));
    let mut h = [(); 2].map(|()| below(secret, bits - 2));
    let square = |[x, y]: [Bounded<L>; 2]| x * x + y * y;
    let least = (one << (p_bits - 1)) + a;
    let p = (least - Divisor::new(&a).remainder(&(least + square(h)))).fit(p_bits);
    // Undo Lagrange steps while the norm fits.
    for _ in 0..if kind == 0 { 0 } else { 24 } {
        let [x, y] = h.map(|part| part + below(secret, norm_bits / 60 + 2) * a);
        let next = (square([x, y]) + p).div_exact(&a, norm_bits + 1);
        if next.is_valid().into() {
            let modulus = Divisor::new(&next);
            (a, h) = (next, [x, -y].map(|part| modulus.round(&part, norm_bits).1));
        }
    }
    let [x, y] = h;
    let rows = [
        [a, zero, zero, zero],
        [zero, a, zero, zero],
        [x, y, one, zero],
        [-y, x, zero, one],
    ];
    let (basis, p) = (
        rows.map(|row| row.map(|x| x.to_int_wrapping())),
        p.to_int_wrapping(),
    );
    (basis, p)
}

/// Singular from the extreme sources, and otherwise random.
fn matrix(secret: &mut Secret) -> Matrix<L> {
    from_fn(|_| from_fn(|_| below::<L>(secret, 40).to_int_wrapping()))
}

/// Equal traces say little unless the three sources give three kinds of accepted input.
fn check_sources() {
    let sources = [
        Secret::random(0),
        Secret::random(1).least(),
        Secret::random(2).greatest(),
    ];
    let [random, reduced, skewed] = sources.map(|mut secret| {
        let (basis, p) = ideal(&mut secret, 254, 260);
        let result = GaussianPlan::new(254, 260).reduce(&basis, &p);
        assert!(bool::from(result.is_certified()));
        [basis[0][0], result.gram()[0][0]].map(|x| x.bit_length())
    });
    assert!(random[0] > 240 && random[1] > 120 && reduced[0] == reduced[1]);
    assert!(skewed[0] > 240 && skewed[1] <= 8);
}

pub fn add(table: &mut Table) {
    // Each row is too long for Miri, and the crate has no `unsafe`.
    if cfg!(miri) {
        return;
    }
    check_sources();
    for (name, norm_bits, plan) in [
        ("typical", 260, TYPICAL),
        ("typical-proven", 260, TYPICAL.with_method(Method::Proven)),
        ("largest", 469, Plan::ideal(254, 469)),
    ] {
        let prepare = move |secret: &mut Secret| ideal(secret, 254, norm_bits);
        let run = move |(basis, p): &mut (Matrix<L>, _)| plan.reduce(basis, p, &basis[0][0]);
        let row = table.row(format!("lattice/{name}"), "portable", prepare, run);
        // Tracing one of these takes minutes, and they share their code.
        if name != "typical" {
            row.without(Check::Trace);
        }
    }
    let prepare = |secret: &mut Secret| ideal(secret, 254, 260);
    let run = |(basis, p): &mut (Matrix<L>, _)| GaussianPlan::new(254, 260).reduce(basis, p);
    table.row("lattice/gaussian", "portable", prepare, run);

    let run = |basis: &mut Matrix<L>| Plan::basis(40, 40).reduce(basis, &basis[3][3]);
    table.row("lattice/basis", "portable", matrix, run);
    table.row("lattice/gram", "portable", matrix, |gram| {
        Plan::gram(40).reduce(gram)
    });
    table.row(
        "lattice/close-vectors",
        "portable",
        matrix,
        |[[a, b, c, d], [x, y, q, bound], ..]| {
            let plane = PlanePlan::new(40, 40).reduce(&[[*a, *b], [*c, *d]], q);
            let window = Window {
                rows: 1,
                columns: 1,
            };
            plane.close_vectors(&[*x, *y], bound, window, |vector, close| {
                std::hint::black_box((vector, close));
            })
        },
    );
}
