//! Post-quantum signatures behind one interface, for `no_std` and without an allocator.
//!
//! **Nothing here has been audited.** Use [`ml_dsa`] unless you know why you need another scheme.
//!
//! ```
//! use pqseal::{Keypair, Signer, SigningKey, Verifier, ml_dsa::MlDsa65};
//!
//! # let secret_seed = [7; 32];
//! let key = SigningKey::<MlDsa65>::from_seed(&secret_seed);
//! let signature = key.sign(b"firmware");
//! key.verifying_key().verify(b"firmware", &signature)?;
//!
//! // A bootloader borrows the bytes, and reads the message a page at a time.
//! let public = key.verifying_key();
//! let mut check = pqseal::start_verify::<MlDsa65>(public.as_bytes(), signature.as_bytes(), b"")?;
//! check.update(b"firm");
//! check.update(b"ware");
//! check.finish()?;
//! # Ok::<(), pqseal::Error>(())
//! ```
//!
//! | feature | adds |
//! |---|---|
//! | `ml-dsa` (default) | ML-DSA, FIPS 204 |
//! | `hybrid` | ML-DSA with Ed25519, RFC 10073 |
//! | `dilithium-r2` | round-2 Dilithium, which is superseded |
//! | `eaglesign` | `broken::eaglesign`. **Broken: its signatures reveal the private key** |
//! | `sqisign` | verification of SQIsign, a candidate in NIST's third round |
//! | `sqisign-sign` | its key generation and signing |
//! | `sqisign-1d` | verification of one-dimensional SQIsign, which is below its claimed level |
//! | `sqisign-1d-sign` | its key generation and signing, in **variable time**; needs an allocator |
//! | `pkcs8` | keys as DER |
//! | `pem` | keys as PEM; needs an allocator |
//! | `any` | keys whose scheme is known only at run time; needs an allocator |
//! | `getrandom` | `SysRng`, the operating system's generator |
//! | `serde` | `Serialize` and `Deserialize` for public keys and signatures |
//! | `std` | `std::io::Write` for whatever takes a message in pieces |
//! | `defmt` | `defmt::Format` for the errors |
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "any")]
extern crate alloc;
// The list spells its types as other crates do.
#[allow(unused_extern_crates)]
extern crate self as pqseal;

#[macro_use]
mod list;

#[cfg(feature = "any")]
pub mod any;
#[cfg(feature = "eaglesign")]
pub mod broken;
#[cfg(feature = "hybrid")]
pub mod hybrid;
#[cfg(feature = "sqisign")]
pub mod sqisign;
#[cfg(feature = "sqisign-1d")]
pub mod sqisign_1d;

#[cfg(feature = "getrandom")]
pub use getrandom::SysRng;
#[cfg(feature = "ml-dsa")]
pub use pqseal_dilithium::ml_dsa;
#[cfg(feature = "dilithium-r2")]
pub use pqseal_dilithium::round2 as dilithium_r2;
pub use pqseal_scheme::{
    Error, ExternalMuScheme, Form, Keypair, MuHasher, OidScheme, Part, Plain, PreHash,
    PreHashScheme, PreHasher, Prehashed, Prepared, PreparedSigningKey, PreparedVerifyingKey,
    RandomizedSigner, Scheme, Signature, SignatureBytes, SignatureEncoding, Signer, Signing,
    SigningKey, SigningScheme, Status, StreamingScheme, VartimeScheme, Verification, Verifier,
    VerifyingKey, crypto_common, rand_core, sign_into, signature, start_verify, subtle, verify,
    verify_mu, verify_prehashed,
};
#[cfg(feature = "pkcs8")]
pub use pqseal_scheme::{Fingerprint, Pkcs8Form, pkcs8};
pub use pqseal_scheme::{
    Verdict, generate_into, prehashed_mu, sign_from_seed_into, sign_mu_into, start_mu,
    verify_mu_from, verify_with_context,
};

/// Compiles and runs the examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/moving.md")]
#[doc = include_str!("../../../docs/sqisign.md")]
#[doc = include_str!("../../../docs/sqisign-signing.md")]
#[doc = include_str!("../../../docs/sqisign-1d.md")]
#[doc = include_str!("../../../docs/sqisign-1d-signing.md")]
struct Manual;
