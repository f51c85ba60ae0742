//! The side of the interface that schemes implement. Not part of the public interface.
//!
//! Each operation takes its [`Machine`], so tests and benchmarks reach all of them in one build.
//! Lengths, contexts and blank public keys are checked before these calls. Verification makes every
//! other check itself, because the borrowed-bytes functions pass it keys and signatures unseen. An
//! operation on a secret wipes its own stack, and leaves no candidate in its output if it fails.

pub use pqseal_cpu::Machine;
use pqseal_cpu::{barrier, declassify, with_wiped_stack};

pub use crate::error::require_len;
use crate::error::wrong_length;
pub use crate::random::with_random;
use crate::{Error, Part, Prehashed};

/// The random input that asks for the deterministic signature.
pub const DETERMINISTIC: &[u8; 32] = &[0; 32];

/// [`with_wiped_stack`] for work that may fail. A result is mostly unused bytes, which could carry
/// out what lay on that stack. So only a reference to a constant leaves it.
#[inline(always)]
pub fn try_with_wiped_stack<Depth>(work: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
    let failure = with_wiped_stack::<Depth, _>(|| match work() {
        Ok(()) => None,
        Err(Error::MalformedKey) => Some(&Error::MalformedKey),
        Err(Error::RetriesExhausted) => Some(&Error::RetriesExhausted),
        Err(Error::MessageChanged) => Some(&Error::MessageChanged),
        Err(Error::FaultDetected) => Some(&Error::FaultDetected),
        Err(other) => {
            debug_assert!(false, "{other:?} needs an arm of its own");
            Some(&Error::Unspecified)
        }
    });
    failure.copied().map_or(Ok(()), Err)
}

/// Compares two readings of a value, which may be secret, that only a fault can make differ.
#[inline]
pub fn require_unchanged<const N: usize>(before: &[u8; N], now: &[u8; N]) -> Result<(), Error> {
    let pairs = before.iter().zip(core::hint::black_box(now));
    let difference = barrier(pairs.fold(0, |any, (a, b)| any | a ^ b).into());
    // Public: they are equal whatever the secret is, unless there was a fault.
    declassify(difference == 0)
        .then_some(())
        .ok_or(Error::FaultDetected)
}

/// A value that starts blank and is filled through `&mut`.
pub trait Zero: Clone + Send + Sync + 'static {
    /// The blank value.
    const ZERO: Self;
}

impl Zero for () {
    const ZERO: Self = ();
}

impl Zero for u8 {
    const ZERO: Self = 0;
}

impl<T: Zero, const N: usize> Zero for [T; N] {
    const ZERO: Self = [T::ZERO; N];
}

/// `[u8; N]`.
pub trait Bytes: Zero + AsRef<[u8]> + AsMut<[u8]> {
    /// `N`.
    const LEN: usize;

    /// Borrows `bytes` as an array, if the length is right.
    fn exactly(bytes: &[u8], part: Part) -> Result<&Self, Error>;

    /// The same for a buffer to write to.
    fn output(bytes: &mut [u8]) -> Result<&mut Self, Error>;
}

impl<const N: usize> Bytes for [u8; N] {
    const LEN: usize = N;

    fn exactly(bytes: &[u8], part: Part) -> Result<&Self, Error> {
        bytes.try_into().or(Err(wrong_length(part, N, bytes.len())))
    }

    fn output(bytes: &mut [u8]) -> Result<&mut Self, Error> {
        let error = wrong_length(Part::Output, N, bytes.len());
        bytes.try_into().or(Err(error))
    }
}

/// Borrows a raw public key that has the right length and is not blank.
pub fn public_key_bytes<S: VerifyOps>(bytes: &[u8]) -> Result<&S::PublicKeyBytes, Error> {
    let key = Bytes::exactly(bytes, Part::PublicKey)?;
    refuse_blank(bytes).map(|()| key)
}

/// Erased or zeroed memory is no public key, whatever a scheme's standard says: under ML-DSA's,
/// anyone could sign for it.
pub(crate) fn refuse_blank(public: &[u8]) -> Result<(), Error> {
    match public {
        [fill @ (0x00 | 0xff), rest @ ..] if rest.iter().all(|byte| byte == fill) => {
            Err(Error::MalformedKey)
        }
        _ => Ok(()),
    }
}

/// A context that is short enough for its scheme.
#[derive(Clone, Copy)]
pub struct Context<'a>(&'a [u8]);

