//! Keys and signatures as views of the caller's bytes. Integers are little-endian. See Chapter 6.
//!
//! ```text
//! key       = A | hint
//! signature = A_aux | m00 | m01 | m10 | m11 | challenge | hint_aux | hint_chl
//! ```

use pqseal_cpu::array::Mapped;
use pqseal_isogeny::{Curve, Field, Fp2, Modulus, Uint};

use crate::Rejection::{FieldRange, Length, MatrixForm, SingularCurve};
use crate::rejection::{Checked, require};

pub(super) const MAX_ELEMENT_LEN: usize = 168;
pub(super) const MAX_CHALLENGE_LEN: usize = 32;

/// The parameters of a level.
pub(super) struct Sizes {
    pub modulus: &'static Modulus,
    /// The challenge has degree 2^lambda.
    pub lambda: u32,
    /// n, the length of the chain.
    pub steps: u32,
}

/// A coefficient below p and other than ±2, and the hint for a basis on its curve.
#[derive(Clone, Copy)]
pub(super) struct HintedCurve<'a> {
    coefficient: &'a [u8],
    pub hint: u8,
}

pub(super) struct Signature<'a> {
    pub aux: HintedCurve<'a>,
    /// m00, m01, m10 and m11.
    pub matrix: [&'a [u8]; 4],
    pub challenge: &'a [u8],
    pub challenge_hint: u8,
}

impl HintedCurve<'_> {
    pub fn curve<F: Field>(&self, field: F) -> Checked<Curve<F>> {
        Fp2::decode_vartime(field, self.coefficient)
            .map(Curve::new)
            .ok_or(FieldRange)
    }
}

impl Sizes {
    pub const fn element_len(&self) -> usize {
        2 * self.modulus.bits().div_ceil(8) as usize
    }

    const fn entry_len(&self) -> usize {
        (self.steps + 2).div_ceil(8) as usize
    }

    pub const fn key_len(&self) -> usize {
        self.element_len() + 1
    }

    pub const fn signature_len(&self) -> usize {
        self.element_len() + 4 * self.entry_len() + self.lambda as usize / 8 + 2
    }

    fn hinted<'a>(&self, coefficient: &'a [u8], hint: u8) -> Checked<HintedCurve<'a>> {
        let (re, im) = coefficient.split_at(coefficient.len() / 2);
        let (re, im, p) = (
            Uint::from_le_bytes(re),
            Uint::from_le_bytes(im),
            self.modulus.prime(),
        );
        require(re < *p && im < *p, FieldRange)?;
        require(
            im != Uint::ZERO || re.min(p.minus(&re)) != Uint::new(2),
            SingularCurve,
        )?;
        Ok(HintedCurve { coefficient, hint })
    }

    pub fn key<'a>(&self, bytes: &'a [u8]) -> Checked<HintedCurve<'a>> {
        match bytes {
            [coefficient @ .., hint] if bytes.len() == self.key_len() => {
                self.hinted(coefficient, *hint)
            }
            _ => Err(Length),
        }
    }

    #[inline(never)]
    pub fn signature<'a>(&self, mut bytes: &'a [u8]) -> Checked<Signature<'a>> {
        require(bytes.len() == self.signature_len(), Length)?;
        let mut take = |len| bytes.split_off(..len).unwrap_or_default();
        let (coefficient, matrix) = (
            take(self.element_len()),
            [self.entry_len(); 4].mapped(&mut take),
        );
        let [challenge @ .., aux_hint, challenge_hint] = bytes else {
            return Err(Length);
        };
        let aux = self.hinted(coefficient, *aux_hint)?;
        // M and −M give one kernel. The first entry that differs from its negative picks one, as
        // in NormalizeMatrix, Algorithm 3.10.
        let (half, mut signed) = (self.steps + 1, false);
        for entry in matrix {
            let entry = Uint::from_le_bytes(entry);
            let decides = !signed && entry.low_bits(half) != Uint::ZERO;
            require(
                entry.bits_vartime() <= half + u32::from(!decides),
                MatrixForm,
            )?;
            signed |= decides;
        }
        Ok(Signature {
            aux,
            matrix,
            challenge,
            challenge_hint: *challenge_hint,
        })
    }
}
