//! The same cases for aws-lc-rs, libcrux-ml-dsa and ml-dsa.

use aws_lc_rs::signature::{self as aws, KeyPair, PqdsaKeyPair, UnparsedPublicKey};
use ml_dsa::{Keypair, Signer, Verifier};
use pqseal_benches::Suite;

use crate::{MESSAGE, fresh, in_turn};

fn aws_lc(
    suite: &mut Suite,
    set: &str,
    signing: &'static aws::PqdsaSigningAlgorithm,
    verifying: &'static aws::PqdsaVerificationAlgorithm,
) {
    let name = |operation| format!("{set}/{operation}/aws-lc-rs");
    let key = move |seed: [u8; 32]| PqdsaKeyPair::from_seed(signing, &seed).unwrap();
    suite.case(name("keygen"), fresh(key));
    let (signer, mut out) = (key([0; 32]), vec![0; signing.signature_len()]);
    suite.random(name("sign"), move || {
        signer.sign(MESSAGE, &mut out).unwrap()
    });
    let signed = move |seed| {
        let (key, mut signature) = (key(seed), vec![0; signing.signature_len()]);
        key.sign(MESSAGE, &mut signature).unwrap();
        (key.public_key().as_ref().to_vec(), signature)
    };
    let verify = in_turn(signed, move |(public, signature)| {
        UnparsedPublicKey::new(verifying, public)
            .verify(MESSAGE, signature)
            .unwrap();
    });
    suite.case(name("verify"), verify);
}

fn rust_crypto<P: ml_dsa::MlDsaParams + 'static>(suite: &mut Suite, set: &str) {
    let name = |operation| format!("{set}/{operation}/ml-dsa");
    let key = |seed: [u8; 32]| ml_dsa::SigningKey::<P>::from_seed(&seed.into());
    suite.case(name("keygen"), fresh(key));
    // Its keys keep their matrix.
    let signer = key([0; 32]);
    suite.random(
        name("sign-prepared"),
        fresh(move |message| signer.sign(&message)),
    );
    let signed = move |seed| {
        (
            key(seed).verifying_key().encode(),
            key(seed).sign(MESSAGE).encode(),
        )
    };
    let verify = in_turn(signed, |(public, signature)| {
        let signature = ml_dsa::Signature::<P>::decode(signature).unwrap();
        ml_dsa::VerifyingKey::<P>::decode(public)
            .verify(MESSAGE, &signature)
            .unwrap();
    });
    suite.case(name("verify"), verify);
}

macro_rules! libcrux {
    ($suite:ident, $set:literal, $who:literal, $($module:ident)::+) => {{
        use libcrux_ml_dsa::$($module)::+::{generate_key_pair, sign, verify};
        let name = |operation| format!("{}/{operation}/{}", $set, $who);
        $suite.case(name("keygen"), fresh(generate_key_pair));
        let signer = generate_key_pair([0; 32]).signing_key;
        $suite.random(name("sign"), fresh(move |random| sign(&signer, MESSAGE, b"", random).unwrap()));
        let signed = move |seed| {
            let pair = generate_key_pair(seed);
            (sign(&pair.signing_key, MESSAGE, b"", seed).unwrap(), pair.verification_key)
        };
        let check = in_turn(signed, |(signature, public)| verify(public, MESSAGE, b"", signature).unwrap());
        $suite.case(name("verify"), check);
    }};
}

pub fn add(suite: &mut Suite) {
    macro_rules! set {
        ($set:literal, $signing:ident, $verifying:ident, $libcrux:ident, $marker:ident) => {
            aws_lc(suite, $set, &aws::$signing, &aws::$verifying);
            libcrux!(suite, $set, "libcrux", $libcrux);
            libcrux!(suite, $set, "libcrux-portable", $libcrux::portable);
            rust_crypto::<ml_dsa::$marker>(suite, $set);
        };
    }
    set!(
        "ml-dsa-44",
        ML_DSA_44_SIGNING,
        ML_DSA_44,
        ml_dsa_44,
        MlDsa44
    );
    set!(
        "ml-dsa-65",
        ML_DSA_65_SIGNING,
        ML_DSA_65,
        ml_dsa_65,
        MlDsa65
    );
    set!(
        "ml-dsa-87",
        ML_DSA_87_SIGNING,
        ML_DSA_87,
        ml_dsa_87,
        MlDsa87
    );
}
