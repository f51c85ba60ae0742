//! Nothing is lost, and a file appears whole or not at all.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use crate::shell::{PROGRAM, Run, Shell};

fn mode(shell: &Shell, name: &str) -> u32 {
    shell.path(name).metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn only_its_owner_can_read_a_private_key() {
    let shell = Shell::new();
    shell.script("umask 0; $0 keygen -o k; $0 sign -k k m").ok();
    assert_eq!(
        ["k", "k.pub", "m.sig"].map(|f| mode(&shell, f)),
        [0o600, 0o666, 0o666]
    );
    shell.script("chmod 644 k; $0 keygen --force -o k").ok();
    assert_eq!(["k", "k.old"].map(|f| mode(&shell, f)), [0o600; 2]);
}

#[test]
fn nothing_is_overwritten_without_force() {
    let shell = Shell::signed();
    shell.write("lone.pub", "anything");
    symlink("nowhere", shell.path("broken")).unwrap();
    let before = shell.snapshot();
    for line in [
        "keygen --out k",
        "keygen --out lone",
        "sign --key k m",
        "pubkey --key k --out k.pub",
    ] {
        shell.run(line).exits(2, "--force");
    }
    shell.run("keygen --out broken").exits(2, "broken");
    assert_eq!(shell.snapshot(), before);
    shell.run("sign --force --key k m").ok();
    shell.run("pubkey --force --key k --out k.pub").ok();
    assert_ne!(shell.snapshot(), before);
    shell.run("verify --key k.pub m").ok();
}

#[test]
fn keygen_with_force_keeps_each_old_pair() {
    let shell = Shell::signed();
    for kept in ["k.old", "k.old2"] {
        let old = ["k", "k.pub"].map(|name| shell.read(name));
        shell.run("keygen --force --out k").exits(0, kept);
        assert_eq!([shell.read(kept), shell.read(format!("{kept}.pub"))], old);
        assert_ne!(shell.read("k"), old[0]);
        assert_eq!(shell.run("pubkey --key k").ok().stdout, shell.read("k.pub"));
    }
}

#[test]
fn not_even_force_overwrites_an_input() {
    let shell = Shell::signed();
    symlink("m.sig", shell.path("link")).unwrap();
    let before = shell.snapshot();
    for line in [
        "sign -f -k k -o ./k m",
        "sign -f -k k -o m m",
        "sign -f -k k -o link m.sig",
        "sign -f -k k -o m.sig - < m.sig",
        "pubkey -f -k k.pub -o k.pub",
        "keygen -f --encrypt --passphrase-file k -o k",
    ] {
        shell.script(&format!("$0 {line}")).exits(2, "is an input");
    }
    assert_eq!(shell.snapshot(), before);
}

/// A limit on file size makes a write fail part of the way, or kills the writer there. One block
/// has room for the private key and not for the public one.
#[test]
fn a_failed_write_or_a_kill_changes_nothing() {
    let shell = Shell::signed();
    let before = shell.snapshot();
    for line in [
        "keygen -o new",
        "keygen -f -o k",
        "sign -k k -o new m",
        "sign -f -k k m",
    ] {
        let limited = format!("ulimit -c 0; ulimit -f 1; exec $0 {line}");
        let run = shell.script(&format!("trap '' XFSZ; {limited}"));
        run.exits(2, "too large");
        assert_eq!(shell.snapshot(), before);
        if cfg!(target_os = "linux") {
            assert_eq!(shell.script(&limited).status, None);
            assert_eq!(shell.snapshot(), before);
        }
    }
}

#[test]
fn a_closed_or_full_output_is_an_error_and_no_panic() {
    let shell = Shell::signed();
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    for line in [
        "--help",
        "schemes",
        "inspect k",
        "pubkey -k k",
        "verify -k k m",
        "sign -k k -o - m",
    ] {
        let run = Run::of(shell.command(PROGRAM, line).stdout(closed()));
        assert_eq!(run.exits(2, "").stderr, "");
        if let Ok(full) = fs::File::options().write(true).open("/dev/full") {
            let run = Run::of(shell.command(PROGRAM, line).stdout(full));
            run.exits(2, "No space left");
        }
    }
    let read_only = shell.script("$0 verify -k k m 1< m");
    read_only.exits(2, "standard output");
    let mut failing = shell.command(PROGRAM, "verify -k k -c other m");
    Run::of(failing.stderr(closed())).exits(1, "");
}
