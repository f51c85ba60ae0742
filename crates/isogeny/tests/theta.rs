//! Kernels that give no chain between two products, and the engines against each other.

use pqseal_cpu::Portable;
use pqseal_isogeny::primes::P324;
use pqseal_isogeny::{Basis, ChainError, Curve, Engine, Field, Fp2, Gf, Point, Scalar, Uint};
use pqseal_testkit::SeededRng;

const STEPS: u32 = 40;

/// A supersingular curve, and a basis of order 2^(STEPS + 2) whose Q is above (0, 0).
fn sample<F: Field>(field: F) -> (Curve<F>, Basis<F>) {
    let points = |curve: Curve<F>, twos: u32, square: bool| {
        let xs = (1..).map(move |k| Fp2::small(field, k, 1));
        let chosen = xs.filter(move |x| curve.has_x_vartime(x) && x.is_square_vartime() == square);
        chosen.map(move |x| curve.double(&Point::affine(x), 324 - twos))
    };
    let start = Curve::new(Fp2::small(field, 6, 0));
    let kernel = start.triple(&points(start, 200, false).next().unwrap(), 1);
    let curve = start.quotient(&kernel, 200, 0, &mut []).codomain.to_curve();

    let [p, q] = [false, true].map(|square| {
        let mut even = points(curve, STEPS + 2, square).map(|point| curve.triple(&point, 1));
        even.find(|point| curve.has_order_two_vartime(&curve.double(point, STEPS + 1)))
            .unwrap()
    });
    let [a, b, c] = curve.sum_and_difference(&p, &q);
    let difference = Point {
        x: b + (b.square() - a * c).sqrt().0,
        z: a,
    };
    (curve, Basis { p, q, difference })
}

fn refuses_bad_kernels<E: Engine>(engine: E) {
    let (curve, basis @ Basis { p, q, .. }) = sample(engine.field());
    let refusal = |other: &Curve<_>, [r, s]: [Point<_>; 2]| {
        engine
            .split_chain([&curve, other], &[[p, r], [q, s]], STEPS)
            .err()
    };
    for images in [
        [p, p],
        [p, curve.double(&q, 1)],
        [p, Point::infinity(engine.field())],
        [p, Point::affine(Fp2::zero(engine.field()))],
    ] {
        assert_eq!(refusal(&curve, images), Some(ChainError::Generators));
    }
    let short = [p, q].map(|point| [curve.double(&point, STEPS - 2); 2]);
    assert_eq!(
        engine.split_chain([&curve; 2], &short, 2).err(),
        Some(ChainError::Generators)
    );
    // These kernels start as the diagonal of E × E, whose quotient is another product.
    let images = |columns: [[u64; 2]; 2]| {
        columns.map(|[m, n]| curve.combine_vartime(&basis, &Uint::new(m), &Uint::new(n)))
    };
    assert_eq!(
        refusal(&curve, images([[1, 2], [2, 1]])),
        Some(ChainError::Gluing)
    );
    assert_eq!(
        refusal(&curve, images([[1, 0], [0, 5]])),
        Some(ChainError::EarlyProduct)
    );

    // A curve far away meets no product.
    let mut images = [p, q];
    let (mut other, mut degree) = (curve, Uint::ONE);
    for k in 1..60 {
        let point = other.double(&Point::affine(Fp2::small(engine.field(), k, 2)), 324);
        if other.has_order_three_vartime(&point) {
            other = other.three_quotient(&point, 1, &mut images).to_curve();
            degree = degree.times_power(3, 1);
        }
    }
    let with_scale = |scale: Uint| {
        let generators = [
            [p, images[0]],
            [curve.multiply_vartime(&q, &scale), images[1]],
        ];
        engine
            .split_chain([&curve, &other], &generators, STEPS)
            .err()
    };
    assert_eq!(with_scale(degree), Some(ChainError::NotSplit));
    assert_eq!(
        with_scale(degree.plus(&Uint::new(1 << 20))),
        Some(ChainError::NotIsotropic)
    );
}

fn follows_the_curve_arithmetic<E: Engine>(engine: E) {
    let ((curve, basis), mut rng) = (sample(engine.field()), SeededRng::new("engine"));
    let same = |a: [Point<_>; 2], b: [Point<_>; 2]| {
        assert_eq!(
            a.map(|p| p.to_affine_vartime()),
            b.map(|p| p.to_affine_vartime())
        )
    };
    let mut points = [basis.p, basis.q];
    engine.double_both(&curve, &mut points, 7);
    same(
        points,
        [basis.p, basis.q].map(|point| curve.double(&point, 7)),
    );
    for lengths in [[4, 4, 4, 4], [0, 1, 4, 0], [1, 4, 2, 1], [0, 0, 3, 3]] {
        let [a, b, c, d] = lengths.map(|len| Uint::from_le_bytes(&rng.bytes(len)));
        let wanted = [
            curve.combine_vartime(&basis, &a, &b),
            curve.combine_vartime(&basis, &c, &d),
        ];
        same(
            engine.combine_both_vartime(&curve, &basis, &[[a, b], [c, d]]),
            wanted,
        );
        same(
            engine.combine_both(&curve, &basis, &[[a, b], [c, d]], 32),
            wanted,
        );
    }
    let [a, b, c, d] = [0x9_1234_5677, 0x3_0fed_cba8, 0x2_4680_1355, 0x7_7531_9bdf].map(Uint::new);
    let [p, q, difference] = [(a, c), (b, d), (a.minus(&b), c.minus(&d))]
        .map(|(m, n)| curve.combine(&basis, &m, &n, STEPS + 2));
    let found = engine.coordinates(&curve, &basis, &Basis { p, q, difference }, STEPS + 2);
    let negated = found.map(|row| row.map(|k| Uint::ZERO.minus(&k).low_bits(STEPS + 2)));
    assert!([found, negated].contains(&[[a, b], [c, d]]));

    let [a, b] = engine
        .quotient_null_vartime(&curve, &basis.p, STEPS / 2)
        .unwrap();
    let image = curve.quotient(&basis.p, STEPS, 2, &mut []).remainder;
    assert_eq!((a * image.z).square(), (b * image.x).square());
    assert!(
        engine
            .quotient_null_vartime(&curve, &basis.q, STEPS / 2)
            .is_err()
    );
    assert!(
        engine
            .quotient_null_vartime(&curve, &basis.p, STEPS / 2 - 1)
            .is_err()
    );
}

#[test]
fn the_scalar_engine_refuses_bad_kernels() {
    refuses_bad_kernels(Scalar::<_, 4>(Gf::<P324, _>::new(Portable)));
}

#[test]
fn the_scalar_engine_follows_the_curve_arithmetic() {
    follows_the_curve_arithmetic(Scalar::<_, 4>(Gf::<P324, _>::new(Portable)));
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_vector_engines_do_both() {
    if let Some(engine) = pqseal_isogeny::Avx2Engine::<P324>::on(pqseal_cpu::Backend::best()) {
        refuses_bad_kernels(engine);
        follows_the_curve_arithmetic(engine);
    }
    if let Some(engine) = pqseal_isogeny::Ifma::<P324>::on(pqseal_cpu::Backend::best()) {
        refuses_bad_kernels(engine);
        follows_the_curve_arithmetic(engine);
    }
}
