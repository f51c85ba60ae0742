//! Our SHAKE equals that of the `shake` crate on every backend.

use pqseal_cpu::Backend;
use pqseal_testkit::SeededRng;
use pqseal_xof::{RATE_128, RATE_256, Shake, ShakeStreams, SideHash, Streams};
use shake::ExtendableOutput;

fn expected<const RATE: usize>(input: &[u8], len: usize) -> Vec<u8> {
    let mut out = vec![0; len];
    match RATE {
        RATE_128 => shake::Shake128::digest_xof(input, &mut out),
        _ => shake::Shake256::digest_xof(input, &mut out),
    }
    out
}

fn check_splits<const RATE: usize>(backend: Backend) {
    let input = SeededRng::new("input").bytes(3 * RATE + 1);
    for len in 0..=input.len() {
        let whole = expected::<RATE>(&input[..len], len);
        for split in 0..=len {
            let mut shake = Shake::<RATE>::new(backend);
            shake.absorb(&input[..split]);
            shake.absorb(&input[split..len]);
            let (mut reader, mut out) = (shake.finish(), vec![0; len]);
            reader.read(&mut out[..split]);
            reader.read(&mut out[split..]);
            assert_eq!(out, whole, "{backend:?}, {len} bytes split at {split}");
        }
    }
}

#[test]
fn every_split_of_input_and_output_gives_the_same_bytes() {
    for backend in Backend::available() {
        check_splits::<RATE_128>(backend);
        check_splits::<RATE_256>(backend);
    }
}

#[test]
fn single_bytes_in_and_out_give_the_same_bytes() {
    let input = SeededRng::new("bytes").bytes(3 * RATE_256);
    for backend in Backend::available() {
        let mut shake = Shake::<RATE_256>::new(backend);
        input.chunks(1).for_each(|byte| shake.absorb(byte));
        let (mut reader, mut out) = (shake.finish(), vec![0; input.len()]);
        out.chunks_mut(1).for_each(|byte| reader.read(byte));
        assert_eq!(out, expected::<RATE_256>(&input, input.len()));
    }
}

fn check_streams<const RATE: usize, const SEED: usize, const LEN: usize>(backend: Backend) {
    let mut rng = SeededRng::new("streams");
    for count in 0..=40 {
        let seed = rng.array::<SEED>();
        let nonces: Vec<u16> = (0..count)
            .map(|_| u16::from_le_bytes(rng.array()))
            .collect();
        let mut out = vec![[0; LEN]; count];
        let streams = ShakeStreams::<RATE, SEED>::new(backend, &seed);
        streams.start(&nonces, LEN, out.as_flattened_mut());
        let mut later = [0; LEN];
        streams.resume(7, RATE, &mut later);
        let input = [&seed[..], &[7, 0]].concat();
        assert_eq!(later[..], expected::<RATE>(&input, RATE + LEN)[RATE..]);
        for (nonce, stream) in nonces.iter().zip(&out) {
            let input = [&seed[..], &nonce.to_le_bytes()].concat();
            assert_eq!(
                stream[..],
                expected::<RATE>(&input, LEN),
                "{backend:?}, {count} streams"
            );
        }
    }
}

#[test]
fn any_number_of_streams_equals_one_at_a_time() {
    for backend in Backend::available() {
        check_streams::<RATE_128, 32, RATE_128>(backend);
        check_streams::<RATE_128, 32, { 5 * RATE_128 }>(backend);
        check_streams::<RATE_256, 48, { 2 * RATE_256 }>(backend);
        check_streams::<RATE_256, 64, { 5 * RATE_256 }>(backend);
        check_streams::<RATE_256, 128, RATE_256>(backend);
    }
}

#[test]
fn streams_and_a_hash_beside_them_do_not_disturb_each_other() {
    const LEN: usize = 5 * RATE_128;
    let mut rng = SeededRng::new("beside");
    for backend in Backend::available() {
        for count in 1..=17 {
            let (seed, input) = (rng.array::<32>(), rng.bytes(11 * RATE_256 + count));
            let streams = ShakeStreams::<RATE_128, 32>::new(backend, &seed);
            let (nonces, mut alone) = (Vec::from_iter(0..count as u16), vec![0; count * LEN]);
            streams.start(&nonces, LEN, &mut alone);
            let mut hash = SideHash::new(backend);
            // No block, fewer than a stream has, more, and those left over.
            for (known, left) in [
                (1, 0),
                (2 * RATE_256 + 1, 0),
                (9 * RATE_256, 2),
                (9 * RATE_256, 0),
            ] {
                let mut out = vec![0; count * LEN];
                streams.start_beside(&nonces, LEN, &mut out, hash.passenger(&input[..known]));
                assert_eq!(out, alone, "{backend:?}, {count} streams");
                let has_room = streams.has_room_beside(count);
                let left = if has_room { left } else { known / RATE_256 };
                assert_eq!(hash.passenger(&input[..known]).waiting(), left);
            }
            let mut digest = [0; 64];
            hash.finish(&input, &mut digest);
            assert_eq!(
                digest[..],
                expected::<RATE_256>(&input, 64),
                "{backend:?}, {count} streams"
            );
        }
    }
}
