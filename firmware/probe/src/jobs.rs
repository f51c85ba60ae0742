//! The calls that are run and measured.

use core::hint::black_box;

use pqseal::{
    ExternalMuScheme, Keypair, PreHash, PreHashScheme, Prehashed, Scheme, SigningKey, SigningScheme,
};

pub struct Case<'a> {
    pub key: &'a [u8],
    pub message: &'a [u8],
    pub signature: &'a [u8],
}

/// Takes a case and room for a signature, and returns a verdict.
pub type Job = fn(&Case, &mut [u8]) -> bool;

/// What a build without pqseal holds.
pub fn nothing(_: &Case, _: &mut [u8]) -> bool {
    true
}

pub fn verify<S: Scheme>(case: &Case, _: &mut [u8]) -> bool {
    pqseal::verify::<S>(case.key, case.message, case.signature).is_ok()
}

pub fn verify_pages<S: Scheme>(case: &Case, _: &mut [u8]) -> bool {
    let Ok(mut check) = pqseal::start_verify::<S>(case.key, case.signature, black_box(b"")) else {
        return false;
    };
    case.message
        .chunks(4096)
        .for_each(|page| check.update(page));
    check.finish().is_ok()
}

/// The message is mu.
pub fn verify_mu<S: ExternalMuScheme>(case: &Case, _: &mut [u8]) -> bool {
    let mu = case.message.try_into();
    mu.is_ok_and(|mu| pqseal::verify_mu::<S>(case.key, mu, case.signature).is_ok())
}

/// Reads the signature in pieces.
pub fn verify_stored<S: ExternalMuScheme>(case: &Case, _: &mut [u8]) -> bool {
    #[inline(never)]
    fn mu<S: ExternalMuScheme>(case: &Case) -> Option<[u8; 64]> {
        let mut hasher = pqseal::start_mu::<S>(case.key, black_box(b"")).ok()?;
        hasher.update(case.message);
        Some(hasher.finish())
    }
    let read = |offset, piece: &mut [u8]| {
        let stored = case
            .signature
            .get(offset..)
            .and_then(|rest| rest.get(..piece.len()));
        stored.map(|stored| piece.copy_from_slice(stored)).ok_or(())
    };
    mu::<S>(case).is_some_and(|mu| pqseal::verify_mu_from::<S, ()>(case.key, &mu, read).is_ok())
}

/// The message is a SHA-256 digest.
pub fn verify_prehashed<S: PreHashScheme>(case: &Case, _: &mut [u8]) -> bool {
    Prehashed::new(PreHash::Sha256, case.message)
        .and_then(|digest| {
            pqseal::verify_prehashed::<S>(case.key, &digest, black_box(b""), case.signature)
        })
        .is_ok()
}

/// Whether the deterministic signature is the given one.
pub fn sign<S: SigningScheme>(case: &Case, output: &mut [u8]) -> bool {
    let Some(output) = output.get_mut(..case.signature.len()) else {
        return false;
    };
    let (context, random): (&[u8], &[u8]) = black_box((b"", &[0; 32]));
    pqseal::sign_into::<S>(case.key, case.message, context, random, output).is_ok()
        && output == case.signature
}

/// The same with the seed in `key`.
pub fn sign_from_seed<S: SigningScheme>(case: &Case, output: &mut [u8]) -> bool {
    let (Ok(seed), Some(output)) = (case.key.try_into(), output.get_mut(..case.signature.len()))
    else {
        return false;
    };
    let (context, random): (&[u8], &[u8]) = black_box((b"", &[0; 32]));
    pqseal::sign_from_seed_into::<S>(seed, case.message, context, random, output).is_ok()
        && output == case.signature
}

