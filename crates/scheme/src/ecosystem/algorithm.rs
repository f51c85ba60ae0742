//! The traits of `spki` and `pkcs8` that the builders of certificates and CMS ask for.

use pkcs8::der::AnyRef;
use pkcs8::spki::{self, AssociatedAlgorithmIdentifier, SignatureAlgorithmIdentifier};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use crate::der::algorithm;
use crate::{
    Form, OidScheme, PreparedSigningKey, PreparedVerifyingKey, Signature, SigningKey, VerifyingKey,
};

/// Implements `AssociatedAlgorithmIdentifier` for a marker, which only its own crate may do.
#[doc(hidden)]
#[macro_export]
macro_rules! associate_algorithm {
    ($marker:ty) => {
        impl $crate::pkcs8::spki::AssociatedAlgorithmIdentifier for $marker {
            type Params = $crate::pkcs8::der::AnyRef<'static>;

            const ALGORITHM_IDENTIFIER: $crate::pkcs8::AlgorithmIdentifierRef<'static> =
                $crate::Signature::<Self>::ALGORITHM_IDENTIFIER;
        }
    };
}

impl<S: OidScheme> AssociatedAlgorithmIdentifier for Signature<S> {
    type Params = AnyRef<'static>;

    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = algorithm::<S>();
}

impl<S: OidScheme, F: Form> SignatureAlgorithmIdentifier for SigningKey<S, F> {
    type Params = AnyRef<'static>;

    const SIGNATURE_ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = algorithm::<S>();
}

impl<S: OidScheme, F: Form> SignatureAlgorithmIdentifier for VerifyingKey<S, F> {
    type Params = AnyRef<'static>;

    const SIGNATURE_ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = algorithm::<S>();
}

#[cfg(feature = "pem")]
impl<S: OidScheme> spki::SignatureBitStringEncoding for Signature<S> {
    fn to_bitstring(&self) -> pkcs8::der::Result<pkcs8::der::asn1::BitString> {
        pkcs8::der::asn1::BitString::from_bytes(self.as_bytes())
    }
}

/// Gives [`pkcs8::DecodePublicKey`].
impl<S: OidScheme> TryFrom<SubjectPublicKeyInfoRef<'_>> for PreparedVerifyingKey<S> {
    type Error = spki::Error;

    fn try_from(info: SubjectPublicKeyInfoRef<'_>) -> spki::Result<Self> {
        Ok(VerifyingKey::<S>::try_from(info)?.prepare())
    }
}

/// Gives [`pkcs8::DecodePrivateKey`].
impl<S: OidScheme> TryFrom<PrivateKeyInfoRef<'_>> for PreparedSigningKey<S> {
    type Error = pkcs8::Error;

    fn try_from(info: PrivateKeyInfoRef<'_>) -> pkcs8::Result<Self> {
        // Not moved with `?`, which would leave a copy that nothing wipes.
        match &SigningKey::<S>::try_from(info) {
            Ok(key) => Ok(key.prepare()),
            Err(error) => Err(*error),
        }
    }
}
