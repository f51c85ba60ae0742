//! What `pqseal-sqisign-sign` needs to know about a format. Not part of the public interface.
//!
//! The signer finds one walk, on any models of its curves, and the writers here encode it.

use pqseal_cpu::array::Mapped;
use pqseal_cpu::{Backend, Portable};
use pqseal_isogeny::primes::P248;
use pqseal_isogeny::{AnyPrime, Curve, Field, Modulus, Point};
use pqseal_xof::Shake256;

use super::writers::write_key;
use super::{Path, write};
use crate::Rejection;
use crate::one_dim::family::MAX_ELEMENT_LEN;
use crate::one_dim::layouts::Block;
use crate::one_dim::models::{Models, j_invariant, transport};
use crate::one_dim::{Format, challenge};
use crate::rejection::{Checked, require};

/// The field of any prime of four words.
pub type Base = AnyPrime<P248, Portable>;

/// The prime of a format, and the degrees of its response and challenge.
#[derive(Clone, Copy, Debug)]
pub struct Degrees {
    /// The prime.
    pub modulus: &'static Modulus,
    /// The response is this many isogenies.
    pub blocks: u32,
    /// Each has the degree 2^steps.
    pub steps: u32,
    /// The challenge has the degree 2^twos · 3^threes.
    pub twos: u32,
    /// See `twos`.
    pub threes: u32,
}

impl Degrees {
    /// Those of `format`.
    pub const fn of(format: &Format) -> Self {
        let family = format.spec.family;
        Self {
            modulus: family.modulus,
            blocks: family.blocks,
            steps: family.steps,
            twos: family.degree.twos,
            threes: family.degree.threes,
        }
    }
}

/// Moves points between two models of one curve.
pub fn change_model<F: Field>(from: &Curve<F>, to: &Curve<F>, points: &mut [Point<F>]) -> Checked {
    let [a, b] = [from, to].mapped(|curve| j_invariant(&Point::affine(curve.a())));
    require(a.same_vartime(&b), Rejection::CurvesDiffer)?;
    transport(from, to, points)
}

fn normal_form(format: &Format, curve: &Curve<Base>) -> Checked<Curve<Base>> {
    Ok(Models::of(curve)?.normal_form(format.spec.family)?.curve)
}

/// Writes the public key of `curve`, which is its normal form.
pub fn write_public_key(format: &Format, curve: &Curve<Base>, key: &mut [u8]) -> Checked {
    write_key(&format.spec, &normal_form(format, curve)?, None, key).map(drop)
}

/// The kernel of a challenge, on the normal form of the commitment.
#[derive(Clone, Copy, Debug)]
pub struct Challenge {
    /// The commitment.
    pub curve: Curve<Base>,
    /// The point that the message hashes to.
    pub kernel: Point<Base>,
}

impl Challenge {
    /// Hashes the commitment, and then what `add_message` adds. `None` if that fails, or the
    /// commitment gives no challenge.
    pub fn new(
        format: &Format,
        backend: Backend,
        commitment: &Curve<Base>,
        add_message: impl FnOnce(&mut Shake256) -> Option<()>,
    ) -> Option<Self> {
        let (family, models) = (format.spec.family, Models::of(commitment).ok()?);
        let normal = models.normal_form(family).ok()?;
        let mut hash = challenge::start_hash(family, backend, &models.j);
        add_message(&mut hash)?;
        Some(Self {
            curve: normal.curve,
            kernel: challenge::kernel(family, &normal, &hash, true).ok()?,
        })
    }

    /// Writes the signature whose response has these `blocks`: each a curve and a kernel on it.
    pub fn write_answer(
        &self,
        format: &Format,
        blocks: &[(Curve<Base>, Point<Base>)],
        signature: &mut [u8],
    ) -> Checked {
        let (start, _) = blocks.first().ok_or(Rejection::Length)?;
        let mut path = Path::new(format.spec.family, normal_form(format, start)?);
        for (index, (curve, kernel)) in (0..).zip(blocks) {
            path.append(&Block::forward(index, curve, *kernel))?;
        }
        let key = &mut [0; MAX_ELEMENT_LEN][..format.key_len()];
        write(
            &format.spec,
            &path,
            None,
            &self.curve,
            &self.kernel,
            key,
            signature,
        )
    }
}
