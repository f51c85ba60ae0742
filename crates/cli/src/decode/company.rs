//! What else a PEM file says about its key, all of which must agree.

use pqseal_scheme::key_file::Certified;

use super::Key;
use crate::failure::{Result, refuse};
use crate::schemes::Entry;

pub const DIFFERENT_KEYS: &str =
    "holds the halves of different keys; put each key in a file of its own";

pub struct Company {
    /// The public half, raw, if it stands beside the private one.
    pub(super) public: Option<(&'static Entry, Vec<u8>)>,
    pub(super) certified: Certified,
}

impl Company {
    pub fn check(&self, key: &Key) -> Result<()> {
        if let Some((scheme, raw)) = &self.public
            && (scheme.name, &raw[..]) != (key.scheme.name, key.public.raw())
        {
            refuse!("{DIFFERENT_KEYS}");
        }
        if self.certified.excludes(key.public.raw()) {
            refuse!(
                "holds a key and the certificate of a different key; put each in a file of its own"
            );
        }
        Ok(())
    }
}
