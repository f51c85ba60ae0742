//! The operations on a secret key. Each chooses its path and then wipes the stack that it used.

use pqseal_cpu::{Backend, LOW_MEMORY, dispatch, wipe, with_wiped_stack};
use pqseal_ntt::UNOPTIMISED;
use pqseal_ntt::q8380417::{Kernels, NttPoly};
use pqseal_scheme::Error;
use pqseal_scheme::ops::Zero;
use pqseal_xof::Streams;

use crate::keygen;
use crate::params::{MAX_HASH_LEN, Profile, Set};
use crate::sample::{Matrix, expand_matrix};
use crate::sign::{self, Attempt, ExpandedKey, Masks, Secrets};
use crate::small_stack;
use crate::vector::{Blank, Vector};

/// The stack that an operation needs beside its vectors: a sampler, single polynomials, hash
/// states and spilled registers. Unoptimised code copies large values and shares no slots.
pub type Margin = [u8; match (UNOPTIMISED, LOW_MEMORY) {
    (true, false) => 192 << 10,
    (false, false) => 36 << 10,
    (true, true) => 32 << 10,
    (false, true) if cfg!(target_pointer_width = "64") => 7 << 10,
    (false, true) => 4608,
}];

/// The same without a sampler. It lies below a whole matrix, and both must fit a thread of 128 KiB.
type NarrowMargin = [u8; match UNOPTIMISED || LOW_MEMORY {
    true => size_of::<Margin>(),
    false => 10 << 10,
}];

/// The stack that the attempts at a signature use.
type SignFrame<S> = (Attempt<S>, Masks<S>, StreamStack<S>, NarrowMargin);

/// A set's streams are all of one kind. The smaller margins have no room for what AES adds.
type StreamStack<S> = <<<S as Set>::Profile as Profile>::MaskStreams as Streams>::Stack;

/// What a prepared secret key keeps.
pub struct SecretCache<S: Set> {
    matrix: Matrix<S>,
    secrets: Secrets<S>,
    t0_hat: S::K<NttPoly>,
}

impl<S: Set> Clone for SecretCache<S> {
    fn clone(&self) -> Self {
        Self {
            matrix: self.matrix.clone(),
            secrets: self.secrets.clone(),
            t0_hat: self.t0_hat.clone(),
        }
    }

    /// Piece by piece, so that no whole copy passes over the stack.
    fn clone_from(&mut self, source: &Self) {
        self.matrix.clone_from(&source.matrix);
        self.secrets.clone_from(&source.secrets);
        self.t0_hat.clone_from(&source.t0_hat);
    }
}

impl<S: Set> Zero for SecretCache<S> {
    const ZERO: Self = Self {
        matrix: Blank::BLANK,
        secrets: Blank::BLANK,
        t0_hat: Blank::BLANK,
    };
}

impl<S: Set> Drop for SecretCache<S> {
    fn drop(&mut self) {
        self.secrets.wipe();
        self.t0_hat.iter_mut().for_each(|row| wipe(&mut row.0));
    }
}

/// Runs key generation or validation, and wipes the stack that either uses.
#[inline(always)]
fn with_key_stack<S: Set, R>(work: impl FnOnce() -> R) -> R {
    match LOW_MEMORY {
        true => with_wiped_stack::<(small_stack::KeyFrame, StreamStack<S>, Margin), _>(work),
        false => with_wiped_stack::<(keygen::Frame<S>, Margin), _>(work),
    }
}

pub fn generate<S: Set>(
    backend: Backend,
    short: &[u8],
    secret: &mut S::Secret,
    public: &mut S::Public,
) {
    with_key_stack::<S, _>(|| keygen::generate::<S>(backend, short, secret, public));
}

pub fn import<S: Set>(
    backend: Backend,
    secret: &S::Secret,
    public: &mut S::Public,
) -> Result<(), Error> {
    with_key_stack::<S, _>(|| keygen::import::<S>(backend, secret, public))
}

pub fn prepare_secret<S: Set>(backend: Backend, secret: &S::Secret, cache: &mut SecretCache<S>) {
    dispatch!(backend, |b| {
        expand_matrix::<S>(b, &keygen::public_seed::<S>(secret), &mut cache.matrix);
        with_wiped_stack::<NarrowMargin, _>(|| {
            cache.secrets.expand(b, secret);
            for (i, t0_hat) in cache.t0_hat.iter_mut().enumerate() {
                sign::transform_t0::<S>(b, t0_hat, secret, i);
            }
        });
    });
}

/// Where the seed of the masks comes from.
#[derive(Clone, Copy)]
pub enum MaskSeed<'a> {
    /// K, these random bytes and mu.
    Derived(&'a [u8; 32]),
    /// The caller.
    #[cfg(feature = "round2")]
    Given(&'a [u8; MAX_HASH_LEN]),
}

pub fn sign<S: Set>(
    backend: Backend,
    (secret, cache): (&S::Secret, Option<&SecretCache<S>>),
    mu: &[u8; MAX_HASH_LEN],
    seed: MaskSeed<'_>,
    signature: &mut S::Signature,
) -> Result<(), Error> {
    let mask_seed = || match seed {
        MaskSeed::Derived(random) => sign::mask_seed::<S>(backend, secret, random, mu),
        #[cfg(feature = "round2")]
        MaskSeed::Given(seed) => *seed,
    };
    if backend.small_stack() {
        let matrix = cache.map(|cache| &cache.matrix);
        return with_wiped_stack::<(small_stack::SignFrame<S>, StreamStack<S>, Margin), _>(|| {
            small_stack::sign::<S>(secret, matrix, &mask_seed(), mu, signature)
        });
    }
    dispatch!(backend, |b| {
        let mut run =
            |key: &ExpandedKey<'_, S>| sign::sign::<S>(b, key, &mask_seed(), mu, signature);
        match cache {
            Some(cache) => with_wiped_stack::<SignFrame<S>, _>(|| {
                run(&ExpandedKey {
                    bytes: secret,
                    matrix: &cache.matrix,
                    secrets: &cache.secrets,
                    t0_hat: Some(&cache.t0_hat),
                })
            }),
            None => with_expanded_key::<S, _>(b, secret, run),
        }
    })
}

/// The matrix is public, so it lies above the part of the stack that is wiped.
#[inline(never)]
fn with_expanded_key<S: Set, R>(
    b: impl Kernels,
    secret: &S::Secret,
    sign: impl FnOnce(&ExpandedKey<'_, S>) -> R,
) -> R {
    let mut matrix = Blank::BLANK;
    expand_matrix::<S>(b, &keygen::public_seed::<S>(secret), &mut matrix);
    with_wiped_stack::<(Secrets<S>, SignFrame<S>), _>(|| {
        let mut secrets = Secrets::BLANK;
        secrets.expand(b, secret);
        sign(&ExpandedKey {
            bytes: secret,
            matrix: &matrix,
            secrets: &secrets,
            t0_hat: None,
        })
    })
}
