//! SQIsign as submitted to the third round of NIST's process, at levels I, III and V.
//!
//! Round 2 used other primes, and is not supported. Signatures are malleable: anyone can turn a
//! valid one into another, so never use its bytes as an identifier.
//!
//! This is SQIsign.Verify, Algorithm 3.24 of the round-3 specification, whose numbers the comments use.
//!
//! ```
//! use pqseal_sqisign_verify::Rejection;
//! use pqseal_sqisign_verify::round3::LEVEL_1;
//!
//! assert_eq!((LEVEL_1.key_len(), LEVEL_1.signature_len()), (83, 200));
//! assert_eq!(LEVEL_1.verify(&[0xff; 83], b"firmware", &[0; 200]), Err(Rejection::FieldRange));
//! ```

#[doc(hidden)]
pub mod basis;
mod commitment;
mod encoding;

use core::fmt;

use pqseal_cpu::{Backend, Machine, Plan};
use pqseal_isogeny::primes::{P324, P500, P664};
use pqseal_isogeny::{Prime, Scalar, with_field};
use pqseal_xof::Shake256;

use self::commitment::Input;
use self::encoding::{MAX_CHALLENGE_LEN, MAX_ELEMENT_LEN, Sizes};
use crate::Rejection;
use crate::rejection::{Checked, require};

