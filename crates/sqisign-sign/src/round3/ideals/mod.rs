//! The quaternion side. It hands the curves nothing but matrices.
//!
//! Each number carries the bound of its own step, which decides its cost. The capacity only has to
//! cover the widest step, so levels III and V share all but the inner loops of their searches.

#[cfg(test)]
mod census;

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_cpu::declassify;
use pqseal_ct_lattice4::Plan;
use pqseal_isogeny::Prime;
use pqseal_isogeny::primes::{P324, P500, P664};
use pqseal_quaternion::{
    Algebra, Bounded, Choice, Element, FailureBound, Ideal, InertIdeal, PrimeNorm, Qlapoti,
    RepresentInteger, width,
};
use rand_core::CryptoRng;
use subtle::ConditionallySelectable;

use super::matrix::{Matrix, Scalar, is_odd};
use super::parameters::{Method, Parameters, from_hex};

/// For each search. A signature makes seven.
const BOUND: FailureBound = FailureBound::from_bits(BOUND_BITS);
const BOUND_BITS: u8 = 68;

/// N, x and y of an [`InertIdeal`].
pub type Triple = [Scalar; 3];

/// How a chain from E0 × E0 computes the isogeny φ of an ideal, on a basis B of E0.
pub struct Route {
    /// The chain's generators are (B·`kernel`, B).
    pub kernel: Matrix,
    /// On its second factor, (B, 0) becomes φ(B·`twist`).
    pub twist: Matrix,
}

/// The isogeny σ from the commitment's curve: the response, of degree q, and then a random isogeny
/// of degree 2^n − q.
pub struct Response {
    /// To the end of σ.
    pub route: Route,
    /// For the commitment ψ and the φ of that route, σ(ψ(B))/q = φ(B·`link`).
    pub link: Matrix,
}

/// What a route is for.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// A seed's key is the first of its classes that this search solves, so its candidates are fixed.
    NewKey,
    Other,
}

/// Each operation gives `None` if a search fails or an ideal is malformed.
pub trait Ideals {
    /// A small ideal of prime norm in a random class. UniformO0ClassSampling, Algorithm 4.81.
    fn random(&self, level: &Parameters, method: Method, rng: &mut dyn CryptoRng)
    -> Option<Triple>;

    /// IdealToIsogenyNormEquation, Algorithm 4.149, and the matrices of its answer.
    fn route(
        &self,
        level: &Parameters,
        method: Method,
        purpose: Purpose,
        ideal: &Triple,
    ) -> Option<Route>;

    /// `kernel` has the coordinates of the challenge's kernel, pulled back to E0 by `secret`.
    /// SampleQuaternionResponse, Algorithm 3.18, and the ideals of HDResponse, Algorithm 3.21.
    fn respond(
        &self,
        level: &Parameters,
        method: Method,
        secret_and_commitment: [&Triple; 2],
        kernel: &[Scalar; 2],
        rng: &mut dyn CryptoRng,
    ) -> Option<Response>;
}

/// A class has a prime norm of this size unless it has a very short element.
const fn norm_bits(p_bits: u32) -> u32 {
    p_bits.div_ceil(2) + BOUND_BITS as u32 / 2 + 12
}

/// The norm of the element from which an auxiliary ideal comes.
const fn target_bits(p_bits: u32) -> u32 {
    p_bits + 21
}

/// `L` limbs for any number, `W` for a prime near sqrt(p), and `R` for one near p.
pub struct Widths<const L: usize, const W: usize, const R: usize>;

impl<const L: usize, const W: usize, const R: usize> Widths<L, W, R> {
    pub const NEW: Self = Self;
}

macro_rules! widths {
    ($prime:ident, $capacity:expr) => {
        Widths<
            $capacity,
            { width(norm_bits($prime::MODULUS.bits())) },
            { width(target_bits($prime::MODULUS.bits())) },
        >
    };
}

/// The widest step reduces an ideal whose norm is a prime norm times a degree of `n` bits, or times
/// another prime norm.
const fn capacity(p_bits: u32, n: u32) -> usize {
    let prime = norm_bits(p_bits);
    Plan::ideal(p_bits, prime + if n > prime { n } else { prime } + 1).limbs()
}

const SMALL: usize = capacity(P324::MODULUS.bits(), 196);
const LARGE: usize = capacity(P664::MODULUS.bits(), 400);

