//! SQIsign as submitted to the third round of NIST's process, at levels I, III and V.
//!
//! Keys and signatures have the reference's formats, but a seed does not give the reference's key.
//! Each step and each trial of a search is written to take constant time. At [`Pace::Counted`] the
//! numbers of trials show. Nothing allocates, but an operation takes 448 KiB of stack, which it
//! wipes. Nothing here has been audited.
//!
//! Comments name the algorithm of the round-3 specification whose job a function does. Its method
//! often differs, since ours must take constant time.
//!
//! ```
//! use pqseal_sqisign_sign::round3::{Backend, LEVEL_1, Pace};
//!
//! let (backend, mut secret, mut signature) = (Backend::best(), [0; 270], [0; 200]);
//! LEVEL_1.generate(backend, Pace::Counted, &[7; 32], &mut secret)?;
//! LEVEL_1.sign(backend, Pace::Counted, &secret, b"firmware", &[0; 32], &mut signature)?;
//!
//! // A secret key starts with its public key.
//! assert!(LEVEL_1.verifier().verify(&secret[..83], b"firmware", &signature).is_ok());
//! # Ok::<(), pqseal_scheme::Error>(())
//! ```

mod constants;
mod curves;
#[cfg(test)]
mod faults;
mod ideals;
mod key;
mod matrix;
mod parameters;
mod randomness;
mod sign;

use core::fmt;

pub use pqseal_cpu::Backend;
use pqseal_cpu::{declassify_slice, wipe};
use pqseal_isogeny::primes::{P324, P500, P664};
use pqseal_isogeny::{Engine, Prime, with_engine};
pub use pqseal_quaternion::Pace;
use pqseal_scheme::ops::{require_len, try_with_wiped_stack};
use pqseal_scheme::{Error, Part};
use pqseal_sqisign_verify::round3 as verify;

use self::curves::Curves;
use self::ideals::{Ideals, Widths1, Widths3, Widths5};
use self::parameters::{Method, Parameters};

/// One security level.
///
/// A program links only the arithmetic of the levels that it names.
#[derive(Clone, Copy)]
pub struct Level {
    verifier: &'static verify::Level,
    run: fn(Backend, Pace, Job<'_>) -> Result<(), Error>,
}

/// An operation on byte strings of the right lengths.
enum Job<'a> {
    Generate {
        seed: &'a [u8; 32],
        secret: &'a mut [u8],
    },
    Check {
        secret: &'a [u8],
    },
    Sign {
        request: sign::Request<'a>,
        signature: &'a mut [u8],
    },
}

#[inline(never)]
fn run_on<E: Engine>(
    engine: E,
    level: &Parameters,
    ideals: &dyn Ideals,
    method: Method,
    job: Job<'_>,
) -> Result<(), Error> {
    let curves = Curves::new(engine, level, ideals);
    match job {
        Job::Generate { seed, secret } => key::generate(&curves, method, seed, secret),
        Job::Check { secret } => key::check(&curves, method, secret),
        Job::Sign { request, signature } => sign::sign(&curves, method, &request, signature),
    }
}

/// Covers every level in an optimised build, and leaves room on a thread of 512 KiB.
type Stack = [u8; 448 << 10];

macro_rules! levels {
    ($($(#[$doc:meta])* $item:ident = $prime:ident, $ideals:ty, $key_gammas:literal;)+) => {$(
        $(#[$doc])*
        pub const $item: Level = {
            // Not generic, so that only this crate compiles the arithmetic.
            #[inline(never)]
            fn run(backend: Backend, pace: Pace, job: Job<'_>) -> Result<(), Error> {
                let level = &Parameters::new(&verify::$item, $prime::MODULUS, &constants::$prime, $key_gammas);
                let method = Method { backend, pace };
                try_with_wiped_stack::<Stack>(|| {
                    with_engine!(backend, $prime, |engine| run_on(engine, level, &<$ideals>::NEW, method, job))
                })
            }
            Level { verifier: &verify::$item, run }
        };
    )+};
}

levels! {
    /// Level I: secret keys of 270 bytes.
    LEVEL_1 = P324, Widths1, 192;
    /// Level III: secret keys of 417 bytes.
    LEVEL_3 = P500, Widths3, 1451;
    /// Level V: secret keys of 549 bytes.
    LEVEL_5 = P664, Widths5, 1308;
}

impl Level {
    /// The verifier of this level, which knows its name and its other sizes.
    pub const fn verifier(&self) -> &'static verify::Level {
        self.verifier
    }

    /// The bytes in a secret key, which starts with its public key.
    pub const fn secret_key_len(&self) -> usize {
        key::secret_len(self.verifier)
    }

    /// Derives a secret key from a secret, uniformly random seed. Both paces give the same key.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::RetriesExhausted`].
    pub fn generate(
        &self,
        backend: Backend,
        pace: Pace,
        seed: &[u8; 32],
        secret: &mut [u8],
    ) -> Result<(), Error> {
        require_len(secret, self.secret_key_len(), Part::Output)?;
        (self.run)(backend, pace, Job::Generate { seed, secret }).inspect_err(|_| wipe(secret))
    }

    /// Copies the public key from a secret key that was generated or has been checked.
    ///
    /// # Errors
    /// [`Error::WrongLength`].
    pub fn public_key(&self, secret: &[u8], public: &mut [u8]) -> Result<(), Error> {
        require_len(secret, self.secret_key_len(), Part::SecretKey)?;
        require_len(public, self.verifier.key_len(), Part::Output)?;
        public.copy_from_slice(&secret[..public.len()]);
        // Public: the public key.
        declassify_slice(public);
        Ok(())
    }

    /// Validates a secret key, by deriving all the rest of it from its ideal.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::MalformedKey`].
    pub fn check_secret_key(
        &self,
        backend: Backend,
        pace: Pace,
        secret: &[u8],
    ) -> Result<(), Error> {
        require_len(secret, self.secret_key_len(), Part::SecretKey)?;
        (self.run)(backend, pace, Job::Check { secret })
    }

    /// Signs with a key that was generated or has been checked. `random` is 32 fresh bytes, or
    /// zeros for the deterministic signature.
    ///
    /// # Errors
    /// [`Error::WrongLength`], [`Error::MessageChanged`], [`Error::FaultDetected`] or
    /// [`Error::RetriesExhausted`].
    pub fn sign(
        &self,
        backend: Backend,
        pace: Pace,
        secret: &[u8],
        message: &[u8],
        random: &[u8; 32],
        signature: &mut [u8],
    ) -> Result<(), Error> {
        require_len(secret, self.secret_key_len(), Part::SecretKey)?;
        require_len(signature, self.verifier.signature_len(), Part::Output)?;
        let request = sign::Request {
            secret,
            message,
            random,
        };
        (self.run)(backend, pace, Job::Sign { request, signature }).inspect_err(|_| wipe(signature))
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.verifier.fmt(f)
    }
}
