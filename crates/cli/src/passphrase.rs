//! Gets a passphrase from a file or from the terminal. An argument would show in `ps`.

use std::path::Path;

use crate::Secret;
use crate::failure::{About, Result, refuse};
use crate::input::read_small;
use crate::terminal::shown;

/// The passphrase of the encrypted key in `key`.
pub fn existing(file: Option<&Path>, key: &Path) -> Result<Secret> {
    match file {
        Some(file) => first_line(file),
        None => prompt(&format!("Passphrase for {}: ", shown(key))),
    }
}

/// A passphrase for a new key.
pub fn new(file: Option<&Path>) -> Result<Secret> {
    let passphrase = match file {
        Some(file) => first_line(file)?,
        None => prompt("New passphrase: ")?,
    };
    if passphrase.is_empty() {
        refuse!("the passphrase is empty");
    }
    if file.is_none() && prompt("The same again: ")? != passphrase {
        refuse!("the two passphrases differ");
    }
    Ok(passphrase)
}

/// The first line as UTF-8 or as it is, without a byte-order mark or the line's end, so that the
/// file gives what typing would.
fn first_line(path: &Path) -> Result<Secret> {
    let file = read_small(path).about(path)?;
    let mut text = match &file[..] {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => Secret::new(rest.to_vec()),
    };
    let len = text.iter().take_while(|&&byte| byte != b'\n').count();
    text.truncate(len);
    text.pop_if(|last| *last == b'\r');
    Ok(text)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Secret {
    let mut text = String::with_capacity(2 * bytes.len());
    let characters = char::decode_utf16(bytes.as_chunks().0.iter().map(|&pair| unit(pair)));
    text.extend(characters.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
    Secret::new(text.into_bytes())
}

fn prompt(question: &str) -> Result<Secret> {
    use std::io::{IsTerminal, stderr, stdin};

    // A script may have a controlling terminal that nobody watches.
    let answer = (stdin().is_terminal() || stderr().is_terminal())
        .then(|| rpassword::prompt_password(question));
    match answer {
        Some(Ok(answer)) => Ok(Secret::new(answer.into_bytes())),
        Some(Err(error)) => refuse!("no passphrase was read ({error}); give --passphrase-file"),
        None => refuse!(
            "an encrypted key needs a passphrase, and there is no terminal to ask on; give \
             --passphrase-file"
        ),
    }
}
