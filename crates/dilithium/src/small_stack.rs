//! The order of work and the storage that need the least stack.
//!
//! A is sampled an entry at a time,
//! sums take three bytes a value, and whatever can be recomputed is. Each step that holds a
//! polynomial is a function that is never inlined, so that steps share their stack.

use core::borrow::Borrow;

use pqseal_cpu::{Backend, Portable, is_negative};
use pqseal_ntt::q8380417::{Compact, Kernels, N, NttPoly, Poly};
use pqseal_scheme::Error;

use crate::challenge::Challenge;
use crate::commitment::Commitment;
use crate::hint::HintWriter;
use crate::keygen::{public_seed, transform_s1, unpack_secret};
use crate::params::{MAX_HASH_LEN, Profile, SEED_LEN, Set};
use crate::rounding::{decompose, exceeds, make_hint, slack, split_commitment};
use crate::sample::{Matrix, Sampler, sample_entry};
use crate::sign::{Restart, draw_challenge, reject_if, repeat};
use crate::vector::{Blank, Vector, packed, packed_mut};
use crate::verify::{PublicCache, Recovery, transform_c, transform_t1, transform_z};

const BACKEND: Backend = Backend::SmallStack;

/// The sums that key generation and signing have on the stack.
pub type KeyFrame = Compact;
pub type SignFrame<S> = <S as Set>::K<Compact>;

/// Where the entries of Â come from.
struct Entries<'a, S: Set> {
    rho: &'a [u8; SEED_LEN],
    prepared: Option<&'a Matrix<S>>,
}

impl<S: Set> Entries<'_, S> {
    /// Adds Â\[i\]\[j\]·`factor` to `sum`.
    #[inline(never)]
    fn add_times(&self, sum: &mut Compact, i: usize, j: usize, factor: &NttPoly) {
        if let Some(entry) = self
            .prepared
            .and_then(|matrix| matrix.as_ref().get(i)?.as_ref().get(j))
        {
            return sum.add_product(entry, factor);
        }
        let mut entry = NttPoly::ZERO;
        let mut sampler = Sampler::single(BACKEND, self.rho, (256 * i + j) as u16);
        sample_entry::<S>(Portable, &mut sampler, &mut entry);
        sum.add_product(&entry, factor);
    }
}

/// Transforms a sum back and passes it on.
#[inline(never)]
fn finish(sum: &mut Compact, take: impl FnOnce(&mut Poly)) {
    let mut poly = Poly::ZERO;
    sum.finish(&mut poly);
    take(&mut poly);
}

/// Passes on each row of A·s1.
#[inline(never)]
pub fn times_s1<S: Set, K: Borrow<S::Secret>>(
    rho: &[u8; SEED_LEN],
    secret: &mut K,
    mut take: impl FnMut(&mut K, usize, &mut Poly),
) {
    #[inline(never)]
    fn row<S: Set>(sum: &mut Compact, entries: &Entries<'_, S>, secret: &S::Secret, i: usize) {
        let mut s1_hat = NttPoly::ZERO;
        for j in 0..S::P.l {
            transform_s1::<S>(Portable, &mut s1_hat, secret, j);
            entries.add_times(sum, i, j, &s1_hat);
        }
    }
    for i in 0..S::P.k {
        let mut sum = Compact::ZERO;
        row::<S>(
            &mut sum,
            &Entries {
                rho,
                prepared: None,
            },
            (*secret).borrow(),
            i,
        );
        finish(&mut sum, |product| take(secret, i, product));
    }
}

/// Passes each row of A·z − 2^d·c·t1 to `recovery`.
#[inline(never)]
pub fn recover<S: Set>(
    public: &S::Public,
    cache: Option<&PublicCache<S>>,
    signature: &S::Signature,
    c: &Challenge,
    recovery: &mut Recovery<'_, S>,
) -> Result<(), Error> {
    #[inline(never)]
    fn add_times_t1<S: Set>(sum: &mut Compact, c_hat: &NttPoly, public: &S::Public, i: usize) {
        let mut t1_hat = NttPoly::ZERO;
        transform_t1::<S>(Portable, &mut t1_hat, public, i);
        sum.add_product(c_hat, &t1_hat);
    }
    let entries = Entries::<S> {
        rho: &public.as_ref().as_chunks().0[0],
        prepared: cache.map(|cache| &cache.matrix),
    };
    let mut factor = NttPoly::ZERO;
    for i in 0..S::P.k {
        let mut sum = Compact::ZERO;
        for j in 0..S::P.l {
            transform_z::<S>(Portable, &mut factor, signature, j)?;
            entries.add_times(&mut sum, i, j, &factor);
        }
        transform_c::<S>(Portable, &mut factor, c);
        add_times_t1::<S>(&mut sum, &factor, public, i);
        finish(&mut sum, |w| recovery.push_row(Portable, w));
    }
    Ok(())
}

/// One attempt. It keeps w, and draws y a second time to make z.
struct Attempt<'a, S: Set> {
    entries: Entries<'a, S>,
    mask_seed: &'a [u8; MAX_HASH_LEN],
    number: usize,
    w: S::K<Compact>,
}

