//! The signer's workspace in the small and the tiny plan.
//!
//! It keeps w in three bytes a value, and draws y again where it is needed. Each step holds one
//! polynomial, in a function that is never inlined, so that the steps share their stack.

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Compact, Kernels, N, NttPoly, Poly, for_each_accepted};
use pqseal_scheme::Error;
use pqseal_scheme::ops::try_with_wiped_stack;

use super::margin::SignStack;
use super::traits::Workspace;
use crate::challenge::Challenge;
use crate::commitment::{EncodedRow, w1_encode};
use crate::encode::{read_rho, read_t0_hat};
use crate::expand::MatrixA;
use crate::params::Hash;
use crate::pieces::{expand_mask, sample_entry};
use crate::prepared::{SecretCache, Signer};
use crate::rounding::{decompose, for_each_index};
use crate::set::Set;
use crate::vector::{Blank, Vector};
use crate::windows;

/// `Rows` has room for k rows of w, or for l: then the last row and the first take turns.
/// Beside them it keeps the first `ENTRIES` entries of Â's first column.
pub struct Sums<Rows, const ENTRIES: usize> {
    w: Rows,
    /// The row in the first place.
    first: usize,
    a_hat: [Compact; ENTRIES],
}

impl<Rows: Vector<Compact>, const ENTRIES: usize> Sums<Rows, ENTRIES> {
    const ROWS: usize = size_of::<Rows>() / size_of::<Compact>();

    #[inline(always)]
    fn row(&self, i: usize) -> &Compact {
        self.w.at(if i < Self::ROWS { i } else { 0 })
    }

    /// `count` rows of w from `first` on. A column at a time, so that y is drawn once.
    #[inline(never)]
    fn compute<S: Set>(
        &mut self,
        cpu: Backend,
        a_hat: &MatrixA<'_, S>,
        seed: &Hash,
        kappa: usize,
        count: usize,
    ) {
        let rows = &mut self.w.as_mut()[..count.min(Self::ROWS)];
        rows.iter_mut().for_each(|sum| *sum = Compact::ZERO);
        let mut poly = NttPoly::ZERO;
        for j in 0..S::P.l {
            expand_mask::<S>(cpu, seed, kappa + j, &mut poly.0);
            #[cfg(test)]
            pqseal_testkit::faults::flip("y", &mut poly.0, 16);
            cpu.ntt(&mut poly, None);
            for (i, sum) in (self.first..).zip(rows.iter_mut()) {
                match self.a_hat.get(i).filter(|_| j == 0 && a_hat.kept.is_none()) {
                    Some(entry) => for_each_index(cpu, |at| {
                        sum.set(at, cpu.multiply_add(0, entry.get(at), poly.0[at]));
                    }),
                    None => add_times_entry(cpu, sum, &poly, a_hat, (i, j)),
                }
            }
        }
        for sum in rows {
            for_each_index(cpu, |at| poly.0[at] = sum.get(at));
            cpu.inverse(&mut poly.0);
            for_each_index(cpu, |at| sum.set(at, poly.0[at]));
        }
    }
}

impl<S: Set, Rows: Vector<Compact>, const ENTRIES: usize> Workspace<S> for Sums<Rows, ENTRIES> {
    const BLANK: Self = Self {
        w: Blank::BLANK,
        first: 0,
        a_hat: Blank::BLANK,
    };
    const KEEPS_CHANGES: bool = false;

    type Masks<'a> = &'a Hash;
    type MaskBuffer = [u8; 0];

