//! Table 1's sizes and repetitions.
//!
//! The signer keeps no count of its attempts. But z lies within beta of the mask y that was
//! accepted, so whoever holds the key can find that mask's number from the signature.

use pqseal_cpu::Backend;
use pqseal_dilithium::round2::{Dilithium1, Dilithium2, Dilithium3, Dilithium4};
use pqseal_figures::{Axis, Plot};
use pqseal_scheme::{Keypair, Signer, SigningKey, SigningScheme};
use pqseal_testkit::SeededRng;
use pqseal_xof::Shake256;

use crate::run::{Result, Run, row};

const GAMMA1: u32 = 523_776;
const SIGNATURES_PER_KEY: usize = 50;

/// A column of Table 1.
struct Set {
    name: &'static str,
    l: u16,
    beta: u32,
    public_len: usize,
    signature_len: usize,
    repetitions: f64,
}

impl Set {
    /// Equation 5, with k = l + 1 and gamma2 = gamma1/2.
    fn formula(&self) -> f64 {
        let (l, gamma1) = (f64::from(self.l), f64::from(GAMMA1));
        (256.0 * f64::from(self.beta) * (l / gamma1 + (l + 1.0) / (gamma1 / 2.0))).exp()
    }
}

fn hash(parts: &[&[u8]]) -> [u8; 48] {
    let mut digest = [0; 48];
    Shake256::hash(Backend::Portable, parts, &mut digest);
    digest
}

/// Both y and z are stored as gamma1 − 1 less each coefficient, in 20 bits.
fn fields(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().flat_map(|&[a, b, c, d, e]| {
        let pair = u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]);
        [pair as u32 & 0xf_ffff, (pair >> 20) as u32]
    })
}

/// How many masks a deterministic signature took. A wrong mask passes with chance below 2^−150.
fn attempts(set: &Set, secret: &[u8], message: &[u8], signature: &[u8]) -> Result<u16> {
    let (key, tr) = (&secret[32..64], &secret[64..112]);
    let seed = hash(&[key, &hash(&[tr, message])]);
    let was_used = |attempt: &u16| {
        let stream = hash(&[&seed, &((attempt - 1) * set.l).to_le_bytes()]);
        let y = fields(&stream).filter(|&field| field < 2 * GAMMA1 - 1);
        let mut pairs = y.zip(fields(signature));
        pairs.all(|(y, z)| y.abs_diff(z) <= set.beta)
    };
    let found = (1..=1000).find(was_used);
    Ok(found.ok_or("a signature comes from none of its key's masks")?)
}

fn column<S: SigningScheme>(run: &Run, set: Set) -> Result<(Vec<String>, Plot)> {
    let keys = run.size(1, 400, 10_000);
    let (mut counts, mut lengths) = (Vec::new(), (0, 0));
    for number in run.progress(S::NAME, keys).wrap_iter(0..keys) {
        let key =
            SigningKey::<S>::try_from_seed(&SeededRng::new(number.to_string()).array())?.prepare();
        for message in (0..SIGNATURES_PER_KEY).map(usize::to_le_bytes) {
            let signature = key.try_sign(&message)?;
            let signature = signature.as_bytes();
            counts.push(attempts(&set, key.as_bytes(), &message, signature)?);
            lengths = (key.verifying_key().as_bytes().len(), signature.len());
        }
    }
    if lengths != (set.public_len, set.signature_len) {
        return Err(format!("{} has the sizes {lengths:?}, unlike Table 1", S::NAME).into());
    }

    let total = counts.len() as f64;
    let mean = counts.iter().copied().map(f64::from).sum::<f64>() / total;
    // The count is geometric, so its variance follows from its mean.
    let error = (mean * (mean - 1.0) / total).sqrt();
    let cells = row![
        set.name,
        set.public_len,
        lengths.0,
        set.signature_len,
        lengths.1,
        set.repetitions,
        format!("{:.2}", set.formula()),
        format!("{mean:.2} ± {error:.2}"),
    ];

    let mut plot = Plot::new(set.name, Axis::Linear("attempts"), Axis::Log("share"));
    let share = |n: u16| counts.iter().filter(|&&count| count == n).count() as f64 / total;
    let success = set.formula().recip();
    let geometric = |n: u16| success * (1.0 - success).powi(i32::from(n) - 1);
    plot.dots("measured", (1..=25).map(|n| (n.into(), share(n))));
    plot.line("equation 5", (1..=25).map(|n| (n.into(), geometric(n))));
    Ok((cells, plot))
}

pub fn table(run: &Run) -> Result {
    let set = |name, l, beta, (public_len, signature_len), repetitions| Set {
        name,
        l,
        beta,
        public_len,
        signature_len,
        repetitions,
    };
    let columns = [
        column::<Dilithium1>(run, set("I", 2, 375, (896, 1387), 4.3))?,
        column::<Dilithium2>(run, set("II", 3, 325, (1184, 2044), 5.9))?,
        column::<Dilithium3>(run, set("III", 4, 275, (1472, 2701), 6.6))?,
        column::<Dilithium4>(run, set("IV", 5, 175, (1760, 3366), 4.3))?,
    ];
    let (rows, plots): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let head = [
        "set",
        "public key: paper",
        "ours",
        "signature: paper",
        "ours",
        "repetitions: paper",
        "equation 5",
        "measured",
    ];
    run.table(&head, rows)?;
    run.say("Sizes are in bytes. A measured mean comes with its standard error.")?;
    run.chart("dilithium-repetitions", &plots)
}
