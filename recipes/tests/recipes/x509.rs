use pqseal::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal::{OidScheme, SigningKey};
use pqseal_recipes::x509;
use x509_cert::Certificate;
use x509_cert::der::oid::db::rfc5280::ID_KP_SERVER_AUTH;
use x509_cert::der::{Decode, DecodePem, Encode};
use x509_cert::request::CertReq;

use crate::openssl::OpenSsl;
use crate::pki::{HOST, Holder, pem};
use crate::{refused, vendors};

#[test]
fn openssl_accepts_our_root_request_and_leaf() {
    fn check<S: OidScheme>(openssl: &OpenSsl) {
        let root = Holder::<S>::root(1);
        let leaf = root.leaf(2, ID_KP_SERVER_AUTH);
        openssl.write("root", pem(&root.certificate));
        openssl.write("stranger", pem(&Holder::<S>::root(3).certificate));
        openssl.write("leaf", pem(&leaf.certificate));
        openssl.write(
            "request",
            pem(&x509::request(&leaf.key, "CN=Leaf").unwrap()),
        );

        assert!(
            openssl
                .run("req -verify -noout -in request")
                .unwrap()
                .contains("verify OK")
        );
        let verify = format!("verify -x509_strict -check_ss_sig -verify_hostname {HOST} -trusted");
        openssl
            .run(&format!("{verify} root -purpose sslserver leaf"))
            .unwrap();
        refused(
            openssl.run(&format!("{verify} root -purpose codesign leaf")),
            "purpose",
        );
        refused(openssl.run(&format!("{verify} stranger leaf")), "issuer");
    }
    if let Some(openssl) = OpenSsl::find() {
        check::<MlDsa44>(&openssl);
        check::<MlDsa65>(&openssl);
        check::<MlDsa87>(&openssl);
    }
}

#[test]
fn we_answer_a_request_of_openssl_and_grant_nothing_that_it_asks_for() {
    let Some(openssl) = OpenSsl::find() else {
        return;
    };
    let asks = "-subj /CN=Bank -addext basicConstraints=CA:TRUE";
    openssl
        .run(&format!(
            "req -new -newkey ML-DSA-44 -noenc -keyout key {asks} -out request"
        ))
        .unwrap();
    let root = Holder::<MlDsa87>::root(1);
    let request = CertReq::from_pem(openssl.read("request")).unwrap();
    openssl.write("root", pem(&root.certificate));
    openssl.write(
        "leaf",
        pem(&root.issue(&request, ID_KP_SERVER_AUTH).unwrap()),
    );
    openssl
        .run("verify -x509_strict -trusted root leaf")
        .unwrap();
    let text = openssl.run("x509 -text -noout -in leaf").unwrap();
    assert!(
        text.contains("CA:FALSE") && !text.contains("Bank"),
        "{text}"
    );
}

#[test]
fn only_the_issuers_key_verifies_a_leaf() {
    let root = Holder::<MlDsa44>::root(1);
    let leaf = root.leaf(2, ID_KP_SERVER_AUTH).certificate;
    x509::check_signature(&leaf, &root.certificate).unwrap();
    refused(x509::check_signature(&leaf, &leaf), "does not match");
    refused(
        x509::check_signature(&leaf, &Holder::<MlDsa65>::root(1).certificate),
        "algorithm",
    );

    let mut der = leaf.to_der().unwrap();
    let host = der
        .windows(HOST.len())
        .position(|bytes| bytes == HOST.as_bytes());
    der[host.unwrap()] += 1;
    let changed = Certificate::from_der(&der).unwrap();
    refused(
        x509::check_signature(&changed, &root.certificate),
        "does not match",
    );
}

#[test]
fn nothing_is_issued_for_a_changed_request_or_by_the_wrong_key() {
    let mut root = Holder::<MlDsa44>::root(1);
    let request = x509::request(&SigningKey::<MlDsa44>::from_seed(&[2; 32]), "CN=Leaf").unwrap();
    let mut changed = request.clone();
    changed.info.subject = "CN=Other".parse().unwrap();
    refused(root.issue(&changed, ID_KP_SERVER_AUTH), "does not match");
    root.key = SigningKey::from_seed(&[3; 32]);
    refused(root.issue(&request, ID_KP_SERVER_AUTH), "not the root's");
}

#[test]
fn the_vendors_certificates_get_their_verdicts() {
    for case in vendors::cases(&["certificate"]) {
        let issuer = case.certificate("issuer_or_key");
        case.agrees_with(x509::check_signature(&case.certificate("file"), &issuer));
    }
}

#[test]
fn the_vendors_requests_get_their_verdicts() {
    for case in vendors::cases(&["request"]) {
        case.agrees_with(x509::check_request(
            &CertReq::from_der(&case.read("file")).unwrap(),
        ));
    }
}

#[test]
fn the_vendors_hybrid_certificates_verify_if_their_other_half_is_ed25519() {
    for case in vendors::cases(&["composite-certificate"]) {
        let verdict = x509::check_signature(
            &case.certificate("file"),
            &case.certificate("issuer_or_key"),
        );
        match case.name().contains("Ed25519") {
            true => case.agrees_with(verdict),
            false => refused(verdict, "the scheme is unknown"),
        }
    }
}
