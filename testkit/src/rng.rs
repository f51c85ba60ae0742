//! A generator that repeats from run to run.

use core::ops::{Deref, DerefMut};

use pqseal_cpu::Backend;
use pqseal_xof::{RATE_128, Reader, Shake128};

/// The SHAKE128 stream of a label.
pub struct SeededRng(Reader<RATE_128>);

impl SeededRng {
    /// Starts the stream of `label`.
    pub fn new(label: impl AsRef<[u8]>) -> Self {
        let mut hash = Shake128::new(Backend::Portable);
        hash.absorb(label.as_ref());
        Self(hash.finish())
    }

    /// The next `N` bytes.
    pub fn array<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.0.read(&mut bytes);
        bytes
    }

    /// The next `len` bytes.
    pub fn bytes(&mut self, len: usize) -> Vec<u8> {
        let mut bytes = vec![0; len];
        self.0.read(&mut bytes);
        bytes
    }
}

/// This makes it a `CryptoRng`.
impl Deref for SeededRng {
    type Target = Reader<RATE_128>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for SeededRng {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
