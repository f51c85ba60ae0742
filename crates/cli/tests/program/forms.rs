//! Keys and signatures as people really keep them.

use pqseal::dilithium_r2::{Dilithium3, Dilithium3Aes};
use pqseal::ml_dsa::MlDsa65;
use pqseal::{Keypair, Pkcs8Form, Signer, SigningKey, SigningScheme, VerifyingKey};
use pqseal_cli::decode::{self, Role};
use pqseal_cli::schemes;
use pqseal_testkit::vectors;
use proptest::prelude::*;

use crate::shell::{Shell, base64, pem, pem_body, wrapped};

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// `text` as editors, shells and web pages save it.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        text.trim_end().into(),
        format!("\n{text}\n\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \n\t").into(),
        text.replace('\n', "\u{a0}\n\u{200b}").into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        windows.into(),
    ]
}

/// `bytes` in binary, hex and base64.
fn spelled(bytes: &[u8]) -> Vec<Vec<u8>> {
    let each = |spell: fn(&u8) -> String, between| {
        bytes.iter().map(spell).collect::<Vec<_>>().join(between)
    };
    let url_safe = base64(bytes).replace('+', "-").replace('/', "_");
    let texts = [
        wrapped(&hex::encode(bytes), 60),
        hex::encode_upper(bytes),
        format!("0x{}", hex::encode(bytes)),
        wrapped(&each(|b| format!("{b:02x}"), ":"), 45),
        each(|b| format!("{b:02X}"), " "),
        each(|b| format!("{b:02X}"), "-"),
        each(|b| format!("0x{b:02x}"), ", "),
        base64(bytes),
        wrapped(&base64(bytes), 76),
        url_safe.replace('=', ""),
        url_safe,
    ];
    let binary = [&b""[..], b"\n", b"\r\n"].map(|end| [bytes, end].concat());
    let texts = texts.iter().flat_map(|text| saved(text));
    texts.chain(binary).collect()
}

/// `body` in a PEM block.
fn armored(label: &str, body: &[u8]) -> Vec<Vec<u8>> {
    let block = pem(label, body);
    let width = |width| {
        let body = wrapped(&base64(body), width);
        format!("-----BEGIN {label}-----\n{body}-----END {label}-----\n")
    };
    let texts = [
        format!("Schlüssel für 署名\nBag Attributes: none\n{block}a footer\n"),
        format!("{}{block}", pem("CERTIFICATE", b"any")),
        block.replace('\n', " "),
        format!("KEY=\"{}\"", block.replace('\n', "\\n")),
        width(1),
        width(76),
        width(100_000),
        block,
    ];
    texts.iter().flat_map(|text| saved(text)).collect()
}

#[track_caller]
fn assert_all_hold<S: SigningScheme>(files: Vec<Vec<u8>>, key: &SigningKey<S>, role: Role) {
    for file in files {
        let read = decode::contents(&file, role)
            .and_then(|(contents, _)| decode::key(&contents, schemes::named(S::NAME), role));
        let read = read.unwrap_or_else(|cause| panic!("{cause}: {}", file.escape_ascii()));
        assert_eq!(read.public.as_bytes(), key.verifying_key().as_bytes());
        assert_eq!(read.private.is_some(), role == Role::Private);
    }
}

fn key<S: SigningScheme>() -> SigningKey<S> {
    SigningKey::from_seed(&[0xfb; 32])
}

#[test]
fn a_public_key_reads_in_every_form() {
    let key = key::<MlDsa65>();
    let der = pem_body(key.verifying_key().to_pem().as_bytes());
    assert_all_hold(armored("PUBLIC KEY", &der), &key, Role::Public);
    assert_all_hold(spelled(&der), &key, Role::Public);
    assert_all_hold(spelled(key.verifying_key().as_bytes()), &key, Role::Public);
}

#[test]
fn a_private_key_reads_in_every_form() {
    let key = key::<MlDsa65>();
    for form in [Pkcs8Form::Seed, Pkcs8Form::Both] {
        let der = pem_body(key.to_pem(form).unwrap().as_bytes());
        assert_all_hold(armored("PRIVATE KEY", &der), &key, Role::Private);
        assert_all_hold(spelled(&der), &key, Role::Private);
    }
    assert_all_hold(spelled(key.short_key().unwrap()), &key, Role::Private);
    assert_all_hold(spelled(key.as_bytes()), &key, Role::Private);
}

#[test]
fn a_signature_reads_in_every_form() {
    let signature = key::<MlDsa65>().sign(b"");
    for file in spelled(signature.as_bytes()) {
        let read = decode::signature(&file, schemes::named("ml-dsa-65").unwrap());
        assert_eq!(read.unwrap(), signature.as_bytes());
    }
}

#[test]
fn a_raw_seed_may_start_like_a_mark_or_like_der() {
    let starts: [&[u8]; 4] = [b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"\x30\x1e"];
    for start in starts {
        let mut seed = [0x8a; 32];
        seed[..start.len()].copy_from_slice(start);
        seed[31] = b'\n';
        let key = SigningKey::<MlDsa65>::from_seed(&seed);
        assert_all_hold(vec![seed.into()], &key, Role::Private);
    }
}

