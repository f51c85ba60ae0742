//! Keys of any scheme behind two traits, with one adapter for each kind of scheme.
//!
//! Keys are prepared when they are loaded. That moves work out of the first operation, and every
//! later file is spared it.

use pqseal::{
    Error, ExternalMuScheme, Keypair, OidScheme, Pkcs8Form, PreHash, PreHashScheme, Prehashed,
    PreparedSigningKey, PreparedVerifyingKey, Scheme, Signature, SigningKey, SigningScheme,
    StreamingScheme, SysRng, VerifyingKey,
};
use pqseal_cpu::with_wiped_stack;

use crate::Secret;
use crate::failure::{Result, refuse};
use crate::message::Message;

/// What a signature depends on beside the key and the message.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub context: &'a [u8],
    /// Only for ML-DSA.
    pub prehash: Option<PreHash>,
}

pub trait PublicKey: Send + Sync {
    fn raw(&self) -> &[u8];

    fn verify(&self, message: Message<'_>, options: Options<'_>, signature: &[u8]) -> Result<()>;

    /// The SubjectPublicKeyInfo, if the scheme has one.
    fn der(&self) -> Option<Vec<u8>> {
        None
    }

    fn mu(&self, _message: Message<'_>, _context: &[u8]) -> Result<[u8; 64]> {
        Err(Error::WrongAlgorithm.into())
    }
}

/// Each signature is verified before it is returned: one that a fault has damaged can reveal the
/// key.
pub trait PrivateKey: Send + Sync {
    fn public_raw(&self) -> &[u8];

    /// What a key file holds: PKCS#8 if the scheme has it, and otherwise the expanded key.
    fn stored(&self) -> Result<Secret>;

    fn sign(&self, message: Message<'_>, options: Options<'_>, hedged: bool) -> Result<Vec<u8>>;

    fn sign_mu(&self, _mu: &[u8; 64], _hedged: bool) -> Result<Vec<u8>> {
        Err(Error::WrongAlgorithm.into())
    }
}

pub trait StandardScheme: StreamingScheme + OidScheme + PreHashScheme + ExternalMuScheme {}

impl<S: StreamingScheme + OidScheme + PreHashScheme + ExternalMuScheme> StandardScheme for S {}

pub struct Public<S: Scheme>(PreparedVerifyingKey<S>);

pub struct Pair<S: SigningScheme> {
    private: PreparedSigningKey<S>,
    public: PreparedVerifyingKey<S>,
}

pub struct InMemory<S: SigningScheme>(pub Pair<S>);

pub struct Streaming<S: StreamingScheme>(pub Pair<S>);

/// Adds to a key what only ML-DSA defines.
pub struct Standard<K>(pub K);

/// A key passes through the stack on its way into a box, in a debug build several times.
pub fn with_key_copies_wiped<S: SigningScheme>(
    load: impl FnOnce() -> Result<Box<dyn PrivateKey>>,
) -> Result<Box<dyn PrivateKey>> {
    with_wiped_stack::<[Pair<S>; 8], _>(load)
}

impl<S: Scheme> Public<S> {
    pub fn new(key: &VerifyingKey<S>) -> Self {
        Self(key.prepare())
    }
}

impl<S: SigningScheme> Pair<S> {
    pub fn new(key: &SigningKey<S>) -> Self {
        Self {
            private: key.prepare(),
            public: key.verifying_key().prepare(),
        }
    }
}

impl<S: Scheme> PublicKey for Public<S> {
    fn raw(&self) -> &[u8] {
        self.0.as_bytes()
    }

    fn verify(&self, message: Message<'_>, options: Options<'_>, signature: &[u8]) -> Result<()> {
        let signature = Signature::from_slice(signature)?;
        let mut check = self.0.start_verify(&signature, options.context)?;
        message.stream(&mut |chunk| check.update(chunk))?;
        Ok(check.finish()?)
    }
}

impl<S: StandardScheme> PublicKey for Standard<Public<S>> {
    fn raw(&self) -> &[u8] {
        self.0.raw()
    }

    fn verify(&self, message: Message<'_>, options: Options<'_>, signature: &[u8]) -> Result<()> {
        let Some(function) = options.prehash else {
            return self.0.verify(message, options, signature);
        };
        let (Public(key), signature) = (&self.0, Signature::from_slice(signature)?);
        Ok(key.verify_prehashed(&digest(message, function)?, options.context, &signature)?)
    }

    fn der(&self) -> Option<Vec<u8>> {
        let (Public(key), mut buffer) = (&self.0, vec![0; S::PUBLIC_KEY_LEN + 22]);
        key.write_der(&mut buffer).ok().map(<[u8]>::to_vec)
    }

    fn mu(&self, message: Message<'_>, context: &[u8]) -> Result<[u8; 64]> {
        let Public(key) = &self.0;
        let mut hasher = key.start_mu(context)?;
        message.stream(&mut |chunk| hasher.update(chunk))?;
        Ok(hasher.finish())
    }
}

