//! Finds the halves of one key in PEM text, for the library and the program.
//!
//! The layout is the lax grammar of RFC 7468. What the blocks hold is left to the caller.

use alloc::string::String;
use alloc::vec::Vec;

use pkcs8::der::asn1::AnyRef;
use pkcs8::der::{Decode, Reader, SliceReader};
use pkcs8::{ObjectIdentifier, SubjectPublicKeyInfoRef};

use crate::Error;
use crate::text::{Secret, all_within, contains, equal, find, from_base64, starts_with, visible};

pub const BEGIN: &[u8] = b"-----BEGIN ";
const END: &[u8] = b"-----END ";
const DASHES: &[u8] = b"-----";

pub const PUBLIC: &str = "PUBLIC KEY";
pub const PRIVATE: &str = "PRIVATE KEY";
pub const ENCRYPTED: &str = "ENCRYPTED PRIVATE KEY";

/// Alone, and with Ed25519.
const ML_DSA: [ObjectIdentifier; 5] = [
    ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.3.17"),
    ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.3.18"),
    ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.3.19"),
    ObjectIdentifier::new_unwrap("1.3.6.1.5.5.7.6.39"),
    ObjectIdentifier::new_unwrap("1.3.6.1.5.5.7.6.48"),
];

/// What is wrong with the layout.
#[derive(Clone, Copy)]
pub enum Fault {
    BeginLine,
    /// The text ends inside a block.
    CutShort,
    /// A block ends with another label than it began with, or runs into the next.
    EndLine,
    /// This many blocks of this kind, not all alike.
    Several(usize, &'static str),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Several(..) => Self::DifferentKeys,
            Fault::BeginLine | Fault::CutShort | Fault::EndLine => Self::MalformedEncoding,
        }
    }
}

pub struct Block {
    /// Printable ASCII. If the BEGIN line lost its dashes, it may include a key's digits.
    pub label: String,
    pub body: Secret,
}

pub struct KeyFile {
    /// The block whose label ends in [`PUBLIC`].
    pub public: Option<Block>,
    /// The block whose label ends in [`PRIVATE`].
    pub private: Option<Block>,
    pub others: Vec<Block>,
}

impl KeyFile {
    pub fn read(text: &[u8]) -> Result<Self, Fault> {
        let mut others = blocks(&visible(text), &mut |_| {})?;
        Ok(Self {
            public: take_only(&mut others, PUBLIC)?,
            private: take_only(&mut others, PRIVATE)?,
            others,
        })
    }

    /// With the requests for one.
    pub fn certificates(&self) -> impl Iterator<Item = &Block> {
        (self.others.iter()).filter(|block| block.label.contains("CERTIFICATE"))
    }

    pub fn certified(&self) -> Certified {
        let certificates = self.certificates();
        let keys = certificates.filter_map(|block| subject_key(&block.bytes()?));
        Certified(keys.collect())
    }
}

impl Block {
    pub fn bytes(&self) -> Option<Secret> {
        from_base64(&self.body)
    }

    fn is_like(&self, other: &Self) -> bool {
        let both = self.bytes().zip(other.bytes());
        self.label == other.label && both.is_some_and(|(a, b)| equal(&a, &b))
    }
}

/// The raw ML-DSA keys in a file's certificates and requests. One of another algorithm, such as an
/// issuer's, cannot be taken for the key's other half.
#[derive(Default)]
pub struct Certified(Vec<Vec<u8>>);

impl Certified {
    /// Whether there are such keys and `public` is none of them. A chain has several.
    pub fn excludes(&self, public: &[u8]) -> bool {
        !self.0.is_empty() && self.0.iter().all(|key| key != public)
    }
}

/// The first field of the signed part that is a SubjectPublicKeyInfo of ML-DSA.
fn subject_key(certificate: &[u8]) -> Option<Vec<u8>> {
    let inside = |der| {
        let sequence = AnyRef::decode(&mut SliceReader::new(der).ok()?).ok()?;
        Some(sequence.value())
    };
    let mut fields = SliceReader::new(inside(inside(certificate)?)?).ok()?;
    loop {
        if let Ok(info) = SubjectPublicKeyInfoRef::from_der(fields.tlv_bytes().ok()?) {
            let key = info.subject_public_key.raw_bytes();
            return ML_DSA.contains(&info.algorithm.oid).then(|| key.into());
        }
    }
}

fn take_only(blocks: &mut Vec<Block>, kind: &'static str) -> Result<Option<Block>, Fault> {
    let of_kind = blocks.extract_if(.., |block| block.label.ends_with(kind));
    let mut found: Vec<_> = of_kind.collect();
    match found.windows(2).all(|pair| pair[0].is_like(&pair[1])) {
        true => Ok(found.pop()),
        false => Err(Fault::Several(found.len(), kind)),
    }
}

fn split<'a>(text: &'a [u8], separator: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let at = find(text, separator)?;
    Some((&text[..at], &text[at + separator.len()..]))
}

/// `outside` is given the text before each block, and then that after the last.
pub fn blocks<'a>(
    mut text: &'a [u8],
    outside: &mut dyn FnMut(&'a [u8]),
) -> Result<Vec<Block>, Fault> {
    let mut blocks = Vec::new();
    while let Some((before, rest)) = split(text, BEGIN) {
        outside(before);
        let (label, rest) = split(rest, DASHES).ok_or(Fault::CutShort)?;
        if label.len() > 80 || !all_within(label, &[*b" ~"]) || starts_with(rest, b"END ") {
            return Err(Fault::BeginLine);
        }
        let (body, rest) = split(rest, END).ok_or(Fault::CutShort)?;
        let (closing, rest) = split(rest, DASHES).ok_or(Fault::CutShort)?;
        if closing != label || contains(body, BEGIN) {
            return Err(Fault::EndLine);
        }
        blocks.push(Block {
            label: String::from_utf8_lossy(label).into(),
            body: Secret::new(body.into()),
        });
        text = rest;
    }
    outside(text);
    Ok(blocks)
}
