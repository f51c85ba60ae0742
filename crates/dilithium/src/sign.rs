//! Signing: FIPS 204, Algorithm 7, with the rejection tests in the form of the round-2 paper's
//! section 4.1.

use pqseal_cpu::{Backend, declassify, declassify_slice, wipe};
use pqseal_ntt::q8380417::{N, NttPoly, Poly};
use pqseal_scheme::Error;
use pqseal_xof::Shake256;

use crate::challenge::Challenge;
use crate::commitment::{Commitment, w1_encode};
use crate::encode::write_z;
use crate::hint::HintWriter;
use crate::params::{Hash, MAX_ATTEMPTS};
use crate::plan::Workspace;
use crate::prepared::Signer;
use crate::rounding::{add_to_ct0, make_hints, split_w};
use crate::set::{Profile, Set};

/// Line 7: rho'', from K, the random bytes and mu.
#[inline(never)]
pub fn mask_seed<S: Set>(cpu: Backend, secret: &S::Secret, rnd: &[u8; 32], mu: &Hash) -> Hash {
    let rnd: &[u8] = if S::Profile::hashes_random(rnd) {
        rnd
    } else {
        &[]
    };
    let (mut seed, len) = ([0; _], S::P.hash_len);
    Shake256::hash(
        cpu,
        &[&secret[S::AT.key], rnd, &mu[..len]],
        &mut seed[..len],
    );
    seed
}

/// Lines 8 to 33.
#[inline(never)]
pub fn sign<S: Set, W: Workspace<S>>(
    cpu: Backend,
    key: &Signer<'_, S>,
    mask_seed: &Hash,
    mu: &Hash,
    signature: &mut S::Signature,
) -> Result<(), Error> {
    // A nonce that wrapped would repeat a mask.
    const { assert!(MAX_ATTEMPTS * S::P.l < 1 << 16) };
    let mut masks = W::masks(cpu, mask_seed);
    let mut kept = W::BLANK;
    for kappa in (0..MAX_ATTEMPTS).map(|number| number * S::P.l) {
        if attempt(cpu, key, &mut kept, &mut masks, kappa, mu, signature).is_ok() {
            // Public: the signature is finished.
            declassify_slice(signature.as_mut());
            return Ok(());
        }
    }
    wipe(signature.as_mut());
    Err(Error::RetriesExhausted)
}

/// Why an attempt was rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    LowBits,
    Response,
    Ct0,
    HintCount,
}

/// Lines 11 to 30. Writes z only if the attempt is accepted, since a rejected z reveals s1.
#[inline(always)]
pub fn attempt<S: Set, W: Workspace<S>>(
    cpu: Backend,
    key: &Signer<'_, S>,
    kept: &mut W,
    masks: &mut W::Masks<'_>,
    kappa: usize,
    mu: &Hash,
    signature: &mut S::Signature,
) -> Result<(), Restart> {
    kept.multiply(cpu, &key.a_hat, masks, kappa);
    let c = &commit(cpu, kept, mu, signature);

    // Line 23, with the likeliest failure first.
    let to_r0 =
        |w0: &mut Poly, i| key.add_c_times_s(cpu, w0, c, S::P.l + i, S::P.gamma2 - S::P.beta);
    let to_z = |y: &mut Poly, j| key.add_c_times_s(cpu, y, c, j, S::P.gamma1 - S::P.beta);
    for i in 0..S::P.k {
        reject_if(kept.with_w0(cpu, i, |w0| to_r0(w0, i)), Restart::LowBits)?;
    }
    for j in 0..S::P.l {
        reject_if(
            kept.with_y(cpu, masks, kappa, j, |y| to_z(y, j)),
            Restart::Response,
        )?;
    }

    write_hints(cpu, key, kept, c, signature)?;
    for j in 0..S::P.l {
        kept.with_y(cpu, masks, kappa, j, |z| {
            if !W::KEEPS_Z {
                to_z(z, j);
            }
            write_z::<S>(cpu, signature, j, z);
        });
    }
    Ok(())
}

// The steps below are not inlined, so that they share their stack with each other and the sampler.

/// Lines 13 to 16: splits w, hashes w1, and writes and returns the challenge.
#[inline(never)]
fn commit<S: Set>(
    cpu: Backend,
    kept: &mut impl Workspace<S>,
    mu: &Hash,
    signature: &mut S::Signature,
) -> Challenge {
    let c_tilde = &mut signature[S::AT.challenge];
    hash_w1(cpu, kept, mu, c_tilde);
    // Public: the challenge, as `challenge.rs` explains.
    declassify_slice(c_tilde);
    S::Profile::decode_challenge(cpu, &S::P, c_tilde)
}

#[inline(never)]
fn hash_w1<S: Set>(cpu: Backend, kept: &mut impl Workspace<S>, mu: &Hash, c_tilde: &mut [u8]) {
    let (mut commitment, mut w1) = (Commitment::<S>::new(cpu, mu), Poly::ZERO);
    for i in 0..S::P.k {
        kept.with_w(cpu, i, |w, room| {
            split_w::<S>(cpu, &mut w1, w);
            commitment.absorb(w1_encode::<S>(cpu, room, &w1));
        });
    }
    commitment.write_challenge(c_tilde);
}

/// Lines 25 to 28, once w0 has become w0 − c·s2.
#[inline(never)]
fn write_hints<S: Set>(
    cpu: Backend,
    key: &Signer<'_, S>,
    kept: &mut impl Workspace<S>,
    c: &Challenge,
    signature: &mut S::Signature,
) -> Result<(), Restart> {
    let (mut c_hat, mut sum) = (NttPoly::ZERO, Poly::ZERO);
    let mut h = HintWriter::new(&mut signature[S::AT.hints], S::P.omega);
    c.transform(cpu, &mut c_hat, 1);
    for i in 0..S::P.k {
        key.c_times_t0(cpu, &mut sum, &c_hat, i);
        reject_if(
            kept.with_w0(cpu, i, |r0| add_to_ct0::<S>(cpu, &mut sum, r0)),
            Restart::Ct0,
        )?;
        push_hints(cpu, &mut h, kept, i, &sum);
    }
    reject_if(!h.fits(), Restart::HintCount)
}

#[inline(never)]
fn push_hints<S: Set>(
    cpu: Backend,
    h: &mut HintWriter<'_>,
    kept: &impl Workspace<S>,
    i: usize,
    low: &Poly,
) {
    let (mut w1, mut hints) = (Poly::ZERO, [0; N]);
    kept.w1(cpu, i, &mut w1);
    make_hints::<S>(cpu, &mut hints, low, &w1);
    h.push_row(&mut hints);
}

#[inline(always)]
fn reject_if(failed: bool, reason: Restart) -> Result<(), Restart> {
    // Public: a coefficient of z or of the low bits fails with a probability that does not depend
    // on the secrets, and the security proof gives t0 to the attacker.
    if declassify(failed) {
        Err(reason)
    } else {
        Ok(())
    }
}
