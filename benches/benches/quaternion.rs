//! Quaternion routines at a failure bound of 2^−64, in units of one level-I verification by
//! sqisign-rs. They take constant time, so one input stands for all.

use std::hint::black_box;

use pqseal_benches::Suite;
use pqseal_quaternion::{
    Algebra, Bounded, Element, FailureBound, Ideal, Int, PrimeNorm, Qlapoti, RepresentInteger,
    hermite_form, limbs, width,
};
use pqseal_testkit::SeededRng;
use pqseal_testkit::lattice::{BigInt, Ideals, convert};

const UNIT: &str = "unit/sqisign-rs-verify";
const BOUND: FailureBound = FailureBound::from_bits(64);

fn bounded<const L: usize>(x: &BigInt) -> Bounded<L> {
    Bounded::new(&convert::<Int<L>>(x), x.bits() as u32)
}

/// `FULL` is the width of RepresentInteger, and `HALF` that of the other two searches.
fn prime<const L: usize, const FULL: usize, const HALF: usize>(
    suite: &mut Suite,
    cofactor: u32,
    exponent: u32,
    q: u16,
) {
    let p: BigInt = (BigInt::from(cofactor) << exponent) - 1;
    let (algebra, p_bits) = (Algebra::<L>::new(&convert(&p)).unwrap(), p.bits() as u32);
    let name = |routine: &str| format!("p{exponent}/{routine}");

    // O0·α + O0·N for an α with coordinates of the size of N, which has one bit fewer than p.
    let basis = Ideals::new(&p, p_bits - 1, "bench").left();
    let (order, norm) = (
        algebra.standard_order(),
        bounded(&(&basis[0][0] / 2)).fit(p_bits - 1),
    );
    let [short, other] = [2, 3].map(|r| Element {
        numerator: basis[r].each_ref().map(bounded),
        denominator: Bounded::constant(2),
    });
    let large = Element {
        numerator: [short.numerator[0], other.numerator[0], norm, norm],
        denominator: Bounded::constant(1),
    };
    let mut alpha = algebra.mul(&large, &short);
    alpha.numerator = alpha
        .numerator
        .map(|x| bounded(&(convert::<BigInt>(&x.to_int_wrapping::<L>()) % &basis[0][0])));
    let generators = order.lattice().basis().map(|numerator| {
        let product = algebra
            .mul(&Element { numerator, ..short }, &alpha)
            .numerator;
        [product.map(|x| x >> 1), numerator.map(|x| x * norm)]
    });
    suite.case(name("hnf"), move || {
        hermite_form(black_box(generators.as_flattened()), &(norm << 1))
    });

    let ideal = Ideal::new(&order, &[short], &norm);
    let same = ideal.clone();
    suite.case(name("generator"), move || black_box(&same).generator());

    for (q, excess) in [(1, 20), (q, 26)] {
        let m = bounded(&((&p << excess) + 1));
        let plan = RepresentInteger::new(&algebra, q, m.bits() + 1, BOUND).unwrap();
        assert!(bool::from(plan.solve::<FULL>(&m).is_valid()));
        suite.case(name(&format!("represent-{q}")), move || {
            plan.solve::<FULL>(black_box(&m))
        });
    }

    let (plan, same) = (
        PrimeNorm::new(p_bits / 2 + 44, BOUND).unwrap(),
        ideal.clone(),
    );
    let mut rng = SeededRng::new("bench");
    suite.case(name("prime-norm"), move || {
        plan.solve::<L, HALF>(black_box(&same), &mut rng)
    });

    let plan = Qlapoti::new(&algebra, exponent - 2, BOUND).unwrap();
    assert!(bool::from(plan.solve::<HALF>(&ideal)[0].is_valid()));
    suite.case(name("qlapoti"), move || {
        plan.solve::<HALF>(black_box(&ideal))
    });
}

macro_rules! prime {
    ($suite:expr, $cofactor:literal, $exponent:literal, $q:literal) => {{
        const BITS: u32 = $exponent + u32::ilog2($cofactor) + 1;
        prime::<{ limbs(BITS, BITS + 27) }, { width(BITS + 27) }, { width(BITS / 2 + 44) }>(
            $suite, $cofactor, $exponent, $q,
        )
    }};
}

#[cfg(pqseal_peers)]
fn unit(suite: &mut Suite) {
    use sqisign_rs::{Level1, PublicKey, Signature, SigningLevel, mp::ShakeRng};

    let (parameters, rng) = (Level1::params(), &mut ShakeRng::new(b"bench", b"key"));
    let (public, secret) = Level1::keygen(&parameters, rng).unwrap();
    let signature = Signature::from_inner(
        Level1::sign(&parameters, &public, &secret, b"message", rng).unwrap(),
    );
    let public = PublicKey::<Level1>::from_inner(public);
    suite.case(UNIT, move || {
        public.verify(black_box(b"message"), &signature).unwrap()
    });
}

fn main() {
    let mut suite = Suite::default();
    prime!(&mut suite, 5, 248, 5);
    prime!(&mut suite, 3, 324, 17);
    prime!(&mut suite, 65, 376, 5);
    prime!(&mut suite, 27, 500, 5);
    prime!(&mut suite, 17, 664, 5);
    #[cfg(pqseal_peers)]
    unit(&mut suite);
    suite.target("p248/hnf", UNIT, 0.04);
    suite.target("p248/generator", "p248/hnf", 1.0);
    suite.target("p248/represent-1", UNIT, 2.4);
    suite.target("p248/represent-5", UNIT, 4.3);
    suite.target("p248/qlapoti", UNIT, 8.6);
    suite.run();
}
