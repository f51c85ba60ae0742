//! The key and signature types that all pqseal schemes share.
//!
//! A scheme is a zero-sized marker that implements [`Scheme`], and [`SigningScheme`] if it can
//! sign. Most programs use these types through the `pqseal` crate.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "pem")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod borrowed;
mod borrowed_signing;
#[cfg(feature = "pkcs8")]
#[doc(hidden)]
pub mod der;
mod ecosystem;
mod error;
#[cfg(feature = "pkcs8")]
mod fingerprint;
mod form;
#[cfg(feature = "pem")]
#[doc(hidden)]
pub mod key_file;
mod mu;
#[doc(hidden)]
pub mod ops;
#[cfg(feature = "pem")]
mod pem;
mod pre_hasher;
mod prehash;
mod random;
mod signature_value;
mod signing_key;
mod stream;
#[cfg(feature = "pem")]
#[doc(hidden)]
pub mod text;
mod traits;
mod vartime;
mod verdict;
mod verifying_key;

#[cfg(feature = "pkcs8")]
pub use pkcs8;
pub use signature::{Keypair, RandomizedSigner, SignatureEncoding, Signer, Verifier};
pub use {crypto_common, rand_core, signature, subtle};

pub use borrowed::{
    prehashed_mu, start_mu, start_verify, verify, verify_mu, verify_mu_from, verify_prehashed,
    verify_with_context,
};
pub use borrowed_signing::{generate_into, sign_from_seed_into, sign_into, sign_mu_into};
#[cfg(feature = "pkcs8")]
pub use der::Pkcs8Form;
pub use error::{Error, Part};
#[cfg(feature = "pkcs8")]
pub use fingerprint::Fingerprint;
pub use form::{Form, Plain, Prepared};
pub use mu::MuHasher;
pub use pre_hasher::{PreHash, PreHasher, Prehashed};
pub use signature_value::{Signature, SignatureBytes};
pub use signing_key::{PreparedSigningKey, SigningKey};
pub use stream::{Signing, Verification};
pub use traits::{
    ExternalMuScheme, OidScheme, PreHashScheme, Scheme, SigningScheme, Status, StreamingScheme,
    VartimeScheme,
};
pub use verdict::Verdict;
pub use verifying_key::{PreparedVerifyingKey, VerifyingKey};
