//! Keeps private bytes from passing as a public key, which would be printed and handed on.
//!
//! Any bytes of the right length are a public key of ML-DSA or Dilithium, and ML-DSA-44's seed and
//! expanded key together are as long as one. So is a private key that was cut or padded to a slot.

use pqseal::any::{AnyScheme, AnySigningKey};
use pqseal_scheme::text::{all_within, contains, starts_with, within};

use super::contents::Contents;
use crate::failure::{Result, refuse};

/// How the OIDs of NIST's algorithms start, with their tag and length.
pub const NIST_OID: &[u8] = b"\x06\x09\x60\x86\x48\x01\x65\x03";
/// The same for those of PKIX, which the hybrids' are among.
pub const PKIX_OID: &[u8] = b"\x06\x08\x2b\x06\x01\x05\x05\x07\x06";

/// Under half of the shortest s1 and s2 (640 bytes), so that one stretch lies wholly within them.
const STRETCH: usize = 288;

/// The key that a label or an OID calls public.
pub fn public(scheme: AnyScheme, raw: &[u8]) -> Result<Contents> {
    if are_in(raw) {
        refuse!("is marked as a public key, but holds bytes of a private key; keep it secret");
    }
    Ok(Contents::Public(scheme, raw.into()))
}

/// Whether `bytes` include a private key in PEM or DER, or much of an expanded one.
pub fn are_in(bytes: &[u8]) -> bool {
    // Three-bit fields are in step with every third byte.
    let at_phase = |(phase, width)| {
        let mut stretches = bytes.get(phase..).unwrap_or_default().chunks_exact(STRETCH);
        stretches.any(|stretch| has_small_coefficients(stretch, width))
    };
    [(0, 3), (1, 3), (2, 3), (0, 4)].into_iter().any(at_phase)
        || has_private_key(bytes)
        || is_seed_and_public_key(bytes)
        || contains(bytes, b"PRIVATE KEY-----")
}

/// Whether PKCS#8 of one of those algorithms starts anywhere in `bytes`.
fn has_private_key(bytes: &[u8]) -> bool {
    let opening = |version, oid: &[u8]| [&[0x02, 0x01, version, 0x30, oid[1] + 2], oid].concat();
    let has = |oid| contains(bytes, &opening(0, oid)) || contains(bytes, &opening(1, oid));
    has(NIST_OID) || has(PKIX_OID)
}

/// Whether `bytes` are an ML-DSA seed and its public key, which are as long as a hybrid's.
fn is_seed_and_public_key(bytes: &[u8]) -> bool {
    let fits = |row: &AnyScheme| row.signs_digests() && row.public_key_len() + 32 == bytes.len();
    AnyScheme::all().filter(fits).any(|scheme| {
        let (first, last) = (bytes.split_at(32), bytes.split_at(bytes.len() - 32));
        [first, (last.1, last.0)].iter().any(|(seed, public)| {
            let key = AnySigningKey::from_slice(scheme, seed);
            key.is_ok_and(|key| starts_with(public, key.verifying_key().as_bytes()))
        })
    })
}

/// Whether the fields of `width` bits are like s1 and s2, which are packed as 0 to 2·eta for an eta
/// of at least 2: each of 0 to 4 is common, and the top value never occurs. Text can be so too.
///
/// The 576 or more fields of a real public key are uniform, and lack the top value with a
/// probability below 2^-53. Public: the verdict, which is the same for nearly all keys of a kind.
fn has_small_coefficients(stretch: &[u8], width: usize) -> bool {
    let top = (1 << width) - 1;
    let count = |value: u8| -> usize {
        let words = stretch.as_chunks().0.iter();
        let words = words.map(|&[a, b, c]| u32::from_le_bytes([a, b, c, 0]));
        let fields = words.flat_map(|word| (0..24).step_by(width).map(move |at| word >> at));
        let hits = fields.map(|field| within(field as u8 & top, &[[value; 2]]));
        hits.map(usize::from).sum()
    };
    let is_ascii = all_within(stretch, &[[0, 0x7f]]);
    count(top) == 0 && (0..=4).all(|value| count(value) >= 8) && !is_ascii
}
