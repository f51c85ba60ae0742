//! Identities, and the searches, on inputs of our own.

use super::*;

#[test]
fn hermite_forms_equal_those_of_plain_integers() {
    let mut rng = SeededRng::new("hermite");
    for round in 0..200 {
        // Smooth moduli make pivots of every size.
        let m = rng
            .array::<12>()
            .iter()
            .fold(BigInt::from(1), |m, byte| m * (byte % 12 + 1))
            << (round % 70);
        let mut entry =
            || random_signed(&mut rng, 90) * (random_bits(&mut rng, 50).gcd(&m) << (round % 3));
        let mut rows: Vec<[BigInt; 4]> = (0..round % 7).map(|_| from_fn(|_| entry())).collect();
        let generators: Vec<_> = rows.iter().map(|row| row.each_ref().map(bounded)).collect();
        rows.extend((0..4).map(|r| from_fn(|j| &m * u8::from(j == r))));
        let found = hermite_form(&generators, &bounded(&m)).map(|row| row.each_ref().map(plain));
        assert_eq!(found, exact::hermite_form(rows));
    }
}

#[test]
fn elements_and_lattices_satisfy_their_identities() {
    let (algebra, mut rng) = (algebra(&103.into()), SeededRng::new("identities"));
    for _ in 0..30 {
        let mut random = || {
            let basis: Basis = from_fn(|_| from_fn(|_| random_signed(&mut rng, 12)));
            let d = random_bits(&mut rng, 6) + 1;
            let x = Element {
                numerator: basis[0].clone().map(|x| bounded(&(x * 6))),
                denominator: bounded(&d),
            };
            (lattice_of(&basis, &d), x)
        };
        let ((a, x), (b, y)) = (random(), random());
        let [[n, d], [m, e], [product, f]] = [x, y, algebra.mul(&x, &y)].map(|x| algebra.norm(&x));
        assert_eq!(plain(&(n * m * f)), plain(&(product * d * e)));
        let ([trace, denominator], zero) = (x.trace(), Bounded::ZERO);
        assert!(bool::from((x + x.conjugate()).ct_eq(&Element {
            numerator: [trace, zero, zero, zero],
            denominator
        })));

        let volume = |x: &Lattice<L>, y: &Lattice<L>| {
            let pivots = (0..4).map(|r| plain(&(x.basis()[r][r] * y.basis()[r][r])));
            (
                pivots.product::<BigInt>(),
                plain(&(*x.denominator() * *y.denominator())).pow(4),
            )
        };
        let (left, right) = (volume(&a.sum(&b), &a.intersection(&b)), volume(&a, &b));
        assert_eq!(left.0 * right.1, left.1 * right.0);
        assert!(bool::from(
            a.product(&b, &algebra).contains(&algebra.mul(&x, &y))
        ));

        let (c, (primitive, content)) = (a.coordinates(&x), a.primitive_part(&x));
        let numerator = from_fn(|j| (0..4).fold(zero, |sum, r| sum + c[r] * a.basis()[r][j]));
        assert!(bool::from(x.ct_eq(&Element {
            numerator,
            denominator: *a.denominator()
        })));
        assert_eq!(
            [&content, &a.primitive_part(&primitive).1].map(plain),
            [6.into(), 1.into()]
        );
    }
}

/// The base layer also takes p = 3 modulo 8.
#[test]
fn ideals_satisfy_their_identities() {
    for (round, p) in [BigInt::from(1019), BigInt::from(103), p248()]
        .iter()
        .cycle()
        .take(9)
        .enumerate()
    {
        let [a, b] = [40, 60].map(|bits| random_ideal(p, bits, &format!("{round} {bits}")).0);
        let (pushed, right) = (a.push_forward(&b), b.right_order());
        assert_eq!(plain(&pushed.norm()), plain(&a.norm()));
        assert!(same(&pushed.pull_back(&b), &a) && same(&b.product(&pushed), &a.intersection(&b)));
        assert!(same(&b.left_order().connecting_ideal(&right), &b));
        let back = right.connecting_ideal(b.left_order());
        assert!(bool::from(back.lattice().ct_eq(&b.lattice().conjugate())));
        assert!(same(
            &Ideal::new(&right, &[pushed.generator()], &a.norm()),
            &pushed
        ));

        let delta = pushed.reduced_basis()[1];
        let (moved, [norm, _]) = (pushed.equivalent(&delta, 260), algebra(p).norm(&delta));
        assert_eq!(plain(&(moved.norm() * a.norm())), plain(&norm));
        assert!(same(&moved.equivalent(&delta.conjugate(), 40), &pushed));
        assert!(same(&a.fit(50), &a) && bool::from(right.fit(61).lattice().ct_eq(right.lattice())));

        let half = Element {
            denominator: delta.denominator << 1,
            ..delta
        };
        let refused = [
            a.product(&b),
            a.sum(&pushed),
            a.push_forward(&a),
            a.pull_back(&b),
            a.fit(30),
            pushed.equivalent(&half, 260),
            Ideal::new(&right, &[half], &a.norm()),
            Ideal::new(&right, &[delta], &Bounded::ZERO),
        ];
        assert_eq!(
            refused.map(|ideal| bool::from(ideal.is_valid())),
            [false; 8]
        );
        // One is too small, and the other has the right volume but is no ring.
        for rows in [&[][..], &[[1, 1, 0, 0], [0, 0, 1, 1]]] {
            let rows: Vec<_> = rows.iter().map(|row| row.map(Bounded::constant)).collect();
            assert!(!bool::from(
                Order::new(&algebra(p), &rows, &Bounded::constant(2)).is_valid()
            ));
        }
    }
}