pub type Widths1 = widths!(P324, SMALL);
pub type Widths3 = widths!(P500, LARGE);
pub type Widths5 = widths!(P664, LARGE);

fn succeeded(valid: Choice) -> Option<()> {
    // Public: whether an attempt fails, which is negligibly rare with a valid key.
    (declassify(valid.unwrap_u8()) == 1).then_some(())
}

/// A level's algebra, and how to search in it.
struct Quaternions<'a, const L: usize, const W: usize> {
    level: &'a Parameters,
    method: Method,
    algebra: Algebra<L>,
}

impl<'a, const L: usize, const W: usize> Quaternions<'a, L, W> {
    fn new(level: &'a Parameters, method: Method) -> Option<Self> {
        let algebra = Algebra::new(&level.p().resize()).ok()?;
        Some(Self {
            level,
            method,
            algebra,
        })
    }

    fn inert(&self, triple: &Triple) -> InertIdeal<L> {
        let bits = norm_bits(self.level.modulus.bits());
        InertIdeal::new(
            &self.algebra,
            &triple.mapped_ref(|part| Bounded::new(part, bits)),
        )
    }

    fn action(&self, element: &Element<L>) -> Matrix {
        self.level
            .action(&element.numerator.mapped_ref(Bounded::to_int_wrapping))
    }

    /// The norm only has to be coprime to the others, which is checked where it matters, so one round
    /// of Miller and Rabin's test is enough.
    fn prime_norm(&self) -> Option<PrimeNorm> {
        let bits = norm_bits(self.level.modulus.bits());
        let search = PrimeNorm::new_on(self.method.backend, bits, BOUND).ok()?;
        Some(search.with_confirmation(FailureBound::from_bits(0)))
    }

    fn qlapoti(&self, purpose: Purpose) -> Option<Qlapoti<L>> {
        let e = self.level.modulus.two_power() - 2;
        let search = Qlapoti::new_on(self.method.backend, &self.algebra, e, BOUND).ok()?;
        match purpose {
            Purpose::NewKey => search.with_least_gammas(self.level.key_gammas).ok(),
            Purpose::Other => Some(search),
        }
    }

    fn represent_integer(&self) -> Option<RepresentInteger<L>> {
        let bits = target_bits(self.level.modulus.bits());
        RepresentInteger::new_on(self.method.backend, &self.algebra, 1, bits, BOUND).ok()
    }

    /// An ideal of the mixing norm in a random class.
    fn random_class(&self, rng: &mut dyn CryptoRng) -> Ideal<L> {
        let bits = self.level.modulus.bits() + 2 * self.level.lambda;
        let parts = (self.level.constants.mixing_ideal)
            .mapped(|hex| Bounded::new(&from_hex::<L>(hex), bits));
        InertIdeal::new(&self.algebra, &parts)
            .randomised(rng)
            .to_ideal()
    }

    /// An equivalent ideal of prime norm. EquivalentCoprimeIdeal, Algorithm 4.79.
    #[inline(never)]
    fn prime_ideal(&self, ideal: &Ideal<L>, rng: &mut dyn CryptoRng) -> Option<InertIdeal<L>> {
        let bits = norm_bits(self.level.modulus.bits());
        let search = self.prime_norm()?;
        let delta = search.solve_at::<L, W>(self.method.pace, ideal, rng);
        let small = InertIdeal::equivalent_to(ideal, &delta, bits);
        succeeded(small.is_valid()).map(|()| small)
    }

    /// For an ideal of odd norm N. With β1 and β2 in it whose degrees add up to 2^(f − 2), Kani's
    /// lemma gives the kernel of β1·conj(β2)/nrd(β1), and the images under φ·conj(β1)/N.
    ///
    /// Qlapoti keeps that quotient outside Z\[i, j\], so that it is no automorphism modulo 2. That is
    /// exactly what makes the chain's first step a gluing.
    #[inline(never)]
    fn route(&self, purpose: Purpose, ideal: &Ideal<L>) -> Option<Route> {
        succeeded(ideal.is_valid())?;
        let search = self.qlapoti(purpose)?;
        let betas = search.solve_at::<W>(self.method.pace, ideal);
        succeeded(betas[0].is_valid() & betas[1].is_valid())?;
        let [first, second] = betas.mapped_ref(|beta| self.action(beta));
        Some(Route {
            kernel: (first * second.adjugate()).over(&first.determinant()),
            twist: first.adjugate().over(&ideal.norm().to_int_wrapping()),
        })
    }

