//! ML-DSA with Ed25519, RFC 10073. A signature is valid only if both halves are.
//!
//! ```
//! use pqseal::{Keypair, SigningKey, hybrid::MlDsa65Ed25519};
//!
//! # let secret_seed = [7; 32];
//! let key = SigningKey::<MlDsa65Ed25519>::from_seed(&secret_seed);
//! let signature = key.sign_with_context(b"firmware", b"boot")?;
//! key.verifying_key().verify_with_context(b"firmware", b"boot", &signature)?;
//! # Ok::<(), pqseal::Error>(())
//! ```

pub use pqseal_hybrid::{MlDsa44Ed25519, MlDsa65Ed25519, WithEd25519};
