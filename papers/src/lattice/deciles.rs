//! Whether two classes of times differ at any decile, which is the question that RTLF asks.
//!
//! RTLF finds its thresholds by a bootstrap. Here they are known: if the class says nothing about
//! the time, then the members of one class below a pooled decile are hypergeometric. That holds
//! under any noise, provided that the inputs were timed in a random order.

use crate::clock::quantile;

/// Equal classes pass it, at one of nine deciles, in under 1 run of 10,000.
pub const LIMIT: f64 = 4.5;

/// For each decile, the standard deviations by which the classes differ.
pub fn scores(times: &[f64], in_class: &[bool]) -> [f64; 9] {
    let total = times.len() as f64;
    let share = in_class.iter().filter(|&&member| member).count() as f64 / total;
    std::array::from_fn(|n| {
        let decile = quantile(times, (n + 1) as f64 / 10.0);
        let fast = (times.iter().zip(in_class)).filter(|&(&time, _)| time <= decile);
        let drawn = fast.clone().count() as f64;
        let members = fast.filter(|&(_, &member)| member).count() as f64;
        let variance = drawn * share * (1.0 - share) * (total - drawn) / (total - 1.0);
        match variance > 0.0 {
            true => (members - drawn * share).abs() / variance.sqrt(),
            false => 0.0,
        }
    })
}

#[test]
fn a_slow_tail_shows_at_its_decile_alone() {
    let mut rng = pqseal_testkit::SeededRng::new("deciles");
    let in_class: Vec<_> = (0..4000).map(|n| n % 2 == 0).collect();
    let mut times: Vec<f64> = (0..4000).map(|_| rng.array::<1>()[0].into()).collect();
    let differing = |times: &[f64]| scores(times, &in_class).map(|score| score > LIMIT);
    assert_eq!(differing(&times), [false; 9]);
    assert_eq!(differing(&[1.0; 4000]), [false; 9]);
    for time in times.iter_mut().step_by(2).filter(|time| **time > 215.0) {
        *time += 100.0;
    }
    assert_eq!(differing(&times), std::array::from_fn(|n| n == 8));
}
