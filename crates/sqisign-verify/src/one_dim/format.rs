//! What a caller holds: a format, and a verification in it.

use core::fmt;

use pqseal_cpu::Backend;

use super::encoding::Spec;
use super::verification::Progress;
use crate::Rejection;
use crate::rejection::Checked;

/// One way to write keys and signatures.
///
/// A program links only the arithmetic of the formats that it names.
pub struct Format {
    pub(super) name: &'static str,
    pub(super) spec: Spec<'static>,
    pub(super) start: fn(&[u8], &[u8], &mut Progress) -> Checked,
    pub(super) finish: fn(&Progress) -> Checked,
}

impl Format {
    /// The name on the command line, such as `p7-unseeded`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The bytes in a public key.
    pub const fn key_len(&self) -> usize {
        self.spec.key().len()
    }

    /// The bytes in a signature.
    pub const fn signature_len(&self) -> usize {
        self.spec.signature().len()
    }

    /// Checks the encoding of a key. Only a valid signature shows that its curve is supersingular.
    ///
    /// # Errors
    /// The first fault in its length or its values.
    pub fn check_key(&self, key: &[u8]) -> Result<(), Rejection> {
        self.spec.key().check(key)
    }

    /// Checks the encoding of a signature.
    ///
    /// # Errors
    /// The first fault in its length or its values.
    pub fn check_signature(&self, signature: &[u8]) -> Result<(), Rejection> {
        self.spec.signature().check(signature)
    }

    /// Verifies a signature.
    ///
    /// # Errors
    /// The first check that fails.
    pub fn verify(
        &'static self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), Rejection> {
        self.verify_on(Backend::best(), key, message, signature)
    }

    #[doc(hidden)]
    pub fn verify_on(
        &self,
        backend: Backend,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), Rejection> {
        let mut progress = Progress::blank(backend);
        (self.start)(key, signature, &mut progress)?;
        progress.hash.absorb(message);
        (self.finish)(&progress)
    }

    /// Starts to verify a message that comes in pieces. Most of the work is done here.
    ///
    /// # Errors
    /// The first check that fails, of those that do not need the message.
    pub fn start(&'static self, key: &[u8], signature: &[u8]) -> Result<Verification, Rejection> {
        self.start_on(Backend::best(), key, signature)
    }

    #[doc(hidden)]
    pub fn start_on(
        &'static self,
        backend: Backend,
        key: &[u8],
        signature: &[u8],
    ) -> Result<Verification, Rejection> {
        let mut progress = Progress::blank(backend);
        (self.start)(key, signature, &mut progress)?;
        Ok(Verification {
            format: self,
            progress,
        })
    }

    /// Whether both formats use one prime, so that signatures convert between them.
    pub fn converts_to(&self, target: &Self) -> bool {
        core::ptr::eq(self.spec.family, target.spec.family)
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A verification that is reading its message.
#[derive(Clone)]
#[must_use = "nothing is verified until `finish`"]
pub struct Verification {
    pub(super) format: &'static Format,
    pub(super) progress: Progress,
}

impl Verification {
    /// Takes the next piece of the message, which is not to be trusted before `finish` succeeds.
    pub fn update(&mut self, chunk: &[u8]) {
        self.progress.hash.absorb(chunk);
    }

    /// Gives the verdict.
    ///
    /// # Errors
    /// The first check that fails, of those that need the message.
    pub fn finish(self) -> Result<(), Rejection> {
        (self.format.finish)(&self.progress)
    }
}

impl pqseal_scheme::ops::Absorb for Verification {
    fn absorb(&mut self, chunk: &[u8]) {
        self.update(chunk);
    }
}

impl fmt::Debug for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Verification").field(self.format).finish()
    }
}
