//! CRYSTALS-Dilithium as submitted to round 2 of NIST's process, in 2019.
//!
//! **Superseded by ML-DSA**, with which it shares no keys or signatures. Use it to check old
//! signatures. Set I has no security level at all.
//!
//! Keys and deterministic signatures equal the authors' byte for byte. In their randomized mode
//! the generator's output alone seeds the masks, so one repeat reveals the key; here it is hashed
//! with the key and the message. The short key is the input of key generation, rho ‖ sigma ‖ K.

use core::marker::PhantomData;

use pqseal_cpu::{Backend, Machine, declassify};
use pqseal_ntt::q8380417::{Codec, Kernels, N, Poly, Q};
use pqseal_scheme::ops::Context;
use pqseal_scheme::{Scheme, Status};
use pqseal_xof::{AesStreams, RATE_128, RATE_256, Shake256, ShakeStreams, Streams};

use crate::challenge::Challenge;
use crate::marker::implement;
use crate::operations::with_margin_wiped;
use crate::params::Params;
use crate::sampler::{Sampler, chunk_len, nibble_bytes_needed};
use crate::set::{Profile, Set};

const GAMMA1: i32 = (Q - 1) / 16;

const fn params(k: usize, eta: i32, beta: i32, omega: usize) -> Params {
    Params {
        k,
        l: k - 1,
        eta,
        tau: 60,
        beta,
        omega,
        gamma1: GAMMA1,
        gamma2: GAMMA1 / 2,
        d: 14,
        hash_len: 48,
        challenge_len: 40,
        challenge_first: false,
        z_top: GAMMA1 - 1,
    }
}

const SET_I: Params = params(3, 7, 375, 64);
const SET_II: Params = params(4, 6, 325, 80);
const SET_III: Params = params(5, 5, 275, 96);
const SET_IV: Params = params(6, 3, 175, 120);

mod profile {
    /// `X` expands A, s1 and s2, and `Y` the masks.
    pub struct Round2<X, Y>(super::PhantomData<(X, Y)>);
}
use profile::Round2;

type WithShake = Round2<ShakeStreams<RATE_128, 32>, ShakeStreams<RATE_256, 48>>;
type WithAes = Round2<AesStreams, AesStreams>;

impl<X: Streams, Y: Streams> Profile for Round2<X, Y> {
    type MatrixStreams = X;
    type SecretStreams = X;
    type MaskStreams = Y;

    fn expand_short_key(_: Backend, _: &Params, short: &[u8], seeds: &mut [u8]) {
        seeds.copy_from_slice(short);
    }

