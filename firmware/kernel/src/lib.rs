//! Generic code is generated only where it is used, so this uses a set of each scheme.
#![no_std]

use pqseal::{Error, PreHash, Prehashed, Scheme, Signature, SigningKey, SigningScheme};

const _: () = assert!(
    matches!(pqseal_cpu::Plan::OF_BUILD, pqseal_cpu::Plan::Small),
    "the stack must be the small one"
);

pub fn verify<S: Scheme>(bytes: &[u8]) -> Result<(), Error> {
    pqseal::verify::<S>(bytes, bytes, bytes)
}

pub fn sign<S: SigningScheme>(bytes: &[u8]) -> Result<(), Error> {
    let key = SigningKey::<S>::from_short_key(bytes)?;
    let key = SigningKey::<S>::from_slice(key.as_bytes())?;
    let signature: Signature<S> = key.sign_with_context(bytes, &[])?;
    verify::<S>(signature.as_bytes())
}

pub static PRE_HASH: fn(PreHash, &[u8]) -> Prehashed = PreHash::digest;

type Job = fn(&[u8]) -> Result<(), Error>;

pub static JOBS: &[Job] = &[
    #[cfg(feature = "ml-dsa")]
    sign::<pqseal::ml_dsa::MlDsa65>,
    #[cfg(feature = "ml-dsa")]
    |der| SigningKey::<pqseal::ml_dsa::MlDsa65>::from_der(der).map(drop),
    #[cfg(feature = "dilithium-r2")]
    sign::<pqseal::dilithium_r2::Dilithium2Aes>,
    #[cfg(feature = "eaglesign")]
    sign::<pqseal::broken::eaglesign::EagleSign3>,
    #[cfg(feature = "sqisign")]
    verify::<pqseal::sqisign::SqiSign1>,
    #[cfg(feature = "sqisign-1d")]
    verify::<pqseal::sqisign_1d::P248Smart>,
    #[cfg(feature = "sqisign-sign")]
    sign::<pqseal::sqisign::SqiSign1>,
    #[cfg(feature = "sqisign-1d-sign")]
    sign::<pqseal::sqisign_1d::P7Seeded>,
];
