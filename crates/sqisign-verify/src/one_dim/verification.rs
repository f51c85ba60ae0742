//! The two halves of a verification: before the message, and after it.

use pqseal_cpu::Backend;
use pqseal_isogeny::{Curve, Field, Fp2, Point};
use pqseal_xof::Shake256;

use super::challenge;
use super::encoding::Spec;
use super::family::{Family, MAX_ELEMENT_LEN};
use super::layouts::{Open, Opened, Reader, walk};
use super::models::{self, Normal};
use crate::Rejection;
use crate::rejection::{Checked, peek, require};

/// An [`Opened`] signature in bytes, which every backend can hold.
#[derive(Clone)]
pub(super) struct Progress {
    pub backend: Backend,
    pub hash: Shake256,
    /// The commitment's A, and the X and Z of its alpha and of what is expected.
    pub elements: [[u8; MAX_ELEMENT_LEN]; 5],
}

impl Progress {
    /// For `start` to fill in place: a copy is a tenth of a microcontroller's stack.
    #[inline]
    pub fn blank(backend: Backend) -> Self {
        Self {
            backend,
            hash: Shake256::new(backend),
            elements: [[0; MAX_ELEMENT_LEN]; 5],
        }
    }

    #[inline(never)]
    fn store<F: Field>(&mut self, family: &Family, opened: &Opened<F>) {
        let (Normal { curve, alpha }, expected) = (&opened.commitment, &opened.expected);
        let values = [&curve.a(), &alpha.x, &alpha.z, &expected.x, &expected.z];
        for (value, bytes) in values.into_iter().zip(&mut self.elements) {
            value.encode(bytes);
        }
        challenge::absorb_commitment(family, &mut self.hash, &opened.j);
    }

    /// Reads what `store` wrote at `index`, which fails only if the state was corrupted since.
    #[inline(never)]
    fn element<F: Field>(&self, field: F, index: usize, out: &mut Fp2<F>) -> Checked {
        let stored = self.elements.get(index);
        let value = stored.and_then(|bytes| Fp2::decode_vartime(field, bytes));
        *out = value.ok_or(Rejection::FieldRange)?;
        Ok(())
    }
}

pub(super) fn start<F: Field>(
    spec: &Spec<'_>,
    field: F,
    (key, signature): (&[u8], &[u8]),
    open: Open<F>,
    progress: &mut Progress,
) -> Checked {
    let mut ignore = |_: &_| Ok(());
    let opened = &open(&mut Reader::new(spec, field, key, signature, &mut ignore)?);
    progress.store(spec.family, peek(opened)?);
    Ok(())
}

/// Inlined where `spec` is a constant, so that a format links only its own branches.
#[inline(always)]
pub(super) fn finish<F: Field>(spec: &Spec<'_>, field: F, progress: &Progress) -> Checked {
    let (family, forwards) = (spec.family, spec.layout.sends_commitment());
    let mut elements = [Fp2::zero(field); 5];
    for (index, element) in elements.iter_mut().enumerate() {
        progress.element(field, index, element)?;
    }
    let [a, x, z, expected_x, expected_z] = elements;
    let commitment = Normal {
        curve: Curve::new(a),
        alpha: Point { x, z },
    };
    let expected = &Point {
        x: expected_x,
        z: expected_z,
    };
    let curve = &commitment.curve;
    let kernel = challenge::kernel(family, &commitment, &progress.hash, !forwards)?;
    if forwards {
        let end = walk(curve, family.degree, &mut [kernel], true)?;
        return models::meet(&end.coefficient(), expected);
    }
    require(
        family.degree.two_foot(curve, &kernel).is_some(),
        Rejection::KernelOrder,
    )?;
    require(kernel.same_vartime(expected), Rejection::ChallengeDiffers)
}
