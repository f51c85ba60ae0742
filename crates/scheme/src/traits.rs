//! What a scheme is, and what only some schemes can do.
//!
//! Use these traits as bounds. Only pqseal's own crates implement them.

use core::fmt::{self, Debug};

use crate::Error;
use crate::ops::{Bytes, Context, MuOps, PreHashOps, SignOps, StreamOps, VartimeOps, VerifyOps};

/// How far a scheme can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// A published standard.
    Standard,
    /// Under evaluation for a standard.
    Candidate,
    /// Replaced by a later version, and kept for old signatures.
    Superseded,
    /// Weaker than its claimed level, or than any level: for research only.
    BelowLevel,
    /// A practical attack exists.
    Broken,
}

impl Status {
    /// Whether the scheme must not protect anything.
    pub const fn is_insecure(self) -> bool {
        matches!(self, Self::BelowLevel | Self::Broken)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Standard => "standard",
            Self::Candidate => "candidate",
            Self::Superseded => "superseded",
            Self::BelowLevel => "below its security level",
            Self::Broken => "broken",
        })
    }
}

/// A signature scheme with one parameter set.
pub trait Scheme: VerifyOps + Copy + Debug + Send + Sync + 'static {
    /// The name on the command line, such as `ml-dsa-65`.
    const NAME: &'static str;
    /// How far the scheme can be trusted.
    const STATUS: Status;
    /// The longest context in bytes; 0 if the scheme has none.
    const MAX_CONTEXT_LEN: usize = 0;
    /// The bytes in a public key.
    const PUBLIC_KEY_LEN: usize = Self::PublicKeyBytes::LEN;
    /// The bytes in a signature.
    const SIGNATURE_LEN: usize = Self::SignatureBytes::LEN;
    /// [`OidScheme::OID`], for code that serves every scheme.
    #[doc(hidden)]
    const ASSIGNED_OID: Option<&'static str> = None;
}

impl<'a> Context<'a> {
    /// Checks the length.
    #[doc(hidden)]
    pub fn new<S: Scheme>(bytes: &'a [u8]) -> Result<Self, Error> {
        Self::at_most(S::MAX_CONTEXT_LEN, bytes)
    }
}

/// A scheme that also makes keys and signatures.
pub trait SigningScheme: Scheme + SignOps {
    /// The bytes in an expanded secret key.
    const SECRET_KEY_LEN: usize = Self::SecretKeyBytes::LEN;
    /// The bytes in a short secret key: the input of key generation.
    const SHORT_KEY_LEN: usize = Self::ShortKeyBytes::LEN;
}

/// A scheme whose signer reads the message once, and so can take it in pieces.
pub trait StreamingScheme: SigningScheme + StreamOps {}

/// A scheme with faster `_vartime` operations, whose time shows how many trials their searches took.
pub trait VartimeScheme: SigningScheme + VartimeOps {}

/// A scheme that defines signatures over the digest of a message.
pub trait PreHashScheme: SigningScheme + PreHashOps {}

/// A scheme that signs a 64-byte value, mu, which anyone with the public key can compute.
pub trait ExternalMuScheme: SigningScheme + MuOps {}

/// A scheme whose keys have a standard form in PKCS#8 and SubjectPublicKeyInfo.
pub trait OidScheme: SigningScheme {
    /// The algorithm's object identifier, in dotted form.
    const OID: &'static str = Self::ASSIGNED_OID.expect("the scheme sets `ASSIGNED_OID`");
    /// Whether PKCS#8 holds the short key with nothing around it, and has no other form.
    #[doc(hidden)]
    const BARE_SHORT_KEY: bool = false;
}
