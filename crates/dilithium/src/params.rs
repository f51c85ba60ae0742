//! What tells one parameter set from another, and where each part lies in keys and signatures.

use core::ops::{IndexMut, Range};

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Codec, Kernels, Poly, Q};
use pqseal_scheme::ops::{Bytes, Context};
use pqseal_xof::{RATE_256, Reader, Shake256, Streams};

use crate::challenge::Challenge;
use crate::sample::{MaskSampler, Sampler};
use crate::vector::{Blank, Vector};

/// The numbers of one set, named as in FIPS 204, section 4.
pub struct Params {
    pub k: usize,
    pub l: usize,
    pub eta: i32,
    pub tau: usize,
    pub beta: i32,
    pub omega: usize,
    pub gamma1: i32,
    pub gamma2: i32,
    pub d: usize,
    /// The bytes in tr, in mu and in the seed of the masks.
    pub hash_len: usize,
    /// The bytes that stand for c in a signature.
    pub challenge_len: usize,
    /// Whether they come before z and the hints, or after.
    pub challenge_first: bool,
    /// The coefficient of z that a zero field stands for.
    pub z_top: i32,
}

/// The bytes in rho and in K.
pub const SEED_LEN: usize = 32;
/// The most that `hash_len` and `challenge_len` can be.
pub const MAX_HASH_LEN: usize = 64;

const fn bit_len(value: i32) -> usize {
    value.ilog2() as usize + 1
}

const fn after(previous: &Range<usize>, len: usize) -> Range<usize> {
    previous.end..previous.end + len
}

impl Params {
    /// How many values the high part of a coefficient takes.
    pub const fn high_values(&self) -> i32 {
        (Q - 1) / (2 * self.gamma2)
    }

    const fn s(&self) -> Codec {
        Codec::down_from(self.eta, bit_len(2 * self.eta))
    }

    const fn t0(&self) -> Codec {
        Codec::down_from(1 << (self.d - 1), self.d)
    }

    const fn z(&self) -> Codec {
        Codec::down_from(self.z_top, bit_len(2 * self.gamma1 - 1))
    }

    const fn t1(&self) -> Codec {
        Codec::plain(23 - self.d)
    }

    pub const fn layout(&self) -> Layout {
        let rho = 0..SEED_LEN;
        let t1 = after(&rho, self.k * self.t1().packed_len());
        let key = after(&rho, SEED_LEN);
        let tr = after(&key, self.hash_len);
        let s = after(&tr, (self.l + self.k) * self.s().packed_len());
        let t0 = after(&s, self.k * self.t0().packed_len());
        let before_z = if self.challenge_first {
            0..self.challenge_len
        } else {
            0..0
        };
        let z = after(&before_z, self.l * self.z().packed_len());
        let hints = after(&z, self.omega + self.k);
        Layout {
            public_len: t1.end,
            secret_len: t0.end,
            signature_len: hints.end - z.start + self.challenge_len,
            challenge: if self.challenge_first {
                before_z
            } else {
                after(&hints, self.challenge_len)
            },
            rho,
            t1,
            key,
            tr,
            s,
            t0,
            z,
            hints,
        }
    }
}

/// Byte positions.
pub struct Layout {
    pub public_len: usize,
    pub secret_len: usize,
    pub signature_len: usize,
    /// In both keys.
    pub rho: Range<usize>,
    /// In the public key.
    pub t1: Range<usize>,
    /// In the secret key; `s` is s1, then s2.
    pub key: Range<usize>,
    pub tr: Range<usize>,
    pub s: Range<usize>,
    pub t0: Range<usize>,
    /// In the signature.
    pub challenge: Range<usize>,
    pub z: Range<usize>,
    pub hints: Range<usize>,
}

/// A key or signature. Its length is in its type, so the compiler sees that no range can panic.
pub trait Encoding: Bytes + IndexMut<Range<usize>, Output = [u8]> {}

impl<const LEN: usize> Encoding for [u8; LEN] {}

/// One parameter set.
pub trait Set: Sized + 'static {
    const P: Params;
    type Profile: Profile;
    /// `[T; k]` and `[T; l]`.
    type K<T: Blank>: Vector<T>;
    type L<T: Blank>: Vector<T>;

    type Public: Encoding;
    type Secret: Encoding;
    type Signature: Encoding;

    const AT: Layout = Self::P.layout();
    const S: &'static Codec = &Self::P.s();
    const T0: &'static Codec = &Self::P.t0();
    const T1: &'static Codec = &Self::P.t1();
    const Z: &'static Codec = &Self::P.z();
    const W1: &'static Codec = &Codec::plain(bit_len(Self::P.high_values() - 1));
}

/// The steps in which ML-DSA and round 2 differ.
pub trait Profile {
    type MatrixStreams: Streams;
    type SecretStreams: Streams;
    type MaskStreams: Streams;

    /// Writes rho ‖ sigma ‖ K, where sigma seeds the secret streams.
    fn expand_short_key(backend: Backend, p: &Params, short: &[u8], seeds: &mut [u8]);

    /// Absorbs what goes between tr and the message.
    fn absorb_prefix(hash: &mut Shake256, context: Context<'_>);

    /// Whether the seed of the masks depends on these random bytes.
    fn hashes_random(random: &[u8; 32]) -> bool;

    /// Draws the next polynomial of s1 or s2.
    fn sample_secret<S: Set>(
        b: impl Kernels,
        sampler: &mut Sampler<Self::SecretStreams>,
        out: &mut Poly,
    );

    /// Draws the next polynomial of y.
    fn sample_mask<S: Set>(
        b: impl Kernels,
        sampler: &mut MaskSampler<Self::MaskStreams>,
        out: &mut Poly,
    );

    /// Turns the hash of mu ‖ w1 into the bytes that stand for c.
    fn encode_challenge(p: &Params, commitment: &mut Reader<RATE_256>, out: &mut [u8]);

    /// Whether `encode_challenge` can give these bytes.
    fn is_challenge(p: &Params, bytes: &[u8]) -> bool;

    /// Reads bytes that `is_challenge` accepts.
    fn decode_challenge(backend: Backend, p: &Params, bytes: &[u8]) -> Challenge;
}
