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

fn check_algorithm<S: OidScheme>(found: AlgorithmIdentifierRef<'_>) -> Result<(), Error> {
    if found.oid != algorithm::<S>().oid {
        return Err(Error::WrongAlgorithm);
    }
    match found.parameters {
        Some(_) => Err(Error::MalformedEncoding),
        None => Ok(()),
    }
}

pub(crate) fn malformed<E>(_: E) -> Error {
    Error::MalformedEncoding
}

/// As `PrivateKeyInfoRef::from_der`, but version 2 may lack the public key, as in OpenSSL.
#[doc(hidden)]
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

/// Refuses a key whose file repeats a part of it differently.
fn check_copy(part: &[u8], copy: &[u8]) -> Result<(), Error> {
    // Public: whether a key is valid.
    match declassify(part.ct_eq(copy).unwrap_u8()) {
        0 => Err(Error::MalformedKey),
        _ => Ok(()),
    }
}

/// Encodes into the start of `buffer`, once it is known to be long enough.
fn write<'a>(value: &impl Encode, buffer: &'a mut [u8]) -> Result<&'a [u8], Error> {
    let needed = value
        .encoded_len()
        .and_then(usize::try_from)
        .map_err(malformed)?;
    let too_short = wrong_length(Part::Output, needed, buffer.len());
    let mut writer = SliceWriter::new(buffer.get_mut(..needed).ok_or(too_short)?);
    value
        .encode(&mut writer)
        .and_then(|()| writer.finish())
        .map_err(malformed)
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
        check_algorithm::<S>(info.algorithm)?;
        Self::from_slice(
            info.subject_public_key
                .as_bytes()
                .ok_or(Error::MalformedEncoding)?,
        )
    }
}

impl<S: OidScheme, F: Form> VerifyingKey<S, F> {
    /// Writes a SubjectPublicKeyInfo to the start of `buffer`, and returns that part.
    ///
    /// # Errors
    /// [`Error::WrongLength`] if `buffer` is too short. The key's length plus 22 is enough.
    pub fn write_der<'a>(&self, buffer: &'a mut [u8]) -> Result<&'a [u8], Error> {
        write(&self.info().map_err(malformed)?, buffer)
    }

    pub(crate) fn info(&self) -> der::Result<SubjectPublicKeyInfoRef<'_>> {
        Ok(SubjectPublicKeyInfoRef {
            algorithm: algorithm::<S>(),
            subject_public_key: BitStringRef::from_bytes(self.as_bytes())?,
        })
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
        check_algorithm::<S>(info.algorithm)?;
        let parts = Parts::of::<S>(info.private_key.as_bytes())?;
        let read = match parts.is_seed {
            true => Self::from_short_key,
            false => Self::from_slice,
        };
        let key = read(parts.key);
        if let Ok(key) = &key {
            if let Some(expanded) = parts.expanded {
                check_copy(key.as_bytes(), expanded)?;
            }
            if let Some(public) = parts.public {
                check_copy(key.public_bytes(), public)?;
            }
            // Version 2 of the format may add the public key.
            if let Some(bits) = info.public_key {
                let public = bits.as_bytes().ok_or(Error::MalformedKey)?;
                check_copy(key.public_bytes(), public)?;
            }
        }
        key
    }
}

/// What `privateKey` holds: a seed or an expanded key, and any copies of what follows from it.
struct Parts<'a> {
    key: &'a [u8],
    is_seed: bool,
    expanded: Option<&'a [u8]>,
    public: Option<&'a [u8]>,
}

impl<'a> Parts<'a> {
    /// The length tells a bare key, so that no parser branches on its first bytes.
    fn of<S: OidScheme>(contents: &'a [u8]) -> Result<Self, Error> {
        let (tag, key) = match contents.len() {
            len if len == S::SHORT_KEY_LEN || S::BARE_SHORT_KEY => (SEED_TAG, contents),
            len if len == S::SECRET_KEY_LEN => (Tag::OctetString, contents),
            _ => match AnyRef::from_der(contents).map_err(malformed)? {
                pair if pair.tag() == Tag::Sequence => return Self::of_both(pair),
                one => (one.tag(), one.value()),
            },
        };
        let (key, public) = match tag {
            Tag::OctetString if key.len() == S::SECRET_KEY_LEN + S::PUBLIC_KEY_LEN => {
                let (expanded, public) = key.split_at(S::SECRET_KEY_LEN);
                (expanded, Some(public))
            }
            SEED_TAG | Tag::OctetString => (key, None),
            _ => return Err(Error::MalformedEncoding),
        };
        Ok(Self {
            key,
            is_seed: tag == SEED_TAG,
            expanded: None,
            public,
        })
    }

    fn of_both(pair: AnyRef<'a>) -> Result<Self, Error> {
        let (seed, expanded) = pair
            .sequence(|reader| {
                let seed = <&OctetStringRef>::decode(reader)?;
                der::Result::Ok((seed, <&OctetStringRef>::decode(reader)?))
            })
            .map_err(malformed)?;
        Ok(Self {
            key: seed.as_bytes(),
            is_seed: true,
            expanded: Some(expanded.as_bytes()),
            public: None,
        })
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
        write(&self.info(form)?, buffer)
    }

    pub(crate) fn info(&self, form: Pkcs8Form) -> Result<impl Encode, Error> {
        let seed = || self.short_key().ok_or(Error::MissingSeed);
        let choice = match form {
            _ if S::BARE_SHORT_KEY => Choice::Bare(seed()?),
            Pkcs8Form::Seed => Choice::One(SEED_TAG, seed()?),
            Pkcs8Form::Expanded => Choice::One(Tag::OctetString, self.as_bytes()),
            Pkcs8Form::Both => Choice::Both(seed()?, self.as_bytes()),
        };
        Ok(PrivateKey(algorithm::<S>(), choice))
    }
}

/// A `PrivateKeyInfo`. That of `pkcs8` needs its contents already encoded, in a second buffer.
struct PrivateKey<'a>(AlgorithmIdentifierRef<'static>, Choice<'a>);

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
