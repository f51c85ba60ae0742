//! An image is a header, a program, and the signature of both.
//!
//! The header is four little-endian words: `PQB1`, the program's length, the version and the key's
//! index.

use crate::refusal::Refusal;

pub const HEADER_LEN: usize = 16;
/// Versions are below this, for each key.
pub const VERSIONS: usize = 256;
pub const KEYS: usize = 2;

pub struct Header {
    /// The bytes that are signed, of which the header is the first.
    pub signed_len: usize,
    pub version: usize,
    pub key: usize,
}

impl Header {
    pub fn parse(image: &[u8]) -> Result<Self, Refusal> {
        let [magic, len, version, key, ..] = *image.as_chunks().0 else {
            return Err(Refusal::NoImage);
        };
        let [len, version, key] = [len, version, key].map(|word| u32::from_le_bytes(word) as usize);
        if magic != *b"PQB1" || version >= VERSIONS || key >= KEYS {
            return Err(Refusal::NoImage);
        }
        let signed_len = len.checked_add(HEADER_LEN).ok_or(Refusal::TooLarge)?;
        Ok(Self {
            signed_len,
            version,
            key,
        })
    }

    /// Every image of key 1 outranks all of key 0, so starting one revokes key 0, and no version
    /// that a thief of key 0 signs can lock key 1 out.
    pub fn rank(&self) -> usize {
        self.key * VERSIONS + self.version
    }
}
