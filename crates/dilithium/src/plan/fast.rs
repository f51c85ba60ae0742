//! The plan that keeps every vector, and samples in all lanes.

use pqseal_cpu::Backend;
use pqseal_ntt::UNOPTIMISED;
use pqseal_ntt::q8380417::{Kernels, N, NttPoly, Poly};
use pqseal_scheme::Error;
use pqseal_scheme::ops::try_with_wiped_stack;
use pqseal_xof::{MAX_LANES, SideHash, Streams};

use super::traits::{Plan, Product, Workspace};
use crate::challenge::Challenge;
use crate::commitment::{EncodedRow, w1_encode};
use crate::encode::{read_rho, read_t0_hat};
use crate::expand::{MatrixA, Rows, expand_a, expand_s};
use crate::params::{Hash, MAX_ATTEMPTS, SEED_LEN};
use crate::prepared::{SecretCache, Secrets, Signer};
use crate::rounding::split_w;
use crate::sampler::{Buffer, Sampler};
use crate::set::{MaskStreams, Profile, Set};
use crate::short::Short;
use crate::vector::{Blank, Vector, dot};

pub enum Fast {}

/// The stack that an operation needs beside its vectors: single polynomials, hash states and
/// spilled registers. Unoptimised code copies large values and shares no slots.
type Margin = [u8; if UNOPTIMISED { 192 << 10 } else { 10 << 10 }];
/// What a sampler of all lanes adds.
type SamplerStack = [u8; 26 << 10];
/// It lies below a whole matrix, and both must fit a thread of 128 KiB.
type SignStack<S> = (
    Vectors<S>,
    Buffer<MASK_LANES>,
    Masks<'static, S>,
    <MaskStreams<S> as Streams>::Stack,
    Margin,
);

/// Masks are drawn on demand, so more lanes than this would be wasted.
const MASK_LANES: usize = if MAX_LANES > 8 { 8 } else { MAX_LANES };
type Masks<'a, S> = Sampler<'a, MaskStreams<S>, MASK_LANES>;

impl Plan for Fast {
    type KeyStack<S: Set> = (S::L<NttPoly>, S::L<NttPoly>, SamplerStack, Margin);
    type Margin = Margin;
    type Workspace<S: Set> = Vectors<S>;

    fn expand_s<S: Set>(cpu: Backend, seed: &[u8], secret: &mut S::Secret) {
        expand_s::<S, MAX_LANES>(cpu, seed, secret);
    }

    fn multiply<S: Set, P: Product<S>>(
        cpu: Backend,
        a_hat: &MatrixA<'_, S>,
        product: &mut P,
    ) -> Result<(), Error> {
        multiply_beside(cpu, a_hat, product, None)
    }

    fn multiply_and_hash<S: Set, P: Product<S>>(
        cpu: Backend,
        a_hat: &MatrixA<'_, S>,
        product: &mut P,
        tr: &mut Hash,
    ) -> Result<(), Error> {
        let mut hash = SideHash::new(cpu);
        multiply_beside(cpu, a_hat, product, Some(&mut hash))?;
        hash.finish(product.public_key(S::P.k), &mut tr[..S::P.hash_len]);
        Ok(())
    }
}

/// [`Plan::multiply`]. While the matrix is expanded, `hash` takes what it can of the public key.
#[inline(never)]
fn multiply_beside<S: Set, P: Product<S>>(
    cpu: Backend,
    a_hat: &MatrixA<'_, S>,
    product: &mut P,
    hash: Option<&mut SideHash>,
) -> Result<(), Error> {
    let (mut v_hat, mut row) = (S::L::<NttPoly>::BLANK, Poly::ZERO);
    let (mut c_hat, mut spare) = (NttPoly::ZERO, NttPoly::ZERO);
    for (j, factor) in v_hat
        .iter_mut()
        .chain(P::HAS_T1.then_some(&mut c_hat))
        .enumerate()
    {
        product.factor(j, factor)?;
    }
    let mut finish_row = |product: &mut P, i, a_row: &S::L<NttPoly>| {
        let last_term = P::HAS_T1.then(|| (&c_hat, product.t1_hat(i, &mut spare)));
        dot(cpu, &mut row, a_row, &v_hat, last_term);
        product.take_row(i, &mut row.0);
    };
    match a_hat.kept {
        Some(rows) => rows
            .iter()
            .enumerate()
            .for_each(|(i, a_row)| finish_row(product, i, a_row)),
        None => with_expanded_rows(cpu, a_hat.rho, product, hash, finish_row),
    }
    Ok(())
}

/// Not inlined, so that a kept matrix needs no room for the sampler.
#[inline(never)]
fn with_expanded_rows<S: Set, P: Product<S>>(
    cpu: Backend,
    rho: &[u8; SEED_LEN],
    product: &mut P,
    mut hash: Option<&mut SideHash>,
    mut visit: impl FnMut(&mut P, usize, &S::L<NttPoly>),
) {
    let mut buffer = Buffer::BLANK;
    let mut row = Blank::BLANK;
    let mut rows = Rows::<S>::new(cpu, rho, &mut buffer, &mut row);
    for i in 0..S::P.k {
        let a_row = rows.next(cpu, hash.as_deref_mut(), product.public_key(i));
        visit(product, i, a_row);
    }
}

