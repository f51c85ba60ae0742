//! The signer of one-dimensional SQIsign, with the torsion from extension fields of the AprèsSQI
//! paper. It signs every format on the primes p1973, p7, p4 and p248.
//!
//! **For research only.** This signer takes **variable time**: how long it runs, and which memory it
//! touches, depend on the secret key. It leaves secret temporaries on the heap. The scheme is below
//! its claimed level, and nothing here has been audited.
//!
//! ```no_run
//! use pqseal_sqisign_sign::one_dim::{Backend, Signer};
//! use pqseal_sqisign_verify::one_dim::P7_SEEDED;
//!
//! const SIGNER: Signer = Signer::new(&P7_SEEDED);
//! let (mut secret, mut public) = ([0; SIGNER.secret_key_len()], [0; 64]);
//! SIGNER.generate_vartime(Backend::best(), &[7; 32], &mut secret, &mut public)?;
//!
//! let mut signature = [0; 175];
//! SIGNER.sign_vartime(Backend::best(), &secret, b"firmware", &[0; 32], &mut signature)?;
//! P7_SEEDED.verify(&public, b"firmware", &signature)?;
//! # Ok::<(), pqseal_scheme::Error>(())
//! ```

#[cfg(test)]
mod faults;
mod frame;
mod key;
mod numbers;
mod plan;
mod protocol;
mod setting;
mod tables;
mod walker;

use core::hint::black_box;

pub use pqseal_cpu::Backend;
use pqseal_scheme::ops::{require_len, try_with_wiped_stack};
use pqseal_scheme::{Error, Part};
use pqseal_sqisign_verify::one_dim::Format;
use pqseal_sqisign_verify::one_dim::signing::Degrees;
use zeroize::Zeroizing;

use self::key::SecretKey;
use self::protocol::with_curves;
use self::setting::Setting;
#[cfg(feature = "testing")]
pub use self::tables::{Table, unhex};
use crate::message::{Message, hash_of};

/// Goes into the randomness of a signature. Two responses to one commitment reveal the key, so it
/// must rise with any change to what the signer outputs, such as a new table.
const VERSION: u8 = 1;

/// Fresh starts after a failed step.
const ATTEMPTS: u32 = 4;

/// More than an optimised operation uses, and leaves room on a thread of 512 KiB.
type Depth = [u8; 416 << 10];

/// Key generation and signing for one format, in variable time.
///
/// The formats of one prime share their secret keys.
#[derive(Clone, Copy, Debug)]
pub struct Signer(&'static Format);

impl Signer {
    /// The signer of `format`. If its prime has no table, as at round 1's levels III and V, every
    /// operation gives [`Error::WrongAlgorithm`].
    pub const fn new(format: &'static Format) -> Self {
        Self(format)
    }

    /// The bytes in a secret key.
    pub const fn secret_key_len(self) -> usize {
        SecretKey::len(&Degrees::of(self.0))
    }

    /// Derives a key pair from a secret, uniformly random `seed`.
    ///
    /// # Errors
    /// [`Error::WrongLength`] for a buffer, or [`Error::RetriesExhausted`].
    pub fn generate_vartime(
        self,
        backend: Backend,
        seed: &[u8; 32],
        secret: &mut [u8],
        public: &mut [u8],
    ) -> Result<(), Error> {
        require_len(secret, self.secret_key_len(), Part::Output)?;
        require_len(public, self.0.key_len(), Part::Output)?;
        self.run(|setting| {
            let mut prime = [0; 32];
            setting.order.p().write_le_bytes(&mut prime);
            let mut rng = hash_of(backend, &[b"pqseal sqisign-1d key", &prime, seed]).finish();
            let key = with_curves(backend, setting, &mut |curves| {
                (0..ATTEMPTS).find_map(|_| curves.generate(&mut rng, public))
            });
            key.ok_or(Error::RetriesExhausted)?.write(setting, secret);
            Ok(())
        })
    }

    /// Validates a secret key, and writes its public key.
    ///
    /// The key's walk is followed, and an endomorphism that its quaternion predicts is computed on
    /// the last curve. That costs about half as much as a signature.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::MalformedKey`].
    pub fn import_vartime(
        self,
        backend: Backend,
        secret: &[u8],
        public: &mut [u8],
    ) -> Result<(), Error> {
        require_len(secret, self.secret_key_len(), Part::SecretKey)?;
        require_len(public, self.0.key_len(), Part::Output)?;
        self.run(|setting| {
            let key = SecretKey::read(setting, secret).ok_or(Error::MalformedKey)?;
            let mut rng = hash_of(backend, &[b"pqseal sqisign-1d import"]).finish();
            with_curves(backend, setting, &mut |curves| {
                curves.validate(&key, &mut rng, public)
            })
            .ok_or(Error::MalformedKey)
        })
    }

    /// Signs, and verifies the signature before it returns. Zeros in `random` give the
    /// deterministic signature.
    ///
    /// # Errors
    /// [`Error::WrongLength`], [`Error::MalformedKey`] or [`Error::RetriesExhausted`]. The last is
    /// also what a key gives that [`import_vartime`](Self::import_vartime) would refuse for its
    /// walk. After an error `signature` holds no candidate.
    pub fn sign_vartime(
        self,
        backend: Backend,
        secret: &[u8],
        message: &[u8],
        random: &[u8; 32],
        signature: &mut [u8],
    ) -> Result<(), Error> {
        require_len(secret, self.secret_key_len(), Part::SecretKey)?;
        require_len(signature, self.0.signature_len(), Part::Output)?;
        self.run(|setting| {
            // Like the message, the key may lie in a mapped file.
            let secret = &*black_box(Zeroizing::new(secret.to_vec()));
            let key = SecretKey::read(setting, secret).ok_or(Error::MalformedKey)?;
            // Each commitment comes from this stream, so it belongs to one message, and so to one
            // challenge. The name ends at the zero, and the key's length follows from it.
            let name = self.0.name().as_bytes();
            let inputs = hash_of(backend, &[name, &[0, VERSION], secret, random]);
            let message = &Message::new(inputs, message);
            let mut rng = message.hash().clone().finish();
            let signed = with_curves(backend, setting, &mut |curves| {
                (0..ATTEMPTS).find_map(|_| curves.sign(&key, message, &mut rng, signature))
            });
            signed.ok_or_else(|| {
                signature.fill(0);
                message.failure()
            })
        })
    }

    fn run(self, work: impl FnOnce(&Setting) -> Result<(), Error>) -> Result<(), Error> {
        let setting = Setting::new(self.0).ok_or(Error::WrongAlgorithm)?;
        try_with_wiped_stack::<Depth>(|| work(&setting))
    }
}
