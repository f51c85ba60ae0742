//! What `--force` may replace, and what is written through.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::{FileTypeExt, symlink};
use std::process::Stdio;

use crate::shell::{PROGRAM, Shell, pem};

/// `start`, filled up to `len` bytes.
fn padded(start: &[u8], filler: u8, len: usize) -> Vec<u8> {
    [start, &vec![filler; len - start.len()]].concat()
}

#[test]
fn force_replaces_no_file_of_another_kind() {
    let shell = Shell::signed();
    shell.run("keygen --out other").ok();
    let (private, public) = (shell.read("other"), shell.read("other.pub"));
    let jwk = br#"{"kty":"AKP","priv":"c2VlZA"}"#;
    let strangers = [
        b"notes\n".into(),
        jwk.into(),
        pem("RSA PRIVATE KEY", b"any").into(),
        vec![0x99; 64],
        vec![0x99; 2 << 20],
        // As long as a signature or a public key: text, and DER that starts as PKCS#12 does.
        padded(jwk, b' ', 3309),
        padded("grün".as_bytes(), b'.', 1952),
        padded(&[0x30, 0x82, 0x0c, 0xe9, 2, 1, 3], 0, 3309),
        padded(&[0x30, 0x82, 0x07, 0x9c, 2, 1, 3], 0, 1952),
        [&public, &b"The seed is 0123456789.\n"[..]].concat(),
        [&public, pem("PGP PRIVATE KEY BLOCK", b"any").as_bytes()].concat(),
    ];
    let sign = "sign -f -k k -o x.pub m";
    let [pubkey, raw] = [
        "pubkey -f -k k -o x.pub",
        "pubkey -f -k k --format raw -o x.pub",
    ];
    let [as_private, as_public] = ["keygen -f -o x.pub", "keygen -f -o x"];
    let all = [sign, pubkey, raw, as_private, as_public];
    let mut cases: Vec<(Vec<u8>, &[&str])> = strangers.map(|file| (file, &all[..])).into();
    let not_private = [sign, pubkey, raw, as_public];
    let [not_public, not_signature] = [[sign, as_private], [pubkey, as_private]];
    cases.extend([
        ([&public[..], &private].concat(), &not_private[..]),
        (private, &not_private),
        (vec![7; 32], &not_private),
        (public, &not_public),
        (shell.read("m.sig"), &not_signature),
    ]);
    for (file, lines) in cases {
        shell.write("x.pub", file);
        let before = shell.snapshot();
        for line in lines {
            shell.run(line).exits(2, "x.pub: exists and is not");
        }
        assert_eq!(shell.snapshot(), before);
    }
}

#[test]
fn force_replaces_an_empty_file_and_its_own_kind_of_any_scheme() {
    let shell = Shell::signed();
    shell.script(": > s; : > p; : > new; : > new.pub").ok();
    for scheme in ["ml-dsa-44", "dilithium-r2-3", "ml-dsa-87"] {
        let keygen = format!("keygen -f --scheme {scheme} -o new");
        shell.run(&keygen).ok();
        shell.run("sign -f -k new -o s m").ok();
        shell.run("verify -k new.pub -s s m").ok();
        for format in ["raw", "raw", "c", "rust", "pem"] {
            let line = format!("pubkey -k new --format {format}");
            shell.run(&format!("{line} -f -o p")).ok();
            assert_eq!(shell.read("p"), shell.run(&line).ok().stdout);
        }
    }
    shell.run("pubkey -f -k k --format der -o p").ok();
    shell.run("pubkey -f -k k --format c -o p").ok();
    shell.script("echo 'int more;' >> p").ok();
    shell.run("pubkey -f -k k -o p").exits(2, "is not");
}

