//! Ladders and chains against the affine group law and one affine step at a time.

use pqseal_cpu::Portable;
use pqseal_isogeny::primes::P1973;
use pqseal_isogeny::{Basis, Curve, Fp2, Gf, KernelError, Multiplier, Point, Prime, Uint};
use pqseal_testkit::{SeededRng, long_run};

type F = Gf<P1973, Portable>;
type Element = Fp2<F>;
type Affine = Option<(Element, Element)>;

fn small(n: u32) -> Element {
    Fp2::small(F::new(Portable), n, 0)
}

fn add(curve: &Curve<F>, p: Affine, q: Affine) -> Affine {
    let (Some((x, y)), Some((u, v))) = (p, q) else {
        return p.or(q);
    };
    if x == u && y == -v {
        return None;
    }
    let tangent = (
        small(3) * x * x + small(2) * curve.a() * x + small(1),
        y + y,
    );
    let (rise, run) = if x == u { tangent } else { (v - y, u - x) };
    let slope = rise * run.invert_vartime();
    let w = slope * slope - curve.a() - x - u;
    Some((w, slope * (x - w) - y))
}

fn times(curve: &Curve<F>, n: &Uint, p: Affine) -> Affine {
    let step = |sum, i| add(curve, add(curve, sum, sum), if n.bit(i) { p } else { None });
    (0..n.bits_vartime()).rev().fold(None, step)
}

fn x(point: Affine) -> Option<Element> {
    point.map(|(x, _)| x)
}

fn projective(point: Affine) -> Point<F> {
    Point {
        x: x(point).unwrap() * small(7),
        z: small(7),
    }
}

/// A supersingular curve, and random values on it.
struct Sample(Curve<F>, SeededRng);

impl Sample {
    fn all() -> impl Iterator<Item = Self> {
        (0..if long_run() { 40 } else { 3 }).map(|seed| {
            let mut sample = Self(Curve::new(small(6)), SeededRng::new([seed]));
            let kernel = sample.of_order(75, 0);
            sample.0 = sample
                .0
                .quotient(&projective(kernel), 75, 0, &mut [])
                .codomain
                .to_curve();
            sample
        })
    }

    fn scalar(&mut self, bits: u32) -> Uint {
        Uint::from_le_bytes(&self.1.bytes(32)).low_bits(bits)
    }

    /// A point that is above (0, 0) only if its x is a `square`.
    fn point(&mut self, square: bool) -> Affine {
        loop {
            let x = Fp2::decode_vartime(self.0.field(), &self.1.bytes(62)).unwrap();
            if self.0.has_x_vartime(&x) && x.is_square_vartime() == square {
                return Some((x, self.0.y_squared(&x).sqrt().0));
            }
        }
    }

    fn with_order(&mut self, twos: u32, threes: u32, above_origin: bool) -> Affine {
        let odd = (0..threes).fold(*P1973::MODULUS.cofactor(), |c, _| c.div_rem_vartime(3).0);
        loop {
            let point = self.point(above_origin);
            let point = times(&self.0, &odd.shifted_left(75 - twos), point);
            let last = match twos {
                0 => Uint::ONE.times_power(3, threes - 1),
                _ => Uint::ONE.shifted_left(twos - 1),
            };
            if times(&self.0, &last, point).is_some() {
                return point;
            }
        }
    }

    fn of_order(&mut self, twos: u32, threes: u32) -> Affine {
        self.with_order(twos, threes, false)
    }

    fn basis(&self, p: Affine, q: Affine) -> Basis<F> {
        let [p, q, difference] = [p, q, add(&self.0, p, q.map(|(x, y)| (x, -y)))].map(projective);
        Basis { p, q, difference }
    }
}

