//! Rewriting a signature in another format of its prime, without the secret key.
//!
//! Every format describes one [`Path`]. The verifier records it, and a writer finds the scalars
//! and seeds that say the same in the target's layout.

mod logarithm;
mod path;
#[doc(hidden)]
pub mod signing;
mod writers;

use core::fmt;

use pqseal_cpu::Portable;
use pqseal_isogeny::AnyPrime;
use pqseal_isogeny::primes::P248;

pub(super) use self::path::Path;
pub(super) use self::writers::write;
use super::encoding::Part;
use super::family::Family;
use super::layouts::Reader;
use super::{Format, Verification, challenge};
use crate::Rejection;
use crate::rejection::require;

/// One copy of the code serves the four primes that have several formats.
pub(super) fn four_word_field(family: &Family) -> Option<AnyPrime<P248, Portable>> {
    AnyPrime::new(family.modulus, Portable)
}

/// A conversion that is reading its message. See [`Format::start_conversion`].
#[derive(Clone)]
#[must_use = "nothing is converted until `finish`"]
pub struct Conversion<'a> {
    verification: Verification,
    target: &'static Format,
    key: &'a [u8],
    signature: &'a [u8],
}

impl Format {
    /// Starts to rewrite a valid signature, and its key, in another format of the same prime.
    ///
    /// # Errors
    /// [`Rejection::DifferentPrimes`], or as [`start`](Self::start).
    pub fn start_conversion<'a>(
        &'static self,
        target: &'static Self,
        key: &'a [u8],
        signature: &'a [u8],
    ) -> Result<Conversion<'a>, Rejection> {
        require(self.converts_to(target), Rejection::DifferentPrimes)?;
        Ok(Conversion {
            verification: self.start(key, signature)?,
            target,
            key,
            signature,
        })
    }
}

impl Conversion<'_> {
    /// Takes the next piece of the message.
    pub fn update(&mut self, chunk: &[u8]) {
        self.verification.update(chunk);
    }

    /// Verifies the signature, and writes it and its key in the target format. The buffers must
    /// have exactly that format's lengths. After an error they hold nothing of use.
    ///
    /// The key keeps its bytes unless one format writes A and the other alpha, which happens only
    /// on 5·2^248 − 1.
    ///
    /// # Errors
    /// [`Rejection::Length`], or the first check that the signature fails. [`Rejection::SpecialCurve`]
    /// can also mean a valid one that the target cannot express.
    pub fn finish(self, key: &mut [u8], signature: &mut [u8]) -> Result<(), Rejection> {
        let (source, target) = (self.verification.format, self.target);
        require(
            key.len() == target.key_len() && signature.len() == target.signature_len(),
            Rejection::Length,
        )?;
        let hash = self.verification.progress.hash.clone();
        self.verification.finish()?;
        if core::ptr::eq(source, target) {
            key.copy_from_slice(self.key);
            signature.copy_from_slice(self.signature);
            return Ok(());
        }

        let (spec, family) = (&source.spec, source.spec.family);
        let field = four_word_field(family).ok_or(Rejection::DifferentPrimes)?;
        let mut ignore = |_: &_| Ok(());
        let reader = Reader::new(spec, field, self.key, self.signature, &mut ignore)?;
        let mut path = Path::new(family, reader.key());
        let alpha = (spec.key_form == Part::Alphas).then(|| reader.rooted_key().alpha);
        let opened = spec.layout.open()(&mut Reader::new(
            spec,
            field,
            self.key,
            self.signature,
            &mut |block| path.append(block),
        )?)?;
        let hashed = challenge::kernel(family, &opened.commitment, &hash, true)?;
        write(
            &target.spec,
            &path,
            alpha,
            &opened.commitment.curve,
            &hashed,
            key,
            signature,
        )?;

        // Both signatures have one commitment, and so one hash.
        let mut check = target.start(key, signature)?;
        check.progress.hash = hash;
        check.finish()
    }
}

impl fmt::Debug for Conversion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Conversion")
            .field(self.verification.format)
            .field(self.target)
            .finish()
    }
}
