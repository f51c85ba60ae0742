//! A row of values and functions for each scheme in the list whose feature is on.
// A kind of scheme has no user if its features are off.
#![allow(dead_code, clippy::type_complexity)]

use alloc::boxed::Box;

use pqseal_scheme::pkcs8::SecretDocument;
use pqseal_scheme::{
    Error, ExternalMuScheme, Fingerprint, OidScheme, PreHashScheme, Prehashed, Scheme,
    SigningScheme, Status, StreamingScheme,
};

use super::private::{self, Parts, Random, Signed, Source, Streaming};
use super::public::{self, Erased, HashingMu, Verifying};

pub struct Row {
    pub name: &'static str,
    pub status: Status,
    pub oid: Option<&'static str>,
    pub public_key_len: usize,
    pub signature_len: usize,
    pub max_context_len: usize,
    pub load: fn(&[u8]) -> Result<(Box<Erased>, Fingerprint), Error>,
    pub check_signature: fn(&[u8]) -> Result<(), Error>,
    pub start_verify: for<'a> fn(&'a Erased, &'a [u8], &[u8]) -> Result<Verifying<'a>, Error>,
    pub signer: Option<Signer>,
    pub variable_time: bool,
    pub pkcs8: Option<Pkcs8>,
    pub digests: Option<Digests>,
}

pub struct Signer {
    pub secret_key_len: usize,
    pub short_key_len: usize,
    pub load: fn(Source<'_>) -> Result<Box<Erased>, Error>,
    pub parts: fn(&Erased) -> Parts<'_>,
    pub sign: Sign,
}

pub enum Sign {
    Whole(fn(&Erased, &[u8], &[u8], Random<'_>) -> Signed),
    InPieces(for<'a> fn(&'a Erased, &[u8]) -> Result<Streaming<'a>, Error>),
}

pub struct Pkcs8 {
    pub read: fn(&[u8]) -> Result<Box<Erased>, Error>,
    pub write: fn(&Erased) -> Result<SecretDocument, Error>,
}

/// Pre-hashing and external mu.
pub struct Digests {
    pub sign: fn(&Erased, &Prehashed, &[u8], Random<'_>) -> Signed,
    pub verify: fn(&Erased, &Prehashed, &[u8], &[u8]) -> Result<(), Error>,
    pub start_mu: fn(&Erased, &[u8]) -> Result<HashingMu, Error>,
    pub sign_mu: fn(&Erased, &[u8; 64], Random<'_>) -> Signed,
}

impl Row {
    const fn verifier<S: Scheme>() -> Self {
        Self {
            name: S::NAME,
            status: S::STATUS,
            oid: S::ASSIGNED_OID,
            public_key_len: S::PUBLIC_KEY_LEN,
            signature_len: S::SIGNATURE_LEN,
            max_context_len: S::MAX_CONTEXT_LEN,
            load: public::load::<S>,
            check_signature: public::check_signature::<S>,
            start_verify: public::start_verify::<S>,
            signer: None,
            variable_time: false,
            pkcs8: None,
            digests: None,
        }
    }

    const fn signer<S: SigningScheme>(sign: Sign, variable_time: bool) -> Self {
        Self {
            signer: Some(Signer {
                secret_key_len: S::SECRET_KEY_LEN,
                short_key_len: S::SHORT_KEY_LEN,
                load: private::load::<S>,
                parts: private::parts::<S>,
                sign,
            }),
            variable_time,
            ..Self::verifier::<S>()
        }
    }

    const fn in_memory<S: SigningScheme>(variable_time: bool) -> Self {
        Self::signer::<S>(Sign::Whole(private::sign_whole::<S>), variable_time)
    }

    const fn streaming<S: StreamingScheme>() -> Self {
        Self::signer::<S>(Sign::InPieces(private::start_sign::<S>), false)
    }

    const fn hybrid<S: StreamingScheme + OidScheme>() -> Self {
        Self {
            pkcs8: Some(Pkcs8 {
                read: private::from_der::<S>,
                write: private::to_der::<S>,
            }),
            ..Self::streaming::<S>()
        }
    }

    const fn standard<S: StreamingScheme + OidScheme + PreHashScheme + ExternalMuScheme>() -> Self {
        Self {
            digests: Some(Digests {
                sign: private::sign_prehashed::<S>,
                verify: public::verify_prehashed::<S>,
                start_mu: public::start_mu::<S>,
                sign_mu: private::sign_mu::<S>,
            }),
            ..Self::hybrid::<S>()
        }
    }
}

macro_rules! table {
    (@round3 $scheme:ty) => { table!(@if "sqisign-sign", $scheme, false) };
    (@one_dim $scheme:ty) => { table!(@if "sqisign-1d-sign", $scheme, true) };
    (@one_dim_verifier $scheme:ty) => { Row::verifier::<$scheme>() };
    (@if $signs:literal, $scheme:ty, $variable_time:literal) => {
        core::cfg_select! {
            feature = $signs => { Row::in_memory::<$scheme>($variable_time) }
            _ => { Row::verifier::<$scheme>() }
        }
    };
    (@$kind:ident $scheme:ty) => { Row::$kind::<$scheme>() };
    ($($kind:ident $feature:literal $name:literal $id:ident $scheme:ty;)+) => {
        &[$(#[cfg(feature = $feature)] table!(@$kind $scheme),)+]
    };
}

pub static TABLE: &[Row] = with_schemes!(table);
