//! Fp^(2k) as polynomials in t over Fp2, modulo t^k − c or t^k − t − c.

use alloc::{vec, vec::Vec};
use core::ops::{Add, Mul, Neg, Sub};

use super::{karatsuba, polynomial};
use crate::field::unreduced::Sum;
use crate::{Field, Fp2};

/// An extension of Fp2.
#[derive(Clone, Copy, Debug)]
pub struct Extension<F: Field> {
    degree: usize,
    trinomial: bool,
    constant: Fp2<F>,
    /// n, if the constant is n + i.
    small: Option<u8>,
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
        let n = constant.re().to_uint().limb(0) as u8;
        Self {
            small: (constant == Fp2::small(constant.field(), n.into(), 1)).then_some(n),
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
    #[inline(never)]
    pub fn element(&self, coefficients: Vec<Fp2<F>>) -> Element<F> {
        let mut sums: Vec<_> = coefficients.iter().map(Sum::new).collect();
        sums.resize(sums.len().max(self.degree), Sum::ZERO);
        self.remainder(&mut sums)
    }

    /// The element of at least k `sums`, each below 2^17·p.
    #[inline(never)]
    fn remainder(&self, sums: &mut [Sum<F>]) -> Element<F> {
        let (k, base) = (self.degree, self.base());
        // In a longer polynomial a term is folded again and again, and would outgrow its range.
        let small = self.small.filter(|_| sums.len() < 2 * k);
        for n in (k..sums.len()).rev() {
            let (low, high) = sums.split_at_mut(n);
            let top = &mut high[0];
            if let Some(small) = small {
                low[n - k].add_small_multiple(base, top, small);
            } else {
                let value = top.reduced(base);
                low[n - k].add_product(&value, &self.constant);
                *top = Sum::new(&value);
            }
            if self.trinomial {
                low[n - k + 1].add(top);
            }
        }
        Element {
            field: *self,
            coefficients: karatsuba::reduced(base, &sums[..k]),
        }
    }

    /// The sum of the products of `terms`.
    pub(super) fn combination<'a>(
        &self,
        terms: impl Iterator<Item = (&'a Element<F>, &'a Fp2<F>)>,
    ) -> Element<F>
    where
        F: 'a,
    {
        let mut sums = vec![Sum::ZERO; self.degree];
        terms.for_each(|(x, factor)| polynomial::add_scaled(&mut sums, &x.coefficients, factor));
        self.remainder(&mut sums)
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

    #[inline(never)]
    pub(super) fn scaled(mut self, factor: &Fp2<F>) -> Self {
        for x in &mut self.coefficients {
            x.set_product(&{ **x }, factor);
        }
        self
    }

    /// The sum and the difference.
    #[inline(never)]
    pub(super) fn plus_minus(self, other: &Self) -> [Self; 2] {
        [self.clone() + other, self - other]
    }

    /// The traces down to Fp2 of self·t^n for n < k, so that a dot product with the coefficients
    /// of y is the trace of self·y.
    ///
    /// Below t^(2k−1) only 1 and t^k have a trace, k and k·c. A trinomial adds k − 1 for t^(k−1)
    /// and for t^(2k−2).
    pub(super) fn trace_form(&self) -> Vec<Fp2<F>> {
        let (field, x, k) = (&self.field, &self.coefficients, self.field.degree);
        let wrapped = field.constant.times_small(k as u32, 0);
        let mut form = vec![x[0].times_small(k as u32, 0)];
        form.extend(x[1..].iter().rev().map(|x| x.times(&wrapped)));
        if field.trinomial {
            let weight = Fp2::small(field.base(), k as u32 - 1, 0);
            let terms: Vec<_> = x.iter().rev().map(|x| x.times(&weight)).collect();
            karatsuba::add(&mut form, &terms);
            karatsuba::add(&mut form[k - 1..], &terms);
        }
        form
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
    #[inline(never)]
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
                    long.iter_mut().for_each(|x| x.set_product(&{ **x }, &lead));
                    long.resize(long.len().max(shift + short.len()), zero);
                    let multiple: Vec<_> = short.iter().map(|x| x.times(&top)).collect();
                    karatsuba::subtract(&mut long[shift..], &multiple);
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
        karatsuba::add(&mut self.coefficients, &other.coefficients);
        self
    }
}

impl<F: Field> Sub<&Self> for Element<F> {
    type Output = Self;

    fn sub(mut self, other: &Self) -> Self {
        karatsuba::subtract(&mut self.coefficients, &other.coefficients);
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
        let mut product = karatsuba::product(&self.coefficients, &other.coefficients);
        self.field.remainder(&mut product)
    }
}

impl<F: Field> PartialEq for Element<F> {
    fn eq(&self, other: &Self) -> bool {
        self.coefficients == other.coefficients
    }
}
