//! Fresh ML-DSA keys and signatures pass between pqseal and aws-lc-rs, both ways.
#![cfg(pqseal_peers)]

use aws_lc_rs::encoding::{AsDer, AsRawBytes};
use aws_lc_rs::signature::{self as aws, KeyPair, PqdsaKeyPair, PqdsaVerifier, UnparsedPublicKey};
use pqseal::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal::{Keypair, OidScheme, Pkcs8Form, Signature, SigningKey, SysRng, VerifyingKey};
use pqseal_testkit::SeededRng;

fn exchange<S: OidScheme>(
    signing: &'static aws::PqdsaSigningAlgorithm,
    verifying: &'static aws::PqdsaVerificationAlgorithm,
) {
    let mut rng = SeededRng::new(S::NAME);
    for round in 0..=255 {
        let (message, context) = (rng.bytes(7 * round), rng.bytes(round));

        let theirs = PqdsaKeyPair::generate(signing).unwrap();
        let mut signature = vec![0; S::SIGNATURE_LEN];
        theirs
            .sign_with_context(&message, &context, &mut signature)
            .unwrap();
        let signature = Signature::<S>::from_slice(&signature).unwrap();
        let public =
            VerifyingKey::from_der(theirs.public_key().as_der().unwrap().as_ref()).unwrap();
        assert_eq!(
            public.verify_with_context(&message, &context, &signature),
            Ok(()),
            "{public:?}"
        );
        let read = SigningKey::<S>::from_der(theirs.to_pkcs8v1().unwrap().as_ref()).unwrap();
        assert_eq!(
            read.as_bytes(),
            theirs.private_key().as_raw_bytes().unwrap().as_ref()
        );
        assert_eq!(read.verifying_key(), public);

        let ours = SigningKey::<S>::try_generate(&mut SysRng).unwrap();
        let (public, mut buffer) = (ours.verifying_key(), [0; 5000]);
        let signature = ours
            .sign_with_rng_and_context(&mut SysRng, &message, &context)
            .unwrap();
        let parsed =
            UnparsedPublicKey::new(verifying, public.write_der(&mut buffer).unwrap()).parse();
        let verifier = PqdsaVerifier::new(&parsed.unwrap()).unwrap();
        let verdict =
            |message| verifier.verify_with_context(message, &context, signature.as_bytes());
        assert!(
            verdict(&message).is_ok() && verdict(b"another").is_err(),
            "{public:?}"
        );
        for form in [Pkcs8Form::Seed, Pkcs8Form::Expanded, Pkcs8Form::Both] {
            let read =
                PqdsaKeyPair::from_pkcs8(signing, ours.write_der(form, &mut buffer).unwrap());
            assert_eq!(read.unwrap().public_key().as_ref(), public.as_bytes());
        }
    }
}

#[test]
fn ml_dsa_44_passes_both_ways() {
    exchange::<MlDsa44>(&aws::ML_DSA_44_SIGNING, &aws::ML_DSA_44);
}

#[test]
fn ml_dsa_65_passes_both_ways() {
    exchange::<MlDsa65>(&aws::ML_DSA_65_SIGNING, &aws::ML_DSA_65);
}

#[test]
fn ml_dsa_87_passes_both_ways() {
    exchange::<MlDsa87>(&aws::ML_DSA_87_SIGNING, &aws::ML_DSA_87);
}
