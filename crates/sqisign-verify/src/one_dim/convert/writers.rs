//! One writer for each layout.

use pqseal_isogeny::{Basis, Curve, Field, Fp2, Point, Uint};

use super::logarithm::{multiple, slope};
use super::path::{Kernel, Path};
use crate::Rejection::{Backtracking, KernelOrder, SamplingBound};
use crate::one_dim::basis::{self, has_small_x};
use crate::one_dim::encoding::{Layout, Part, Shape, Spec};
use crate::one_dim::family::{Family, Order};
use crate::one_dim::layouts::{Block, Reader, smart};
use crate::one_dim::models::{Models, Rooted};
use crate::rejection::{Checked, require};

/// Writes the key and signature for `path`, which ends where the challenge from `commitment` with
/// the kernel `hashed` does. A key that is already an `alpha` stays the same one.
pub(in crate::one_dim) fn write<F: Field>(
    spec: &Spec<'_>,
    path: &Path<'_, F>,
    alpha: Option<Fp2<F>>,
    commitment: &Curve<F>,
    hashed: &Point<F>,
    key: &mut [u8],
    signature: &mut [u8],
) -> Checked {
    let family = spec.family;
    let rooted = write_key(spec, &path.key, alpha, key)?;
    signature.fill(0);
    let challenge = Kernel {
        curve: *commitment,
        generator: *hashed,
        order: family.degree,
    };
    let dual = || challenge.dual(family)?.moved_to(&path.end);
    let mut writer = Writer {
        family,
        shape: spec.signature(),
        bytes: signature,
    };
    match spec.layout {
        Layout::Pushed => writer.pushed(path, &dual()?)?,
        Layout::Smart => writer.smart(path, rooted, &dual()?)?,
        Layout::Seeded => writer.seeded(path, &dual()?)?,
        Layout::Uncompressed => writer.kernels(0, path.kernels())?,
        Layout::Parallel => writer.parallel(path)?,
        Layout::ParallelCompressed => writer.parallel_compressed(path, &rooted, &dual()?)?,
    }
    if spec.layout.sends_commitment() {
        writer.element(Part::Curves, 0, &commitment.a());
        return Ok(());
    }
    // With r = 1, the verifier hands back the point that r must take to the hashed one.
    writer.integer(Part::Multiple, 0, &Uint::ONE);
    let opened = spec.layout.open()(&mut Reader::new(
        spec,
        commitment.field(),
        key,
        writer.bytes,
        &mut |_| Ok(()),
    )?)?;
    writer.integer(Part::Multiple, 0, &multiple(&challenge, &opened.expected)?);
    Ok(())
}

pub(super) fn write_key<F: Field>(
    spec: &Spec<'_>,
    curve: &Curve<F>,
    alpha: Option<Fp2<F>>,
    key: &mut [u8],
) -> Checked<Rooted<F>> {
    let rooted = match alpha {
        Some(alpha) => Rooted {
            curve: *curve,
            alpha,
        },
        None => with_alpha(spec.family, curve)?,
    };
    let element = if spec.key_form == Part::Alphas {
        rooted.alpha
    } else {
        curve.a()
    };
    spec.key().write_element(key, spec.key_form, 0, &element);
    Ok(rooted)
}

fn with_alpha<F: Field>(family: &Family, curve: &Curve<F>) -> Checked<Rooted<F>> {
    Ok(Rooted::from_root(
        curve,
        &family.root(&curve.discriminant())?,
    ))
}

/// Reverses `before`, and moves it and `after` to the model of their common curve on which neither
/// is above (0, 0).
fn hub<F: Field>(
    family: &Family,
    before: &Kernel<F>,
    after: &Kernel<F>,
) -> Checked<[Kernel<F>; 2]> {
    let back = before.dual(family)?;
    let off_origin = |k: &Kernel<F>| {
        k.order
            .two_foot(&k.curve, &k.generator)
            .is_some_and(|foot| !foot.x.is_zero_vartime())
    };
    for square in Models::of(&back.curve)?.squares {
        let curve = Curve::new(family.root(&square)?);
        let pair = [back.moved_to(&curve)?, after.moved_to(&curve)?];
        if pair.iter().all(off_origin) {
            return Ok(pair);
        }
    }
    Err(KernelOrder)
}

