//! Vectors whose length a parameter set fixes.

use pqseal_ntt::q8380417::{Codec, Compact, Kernels, MAX_TERMS, NttPoly, Poly, Term};

/// A value that starts as zero and is filled through `&mut`.
pub trait Blank: Clone + Send + Sync + 'static {
    const BLANK: Self;
}

impl Blank for u8 {
    const BLANK: Self = 0;
}

impl Blank for Compact {
    const BLANK: Self = Self::ZERO;
}

impl Blank for Poly {
    const BLANK: Self = Self::ZERO;
}

impl Blank for NttPoly {
    const BLANK: Self = Self::ZERO;
}

impl<T: Blank, const LEN: usize> Blank for [T; LEN] {
    const BLANK: Self = [T::BLANK; LEN];
}

/// `[T; LEN]`.
pub trait Vector<T>: Blank + AsRef<[T]> + AsMut<[T]> {
    fn iter(&self) -> core::slice::Iter<'_, T> {
        self.as_ref().iter()
    }

    fn iter_mut(&mut self) -> core::slice::IterMut<'_, T> {
        self.as_mut().iter_mut()
    }
}

impl<T: Blank, const LEN: usize> Vector<T> for [T; LEN] {}

/// `row` times `column`, plus the product `extra`, as coefficients in [0, q).
#[inline]
pub fn dot<V: Vector<NttPoly>>(
    b: impl Kernels,
    out: &mut Poly,
    row: &V,
    column: &V,
    extra: Option<Term<'_>>,
) {
    let mut terms = [(&row.as_ref()[0], &column.as_ref()[0]); MAX_TERMS];
    let mut count = 0;
    for (slot, term) in terms
        .iter_mut()
        .zip(row.iter().zip(column.iter()).chain(extra))
    {
        (*slot, count) = (term, count + 1);
    }
    b.dot(out, &terms[..count]);
}

/// Polynomial number `index` of a packed vector.
#[inline(always)]
pub fn packed<'a>(codec: &Codec, bytes: &'a [u8], index: usize) -> &'a [u8] {
    &bytes[position(codec, bytes.len(), index)..][..codec.packed_len()]
}

#[inline(always)]
pub fn packed_mut<'a>(codec: &Codec, bytes: &'a mut [u8], index: usize) -> &'a mut [u8] {
    let start = position(codec, bytes.len(), index);
    &mut bytes[start..][..codec.packed_len()]
}

/// `min` changes no valid index. It shows the compiler that there is no panic to link.
#[inline(always)]
fn position(codec: &Codec, len: usize, index: usize) -> usize {
    debug_assert!((index + 1) * codec.packed_len() <= len);
    (index * codec.packed_len()).min(len - codec.packed_len())
}
