//! Where a row's secret input comes from.

use pqseal_cpu::Backend;
use pqseal_xof::{RATE_256, Reader, Shake256};

/// A source of secret values: all at one extreme, or pseudorandom.
pub struct Secret {
    constant: Option<u8>,
    stream: Reader<RATE_256>,
}

impl Secret {
    /// The pseudorandom source with this number.
    pub fn random(number: u64) -> Self {
        let mut hash = Shake256::new(Backend::best());
        hash.absorb(&number.to_le_bytes());
        Self {
            constant: None,
            stream: hash.finish(),
        }
    }

    /// The same, but every secret is the least that it can be.
    pub fn least(self) -> Self {
        let constant = Some(0);
        Self { constant, ..self }
    }

    /// The same, but every secret is the greatest that it can be.
    pub fn greatest(self) -> Self {
        let constant = Some(u8::MAX);
        Self { constant, ..self }
    }

    /// Fills `bytes`.
    pub fn fill(&mut self, bytes: &mut [u8]) {
        // Read in any case, so that each kind of source leaves the caches in one state.
        self.stream.read(bytes);
        if let Some(byte) = self.constant {
            bytes.fill(byte);
        }
    }

    /// The next `N` bytes.
    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.fill(&mut bytes);
        bytes
    }

    /// The next 64 bits.
    pub fn word(&mut self) -> u64 {
        u64::from_le_bytes(self.bytes())
    }

    /// A value from `least` to `greatest`, inclusive.
    pub fn between(&mut self, least: i32, greatest: i32) -> i32 {
        let count = u128::from(greatest.abs_diff(least)) + 1;
        least.wrapping_add(((u128::from(self.word()) * count) >> 64) as i32)
    }

    /// Bytes that are pseudorandom from every source, such as those of a hedged signature.
    pub fn fresh<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.stream.read(&mut bytes);
        bytes
    }
}
