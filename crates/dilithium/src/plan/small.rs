//! The plan for a microcontroller.
//!
//! A is multiplied in as it is sampled, and vectors take three bytes a value. It asks for each
//! factor once.

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Compact, Kernels, NttPoly, shrink};
use pqseal_scheme::Error;

use super::margin::{KeyStack, Margin};
use super::sums::Sums;
use super::traits::{Plan, Product};
use crate::expand::MatrixA;
use crate::pieces::sample_entry;
use crate::rounding::for_each_index;
use crate::set::Set;
use crate::vector::{Blank, Vector};

pub enum Small {}

impl Plan for Small {
    type KeyStack<S: Set> = KeyStack<S, S::L<Compact>>;
    type Margin = Margin;
    /// As many entries as leave ML-DSA-65 within 10 KiB.
    type Workspace<S: Set> = Sums<S::K<Compact>, 3>;

    #[inline(never)]
    fn multiply<S: Set, P: Product<S>>(
        cpu: Backend,
        a_hat: &MatrixA<'_, S>,
        product: &mut P,
    ) -> Result<(), Error> {
        let (mut v_hat, mut sum) = (S::L::<Compact>::BLANK, NttPoly::ZERO);
        for (j, factor) in v_hat.iter_mut().enumerate() {
            product.factor(j, &mut sum)?;
            for_each_index(cpu, |at| factor.set(at, shrink(sum.0[at])));
        }
        for i in 0..S::P.k {
            product.start_row(i, &mut sum);
            for (j, factor) in v_hat.iter().enumerate() {
                add_times_entry(cpu, &mut sum, factor, a_hat, (i, j));
            }
            cpu.inverse(&mut sum.0);
            product.take_row(i, &mut sum.0);
        }
        Ok(())
    }
}

#[inline(never)]
fn add_times_entry<S: Set>(
    cpu: Backend,
    sum: &mut NttPoly,
    factor: &Compact,
    a_hat: &MatrixA<'_, S>,
    (i, j): (usize, usize),
) {
    match a_hat.kept {
        Some(rows) => for_each_index(cpu, |at| {
            sum.0[at] = cpu.multiply_add(sum.0[at], rows.at(i).at(j).0[at], factor.get(at));
        }),
        None => sample_entry::<S>(cpu, a_hat.rho, (i, j), |filled, candidates| {
            cpu.add_sampled(sum, factor, filled, candidates)
        }),
    }
}
