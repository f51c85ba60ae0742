//! Where a verifier finds the parts of a signature: in memory, or behind a function that reads them.

use pqseal_ntt::q8380417::N;
use pqseal_scheme::Error;
use pqseal_scheme::ops::ReadSignature;

use crate::encode::z_place;
use crate::params::MAX_HASH_LEN;
use crate::set::Set;

/// The greatest omega + k of ML-DSA.
const MAX_HINTS_LEN: usize = 84;

pub struct Parts<'a, Z> {
    pub c_tilde: &'a [u8],
    pub hints: &'a [u8],
    pub z: Z,
}

/// The source of z.
pub trait Response<S: Set> {
    /// Lends the bytes of polynomial `j`.
    fn with_packed(&mut self, j: usize, take: impl FnOnce(&[u8])) -> Result<(), Error>;
}

pub struct InMemory<'a, S: Set>(&'a S::Signature);

impl<S: Set> Response<S> for InMemory<'_, S> {
    #[inline(always)]
    fn with_packed(&mut self, j: usize, take: impl FnOnce(&[u8])) -> Result<(), Error> {
        take(&self.0[z_place::<S>(j)]);
        Ok(())
    }
}

#[inline(always)]
pub fn in_memory<S: Set>(signature: &S::Signature) -> Parts<'_, InMemory<'_, S>> {
    Parts {
        c_tilde: &signature[S::AT.challenge],
        hints: &signature[S::AT.hints],
        z: InMemory(signature),
    }
}

pub struct Stored<'a>(ReadSignature<'a>);

impl<S: Set> Response<S> for Stored<'_> {
    #[inline(always)]
    fn with_packed(&mut self, j: usize, take: impl FnOnce(&[u8])) -> Result<(), Error> {
        let packed = &mut [0; 20 * N / 8][..S::Z.packed_len()];
        self.0(z_place::<S>(j).start, packed)?;
        take(packed);
        Ok(())
    }
}

/// Reads the short parts, and lends them to `verify`.
#[inline(always)]
#[cfg_attr(not(feature = "ml-dsa"), allow(dead_code))]
pub fn with_stored<S: Set>(
    read: ReadSignature<'_>,
    verify: impl FnOnce(Parts<'_, Stored<'_>>) -> Result<(), Error>,
) -> Result<(), Error> {
    let c_tilde = &mut [0; MAX_HASH_LEN][..S::P.challenge_len];
    let hints = &mut [0; MAX_HINTS_LEN][..S::AT.hints.len()];
    read(S::AT.challenge.start, c_tilde)?;
    read(S::AT.hints.start, hints)?;
    let z = Stored(read);
    verify(Parts { c_tilde, hints, z })
}
