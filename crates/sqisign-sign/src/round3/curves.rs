//! The curve side: chains, bases and coordinates.

use pqseal_cpu::declassify;
use pqseal_isogeny::{Basis, Curve, Factor, Field, Fp, Fp2, Point, Scalar};
use pqseal_sqisign_verify::round3::basis::{from_hint, honest_hint_vartime};

use super::ideals::Route;
use super::matrix::{Matrix, from_uint, to_uint};
use super::parameters::{Parameters, from_hex};

/// A curve in its canonical model, with the images of some points.
pub struct Codomain<F: Field> {
    pub curve: Curve<F>,
    /// All three only if a whole basis was mapped.
    pub images: Basis<F>,
}

impl<F: Field> Codomain<F> {
    fn new(factor: &Factor<F>) -> Self {
        let (curve, [p, q, difference]) = factor.canonical();
        Self {
            curve,
            images: Basis { p, q, difference },
        }
    }
}

pub fn points<F: Field>(basis: &Basis<F>) -> [Point<F>; 3] {
    [basis.p, basis.q, basis.difference]
}

pub struct Curves<'a, F: Field> {
    pub level: &'a Parameters,
    engine: Scalar<F, 24>,
    /// E0.
    start: Curve<F>,
    /// (P0, Q0).
    basis: Basis<F>,
}

impl<'a, F: Field> Curves<'a, F> {
    #[inline(never)]
    pub fn new(field: F, level: &'a Parameters) -> Self {
        let part = |k: usize| Fp::new(field, &to_uint(&from_hex(level.constants.basis[k])));
        let [p, q, difference] = [0, 2, 4].map(|k| Point::affine(Fp2::new(part(k), part(k + 1))));
        Self {
            level,
            engine: Scalar(field),
            start: Curve::new(Fp2::zero(field)),
            basis: Basis { p, q, difference },
        }
    }

    /// The multiple of (P0, Q0) that has order 2^`bits`.
    #[inline(never)]
    pub fn start_basis(&self, bits: u32) -> Basis<F> {
        let times = self.level.modulus.two_power() - bits;
        let [p, q, difference] = points(&self.basis).map(|point| self.start.double(&point, times));
        Basis { p, q, difference }
    }

    /// `basis`·`matrix` on E0, for the low `bits` bits of the matrix.
    #[inline(never)]
    pub fn combine(&self, basis: &Basis<F>, matrix: &Matrix, bits: u32) -> [Point<F>; 2] {
        matrix
            .columns()
            .map(|[m, n]| self.start.combine(basis, &to_uint(&m), &to_uint(&n), bits))
    }

    /// The end of a route, and where it takes two or three points of E0.
    #[inline(never)]
    pub fn follow(&self, route: &Route, carried: &[Point<F>]) -> Option<Codomain<F>> {
        let f = self.level.modulus.two_power();
        let [r, s] = self.combine(&self.basis, &route.kernel, f - 1);
        let generators = [[r, self.basis.p], [s, self.basis.q]];
        let factors =
            self.engine
                .split_chain_carrying([&self.start; 2], &generators, f - 2, carried);
        Some(Codomain::new(&factors.ok()?[1]))
    }

    /// The challenge's curve and the auxiliary one, with the images of the commitment's basis.
    /// `far` has the images of that basis under σ/q.
    #[inline(never)]
    pub fn split(&self, commitment: &Codomain<F>, far: &Codomain<F>) -> Option<[Codomain<F>; 2]> {
        let (curves, basis) = ([&commitment.curve, &far.curve], &commitment.images);
        let generators = [[basis.p, far.images.p], [basis.q, far.images.q]];
        let factors =
            self.engine
                .split_chain_carrying(curves, &generators, self.level.n, &points(basis));
        Some(factors.ok()?.each_ref().map(Codomain::new))
    }

    /// For a curve that the output names: its hint, and the matrix that takes the verifier's basis
    /// of order 2^`bits` to the images, up to sign.
    #[inline(never)]
    pub fn publish(&self, codomain: &Codomain<F>, bits: u32) -> Option<(u8, Matrix)> {
        // Public: the key's curve, or one of the two that a verifier reads or computes.
        let curve = declassify(codomain.curve);
        let hint = honest_hint_vartime(&curve).ok()?;
        let basis = from_hint(self.engine, &curve, hint, bits).ok()?;
        let [[a, b], [c, d]] = curve.coordinates(&basis, &codomain.images, bits);
        Some((hint, Matrix([a, b, c, d].each_ref().map(from_uint))))
    }
}
