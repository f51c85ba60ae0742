//! ML-DSA-65 for JavaScript. Keys, messages and signatures are each a `Uint8Array`.

use pqseal::ml_dsa::MlDsa65;
use pqseal::{Keypair, Signer, SigningKey};
use wasm_bindgen::prelude::*;

/// Returns if `signature` is that of `message` under `public_key`, and otherwise throws the reason.
#[wasm_bindgen]
pub fn verify(public_key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), JsError> {
    Ok(pqseal::verify::<MlDsa65>(public_key, message, signature)?)
}

/// The public key of a private one, which is a seed of 32 random bytes.
#[wasm_bindgen(js_name = publicKey)]
pub fn public_key(seed: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(private_key(seed)?.verifying_key().as_bytes().to_vec())
}

/// The deterministic signature of `message`.
#[wasm_bindgen]
pub fn sign(seed: &[u8], message: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(private_key(seed)?.sign(message).as_bytes().to_vec())
}

fn private_key(seed: &[u8]) -> Result<SigningKey<MlDsa65>, JsError> {
    let seed = seed
        .try_into()
        .map_err(|_| JsError::new("a seed has 32 bytes"))?;
    Ok(SigningKey::from_seed(seed))
}
