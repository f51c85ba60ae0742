//! Keys and signatures that pass between us and sqisign-rs, and its verdicts on damaged ones.
#![cfg(pqseal_peers)]

#[path = "../benches/sqisign/peer.rs"]
mod peer;

use pqseal_sqisign_sign::round3::{Backend, Pace};
use pqseal_testkit::{SeededRng, long_run};

#[test]
fn we_agree_with_sqisign_rs_on_fresh_and_damaged_signatures() {
    let mut rng = SeededRng::new("sqisign-rs");
    for peer in &peer::PEERS {
        for seed in 0..if long_run() { 10 } else { 1 } {
            let message = rng.bytes(seed.into());
            let (ours, secret) = (peer.ours.verifier(), (peer.generate)(seed));
            let (key, signature) = (
                secret[..ours.key_len()].to_vec(),
                (peer.signer)(&secret)(seed, &message),
            );
            assert_eq!(ours.verify(&key, &message, &signature), Ok(()));

            // The hints, the end of the matrix, whose top bits are malleable, and random places.
            let (joined, challenge_len) = ([&key[..], &signature].concat(), (key.len() / 40) * 8);
            let (key_end, end) = (8 * key.len(), 8 * joined.len());
            let matrix_end = end - 16 - 8 * challenge_len;
            let chosen = [
                key_end - 8,
                key_end - 7,
                end - 16,
                end - 15,
                end - 8,
                end - 7,
            ];
            let random = (0..if long_run() { 100 } else { 10 })
                .map(|_| usize::from(u16::from_le_bytes(rng.array())) % end);
            for bit in chosen
                .into_iter()
                .chain(matrix_end - 8..matrix_end)
                .chain(random)
            {
                let mut damaged = joined.clone();
                damaged[bit / 8] ^= 1 << (bit % 8);
                let (key, signature) = damaged.split_at(key.len());
                let ours = ours.verify(key, &message, signature);
                assert_eq!(
                    ours.is_ok(),
                    (peer.verify)(key, &message, signature),
                    "{:?}, bit {bit}: {ours:?}",
                    peer.ours
                );
            }
        }
    }
}

#[test]
fn each_side_signs_with_the_keys_of_both() {
    let (backend, message) = (Backend::best(), b"a firmware image");
    for peer in &peer::PEERS {
        let level = peer.ours;
        for seed in 0..if long_run() { 10 } else { 1 } {
            let mut ours = vec![0; level.secret_key_len()];
            level
                .generate(backend, Pace::Counted, &[seed; 32], &mut ours)
                .unwrap();
            let public = &ours[..level.verifier().key_len()];
            let signature = (peer.signer)(&ours)(seed, message);
            assert_eq!(level.verifier().verify(public, message, &signature), Ok(()));

            for (secret, pace) in [((peer.generate)(seed), Pace::Counted), (ours, Pace::Fixed)] {
                assert_eq!(
                    level.check_secret_key(backend, Pace::Counted, &secret),
                    Ok(())
                );
                let mut signature = vec![0; level.verifier().signature_len()];
                level
                    .sign(backend, pace, &secret, message, &[0; 32], &mut signature)
                    .unwrap();
                assert!((peer.verify)(
                    &secret[..level.verifier().key_len()],
                    message,
                    &signature
                ));
            }
        }
    }
}

#[test]
fn the_peer_accepts_the_signatures_of_many_seeds() {
    let (backend, mut rng) = (
        Backend::best(),
        pqseal_testkit::SeededRng::new("many seeds"),
    );
    for (peer, seeds) in peer::PEERS.iter().zip([1000, 100, 100]) {
        let (level, verifier) = (peer.ours, peer.ours.verifier());
        let (mut secret, mut signature) = (
            vec![0; level.secret_key_len()],
            vec![0; verifier.signature_len()],
        );
        for len in 0..if long_run() { seeds } else { 5 } {
            let message = rng.bytes(len);
            level
                .generate(backend, Pace::Fixed, &rng.array(), &mut secret)
                .unwrap();
            level
                .sign(
                    backend,
                    Pace::Fixed,
                    &secret,
                    &message,
                    &rng.array(),
                    &mut signature,
                )
                .unwrap();
            assert!((peer.verify)(
                &secret[..verifier.key_len()],
                &message,
                &signature
            ));
        }
    }
}