#[test]
fn small_numbers_are_classified_and_written_as_squares() {
    let (bound, rng) = (FailureBound::from_bits(32), &mut SeededRng::new("small"));
    // The last are a Carmichael number and a strong pseudoprime to the bases 2, 3, 5 and 7.
    for n in (-3..600i64).chain([65537, 41041, 3_215_031_751]) {
        let prime = n > 1 && (2..=n.max(0).isqrt()).all(|k| n % k != 0);
        assert_eq!(
            bool::from(is_probable_prime::<SHORT>(&n.into(), 32, bound, rng)),
            prime,
            "{n}"
        );
        for q in [1, 2, 5, 17].into_iter().filter(|_| prime) {
            let pairs = (0..=n.isqrt()).map(|x| [x, ((n - x * x) / q).isqrt()]);
            let expected = pairs.into_iter().find(|[x, y]| x * x + q * y * y == n);
            let found = cornacchia::<L, SHORT>(q as u16, &Bounded::from_i64(n, 17), bound);
            assert_eq!(
                bool::from(found[0].is_valid()).then(|| found.map(|x| x.low_i64())),
                expected,
                "{n} {q}"
            );
        }
    }
}

#[test]
fn each_search_and_its_twin_give_the_same_right_answer() {
    let (p, bound, rng) = (
        p248(),
        FailureBound::default(),
        &mut SeededRng::new("twins"),
    );
    for (q, parity) in [(1, 0), (1, 1), (5, 1), (17, 1)] {
        let m = (&p << if q == 1 { 20 } else { 24 }) + random_bits(rng, 200) * 2 + parity;
        let plan = RepresentInteger::new(&algebra(&p), q, 276, bound).unwrap();
        let found = plan.solve::<{ width(300) }>(&bounded(&m)).coordinates;
        assert!(exact::represents(&found.each_ref().map(plain), &p, q, &m));
        assert_eq!(
            hex(&plan
                .solve_vartime::<{ width(300) }>(&bounded(&m))
                .coordinates),
            hex(&found)
        );
        for wrong in [BigInt::ZERO, -&m, &p / 5, &m << 10] {
            assert!(!bool::from(
                plan.solve::<{ width(300) }>(&bounded(&wrong)).is_valid()
            ));
        }
    }
    let ((ideal, basis), plan) = (
        random_ideal(&p, 250, "twins"),
        PrimeNorm::new(170, bound).unwrap(),
    );
    let delta = plan.solve::<L, SHORT>(&ideal, rng);
    assert!(exact::is_probable_prime(&plain(
        &ideal.equivalent(&delta, 170).norm()
    )));
    assert!(bool::from(
        delta.ct_eq(&plan.solve_vartime::<L, SHORT>(&ideal, rng))
    ));

    let plan = Qlapoti::new(&algebra(&p), 246, bound).unwrap();
    let betas = plan.solve::<SHORT>(&ideal);
    let doubled = betas.map(|beta| beta.numerator.each_ref().map(plain));
    assert!(exact::splits_power(
        &doubled,
        &basis,
        &plain(&ideal.norm()),
        &p,
        246
    ));
    assert!(bool::from(
        betas.ct_eq(&plan.solve_vartime::<SHORT>(&ideal))
    ));
    let principal = Ideal::new(ideal.left_order(), &[], &Bounded::constant(1));
    assert!(!bool::from(plan.solve::<SHORT>(&principal)[0].is_valid()));
}

#[test]
fn unsuitable_parameters_are_named() {
    let (p, bound) = (algebra(&p248()), FailureBound::default());
    for wrong in [-1, 0, 2, 13] {
        assert_eq!(
            Algebra::<L>::new(&wrong.into()).unwrap_err(),
            Error::NotThreeModFour
        );
    }
    let three_mod_eight = algebra(&1019.into());
    assert_eq!(
        RepresentInteger::new(&three_mod_eight, 1, 40, bound).unwrap_err(),
        Error::NotSevenModEight
    );
    assert_eq!(
        Qlapoti::new(&three_mod_eight, 5, bound).unwrap_err(),
        Error::NotSevenModEight
    );
    // −13 is a square modulo this p.
    for q in [0, 2, 3, 9, 13, 137, u16::MAX] {
        assert_eq!(
            RepresentInteger::new(&p, q, 280, bound).unwrap_err(),
            Error::UnsuitableQ
        );
    }
    for size in [0, u32::MAX] {
        assert_eq!(
            RepresentInteger::new(&p, 1, size, bound).unwrap_err(),
            Error::UnsuitableSize
        );
        assert_eq!(
            PrimeNorm::new(size, bound).unwrap_err(),
            Error::UnsuitableSize
        );
        assert_eq!(
            Qlapoti::new(&p, size, bound).unwrap_err(),
            Error::UnsuitableSize
        );
    }
    assert_eq!(
        Qlapoti::new(&p, 225, bound).unwrap_err(),
        Error::BoundOutOfReach
    );
}
