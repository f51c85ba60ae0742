//! Samplers that run out of their first bytes, against ones that read a byte at a time.

use std::vec::Vec;

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Codec, Kernels, N, Poly, Q};
use pqseal_xof::{AesStreams, MAX_LANES, Shake256, Streams};
use shake::{ExtendableOutput, Update, XofReader};

use super::on_sets;
use crate::challenge::Challenge;
use crate::sampler::{Sampler, chunk_len};
use crate::set::{Profile, Set};
use crate::vector::Blank;

fn shake256_bytes(input: &[u8]) -> impl Iterator<Item = u8> + use<> {
    let mut reader = shake::Shake256::default().chain(input).finalize_xof();
    core::iter::repeat_with(move || {
        let mut byte = [0];
        reader.read(&mut byte);
        byte[0]
    })
}

fn check_short_batches<S: Set>(b: Backend) {
    type X<S> = <<S as Set>::Profile as Profile>::MatrixStreams;
    let (seed, short) = ([9; 32], const { chunk_len::<X<S>>(1, 3) });
    let mut buffer = Blank::BLANK;
    let mut sampler = Sampler::<X<S>, MAX_LANES>::new(b, &seed, 3, 7, &mut buffer);
    for nonce in (0..3).flat_map(|i| (0..7).map(move |j| 256 * i + j)) {
        let mut stream = [0; 1008];
        X::<S>::new(Backend::Portable, &seed).start(&[nonce], stream.len(), &mut stream);
        let candidates = stream
            .chunks(3)
            .map(|c| i32::from_le_bytes([c[0], c[1], c[2] & 127, 0]));
        let expected: Vec<i32> = candidates.filter(|&v| v < Q).take(N).collect();
        let (codec, mut out) = (Codec::plain(24).without_top_bit(), [0; N]);
        sampler.reject(short, |filled, bytes| {
            b.accept(&codec, Q, &mut out, filled, bytes)
        });
        assert_eq!(out[..], expected);
    }
}

#[test]
fn a_sampler_with_a_short_batch_reads_on_without_a_gap() {
    const { assert!(chunk_len::<AesStreams>(1, 3) == 48) };
    on_sets!(check_short_batches backend: MlDsa44, Dilithium2Aes);
}

fn check_third_block<S: Set>(b: Backend) {
    // Found by search: about one stream in 100,000 needs more than two blocks.
    let mut sigma = [0; 64];
    sigma[..4].copy_from_slice(&56_410_u32.to_le_bytes());
    let nibbles =
        || shake256_bytes(&[&sigma[..], &[0, 0]].concat()).flat_map(|byte| [byte & 15, byte >> 4]);
    assert!(nibbles().take(4 * 136).filter(|&v| v < 9).count() < N);
    let expected: Vec<i32> = nibbles()
        .filter(|&v| v < 9)
        .map(|v| 4 - i32::from(v))
        .take(N)
        .collect();
    let mut out = Poly::ZERO;
    let mut buffer = Blank::BLANK;
    let mut sampler = Sampler::new(b, &sigma, 1, 11, &mut buffer);
    S::Profile::rej_bounded_poly::<S, MAX_LANES>(b, &mut sampler, &mut out);
    assert_eq!(out.0[..], expected);
}

#[test]
fn a_secret_that_needs_a_third_block_is_sampled_right() {
    on_sets!(check_third_block backend: MlDsa65);
}

#[test]
fn the_ball_sampler_equals_the_standard_across_blocks() {
    for (seed, tau) in (0..=255).zip([39, 49, 60].into_iter().cycle()) {
        let mut bytes = shake256_bytes(&[seed]);
        let mut signs = u64::from_le_bytes(core::array::from_fn(|_| bytes.next().unwrap()));
        let mut expected = Poly::ZERO;
        for i in N - tau..N {
            let j = bytes.by_ref().map(usize::from).find(|&j| j <= i).unwrap();
            expected.0[i] = expected.0[j];
            expected.0[j] = 1 - 2 * (signs & 1) as i32;
            signs >>= 1;
        }
        for by_words in [false, true] {
            let (mut stream, mut c) = (Shake256::new(Backend::best()), Poly::ZERO);
            stream.absorb(&[seed]);
            let mut sampled = Challenge::BLANK;
            match by_words {
                true => sampled.sample_by_blocks::<8>(stream.finish_in_place(), tau),
                false => sampled.sample_in_ball(stream.finish_in_place(), tau),
            }
            sampled.write(&mut c.0, 1);
            assert_eq!(c, expected);
        }
    }
}
