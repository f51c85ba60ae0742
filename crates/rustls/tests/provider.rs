//! The provider's parts, on a base that can do nothing. `recipes/` has the handshakes.

use std::sync::Arc;

use pqseal::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal::pkcs8::{EncodePrivateKey, EncodePublicKey};
use pqseal::{Error, Keypair, OidScheme, Pkcs8Form, SigningKey};
use pqseal_rustls::with_ml_dsa;
use rustls::SignatureScheme::{self, ED25519, ML_DSA_44, ML_DSA_65, ML_DSA_87};
use rustls::crypto::{
    CryptoProvider, GetRandomFailed, KeyProvider, SecureRandom, WebPkiSupportedAlgorithms,
};
use rustls::pki_types::{PrivateKeyDer, PrivatePkcs8KeyDer, PrivateSec1KeyDer};

type Loaded = Result<Arc<dyn rustls::sign::SigningKey>, rustls::Error>;

/// Refuses every key with its name.
#[derive(Debug)]
struct Base(&'static str);

impl KeyProvider for Base {
    fn load_private_key(&self, _: PrivateKeyDer<'static>) -> Loaded {
        Err(rustls::Error::General(self.0.into()))
    }
}

impl SecureRandom for Base {
    fn fill(&self, _: &mut [u8]) -> Result<(), GetRandomFailed> {
        Err(GetRandomFailed)
    }
}

static BASE: Base = Base("the base");
static ALGORITHMS: WebPkiSupportedAlgorithms = WebPkiSupportedAlgorithms {
    all: &[],
    mapping: &[(ED25519, &[]), (ML_DSA_65, &[])],
};

fn provider(base: &'static Base) -> CryptoProvider {
    with_ml_dsa(CryptoProvider {
        cipher_suites: Vec::new(),
        kx_groups: Vec::new(),
        signature_verification_algorithms: ALGORITHMS,
        secure_random: base,
        key_provider: base,
    })
}

fn load(der: &[u8]) -> Loaded {
    let der = PrivatePkcs8KeyDer::from(der.to_vec());
    provider(&BASE).key_provider.load_private_key(der.into())
}

#[test]
fn each_set_signs_under_its_own_name_only() {
    fn check<S: OidScheme>(scheme: SignatureScheme) {
        let key = SigningKey::<S>::from_seed(&[7; 32]);
        let (public, loaded) = (
            key.verifying_key(),
            load(key.to_pkcs8_der().unwrap().as_bytes()),
        );
        let loaded = loaded.unwrap();
        let info = public.to_public_key_der().unwrap();
        assert_eq!(*loaded.public_key().unwrap(), *info.as_bytes());

        let algorithms = provider(&BASE).signature_verification_algorithms;
        let signer = loaded
            .choose_scheme(&algorithms.supported_schemes())
            .unwrap();
        assert_eq!(signer.scheme(), scheme);
        let signature = signer.sign(b"handshake").unwrap();
        assert_ne!(signer.sign(b"handshake").unwrap(), signature, "not hedged");
        for &(name, verifiers) in &algorithms.mapping[..3] {
            let verify =
                |message| verifiers[0].verify_signature(public.as_bytes(), message, &signature);
            assert_eq!(verify(b"handshake").is_ok(), name == scheme);
            assert!(verify(b"another").is_err());
            assert_eq!(loaded.choose_scheme(&[name]).is_some(), name == scheme);
        }
    }
    check::<MlDsa44>(ML_DSA_44);
    check::<MlDsa65>(ML_DSA_65);
    check::<MlDsa87>(ML_DSA_87);
}

#[test]
fn ml_dsa_is_offered_first_and_once() {
    let algorithms = provider(&BASE).signature_verification_algorithms;
    assert_eq!(
        algorithms.supported_schemes(),
        [ML_DSA_44, ML_DSA_65, ML_DSA_87, ED25519]
    );
}

#[test]
fn other_keys_go_to_the_base_that_was_given() {
    static OTHER: Base = Base("another base");
    let ed25519 = [
        b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20",
        &[7; 32][..],
    ];
    assert_eq!(
        load(&ed25519.concat()).unwrap_err(),
        rustls::Error::General(BASE.0.into())
    );
    for base in [&BASE, &OTHER] {
        let der = PrivateSec1KeyDer::from(vec![1]).into();
        let refusal = provider(base)
            .key_provider
            .load_private_key(der)
            .unwrap_err();
        assert_eq!(refusal, rustls::Error::General(base.0.into()));
    }
}

#[test]
fn a_damaged_key_is_refused_with_its_cause() {
    let cause = |der: &[u8]| match load(der) {
        Err(rustls::Error::Other(other)) => *other.0.downcast_ref::<Error>().unwrap(),
        unexpected => panic!("{unexpected:?}"),
    };
    let key = SigningKey::<MlDsa65>::from_seed(&[7; 32]);
    let mut der = key
        .write_der(Pkcs8Form::Both, &mut [0; 5000])
        .unwrap()
        .to_vec();
    assert_eq!(cause(&der[..100]), Error::MalformedEncoding);
    der[100] ^= 1;
    assert_eq!(cause(&der), Error::MalformedKey);
}

#[test]
fn a_second_call_allocates_no_more_tables() {
    let [first, second] = [provider(&BASE), provider(&BASE)]
        .map(|provider| provider.signature_verification_algorithms.mapping.as_ptr());
    assert_eq!(first, second);
}
