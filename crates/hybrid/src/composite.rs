//! The two halves as one scheme. In every encoding ML-DSA's part comes first.
//!
//! | encoding | what follows ML-DSA's |
//! |---|---|
//! | public key | the Ed25519 public key |
//! | signature | the Ed25519 signature |
//! | short key, which is the RFC's private key | the Ed25519 seed |
//! | expanded key, which is our own | that seed, then the Ed25519 public key |

use core::marker::PhantomData;

use pqseal_cpu::{declassify, wipe};
use pqseal_scheme::ops::{
    Absorb, Bytes, Context, Key, Machine, PublicKey, SecretKey, SignOps, StreamOps, VerifyOps,
    Zero, public_key_bytes,
};
use pqseal_scheme::{Error, OidScheme, Part, Scheme, SigningScheme, Status, StreamingScheme};

use crate::ed25519::{self, Point};
use crate::message::{Label, Representative};

/// The parameter set `M` of ML-DSA together with Ed25519.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WithEd25519<M>(PhantomData<M>);

/// A parameter set of ML-DSA that the RFC pairs with Ed25519, and the encodings of the pair.
pub trait Half: SigningScheme<ShortKeyBytes = [u8; 32]> {
    const HYBRID_NAME: &'static str;
    const HYBRID_OID: &'static str;
    /// Also ML-DSA's context, so that its half is no plain signature of M'.
    const LABEL: &'static Label;
    type Public: Bytes;
    type Secret: Bytes;
    type Signature: Bytes;
}

/// What ML-DSA keeps for a prepared public key, and the decoded Ed25519 public key.
pub struct Cache<C>(C, Option<Point>);

impl<C: Clone> Clone for Cache<C> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1)
    }

    /// Without the copy on the stack that the derived one makes.
    fn clone_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
        self.1 = other.1;
    }
}

impl<C: Zero> Zero for Cache<C> {
    const ZERO: Self = Self(C::ZERO, None);
}

const SIZED: &str = "an encoding is as long as its parts";

fn split<A: Bytes, const N: usize>(bytes: &[u8]) -> (&A, &[u8; N]) {
    let (first, last) = bytes.split_last_chunk().expect(SIZED);
    (A::exactly(first, Part::Output).expect(SIZED), last)
}

fn split_mut<A: Bytes, const N: usize>(bytes: &mut [u8]) -> (&mut A, &mut [u8; N]) {
    let (first, last) = bytes.split_last_chunk_mut().expect(SIZED);
    (A::output(first).expect(SIZED), last)
}

/// ML-DSA's expanded key, the Ed25519 seed and the Ed25519 public key.
fn split_secret<M: Half>(secret: &M::Secret) -> (&M::SecretKeyBytes, &[u8; 32], &[u8; 32]) {
    let (ml_dsa, pair) = split::<_, 64>(secret.as_ref());
    let (seed, public) = split(pair);
    (ml_dsa, seed, public)
}

impl<M: Half> Scheme for WithEd25519<M> {
    const NAME: &'static str = M::HYBRID_NAME;
    const STATUS: Status = Status::Standard;
    const MAX_CONTEXT_LEN: usize = 255;
    const ASSIGNED_OID: Option<&'static str> = Some(M::HYBRID_OID);
}

impl<M: Half> OidScheme for WithEd25519<M> {
    const BARE_SHORT_KEY: bool = true;
}

impl<M: Half> SigningScheme for WithEd25519<M> {}
impl<M: Half> StreamingScheme for WithEd25519<M> {}

impl<M: Half> VerifyOps for WithEd25519<M> {
    type PublicKeyBytes = M::Public;
    type SignatureBytes = M::Signature;
    type PublicCache = Cache<M::PublicCache>;
    type MessageState = Representative;

    fn check_public_key(key: &M::Public) -> Result<(), Error> {
        let (ml_dsa, public) = split::<M::PublicKeyBytes, 32>(key.as_ref());
        M::check_public_key(public_key_bytes::<M>(ml_dsa.as_ref())?)?;
        ed25519::decode(public).map(drop)
    }

    fn check_signature(signature: &M::Signature) -> Result<(), Error> {
        M::check_signature(split::<_, 64>(signature.as_ref()).0)
    }

    fn prepare_public(machine: Machine, key: &M::Public, cache: &mut Self::PublicCache) {
        let (ml_dsa, public) = split(key.as_ref());
        M::prepare_public(machine, ml_dsa, &mut cache.0);
        cache.1 = ed25519::decode(public).ok();
    }

