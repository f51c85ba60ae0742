//! Flips one bit in a signer's intermediate values, and sees whether a mask is then used twice.
//!
//! The signers call the hooks under `cfg(test)` alone. `docs/faults.md` has the findings.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::{BitXorAssign, Shl};
use std::panic::{AssertUnwindSafe, catch_unwind};

use pqseal_scheme::ops::{Context, DETERMINISTIC, Key, Machine, Zero};
use pqseal_scheme::{Error, SigningScheme};

use crate::{OnMachine, SeededRng};

/// The name of a value that a hook can change.
pub type Site = &'static str;

#[derive(Clone, Copy)]
struct Fault {
    site: Site,
    /// Counts the bits that the site offers during one signature, over all its visits.
    bit: usize,
    guards_removed: bool,
}

/// What the hooks saw of one signature.
#[derive(Default)]
struct Trace {
    fault: Option<Fault>,
    bits_offered: BTreeMap<Site, usize>,
    /// Of the last attempt.
    masks: BTreeMap<usize, Vec<i64>>,
    challenge: Vec<i64>,
}

thread_local! {
    static TRACE: RefCell<Option<Trace>> = const { RefCell::new(None) };
}

fn if_tracing<R>(hook: impl FnOnce(&mut Trace) -> R) -> Option<R> {
    TRACE.with_borrow_mut(|trace| trace.as_mut().map(hook))
}

/// Hook: may flip one of the low `bits` of one of `values`.
pub fn flip<T>(site: Site, values: &mut [T], bits: usize)
where
    T: From<u8> + Shl<usize, Output = T> + BitXorAssign,
{
    if_tracing(|trace| {
        let offered = trace.bits_offered.entry(site).or_default();
        if let Some(fault) = trace.fault.filter(|fault| fault.site == site)
            && let Some(bit) = fault.bit.checked_sub(*offered)
            && let Some(value) = values.get_mut(bit / bits)
        {
            *value ^= T::from(1) << (bit % bits);
        }
        *offered += values.len() * bits;
    });
}

/// Hook: the same for borrowed bytes, which the result then shadows.
pub fn flipped<B: AsMut<[u8]>>(site: Site, mut bytes: B) -> B {
    flip(site, bytes.as_mut(), 8);
    bytes
}

/// Hook: this mask hides part `index` of the secret in the response.
pub fn note_mask<T: Copy + Into<i64>>(index: usize, mask: &[T]) {
    if_tracing(|trace| trace.masks.insert(index, widened(mask)));
}

/// Hook: the response answers this challenge.
pub fn note_challenge<T: Copy + Into<i64>>(challenge: &[T]) {
    if_tracing(|trace| trace.challenge = widened(challenge));
}

/// Hook for the planted fault: whether the signer must skip its own checks.
pub fn guards_removed() -> bool {
    if_tracing(|trace| trace.fault.is_some_and(|fault| fault.guards_removed)) == Some(true)
}

fn widened<T: Copy + Into<i64>>(values: &[T]) -> Vec<i64> {
    values.iter().map(|&value| value.into()).collect()
}

/// One key and one message.
pub trait Signer {
    /// Signs with these random bytes, into a buffer that was zero.
    fn sign(&self, random: &[u8; 32]) -> (Result<(), Error>, Vec<u8>);

    /// Whether a verifier accepts the signature.
    fn verifies(&self, signature: &[u8]) -> bool;
}

/// A fixed key of the scheme `S`, and a fixed message.
pub struct SchemeSigner<S: SigningScheme> {
    keys: OnMachine<S>,
    on_key: fn(&mut [u8]),
}

impl<S: SigningScheme> SchemeSigner<S> {
    const MESSAGE: &[u8] = b"one bit at a time";

    /// `on_key` gets a copy of the secret key before each signature, and may offer its bits to [`flip`].
    pub fn new(on_key: fn(&mut [u8])) -> Self {
        let keys = OnMachine::from_seed(Machine::best(), &[7; 32]);
        Self { keys, on_key }
    }
}

