//! Signing: FIPS 204, Algorithm 7, with the rejection tests in the form of the round-2 paper's
//! section 4.1.

use pqseal_cpu::{Backend, declassify, declassify_slice, wipe};
use pqseal_ntt::q8380417::{Kernels, N, NttPoly, Poly};
use pqseal_scheme::Error;
use pqseal_xof::Shake256;

use crate::challenge::{Challenge, Small};
use crate::commitment::{Commitment, PackedRow};
use crate::hint::HintWriter;
use crate::keygen::unpack_secret;
use crate::params::{MAX_HASH_LEN, Profile, Set};
use crate::rounding::{make_hints, split_commitment};
use crate::sample::{MaskSampler, Matrix, Sampler};
use crate::vector::{Blank, Vector, dot, packed, packed_mut};

/// FIPS 204, as corrected, asks for at least 821.
const MAX_ATTEMPTS: usize = 1000;

/// s1 and −s2, in the form that an attempt multiplies by c.
pub struct Secrets<S: Set> {
    s1: S::L<Small>,
    minus_s2: S::K<Small>,
}

impl<S: Set> Clone for Secrets<S> {
    fn clone(&self) -> Self {
        Self {
            s1: self.s1.clone(),
            minus_s2: self.minus_s2.clone(),
        }
    }
}

impl<S: Set> Blank for Secrets<S> {
    const BLANK: Self = Self {
        s1: Blank::BLANK,
        minus_s2: Blank::BLANK,
    };
}

impl<S: Set> Secrets<S> {
    #[inline(never)]
    pub fn expand(&mut self, b: impl Kernels, secret: &S::Secret) {
        let mut poly = Poly::ZERO;
        for (i, small) in self.polynomials().enumerate() {
            unpack_secret::<S>(b, &mut poly, secret, i);
            small.set(b, &poly, if i < S::P.l { 1 } else { -1 });
        }
    }

    pub fn wipe(&mut self) {
        self.polynomials().for_each(Small::wipe);
    }

    fn polynomials(&mut self) -> impl Iterator<Item = &mut Small> {
        self.s1.iter_mut().chain(self.minus_s2.iter_mut())
    }
}

#[inline(never)]
pub fn transform_t0<S: Set>(b: impl Kernels, t0_hat: &mut NttPoly, secret: &S::Secret, i: usize) {
    let mut t0 = Poly::ZERO;
    b.unpack(S::T0, &mut t0, packed(S::T0, &secret[S::AT.t0], i));
    b.forward(t0_hat, &t0);
}

/// A secret key as the attempts read it.
pub struct ExpandedKey<'a, S: Set> {
    pub bytes: &'a S::Secret,
    pub matrix: &'a Matrix<S>,
    pub secrets: &'a Secrets<S>,
    /// Seldom does more than one attempt reach t0, so only a prepared key stores its transform.
    pub t0_hat: Option<&'a S::K<NttPoly>>,
}

/// The seed of the masks, from K, the random bytes and mu.
#[inline(never)]
pub fn mask_seed<S: Set>(
    backend: Backend,
    secret: &S::Secret,
    random: &[u8; 32],
    mu: &[u8; MAX_HASH_LEN],
) -> [u8; MAX_HASH_LEN] {
    let random: &[u8] = if S::Profile::hashes_random(random) {
        random
    } else {
        &[]
    };
    let mut seed = [0; MAX_HASH_LEN];
    Shake256::hash(
        backend,
        &[&secret[S::AT.key], random, &mu[..S::P.hash_len]],
        &mut seed[..S::P.hash_len],
    );
    seed
}

/// Why an attempt was rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    LowBits,
    Response,
    Ct0,
    HintCount,
}

pub type Masks<S> = MaskSampler<<<S as Set>::Profile as Profile>::MaskStreams>;

/// The working values of one attempt.
pub struct Attempt<S: Set> {
    /// y, then z.
    response: S::L<Poly>,
    y_hat: S::L<NttPoly>,
    /// w, then w0, then w0 − c·s2.
    low: S::K<Poly>,
    w1: S::K<PackedRow>,
}

impl<S: Set> Attempt<S> {
    pub const BLANK: Self = Self {
        response: Blank::BLANK,
        y_hat: Blank::BLANK,
        low: Blank::BLANK,
        w1: Blank::BLANK,
    };

