//! The plan for a microcontroller.
//!
//! A is sampled an entry at a time, sums take three bytes a value, and the rest is computed again.
//! Each step that holds a polynomial is a function that is never inlined, so that steps share their stack.

use pqseal_cpu::{Backend, with_wiped_stack};
use pqseal_ntt::UNOPTIMISED;
use pqseal_ntt::q8380417::{Compact, Kernels, NttPoly, Poly, canonical};
use pqseal_scheme::Error;
use pqseal_xof::Streams;

use super::traits::{Plan, Product, Workspace};
use crate::commitment::EncodedRow;
use crate::encode::read_rho;
use crate::expand::{MatrixA, expand_s};
use crate::params::Hash;
use crate::prepared::{SecretCache, Signer};
use crate::rounding::{decompose, for_each_index};
use crate::sampler::Sampler;
use crate::set::{MaskStreams, Profile, Set};
use crate::vector::{Blank, Vector};

pub enum Small {}

/// The stack that an operation needs beside its sums: a sampler, single polynomials, hash states and
/// spilled registers. Unoptimised code copies large values and shares no slots.
type Margin = [u8; match (UNOPTIMISED, size_of::<Backend>() > 0) {
    (true, true) => 192 << 10,
    (true, false) => 32 << 10,
    (false, true) => 9 << 10,
    (false, false) if cfg!(target_pointer_width = "64") => 7 << 10,
    (false, false) => 4608,
}];

/// A set's streams are all of one kind.
type Stack<S, Sums> = (Sums, <MaskStreams<S> as Streams>::Stack, Margin);

impl Plan for Small {
    type KeyStack<S: Set> = Stack<S, Compact>;
    type Margin = Margin;
    type Workspace<S: Set> = Sums<S>;

    fn expand_s<S: Set>(cpu: Backend, seed: &[u8], secret: &mut S::Secret) {
        expand_s::<S, 1>(cpu, seed, secret);
    }

    #[inline(never)]
    fn multiply<S: Set, P: Product<S>>(
        cpu: Backend,
        a_hat: &MatrixA<'_, S>,
        product: &mut P,
    ) -> Result<(), Error> {
        for i in 0..S::P.k {
            let mut sum = Compact::ZERO;
            add_row(cpu, &mut sum, a_hat, product, i)?;
            finish(cpu, &mut sum, |row| product.take_row(i, row));
        }
        Ok(())
    }

    fn with_signer<S: Set, R>(
        _: Backend,
        secret: &S::Secret,
        cache: Option<&SecretCache<S>>,
        sign: impl FnOnce(&Signer<'_, S>) -> R,
    ) -> R {
        with_wiped_stack::<Stack<S, Sums<S>>, _>(|| {
            sign(&Signer::new(secret, &read_rho::<S>(secret), cache))
        })
    }
}

#[inline(never)]
fn add_row<S: Set, P: Product<S>>(
    cpu: Backend,
    sum: &mut Compact,
    a_hat: &MatrixA<'_, S>,
    product: &P,
    i: usize,
) -> Result<(), Error> {
    let mut factor = NttPoly::ZERO;
    for j in 0..S::P.l {
        product.factor(j, &mut factor)?;
        add_times_a(cpu, sum, &factor, a_hat, i, j);
    }
    if P::HAS_T1 {
        product.factor(S::P.l, &mut factor)?;
        add_times_t1(cpu, sum, &factor, product, i);
    }
    Ok(())
}

#[inline(never)]
fn add_times_a<S: Set>(
    cpu: Backend,
    sum: &mut Compact,
    factor: &NttPoly,
    a_hat: &MatrixA<'_, S>,
    i: usize,
    j: usize,
) {
    let mut spare = NttPoly::ZERO;
    cpu.add_product(sum, (a_hat.entry(cpu, i, j, &mut spare), factor));
}

#[inline(never)]
fn add_times_t1<S: Set>(
    cpu: Backend,
    sum: &mut Compact,
    c_hat: &NttPoly,
    product: &impl Product<S>,
    i: usize,
) {
    let mut spare = NttPoly::ZERO;
    cpu.add_product(sum, (product.t1_hat(i, &mut spare), c_hat));
}

/// Transforms a sum back to coefficients, and lends a copy of them.
#[inline(never)]
fn finish(cpu: Backend, sum: &mut Compact, take: impl FnOnce(&mut Poly)) {
    let mut poly = Poly::ZERO;
    for_each_index(cpu, |at| poly.0[at] = sum.get(at));
    cpu.inverse(&mut poly.0);
    for_each_index(cpu, |at| sum.set(at, poly.0[at]));
    take(&mut poly);
}

#[inline(never)]
fn expand_mask<S: Set>(cpu: Backend, seed: &Hash, nonce: usize, y: &mut Poly) {
    S::Profile::expand_mask::<S, 1>(cpu, &mut Sampler::single(cpu, seed, nonce as u16), y);
}

#[inline(never)]
fn transform_mask<S: Set>(cpu: Backend, seed: &Hash, nonce: usize, y_hat: &mut NttPoly) {
    let mut y = Poly::ZERO;
    expand_mask::<S>(cpu, seed, nonce, &mut y);
    cpu.forward(y_hat, &y);
}

/// Â·ŷ, then w, then w − c·s2.
pub struct Sums<S: Set>(S::K<Compact>);

impl<S: Set> Workspace<S> for Sums<S> {
    const BLANK: Self = Self(Blank::BLANK);
    const KEEPS_Z: bool = false;

    type Masks<'a> = &'a Hash;

    fn masks(_: Backend, seed: &Hash) -> &Hash {
        seed
    }

    /// A column at a time, so that each polynomial of y is drawn once.
    #[inline(never)]
    fn multiply(&mut self, cpu: Backend, a_hat: &MatrixA<'_, S>, seed: &mut &Hash, kappa: usize) {
        self.0.iter_mut().for_each(|sum| *sum = Compact::ZERO);
        let mut y_hat = NttPoly::ZERO;
        for j in 0..S::P.l {
            transform_mask::<S>(cpu, seed, kappa + j, &mut y_hat);
            for (i, sum) in self.0.iter_mut().enumerate() {
                add_times_a(cpu, sum, &y_hat, a_hat, i, j);
            }
        }
    }

    fn with_w(&mut self, cpu: Backend, i: usize, split: impl FnOnce(&mut Poly, &mut EncodedRow)) {
        finish(cpu, self.0.at_mut(i), |w| split(w, &mut [0; _]));
    }

    #[inline(never)]
    fn with_w0<R>(&mut self, cpu: Backend, i: usize, work: impl FnOnce(&mut Poly) -> R) -> R {
        let (w, mut w0) = (self.0.at_mut(i), Poly::ZERO);
        for_each_index(cpu, |at| {
            w0.0[at] = decompose::<S>(w.get(at)).1;
            w.set(at, w.get(at) - w0.0[at]);
        });
        let result = work(&mut w0);
        for_each_index(cpu, |at| w.set(at, canonical(w.get(at) + w0.0[at])));
        result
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
        expand_mask::<S>(cpu, seed, kappa + j, &mut y);
        work(&mut y)
    }

    fn w1(&self, cpu: Backend, i: usize, w1: &mut Poly) {
        let w = self.0.at(i);
        for_each_index(cpu, |at| w1.0[at] = decompose::<S>(w.get(at)).0);
    }
}
