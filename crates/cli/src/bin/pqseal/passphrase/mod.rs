//! Gets a passphrase from a file or from the terminal. An argument would show in `ps`.

mod prompt;

use std::io::Cursor;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use pqseal_scheme::key_file::BEGIN;
use pqseal_scheme::text::{all_within, contains, equal, starts_with, without};

use crate::Secret;
use crate::decode::decoded;
use crate::failure::{About, Result, refuse};
use crate::input::read_small;
use crate::terminal::shown;
use prompt::prompt;

/// The most that OpenSSL takes from a passphrase file.
const OPENSSL_LIMIT: usize = 1023;

/// What to try on the encrypted key in `key`: the passphrase, and then what the key's writer may
/// have made of the same file or the same keystrokes.
pub fn existing(file: Option<&Path>, key: &Path) -> Result<Vec<Secret>> {
    let readings = match file {
        Some(path) => {
            let file = read_small(path).about(path)?;
            let line = first_line(&unmarked(&file));
            // UTF-16 without a byte-order mark.
            let narrow = first_line(&without(&line, &[[0, 0]], &[]));
            vec![line, as_openssl_reads(&file), narrow]
        }
        None => {
            let question = format!("Passphrase for {}: ", shown(key));
            let typed = prompt(&question, "--passphrase-file")?;
            let filtered = as_rpassword_reads(&typed);
            [typed].into_iter().chain(filtered).collect()
        }
    };
    let mut distinct = Vec::<Secret>::new();
    for reading in readings {
        if !distinct.iter().any(|other| equal(other, &reading)) {
            distinct.push(reading);
        }
    }
    Ok(distinct)
}

/// A new passphrase. `option` is the one that names `file`.
pub fn new(file: Option<&Path>, option: &str) -> Result<Secret> {
    let passphrase = match file {
        Some(path) => new_from(&read_small(path).about(path)?).about(path)?,
        None => prompt("New passphrase: ", option)?,
    };
    if passphrase.is_empty() {
        refuse!("the passphrase is empty");
    }
    if file.is_none() && prompt("The same again: ", option)? != passphrase {
        refuse!("the two passphrases differ");
    }
    Ok(passphrase)
}

/// Refuses a file whose secret is not all in its first line.
fn new_from(file: &[u8]) -> Result<Secret> {
    let text = unmarked(file);
    let line = first_line(&text);
    let has_more = !all_within(&text[line.len()..], &[*b"\n\n", *b"\r\r"]);
    let is_binary = || decoded(file).1 || !all_within(&text, &[*b"\t\r", *b" ~", [0x80, 0xff]]);
    // OpenSSL stops at a NUL, and HMAC ignores those at the end.
    if contains(&line, b"\0") || has_more && is_binary() {
        refuse!(
            "is binary, or text in an unknown encoding, and a line feed or NUL in it would cut the \
             passphrase; give one line of text, such as `openssl rand -hex 32` prints"
        );
    }
    if has_more && starts_with(&line, BEGIN) {
        refuse!("is PEM: the passphrase would be its BEGIN line, which anyone can guess");
    }
    Ok(line)
}

/// The file without its byte-order mark, and in UTF-8 if that mark is UTF-16's. Any other bytes
/// stay as they are, as they would on a terminal.
fn unmarked(file: &[u8]) -> Secret {
    match Encoding::for_bom(file) {
        Some((encoding, _)) if encoding != UTF_8 => decoded(&file[..file.len() & !1]).0,
        mark => Secret::new(file[mark.map_or(0, |(_, len)| len)..].to_vec()),
    }
}

fn before(bytes: &[u8], is_end: impl Fn(&u8) -> bool) -> Secret {
    Secret::new(bytes.split(is_end).next().unwrap_or_default().to_vec())
}

fn first_line(text: &[u8]) -> Secret {
    let mut line = before(text, |&byte| byte == b'\n');
    line.pop_if(|last| *last == b'\r');
    line
}

/// OpenSSL keeps a byte-order mark and, except on Windows, a carriage return.
fn as_openssl_reads(file: &[u8]) -> Secret {
    let start = &file[..file.len().min(OPENSSL_LIMIT)];
    before(start, |&byte| byte == b'\n' || byte == 0)
}

/// Stored keys may have had their passphrase read by `rpassword`, which drops control characters
/// and escape sequences, and replaces what is not UTF-8.
fn as_rpassword_reads(typed: &Secret) -> Option<Secret> {
    let is_plain = str::from_utf8(typed).is_ok_and(|text| !text.contains(char::is_control));
    // It would act on Ctrl-C.
    if is_plain || typed.contains(&0x03) {
        return None;
    }
    let config = rpassword::ConfigBuilder::new().input_reader(Cursor::new(typed.clone()));
    let filtered = rpassword::read_password_with_config(config.output_discard().build());
    Some(Secret::new(filtered.ok()?.into_bytes()))
}
