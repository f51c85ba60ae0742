//! Keys as DER: PKCS#8 and SubjectPublicKeyInfo, per RFC 9881. Nothing here allocates.

use pkcs8::der::asn1::{AnyRef, BitStringRef, ContextSpecific, OctetStringRef, SequenceRef};
use pkcs8::der::{
    self, Decode, Encode, Header, Length, Reader, SliceWriter, Tag, TagMode, TagNumber, Tagged,
};
use pkcs8::{
    AlgorithmIdentifierRef, KeyError, ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef,
    Version, spki,
};
use pqseal_cpu::declassify;
use subtle::ConstantTimeEq;

use crate::error::wrong_length;
use crate::{Error, Form, OidScheme, Part, Scheme, SigningKey, VerifyingKey};

/// What a PKCS#8 private key holds. A hybrid has one form, its seeds, which each of these gives.
///
/// ```
/// use pqseal::{Pkcs8Form, SigningKey, ml_dsa::MlDsa65};
///
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// let mut buffer = [0; 54];
/// let der = key.write_der(Pkcs8Form::Seed, &mut buffer)?;
/// assert_eq!(SigningKey::from_der(der)?, key);
/// # Ok::<(), pqseal::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pkcs8Form {
    /// The seed alone, which RFC 9881 recommends.
    Seed,
    /// The expanded key alone.
    Expanded,
    /// Both, as OpenSSL writes by default.
    Both,
}

/// Why writing a key cannot fail.
pub const FITS: &str = "a key is far below DER's limit on length";

const SEED_TAG: Tag = Tag::ContextSpecific {
    constructed: false,
    number: TagNumber(0),
};

pub(crate) const fn assigned_algorithm<S: Scheme>() -> Option<AlgorithmIdentifierRef<'static>> {
    match S::ASSIGNED_OID {
        Some(oid) => Some(AlgorithmIdentifierRef {
            oid: ObjectIdentifier::new_unwrap(oid),
            parameters: None,
        }),
        None => None,
    }
}

pub(crate) const fn algorithm<S: OidScheme>() -> AlgorithmIdentifierRef<'static> {
    const { assigned_algorithm::<S>().expect("an `OidScheme` sets `Scheme::ASSIGNED_OID`") }
}

pub(crate) fn malformed<E>(_: E) -> Error {
    Error::MalformedEncoding
}

/// The SubjectPublicKeyInfo of a raw key.
pub fn public_key_info<'a>(
    algorithm: AlgorithmIdentifierRef<'a>,
    key: &'a [u8],
) -> SubjectPublicKeyInfoRef<'a> {
    SubjectPublicKeyInfoRef {
        algorithm,
        subject_public_key: BitStringRef::from_bytes(key).expect(FITS),
    }
}

/// As `PrivateKeyInfoRef::from_der`, but version 2 may lack the public key, as in OpenSSL.
pub fn private_key_info(der: &[u8]) -> der::Result<PrivateKeyInfoRef<'_>> {
    AnyRef::from_der(der)?.sequence(|reader| {
        Version::decode(reader)?;
        let mut info = PrivateKeyInfoRef::new(reader.decode()?, reader.decode()?);
        let _attributes =
            reader.context_specific::<&SequenceRef>(TagNumber(0), TagMode::Implicit)?;
        info.public_key = reader.context_specific(TagNumber(1), TagMode::Implicit)?;
        while !reader.is_finished() {
            let extension = reader.decode::<ContextSpecific<AnyRef<'_>>>()?;
            if extension.tag_number.0 < 2 {
                return Err(reader.error(extension.tag().unexpected_error(None)));
            }
        }
        Ok(info)
    })
}

/// Encodes into the start of `buffer`, once it is known to be long enough.
fn write<'a>(value: &impl Encode, buffer: &'a mut [u8]) -> Result<&'a [u8], Error> {
    let needed = value.encoded_len().and_then(usize::try_from);
    let needed = needed.map_err(malformed)?;
    let too_short = wrong_length(Part::Output, needed, buffer.len());
    let mut writer = SliceWriter::new(buffer.get_mut(..needed).ok_or(too_short)?);
    value.encode(&mut writer).map_err(malformed)?;
    writer.finish().map_err(malformed)
}

impl<S: OidScheme> VerifyingKey<S> {
    /// Reads a SubjectPublicKeyInfo.
    ///
    /// # Errors
    /// [`Error::MalformedEncoding`], [`Error::WrongAlgorithm`] or [`Error::WrongLength`].
    pub fn from_der(der: &[u8]) -> Result<Self, Error> {
        Self::from_info(SubjectPublicKeyInfoRef::from_der(der).map_err(malformed)?)
    }

    fn from_info(info: SubjectPublicKeyInfoRef<'_>) -> Result<Self, Error> {
        Self::from_slice(const { Syntax::of::<S>() }.read_public(info)?)
    }
}

