//! Isogenies of degree 2^n, as steps of degree 4 and, for an odd n, a last step of degree 2.
//!
//! The model of the codomain is part of the signature formats. A kernel x = k ≠ 0 of order 2 maps
//! x to x·(k·x − 1)/(x − k) on the curve with A = 2 − 4k², and a step of degree 4 is exactly two
//! of those. After any chain, the way back begins with (0, 0).

use core::convert::Infallible;
use core::fmt;

use super::{Codomain, Curve, Point, Spread, with_sum_times_difference};
use crate::strategy::{Pending, Strategy, places};
use crate::{Field, Fp2, Loose};

/// In Fp products: two doublings on the first curve and on a later one, and one image.
static STRATEGY: Strategy = Strategy::optimal(26, 32, 22);

/// Why a point does not generate the kernel that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KernelError {
    /// Its order is not the stated one.
    WrongOrder,
    /// It is above (0, 0), so the isogeny would undo the step that led to the curve.
    Backtracks,
}

impl fmt::Display for KernelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongOrder => "the kernel does not have the stated order",
            Self::Backtracks => "the kernel is above (0, 0), which leads back",
        })
    }
}

impl core::error::Error for KernelError {}

/// The end of a chain of degree 2^n.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Quotient<F: Field> {
    /// The last curve.
    pub codomain: Codomain<F>,
    /// The point of order 2 in the kernel, on the first curve.
    pub first_kernel: Point<F>,
    /// The image of the generator, whose order is 2^spare.
    pub remainder: Point<F>,
}

impl<F: Field> Curve<F> {
    /// The isogeny of degree 2^n, n ≥ 2, whose kernel is 2^spare · `generator`. Replaces `carried`
    /// with their images.
    ///
    /// The generator must have order 2^(n + spare) and must not be above (0, 0).
    pub fn quotient(
        &self,
        generator: &Point<F>,
        n: u32,
        spare: u32,
        carried: &mut [Point<F>],
    ) -> Quotient<F> {
        let Ok(quotient) = self.walk(generator, n, spare, carried, |_| Ok::<_, Infallible>(false));
        quotient
    }

    /// [`Self::quotient`] for any generator: its order is checked, and it may be above (0, 0) if
    /// `may_backtrack`.
    ///
    /// # Errors
    /// [`KernelError::WrongOrder`] or [`KernelError::Backtracks`].
    #[inline(never)]
    pub fn quotient_vartime(
        &self,
        generator: &Point<F>,
        n: u32,
        spare: u32,
        carried: &mut [Point<F>],
        may_backtrack: bool,
    ) -> Result<Quotient<F>, KernelError> {
        if n < 2 {
            return Err(KernelError::WrongOrder);
        }
        self.walk(generator, n, spare, carried, |point| {
            self.is_origin_vartime(point, may_backtrack)
        })
    }

    /// Checks the first `kernel` of a chain, and tells whether it is (0, 0).
    pub(crate) fn is_origin_vartime(
        &self,
        kernel: &Point<F>,
        may_backtrack: bool,
    ) -> Result<bool, KernelError> {
        match kernel.x.is_zero_vartime() {
            _ if !self.has_order_two_vartime(kernel) => Err(KernelError::WrongOrder),
            true if !may_backtrack => Err(KernelError::Backtracks),
            at_origin => Ok(at_origin),
        }
    }

