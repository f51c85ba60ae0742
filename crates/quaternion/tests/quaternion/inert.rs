//! Ideals as triples, and the distribution of random ones.

use super::*;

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
