//! The AES-256-CTR streams of round-2 Dilithium.
//!
//! A counter block is the nonce (little-endian), ten zero bytes and a big-endian 32-bit counter.
//! The `aes` crate picks its own instructions and has no table look-ups.

use aes::Block;
use pqseal_cpu::Backend;

use crate::Streams;

// A target without vector registers has an older `aes`: see `Cargo.toml`.
core::cfg_select! {
    any(
        all(any(target_arch = "x86", target_arch = "x86_64"), not(target_feature = "sse2")),
        all(target_arch = "aarch64", not(target_feature = "neon")),
    ) => {
        use aes::{Aes256 as Aes256Enc, BlockEncrypt, NewBlockCipher};

        fn encrypt(cipher: &Aes256Enc, blocks: &mut [u8]) {
            for block in blocks.as_chunks_mut::<16>().0 {
                cipher.encrypt_block(Block::from_mut_slice(block));
            }
        }
    }
    _ => {
        use aes::Aes256Enc;
        use aes::cipher::{BlockCipherEncrypt, KeyInit};

        fn encrypt(cipher: &Aes256Enc, blocks: &mut [u8]) {
            cipher.encrypt_blocks(Block::slice_as_chunks_mut(blocks).0);
        }
    }
}

/// AES-256 in counter mode, with the seed as its key.
pub struct AesStreams(Aes256Enc);

impl AesStreams {
    fn write_counters(nonce: u16, first: usize, out: &mut [u8]) {
        for (block, counter) in out.as_chunks_mut::<16>().0.iter_mut().zip(first as u32..) {
            *block = (u128::from(counter.swap_bytes()) << 96 | u128::from(nonce)).to_le_bytes();
        }
    }
}

impl Streams for AesStreams {
    /// Copies of the round keys, which VAES also widens to whole vectors.
    type Stack = [usize; 768];

    const BLOCK: usize = 16;
    const SEED: usize = 32;

    fn new(_: Backend, seed: &[u8]) -> Self {
        let mut key = [0; Self::SEED];
        key.copy_from_slice(&seed[..Self::SEED]);
        Self(Aes256Enc::new(&key.into()))
    }

    /// The crate's widest code takes dozens of blocks at a time, more than one stream has.
    fn lanes(&self) -> usize {
        crate::MAX_LANES.min(4)
    }

    fn start(&self, nonces: &[u16], len: usize, out: &mut [u8]) {
        let out = &mut out[..nonces.len() * len];
        for (i, &nonce) in nonces.iter().enumerate() {
            Self::write_counters(nonce, 0, &mut out[i * len..][..len]);
        }
        encrypt(&self.0, out);
    }

    fn resume(&self, nonce: u16, offset: usize, out: &mut [u8]) {
        pqseal_cpu::feed_watchdog();
        Self::write_counters(nonce, offset >> 4, out);
        encrypt(&self.0, out);
    }

    fn for_each_block(
        backend: Backend,
        seed: &[u8],
        nonce: u16,
        mut wants_more: impl FnMut(&[u8]) -> bool,
    ) {
        let (streams, mut blocks, mut offset) = (Self::new(backend, seed), [0; 96], 0);
        loop {
            streams.resume(nonce, offset, &mut blocks);
            offset += blocks.len();
            if !wants_more(&blocks) {
                return;
            }
        }
    }
}