    fn absorb_prefix(_: &mut Shake256, _: Context<'_>) {}

    fn hashes_random(random: &[u8; 32]) -> bool {
        // Public: the bytes are all zero only if the caller asks for the deterministic signature.
        declassify(random.iter().fold(0, |all, byte| all | byte) != 0)
    }

    /// A byte gives two candidates: its nibbles, or in set IV its low and high three bits.
    fn rej_bounded_poly<S: Set, const LANES: usize>(
        cpu: Backend,
        sampler: &mut Sampler<'_, X, LANES>,
        out: &mut Poly,
    ) {
        let codec = const { &Codec::down_from(S::P.eta, 4) };
        let len = const {
            let kept = (2 * S::P.eta + 1) * if S::P.eta == 3 { 2 } else { 1 };
            chunk_len::<X>(nibble_bytes_needed(kept), 1)
        };
        sampler.reject(len, |filled, bytes| {
            if S::P.eta == 3 {
                bytes
                    .iter_mut()
                    .for_each(|byte| *byte = *byte & 7 | *byte >> 5 << 4);
            }
            cpu.accept(codec, 2 * S::P.eta + 1, &mut out.0, filled, bytes)
        });
    }

    /// gamma1 is not a power of two, so about one candidate in a thousand is refused.
    fn expand_mask<S: Set, const LANES: usize>(
        cpu: Backend,
        sampler: &mut Sampler<'_, Y, LANES>,
        out: &mut Poly,
    ) {
        let len = const { chunk_len::<Y>(20 * (N + 8) / 8, 5) };
        sampler.reject(len, |filled, bytes| {
            cpu.accept(S::Z, 2 * GAMMA1 - 1, &mut out.0, filled, bytes)
        });
    }

    /// A 256-bit map of the positions, then a 64-bit word of their signs in rising order.
    fn encode_challenge(p: &Params, commitment: impl FnMut(&mut [u8]), out: &mut [u8]) {
        let (mut map, mut negatives) = ([0u64; 4], [0u64; 4]);
        let mut c = Challenge::BLANK;
        c.sample_in_ball(commitment, p.tau);
        for (position, negative) in c.terms() {
            map[usize::from(position / 64)] |= 1 << (position % 64);
            negatives[usize::from(position / 64)] |= u64::from(negative) << (position % 64);
        }
        let sign = |position: u8| negatives[usize::from(position / 64)] >> (position % 64) & 1;
        let signs = positions(map)
            .enumerate()
            .fold(0, |signs, (i, at)| signs | sign(at) << i);
        for (bytes, word) in out
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(map.into_iter().chain([signs]))
        {
            *bytes = word.to_le_bytes();
        }
    }

    fn is_challenge(p: &Params, bytes: &[u8]) -> bool {
        let (map, signs) = split_challenge(bytes);
        map.iter()
            .map(|word| word.count_ones() as usize)
            .sum::<usize>()
            == p.tau
            && signs >> p.tau == 0
    }

    fn decode_challenge(_: Backend, _: &Params, bytes: &[u8], c: &mut Challenge) {
        let (map, signs) = split_challenge(bytes);
        c.set_terms(
            positions(map)
                .enumerate()
                .map(|(i, at)| (at, signs >> i & 1 == 1)),
        );
    }
}

fn split_challenge(bytes: &[u8]) -> ([u64; 4], u64) {
    let word = |i: usize| u64::from_le_bytes(bytes.as_chunks().0[i]);
    (core::array::from_fn(word), word(4))
}

/// The set bits of a public map, in rising order.
fn positions(mut map: [u64; 4]) -> impl Iterator<Item = u8> {
    let mut i = 0;
    core::iter::from_fn(move || {
        while *map.get(i)? == 0 {
            i += 1;
        }
        let position = 64 * i as u8 + map[i].trailing_zeros() as u8;
        map[i] &= map[i] - 1;
        Some(position)
    })
}

fn expand_seed<S: Scheme>(machine: Machine, seed: &[u8; 32], short: &mut [u8; 96]) {
    with_margin_wiped(machine, || {
        Shake256::hash(machine.backend, &[S::NAME.as_bytes(), seed], short)
    });
}

macro_rules! round2 {
    ($($(#[$doc:meta])* $marker:ident, $profile:ty, $params:ident, $name:literal, $status:ident;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $marker;

        implement!($marker, $profile, $params, short key 96 from expand_seed::<$marker>);

        impl Scheme for $marker {
            const NAME: &'static str = $name;
            const STATUS: Status = Status::$status;
        }
    )+};
}

round2! {
    /// Set I. **It has no security level.**
    Dilithium1, WithShake, SET_I, "dilithium-r2-1", BelowLevel;
    /// Set II.
    Dilithium2, WithShake, SET_II, "dilithium-r2-2", Superseded;
    /// Set III, which the authors recommended.
    Dilithium3, WithShake, SET_III, "dilithium-r2-3", Superseded;
    /// Set IV.
    Dilithium4, WithShake, SET_IV, "dilithium-r2-4", Superseded;
    /// Set I with AES streams. **It has no security level.**
    Dilithium1Aes, WithAes, SET_I, "dilithium-r2-1-aes", BelowLevel;
    /// Set II with AES streams.
    Dilithium2Aes, WithAes, SET_II, "dilithium-r2-2-aes", Superseded;
    /// Set III with AES streams.
    Dilithium3Aes, WithAes, SET_III, "dilithium-r2-3-aes", Superseded;
    /// Set IV with AES streams.
    Dilithium4Aes, WithAes, SET_IV, "dilithium-r2-4-aes", Superseded;
}
