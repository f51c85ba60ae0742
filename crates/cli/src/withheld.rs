//! The arguments that name no file and look like a key. No message shows them.
//!
//! Public: the system shows a program's arguments to other processes, so nothing here needs
//! constant time. The aim is to keep a key out of logs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Stands for such a name.
pub const LABEL: &str = "<not shown: looks like a key, not a file's name>";

static NAMES: OnceLock<HashSet<PathBuf>> = OnceLock::new();

/// Decides once, before a file can have been written under such a name.
///
/// Files are often named after a hash, so an extension clears any name but that of a key.
pub fn choose<'a>(
    keys: impl Iterator<Item = &'a PathBuf>,
    others: impl Iterator<Item = &'a PathBuf>,
) {
    let names = keys.chain(others.filter(|name| !has_extension(name)));
    let is_secret = |name: &&PathBuf| looks_secret(name) && looks_secret(missing_part(name));
    NAMES.get_or_init(|| names.filter(is_secret).cloned().collect());
}

/// Whether `path` is such a name, or was derived from one, as KEY.old.pub is.
pub fn contains(path: &Path) -> bool {
    let names = NAMES.get().filter(|names| !names.is_empty());
    let stems = std::iter::successors(Some(path.to_owned()), |path| Some(path.with_extension("")));
    names.is_some_and(|names| stems.take(3).any(|stem| names.contains(&stem)))
}

fn has_extension(name: &Path) -> bool {
    let extension = name.extension().unwrap_or_default().as_encoded_bytes();
    (1..=8).contains(&extension.len())
        && extension.iter().all(u8::is_ascii_alphanumeric)
        && !is_pem(name)
}

/// What follows the longest start of `name` that exists.
fn missing_part(name: &Path) -> &Path {
    let found = name
        .ancestors()
        .find(|start| start.symlink_metadata().is_ok());
    found.map_or(name, |start| name.strip_prefix(start).unwrap_or(name))
}

fn is_pem(name: &Path) -> bool {
    name.to_string_lossy().contains("-----BEGIN")
}

/// The shortest key has 32 bytes: 64 hex digits, or 43 of base64. A part of one counts too.
pub fn looks_secret(name: &Path) -> bool {
    let bytes = name.as_os_str().as_encoded_bytes();
    if bytes.len() < 24 {
        return false;
    }
    let count = |run: &[u8], class: fn(&u8) -> bool| run.iter().filter(|b| class(b)).count();
    let is_binary = name.to_str().is_none() && count(bytes, |b| !b.is_ascii_graphic()) >= 8;
    let is_hex = bytes
        .split(|b| !b.is_ascii_hexdigit() && !b" \t\r\n:,-xX\\".contains(b))
        .any(|run| count(run, u8::is_ascii_hexdigit) >= 48);
    // A path has the same alphabet, but few capitals and digits. In base64 they are over a half.
    let is_base64 = bytes
        .split(|b| !b.is_ascii_alphanumeric() && !b"+/-_ \t\r\n\\".contains(b))
        .any(|run| {
            let capitals = count(run, u8::is_ascii_uppercase);
            let unusual = capitals + count(run, u8::is_ascii_digit);
            run.len() >= 36 && capitals >= 4 && 4 * unusual >= run.len()
        });
    is_pem(name) || is_binary || is_hex || is_base64
}

#[cfg(test)]
mod tests {
    use base64ct::{Base64, Base64UrlUnpadded, Encoding};
    use sha2::{Digest, Sha256};

    use super::*;

    #[test]
    fn seeds_look_secret_and_long_paths_do_not() {
        for n in 0..2000u32 {
            let seed = Sha256::digest(n.to_le_bytes());
            for text in [
                hex::encode(seed),
                format!("{:#04x?}", &seed[..]),
                Base64::encode_string(&seed),
                format!(
                    r#"{{"priv":"{}"}}"#,
                    Base64UrlUnpadded::encode_string(&seed)
                ),
            ] {
                assert!(looks_secret(text.as_ref()), "{text}");
            }
        }
        for name in [
            "/Users/Alice/Documents/MyProject/Keys/Production/ReleaseKey",
            "keys/release-signing-key-2024-01-01-ml-dsa-65",
            "app-da39a3ee5e6b4b0d3255bfef95601890afd80709-x86_64",
        ] {
            assert!(!looks_secret(name.as_ref()), "{name}");
        }
    }
}