impl<S: SigningScheme> Signer for SchemeSigner<S> {
    fn sign(&self, random: &[u8; 32]) -> (Result<(), Error>, Vec<u8>) {
        let (mut secret, mut out) = (self.keys.secret.clone(), S::SignatureBytes::ZERO);
        (self.on_key)(secret.as_mut());
        let (machine, key) = (self.keys.machine, Key::plain(&secret));
        let outcome = S::sign(
            machine,
            key,
            Self::MESSAGE,
            Context::EMPTY,
            random,
            &mut out,
        );
        (outcome, out.as_ref().to_vec())
    }

    fn verifies(&self, signature: &[u8]) -> bool {
        self.keys.verify(Self::MESSAGE, signature).is_ok()
    }
}

struct Run {
    signature: Option<Vec<u8>>,
    trace: Trace,
}

impl Run {
    fn sound(signer: &dyn Signer, random: &[u8; 32]) -> Self {
        Self::of(signer, random, None).expect("the signer panicked without a fault")
    }

    /// `None` if a value left its range, which a debug assertion sees and a user's build does not.
    fn of(signer: &dyn Signer, random: &[u8; 32], fault: Option<Fault>) -> Option<Self> {
        TRACE.set(Some(Trace {
            fault,
            ..Trace::default()
        }));
        let result = catch_unwind(AssertUnwindSafe(|| signer.sign(random)));
        let trace = TRACE.take().expect("it was set above");
        let (outcome, buffer) = result.ok()?;
        match outcome {
            Ok(()) => assert!(!trace.masks.is_empty() && !trace.challenge.is_empty()),
            Err(error) => {
                assert_eq!((error, fault.is_some()), (Error::FaultDetected, true));
                assert!(buffer.iter().all(|&byte| byte == 0), "a candidate is left");
            }
        }
        let signature = outcome.ok().map(|()| buffer);
        Some(Self { signature, trace })
    }

    fn leaks_beside(&self, sound: &Self) -> bool {
        self.signature.is_some()
            && (self.shares_a_mask_with(sound) || self.shares_a_mask_with(self))
    }

    /// Whether one mask, but for a bit that can be guessed, hides two different terms in these
    /// signatures. The difference of the two responses then holds secrets and no mask.
    fn shares_a_mask_with(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.trace, &other.trace);
        let distance = |a: &[i64], b: &[i64]| -> u32 {
            a.iter().zip(b).map(|(a, b)| (a ^ b).count_ones()).sum()
        };
        ours.masks.iter().any(|(i, a)| {
            let differs = |j| i != j || ours.challenge != theirs.challenge;
            (theirs.masks.iter()).any(|(j, b)| differs(j) && distance(a, b) <= 1)
        })
    }
}

/// The worst that the flips at one site did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The signer refused, or gave its usual signature.
    Stopped,
    /// It gave another signature, but used no mask twice.
    Changes,
    /// It used a mask twice, but not when hedged, nor in a signature that verifies.
    Leaks,
    /// Also in a signature that verifies.
    LeaksVerified,
    /// Also when hedged, but not in a signature that verifies.
    LeaksHedged,
    /// Neither measure helps.
    LeaksAlways,
}

/// Counts of flips. Only the last two include hedged signatures.
#[derive(Debug, Default)]
struct Tally {
    flips: usize,
    refused: usize,
    changed: usize,
    leaked: usize,
    leaked_verified: usize,
    leaked_hedged: usize,
    not_judged: usize,
}

impl Tally {
    fn finding(&self) -> Finding {
        match (self.leaked_verified > 0, self.leaked_hedged > 0) {
            (true, true) => Finding::LeaksAlways,
            (true, false) => Finding::LeaksVerified,
            (false, true) => Finding::LeaksHedged,
            _ if self.leaked > 0 => Finding::Leaks,
            _ if self.changed + self.not_judged > 0 => Finding::Changes,
            _ => Finding::Stopped,
        }
    }
}

