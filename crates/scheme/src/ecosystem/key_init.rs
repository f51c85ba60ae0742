//! The traits of `crypto-common`. For them a secret key is its seed.
//!
//! Two do not fit, since they cannot fail: `KeyExport` for a secret key, which may lack its seed,
//! and `KeyInit` for a public key, which may be malformed.

use crypto_common::typenum::U32;
use crypto_common::{Generate, InvalidKey, Key, KeyExport, KeyInit, KeySizeUser, TryKeyInit};
use hybrid_array::AssocArraySize;
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use crate::{
    Form, PreparedSigningKey, PreparedVerifyingKey, Scheme, SigningKey, SigningScheme, VerifyingKey,
};

impl<S: SigningScheme, F: Form> KeySizeUser for SigningKey<S, F> {
    type KeySize = U32;
}

/// As [`SigningKey::from_seed`].
impl<S: SigningScheme> KeyInit for SigningKey<S> {
    fn new(seed: &Key<Self>) -> Self {
        Self::from_seed(&seed.0)
    }
}

impl<S: SigningScheme> KeyInit for PreparedSigningKey<S> {
    fn new(seed: &Key<Self>) -> Self {
        SigningKey::from_seed(&seed.0).prepare()
    }
}

impl<S: SigningScheme, F: Form> Generate for SigningKey<S, F>
where
    Self: KeyInit<KeySize = U32>,
{
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let mut seed = Zeroizing::new([0; 32]);
        rng.try_fill_bytes(&mut *seed)?;
        Ok(Self::new((&*seed).into()))
    }
}

impl<S: Scheme<PublicKeyBytes: AssocArraySize>, F: Form> KeySizeUser for VerifyingKey<S, F> {
    type KeySize = <S::PublicKeyBytes as AssocArraySize>::Size;
}

impl<S: Scheme<PublicKeyBytes: AssocArraySize>> TryKeyInit for VerifyingKey<S> {
    fn new(key: &Key<Self>) -> Result<Self, InvalidKey> {
        Self::from_slice(key).or(Err(InvalidKey))
    }
}

impl<S: Scheme<PublicKeyBytes: AssocArraySize>> TryKeyInit for PreparedVerifyingKey<S> {
    fn new(key: &Key<Self>) -> Result<Self, InvalidKey> {
        Ok(VerifyingKey::<S>::new(key)?.prepare())
    }
}

impl<S: Scheme<PublicKeyBytes: AssocArraySize>, F: Form> KeyExport for VerifyingKey<S, F> {
    fn to_bytes(&self) -> Key<Self> {
        Key::<Self>::from_fn(|index| self.as_bytes()[index])
    }
}
