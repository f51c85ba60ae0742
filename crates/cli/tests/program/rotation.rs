//! Key rings, certificates, JSON Web Keys, and changing a passphrase.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use pqseal_testkit::vectors;

use crate::openssl::with_openssl;
use crate::shell::{Shell, pem, pem_body};
use crate::stored::stored;

const RING: [&str; 4] = ["ml-dsa-44", "ml-dsa-65", "ml-dsa-65-ed25519", "sqisign-1"];

fn text(shell: &Shell, name: &str) -> String {
    String::from_utf8(shell.read(name)).unwrap()
}

fn fingerprint(shell: &Shell, name: &str) -> String {
    shell
        .run(&format!("inspect {name}"))
        .ok()
        .field("fingerprint")
        .into()
}

#[test]
fn a_ring_names_the_key_that_signed() {
    let shell = stored();
    for name in RING {
        let (line, expected) = (
            format!("verify --key ring.pem --sig {name}.sig"),
            fingerprint(&shell, &format!("{name}.pub")),
        );
        let run = shell.run(&format!("{line} message")).ok();
        assert_eq!(run.text(), format!("OK message ({name}, {expected})\n"));
        let json = shell
            .pipe(&format!("{line} --json -"), &shell.read("message"))
            .ok();
        let json: serde_json::Value = serde_json::from_slice(&json.stdout).unwrap();
        assert_eq!([&json["scheme"], &json["fingerprint"]], [name, &expected]);
        shell
            .run(&format!("{line} m"))
            .exits(1, "any of the 4 keys");
    }
    let line = "verify --key ring.pem message --sig";
    shell
        .run(&format!("{line} ml-dsa-65.context.sig --context boot"))
        .ok();
    shell
        .run(&format!("{line} ml-dsa-65.sha512.sig --prehash sha512"))
        .ok();
    shell
        .run(&format!("{line} sqisign-1.sig --context boot"))
        .exits(1, "none of the 4 keys");
    shell
        .run(&format!("{line} ml-dsa-87.sig"))
        .exits(1, "a signature of ml-dsa-87");
    shell.write("cut.sig", &shell.read("ml-dsa-65.sig")[1..]);
    shell.run(&format!("{line} cut.sig")).exits(2, "3308 bytes");
    shell
        .run(&format!("{line} ml-dsa-65.sig --scheme ml-dsa-65"))
        .exits(2, "--scheme says");
}

