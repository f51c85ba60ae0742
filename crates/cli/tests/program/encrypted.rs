//! Keys under a passphrase.

use pkcs8::der::asn1::{AnyRef, OctetStringRef};
use pkcs8::der::{Decode, Encode};
use pkcs8::pkcs5::EncryptionScheme;
use pkcs8::pkcs5::pbes2::{self, Kdf, Parameters, Pbkdf2Params, ScryptParams};
use pkcs8::{AlgorithmIdentifierRef, EncryptedPrivateKeyInfoRef};

use crate::shell::{Shell, pem, pem_body};

fn with_encrypted_key(scheme: &str) -> Shell {
    let shell = Shell::new();
    shell.write("pass", "grüne Wiese\n");
    let line = format!("keygen --scheme {scheme} --encrypt --passphrase-file pass --out k");
    shell.run(&line).ok();
    shell
}

/// Encrypts the key `k` as `name`, with a derivation that takes no time.
pub fn encrypt_cheaply(shell: &Shell, name: &str, passphrase: &str) {
    let parameters = Parameters::generate_pbkdf2_sha256_aes256cbc(1, &[1; 16], [2; 16]).unwrap();
    let plain = pem_body(&shell.read("k"));
    let info = pkcs8::PrivateKeyInfoRef::from_der(&plain).unwrap();
    let encrypted = info.encrypt_with_params(parameters, passphrase).unwrap();
    shell.write(name, encrypted.as_bytes());
}

#[test]
fn an_encrypted_key_signs_with_its_passphrase_only() {
    for (scheme, label) in [("ml-dsa-44", ""), ("dilithium-r2-2", "DILITHIUM-R2-2 ")] {
        let shell = with_encrypted_key(scheme);
        let opening = format!("-----BEGIN {label}ENCRYPTED PRIVATE KEY-----\n");
        assert!(shell.read("k").starts_with(opening.as_bytes()));
        shell.run("sign --key k m").exits(2, "no terminal");
        let wrong = shell.run("sign --key k --passphrase-file m m");
        wrong.exits(2, "k: wrong passphrase");
        shell.run("sign --key k --passphrase-file pass m").ok();
        shell.run("verify --key k.pub m").ok();
        let closed = shell.run("inspect k").ok();
        assert_eq!(closed.field("kind"), "encrypted private key");
        let opened = shell.run("inspect --passphrase-file pass k").ok();
        let public = shell.run("inspect k.pub").ok();
        assert_eq!(opened.field("fingerprint"), public.field("fingerprint"));
    }
}

#[test]
fn a_wrong_passphrase_that_leaves_valid_padding_is_still_wrong() {
    let shell = Shell::signed();
    encrypt_cheaply(&shell, "sealed", "right");
    let der = shell.read("sealed");
    let info = EncryptedPrivateKeyInfoRef::from_der(&der).unwrap();
    let (cipher, data) = (info.encryption_algorithm, info.encrypted_data.as_bytes());
    let mut guesses = (0..10_000).map(|n| n.to_string());
    let lucky = guesses.find(|guess| cipher.decrypt(guess, data).is_ok());
    let run = shell.pipe(
        "verify -k sealed --passphrase-file - m",
        lucky.unwrap().as_bytes(),
    );
    run.exits(2, "wrong passphrase");
}

#[test]
fn keygen_writes_nothing_without_a_passphrase() {
    let shell = Shell::new();
    shell.write("empty", "\n");
    let before = shell.snapshot();
    for (options, words) in [
        ("--encrypt", "no terminal"),
        ("--encrypt --passphrase-file empty", "is empty"),
        ("--encrypt --passphrase-file absent", "file: no such"),
        ("--passphrase-file m", "--encrypt"),
    ] {
        shell.run(&format!("keygen -o k {options}")).exits(2, words);
    }
    assert_eq!(shell.snapshot(), before);
}