#[test]
fn a_link_at_a_derived_name_is_not_followed() {
    let shell = Shell::signed();
    shell.write("empty", "");
    shell.write("n", "a message");
    for target in ["m.sig", "k.pub", "k", "empty", "nowhere", "/dev/stdout"] {
        for (link, line) in [("n.sig", "sign -f -k k n"), ("new.pub", "keygen -f -o new")] {
            symlink(target, shell.path(link)).unwrap();
            let contents = || ["m.sig", "k.pub", "k", "empty"].map(|name| shell.read(name));
            let (before, names) = (contents(), fs::read_dir(shell.path("")).unwrap().count());
            shell.run(line).exits(2, &format!("{link}: is a link"));
            assert_eq!(contents(), before);
            assert_eq!(fs::read_dir(shell.path("")).unwrap().count(), names);
            fs::remove_file(shell.path(link)).unwrap();
        }
    }
    symlink("nowhere", shell.path("k.old")).unwrap();
    shell.run("keygen -f -o k").exits(0, "k.old2");
    assert!(!shell.path("nowhere").exists());
}

#[test]
fn an_old_key_stays_in_its_own_folder() {
    let shell = Shell::new();
    let vault = "mkdir vault; $0 keygen -o vault/k; ln -s vault/k k";
    shell.script(vault).ok();
    let old = shell.read("k");
    shell.run("keygen -f -o k").exits(0, "vault/k.old");
    assert_eq!(shell.read("vault/k.old"), old);
    assert!(shell.path("k").is_symlink() && !shell.path("k.old").exists());
    assert_eq!(shell.run("pubkey -k k").ok().stdout, shell.read("k.pub"));
}

#[test]
fn a_named_link_stays_a_link_and_a_pipe_a_pipe() {
    let shell = Shell::signed();
    symlink("m.sig", shell.path("link")).unwrap();
    let old = shell.read("m.sig");
    shell.run("sign --force --key k --out link m").ok();
    assert!(shell.path("link").is_symlink());
    assert_ne!(shell.read("m.sig"), old);
    let script = "mkfifo pipe; $0 sign -f -k k -o pipe m & $0 verify -k k -s pipe m";
    shell.script(script).ok();
    let keygen = shell.run("keygen -f -o pipe");
    keygen.exits(2, "not a regular file");
    shell.run("sign -k k -o pipe pipe").exits(2, "reads");
    assert!(shell.path("pipe").metadata().unwrap().file_type().is_fifo());
}

#[test]
fn an_open_descriptor_gets_the_signature_and_nothing_else() {
    let shell = Shell::signed();
    let sign = "$0 sign --deterministic -k k m -o";
    let signature = shell.script(&format!("{sign} -")).ok().stdout;
    for out in [
        "/dev/fd/1 | cat >> x",
        "/dev/fd/1 >> x",
        "/dev/fd/2 2>> x",
        "/dev/fd/3 3>> x",
        "/dev/fd/3 3>&1 | cat >> x",
    ] {
        shell.write("x", "kept");
        shell.script(&format!("{sign} {out}")).ok();
        assert_eq!(shell.read("x"), [b"kept", &signature[..]].concat(), "{out}");
    }
    let before = shell.snapshot();
    for out in ["/dev/fd/3 3< k.pub", "/dev/stdin < k.pub", "/dev/fd/3 3>&-"] {
        shell.script(&format!("{sign} {out}")).exits(2, "/dev/");
    }
    assert_eq!(shell.snapshot(), before);
}

#[test]
fn racing_keygens_keep_every_pair() {
    let shell = Shell::new();
    let start = |_| {
        let mut command = shell.command(PROGRAM, "keygen -f -o k");
        let piped = command.stdout(Stdio::piped()).stderr(Stdio::piped());
        piped.spawn().unwrap()
    };
    for racer in (0..24).map(start).collect::<Vec<_>>() {
        let output = racer.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    let older = (2..24).map(|n| format!("k.old{n}"));
    let mut keys = BTreeSet::new();
    for name in older.chain(["k".into(), "k.old".into()]) {
        let public = shell.run(&format!("pubkey -k {name}")).ok().stdout;
        assert_eq!(public, shell.read(format!("{name}.pub")));
        keys.insert(public);
    }
    assert_eq!((keys.len(), shell.snapshot().len()), (24, 49));
}
