//! The same counts for aws-lc-rs.

use aws_lc_rs::signature::{self as aws, KeyPair, PqdsaKeyPair, UnparsedPublicKey};

use super::counts::{Counts, mean};
use super::operations::MESSAGE;

pub fn counts(set: &str) -> Counts {
    let (signing, verifying) = match set {
        "ml-dsa-44" => (&aws::ML_DSA_44_SIGNING, &aws::ML_DSA_44),
        "ml-dsa-65" => (&aws::ML_DSA_65_SIGNING, &aws::ML_DSA_65),
        _ => (&aws::ML_DSA_87_SIGNING, &aws::ML_DSA_87),
    };
    mean(|meter, seed| {
        let (mut key, mut signature) = (None, vec![0; signing.signature_len()]);
        let keys = meter.measure(&mut || key = PqdsaKeyPair::from_seed(signing, &seed).ok());
        let key = key.unwrap();
        let signed = meter.measure(&mut || _ = key.sign(MESSAGE, &mut signature).unwrap());
        let public = UnparsedPublicKey::new(verifying, key.public_key().as_ref());
        let verified = meter.measure(&mut || public.verify(MESSAGE, &signature).unwrap());
        [keys, signed, verified].map(|reading| reading.instructions)
    })
}
