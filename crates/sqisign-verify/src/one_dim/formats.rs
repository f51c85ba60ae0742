//! The fifteen formats.

use core::fmt;

use pqseal_cpu::Backend;
use pqseal_isogeny::primes::{P4, P7, P248, P1973, P47441, P318233};

use super::encoding::{Part, Shape};
use super::family::*;
use super::layouts::{Layout, parallel, pushed, seeded, smart, uncompressed};
use super::verification::{self, Progress};
use super::{Conversion, Verification};
use crate::Rejection;
use crate::rejection::Checked;
use pqseal_isogeny::with_field;

/// A prime, a layout of the signature, and a form of the key.
#[derive(Clone, Copy)]
pub(super) struct Spec<'a> {
    pub family: &'a Family,
    pub layout: Layout,
    /// [`Part::Curves`] or [`Part::Alphas`].
    pub key_form: Part,
}

impl<'a> Spec<'a> {
    pub const fn key(&self) -> Shape<'a> {
        let parts = match self.key_form {
            Part::Alphas => &[(Part::Alphas, 1)],
            _ => &[(Part::Curves, 1)],
        };
        Shape {
            parts,
            ..self.signature()
        }
    }

    pub const fn signature(&self) -> Shape<'a> {
        Shape {
            family: self.family,
            layout: self.layout,
            parts: self.layout.parts(),
        }
    }
}

/// One way to write keys and signatures.
///
/// A program links only the arithmetic of the formats that it names.
pub struct Format {
    name: &'static str,
    pub(super) spec: Spec<'static>,
    start: fn(&[u8], &[u8], &mut Progress) -> Checked,
    pub(super) finish: fn(&Progress) -> Checked,
}

macro_rules! formats {
    ($($(#[$doc:meta])* $item:ident = $name:literal, $prime:ty, $family:ident, $key:ident, $layout:ident, $open:path;)+) => {
        $(
            $(#[$doc])*
            pub static $item: Format = Format {
                name: $name,
                spec: Spec { family: &$family, layout: Layout::$layout, key_form: Part::$key },
                start: |key, signature, progress| {
                    with_field!(progress.backend, $prime, |field| {
                        verification::start(&$item.spec, field, (key, signature), $open, progress)
                    })
                },
                finish: |progress| {
                    with_field!(progress.backend, $prime, |field| verification::finish(&$item.spec, field, progress))
                },
            };
        )+

        /// Every format.
        pub static FORMATS: &[&Format] = &[$(&$item),+];
    };
}

formats! {
    /// NIST round 1, level I: 177 bytes.
    ROUND1_LVL1 = "round1-lvl1", P1973, ON_P1973, Curves, Pushed, pushed::open;
    /// NIST round 1, level III: 263 bytes.
    ROUND1_LVL3 = "round1-lvl3", P47441, ON_P47441, Curves, Pushed, pushed::open;
    /// NIST round 1, level V: 335 bytes.
    ROUND1_LVL5 = "round1-lvl5", P318233, ON_P318233, Curves, Pushed, pushed::open;
    /// Round 1's level I with seeds for its bases: 195 bytes.
    P1973_SEEDED = "p1973-seeded", P1973, ON_P1973, Curves, Seeded, seeded::open;
    /// Round 1's level I with its kernels written out: 960 bytes.
    P1973_UNCOMPRESSED = "p1973-uncompressed", P1973, ON_P1973, Curves, Uncompressed, uncompressed::open;
    /// AprèsSQI in seven blocks: 167 bytes.
    P7_UNSEEDED = "p7-unseeded", P7, ON_P7, Curves, Pushed, pushed::open;
    /// AprèsSQI in seven blocks, with seeds for its bases: 175 bytes.
    P7_SEEDED = "p7-seeded", P7, ON_P7, Curves, Seeded, seeded::open;
    /// AprèsSQI in seven blocks, with its kernels written out: 512 bytes.
    P7_UNCOMPRESSED = "p7-uncompressed", P7, ON_P7, Curves, Uncompressed, uncompressed::open;
    /// AprèsSQI in four blocks: 157 bytes.
    P4_UNSEEDED = "p4-unseeded", P4, ON_P4, Alphas, Smart, smart::open;
    /// AprèsSQI in four blocks, with seeds for its bases: 165 bytes.
    P4_SEEDED = "p4-seeded", P4, ON_P4, Alphas, Seeded, seeded::open;
    /// AprèsSQI in four blocks, with its kernels written out: 320 bytes.
    P4_UNCOMPRESSED = "p4-uncompressed", P4, ON_P4, Alphas, Uncompressed, uncompressed::open;
    /// Four blocks on 5·2^248 − 1: 157 bytes.
    P248_SMART = "p248-smart", P248, ON_P248, Alphas, Smart, smart::open;
    /// Four blocks on 5·2^248 − 1, with their kernels written out: 320 bytes.
    P248_UNCOMPRESSED = "p248-uncompressed", P248, ON_P248, Curves, Uncompressed, uncompressed::open;
    /// Five independent isogenies on 5·2^248 − 1, with their kernels written out: 448 bytes.
    P248_PARALLEL = "p248-parallel", P248, ON_P248, Curves, Parallel, parallel::open;
    /// Five independent isogenies on 5·2^248 − 1: 285 bytes.
    P248_PARALLEL_COMPRESSED = "p248-parallel-compressed", P248, ON_P248, Alphas, ParallelCompressed, parallel::open_compressed;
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
        Conversion::start(self, target, key, signature)
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
