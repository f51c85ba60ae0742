//! Code that knows only the ecosystem's traits. `cargo test-peers` also runs it on the `ml-dsa`
//! crate, and compares every byte that it produces.

use std::fmt::Debug;

use pqseal::crypto_common::{Generate, KeyExport, KeyInit, TryKeyInit};
use pqseal::pkcs8::spki::{
    AssociatedAlgorithmIdentifier, DynSignatureAlgorithmIdentifier, SignatureBitStringEncoding,
};
use pqseal::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
use pqseal::rand_core::{TryCryptoRng, TryRng};
use pqseal::signature::{
    DigestSigner, DigestVerifier, Error, Keypair, KeypairRef, MultipartSigner, MultipartVerifier,
    RandomizedDigestSigner, RandomizedMultipartSigner, RandomizedSigner, SignatureEncoding, Signer,
    Verifier,
};
use pqseal::{Prepared, Signature, SigningKey, VerifyingKey, ml_dsa::MlDsa44};
use pqseal_testkit::SeededRng;
use shake::Shake256;
use shake::digest::Update;

const MESSAGE: &[u8] = b"a firmware image";
const PARTS: &[&[u8]] = &[b"a firm", b"", b"ware image"];

fn rng() -> SeededRng {
    SeededRng::new("traits")
}

fn write(hasher: &mut Shake256) -> Result<(), Error> {
    PARTS.iter().for_each(|part| hasher.update(part));
    Ok(())
}

/// Uses a new `Key`, then reads it back as a `Hedged` and its public half as a `Public`. Returns
/// all that they produced.
fn transcript<Set, Key, Hedged, Public, Sig>(oid: &str) -> Vec<Vec<u8>>
where
    Set: AssociatedAlgorithmIdentifier,
    Key: Generate + KeyInit + KeypairRef<VerifyingKey: EncodePublicKey> + PartialEq + Debug,
    Key: Signer<Sig> + MultipartSigner<Sig> + DigestSigner<Shake256, Sig>,
    Key: EncodePrivateKey + DynSignatureAlgorithmIdentifier,
    Hedged: RandomizedSigner<Sig> + RandomizedMultipartSigner<Sig>,
    Hedged: RandomizedDigestSigner<Shake256, Sig> + DecodePrivateKey,
    Public: Verifier<Sig> + MultipartVerifier<Sig> + DigestVerifier<Shake256, Sig>,
    Public: DecodePublicKey + KeyExport + DynSignatureAlgorithmIdentifier,
    Sig: SignatureEncoding + SignatureBitStringEncoding + AssociatedAlgorithmIdentifier,
    Sig: PartialEq + Debug,
{
    let key = Key::generate_from_rng(&mut rng());
    let seed = <[u8; 32]>::generate_from_rng(&mut rng());
    assert_eq!(Key::new_from_slice(&seed).unwrap(), key);
    let private_der = key.to_pkcs8_der().unwrap();
    let public_der = key.as_ref().to_public_key_der().unwrap();
    let hedged_key = Hedged::from_pkcs8_der(private_der.as_bytes()).unwrap();
    let public = Public::from_public_key_der(public_der.as_bytes()).unwrap();

    let identifiers = [
        Set::ALGORITHM_IDENTIFIER.oid,
        Sig::ALGORITHM_IDENTIFIER.oid,
        key.signature_algorithm_identifier().unwrap().oid,
        public.signature_algorithm_identifier().unwrap().oid,
    ];
    assert_eq!(identifiers.map(|found| found.to_string()), [oid; 4]);

    let plain = key.sign(MESSAGE);
    assert_eq!(key.multipart_sign(PARTS), plain);
    assert_eq!(key.try_sign_digest(write).unwrap(), plain);
    assert!(key.try_sign_digest(|_| Err(Error::new())).is_err());

    let hedged = hedged_key.sign_with_rng(&mut rng(), MESSAGE);
    assert_ne!(hedged, plain);
    assert_eq!(
        hedged_key.multipart_sign_with_rng(&mut rng(), PARTS),
        hedged
    );
    let of_digest = hedged_key.try_sign_digest_with_rng(&mut rng(), write);
    assert_eq!(of_digest.unwrap(), hedged);

    for signature in [&plain, &hedged] {
        public.verify(MESSAGE, signature).unwrap();
        public.multipart_verify(PARTS, signature).unwrap();
        public.verify_digest(write, signature).unwrap();
        assert!(public.verify(PARTS[0], signature).is_err());
        assert!(public.multipart_verify(&PARTS[1..], signature).is_err());
        assert!(public.verify_digest(|_| Ok(()), signature).is_err());
        let failing = |hasher: &mut Shake256| write(hasher).and(Err(Error::new()));
        assert!(public.verify_digest(failing, signature).is_err());
        let bits = signature.to_bitstring().unwrap();
        assert_eq!(bits.as_bytes().unwrap(), signature.to_vec());
    }
    assert!(public_der.as_bytes().ends_with(&public.to_bytes()));
    vec![
        private_der.as_bytes().to_vec(),
        public_der.into_vec(),
        plain.to_vec(),
        hedged.to_vec(),
    ]
}

