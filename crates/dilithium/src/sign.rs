//! Signing: FIPS 204, Algorithm 7, with the rejection tests in the form of the round-2 paper's
//! section 4.1.

use pqseal_cpu::{Backend, declassify, declassify_slice, wipe};
use pqseal_ntt::q8380417::{N, NttPoly, Poly};
use pqseal_scheme::Error;
#[cfg(test)]
use pqseal_testkit::faults;
use pqseal_xof::Shake256;

use crate::challenge::Challenge;
use crate::commitment::Commitment;
use crate::encode::write_z;
use crate::hint::HintWriter;
use crate::params::{Hash, MAX_ATTEMPTS};
use crate::plan::Workspace;
use crate::prepared::Signer;
use crate::rounding::{add_to_ct0, make_hints};
use crate::set::{Profile, Set};
use crate::vector::Blank;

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
    let mut buffer = Blank::BLANK;
    let mut masks = W::masks(cpu, mask_seed, &mut buffer);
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
    let masks = &*masks;
    let fetch = &|kept: &mut W, i| kept.fetch(cpu, &key.a_hat, masks, kappa, i);
    hash_w1(cpu, kept, fetch, mu, &mut signature[S::AT.challenge]);
    respond(cpu, key, kept, fetch, (masks, kappa), signature)
}

// The steps below are not inlined, so that they share their stack with each other and the sampler.

/// Lines 16 to 30.
#[inline(never)]
fn respond<S: Set, W: Workspace<S>>(
    cpu: Backend,
    key: &Signer<'_, S>,
    kept: &mut W,
    fetch: &impl Fn(&mut W, usize),
    (masks, kappa): (&W::Masks<'_>, usize),
    signature: &mut S::Signature,
) -> Result<(), Restart> {
    let mut c = Challenge::BLANK;
    S::Profile::decode_challenge(cpu, &S::P, &signature[S::AT.challenge], &mut c);
    #[cfg(test)]
    c.disturb();
    let c = &c;

    // Line 23, with the likeliest failure first, and first the row that was used last.
    let to_z = |y: &mut Poly, j| {
        #[cfg(test)]
        faults::note_mask(j, &y.0);
        W::add_c_times_s(cpu, key, &mut y.0, c, (j, S::P.gamma1 - S::P.beta))
    };
    for i in (0..S::P.k).rev() {
        fetch(kept, i);
        let failed = kept.with_w0(cpu, i, |w0| subtract_cs2::<S, W>(cpu, key, &mut w0.0, c, i));
        reject_if(failed, Restart::LowBits)?;
    }
    for j in 0..S::P.l {
        reject_if(
            kept.with_y(cpu, masks, kappa, j, |y| to_z(y, j)),
            Restart::Response,
        )?;
    }

    // Lines 25 to 28.
    let mut h = HintWriter::new(&mut signature[S::AT.hints], S::P.omega);
    for i in 0..S::P.k {
        fetch(kept, i);
        hint_row(cpu, key, kept, c, i, &mut h)?;
    }
    reject_if(!h.fits(), Restart::HintCount)?;

    for j in 0..S::P.l {
        kept.with_y(cpu, masks, kappa, j, |z| {
            if !W::KEEPS_CHANGES {
                to_z(z, j);
            }
            #[cfg(test)]
            faults::flip("z", &mut z.0, 16);
            write_z::<S>(cpu, signature, j, z);
        });
    }
    Ok(())
}

/// Returns whether a coefficient is then too large for r0.
#[inline(always)]
fn subtract_cs2<S: Set, W: Workspace<S>>(
    cpu: Backend,
    key: &Signer<'_, S>,
    row: &mut [i32; N],
    c: &Challenge,
    i: usize,
) -> bool {
    W::add_c_times_s(cpu, key, row, c, (S::P.l + i, S::P.gamma2 - S::P.beta))
}

/// Lines 13 to 15: splits w, and hashes w1.
#[inline(never)]
fn hash_w1<S: Set, W: Workspace<S>>(
    cpu: Backend,
    kept: &mut W,
    fetch: &impl Fn(&mut W, usize),
    mu: &Hash,
    c_tilde: &mut [u8],
) {
    let mut commitment = Commitment::<S>::new(cpu);
    #[cfg(test)]
    let mu = &faults::flipped("mu inside the hash", *mu);
    commitment.start(mu);
    for i in 0..S::P.k {
        fetch(kept, i);
        kept.split_w(cpu, i, |w1| commitment.absorb(w1));
    }
    commitment.write_challenge(c_tilde);
    #[cfg(test)]
    faults::flip("c_tilde", c_tilde, 8);
    // Public: the challenge, as `challenge.rs` explains.
    declassify_slice(c_tilde);
}

/// The hints of row `i`, from w0 − c·s2 + c·t0.
#[inline(never)]
fn hint_row<S: Set, W: Workspace<S>>(
    cpu: Backend,
    key: &Signer<'_, S>,
    kept: &mut W,
    c: &Challenge,
    i: usize,
    h: &mut HintWriter<'_>,
) -> Result<(), Restart> {
    let mut sum = NttPoly::ZERO;
    kept.c_times_t0(cpu, key, c, i, &mut sum);
    reject_if(add_to_ct0::<S>(cpu, &mut sum.0, kept.w0(i)), Restart::Ct0)?;
    if !W::KEEPS_CHANGES {
        subtract_cs2::<S, W>(cpu, key, &mut sum.0, c, i);
    }
    push_hints(cpu, h, kept, i, &sum.0);
    Ok(())
}

#[inline(never)]
fn push_hints<S: Set>(
    cpu: Backend,
    h: &mut HintWriter<'_>,
    kept: &impl Workspace<S>,
    i: usize,
    low: &[i32; N],
) {
    let mut hints = [0; N];
    make_hints::<S>(cpu, &mut hints, low, &kept.w1(cpu, i));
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
