//! Recognises the kinds of file that the program writes. Any other may be a key in a format that
//! the program does not know, so it is never replaced.

use std::path::Path;

use pkcs8::der::asn1::AnyRef;
use pkcs8::der::{Decode, Tag, Tagged};

use pqseal::any::{AnyScheme, AnyVerifyingKey};
use pqseal_scheme::text::without;

use super::public_form::PublicForm::{C, Jwk, Pem, Rust};
use super::public_form::key_in_array;
use crate::decode::{self, Contents, Key, Role};
use crate::failure::Result;
use crate::input;
use crate::schemes;

#[derive(Clone, Copy)]
pub enum Kind {
    Signature,
    /// With the scheme of the new key, once that is known.
    PublicKey(Option<AnyScheme>),
    PrivateKey,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Signature => "a signature",
            Self::PublicKey(_) => "a public key alone",
            Self::PrivateKey => "a private key of pqseal",
        }
    }

    /// Whether `path` is a regular file that holds this kind, of any scheme.
    pub fn is_in(self, path: &Path) -> Result<bool> {
        let found = path.metadata()?;
        if !found.is_file() || found.len() > input::SMALL_FILE_LIMIT as u64 {
            return Ok(false);
        }
        let file = input::read_small(path)?;
        let Ok((contents, encoding)) = decode::contents(&file, Role::Private) else {
            let is_array = || key_in_array(&file).is_some_and(|key| is_only(&file, &key));
            return Ok(matches!(self, Self::PublicKey(_)) && is_array());
        };
        Ok(match (self, contents.parts().0) {
            (Self::Signature, Contents::Raw(raw)) => is_signature(raw),
            (Self::PublicKey(new), Contents::Raw(_)) => is_raw_public_key(&contents, new),
            (Self::PublicKey(_), Contents::Public(scheme, raw)) => {
                let key = Key::from_public(*scheme, raw);
                key.is_ok_and(|key| {
                    !["PEM", "JWK"].contains(&encoding) || is_only(&file, &key.public)
                })
            }
            // A hybrid's two seeds are as long as many another secret.
            (Self::PrivateKey, Contents::Raw(raw)) if raw.len() != 64 => {
                schemes::is_any_private_len(raw.len()) && !has_structure(raw)
            }
            (
                Self::PrivateKey,
                Contents::Private(..) | Contents::Pkcs8(..) | Contents::Encrypted(..),
            ) => true,
            _ => false,
        })
    }
}

fn is_signature(raw: &[u8]) -> bool {
    let fits =
        |row: AnyScheme| row.signature_len() == raw.len() && row.check_signature(raw).is_ok();
    schemes::all().any(fits) && !has_structure(raw)
}

/// Any bytes of the right length are a raw key. So a length that several schemes share, such as the
/// 64 bytes of many a secret, counts only for the scheme that is being written.
fn is_raw_public_key(contents: &Contents, new: Option<AnyScheme>) -> bool {
    let is_public = |scheme| {
        let key = decode::key(contents, scheme, Role::Private);
        key.is_ok_and(|key| key.private.is_none() && !has_structure(key.public.as_bytes()))
    };
    match new {
        Some(_) => is_public(new) || is_public(None),
        None => schemes::all().map(Some).any(is_public),
    }
}

/// Whether the bytes are text or DER that only happens to have the length of raw bytes.
fn has_structure(raw: &[u8]) -> bool {
    let is_text = str::from_utf8(raw).is_ok_and(|text| !text.contains('\0'));
    is_text || AnyRef::from_der(raw).is_ok_and(|object| object.tag() == Tag::Sequence)
}

/// Whether `file` is a text form of `key` and nothing more, however it is wrapped or encoded.
fn is_only(file: &[u8], key: &AnyVerifyingKey) -> bool {
    let visible = |text: &[u8]| {
        let marks: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
        let unmarked = marks.iter().find_map(|mark| text.strip_prefix(*mark));
        without(
            unmarked.unwrap_or(text),
            &[[0, 0], *b"\t\n", *b"\x0c\r", *b"  "],
            &[],
        )
    };
    let is_file = |text: Vec<u8>| visible(&text) == visible(file);
    let mut forms = [Pem, Jwk, Rust, C].into_iter();
    forms.any(|form| form.of(key).is_ok_and(is_file))
}