impl<S: SigningScheme> PrivateKey for InMemory<S> {
    fn public_raw(&self) -> &[u8] {
        self.0.public.as_bytes()
    }

    fn stored(&self) -> Result<Secret> {
        Ok(Secret::new(self.0.private.as_bytes().to_vec()))
    }

    fn sign(&self, message: Message<'_>, options: Options<'_>, hedged: bool) -> Result<Vec<u8>> {
        let (Pair { private, public }, context) = (&self.0, options.context);
        let message = message.into_memory(S::NAME)?;
        let signature = match hedged {
            true => private.sign_with_rng_and_context(&mut SysRng, &message, context)?,
            false => private.sign_with_context(&message, context)?,
        };
        let verdict = public.verify_with_context(&message, context, &signature);
        release(signature.as_bytes(), verdict)
    }
}

impl<S: StreamingScheme> PrivateKey for Streaming<S> {
    fn public_raw(&self) -> &[u8] {
        self.0.public.as_bytes()
    }

    fn stored(&self) -> Result<Secret> {
        Ok(Secret::new(self.0.private.as_bytes().to_vec()))
    }

    fn sign(&self, message: Message<'_>, options: Options<'_>, hedged: bool) -> Result<Vec<u8>> {
        let Pair { private, public } = &self.0;
        let mut signing = private.start_sign(options.context)?;
        message.stream(&mut |chunk| signing.update(chunk))?;
        let signature = match hedged {
            true => signing.clone().finish_with_rng(&mut SysRng)?,
            false => signing.clone().finish()?,
        };
        release(signature.as_bytes(), signing.verify(public, &signature))
    }
}

impl<S: StandardScheme> PrivateKey for Standard<Streaming<S>> {
    fn public_raw(&self) -> &[u8] {
        self.0.public_raw()
    }

    fn stored(&self) -> Result<Secret> {
        let Streaming(Pair { private, .. }) = &self.0;
        let mut der = Secret::new(vec![0; S::SECRET_KEY_LEN + 66]);
        let len = private.write_der(Pkcs8Form::Seed, &mut der)?.len();
        der.truncate(len);
        Ok(der)
    }

    fn sign(&self, message: Message<'_>, options: Options<'_>, hedged: bool) -> Result<Vec<u8>> {
        let Some(function) = options.prehash else {
            return self.0.sign(message, options, hedged);
        };
        let Streaming(Pair { private, public }) = &self.0;
        let (digest, context) = (digest(message, function)?, options.context);
        let signature = match hedged {
            true => private.sign_prehashed_with_rng(&mut SysRng, &digest, context)?,
            false => private.sign_prehashed(&digest, context)?,
        };
        let verdict = public.verify_prehashed(&digest, context, &signature);
        release(signature.as_bytes(), verdict)
    }

    fn sign_mu(&self, mu: &[u8; 64], hedged: bool) -> Result<Vec<u8>> {
        let Streaming(Pair { private, public }) = &self.0;
        let signature = match hedged {
            true => private.sign_mu_with_rng(&mut SysRng, mu)?,
            false => private.sign_mu(mu)?,
        };
        release(signature.as_bytes(), public.verify_mu(mu, &signature))
    }
}

fn digest(message: Message<'_>, function: PreHash) -> Result<Prehashed> {
    let mut hasher = function.start();
    message.stream(&mut |chunk| hasher.update(chunk))?;
    Ok(hasher.finish())
}

fn release(signature: &[u8], verdict: std::result::Result<(), Error>) -> Result<Vec<u8>> {
    if verdict.is_err() {
        refuse!("the new signature does not verify and was withheld: suspect the hardware");
    }
    Ok(signature.to_vec())
}

#[cfg(test)]
mod tests {
    use pqseal::ml_dsa::MlDsa44;

    use super::*;
    use crate::failure::Verdict;

    #[test]
    fn a_signature_that_does_not_verify_is_withheld() {
        let [key, other] = [1, 2].map(|n| SigningKey::<MlDsa44>::from_seed(&[n; 32]));
        let mismatched = || Pair {
            private: key.prepare(),
            public: other.verifying_key().prepare(),
        };
        let standard = Standard(Streaming(mismatched()));
        let sign = |key: &dyn PrivateKey, prehash| {
            let context = b"";
            key.sign(Message::of_bytes(b"m"), Options { context, prehash }, true)
        };
        for result in [
            sign(&InMemory(mismatched()), None),
            sign(&standard, None),
            sign(&standard, Some(PreHash::Sha512)),
            standard.sign_mu(&[0; 64], true),
        ] {
            let failure = result.unwrap_err();
            assert_eq!(failure.verdict, Verdict::Error);
            assert!(failure.cause.contains("withheld"));
        }
    }
}
