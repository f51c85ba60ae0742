//! Prints a table of the instructions in each operation, and holds them to their limits.

use std::env;

use pqseal_cpu::Backend;
use pqseal_dilithium::ml_dsa;
use pqseal_scheme::SigningScheme;

use super::meter::Meter;
use super::operations::Buffers;

/// Thousands of instructions for key generation, signing and verification.
pub type Counts = [u64; 3];

/// For ML-DSA-65: nine tenths of what mldsa-native takes with the same kind of Keccak.
const LIMITS: [(&str, Counts); 3] = [
    ("neon", [547, 1238, 515]),
    ("neon-mixed", [506, 1177, 480]),
    ("neon-sha3", [300, 840, 295]),
];

pub fn meet_their_limits() -> bool {
    println!("| set | code | keys | signing | verification | limits |");
    println!("|---|---|--:|--:|--:|---|");
    let mut met = true;
    #[cfg(feature = "every-set")]
    (met &= rows::<ml_dsa::MlDsa44>(&[]));
    met &= rows::<ml_dsa::MlDsa65>(&LIMITS);
    #[cfg(feature = "every-set")]
    (met &= rows::<ml_dsa::MlDsa87>(&[]));
    met
}

fn rows<S: SigningScheme>(limits: &[(&str, Counts)]) -> bool {
    let print = |code: &str, [keys, signing, verification]: Counts, verdict: &str| {
        println!(
            "| {} | {code} | {keys} | {signing} | {verification} | {verdict} |",
            S::NAME
        );
    };
    let mut met = true;
    for backend in Backend::available() {
        let counts = ours::<S>(backend);
        let limits = limits.iter().find(|(name, _)| *name == backend.name());
        let verdict = limits.map(|(_, limits)| {
            let within = counts
                .iter()
                .zip(limits)
                .all(|(count, limit)| count <= limit);
            met &= within;
            format!("{limits:?} {}", if within { "met" } else { "MISSED" })
        });
        print(backend.name(), counts, &verdict.unwrap_or_default());
    }
    #[cfg(pqseal_peers)]
    print("aws-lc-rs", super::peer::counts(S::NAME), "");
    met
}

fn ours<S: SigningScheme>(backend: Backend) -> Counts {
    let mut buffers = Box::new(Buffers::<S>::new(backend.into()));
    mean(|meter, seed| {
        buffers.seed = seed;
        [Buffers::generate, Buffers::sign, Buffers::verify]
            .map(|operation| meter.measure(&mut || operation(&mut buffers)).instructions)
    })
}

/// The mean over keys, each with one signature. A first call binds library functions.
pub fn mean(mut sample: impl FnMut(&mut Meter, [u8; 32]) -> Counts) -> Counts {
    let keys: u64 = if env::var_os("PQSEAL_LONG").is_some() {
        500
    } else {
        200
    };
    let (mut meter, mut sums) = (Meter::new(), [0; 3]);
    sample(&mut meter, [0; 32]);
    for number in 0..keys {
        let mut seed = [0; 32];
        seed[..8].copy_from_slice(&number.to_le_bytes());
        for (sum, count) in sums.iter_mut().zip(sample(&mut meter, seed)) {
            *sum += count;
        }
    }
    sums.map(|sum| sum.div_ceil(1000 * keys))
}