#[test]
fn every_multiplication_follows_the_group_law() {
    for mut sample in Sample::all() {
        let (curve, p) = (sample.0, sample.point(false));
        let point = projective(p);
        for n in [Uint::ZERO, Uint::ONE, Uint::new(2), sample.scalar(200)] {
            let wanted = x(times(&curve, &n, p));
            assert_eq!(curve.multiply(&point, &n, 210).to_affine_vartime(), wanted);
            assert_eq!(
                curve.multiply_vartime(&point, &n).to_affine_vartime(),
                wanted
            );
            assert_eq!(
                curve
                    .multiply_affine_vartime(&x(p).unwrap(), &n)
                    .to_affine_vartime(),
                wanted
            );
            let plain = curve.multiply_affine_vartime(&Fp2::small(curve.field(), 3, 11), &n);
            assert_eq!(
                curve
                    .multiply_small_vartime((3, 11), &n)
                    .to_affine_vartime(),
                plain.to_affine_vartime()
            );
        }
        let smooth = curve.triple(&curve.double(&point, 5), 4);
        assert_eq!(
            smooth.to_affine_vartime(),
            x(times(&curve, &Uint::new(32 * 81), p))
        );
        // 2039 is the largest prime with a chain.
        for n in [1, 3, 5 * 5 * 7 * 2039, 9 * 65537].map(Uint::new) {
            let product = curve.multiply_by(&point, &Multiplier::new(n));
            assert_eq!(product.to_affine_vartime(), x(times(&curve, &n, p)));
        }
    }
}

#[test]
fn every_combination_follows_the_group_law() {
    for mut sample in Sample::all() {
        let (curve, p, q) = (sample.0, sample.point(false), sample.point(true));
        let basis = sample.basis(p, q);
        let scalars = [
            Uint::ZERO,
            Uint::ONE,
            Uint::new(12),
            sample.scalar(130),
            sample.scalar(40),
        ];
        for n in &scalars {
            let multiple = times(&curve, n, q);
            let wanted = x(add(&curve, p, multiple));
            assert_eq!(
                curve.add_multiple(&basis, n, 131).to_affine_vartime(),
                wanted
            );
            assert_eq!(
                curve.add_multiple_vartime(&basis, n).to_affine_vartime(),
                wanted
            );
            for m in &scalars {
                let wanted = x(add(&curve, times(&curve, m, p), multiple));
                assert_eq!(
                    curve.combine_vartime(&basis, m, n).to_affine_vartime(),
                    wanted
                );
            }
        }
    }
}

#[test]
fn a_short_generator_gives_the_same_isogeny() {
    let order = Uint::ONE.shifted_left(75);
    for mut sample in Sample::all() {
        let (curve, p, q) = (
            sample.0,
            sample.of_order(75, 0),
            sample.with_order(75, 0, true),
        );
        let basis = sample.basis(p, q);
        let end = |kernel| {
            curve
                .quotient_vartime(&kernel, 75, 0, &mut [], false)
                .unwrap()
                .codomain
                .to_curve()
                .a()
        };
        let powers = (0..75).map(|bit| Uint::ONE.shifted_left(bit));
        let extremes = powers.flat_map(|s| [s, s.minus(&Uint::ONE), order.minus(&s)]);
        for s in extremes.chain((0..20).map(|_| sample.scalar(75))) {
            assert_eq!(
                end(curve.generator_vartime(&basis, &s, &order)),
                end(curve.add_multiple_vartime(&basis, &s))
            );
        }
    }
}

/// Follows `kernel`, of order degree^n, by the affine formulas.
fn walk_slowly(
    mut curve: Curve<F>,
    kernel: Affine,
    degree: u32,
    n: u32,
    carried: Element,
) -> (Element, Element) {
    let mut xs = [x(kernel).unwrap(), carried];
    for left in (0..n).rev() {
        let k = curve.multiply_affine_vartime(&xs[0], &Uint::ONE.times_power(degree, left));
        let k = k.to_affine_vartime().unwrap();
        let factor = |x: Element| (k * x - small(1)) * (x - k).invert_vartime();
        xs = xs.map(|x| x * factor(x).pow_vartime(&Uint::new(u64::from(degree) - 1)));
        curve = Curve::new(match degree {
            2 => small(2) - small(4) * k * k,
            _ => (curve.a() * k - small(6) * k * k + small(6)) * k,
        });
    }
    (curve.a(), xs[1])
}

#[test]
fn chains_end_on_the_model_of_single_steps() {
    for mut sample in Sample::all() {
        let (curve, p) = (sample.0, sample.point(false));
        for (n, spare) in [(2, 0), (3, 0), (2, 1), (5, 1), (8, 2), (74, 1), (75, 0)] {
            let generator = sample.of_order(n + spare, 0);
            let mut carried = [projective(p), projective(generator)];
            let quotient = curve.quotient(&projective(generator), n, spare, &mut carried);
            let kernel = times(&curve, &Uint::new(1 << spare), generator);
            let found = (
                quotient.codomain.to_curve().a(),
                carried[0].to_affine_vartime().unwrap(),
            );
            assert_eq!(found, walk_slowly(curve, kernel, 2, n, x(p).unwrap()));
            assert_eq!(
                quotient.remainder.to_affine_vartime(),
                carried[1].to_affine_vartime()
            );
        }
        for n in [1, 2, 36] {
            let (kernel, mut carried) = (sample.of_order(0, n), [projective(p)]);
            let end = curve
                .three_quotient(&projective(kernel), n, &mut carried)
                .to_curve_vartime();
            let found = (end.a(), carried[0].to_affine_vartime().unwrap());
            assert_eq!(found, walk_slowly(curve, kernel, 3, n, x(p).unwrap()));
        }
    }
}

