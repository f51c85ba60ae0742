//! Vectors whose length a parameter set fixes.

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Compact, Kernels, MAX_TERMS, NttPoly, Poly, Term};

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

    #[inline(always)]
    fn at(&self, index: usize) -> &T {
        &self.as_ref()[within(index, self.as_ref().len())]
    }

    #[inline(always)]
    fn at_mut(&mut self, index: usize) -> &mut T {
        let index = within(index, self.as_ref().len());
        &mut self.as_mut()[index]
    }
}

impl<T: Blank, const LEN: usize> Vector<T> for [T; LEN] {}

/// Changes no valid index. It shows the compiler that there is no panic to link.
#[inline(always)]
pub fn within(index: usize, count: usize) -> usize {
    debug_assert!(index < count);
    index.min(count - 1)
}

/// `row` times `column`, plus the product `extra`, as coefficients in [0, q).
#[inline]
pub fn dot<V: Vector<NttPoly>>(
    cpu: Backend,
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
    cpu.dot(out, &terms[..count]);
}
