//! Files that others made: OpenSSL's, and those of RFC 9881.

use std::os::unix::fs::symlink;

use pqseal_testkit::vectors;

use crate::shell::Shell;

/// A folder in which `v` leads to the vectors.
fn beside(folder: &str) -> Option<Shell> {
    let shell = Shell::new();
    symlink(vectors::path(folder)?, shell.path("v")).unwrap();
    Some(shell)
}

#[test]
fn the_program_reproduces_openssls_files() {
    let Some(shell) = beside("embedded/openssl") else {
        return;
    };
    for n in [44, 65, 87] {
        let read = |name: &str| shell.read(format!("v/{n}-{name}"));
        let public = format!("--key v/{n}-public.der v/message.bin");
        for form in ["seed-only", "priv-only", "seed-priv"] {
            let key = format!("--key v/{n}-{form}.der");
            let run = shell.run(&format!("pubkey {key} --format der"));
            assert_eq!(run.ok().stdout, read("public.der"));
            for (name, options) in [
                ("plain.sig", ""),
                ("context.sig", "-c boot-v1"),
                ("prehash-sha512.sig", "-c boot-v1 --prehash sha512"),
            ] {
                let line = format!("sign --deterministic {key} {options} -o - v/message.bin");
                assert_eq!(shell.run(&line).ok().stdout, read(name));
            }
        }
        shell
            .run(&format!("verify {public} -s v/{n}-hedged.sig"))
            .ok();
        let mu = shell.run(&format!("digest {public} -c boot-v1")).ok();
        assert_eq!(mu.text().trim(), hex::encode(read("context.mu")));
    }
    let pem = shell.run("pubkey --key v/65-seed-only.pem").ok();
    assert_eq!(pem.stdout, shell.read("v/65-public.pem"));
    shell
        .run("inspect v/65-bad-seed-mismatch.der")
        .exits(2, "malformed");
}

#[test]
fn the_keys_of_rfc_9881_are_read_and_its_bad_ones_refused() {
    let Some(shell) = beside("dilithium/vectors/ml-dsa/rfc9881") else {
        return;
    };
    for n in [44, 65, 87] {
        let public = shell.run(&format!("inspect v/ML-DSA-{n}.pub")).ok();
        for form in ["seed", "expanded", "both"] {
            let private = shell.run(&format!("inspect v/ML-DSA-{n}-{form}.priv")).ok();
            assert_eq!(private.field("fingerprint"), public.field("fingerprint"));
        }
        shell
            .run(&format!("inspect v/ML-DSA-{n}.crt"))
            .exits(2, "certificate");
    }
    for n in 1..=3 {
        shell
            .run(&format!("inspect v/bad-ML-DSA-44-{n}.priv"))
            .exits(2, "malformed");
    }
}
