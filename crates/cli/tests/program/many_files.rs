//! Several files in one command.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use serde_json::Value;

use crate::shell::{PROGRAM, Run, Shell};

fn objects(run: &Run) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap();
    run.text().lines().map(parse).collect()
}

/// The first two words of each line.
fn verdicts(run: &Run) -> Vec<String> {
    let start = |line: &str| line.split(' ').take(2).collect::<Vec<_>>().join(" ");
    run.text().lines().map(start).collect()
}

#[test]
fn lines_come_in_the_order_of_the_arguments() {
    let shell = Shell::signed();
    let names: Vec<_> = (0..100).rev().map(|n| n.to_string()).collect();
    names.iter().for_each(|name| shell.write(name, name));
    // The first file ends last.
    shell.write(&names[0], vec![0; 20 << 20]);
    let expected: Vec<_> = names.iter().map(|name| format!("OK {name}")).collect();
    for command in ["sign", "verify"] {
        let run = shell.run(&format!("{command} --key k {}", names.join(" ")));
        assert_eq!(verdicts(&run.ok()), expected);
    }
}

#[test]
fn one_bad_file_among_thousands_has_its_line_and_status() {
    let shell = Shell::signed();
    shell.write("bad", "changed");
    shell.write("bad.sig", shell.read("m.sig"));
    for at in [0, 7, 1500, 2000] {
        let mut names = vec!["m"; 2001];
        names[at] = "bad";
        let run = shell.run(&format!("verify --key k.pub {}", names.join(" ")));
        let mut expected = vec!["OK m"; names.len()];
        expected[at] = "FAILED bad";
        assert_eq!(verdicts(&run.exits(1, "bad")), expected);
    }
}

#[test]
fn a_bad_file_stops_no_other_and_the_worst_status_wins() {
    let shell = Shell::signed();
    shell.write("a", "a");
    shell.write("b", "b");
    let run = shell.run("sign --key k a absent b").exits(2, "absent");
    assert_eq!(verdicts(&run), ["OK a", "ERROR absent", "OK b"]);
    shell.write("a", "changed");
    let run = shell
        .run("verify --key k.pub a b")
        .exits(1, "a: the signature");
    assert_eq!(verdicts(&run), ["FAILED a", "OK b"]);
    fs::remove_file(shell.path("m.sig")).unwrap();
    let run = shell.run("verify --key k.pub m a b").exits(2, "m.sig");
    assert_eq!(verdicts(&run), ["ERROR m", "FAILED a", "OK b"]);

    let run = shell.run("verify --json --key k.pub m a b").exits(2, "");
    let [error, failed, ok] = &objects(&run)[..] else {
        panic!("{run:?}");
    };
    assert_eq!(
        [error, failed, ok].map(|o| &o["status"]),
        ["error", "failed", "ok"]
    );
    assert_eq!([error, failed, ok].map(|o| &o["file"]), ["m", "a", "b"]);
    assert_eq!(error["cause"], "m.sig: no such file or directory");
    assert_eq!(
        ok["fingerprint"],
        shell.run("inspect k").field("fingerprint")
    );
    assert_eq!(failed["fingerprint"], Value::Null);
}

#[test]
fn a_wildcard_lists_signatures_beside_their_files() {
    let shell = Shell::signed();
    shell.script("mkdir d; echo a > d/a; echo b > d/b.tar").ok();
    let [sign, verify] = ["$0 sign -f -k k d/*", "$0 verify -k k d/*"];
    for script in [sign, sign, verify] {
        assert_eq!(
            verdicts(&shell.script(script).ok()),
            ["OK d/a", "OK d/b.tar"]
        );
    }
    assert_eq!(fs::read_dir(shell.path("d")).unwrap().count(), 4);
    assert_eq!(verdicts(&shell.run("verify -k k ./m.sig m").ok()), ["OK m"]);

    // Nothing that was listed goes unchecked: an orphan, or a stowaway named as a signature.
    for extra in ["d/gone.sig", "d/a.sig.sig", "d/.sig"] {
        for contents in [shell.read("m.sig"), b"data".into()] {
            shell.write(extra, contents);
            let run = shell.script(&format!("{verify} {extra}"));
            assert!(matches!(run.status, Some(1 | 2)), "{run:?}");
        }
        shell.write(extra, shell.read("m.sig"));
        let run = shell.script(&format!("{sign} {extra}"));
        run.exits(2, &format!("{extra}: is a signature"));
        fs::remove_file(shell.path(extra)).unwrap();
    }
    shell.write("d/a.sig", "data");
    shell.script(sign).exits(2, "d/a.sig: exists and is not");
    shell.script(verify).exits(2, "d/a.sig");

    // Named without its file, a signature is a file like any other.
    shell.run("verify -k k m.sig").exits(2, "is a signature");
    shell.run("sign -k k m.sig").ok();
    let run = shell.run("verify -k k m m.sig m.sig.sig").ok();
    assert_eq!(verdicts(&run), ["OK m", "OK m.sig"]);
}

#[test]
fn a_file_name_cannot_fake_a_line() {
    let shell = Shell::signed();
    let names = [
        "a\nOK b",
        "\x1b[1AOK",
        "c\rOK",
        "\u{9b}\u{2028}\u{202e}\"\\😀",
    ];
    let run = |line| Run::of(shell.command(PROGRAM, line).args(names));
    let check = |run: Run, verdict| {
        assert_eq!(run.text().lines().count(), names.len());
        assert!(run.text().lines().all(|line| line.starts_with(verdict)));
        let is_unsafe = |c: char| c != '\n' && c.is_control() || "\u{2028}\u{202e}".contains(c);
        assert!(!run.text().contains(is_unsafe) && !run.stderr.contains(is_unsafe));
        assert!(run.stderr.lines().all(|line| line.starts_with("pqseal: ")));
    };
    check(run("verify -k k").exits(2, ""), "ERROR \"");
    names.iter().for_each(|name| shell.write(name, ""));
    check(run("sign -k k").ok(), "OK \"");
    check(run("verify -k k -c other").exits(1, ""), "FAILED \"");
    let json = run("verify -k k --json").ok();
    assert!(json.text().is_ascii());
    assert!(objects(&json).iter().map(|o| &o["file"]).eq(&names));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the file system may need UTF-8")]
fn names_and_contexts_need_not_be_utf_8() {
    let shell = Shell::new();
    let [key, file, context] = [b"k\xff", b"m\xe9", b"c\xfe"].map(|name| OsStr::from_bytes(name));
    shell.write(file, "text");
    Run::of(shell.command(PROGRAM, "keygen --out").arg(key)).ok();
    let run = |line, context| {
        let arguments = [key, "--context".as_ref(), context, file];
        Run::of(shell.command(PROGRAM, line).args(arguments))
    };
    run("sign --key", context).ok();
    assert!(shell.path(OsStr::from_bytes(b"m\xe9.sig")).exists());
    let verified = run("verify --json --key", context).ok();
    assert_eq!(objects(&verified)[0]["file_hex"], "6de9");
    run("verify --key", OsStr::from_bytes(b"c\xfd")).exits(1, "m\\xE9");
}