#[test]
fn a_kernel_above_the_origin_maps_points_onto_its_codomain() {
    for mut sample in Sample::all() {
        let (curve, kernel) = (sample.0, projective(sample.with_order(9, 0, true)));
        let refused = curve.quotient_vartime(&kernel, 9, 0, &mut [], false);
        assert_eq!(refused.err(), Some(KernelError::Backtracks));
        let mut carried = [projective(sample.of_order(0, 1)), kernel];
        let quotient = curve
            .quotient_vartime(&kernel, 9, 0, &mut carried, true)
            .unwrap();
        assert!(
            quotient
                .codomain
                .to_curve()
                .has_order_three_vartime(&carried[0])
        );
        assert_eq!(carried[1].to_affine_vartime(), None);
    }
}

#[test]
fn a_generator_of_another_order_is_refused() {
    for mut sample in Sample::all() {
        let (curve, nothing) = (
            sample.0,
            Point {
                x: small(0),
                z: small(0),
            },
        );
        let (even, odd) = (
            projective(sample.of_order(9, 0)),
            projective(sample.of_order(0, 4)),
        );
        for (point, n) in [
            (even, 8),
            (even, 10),
            (odd, 9),
            (nothing, 9),
            (Point::infinity(curve.field()), 9),
        ] {
            assert_eq!(
                curve.quotient_vartime(&point, n, 0, &mut [], true).err(),
                Some(KernelError::WrongOrder)
            );
        }
        assert!(curve.three_quotient_vartime(&odd, 4, &mut []).is_ok());
        for (point, n) in [(odd, 3), (odd, 5), (even, 4), (nothing, 4)] {
            assert_eq!(
                curve.three_quotient_vartime(&point, n, &mut []).err(),
                Some(KernelError::WrongOrder)
            );
        }
    }
}

#[test]
fn a_secret_combination_follows_the_group_law() {
    for mut sample in Sample::all() {
        let (curve, p, q) = (sample.0, sample.point(false), sample.point(true));
        let basis = sample.basis(p, q);
        let small = (0..64).map(|k| ([k / 8, k % 8].map(Uint::new), 3));
        for ([m, n], bits) in small.chain([([sample.scalar(200), sample.scalar(200)], 190)]) {
            let [left, right] =
                [(m, p), (n, q)].map(|(k, point)| times(&curve, &k.low_bits(bits), point));
            let point = curve.combine(&basis, &m, &n, bits);
            assert!(!point.x.is_zero_vartime());
            assert_eq!(point.to_affine_vartime(), x(add(&curve, left, right)));
        }
    }
}

#[test]
fn coordinates_are_found_up_to_sign() {
    for mut sample in Sample::all() {
        for bits in [2, 7, 75] {
            let (curve, p, q) = (
                sample.0,
                sample.of_order(bits, 0),
                sample.with_order(bits, 0, true),
            );
            let negated = |k: &Uint| Uint::ZERO.minus(k).low_bits(bits);
            let mut random = |low: u64| {
                sample
                    .scalar(bits - 1)
                    .shifted_left(1)
                    .plus(&Uint::new(low))
            };
            let (zero, one, minus) = (Uint::ZERO, Uint::ONE, negated(&Uint::ONE));
            // In the first two, points of the two bases are equal or opposite.
            for matrix @ [[a, b], [c, d]] in [
                [[one, zero], [zero, minus]],
                [[zero, one], [one, zero]],
                [[random(1), random(1)], [random(1), random(0)]],
                [[random(0), random(1)], [random(1), random(0)]],
            ] {
                let [r, s] = [(a, c), (b, d)]
                    .map(|(m, n)| add(&curve, times(&curve, &m, p), times(&curve, &n, q)));
                let found = curve.coordinates(&sample.basis(p, q), &sample.basis(r, s), bits);
                assert!([matrix, matrix.map(|row| row.each_ref().map(negated))].contains(&found));
            }
        }
    }
}