    /// A primitive element that kills the point with the coordinates `v`, of order 2^lambda.
    /// KernelDecomposedToIdeal, Algorithm 4.151.
    ///
    /// It is x + y·i + w if i moves the point's multiple of order 2. Otherwise w does, and it is
    /// x + y·w + i.
    #[inline(never)]
    fn annihilator(&self, v: &[Scalar; 2]) -> Element<L> {
        let [mut moving, mut other] =
            [[0, 2, 0, 0], [0, 1, 1, 0]].mapped(|doubled| doubled.mapped(Scalar::from));
        let image = |doubled: &[Scalar; 4]| self.level.action(doubled).apply(v);
        let fixed = !is_odd(&Matrix::from_columns([*v, image(&moving)]).determinant());
        moving
            .iter_mut()
            .zip(&mut other)
            .for_each(|(a, b)| Scalar::conditional_swap(a, b, fixed));
        let [x, y] = Matrix::from_columns([*v, image(&moving)])
            .inverse()
            .apply(&image(&other));
        let mut doubled: [_; 4] = from_fn(|k| other[k].wrapping_sub(&y.wrapping_mul(&moving[k])));
        doubled[0] = x.wrapping_add(&x).wrapping_neg();
        Element {
            numerator: doubled
                .mapped(|part| Bounded::new(&part, Scalar::BITS).wrap(self.level.lambda)),
            denominator: Bounded::constant(2),
        }
    }

    /// An ideal of prime norm that leads to the challenge's curve.
    #[inline(never)]
    fn challenged(
        &self,
        secret: &Triple,
        kernel: &[Scalar; 2],
        rng: &mut dyn CryptoRng,
    ) -> Option<InertIdeal<L>> {
        let degree = Bounded::constant(1) << self.level.lambda;
        self.prime_ideal(
            &self
                .inert(secret)
                .intersection(&self.annihilator(kernel), &degree),
            rng,
        )
    }

    /// The generator of a random ideal whose norm is `degree`.
    /// RandomIdealGivenNorm, Algorithm 4.82.
    #[inline(never)]
    fn auxiliary<const R: usize>(
        &self,
        degree: &Bounded<L>,
        rng: &mut dyn CryptoRng,
    ) -> Option<Element<L>> {
        let search = self.represent_integer()?;
        Some(search.random_generator::<R>(self.method.pace, degree, rng))
    }
}

impl<const L: usize, const W: usize, const R: usize> Ideals for Widths<L, W, R> {
    fn random(
        &self,
        level: &Parameters,
        method: Method,
        rng: &mut dyn CryptoRng,
    ) -> Option<Triple> {
        let this = Quaternions::<L, W>::new(level, method)?;
        let small = this.prime_ideal(&this.random_class(rng), rng)?;
        Some(small.parts().mapped_ref(Bounded::to_int_wrapping))
    }

    fn route(
        &self,
        level: &Parameters,
        method: Method,
        purpose: Purpose,
        ideal: &Triple,
    ) -> Option<Route> {
        let this = Quaternions::<L, W>::new(level, method)?;
        this.route(purpose, &this.inert(ideal).to_ideal())
    }

    fn respond(
        &self,
        level: &Parameters,
        method: Method,
        [secret, commitment]: [&Triple; 2],
        kernel: &[Scalar; 2],
        rng: &mut dyn CryptoRng,
    ) -> Option<Response> {
        let this = Quaternions::<L, W>::new(level, method)?;
        let challenged = this.challenged(secret, kernel, rng)?;
        // As an endomorphism, α is the commitment, the response, and the way back from the challenge.
        let (alpha, q) =
            challenged.random_connecting(&this.inert(commitment), level.n - 1, method.pace, rng);
        succeeded(alpha.is_valid())?;
        let degree = ((Bounded::constant(1) << level.n) - q).fit(level.n);
        let auxiliary = this.auxiliary::<R>(&degree, rng)?;
        Some(Response {
            route: this.route(
                Purpose::Other,
                &challenged.intersection(&auxiliary, &degree),
            )?,
            link: this
                .action(&alpha)
                .over(&(*challenged.norm() * q).to_int_wrapping()),
        })
    }
}
