//! A scheme's operations on a public key, with the scheme's types erased.

use alloc::boxed::Box;
use core::any::Any;

use pqseal_scheme::ops::{Absorb, Bytes, Context, Key, Machine, PublicKey, Zero};
use pqseal_scheme::{
    Error, ExternalMuScheme, Fingerprint, Part, PreHashScheme, Prehashed, Scheme, VerifyingKey,
};

/// A key, which only the functions of its own row are given.
pub type Erased = dyn Any + Send + Sync;

pub fn typed<T: 'static>(key: &Erased) -> &T {
    key.downcast_ref().expect("a key stays with its scheme")
}

/// An operation that is reading its message, and then takes `I` and gives `O`.
pub trait Pending<I, O>: Send + Sync {
    fn update(&mut self, chunk: &[u8]);
    fn finish(self: Box<Self>, input: I) -> O;
}

pub type Verifying<'a> = Box<dyn Pending<(), Result<(), Error>> + 'a>;
pub type HashingMu = Box<dyn Pending<(), [u8; 64]>>;

/// A scheme's state, and what ends it.
struct Hashing<M, F>(M, F);

impl<M: Absorb, O, F: FnOnce(M) -> O + Send + Sync> Pending<(), O> for Hashing<M, F> {
    fn update(&mut self, chunk: &[u8]) {
        self.0.absorb(chunk);
    }

    fn finish(self: Box<Self>, (): ()) -> O {
        (self.1)(self.0)
    }
}

/// A prepared key. `PreparedVerifyingKey` would borrow a `Signature`, and callers have only bytes.
struct Prepared<S: Scheme>(S::PublicKeyBytes, S::PublicCache);

fn key<S: Scheme>(erased: &Erased) -> PublicKey<'_, S> {
    let Prepared::<S>(bytes, cache) = typed(erased);
    Key::prepared(bytes, cache)
}

pub fn load<S: Scheme>(raw: &[u8]) -> Result<(Box<Erased>, Fingerprint), Error> {
    let fingerprint = VerifyingKey::<S>::from_slice(raw)?.fingerprint();
    let mut key = Box::new(const { Prepared::<S>(Zero::ZERO, Zero::ZERO) });
    key.0.as_mut().copy_from_slice(raw);
    S::prepare_public(Machine::best(), &key.0, &mut key.1);
    Ok((key, fingerprint))
}

pub fn check_signature<S: Scheme>(raw: &[u8]) -> Result<(), Error> {
    S::check_signature(Bytes::exactly(raw, Part::Signature)?)
}

pub fn start_verify<'a, S: Scheme>(
    erased: &'a Erased,
    signature: &'a [u8],
    context: &[u8],
) -> Result<Verifying<'a>, Error> {
    let (key, signature) = (
        key::<S>(erased),
        Bytes::exactly(signature, Part::Signature)?,
    );
    S::check_signature(signature)?;
    let state = S::start_verify(Machine::best(), key, Context::new::<S>(context)?, signature)?;
    let finish = move |state| S::finish_verify(Machine::best(), key, state, signature);
    Ok(Box::new(Hashing(state, finish)))
}

pub fn verify_prehashed<S: PreHashScheme>(
    erased: &Erased,
    digest: &Prehashed,
    context: &[u8],
    signature: &[u8],
) -> Result<(), Error> {
    let (key, signature) = (
        key::<S>(erased),
        Bytes::exactly(signature, Part::Signature)?,
    );
    let context = Context::new::<S>(context)?;
    S::verify_prehashed(Machine::best(), key, digest, context, signature)
}

pub fn start_mu<S: ExternalMuScheme>(erased: &Erased, context: &[u8]) -> Result<HashingMu, Error> {
    let state = S::start_mu(
        Machine::best(),
        key::<S>(erased),
        Context::new::<S>(context)?,
    );
    Ok(Box::new(Hashing(state, S::finish_mu)))
}
