//! The two halves of a verification: before the message, and after it.

use core::fmt;

use pqseal_cpu::Backend;
use pqseal_isogeny::{Curve, Field, Fp2, Point};
use pqseal_xof::Shake256;

use super::challenge;
use super::family::MAX_ELEMENT_LEN;
use super::formats::{Format, Spec};
use super::layouts::{Open, Reader, walk};
use super::models::{self, Normal};
use crate::Rejection;
use crate::rejection::{Checked, require};

/// A verification that is reading its message.
#[derive(Clone)]
#[must_use = "nothing is verified until `finish`"]
pub struct Verification {
    pub(super) format: &'static Format,
    pub(super) progress: Progress,
}

impl Verification {
    /// Takes the next piece of the message, which is not to be trusted before `finish` succeeds.
    pub fn update(&mut self, chunk: &[u8]) {
        self.progress.hash.absorb(chunk);
    }

    /// Gives the verdict.
    pub fn finish(self) -> Result<(), Rejection> {
        (self.format.finish)(&self.format.spec, &self.progress)
    }
}

impl pqseal_scheme::ops::Absorb for Verification {
    fn absorb(&mut self, chunk: &[u8]) {
        self.update(chunk);
    }
}

impl fmt::Debug for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Verification").field(self.format).finish()
    }
}

/// An [`Opened`](super::layouts::Opened) signature in bytes, which every backend can hold.
#[derive(Clone)]
pub(super) struct Progress {
    pub backend: Backend,
    pub hash: Shake256,
    /// The commitment's A, and the X and Z of its alpha and of what is expected.
    elements: [[u8; MAX_ELEMENT_LEN]; 5],
}

pub(super) fn start<F: Field>(
    spec: &Spec<'_>,
    field: F,
    backend: Backend,
    key: &[u8],
    signature: &[u8],
    open: Open<F>,
) -> Checked<Progress> {
    let opened = open(&mut Reader::new(spec, field, key, signature, &mut |_| {
        Ok(())
    })?)?;
    let (Normal { curve, alpha }, expected) = (opened.commitment, opened.expected);
    let elements = [curve.a(), alpha.x, alpha.z, expected.x, expected.z].map(|value| {
        let mut bytes = [0; MAX_ELEMENT_LEN];
        value.encode(&mut bytes);
        bytes
    });
    let hash = challenge::start_hash(spec.family, backend, &opened.j);
    Ok(Progress {
        backend,
        hash,
        elements,
    })
}

pub(super) fn finish<F: Field>(spec: &Spec<'_>, field: F, progress: &Progress) -> Checked {
    let (family, forwards) = (spec.family, spec.layout.sends_commitment());
    let decode = |bytes: &[u8; MAX_ELEMENT_LEN]| {
        Fp2::decode_vartime(field, bytes).ok_or(Rejection::FieldRange)
    };
    let [a, alpha_x, alpha_z, x, z] = progress.elements.each_ref().map(decode);
    let (curve, alpha, expected) = (
        Curve::new(a?),
        Point {
            x: alpha_x?,
            z: alpha_z?,
        },
        Point { x: x?, z: z? },
    );
    let kernel = challenge::kernel(family, &Normal { curve, alpha }, &progress.hash, !forwards)?;
    if forwards {
        let end = walk(&curve, family.degree, &mut [kernel], true)?;
        return models::meet(&end.coefficient(), &expected);
    }
    require(
        family.degree.two_foot(&curve, &kernel).is_some(),
        Rejection::KernelOrder,
    )?;
    require(kernel.same_vartime(&expected), Rejection::ChallengeDiffers)
}
