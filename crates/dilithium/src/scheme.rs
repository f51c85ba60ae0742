//! Joins the core to the traits of `pqseal-scheme`: chooses the backend, hashes the message, and
//! wipes the stack after each operation on a secret.

use pqseal_cpu::{Backend, LOW_MEMORY, declassify_slice, dispatch, with_wiped_stack};
use pqseal_ntt::q8380417::Kernels;
use pqseal_scheme::Error;
use pqseal_scheme::ops::{Absorb, Context, Zero};
use pqseal_xof::{Shake256, Streams};

use crate::keygen;
use crate::params::{MAX_HASH_LEN, Profile, Set};
use crate::sample::{Matrix, expand_matrix};
use crate::sign::{self, Attempt, Secrets};
use crate::small_stack;
use crate::vector::Blank;
use crate::verify::PublicCache;

/// The stack that an operation needs beside its vectors: a sampler, single polynomials, hash
/// states and spilled registers. Unoptimised code copies large values and shares no slots.
pub type Margin = [u8; match (cfg!(debug_assertions), LOW_MEMORY) {
    (true, false) => 192 << 10,
    (false, false) => 36 << 10,
    (true, true) => 32 << 10,
    (false, true) if cfg!(target_pointer_width = "64") => 7 << 10,
    (false, true) => 4608,
}];

/// A set's streams are all of one kind. The low-memory margin has no room for what AES adds.
type StreamStack<S> = <<<S as Set>::Profile as Profile>::MaskStreams as Streams>::Stack;

/// The hash that gives mu, while it reads the message.
#[derive(Clone)]
pub struct MessageHash(pub(crate) Shake256);

impl Absorb for MessageHash {
    fn absorb(&mut self, chunk: &[u8]) {
        self.0.absorb(chunk);
    }
}

impl MessageHash {
    pub(crate) fn for_public<S: Set>(
        backend: Backend,
        public: &S::Public,
        cache: Option<&PublicCache<S>>,
    ) -> Self {
        let tr = cache.map_or_else(
            || keygen::hash_public_key::<S>(backend, public),
            |cache| cache.tr,
        );
        Self::after_tr(backend, &tr[..S::P.hash_len])
    }

    pub(crate) fn for_secret<S: Set>(backend: Backend, secret: &S::Secret) -> Self {
        let tr = &mut [0; MAX_HASH_LEN][..S::P.hash_len];
        tr.copy_from_slice(&secret[S::AT.tr]);
        // Public: tr is the hash of the public key.
        declassify_slice(tr);
        Self::after_tr(backend, tr)
    }

    fn after_tr(backend: Backend, tr: &[u8]) -> Self {
        let mut hash = Shake256::new(backend);
        hash.absorb(tr);
        Self(hash)
    }

    /// Readies the hash for a message that is signed as it is.
    pub(crate) fn pure<S: Set>(mut self, context: Context<'_>) -> Self {
        S::Profile::absorb_prefix(&mut self.0, context);
        self
    }

    /// The mu of a whole message. Never inlined, so that the hash leaves the stack again.
    #[inline(never)]
    pub(crate) fn whole<S: Set>(
        start: impl FnOnce() -> Self,
        context: Context<'_>,
        message: &[u8],
    ) -> [u8; MAX_HASH_LEN] {
        let mut hash = start().pure::<S>(context);
        hash.absorb(message);
        hash.finish()
    }

    /// mu, in the first `hash_len` bytes.
    pub(crate) fn finish(self) -> [u8; MAX_HASH_LEN] {
        let mut mu = [0; MAX_HASH_LEN];
        self.0.finish().read(&mut mu);
        mu
    }
}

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

