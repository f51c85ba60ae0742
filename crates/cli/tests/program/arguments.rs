//! A name is never obeyed as an option, a secret is never echoed, and a mistake costs no passphrase.

use std::fs;

use sha2::{Digest, Sha256};

use crate::encrypted::encrypt_cheaply;
use crate::shell::{PROGRAM, Run, Shell, base64, pem, pem_body};

#[test]
fn a_file_named_like_an_option_is_an_error_until_it_is_marked_as_a_file() {
    let shell = Shell::signed();
    let names = "-hotfix.tar -h -V --help --version --insecure --json -f --key=x -ox -cx -- -";
    for name in names.split(' ') {
        shell.write(name, "unsigned");
        let before = shell.snapshot();
        for command in [
            "verify -k k.pub m",
            "sign -k k m",
            "digest -k k m",
            "inspect k",
            "pubkey -k k",
            "keygen -o new",
            "",
        ] {
            let run = shell.run(&format!("{command} {name}")).exits(2, "./");
            assert!(run.stdout.is_empty() && run.stderr.contains("is both"));
        }
        assert_eq!(shell.snapshot(), before);
        let marked = match name {
            "-" => "./-".into(),
            _ => format!("./{name} -- {name}"),
        };
        shell.run(&format!("verify -k k {marked}")).exits(2, ".sig");
        shell.run(&format!("sign -k k ./{name}")).ok();
        let run = shell.run(&format!("verify -k k {marked}")).ok();
        assert!(run.text().starts_with(&format!("OK ./{name} ")));
        fs::remove_file(shell.path(name)).unwrap();
    }
    shell.write("-", "unsigned");
    shell.run("verify -k k -s m.sig -- -").exits(2, "./-");
}

#[test]
fn the_help_gives_status_0_only_when_nothing_else_was_asked_for() {
    let shell = Shell::signed();
    for line in ["-h", "--help", "-V", "verify -h", "help", "help verify"] {
        assert!(shell.run(line).ok().text().contains("pqseal"));
    }
    for line in [
        "verify -k k.pub -hmissing.tar",
        "verify -hmissing.tar",
        "verify -k k.pub m --help",
        "sign -k k -h",
    ] {
        shell.run(line).exits(2, "nothing was done");
    }
}

#[test]
fn a_second_key_is_an_error() {
    let shell = Shell::signed();
    for command in ["verify", "sign -f", "digest"] {
        let run = shell.run(&format!("{command} --key k --key=k m"));
        run.exits(2, "multiple times");
    }
}

#[track_caller]
fn assert_not_echoed(shell: &Shell, line: &str, secret: &str, part: &str) {
    let words = line.split(' ').map(|word| word.replace("{}", secret));
    let run = Run::of(shell.command(PROGRAM, "").args(words));
    let printed = format!("{}{}", run.text(), run.stderr);
    assert!(!printed.is_empty() && !printed.contains(part), "{run:?}");
}

#[test]
fn a_key_given_in_place_of_a_name_is_not_printed() {
    let shell = Shell::signed();
    // Its base64 has slashes, but none at the start, which would name a file outside the folder.
    let seed = &Sha256::digest([2])[..];
    let header = &pem_body(&shell.read("k"))[..22];
    let pem = pem("PRIVATE KEY", &[header, seed].concat());
    let (hex, base64) = (hex::encode(seed), base64(seed));
    let run = Run::of(shell.command(PROGRAM, "sign m --key").arg(&pem));
    run.exits(2, "looks like a key");
    let one_line = pem.replace('\n', "\\n");
    for (secret, part) in [
        (&pem, &pem[70..85]),
        (&one_line, &pem[70..85]),
        (&hex, &hex[20..40]),
        (&base64, &base64[20..35]),
    ] {
        for line in [
            "{}",
            "sign --key {} m",
            "sign --key={} m",
            "sign -fk{} m",
            "verify --key={}.pub m",
            "sign -k k --json -- {}",
            "verify -k k m m m m m m m m m m {}",
            "verify -k k --json --sig={} m",
            "sign -k k --json --out={} m",
            "sign -k k -o x --mu={}",
            "sign -k k --prehash={} m",
            "sign -k k --context-hex={}z m",
            "sign -k k --force={} m",
            "pubkey -k k --format={}",
            "pubkey -k k {}",
            "keygen --out={}",
            "inspect -- {}",
            "inspect --scheme={} k",
            "speed -- {}",
        ] {
            assert_not_echoed(&shell, line, secret, part);
            let _ = fs::remove_file(shell.path(format!("./{secret}")));
        }
    }
}

