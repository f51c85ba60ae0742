//! A scheme's operations on slices. Only this file is compiled for each scheme, so it does little
//! more than change types.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::any::Any;
use core::mem;

use pqseal_scheme::ops::{Absorb, Bytes, Context, Key, Machine, Zero, public_key_bytes};
use pqseal_scheme::text::Secret;
use pqseal_scheme::{
    Error, ExternalMuScheme, Part, PreHashScheme, Prehashed, Scheme, SigningScheme, StreamingScheme,
};

use super::error::AnyError;

/// A valid key and its cache, which only the functions of its own row are given. Both are made on
/// the heap, so a secret one leaves no copy on the stack.
pub struct Prepared {
    pub bytes: Secret,
    cache: Box<dyn Any + Send + Sync>,
}

impl Prepared {
    fn new<B: Bytes, C: Zero>(bytes: Secret, prepare: fn(Machine, &B, &mut C)) -> Self {
        let mut cache = Box::new(C::ZERO);
        prepare(Machine::best(), array(&bytes), &mut cache);
        Self { bytes, cache }
    }

    fn typed<B: Bytes, C: Zero>(&self) -> Key<'_, B, C> {
        let cache = self.cache.downcast_ref();
        Key::prepared(array(&self.bytes), cache.expect("a key stays with its row"))
    }
}

fn array<B: Bytes>(bytes: &[u8]) -> &B {
    B::exactly(bytes, Part::Output).expect("the length is the row's")
}

fn array_mut<B: Bytes>(bytes: &mut [u8]) -> &mut B {
    B::output(bytes).expect("the length is the row's")
}

/// An operation that is reading its message, and then takes `I` and gives `O`.
pub trait Pending<I, O>: Send + Sync {
    fn update(&mut self, chunk: &[u8]);
    fn finish(self: Box<Self>, input: &I) -> O;
}

pub type Checked = Result<(), Error>;
pub type Signed = Result<Vec<u8>, AnyError>;
pub type Verifying<'a> = Box<dyn Pending<(), Checked> + 'a>;
pub type HashingMu = Box<dyn Pending<(), [u8; 64]>>;
pub type Streaming<'a> = Box<dyn Pending<[u8; 32], Signed> + 'a>;

/// A scheme's state, and what ends it.
struct Hashing<M, F>(M, F);

impl<M: Absorb, I, O, F: FnOnce(M, &I) -> O + Send + Sync> Pending<I, O> for Hashing<M, F> {
    fn update(&mut self, chunk: &[u8]) {
        self.0.absorb(chunk);
    }

    fn finish(self: Box<Self>, input: &I) -> O {
        (self.1)(self.0, input)
    }
}

pub fn load_public<S: Scheme>(raw: &[u8]) -> Result<Prepared, Error> {
    S::check_public_key(public_key_bytes::<S>(raw)?)?;
    Ok(Prepared::new(Secret::new(raw.into()), S::prepare_public))
}

pub fn check_signature<S: Scheme>(raw: &[u8]) -> Checked {
    S::check_signature(Bytes::exactly(raw, Part::Signature)?)
}

/// For a signature that `check_signature` has passed.
pub fn start_verify<'a, S: Scheme>(
    key: &'a Prepared,
    signature: &'a [u8],
    context: Context<'_>,
) -> Result<Verifying<'a>, Error> {
    let (on, key, signature) = (Machine::best(), key.typed(), array(signature));
    let state = S::start_verify(on, key, context, signature)?;
    let finish = move |state, _: &()| S::finish_verify(on, key, state, signature);
    Ok(Box::new(Hashing(state, finish)))
}

pub fn verify_prehashed<S: PreHashScheme>(
    key: &Prepared,
    digest: &Prehashed,
    context: &[u8],
    signature: &[u8],
) -> Checked {
    let signature = Bytes::exactly(signature, Part::Signature)?;
    let context = Context::new::<S>(context)?;
    S::verify_prehashed(Machine::best(), key.typed(), digest, context, signature)
}

pub fn start_mu<S: ExternalMuScheme>(key: &Prepared, context: Context<'_>) -> HashingMu {
    let state = S::start_mu(Machine::best(), key.typed(), context);
    Box::new(Hashing(state, |state, _: &()| S::finish_mu(state)))
}

pub fn short_key<S: SigningScheme>(seed: &[u8; 32], short: &mut [u8]) {
    S::short_key_from_seed(Machine::best(), seed, array_mut(short));
}

pub fn generate<S: SigningScheme>(short: &[u8], secret: &mut [u8], public: &mut [u8]) -> Checked {
    let short = Bytes::exactly(short, Part::ShortKey)?;
    S::generate(Machine::best(), short, array_mut(secret), array_mut(public))
}

pub fn import<S: SigningScheme>(secret: &[u8], public: &mut [u8]) -> Checked {
    let secret = Bytes::exactly(secret, Part::SecretKey)?;
    S::import(Machine::best(), secret, array_mut(public))
}

pub fn prepare_secret<S: SigningScheme>(secret: Secret) -> Prepared {
    Prepared::new(secret, S::prepare_secret)
}

/// A secret key and its public key.
pub type Pair<'a> = [&'a Prepared; 2];

/// The signature of `len` bytes that `sign` writes, if `verify` accepts it.
fn release(
    len: usize,
    sign: &dyn Fn(&mut [u8]) -> Checked,
    verify: &dyn Fn(&[u8]) -> Checked,
) -> Signed {
    let mut signature = Secret::new(vec![0; len]);
    sign(&mut signature)?;
    verify(&signature).or(Err(AnyError::Withheld))?;
    Ok(mem::take(&mut signature))
}

pub fn sign_whole<S: SigningScheme>(
    [secret, public]: Pair<'_>,
    message: &[u8],
    context: Context<'_>,
    random: &[u8; 32],
) -> Signed {
    let (on, secret) = (Machine::best(), secret.typed());
    release(
        S::SIGNATURE_LEN,
        &|out| S::sign(on, secret, message, context, random, array_mut(out)),
        &|made| S::verify(on, public.typed(), message, context, array(made)),
    )
}

pub fn start_sign<'a, S: StreamingScheme>(pair: Pair<'a>, context: Context<'_>) -> Streaming<'a> {
    let (on, secret, public) = (Machine::best(), pair[0].typed(), pair[1].typed());
    let finish = move |state: S::MessageState, random: &[u8; 32]| {
        release(
            S::SIGNATURE_LEN,
            &|out| S::finish_sign(on, secret, state.clone(), random, array_mut(out)),
            &|made| S::finish_verify(on, public, state.clone(), array(made)),
        )
    };
    Box::new(Hashing(S::start_sign(on, secret.bytes, context), finish))
}

pub fn sign_prehashed<S: PreHashScheme>(
    [secret, public]: Pair<'_>,
    digest: &Prehashed,
    context: Context<'_>,
    random: &[u8; 32],
) -> Signed {
    let (on, secret) = (Machine::best(), secret.typed());
    release(
        S::SIGNATURE_LEN,
        &|out| S::sign_prehashed(on, secret, digest, context, random, array_mut(out)),
        &|made| S::verify_prehashed(on, public.typed(), digest, context, array(made)),
    )
}

pub fn sign_mu<S: ExternalMuScheme>(pair: Pair<'_>, mu: &[u8; 64], random: &[u8; 32]) -> Signed {
    let (on, secret, public) = (Machine::best(), pair[0].typed(), pair[1].typed());
    release(
        S::SIGNATURE_LEN,
        &|out| S::sign_mu(on, secret, mu, random, array_mut(out)),
        &|made| S::verify_mu(on, public, mu, array(made)),
    )
}
