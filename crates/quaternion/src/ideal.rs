//! Integral left ideals of maximal orders.
//!
//! An ideal of norm N is kept as a Hermite basis over its order's denominator d. It contains N·O,
//! so those numerators contain m·Z⁴ for m = N·d²/2. Every width follows from the bounds on N and d.

use core::slice::from_ref;

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_cpu::wipe;
use pqseal_ct_bigint::{Divisor, all_valid};
use pqseal_ct_lattice4::{GaussianPlan, Plan, bounded, unbounded};
use subtle::ConstantTimeEq;

use crate::algebra::{conjugate, divided};
use crate::hermite::{self, Basis, fitted, required, root_of_index, scaled, span};
use crate::lattice::{locate, products};
use crate::{Algebra, Bounded, Choice, Element, Lattice, Order, Vector};

/// An integral left ideal of a maximal order. It is wiped on drop.
///
/// ```
/// use pqseal_quaternion::{Algebra, Bounded, Element, Ideal, Int, limbs};
///
/// let algebra = Algebra::<{ limbs(7, 32) }>::new(&Int::from(103))?;
/// let number = |x| Bounded::from_i64(x, 8);
/// // 1 + j has norm 104 = 8·13.
/// let alpha = Element { numerator: [1, 0, 1, 0].map(number), denominator: number(1) };
/// let ideal = Ideal::new(&algebra.standard_order(), &[alpha], &number(13));
/// assert_eq!(ideal.norm().low_i64(), 13);
/// assert!(bool::from(ideal.right_order().is_valid() & ideal.contains(&ideal.generator())));
/// # Ok::<(), pqseal_quaternion::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ideal<const L: usize> {
    order: Order<L>,
    basis: Basis<L>,
    norm: Bounded<L>,
    pub(crate) reducer: Reducer,
}

impl<const L: usize> Order<L> {
    /// The primitive ideal whose left order is this one and whose right order is `other`.
    pub fn connecting_ideal(&self, other: &Self) -> Ideal<L> {
        let (left, right) = (&self.lattice, &other.lattice);
        // O·O′ contains O with index N², and N·O·O′ is integral.
        let m = left.modulus * right.denominator;
        let product: Basis<L> = span(&mut products(&self.algebra, &left.basis, &right.basis), &m);
        let denominator = left.denominator * right.denominator;
        let own = scaled(&left.basis, &right.denominator);
        let norm = root_of_index(&product, &own, denominator.bits());
        let generators = scaled(&product, &norm).into_iter();
        let norm = norm.require(other.is_valid());
        Ideal::spanned_by(self, generators, &denominator, &norm)
    }
}

/// How an ideal's basis is to be reduced. It is public.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reducer {
    Bkz {
        extra_tours: u32,
    },
    /// For a left O0-ideal with equal first pivots.
    Gaussian,
}

impl Reducer {
    /// A reduced basis of an ideal in Hermite form, and its Gram matrix over `scale`. They are invalid
    /// unless the input is `valid` and the certificate holds, since the searches' chances rest on it.
    #[inline(never)]
    pub(crate) fn reduce<const L: usize>(
        self,
        Algebra { p }: &Algebra<L>,
        basis: &Basis<L>,
        scale: &Bounded<L>,
        valid: Choice,
    ) -> [Basis<L>; 2] {
        let (basis, prime) = (unbounded(basis), p.to_int_wrapping());
        let norm_bits = scale.bits().saturating_sub(1);
        let reduced = match self {
            Self::Bkz { extra_tours } => Plan::ideal(p.bits(), norm_bits)
                .with_extra_tours(extra_tours)
                .reduce(&basis, &prime, &scale.to_int_wrapping()),
            Self::Gaussian => GaussianPlan::new(p.bits(), norm_bits).reduce(&basis, &prime),
        };
        let valid = valid & reduced.is_certified() & scale.is_valid();
        let basis_bits = (scale.bits() + p.bits()) / 2 + 4;
        [
            required(bounded(reduced.basis(), basis_bits), valid),
            required(bounded(reduced.gram(), p.bits() + 6), valid),
        ]
    }
}

/// The product of two numbers that are not negative, with a bound that uses that.
pub(crate) fn positive_product<const L: usize>(a: &Bounded<L>, b: &Bounded<L>) -> Bounded<L> {
    (*a * *b).fit(a.bits() + b.bits())
}

impl<const L: usize> Ideal<L> {
    /// The left ideal O·n + Σ O·α, for a positive n. Its norm gets the bound of `n`, and divides it
    /// if some α is primitive.
    ///
    /// Invalid unless every generator α lies in the order and the norm is within that bound.
    pub fn new(order: &Order<L>, generators: &[Element<L>], n: &Bounded<L>) -> Self {
        let (basis, d) = (&order.lattice.basis, &order.lattice.denominator);
        let inside = generators
            .iter()
            .fold(Choice::from(1), |all, x| all & order.lattice.contains(x));
        let multiples = generators.iter().flat_map(|alpha| {
            let divisor = Divisor::new(&alpha.denominator);
            let rows = products(&order.algebra, basis, from_ref(&alpha.numerator));
            rows.map(move |row| divided(&row, &divisor))
        });
        let rows = multiples.chain(scaled(basis, n));
        Self::spanned_by(order, rows, d, &n.require(inside))
    }

