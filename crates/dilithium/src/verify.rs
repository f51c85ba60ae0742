//! Verification: FIPS 204, Algorithm 8. All of its inputs are public.

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Kernels, NttPoly, Poly};
use pqseal_scheme::Error;

use crate::challenge::Challenge;
use crate::commitment::{Commitment, w1_encode};
use crate::encode::{read_t1_hat, read_z};
use crate::expand::MatrixA;
use crate::hint::Hints;
use crate::params::{Hash, MAX_HASH_LEN};
use crate::plan::{Plan, Product};
use crate::prepared::PublicCache;
use crate::rounding::{exceeds, use_hints};
use crate::set::{Profile, Set};
use crate::vector::Vector;

/// Lines 2 and 3: checks that a signature is in the one encoding that it has, and returns its hints.
pub fn sig_decode<S: Set>(signature: &S::Signature) -> Result<Hints<'_>, Error> {
    Hints::parse(&signature[S::AT.hints], S::P.omega)
        .filter(|_| S::Profile::is_challenge(&S::P, &signature[S::AT.challenge]))
        .ok_or(Error::MalformedSignature)
}

#[inline(never)]
pub fn verify<S: Set, P: Plan>(
    cpu: Backend,
    (public, cache): (&S::Public, Option<&PublicCache<S>>),
    mu: &Hash,
    signature: &S::Signature,
) -> Result<(), Error> {
    let c_tilde = &signature[S::AT.challenge];
    let mut w_approx = RowsOfW {
        cpu,
        public,
        cache,
        signature,
        h: sig_decode::<S>(signature)?,
        c: &S::Profile::decode_challenge(cpu, &S::P, c_tilde),
        commitment: &mut Commitment::new(cpu, mu),
    };
    let a_hat = MatrixA {
        rho: &public.as_ref().as_chunks().0[0],
        kept: cache.map(|cache| &cache.a_hat),
    };
    P::multiply(cpu, &a_hat, &mut w_approx)?;
    // Lines 12 and 13.
    let c_tilde_prime = &mut [0; MAX_HASH_LEN][..S::P.challenge_len];
    w_approx.commitment.write_challenge(c_tilde_prime);
    (c_tilde_prime == c_tilde)
        .then_some(())
        .ok_or(Error::BadSignature)
}

/// Line 9: A·z + (−2^d·c)·t1.
struct RowsOfW<'a, S: Set> {
    cpu: Backend,
    public: &'a S::Public,
    cache: Option<&'a PublicCache<S>>,
    signature: &'a S::Signature,
    h: Hints<'a>,
    c: &'a Challenge,
    commitment: &'a mut Commitment<S>,
}

impl<S: Set> Product<S> for RowsOfW<'_, S> {
    const HAS_T1: bool = true;

    /// The bound on z is checked on the values that are used.
    #[inline(never)]
    fn factor(&self, j: usize, out: &mut NttPoly) -> Result<(), Error> {
        if j == S::P.l {
            self.c.transform(self.cpu, out, -(1 << S::P.d));
            return Ok(());
        }
        read_z::<S>(self.cpu, &mut out.0, self.signature, j);
        if exceeds(self.cpu, &out.0, S::P.gamma1 - S::P.beta) {
            return Err(Error::BadSignature);
        }
        self.cpu.ntt(out, None);
        Ok(())
    }

    fn t1_hat<'a>(&'a self, i: usize, spare: &'a mut NttPoly) -> &'a NttPoly {
        if let Some(cache) = self.cache {
            return cache.t1_hat.at(i);
        }
        read_t1_hat::<S>(self.cpu, spare, self.public, i);
        spare
    }

    /// Line 10.
    #[inline(never)]
    fn take_row(&mut self, _: usize, w: &mut Poly) {
        let mut w1 = Poly::ZERO;
        use_hints::<S>(self.cpu, &mut w1, w, self.h.next_row());
        self.commitment
            .absorb(w1_encode::<S>(self.cpu, &mut [0; _], &w1));
    }
}
