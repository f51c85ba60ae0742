//! The signature names two curves in the middle of the response, its hubs, so that its five
//! isogenies are independent. Each joint needs its own check against backtracking.

use pqseal_isogeny::{Basis, Curve, Field, Point};

use super::{Block, Opened, Reader, smart};
use crate::Rejection;
use crate::one_dim::basis;
use crate::one_dim::encoding::Part;
use crate::one_dim::models::{Rooted, j_invariant, meet};
use crate::rejection::{Checked, require};

/// key ← hub → · ← hub → · ← commitment.
pub fn open<F: Field>(reader: &mut Reader<'_, F>) -> Checked<Opened<F>> {
    let mut both_ways = |hub: u32| {
        let curve = Curve::new(reader.element(Part::Curves, 1 + hub));
        let mut follow = |side| {
            let kernel = Point::affine(reader.element(Part::Kernels, 2 * hub + side));
            let block = Block {
                reversed: side == 0,
                ..Block::forward(0, &curve, kernel)
            };
            reader.follow(&block, &mut [])
        };
        let (back, on) = (follow(0)?, follow(1)?);
        require(
            !back.first_kernel.same_vartime(&on.first_kernel),
            Rejection::Backtracking,
        )?;
        Ok::<_, Rejection>([back.codomain, on.codomain])
    };
    let ([start, left], [right, end]) = (both_ways(0)?, both_ways(1)?);
    let key = j_invariant(&Point::affine(reader.key().a()));
    require(
        j_invariant(&start.coefficient()).same_vartime(&key),
        Rejection::CurvesDiffer,
    )?;
    meet(&left.coefficient(), &right.coefficient())?;
    reader.close_forwards(&end)
}

/// key → · ← hub → · ← hub → commitment.
pub fn open_compressed<F: Field>(reader: &mut Reader<'_, F>) -> Checked<Opened<F>> {
    // Two kernels P + s·Q on one basis share their first step unless one s is odd and one even.
    let odd = |index| reader.integer(Part::Scalars, index).bit(0);
    require(
        odd(1) != odd(2) && odd(3) != reader.flag(Part::Dual, 0),
        Rejection::Backtracking,
    )?;

    let with_basis =
        |rooted: Rooted<F>| basis::smart(reader.family, &rooted).map(|basis| (rooted.curve, basis));
    let hub = |index| {
        with_basis(Rooted::new(&Point::affine(
            reader.element(Part::Alphas, index),
        )))
    };
    let (mut key, middle, last) = (with_basis(reader.rooted_key())?, hub(0)?, hub(1)?);
    key.1 = key.1.swapped_if_vartime(!reader.flag(Part::Swap, 0));
    let mut follow = |index, (curve, basis): &(Curve<F>, Basis<F>)| {
        let block = smart::block(index, curve, basis, &reader.integer(Part::Scalars, index));
        let quotient = reader.follow(
            &Block {
                reversed: index % 2 == 1,
                ..block
            },
            &mut [],
        );
        quotient.map(|quotient| quotient.codomain.coefficient())
    };
    let ends = [
        follow(0, &key)?,
        follow(1, &middle)?,
        follow(2, &middle)?,
        follow(3, &last)?,
    ];
    meet(&ends[0], &ends[1])?;
    meet(&ends[2], &ends[3])?;
    smart::close(reader, &last.0, &last.1)
}