impl<'a> Context<'a> {
    /// No context.
    pub const EMPTY: Self = Self(&[]);

    /// Checks the length.
    #[inline]
    pub fn at_most(max: usize, bytes: &'a [u8]) -> Result<Self, Error> {
        let actual = bytes.len();
        if actual > max {
            return Err(Error::ContextTooLong { max, actual });
        }
        Ok(Self(bytes))
    }

    /// The context.
    pub fn bytes(self) -> &'a [u8] {
        self.0
    }
}

/// A key's bytes, and what preparing it computed if it is prepared.
pub struct Key<'a, B, C> {
    /// The encoded key.
    pub bytes: &'a B,
    /// The result of `prepare_public` or `prepare_secret` on `bytes`.
    pub cache: Option<&'a C>,
}

impl<B, C> Copy for Key<'_, B, C> {}

impl<B, C> Clone for Key<'_, B, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, B, C> Key<'a, B, C> {
    /// A key that is not prepared.
    pub fn plain(bytes: &'a B) -> Self {
        Self { bytes, cache: None }
    }

    /// A prepared key.
    pub fn prepared(bytes: &'a B, cache: &'a C) -> Self {
        let cache = Some(cache);
        Self { bytes, cache }
    }
}

/// A public key of `S`.
pub type PublicKey<'a, S> =
    Key<'a, <S as VerifyOps>::PublicKeyBytes, <S as VerifyOps>::PublicCache>;

/// A secret key of `S` that `generate` made or `import` accepted.
pub type SecretKey<'a, S> = Key<'a, <S as SignOps>::SecretKeyBytes, <S as SignOps>::SecretCache>;

/// The state of an operation that is reading its message.
pub trait Absorb: Clone + Send + Sync {
    /// Takes the next piece of the message.
    fn absorb(&mut self, chunk: &[u8]);
}

/// Verification.
pub trait VerifyOps: Sized {
    /// An encoded public key.
    type PublicKeyBytes: Bytes;
    /// An encoded signature.
    type SignatureBytes: Bytes;
    /// What a prepared public key keeps.
    type PublicCache: Zero;
    /// A verification or signature in progress. It holds no secret.
    type MessageState: Absorb;

    /// Refuses a malformed public key.
    fn check_public_key(key: &Self::PublicKeyBytes) -> Result<(), Error>;

    /// Refuses a malformed signature.
    fn check_signature(signature: &Self::SignatureBytes) -> Result<(), Error>;

    /// Fills `cache` for a key that `check_public_key` accepts.
    fn prepare_public(machine: Machine, key: &Self::PublicKeyBytes, cache: &mut Self::PublicCache);

    /// Does what comes before the message.
    fn start_verify(
        machine: Machine,
        key: PublicKey<'_, Self>,
        context: Context<'_>,
        signature: &Self::SignatureBytes,
    ) -> Result<Self::MessageState, Error>;

    /// Gives the verdict, for the key and signature that `start_verify` had.
    fn finish_verify(
        machine: Machine,
        key: PublicKey<'_, Self>,
        state: Self::MessageState,
        signature: &Self::SignatureBytes,
    ) -> Result<(), Error>;

    /// Verifies a whole message.
    fn verify(
        machine: Machine,
        key: PublicKey<'_, Self>,
        message: &[u8],
        context: Context<'_>,
        signature: &Self::SignatureBytes,
    ) -> Result<(), Error> {
        let mut state = Self::start_verify(machine, key, context, signature)?;
        state.absorb(message);
        Self::finish_verify(machine, key, state, signature)
    }
}

/// Key generation and signing.
pub trait SignOps: VerifyOps {
    /// An expanded secret key.
    type SecretKeyBytes: Bytes;
    /// The input of key generation.
    type ShortKeyBytes: Bytes;
    /// What a prepared secret key keeps. It wipes itself on drop.
    type SecretCache: Zero;

    /// Derives the input of key generation from a 32-byte seed.
    fn short_key_from_seed(machine: Machine, seed: &[u8; 32], short: &mut Self::ShortKeyBytes);

    /// Generates a key pair.
    fn generate(
        machine: Machine,
        short: &Self::ShortKeyBytes,
        secret: &mut Self::SecretKeyBytes,
        public: &mut Self::PublicKeyBytes,
    ) -> Result<(), Error>;

