//! A key that is read but not yet opened, so that a command can check its arguments before a
//! passphrase is asked for.

use pqseal::any::AnyScheme;

use crate::args::KeyArgs;
use crate::decode::{self, Contents, Key, Role};
use crate::encryption::Sealed;
use crate::failure::{About, Result};
use crate::input::read_small;
use crate::passphrase;
use crate::progress::Progress;

pub struct KeyFile<'a> {
    args: &'a KeyArgs,
    role: Role,
    pub contents: Contents,
}

/// What is known about an encrypted key.
pub struct Locked {
    /// From the label or from `--scheme`. PKCS#8 encrypts its own, which is one of ML-DSA.
    pub scheme: Option<AnyScheme>,
    /// Whether the terminal will be asked for the passphrase.
    pub will_ask: bool,
}

impl<'a> KeyFile<'a> {
    pub fn read(args: &'a KeyArgs, role: Role) -> Result<Self> {
        Self::decode(args, role, &read_small(&args.key).about(&args.key)?)
    }

    /// For a command that has read the `file` of `args` itself.
    pub fn decode(args: &'a KeyArgs, role: Role, file: &[u8]) -> Result<Self> {
        // With a passphrase at hand, an encrypted half is held to the public half beside it.
        let half = match args.passphrase_file {
            Some(_) => Role::Private,
            None => role,
        };
        let (contents, _) = decode::contents(file, half).about(&args.key)?;
        Ok(Self::new(args, role, contents))
    }

    pub fn new(args: &'a KeyArgs, role: Role, contents: Contents) -> Self {
        Self {
            args,
            role,
            contents,
        }
    }

    /// Whether a label or an OID says that this is a public key.
    pub fn is_public(&self) -> bool {
        matches!(self.contents.parts().0, Contents::Public(..))
    }

    pub fn locked(&self) -> Option<Locked> {
        matches!(self.contents.parts().0, Contents::Encrypted(..)).then(|| Locked {
            scheme: self.contents.scheme().or(self.args.scheme),
            will_ask: self.args.passphrase_file.is_none(),
        })
    }

    /// Validates the key, and asks for the passphrase of an encrypted one.
    pub fn open(self) -> Result<Key> {
        self.validate().about(&self.args.key)
    }

    /// The same, but a failure does not name the file.
    pub fn validate(&self) -> Result<Key> {
        let (args, contents) = (self.args, &self.contents);
        let (Contents::Encrypted(label, der), company) = contents.parts() else {
            // Checking an SQIsign key can take seconds.
            let _spinner = Progress::spinner();
            return decode::key(contents, args.scheme, self.role);
        };
        decode::check_scheme(contents, args.scheme)?;
        let sealed = Sealed::new(der)?;
        let passphrases = passphrase::existing(args.passphrase_file.as_deref(), &args.key)?;
        let key = sealed.open(&passphrases, *label, args.scheme)?;
        company.map_or(Ok(()), |company| company.check(&key.public))?;
        Ok(key)
    }

    /// Opens the key, and runs `check` on its scheme. For a locked key it runs before that too.
    pub fn open_checked<T>(
        self,
        check: impl Fn(Option<AnyScheme>) -> Result<T>,
    ) -> Result<(Key, T)> {
        if let Some(locked) = self.locked() {
            check(locked.scheme)?;
        }
        let key = self.open()?;
        let checked = check(Some(key.scheme()))?;
        Ok((key, checked))
    }
}
