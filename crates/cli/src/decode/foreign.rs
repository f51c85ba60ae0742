//! Names for the files and algorithms that pqseal does not use, so that a message can say what it saw.

use pkcs8::ObjectIdentifier;
use pqseal_scheme::text::{all_within, contains};

pub const CERTIFICATE: &str = "a certificate or a request for one, not a key; `pqseal pubkey \
                               --key FILE` takes its key out, and checks nothing about it";
pub const PKCS12: &str = "a PKCS#12 file, which is not supported; `openssl pkcs12 -nocerts -in \
                          FILE -out KEY` takes its key out";
pub const CMS: &str = "a PKCS#7 or CMS message, which is not supported";

/// The advice for a key whose encryption is not supported.
pub const REWRITE: &str = "`openssl pkey -aes256 -in FILE -out NEW` rewrites it";

/// A PEM block. Its label is shown only if it cannot be a key's digits.
pub fn of_label(label: &str) -> String {
    let family = match label.split(' ').next() {
        _ if label.contains("CERTIFICATE") => return CERTIFICATE.into(),
        Some("PKCS12") => return PKCS12.into(),
        Some("PKCS7" | "CMS") => return CMS.into(),
        Some("RSA") => "an RSA key",
        Some("EC") => "an elliptic-curve (EC) key",
        Some("DSA") => "a DSA key",
        Some("OPENSSH" | "SSH" | "SSH2") => "an SSH file",
        Some("PGP") => "an OpenPGP file",
        _ => "PEM of another kind",
    };
    let is_word = |word: &str| word.len() <= 12 && all_within(word.as_bytes(), &[*b"09", *b"AZ"]);
    match label.len() <= 40 && label.split([' ', '-']).all(is_word) {
        true => format!("{family} ({label}), which is not supported"),
        false => format!("{family}, which is not supported"),
    }
}

/// A SEQUENCE whose length is not spelled as DER demands.
pub fn of_ber(bytes: &[u8]) -> &'static str {
    match bytes {
        [0x30, 0x80, 0x02, 0x01, 0x03, ..] => PKCS12,
        [0x30, 0x80, 0x06, ..] => CMS,
        _ => "in BER, which is not supported; `openssl pkey` rewrites a key as DER or PEM",
    }
}

/// Whether the bytes are a short CBOR map with the type of key of RFC 9964 (1: 7) and a long
/// public key (-1).
pub fn is_cose_key(bytes: &[u8]) -> bool {
    all_within(&bytes[..bytes.len().min(1)], &[[0xa3, 0xa7]])
        && contains(bytes, b"\x01\x07")
        && [b"\x05\x20", b"\x07\xa0", b"\x0a\x20"]
            .iter()
            .any(|len| contains(bytes, &[b"\x20\x59", &len[..]].concat()))
}

/// Text that is not PEM.
pub fn of_text(text: &[u8]) -> Option<&'static str> {
    let marks = [
        ("ssh-rsa ", "an SSH key"),
        ("ssh-dss ", "an SSH key"),
        ("ssh-ed25519", "an SSH key"),
        ("ecdsa-sha2-", "an SSH key"),
        ("BEGIN SSH2 ", "an SSH key"),
        ("PuTTY-User-Key-File", "an SSH key"),
        ("untrusted comment:", "a minisign or signify file"),
        ("AGE-SECRET-KEY-", "a key of age"),
    ];
    let mut marks = marks.into_iter();
    marks.find_map(|(mark, kind)| contains(text, mark.as_bytes()).then_some(kind))
}

/// The kind of key, or the part of an encryption, that `oid` stands for.
pub fn of_oid(oid: ObjectIdentifier) -> Option<&'static str> {
    Some(match oid.arcs().collect::<Vec<_>>()[..] {
        [1, 2, 840, 113549, 1, 1, 1 | 10] => "an RSA key",
        [1, 2, 840, 10040, 4, 1] => "a DSA key",
        [1, 2, 840, 10045, 2, 1] => "an elliptic-curve (EC) key",
        [1, 3, 101, 110] => "an X25519 key",
        [1, 3, 101, 111] => "an X448 key",
        [1, 3, 101, 112] => "an Ed25519 key",
        [1, 3, 101, 113] => "an Ed448 key",
        [2, 16, 840, 1, 101, 3, 4, 4, 1..=3] => "an ML-KEM key",
        [2, 16, 840, 1, 101, 3, 4, 3, 20..=31] => "an SLH-DSA key",
        [2, 16, 840, 1, 101, 3, 4, 3, 32..=34] => "a key for HashML-DSA only",
        [1, 3, 6, 1, 5, 5, 7, 6, 37..=54] => "a composite ML-DSA key of another pair",

        [1, 2, 840, 113549, 1, 5, 1 | 3 | 4 | 6 | 10 | 11] => "PBES1",
        [1, 2, 840, 113549, 1, 12, 1, _] => "a scheme of PKCS#12",
        [1, 2, 840, 113549, 2, 6] => "HMAC-MD5",
        [1, 2, 840, 113549, 2, 12] => "HMAC-SHA-512/224",
        [1, 2, 840, 113549, 2, 13] => "HMAC-SHA-512/256",
        [2, 16, 840, 1, 101, 3, 4, 2, 13..=16] => "HMAC-SHA-3",
        [2, 16, 840, 1, 101, 3, 4, 1, 1 | 21 | 41] => "AES-ECB",
        [2, 16, 840, 1, 101, 3, 4, 1, 3 | 23 | 43] => "AES-OFB",
        [2, 16, 840, 1, 101, 3, 4, 1, 4 | 24 | 44] => "AES-CFB",
        [2, 16, 840, 1, 101, 3, 4, 1, 5 | 8 | 25 | 28 | 45 | 48] => "AES key wrap",
        [2, 16, 840, 1, 101, 3, 4, 1, 6 | 26 | 46] => "AES-GCM",
        [1, 2, 392, 200011, 61, ..] | [0, 3, 4401, 5, 3, 1, 9, _] => "Camellia",
        [1, 2, 410, 200046, ..] => "ARIA",
        [1, 2, 156, 10197, 1, 104, _] => "SM4",
        [1, 2, 840, 113549, 3, 2] => "RC2",
        [1, 3, 14, 3, 2, 6..=9] => "single DES",
        _ => return None,
    })
}
