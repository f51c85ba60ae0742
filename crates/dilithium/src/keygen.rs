//! Key generation (FIPS 204, Algorithm 6), and the validation of an expanded key.

use core::borrow::Borrow;

use pqseal_cpu::{Backend, declassify, declassify_slice, dispatch};
use pqseal_ntt::q8380417::{Kernels, N, NttPoly, Poly};
use pqseal_scheme::Error;
use pqseal_xof::{Shake256, Streams};

use crate::params::{MAX_HASH_LEN, Profile, SEED_LEN, Set};
use crate::rounding::{exceeds, split_key};
use crate::sample::{Sampler, for_each_row};
use crate::small_stack;
use crate::vector::{Blank, Vector, dot, packed, packed_mut};

/// The large values that this module has on the stack at one time.
pub type Frame<S> = (<S as Set>::L<NttPoly>, <S as Set>::L<NttPoly>);

/// tr, in the first `hash_len` bytes.
pub fn hash_public_key<S: Set>(backend: Backend, public: &S::Public) -> [u8; MAX_HASH_LEN] {
    let mut tr = [0; MAX_HASH_LEN];
    Shake256::hash(backend, &[public.as_ref()], &mut tr[..S::P.hash_len]);
    tr
}

pub fn generate<S: Set>(
    backend: Backend,
    short: &[u8],
    secret: &mut S::Secret,
    public: &mut S::Public,
) {
    let sigma_len = <S::Profile as Profile>::SecretStreams::SEED;
    let mut seeds = [0; 2 * SEED_LEN + MAX_HASH_LEN];
    let seeds = &mut seeds[..2 * SEED_LEN + sigma_len];
    S::Profile::expand_short_key(backend, &S::P, short, seeds);
    let (rho, rest) = seeds.split_at(SEED_LEN);
    let (sigma, key) = rest.split_at(sigma_len);
    secret[S::AT.rho].copy_from_slice(rho);
    secret[S::AT.key].copy_from_slice(key);
    dispatch!(backend, |b| sample_secrets::<S>(b, sigma, secret));
    complete::<S>(backend, secret, public);
}

/// From rho, s1 and s2 in `secret`, writes its t0 and tr, and the public key.
pub fn complete<S: Set>(backend: Backend, secret: &mut S::Secret, public: &mut S::Public) {
    let tr = derive_public::<S, _>(backend, secret, public, |secret: &mut S::Secret, i, t0| {
        dispatch!(backend, |b| b.pack(
            S::T0,
            packed_mut(S::T0, &mut secret[S::AT.t0], i),
            t0
        ));
    });
    secret[S::AT.tr].copy_from_slice(&tr[..S::P.hash_len]);
}

#[inline(never)]
fn sample_secrets<S: Set>(b: impl Kernels, sigma: &[u8], secret: &mut S::Secret) {
    let count = S::P.l + S::P.k;
    let mut sampler = Sampler::new(b.backend(), sigma, 1, count);
    let mut s = Poly::ZERO;
    for i in 0..count {
        S::Profile::sample_secret::<S>(b, &mut sampler, &mut s);
        b.pack(S::S, packed_mut(S::S, &mut secret[S::AT.s], i), &s);
    }
}

/// Checks that s1 and s2 are in range, and that they give this key's t0 and tr.
pub fn import<S: Set>(
    backend: Backend,
    secret: &S::Secret,
    public: &mut S::Public,
) -> Result<(), Error> {
    let difference = |a: &[u8], b: &[u8]| a.iter().zip(b).fold(0, |all, (a, b)| all | (a ^ b));
    let mut wrong = u8::from(dispatch!(backend, |b| out_of_range::<S>(b, secret)));
    let tr = derive_public::<S, _>(
        backend,
        &mut &*secret,
        public,
        |_: &mut &S::Secret, i, t0| {
            let expected = &mut [0; 14 * N / 8][..S::T0.packed_len()];
            dispatch!(backend, |b| b.pack(S::T0, expected, t0));
            wrong |= difference(expected, packed(S::T0, &secret[S::AT.t0], i));
        },
    );
    wrong |= difference(&secret[S::AT.tr], &tr);
    // Public: whether a key is valid, but not where it is wrong.
    if declassify(wrong == 0) {
        return Ok(());
    }
    public.as_mut().fill(0);
    Err(Error::MalformedKey)
}

