//! A passphrase is exactly what was typed or written down.

use crate::encrypted::encrypt_cheaply;
use crate::shell::Shell;
use crate::stored::stored;

const KEYGEN: &str = "keygen --encrypt --passphrase-file pass --out new";

fn opens(shell: &Shell, key: &str, file: &[u8]) -> bool {
    let run = shell.pipe(&format!("pubkey --key {key} --passphrase-file -"), file);
    assert!(run.status == Some(0) || run.stderr.contains("wrong passphrase"));
    run.status == Some(0)
}

#[test]
fn a_file_gives_what_typing_would() {
    let shell = Shell::signed();
    encrypt_cheaply(&shell, "sealed", " grün\t");
    for text in [
        " grün\t",
        " grün\t\n",
        "\u{feff} grün\t\r\n",
        " grün\t\na comment\n",
    ] {
        assert!(opens(&shell, "sealed", text.as_bytes()), "{text:?}");
    }
    for text in ["grün\t", " grün", ""] {
        assert!(!opens(&shell, "sealed", text.as_bytes()), "{text:?}");
    }
    encrypt_cheaply(&shell, "ascii", "green");
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        for (key, text) in [("sealed", "\u{feff} grün\t\r\n"), ("ascii", "green\r\n")] {
            let file: Vec<_> = text.encode_utf16().flat_map(unit).collect();
            assert!(opens(&shell, key, &file), "{text:?}");
        }
    }
}

#[test]
fn a_new_key_never_takes_only_a_part_of_a_secret_file() {
    let shell = Shell::signed();
    for (file, words) in [
        (&b"Q\n\x80\x81\x82\x83"[..], "is binary"),
        (b"Q\n\x01\x02\x03", "is binary"),
        (b"\x9c\xe1\nabc", "is binary"),
        (b"Q\0\x80\x81\x82\x83", "is binary"),
        (b"\xff\xfeQ\0\n\0\0\xd8\x80\x81", "is binary"),
        (b"s\0e\0c\0r\0e\0t\0\r\0\n\0", "unknown encoding"),
        (&shell.read("k"), "BEGIN line"),
    ] {
        shell.write("pass", file);
        shell.run(KEYGEN).exits(2, words);
        assert!(!shell.path("new").exists());
    }
}

#[test]
fn a_single_line_of_any_bytes_is_taken_whole() {
    let shell = Shell::new();
    shell.write("pass", b"gr\xfcn\x01\xfd\r\n");
    shell.run(KEYGEN).ok();
    assert!(opens(&shell, "new", b"gr\xfcn\x01\xfd"));
    assert!(!opens(&shell, "new", b"gr\xfdn\x01\xfd"));
}

#[test]
fn stored_keys_open_with_the_binary_files_that_made_them() {
    let shell = stored();
    for name in ["cut", "marked"] {
        let line = format!("pubkey --key {name}.key --passphrase-file {name}.passphrase");
        assert_eq!(
            shell.run(&line).ok().stdout,
            shell.read(format!("{name}.pub"))
        );
    }
}

#[cfg(target_os = "linux")]
mod on_a_terminal {
    use std::io::{Read, Write};
    use std::process::Stdio;

    use super::*;
    use crate::shell::PROGRAM;

    /// Runs `line` in `sh` on a new terminal, types each of `answers` at its prompt, and gives what
    /// the terminal showed. `$P` is the program.
    fn typing(shell: &Shell, line: &str, answers: &[&[u8]]) -> String {
        let mut command = shell.command("script", "-qc");
        command
            .args([line, "/dev/null"])
            .env("P", PROGRAM)
            .env("SHELL", "sh");
        let mut child = (command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()).unwrap();
        let (mut keyboard, mut screen) =
            (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (mut shown, mut byte) = (Vec::new(), [0]);
        for answer in answers {
            let start = shown.len();
            while !shown[start..].ends_with(b": ") {
                screen.read_exact(&mut byte).unwrap();
                shown.extend(byte);
            }
            keyboard.write_all(answer).unwrap();
        }
        screen.read_to_end(&mut shown).unwrap();
        child.wait().unwrap();
        String::from_utf8(shown).unwrap()
    }

    #[test]
    fn every_character_counts_and_none_is_shown() {
        let shell = Shell::new();
        let keys = b"oops\x15hush\t\x01\x1b[A\xfcx\x7f\r";
        let shown = typing(&shell, "$P keygen --encrypt --out k", &[keys, keys]);
        assert!(
            shown.contains("fingerprint") && !shown.contains("hush"),
            "{shown}"
        );
        assert!(opens(&shell, "k", b"hush\t\x01\x1b[A\xfc\n"));
        let shown = typing(&shell, "$P pubkey --key k", &[b"hush\r"]);
        assert!(shown.contains("wrong passphrase"), "{shown}");
    }

    #[test]
    fn a_stored_key_opens_with_the_keystrokes_that_made_it() {
        let shell = stored();
        let keys = b"tab\there\x01\x1b[Dx\x08\xfc!\r";
        typing(&shell, "$P pubkey --key typed.key --out found", &[keys]);
        assert_eq!(shell.read("found"), shell.read("typed.pub"));
    }

    #[test]
    fn giving_up_writes_nothing_and_restores_the_terminal() {
        let shell = Shell::new();
        // A test run in the background inherits an ignored SIGINT.
        let line = "stty -g >before; env --default-signal=INT $P keygen --encrypt --out k; \
                    echo status $?; stty -g >after";
        let too_long = [&[b'x'; 4100][..], b"\r"].concat();
        for (keys, status) in [(&b"abc\x03"[..], 130), (b"\x04", 2), (&too_long, 2)] {
            let shown = typing(&shell, line, &[keys]);
            assert!(shown.contains(&format!("status {status}")), "{shown}");
            assert_eq!(shell.read("after"), shell.read("before"));
            assert!(!shell.path("k").exists());
        }
    }
}
