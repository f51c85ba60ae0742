//! Holds each search's plan to the success rates of real classes. With `--nocapture` it prints the
//! rows of the manual's table.

extern crate std;

use std::println;
use std::vec::Vec;

use pqseal_cpu::Backend;
use pqseal_quaternion::{Census, Effort, Int, Pace};
use pqseal_sqisign_verify::round3 as verify;
use pqseal_testkit::{SeededRng, long_run};
use rand_core::Rng;

use super::*;
use crate::round3::constants;

/// The worst class must keep the bound, at the mean chance for each test.
fn judge(level: &Parameters, search: &str, effort: &Effort, censuses: &[Census]) {
    let total: Census = censuses.iter().copied().sum();
    let fewest = |count: fn(&Census) -> u64| censuses.iter().map(count).min().unwrap();
    let mean = |sum: u64| sum / censuses.len() as u64;
    let (survivors, slots) = (
        fewest(|census| census.survivors),
        effort.rounds * effort.slots,
    );
    let chance = total.answers as f64 / total.survivors as f64;
    let bits = -(1.0 - chance).log2() * survivors.min(slots.into()) as f64;
    println!(
        "| {} | {search} | {} | {slots} | {survivors}, {} | {}, {} | {:.3} | {chance:.3} | 2^−{bits:.0} |",
        level.verifier.name(),
        effort.rounds * effort.candidates,
        mean(total.survivors),
        fewest(|census| census.answers),
        mean(total.answers),
        effort.slot_rate,
    );
    assert!(bits >= BOUND_BITS.into(), "{search}");
}

fn census<const L: usize, const W: usize, const R: usize>(_: Widths<L, W, R>, level: &Parameters) {
    let (backend, pace) = (Backend::best(), Pace::Counted);
    let this = Quaternions::<L, W>::new(level, Method { backend, pace }).unwrap();
    let (prime_norm, represent) = (
        this.prime_norm().unwrap(),
        this.represent_integer().unwrap(),
    );
    let qlapoti = this.qlapoti(Purpose::Other).unwrap();
    // A second round would skip survivors of the first, and so could give a seed another key.
    assert_eq!(prime_norm.effort().rounds, 1);

    let rng = &mut SeededRng::new(level.verifier.name());
    let mut censuses = [const { Vec::new() }; 3];
    for _ in 0..if long_run() { 500 } else { 8 } {
        let class = this.random_class(rng);
        censuses[0].push(prime_norm.census_vartime::<L, W>(&class, rng));
        let small = this.prime_ideal(&class, rng).unwrap();
        censuses[1].push(qlapoti.census_vartime::<W>(&small.to_ideal()));
        // An auxiliary degree is odd, and has exactly n bits.
        let draw = Bounded::new(
            &Int::<L>::from_digits(|_| rng.next_u32() as u16),
            Bounded::<L>::CAPACITY,
        );
        let half = draw.wrap(level.n - 3) + (Bounded::constant(3) << (level.n - 3));
        let degree = ((half << 1) + Bounded::constant(1)).fit(level.n);
        let target = degree << (target_bits(level.modulus.bits()) - level.n);
        censuses[2].push(represent.census_vartime::<R>(&target));
    }
    judge(level, "prime norm", prime_norm.effort(), &censuses[0]);
    judge(level, "Qlapoti", qlapoti.effort(), &censuses[1]);
    judge(level, "RepresentInteger", represent.effort(), &censuses[2]);
}

macro_rules! levels {
    ($($test:ident: $level:ident, $prime:ident, $widths:ty;)+) => {$(
        #[test]
        fn $test() {
            let level = Parameters::new(&verify::$level, $prime::MODULUS, &constants::$prime, 0);
            census(<$widths>::NEW, &level);
        }
    )+};
}

levels! {
    level_1_keeps_its_bound: LEVEL_1, P324, Widths1;
    level_3_keeps_its_bound: LEVEL_3, P500, Widths3;
    level_5_keeps_its_bound: LEVEL_5, P664, Widths5;
}
