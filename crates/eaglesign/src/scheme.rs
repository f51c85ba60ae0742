//! Joins the levels to the traits of `pqseal-scheme`: hashes the message, and
//! wipes the stack after each operation on a secret.

use core::hint::black_box;

use pqseal_cpu::{Backend, Machine, wipe, with_wiped_stack};
use pqseal_ntt::q12289::{NttPoly, Poly};
use pqseal_scheme::ops::{
    Absorb, Context, PublicKey, SecretKey, SignOps, StreamOps, VerifyOps, Zero, require_unchanged,
    try_with_wiped_stack,
};
use pqseal_scheme::{Error, Scheme, SigningScheme, Status, StreamingScheme};
use pqseal_xof::Shake256;

use crate::keygen::{Secrets, hash_public_key, public_prefix};
use crate::level::*;
use crate::sample::expand_a;
use crate::sign::Masks;
use crate::verify::Matrices;

/// The stack that an operation needs beside its vectors and matrices: a sampler, single
/// polynomials, hash states and spilled registers. Unoptimised code shares no slots.
type Margin = [u8; if pqseal_ntt::UNOPTIMISED {
    256 << 10
} else {
    28 << 10
}];

/// The hash that gives mu, while it reads the message.
#[derive(Clone)]
pub struct MessageHash(Shake256);

impl Absorb for MessageHash {
    fn absorb(&mut self, chunk: &[u8]) {
        self.0.absorb(chunk);
    }
}

impl MessageHash {
    fn new(backend: Backend, tr: &Hash) -> Self {
        let mut hash = Shake256::new(backend);
        hash.absorb(tr);
        Self(hash)
    }

    /// mu, once `rest` ends the message.
    fn finish(mut self, rest: &[u8]) -> Seed {
        let mut mu = [0; SEED_LEN];
        self.0.absorb(rest);
        self.0.finish().read(&mut mu);
        mu
    }
}

/// What a prepared public key keeps.
#[derive(Clone)]
pub struct PublicCache<const N: usize, const K: usize, const L: usize> {
    matrices: Matrices<N, K, L>,
    tr: Hash,
}

impl<const N: usize, const K: usize, const L: usize> Zero for PublicCache<N, K, L> {
    const ZERO: Self = Self {
        matrices: Zero::ZERO,
        tr: Zero::ZERO,
    };
}

/// What a prepared secret key keeps.
#[derive(Clone)]
pub struct SecretCache<const N: usize, const K: usize, const L: usize> {
    a: Matrix<N, K, L>,
    secrets: Secrets<N, K, L>,
}

impl<const N: usize, const K: usize, const L: usize> Zero for SecretCache<N, K, L> {
    const ZERO: Self = Self {
        a: [const { [NttPoly::ZERO; L] }; K],
        secrets: Secrets::ZERO,
    };
}

impl<const N: usize, const K: usize, const L: usize> Drop for SecretCache<N, K, L> {
    fn drop(&mut self) {
        self.secrets.wipe();
    }
}

impl<const N: usize, const K: usize, const L: usize> Level<N, K, L> {
    /// Runs key generation or import, which hold Ĝ, D̂ and Â.
    fn with_key_wiped(&self, work: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
        try_with_wiped_stack::<(SecretCache<N, K, L>, Margin)>(work)
    }

    fn expand_secret(&self, cpu: Backend, secret: &[u8], cache: &mut SecretCache<N, K, L>) {
        expand_a(cpu, &public_prefix(secret), &mut cache.a);
        // The key was checked when it was made or imported.
        let _in_range = self.read_secrets(cpu, secret, &mut cache.secrets);
    }

