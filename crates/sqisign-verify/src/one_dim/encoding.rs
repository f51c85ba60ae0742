//! The one decoder and encoder. A signature is a little-endian string of bits, cut into the parts
//! that its layout lists.

use pqseal_isogeny::{Field, Fp, Fp2, Uint};

use super::family::{Family, Order};
use crate::Rejection::{self, *};
use crate::rejection::{Checked, require};

/// What a run of equal fields in a key or signature means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// Two bytes for each block, and two for the challenge, that name a basis.
    Seeds,
    /// For each block, the s of its kernel P + s·Q.
    Scalars,
    /// The order of P and Q in the first block.
    Swap,
    /// The s of the dual of the challenge; in the pushed layout, of its part of even degree.
    Dual,
    /// The s of its part of degree 3^g.
    DualThree,
    /// The order of P and Q in those two.
    Select,
    /// The r that takes the image of Q to the hashed point.
    Multiple,
    /// For each block, the x of its kernel.
    Kernels,
    /// The coefficient A of a curve.
    Curves,
    /// A root alpha of x² + A·x + 1.
    Alphas,
}

/// How a signature describes its kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Pushed,
    Smart,
    Seeded,
    Uncompressed,
    Parallel,
    ParallelCompressed,
}

impl Layout {
    pub const fn parts(self) -> &'static [(Part, u32)] {
        use Part::*;
        match self {
            Self::Pushed => &[
                (Scalars, 0),
                (Swap, 0),
                (Multiple, 0),
                (Select, 0),
                (Dual, 0),
                (DualThree, 0),
            ],
            Self::Smart => &[(Scalars, 0), (Swap, 0), (Multiple, 0), (Dual, 0)],
            Self::Seeded => &[
                (Seeds, 0),
                (Scalars, 0),
                (Swap, 0),
                (Dual, 0),
                (Multiple, 0),
            ],
            Self::Uncompressed => &[(Kernels, 0), (Curves, 1)],
            Self::Parallel => &[(Kernels, 0), (Curves, 3)],
            Self::ParallelCompressed => &[
                (Scalars, 0),
                (Swap, 0),
                (Multiple, 0),
                (Dual, 0),
                (Alphas, 2),
            ],
        }
    }

    /// Whether the signature holds the commitment curve, in place of the dual of the challenge.
    pub fn sends_commitment(self) -> bool {
        matches!(self, Self::Uncompressed | Self::Parallel)
    }
}

/// A prime, a layout of the signature, and a form of the key.
#[derive(Clone, Copy)]
pub(super) struct Spec<'a> {
    pub family: &'a Family,
    pub layout: Layout,
    /// [`Part::Curves`] or [`Part::Alphas`].
    pub key_form: Part,
}

impl<'a> Spec<'a> {
    pub const fn key(&self) -> Shape<'a> {
        let parts = match self.key_form {
            Part::Alphas => &[(Part::Alphas, 1)],
            _ => &[(Part::Curves, 1)],
        };
        Shape {
            parts,
            ..self.signature()
        }
    }

    pub const fn signature(&self) -> Shape<'a> {
        Shape {
            family: self.family,
            layout: self.layout,
            parts: self.layout.parts(),
        }
    }
}

/// `count` integers of `bits` bits. An element of Fp2 is two.
struct Run {
    count: u32,
    bits: u32,
    /// Each is below this.
    bound: Uint,
    otherwise: Rejection,
}

/// The parts of a key or signature, in their order.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub family: &'a Family,
    pub layout: Layout,
    /// Each with the number of curves in it, if it is [`Part::Curves`] or [`Part::Alphas`].
    pub parts: &'static [(Part, u32)],
}

