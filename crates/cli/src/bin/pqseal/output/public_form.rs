//! The forms in which a public key is written.

use pqseal::any::{AnyScheme, AnyVerifyingKey};

use crate::decode::jwk;
use crate::failure::{Result, refuse};
use crate::schemes;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum PublicForm {
    Pem,
    Der,
    Raw,
    Jwk,
    Rust,
    C,
}

impl PublicForm {
    pub fn check(self, scheme: AnyScheme) -> Result<()> {
        if self == Self::Der && scheme.oid().is_none() {
            refuse!("{scheme} has no OID and so no DER form; use pem or raw");
        }
        if self == Self::Jwk {
            schemes::require_ml_dsa(scheme, "JWK")?;
        }
        Ok(())
    }

    pub fn of(self, key: &AnyVerifyingKey) -> Result<Vec<u8>> {
        let len = key.scheme().public_key_len();
        Ok(match self {
            Self::Pem => key.to_pem().into(),
            Self::Der => key.to_der()?,
            Self::Raw => key.as_bytes().to_vec(),
            Self::Jwk => jwk::encode(key).into(),
            Self::Rust => {
                let opening = format!("pub static PUBLIC_KEY: [u8; {len}] = [");
                array(key, &opening, "];")
            }
            Self::C => {
                let opening = format!("static const unsigned char PUBLIC_KEY[{len}] = {{");
                array(key, &opening, "};")
            }
        })
    }
}

fn array(key: &AnyVerifyingKey, opening: &str, closing: &str) -> Vec<u8> {
    let row = |bytes: &[u8]| {
        let items: String = bytes.iter().map(|byte| format!(" 0x{byte:02x},")).collect();
        format!("   {items}\n")
    };
    let rows: String = key.as_bytes().chunks(16).map(row).collect();
    let (name, fingerprint) = (key.scheme().name(), key.fingerprint());
    format!("/* {name}, {fingerprint} */\n{opening}\n{rows}{closing}\n").into_bytes()
}

/// The key in a file that starts like such an array.
pub fn key_in_array(file: &[u8]) -> Option<AnyVerifyingKey> {
    let text = str::from_utf8(file.strip_prefix(b"/* ")?).ok()?;
    let (name, rest) = text.split_once(',')?;
    let byte = |item: &str| u8::from_str_radix(item.get(..2)?, 16).ok();
    let raw: Option<Vec<_>> = rest.split("0x").skip(1).map(byte).collect();
    AnyVerifyingKey::from_slice(schemes::named(name)?, &raw?).ok()
}
