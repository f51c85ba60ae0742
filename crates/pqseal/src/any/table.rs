//! A row of values and functions for each scheme in the list whose feature is on.
// A kind of scheme has no user if its features are off.
#![allow(dead_code, clippy::type_complexity)]

use pqseal_scheme::der::Syntax;
use pqseal_scheme::ops::Context;
use pqseal_scheme::text::Secret;
use pqseal_scheme::{
    Error, ExternalMuScheme, OidScheme, PreHashScheme, Prehashed, Scheme, SigningScheme, Status,
    StreamingScheme,
};

use super::erased::{self, Checked, HashingMu, Pair, Prepared, Signed, Streaming, Verifying};

pub struct Row {
    pub name: &'static str,
    pub status: Status,
    pub oid: Option<&'static str>,
    pub public_key_len: usize,
    pub signature_len: usize,
    pub max_context_len: usize,
    pub load: fn(&[u8]) -> Result<Prepared, Error>,
    pub check_signature: fn(&[u8]) -> Checked,
    pub start_verify: for<'a> fn(&'a Prepared, &'a [u8], Context) -> Result<Verifying<'a>, Error>,
    pub signer: Option<Signer>,
    pub variable_time: bool,
    pub pkcs8: Option<Syntax>,
    pub digests: Option<Digests>,
}

pub struct Signer {
    pub secret_key_len: usize,
    pub short_key_len: usize,
    pub short_key: fn(&[u8; 32], &mut [u8]),
    pub generate: fn(&[u8], &mut [u8], &mut [u8]) -> Checked,
    pub import: fn(&[u8], &mut [u8]) -> Checked,
    pub prepare: fn(Secret) -> Prepared,
    pub sign: Sign,
}

pub enum Sign {
    Whole(fn(Pair, &[u8], Context, &[u8; 32]) -> Signed),
    InPieces(for<'a> fn(Pair<'a>, Context) -> Streaming<'a>),
}

/// Pre-hashing and external mu.
pub struct Digests {
    pub sign: fn(Pair, &Prehashed, Context, &[u8; 32]) -> Signed,
    pub verify: fn(&Prepared, &Prehashed, &[u8], &[u8]) -> Checked,
    pub start_mu: fn(&Prepared, Context) -> HashingMu,
    pub sign_mu: fn(Pair, &[u8; 64], &[u8; 32]) -> Signed,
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
            load: erased::load_public::<S>,
            check_signature: erased::check_signature::<S>,
            start_verify: erased::start_verify::<S>,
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
                short_key: erased::short_key::<S>,
                generate: erased::generate::<S>,
                import: erased::import::<S>,
                prepare: erased::prepare_secret::<S>,
                sign,
            }),
            variable_time,
            ..Self::verifier::<S>()
        }
    }

    const fn in_memory<S: SigningScheme>(variable_time: bool) -> Self {
        Self::signer::<S>(Sign::Whole(erased::sign_whole::<S>), variable_time)
    }

    const fn streaming<S: StreamingScheme>() -> Self {
        Self::signer::<S>(Sign::InPieces(erased::start_sign::<S>), false)
    }

    const fn hybrid<S: StreamingScheme + OidScheme>() -> Self {
        Self {
            pkcs8: Some(Syntax::of::<S>()),
            ..Self::streaming::<S>()
        }
    }

    const fn standard<S: StreamingScheme + OidScheme + PreHashScheme + ExternalMuScheme>() -> Self {
        Self {
            digests: Some(Digests {
                sign: erased::sign_prehashed::<S>,
                verify: erased::verify_prehashed::<S>,
                start_mu: erased::start_mu::<S>,
                sign_mu: erased::sign_mu::<S>,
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