impl Shape<'_> {
    const fn run(&self, (part, curves): (Part, u32)) -> Run {
        let (family, degree) = (self.family, self.family.degree);
        let packed = matches!(self.layout, Layout::Seeded);
        let (count, bound, otherwise) = match part {
            Part::Seeds => (2 * family.blocks + 2, Uint::new(256), FlagRange),
            Part::Scalars if packed => (family.blocks, family.block().value(), ScalarRange),
            Part::Scalars => (family.blocks, family.full().value(), ScalarRange),
            Part::Swap => (1, Uint::new(2), FlagRange),
            Part::Dual if packed => (1, degree.value(), ScalarRange),
            Part::Dual => (1, Order::new(degree.twos, 0).value(), ScalarRange),
            Part::DualThree => (1, Order::new(0, degree.threes).value(), ScalarRange),
            Part::Select => (
                1,
                Uint::new(if degree.threes > 0 { 4 } else { 2 }),
                FlagRange,
            ),
            Part::Multiple => (1, degree.value(), ScalarRange),
            Part::Kernels => (2 * family.blocks, *family.modulus.prime(), FieldRange),
            Part::Curves | Part::Alphas => (2 * curves, *family.modulus.prime(), FieldRange),
        };
        let bits = match (otherwise, bound.minus(&Uint::ONE).bits_vartime()) {
            (FieldRange, _) => 4 * family.element_len() as u32,
            (_, bits) if packed => bits,
            (_, bits) => bits.next_multiple_of(8),
        };
        // r and its negative both verify, and the seeded layout takes only the smaller.
        let halve = packed && matches!(part, Part::Multiple);
        Run {
            count,
            bits,
            bound: bound.shifted_right(halve as u32),
            otherwise,
        }
    }

    /// The bits before `end`, or in all.
    const fn bits_before(&self, end: Option<Part>) -> u32 {
        let (mut bits, mut i) = (0, 0);
        while i < self.parts.len()
            && !matches!(end, Some(end) if end as u8 == self.parts[i].0 as u8)
        {
            let run = self.run(self.parts[i]);
            (bits, i) = (bits + run.count * run.bits, i + 1);
        }
        bits
    }

    pub const fn len(&self) -> usize {
        self.bits_before(None).div_ceil(8) as usize
    }

    /// Where integer `index` of `part` starts, and its bits.
    fn locate(&self, part: Part, index: u32) -> (u32, u32) {
        let bits = self.run((part, 0)).bits;
        (self.bits_before(Some(part)) + index * bits, bits)
    }

    /// Makes every check that needs no arithmetic.
    pub fn check(&self, bytes: &[u8]) -> Checked {
        require(bytes.len() == self.len(), Length)?;
        let (mut start, p) = (0, self.family.modulus.prime());
        for &(part, curves) in self.parts {
            let (run, mut previous) = (self.run((part, curves)), Uint::ZERO);
            for index in 0..run.count {
                let value = read(bytes, start, run.bits);
                require(value < run.bound, run.otherwise)?;
                if index % 2 == 1 && value == Uint::ZERO {
                    let size = previous.min(p.minus(&previous));
                    require(part != Part::Curves || size != Uint::new(2), SingularCurve)?;
                    require(part != Part::Alphas || size > Uint::ONE, SingularCurve)?;
                }
                (start, previous) = (start + run.bits, value);
            }
        }
        require(read(bytes, start, 8) == Uint::ZERO, Padding)?;
        if self.layout == Layout::Seeded && self.parts.len() > 1 {
            // With an odd s, the swapped basis would only respell a kernel of the other.
            let odd = |part| self.integer(bytes, part, 0).bit(0);
            require(!(odd(Part::Swap) && odd(Part::Scalars)), FlagRange)?;
        }
        Ok(())
    }

    pub fn integer(&self, bytes: &[u8], part: Part, index: u32) -> Uint {
        let (start, bits) = self.locate(part, index);
        read(bytes, start, bits)
    }

    pub fn element<F: Field>(&self, field: F, bytes: &[u8], part: Part, index: u32) -> Fp2<F> {
        let coordinate = |i| Fp::new(field, &self.integer(bytes, part, 2 * index + i));
        Fp2::new(coordinate(0), coordinate(1))
    }

    pub fn write_integer(&self, bytes: &mut [u8], part: Part, index: u32, value: &Uint) {
        let (start, bits) = self.locate(part, index);
        for (bit, position) in (0..bits).zip(start as usize..) {
            if let Some(byte) = bytes.get_mut(position / 8) {
                *byte = *byte & !(1 << (position % 8)) | u8::from(value.bit(bit)) << (position % 8);
            }
        }
    }

    pub fn write_element<F: Field>(
        &self,
        bytes: &mut [u8],
        part: Part,
        index: u32,
        value: &Fp2<F>,
    ) {
        self.write_integer(bytes, part, 2 * index, &value.re().to_uint());
        self.write_integer(bytes, part, 2 * index + 1, &value.im().to_uint());
    }
}

/// Bits past the end are zero.
fn read(bytes: &[u8], start: u32, bits: u32) -> Uint {
    let tail = bytes.get(start as usize / 8..).unwrap_or_default();
    Uint::from_le_bytes(tail)
        .shifted_right(start % 8)
        .low_bits(bits)
}
