//! Fresh signatures from sqisign-rs, and its verdicts on damaged ones.
#![cfg(pqseal_peers)]

#[path = "../benches/sqisign/peer.rs"]
mod peer;

use pqseal_testkit::{SeededRng, long_run};

#[test]
fn we_agree_with_sqisign_rs_on_fresh_and_damaged_signatures() {
    let mut rng = SeededRng::new("sqisign-rs");
    for peer in &peer::PEERS {
        for seed in 0..if long_run() { 10 } else { 1 } {
            let message = rng.bytes(seed.into());
            let [key, signature] = (peer.sign)(seed, &message);
            assert_eq!(peer.ours.verify(&key, &message, &signature), Ok(()));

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
                let ours = peer.ours.verify(key, &message, signature);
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
