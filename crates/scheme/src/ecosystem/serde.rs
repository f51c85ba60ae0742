//! Public keys and signatures as their raw bytes, which a format for people shows in hexadecimal.
//! Nothing here allocates.
//!
//! `serdect` writes the same, but blames a key that is too long on an odd number of digits.

use core::fmt;

use base16ct::HexDisplay;
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::wrong_length;
use crate::ops::Bytes;
use crate::{Form, Part, PreparedVerifyingKey, Scheme, Signature, VerifyingKey};

fn write<T: Serializer>(bytes: &[u8], serializer: T) -> Result<T::Ok, T::Error> {
    match serializer.is_human_readable() {
        true => serializer.collect_str(&format_args!("{:x}", HexDisplay(bytes))),
        false => serializer.serialize_bytes(bytes),
    }
}

fn read<'de, B: Bytes, D: Deserializer<'de>>(part: Part, deserializer: D) -> Result<B, D::Error> {
    let visitor = Filling {
        part,
        bytes: B::ZERO,
    };
    // The owned forms, since some formats lend no more than 4 KiB.
    match deserializer.is_human_readable() {
        true => deserializer.deserialize_string(visitor),
        false => deserializer.deserialize_byte_buf(visitor),
    }
}

struct Filling<B> {
    part: Part,
    bytes: B,
}

impl<B: Bytes> Visitor<'_> for Filling<B> {
    type Value = B;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} of {} bytes", self.part, B::LEN)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<B, E> {
        B::exactly(bytes, self.part).cloned().map_err(E::custom)
    }

    /// No error repeats the text, which may be a secret key in the wrong field.
    fn visit_str<E: de::Error>(self, digits: &str) -> Result<B, E> {
        let Self { part, mut bytes } = self;
        let not_hex = || {
            E::custom(format_args!(
                "the {part} is not pairs of hexadecimal digits"
            ))
        };
        if !digits.len().is_multiple_of(2) || !digits.bytes().all(|c| c.is_ascii_hexdigit()) {
            return Err(not_hex());
        }
        if digits.len() / 2 != B::LEN {
            return Err(E::custom(wrong_length(part, B::LEN, digits.len() / 2)));
        }
        base16ct::mixed::decode(digits, bytes.as_mut()).map_err(|_| not_hex())?;
        Ok(bytes)
    }
}

impl<S: Scheme, F: Form> Serialize for VerifyingKey<S, F> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        write(self.as_bytes(), serializer)
    }
}

impl<S: Scheme> Serialize for Signature<S> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        write(self.as_bytes(), serializer)
    }
}

impl<'de, S: Scheme> Deserialize<'de> for VerifyingKey<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes: S::PublicKeyBytes = read(Part::PublicKey, deserializer)?;
        Self::from_slice(bytes.as_ref()).map_err(de::Error::custom)
    }
}

impl<'de, S: Scheme> Deserialize<'de> for PreparedVerifyingKey<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(VerifyingKey::<S>::deserialize(deserializer)?.prepare())
    }
}

impl<'de, S: Scheme> Deserialize<'de> for Signature<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes: S::SignatureBytes = read(Part::Signature, deserializer)?;
        Self::from_slice(bytes.as_ref()).map_err(de::Error::custom)
    }
}
