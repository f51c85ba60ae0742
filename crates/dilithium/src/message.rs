//! From a key, a context and a message to mu.

use pqseal_cpu::{Backend, built_in_place, declassify_slice};
use pqseal_scheme::ops::{Absorb, Context};
use pqseal_xof::Shake256;

use crate::params::{Hash, MAX_HASH_LEN};
use crate::prepared::PublicCache;
use crate::set::{Profile, Set};

/// The hash that gives mu, while it reads the message.
#[derive(Clone)]
pub struct MessageHash(pub(crate) Shake256);

impl Absorb for MessageHash {
    fn absorb(&mut self, chunk: &[u8]) {
        self.0.absorb(chunk);
    }
}

/// What tr comes from.
pub trait Tr<S: Set> {
    fn absorb_into(self, cpu: Backend, hash: &mut Shake256);
}

pub struct OfPublic<'a, S: Set>(pub &'a S::Public, pub Option<&'a PublicCache<S>>);

impl<S: Set> Tr<S> for OfPublic<'_, S> {
    #[inline(always)]
    fn absorb_into(self, cpu: Backend, hash: &mut Shake256) {
        if let Some(cache) = self.1 {
            return hash.absorb(&cache.tr[..S::P.hash_len]);
        }
        let tr = &mut [0; MAX_HASH_LEN][..S::P.hash_len];
        Shake256::hash(cpu, &[self.0.as_ref()], tr);
        hash.absorb(tr);
    }
}

pub struct InSecret<'a, S: Set>(pub &'a S::Secret);

impl<S: Set> Tr<S> for InSecret<'_, S> {
    #[inline(always)]
    fn absorb_into(self, _: Backend, hash: &mut Shake256) {
        let tr = &mut [0; MAX_HASH_LEN][..S::P.hash_len];
        tr.copy_from_slice(&self.0[S::AT.tr]);
        // Public: tr is the hash of the public key.
        declassify_slice(tr);
        hash.absorb(tr);
    }
}

impl<S: Set> Tr<S> for &Hash {
    #[inline(always)]
    fn absorb_into(self, _: Backend, hash: &mut Shake256) {
        hash.absorb(&self[..S::P.hash_len]);
    }
}

// A hash that has begun is copied when it is moved, which costs stack, and flash for `memcpy`.
impl MessageHash {
    /// The hash after tr.
    #[inline(always)]
    #[cfg(any(test, feature = "ml-dsa"))]
    pub(crate) fn new<S: Set>(cpu: Backend, tr: impl Tr<S>) -> Self {
        built_in_place(
            || Self(Shake256::new(cpu)),
            |hash| tr.absorb_into(cpu, &mut hash.0),
        )
    }

    /// The hash before a message that is signed as it is.
    #[inline(always)]
    pub(crate) fn pure<S: Set>(cpu: Backend, tr: impl Tr<S>, context: Context<'_>) -> Self {
        built_in_place(
            || Self(Shake256::new(cpu)),
            |hash| {
                tr.absorb_into(cpu, &mut hash.0);
                S::Profile::absorb_prefix(&mut hash.0, context);
            },
        )
    }

    /// Writes the mu of a whole message. Never inlined, so that the hash leaves the stack again.
    #[inline(never)]
    pub(crate) fn whole<S: Set>(
        cpu: Backend,
        tr: impl Tr<S>,
        context: Context<'_>,
        message: &[u8],
        mu: &mut Hash,
    ) {
        let mut hash = Self::pure(cpu, tr, context);
        hash.absorb(message);
        hash.0.finish_in_place()(mu);
    }

    /// mu.
    #[inline(always)]
    pub(crate) fn finish(mut self) -> Hash {
        let mut mu = [0; MAX_HASH_LEN];
        self.0.finish_in_place()(&mut mu);
        mu
    }
}