impl<S: Set> Attempt<'_, S> {
    /// A rejected z stays in `signature` until the next attempt, or `repeat`, overwrites it.
    fn run(
        &mut self,
        secret: &S::Secret,
        mu: &[u8; MAX_HASH_LEN],
        signature: &mut S::Signature,
    ) -> Result<(), Restart> {
        self.multiply_masks();
        let c = self.commit(mu, signature);
        for (i, w) in self.w.iter().enumerate() {
            Self::test_low_bits(w, &c, secret, i)?;
        }
        for j in 0..S::P.l {
            self.respond(&c, secret, signature, j)?;
        }
        let mut writer = HintWriter::new(&mut signature[S::AT.hints], S::P.omega);
        for (i, w) in self.w.iter().enumerate() {
            Self::write_hints(w, &c, secret, i, &mut writer)?;
        }
        reject_if(!writer.fits(), Restart::HintCount)
    }

    #[inline(never)]
    fn sample_mask(&self, y: &mut Poly, j: usize) {
        let mut sampler =
            Sampler::single(BACKEND, self.mask_seed, (self.number * S::P.l + j) as u16);
        S::Profile::sample_mask::<S>(Portable, &mut sampler, y);
    }

    #[inline(never)]
    fn transform_mask(&self, y_hat: &mut NttPoly, j: usize) {
        let mut y = Poly::ZERO;
        self.sample_mask(&mut y, j);
        Portable.forward(y_hat, &y);
    }

    /// Â·ŷ, a column at a time.
    #[inline(never)]
    fn multiply_masks(&mut self) {
        self.w.iter_mut().for_each(|sum| *sum = Compact::ZERO);
        let mut y_hat = NttPoly::ZERO;
        for j in 0..S::P.l {
            self.transform_mask(&mut y_hat, j);
            for (i, sum) in self.w.iter_mut().enumerate() {
                self.entries.add_times(sum, i, j, &y_hat);
            }
        }
    }

    #[inline(never)]
    fn commit(&mut self, mu: &[u8; MAX_HASH_LEN], signature: &mut S::Signature) -> Challenge {
        let mut commitment = Commitment::<S>::new(BACKEND, mu);
        for sum in self.w.iter_mut() {
            finish(sum, |w| {
                let mut w1 = Poly::ZERO;
                split_commitment::<S>(Portable, &mut w1, w);
                commitment.push_row(Portable, &w1);
            });
        }
        draw_challenge(BACKEND, commitment, signature)
    }

    /// Adds `sign`·c times polynomial `i` of s1 ‖ s2.
    #[inline(never)]
    fn add_times_secret(sum: &mut Poly, c: &Challenge, sign: i32, secret: &S::Secret, i: usize) {
        let mut s = Poly::ZERO;
        unpack_secret::<S>(Portable, &mut s, secret, i);
        c.add_times(sum, &s, sign);
    }

    #[inline(never)]
    fn test_low_bits(
        w: &Compact,
        c: &Challenge,
        secret: &S::Secret,
        i: usize,
    ) -> Result<(), Restart> {
        let (mut shift, mut all) = (Poly::ZERO, 0);
        Self::add_times_secret(&mut shift, c, -1, secret, S::P.l + i);
        for at in 0..N {
            all |= slack(
                decompose::<S>(w.get(at)).1 + shift.0[at],
                S::P.gamma2 - S::P.beta,
            );
        }
        reject_if(is_negative(all), Restart::LowBits)
    }

    #[inline(never)]
    fn respond(
        &self,
        c: &Challenge,
        secret: &S::Secret,
        signature: &mut S::Signature,
        j: usize,
    ) -> Result<(), Restart> {
        let mut z = Poly::ZERO;
        self.sample_mask(&mut z, j);
        Self::add_times_secret(&mut z, c, 1, secret, j);
        reject_if(
            exceeds(Portable, &z, S::P.gamma1 - S::P.beta),
            Restart::Response,
        )?;
        Portable.pack(S::Z, packed_mut(S::Z, &mut signature[S::AT.z], j), &z);
        Ok(())
    }

    #[inline(never)]
    fn write_hints(
        w: &Compact,
        c: &Challenge,
        secret: &S::Secret,
        i: usize,
        writer: &mut HintWriter<'_>,
    ) -> Result<(), Restart> {
        let (mut shift, mut t0, mut hints) = (Poly::ZERO, Poly::ZERO, [0; N]);
        Portable.unpack(S::T0, &mut t0, packed(S::T0, &secret[S::AT.t0], i));
        c.add_times(&mut shift, &t0, 1);
        reject_if(exceeds(Portable, &shift, S::P.gamma2), Restart::Ct0)?;
        Self::add_times_secret(&mut shift, c, -1, secret, S::P.l + i);
        for (at, hint) in hints.iter_mut().enumerate() {
            let (w1, w0) = decompose::<S>(w.get(at));
            *hint = make_hint::<S>(w0 + shift.0[at], w1);
        }
        writer.push_row(&mut hints);
        Ok(())
    }
}

#[inline(never)]
pub fn sign<S: Set>(
    secret: &S::Secret,
    prepared: Option<&Matrix<S>>,
    mask_seed: &[u8; MAX_HASH_LEN],
    mu: &[u8; MAX_HASH_LEN],
    signature: &mut S::Signature,
) -> Result<(), Error> {
    let entries = Entries {
        rho: &public_seed::<S>(secret),
        prepared,
    };
    let mut attempt = Attempt::<S> {
        entries,
        mask_seed,
        number: 0,
        w: Blank::BLANK,
    };
    repeat::<S>(signature, |number, signature| {
        attempt.number = number;
        attempt.run(secret, mu, signature)
    })
}
