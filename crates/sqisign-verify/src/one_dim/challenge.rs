//! From the commitment curve and the message to the kernel of the challenge.
//!
//! The hash is SHAKE256(j(E1) ‖ message). It has no domain separator and does not cover the key.

use pqseal_cpu::Backend;
use pqseal_isogeny::{Field, Fp, Fp2, Point, Uint};
use pqseal_xof::Shake256;

use super::basis;
use super::family::{Family, Hash, MAX_ELEMENT_LEN};
use super::models::Normal;
use crate::Rejection;
use crate::rejection::Checked;

/// The hash, ready for the message.
pub(super) fn start_hash<F: Field>(family: &Family, backend: Backend, j: &Fp2<F>) -> Shake256 {
    let mut buffer = [0; MAX_ELEMENT_LEN];
    let bytes = &mut buffer[..family.element_len().min(MAX_ELEMENT_LEN)];
    j.encode(bytes);
    let mut hash = Shake256::new(backend);
    hash.absorb(bytes);
    hash
}

/// The point that the message hashes to, for a `hash` that has read it. Unless `exact`, any other
/// generator of its group.
pub(super) fn kernel<F: Field>(
    family: &Family,
    commitment: &Normal<F>,
    hash: &Shake256,
    exact: bool,
) -> Checked<Point<F>> {
    let digest = |suffix: &[u8], modulus: &Uint| {
        let (mut hash, mut buffer) = (hash.clone(), [0; MAX_ELEMENT_LEN]);
        let bytes = &mut buffer[..family.element_len().min(MAX_ELEMENT_LEN) / 2];
        hash.absorb(suffix);
        hash.finish().read(bytes);
        Uint::from_le_bytes(bytes).rem_vartime(modulus)
    };
    let curve = &commitment.curve;
    if family.hash == Hash::Basis {
        let (basis, degree) = (
            basis::scan_normal(family, commitment)?,
            family.degree.value(),
        );
        let scalar = digest(&[], &degree);
        return Ok(if exact {
            curve.add_multiple_vartime(&basis, &scalar)
        } else {
            curve.generator_vartime(&basis, &scalar, &degree)
        });
    }
    // A non-square x has full even order, and is not above (0, 0).
    let (field, k) = (curve.field(), basis::non_squares(family).next());
    let non_square = Fp2::small(field, 1, k.ok_or(Rejection::SamplingBound)?);
    let x = (0..=u8::MAX)
        .map(|counter| {
            non_square.scale(Fp::new(field, &digest(&[counter], family.modulus.prime())))
        })
        .find(|x| curve.has_x_vartime(x))
        .ok_or(Rejection::SamplingBound)?;
    Ok(family.clear(curve, &Point::affine(x), family.degree))
}
