//! A scheme's typed interface, behind types that all schemes share. Only this file is compiled for
//! each scheme, and the tests are compiled once.

use std::any::Any;
use std::fmt::Debug;

use pqseal::subtle::ConstantTimeEq;
use pqseal::{
    Error, Form, PreparedSigningKey, RandomizedSigner, Scheme, Signature, SignatureEncoding,
    SigningKey, SigningScheme, StreamingScheme, Verification, VerifyingKey,
};
use pqseal_cpu::Machine;
use pqseal_testkit::OnMachine;

use crate::generator::Generator;

pub type Checked = Result<(), Error>;
pub type Signed = Result<Vec<u8>, Error>;

/// Finishes a clone of a verification, with a message in two pieces.
pub type Started<'a> = Box<dyn Fn([&[u8]; 2]) -> Checked + 'a>;

/// A key in both of its forms.
pub struct Forms<K: ?Sized> {
    pub plain: Box<K>,
    pub prepared: Box<K>,
}

type Loaded<K> = Result<Forms<K>, Error>;

fn downcast<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().unwrap()
}

#[allow(clippy::type_complexity)]
pub struct Verifier {
    pub name: &'static str,
    pub public_len: usize,
    pub signature_len: usize,
    pub max_context_len: usize,
    pub verify: fn(&[u8], &[u8], &[u8]) -> Checked,
    pub start_verify: for<'a> fn(&'a [u8], &'a [u8], &[u8]) -> Result<Started<'a>, Error>,
    pub key: fn(&[u8]) -> Loaded<dyn Public>,
    pub signature: fn(&[u8]) -> Result<Box<dyn Encoded>, Error>,
}

impl Verifier {
    pub const fn of<S: Scheme>() -> Self {
        Self {
            name: S::NAME,
            public_len: S::PUBLIC_KEY_LEN,
            signature_len: S::SIGNATURE_LEN,
            max_context_len: S::MAX_CONTEXT_LEN,
            verify: pqseal::verify::<S>,
            start_verify: |key, signature, context| {
                pqseal::start_verify::<S>(key, signature, context).map(started)
            },
            key: |bytes| {
                let plain = Box::new(VerifyingKey::<S>::from_slice(bytes)?);
                let prepared = Box::new(plain.prepare());
                Ok(Forms { plain, prepared })
            },
            signature: |bytes| Ok(Box::new(Signature::<S>::from_slice(bytes)?)),
        }
    }
}

fn started<S: Scheme>(check: Verification<'_, S>) -> Started<'_> {
    Box::new(move |[first, second]| {
        let mut check = check.clone();
        check.update(first);
        check.update(second);
        check.finish()
    })
}

/// A signature.
pub trait Encoded: Any + AsRef<[u8]> {
    fn encoded_len(&self) -> usize;
    /// Whether `try_from` undoes `to_bytes`.
    fn reads_back(&self) -> bool;
}

impl<S: Scheme> Encoded for Signature<S> {
    fn encoded_len(&self) -> usize {
        SignatureEncoding::encoded_len(self)
    }

    fn reads_back(&self) -> bool {
        matches!(&Self::try_from(&*self.to_bytes()), Ok(read) if read == self)
    }
}

pub trait Public: Any + AsRef<[u8]> {
    fn equals(&self, other: &dyn Public) -> bool;
    fn verify(&self, message: &[u8], signature: &dyn Encoded) -> pqseal::signature::Result<()>;
    fn verify_with_context(&self, message: &[u8], context: &[u8], s: &dyn Encoded) -> Checked;
    fn start_verify<'a>(&'a self, s: &'a dyn Encoded, context: &[u8])
    -> Result<Started<'a>, Error>;
}

impl<S: Scheme, F: Form> Public for VerifyingKey<S, F> {
    fn equals(&self, other: &dyn Public) -> bool {
        *self == *downcast::<Self>(other)
    }

    fn verify(&self, message: &[u8], signature: &dyn Encoded) -> pqseal::signature::Result<()> {
        pqseal::Verifier::verify(self, message, downcast::<Signature<S>>(signature))
    }

    fn verify_with_context(&self, message: &[u8], context: &[u8], s: &dyn Encoded) -> Checked {
        self.verify_with_context(message, context, downcast(s))
    }

    fn start_verify<'a>(
        &'a self,
        s: &'a dyn Encoded,
        context: &[u8],
    ) -> Result<Started<'a>, Error> {
        self.start_verify(downcast(s), context).map(started)
    }
}

#[allow(clippy::type_complexity)]
pub struct Signer {
    pub verifier: Verifier,
    pub secret_len: usize,
    pub short_len: usize,
    pub try_generate: fn(&mut Generator) -> Loaded<dyn Secret>,
    pub from_seed: fn(&[u8; 32]) -> Loaded<dyn Secret>,
    pub from_slice: fn(&[u8]) -> Loaded<dyn Secret>,
    pub from_short_key: fn(&[u8]) -> Loaded<dyn Secret>,
    pub sign_into: fn(&[u8], &[u8], &[u8], &[u8], &mut [u8]) -> Checked,
    /// The plain key of a seed, and the prepared one of an expanded key.
    pub on_machine: fn(Machine, &[u8; 32], &[u8]) -> [Box<dyn Pair>; 2],
}

