//! Checks an ordinary ML-DSA signature.

use pqseal::ml_dsa::MlDsa65;

use crate::CONTEXT;

pub fn pages<'a>(
    key: &[u8],
    pages: impl Iterator<Item = &'a [u8]>,
    signature: &[u8],
) -> Result<(), pqseal::Error> {
    let mut check = pqseal::start_verify::<MlDsa65>(key, signature, CONTEXT)?;
    pages.for_each(|page| check.update(page));
    check.finish()
}