/// One security level.
///
/// A program links only the arithmetic of the levels that it names.
pub struct Level {
    name: &'static str,
    sizes: Sizes,
    prepare: fn(&Sizes, Machine, &[u8], &mut [u8]) -> Checked,
    commitment: fn(Machine, &Input<'_>, &mut [u8]) -> Checked,
}

/// Evaluates `$body` with the best engine that `$machine` allows.
macro_rules! with_engine {
    ($machine:expr, $prime:ty, |$engine:ident| $body:expr) => {
        match $machine.plan() {
            Plan::Small | Plan::Tiny => with_field!($machine.backend, $prime, |field| {
                let $engine = Scalar::<_, 12>(field);
                $body
            }),
            Plan::Fast => pqseal_isogeny::with_engine!($machine.backend, $prime, |$engine| $body),
        }
    };
}

macro_rules! levels {
    ($($(#[$doc:meta])* $item:ident = $name:literal, $prime:ty, $lambda:literal, $steps:literal;)+) => {$(
        $(#[$doc])*
        pub static $item: Level = Level {
            name: $name,
            sizes: Sizes { modulus: <$prime>::MODULUS, lambda: $lambda, steps: $steps },
            prepare: |sizes, machine, key, cache| {
                with_engine!(machine, $prime, |engine| commitment::prepare(engine, sizes, key, cache))
            },
            commitment: |machine, input, out| {
                with_engine!(machine, $prime, |engine| commitment::recover(engine, input, out))
            },
        };
    )+};
}

levels! {
    /// Level I: keys of 83 bytes and signatures of 200.
    LEVEL_1 = "sqisign-1", P324, 128, 196;
    /// Level III: keys of 129 bytes and signatures of 306.
    LEVEL_3 = "sqisign-3", P500, 192, 302;
    /// Level V: keys of 169 bytes and signatures of 406.
    LEVEL_5 = "sqisign-5", P664, 256, 400;
}

impl Level {
    /// The name on the command line, such as `sqisign-1`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The bytes in a public key.
    pub const fn key_len(&self) -> usize {
        self.sizes.key_len()
    }

    /// The bytes in a signature.
    pub const fn signature_len(&self) -> usize {
        self.sizes.signature_len()
    }

    /// Checks the encoding of a key. Only a valid signature shows that its curve is supersingular.
    ///
    /// # Errors
    /// The first fault in its length or its values.
    pub fn check_key(&self, key: &[u8]) -> Result<(), Rejection> {
        self.sizes.key(key).map(drop)
    }

    /// Checks the encoding of a signature.
    ///
    /// # Errors
    /// The first fault in its length or its values.
    pub fn check_signature(&self, signature: &[u8]) -> Result<(), Rejection> {
        self.sizes.signature(signature).map(drop)
    }

    /// Verifies a signature.
    ///
    /// # Errors
    /// The first check that fails.
    pub fn verify(&self, key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), Rejection> {
        let mut verification = self.start(key, signature)?;
        verification.update(message);
        verification.finish()
    }

    /// Starts to verify a message that comes in pieces. All the work but hashing is done here.
    ///
    /// # Errors
    /// The first check that fails, of those that do not need the message.
    pub fn start(&self, key: &[u8], signature: &[u8]) -> Result<Verification, Rejection> {
        self.start_on(Machine::best(), key, None, signature)
    }

    /// The bits of a challenge, and the length of the chain.
    #[doc(hidden)]
    pub const fn lambda_and_steps(&self) -> (u32, u32) {
        (self.sizes.lambda, self.sizes.steps)
    }

    #[doc(hidden)]
    pub const fn cache_len(&self) -> usize {
        3 * self.sizes.element_len()
    }

    /// Fills `cache` with the key's basis, or with zeros if it has none.
    #[doc(hidden)]
    pub fn prepare_on(&self, machine: Machine, key: &[u8], cache: &mut [u8]) {
        if cache.len() != self.cache_len()
            || (self.prepare)(&self.sizes, machine, key, cache).is_err()
        {
            cache.fill(0);
        }
    }

    #[doc(hidden)]
    pub fn start_on(
        &self,
        machine: Machine,
        key: &[u8],
        cache: Option<&[u8]>,
        signature: &[u8],
    ) -> Result<Verification, Rejection> {
        self.start_with(machine, key, cache, signature, self.commitment)
    }

    /// Starts on an engine of the caller's, whose prime must be this level's.
    #[cfg(feature = "testing")]
    #[doc(hidden)]
    pub fn start_in(
        &self,
        engine: impl pqseal_isogeny::Engine,
        key: &[u8],
        signature: &[u8],
    ) -> Result<Verification, Rejection> {
        self.start_with(
            Backend::Portable.into(),
            key,
            None,
            signature,
            |_, input, out| commitment::recover(engine, input, out),
        )
    }

    /// Writes the coefficient of a signature's commitment.
    #[cfg(feature = "testing")]
    #[doc(hidden)]
    pub fn commitment(
        &self,
        key: &[u8],
        signature: &[u8],
        coefficient: &mut [u8],
    ) -> Result<(), Rejection> {
        require(
            coefficient.len() == self.sizes.element_len(),
            Rejection::Length,
        )?;
        let copy = |machine, input: &Input<'_>, out: &mut [u8]| {
            (self.commitment)(machine, input, out).map(|()| coefficient.copy_from_slice(out))
        };
        self.start_with(Machine::best(), key, None, signature, copy)
            .map(drop)
    }

    fn start_with(
        &self,
        machine: Machine,
        key: &[u8],
        cache: Option<&[u8]>,
        signature: &[u8],
        commitment: impl FnOnce(Machine, &Input<'_>, &mut [u8]) -> Checked,
    ) -> Checked<Verification> {
        let sizes = &self.sizes;
        require(
            key.len() == self.key_len() && signature.len() == self.signature_len(),
            Rejection::Length,
        )?;
        let input = Input {
            sizes,
            key: sizes.key(key)?,
            cache,
            signature: sizes.signature(signature)?,
        };
        let mut buffer = [0; MAX_ELEMENT_LEN];
        let coefficient = &mut buffer[..sizes.element_len().min(MAX_ELEMENT_LEN)];
        commitment(machine, &input, coefficient)?;
        Ok(Verification::new(
            machine,
            key,
            coefficient,
            input.signature.challenge,
        ))
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The hash that gives the challenge, once it has also taken the message. HASH, Algorithm 3.3.
#[doc(hidden)]
#[inline(always)]
pub fn challenge_hash(backend: Backend, key: &[u8], commitment: &[u8]) -> Shake256 {
    let mut hash = Shake256::new(backend);
    [b"SQI", key, commitment]
        .into_iter()
        .for_each(|part| hash.absorb(part));
    hash
}

/// A verification that is reading its message.
#[derive(Clone)]
#[must_use = "nothing is verified until `finish`"]
pub struct Verification {
    hash: Shake256,
    challenge: [u8; MAX_CHALLENGE_LEN],
    len: usize,
}

impl Verification {
    /// Out of line, so that the hash and the chain are never on the stack together.
    #[inline(never)]
    fn new(machine: Machine, key: &[u8], commitment: &[u8], claimed: &[u8]) -> Self {
        let (hash, mut challenge) = (
            challenge_hash(machine.backend, key, commitment),
            [0; MAX_CHALLENGE_LEN],
        );
        challenge
            .iter_mut()
            .zip(claimed)
            .for_each(|(to, &from)| *to = from);
        Self {
            hash,
            challenge,
            len: claimed.len(),
        }
    }

    /// Takes the next piece of the message, which is not to be trusted before `finish` succeeds.
    pub fn update(&mut self, chunk: &[u8]) {
        self.hash.absorb(chunk);
    }

    /// Gives the verdict.
    ///
    /// # Errors
    /// [`Rejection::ChallengeDiffers`].
    pub fn finish(self) -> Result<(), Rejection> {
        let mut digest = [0; MAX_CHALLENGE_LEN];
        self.hash
            .finish()
            .read(&mut digest[..self.len.min(MAX_CHALLENGE_LEN)]);
        require(digest == self.challenge, Rejection::ChallengeDiffers)
    }
}

impl pqseal_scheme::ops::Absorb for Verification {
    fn absorb(&mut self, chunk: &[u8]) {
        self.update(chunk);
    }
}

impl fmt::Debug for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verification").finish_non_exhaustive()
    }
}
