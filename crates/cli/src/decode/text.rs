//! Text as editors and shells save it, and the hex or base64 in it.
//!
//! The bytes may be a private key. Branches here depend on the layout of a file (its encoding, and
//! where its separators are) and not on which digit stands in a place.

use base64ct::{Base64Unpadded, Base64UrlUnpadded, Encoding};

use crate::Secret;
use crate::failure::{Result, refuse};

/// Stands for each character outside ASCII.
const FOREIGN: u8 = 0x80;

fn barrier(byte: u8) -> u8 {
    pqseal_cpu::barrier(byte.into()) as u8
}

/// 0xff or 0.
fn mask(condition: bool) -> u8 {
    barrier(condition.into()).wrapping_neg()
}

/// 1 if `byte` is in one of the inclusive `ranges`, otherwise 0.
fn within(byte: u8, ranges: &[[u8; 2]]) -> u8 {
    let byte = i16::from(byte);
    let inside = |[low, high]: [u8; 2]| (i16::from(low) - 1 - byte) & (byte - i16::from(high) - 1);
    let any = ranges.iter().fold(0, |any, &range| any | inside(range));
    barrier((any >> 8) as u8 & 1)
}

fn all_within(bytes: &[u8], ranges: &[[u8; 2]]) -> bool {
    bytes.iter().fold(1, |all, &b| all & within(b, ranges)) == 1
}

const BLANK: &[[u8; 2]] = &[*b"\t\r", *b"  "];
const PRINTABLE: &[[u8; 2]] = &[*b"\t\r", *b" ~"];
const HEX_DIGIT: &[[u8; 2]] = &[*b"09", *b"AF", *b"af"];
const HEX_SEPARATOR: &[[u8; 2]] = &[*b"\t\r", *b"  ", *b",-", *b"::"];

/// The file with one byte to a character, if it is PEM or wholly printable.
///
/// A raw key can start like a byte-order mark, so the mark alone decides nothing.
pub fn as_text(file: &[u8]) -> Option<Secret> {
    let utf16 = |unit: fn([u8; 2]) -> u16| narrow(file.as_chunks().0.iter().map(|&b| unit(b)));
    let readings: [&dyn Fn() -> Secret; 3] =
        [&|| from_utf8(file), &|| utf16(u16::from_le_bytes), &|| {
            utf16(u16::from_be_bytes)
        }];
    let is_text = |text: &Secret| {
        !text.is_empty() && all_within(text, PRINTABLE) || find(text, super::pem::BEGIN).is_some()
    };
    readings.into_iter().map(|read| read()).find(is_text)
}

/// Blanks what a copy from a web page leaves behind: the mark, no-break and zero-width spaces.
fn from_utf8(file: &[u8]) -> Secret {
    let mut text = Secret::new(file.to_vec());
    for invisible in ["\u{feff}", "\u{a0}", "\u{200b}"].map(str::as_bytes) {
        for at in 0..text.len() {
            let found = mask(starts_with(&text[at..], invisible));
            for byte in text[at..].iter_mut().take(invisible.len()) {
                *byte ^= found & (*byte ^ b' ');
            }
        }
    }
    text
}

fn narrow(units: impl ExactSizeIterator<Item = u16>) -> Secret {
    let mut text = Secret::new(Vec::with_capacity(units.len()));
    text.extend(units.map(|unit| {
        let invisible = mask(unit == 0xfeff) | mask(unit == 0xa0) | mask(unit == 0x200b);
        let foreign = mask(unit > 0x7f);
        unit as u8 & !foreign | FOREIGN & foreign & !invisible | b' ' & invisible
    }));
    text
}

/// Unlike the method of slices, it does not stop at the first byte that differs.
pub fn starts_with(bytes: &[u8], prefix: &[u8]) -> bool {
    let difference = bytes.iter().zip(prefix).fold(0, |d, (a, b)| d | (a ^ b));
    bytes.len() >= prefix.len() && barrier(difference) == 0
}

pub fn find(bytes: &[u8], needle: &[u8]) -> Option<usize> {
    (0..bytes.len()).find(|&at| starts_with(&bytes[at..], needle))
}

/// `text` without the bytes in `separators`, and without the two-byte `pairs`.
fn without(text: &[u8], separators: &[[u8; 2]], pairs: &[&[u8]]) -> Secret {
    let (mut kept, mut rest) = (Secret::new(Vec::with_capacity(text.len())), text);
    while let [first, others @ ..] = rest {
        if pairs.iter().any(|pair| starts_with(rest, pair)) {
            rest = &rest[2..];
            continue;
        }
        if within(*first, separators) == 0 {
            kept.push(*first);
        }
        rest = others;
    }
    kept
}

/// Decodes hex with any blanks, colons, commas, hyphens or `0x`. `None` if the text is not hex.
pub fn from_hex(text: &[u8]) -> Option<Result<Secret>> {
    // Base64 is ruled out first: there, a `0x` is a part of the secret.
    let allowed = [HEX_DIGIT, HEX_SEPARATOR, &[*b"xx", *b"XX"]].concat();
    let digits =
        all_within(text, &allowed).then(|| without(text, HEX_SEPARATOR, &[b"0x", b"0X"]))?;
    all_within(&digits, HEX_DIGIT).then(|| {
        let mut bytes = Secret::new(vec![0; digits.len() / 2]);
        if base16ct::mixed::decode(&*digits, &mut bytes).is_err() {
            refuse!("is hex with an odd number of digits ({})", digits.len());
        }
        Ok(bytes)
    })
}

/// Decodes standard or URL-safe base64 with any blanks, with or without padding. A line break may
/// be spelled `\n`, as in JSON and in environment files.
pub fn from_base64(text: &[u8]) -> Option<Secret> {
    let mut digits = without(text, BLANK, &[br"\n", br"\r"]);
    while digits.pop_if(|last| *last == b'=').is_some() {}
    let mut bytes = Secret::new(vec![0; digits.len()]);
    let len = match Base64Unpadded::decode(&*digits, &mut bytes) {
        Ok(decoded) => decoded.len(),
        Err(_) => Base64UrlUnpadded::decode(&*digits, &mut bytes).ok()?.len(),
    };
    bytes.truncate(len);
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classes_are_those_of_ascii() {
        for byte in 0..=u8::MAX {
            let blank = byte.is_ascii_whitespace() || byte == 0x0b;
            assert_eq!(within(byte, BLANK) == 1, blank);
            assert_eq!(within(byte, HEX_DIGIT) == 1, byte.is_ascii_hexdigit());
            assert_eq!(
                within(byte, PRINTABLE) == 1,
                blank || byte.is_ascii_graphic()
            );
        }
    }
}
