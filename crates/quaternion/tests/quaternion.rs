//! Outside vectors, and identities on inputs of our own. One file, so that one build serves all.

#[path = "../examples/solve/line.rs"]
mod line;

use std::array::from_fn;
use std::collections::HashMap;

use line::{L, element_json, hex, lattice_json, number};
use num_integer::Integer;
use pqseal_quaternion::{
    Algebra, Bounded, Element, Error, FailureBound, Ideal, InertIdeal, Int, Lattice, Order, Pace,
    PrimeNorm, Qlapoti, RepresentInteger, cornacchia, hermite_form, is_probable_prime, width,
};
use pqseal_testkit::lattice::{
    self as exact, Basis, BigInt, Ideals, convert, random_bits, random_signed,
};
use pqseal_testkit::vectors::{self, Value};
use pqseal_testkit::{SeededRng, long_run};
use subtle::ConstantTimeEq;

const SHORT: usize = width(236);

/// Every line in a long run, and otherwise every `stride`th.
fn lines(name: &str, stride: usize) -> impl Iterator<Item = (Value, Algebra<L>)> {
    let lines =
        vectors::json_lines(&format!("quaternion/vectors/{name}.jsonl.gz")).unwrap_or_default();
    let lines = lines
        .into_iter()
        .step_by(if long_run() { 1 } else { stride });
    lines.map(|line| (line.clone(), line::algebra(&line).unwrap()))
}

fn big(value: &Value) -> BigInt {
    BigInt::parse_bytes(value.as_str().unwrap().as_bytes(), 16).unwrap()
}

fn row(value: &Value) -> [BigInt; 4] {
    from_fn(|j| big(&value[j]))
}

fn bounded(x: &BigInt) -> Bounded<L> {
    Bounded::new(&convert::<Int<L>>(x), x.bits() as u32)
}

fn plain(x: &Bounded<L>) -> BigInt {
    convert(&x.to_int::<L>().expect("a valid number"))
}

fn element(value: &Value) -> Element<L> {
    Element {
        numerator: row(&value["num"]).each_ref().map(bounded),
        denominator: number(&value["den"]).unwrap(),
    }
}

fn lattice_of(basis: &Basis, denominator: &BigInt) -> Lattice<L> {
    let rows = basis.each_ref().map(|row| row.each_ref().map(bounded));
    Lattice::new(
        &rows,
        &bounded(&exact::determinant(basis).magnitude().clone().into()),
        &bounded(denominator),
    )
}

fn basis(lattice: &Value) -> Basis {
    from_fn(|r| row(&lattice["basis"][r]))
}

/// The numerators of an element over `denominator`.
fn over(element: &Value, denominator: &BigInt) -> [BigInt; 4] {
    assert!(denominator.is_multiple_of(&big(&element["den"])));
    row(&element["num"]).map(|x| x * denominator / big(&element["den"]))
}

/// nrd(x)/nrd(I), for an x that must lie in the line's ideal.
fn cofactor(line: &Value, algebra: &Algebra<L>, x: &Value) -> BigInt {
    let d = big(&line["ideal"]["den"]);
    assert!(exact::contains(&basis(&line["ideal"]), &over(x, &d)));
    exact::norm(&over(x, &d), &convert(&algebra.p())) / (&d * &d * big(&line["norm"]))
}

#[test]
fn outside_elements_agree() {
    for (line, algebra) in lines("element", 1) {
        let (a, b) = (element(&line["a"]), element(&line["b"]));
        assert_eq!(element_json(&(a + b)).unwrap(), line["sum"]);
        assert_eq!(element_json(&algebra.mul(&a, &b)).unwrap(), line["product"]);
        assert_eq!(hex(&algebra.norm(&a)).unwrap(), line["nrd_a"]);
    }
}

#[test]
fn outside_hermite_forms_agree_for_both_moduli() {
    for (mut line, _) in lines("hnf", 1) {
        assert_eq!(line::hnf(&line).unwrap().unwrap(), line["hnf"]);
        line.as_object_mut().unwrap().remove("exponent_multiple");
        assert_eq!(line::hnf(&line).unwrap().unwrap(), line["hnf"]);
    }
}

#[test]
fn outside_lattices_agree() {
    for (line, algebra) in lines("lattice", 1) {
        let [a, b] =
            ["a", "b"].map(|name| lattice_of(&basis(&line[name]), &big(&line[name]["den"])));
        let results = [
            a.sum(&b),
            a.product(&b, &algebra),
            a.intersection(&b),
            a.conjugate(),
        ];
        for (result, name) in results
            .iter()
            .zip(["sum", "product", "intersection", "conj_a"])
        {
            assert_eq!(lattice_json(result).unwrap(), line[name], "{name}");
        }
        assert_eq!(bool::from(a.contains(&element(&line["x"]))), line["x_in_a"]);
    }
}

