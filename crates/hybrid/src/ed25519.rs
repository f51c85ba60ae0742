//! The traditional half, on `ed25519-dalek`. That leaves secrets on the stack, so it is wiped here.

use ed25519_dalek::Verifier;
pub use ed25519_dalek::VerifyingKey as Point;
use ed25519_dalek::hazmat::{ExpandedSecretKey, raw_sign};
use pqseal_cpu::{declassify, declassify_slice, with_wiped_stack};
use pqseal_scheme::Error;
use sha2::{Digest, Sha512};

/// More than any operation here takes.
pub type Stack = [u8; if pqseal_ntt::UNOPTIMISED {
    64 << 10
} else {
    12 << 10
}];

/// Refuses a point of small order too, such as zeroed memory: anyone can sign for one.
pub fn decode(public: &[u8; 32]) -> Result<Point, Error> {
    // Public: the public key, even where it is a part of the secret one.
    let point = Point::from_bytes(&declassify(*public)).ok();
    (point.filter(|point| !point.is_weak())).ok_or(Error::MalformedKey)
}

pub fn derive_public(seed: &[u8; 32], public: &mut [u8; 32]) {
    with_wiped_stack::<Stack, _>(|| {
        *public = Point::from(&ExpandedSecretKey::from(seed)).to_bytes();
    });
    // Public: the public key.
    declassify_slice(public);
}

/// `public` must be that of `seed`: signatures under two different ones reveal the key.
pub fn sign(seed: &[u8; 32], public: &Point, message: &[u8], signature: &mut [u8; 64]) {
    with_wiped_stack::<Stack, _>(|| {
        *signature = raw_sign::<Sha512>(&seed.into(), message, public).to_bytes();
    });
    // Public: the signature.
    declassify_slice(signature);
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