struct Writer<'a> {
    family: &'a Family,
    shape: Shape<'a>,
    bytes: &'a mut [u8],
}

impl Writer<'_> {
    fn integer(&mut self, part: Part, index: u32, value: &Uint) {
        self.shape.write_integer(self.bytes, part, index, value);
    }

    fn element<F: Field>(&mut self, part: Part, index: u32, value: &Fp2<F>) {
        self.shape.write_element(self.bytes, part, index, value);
    }

    /// Writes the scalar of a block or of the dual. Only the first block can say that it swapped.
    fn scalar(&mut self, part: Part, index: u32, (scalar, swapped): (Uint, bool)) -> Checked {
        self.integer(part, index, &scalar);
        if (part, index) != (Part::Scalars, 0) {
            return require(!swapped, Backtracking);
        }
        let flag = swapped == (self.shape.layout == Layout::Seeded);
        self.integer(Part::Swap, 0, &Uint::new(flag.into()));
        Ok(())
    }

    fn kernels<F: Field>(&mut self, first: u32, kernels: &[Kernel<F>]) -> Checked {
        for (index, kernel) in (first..).zip(kernels) {
            self.element(
                Part::Kernels,
                index,
                &kernel.generator.to_affine_vartime().ok_or(KernelOrder)?,
            );
        }
        Ok(())
    }

    fn pushed<F: Field>(&mut self, path: &Path<'_, F>, dual: &Kernel<F>) -> Checked {
        let (family, mut pushed) = (self.family, None::<[Point<F>; 1]>);
        for (index, kernel) in (0..).zip(path.kernels()) {
            let basis = match pushed {
                Some([q]) => basis::complete(family, &kernel.curve, q)?,
                None => basis::scan_key(family, &kernel.curve)?,
            };
            let (scalar, swapped) = slope(kernel, &basis, &|point| *point)?;
            self.scalar(Part::Scalars, index, (scalar, swapped))?;
            let carried = pushed.insert([basis.swapped_if_vartime(swapped).q]);
            Block::forward(index, &kernel.curve, kernel.generator).walk(family, carried)?;
        }

        let normal = Models::of(&path.end)?.normal_form(family)?;
        let dual = dual.moved_to(&normal.curve)?;
        let (curve, Order { twos, threes }) = (&dual.curve, family.degree);
        let (basis, mut select) = (basis::scan_normal(family, &normal)?, 0);
        let parts = [
            (Part::Dual, Order::new(twos, 0)),
            (Part::DualThree, Order::new(0, threes)),
        ];
        for (bit, (part, order)) in parts
            .into_iter()
            .take(if threes > 0 { 2 } else { 1 })
            .enumerate()
        {
            let clear = |point: &Point<F>| {
                curve.triple(
                    &curve.double(point, twos - order.twos),
                    threes - order.threes,
                )
            };
            let kernel = Kernel {
                generator: clear(&dual.generator),
                order,
                ..dual
            };
            let (scalar, swapped) = slope(&kernel, &basis, &clear)?;
            self.integer(part, 0, &scalar);
            select |= u64::from(!swapped) << bit;
        }
        self.integer(Part::Select, 0, &Uint::new(select));
        Ok(())
    }

    /// Writes the scalar of `kernel` on a smart basis, and returns it with the basis in its order.
    /// Its top bit, which only chooses between alpha and 1/alpha, stays 0.
    fn smart_scalar<F: Field>(
        &mut self,
        part: Part,
        index: u32,
        rooted: &Rooted<F>,
        kernel: &Kernel<F>,
    ) -> Checked<(Basis<F>, Uint)> {
        let (basis, spare) = (
            basis::smart(self.family, rooted)?,
            self.family.full().twos - kernel.order.twos,
        );
        let (scalar, swapped) = slope(kernel, &basis, &|point| kernel.curve.double(point, spare))?;
        self.scalar(part, index, (scalar, swapped))?;
        Ok((basis.swapped_if_vartime(swapped), scalar))
    }

    fn smart<F: Field>(
        &mut self,
        path: &Path<'_, F>,
        mut rooted: Rooted<F>,
        dual: &Kernel<F>,
    ) -> Checked {
        for (index, kernel) in (0..).zip(path.kernels()) {
            let (basis, scalar) = self.smart_scalar(Part::Scalars, index, &rooted, kernel)?;
            let quotient =
                smart::block(index, &rooted.curve, &basis, &scalar).walk(self.family, &mut [])?;
            rooted = Rooted::new(&quotient.remainder);
        }
        self.smart_scalar(Part::Dual, 0, &rooted, dual).map(drop)
    }

    fn seeded<F: Field>(&mut self, path: &Path<'_, F>, dual: &Kernel<F>) -> Checked {
        let family = self.family;
        for (index, kernel) in (0..).zip(path.kernels().iter().chain([dual])) {
            let (u, v) = smallest_seeds(family, kernel)?;
            self.integer(Part::Seeds, 2 * index, &Uint::new(u.into()));
            self.integer(Part::Seeds, 2 * index + 1, &Uint::new(v.into()));
            let basis = basis::seeded(family, &kernel.curve, u, v)?;
            let found = slope(kernel, &basis, &|point| {
                family.clear(&kernel.curve, point, kernel.order)
            })?;
            let (part, index) = if index < family.blocks {
                (Part::Scalars, index)
            } else {
                (Part::Dual, 0)
            };
            self.scalar(part, index, found)?;
        }
        Ok(())
    }

    fn parallel<F: Field>(&mut self, path: &Path<'_, F>) -> Checked {
        for (index, [before, after]) in (0..).zip(path.kernels().as_chunks().0) {
            let pair = hub(self.family, before, after)?;
            self.element(Part::Curves, 1 + index, &pair[0].curve.a());
            self.kernels(2 * index, &pair)?;
        }
        Ok(())
    }

    fn parallel_compressed<F: Field>(
        &mut self,
        path: &Path<'_, F>,
        key: &Rooted<F>,
        dual: &Kernel<F>,
    ) -> Checked {
        let [first, second, third, fourth] = path.kernels() else {
            return Err(KernelOrder);
        };
        self.smart_scalar(Part::Scalars, 0, key, first)?;
        let hubs = [
            (second, third, (Part::Scalars, 2)),
            (fourth, dual, (Part::Dual, 0)),
        ];
        for (index, (before, after, (part, onward))) in (0..).zip(hubs) {
            let [back, on] = hub(self.family, before, after)?;
            let rooted = with_alpha(self.family, &back.curve)?;
            self.element(Part::Alphas, index, &rooted.alpha);
            self.smart_scalar(Part::Scalars, 2 * index + 1, &rooted, &back)?;
            self.smart_scalar(part, onward, &rooted, &on)?;
        }
        Ok(())
    }
}

