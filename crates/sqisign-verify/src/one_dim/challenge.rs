//! From the commitment curve and the message to the kernel of the challenge.
//!
//! The hash is SHAKE256(j(E1) ‖ message). It has no domain separator and does not cover the key.

use pqseal_cpu::Backend;
use pqseal_isogeny::{Curve, Field, Fp, Fp2, Point, Uint};
use pqseal_xof::Shake256;

use super::family::{Family, Hash, MAX_ELEMENT_LEN};
use super::{basis, models};
use crate::Rejection;
use crate::rejection::Checked;

/// The hash, ready for the message.
pub(super) fn start_hash<F: Field>(
    family: &Family,
    backend: Backend,
    commitment: &Curve<F>,
) -> Checked<Shake256> {
    let j = models::j_invariant(&Point::affine(commitment.a())).to_affine_vartime();
    let mut buffer = [0; MAX_ELEMENT_LEN];
    let bytes = &mut buffer[..family.element_len().min(MAX_ELEMENT_LEN)];
    j.ok_or(Rejection::SingularCurve)?.encode(bytes);
    let mut hash = Shake256::new(backend);
    hash.absorb(bytes);
    Ok(hash)
}

/// The generator of the challenge's kernel, for a `hash` that has read the message.
pub(super) fn kernel<F: Field>(
    family: &Family,
    commitment: &Curve<F>,
    hash: &Shake256,
) -> Checked<Point<F>> {
    let digest = |suffix: &[u8], modulus: &Uint| {
        let (mut hash, mut buffer) = (hash.clone(), [0; MAX_ELEMENT_LEN]);
        let bytes = &mut buffer[..family.element_len().min(MAX_ELEMENT_LEN) / 2];
        hash.absorb(suffix);
        hash.finish().read(bytes);
        Uint::from_le_bytes(bytes).rem_vartime(modulus)
    };
    if family.hash == Hash::Basis {
        let basis = basis::scan(family, commitment, family.degree)?;
        return Ok(commitment.add_multiple_vartime(&basis, &digest(&[], &family.degree.value())));
    }
    // A non-square x has full even order, and is not above (0, 0).
    let (field, k) = (commitment.field(), basis::non_squares(family).next());
    let non_square = Fp2::small(field, 1, k.ok_or(Rejection::SamplingBound)?);
    let x = (0..=u8::MAX)
        .map(|counter| {
            non_square.scale(Fp::new(field, &digest(&[counter], family.modulus.prime())))
        })
        .find(|x| commitment.has_x_vartime(x))
        .ok_or(Rejection::SamplingBound)?;
    Ok(family.clear(commitment, &Point::affine(x), family.degree))
}
