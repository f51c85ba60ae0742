//! The operations on a secret key. Each chooses its path and then wipes the stack that it used.

use pqseal_cpu::{Backend, LOW_MEMORY, dispatch, with_wiped_stack};
use pqseal_ntt::UNOPTIMISED;
use pqseal_ntt::q8380417::Kernels;
use pqseal_scheme::Error;
use pqseal_scheme::ops::Zero;
use pqseal_xof::Streams;

use crate::keygen;
use crate::params::{MAX_HASH_LEN, Profile, Set};
use crate::sample::{Matrix, expand_matrix};
use crate::sign::{self, Attempt, Secrets};
use crate::small_stack;
use crate::vector::Blank;

/// The stack that an operation needs beside its vectors: a sampler, single polynomials, hash
/// states and spilled registers. Unoptimised code copies large values and shares no slots.
pub type Margin = [u8; match (UNOPTIMISED, LOW_MEMORY) {
    (true, false) => 192 << 10,
    (false, false) => 36 << 10,
    (true, true) => 32 << 10,
    (false, true) if cfg!(target_pointer_width = "64") => 7 << 10,
    (false, true) => 4608,
}];

/// A set's streams are all of one kind. The low-memory margin has no room for what AES adds.
type StreamStack<S> = <<<S as Set>::Profile as Profile>::MaskStreams as Streams>::Stack;

/// What a prepared secret key keeps.
pub struct SecretCache<S: Set> {
    matrix: Matrix<S>,
    secrets: Secrets<S>,
}

impl<S: Set> Clone for SecretCache<S> {
    fn clone(&self) -> Self {
        Self {
            matrix: self.matrix.clone(),
            secrets: self.secrets.clone(),
        }
    }

    /// Piece by piece, so that no whole copy passes over the stack.
    fn clone_from(&mut self, source: &Self) {
        self.matrix.clone_from(&source.matrix);
        self.secrets.clone_from(&source.secrets);
    }
}

impl<S: Set> Zero for SecretCache<S> {
    const ZERO: Self = Self {
        matrix: Blank::BLANK,
        secrets: Blank::BLANK,
    };
}

impl<S: Set> Drop for SecretCache<S> {
    fn drop(&mut self) {
        self.secrets.wipe();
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
        with_wiped_stack::<Margin, _>(|| cache.secrets.expand(b, secret));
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
        let mut run = |matrix: &Matrix<S>, secrets: &Secrets<S>| {
            sign::sign::<S>(b, (matrix, secrets), &mask_seed(), mu, signature)
        };
        match cache {
            Some(cache) => {
                with_wiped_stack::<(Attempt<S>, Margin), _>(|| run(&cache.matrix, &cache.secrets))
            }
            None => with_expanded_key::<S, _>(b, secret, run),
        }
    })
}

/// The matrix is public, so it lies above the part of the stack that is wiped.
#[inline(never)]
fn with_expanded_key<S: Set, R>(
    b: impl Kernels,
    secret: &S::Secret,
    sign: impl FnOnce(&Matrix<S>, &Secrets<S>) -> R,
) -> R {
    let mut matrix = Blank::BLANK;
    expand_matrix::<S>(b, &keygen::public_seed::<S>(secret), &mut matrix);
    with_wiped_stack::<(Secrets<S>, Attempt<S>, Margin), _>(|| {
        let mut secrets = Secrets::BLANK;
        secrets.expand(b, secret);
        sign(&matrix, &secrets)
    })
}