    /// Validates a secret key and recomputes its public key.
    fn import(
        machine: Machine,
        secret: &Self::SecretKeyBytes,
        public: &mut Self::PublicKeyBytes,
    ) -> Result<(), Error>;

    /// Fills `cache` for a valid key.
    fn prepare_secret(machine: Machine, key: &Self::SecretKeyBytes, cache: &mut Self::SecretCache);

    /// Signs a whole message.
    fn sign(
        machine: Machine,
        key: SecretKey<'_, Self>,
        message: &[u8],
        context: Context<'_>,
        random: &[u8; 32],
        signature: &mut Self::SignatureBytes,
    ) -> Result<(), Error>;
}

/// Searches that stop at their first success.
pub trait VartimeOps: SignOps {
    /// Gives the key pair that `generate` does.
    fn generate_vartime(
        machine: Machine,
        short: &Self::ShortKeyBytes,
        secret: &mut Self::SecretKeyBytes,
        public: &mut Self::PublicKeyBytes,
    ) -> Result<(), Error>;

    /// Accepts the keys that `import` does.
    fn import_vartime(
        machine: Machine,
        secret: &Self::SecretKeyBytes,
        public: &mut Self::PublicKeyBytes,
    ) -> Result<(), Error>;

    /// Signs a whole message, with no context.
    fn sign_vartime(
        machine: Machine,
        key: SecretKey<'_, Self>,
        message: &[u8],
        random: &[u8; 32],
        signature: &mut Self::SignatureBytes,
    ) -> Result<(), Error>;
}

/// Signing a message that comes in pieces.
pub trait StreamOps: SignOps {
    /// Does what comes before the message. `finish_verify` also takes the state.
    fn start_sign(
        machine: Machine,
        key: &Self::SecretKeyBytes,
        context: Context<'_>,
    ) -> Self::MessageState;

    /// Signs, with the key that `start_sign` had.
    fn finish_sign(
        machine: Machine,
        key: SecretKey<'_, Self>,
        state: Self::MessageState,
        random: &[u8; 32],
        signature: &mut Self::SignatureBytes,
    ) -> Result<(), Error>;
}

/// Signatures over a digest.
pub trait PreHashOps: SignOps {
    /// Signs a digest.
    fn sign_prehashed(
        machine: Machine,
        key: SecretKey<'_, Self>,
        digest: &Prehashed,
        context: Context<'_>,
        random: &[u8; 32],
        signature: &mut Self::SignatureBytes,
    ) -> Result<(), Error>;

    /// Verifies the signature of a digest.
    fn verify_prehashed(
        machine: Machine,
        key: PublicKey<'_, Self>,
        digest: &Prehashed,
        context: Context<'_>,
        signature: &Self::SignatureBytes,
    ) -> Result<(), Error>;
}

/// Fills a buffer with the bytes of a signature from an offset on.
pub type ReadSignature<'a> = &'a mut dyn FnMut(usize, &mut [u8]) -> Result<(), Error>;

/// External mu.
pub trait MuOps: SignOps {
    /// Starts the hash that gives mu.
    fn start_mu(
        machine: Machine,
        key: PublicKey<'_, Self>,
        context: Context<'_>,
    ) -> Self::MessageState;

    /// Ends that hash.
    fn finish_mu(state: Self::MessageState) -> [u8; 64];

    /// Signs mu.
    fn sign_mu(
        machine: Machine,
        key: SecretKey<'_, Self>,
        mu: &[u8; 64],
        random: &[u8; 32],
        signature: &mut Self::SignatureBytes,
    ) -> Result<(), Error>;

    /// The mu under which `sign_prehashed` signs a digest.
    fn prehashed_mu(
        machine: Machine,
        key: PublicKey<'_, Self>,
        digest: &Prehashed,
        context: Context<'_>,
    ) -> [u8; 64];

    /// Verifies a signature of mu that is not in memory. Reads no byte of it twice.
    fn verify_stored(
        machine: Machine,
        key: &Self::PublicKeyBytes,
        mu: &[u8; 64],
        read: ReadSignature<'_>,
    ) -> Result<(), Error>;

    /// Verifies the signature of mu.
    fn verify_mu(
        machine: Machine,
        key: PublicKey<'_, Self>,
        mu: &[u8; 64],
        signature: &Self::SignatureBytes,
    ) -> Result<(), Error>;
}
