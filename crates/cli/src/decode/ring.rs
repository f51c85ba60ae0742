//! A PEM file of several public keys, with any text between them.

use pqseal::any::{AnyScheme, AnyVerifyingKey};
use pqseal_scheme::key_file::{BEGIN, Fault, KeyFile, PRIVATE};
use pqseal_scheme::text::{contains, find};

use super::contents::Role;
use super::key::key;
use super::{pem, text};
use crate::failure::{Failure, Result, refuse};

/// The keys of a ring, each once, or `None` if `file` is to be read as one key.
pub fn ring(file: &[u8], chosen: Option<AnyScheme>) -> Result<Option<Vec<AnyVerifyingKey>>> {
    let is_public_pem =
        |text: &[u8]| contains(text, BEGIN) && !contains(text, format!("{PRIVATE}-").as_bytes());
    let Some(text) = text::as_text(file).filter(|text| is_public_pem(text)) else {
        return Ok(None);
    };
    // Public: the text has no private key.
    let blocks = match KeyFile::read(&text) {
        Ok(_) => return split(&text).map(|_| None),
        Err(Fault::Several(..)) => split(&text)?,
        Err(_) => return Ok(None),
    };
    let mut keys = Vec::new();
    for (number, block) in (1..).zip(&blocks) {
        let read =
            pem::decode(block, Role::Public).and_then(|block| key(&block, chosen, Role::Public));
        let key = read.map_err(|why| {
            Failure::new(format_args!("block {number} of {}: {why}", blocks.len()))
        })?;
        if !keys.contains(&key.public) {
            keys.push(key.public);
        }
    }
    Ok(Some(keys))
}

/// The blocks of a text whose layout is sound. A key with a damaged BEGIN line must not pass as
/// text between them.
fn split(mut text: &[u8]) -> Result<Vec<&[u8]>> {
    let mut blocks = Vec::new();
    loop {
        let (between, rest) = text.split_at(find(text, BEGIN).unwrap_or(text.len()));
        if ["-----BEG", "-----END", "KEY-----"]
            .iter()
            .any(|mark| contains(between, mark.as_bytes()))
        {
            refuse!(
                "has a damaged BEGIN line, which would hide block {}",
                blocks.len() + 1
            );
        }
        let after = |at: usize, mark: &[u8]| Some(at + find(&rest[at..], mark)? + mark.len());
        let end = after(0, BEGIN)
            .and_then(|at| after(after(after(at, b"-----")?, b"-----END ")?, b"-----"));
        let Some((block, rest)) = end.map(|end| rest.split_at(end)) else {
            return Ok(blocks);
        };
        let line = between.rsplit(|byte| b"\r\n".contains(byte)).next();
        if line.is_some_and(|line| line.trim_ascii() == b"#") {
            refuse!(
                "has a `#` before block {}, which does not retire a key; delete the block",
                blocks.len() + 1
            );
        }
        blocks.push(block);
        text = rest;
    }
}