/// The random bytes of the signature that is disturbed, and of a sound one that came before it.
const HEDGED: [&[u8; 32]; 2] = [&[1; 32], &[2; 32]];

/// A signer, and what it gives without a fault.
struct Subject<'a> {
    signer: &'a dyn Signer,
    deterministic: Run,
    hedged: [Run; 2],
}

impl Subject<'_> {
    fn disturb(&self, (site, guards_removed): (Site, bool), draw: u64, tally: &mut Tally) {
        let disturbed = |random, sound: &Run| {
            let bit = (draw % sound.trace.bits_offered[site] as u64) as usize;
            let fault = Fault {
                site,
                bit,
                guards_removed,
            };
            Run::of(self.signer, random, Some(fault))
        };
        tally.flips += 1;
        let (Some(run), Some(hedged)) = (
            disturbed(DETERMINISTIC, &self.deterministic),
            disturbed(HEDGED[0], &self.hedged[0]),
        ) else {
            return tally.not_judged += 1;
        };
        let leaked = run.leaks_beside(&self.deterministic);
        tally.leaked += usize::from(leaked);
        tally.leaked_hedged += usize::from(hedged.leaks_beside(&self.hedged[1]));
        match &run.signature {
            None => tally.refused += 1,
            Some(bytes) => {
                tally.changed += usize::from(run.signature != self.deterministic.signature);
                tally.leaked_verified += usize::from(leaked && self.signer.verifies(bytes));
            }
        }
    }
}

/// How much work a campaign would disturb. A fault in a rejected attempt mostly goes unseen, so
/// choose the message for which this is least.
pub fn exposure(signer: &dyn Signer) -> usize {
    let runs = [DETERMINISTIC, HEDGED[0]].map(|random| Run::sound(signer, random));
    (runs.iter().flat_map(|run| run.trace.bits_offered.values())).sum()
}

/// Tries `flips` seeded faults at every site of each signer, prints the counts, and holds them to
/// `expected`. At the sites in `planted` it also removes the signer's checks.
pub fn campaign(
    name: &str,
    (signers, flips): (&[&dyn Signer], usize),
    expected: &[(Site, Finding)],
    planted: &[(Site, Finding)],
) {
    let subjects = Vec::from_iter(signers.iter().map(|&signer| Subject {
        signer,
        deterministic: Run::sound(signer, DETERMINISTIC),
        hedged: HEDGED.map(|random| Run::sound(signer, random)),
    }));
    for subject in &subjects {
        let Run { signature, trace } = &subject.deterministic;
        assert!(subject.signer.verifies(signature.as_ref().unwrap()));
        let sites = BTreeMap::from_iter(expected.iter().copied());
        assert!(trace.bits_offered.keys().eq(sites.keys()), "sites differ");
    }
    let find = |site: Site, guards_removed| {
        let (mut rng, mut tally) = (SeededRng::new(site), Tally::default());
        for subject in subjects.iter().flat_map(|subject| vec![subject; flips]) {
            let draw = u64::from_le_bytes(rng.array());
            subject.disturb((site, guards_removed), draw, &mut tally);
        }
        let (note, finding) = (
            if guards_removed { ", unguarded" } else { "" },
            tally.finding(),
        );
        println!("{name}: {site}{note}: {finding:?}, {tally:?}");
        finding
    };
    let mut surprises = Vec::<(Site, Finding)>::new();
    for (rows, removed) in [(expected, false), (planted, true)] {
        let differs = |&&(site, finding): &&(Site, Finding)| find(site, removed) != finding;
        surprises.extend(rows.iter().filter(differs));
    }
    assert!(surprises.is_empty(), "expected {surprises:?}");
}
