//! Verification: FIPS 204, Algorithm 8. All of its inputs are public.

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Kernels, N, NttPoly, Quarter};
use pqseal_scheme::Error;

use crate::challenge::Challenge;
use crate::commitment::{Commitment, EncodedRow, w1_encode};
use crate::encode::read_t1_hat;
use crate::expand::MatrixA;
use crate::hint::Hints;
use crate::params::{Hash, MAX_HASH_LEN};
use crate::plan::{Plan, Product};
use crate::prepared::PublicCache;
use crate::rounding::{exceeds, slack, use_hints};
use crate::set::{Profile, Set};
use crate::signature::{Parts, Response};
use crate::vector::{Blank, Vector};

/// Lines 2 and 3: checks that a signature is in the one encoding that it has, and returns its hints.
#[inline(always)]
pub fn sig_decode<'a, S: Set>(signature: &Parts<'a, impl Response<S>>) -> Result<Hints<'a>, Error> {
    Hints::parse(signature.hints, S::P.omega)
        .filter(|_| S::Profile::is_challenge(&S::P, signature.c_tilde))
        .ok_or(Error::MalformedSignature)
}

#[inline(always)]
pub fn verify<S: Set, P: Plan>(
    cpu: Backend,
    (public, cache): (&S::Public, Option<&PublicCache<S>>),
    mu: &Hash,
    signature: Parts<'_, impl Response<S>>,
) -> Result<(), Error> {
    let (h, c_tilde) = (sig_decode::<S>(&signature)?, signature.c_tilde);
    let mut c = Challenge::BLANK;
    S::Profile::decode_challenge(cpu, &S::P, c_tilde, &mut c);
    let mut commitment = Commitment::<S>::new(cpu);
    commitment.start(mu);
    let mut w_approx = RowsOfW {
        cpu,
        public,
        cache,
        h,
        z: signature.z,
        c: &c,
        take_w1: |row: &[u8]| commitment.absorb(row),
    };
    let a_hat = MatrixA {
        rho: &public.as_ref().as_chunks().0[0],
        kept: cache.map(|cache| &cache.a_hat),
    };
    P::multiply(cpu, &a_hat, &mut w_approx).map_err(|error| match error {
        // Passing on any error would link `memcpy`.
        Error::Unreadable => Error::Unreadable,
        _ => Error::BadSignature,
    })?;
    leads_to(&mut commitment, c_tilde)
        .then_some(())
        .ok_or(Error::BadSignature)
}

/// The same with tr hashed beside the matrix, so that w1 has to wait for mu.
#[inline(never)]
pub fn verify_before_mu<S: Set, P: Plan>(
    cpu: Backend,
    public: &S::Public,
    mu_from_tr: impl FnOnce(&Hash, &mut Hash),
    signature: Parts<'_, impl Response<S>>,
) -> Result<(), Error> {
    let (mut c, mut w1) = (Challenge::BLANK, S::K::<EncodedRow>::BLANK);
    let (h, mut rows) = (sig_decode::<S>(&signature)?, w1.iter_mut());
    S::Profile::decode_challenge(cpu, &S::P, signature.c_tilde, &mut c);
    let mut w_approx = RowsOfW {
        cpu,
        public,
        cache: None,
        h,
        z: signature.z,
        c: &c,
        take_w1: |row: &[u8]| {
            if let Some(room) = rows.next() {
                room[..row.len()].copy_from_slice(row);
            }
        },
    };
    let rho = &public.as_ref().as_chunks().0[0];
    let (mut tr, mut mu) = ([0; _], [0; _]);
    P::multiply_and_hash::<S, _>(cpu, &MatrixA { rho, kept: None }, &mut w_approx, &mut tr)?;
    mu_from_tr(&tr, &mut mu);
    let mut commitment = Commitment::<S>::new(cpu);
    commitment.start(&mu);
    for row in w1.iter() {
        commitment.absorb(&row[..S::W1.packed_len()]);
    }
    leads_to(&mut commitment, signature.c_tilde)
        .then_some(())
        .ok_or(Error::BadSignature)
}

/// Lines 12 and 13.
#[inline(never)]
fn leads_to<S: Set>(commitment: &mut Commitment<S>, c_tilde: &[u8]) -> bool {
    let c_tilde_prime = &mut [0; MAX_HASH_LEN][..S::P.challenge_len];
    commitment.write_challenge(c_tilde_prime);
    c_tilde_prime.iter().eq(c_tilde)
}

/// Line 9: A·z + (−2^d·c)·t1.
struct RowsOfW<'a, S: Set, Z, W> {
    cpu: Backend,
    public: &'a S::Public,
    cache: Option<&'a PublicCache<S>>,
    z: Z,
    h: Hints<'a>,
    c: &'a Challenge,
    take_w1: W,
}

impl<S: Set, Z: Response<S>, W: FnMut(&[u8])> Product<S> for RowsOfW<'_, S, Z, W> {
    const HAS_T1: bool = true;

    /// The bound on z is checked on the values that are used.
    #[inline(never)]
    fn factor(&mut self, j: usize, out: &mut NttPoly) -> Result<(), Error> {
        if j == S::P.l {
            self.c.transform(self.cpu, out, -(1 << S::P.d));
            return Ok(());
        }
        self.z
            .with_packed(j, |z| self.cpu.unpack(S::Z, &mut out.0, z))?;
        if exceeds(self.cpu, &out.0, S::P.gamma1 - S::P.beta) {
            return Err(Error::BadSignature);
        }
        self.cpu.ntt(out, None);
        Ok(())
    }

    #[inline(never)]
    fn add_factor(&mut self, j: usize, quarter: &mut Quarter) -> bool {
        let mut all = 0;
        let read = self.z.with_packed(j, |z| {
            S::Z.for_each_field(z, |at, field| {
                all |= slack(S::Z.decode(field), S::P.gamma1 - S::P.beta);
                self.cpu.add_term(quarter, at, S::Z.decode(field));
            });
        });
        read.is_ok() && all >= 0
    }

    #[inline(never)]
    fn start_row(&self, i: usize, sum: &mut NttPoly) {
        read_t1_hat::<S>(self.cpu, sum, self.public, i);
        self.c.multiply(self.cpu, sum, -(1 << S::P.d));
    }

    fn t1_hat<'a>(&'a self, i: usize, spare: &'a mut NttPoly) -> &'a NttPoly {
        if let Some(cache) = self.cache {
            return cache.t1_hat.at(i);
        }
        read_t1_hat::<S>(self.cpu, spare, self.public, i);
        spare
    }

    fn public_key(&self, _: usize) -> &[u8] {
        self.public.as_ref()
    }

    /// Line 10.
    #[inline(never)]
    fn take_row(&mut self, _: usize, w: &mut [i32; N]) {
        use_hints::<S>(self.cpu, w, self.h.next_row());
        (self.take_w1)(w1_encode::<S>(self.cpu, &mut [0; _], w));
    }
}
