//! Key generation (FIPS 204, Algorithm 6), and the validation of an expanded key.

use pqseal_cpu::{Backend, declassify, declassify_slice};
use pqseal_ntt::q8380417::{Kernels, NttPoly, Poly};
use pqseal_scheme::Error;
use pqseal_xof::{Shake256, Streams};

use crate::params::{MAX_HASH_LEN, Profile, SEED_LEN, Set};
use crate::rounding::{exceeds, split_key};
use crate::sample::{Sampler, for_each_row};
use crate::vector::{Blank, Vector, dot, packed, packed_mut};

/// The large values that this module has on the stack at one time.
pub type Frame<S> = (<S as Set>::L<NttPoly>, <S as Set>::L<NttPoly>);

/// tr, in the first `hash_len` bytes.
pub fn hash_public_key<S: Set>(backend: Backend, public: &[u8]) -> [u8; MAX_HASH_LEN] {
    let mut tr = [0; MAX_HASH_LEN];
    Shake256::hash(backend, &[public], &mut tr[..S::P.hash_len]);
    tr
}

pub fn generate<S: Set>(b: impl Kernels, short: &[u8], secret: &mut [u8], public: &mut [u8]) {
    let sigma_len = <S::Profile as Profile>::SecretStreams::SEED;
    let mut seeds = [0; 2 * SEED_LEN + MAX_HASH_LEN];
    let seeds = &mut seeds[..2 * SEED_LEN + sigma_len];
    S::Profile::expand_short_key(b.backend(), &S::P, short, seeds);
    let (rho, rest) = seeds.split_at(SEED_LEN);
    let (sigma, key) = rest.split_at(sigma_len);
    secret[..SEED_LEN].copy_from_slice(rho);
    secret[S::AT.key].copy_from_slice(key);
    sample_secrets::<S>(b, sigma, &mut secret[S::AT.s]);
    complete::<S>(b, secret, public);
}

/// From rho, s1 and s2 in `secret`, writes its t0 and tr, and the public key.
pub fn complete<S: Set>(b: impl Kernels, secret: &mut [u8], public: &mut [u8]) {
    let (head, t0) = secret.split_at_mut(S::AT.t0.start);
    let tr = derive_public::<S>(b, head, public, |i, row| {
        b.pack(S::T0, packed_mut(S::T0, t0, i), row)
    });
    secret[S::AT.tr].copy_from_slice(&tr[..S::P.hash_len]);
}

#[inline(never)]
fn sample_secrets<S: Set>(b: impl Kernels, sigma: &[u8], out: &mut [u8]) {
    let count = S::P.l + S::P.k;
    let mut sampler = Sampler::new(b.backend(), sigma, 1, count);
    let mut s = Poly::ZERO;
    for i in 0..count {
        S::Profile::sample_secret::<S>(b, &mut sampler, &mut s);
        b.pack(S::S, packed_mut(S::S, out, i), &s);
    }
}

/// Checks that s1 and s2 are in range, and that they give this key's t0 and tr.
pub fn import<S: Set>(b: impl Kernels, secret: &[u8], public: &mut [u8]) -> Result<(), Error> {
    let (mut stored, mut wrong) = (Poly::ZERO, 0);
    for i in 0..S::P.l + S::P.k {
        b.unpack(S::S, &mut stored, packed(S::S, &secret[S::AT.s], i));
        wrong |= i32::from(exceeds(b, &stored, S::P.eta + 1));
    }
    let tr = derive_public::<S>(b, secret, public, |i, t0| {
        b.unpack(S::T0, &mut stored, packed(S::T0, &secret[S::AT.t0], i));
        wrong |= stored
            .0
            .iter()
            .zip(&t0.0)
            .fold(0, |all, (a, b)| all | (a ^ b));
    });
    wrong |= secret[S::AT.tr]
        .iter()
        .zip(tr)
        .fold(0, |all, (a, b)| all | i32::from(a ^ b));
    // Public: whether a key is valid, but not where it is wrong.
    if declassify(wrong == 0) {
        return Ok(());
    }
    public.fill(0);
    Err(Error::MalformedKey)
}

/// Computes t = A·s1 + s2 from the start of a secret key. Writes the public key, passes on each
/// row of t0, and returns tr.
fn derive_public<S: Set>(
    b: impl Kernels,
    secret: &[u8],
    public: &mut [u8],
    mut take_t0: impl FnMut(usize, &Poly),
) -> [u8; MAX_HASH_LEN] {
    let (rho, packed_t1) = public.split_at_mut(SEED_LEN);
    rho.copy_from_slice(&secret[..SEED_LEN]);
    // Public: rho is part of the public key.
    declassify_slice(rho);

    let (mut s, mut t, mut t1) = (Poly::ZERO, Poly::ZERO, Poly::ZERO);
    let mut s1_hat = S::L::<NttPoly>::BLANK;
    for (j, s1_hat) in s1_hat.iter_mut().enumerate() {
        b.unpack(S::S, &mut s, packed(S::S, &secret[S::AT.s], j));
        b.forward(s1_hat, &s);
    }
    for_each_row::<S>(b, rho, |i, row| {
        dot(b, &mut t, row, &s1_hat, None);
        b.unpack(S::S, &mut s, packed(S::S, &secret[S::AT.s], S::P.l + i));
        split_key::<S>(b, &mut t1, &mut t, &s);
        b.pack(S::T1, packed_mut(S::T1, packed_t1, i), &t1);
        take_t0(i, &t);
    });
    // Public: t1 is the rest of the public key.
    declassify_slice(packed_t1);
    hash_public_key::<S>(b.backend(), public)
}
