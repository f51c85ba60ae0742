//! What both halves sign: M' = Prefix ‖ Label ‖ len(ctx) ‖ ctx ‖ SHA-512(M).

use pqseal_scheme::ops::{Absorb, Context};
use sha2::{Digest, Sha512};

/// Names the pair of algorithms.
pub type Label = [u8; 30];

const PREFIX: &[u8; 32] = b"CompositeAlgorithmSignatures2025";
const HEAD_LEN: usize = PREFIX.len() + size_of::<Label>() + 1;
const DIGEST_LEN: usize = 64;

/// M', while the message is being read.
#[derive(Clone)]
pub struct Representative {
    bytes: [u8; HEAD_LEN + u8::MAX as usize + DIGEST_LEN],
    context_len: u8,
    hash: Sha512,
}

impl Representative {
    /// `Context` has checked that the length fits a byte.
    pub(crate) fn start(label: &Label, context: Context<'_>) -> Self {
        let (mut bytes, context_len) = ([0; _], context.bytes().len() as u8);
        let (head, rest) = bytes.split_at_mut(HEAD_LEN);
        head[..PREFIX.len()].copy_from_slice(PREFIX);
        head[PREFIX.len()..HEAD_LEN - 1].copy_from_slice(label);
        head[HEAD_LEN - 1] = context_len;
        for (to, from) in rest.iter_mut().zip(context.bytes()) {
            *to = *from;
        }
        Self {
            bytes,
            context_len,
            hash: Sha512::new(),
        }
    }

    pub(crate) fn finish(&mut self) -> &[u8] {
        let at = HEAD_LEN + usize::from(self.context_len);
        self.bytes[at..][..DIGEST_LEN].copy_from_slice(&self.hash.finalize_reset());
        &self.bytes[..at + DIGEST_LEN]
    }
}

impl Absorb for Representative {
    fn absorb(&mut self, chunk: &[u8]) {
        self.hash.update(chunk);
    }
}
