//! The hash functions of HashML-DSA, and their digests.

use core::fmt;

#[allow(
    unused_imports,
    reason = "a target without vector registers has an older `sha2`"
)]
use sha2::digest::Update as _;
use shake::digest::{ExtendableOutput, FixedOutput, Update};

use crate::error::require_len;
use crate::{Error, Part};

/// Each row: the name, the last arc of its OID, the digest length, the hasher, how it ends.
macro_rules! pre_hashes {
    ($($doc:literal $name:ident = $arc:literal, $len:literal, $hasher:ty, $finish:ident;)+) => {
        /// A hash function for pre-hashing.
        ///
        /// The signature is no stronger than the hash resists collisions. To keep the scheme's
        /// level, use at least 256 bits with ML-DSA-44, 384 with ML-DSA-65 and 512 with ML-DSA-87.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum PreHash {
            $(#[doc = $doc] $name,)+
        }

        impl PreHash {
            /// Every function.
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$name),+];

            /// The bytes in a digest.
            pub const fn digest_len(self) -> usize {
                match self { $(Self::$name => $len,)+ }
            }

            /// Starts to hash a message that comes in pieces.
            pub fn start(self) -> PreHasher {
                let state = match self { $(Self::$name => State::$name(Default::default()),)+ };
                PreHasher { function: self, state }
            }

            /// The DER of the function's OID, 2.16.840.1.101.3.4.2.x.
            #[doc(hidden)]
            pub const fn oid_der(self) -> [u8; 11] {
                let arc = match self { $(Self::$name => $arc,)+ };
                [0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, arc]
            }
        }

        #[derive(Clone)]
        enum State {
            $($name($hasher),)+
        }

        impl State {
            fn update(&mut self, chunk: &[u8]) {
                match self { $(Self::$name(hasher) => hasher.update(chunk),)+ }
            }

            fn finish(self, digest: &mut [u8; 64]) {
                match self { $(Self::$name(hasher) => $finish(hasher, &mut digest[..$len]),)+ }
            }
        }
    };
}

pre_hashes! {
    "SHA-256." Sha256 = 1, 32, sha2::Sha256, finish_sha2;
    "SHA-384." Sha384 = 2, 48, sha2::Sha384, finish_sha2;
    "SHA-512." Sha512 = 3, 64, sha2::Sha512, finish_sha2;
    "SHA-224." Sha224 = 4, 28, sha2::Sha224, finish_sha2;
    "SHA-512/224." Sha512_224 = 5, 28, sha2::Sha512_224, finish_sha2;
    "SHA-512/256." Sha512_256 = 6, 32, sha2::Sha512_256, finish_sha2;
    "SHA3-224." Sha3_224 = 7, 28, sha3::Sha3_224, finish_sha3;
    "SHA3-256." Sha3_256 = 8, 32, sha3::Sha3_256, finish_sha3;
    "SHA3-384." Sha3_384 = 9, 48, sha3::Sha3_384, finish_sha3;
    "SHA3-512." Sha3_512 = 10, 64, sha3::Sha3_512, finish_sha3;
    "SHAKE128 with 256 bits of output." Shake128 = 11, 32, shake::Shake128, finish_xof;
    "SHAKE256 with 512 bits of output." Shake256 = 12, 64, shake::Shake256, finish_xof;
}

fn finish_sha3(hasher: impl FixedOutput, digest: &mut [u8]) {
    digest.copy_from_slice(&hasher.finalize_fixed());
}

fn finish_sha2(hasher: impl sha2::digest::FixedOutput, digest: &mut [u8]) {
    digest.copy_from_slice(&hasher.finalize_fixed());
}

fn finish_xof(hasher: impl ExtendableOutput, digest: &mut [u8]) {
    hasher.finalize_xof_into(digest);
}

impl PreHash {
    /// Hashes a whole message.
    pub fn digest(self, message: &[u8]) -> Prehashed {
        let mut hasher = self.start();
        hasher.update(message);
        hasher.finish()
    }
}

/// A pre-hash that is reading its message.
///
/// ```
/// use pqseal::PreHash;
///
/// let mut hasher = PreHash::Sha512.start();
/// b"image".chunks(2).for_each(|page| hasher.update(page));
/// assert_eq!(hasher.finish(), PreHash::Sha512.digest(b"image"));
/// ```
#[derive(Clone)]
pub struct PreHasher {
    function: PreHash,
    state: State,
}

impl PreHasher {
    /// Takes the next piece of the message.
    pub fn update(&mut self, chunk: &[u8]) {
        self.state.update(chunk);
    }

    /// Returns the digest.
    pub fn finish(self) -> Prehashed {
        let (function, mut padded) = (self.function, [0; 64]);
        self.state.finish(&mut padded);
        Prehashed { function, padded }
    }
}

impl fmt::Debug for PreHasher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PreHasher<{:?}>(..)", self.function)
    }
}

/// The digest of a message, together with the function that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prehashed {
    function: PreHash,
    padded: [u8; 64],
}

impl Prehashed {
    /// Takes a digest that was computed elsewhere, such as by a hash engine.
    ///
    /// # Errors
    /// [`Error::WrongLength`].
    pub fn new(function: PreHash, digest: &[u8]) -> Result<Self, Error> {
        let len = function.digest_len();
        require_len(digest, len, Part::Digest)?;
        let mut padded = [0; 64];
        padded[..len].copy_from_slice(digest);
        Ok(Self { function, padded })
    }

    /// The hash function.
    pub fn function(&self) -> PreHash {
        self.function
    }

    /// The digest.
    pub fn as_bytes(&self) -> &[u8] {
        &self.padded[..self.function.digest_len()]
    }
}
