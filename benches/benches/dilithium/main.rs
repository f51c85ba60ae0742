//! ML-DSA and round-2 Dilithium on each backend, beside the peers.
//!
//! Every call takes a new seed, random input or signature, so that no branch predictor learns
//! one case. Messages have 32 bytes.

#[cfg(pqseal_peers)]
mod peers;

use pqseal::dilithium_r2::*;
use pqseal::ml_dsa::*;
use pqseal::{Scheme, SigningScheme};
use pqseal_benches::Suite;
use pqseal_cpu::Backend;
use pqseal_testkit::OnMachine;

const MESSAGE: &[u8] = &[7; 32];
const OPERATIONS: [&str; 3] = ["keygen", "sign", "verify"];

/// Calls `work` with a different 32 bytes each time.
fn fresh<R>(mut work: impl FnMut([u8; 32]) -> R) -> impl FnMut() -> R {
    let mut count = 0u64;
    move || {
        count += 1;
        let mut bytes = [1; 32];
        bytes[..8].copy_from_slice(&count.to_le_bytes());
        work(bytes)
    }
}

/// Calls `work` with 32 of the values that `make` gives, in turn.
fn in_turn<T, R>(
    make: impl FnMut([u8; 32]) -> T,
    mut work: impl FnMut(&T) -> R,
) -> impl FnMut() -> R {
    let values: Vec<T> = std::iter::repeat_with(fresh(make)).take(32).collect();
    fresh(move |count| work(&values[usize::from(count[0]) % values.len()]))
}

fn add_ours<S: SigningScheme>(suite: &mut Suite, backend: Backend) {
    let name = |operation| format!("{}/{operation}/{}", S::NAME, backend.name());
    let key = move |seed| OnMachine::<S>::from_seed(backend.into(), &seed);
    suite.case(name("keygen"), fresh(key));
    for (operation, key) in [
        ("sign", key([0; 32])),
        ("sign-prepared", key([0; 32]).prepared()),
    ] {
        suite.random(
            name(operation),
            fresh(move |random| key.sign(MESSAGE, &random)),
        );
    }
    let signed = move |seed| (key(seed), key(seed).sign(MESSAGE, &seed));
    let verify = in_turn(signed, |(key, signature)| {
        key.verify(MESSAGE, signature.as_ref()).unwrap()
    });
    suite.case(name("verify"), verify);
    let (signer, prepared) = (key([0; 32]), key([0; 32]).prepared());
    let verify = in_turn(
        move |random| signer.sign(MESSAGE, &random),
        move |signature| prepared.verify(MESSAGE, signature.as_ref()).unwrap(),
    );
    suite.case(name("verify-prepared"), verify);
}

fn ml_dsa<S: SigningScheme>(suite: &mut Suite) {
    for backend in Backend::available() {
        add_ours::<S>(suite, backend);
        let name = |operation: &str, who: &str| format!("{}/{operation}/{who}", S::NAME);
        let (peer, targets) = match backend.name() {
            "portable" => ("libcrux-portable", [0.8; 3]),
            "avx512" => ("aws-lc-rs", [0.5, 0.4, 0.5]),
            "avx2" => ("aws-lc-rs", [0.65, 0.55, 0.6]),
            _ => ("aws-lc-rs", [0.9; 3]),
        };
        for (operation, at_most) in OPERATIONS.into_iter().zip(targets) {
            suite.target(
                name(operation, backend.name()),
                name(operation, peer),
                at_most,
            );
        }
        if backend != Backend::Portable {
            suite.target(
                name("verify-prepared", backend.name()),
                name("verify", peer),
                0.33,
            );
        }
    }
    // The keys of ml-dsa are always prepared.
    for (operation, peer) in [
        ("keygen", "libcrux"),
        ("sign", "libcrux"),
        ("verify", "libcrux"),
        ("keygen", "ml-dsa"),
        ("sign-prepared", "ml-dsa"),
        ("verify", "ml-dsa"),
    ] {
        let name = |who| format!("{}/{operation}/{who}", S::NAME);
        suite.compare(name(Backend::best().name()), name(peer));
    }
}

/// `authors` is the time of the authors' AVX2 code, in microseconds on an Ice Lake Xeon where
/// aws-lc-rs's ML-DSA-65 took 45, 134 and 44. The AES sets are held to the figures for SHAKE.
fn round2<S: SigningScheme>(suite: &mut Suite, authors: [f64; 3]) {
    for backend in Backend::available() {
        add_ours::<S>(suite, backend);
        for (i, operation) in OPERATIONS.into_iter().enumerate() {
            let name = |scheme: &str, who: &str| format!("{scheme}/{operation}/{who}");
            let ours = name(S::NAME, backend.name());
            if S::NAME == Dilithium3::NAME {
                suite.target(
                    &ours,
                    name(MlDsa65::NAME, backend.name()),
                    [0.85, 1.15, 0.85][i],
                );
            }
            if backend != Backend::Portable {
                let at_most = (100.0 * authors[i] / [45.0, 134.0, 44.0][i]).round() / 100.0;
                suite.target(&ours, name(MlDsa65::NAME, "aws-lc-rs"), at_most);
            }
        }
    }
}

fn main() {
    let mut suite = Suite::default();
    ml_dsa::<MlDsa44>(&mut suite);
    ml_dsa::<MlDsa65>(&mut suite);
    ml_dsa::<MlDsa87>(&mut suite);
    let authors = [
        [16.0, 63.0, 18.0],
        [23.0, 93.0, 25.0],
        [34.0, 130.0, 36.0],
        [48.0, 130.0, 50.0],
    ];
    round2::<Dilithium1>(&mut suite, authors[0]);
    round2::<Dilithium2>(&mut suite, authors[1]);
    round2::<Dilithium3>(&mut suite, authors[2]);
    round2::<Dilithium4>(&mut suite, authors[3]);
    round2::<Dilithium1Aes>(&mut suite, authors[0]);
    round2::<Dilithium2Aes>(&mut suite, authors[1]);
    round2::<Dilithium3Aes>(&mut suite, authors[2]);
    round2::<Dilithium4Aes>(&mut suite, authors[3]);
    #[cfg(pqseal_peers)]
    peers::add(&mut suite);
    suite.run();
}
