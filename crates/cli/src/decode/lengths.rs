//! What raw bytes can be, by their length.

use crate::schemes::{is_private_len, names_where};

pub fn is_line_break(bytes: &[u8]) -> bool {
    matches!(bytes, b"" | b"\n" | b"\r\n")
}

/// `raw` without the line break that an editor added, if only then its length `fits`.
pub fn fitted(raw: &[u8], fits: impl Fn(usize) -> bool) -> &[u8] {
    let mut lengths = (raw.len().saturating_sub(2)..=raw.len()).rev();
    let len = lengths.find(|&len| fits(len) && is_line_break(&raw[len..]));
    &raw[..len.unwrap_or(raw.len())]
}

/// Each thing that has `len` bytes, as "a signature of a or b".
pub fn meanings(len: usize) -> Vec<String> {
    let of = |kind, names: Option<String>| Some(format!("a {kind} of {}", names?));
    let meanings = [
        of("public key", names_where(|row| row.public_key_len() == len)),
        of("private key", names_where(|row| is_private_len(row, len))),
        of("signature", names_where(|row| row.signature_len() == len)),
    ];
    meanings.into_iter().flatten().collect()
}

/// Says what raw bytes of an unwanted length are instead.
pub fn describe_len(len: usize) -> String {
    match &meanings(len)[..] {
        [] if matches!(len, 65 | 97 | 148 | 224 | 292) => {
            let kind = if len < 148 { "key" } else { "signature" };
            format!("holds {len} bytes, like a {kind} of SQIsign's round 2, which is not supported")
        }
        [] => format!("holds {len} bytes, the length of no key or signature"),
        meanings => format!("holds {len} bytes, like {}", meanings.join(", or ")),
    }
}
