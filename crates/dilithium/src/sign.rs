//! Signing: FIPS 204, Algorithm 7, with the rejection tests in the form of the round-2 paper's
//! section 4.1.

use pqseal_cpu::{declassify, declassify_slice, wipe};
use pqseal_ntt::q8380417::{Kernels, N, NttPoly, Poly};
use pqseal_scheme::Error;
use pqseal_xof::Shake256;

use crate::challenge::{Challenge, Rotations};
use crate::hint;
use crate::params::{MAX_HASH_LEN, Profile, Set};
use crate::rounding::{make_hints, split_commitment};
use crate::sample::{Matrix, Sampler};
use crate::vector::{Blank, Vector, dot, packed, packed_mut};
use crate::verify::Commitment;

/// FIPS 204, as corrected, asks for at least 821.
const MAX_ATTEMPTS: usize = 1000;

/// The secret vectors, in the forms that an attempt multiplies by c.
pub struct Secrets<S: Set> {
    s1: S::L<Rotations>,
    minus_s2: S::K<Rotations>,
    t0_hat: S::K<NttPoly>,
}

impl<S: Set> Clone for Secrets<S> {
    fn clone(&self) -> Self {
        Self {
            s1: self.s1.clone(),
            minus_s2: self.minus_s2.clone(),
            t0_hat: self.t0_hat.clone(),
        }
    }
}

impl<S: Set> Blank for Secrets<S> {
    const BLANK: Self = Self {
        s1: Blank::BLANK,
        minus_s2: Blank::BLANK,
        t0_hat: Blank::BLANK,
    };
}

impl<S: Set> Secrets<S> {
    #[inline(never)]
    pub fn expand(&mut self, b: impl Kernels, secret: &[u8]) {
        let mut poly = Poly::ZERO;
        for (i, rotations) in self
            .s1
            .iter_mut()
            .chain(self.minus_s2.iter_mut())
            .enumerate()
        {
            b.unpack(S::S, &mut poly, packed(S::S, &secret[S::AT.s], i));
            rotations.set(b, &poly, if i < S::P.l { 1 } else { -1 });
        }
        for (i, t0_hat) in self.t0_hat.iter_mut().enumerate() {
            b.unpack(S::T0, &mut poly, packed(S::T0, &secret[S::AT.t0], i));
            b.forward(t0_hat, &poly);
        }
    }

    pub fn wipe(&mut self) {
        self.s1
            .iter_mut()
            .chain(self.minus_s2.iter_mut())
            .for_each(Rotations::wipe);
        self.t0_hat
            .iter_mut()
            .for_each(|t0_hat| wipe(&mut t0_hat.0));
    }
}

