//! From a key, a context and a message to mu.

use pqseal_cpu::{Backend, declassify_slice};
use pqseal_scheme::ops::{Absorb, Context};
use pqseal_xof::Shake256;

use crate::encode::hash_public_key;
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

impl MessageHash {
    pub(crate) fn for_public<S: Set>(
        cpu: Backend,
        public: &S::Public,
        cache: Option<&PublicCache<S>>,
    ) -> Self {
        let tr = cache.map_or_else(|| hash_public_key::<S>(cpu, public), |cache| cache.tr);
        Self::after_tr(cpu, &tr[..S::P.hash_len])
    }

    pub(crate) fn for_secret<S: Set>(cpu: Backend, secret: &S::Secret) -> Self {
        let tr = &mut [0; MAX_HASH_LEN][..S::P.hash_len];
        tr.copy_from_slice(&secret[S::AT.tr]);
        // Public: tr is the hash of the public key.
        declassify_slice(tr);
        Self::after_tr(cpu, tr)
    }

    fn after_tr(cpu: Backend, tr: &[u8]) -> Self {
        let mut hash = Shake256::new(cpu);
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
    ) -> Hash {
        let mut hash = start().pure::<S>(context);
        hash.absorb(message);
        hash.finish()
    }

    /// mu.
    pub(crate) fn finish(self) -> Hash {
        let mut mu = [0; MAX_HASH_LEN];
        self.0.finish().read(&mut mu);
        mu
    }
}
