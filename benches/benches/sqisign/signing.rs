//! Round-3 key generation and signing. Each call takes the next seed, so the table has the mean
//! over as many seeds as it has turns.

use pqseal_benches::Suite;
use pqseal_sqisign_sign::round3::{Backend, LEVEL_1, LEVEL_3, LEVEL_5, Level, Pace};

use crate::MESSAGE;

pub fn generate(level: Level, pace: Pace, seed: u8) -> Vec<u8> {
    let mut secret = vec![0; level.secret_key_len()];
    level
        .generate(Backend::best(), pace, &[seed; 32], &mut secret)
        .unwrap();
    secret
}

pub fn sign(level: Level, pace: Pace, secret: &[u8], seed: u8) -> Vec<u8> {
    let mut signature = vec![0; level.verifier().signature_len()];
    level
        .sign(
            Backend::best(),
            pace,
            secret,
            MESSAGE,
            &[seed; 32],
            &mut signature,
        )
        .unwrap();
    signature
}

fn over_seeds(suite: &mut Suite, name: String, work: impl Fn(u8) -> Vec<u8> + 'static) {
    let mut seed = 0u8;
    suite.random(name, move || {
        seed = seed.wrapping_add(1);
        work(seed)
    });
}

pub fn add(suite: &mut Suite) {
    for (level, pace, label, at_most) in [
        (LEVEL_1, Pace::Counted, "default", 0.9),
        (LEVEL_3, Pace::Counted, "default", 0.9),
        (LEVEL_5, Pace::Counted, "default", 0.9),
        (LEVEL_1, Pace::Fixed, "fixed-time", 4.0),
    ] {
        let name = |operation, label| format!("{level:?}/{operation}/{label}");
        let secret = generate(level, Pace::Counted, 0);
        over_seeds(suite, name("keygen", label), move |seed| {
            generate(level, pace, seed)
        });
        over_seeds(suite, name("sign", label), move |seed| {
            sign(level, pace, &secret, seed)
        });
        for operation in ["keygen", "sign"] {
            suite.target(
                name(operation, label),
                name(operation, "sqisign-rs"),
                at_most,
            );
        }
    }
    #[cfg(pqseal_peers)]
    for peer in &crate::peer::PEERS {
        let name = |operation| format!("{:?}/{operation}/sqisign-rs", peer.ours);
        let signer = (peer.signer)(&(peer.generate)(0));
        over_seeds(suite, name("keygen"), peer.generate);
        over_seeds(suite, name("sign"), move |seed| signer(seed, MESSAGE));
    }
}
