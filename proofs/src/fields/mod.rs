//! The lazy bounds of SQIsign's fields. These are proofs about a model of the arithmetic, not about
//! the code. Its primes, lengths and slacks come from `pqseal-isogeny`.

#[cfg(target_arch = "x86_64")]
mod lanes;
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
mod model;
mod rows;
mod scalar;

use pqseal_isogeny::primes::{self, Layout};

use crate::runner::{Failure, Outcome, Runner};
use crate::z3;

pub fn all(runner: &mut Runner) {
    lemmas(runner);
    whole_integers(runner);
    words(runner);
    #[cfg(target_arch = "x86_64")]
    vectors(runner);
}

fn lemmas(runner: &mut Runner) {
    let unknowns = ["a", "b", "A", "B"].map(|name| format!("(declare-const {name} Int)"));
    for [name, premise, claim, twin] in model::LEMMAS {
        let premises = &format!("{} (assert {premise})", unknowns.concat());
        let name = format!("fields: the range of {name}");
        runner.prove(&name, || z3::prove(premises, claim));
        runner.catch(&format!("{name}, too narrow"), || z3::prove(premises, twin));
    }
}

fn whole_integers(runner: &mut Runner) {
    for layout in primes::layouts() {
        let name = format!("fields: {} in {}-bit words", layout.name, layout.word_bits);
        runner.prove(&name, || -> Outcome {
            scalar::sums(layout).prove()?;
            scalar::zero_test(layout).prove()?;
            scalar::products(layout).prove()?;
            scalar::long_sum(layout, 28).prove()?;
            match scalar::has_one_word(layout) {
                true => scalar::one_row_reduction(layout, true).prove(),
                false => Ok(()),
            }
        });
    }
    runner.catch("fields: sums up to 8p at P4", || {
        scalar::sums(planted("P4", 3)?).prove()
    });
    runner.catch("fields: factors up to 8p at P248", || {
        scalar::products(planted("P248", 3)?).prove()
    });
    runner.catch("fields: the zero test up to 16p", || {
        scalar::zero_test(planted("P324", 4)?).prove()
    });
    runner.catch("fields: a long sum up to 2^32·p", || {
        scalar::long_sum(planted("P1973", 0)?, 32).prove()
    });
    runner.catch("fields: one row reduces without its last term", || {
        scalar::one_row_reduction(planted("P324", 3)?, false).prove()
    });
}

/// A prime in 64-bit words, with this slack in place of its own.
fn planted(name: &str, slack: usize) -> Outcome<Layout> {
    let layout = primes::layouts().find(|layout| (layout.name, layout.word_bits) == (name, 64));
    let layout = layout.ok_or_else(|| Failure::Undecided(format!("there is no prime {name}")))?;
    Ok(Layout { slack, ..layout })
}

fn words(runner: &mut Runner) {
    runner.prove(
        "fields: a product of words takes two more, as in umaal",
        || {
            [32, 64]
                .into_iter()
                .try_for_each(|bits| rows::multiply_add(bits, 2).prove())
        },
    );
    runner.catch("fields: a product of words takes three more", || {
        rows::multiply_add(32, 3).prove()
    });
    runner.prove("fields: the carry chains of ADX", || {
        (1..=rows::LONGEST_ADX_ROW).try_for_each(|len| rows::adx_row(len, true).prove())
    });
    runner.catch("fields: ADX without its closing adc", || {
        rows::adx_row(2, false).prove()
    });
}

#[cfg(target_arch = "x86_64")]
fn vectors(runner: &mut Runner) {
    use lanes::{Limbs, avx2, ifma};
    use pqseal_isogeny::primes::{P324, P500, P664};

    for (name, in_ifma, in_avx2) in [
        ("P324", Limbs::of_ifma::<P324>(), Limbs::of_avx2::<P324>()),
        ("P500", Limbs::of_ifma::<P500>(), Limbs::of_avx2::<P500>()),
        ("P664", Limbs::of_ifma::<P664>(), Limbs::of_avx2::<P664>()),
    ] {
        runner.prove(&format!("fields: {name} in IFMA"), || {
            ifma(in_ifma, true).prove()
        });
        runner.prove(&format!("fields: {name} in AVX2"), || {
            avx2(in_avx2, 4).prove()
        });
    }
    runner.catch("fields: IFMA without its bias", || {
        ifma(Limbs::of_ifma::<P664>(), false).prove()
    });
    runner.catch("fields: AVX2 with sums of five", || {
        avx2(Limbs::of_avx2::<P324>(), 5).prove()
    });
}
