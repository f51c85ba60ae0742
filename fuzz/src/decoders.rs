//! The targets `keys`, `signatures`, `der` and `pem`: what decodes must encode back, and work.

use pqseal::any::{AnySigningKey, AnyVerifyingKey};
use pqseal::pkcs8::EncodePrivateKey;
use pqseal::{
    Keypair, OidScheme, Pkcs8Form, Scheme, Signature, Signer, SigningKey, SigningScheme, Verifier,
    VerifyingKey,
};

use crate::samples::{Sample, key};
use crate::table::Table;

const FORMS: [Pkcs8Form; 3] = [Pkcs8Form::Seed, Pkcs8Form::Expanded, Pkcs8Form::Both];
/// More than the DER of any key.
const BUFFER: usize = 8192;

pub fn add_public<S: Scheme>(table: &mut Table, sample: Sample) {
    let part = |index: usize| move || vec![sample()[index].clone()];
    table.case("keys", part(0), |bytes| {
        if let Ok(key) = VerifyingKey::<S>::from_slice(bytes) {
            assert_eq!(key.prepare().as_bytes(), bytes);
        }
    });
    table.case("signatures", part(2), |bytes| {
        if let Ok(signature) = Signature::<S>::from_slice(bytes) {
            assert_eq!(signature.as_bytes(), bytes);
        }
    });
}

pub fn add_secret<S: SigningScheme>(table: &mut Table) {
    let expanded = || vec![key::<S>().as_bytes().into()];
    table.case("keys", expanded, |bytes| {
        if let Ok(key) = SigningKey::<S>::from_slice(bytes) {
            assert_eq!(key.as_bytes(), bytes);
            let signature = key.sign(b"message");
            key.verifying_key().verify(b"message", &signature).unwrap();
        }
    });
    let short = || vec![key::<S>().short_key().unwrap().into()];
    table.case("keys", short, |bytes| {
        if let Ok(key) = SigningKey::<S>::from_short_key(bytes) {
            assert_eq!(SigningKey::from_slice(key.as_bytes()), Ok(key));
        }
    });
}

/// `any` reads whatever it writes, and takes nothing insecure unasked.
pub fn add_any(table: &mut Table) {
    fn keys() -> [AnySigningKey; 3] {
        ["ml-dsa-44", "ml-dsa-44-ed25519", "dilithium-r2-2"].map(|name| {
            let mut rng = pqseal_testkit::SeededRng::new(name);
            AnySigningKey::try_generate(name.parse().unwrap(), &mut rng).unwrap()
        })
    }
    let ders = || {
        let halves = |key: &AnySigningKey| {
            [
                key.to_der().map(|der| der.to_vec()),
                key.verifying_key().to_der(),
            ]
        };
        keys().iter().flat_map(halves).flatten().collect()
    };
    table.case("der", ders, |der| {
        if let Ok(key) = AnyVerifyingKey::from_der(der) {
            assert_eq!(key.to_der().unwrap(), der);
        }
        if let Ok(key) = AnySigningKey::from_der(der) {
            let again = AnySigningKey::from_der(&key.to_der().unwrap());
            assert_eq!(again.unwrap().as_bytes(), key.as_bytes());
        }
    });
    let pair = |key: AnySigningKey| (key.verifying_key().to_pem() + &key.to_pem().unwrap()).into();
    table.case(
        "pem",
        move || keys().map(pair).into(),
        |bytes| {
            if let Ok(key) = AnyVerifyingKey::from_pem(&String::from_utf8_lossy(bytes)) {
                assert!(!key.scheme().status().is_insecure());
                assert_eq!(AnyVerifyingKey::from_pem(&key.to_pem()), Ok(key));
            }
        },
    );
}

pub fn add_key_files<S: OidScheme>(table: &mut Table) {
    let ders = || {
        let (key, buffer) = (key::<S>(), &mut [0; BUFFER]);
        let mut ders = vec![key.verifying_key().write_der(buffer).unwrap().to_vec()];
        ders.extend(FORMS.map(|form| key.write_der(form, buffer).unwrap().to_vec()));
        ders
    };
    table.case("der", ders, |der| {
        if let Ok(key) = VerifyingKey::<S>::from_der(der) {
            assert_eq!(key.write_der(&mut [0; BUFFER]), Ok(der));
        }
        // A private key may carry attributes, so it has more than one encoding.
        if let Ok(key) = SigningKey::<S>::from_der(der) {
            let written = key.to_pkcs8_der().unwrap();
            assert_eq!(SigningKey::from_der(written.as_bytes()), Ok(key));
        }
    });

    let pems = || {
        let key = key::<S>();
        let mut pems = vec![key.verifying_key().to_pem().into_bytes()];
        pems.extend(FORMS.map(|form| key.to_pem(form).unwrap().as_bytes().to_vec()));
        pems
    };
    table.case("pem", pems, |bytes| {
        let pem = String::from_utf8_lossy(bytes);
        if let Ok(key) = VerifyingKey::<S>::from_pem(&pem) {
            assert_eq!(VerifyingKey::from_pem(&key.to_pem()), Ok(key));
        }
        if let Ok(key) = SigningKey::<S>::from_pem(&pem) {
            let written = key.to_pem(Pkcs8Form::Expanded).unwrap();
            assert_eq!(SigningKey::from_pem(&written), Ok(key));
        }
    });
}
