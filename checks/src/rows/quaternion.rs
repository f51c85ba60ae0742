//! Quaternion arithmetic at p = 5·2^248 − 1. Only p, q, sizes and loop counts are public.
//!
//! The searches run to a low failure bound, which shortens their loops and changes nothing in them.

use std::array::from_fn;
use std::convert::Infallible;

use pqseal_quaternion::{
    Algebra, Bounded, Element, FailureBound, Ideal, InertIdeal, Lattice, Order, Pace, PrimeNorm,
    Qlapoti, RepresentInteger, Vector, cornacchia, hermite_form, is_probable_prime, width,
};
use rand_core::{TryCryptoRng, TryRng, utils};

use super::bigint::below;
use super::lattice::L;
use crate::{Check, Row, Secret, Table};

const BOUND: FailureBound = FailureBound::from_bits(0);
const SHORT: usize = width(160);

/// Random bases, from a secret state.
struct Counter(u64);

impl TryRng for Counter {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.try_next_u64().map(|word| (word >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0 = self.0.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        Ok(self.0)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl TryCryptoRng for Counter {}

/// A `Bounded` holds its public bound, so rows keep the bare integers and bound them when they run.
type Secrets<const N: usize> = [pqseal_quaternion::Int<L>; N];

fn row<'a, const N: usize, O>(
    table: &'a mut Table,
    (name, bits): (&str, u32),
    run: impl Fn([Bounded<L>; N]) -> O + Send + 'static,
) -> &'a mut Row {
    let prepare =
        move |secret: &mut Secret| from_fn(|_| below::<L>(secret, bits).to_int_wrapping());
    let run = move |values: &mut Secrets<N>| run(values.each_ref().map(|x| Bounded::new(x, bits)));
    let row = table.row(format!("quaternion/{name}"), "portable", prepare, run);
    // Tracing takes minutes for a row. These three reach the AVX-512 loops that Valgrind cannot run.
    if !["represent-1", "prime-norm", "qlapoti"].contains(&name) {
        row.without(Check::Trace);
    }
    row
}

fn element(numerator: Vector<L>) -> Element<L> {
    Element {
        numerator,
        denominator: Bounded::constant(1),
    }
}

/// O0·(x + y·i + j) + O0·n. Its norm is small unless n is 0, which makes it invalid.
fn ideal(algebra: &Algebra<L>, [x, y]: [Bounded<L>; 2], n: &Bounded<L>) -> Ideal<L> {
    let alpha = element([x, y, Bounded::constant(1), Bounded::ZERO]);
    Ideal::new(&algebra.standard_order(), &[alpha], n)
}

pub fn add(table: &mut Table) {
    // Miri would spend minutes on planning the searches, and the crate has no `unsafe`.
    if cfg!(miri) {
        return;
    }
    let p = (Bounded::<L>::constant(5) << 248) - Bounded::constant(1);
    let algebra = Algebra::new(&p.to_int_wrapping()).unwrap();
    row(table, ("element", 100), move |[a, b, c, d, denominator]| {
        let x = Element {
            numerator: [a, b, c, d],
            denominator,
        };
        (
            (algebra.mul(&x, &x.conjugate()) - x).lowest_terms(),
            algebra.norm(&x),
            x.trace(),
        )
    });
    row(table, ("hermite-form", 251), |values: [_; 33]| {
        hermite_form(values.as_chunks().0, &values[32])
    });
    row(table, ("lattice", 20), move |values: [_; 6]| {
        let a = Lattice::new(values.as_chunks().0, &values[4], &values[5]);
        let (b, x) = (a.conjugate(), element(from_fn(|j| values[j])));
        (
            a.sum(&b),
            a.intersection(&b),
            a.product(&b, &algebra),
            a.primitive_part(&x),
            a.coordinates(&x),
        )
    });
    row(table, ("ideal", 20), move |[x, y, m, n]| {
        let (a, b) = (ideal(&algebra, [x, y], &m), ideal(&algebra, [y, x], &n));
        let pushed = a.push_forward(&b);
        let connecting = a.left_order().connecting_ideal(pushed.left_order());
        (
            pushed.pull_back(&b),
            a.sum(&b).lattice(),
            connecting,
            a.equivalent(&a.reduced_basis()[0], 130),
        )
    });
    row(table, ("order", 20), move |[x, y, m, n]| {
        let (a, b) = (ideal(&algebra, [x, y], &m), ideal(&algebra, [y, x], &n));
        let right = a.right_order();
        let order = Order::new(
            &algebra,
            right.lattice().basis(),
            right.lattice().denominator(),
        );
        let onwards = Ideal::new(&order, &[], &n);
        (a.product(&onwards), a.intersection(&b))
    });
    row(table, ("generator", 60), move |[x, y, n]| {
        ideal(&algebra, [x, y], &n).generator()
    });

    row(table, ("primality", 150), |[n]| {
        is_probable_prime::<SHORT>(
            &n.to_int_wrapping(),
            150,
            BOUND,
            &mut Counter(n.low_i64() as u64),
        )
    });
    row(table, ("cornacchia", 150), |[n]| {
        cornacchia::<L, SHORT>(5, &n, BOUND)
    });
    for q in [1, 5, 17] {
        let plan = RepresentInteger::new(&algebra, q, 280, BOUND).unwrap();
        row(table, (&format!("represent-{q}"), 280), move |[m]| {
            plan.solve::<{ width(280) }>(&m)
        });
    }
    let plan = RepresentInteger::new(&algebra, 1, 280, BOUND).unwrap();
    row(table, ("inert", 130), move |[x, y, m, n]| {
        let rng = &mut Counter(n.low_i64() as u64);
        let a = InertIdeal::new(&algebra, &[m, x, y]).randomised(rng);
        let alpha = plan.random_generator::<{ width(280) }>(Pace::Fixed, &n, rng);
        let b = InertIdeal::equivalent_to(&a.to_ideal(), &alpha, 130);
        (
            a.intersection(&alpha, &n),
            a.random_connecting(&b, 130, Pace::Fixed, rng),
        )
    });
    let plan = PrimeNorm::new(160, BOUND).unwrap();
    row(table, ("prime-norm", 130), move |[x, y, n]| {
        plan.solve::<L, SHORT>(
            &ideal(&algebra, [x, y], &n),
            &mut Counter(n.low_i64() as u64),
        )
    });
    let plan = Qlapoti::new(&algebra, 246, BOUND).unwrap();
    row(table, ("qlapoti", 130), move |[x, y, n]| {
        plan.solve::<SHORT>(&ideal(&algebra, [x, y], &n))
    });
}