/// An ideal whose norm is found from its volume.
fn ideal_of(order: &Order<L>, lattice: &Value) -> Ideal<L> {
    let norm = (exact::determinant(&basis(lattice)) * 4u8 / big(&lattice["den"]).pow(4)).sqrt();
    line::ideal(order, lattice, &bounded(&norm)).unwrap()
}

#[test]
fn outside_ideals_agree() {
    for (line, algebra) in lines("ideal", 3) {
        let order = line::order(&algebra, &line["order"]).unwrap();
        let ideal = Ideal::new(
            &order,
            &[element(&line["alpha"])],
            &number(&line["norm"]).unwrap(),
        );
        let right = ideal.right_order();
        assert_eq!(lattice_json(right.lattice()).unwrap(), line["right_order"]);
        let (other, next) = (
            ideal_of(&order, &line["other"]),
            ideal_of(&right, &line["next"]),
        );
        let results = [
            ideal.clone(),
            ideal.sum(&other),
            ideal.intersection(&other),
            ideal.product(&next),
        ];
        for (result, name) in results
            .iter()
            .zip(["ideal", "sum", "intersection", "product"])
        {
            assert_eq!(
                lattice_json(&result.lattice()).unwrap(),
                line[name],
                "{name}"
            );
        }
        let shortest = element_json(&ideal.reduced_basis()[0]).unwrap();
        assert_eq!(cofactor(&line, &algebra, &shortest), big(&line["min_norm"]));
    }
}

#[test]
fn outside_primes_are_recognised_and_written_as_squares() {
    fn check<const W: usize>(line: &Value, n: &Bounded<L>) {
        let (bound, rng) = (FailureBound::default(), &mut SeededRng::new("bases"));
        let prime = is_probable_prime::<W>(&n.to_int_wrapping(), n.bits(), bound, rng);
        assert_eq!(bool::from(prime), line["is_prime"]);
        let found = hex(&cornacchia::<L, W>(
            line["q"].as_u64().unwrap() as u16,
            n,
            bound,
        ));
        assert!(line["is_prime"] == false || found.unwrap_or_default() == line["xy"]);
    }
    for (line, _) in lines("cornacchia", 1) {
        match number(&line["n"]).unwrap() {
            n if n.bits() <= 236 => check::<SHORT>(&line, &n),
            n if long_run() || n.bits() <= 300 => check::<{ width(812) }>(&line, &n),
            _ => {}
        }
    }
}

#[test]
fn outside_ideals_get_generators_unless_imprimitive() {
    for (line, algebra) in lines("generator", 3) {
        let found = line::generator(&line).unwrap();
        assert_eq!(found.is_none(), line["kind"] == "imprimitive");
        let coprime =
            |alpha| cofactor(&line, &algebra, &alpha).gcd(&big(&line["norm"])) == 1.into();
        assert!(found.is_none_or(coprime));
    }
}

#[test]
fn outside_ideals_get_prime_norms() {
    for (line, algebra) in lines("equivalent", 3) {
        let norm = cofactor(&line, &algebra, &line::equivalent(&line).unwrap().unwrap());
        assert!(exact::is_probable_prime(&norm) && norm < big(&line["bound"]));
    }
}

#[test]
fn outside_targets_are_represented_unless_too_small() {
    for (line, algebra) in lines("represent", 17) {
        let (found, q) = (
            line::represent(&line).unwrap(),
            line["q"].as_u64().unwrap() as u16,
        );
        assert_eq!(found.is_none(), line["kind"] == "too_small", "{line}");
        let right =
            |found| exact::represents(&row(&found), &convert(&algebra.p()), q, &big(&line["m"]));
        assert!(found.is_none_or(right));
    }
}

#[test]
fn outside_ideals_split_their_power_of_two() {
    for (line, algebra) in lines("qlapoti", 11) {
        let found = line::qlapoti(&line)
            .unwrap()
            .unwrap_or_else(|| panic!("{line}"));
        let (betas, e) = (
            from_fn(|k| over(&found[k], &2.into())),
            line["e"].as_u64().unwrap() as u32,
        );
        let (ideal, norm) = (basis(&line["ideal"]), big(&line["norm"]));
        assert!(exact::splits_power(
            &betas,
            &ideal,
            &norm,
            &convert(&algebra.p()),
            e
        ));
    }
}

fn algebra(p: &BigInt) -> Algebra<L> {
    Algebra::new(&convert(p)).unwrap()
}

fn p248() -> BigInt {
    (BigInt::from(5) << 248) - 1
}

/// A random left O0-ideal, and its Hermite form in doubled coordinates.
fn random_ideal(p: &BigInt, bits: u32, label: &str) -> (Ideal<L>, Basis) {
    let basis = Ideals::new(p, bits, label).left();
    let alpha = Element {
        numerator: basis[2].each_ref().map(bounded),
        denominator: Bounded::constant(2),
    };
    (
        Ideal::new(
            &algebra(p).standard_order(),
            &[alpha],
            &bounded(&(&basis[0][0] / 2)),
        ),
        basis,
    )
}

