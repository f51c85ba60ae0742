//! A PEM file of several public keys, with any text between them.

use pqseal::any::{AnyScheme, AnyVerifyingKey};
use pqseal_scheme::key_file::{BEGIN, Fault, KeyFile, PRIVATE, blocks};
use pqseal_scheme::text::contains;

use super::contents::Role;
use super::key::key;
use super::{pem, text};
use crate::failure::{Result, refuse};

/// The keys of a ring, each once, or `None` if `file` is to be read as one key.
pub fn ring(file: &[u8], chosen: Option<AnyScheme>) -> Result<Option<Vec<AnyVerifyingKey>>> {
    let is_public_pem =
        |text: &[u8]| contains(text, BEGIN) && !contains(text, format!("{PRIVATE}-").as_bytes());
    let Some(text) = text::as_text(file).filter(|text| is_public_pem(text)) else {
        return Ok(None);
    };
    // Public: the text has no private key.
    let mut outside = Vec::new();
    let Ok(blocks) = blocks(&text, &mut |between| outside.push(between)) else {
        return Ok(None);
    };
    check_outside(&outside)?;
    if !matches!(KeyFile::read(&text), Err(Fault::Several(..))) {
        return Ok(None);
    }
    let mut keys = Vec::new();
    for (number, block) in (1..).zip(&blocks) {
        let read = pem::contents(block).and_then(|block| key(&block, chosen, Role::Public));
        let key = read.map_err(|why| why.within(&format!("block {number} of {}", blocks.len())))?;
        if !keys.contains(&key.public) {
            keys.push(key.public);
        }
    }
    Ok(Some(keys))
}

/// Takes the text before each block, and that after the last. A key with a damaged BEGIN line must
/// not pass as such text.
fn check_outside(outside: &[&[u8]]) -> Result<()> {
    for (number, text) in (1..).zip(outside) {
        let has = |mark: &str| contains(text, mark.as_bytes());
        if has("-----BEG") || has("-----END") || has("KEY-----") {
            refuse!("has a damaged BEGIN line, which would hide block {number}");
        }
        let line = text.rsplit(|byte| b"\r\n".contains(byte)).next();
        if number < outside.len() && line.is_some_and(|line| line.trim_ascii() == b"#") {
            refuse!(
                "has a `#` before block {number}, which does not retire a key; delete the block"
            );
        }
    }
    Ok(())
}
