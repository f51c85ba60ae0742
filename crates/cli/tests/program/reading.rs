//! A stream is read once, a file must hold still, and a message may not fit in memory.

use std::fs::{self, File};
use std::io::Write;
use std::thread;

use crate::shell::{PROGRAM, Run, Shell};

#[test]
fn no_stream_is_read_twice_under_any_name() {
    let shell = Shell::signed();
    let links = "mkfifo fifo; ln -s fifo other; ln -s /dev/stdin in";
    shell.script(links).ok();
    for line in [
        "sign -k {a} -o x {b}",
        "sign -k k --passphrase-file {a} -o x {b}",
        "verify -k k -s {a} {b}",
        "verify -k {a} -s {b} m",
        "digest -k {a} {b}",
        "pubkey -k {a} --passphrase-file {b}",
        "inspect --passphrase-file {a} {b}",
        "convert -k k -s {a} --to p7-seeded -o x {b}",
    ] {
        for (a, b) in [
            ("-", "-"),
            ("/dev/stdin", "-"),
            ("in", "/dev/fd/0"),
            ("/dev/fd/3", "-"),
            ("fifo", "./other"),
        ] {
            let line = line.replace("{a}", a).replace("{b}", b);
            for script in [
                format!("cat k | $0 {line} 3<&0"),
                format!("$0 {line} <k 3<&0"),
            ] {
                shell.script(&script).exits(2, "only once");
            }
        }
    }
    shell.run("sign -k k fifo other").exits(2, "only once");
    let two_pipes = "cat k | { cat m | $0 verify -k /dev/fd/3 -s m.sig -; } 3<&0";
    shell.script(two_pipes).ok();
}

#[test]
fn a_pipe_found_as_the_signature_is_an_error_at_once() {
    let shell = Shell::signed();
    let pipes = "rm m.sig; mkfifo m.sig; cp m n; ln -s m.sig n.sig";
    shell.script(pipes).ok();
    for files in ["m", "m m.sig", "n"] {
        let run = shell.run(&format!("verify -k k.pub {files}"));
        run.exits(2, ".sig: is a pipe");
    }
    shell.run("sign -f -k k m").exits(2, "m.sig: is a pipe");
}

/// `verify` opens its file and then its signature, so a pipe holds it at that point.
#[test]
fn a_file_that_changes_in_any_way_gets_no_verdict() {
    for change in [
        "echo more >> m",
        ": > m",
        "touch -r m old; printf A 1<> m; touch -r old m",
        "echo other > new; mv new m",
        "rm m",
    ] {
        let shell = Shell::signed();
        let writer = format!("{{ {change}; cat m.sig; }} > fifo");
        let script = format!("mkfifo fifo; {writer} & $0 verify -k k -s fifo m");
        let run = shell.script(&script).exits(2, "m: changed while");
        assert_eq!(run.text(), "ERROR m\n");
    }
}

#[test]
fn a_file_that_keeps_growing_gets_no_signature() {
    let shell = Shell::signed();
    for line in [
        "sign -k k big",
        "sign -k k --prehash sha512 big",
        "digest -k k big",
    ] {
        let mut big = File::create(shell.path("big")).unwrap();
        big.set_len(64 << 20).unwrap();
        let run = thread::scope(|scope| {
            let mut command = shell.command(PROGRAM, line);
            let run = scope.spawn(move || Run::of(&mut command));
            big = File::options()
                .append(true)
                .open(shell.path("big"))
                .unwrap();
            while !run.is_finished() {
                big.write_all(b"x").unwrap();
                thread::yield_now();
            }
            run.join().unwrap()
        });
        run.exits(2, "big: changed while");
        assert!(!shell.path("big.sig").exists());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn under_a_memory_cap_a_large_message_gets_an_error() {
    let shell = Shell::new();
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/sqisign-1.key");
    fs::copy(stored, shell.path("k")).unwrap();
    for (name, mib) in [("a", 200), ("b", 200), ("huge", 1 << 20)] {
        let file = File::create(shell.path(name)).unwrap();
        file.set_len(mib << 20).unwrap();
    }
    let capped = "ulimit -v 100000; $0 sign -k k";
    let run = shell.script(&format!("{capped} a b huge"));
    let run = run.exits(2, "b: does not fit in the memory");
    assert_eq!(run.text(), "ERROR a\nERROR b\nERROR huge\n");
    run.exits(2, "huge: is larger than 256 MiB");
    let piped = shell.script(&format!("cat a | ({capped} -o x -)"));
    piped.exits(2, "does not fit in the memory");
}

#[test]
#[cfg(target_os = "linux")]
fn threads_that_do_not_fit_are_done_without() {
    let shell = Shell::signed();
    for mib in [48, 56, 64, 150, 300, 450] {
        let limit = format!("ulimit -v {}; export RAYON_NUM_THREADS=64", mib << 10);
        let run = shell.script(&format!("{limit}; $0 verify -k k {}", "m ".repeat(64)));
        assert_eq!(run.ok().text().lines().count(), 64);
    }
}
