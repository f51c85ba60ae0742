//! A file may hold both halves of a key and its certificates, but nothing of another key.

use crate::encrypted::encrypt_cheaply;
use crate::openssl::with_openssl;
use crate::shell::{Shell, pem, pem_body};

const COMMANDS: [&str; 5] = [
    "sign --out - m --key",
    "verify m --key",
    "pubkey --key",
    "digest m --key",
    "inspect",
];

/// Writes the files `names` as one, in both orders, and runs each command on it.
fn joined(shell: &Shell, names: &str, options: &str, status: i32, words: &str) {
    let mut parts: Vec<_> = names.split(' ').map(|name| shell.read(name)).collect();
    for _ in 0..2 {
        shell.write("joined", parts.concat());
        for command in COMMANDS {
            let run = shell.run(&format!("{command} joined {options}"));
            assert_eq!(run.exits(status, words).stdout.is_empty(), status != 0);
        }
        parts.reverse();
    }
}

#[test]
fn the_parts_of_one_key_serve_every_command() {
    let shell = Shell::signed();
    for names in ["k k.pub", "k k", "k k.pub k.pub"] {
        joined(&shell, names, "", 0, "");
    }
}

#[test]
fn the_parts_of_two_keys_serve_no_command() {
    let shell = Shell::signed();
    shell.run("keygen --out other").ok();
    shell.run("keygen --scheme ml-dsa-44 --out 44").ok();
    for name in ["r2", "other-r2"] {
        shell
            .run(&format!("keygen --scheme dilithium-r2-2 --out {name}"))
            .ok();
    }
    shell.write("rsa", pem("RSA PRIVATE KEY", b"any"));
    for (names, words) in [
        ("k other.pub", "halves of different keys"),
        ("k 44.pub", "halves of different keys"),
        ("k r2.pub", "halves of different keys"),
        ("r2 other-r2.pub", "halves of different keys"),
        ("k other k.pub", "2 private keys"),
        ("k k.pub other.pub", "2 public keys"),
        ("rsa k.pub", "an RSA key"),
    ] {
        joined(&shell, names, "", 2, words);
    }
    let [ours, other] = ["k", "other"].map(|name| pem_body(&shell.read(name)));
    shell.write("der", ours);
    shell.write("other-der", other);
    joined(&shell, "der der", "", 0, "");
    joined(&shell, "der other-der", "", 2, "54 more bytes");
}

#[test]
fn an_encrypted_half_is_compared_whenever_its_passphrase_is_there() {
    let shell = Shell::signed();
    shell.run("keygen --out other").ok();
    shell.write("pass", "right");
    encrypt_cheaply(&shell, "der", "right");
    shell.write("sealed", pem("ENCRYPTED PRIVATE KEY", &shell.read("der")));
    let options = "--passphrase-file pass";
    joined(&shell, "sealed other.pub", options, 2, "different keys");
    joined(&shell, "sealed k.pub", options, 0, "");
    shell.run("verify --key joined m").ok();
    shell
        .run("sign --key joined --out - m")
        .exits(2, "no terminal");
    let labelled = pem("DILITHIUM-R2-2 ENCRYPTED PRIVATE KEY", &shell.read("der"));
    shell.write("r2", labelled);
    joined(&shell, "r2 k.pub", "", 2, "different keys");
    shell.run("keygen --scheme dilithium-r2-2 --out older").ok();
    joined(&shell, "sealed older.pub", "", 2, "different keys");
}

#[test]
fn one_certificate_of_a_chain_must_be_the_keys() {
    with_openssl(|shell, openssl| {
        shell.write("config", "");
        shell.run("keygen --out k").ok();
        shell.run("sign --key k m").ok();
        shell.run("keygen --scheme ml-dsa-44 --out other").ok();
        for key in ["k", "other"] {
            let request = format!("req -config config -key {key} -subj /CN=a");
            openssl(&format!("{request} -x509 -out {key}.crt")).ok();
            openssl(&format!("{request} -new -out {key}.csr")).ok();
        }
        for names in ["k k.crt", "k k.csr", "k k.pub k.crt other.crt"] {
            joined(shell, names, "", 0, "");
        }
        for names in ["k other.crt", "k other.csr", "k.pub other.crt"] {
            joined(shell, names, "", 2, "certificate of a different key");
        }
    });
}
