//! Checks a HashML-DSA signature. `sha2` stands in for the chip's hash engine.

use pqseal::ml_dsa::MlDsa65;
use pqseal::{PreHash, Prehashed};
use sha2::{Digest, Sha256};

use crate::CONTEXT;

pub fn pages<'a>(
    key: &[u8],
    pages: impl Iterator<Item = &'a [u8]>,
    signature: &[u8],
) -> Result<(), pqseal::Error> {
    let mut engine = Sha256::new();
    pages.for_each(|page| engine.update(page));
    let digest = Prehashed::new(PreHash::Sha256, &engine.finalize())?;
    pqseal::verify_prehashed::<MlDsa65>(key, &digest, CONTEXT, signature)
}