#[test]
fn an_absurd_derivation_is_refused_before_the_passphrase_is_asked_for() {
    let shell = Shell::signed();
    encrypt_cheaply(&shell, "sealed", "right");
    let der = shell.read("sealed");
    let usual = Pbkdf2Params::hmac_sha256(1, &[1; 16]).unwrap();
    let pbkdf2 = |iteration_count| {
        Kdf::Pbkdf2(Pbkdf2Params {
            iteration_count,
            ..usual
        })
    };
    let scrypt = |cost_parameter, block_size, parallelization| {
        Kdf::Scrypt(ScryptParams {
            salt: usual.salt,
            cost_parameter,
            block_size,
            parallelization,
            key_length: None,
        })
    };
    for (kdf, words) in [
        (pbkdf2(10_000_000), "no terminal"),
        (pbkdf2(10_000_001), "limit is 10000000"),
        (pbkdf2(u32::MAX), "limit is 10000000"),
        (pbkdf2(0), "invalid"),
        (scrypt(1 << 18, 8, 8), "no terminal"),
        (scrypt(1 << 19, 8, 1), "limit is 256 MiB"),
        (scrypt(1 << 63, u16::MAX, u16::MAX), "limit is 256 MiB"),
        (scrypt(2, 2000, 2000), "limit is 256 MiB"),
        (scrypt(1 << 14, 8, 129), "limit is 2^24"),
        (scrypt(0, 8, 1), "invalid"),
        (scrypt(1000, 8, 1), "invalid"),
        (scrypt(1024, 0, 1), "invalid"),
    ] {
        let is_scrypt = kdf.is_scrypt();
        let mut info = EncryptedPrivateKeyInfoRef::from_der(&der).unwrap();
        let encryption = info.encryption_algorithm.pbes2().unwrap().encryption;
        info.encryption_algorithm = EncryptionScheme::Pbes2(Parameters { kdf, encryption });
        shell.write("costly", info.to_der().unwrap());
        shell.run("sign --key costly --out x m").exits(2, words);
        if cfg!(target_os = "linux") && is_scrypt && words == "no terminal" {
            let capped = "ulimit -v 200000; $0 pubkey --key costly --passphrase-file m";
            shell.script(capped).exits(2, "scrypt needs 257 MiB");
        }
    }
}

fn sequence(members: &[&[u8]]) -> Vec<u8> {
    let members = members.concat();
    AnyRef::new(pkcs8::der::Tag::Sequence, &members)
        .unwrap()
        .to_der()
        .unwrap()
}

#[test]
fn faulty_cipher_settings_are_named_before_the_passphrase_is_asked_for() {
    let shell = Shell::new();
    let zeros = |len| OctetStringRef::new(&[0; 64][..len]).unwrap();
    let usual = Pbkdf2Params::hmac_sha256(1, &[1; 16]).unwrap();
    for (oid, iv_len, data_len, key_length, words) in [
        (pbes2::DES_EDE3_CBC_OID, 8, 56, Some(24), "no terminal"),
        (
            pbes2::DES_EDE3_CBC_OID,
            4,
            56,
            None,
            "IV has 4 bytes, not 8",
        ),
        (
            pbes2::DES_EDE3_CBC_OID,
            16,
            56,
            None,
            "IV has 16 bytes, not 8",
        ),
        (
            pbes2::AES_256_CBC_OID,
            0,
            64,
            None,
            "IV has 0 bytes, not 16",
        ),
        (
            pbes2::AES_256_CBC_OID,
            16,
            56,
            None,
            "whole number of blocks",
        ),
        (
            pbes2::AES_256_CBC_OID,
            16,
            0,
            None,
            "whole number of blocks",
        ),
        (pbes2::AES_256_CBC_OID, 16, 64, Some(16), "key length"),
    ] {
        let kdf = Kdf::Pbkdf2(Pbkdf2Params {
            key_length,
            ..usual
        });
        let parameters = Some(zeros(iv_len).into());
        let cipher = AlgorithmIdentifierRef { oid, parameters };
        let settings = sequence(&[&kdf.to_der().unwrap(), &cipher.to_der().unwrap()]);
        let scheme = sequence(&[&pbes2::PBES2_OID.to_der().unwrap(), &settings]);
        shell.write(
            "k",
            sequence(&[&scheme, &zeros(data_len).to_der().unwrap()]),
        );
        shell.run("pubkey --key k").exits(2, words);
    }
}

#[test]
fn a_label_that_contradicts_the_scheme_is_named_before_the_passphrase_is_asked_for() {
    let shell = Shell::signed();
    encrypt_cheaply(&shell, "der", "right");
    shell.write(
        "r2",
        pem("DILITHIUM-R2-2 ENCRYPTED PRIVATE KEY", &shell.read("der")),
    );
    let run = shell.run("pubkey --key r2 --scheme ml-dsa-65");
    run.exits(2, "is a key of dilithium-r2-2");
}