/// The seed of the masks, from K, the random bytes and mu.
pub fn mask_seed<S: Set>(
    b: impl Kernels,
    secret: &[u8],
    random: &[u8; 32],
    mu: &[u8],
) -> [u8; MAX_HASH_LEN] {
    let random: &[u8] = if S::Profile::hashes_random(random) {
        random
    } else {
        &[]
    };
    let mut seed = [0; MAX_HASH_LEN];
    Shake256::hash(
        b.backend(),
        &[&secret[S::AT.key], random, mu],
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

pub type Masks<S> = Sampler<<<S as Set>::Profile as Profile>::MaskStreams>;

/// The working values of one attempt.
pub struct Attempt<S: Set> {
    /// y, then z.
    response: S::L<Poly>,
    y_hat: S::L<NttPoly>,
    /// w, then w0, then w0 − c·s2.
    low: S::K<Poly>,
    w1: S::K<Poly>,
    hints: S::K<[u8; N]>,
}

impl<S: Set> Attempt<S> {
    pub const BLANK: Self = Self {
        response: Blank::BLANK,
        y_hat: Blank::BLANK,
        low: Blank::BLANK,
        w1: Blank::BLANK,
        hints: Blank::BLANK,
    };

    /// Writes z only if the attempt is accepted, since a rejected z reveals s1.
    pub fn run(
        &mut self,
        b: impl Kernels,
        (matrix, secrets): (&Matrix<S>, &Secrets<S>),
        masks: &mut Masks<S>,
        mu: &[u8],
        signature: &mut [u8],
    ) -> Result<(), Restart> {
        self.commit(b, matrix, masks, mu, &mut signature[S::AT.challenge]);
        let c = S::Profile::decode_challenge(b.backend(), &S::P, &signature[S::AT.challenge]);
        // The likeliest failure is tested first.
        if !add_within::<S>(
            b,
            &c,
            self.low.as_mut(),
            secrets.minus_s2.as_ref(),
            S::P.gamma2,
        ) {
            return Err(Restart::LowBits);
        }
        if !add_within::<S>(
            b,
            &c,
            self.response.as_mut(),
            secrets.s1.as_ref(),
            S::P.gamma1,
        ) {
            return Err(Restart::Response);
        }
        self.write_hints(b, &c, secrets, &mut signature[S::AT.hints])?;
        for (j, z) in self.response.iter().enumerate() {
            b.pack(S::Z, packed_mut(S::Z, &mut signature[S::AT.z], j), z);
        }
        // Public: the signature is finished.
        declassify_slice(&mut signature[S::AT.z]);
        Ok(())
    }

    /// Draws y, splits w = A·y, and writes the challenge.
    fn commit(
        &mut self,
        b: impl Kernels,
        matrix: &Matrix<S>,
        masks: &mut Masks<S>,
        mu: &[u8],
        challenge: &mut [u8],
    ) {
        for (y, y_hat) in self.response.iter_mut().zip(self.y_hat.iter_mut()) {
            S::Profile::sample_mask::<S>(b, masks, y);
            b.forward(y_hat, y);
        }
        let mut commitment = Commitment::<S>::new();
        let halves = self.w1.iter_mut().zip(self.low.iter_mut());
        for (i, (row, (w1, w))) in matrix.iter().zip(halves).enumerate() {
            dot(b, w, row, &self.y_hat, None);
            split_commitment::<S>(b, w1, w);
            commitment.set_row(b, i, w1);
        }
        commitment.write_challenge(b.backend(), mu, challenge);
        // Public: the challenge, as `challenge.rs` explains.
        declassify_slice(challenge);
    }

    fn write_hints(
        &mut self,
        b: impl Kernels,
        c: &Challenge,
        secrets: &Secrets<S>,
        out: &mut [u8],
    ) -> Result<(), Restart> {
        let (mut product, c_hat) = (Poly::ZERO, &mut self.y_hat.as_mut()[0]);
        c.to_poly(&mut product, 1);
        b.forward(c_hat, &product);
        for (i, hints) in self.hints.iter_mut().enumerate() {
            b.dot(&mut product, &[(c_hat, &secrets.t0_hat.as_ref()[i])]);
            let (low, w1) = (&self.low.as_ref()[i], &self.w1.as_ref()[i]);
            // Public: the security proof gives t0 to the attacker.
            if declassify(make_hints::<S>(b, hints, low, &product, w1)) {
                return Err(Restart::Ct0);
            }
        }
        // Public: after the norm tests the hints follow from z, c and t.
        declassify_slice(self.hints.as_mut());
        hint::encode_vartime(out, self.hints.as_ref())
            .then_some(())
            .ok_or(Restart::HintCount)
    }
}

/// Adds c·s to each sum, and stops at the first that comes within beta of `gamma`.
fn add_within<S: Set>(
    b: impl Kernels,
    c: &Challenge,
    sums: &mut [Poly],
    s: &[Rotations],
    gamma: i32,
) -> bool {
    // Public: each coefficient is rejected with a probability that does not depend on s.
    sums.iter_mut()
        .zip(s)
        .all(|(sum, s)| !declassify(c.add_product::<S>(b, sum, s, gamma - S::P.beta)))
}

#[inline(never)]
pub fn sign<S: Set>(
    b: impl Kernels,
    key: (&Matrix<S>, &Secrets<S>),
    mask_seed: &[u8],
    mu: &[u8],
    signature: &mut [u8],
) -> Result<(), Error> {
    // A nonce that wrapped would repeat a mask.
    const { assert!(MAX_ATTEMPTS * S::P.l < 1 << 16) };
    let mut masks = Sampler::on_demand(b.backend(), mask_seed, MAX_ATTEMPTS * S::P.l);
    let mut attempt = Attempt::<S>::BLANK;
    for _ in 0..MAX_ATTEMPTS {
        if attempt.run(b, key, &mut masks, mu, signature).is_ok() {
            return Ok(());
        }
    }
    signature.fill(0);
    Err(Error::RetriesExhausted)
}