    /// `lambda` gives the seed of the masks, and is called on the stack that is wiped.
    fn sign_mu(
        &self,
        backend: Backend,
        (secret, cache): (&[u8], Option<&SecretCache<N, K, L>>),
        lambda: &dyn Fn() -> Seed,
        mu: &Seed,
        signature: &mut [u8],
    ) -> Result<(), Error> {
        // If mu changed between lambda and the challenge, one mask would serve two challenges.
        let first_mu = *mu;
        let first_mu = black_box(&first_mu);
        let mut sign = |SecretCache { a, secrets }: &SecretCache<N, K, L>| {
            let lambda = &lambda();
            #[cfg(test)]
            let mu = &pqseal_testkit::faults::flipped("mu", *mu);
            self.sign(backend, (a, secrets), lambda, mu, signature);
            #[cfg(test)]
            if pqseal_testkit::faults::guards_removed() {
                return Ok(());
            }
            require_unchanged(first_mu, mu).inspect_err(|_| wipe(signature))
        };
        type Frame<const N: usize, const K: usize, const L: usize> =
            (Masks<N, K, L>, [Poly<N>; L], [NttPoly<N>; L], Margin);
        match cache {
            Some(cache) => try_with_wiped_stack::<Frame<N, K, L>>(|| sign(cache)),
            None => try_with_wiped_stack::<(SecretCache<N, K, L>, Frame<N, K, L>)>(|| {
                let mut cache = SecretCache::ZERO;
                self.expand_secret(backend, secret, &mut cache);
                sign(&cache)
            }),
        }
    }

    #[inline(never)]
    fn verify_unprepared(
        &self,
        cpu: Backend,
        public: &[u8],
        mu: &Seed,
        signature: &[u8],
    ) -> Result<(), Error> {
        let mut matrices = Matrices::ZERO;
        matrices.read(cpu, public)?;
        self.verify(cpu, &matrices, mu, signature)
    }
}

/// For known answers and for the example. Not part of the public interface.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub trait Internals: SigningScheme {
    /// The vector c.
    type Challenge;

    /// Signs as the authors do, with masks from `lambda` alone.
    fn sign_with_lambda(
        machine: Machine,
        key: SecretKey<'_, Self>,
        message: &[u8],
        lambda: &[u8; 48],
    ) -> Self::SignatureBytes;

    /// The challenge that a verifier derives from a signature that starts with `r`.
    fn challenge(public: &[u8], message: &[u8], r: &[u8]) -> Self::Challenge;
}

