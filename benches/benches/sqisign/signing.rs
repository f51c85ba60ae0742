//! Round-3 key generation and signing. Each call takes the next seed, so the table has the mean
//! over as many seeds as it has turns.

use pqseal_benches::Suite;
use pqseal_sqisign_sign::round3::{Backend, LEVEL_1, LEVEL_3, LEVEL_5, Level, Pace};

use crate::MESSAGE;

pub fn generate(level: Level, backend: Backend, pace: Pace, seed: u8) -> Vec<u8> {
    let mut secret = vec![0; level.secret_key_len()];
    level
        .generate(backend, pace, &[seed; 32], &mut secret)
        .unwrap();
    secret
}

pub fn sign(level: Level, backend: Backend, pace: Pace, secret: &[u8], seed: u8) -> Vec<u8> {
    let mut signature = vec![0; level.verifier().signature_len()];
    level
        .sign(backend, pace, secret, MESSAGE, &[seed; 32], &mut signature)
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

fn add_backend(suite: &mut Suite, level: Level, label: &str, backend: Backend) {
    let name = |operation: &str, label| format!("{level:?}/{operation}/{label}");
    for (suffix, pace) in [("", Pace::Fixed), ("-vartime", Pace::Counted)] {
        let secret = generate(level, backend, Pace::Counted, 0);
        over_seeds(
            suite,
            name(&format!("keygen{suffix}"), label),
            move |seed| generate(level, backend, pace, seed),
        );
        over_seeds(suite, name(&format!("sign{suffix}"), label), move |seed| {
            sign(level, backend, pace, &secret, seed)
        });
    }
    let secret = generate(level, backend, Pace::Counted, 0);
    suite.random(name("import", label), move || {
        level
            .check_secret_key(backend, Pace::Fixed, &secret)
            .unwrap();
    });

    let [keygen, sign] = ["keygen", "sign"].map(|operation| name(operation, "sqisign-rs"));
    let at_most = if label == "ifma" {
        [1.0, 0.7, 0.3]
    } else {
        [2.0, 1.5, 0.5]
    };
    suite.target(name("keygen", label), &keygen, at_most[0]);
    suite.target(name("sign", label), &sign, at_most[1]);
    suite.compare(name("keygen-vartime", label), keygen);
    suite.target(name("sign-vartime", label), sign, at_most[2]);
    suite.target(name("import", label), name("keygen", label), 0.5);
}

pub fn add(suite: &mut Suite) {
    for level in [LEVEL_1, LEVEL_3, LEVEL_5] {
        for (label, backend) in crate::backends().filter(|&(label, _)| label != "portable") {
            add_backend(suite, level, label, backend);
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
