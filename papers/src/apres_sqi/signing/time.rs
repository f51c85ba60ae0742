//! The last column of Table 1, with the library's signer.

use pqseal_sqisign_sign::one_dim::{Backend, Signer};
use pqseal_sqisign_verify::one_dim::{Format, P4_UNSEEDED, P7_UNSEEDED, ROUND1_LVL1};
use pqseal_testkit::SeededRng;

use crate::clock::Times;
use crate::run::{Result, Run, row};

/// Each prime, a format on it, and the seconds of the paper's Sage script.
static TABLE_1: [(&str, &Format, u32); 3] = [
    ("p1973", &ROUND1_LVL1, 692),
    ("p7", &P7_UNSEEDED, 560),
    ("p4", &P4_UNSEEDED, 952),
];

/// Times one signature under a new key.
fn sign(format: &'static Format, rng: &mut SeededRng, times: &mut Times) -> Result {
    let (signer, backend) = (Signer::new(format), Backend::best());
    let (mut secret, mut key) = (vec![0; signer.secret_key_len()], vec![0; format.key_len()]);
    signer.generate_vartime(backend, &rng.array(), &mut secret, &mut key)?;
    let (mut signature, random) = (vec![0; format.signature_len()], rng.array());
    times.of(|| signer.sign_vartime(backend, &secret, b"message", &random, &mut signature))?;
    Ok(format.verify(&key, b"message", &signature)?)
}

pub fn times(run: &Run, samples: u16) -> Result {
    let mut rows = Vec::new();
    for &(name, format, paper) in &TABLE_1[..run.size(1, 3, 3)] {
        let (mut rng, mut times) = (SeededRng::new(name), Times::default());
        for _ in run.progress(name, samples.into()).wrap_iter(0..samples) {
            sign(format, &mut rng, &mut times)?;
        }
        rows.push(row![name, paper, format!("{:.2}", times.mean() / 1e6)]);
    }
    run.table(&["prime", "seconds: paper, in Sage", "ours"], rows)
}