impl Signer {
    pub const fn of<S: SigningScheme>() -> Self {
        Self {
            verifier: Verifier::of::<S>(),
            secret_len: S::SECRET_KEY_LEN,
            short_len: S::SHORT_KEY_LEN,
            try_generate: |rng| forms::<S>(SigningKey::try_generate(rng)),
            from_seed: |seed| forms::<S>(Ok(SigningKey::from_seed(seed))),
            from_slice: |bytes| forms::<S>(SigningKey::from_slice(bytes)),
            from_short_key: |bytes| forms::<S>(SigningKey::from_short_key(bytes)),
            sign_into: pqseal::sign_into::<S>,
            on_machine: |machine, seed, secret| {
                let plain = OnMachine::<S>::from_seed(machine, seed);
                let imported = OnMachine::<S>::import(machine, secret).unwrap();
                [Box::new(plain), Box::new(imported.prepared())]
            },
        }
    }
}

fn forms<S: SigningScheme>(key: Result<SigningKey<S>, Error>) -> Loaded<dyn Secret> {
    let plain = Box::new(key?);
    let prepared = Box::new(plain.prepare());
    Ok(Forms { plain, prepared })
}

fn bytes<S: Scheme>(signed: Result<Signature<S>, impl Into<Error>>) -> Signed {
    match signed {
        Ok(signature) => Ok(signature.as_bytes().into()),
        Err(error) => Err(error.into()),
    }
}

pub trait Secret: Any + Debug {
    fn as_bytes(&self) -> &[u8];
    fn short_key(&self) -> Option<&[u8]>;
    fn public(&self) -> &[u8];
    /// By `==`, and by `ct_eq`.
    fn equals(&self, other: &dyn Secret) -> [bool; 2];
    fn cloned(&self) -> Box<dyn Secret>;
    fn try_sign(&self, message: &[u8]) -> Signed;
    fn try_sign_with_rng(&self, rng: &mut Generator, message: &[u8]) -> Signed;
    fn sign_with_context(&self, message: &[u8], context: &[u8]) -> Signed;
    fn sign_with_rng_and_context(&self, rng: &mut Generator, m: &[u8], context: &[u8]) -> Signed;
}

impl<S: SigningScheme, F: Form> Secret for SigningKey<S, F> {
    fn as_bytes(&self) -> &[u8] {
        self.as_bytes()
    }

    fn short_key(&self) -> Option<&[u8]> {
        self.short_key()
    }

    fn public(&self) -> &[u8] {
        self.as_ref().as_bytes()
    }

    fn equals(&self, other: &dyn Secret) -> [bool; 2] {
        let other: &Self = downcast(other);
        [*self == *other, self.ct_eq(other).into()]
    }

    fn cloned(&self) -> Box<dyn Secret> {
        Box::new(self.clone())
    }

    fn try_sign(&self, message: &[u8]) -> Signed {
        bytes::<S>(pqseal::Signer::try_sign(self, message))
    }

    fn try_sign_with_rng(&self, rng: &mut Generator, message: &[u8]) -> Signed {
        bytes::<S>(RandomizedSigner::try_sign_with_rng(self, rng, message))
    }

    fn sign_with_context(&self, message: &[u8], context: &[u8]) -> Signed {
        bytes(self.sign_with_context(message, context))
    }

    fn sign_with_rng_and_context(&self, rng: &mut Generator, m: &[u8], context: &[u8]) -> Signed {
        bytes(self.sign_with_rng_and_context(rng, m, context))
    }
}

/// A key pair on a chosen machine.
pub trait Pair {
    /// The secret key and the public one.
    fn halves(&self) -> [&[u8]; 2];
    fn sign(&self, message: &[u8]) -> Vec<u8>;
    fn verify(&self, message: &[u8], signature: &[u8]) -> Checked;
}

impl<S: SigningScheme> Pair for OnMachine<S> {
    fn halves(&self) -> [&[u8]; 2] {
        [self.secret.as_ref(), self.public.as_ref()]
    }

    fn sign(&self, message: &[u8]) -> Vec<u8> {
        self.sign(message, &[0; 32]).as_ref().into()
    }

    fn verify(&self, message: &[u8], signature: &[u8]) -> Checked {
        self.verify(message, signature)
    }
}

/// Takes a prepared key, a context, two pieces, and a generator to hedge with.
pub type SignInPieces = fn(&dyn Secret, &[u8], [&[u8]; 2], Option<&mut Generator>) -> Signed;

pub fn sign_in_pieces<S: StreamingScheme>(
    key: &dyn Secret,
    context: &[u8],
    [first, second]: [&[u8]; 2],
    rng: Option<&mut Generator>,
) -> Signed {
    let mut signing = downcast::<PreparedSigningKey<S>>(key).start_sign(context)?;
    signing.update(first);
    signing.update(second);
    bytes(match rng {
        Some(rng) => signing.finish_with_rng(rng),
        None => signing.finish(),
    })
}
