//! A generator that repeats from run to run.

use core::convert::Infallible;

use rand_core::{TryCryptoRng, TryRng, utils};
use shake::{ExtendableOutput, Shake128, Shake128Reader, Update, XofReader};

/// The SHAKE128 stream of a label.
pub struct SeededRng(Shake128Reader);

impl SeededRng {
    /// Starts the stream of `label`.
    pub fn new(label: impl AsRef<[u8]>) -> Self {
        Self(Shake128::default().chain(label).finalize_xof())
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

impl TryRng for SeededRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.read(bytes);
        Ok(())
    }
}

impl TryCryptoRng for SeededRng {}
