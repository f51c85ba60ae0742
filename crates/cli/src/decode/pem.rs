//! Finds PEM blocks as the lax grammar of RFC 7468 allows them, and knows their labels.

use super::text::{find, from_base64};
use super::{Contents, Role, der};
use crate::failure::{Result, refuse};
use crate::schemes::Entry;

pub const BEGIN: &[u8] = b"-----BEGIN ";
const END: &[u8] = b"-----END ";
const DASHES: &[u8] = b"-----";

pub const PUBLIC: &str = "PUBLIC KEY";
pub const PRIVATE: &str = "PRIVATE KEY";
pub const ENCRYPTED: &str = "ENCRYPTED PRIVATE KEY";

struct Block<'a> {
    label: &'a str,
    body: &'a [u8],
}

/// Reads the block that serves `role`. `None` if the text has no block at all.
pub fn decode(text: &[u8], role: Role) -> Option<Result<Contents>> {
    find(text, BEGIN)?;
    Some(blocks(text).and_then(|blocks| choose(&blocks, role)?.contents()))
}

fn split<'a>(text: &'a [u8], separator: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let at = find(text, separator)?;
    Some((&text[..at], &text[at + separator.len()..]))
}

/// The label at the start of `text`, and what follows its dashes. It is safe to print.
fn label(text: &[u8]) -> Option<(&str, &[u8])> {
    let (label, rest) = split(text, DASHES)?;
    let is_plain = label.len() <= 80 && label.iter().all(|byte| matches!(byte, b' '..=b'~'));
    Some((str::from_utf8(label).ok().filter(|_| is_plain)?, rest))
}

fn blocks(mut text: &[u8]) -> Result<Vec<Block<'_>>> {
    let mut blocks = Vec::new();
    while let Some((_, rest)) = split(text, BEGIN) {
        let Some((opening, rest)) = label(rest) else {
            refuse!("has a damaged BEGIN line");
        };
        let closing = split(rest, END).and_then(|(body, rest)| Some((body, label(rest)?)));
        let Some((body, (label, rest))) = closing.filter(|(_, (label, _))| *label == opening)
        else {
            refuse!("has a {opening} block without its END line: is the file cut short?");
        };
        blocks.push(Block { label, body });
        text = rest;
    }
    Ok(blocks)
}

/// A file may hold both halves of a key, or a key beside a certificate.
fn choose<'a>(blocks: &'a [Block<'a>], role: Role) -> Result<&'a Block<'a>> {
    let kinds = match role {
        Role::Public => [PUBLIC, PRIVATE],
        Role::Private => [PRIVATE, PUBLIC],
    };
    for kind in kinds {
        let of_kind = |block: &&Block<'_>| block.label.ends_with(kind);
        match blocks.iter().filter(of_kind).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return Ok(only),
            ref several => refuse!(
                "holds {} {}s; put the one to use in a file of its own",
                several.len(),
                kind.to_lowercase()
            ),
        }
    }
    Ok(&blocks[0])
}

impl Block<'_> {
    fn contents(&self) -> Result<Contents> {
        let named = self.label.split_once(' ');
        let (scheme, kind) = match named.and_then(|(name, kind)| Some((Entry::named(name)?, kind)))
        {
            Some((scheme, kind)) => (Some(scheme), kind),
            None => (None, self.label),
        };
        if ![PUBLIC, PRIVATE, ENCRYPTED].contains(&kind) {
            refuse!("is {}", foreign(self.label));
        }
        let Some(bytes) = from_base64(self.body) else {
            refuse!("has damaged base64 in its {} block", self.label);
        };
        match (scheme, kind) {
            (Some(scheme), PUBLIC) => Ok(Contents::Public(scheme, bytes.to_vec())),
            (Some(scheme), PRIVATE) => Ok(Contents::Private(scheme, bytes)),
            (Some(scheme), _) => Ok(Contents::Encrypted(Some(scheme), bytes.to_vec())),
            (None, _) => match der::decode(&bytes) {
                Some(contents) => contents,
                None => refuse!("has a damaged key in its {kind} block"),
            },
        }
    }
}

fn foreign(label: &str) -> String {
    let family = match label.split(' ').next() {
        _ if label.contains("CERTIFICATE") => return der::CERTIFICATE.into(),
        Some("RSA") => "an RSA key",
        Some("EC") => "an elliptic-curve (EC) key",
        Some("DSA") => "a DSA key",
        Some("OPENSSH" | "SSH" | "SSH2") => "an SSH file",
        Some("PGP") => "an OpenPGP file",
        _ => "PEM of another kind",
    };
    format!("{family} ({label}), which pqseal does not use")
}
