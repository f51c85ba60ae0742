//! The cases that `ratios.mjs` times. Signing starts from a loaded key, and verification from bytes.

use std::hint::black_box;

use wasm_bindgen::prelude::*;

const MESSAGE: &[u8] = &[7; 32];

/// Each call of a case takes the same inputs, so every library makes the same attempts at signing.
const INPUTS: u8 = 32;

/// One operation of one library.
#[wasm_bindgen]
pub struct Case {
    name: String,
    run: Box<dyn Fn(u8)>,
}

#[wasm_bindgen]
impl Case {
    /// The set, the operation and the library, with slashes between them.
    pub fn name(&self) -> String {
        self.name.clone()
    }

    /// Returns how many operations it ran.
    pub fn run(&self) -> u8 {
        (0..INPUTS).for_each(&self.run);
        INPUTS
    }
}

/// The three cases of a library. `sign` is deterministic, and returns the signature's bytes.
fn cases_of<K: 'static>(
    (set, library): (&str, &str),
    generate: fn([u8; 32]) -> (K, Vec<u8>),
    sign: fn(&K, &[u8]) -> Vec<u8>,
    verify: fn(&[u8], &[u8]) -> bool,
) -> [Case; 3] {
    let (key, public) = generate([1; 32]);
    let signature = sign(&key, MESSAGE);
    let case = |operation, run| Case {
        name: format!("{set}/{operation}/{library}"),
        run,
    };
    [
        case(
            "keygen",
            Box::new(move |n| _ = black_box(generate([n; 32]))),
        ),
        case(
            "sign",
            Box::new(move |n| _ = black_box(sign(&key, &[n; 32]))),
        ),
        case(
            "verify",
            Box::new(move |_| assert!(verify(black_box(&public), &signature))),
        ),
    ]
}

macro_rules! set {
    ($name:literal, $marker:ident, $module:ident, $libcrux_key:ident, $libcrux_signature:ident) => {{
        let ours = {
            use pqseal::{Keypair, Signer, SigningKey, ml_dsa::$marker};
            cases_of(
                ($name, "pqseal"),
                |seed| {
                    let key = SigningKey::<$marker>::from_seed(&seed);
                    let public = key.verifying_key().as_bytes().to_vec();
                    (key, public)
                },
                |key, message| key.sign(message).as_bytes().to_vec(),
                |key, signature| pqseal::verify::<$marker>(key, MESSAGE, signature).is_ok(),
            )
        };
        let libcrux = {
            use libcrux_ml_dsa::$module::{
                generate_key_pair, sign, verify, $libcrux_key, $libcrux_signature,
            };
            cases_of(
                ($name, "libcrux"),
                |seed| {
                    let pair = generate_key_pair(seed);
                    (pair.signing_key, pair.verification_key.as_slice().to_vec())
                },
                |key, message| {
                    sign(key, message, b"", [0; 32])
                        .unwrap()
                        .as_slice()
                        .to_vec()
                },
                |key, signature| {
                    let key = $libcrux_key::new(key.try_into().unwrap());
                    let signature = $libcrux_signature::new(signature.try_into().unwrap());
                    verify(&key, MESSAGE, b"", &signature).is_ok()
                },
            )
        };
        // Its signing keys keep their matrix.
        let rust_crypto = {
            use ml_dsa::{Keypair, Signature, Signer, SigningKey, Verifier, VerifyingKey, $marker};
            cases_of(
                ($name, "ml-dsa"),
                |seed| {
                    let key = SigningKey::<$marker>::from_seed(&seed.into());
                    let public = key.verifying_key().encode().to_vec();
                    (key, public)
                },
                |key, message| key.sign(message).encode().to_vec(),
                |key, signature| {
                    let key = VerifyingKey::<$marker>::decode(key.try_into().unwrap());
                    let signature = Signature::decode(signature.try_into().unwrap()).unwrap();
                    key.verify(MESSAGE, &signature).is_ok()
                },
            )
        };
        let fips204 = {
            use fips204::traits::{KeyGen, SerDes, Signer, Verifier};
            use fips204::$module::{KG, PublicKey};
            cases_of(
                ($name, "fips204"),
                |seed| {
                    let (public, key) = KG::keygen_from_seed(&seed);
                    (key, public.into_bytes().to_vec())
                },
                |key, message| {
                    key.try_sign_with_seed(&[0; 32], message, b"")
                        .unwrap()
                        .to_vec()
                },
                |key, signature| {
                    let key = PublicKey::try_from_bytes(key.try_into().unwrap()).unwrap();
                    key.verify(MESSAGE, signature.try_into().unwrap(), b"")
                },
            )
        };
        [ours, libcrux, rust_crypto, fips204]
    }};
}

/// Every case.
#[wasm_bindgen]
pub fn cases() -> Vec<Case> {
    let sets = [
        set!(
            "ml-dsa-44",
            MlDsa44,
            ml_dsa_44,
            MLDSA44VerificationKey,
            MLDSA44Signature
        ),
        set!(
            "ml-dsa-65",
            MlDsa65,
            ml_dsa_65,
            MLDSA65VerificationKey,
            MLDSA65Signature
        ),
        set!(
            "ml-dsa-87",
            MlDsa87,
            ml_dsa_87,
            MLDSA87VerificationKey,
            MLDSA87Signature
        ),
    ];
    sets.into_iter().flatten().flatten().collect()
}