impl<S: OidScheme, F: Form> VerifyingKey<S, F> {
    /// Writes a SubjectPublicKeyInfo to the start of `buffer`, and returns that part.
    ///
    /// # Errors
    /// [`Error::WrongLength`] if `buffer` is too short. The key's length plus 22 is enough.
    pub fn write_der<'a>(&self, buffer: &'a mut [u8]) -> Result<&'a [u8], Error> {
        write(&public_key_info(algorithm::<S>(), self.as_bytes()), buffer)
    }
}

impl<S: OidScheme> SigningKey<S> {
    /// Reads and validates a PKCS#8 private key in any [`Pkcs8Form`], or in an older form that
    /// OpenSSL reads: the bare seed, the bare expanded key, or oqs-provider's pair of keys.
    ///
    /// # Errors
    /// [`Error::MalformedEncoding`], [`Error::WrongAlgorithm`], [`Error::WrongLength`] or
    /// [`Error::MalformedKey`].
    pub fn from_der(der: &[u8]) -> Result<Self, Error> {
        Self::from_info(private_key_info(der).map_err(malformed)?)
    }

    /// The key is made in one place and not moved with `?`: each move takes its size in stack.
    #[inline(never)]
    fn from_info(info: PrivateKeyInfoRef<'_>) -> Result<Self, Error> {
        let parts = const { Syntax::of::<S>() }.read_private(info)?;
        let read = match parts.is_seed {
            true => Self::from_short_key,
            false => Self::from_slice,
        };
        let key = read(parts.key);
        if let Ok(key) = &key {
            parts.check_copies(key.as_bytes(), key.as_ref().as_bytes())?;
        }
        key
    }
}

impl<S: OidScheme, F: Form> SigningKey<S, F> {
    /// Writes a PKCS#8 private key to the start of `buffer`, and returns that part. The caller
    /// wipes the buffer.
    ///
    /// # Errors
    /// [`Error::MissingSeed`], or [`Error::WrongLength`] if `buffer` is too short. The expanded
    /// key's length plus 66 is enough.
    pub fn write_der<'a>(&self, form: Pkcs8Form, buffer: &'a mut [u8]) -> Result<&'a [u8], Error> {
        write(&self.info(Some(form))?, buffer)
    }

    pub(crate) fn info(&self, form: Option<Pkcs8Form>) -> Result<PrivateKey<'_>, Error> {
        const { Syntax::of::<S>() }.private_key(form, self.short_key(), self.as_bytes())
    }
}

/// What DER needs to know of a scheme. One reader and one writer serve the typed keys and `any`.
#[derive(Clone, Copy)]
pub struct Syntax {
    pub algorithm: AlgorithmIdentifierRef<'static>,
    bare_short_key: bool,
    short_len: usize,
    secret_len: usize,
    public_len: usize,
}

impl Syntax {
    pub const fn of<S: OidScheme>() -> Self {
        Self {
            algorithm: algorithm::<S>(),
            bare_short_key: S::BARE_SHORT_KEY,
            short_len: S::SHORT_KEY_LEN,
            secret_len: S::SECRET_KEY_LEN,
            public_len: S::PUBLIC_KEY_LEN,
        }
    }

    fn check_algorithm(&self, found: AlgorithmIdentifierRef<'_>) -> Result<(), Error> {
        match found.parameters {
            _ if found.oid != self.algorithm.oid => Err(Error::WrongAlgorithm),
            Some(_) => Err(Error::MalformedEncoding),
            None => Ok(()),
        }
    }

    pub fn read_public<'a>(&self, info: SubjectPublicKeyInfoRef<'a>) -> Result<&'a [u8], Error> {
        self.check_algorithm(info.algorithm)?;
        let key = info.subject_public_key.as_bytes();
        key.ok_or(Error::MalformedEncoding)
    }

    /// The length tells a bare key, so that no parser branches on its first bytes.
    pub fn read_private<'a>(&self, info: PrivateKeyInfoRef<'a>) -> Result<Parts<'a>, Error> {
        self.check_algorithm(info.algorithm)?;
        let (contents, mut expanded) = (info.private_key.as_bytes(), None);
        let (tag, key) = match contents.len() {
            len if len == self.short_len || self.bare_short_key => (SEED_TAG, contents),
            len if len == self.secret_len => (Tag::OctetString, contents),
            _ => match AnyRef::from_der(contents).map_err(malformed)? {
                pair if pair.tag() == Tag::Sequence => {
                    let both = pair.sequence(|r| der::Result::Ok((r.decode()?, r.decode()?)));
                    let (seed, copy): (&OctetStringRef, _) = both.map_err(malformed)?;
                    expanded = Some(OctetStringRef::as_bytes(copy));
                    (SEED_TAG, seed.as_bytes())
                }
                one => (one.tag(), one.value()),
            },
        };
        let (key, public) = match tag {
            Tag::OctetString if key.len() == self.secret_len + self.public_len => {
                let (expanded, public) = key.split_at(self.secret_len);
                (expanded, Some(public))
            }
            SEED_TAG | Tag::OctetString => (key, None),
            _ => return Err(Error::MalformedEncoding),
        };
        // Version 2 of the format may add the public key. Bits that fill no bytes equal none.
        let added = (info.public_key).map(|bits| bits.as_bytes().unwrap_or_default());
        Ok(Parts {
            key,
            is_seed: tag == SEED_TAG,
            copies: [expanded, public, added],
        })
    }

    /// Without a `form`, the seed if there is one, and otherwise the expanded key.
    pub fn private_key<'a>(
        &self,
        form: Option<Pkcs8Form>,
        seed: Option<&'a [u8]>,
        expanded: &'a [u8],
    ) -> Result<PrivateKey<'a>, Error> {
        let choice = match (form, seed) {
            (_, Some(seed)) if self.bare_short_key => Choice::Bare(seed),
            (Some(Pkcs8Form::Seed) | None, Some(seed)) => Choice::One(SEED_TAG, seed),
            (Some(Pkcs8Form::Both), Some(seed)) => Choice::Both(seed, expanded),
            (Some(Pkcs8Form::Expanded) | None, _) if !self.bare_short_key => {
                Choice::One(Tag::OctetString, expanded)
            }
            _ => return Err(Error::MissingSeed),
        };
        Ok(PrivateKey(self.algorithm, choice))
    }
}