    /// `is_origin` judges the kernel's point of order 2.
    #[inline(never)]
    fn walk<E>(
        &self,
        generator: &Point<F>,
        n: u32,
        spare: u32,
        carried: &mut [Point<F>],
        is_origin: impl Fn(&Point<F>) -> Result<bool, E>,
    ) -> Result<Quotient<F>, E> {
        let mut room = places(generator, n + spare);
        let mut pending = Pending::new(&mut room);
        let (mut codomain, mut first_kernel, mut left) = (Codomain::of(self), *generator, n);
        while left > 0 {
            let (first, size) = (left == n, left.min(2));
            while let height = pending.top().1
                && height > size
            {
                let lower = left.min(2 * pending.split(&STRATEGY, height.div_ceil(2), first));
                let c24 = (!first).then_some(&codomain.c24);
                pending
                    .descend(lower)
                    .double_in_place(&codomain.a24, c24, height - lower);
            }
            let kernel = pending.top().0;
            if first {
                first_kernel = self.double(&kernel, size - 1);
            }
            let points = pending.step(size).chain(carried.iter_mut());
            left -= size;
            if first && is_origin(&first_kernel)? {
                codomain = self.origin_step_vartime(&kernel, points);
            } else if size == 1 {
                codomain = two_step(&kernel, points);
            } else {
                let zz = four_step(&kernel, points);
                // Half of the curves are never doubled on, and need no coefficient.
                if left == 0 || pending.top().1 > left.min(2) {
                    four_codomain(&mut codomain, &kernel, &zz);
                }
            }
        }
        let remainder = if spare > 0 {
            pending.top().0
        } else {
            Point::infinity(self.field())
        };
        Ok(Quotient {
            codomain,
            first_kernel,
            remainder,
        })
    }

    /// The step of degree 4 whose kernel x = e = ±1 is above (0, 0):
    /// x ↦ (x + e)²·(x² + A·x + 1) / ((A − 2e)·x·(x − e)²), onto A' = 2(6 + e·A)/(2 − e·A).
    #[cold]
    fn origin_step_vartime<'a>(
        &self,
        kernel: &Point<F>,
        points: impl Iterator<Item = &'a mut Point<F>>,
    ) -> Codomain<F>
    where
        F: 'a,
    {
        let positive = kernel.x == kernel.z;
        let times_e = |value: Fp2<F>| if positive { value } else { -value };
        let two = Fp2::small(self.field(), 2, 0);
        let scale = self.a - times_e(two);
        for point in points {
            let (ez, xz) = (times_e(point.z), point.x * point.z);
            let (above, below, tail) = (
                point.x.plus(&ez).square(),
                point.x.minus(&ez).square(),
                scale * xz,
            );
            *point = Point {
                x: above.times(&above.plus(&tail)),
                z: below * tail,
            };
        }
        Codomain {
            a24: two.double(),
            c24: two - times_e(self.a),
        }
    }
}

#[inline(never)]
fn two_step<'a, F: Field + 'a>(
    kernel: &Point<F>,
    points: impl Iterator<Item = &'a mut Point<F>>,
) -> Codomain<F> {
    let spread = kernel.spread();
    for point in points {
        let [sum, difference] = &point.spread();
        let (u, v) = (&spread[0].times(difference), &spread[1].times(sum));
        *point = Point {
            x: point.x.times(&u.plus(v)),
            z: point.z.times(&u.minus(v)),
        };
    }
    let c24 = kernel.z.square();
    Codomain {
        a24: c24 - kernel.x.square(),
        c24,
    }
}

/// (A + 2)/4 = (Z⁴ − X⁴)/Z⁴.
#[inline(never)]
fn four_codomain<F: Field>(codomain: &mut Codomain<F>, kernel: &Point<F>, zz: &Fp2<F>) {
    codomain.c24 = zz.square();
    codomain.a24 = codomain.c24 - kernel.x.square().square();
}

/// Returns Z² of the kernel.
#[inline(always)]
fn four_step<'a, F: Field + 'a>(
    kernel: &Point<F>,
    points: impl Iterator<Item = &'a mut Point<F>>,
) -> Fp2<F> {
    let spread = kernel.spread();
    let zz = kernel.z.square();
    let twice = zz.double();
    let four_zz = twice.plus(&twice);
    for point in points {
        four_image(point, &spread, &four_zz);
    }
    zz
}

#[inline(never)]
fn four_image<F: Field>(point: &mut Point<F>, kernel: &Spread<F>, four_zz: &Loose<F>) {
    let spread = point.spread();
    let both = spread[0].times(&spread[1]);
    with_sum_times_difference(&spread, kernel, |top, bottom| {
        let mixed = both.times(four_zz);
        let above = mixed.plus(top);
        let below = mixed.minus(bottom);
        point.x.set_product(top, &above);
        point.z.set_product(bottom, &below);
    });
}
