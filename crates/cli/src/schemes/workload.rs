//! The operations that `pqseal speed` times.

use std::hint::black_box;

use pqseal::{Keypair, SigningKey, SigningScheme};

use crate::failure::Result;

/// One run of an operation. The number varies its input, since the time to sign depends on it.
type Operation = Box<dyn Fn(u64) -> Result<()>>;

/// Key generation, signing with a loaded key, and verification from raw bytes.
pub struct Workload(pub [Operation; 3]);

impl Workload {
    pub fn new<S: SigningScheme>() -> Result<Self> {
        let key = SigningKey::<S>::try_from_seed(&[0; 32])?;
        let (public, signature) = (key.verifying_key(), key.sign_with_context(b"", b"")?);
        let generate = |n: u64| {
            let mut seed = [0; 32];
            seed[..8].copy_from_slice(&n.to_le_bytes());
            black_box(&SigningKey::<S>::try_from_seed(&seed)?);
            Ok(())
        };
        let sign = move |n: u64| {
            black_box(&key.sign_with_context(&n.to_le_bytes(), b"")?);
            Ok(())
        };
        let verify = move |_| {
            let public = black_box(public.as_bytes());
            Ok(pqseal::verify::<S>(public, b"", signature.as_bytes())?)
        };
        Ok(Self([Box::new(generate), Box::new(sign), Box::new(verify)]))
    }
}
