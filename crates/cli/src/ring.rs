//! The keys that `verify` accepts a signature of.

use std::path::Path;

use pqseal::any::{AnyScheme, AnyVerifyingKey};

use crate::decode;
use crate::failure::{About, Failure, Result, Verdict};
use crate::input::read_small;
use crate::message::Message;
use crate::operations::{self, Options};
use crate::schemes::names_where;

/// One key or more.
pub struct Ring {
    keys: Vec<AnyVerifyingKey>,
    /// Those of the keys, each once.
    schemes: Vec<AnyScheme>,
}

impl Ring {
    pub fn new(keys: Vec<AnyVerifyingKey>) -> Self {
        let is_used = |scheme: &AnyScheme| keys.iter().any(|key| key.scheme() == *scheme);
        let schemes = crate::schemes::all().filter(is_used).collect();
        Self { keys, schemes }
    }

    pub fn schemes(&self) -> &[AnyScheme] {
        &self.schemes
    }

    /// The key that made the signature in the file `signature`. Only the schemes in `usable` are
    /// tried, all in one pass over the message.
    pub fn signer(
        &self,
        (file, message): (&Path, Message<'_>),
        signature: &Path,
        options: Options<'_>,
        usable: &[AnyScheme],
    ) -> Result<&AnyVerifyingKey> {
        let text = read_small(signature).about(signature)?;
        let readings: Vec<_> = usable
            .iter()
            .map(|&row| (row, decode::signature(&text, row)))
            .collect();
        let claim = |key: &'_ AnyVerifyingKey| {
            let reading = readings.iter().find(|(scheme, _)| *scheme == key.scheme());
            reading?.1.as_deref().ok()
        };
        let claims: Vec<_> = self
            .keys
            .iter()
            .filter_map(|key| Some((key, claim(key)?)))
            .collect();
        if let ([], [(_, Err(failure)), ..]) = (&claims[..], &readings[..]) {
            return Err(self.of_another_scheme(&text).unwrap_or(failure.clone())).about(signature);
        }
        match (operations::verify(&claims, message, options), self.keys.len()) {
            (Err(failure), count @ 2..) if failure.verdict == Verdict::Failed => Err(Failure::failed(format_args!(
                "the signature does not match this message and context under any of the {count} keys"
            ))),
            (verdict, _) => verdict,
        }
        .about(file)
    }

    /// Under one key, a signature of another scheme is a mix-up. Under a ring it is a stranger's.
    fn of_another_scheme(&self, text: &[u8]) -> Option<Failure> {
        let count = Some(self.keys.len()).filter(|&count| count > 1)?;
        let names = names_where(|row| decode::signature(text, row).is_ok())?;
        Some(Failure::failed(format_args!(
            "is a signature of {names}, which none of the {count} keys can have made"
        )))
    }
}
