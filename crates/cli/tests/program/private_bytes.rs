//! Private bytes never pass as a public key, and no message quotes them.

use pqseal::any::AnyScheme;
use pqseal::dilithium_r2::{Dilithium1, Dilithium4};
use pqseal::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal::{Keypair, Pkcs8Form, SigningKey, SigningScheme};
use pqseal_cli::decode::{self, Key, Role};
use pqseal_cli::schemes;

use crate::shell::{Shell, base64, pem, pem_body};

fn key<S: SigningScheme>() -> SigningKey<S> {
    SigningKey::from_seed(&pqseal_testkit::SeededRng::new(S::NAME).array())
}

fn is_read_as_public(file: &[u8], scheme: AnyScheme) -> bool {
    let key = decode::contents(file, Role::Public)
        .and_then(|(contents, _)| decode::key(&contents, Some(scheme), Role::Public));
    key.is_ok_and(|key| key.private.is_none())
}

#[test]
fn a_seed_with_its_expanded_key_is_no_public_key_in_any_form() {
    let (shell, key) = (Shell::signed(), key::<MlDsa44>());
    let (seed, expanded) = (key.short_key().unwrap(), key.as_bytes());
    let public = self::key::<MlDsa87>().verifying_key().to_pem();
    let header = &pem_body(public.as_bytes())[..22];
    for raw in [[seed, expanded].concat(), [expanded, seed].concat()] {
        let der = [header, &raw].concat();
        for file in [
            hex::encode(&raw).into(),
            base64(&raw).into(),
            pem("ML-DSA-87 PUBLIC KEY", &raw).into(),
            pem("PUBLIC KEY", &der).into(),
            der,
            raw,
        ] {
            shell.write("key", file);
            for line in [
                "pubkey --scheme ml-dsa-87 -k key",
                "verify -k key m",
                "inspect key",
            ] {
                assert_eq!(shell.run(line).exits(2, "of a private key").stdout, b"");
            }
        }
    }
}

#[test]
fn a_private_key_that_was_cut_or_padded_is_no_public_key() {
    let der = |form| pem_body(key::<MlDsa44>().to_pem(form).unwrap().as_bytes());
    let secrets = [
        key::<MlDsa44>().as_bytes().to_vec(),
        key::<MlDsa65>().as_bytes().to_vec(),
        key::<MlDsa87>().as_bytes().to_vec(),
        key::<Dilithium1>().as_bytes().to_vec(),
        key::<Dilithium4>().as_bytes().to_vec(),
        der(Pkcs8Form::Seed),
        der(Pkcs8Form::Both),
        pem_body(include_bytes!("../stored/ml-dsa-44-ed25519.key")),
    ];
    for scheme in schemes::all().filter(|row| row.public_key_len() > 800) {
        for secret in &secrets {
            for prefix in 0..3 {
                let mut slot = [&vec![0x9c; prefix], &secret[..]].concat();
                slot.resize(scheme.public_key_len(), 0xff);
                assert!(!is_read_as_public(&slot, scheme), "{}", scheme.name());
            }
        }
    }
}

#[test]
fn real_and_degenerate_public_keys_still_pass() {
    for scheme in schemes::all().filter(|row| row.public_key_len() > 800) {
        for n in 0..8 {
            let private =
                Key::from_private(scheme, &vec![n; scheme.short_key_len().unwrap()]).unwrap();
            assert!(is_read_as_public(private.public.as_bytes(), scheme));
        }
    }
    for t1 in [0x00, 0x01, 0x55, 0xff] {
        let raw = [&[0x9c; 32][..], &[t1; 1920]].concat();
        assert!(is_read_as_public(
            &raw,
            schemes::named("ml-dsa-65").unwrap()
        ));
    }
}

/// A new scheme that adds a coincidence needs a test of its own here.
#[test]
fn these_are_all_the_coincidences_of_length() {
    let mut found = Vec::new();
    for scheme in schemes::all() {
        let Some((short, expanded)) = scheme.short_key_len().zip(scheme.secret_key_len()) else {
            continue;
        };
        let public = scheme.public_key_len();
        let alone = [short, expanded, short + expanded];
        let is_taken = |len: &usize| {
            schemes::all().any(|row| [row.public_key_len(), row.signature_len()].contains(len))
        };
        found.extend(
            alone
                .into_iter()
                .flat_map(|len| [len, len + public])
                .filter(is_taken),
        );
    }
    found.sort_unstable();
    found.dedup();
    assert_eq!(found, [64, 96, 1344, 1984, 2592]);

    let shell = Shell::new();
    shell.write("key", key::<Dilithium1>().short_key().unwrap());
    shell.run("pubkey --key key").exits(2, "ambiguous");
    shell
        .run("pubkey --key key --scheme round1-lvl3")
        .exits(2, "malformed");
    for len in [64, 1344] {
        shell.write("key", vec![0x99; len]);
        shell.run("pubkey --key key").exits(2, "ambiguous");
    }
}

#[test]
fn a_seed_with_its_public_key_is_no_hybrid_public_key() {
    for name in ["ml-dsa-44", "ml-dsa-65"] {
        let hybrid = schemes::named(&format!("{name}-ed25519")).unwrap();
        // Half of all strings are a point of Ed25519.
        for seed in (0x80..0x90).map(|n| [n; 32]) {
            let key = Key::from_private(schemes::named(name).unwrap(), &seed).unwrap();
            let public = key.public.as_bytes();
            for file in [[&seed, public].concat(), [public, &seed].concat()] {
                assert!(!is_read_as_public(&file, hybrid));
            }
        }
    }
}

#[test]
fn a_wrong_label_or_a_second_encoding_is_named_without_the_digits() {
    let shell = Shell::signed();
    let der = pem_body(&shell.read("k"));
    let (digits, seed) = (base64(&der), hex::encode_upper(&der[22..]));
    for (file, words) in [
        (
            pem("PUBLIC KEY", &der),
            "private key under the label PUBLIC",
        ),
        (pem("PUBLIC KEY", &der[22..]), "like a private key"),
        (pem("ML-DSA-65 PUBLIC KEY", &der), "bytes of a private key"),
        (base64(&shell.read("k")), "PEM file in base64"),
        (
            format!("-----BEGIN {digits}-----END PRIVATE KEY-----"),
            "damaged BEGIN",
        ),
        (pem(&digits, b"any"), "PEM of another kind"),
        (pem(&seed, b"any"), "PEM of another kind"),
    ] {
        shell.write("key", file);
        for line in [
            "pubkey --key key",
            "inspect key",
            "verify --key k --sig key m",
        ] {
            let run = shell.run(line).exits(2, words);
            assert!(!run.stderr.contains(&digits[40..50]) && !run.stderr.contains(&seed[..10]));
        }
    }
}
