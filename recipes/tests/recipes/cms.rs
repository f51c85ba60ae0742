use std::io::{self, Read};

use pqseal::OidScheme;
use pqseal::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal_recipes::cms;
use x509_cert::der::oid::db::rfc5280::ID_KP_CODE_SIGNING;

use crate::openssl::OpenSsl;
use crate::pki::{Holder, pem};
use crate::{refused, vendors};

const RELEASE: &[u8] = b"a release\nwith\r\nline ends\0";

#[test]
fn openssl_accepts_our_signature_and_its_chain() {
    fn check<S: OidScheme>(openssl: &OpenSsl) {
        let root = Holder::<S>::root(1);
        let signer = root.leaf(2, ID_KP_CODE_SIGNING);
        openssl.write("root", pem(&root.certificate));
        openssl.write(
            "signature",
            cms::sign(&signer.key, &signer.certificate, RELEASE).unwrap(),
        );
        let verify = "cms -verify -binary -inform DER -in signature -content release \
            -CAfile root -purpose codesign -out verified";
        openssl.write("release", RELEASE);
        openssl.run(verify).unwrap();
        openssl.write("release", &RELEASE[1..]);
        refused(openssl.run(verify), "content verify error");
    }
    if let Some(openssl) = OpenSsl::find() {
        check::<MlDsa44>(&openssl);
        check::<MlDsa65>(&openssl);
        check::<MlDsa87>(&openssl);
    }
}

#[test]
fn we_accept_openssls_signature_unless_it_is_weak() {
    let Some(openssl) = OpenSsl::find() else {
        return;
    };
    let root: Holder = Holder::root(1);
    let [signer, other] = [2, 3].map(|seed| root.leaf(seed, ID_KP_CODE_SIGNING));
    openssl.write("signer", signer.pem());
    openssl.write("other", other.pem());
    openssl.write("release", RELEASE);
    let signed = |options: &str| {
        let sign = "cms -sign -binary -in release -outform DER -out signature -signer signer";
        openssl.run(&format!("{sign} {options}")).unwrap();
        openssl.read("signature")
    };
    let verify = |options| cms::verify(&signed(options), &signer.certificate, RELEASE);
    verify("-md sha512").unwrap();
    verify("-md sha512 -keyid -nocerts").unwrap();
    refused(verify("-md sha256"), "must be SHA-512");
    refused(verify("-md sha512 -econtent_type 1.2.3.4"), "plain data");

    let by_both = signed("-md sha512 -signer other");
    cms::verify(&by_both, &signer.certificate, RELEASE).unwrap();
    cms::verify(&by_both, &other.certificate, RELEASE).unwrap();
    refused(
        cms::verify(&by_both, &root.certificate, RELEASE),
        "does not match",
    );
}

#[test]
fn a_signature_holds_for_one_key_and_one_content() {
    let root = Holder::<MlDsa44>::root(1);
    let Holder { key, certificate } = root.leaf(2, ID_KP_CODE_SIGNING);
    let signature = cms::sign(&key, &certificate, RELEASE).unwrap();
    cms::verify(&signature, &certificate, RELEASE).unwrap();
    refused(
        cms::verify(
            &signature,
            &certificate,
            RELEASE.chain(io::repeat(0).take(1)),
        ),
        "other content",
    );
    refused(
        cms::verify(&signature, &root.certificate, RELEASE),
        "does not match",
    );
    refused(cms::sign(&key, &root.certificate, RELEASE), "another key");
    for len in (0..signature.len()).step_by(97) {
        assert!(cms::verify(&signature[..len], &certificate, RELEASE).is_err());
    }
}

#[test]
fn signed_attributes_do_not_pass_as_content() {
    use ::cms::{content_info::ContentInfo, signed_data::SignedData};
    use x509_cert::der::{Any, Decode, Encode};

    let Holder { key, certificate } = Holder::<MlDsa44>::root(1);
    let mut outer =
        ContentInfo::from_der(&cms::sign(&key, &certificate, RELEASE).unwrap()).unwrap();
    let mut signed: SignedData = outer.content.decode_as().unwrap();
    let mut signer = signed.signer_infos.0.get(0).unwrap().clone();
    let attributes = signer.signed_attrs.take().unwrap().to_der().unwrap();
    signed.signer_infos = vec![signer].try_into().unwrap();
    outer.content = Any::encode_from(&signed).unwrap();
    let verdict = cms::verify(&outer.to_der().unwrap(), &certificate, &attributes[..]);
    refused(verdict, "no signed attributes");
}

#[test]
fn the_vendors_signatures_get_their_verdicts() {
    for case in vendors::cases(&["cms-detached", "cms-attached"]) {
        let (signer, content) = (case.certificate("issuer_or_key"), case.read("content"));
        case.agrees_with(cms::verify(&case.read("file"), &signer, &content[..]));
    }
}