/// Seldom does more than one attempt reach t0, so that is not kept. The matrix is public, and lies
/// above the part of the stack that is wiped.
#[inline(never)]
fn with_expanded_key<S: Set>(
    cpu: Backend,
    secret: &S::Secret,
    rho: &[u8; SEED_LEN],
    sign: impl FnOnce(&Signer<'_, S>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut a_hat = Blank::BLANK;
    expand_a::<S>(cpu, rho, &mut a_hat);
    try_with_wiped_stack::<(Secrets<S>, SignStack<S>)>(|| {
        let (mut key, mut s) = (Signer::new(secret, rho, None), Secrets::BLANK);
        s.fill(cpu, secret);
        (key.a_hat.kept, key.s) = (Some(&a_hat), Some(&s));
        sign(&key)
    })
}

pub struct Vectors<S: Set> {
    /// y, then z.
    y: S::L<Poly>,
    /// ŷ. Later its first polynomial is room for a row of w1, and then for ĉ.
    y_hat: S::L<NttPoly>,
    /// w, then w0, then w0 − c·s2.
    w: S::K<Poly>,
    w1: S::K<EncodedRow>,
}

impl<S: Set> Workspace<S> for Vectors<S> {
    const BLANK: Self = Self {
        y: Blank::BLANK,
        y_hat: Blank::BLANK,
        w: Blank::BLANK,
        w1: Blank::BLANK,
    };
    const KEEPS_CHANGES: bool = true;

    type Masks<'a> = Masks<'a, S>;
    type MaskBuffer = Buffer<MASK_LANES>;

    fn with_signer(
        cpu: Backend,
        secret: &S::Secret,
        cache: Option<&SecretCache<S>>,
        sign: impl FnOnce(&Signer<'_, S>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let rho = &read_rho::<S>(secret);
        match cache {
            Some(cache) => try_with_wiped_stack::<SignStack<S>>(|| {
                sign(&Signer::new(secret, rho, Some(cache)))
            }),
            None => with_expanded_key(cpu, secret, rho, sign),
        }
    }

    #[inline(always)]
    fn masks<'a>(cpu: Backend, seed: &'a Hash, buffer: &'a mut Self::MaskBuffer) -> Masks<'a, S> {
        Sampler::on_demand(cpu, seed, MAX_ATTEMPTS * S::P.l, buffer)
    }

    fn multiply(
        &mut self,
        cpu: Backend,
        a_hat: &MatrixA<'_, S>,
        masks: &mut Masks<'_, S>,
        _: usize,
    ) {
        for (y, y_hat) in self.y.iter_mut().zip(self.y_hat.iter_mut()) {
            #[cfg(test)]
            masks.disturb();
            S::Profile::expand_mask::<S, MASK_LANES>(cpu, masks, y);
            #[cfg(test)]
            pqseal_testkit::faults::flip("y", &mut y.0, 16);
            cpu.forward(y_hat, y);
        }
        // `with_signer` has kept the matrix.
        for (w, a_row) in self
            .w
            .iter_mut()
            .zip(a_hat.kept.into_iter().flat_map(Vector::iter))
        {
            dot(cpu, w, a_row, &self.y_hat, None);
        }
    }

    fn split_w(&mut self, cpu: Backend, i: usize, take: impl FnOnce(&[u8])) {
        let w1 = &mut self.y_hat.at_mut(0).0;
        split_w::<S>(cpu, w1, self.w.at_mut(i));
        take(w1_encode::<S>(cpu, self.w1.at_mut(i), w1));
    }

    fn with_w0<R>(&mut self, _: Backend, i: usize, work: impl FnOnce(&mut Poly) -> R) -> R {
        work(self.w.at_mut(i))
    }

    fn with_y<R>(
        &mut self,
        _: Backend,
        _: &Masks<'_, S>,
        _: usize,
        j: usize,
        work: impl FnOnce(&mut Poly) -> R,
    ) -> R {
        work(self.y.at_mut(j))
    }

    #[inline(never)]
    fn add_c_times_s(
        cpu: Backend,
        key: &Signer<'_, S>,
        sum: &mut [i32; N],
        c: &Challenge,
        (i, bound): (usize, i32),
    ) -> bool {
        let mut spare;
        let s = match (key.s, i.checked_sub(S::P.l)) {
            (Some(kept), None) => kept.s1.at(i),
            (Some(kept), Some(i)) => kept.minus_s2.at(i),
            (None, _) => {
                spare = Short::BLANK;
                spare.read::<S>(cpu, key.bytes, i);
                &spare
            }
        };
        s.add_times::<S>(cpu, c, sum, bound)
    }

    #[inline(never)]
    fn c_times_t0(
        &mut self,
        cpu: Backend,
        key: &Signer<'_, S>,
        c: &Challenge,
        i: usize,
        out: &mut NttPoly,
    ) {
        let c_hat = self.y_hat.at_mut(0);
        if i == 0 {
            c.transform(cpu, c_hat, 1);
        }
        let mut spare;
        let t0_hat = match key.t0_hat {
            Some(kept) => kept.at(i),
            None => {
                spare = NttPoly::ZERO;
                read_t0_hat::<S>(cpu, &mut spare, key.bytes, i);
                &spare
            }
        };
        cpu.sum_products(&mut out.0, &[(c_hat, t0_hat)]);
        cpu.inverse(&mut out.0);
    }

    #[inline(always)]
    fn w0(&self, i: usize) -> impl Fn(usize) -> i32 {
        let w0 = self.w.at(i);
        |at| w0.0[at]
    }

    #[inline(always)]
    fn w1(&self, cpu: Backend, i: usize) -> impl Fn(usize) -> i32 {
        let mut w1 = Poly::ZERO;
        cpu.unpack(S::W1, &mut w1.0, &self.w1.at(i)[..S::W1.packed_len()]);
        move |at| w1.0[at]
    }
}