/// Implements [`Set`] and the operations that both profiles have, for a marker type.
macro_rules! implement {
    ($marker:ident, $profile:ty, $params:expr, short key $short_len:literal from $from_seed:expr) => {
        const _: () = {
            use pqseal_cpu::{Backend, dispatch};
            use pqseal_scheme::ops::{
                Context, PublicKey, SecretKey, SignOps, StreamOps, VerifyOps,
            };
            use pqseal_scheme::{Error, SigningScheme, StreamingScheme};
            use $crate::params::{Params, Set};
            use $crate::scheme::{self, MaskSeed, MessageHash, SecretCache};
            use $crate::vector::Blank;
            use $crate::verify::{PublicCache, parse, verify};

            const P: Params = $params;
            type Public = [u8; P.layout().public_len];
            type Secret = [u8; P.layout().secret_len];
            type Signature = [u8; P.layout().signature_len];
            type Short = [u8; $short_len];

            impl Set for $marker {
                const P: Params = P;
                type Profile = $profile;
                type K<T: Blank> = [T; P.k];
                type L<T: Blank> = [T; P.l];
                type Public = Public;
                type Secret = Secret;
                type Signature = Signature;
            }

            impl SigningScheme for $marker {}
            impl StreamingScheme for $marker {}

            impl VerifyOps for $marker {
                type PublicKeyBytes = Public;
                type SignatureBytes = Signature;
                type PublicCache = PublicCache<Self>;
                type MessageState = MessageHash;

                /// Every string of the right length is a public key.
                #[inline]
                fn check_public_key(_: &Public) -> Result<(), Error> {
                    Ok(())
                }

                #[inline]
                fn check_signature(signature: &Signature) -> Result<(), Error> {
                    parse::<Self>(signature).map(drop)
                }

                fn prepare_public(backend: Backend, key: &Public, cache: &mut PublicCache<Self>) {
                    dispatch!(backend, |b| cache.fill(b, key));
                }

                #[inline]
                fn start_verify(
                    backend: Backend,
                    key: PublicKey<'_, Self>,
                    context: Context<'_>,
                    _: &Signature,
                ) -> Result<MessageHash, Error> {
                    Ok(
                        MessageHash::for_public(backend, key.bytes, key.cache)
                            .pure::<Self>(context),
                    )
                }

                fn finish_verify(
                    backend: Backend,
                    key: PublicKey<'_, Self>,
                    state: MessageHash,
                    signature: &Signature,
                ) -> Result<(), Error> {
                    verify(backend, (key.bytes, key.cache), &state.finish(), signature)
                }

                fn verify(
                    backend: Backend,
                    key: PublicKey<'_, Self>,
                    message: &[u8],
                    context: Context<'_>,
                    signature: &Signature,
                ) -> Result<(), Error> {
                    let start = || MessageHash::for_public(backend, key.bytes, key.cache);
                    let mu = MessageHash::whole::<Self>(start, context, message);
                    verify(backend, (key.bytes, key.cache), &mu, signature)
                }
            }

            impl SignOps for $marker {
                type SecretKeyBytes = Secret;
                type ShortKeyBytes = Short;
                type SecretCache = SecretCache<Self>;

                fn short_key_from_seed(backend: Backend, seed: &[u8; 32], short: &mut Short) {
                    $from_seed(backend, seed, short);
                }

                fn generate(
                    backend: Backend,
                    short: &Short,
                    secret: &mut Secret,
                    public: &mut Public,
                ) -> Result<(), Error> {
                    scheme::generate::<Self>(backend, short, secret, public);
                    Ok(())
                }

                fn import(
                    backend: Backend,
                    key: &Secret,
                    public: &mut Public,
                ) -> Result<(), Error> {
                    scheme::import::<Self>(backend, key, public)
                }

                fn prepare_secret(backend: Backend, key: &Secret, cache: &mut SecretCache<Self>) {
                    scheme::prepare_secret(backend, key, cache);
                }

                fn sign(
                    backend: Backend,
                    key: SecretKey<'_, Self>,
                    message: &[u8],
                    context: Context<'_>,
                    random: &[u8; 32],
                    signature: &mut Signature,
                ) -> Result<(), Error> {
                    let start = || MessageHash::for_secret::<Self>(backend, key.bytes);
                    let mu = MessageHash::whole::<Self>(start, context, message);
                    let seed = MaskSeed::Derived(random);
                    scheme::sign(backend, (key.bytes, key.cache), &mu, seed, signature)
                }
            }

            impl StreamOps for $marker {
                fn start_sign(backend: Backend, key: &Secret, context: Context<'_>) -> MessageHash {
                    MessageHash::for_secret::<Self>(backend, key).pure::<Self>(context)
                }

                fn finish_sign(
                    backend: Backend,
                    key: SecretKey<'_, Self>,
                    state: MessageHash,
                    random: &[u8; 32],
                    signature: &mut Signature,
                ) -> Result<(), Error> {
                    let (mu, seed) = (state.finish(), MaskSeed::Derived(random));
                    scheme::sign(backend, (key.bytes, key.cache), &mu, seed, signature)
                }
            }
        };
    };
}
pub(crate) use implement;
