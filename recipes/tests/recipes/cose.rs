use coset::iana::{Algorithm, HeaderParameter, KeyOperation};
use coset::{CborSerializable, CoseKeyBuilder, CoseSign1Builder, HeaderBuilder, MlDsaVariant};
use pqseal::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal::{Keypair, SignatureEncoding, Signer, SigningKey};
use pqseal_recipes::Result;
use pqseal_recipes::cose::{self, CoseScheme};
use pqseal_testkit::vectors::{self, unhex};

use crate::{refused, vendors};

/// Opens `signed` with whichever set reads `key`.
fn open(key: &[u8], signed: &[u8]) -> Result<Vec<u8>> {
    fn with<S: CoseScheme>(key: &[u8], signed: &[u8]) -> Option<Result<Vec<u8>>> {
        Some(cose::open(&cose::read_key::<S>(key).ok()?, signed))
    }
    let sets = [with::<MlDsa44>, with::<MlDsa65>, with::<MlDsa87>];
    let mut verdicts: Vec<_> = sets.iter().filter_map(|open| open(key, signed)).collect();
    assert_eq!(verdicts.len(), 1);
    verdicts.remove(0)
}

#[test]
fn a_manifest_opens_only_unchanged_and_under_its_key() {
    fn check<S: CoseScheme>() {
        let [key, other] = [1, 2].map(|seed| SigningKey::<S>::from_seed(&[seed; 32]));
        let public = cose::write_key(key.as_ref()).unwrap();
        let signed = cose::sign(&key, b"manifest").unwrap();
        assert_eq!(open(&public, &signed).unwrap(), b"manifest");
        assert_eq!(open(&public, &signed[1..]).unwrap(), b"manifest");
        refused(cose::open(other.as_ref(), &signed), "does not match");
        // The headers and the payload end within these.
        for at in 0..60 {
            let mut changed = signed.clone();
            changed[at] ^= 1;
            assert!(cose::open(key.as_ref(), &changed).is_err(), "{at}");
            assert!(cose::open(key.as_ref(), &signed[..at]).is_err(), "{at}");
        }
    }
    check::<MlDsa44>();
    check::<MlDsa65>();
    check::<MlDsa87>();
}

#[test]
fn a_good_signature_does_not_excuse_a_bad_header() {
    let key = SigningKey::<MlDsa44>::from_seed(&[1; 32]);
    let open = |header: HeaderBuilder, message: CoseSign1Builder| {
        let signed = (message.protected(header.build()))
            .create_signature(b"", |message| key.sign(message).to_vec());
        cose::open(key.as_ref(), &signed.build().to_vec().unwrap())
    };
    let naming = |algorithm| HeaderBuilder::new().algorithm(algorithm);
    let attached = || CoseSign1Builder::new().payload(vec![1]);
    open(naming(Algorithm::ML_DSA_44), attached()).unwrap();
    refused(open(naming(Algorithm::ML_DSA_87), attached()), "algorithm");
    refused(open(HeaderBuilder::new(), attached()), "algorithm");
    let critical = naming(Algorithm::ML_DSA_44).add_critical(HeaderParameter::ContentType);
    refused(open(critical, attached()), "requires");
    refused(
        open(naming(Algorithm::ML_DSA_44), CoseSign1Builder::new()),
        "detached",
    );
}

#[test]
fn a_key_that_lists_its_uses_must_list_verifying() {
    let public = SigningKey::<MlDsa44>::from_seed(&[1; 32]).verifying_key();
    let read = |operation| {
        let key =
            CoseKeyBuilder::new_mldsa_pub_key(MlDsaVariant::MlDsa44, public.as_bytes().into());
        cose::read_key::<MlDsa44>(&key.add_key_op(operation).build().to_vec().unwrap())
    };
    assert_eq!(read(KeyOperation::Verify).unwrap(), public);
    refused(read(KeyOperation::Encrypt), "not for verifying");
}

#[test]
fn the_vendors_messages_get_their_verdicts() {
    for case in vendors::cases(&["cose-sign1"]) {
        let opened = open(&case.read("issuer_or_key"), &case.read("file"));
        case.agrees_with(opened.map(|payload| assert_eq!(payload, case.read("content"))));
    }
    for case in vendors::cases(&["cose-example"]) {
        let example = vectors::json(&format!("interop/{}", case.name())).unwrap();
        let opened = open(&unhex(&example["key"]), &unhex(&example["sign1"]));
        let signed_bytes = unhex(&example["raw_to_be_signed"]);
        case.agrees_with(
            opened.map(|payload| assert!(payload.len() > 1 && signed_bytes.ends_with(&payload))),
        );
    }
}
