//! A scheme's operations on a private key, with the scheme's types erased. Each signature is
//! verified before it is returned.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::convert::Infallible;

use pqseal_cpu::with_wiped_stack;
use pqseal_scheme::pkcs8::{EncodePrivateKey, SecretDocument};
use pqseal_scheme::rand_core::{TryCryptoRng, TryRng, utils};
use pqseal_scheme::{
    Error, ExternalMuScheme, Keypair, OidScheme, PreHashScheme, Prehashed, PreparedSigningKey,
    PreparedVerifyingKey, Signature, Signing, SigningKey, SigningScheme, StreamingScheme,
};

use super::error::AnyError;
use super::public::{Erased, Pending, typed};

/// Where a key comes from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Seed(&'a [u8; 32]),
    Short(&'a [u8]),
    Expanded(&'a [u8]),
}

/// What a key is read as.
pub struct Parts<'a> {
    pub expanded: &'a [u8],
    pub short: Option<&'a [u8]>,
    pub public: &'a [u8],
}

/// The random input of a signature, as the generator that the typed calls draw it from.
pub struct Random<'a>(pub &'a [u8; 32]);

impl TryCryptoRng for Random<'_> {}

impl TryRng for Random<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.copy_from_slice(self.0);
        Ok(())
    }
}

pub type Signed = Result<Vec<u8>, AnyError>;
pub type Streaming<'a> = Box<dyn for<'r> Pending<Random<'r>, Signed> + 'a>;

struct Pair<S: SigningScheme>(PreparedSigningKey<S>, PreparedVerifyingKey<S>);

/// A key passes through the stack on its way into a box, in a debug build several times.
fn boxed<S: SigningScheme>(
    make: &dyn Fn() -> Result<SigningKey<S>, Error>,
) -> Result<Box<Erased>, Error> {
    with_wiped_stack::<[Pair<S>; 8], _>(|| match &make() {
        Ok(key) => Ok(Box::new(Pair(key.prepare(), key.verifying_key().prepare())) as _),
        Err(error) => Err(*error),
    })
}

pub fn load<S: SigningScheme>(source: Source<'_>) -> Result<Box<Erased>, Error> {
    boxed::<S>(&|| match source {
        Source::Seed(seed) => SigningKey::try_from_seed(seed),
        Source::Short(bytes) => SigningKey::from_short_key(bytes),
        Source::Expanded(bytes) => SigningKey::from_slice(bytes),
    })
}

pub fn parts<S: SigningScheme>(key: &Erased) -> Parts<'_> {
    let Pair::<S>(private, public) = typed(key);
    Parts {
        expanded: private.as_bytes(),
        short: private.short_key(),
        public: public.as_bytes(),
    }
}

pub fn from_der<S: OidScheme>(der: &[u8]) -> Result<Box<Erased>, Error> {
    boxed::<S>(&|| SigningKey::from_der(der))
}

pub fn to_der<S: OidScheme>(key: &Erased) -> Result<SecretDocument, Error> {
    let document = typed::<Pair<S>>(key).0.to_pkcs8_der();
    // Nothing else can fail.
    document.or(Err(Error::MissingSeed))
}

fn release<S: SigningScheme>(signature: &Signature<S>, verdict: Result<(), Error>) -> Signed {
    let bytes = verdict.map(|()| signature.as_bytes().into());
    bytes.or(Err(AnyError::Withheld))
}

pub fn sign_whole<S: SigningScheme>(
    key: &Erased,
    message: &[u8],
    context: &[u8],
    mut random: Random<'_>,
) -> Signed {
    let Pair::<S>(private, public) = typed(key);
    let signature = &private.sign_with_rng_and_context(&mut random, message, context)?;
    release(
        signature,
        public.verify_with_context(message, context, signature),
    )
}

impl<S: StreamingScheme> Pending<Random<'_>, Signed>
    for (Signing<'_, S>, &PreparedVerifyingKey<S>)
{
    fn update(&mut self, chunk: &[u8]) {
        self.0.update(chunk);
    }

    fn finish(self: Box<Self>, mut random: Random<'_>) -> Signed {
        let (signing, public) = *self;
        let signature = &signing.clone().finish_with_rng(&mut random)?;
        release(signature, signing.verify(public, signature))
    }
}

pub fn start_sign<'a, S: StreamingScheme>(
    key: &'a Erased,
    context: &[u8],
) -> Result<Streaming<'a>, Error> {
    let Pair::<S>(private, public) = typed(key);
    Ok(Box::new((private.start_sign(context)?, public)))
}

pub fn sign_prehashed<S: PreHashScheme>(
    key: &Erased,
    digest: &Prehashed,
    context: &[u8],
    mut random: Random<'_>,
) -> Signed {
    let Pair::<S>(private, public) = typed(key);
    let signature = &private.sign_prehashed_with_rng(&mut random, digest, context)?;
    release(
        signature,
        public.verify_prehashed(digest, context, signature),
    )
}

pub fn sign_mu<S: ExternalMuScheme>(key: &Erased, mu: &[u8; 64], mut random: Random<'_>) -> Signed {
    let Pair::<S>(private, public) = typed(key);
    let signature = &private.sign_mu_with_rng(&mut random, mu)?;
    release(signature, public.verify_mu(mu, signature))
}

#[cfg(all(test, feature = "ml-dsa"))]
mod tests {
    use pqseal_dilithium::ml_dsa::MlDsa44 as S;
    use pqseal_scheme::PreHash;

    use super::*;

    #[test]
    fn a_signature_that_does_not_verify_is_withheld() {
        let [key, other] = [1, 2].map(|n| SigningKey::<S>::from_seed(&[n; 32]));
        let key = &Pair(key.prepare(), other.verifying_key().prepare());
        let random = || Random(&[3; 32]);
        for result in [
            sign_whole::<S>(key, b"m", b"", random()),
            start_sign::<S>(key, b"").unwrap().finish(random()),
            sign_prehashed::<S>(key, &PreHash::Sha512.digest(b"m"), b"", random()),
            sign_mu::<S>(key, &[0; 64], random()),
        ] {
            assert_eq!(result, Err(AnyError::Withheld));
        }
    }
}
