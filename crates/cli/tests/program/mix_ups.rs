//! The wrong file in the wrong place gets a message that names it.

use std::fs;

use crate::shell::{Shell, pem, pem_body};

#[test]
fn our_own_files_in_the_wrong_place_are_named() {
    let shell = Shell::signed();
    shell.run("keygen --scheme ml-dsa-44 --out k44").ok();
    shell.run("sign --key k44 --out 44.sig m").ok();
    shell.run("pubkey --key k --format raw --out raw").ok();
    for (line, words) in [
        ("sign --key k.pub --out x m", "k.pub: is a public key"),
        ("sign --key raw --out x m", "raw: is a public key"),
        ("verify --key m.sig m", "signature of ml-dsa-65"),
        ("verify --key k --sig k.pub m", "is a public key, not a"),
        ("verify --key k --sig k m", "is a private key, not a"),
        ("verify --key k --sig 44.sig m", "signature of ml-dsa-44"),
        ("verify --key k --scheme ml-dsa-44 m", "key of ml-dsa-65"),
        ("verify --key raw --scheme ml-dsa-44 m", "key of ml-dsa-65"),
        ("verify --key k --scheme rsa m", "pqseal schemes"),
    ] {
        shell.run(line).exits(2, words);
    }
}

#[test]
fn foreign_and_damaged_keys_are_named() {
    let shell = Shell::signed();
    let public = String::from_utf8(shell.read("k.pub")).unwrap();
    let ed25519 = hex::decode("302a300506032b6570032100").unwrap();
    let ed25519 = pem("PUBLIC KEY", &[&ed25519[..], &[9; 32]].concat());
    let cut_der = &pem_body(public.as_bytes())[..900];
    for (file, words) in [
        (pem("CERTIFICATE", b"any").as_bytes(), "a certificate"),
        (pem("RSA PRIVATE KEY", b"any").as_bytes(), "an RSA key"),
        (pem("OPENSSH PRIVATE KEY", b"any").as_bytes(), "SSH"),
        (pem("\x1b[2J KEY", b"any").as_bytes(), "damaged BEGIN"),
        (pem("PUBLIC KEY", cut_der).as_bytes(), "damaged key"),
        (ed25519.as_bytes(), "an Ed25519 key"),
        (b"ssh-ed25519 AAAA me@here", "an SSH key"),
        (&public.as_bytes()[..900], "cut short"),
        (cut_der, "cut short"),
        (
            public.replacen("MII", "M*I", 1).as_bytes(),
            "damaged base64",
        ),
        (&[0xff; 1952], "blank or erased"),
        (&[0; 1952], "blank or erased"),
        (b"abc", "odd number"),
        (b"Dear reader, this is no key.", "not valid PEM"),
        (b" \n", "empty"),
        (b"", "empty"),
    ] {
        shell.write("key", file);
        for line in ["verify --key key m", "sign --key key -o x m", "inspect key"] {
            shell.run(line).exits(2, words);
        }
    }
}

#[test]
fn a_whole_file_is_not_called_damaged_or_cut_short() {
    let shell = Shell::signed();
    let text = String::from_utf8(shell.read("k")).unwrap();
    let der = pem_body(text.as_bytes());
    let headed = |headers| text.replacen('\n', headers, 1).into_bytes();
    let raw = shell.run("pubkey --key k --format raw").ok().stdout;
    for (file, words) in [
        (
            headed("\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-256-CBC,00\n\n"),
            "legacy",
        ),
        (headed("\nComment: for releases\n\n"), "header lines"),
        (
            text.replace("END PRIVATE", "END PUBLIC").into(),
            "does not match",
        ),
        (
            pem("PUBLIC KEY", &raw).into(),
            "like a public key of ml-dsa-65",
        ),
        (
            pem("PRIVATE KEY", &pem_body(&shell.read("k.pub"))).into(),
            "public key under",
        ),
        ([b"\x30\x80", &der[2..], b"\0\0"].concat(), "BER"),
        (br#"{"kty": "AKP", "priv": "AAAA"}"#.into(), "JWK"),
        (b"PuTTY-User-Key-File-3: ssh-ed25519".into(), "SSH"),
        ("ssh-ed25519 AAAA jürgen@here".into(), "SSH"),
        (format!("Schlüssel: {raw:02x?}").into(), "is text, but not"),
        (
            [b"\xa3\x01\x07\x03\x38\x30\x20\x59\x07\xa0", &raw[..]].concat(),
            "COSE",
        ),
        (
            b"\x30\x80\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02\0\0".into(),
            "CMS",
        ),
        (vec![0x9c; 5000], "length of no key"),
    ] {
        shell.write("key", file);
        let cause = shell.run("pubkey --key key").exits(2, words).stderr;
        assert!(
            !cause.contains("damaged") && !cause.contains("cut short"),
            "{cause}"
        );
    }
}

#[test]
fn a_missing_file_a_directory_and_a_huge_file_are_named() {
    let shell = Shell::signed();
    fs::create_dir(shell.path("folder")).unwrap();
    shell.write("huge", vec![b'0'; (1 << 20) + 1]);
    let small_files = [
        "verify --key {} m",
        "verify --key k --sig {} m",
        "sign --key {} --out x m",
        "inspect {}",
    ];
    let messages = [
        "verify --key k --sig m.sig {}",
        "sign --key k {}",
        "digest --key k {}",
    ];
    let check = |lines: &[&str], name, words| {
        for line in lines {
            let run = shell.run(&line.replace("{}", name));
            run.exits(2, &format!("{name}: {words}"));
        }
    };
    for lines in [&small_files[..], &messages] {
        check(lines, "absent", "no such file");
        check(lines, "folder", "is a directory");
    }
    check(&small_files, "huge", "is larger than 1 MiB");
    check(&small_files, "/dev/zero", "is larger than 1 MiB");
    check(&["sign -f --key k -o {} m"], "folder", "is a directory");
    check(&["keygen -f -o {}"], "folder", "is a directory");
    check(
        &["sign --key k -o {} m", "keygen -o {}"],
        "absent/x",
        "no such",
    );
}

#[test]
fn options_that_cannot_work_are_refused() {
    let shell = Shell::signed();
    shell.run("keygen --scheme dilithium-r2-2 --out r2").ok();
    let (long, mu) = ("c".repeat(256), "00".repeat(64));
    let before = shell.snapshot();
    for (line, words) in [
        ("sign --key k -", "--out"),
        ("verify --key k -", "--sig"),
        ("verify --key - --sig m.sig -", "standard input"),
        ("sign --key k --out x m k.pub", "several files"),
        ("verify --key k --sig m.sig m k.pub", "several files"),
        ("sign --key k --json --out - m", "--json"),
        ("keygen --out -", "two files"),
        (&format!("sign --key k -o x -c {long} m"), "limit is 255"),
        (&format!("verify --key k -c {long} m"), "limit is 255"),
        ("sign --key r2 -o x --context c m", "no context"),
        ("sign --key r2 -o x --prehash sha512 m", "only for ML-DSA"),
        ("digest --key r2 m", "only for ML-DSA"),
        (&format!("sign --key r2 -o x --mu {mu}"), "only for ML-DSA"),
        (&format!("sign --key k -o x --mu {mu} -c c"), "--context"),
        (&format!("sign --key k -o x --mu {mu}00"), "64 bytes"),
        (&format!("sign --key k --mu {mu}"), "--out"),
        ("pubkey --key r2 --format der", "no DER"),
    ] {
        shell.run(line).exits(2, words);
    }
    assert_eq!(shell.snapshot(), before);
}