#[test]
fn a_passphrase_given_in_place_of_a_name_is_not_printed() {
    let shell = Shell::signed();
    encrypt_cheaply(&shell, "sealed", "hunter");
    for line in [
        "sign -k sealed --passphrase-file {} m",
        "sign -k sealed --json --passphrase-file correct {} m",
        "sign -k sealed --passphrase-file --{} m",
        "pubkey -k sealed --passphrase={}",
        "inspect --passphrase-file={} sealed",
        "keygen -o new --encrypt --passphrase-file {}",
        "keygen -o new --encrypt {}",
        "keygen -o new --encrypt={}",
    ] {
        assert_not_echoed(&shell, line, "hunter", "hunter");
    }
    shell.run("sign --froce -k k m").exits(2, "'--froce'");
}

#[test]
fn a_file_named_after_its_hash_keeps_its_name_in_messages() {
    let shell = Shell::signed();
    let hash = "5d41402abc4b2a76".repeat(4);
    shell.write(&hash, "a blob");
    for name in [hash.clone(), format!("{hash}.tar")] {
        let run = shell.run(&format!("verify -k k {name}"));
        run.exits(2, &name);
    }
}

/// With no terminal, asking shows as the complaint that there is none.
#[test]
fn mistakes_are_found_before_the_passphrase_is_asked_for() {
    let shell = Shell::signed();
    encrypt_cheaply(&shell, "sealed", "right");
    shell.write("pass", "right\n");
    let weak = "--insecure --scheme eaglesign-2 --encrypt --passphrase-file pass";
    shell.run(&format!("keygen {weak} -o weak")).ok();
    let long = "c".repeat(256);
    for (line, words) in [
        ("sign -k sealed m", "--force"),
        ("sign -k sealed absent", "absent: no such"),
        ("sign -k sealed -o absent/x m", "no such"),
        ("sign -k sealed -o absent/ m", "no such"),
        ("sign -k sealed -f -o k m", "not a signature"),
        (&format!("sign -k sealed -o x -c {long} m"), "limit is 255"),
        ("verify -k sealed k", "k.sig: no such"),
        ("verify -k sealed -s absent m", "absent: no such"),
        ("digest -k sealed absent", "absent: no such"),
        ("pubkey -k sealed -o k.pub", "--force"),
        ("keygen --encrypt -o k", "--force"),
        ("keygen --encrypt -o absent/k", "no such"),
        ("sign -k weak -o x m", "--insecure"),
        ("verify -k weak m", "--insecure"),
        ("sign --insecure -k weak -o x -c c m", "no context"),
        ("digest -k weak m", "only for ML-DSA"),
        ("pubkey -k weak --format der", "no DER"),
        ("pubkey -k weak --scheme ml-dsa-44", "--scheme says"),
        (
            "convert -k weak -s m.sig --to p7-seeded -o x m",
            "one format",
        ),
    ] {
        let run = shell.run(line).exits(2, words);
        assert!(!run.stderr.contains("terminal"), "{run:?}");
    }
    let piped = shell.pipe("sign -k - m", &shell.read("sealed"));
    assert_eq!(piped.exits(2, "--force").text(), "ERROR m\n");
    // One bad file stops no other, but is named first.
    let run = shell.run("sign -f -k sealed absent m").exits(2, "terminal");
    assert!(run.stderr.starts_with("pqseal: absent: no such"));
}
