//! The traditional half, on `ed25519-dalek`. That leaves secrets on the stack, so it is wiped here.

use core::hint::black_box;

use curve25519_dalek::{EdwardsPoint, Scalar};
use ed25519_dalek::Verifier;
pub use ed25519_dalek::VerifyingKey as Point;
use ed25519_dalek::hazmat::ExpandedSecretKey;
use pqseal_cpu::{declassify_slice, with_wiped_stack};
use pqseal_scheme::Error;
use pqseal_scheme::ops::{require_unchanged, try_with_wiped_stack};
#[cfg(test)]
use pqseal_testkit::faults;
use sha2::{Digest, Sha512};

/// More than any operation here takes.
type Stack = [u8; if pqseal_ntt::UNOPTIMISED {
    64 << 10
} else {
    12 << 10
}];

/// Refuses a point of small order too, such as zeroed memory: anyone can sign for one.
pub fn decode(public: &[u8; 32]) -> Result<Point, Error> {
    let point = Point::from_bytes(public).ok();
    (point.filter(|point| !point.is_weak())).ok_or(Error::MalformedKey)
}

pub fn derive_public(seed: &[u8; 32], public: &mut [u8; 32]) {
    with_wiped_stack::<Stack, _>(|| {
        *public = Point::from(&ExpandedSecretKey::from(seed)).to_bytes();
    });
    // Public: the public key.
    declassify_slice(public);
}

/// RFC 8032, section 5.1.6. `public` must be that of `seed`: signatures under two different ones
/// reveal the key.
///
/// `ed25519-dalek` only hashes the public key too, but wants it decoded. With that square root, the
/// benchmark `hybrid` has a plain ML-DSA-44 key at 1.07 times its halves.
///
/// After an error the caller wipes `signature`.
pub fn sign(
    seed: &[u8; 32],
    public: &[u8; 32],
    message: &[u8],
    signature: &mut [u8; 64],
) -> Result<(), Error> {
    let hash = |first: &[u8], second: &[u8], message: &[u8]| {
        let hash = Sha512::new_with_prefix(first).chain_update(second);
        Scalar::from_bytes_mod_order_wide(&hash.chain_update(message).finalize().into())
    };
    try_with_wiped_stack::<Stack>(|| {
        let key = ExpandedSecretKey::from(seed);
        let r = hash(&key.hash_prefix, &[], message);
        #[cfg(test)]
        let (r, message) = (
            Scalar::from_bytes_mod_order(faults::flipped("r", r.to_bytes())),
            &faults::flipped("the message", message.to_vec())[..],
        );
        let commitment = EdwardsPoint::mul_base(&r).compress().0;
        #[cfg(test)]
        let commitment = faults::flipped("R", commitment);
        let k = hash(&commitment, public, message);
        let s = r + k * key.scalar;
        signature[..32].copy_from_slice(&commitment);
        signature[32..].copy_from_slice(s.as_bytes());
        #[cfg(test)]
        {
            faults::note_mask(0, r.as_bytes());
            faults::note_challenge(k.as_bytes());
            if faults::guards_removed() {
                return Ok(());
            }
        }
        // If the message changed between the two hashes, one r would serve two challenges.
        let again = hash(&key.hash_prefix, &[], black_box(message));
        require_unchanged(r.as_bytes(), again.as_bytes())
    })?;
    // Public: the signature.
    declassify_slice(signature);
    Ok(())
}

pub fn verify(public: &Point, message: &[u8], signature: &[u8; 64]) -> Result<(), Error> {
    let verdict = public.verify(message, &signature.into());
    verdict.or(Err(Error::BadSignature))
}

/// Two seeds from one. The label keeps them apart from what the same seed gives in another scheme.
pub fn split_seed(label: &[u8], seed: &[u8; 32], seeds: &mut [u8; 64]) {
    with_wiped_stack::<Stack, _>(|| {
        let hash = Sha512::new_with_prefix(label).chain_update(seed);
        hash.finalize_into(seeds.into());
    });
}