    /// Writes z only if the attempt is accepted, since a rejected z reveals s1.
    pub fn run(
        &mut self,
        b: impl Kernels,
        key: &ExpandedKey<'_, S>,
        masks: &mut Masks<S>,
        mu: &[u8; MAX_HASH_LEN],
        signature: &mut S::Signature,
    ) -> Result<(), Restart> {
        for (y, y_hat) in self.response.iter_mut().zip(self.y_hat.iter_mut()) {
            S::Profile::sample_mask::<S>(b, masks, y);
            b.forward(y_hat, y);
        }
        let commitment = self.commit(b, key.matrix, mu);
        let c = draw_challenge(b.backend(), commitment, signature);
        // The likeliest failure is tested first.
        for (low, minus_s2) in self.low.iter_mut().zip(key.secrets.minus_s2.iter()) {
            reject_if(
                c.add_product::<S>(b, low, minus_s2, S::P.gamma2 - S::P.beta),
                Restart::LowBits,
            )?;
        }
        for (z, s1) in self.response.iter_mut().zip(key.secrets.s1.iter()) {
            reject_if(
                c.add_product::<S>(b, z, s1, S::P.gamma1 - S::P.beta),
                Restart::Response,
            )?;
        }
        self.write_hints(b, &c, key, &mut signature[S::AT.hints])?;
        for (j, z) in self.response.iter().enumerate() {
            b.pack(S::Z, packed_mut(S::Z, &mut signature[S::AT.z], j), z);
        }
        Ok(())
    }

    /// Splits w = A·y, and hashes w1.
    ///
    /// This and `write_hints` are not inlined, so that they share their stack with the sampler's hash.
    #[inline(never)]
    fn commit(
        &mut self,
        b: impl Kernels,
        matrix: &Matrix<S>,
        mu: &[u8; MAX_HASH_LEN],
    ) -> Commitment<S> {
        let mut commitment = Commitment::new(b.backend(), mu);
        let mut w1 = Poly::ZERO;
        for (row, (packed_w1, w)) in matrix
            .iter()
            .zip(self.w1.iter_mut().zip(self.low.iter_mut()))
        {
            dot(b, w, row, &self.y_hat, None);
            split_commitment::<S>(b, &mut w1, w);
            commitment.push_and_keep_row(b, &w1, packed_w1);
        }
        commitment
    }

    #[inline(never)]
    fn write_hints(
        &mut self,
        b: impl Kernels,
        c: &Challenge,
        key: &ExpandedKey<'_, S>,
        out: &mut [u8],
    ) -> Result<(), Restart> {
        let (mut product, mut w1) = (Poly::ZERO, Poly::ZERO);
        let [c_hat, spare] = &mut self.y_hat.as_mut().as_chunks_mut().0[0];
        c.to_poly(&mut product, 1);
        b.forward(c_hat, &product);
        let (mut writer, mut hints) = (HintWriter::new(out, S::P.omega), [0; N]);
        for (i, (low, packed_w1)) in self.low.iter().zip(self.w1.iter()).enumerate() {
            let t0_hat = match key.t0_hat {
                Some(t0_hat) => &t0_hat.as_ref()[i],
                None => {
                    transform_t0::<S>(b, spare, key.bytes, i);
                    &*spare
                }
            };
            b.dot(&mut product, &[(c_hat, t0_hat)]);
            b.unpack(S::W1, &mut w1, &packed_w1[..S::W1.packed_len()]);
            reject_if(
                make_hints::<S>(b, &mut hints, low, &product, &w1),
                Restart::Ct0,
            )?;
            writer.push_row(&mut hints);
        }
        reject_if(!writer.fits(), Restart::HintCount)
    }
}

/// Writes the challenge into the signature, and returns it.
#[inline]
pub fn draw_challenge<S: Set>(
    backend: Backend,
    commitment: Commitment<S>,
    signature: &mut S::Signature,
) -> Challenge {
    let encoded = &mut signature[S::AT.challenge];
    commitment.write_challenge(encoded);
    // Public: the challenge, as `challenge.rs` explains.
    declassify_slice(encoded);
    S::Profile::decode_challenge(backend, &S::P, encoded)
}

#[inline(always)]
pub fn reject_if(failed: bool, reason: Restart) -> Result<(), Restart> {
    // Public: a coefficient of z or of the low bits fails with a probability that does not depend
    // on the secrets, and the security proof gives t0 to the attacker.
    if declassify(failed) {
        Err(reason)
    } else {
        Ok(())
    }
}

/// Runs attempt 0, 1 and so on until one is accepted.
#[inline(always)]
pub fn repeat<S: Set>(
    signature: &mut S::Signature,
    mut attempt: impl FnMut(usize, &mut S::Signature) -> Result<(), Restart>,
) -> Result<(), Error> {
    // A nonce that wrapped would repeat a mask.
    const { assert!(MAX_ATTEMPTS * S::P.l < 1 << 16) };
    if (0..MAX_ATTEMPTS).any(|number| attempt(number, signature).is_ok()) {
        // Public: the signature is finished.
        declassify_slice(signature.as_mut());
        return Ok(());
    }
    wipe(signature.as_mut());
    Err(Error::RetriesExhausted)
}

#[inline(never)]
pub fn sign<S: Set>(
    b: impl Kernels,
    key: &ExpandedKey<'_, S>,
    mask_seed: &[u8],
    mu: &[u8; MAX_HASH_LEN],
    signature: &mut S::Signature,
) -> Result<(), Error> {
    let mut masks = Sampler::on_demand(b.backend(), mask_seed, MAX_ATTEMPTS * S::P.l);
    let mut attempt = Attempt::<S>::BLANK;
    repeat::<S>(signature, |_, signature| {
        attempt.run(b, key, &mut masks, mu, signature)
    })
}