/// Whether the seed in `key` gives the public key in `message`.
pub fn generate<S: SigningScheme>(case: &Case, _: &mut [u8]) -> bool {
    #[inline(never)]
    fn has_public<S: SigningScheme>(key: &SigningKey<S>, public: &[u8]) -> bool {
        key.verifying_key().as_bytes() == public
    }
    let Ok(seed) = case.key.try_into() else {
        return false;
    };
    matches!(&SigningKey::<S>::try_from_seed(seed), Ok(key) if has_public(key, case.message))
}

/// The same, into the caller's buffer.
pub fn generate_into<S: SigningScheme>(case: &Case, output: &mut [u8]) -> bool {
    let keys = output.get_mut(..S::SECRET_KEY_LEN + S::PUBLIC_KEY_LEN);
    let (Ok(seed), Some(keys)) = (case.key.try_into(), keys) else {
        return false;
    };
    let (secret, public) = keys.split_at_mut(S::SECRET_KEY_LEN);
    pqseal::generate_into::<S>(seed, secret, public).is_ok() && public == case.message
}

#[cfg(feature = "ml-dsa")]
#[path = "../../../crates/ntt/tests/rings/basis.rs"]
mod basis;
#[cfg(feature = "ml-dsa")]
use pqseal_ntt::{q12289, q8380417};

/// Whether the transforms are right on a basis, for the root of unity in `key`.
#[cfg(feature = "ml-dsa")]
pub fn transform_basis(case: &Case, _: &mut [u8]) -> bool {
    let root = case.key.try_into().map(i64::from_le_bytes);
    root.is_ok_and(|root| basis::holds_for_dilithium(pqseal_cpu::Backend::best(), root))
}

/// A planted fault for the link check.
pub fn panics_on_an_empty_key(case: &Case, _: &mut [u8]) -> bool {
    case.key[0] == 0
}

/// A planted fault for the comparison of traces.
pub fn branches_on_the_key(case: &Case, _: &mut [u8]) -> bool {
    for byte in case.key.iter().filter(|&&byte| byte > 127) {
        black_box(byte);
    }
    true
}

#[cfg(feature = "peer-ml-dsa")]
pub mod rust_crypto {
    use ml_dsa::{ExpandedSigningKey, MlDsa65, Signature, VerifyingKey};

    use super::Case;

    pub fn verify(case: &Case, _: &mut [u8]) -> bool {
        let (Ok(key), Ok(signature)) = (case.key.try_into(), Signature::try_from(case.signature))
        else {
            return false;
        };
        VerifyingKey::<MlDsa65>::decode(key).verify_with_context(case.message, b"", &signature)
    }

    #[allow(
        deprecated,
        reason = "the other signers also start from the expanded key"
    )]
    pub fn sign(case: &Case, _: &mut [u8]) -> bool {
        let Ok(key) = case.key.try_into() else {
            return false;
        };
        let signature =
            ExpandedSigningKey::<MlDsa65>::from_expanded(key).sign_deterministic(case.message, b"");
        signature.is_ok_and(|signature| signature.encode()[..] == *case.signature)
    }
}

#[cfg(feature = "peer-libcrux")]
pub mod libcrux {
    use libcrux_ml_dsa::ml_dsa_65::{MLDSA65Signature, MLDSA65VerificationKey, portable};

    use super::Case;

    pub fn verify(case: &Case, _: &mut [u8]) -> bool {
        let (Ok(key), Ok(signature)) = (case.key.try_into(), case.signature.try_into()) else {
            return false;
        };
        let (key, signature) = (
            MLDSA65VerificationKey::new(key),
            MLDSA65Signature::new(signature),
        );
        portable::verify(&key, case.message, b"", &signature).is_ok()
    }

    pub fn sign(case: &Case, output: &mut [u8]) -> bool {
        let (Ok(key), Some(output)) = (case.key.try_into(), output.first_chunk_mut::<3309>())
        else {
            return false;
        };
        // It writes the hints into the buffer without clearing their padding.
        output.fill(0);
        portable::sign_mut(key, case.message, b"", [0; 32], output).is_ok()
            && output == case.signature
    }
}
