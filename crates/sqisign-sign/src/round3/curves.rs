//! The curve side: chains, bases and coordinates.

use pqseal_cpu::array::Mapped;
use pqseal_cpu::declassify;
use pqseal_isogeny::{Basis, Curve, Engine, Factor, Field, Fp, Fp2, Point, Uint};
use pqseal_sqisign_verify::round3::basis::{from_hint, honest_hint_vartime};

use super::ideals::{Ideals, Route};
use super::matrix::Matrix;
use super::parameters::Parameters;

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

pub struct Curves<'a, E: Engine> {
    pub level: &'a Parameters,
    /// Where the routes come from.
    pub ideals: &'a dyn Ideals,
    engine: E,
    /// E0.
    start: Curve<E::Field>,
    /// (P0, Q0).
    basis: Basis<E::Field>,
}

impl<'a, F: Field, E: Engine<Field = F>> Curves<'a, E> {
    #[inline(never)]
    pub fn new(engine: E, level: &'a Parameters, ideals: &'a dyn Ideals) -> Self {
        let field = engine.field();
        let part = |k: usize| Fp::new(field, &Uint::from_hex_vartime(level.constants.basis[k]));
        let [p, q, difference] =
            [0, 2, 4].mapped(|k| Point::affine(Fp2::new(part(k), part(k + 1))));
        Self {
            level,
            ideals,
            engine,
            start: Curve::new(Fp2::zero(field)),
            basis: Basis { p, q, difference },
        }
    }

    /// The multiple of (P0, Q0) that has order 2^`bits`.
    #[inline(never)]
    pub fn start_basis(&self, bits: u32) -> Basis<F> {
        let (times, [p, q, difference]) =
            (self.level.modulus.two_power() - bits, points(&self.basis));
        let mut pair = [p, q];
        self.engine.double_both(&self.start, &mut pair, times);
        let ([p, q], difference) = (pair, self.start.double(&difference, times));
        Basis { p, q, difference }
    }

    /// `basis`·`matrix` on E0, for the low `bits` bits of the matrix.
    #[inline(never)]
    pub fn combine(&self, basis: &Basis<F>, matrix: &Matrix, bits: u32) -> [Point<F>; 2] {
        let scalars = matrix
            .columns()
            .mapped(|column| column.mapped_ref(Uint::from));
        self.engine.combine_both(&self.start, basis, &scalars, bits)
    }

    /// The end of a route, and where it takes two or three points of E0.
    /// With the search for the route, this is IdealToIsogeny, Algorithm 4.150.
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
        Some(factors.ok()?.mapped_ref(Codomain::new))
    }

    /// For a curve that the output names: its hint, and the matrix that takes the verifier's basis
    /// of order 2^`bits` to the images, up to sign.
    #[inline(never)]
    pub fn publish(&self, codomain: &Codomain<F>, bits: u32) -> Option<(u8, Matrix)> {
        // Public: the key's curve, or one of the two that a verifier reads or computes.
        let curve = declassify(codomain.curve);
        let hint = honest_hint_vartime(&curve).ok()?;
        let basis = from_hint(self.engine, &curve, hint, bits).ok()?;
        let [[a, b], [c, d]] = self
            .engine
            .coordinates(&curve, &basis, &codomain.images, bits);
        Some((hint, Matrix([a, b, c, d].mapped_ref(Into::into))))
    }
}
