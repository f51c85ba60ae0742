//! Lattice reduction beside sqisign-rs's, each on its own prime of the level.
//!
//! Both take constant time, so one input stands for all.

use std::hint::black_box;

use pqseal_benches::Suite;
use pqseal_ct_lattice4::{GaussianPlan, Matrix, Method, Plan};
use pqseal_testkit::lattice::{Ideals, LEVELS, Level, convert, convert_rows};

fn ideal<const L: usize>(level: &Level, norm_bits: u32) -> Matrix<L> {
    convert_rows(&Ideals::new(&level.p(), norm_bits, "bench").left())
}

fn class<const L: usize>(
    suite: &mut Suite,
    level: &Level,
    (class, norm_bits): (&str, u32),
    at_most: f64,
) {
    let (basis, p) = (ideal::<L>(level, norm_bits), convert(&level.p()));
    let [name, unit] =
        [class, "sqisign-rs-dual"].map(|case| format!("lattice{}/{case}", level.number));
    for (suffix, method) in [("", Method::Windowed), ("-proven", Method::Proven)] {
        let plan = Plan::ideal(level.p_bits, norm_bits).with_method(method);
        let reduce = move || {
            plan.reduce(black_box(&basis), &p, &basis[0][0])
                .is_certified()
        };
        assert!(bool::from(reduce()));
        suite.case(format!("{name}{suffix}"), reduce);
    }
    suite.target(&name, unit, at_most);
    // The windows must pay for giving up the proof.
    suite.target(&name, format!("{name}-proven"), 1.0);
}

fn gaussian<const L: usize>(suite: &mut Suite, level: &Level) {
    let (basis, p) = (ideal::<L>(level, level.typical), convert(&level.p()));
    let plan = GaussianPlan::new(level.p_bits, level.typical);
    let reduce = move || plan.reduce(black_box(&basis), &p).is_certified();
    assert!(bool::from(reduce()));
    let [name, unit] =
        ["gaussian", "sqisign-rs-o0"].map(|case| format!("lattice{}/{case}", level.number));
    suite.case(&name, reduce);
    suite.target(name, unit, 1.0);
}

/// Its O0-ideal has a norm of the size of its p, as our typical class has.
#[cfg(pqseal_peers)]
fn peer<const N: usize>(suite: &mut Suite, level: &Level, algebra: sqisign_rs::quat::QuatAlg<N>) {
    use sqisign_rs::mp::Ibz;
    use sqisign_rs::quat::QuatLattice;
    use sqisign_rs::quat::lll::{dim4::dual_reduce_ideal, gaussian::reduce_o0_ideal};

    let mut hex = [0; 1000];
    let p = pqseal_testkit::lattice::BigInt::parse_bytes(algebra.p.to_hex(&mut hex).as_bytes(), 16);
    let mut ideals = Ideals::new(&p.unwrap(), algebra.p_bits as u32, "bench");
    let bound = algebra.p_bits + 2;
    let [left, product] = [ideals.left(), ideals.product()].map(|rows| {
        let mut lattice = QuatLattice::<N>::o0();
        for (n, entry) in rows.as_flattened().iter().enumerate() {
            let entry = Ibz::from_str_radix(&entry.to_string(), 10).unwrap();
            lattice.basis.0[n % 4][n / 4] = entry.with_bound(bound);
        }
        lattice
    });
    let name = |case| format!("lattice{}/sqisign-rs-{case}", level.number);
    suite.case(name("dual"), move || {
        dual_reduce_ideal(black_box(&product), &algebra)
    });
    suite.case(name("o0"), move || {
        reduce_o0_ideal(black_box(&left), &algebra, bound)
    });
}

macro_rules! level {
    ($suite:expr, $index:literal, $peer:ident) => {{
        const LEVEL: Level = LEVELS[$index];
        const TYPICAL: usize = Plan::ideal(LEVEL.p_bits, LEVEL.typical).limbs();
        const LARGEST: usize = Plan::ideal(LEVEL.p_bits, LEVEL.largest).limbs();
        class::<LARGEST>($suite, &LEVEL, ("largest", LEVEL.largest), 1.0);
        class::<TYPICAL>($suite, &LEVEL, ("typical", LEVEL.typical), 0.5);
        gaussian::<{ GaussianPlan::new(LEVEL.p_bits, LEVEL.typical).limbs() }>($suite, &LEVEL);
        #[cfg(pqseal_peers)]
        peer($suite, &LEVEL, sqisign_rs::quat::params::$peer());
    }};
}

fn main() {
    let mut suite = Suite::default();
    level!(&mut suite, 0, level1);
    level!(&mut suite, 1, level3);
    level!(&mut suite, 2, level5);
    suite.run();
}