    /// The ideal that `rows`/`denominator` span over Z. It must contain n·O, and its norm gets the
    /// bound of `n`.
    pub(crate) fn spanned_by(
        order: &Order<L>,
        rows: impl Iterator<Item = Vector<L>>,
        denominator: &Bounded<L>,
        n: &Bounded<L>,
    ) -> Self {
        let (divisor, d) = (Divisor::new(denominator), order.lattice.denominator);
        let mut rows = rows.map(|row| divided(&row.mapped(|x| x * d), &divisor));
        let basis = span(&mut rows, &positive_product(n, &order.lattice.modulus));
        Self::from_hermite(order, basis, n.bits())
    }

    /// Takes the norm from the index in the order.
    fn from_hermite(order: &Order<L>, basis: Basis<L>, norm_bits: u32) -> Self {
        let norm = root_of_index(&order.lattice.basis, &basis, norm_bits);
        Self::from_parts(order, basis, norm, Reducer::Bkz { extra_tours: 0 })
    }

    pub(crate) fn from_parts(
        order: &Order<L>,
        basis: Basis<L>,
        norm: Bounded<L>,
        reducer: Reducer,
    ) -> Self {
        Self {
            order: order.clone(),
            basis,
            norm,
            reducer,
        }
    }

    fn algebra(&self) -> &Algebra<L> {
        &self.order.algebra
    }

    /// `numerator` over the ideal's denominator.
    pub(crate) fn element(&self, numerator: Vector<L>) -> Element<L> {
        Element {
            numerator,
            denominator: *self.denominator(),
        }
    }

    fn denominator(&self) -> &Bounded<L> {
        &self.order.lattice.denominator
    }

    fn modulus(&self) -> Bounded<L> {
        positive_product(&self.norm, &self.order.lattice.modulus)
    }

    pub(crate) fn require(mut self, condition: Choice) -> Self {
        self.norm = self.norm.require(condition);
        self
    }

    /// Whether all that led here was exact, in range and allowed.
    pub fn is_valid(&self) -> Choice {
        self.order.is_valid() & self.norm.is_valid() & all_valid(self.basis.as_flattened())
    }

    /// The reduced norm.
    pub fn norm(&self) -> Bounded<L> {
        self.norm.require(self.is_valid())
    }

    /// The order of which this is a left ideal.
    pub fn left_order(&self) -> &Order<L> {
        &self.order
    }

    /// The ideal as a lattice.
    pub fn lattice(&self) -> Lattice<L> {
        let modulus = self.modulus().require(self.is_valid());
        Lattice::from_hermite(&self.basis, &modulus, self.denominator())
    }

    /// Whether `x` is valid and lies in the ideal.
    pub fn contains(&self, x: &Element<L>) -> Choice {
        locate(&self.basis, self.denominator(), x).1 & self.is_valid()
    }

    /// The same ideal with a new bound on its norm; invalid if that is too low.
    #[must_use]
    pub fn fit(&self, norm_bits: u32) -> Self {
        let bits = norm_bits.saturating_add(self.order.lattice.modulus.bits());
        let basis = fitted(&self.basis, bits);
        Self::from_parts(&self.order, basis, self.norm.fit(norm_bits), self.reducer)
    }

    /// conj(I)·I/N. Its denominator divides N times that of the left order.
    pub fn right_order(&self) -> Order<L> {
        let conjugates = self.basis.mapped_ref(conjugate);
        let divisor = Divisor::new(self.denominator());
        let rows = products(self.algebra(), &conjugates, &self.basis);
        let rows = rows.map(|row| divided(&row, &divisor));
        let denominator = positive_product(&self.norm(), self.denominator());
        Order::spanned_by(self.algebra(), rows, &denominator)
    }

    fn same_order(&self, other: &Self) -> Choice {
        self.order.lattice.ct_eq(&other.order.lattice) & self.is_valid() & other.is_valid()
    }

    /// I + J; invalid unless both have the same left order.
    #[must_use]
    pub fn sum(&self, other: &Self) -> Self {
        let basis = span(
            &mut self.basis.into_iter().chain(other.basis),
            &self.modulus(),
        );
        Self::from_hermite(&self.order, basis, self.norm.bits()).require(self.same_order(other))
    }