#[test]
fn keys_of_one_scheme_share_one_pass_over_a_stream() {
    let shell = Shell::new();
    for name in ["a", "b", "c", "stranger"] {
        shell.run(&format!("keygen --out {name}")).ok();
        shell
            .run(&format!("sign --key {name} --out {name}.sig m"))
            .ok();
    }
    let ring = ["a", "b", "a", "c"]
        .map(|name| text(&shell, &format!("{name}.pub")))
        .join("# Schlüssel\n");
    let wide: Vec<_> = "\u{feff}"
        .encode_utf16()
        .chain(ring.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    for file in [ring.replace('\n', "\r\n").into(), wide] {
        shell.write("ring", file);
        let verify = |name| {
            shell.pipe(
                &format!("verify --key ring --sig {name}.sig -"),
                &shell.read("m"),
            )
        };
        for name in ["a", "b", "c"] {
            assert!(
                verify(name)
                    .ok()
                    .text()
                    .contains(&fingerprint(&shell, name))
            );
        }
        verify("stranger").exits(1, "any of the 3 keys");
    }
    shell
        .pipe("verify --key - --sig c.sig m", ring.as_bytes())
        .ok();
}

#[test]
fn no_key_of_a_ring_is_skipped() {
    let shell = stored();
    let [good, other, broken, private] = [
        "ml-dsa-65.pub",
        "ml-dsa-44.pub",
        "eaglesign-3.pub",
        "ml-dsa-44.key",
    ]
    .map(|name| text(&shell, name));
    let der = pem_body(other.as_bytes());
    for (block, words) in [
        (other.replacen('M', "*", 1), "damaged base64"),
        (pem("PUBLIC KEY", &der[..1000]), "cut short"),
        (
            pem("PUBLIC KEY", &[&der[..22], &[0; 1312]].concat()),
            "blank",
        ),
        (other.replacen("BEGIN", "BEGUN", 1), "BEGIN line"),
        (other.split_once('\n').unwrap().1.into(), "BEGIN line"),
        (other[..900].into(), "END line"),
        (other[..9].into(), "BEGIN line"),
        (format!("# {other}"), "does not retire"),
        (other.clone() + &pem("CERTIFICATE", b"any"), "pqseal pubkey"),
        (other.clone() + &private, "2 public keys"),
        (broken.clone(), "--insecure"),
    ] {
        for ring in [format!("{good}{block}\n"), format!("{block}\n{good}")] {
            shell.write("ring", ring);
            let run = shell.run("verify --key ring --sig ml-dsa-65.sig message");
            assert!(run.exits(2, words).stdout.is_empty());
        }
    }
    shell.write("ring", good + &broken);
    shell
        .run("verify --insecure --key ring --sig eaglesign-3.sig message")
        .exits(0, "warning");
}

fn interop() -> Option<Shell> {
    let shell = Shell::new();
    symlink(vectors::path("interop")?, shell.path("v")).unwrap();
    Some(shell)
}

#[test]
fn pubkey_takes_the_key_out_of_a_certificate_and_verify_does_not() {
    let Some(shell) = interop() else { return };
    let expected = shell
        .run("pubkey --key v/keys/bc/ml-dsa-65-seed.der")
        .ok()
        .stdout;
    let [ours, other] = ["65", "44"].map(|n| shell.read(format!("v/x509/bc/ml-dsa-{n}.der")));
    let chain = pem("CERTIFICATE", &ours) + &pem("CERTIFICATE", &other);
    for (file, words) in [
        (pem("CERTIFICATE", &ours).into(), "nothing else was checked"),
        (chain.into(), "the first of 2"),
        (hex::encode(&ours).into(), "nothing else was checked"),
        (ours.clone(), "nothing else was checked"),
    ] {
        shell.write("certificate", file);
        assert_eq!(
            shell.run("pubkey --key certificate").exits(0, words).stdout,
            expected
        );
        shell
            .run("verify --key certificate m")
            .exits(2, "`pqseal pubkey --key FILE`");
    }
    let hybrid = shell
        .run("pubkey --key v/composite/bc/MLDSA44-Ed25519-SHA512.der")
        .ok();
    assert_eq!(
        shell.pipe("inspect -", &hybrid.stdout).ok().field("scheme"),
        "ml-dsa-44-ed25519"
    );
    shell
        .run("pubkey --key v/x509/bc/ml-kem-768-leaf.der")
        .exits(2, "key is an ML-KEM key");
    shell.write("certificate", pem("CERTIFICATE", &ours[..2000]));
    shell
        .run("pubkey --key certificate")
        .exits(2, "damaged certificate");
}

#[test]
fn a_jwk_is_written_and_read_as_others_do() {
    let Some(shell) = interop() else { return };
    let json = |bytes: &[u8]| serde_json::from_slice::<serde_json::Value>(bytes).unwrap();
    for n in [44, 65, 87] {
        let name = |half| format!("v/jose-cose/noble/ML-DSA-{n}_jwk_{half}.json");
        for half in ["pub", "priv"] {
            let ours = shell
                .run(&format!("pubkey --format jwk --key {}", name(half)))
                .ok();
            assert_eq!(json(&ours.stdout), json(&shell.read(name("pub"))));
        }
        shell.run(&format!("sign -f --key {} m", name("priv"))).ok();
        shell.run(&format!("verify --key {} m", name("pub"))).ok();
    }
}

#[test]
fn a_jwk_that_is_not_a_sound_key_is_refused() {
    let shell = stored();
    let jwk = text(&shell, "ml-dsa-65.jwk");
    assert_eq!(
        shell
            .run("pubkey --key ml-dsa-65.pub --format jwk")
            .ok()
            .text(),
        jwk
    );
    shell.write(
        "named",
        format!(
            "\u{feff}{}",
            jwk.replacen('{', "{\r\n \"note\": \"grün\",", 1)
        ),
    );
    for name in ["ml-dsa-65.jwk", "named"] {
        assert_eq!(
            shell.run(&format!("pubkey --key {name}")).ok().stdout,
            shell.read("ml-dsa-65.pub")
        );
    }
    shell
        .run("pubkey -f --key ml-dsa-44.pub --out named")
        .exits(2, "exists and is not");
    shell
        .run("pubkey -f --key ml-dsa-44.pub --out ml-dsa-65.jwk")
        .ok();
    shell
        .run("pubkey --key sqisign-1.pub --format jwk")
        .exits(2, "only for ML-DSA");

    let seed = "c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0c2U";
    let with_private = |value| jwk.replacen('{', &format!("{{\"priv\":{value},"), 1);
    for (file, words) in [
        (
            jwk.replace("ML-DSA-65", "ML-DSA-44"),
            "\"pub\" is not 1312 bytes",
        ),
        (jwk.replace("ML-DSA-65", "SQISIGN-1"), "\"alg\""),
        (jwk.replace("\"AKP\"", "\"OKP\""), "another type"),
        (format!("{{\"keys\":[{jwk}]}}"), "JWK Set"),
        (with_private(format!("\"{seed}\"")), "different keys"),
        (with_private("7".into()), "\"priv\" is not 32 bytes"),
        (with_private(seed.into()), "JSON is damaged"),
    ] {
        shell.write("bad", file);
        assert!(
            !shell
                .run("pubkey --key bad")
                .exits(2, words)
                .stderr
                .contains(seed)
        );
    }
}

#[test]
fn a_passphrase_is_set_changed_and_removed() {
    let shell = stored();
    shell.write("one", "first\n");
    shell.write("two", "second\n");
    for name in ["ml-dsa-65", "ml-dsa-44-ed25519", "dilithium-r2-3"] {
        let (key, before) = (format!("{name}.key"), shell.snapshot());
        let run = |options: &str| shell.run(&format!("passphrase --key {key} {options}"));
        let set = run("--new-passphrase-file one").ok();
        assert_eq!(
            set.field("fingerprint"),
            fingerprint(&shell, &format!("{name}.pub"))
        );
        assert!(text(&shell, &key).contains("ENCRYPTED PRIVATE KEY"));
        assert_eq!(
            shell.path(&key).metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
        run("--passphrase-file one --new-passphrase-file two").ok();
        run("--passphrase-file one --remove").exits(2, "wrong passphrase");
        run("--passphrase-file two --remove").ok();
        assert_eq!(shell.snapshot(), before);
    }
}

#[test]
fn a_passphrase_that_cannot_be_set_changes_nothing() {
    let shell = Shell::signed();
    shell.write("pass", "right\n");
    shell.write("empty", "\n");
    shell.write("pair", [shell.read("k"), shell.read("k.pub")].concat());
    shell.write("noted", [&b"Made in May.\n"[..], &shell.read("k")].concat());
    shell.write("der", pem_body(&shell.read("k")));
    shell.write("busy", shell.read("k"));
    shell.write("busy.new", "another key");
    let before = shell.snapshot();
    for (options, words) in [
        ("--key k", "give --new-passphrase-file"),
        ("--key k --new-passphrase-file empty", "empty"),
        ("--key k --new-passphrase-file hunter2", "not shown here"),
        ("--key k --remove --out k", "exists already"),
        ("--key k --remove --out -", "standard output"),
        ("--key k.pub --remove", "is a public key"),
        ("--key pair --remove", "--out"),
        ("--key noted --remove", "--out"),
        ("--key der --remove", "--out"),
        ("--key - --remove", "--out"),
        ("--key busy --remove", "busy.new: exists already"),
    ] {
        let run = shell.run(&format!("passphrase {options}")).exits(2, words);
        assert!(!run.stderr.contains("hunter2"));
    }
    assert_eq!(shell.snapshot(), before);
    shell.run("passphrase --key der --remove --out copy").ok();
    assert_eq!(shell.read("copy"), shell.read("k"));
}

#[test]
fn a_key_that_was_replaced_meanwhile_is_kept() {
    let shell = Shell::signed();
    shell.run("keygen --out other").ok();
    // Opening the pipe returns once the program has read the key and wants the passphrase.
    let script = "mkfifo pipe; { cp other k; echo pass; } >pipe & \"$0\" passphrase -k k --new-passphrase-file pipe";
    shell.script(script).exits(2, "changed while");
    assert_eq!(shell.read("k"), shell.read("other"));
    assert!(!shell.path("k.new").exists());
}

#[test]
fn links_to_a_key_stay_and_openssl_opens_it() {
    with_openssl(|shell, openssl| {
        shell.run("keygen --out k").ok();
        symlink("k", shell.path("link")).unwrap();
        fs::hard_link(shell.path("k"), shell.path("twin")).unwrap();
        shell
            .run("passphrase --key link --new-passphrase-file pass")
            .exits(0, "hard links");
        assert!(shell.path("link").is_symlink());
        assert_ne!(shell.read("k"), shell.read("twin"));
        let public = openssl("pkey -in k -passin file:pass -pubout").ok();
        assert_eq!(public.stdout, shell.read("k.pub"));
    });
}