macro_rules! levels {
    ($($(#[$doc:meta])* $marker:ident, $name:literal, $level:ident<$n:literal, $k:literal, $l:literal>;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $marker;

        impl Scheme for $marker {
            const NAME: &'static str = $name;
            const STATUS: Status = Status::Broken;
        }

        impl SigningScheme for $marker {}
        impl StreamingScheme for $marker {}

        impl VerifyOps for $marker {
            type PublicKeyBytes = [u8; $level.public_len()];
            type SignatureBytes = [u8; $level.signature_len()];
            type PublicCache = PublicCache<$n, $k, $l>;
            type MessageState = MessageHash;

            fn check_public_key(key: &Self::PublicKeyBytes) -> Result<(), Error> {
                $level.check_public_key(Backend::best(), key)
            }

            fn check_signature(signature: &Self::SignatureBytes) -> Result<(), Error> {
                $level.check_signature(Backend::best(), signature)
            }

            fn prepare_public(
                Machine { backend, .. }: Machine,
                key: &Self::PublicKeyBytes,
                cache: &mut Self::PublicCache,
            ) {
                cache.tr = hash_public_key(backend, key);
                let read = cache.matrices.read(backend, key);
                debug_assert!(read.is_ok());
            }

            fn start_verify(
                Machine { backend, .. }: Machine,
                key: PublicKey<'_, Self>,
                _: Context<'_>,
                _: &Self::SignatureBytes,
            ) -> Result<MessageHash, Error> {
                let tr = key.cache.map_or_else(|| hash_public_key(backend, key.bytes), |c| c.tr);
                Ok(MessageHash::new(backend, &tr))
            }

            fn finish_verify(
                Machine { backend, .. }: Machine,
                key: PublicKey<'_, Self>,
                state: MessageHash,
                signature: &Self::SignatureBytes,
            ) -> Result<(), Error> {
                let mu = state.finish(&[]);
                match key.cache {
                    Some(cache) => $level.verify(backend, &cache.matrices, &mu, signature),
                    None => $level.verify_unprepared(backend, key.bytes, &mu, signature),
                }
            }
        }

        impl SignOps for $marker {
            type SecretKeyBytes = [u8; $level.secret_len()];
            type ShortKeyBytes = [u8; 32];
            type SecretCache = SecretCache<$n, $k, $l>;

            fn short_key_from_seed(_: Machine, seed: &[u8; 32], short: &mut [u8; 32]) {
                short.copy_from_slice(seed);
            }

            fn generate(
                Machine { backend, .. }: Machine,
                short: &[u8; 32],
                secret: &mut Self::SecretKeyBytes,
                public: &mut Self::PublicKeyBytes,
            ) -> Result<(), Error> {
                $level.with_key_wiped(|| {
                    $level.generate(backend, short, secret, public)
                })
            }

            fn import(
                Machine { backend, .. }: Machine,
                secret: &Self::SecretKeyBytes,
                public: &mut Self::PublicKeyBytes,
            ) -> Result<(), Error> {
                $level.with_key_wiped(|| $level.import(backend, secret, public))
            }

            fn prepare_secret(
                Machine { backend, .. }: Machine,
                key: &Self::SecretKeyBytes,
                cache: &mut Self::SecretCache,
            ) {
                with_wiped_stack::<Margin, _>(|| {
                    $level.expand_secret(backend, key, cache);
                });
            }

            fn sign(
                machine: Machine,
                key: SecretKey<'_, Self>,
                message: &[u8],
                context: Context<'_>,
                random: &[u8; 32],
                signature: &mut Self::SignatureBytes,
            ) -> Result<(), Error> {
                let mut state = Self::start_sign(machine, key.bytes, context);
                state.absorb(message);
                Self::finish_sign(machine, key, state, random, signature)
            }
        }

        impl StreamOps for $marker {
            fn start_sign(
                Machine { backend, .. }: Machine,
                key: &Self::SecretKeyBytes,
                _: Context<'_>,
            ) -> MessageHash {
                MessageHash::new(backend, &public_prefix(&key[HASH_LEN..]))
            }

            fn finish_sign(
                Machine { backend, .. }: Machine,
                key: SecretKey<'_, Self>,
                state: MessageHash,
                random: &[u8; 32],
                signature: &mut Self::SignatureBytes,
            ) -> Result<(), Error> {
                let mu = state.finish(&[]);
                let lambda = &|| $level.derive_lambda(backend, ($name, key.bytes), random, &mu);
                $level.sign_mu(backend, (key.bytes, key.cache), lambda, &mu, signature)
            }
        }

        #[cfg(feature = "internals")]
        impl Internals for $marker {
            type Challenge = [Poly<$n>; $l];

            #[inline]
            fn sign_with_lambda(
                machine @ Machine { backend, .. }: Machine,
                key: SecretKey<'_, Self>,
                message: &[u8],
                lambda: &Seed,
            ) -> Self::SignatureBytes {
                let mu = Self::start_sign(machine, key.bytes, Context::EMPTY).finish(message);
                let (key, mut signature) = ((&key.bytes[..], key.cache), [0; _]);
                let outcome = $level.sign_mu(backend, key, &|| *lambda, &mu, &mut signature);
                outcome.expect("the hardware is sound");
                signature
            }

            #[inline]
            fn challenge(public: &[u8], message: &[u8], r: &[u8]) -> Self::Challenge {
                let (backend, mut c) = (Backend::best(), [Poly::ZERO; $l]);
                let mu = MessageHash::new(backend, &hash_public_key(backend, public)).finish(message);
                $level.challenge(backend, r, &mu, &mut c);
                c
            }
        }
    )+};
}

levels! {
    /// **Broken.** Level 2, whose bytes rest partly on our own choices.
    EagleSign2, "eaglesign-2", LEVEL_2<512, 2, 1>;
    /// **Broken.** Level 3.
    EagleSign3, "eaglesign-3", LEVEL_3<1024, 1, 1>;
    /// **Broken.** Level 3+, whose bytes rest partly on our own choices.
    EagleSign3Plus, "eaglesign-3-plus", LEVEL_3_PLUS<512, 2, 2>;
    /// **Broken.** Level 5.
    EagleSign5, "eaglesign-5", LEVEL_5<1024, 1, 2>;
}