    /// I ∩ J; invalid unless both have the same left order.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        let m = positive_product(&self.modulus(), &other.norm);
        let basis = hermite::intersection(&self.basis, &other.basis, &m);
        let bits = self.norm.bits() + other.norm.bits();
        Self::from_hermite(&self.order, basis, bits).require(self.same_order(other))
    }

    /// I·J; invalid unless the left order of J is the right order of I.
    #[must_use]
    pub fn product(&self, other: &Self) -> Self {
        let norm = positive_product(&self.norm(), &other.norm());
        let rows = products(self.algebra(), &self.basis, &other.basis);
        let denominator = *self.denominator() * *other.denominator();
        let product = Self::spanned_by(&self.order, rows, &denominator, &norm);
        // With any other pair of orders the product is larger.
        let compatible = product.norm.ct_eq(&norm);
        product.require(compatible)
    }

    fn is_coprime_to(&self, other: &Self) -> Choice {
        self.norm.gcd(&other.norm).ct_eq(&Bounded::constant(1))
    }

    /// J⁻¹·(I ∩ J), a left ideal of the right order of J = `by`, with the norm of I.
    ///
    /// Invalid unless both have the same left order and coprime norms.
    #[must_use]
    pub fn push_forward(&self, by: &Self) -> Self {
        let (common, conjugates) = (self.intersection(by), by.basis.mapped_ref(conjugate));
        let denominator = *self.denominator() * *self.denominator() * by.norm;
        let rows = products(self.algebra(), &conjugates, &common.basis);
        let pushed = Self::spanned_by(&by.right_order(), rows, &denominator, &self.norm);
        pushed.require(common.is_valid() & self.is_coprime_to(by))
    }

    /// J·I + O·nrd(I), a left ideal of the left order of J = `by`: the inverse of `push_forward`.
    ///
    /// Invalid unless the left order of I is the right order of J and the norms are coprime.
    #[must_use]
    pub fn pull_back(&self, by: &Self) -> Self {
        let (product, order) = (by.product(self), &by.order);
        let multiples = scaled(&order.lattice.basis, &self.norm);
        let rows = product.basis.into_iter().chain(multiples);
        let pulled = Self::spanned_by(order, rows, by.denominator(), &self.norm);
        pulled.require(product.is_valid() & self.is_coprime_to(by))
    }

    /// nrd(x)/nrd(I), for `numerator`/d in the ideal.
    pub(crate) fn cofactor(&self, numerator: &Vector<L>, bits: u32) -> Bounded<L> {
        self.algebra()
            .norm_of(numerator)
            .div_exact(&(self.modulus() << 1), bits)
    }

    /// The equivalent ideal I·conj(δ)/nrd(I), whose norm is nrd(δ)/nrd(I).
    ///
    /// Invalid unless δ is a non-zero element of the ideal and that norm is below 2^`norm_bits`.
    #[must_use]
    pub fn equivalent(&self, delta: &Element<L>, norm_bits: u32) -> Self {
        let scale = delta.denominator * self.norm;
        let norm = self.algebra().norm_of(&delta.numerator);
        let norm = norm.div_exact(&(scale * delta.denominator), norm_bits);
        let factor = [conjugate(&delta.numerator)];
        let rows = products(self.algebra(), &self.basis, &factor);
        Self::spanned_by(&self.order, rows, &(scale * *self.denominator()), &norm)
            .require(self.contains(delta))
    }

    /// An α with I = O·α + O·N and nrd(α)/N = 1 modulo N.
    ///
    /// Invalid if the ideal is not primitive, that is, if it lies in g·O for some g > 1, or if p
    /// divides its norm.
    pub fn generator(&self) -> Element<L> {
        let (d, m) = (self.denominator(), self.modulus());
        let (by_d, by_m) = (Divisor::new(d), Divisor::new(&m));
        let trace = |row: &Vector<L>| by_d.exact(&(row[0] << 1), m.bits());
        // The traces of a primitive ideal have gcd 1. Reducing modulo m changes α by an element of
        // N·O, which keeps its trace 1 modulo N.
        let (mut alpha, mut gcd) = (self.basis[0], trace(&self.basis[0]));
        for row in &self.basis[1..] {
            let (common, u, v) = gcd.extended_gcd(&trace(row));
            alpha = from_fn(|j| by_m.remainder(&(u * alpha[j] + v * row[j])));
            gcd = common.fit(m.bits());
        }
        // Adding c·N adds c·trace(α) + c²·N to the cofactor.
        let one = Bounded::constant(1);
        let cofactor = self.cofactor(&alpha, m.bits() + self.algebra().p.bits() + 2);
        let c = Divisor::new(&self.norm).remainder(&(one - cofactor));
        alpha[0] = (alpha[0] + c * self.norm * *d).require(gcd.ct_eq(&one) & self.is_valid());
        self.element(alpha)
    }

    /// Numerators of a reduced basis, and its Gram matrix under 2·nrd/N.
    pub(crate) fn reduce(&self) -> [Basis<L>; 2] {
        let (scale, valid) = (self.modulus(), self.is_valid());
        (self.reducer).reduce(self.algebra(), &self.basis, &scale, valid)
    }

    /// A Minkowski-reduced basis, shortest first; invalid if its certificate fails.
    pub fn reduced_basis(&self) -> [Element<L>; 4] {
        self.reduce()[0].mapped(|numerator| self.element(numerator))
    }
}

impl<const L: usize> Drop for Ideal<L> {
    fn drop(&mut self) {
        wipe(self.basis.as_flattened_mut());
        wipe(core::slice::from_mut(&mut self.norm));
    }
}
