//! What the commands are for.

use pqseal::ml_dsa::MlDsa65;
use pqseal::{PreHash, Signature, VerifyingKey};
use sha2::{Digest, Sha256};

use crate::shell::{Run, Shell, pem_body};

fn public_key(shell: &Shell) -> VerifyingKey<MlDsa65> {
    VerifyingKey::from_der(&pem_body(&shell.read("k.pub"))).unwrap()
}

#[test]
fn a_context_and_a_key_bind_the_signature() {
    let shell = Shell::signed();
    shell.run("keygen --out other").ok();
    shell.run("verify --key other.pub m").exits(1, "not match");
    shell.run("sign --force --key k --context boot m").ok();
    shell.run("verify --key k.pub --context boot m").ok();
    shell.run("verify --key k.pub m").exits(1, "not match");
    let signature = Signature::from_slice(&shell.read("m.sig")).unwrap();
    let verdict = public_key(&shell).verify_with_context(&shell.read("m"), b"boot", &signature);
    assert_eq!(verdict, Ok(()));
}

#[test]
fn a_context_in_hex_is_any_bytes() {
    let shell = Shell::signed();
    shell.run("sign -f -k k --context-hex 00ff m").ok();
    let signature = Signature::from_slice(&shell.read("m.sig")).unwrap();
    let verdict = public_key(&shell).verify_with_context(&shell.read("m"), &[0, 0xff], &signature);
    assert_eq!(verdict, Ok(()));
    let verify = |hex: &str| shell.run(&format!("verify -k k m --context-hex={hex}"));
    verify("00FF").ok();
    for other in ["", "00", &"ab".repeat(255)] {
        verify(other).exits(1, "not match");
    }
    verify(&"ab".repeat(256)).exits(2, "limit is 255");
    verify("00f").exits(2, "two hex digits");
    verify("00ff -c c").exits(2, "cannot be used with");
    let mu = shell.run("digest -k k --context-hex 626f6f74 m").ok();
    assert_eq!(mu.stdout, shell.run("digest -k k -c boot m").stdout);
    let both = format!("sign -k k -o x --context-hex 00 --mu {}", mu.text());
    shell.run(&both).exits(2, "cannot be used with");
}

#[test]
fn a_signature_of_mu_is_the_ordinary_one() {
    let shell = Shell::signed();
    let mu = shell.run("digest --key k.pub --context boot m").ok();
    let ordinary = shell.run("sign --deterministic -k k -o - -c boot m").ok();
    let line = format!("sign --key k --mu {}", mu.text());
    let offline = shell.run(&format!("{line} --deterministic --out -")).ok();
    assert_eq!(offline.stdout, ordinary.stdout);
    shell.run(&format!("{line} --out hedged")).ok();
    assert_ne!(shell.read("hedged"), ordinary.stdout);
    shell.run("verify -k k.pub -c boot --sig hedged m").ok();
}

#[test]
fn each_prehash_name_stands_for_its_function() {
    use PreHash::*;

    let shell = Shell::signed();
    let names = "SHA224 sha256 sha384 sha512 sha512-224 sha512-256 sha3-224 sha3-256 sha3-384 \
                 sha3-512 shake128 shake256";
    let functions = [
        Sha224, Sha256, Sha384, Sha512, Sha512_224, Sha512_256, Sha3_224, Sha3_256, Sha3_384,
        Sha3_512, Shake128, Shake256,
    ];
    for (name, function) in names.split(' ').zip(functions) {
        shell
            .run(&format!("sign -f -k k -c c --prehash {name} m"))
            .ok();
        shell
            .run(&format!("verify -k k -c c --prehash {name} m"))
            .ok();
        shell.run("verify -k k -c c m").exits(1, "not match");
        let signature = Signature::from_slice(&shell.read("m.sig")).unwrap();
        let digest = function.digest(&shell.read("m"));
        assert_eq!(
            public_key(&shell).verify_prehashed(&digest, b"c", &signature),
            Ok(())
        );
    }
}

#[test]
fn the_fingerprint_is_one_for_both_halves_in_any_encoding() {
    let shell = Shell::new();
    let made = shell.run("keygen --out k").ok();
    let digest = Sha256::digest(pem_body(&shell.read("k.pub")));
    let expected = format!("SHA256:{}", hex::encode(digest));
    assert_eq!(made.field("fingerprint"), expected);
    shell.run("sign --key k m").ok();
    for format in ["pem", "der", "raw"] {
        shell
            .run(&format!("pubkey -k k --format {format} -o {format}"))
            .ok();
    }
    for (file, kind, format) in [
        ("k", "private key", "PKCS#8, PEM"),
        ("pem", "public key", "SubjectPublicKeyInfo, PEM"),
        ("der", "public key", "SubjectPublicKeyInfo, DER"),
        ("raw", "public key", "raw, bytes"),
    ] {
        let facts = shell.run(&format!("inspect {file}")).ok();
        let found = ["kind", "format", "fingerprint"].map(|name| facts.field(name));
        assert_eq!(found, [kind, format, &expected]);
        let verified = shell.run(&format!("verify --key {file} m")).ok();
        assert_eq!(verified.text(), format!("OK m (ml-dsa-65, {expected})\n"));
    }
}

#[test]
fn the_arrays_compile_and_hold_the_raw_key() {
    let shell = Shell::signed();
    shell.run("pubkey -k k --format rust -o key.rs").ok();
    shell.run("pubkey -k k --format c -o key.h").ok();
    let rust = r#"include!("key.rs");
        fn main() { std::io::Write::write_all(&mut std::io::stdout(), &PUBLIC_KEY).unwrap() }"#;
    let c = "#include <stdio.h>\n#include \"key.h\"
        int main(void) { return !fwrite(PUBLIC_KEY, sizeof PUBLIC_KEY, 1, stdout); }";
    let rustc = std::path::Path::new(env!("CARGO")).with_file_name("rustc");
    for (compiler, file, source) in [(&*rustc, "main.rs", rust), ("cc".as_ref(), "main.c", c)] {
        shell.write(file, source);
        Run::of(shell.command(compiler, "-o dump").arg(file)).ok();
        assert_eq!(
            shell.script("./dump").ok().stdout,
            public_key(&shell).as_bytes()
        );
    }
}

/// The program has 48 MiB of address space, its own code included.
#[test]
#[cfg(target_os = "linux")]
fn a_pipe_far_larger_than_the_memory_streams() {
    let shell = Shell::signed();
    let len = if pqseal_testkit::long_run() {
        5000
    } else {
        100
    };
    let run = |len: u64, line| {
        let limited = format!("(ulimit -v 49152; $0 {line} -)");
        shell.script(&format!("head -c {len} /dev/zero | {limited}"))
    };
    run(len << 20, "sign -k k -o big.sig").ok();
    run(len << 20, "verify -k k -s big.sig").ok();
    run((len << 20) - 1, "verify -k k -s big.sig").exits(1, "");
}

#[test]
fn speed_names_the_backend_and_gives_three_times() {
    let run = Shell::new().run("speed ml-dsa-44").ok();
    assert_eq!(run.field("backend"), pqseal_cpu::Backend::best().name());
    let row: Vec<_> = run
        .text()
        .lines()
        .last()
        .unwrap()
        .split_whitespace()
        .collect();
    assert_eq!((row[0], row.len()), ("ml-dsa-44", 4));
    assert!(row[1..].iter().all(|time| time.ends_with('s')));
}