macro_rules! generic_code_needs_no_change {
    ($($test:ident: $set:ident, $oid:literal;)+) => {$(
        #[test]
        fn $test() {
            type S = pqseal::ml_dsa::$set;
            type Fast = SigningKey<S, Prepared>;
            let plain = transcript::<S, SigningKey<S>, SigningKey<S>, VerifyingKey<S>, Signature<S>>;
            let prepared = transcript::<S, Fast, Fast, VerifyingKey<S, Prepared>, Signature<S>>;
            assert!(plain($oid) == prepared($oid));
            #[cfg(pqseal_peers)]
            {
                use ml_dsa::{ExpandedSigningKey, Signature, SigningKey, VerifyingKey, $set as S};
                let peer =
                    transcript::<S, SigningKey<S>, ExpandedSigningKey<S>, VerifyingKey<S>, Signature<S>>;
                assert!(plain($oid) == peer($oid));
            }
        }
    )+};
}

generic_code_needs_no_change! {
    generic_code_runs_on_ml_dsa_44: MlDsa44, "2.16.840.1.101.3.4.3.17";
    generic_code_runs_on_ml_dsa_65: MlDsa65, "2.16.840.1.101.3.4.3.18";
    generic_code_runs_on_ml_dsa_87: MlDsa87, "2.16.840.1.101.3.4.3.19";
}

#[test]
fn a_public_key_is_made_from_its_bytes_unless_it_is_blank() {
    type Public = VerifyingKey<MlDsa44>;
    let public = SigningKey::<MlDsa44>::from_seed(&[7; 32]).verifying_key();
    assert_eq!(Public::new(&public.to_bytes()).unwrap(), public);
    let prepared = VerifyingKey::<MlDsa44, Prepared>::new(&public.to_bytes());
    assert_eq!(prepared.unwrap(), public.prepare());
    assert!(Public::new(&Default::default()).is_err());
}

struct Failing;

impl TryRng for Failing {
    type Error = std::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Err(std::fmt::Error)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Err(std::fmt::Error)
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Self::Error> {
        Err(std::fmt::Error)
    }
}

impl TryCryptoRng for Failing {}

#[test]
fn a_failing_generator_gives_no_key_and_no_signature() {
    assert!(SigningKey::<MlDsa44>::try_generate_from_rng(&mut Failing).is_err());
    let key = SigningKey::<MlDsa44>::from_seed(&[7; 32]);
    for result in [
        key.try_multipart_sign_with_rng(&mut Failing, PARTS),
        key.try_sign_digest_with_rng(&mut Failing, write),
    ] {
        assert_eq!(result.map_err(Into::into), Err(pqseal::Error::RandomSource));
    }
}

#[test]
fn a_reader_can_be_copied_into_each_streaming_state() -> Result<(), pqseal::Error> {
    fn filled<W: std::io::Write>(mut state: W) -> W {
        let mut reader = std::io::Read::chain(PARTS[0], PARTS[2]);
        assert_eq!(std::io::copy(&mut reader, &mut state).unwrap(), 16);
        state.flush().unwrap();
        state
    }
    let key = SigningKey::<MlDsa44>::from_seed(&[7; 32]);
    let (public, signature) = (key.verifying_key(), key.sign(MESSAGE));
    assert_eq!(filled(key.start_sign(b"")?).finish()?, signature);
    filled(public.start_verify(&signature, b"")?).finish()?;
    public.verify_mu(&filled(public.start_mu(b"")?).finish(), &signature)?;
    let hash = pqseal::PreHash::Sha512;
    assert_eq!(filled(hash.start()).finish(), hash.digest(MESSAGE));
    Ok(())
}
