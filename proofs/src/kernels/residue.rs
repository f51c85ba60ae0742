//! What a value is modulo q, as a polynomial of degree at most 2 in the inputs of a kernel.

use std::cell::RefCell;

/// The numbers of two inputs, the lesser first. Number 0 stands for the constant 1.
type Monomial = [u16; 2];
/// Sorted, with coefficients in [1, q).
type Terms = Vec<(Monomial, u32)>;

thread_local! {
    static ALL: RefCell<Vec<Terms>> = const { RefCell::new(Vec::new()) };
    static INPUTS: RefCell<std::ops::RangeFrom<u16>> = const { RefCell::new(1..) };
}

/// Frees all residues, which must not be used again.
pub fn forget_all() {
    ALL.take();
    INPUTS.set(1..);
}

#[derive(Clone, Copy)]
pub enum Residue<const Q: i64> {
    Constant(i64),
    Stored(usize),
    /// Of a higher degree, or made by operations on bits. It equals nothing.
    Unknown,
}

impl<const Q: i64> Residue<Q> {
    /// An input that differs from all before it.
    pub fn input() -> Self {
        let number = INPUTS.with_borrow_mut(Iterator::next).unwrap();
        Self::from_terms([([0, number], 1)])
    }

    /// The sum of each weight times its residue.
    pub fn combination(parts: impl IntoIterator<Item = (i64, Self)>) -> Self {
        let mut all = Vec::new();
        for (weight, part) in parts {
            let Some(terms) = part.terms() else {
                return Self::Unknown;
            };
            all.extend(terms.into_iter().map(|(m, c)| (m, weight * i64::from(c))));
        }
        Self::from_terms(all)
    }

    pub fn times(self, other: Self) -> Self {
        if let (Self::Constant(weight), part) | (part, Self::Constant(weight)) = (self, other) {
            return Self::combination([(weight, part)]);
        }
        match (self.terms().as_deref(), other.terms().as_deref()) {
            (Some(&[([0, i], a)]), Some(&[([0, j], b)])) => {
                Self::from_terms([([i.min(j), i.max(j)], i64::from(a) * i64::from(b))])
            }
            _ => Self::Unknown,
        }
    }

    pub fn equals(self, other: Self) -> bool {
        self.terms()
            .is_some_and(|terms| Some(terms) == other.terms())
    }

    fn terms(self) -> Option<Terms> {
        match self {
            Self::Constant(value) => Some(Self::collect(vec![([0, 0], value)])),
            Self::Stored(index) => Some(ALL.with_borrow(|all| all[index].clone())),
            Self::Unknown => None,
        }
    }

    fn from_terms(terms: impl Into<Vec<(Monomial, i64)>>) -> Self {
        ALL.with_borrow_mut(|all| {
            all.push(Self::collect(terms.into()));
            Self::Stored(all.len() - 1)
        })
    }

    fn collect(mut terms: Vec<(Monomial, i64)>) -> Terms {
        terms.sort_by_key(|term| term.0);
        let like_terms = terms.chunk_by(|a, b| a.0 == b.0);
        let sum = |like: &[(Monomial, i64)]| like.iter().map(|term| term.1 % Q).sum::<i64>();
        let sums = like_terms.map(|like| (like[0].0, sum(like).rem_euclid(Q) as u32));
        sums.filter(|term| term.1 != 0).collect()
    }
}

pub fn power<const Q: i64>(base: i64, exponent: i64) -> i64 {
    (0..i64::BITS).rev().fold(1, |power, bit| {
        power * power % Q * if exponent >> bit & 1 == 1 { base } else { 1 } % Q
    })
}

pub fn reciprocal<const Q: i64>(value: i64) -> i64 {
    power::<Q>(value % Q, Q - 2)
}
