//! The words of Dilithium's ring. Each reduction gives what `reductions` proves of it.

use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr};

use pqseal_ntt::q8380417::{self, N};

use super::residue::{Residue, reciprocal};
use super::value::Value;
use crate::copies::long::field::Factor;
use crate::copies::long::quarter;
use crate::range::Range;
use crate::stated::long::*;

pub type Lane = Value<32, Q>;
pub type Wide = Value<64, Q>;

pub struct Poly(pub [Lane; N]);
pub struct NttPoly(pub [Lane; N]);
pub type Term<'a> = (&'a NttPoly, &'a NttPoly);

pub struct Quarter {
    pub values: [Lane; Self::LEN],
    pub number: usize,
}

impl Quarter {
    pub const LEN: usize = quarter::Quarter::LEN;

    pub fn factor_of(&self, power: usize) -> Lane {
        let mut plain = quarter::Quarter::ZERO;
        plain.start(self.number);
        plain.factor_of(power).into()
    }
}

/// The private fields of a codec.
pub struct Codec {
    pub bits: usize,
    pub mask: i32,
    pub flip: i32,
    pub offset: i32,
}

impl Codec {
    pub fn new(codec: &q8380417::Codec) -> Self {
        let flip = -i32::from(codec.decode(1) < codec.decode(0));
        Self {
            bits: codec.bits(),
            mask: greatest_field(codec),
            flip,
            offset: codec.decode(0) - flip,
        }
    }
}

impl Factor {
    pub fn times_any(self, x: Lane) -> Lane {
        let Self { value, quotient } = Self::new(self.value.into());
        assert!(
            (value, quotient) == (self.value, self.quotient),
            "no factor"
        );
        let residue = Residue::combination([(value.into(), x.residue)]);
        Lane::new(barrett(x.range), residue)
    }
}

/// `x` / 2^32.
pub fn over_r(x: Residue<Q>) -> Residue<Q> {
    Residue::combination([(reciprocal::<Q>(1 << 32), x)])
}

pub fn montgomery_reduce(x: Wide) -> Lane {
    x.range.must_fit(SUM, "into Montgomery's reduction");
    Lane::new(REDUCED, over_r(x.residue))
}

pub fn shrink(x: Lane) -> Lane {
    x.range.must_fit(BEFORE_SHRINK, "into shrink");
    Lane::new(SHRUNK, x.residue)
}

pub fn canonical(x: Lane) -> Lane {
    x.range.must_fit(BEFORE_CANONICAL, "into canonical");
    Lane::new(CANONICAL, x.residue)
}

impl Lane {
    /// The greatest size, for the kernels' own assertions.
    pub fn abs(&self) -> i32 {
        self.range.size().try_into().unwrap()
    }
}

impl From<i32> for Lane {
    fn from(value: i32) -> Self {
        Self::constant(value.into())
    }
}

impl From<Lane> for Wide {
    fn from(x: Lane) -> Self {
        Self::new(x.range, x.residue)
    }
}

// For unpacking, where only the mask bounds a field.

/// Any byte.
impl From<u8> for Lane {
    fn from(_: u8) -> Self {
        Self::new(Range::new(0, 255), Residue::Unknown)
    }
}

impl Shl<usize> for Lane {
    type Output = Self;

    fn shl(self, count: usize) -> Self {
        self * Self::constant(1 << count)
    }
}

impl Shr<usize> for Lane {
    type Output = Self;

    fn shr(self, count: usize) -> Self {
        let Range { low, high } = self.range;
        Self::new(Range::new(low >> count, high >> count), Residue::Unknown)
    }
}

impl BitOr for Lane {
    type Output = Self;

    fn bitor(self, _: Self) -> Self {
        Self::ANY
    }
}

impl BitAnd<i32> for Lane {
    type Output = Self;

    fn bitand(self, mask: i32) -> Self {
        assert!(mask >= 0);
        Self::new(Range::new(0, mask.into()), Residue::Unknown)
    }
}

impl BitXor<i32> for Lane {
    type Output = Self;

    fn bitxor(self, flip: i32) -> Self {
        match flip {
            0 => self,
            -1 => Self::constant(-1) - self,
            _ => Self::ANY,
        }
    }
}

impl Add<i32> for Lane {
    type Output = Self;

    fn add(self, offset: i32) -> Self {
        self + Self::from(offset)
    }
}
