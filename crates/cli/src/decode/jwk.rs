//! JSON Web Keys of ML-DSA, per RFC 9964.

use base64ct::{Base64UrlUnpadded, Encoding};
use pqseal::PreHash;
use pqseal::any::{AnyScheme, AnyVerifyingKey};
use pqseal_scheme::text::from_base64;
use serde_json::{Map, Value};

use super::contents::{Company, Contents};
use super::secrets;
use crate::Secret;
use crate::failure::{Result, refuse};

/// What every such key has in its text.
pub const MARK: &[u8] = b"\"kty\"";
const WHAT: &str = "a JSON Web Key (JWK)";

/// No message quotes the text, which may hold a private key.
pub fn decode(text: &[u8]) -> Result<Contents> {
    let mut members: Map<_, _> = match serde_json::from_slice(text) {
        Ok(members) => members,
        Err(error) => refuse!(
            "is like {WHAT}, but its JSON is damaged at line {}, column {}",
            error.line(),
            error.column()
        ),
    };
    let mut take = |name| match members.remove(name) {
        Some(Value::String(text)) => Some(Secret::new(text.into_bytes())),
        other => other.map(|_| Secret::default()),
    };
    let [private, public, kind, algorithm, set] =
        ["priv", "pub", "kty", "alg", "keys"].map(&mut take);
    if set.is_some() && kind.is_none() {
        refuse!("is a JWK Set, which is not supported; put one of its keys in a file of its own");
    }
    if kind.is_none_or(|kind| *kind != b"AKP") {
        refuse!("is {WHAT} of another type than ML-DSA's (\"AKP\"), which is not supported");
    }
    let algorithm = algorithm.unwrap_or_default();
    let is_named = |row: &AnyScheme| row.signs_digests() && *algorithm == name_of(*row).as_bytes();
    let Some(scheme) = AnyScheme::all().find(is_named) else {
        refuse!("is {WHAT} whose \"alg\" is not ML-DSA-44, ML-DSA-65 or ML-DSA-87");
    };
    let bytes = |name, digits: Option<Secret>, len| match from_base64(&digits.unwrap_or_default()) {
        Some(bytes) if bytes.len() == len => Ok(bytes),
        _ => refuse!("is {WHAT} whose \"{name}\" is not {len} bytes in base64"),
    };
    let public = bytes("pub", public, scheme.public_key_len())?;
    if private.is_none() {
        return secrets::public(scheme, &public);
    }
    let company = Company {
        public: Some((scheme, public.to_vec())),
        certified: Default::default(),
    };
    let private = Contents::Private(scheme, bytes("priv", private, 32)?);
    Ok(Contents::Accompanied(private.into(), company))
}

/// The key with its thumbprint (RFC 7638) as `kid`.
pub fn encode(key: &AnyVerifyingKey) -> String {
    let name = name_of(key.scheme());
    let digits = Base64UrlUnpadded::encode_string(key.as_bytes());
    let members = format!(r#""alg":"{name}","kty":"AKP","pub":"{digits}""#);
    let thumbprint = PreHash::Sha256.digest(format!("{{{members}}}").as_bytes());
    let kid = Base64UrlUnpadded::encode_string(thumbprint.as_bytes());
    format!("{{\"kid\":\"{kid}\",{members}}}\n")
}

fn name_of(scheme: AnyScheme) -> String {
    scheme.name().to_uppercase()
}