#[test]
fn half_a_seed_in_hex_is_not_a_raw_seed() {
    let shell = Shell::new();
    shell.write("k", hex::encode([0xab; 16]));
    let run = shell.run("sign --key k --scheme ml-dsa-65 m");
    run.exits(2, "16 bytes");
}

#[test]
fn round_2_keys_sign_as_the_library_does_and_need_their_scheme() {
    let (shell, key) = (Shell::new(), key::<Dilithium3>());
    let expected = key.sign(&shell.read("m"));
    let line = "sign --deterministic --key k --out - m";
    for raw in [key.as_bytes(), key.short_key().unwrap()] {
        shell.write("k", raw);
        shell.run(line).exits(2, "ambiguous");
        let run = shell.run(&format!("{line} --scheme dilithium-r2-3"));
        assert_eq!(run.ok().stdout, expected.as_bytes());
        shell.write("k", pem("DILITHIUM-R2-3 PRIVATE KEY", raw));
        assert_eq!(shell.run(line).ok().stdout, expected.as_bytes());
        let run = shell.run(&format!("{line} --scheme dilithium-r2-3-aes"));
        run.exits(2, "is a key of dilithium-r2-3,");
    }
    shell.write("k", self::key::<Dilithium3Aes>().as_bytes());
    let run = shell.run(&format!("{line} --scheme dilithium-r2-3"));
    run.exits(2, "malformed");
}

#[test]
fn a_raw_seed_may_be_a_small_number_or_blank() {
    let mut small = [0; 32];
    small[31] = b'*';
    for seed in [small, [0; 32], [0xa0; 32], [0xff; 32]] {
        let key = SigningKey::<MlDsa65>::from_seed(&seed);
        assert_all_hold(vec![seed.into()], &key, Role::Private);
    }
}

#[test]
fn the_library_reads_the_layouts_that_the_program_reads() {
    let key = key::<MlDsa65>();
    let texts = |label, pem: &str| {
        let files = armored(label, &pem_body(pem.as_bytes())).into_iter();
        files.filter_map(|file| String::from_utf8(file).ok())
    };
    for text in texts("PRIVATE KEY", &key.to_pem(Pkcs8Form::Seed).unwrap()) {
        assert_eq!(SigningKey::from_pem(&text).as_ref(), Ok(&key), "{text:?}");
    }
    for text in texts("PUBLIC KEY", &key.verifying_key().to_pem()) {
        assert_eq!(
            VerifyingKey::from_pem(&text),
            Ok(key.verifying_key()),
            "{text:?}"
        );
    }
}

#[test]
fn other_vendors_keys_read_if_openssl_reads_them() {
    let Some(manifest) = vectors::json("interop/manifest.json") else {
        return;
    };
    let cases = manifest["cases"].as_array().unwrap().iter();
    let keys: Vec<_> = cases.filter(|case| case["kind"] == "private-key").collect();
    assert!(keys.len() > 50);
    for case in keys {
        let file =
            |name: &str| vectors::bytes(&format!("interop/{}", case[name].as_str().unwrap()));
        let read = decode::contents(&file("file").unwrap(), Role::Private)
            .and_then(|(contents, _)| decode::key(&contents, None, Role::Private));
        match read {
            Ok(key) => {
                let (certificate, public) = (file("issuer_or_key").unwrap(), key.public.as_bytes());
                assert!(
                    certificate
                        .windows(public.len())
                        .any(|bytes| bytes == public),
                    "{case}"
                );
                assert_eq!(case["expected"], "valid");
            }
            Err(failure) => {
                assert!(failure.cause.contains("not supported"), "{case}: {failure}");
                assert_eq!(case["expected"], "unsupported");
            }
        }
    }
}

#[test]
fn the_signed_file_is_never_normalised() {
    let shell = Shell::signed();
    for changed in ["a message\n", "a message", "\u{feff}a message\r\n"] {
        shell.write("m", changed);
        shell.run("verify --key k.pub m").exits(1, "does not match");
    }
}

proptest! {
    #![proptest_config(pqseal_testkit::seeded(1000))]

    /// A public key cannot be checked, so only the private one is held to its value.
    #[test]
    fn a_damaged_key_file_is_refused_or_still_the_same_key(
        form in 0..3usize,
        at in prop_oneof![0..100usize, 0..10_000usize],
        removed in 0..4usize,
        inserted in prop::collection::vec(any::<u8>(), 0..4),
    ) {
        let key = key::<MlDsa65>();
        let text = key.to_pem(Pkcs8Form::Both).unwrap();
        let der = pem_body(text.as_bytes());
        let mut file = [text.as_bytes(), &der, hex::encode(&der).as_bytes()][form].to_vec();
        let at = at % (file.len() - removed);
        file.splice(at..at + removed, inserted);
        let read = decode::contents(&file, Role::Private)
            .and_then(|(contents, _)| decode::key(&contents, None, Role::Private));
        match read {
            Ok(read) => prop_assert!(read.public.as_bytes() == key.verifying_key().as_bytes()),
            Err(failure) => prop_assert!(!failure.cause.contains(char::is_control)),
        }
    }
}
