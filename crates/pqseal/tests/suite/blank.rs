//! FIPS 204 accepts z = 0 with no hints whenever t1·2^13 is 0 or −1, as it is in blank memory.

use pqseal::ml_dsa::MlDsa44;
use pqseal::{Error, PreHash, Scheme, SigningKey};
use shake::{ExtendableOutput, Shake256, Update};

use crate::signing::MESSAGE;

fn shake<const N: usize>(parts: &[&[u8]]) -> [u8; N] {
    let (mut hash, mut digest) = (Shake256::default(), [0; N]);
    parts.iter().for_each(|part| hash.update(part));
    hash.finalize_xof_into(&mut digest);
    digest
}

/// Mu, and a signature that takes no secret.
fn keyless(public: &[u8]) -> ([u8; 64], Vec<u8>) {
    let mu = shake(&[&shake::<64>(&[public]), &[0, 0], MESSAGE]);
    let c_tilde = shake::<32>(&[&mu, &[0; 4 * 192]]);
    let z = [0, 0, 2, 0, 8, 0, 0x20, 0, 0x80].repeat(4 * 64);
    (mu, [&c_tilde[..], &z, &[0; 84]].concat())
}

#[test]
fn only_a_wholly_blank_key_loses_the_verdict_of_the_standard() {
    for fill in [0x00, 0xff] {
        let mut public = [fill; MlDsa44::PUBLIC_KEY_LEN];
        let (mu, signature) = keyless(&public);
        let digest = PreHash::Sha512.digest(MESSAGE);
        for verdict in [
            pqseal::verify::<MlDsa44>(&public, MESSAGE, &signature),
            pqseal::verify_mu::<MlDsa44>(&public, &mu, &signature),
            pqseal::verify_prehashed::<MlDsa44>(&public, &digest, b"", &signature),
        ] {
            assert_eq!(verdict, Err(Error::MalformedKey));
        }

        public[31] ^= 1;
        let verdict = pqseal::verify::<MlDsa44>(&public, MESSAGE, &keyless(&public).1);
        assert_eq!(verdict, Ok(()));
    }
}

#[test]
fn a_secret_key_whose_public_half_is_blank_is_malformed() {
    let secret = |rho: u8| {
        let public = [&[rho; 32][..], &[0; 4 * 320]].concat();
        // Zeros, packed as eta − s and as 2^12 − t0.
        let s = [0x92, 0x24, 0x49].repeat(8 * 32);
        let t0 = [0, 0x10, 0, 2, 0x40, 0, 8, 0, 1, 0x20, 0, 4, 0x80].repeat(4 * 32);
        [&[rho; 64][..], &shake::<64>(&[&public]), &s, &t0].concat()
    };
    assert!(SigningKey::<MlDsa44>::from_slice(&secret(1)).is_ok());
    let (blank, signature) = (secret(0), &mut [0; MlDsa44::SIGNATURE_LEN]);
    for verdict in [
        SigningKey::<MlDsa44>::from_slice(&blank).map(drop),
        pqseal::sign_into::<MlDsa44>(&blank, MESSAGE, b"", &[0; 32], signature),
    ] {
        assert_eq!(verdict, Err(Error::MalformedKey));
    }
}
