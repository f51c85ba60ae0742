//! p248-smart and p4-unseeded: a block stops one step short of its generator, whose image is the
//! next alpha. P + s·Q is never above (0, 0), so no later block can backtrack.

use pqseal_isogeny::{Basis, Curve, Field, Point, Uint};

use super::{Block, Opened, Reader};
use crate::one_dim::basis;
use crate::one_dim::encoding::Part;
use crate::one_dim::models::Rooted;
use crate::rejection::{Checked, peek};

// Each stage is a function of its own, so that its temporaries leave the stack before the next.

#[inline(never)]
pub fn open<F: Field>(reader: &mut Reader<'_, F>) -> Checked<Opened<F>> {
    let mut rooted = reader.rooted_key();
    for index in 0..reader.family.blocks {
        advance(
            reader,
            peek(&read_block(reader, index, &rooted))?,
            &mut rooted,
        )?;
    }
    close_on_smart_basis(reader, &rooted)
}

#[inline(never)]
fn advance<F: Field>(
    reader: &mut Reader<'_, F>,
    block: &Block<F>,
    rooted: &mut Rooted<F>,
) -> Checked {
    *rooted = Rooted::new(&peek(&block.walk(reader.family, &mut []))?.remainder);
    (reader.record)(block)
}

#[inline(never)]
fn close_on_smart_basis<F: Field>(
    reader: &Reader<'_, F>,
    rooted: &Rooted<F>,
) -> Checked<Opened<F>> {
    close(
        reader,
        &rooted.curve,
        peek(&basis::smart(reader.family, rooted))?,
    )
}

#[inline(never)]
fn read_block<F: Field>(
    reader: &Reader<'_, F>,
    index: u32,
    rooted: &Rooted<F>,
) -> Checked<Block<F>> {
    let mut outcome = basis::smart(reader.family, rooted);
    let basis = outcome.as_mut().map_err(|failure| *failure)?;
    if index == 0 && !reader.flag(Part::Swap, 0) {
        core::mem::swap(&mut basis.p, &mut basis.q);
    }
    Ok(block(
        index,
        &rooted.curve,
        basis,
        &reader.integer(Part::Scalars, index),
    ))
}

pub fn block<F: Field>(index: u32, curve: &Curve<F>, basis: &Basis<F>, scalar: &Uint) -> Block<F> {
    let order = Uint::ONE.shifted_left(curve.field().modulus().two_power());
    Block {
        spare: 1,
        ..Block::forward(index, curve, curve.generator_vartime(basis, scalar, &order))
    }
}

/// Follows the dual of the challenge, which is written on `basis`.
#[inline(never)]
pub(super) fn close<F: Field>(
    reader: &Reader<'_, F>,
    curve: &Curve<F>,
    basis: &Basis<F>,
) -> Checked<Opened<F>> {
    // The families with this layout have challenges of degree 2^twos.
    let (twos, spare) = (
        reader.family.degree.twos,
        reader.family.full().twos - reader.family.degree.twos,
    );
    let kernel = curve.double(&dual_generator(reader, curve, basis), spare);
    let mut q = [curve.double(&basis.q, spare)];
    let quotient = curve.quotient_vartime(&kernel, twos, 0, &mut q, false);
    reader.close_backwards(&peek(&quotient)?.codomain, &q[0])
}

#[inline(never)]
fn dual_generator<F: Field>(
    reader: &Reader<'_, F>,
    curve: &Curve<F>,
    basis: &Basis<F>,
) -> Point<F> {
    let order = Uint::ONE.shifted_left(reader.family.degree.twos);
    curve.generator_vartime(basis, &reader.integer(Part::Dual, 0), &order)
}
