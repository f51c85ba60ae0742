//! The plan of the least stack and flash.
//!
//! A product holds one row. Each factor is transformed again for each entry of A, a quarter at a time.
//! It samples A even for a prepared key.

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Compact, Kernels, NttPoly, Quarter, for_each_accepted};
use pqseal_scheme::Error;

use super::margin::{KeyStack, Margin};
use super::sums::Sums;
use super::traits::{Plan, Product};
use crate::expand::MatrixA;
use crate::pieces::sample_entry;
use crate::set::Set;

pub enum Tiny {}

impl Plan for Tiny {
    type KeyStack<S: Set> = KeyStack<S, ()>;
    type Margin = Margin;
    type Workspace<S: Set> = Sums<S::L<Compact>, 0>;

    #[inline(never)]
    fn multiply<S: Set, P: Product<S>>(
        cpu: Backend,
        a_hat: &MatrixA<'_, S>,
        product: &mut P,
    ) -> Result<(), Error> {
        let mut sum = NttPoly::ZERO;
        for i in 0..S::P.k {
            product.start_row(i, &mut sum);
            for j in 0..S::P.l {
                if !add_times_entry(cpu, &mut sum, product, a_hat, (i, j)) {
                    return Err(Error::BadSignature);
                }
            }
            cpu.inverse(&mut sum.0);
            product.take_row(i, &mut sum.0);
        }
        Ok(())
    }
}

/// Returns whether the factor is valid.
#[inline(never)]
fn add_times_entry<S: Set>(
    cpu: Backend,
    sum: &mut NttPoly,
    product: &mut impl Product<S>,
    a_hat: &MatrixA<'_, S>,
    (i, j): (usize, usize),
) -> bool {
    let (mut quarter, mut valid) = (Quarter::ZERO, true);
    sample_entry::<S>(cpu, a_hat.rho, (i, j), |filled, candidates| {
        for_each_accepted(filled, candidates, |at, a| {
            if at % Quarter::LEN == 0 {
                quarter.start(at / Quarter::LEN);
                valid &= product.add_factor(j, &mut quarter);
                cpu.ntt_quarter(&mut quarter);
            }
            sum.0[at] = cpu.multiply_add(sum.0[at], a, quarter.values[at % Quarter::LEN]);
        })
    });
    valid
}
