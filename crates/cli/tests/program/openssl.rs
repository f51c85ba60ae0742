//! Exchanges fresh keys and signatures with the OpenSSL 3.5 program that `PQSEAL_OPENSSL` names.

use pqseal_testkit::vectors::openssl;

use crate::shell::{Run, Shell};

/// A folder with the passphrase file `pass`, and a way to run OpenSSL in it.
pub fn with_openssl(test: impl Fn(&Shell, &dyn Fn(&str) -> Run)) {
    let Some(program) = openssl() else {
        return;
    };
    let shell = Shell::new();
    shell.write("pass", "grüne Wiese\n");
    test(&shell, &|line| Run::of(&mut shell.command(&program, line)));
}

#[test]
fn openssl_reads_our_keys_and_verifies_our_signatures() {
    with_openssl(|shell, openssl| {
        for n in [44, 65, 87] {
            shell
                .run(&format!("keygen --scheme ml-dsa-{n} -o {n}"))
                .ok();
            let public = openssl(&format!("pkey -in {n} -pubout")).ok();
            assert_eq!(public.stdout, shell.read(format!("{n}.pub")));
            let verify = format!("pkeyutl -verify -pubin -inkey {n}.pub -in m -sigfile m.sig");
            shell.run(&format!("sign -f -k {n} m")).ok();
            openssl(&verify).ok();
            shell.run(&format!("sign -f -k {n} -c boot m")).ok();
            openssl(&verify).exits(1, "");
            openssl(&format!("{verify} -pkeyopt context-string:boot")).ok();
        }
    });
}

#[test]
fn we_read_openssls_keys_and_verify_its_signatures() {
    with_openssl(|shell, openssl| {
        for (n, form) in [
            (44, "seed-only"),
            (65, "seed-priv"),
            (87, "priv-only"),
            (44, "bare-priv"),
            (65, "oqskeypair"),
            (87, "bare-seed"),
        ] {
            let form = format!("-provparam ml-dsa.output_formats={form}");
            openssl(&format!("genpkey -algorithm ML-DSA-{n} {form} -out k")).ok();
            openssl("pkey -in k -pubout -text -out k.pub").ok();
            openssl("pkeyutl -sign -inkey k -in m -out m.sig").ok();
            shell.run("verify --key k.pub m").ok();
            shell.run("verify --key k.pub -c other m").exits(1, "");
            let theirs = openssl("pkeyutl -sign -inkey k -in m -pkeyopt deterministic:1").ok();
            let ours = shell.run("sign --deterministic -k k -o - m").ok();
            assert_eq!(ours.stdout, theirs.stdout);
        }
    });
}

#[test]
fn encrypted_keys_pass_both_ways() {
    with_openssl(|shell, openssl| {
        shell
            .run("keygen --encrypt --passphrase-file pass -o k")
            .ok();
        let public = openssl("pkey -in k -passin file:pass -pubout").ok().stdout;
        assert_eq!(public, shell.read("k.pub"));
        openssl("pkey -in k -passin file:pass -out plain").ok();
        for command in [
            "pkey -aes128",
            "pkey -aes256",
            "pkey -des3",
            "pkcs8 -topk8 -outform DER",
            "pkcs8 -topk8 -scrypt",
            "pkcs8 -topk8 -v2 aes192 -v2prf hmacWithSHA512 -iter 10000 -saltlen 32",
            "pkcs8 -topk8 -v2prf hmacWithSHA1",
        ] {
            openssl(&format!(
                "{command} -in plain -passout file:pass -out theirs"
            ))
            .ok();
            let read = shell.run("pubkey --key theirs --passphrase-file pass");
            assert_eq!(read.ok().stdout, public, "{command}");
        }
        for (command, setting) in [
            ("pkcs8 -topk8 -v1 PBE-SHA1-3DES", "in place of PBES2"),
            (
                "pkcs8 -topk8 -v1 PBE-MD5-DES -provider legacy -provider default",
                "PBES1",
            ),
            ("pkcs8 -topk8 -saltlen 64", "a salt of 64 bytes"),
            ("pkcs8 -topk8 -v2prf hmacWithSHA512-256", "HMAC-SHA-512/256"),
            ("pkcs8 -topk8 -v2 aes-256-ofb", "AES-OFB"),
            ("pkcs8 -topk8 -v2 aes-128-ecb", "AES-ECB"),
            ("pkey -camellia256", "Camellia"),
            ("pkey -aria128", "ARIA"),
            ("pkcs12 -export -nocerts -inkey plain", "PKCS#12"),
        ] {
            let input = if command.contains("-inkey") {
                ""
            } else {
                "-in plain"
            };
            openssl(&format!("{command} {input} -passout file:pass -out theirs")).ok();
            let cause = shell.run("pubkey --key theirs").exits(2, setting).stderr;
            assert!(
                cause.contains("not supported") && !cause.contains("damaged"),
                "{cause}"
            );
        }
    });
}

#[test]
fn a_key_opens_with_the_passphrase_file_that_openssl_took() {
    with_openssl(|shell, openssl| {
        shell.run("keygen -o k").ok();
        let long = [b'x'; 2000];
        for file in [
            &b"secret\r\n"[..],
            b"\xef\xbb\xbfsecret\r\n",
            b"se\0cret",
            &long,
        ] {
            shell.write("pass", file);
            openssl("pkcs8 -topk8 -in k -passout file:pass -out theirs").ok();
            let read = shell.run("pubkey --key theirs --passphrase-file pass");
            assert_eq!(read.ok().stdout, shell.read("k.pub"));
        }
    });
}

#[test]
fn openssls_other_files_are_named() {
    with_openssl(|shell, openssl| {
        openssl("genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -out rsa").ok();
        shell.write("config", "");
        for (command, words) in [
            ("pkey -in rsa", "RSA"),
            ("pkey -in rsa -pubout", "RSA"),
            ("rsa -in rsa -traditional", "RSA"),
            (
                "req -config config -x509 -key rsa -subj /CN=a",
                "certificate",
            ),
            (
                "req -config config -new -key rsa -subj /CN=a",
                "certificate",
            ),
            ("genpkey -algorithm EC -pkeyopt group:P-256", "(EC)"),
            ("genpkey -algorithm ED25519", "Ed25519"),
            ("genpkey -algorithm ML-KEM-768", "ML-KEM"),
            ("genpkey -algorithm SLH-DSA-SHA2-128f", "SLH-DSA"),
        ] {
            for form in ["PEM", "DER"] {
                openssl(&format!("{command} -outform {form} -out file")).ok();
                shell.run("verify --key file m").exits(2, words);
            }
        }
    });
}