/// What a private key's file holds: a seed or an expanded key, and any copies of what follows from it.
pub struct Parts<'a> {
    pub key: &'a [u8],
    pub is_seed: bool,
    /// Of the expanded key, and twice of the public key.
    copies: [Option<&'a [u8]>; 3],
}

impl Parts<'_> {
    /// Refuses a key whose file repeats a part of it differently.
    pub fn check_copies(&self, expanded: &[u8], public: &[u8]) -> Result<(), Error> {
        for (copy, part) in self.copies.into_iter().zip([expanded, public, public]) {
            // Public: whether a key is valid.
            if copy.is_some_and(|copy| declassify(part.ct_eq(copy).unwrap_u8()) == 0) {
                return Err(Error::MalformedKey);
            }
        }
        Ok(())
    }
}

/// A `PrivateKeyInfo`. That of `pkcs8` needs its contents already encoded, in a second buffer.
pub struct PrivateKey<'a>(AlgorithmIdentifierRef<'static>, Choice<'a>);

/// The contents of the `privateKey` OCTET STRING.
enum Choice<'a> {
    Bare(&'a [u8]),
    One(Tag, &'a [u8]),
    Both(&'a [u8], &'a [u8]),
}

impl der::FixedTag for PrivateKey<'_> {
    const TAG: Tag = Tag::Sequence;
}

impl der::EncodeValue for PrivateKey<'_> {
    fn value_len(&self) -> der::Result<Length> {
        Version::V1.encoded_len()? + self.0.encoded_len()? + self.1.encoded_len()?
    }

    fn encode_value(&self, writer: &mut impl der::Writer) -> der::Result<()> {
        Version::V1.encode(writer)?;
        self.0.encode(writer)?;
        self.1.encode(writer)
    }
}

impl der::FixedTag for Choice<'_> {
    const TAG: Tag = Tag::OctetString;
}

impl der::EncodeValue for Choice<'_> {
    fn value_len(&self) -> der::Result<Length> {
        match *self {
            Self::Bare(bytes) => bytes.len().try_into(),
            Self::One(tag, bytes) => AnyRef::new(tag, bytes)?.encoded_len(),
            Self::Both(seed, expanded) => {
                let len = pair_len(seed, expanded)?;
                Header::new(Tag::Sequence, len).encoded_len()? + len
            }
        }
    }

    fn encode_value(&self, writer: &mut impl der::Writer) -> der::Result<()> {
        match *self {
            Self::Bare(bytes) => writer.write(bytes),
            Self::One(tag, bytes) => AnyRef::new(tag, bytes)?.encode(writer),
            Self::Both(seed, expanded) => {
                Header::new(Tag::Sequence, pair_len(seed, expanded)?).encode(writer)?;
                OctetStringRef::new(seed)?.encode(writer)?;
                OctetStringRef::new(expanded)?.encode(writer)
            }
        }
    }
}

fn pair_len(seed: &[u8], expanded: &[u8]) -> der::Result<Length> {
    OctetStringRef::new(seed)?.encoded_len()? + OctetStringRef::new(expanded)?.encoded_len()?
}

/// Gives [`pkcs8::DecodePublicKey`].
impl<S: OidScheme> TryFrom<SubjectPublicKeyInfoRef<'_>> for VerifyingKey<S> {
    type Error = spki::Error;

    fn try_from(info: SubjectPublicKeyInfoRef<'_>) -> spki::Result<Self> {
        info.algorithm.assert_algorithm_oid(algorithm::<S>().oid)?;
        Self::from_info(info).or(Err(spki::Error::KeyMalformed))
    }
}

/// Gives [`pkcs8::DecodePrivateKey`].
impl<S: OidScheme> TryFrom<PrivateKeyInfoRef<'_>> for SigningKey<S> {
    type Error = pkcs8::Error;

    fn try_from(info: PrivateKeyInfoRef<'_>) -> pkcs8::Result<Self> {
        info.algorithm.assert_algorithm_oid(algorithm::<S>().oid)?;
        Self::from_info(info).or(Err(KeyError::Invalid.into()))
    }
}
