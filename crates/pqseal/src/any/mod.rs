//! Keys whose scheme is known only at run time, as when a key arrives as PEM.
//!
//! ```
//! use pqseal::any::{AnyScheme, AnySigningKey, AnyVerifyingKey};
//!
//! let scheme: AnyScheme = "ml-dsa-65".parse()?;
//! let key = AnySigningKey::try_generate(scheme, &mut pqseal::SysRng)?;
//! let (text, signature) = (key.verifying_key().to_pem(), key.sign_with_context(b"order", b"shop")?);
//!
//! let public = AnyVerifyingKey::from_pem(&text)?;
//! assert_eq!(public.scheme(), scheme);
//! public.verify_with_context(b"order", b"shop", &signature)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The schemes are those whose features are on, and any crate in a build can switch one on. So only
//! a call with `insecure` in its name yields a scheme that is broken or below its level.

mod erased;
mod error;
mod pem;
mod scheme;
mod signing_key;
mod table;
mod verifying_key;

pub use error::AnyError;
pub use scheme::AnyScheme;
#[doc(hidden)]
pub use scheme::pem_block;
pub use signing_key::{AnySigning, AnySigningKey};
pub use verifying_key::{AnyMuHasher, AnyVerification, AnyVerifyingKey};
