//! Isogenies of degree 3^n.
//!
//! A kernel x = k maps x to x·((k·x − 1)/(x − k))², which keeps (0, 0) in place. The codomain has
//! A + 2 = (1 − k)(1 + 3k)³/4k and A − 2 = (1 + k)(1 − 3k)³/4k.

use super::{Codomain, Curve, KernelError, Point, with_sum_times_difference};
use crate::Field;
use crate::strategy::{Pending, Strategy, places};

/// In Fp products: a tripling on the first curve and on a later one, and one image.
static STRATEGY: Strategy = Strategy::optimal(29, 32, 16);

impl<F: Field> Curve<F> {
    /// The isogeny whose kernel is `generator`, which must have order 3^n. Replaces `carried` with
    /// their images.
    pub fn three_quotient(
        &self,
        generator: &Point<F>,
        n: u32,
        carried: &mut [Point<F>],
    ) -> Codomain<F> {
        self.three_walk(generator, n, carried).0
    }

    /// [`Self::three_quotient`] for n ≥ 1, with a check of the generator's order.
    ///
    /// # Errors
    /// [`KernelError::WrongOrder`].
    pub fn three_quotient_vartime(
        &self,
        generator: &Point<F>,
        n: u32,
        carried: &mut [Point<F>],
    ) -> Result<Codomain<F>, KernelError> {
        let (codomain, first_kernel) = self.three_walk(generator, n, carried);
        let exact = self.has_order_three_vartime(&first_kernel);
        exact.then_some(codomain).ok_or(KernelError::WrongOrder)
    }

    /// Also returns the kernel of the first step.
    fn three_walk(
        &self,
        generator: &Point<F>,
        n: u32,
        carried: &mut [Point<F>],
    ) -> (Codomain<F>, Point<F>) {
        let mut room = places(generator, n);
        let mut pending = Pending::new(&mut room);
        let (mut codomain, mut first_kernel) = (Codomain::of(self), *generator);
        for step in 0..n {
            while let height = pending.top().1
                && height > 1
            {
                let lower = pending.split(&STRATEGY, height, step == 0);
                let c24 = (step > 0).then_some(&codomain.c24);
                pending
                    .descend(lower)
                    .triple_in_place(&codomain.a24, c24, height - lower);
            }
            let kernel = pending.top().0;
            if step == 0 {
                first_kernel = kernel;
            }
            let spread = kernel.spread();
            for point in pending.step(1).chain(carried.iter_mut()) {
                let before = *point;
                with_sum_times_difference(&spread, &point.spread(), |top, bottom| {
                    point.x.set_product(top, &before.x);
                    point.z.set_product(bottom, &before.z);
                });
            }
            codomain = three_codomain(&kernel);
        }
        (codomain, first_kernel)
    }
}

fn three_codomain<F: Field>(kernel: &Point<F>) -> Codomain<F> {
    let (xx, zz) = (kernel.x.square(), kernel.z.square());
    let two_xz = kernel.x.plus(&kernel.z).square() - xx - zz;
    let (three_xx, six_xz) = (xx.times_small(3, 0), two_xz.times_small(3, 0));
    // (Z ∓ X)(Z ± 3X) = narrow ± 2XZ, and (Z ± 3X)² = wide ± 6XZ.
    let (narrow, wide) = (zz - three_xx, zz + three_xx.times_small(3, 0));
    let plus = narrow.plus(&two_xz).times(&wide.plus(&six_xz));
    let minus = narrow.minus(&two_xz).times(&wide.minus(&six_xz));
    Codomain {
        a24: plus,
        c24: plus - minus,
    }
}
