//! Fp^(2k) as polynomials in t over Fp2, modulo t^k − c or t^k − t − c.

use alloc::{vec, vec::Vec};
use core::ops::{Add, Mul, Neg, Sub};

use super::polynomial;
use crate::{Field, Fp2};

/// An extension of Fp2.
#[derive(Clone, Copy, Debug)]
pub struct Extension<F: Field> {
    degree: usize,
    trinomial: bool,
    constant: Fp2<F>,
}

/// An element of an [`Extension`]. Both operands of an operator must come from the same one.
#[derive(Clone, Debug)]
pub struct Element<F: Field> {
    pub(super) field: Extension<F>,
    pub(super) coefficients: Vec<Fp2<F>>,
}

impl<F: Field> Extension<F> {
    /// The ring where t^`degree` = `constant`, plus t if `trinomial`. A degree of 0 counts as 1.
    /// [`Frobenius::new_vartime`](super::Frobenius::new_vartime) tells whether it is a field.
    pub fn new(degree: usize, trinomial: bool, constant: Fp2<F>) -> Self {
        Self {
            degree: degree.max(1),
            trinomial: trinomial && degree > 1,
            constant,
        }
    }

    /// k.
    pub fn degree(&self) -> usize {
        self.degree
    }

    pub(super) fn base(&self) -> F {
        self.constant.field()
    }

    /// The polynomial in t with these coefficients, from the constant upwards.
    pub fn element(&self, mut coefficients: Vec<Fp2<F>>) -> Element<F> {
        let k = self.degree;
        while coefficients.len() > k {
            // Folds the top k − 1 coefficients at most, which all land below the first of them.
            let start = k.max(coefficients.len() - (k - 1).max(1));
            let (low, high) = coefficients.split_at_mut(start);
            polynomial::add_scaled(&mut low[start - k..], high, &self.constant);
            if self.trinomial {
                polynomial::add(&mut low[start - k + 1..], high);
            }
            coefficients.truncate(start);
        }
        coefficients.resize(k, Fp2::zero(self.base()));
        Element {
            field: *self,
            coefficients,
        }
    }

    pub(super) fn one(&self) -> Element<F> {
        self.element(vec![Fp2::one(self.base())])
    }

    /// t + `offset`.
    pub(super) fn generator_plus(&self, offset: Fp2<F>) -> Element<F> {
        self.element(vec![offset, Fp2::one(self.base())])
    }
}

impl<F: Field> Element<F> {
    /// The k coefficients, from the constant upwards.
    pub fn coefficients(&self) -> &[Fp2<F>] {
        &self.coefficients
    }

    pub(super) fn is_zero(&self) -> bool {
        self.coefficients.iter().all(Fp2::is_zero_vartime)
    }

    pub(super) fn square(&self) -> Self {
        self * self
    }

    pub(super) fn scaled(&self, factor: &Fp2<F>) -> Self {
        Self {
            field: self.field,
            coefficients: self.coefficients.iter().map(|x| x.times(factor)).collect(),
        }
    }

    /// Adds `factor` · `term`.
    pub(super) fn add_scaled(&mut self, term: &Self, factor: &Fp2<F>) {
        polynomial::add_scaled(&mut self.coefficients, &term.coefficients, factor);
    }

    /// The trace down to Fp2. Among t, …, t^(k−1), only the last can have one.
    pub(super) fn trace(&self) -> Fp2<F> {
        let k = self.field.degree;
        let trace = self.coefficients[0].times_small(k as u32, 0);
        if self.field.trinomial {
            trace + self.coefficients[k - 1].times_small(k as u32 - 1, 0)
        } else {
            trace
        }
    }

    /// self^`exponent`.
    #[must_use]
    pub fn pow_vartime(&self, exponent: &crate::Uint) -> Self {
        (0..exponent.bits_vartime())
            .rev()
            .fold(self.field.one(), |power, bit| match power.square() {
                square if exponent.bit(bit) => &square * self,
                square => square,
            })
    }

    /// 1/self, or 0 if there is no inverse.
    ///
    /// This is Euclid's algorithm without divisions, in 4k² products. Going through the norm would
    /// take as many, and would need the tables of Frobenius.
    #[must_use]
    pub fn invert_vartime(&self) -> Self {
        let Self { field, .. } = self;
        let (zero, one) = (Fp2::zero(field.base()), Fp2::one(field.base()));
        let mut modulus = vec![zero; field.degree + 1];
        (modulus[0], modulus[field.degree]) = (-field.constant, one);
        if field.trinomial {
            modulus[1] = -one;
        }
        // Each row is a remainder, and the multiple of `self` that it is congruent to.
        let mut long = [modulus, Vec::new()];
        let mut short = [self.coefficients.clone(), vec![one]];
        loop {
            while short[0].pop_if(|top| top.is_zero_vartime()).is_some() {}
            let lead = match short[0][..] {
                [] => return field.element(Vec::new()),
                [unit] => {
                    return field
                        .element(short[1].clone())
                        .scaled(&unit.invert_vartime());
                }
                [.., lead] => lead,
            };
            while let Some(shift) = long[0].len().checked_sub(short[0].len()) {
                let top = long[0][long[0].len() - 1];
                for (long, short) in long.iter_mut().zip(&short) {
                    long.iter_mut().for_each(|x| *x = *x * lead);
                    long.resize(long.len().max(shift + short.len()), zero);
                    polynomial::add_scaled(&mut long[shift..], short, &-top);
                }
                long[0].pop();
            }
            core::mem::swap(&mut long, &mut short);
        }
    }
}

impl<F: Field> Add<&Self> for Element<F> {
    type Output = Self;

    fn add(mut self, other: &Self) -> Self {
        polynomial::add(&mut self.coefficients, &other.coefficients);
        self
    }
}

impl<F: Field> Sub<&Self> for Element<F> {
    type Output = Self;

    fn sub(mut self, other: &Self) -> Self {
        polynomial::subtract(&mut self.coefficients, &other.coefficients);
        self
    }
}

impl<F: Field> Neg for Element<F> {
    type Output = Self;

    fn neg(self) -> Self {
        self.field.element(Vec::new()) - &self
    }
}

impl<F: Field> Mul for &Element<F> {
    type Output = Element<F>;

    #[inline(never)]
    fn mul(self, other: Self) -> Element<F> {
        let product = polynomial::product(&self.coefficients, &other.coefficients);
        self.field.element(product)
    }
}

impl<F: Field> PartialEq for Element<F> {
    fn eq(&self, other: &Self) -> bool {
        self.coefficients == other.coefficients
    }
}
