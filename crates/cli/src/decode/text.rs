//! Text as editors and shells save it, and the hex in it.
//!
//! The bytes may be a private key, so no branch depends on which digit stands in a place.

use pqseal_scheme::key_file::BEGIN;
use pqseal_scheme::text::{Class, all_within, contains, visible, within, without};

use crate::Secret;
use crate::failure::{Result, refuse};

const PRINTABLE: &Class = &[*b"\t\r", *b" ~"];
const HEX_DIGIT: &Class = &[*b"09", *b"AF", *b"af"];
const HEX_SEPARATOR: &Class = &[*b"\t\r", *b"  ", *b",-", *b"::"];
/// The bytes of the characters that [`visible`] drops, in any encoding.
const INVISIBLE: &[u8] = b"\0\x80\x8b\xa0\xbb\xbf\xc2\xe2\xef\xfe\xff";

/// `bytes` in UTF-8 without a byte-order mark, and whether any of them were malformed.
pub fn decoded(bytes: &[u8]) -> (Secret, bool) {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length(bytes.len());
    let mut text = Secret::new(vec![0; room.expect("the file is small")]);
    let (_, _, len, malformed) = decoder.decode_to_utf8(bytes, &mut text, true);
    text.truncate(len);
    (text, malformed)
}

/// The text of a file that is PEM or wholly printable.
///
/// A raw key can start like a byte-order mark, so the mark alone decides nothing.
pub fn as_text(file: &[u8]) -> Option<Secret> {
    let text = may_be_text(file).then(|| visible(&decoded(file).0))?;
    (contains(&text, BEGIN) || !text.is_empty() && all_within(&text, PRINTABLE)).then_some(text)
}

/// Keeps a binary private key from the decoder, which would branch on its bytes.
fn may_be_text(file: &[u8]) -> bool {
    let invisible = INVISIBLE.iter().map(|&byte| [byte; 2]);
    let allowed: Vec<_> = invisible.chain(PRINTABLE.iter().copied()).collect();
    // A seed that is a small number is mostly NUL, which text has only singly.
    all_within(file, &allowed) && !contains(file, b"\0\0")
        || contains(file, BEGIN)
        || contains(file, b"-\0B\0E\0G\0I\0N\0")
}

/// For a message about a file that is no key: random bytes are printable two times in five.
pub fn is_mostly_text(file: &[u8]) -> bool {
    let count = |class| {
        file.iter()
            .map(|&byte| usize::from(within(byte, class)))
            .sum::<usize>()
    };
    4 * count(PRINTABLE) > 3 * count(&[[0x01, 0xff]])
}

/// Decodes hex with any blanks, colons, commas, hyphens or `0x`. `None` if the text is not hex.
pub fn from_hex(text: &[u8]) -> Option<Result<Secret>> {
    // Base64 is ruled out first: there, a `0x` is a part of the secret.
    let allowed = [HEX_DIGIT, HEX_SEPARATOR, &[*b"xx", *b"XX"]].concat();
    let digits = all_within(text, &allowed).then(|| without(text, HEX_SEPARATOR, &["0x", "0X"]))?;
    all_within(&digits, HEX_DIGIT).then(|| {
        let mut bytes = Secret::new(vec![0; digits.len() / 2]);
        if base16ct::mixed::decode(&*digits, &mut bytes).is_err() {
            refuse!("is hex with an odd number of digits ({})", digits.len());
        }
        Ok(bytes)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classes_are_those_of_ascii() {
        for byte in 0..=u8::MAX {
            let printable = byte.is_ascii_whitespace() || byte == 0x0b || byte.is_ascii_graphic();
            assert_eq!(all_within(&[byte], HEX_DIGIT), byte.is_ascii_hexdigit());
            assert_eq!(all_within(&[byte], PRINTABLE), printable);
        }
    }
}
