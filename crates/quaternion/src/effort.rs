//! Loop counts from a failure bound. Everything here is public.
//!
//! A search sieves n candidates, tests the first k survivors and finishes the first c hits. If S of
//! them survive and each then succeeds with probability r, it fails with probability
//! E[(1 − r)^min(S, k)] ≤ (1 − r)^k + E[(1 − r)^S]. The last term is the chance that none of the n
//! candidates is an answer. So survivors that overflow their slots are counted, and the three
//! counts can be chosen apart. `docs/quaternion.md` has the measured rates.

use core::f64::consts::LN_2;

use pqseal_ct_bigint::FERMAT_LANES;

/// The candidates that are sieved at a time.
pub(crate) const BATCH: usize = 256;
/// The tags that a pool holds at a time.
pub(crate) const POOL: usize = 2048;
/// Leaves room for a batch.
pub(crate) const MOST_SLOTS: usize = POOL - BATCH;

/// The probability with which a search may fail on an input that meets its conditions.
///
/// The default is 2^−64. It treats candidates as independent, and rests on measured success rates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FailureBound(u8);

impl FailureBound {
    /// 2^−`bits`.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    pub(crate) const fn bits(self) -> u32 {
        self.0 as u32
    }
}

impl Default for FailureBound {
    fn default() -> Self {
        Self(64)
    }
}

/// The loop counts of a search, and the lowest success rates that they allow for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effort {
    /// How often the search sieves and tests. Each round has its own candidates.
    pub rounds: u32,
    /// Candidates that a round sieves.
    pub candidates: u32,
    /// Survivors that a round tests, with one exponentiation each.
    pub slots: u32,
    /// Hits that the last stage tries to turn into an answer.
    pub finishes: u32,
    /// The chance that a candidate leads to an answer.
    pub candidate_rate: f64,
    /// The chance that a survivor does.
    pub slot_rate: f64,
}

/// The chance that a number of `bits` bits is prime if no prime below 2^`sieve_bits` divides it:
/// Mertens' e^γ·ln(2^`sieve_bits`)/ln(2^`bits`), less a margin of 3%.
pub(crate) fn prime_rate(sieve_bits: u32, bits: u32) -> f64 {
    (0.97 * 1.781 * f64::from(sieve_bits) / f64::from(bits)).min(0.5)
}

/// The trials that all fail with probability at most 2^−`bits`.
pub(crate) fn trials(rate: f64, bits: f64) -> u32 {
    // The start of the series for −ln(1 − rate), so an underestimate.
    let (series, _) = (1..20).fold((0.0, rate), |(sum, power), n| {
        (sum + power / f64::from(n), power * rate)
    });
    ((bits * LN_2 / series) as u32).saturating_add(1)
}

impl Effort {
    /// Leaves half of the bound to the last stage and to rare inputs.
    pub(crate) fn new(
        bound: FailureBound,
        fewest_rounds: u32,
        candidate_rate: f64,
        slot_rate: f64,
        finishes: u32,
    ) -> Self {
        // A round's two terms cost one bit.
        let bits = |rounds: u32| f64::from(bound.bits() + 1) / f64::from(rounds) + 1.0;
        let fits = |rounds: &u32| trials(slot_rate, bits(*rounds)) <= MOST_SLOTS as u32;
        let rounds = (fewest_rounds..1024).find(fits).unwrap_or(1024);
        let candidates = trials(candidate_rate, bits(rounds)).min(1 << 30);
        Self {
            rounds,
            candidates: candidates.next_multiple_of(BATCH as u32),
            slots: trials(slot_rate, bits(rounds)).next_multiple_of(FERMAT_LANES as u32),
            finishes,
            candidate_rate,
            slot_rate,
        }
    }

    /// This effort, if its slots fit and it needs no more than `available` candidates.
    pub(crate) fn within(self, available: u64) -> Result<Self, crate::Error> {
        let fits = self.slots.max(self.finishes) <= MOST_SLOTS as u32 && self.total() <= available;
        fits.then_some(self).ok_or(crate::Error::BoundOutOfReach)
    }

    pub(crate) fn total(&self) -> u64 {
        u64::from(self.rounds) * u64::from(self.candidates)
    }
}
