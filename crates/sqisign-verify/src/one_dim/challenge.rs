//! From the commitment curve and the message to the kernel of the challenge.
//!
//! The hash is SHAKE256(j(E1) ‖ message). It has no domain separator and does not cover the key.

use pqseal_cpu::Backend;
use pqseal_isogeny::{Curve, Field, Fp, Fp2, Point, Uint};
use pqseal_xof::Shake256;

use super::basis;
use super::family::{Family, Hash, MAX_ELEMENT_LEN};
use super::models::Normal;
use crate::Rejection;
use crate::rejection::Checked;

/// The hash, ready for the message.
pub(super) fn start_hash<F: Field>(family: &Family, backend: Backend, j: &Fp2<F>) -> Shake256 {
    let mut hash = Shake256::new(backend);
    absorb_commitment(family, &mut hash, j);
    hash
}

pub(super) fn absorb_commitment<F: Field>(family: &Family, hash: &mut Shake256, j: &Fp2<F>) {
    let mut buffer = [0; MAX_ELEMENT_LEN];
    let bytes = &mut buffer[..family.element_len().min(MAX_ELEMENT_LEN)];
    j.encode(bytes);
    hash.absorb(bytes);
}

/// The point that the message hashes to, for a `hash` that has read it. Unless `exact`, any other
/// generator of its group.
#[inline(always)]
pub(super) fn kernel<F: Field>(
    family: &Family,
    commitment: &Normal<F>,
    hash: &Shake256,
    exact: bool,
) -> Checked<Point<F>> {
    match family.hash {
        Hash::Basis => kernel_on_basis(family, commitment, hash, exact),
        Hash::Direct => direct_kernel(family, &commitment.curve, hash),
    }
}

#[inline(never)]
fn digest(family: &Family, hash: &Shake256, suffix: &[u8], modulus: &Uint) -> Uint {
    let (mut hash, mut buffer) = (hash.clone(), [0; MAX_ELEMENT_LEN]);
    let bytes = &mut buffer[..family.element_len().min(MAX_ELEMENT_LEN) / 2];
    hash.absorb(suffix);
    hash.finish().read(bytes);
    Uint::from_le_bytes(bytes).rem_vartime(modulus)
}

#[inline(never)]
fn kernel_on_basis<F: Field>(
    family: &Family,
    commitment: &Normal<F>,
    hash: &Shake256,
    exact: bool,
) -> Checked<Point<F>> {
    let (curve, degree) = (&commitment.curve, family.degree.value());
    let basis = basis::scan_normal(family, commitment)?;
    let scalar = digest(family, hash, &[], &degree);
    Ok(if exact {
        curve.add_multiple_vartime(&basis, &scalar)
    } else {
        curve.generator_vartime(&basis, &scalar, &degree)
    })
}

#[inline(never)]
fn direct_kernel<F: Field>(
    family: &Family,
    curve: &Curve<F>,
    hash: &Shake256,
) -> Checked<Point<F>> {
    // A non-square x has full even order, and is not above (0, 0).
    let (field, k) = (curve.field(), basis::non_squares(family).next());
    let non_square = Fp2::small(field, 1, k.ok_or(Rejection::SamplingBound)?);
    let x = (0..=u8::MAX)
        .map(|counter| {
            non_square.scale(Fp::new(
                field,
                &digest(family, hash, &[counter], family.modulus.prime()),
            ))
        })
        .find(|x| curve.has_x_vartime(x))
        .ok_or(Rejection::SamplingBound)?;
    Ok(family.clear(curve, &Point::affine(x), family.degree))
}
