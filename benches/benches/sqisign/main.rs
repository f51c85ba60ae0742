//! SQIsign from raw bytes, beside sqisign-rs. For the one-dimensional formats, which
//! no crate verifies, the unit is its level I.

mod one_dim_signing;
#[cfg(pqseal_peers)]
mod peer;
mod signing;

use std::hint::black_box;

use pqseal_benches::Suite;
use pqseal_cpu::Backend;
use pqseal_sqisign_sign::round3::{LEVEL_1, LEVEL_3, LEVEL_5, Pace};
use pqseal_sqisign_verify::one_dim::{FORMATS, testing};
use pqseal_sqisign_verify::round3::Level;

/// The time of a verification varies with its searches for points, so each case takes a mean.
const SIGNATURES: usize = 4;
const MESSAGE: &[u8] = b"a message of the size of a hash.";
const UNIT: &str = "sqisign-1/verify/sqisign-rs";

/// The fastest C and assembly takes 1.84, 0.64 and 0.42 units for three of these.
const ONE_DIM_TARGETS: [(&str, f64); 5] = [
    ("round1-lvl1", 1.47),
    ("p248-smart", 0.51),
    ("p248-uncompressed", 0.33),
    ("p7-unseeded", 1.0),
    ("p4-uncompressed", 0.35),
];

/// A key, a message and a signature.
type Signed = [Vec<u8>; 3];

fn add(
    suite: &mut Suite,
    name: String,
    cases: &[Signed],
    accepts: impl Fn(&Signed) -> bool + 'static,
) {
    let cases = cases.to_vec();
    suite.batch(name, cases.len() as u32, move || {
        assert!(black_box(&cases).iter().all(&accepts))
    });
}

/// The backends that differ for isogenies, each named after its arithmetic.
fn backends() -> impl Iterator<Item = (&'static str, Backend)> {
    Backend::available().filter_map(|backend| match backend {
        Backend::Portable => Some(("portable", backend)),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(_, Some(_)) => Some(("adx", backend)),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512(_, Some(_)) => Some(("ifma", backend)),
        _ => None,
    })
}

fn one_dim(suite: &mut Suite) {
    for &format in FORMATS {
        let signed = |seed: usize| {
            let (mut key, mut signature) =
                (vec![0; format.key_len()], vec![0; format.signature_len()]);
            testing::key_last(format, &[seed as u8], MESSAGE, &mut key, &mut signature).unwrap();
            [key, MESSAGE.into(), signature]
        };
        let cases: Vec<_> = (0..SIGNATURES).map(signed).collect();
        for (label, backend) in backends().filter(|&(label, _)| label != "ifma") {
            let name = format!("sqisign-1d/{}/{label}", format.name());
            add(suite, name, &cases, move |[key, message, signature]| {
                let mut verification = format.start_on(backend, key, signature).unwrap();
                verification.update(message);
                verification.finish().is_ok()
            });
        }
    }
    for format in FORMATS {
        let name = format!("sqisign-1d/{}/adx", format.name());
        match ONE_DIM_TARGETS.iter().find(|row| row.0 == format.name()) {
            Some(&(_, at_most)) => suite.target(name, UNIT, at_most),
            None => suite.compare(name, UNIT),
        }
    }
}

fn round3(suite: &mut Suite, level: &'static Level, cases: &[Signed]) {
    let name = |label| format!("{}/verify/{label}", level.name());
    for (label, backend) in backends() {
        add(
            suite,
            name(label),
            cases,
            move |[key, message, signature]| {
                let mut verification = level
                    .start_on(backend.into(), key, None, signature)
                    .unwrap();
                verification.update(message);
                verification.finish().is_ok()
            },
        );
    }
    suite.target(name("adx"), name("sqisign-rs"), 0.75);
    suite.target(name("ifma"), name("sqisign-rs"), 0.28);
}

fn round3_levels(suite: &mut Suite) {
    for level in [LEVEL_1, LEVEL_3, LEVEL_5] {
        // Round 3 searches for nothing as it verifies, so two suffice.
        let cases = [0, 1].map(|seed| {
            let secret = signing::generate(level, Backend::best(), Pace::Counted, seed);
            let signature = signing::sign(level, Backend::best(), Pace::Counted, &secret, seed);
            [
                secret[..level.verifier().key_len()].into(),
                MESSAGE.into(),
                signature,
            ]
        });
        round3(suite, level.verifier(), &cases);
        #[cfg(pqseal_peers)]
        for peer in peer::PEERS
            .iter()
            .filter(|peer| peer.ours.secret_key_len() == level.secret_key_len())
        {
            let name = format!("{level:?}/verify/sqisign-rs");
            add(suite, name, &cases, |[key, message, signature]| {
                (peer.verify)(key, message, signature)
            });
        }
    }
}

fn main() {
    let mut suite = Suite::default();
    one_dim(&mut suite);
    round3_levels(&mut suite);
    signing::add(&mut suite);
    one_dim_signing::add(&mut suite);
    suite.run();
}