#[inline(never)]
fn out_of_range<S: Set>(b: impl Kernels, secret: &S::Secret) -> bool {
    let (mut s, mut any) = (Poly::ZERO, false);
    for i in 0..S::P.l + S::P.k {
        unpack_secret::<S>(b, &mut s, secret, i);
        any |= exceeds(b, &s, S::P.eta + 1);
    }
    any
}

/// Polynomial `i` of s1 ‖ s2.
pub fn unpack_secret<S: Set>(b: impl Kernels, s: &mut Poly, secret: &S::Secret, i: usize) {
    b.unpack(S::S, s, packed(S::S, &secret[S::AT.s], i));
}

#[inline(never)]
pub fn transform_s1<S: Set>(b: impl Kernels, s1_hat: &mut NttPoly, secret: &S::Secret, j: usize) {
    let mut s1 = Poly::ZERO;
    unpack_secret::<S>(b, &mut s1, secret, j);
    b.forward(s1_hat, &s1);
}

/// Computes t = A·s1 + s2, writes the public key and returns tr. Each row of t0 goes to `take_t0`,
/// which gets `secret` back so that it can store the row there.
fn derive_public<S: Set, K: Borrow<S::Secret>>(
    backend: Backend,
    secret: &mut K,
    public: &mut S::Public,
    mut take_t0: impl FnMut(&mut K, usize, &Poly),
) -> [u8; MAX_HASH_LEN] {
    let rho = public_seed::<S>((*secret).borrow());
    public[S::AT.rho].copy_from_slice(&rho);
    let take_product = |secret: &mut K, i, t: &mut Poly| {
        dispatch!(backend, |b| split_row::<S>(
            b,
            t,
            (*secret).borrow(),
            public,
            i
        ));
        take_t0(secret, i, t);
    };
    if backend.small_stack() {
        small_stack::times_s1::<S, K>(&rho, secret, take_product);
    } else {
        dispatch!(backend, |b| times_s1::<S, K>(b, &rho, secret, take_product));
    }
    // Public: this is the public key.
    declassify_slice(public.as_mut());
    hash_public_key::<S>(backend, public)
}

/// The rho of a secret key.
#[inline(always)]
pub fn public_seed<S: Set>(secret: &S::Secret) -> [u8; SEED_LEN] {
    let mut rho = [0; SEED_LEN];
    rho.copy_from_slice(&secret[S::AT.rho]);
    // Public: rho is part of the public key.
    declassify_slice(&mut rho);
    rho
}

#[inline(never)]
fn times_s1<S: Set, K: Borrow<S::Secret>>(
    b: impl Kernels,
    rho: &[u8],
    secret: &mut K,
    mut take: impl FnMut(&mut K, usize, &mut Poly),
) {
    let (mut s1_hat, mut product) = (S::L::<NttPoly>::BLANK, Poly::ZERO);
    for (j, s1_hat) in s1_hat.iter_mut().enumerate() {
        transform_s1::<S>(b, s1_hat, (*secret).borrow(), j);
    }
    for_each_row::<S>(b, rho, |i, row| {
        dot(b, &mut product, row, &s1_hat, None);
        take(secret, i, &mut product);
    });
}

/// Turns row `i` of A·s1 into that of t0, and writes that of t1.
#[inline(never)]
fn split_row<S: Set>(
    b: impl Kernels,
    t: &mut Poly,
    secret: &S::Secret,
    public: &mut S::Public,
    i: usize,
) {
    let (mut s2, mut t1) = (Poly::ZERO, Poly::ZERO);
    unpack_secret::<S>(b, &mut s2, secret, S::P.l + i);
    split_key::<S>(b, &mut t1, t, &s2);
    b.pack(S::T1, packed_mut(S::T1, &mut public[S::AT.t1], i), &t1);
}