/// The least v whose Q is above (0, 0), and then the least u. If the order has a factor 3, Q must
/// also be independent of the kernel there, and P of Q.
fn smallest_seeds<F: Field>(family: &Family, kernel: &Kernel<F>) -> Checked<(u32, u32)> {
    let Kernel {
        curve,
        generator,
        order,
    } = kernel;
    let alpha = with_alpha(family, curve)?.alpha;
    let foot = |x| order.three_foot(curve, &family.clear_small(curve, x, *order));
    let apart = |a: Point<F>, b: Point<F>| !a.z.is_zero_vartime() && !a.same_vartime(&b);
    let v = (2..256)
        .filter(|&v| {
            has_small_x(curve, (v, 0))
                && !(Fp2::small(curve.field(), v, 0) - alpha).is_square_vartime()
        })
        .find(|&v| order.threes == 0 || apart(foot((v, 0)), order.three_foot(curve, generator)))
        .ok_or(SamplingBound)?;
    let u = basis::seed_table(family)
        .position(|t| {
            has_small_x(curve, (t, 1)) && (order.threes == 0 || apart(foot((t, 1)), foot((v, 0))))
        })
        .ok_or(SamplingBound)?;
    Ok((u as u32, v))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::one_dim::P7_SEEDED;

    #[test]
    fn only_the_first_block_may_swap_its_basis() {
        let (shape, bytes) = (P7_SEEDED.spec.signature(), &mut [0; 175]);
        let mut writer = Writer {
            family: P7_SEEDED.spec.family,
            shape,
            bytes,
        };
        let mut swapped = |index| writer.scalar(Part::Scalars, index, (Uint::ZERO, true));
        assert_eq!([swapped(0), swapped(1)], [Ok(()), Err(Backtracking)]);
    }
}