fn same(a: &Ideal<L>, b: &Ideal<L>) -> bool {
    (a.lattice().ct_eq(&b.lattice()) & a.left_order().lattice().ct_eq(b.left_order().lattice()))
        .into()
}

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

fn inert(algebra: &Algebra<L>, parts: [i64; 3]) -> InertIdeal<L> {
    InertIdeal::new(algebra, &parts.map(|part| Bounded::from_i64(part, 8)))
}

fn all_inert(algebra: &Algebra<L>, n: i64) -> Vec<InertIdeal<L>> {
    let ideals = (0..n * n).map(|k| inert(algebra, [n, k / n, k % n]));
    ideals.filter(|ideal| ideal.is_valid().into()).collect()
}

/// Draws 30 times for each of `count` values, applies Pearson's test at four deviations, and returns
/// the values.
fn uniform<T: Eq + std::hash::Hash>(count: usize, mut draw: impl FnMut() -> T) -> Vec<T> {
    let mut seen = HashMap::new();
    (0..30 * count).for_each(|_| *seen.entry(draw()).or_insert(0.0) += 1.0);
    assert_eq!(seen.len(), count);
    let statistic: f64 = seen.values().map(|n| (n - 30.0) * (n - 30.0) / 30.0).sum();
    assert!(statistic < count as f64 + 4.0 * (2.0 * count as f64).sqrt());
    seen.into_keys().collect()
}

#[test]
fn triples_are_checked_and_randomised() {
    let (algebra, rng) = (algebra(&103.into()), &mut SeededRng::new("triples"));
    assert_eq!(
        [11, 13, 4].map(|n| all_inert(&algebra, n).len()),
        [12, 12, 0]
    );
    let start = &all_inert(&algebra, 11)[0];
    let [n, x, y] = start.parts().map(|part| part.low_i64());
    for parts in [[n, x + n, y], [n, x, y - n], [-n, x, y], [0, 0, 0]] {
        assert!(!bool::from(inert(&algebra, parts).is_valid()));
    }
    uniform(11, || start.randomised(rng).parts().each_ref().map(plain));
}

#[test]
fn random_generators_give_every_primitive_ideal_equally_often() {
    let (algebra, rng) = (algebra(&p248()), &mut SeededRng::new("generators"));
    let search = RepresentInteger::new(&algebra, 1, 272, FailureBound::from_bits(20)).unwrap();
    let m = Bounded::constant(15);
    // A third of these 4·6 ideals have no triple.
    uniform(24, || {
        let alpha = search.random_generator::<{ width(300) }>(Pace::Counted, &m, rng);
        let ideal = Ideal::new(&algebra.standard_order(), &[alpha], &m);
        assert_eq!(plain(&ideal.norm()), 15.into());
        ideal.lattice().basis().map(|row| row.each_ref().map(plain))
    });
}

#[test]
fn connecting_elements_are_uniform_among_the_short_odd_ones() {
    let (algebra, rng) = (algebra(&103.into()), &mut SeededRng::new("connecting"));
    let [left, right] = [5, 7].map(|n| all_inert(&algebra, n).remove(1));
    let lattice = left
        .to_ideal()
        .lattice()
        .conjugate()
        .product(&right.to_ideal().lattice(), &algebra);
    let degree =
        |[a, b, c, d]: [i64; 4]| (a * a + b * b + 103 * (c * c + d * d)).div_rem(&(4 * 35));
    let is_inside = |doubled: &[i64; 4]| {
        let (numerator, denominator) = (doubled.map(Bounded::constant), Bounded::constant(2));
        bool::from(lattice.contains(&Element {
            numerator,
            denominator,
        }))
    };
    let pairs = |most: i64| (-most..=most).flat_map(move |x| (-most..=most).map(move |y| [x, y]));
    let mut expected: Vec<_> = pairs(46)
        .flat_map(|[a, b]| pairs(4).map(move |[c, d]| [a, b, c, d]))
        .filter(|&x| matches!(degree(x), (q, 0) if q < 16 && q % 2 == 1) && is_inside(&x))
        .collect();
    assert!(expected.len() > 10);

    let mut draw = |pace| {
        let (alpha, q) = left.random_connecting(&right, 4, pace, rng);
        let doubled = alpha.numerator.map(|x| x.low_i64());
        assert_eq!(plain(&q), degree(doubled).0.into());
        doubled
    };
    assert!(expected.contains(&draw(Pace::Fixed)));
    let mut drawn = uniform(expected.len(), || draw(Pace::Counted));
    drawn.sort();
    expected.sort();
    assert_eq!(drawn, expected);
    assert!(!bool::from(
        left.random_connecting(&left, 4, Pace::Counted, rng)
            .0
            .is_valid()
    ));
}