    #[inline(always)]
    fn with_signer(
        _: Backend,
        secret: &S::Secret,
        cache: Option<&SecretCache<S>>,
        sign: impl FnOnce(&Signer<'_, S>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        try_with_wiped_stack::<SignStack<S, Self>>(|| {
            sign(&Signer::new(secret, &read_rho::<S>(secret), cache))
        })
    }

    fn masks<'a>(_: Backend, seed: &'a Hash, _: &'a mut [u8; 0]) -> &'a Hash {
        seed
    }

    #[inline(always)]
    fn multiply(&mut self, cpu: Backend, a_hat: &MatrixA<'_, S>, seed: &mut &Hash, kappa: usize) {
        const { assert!(Self::ROWS + 1 >= S::P.k && ENTRIES <= S::P.k) };
        if kappa == 0 && a_hat.kept.is_none() {
            for (i, entry) in self.a_hat.iter_mut().enumerate() {
                keep_entry(cpu, entry, a_hat, i);
            }
        }
        self.first = 0;
        self.compute(cpu, a_hat, seed, kappa, Self::ROWS);
    }

    #[inline(always)]
    fn fetch(
        &mut self,
        cpu: Backend,
        a_hat: &MatrixA<'_, S>,
        seed: &&Hash,
        kappa: usize,
        i: usize,
    ) {
        if Self::ROWS < S::P.k && (i == 0 || i == Self::ROWS) && i != self.first {
            self.first = i;
            self.compute(cpu, a_hat, seed, kappa, 1);
        }
    }

    #[inline(never)]
    fn split_w(&mut self, cpu: Backend, i: usize, take: impl FnOnce(&[u8])) {
        take(encode_w1::<S>(cpu, self.row(i), &mut [0; _]));
    }

    #[inline(never)]
    fn with_w0<R>(&mut self, cpu: Backend, i: usize, work: impl FnOnce(&mut Poly) -> R) -> R {
        let (w, mut w0) = (self.row(i), Poly::ZERO);
        for_each_index(cpu, |at| w0.0[at] = decompose::<S>(w.get(at)).1);
        work(&mut w0)
    }

    #[inline(never)]
    fn with_y<R>(
        &mut self,
        cpu: Backend,
        seed: &&Hash,
        kappa: usize,
        j: usize,
        work: impl FnOnce(&mut Poly) -> R,
    ) -> R {
        let mut y = Poly::ZERO;
        expand_mask::<S>(cpu, seed, kappa + j, &mut y.0);
        work(&mut y)
    }

    #[inline(always)]
    fn add_c_times_s(
        _: Backend,
        key: &Signer<'_, S>,
        sum: &mut [i32; N],
        c: &Challenge,
        (i, bound): (usize, i32),
    ) -> bool {
        windows::add_c_times_s::<S>(key.bytes, sum, c, i, bound)
    }

    #[inline(always)]
    fn c_times_t0(
        &mut self,
        cpu: Backend,
        key: &Signer<'_, S>,
        c: &Challenge,
        i: usize,
        out: &mut NttPoly,
    ) {
        read_t0_hat::<S>(cpu, out, key.bytes, i);
        c.multiply(cpu, out, 1);
        cpu.inverse(&mut out.0);
    }

    #[inline(always)]
    fn w0(&self, i: usize) -> impl Fn(usize) -> i32 {
        let w = self.row(i);
        |at| decompose::<S>(w.get(at)).1
    }

    #[inline(always)]
    fn w1(&self, _: Backend, i: usize) -> impl Fn(usize) -> i32 {
        let w = self.row(i);
        |at| decompose::<S>(w.get(at)).0
    }
}

#[inline(never)]
fn keep_entry<S: Set>(cpu: Backend, entry: &mut Compact, a_hat: &MatrixA<'_, S>, i: usize) {
    sample_entry::<S>(cpu, a_hat.rho, (i, 0), |filled, candidates| {
        for_each_accepted(filled, candidates, |at, a| entry.set(at, a))
    });
}

#[inline(never)]
fn add_times_entry<S: Set>(
    cpu: Backend,
    sum: &mut Compact,
    factor: &NttPoly,
    a_hat: &MatrixA<'_, S>,
    (i, j): (usize, usize),
) {
    match a_hat.kept {
        Some(rows) => for_each_index(cpu, |at| {
            sum.set(
                at,
                cpu.multiply_add(sum.get(at), rows.at(i).at(j).0[at], factor.0[at]),
            );
        }),
        None => sample_entry::<S>(cpu, a_hat.rho, (i, j), |filled, candidates| {
            cpu.add_sampled_compact(sum, factor, filled, candidates)
        }),
    }
}

#[inline(never)]
fn encode_w1<'a, S: Set>(cpu: Backend, w: &Compact, room: &'a mut EncodedRow) -> &'a [u8] {
    let mut w1 = [0; N];
    for_each_index(cpu, |at| w1[at] = decompose::<S>(w.get(at)).0);
    w1_encode::<S>(cpu, room, &w1)
}
