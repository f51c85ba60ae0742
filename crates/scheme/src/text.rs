//! Searches text and decodes base64, for the library and the program.
//!
//! The text may spell a private key. Branches here depend on its layout (where the separators are)
//! and not on which digit stands in a place.

use alloc::vec;
use alloc::vec::Vec;

use base64ct::{Base64Unpadded, Base64UrlUnpadded, Encoding};
use zeroize::Zeroizing;

/// Bytes that may be secret. Allocate them once: a vector that grows leaves a copy behind.
pub type Secret = Zeroizing<Vec<u8>>;

/// A set of bytes, as inclusive ranges.
pub type Class = [[u8; 2]];

const BLANK: &Class = &[*b"\t\r", *b"  "];

fn barrier(byte: u8) -> u8 {
    pqseal_cpu::barrier(byte.into()) as u8
}

/// 1 if `byte` is in `class`, otherwise 0.
pub fn within(byte: u8, class: &Class) -> u8 {
    let byte = i16::from(byte);
    let inside = |[low, high]: [u8; 2]| (i16::from(low) - 1 - byte) & (byte - i16::from(high) - 1);
    let any = class.iter().fold(0, |any, &range| any | inside(range));
    barrier((any >> 8) as u8 & 1)
}

pub fn all_within(bytes: &[u8], class: &Class) -> bool {
    bytes.iter().fold(1, |all, &b| all & within(b, class)) == 1
}

/// Unlike the method of slices, it does not stop at the first byte that differs.
pub fn starts_with(bytes: &[u8], prefix: &[u8]) -> bool {
    let difference = bytes.iter().zip(prefix).fold(0, |d, (a, b)| d | (a ^ b));
    bytes.len() >= prefix.len() && barrier(difference) == 0
}

pub fn equal(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && starts_with(a, b)
}

pub(crate) fn find(bytes: &[u8], needle: &[u8]) -> Option<usize> {
    (0..bytes.len()).find(|&at| starts_with(&bytes[at..], needle))
}

pub fn contains(bytes: &[u8], needle: &[u8]) -> bool {
    find(bytes, needle).is_some()
}

/// `text` without the bytes in `separators`, and without the `words`.
pub fn without(text: &[u8], separators: &Class, words: &[&str]) -> Secret {
    let (mut kept, mut rest) = (Secret::new(Vec::with_capacity(text.len())), text);
    while let [first, others @ ..] = rest {
        if let Some(word) = words.iter().find(|word| starts_with(rest, word.as_bytes())) {
            rest = &rest[word.len()..];
            continue;
        }
        if within(*first, separators) == 0 {
            kept.push(*first);
        }
        rest = others;
    }
    kept
}

/// UTF-8 without what an editor does not show: NUL, byte-order marks, and the no-break and
/// zero-width spaces of a web page. ASCII that was saved as UTF-16 is then ASCII again.
pub fn visible(text: &[u8]) -> Secret {
    without(text, &[[0, 0]], &["\u{feff}", "\u{a0}", "\u{200b}"])
}

/// Decodes standard or URL-safe base64 with any blanks, with or without padding. A line break may
/// be spelled `\n`, as in JSON and in environment files.
pub fn from_base64(text: &[u8]) -> Option<Secret> {
    let mut digits = without(text, BLANK, &[r"\n", r"\r"]);
    while digits.pop_if(|last| *last == b'=').is_some() {}
    let mut bytes = Secret::new(vec![0; digits.len()]);
    let len = match Base64Unpadded::decode(&*digits, &mut bytes) {
        Ok(decoded) => decoded.len(),
        Err(_) => Base64UrlUnpadded::decode(&*digits, &mut bytes).ok()?.len(),
    };
    bytes.truncate(len);
    Some(bytes)
}