    fn start_verify(
        _: Machine,
        _: PublicKey<'_, Self>,
        context: Context<'_>,
        _: &M::Signature,
    ) -> Result<Representative, Error> {
        Ok(Representative::start(M::LABEL, context))
    }

    fn finish_verify(
        machine: Machine,
        key: PublicKey<'_, Self>,
        mut state: Representative,
        signature: &M::Signature,
    ) -> Result<(), Error> {
        let (ml_dsa, public) = split::<M::PublicKeyBytes, 32>(key.bytes.as_ref());
        // Either half may be blank on its own, and would then leave the other to stand alone.
        let bytes = public_key_bytes::<M>(ml_dsa.as_ref())?;
        let point = key.cache.and_then(|cache| cache.1);
        let point = point.map_or_else(|| ed25519::decode(public), Ok)?;
        let cache = key.cache.map(|cache| &cache.0);
        let (ml_dsa, label) = (Key { bytes, cache }, Context::new::<M>(M::LABEL)?);
        let ((first, second), message) = (split(signature.as_ref()), state.finish());
        M::verify(machine, ml_dsa, message, label, first)?;
        ed25519::verify(&point, message, second)
    }
}

impl<M: Half> SignOps for WithEd25519<M> {
    type SecretKeyBytes = M::Secret;
    type ShortKeyBytes = [u8; 64];
    type SecretCache = M::SecretCache;

    fn short_key_from_seed(_: Machine, seed: &[u8; 32], short: &mut [u8; 64]) {
        ed25519::split_seed(M::LABEL, seed, short);
    }

    fn generate(
        machine: Machine,
        short: &[u8; 64],
        secret: &mut M::Secret,
        public: &mut M::Public,
    ) -> Result<(), Error> {
        let (xi, seed) = split(short);
        let (ml_dsa_secret, pair) = split_mut::<_, 64>(secret.as_mut());
        let (ml_dsa_public, public) = split_mut(public.as_mut());
        M::generate(machine, xi, ml_dsa_secret, ml_dsa_public)?;
        ed25519::derive_public(seed, public);
        pair[..32].copy_from_slice(seed);
        pair[32..].copy_from_slice(public);
        Ok(())
    }

    fn import(machine: Machine, secret: &M::Secret, public: &mut M::Public) -> Result<(), Error> {
        let (ml_dsa_secret, seed, stored) = split_secret::<M>(secret);
        let (ml_dsa_public, public) = split_mut(public.as_mut());
        M::import(machine, ml_dsa_secret, ml_dsa_public)?;
        public_key_bytes::<M>(ml_dsa_public.as_ref())?;
        ed25519::derive_public(seed, public);
        // Public: a copy of the public key.
        let agrees = *public == declassify(*stored);
        agrees.then_some(()).ok_or(Error::MalformedKey)
    }

    fn prepare_secret(machine: Machine, key: &M::Secret, cache: &mut Self::SecretCache) {
        M::prepare_secret(machine, split_secret::<M>(key).0, cache);
    }

    fn sign(
        machine: Machine,
        key: SecretKey<'_, Self>,
        message: &[u8],
        context: Context<'_>,
        random: &[u8; 32],
        signature: &mut M::Signature,
    ) -> Result<(), Error> {
        let mut state = Self::start_sign(machine, key.bytes, context);
        state.absorb(message);
        Self::finish_sign(machine, key, state, random, signature)
    }
}

impl<M: Half> StreamOps for WithEd25519<M> {
    fn start_sign(_: Machine, _: &M::Secret, context: Context<'_>) -> Representative {
        Representative::start(M::LABEL, context)
    }

    fn finish_sign(
        machine: Machine,
        key: SecretKey<'_, Self>,
        mut state: Representative,
        random: &[u8; 32],
        signature: &mut M::Signature,
    ) -> Result<(), Error> {
        let ((bytes, seed, public), cache) = (split_secret::<M>(key.bytes), key.cache);
        let (ml_dsa, label) = (Key { bytes, cache }, Context::new::<M>(M::LABEL)?);
        let ((first, second), message) = (split_mut(signature.as_mut()), state.finish());
        M::sign(machine, ml_dsa, message, label, random, first)?;
        ed25519::sign(seed, public, message, second).inspect_err(|_| wipe(signature.as_mut()))
    }
}
