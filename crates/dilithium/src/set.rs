//! A parameter set as a type.

use core::ops::{IndexMut, Range};

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Codec, Poly};
use pqseal_scheme::ops::{Bytes, Context};
use pqseal_xof::{Shake256, Streams};

use crate::challenge::Challenge;
use crate::params::{Layout, Params};
use crate::sampler::Sampler;
use crate::vector::{Blank, Vector};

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
    const W1: &'static Codec = &Self::P.w1();
}

/// The steps in which ML-DSA and round 2 differ.
pub trait Profile {
    type MatrixStreams: Streams;
    type SecretStreams: Streams;
    type MaskStreams: Streams;

    /// Writes rho ‖ sigma ‖ K, where sigma seeds the secret streams.
    fn expand_short_key(cpu: Backend, p: &Params, short: &[u8], seeds: &mut [u8]);

    /// Absorbs what goes between tr and the message.
    fn absorb_prefix(hash: &mut Shake256, context: Context<'_>);

    /// Whether the seed of the masks depends on these random bytes.
    fn hashes_random(random: &[u8; 32]) -> bool;

    /// Draws the next polynomial of s1 or s2.
    fn rej_bounded_poly<S: Set, const LANES: usize>(
        cpu: Backend,
        sampler: &mut Sampler<'_, Self::SecretStreams, LANES>,
        out: &mut Poly,
    );

    /// Draws the next polynomial of y.
    fn expand_mask<S: Set, const LANES: usize>(
        cpu: Backend,
        sampler: &mut Sampler<'_, Self::MaskStreams, LANES>,
        out: &mut Poly,
    );

    /// Turns the hash of mu ‖ w1 into the bytes that stand for c.
    fn encode_challenge(p: &Params, commitment: impl FnMut(&mut [u8]), out: &mut [u8]);

    /// Whether `encode_challenge` can give these bytes.
    fn is_challenge(p: &Params, bytes: &[u8]) -> bool;

    /// Reads bytes that `is_challenge` accepts.
    fn decode_challenge(cpu: Backend, p: &Params, bytes: &[u8], c: &mut Challenge);
}

pub type MatrixStreams<S> = <<S as Set>::Profile as Profile>::MatrixStreams;
pub type MaskStreams<S> = <<S as Set>::Profile as Profile>::MaskStreams;
