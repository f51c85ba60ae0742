//! Lets a command check its arguments before a passphrase is asked for.

use crate::args::KeyArgs;
use crate::decode::{self, Contents, Key, Role};
use crate::failure::{About, Result};
use crate::schemes::Entry;
use crate::{input, load};

/// A key that is encrypted, or may be.
pub struct Locked {
    /// From the label or from `--scheme`. PKCS#8 encrypts its own, which is one of ML-DSA.
    pub scheme: Option<&'static Entry>,
    /// Whether the terminal will be asked for the passphrase.
    pub will_ask: bool,
}

impl Locked {
    /// `None` if [`load::key`] will need no passphrase. A stream is left unread.
    pub fn peek(args: &KeyArgs, role: Role) -> Result<Option<Self>> {
        if input::is_stream(&args.key) {
            let (scheme, will_ask) = (args.scheme, false);
            return Ok(Some(Self { scheme, will_ask }));
        }
        let look = || -> Result<_> {
            let file = input::read_small(&args.key)?;
            let (contents, _) = decode::contents(&file, role)?;
            let (Contents::Encrypted(label, _), _) = contents.parts() else {
                return Ok(None);
            };
            decode::check_scheme(&contents, args.scheme)?;
            Ok(Some(Self {
                scheme: label.or(args.scheme),
                will_ask: args.passphrase_file.is_none(),
            }))
        };
        look().about(&args.key)
    }
}

/// Loads a key, and runs `check` on its scheme. For a locked key it runs once before that too.
pub fn checked_key<T>(
    args: &KeyArgs,
    role: Role,
    check: impl Fn(Option<&'static Entry>) -> Result<T>,
) -> Result<(Key, T)> {
    if let Some(locked) = Locked::peek(args, role)? {
        check(locked.scheme)?;
    }
    let key = load::key(args, role)?;
    let checked = check(Some(key.scheme))?;
    Ok((key, checked))
}
