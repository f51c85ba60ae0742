//! The form of a table. Numbers are little-endian bytes in hexadecimal.
//!
//! A basis is (P, ι(P)), so x(P) and the coordinates of π(P) say all about it.

use alloc::vec::Vec;

use pqseal_isogeny::extension::{Element, Extension};
use pqseal_isogeny::{Field, Fp2};

/// The torsion of one prime.
#[derive(Debug)]
pub struct Table {
    /// x(P) in Fp2, for the order 2^f times the odd part of the challenge's degree.
    pub even_x: &'static str,
    /// π(P) modulo twice that order.
    pub even_action: [&'static str; 2],
    /// The prime factors of T, each with the index of its group, in the order of their use. An
    /// isogeny takes as many as it needs from the start.
    pub factors: &'static [(u32, usize)],
    /// π(P) modulo T, where P is the sum of the generators of the groups.
    pub odd_action: [&'static str; 2],
    /// In the order of their first factor.
    pub groups: &'static [Group],
}

/// A part of the T-torsion that lies on the curve, or on its twist, over one field.
#[derive(Debug)]
pub struct Group {
    /// k, for Fp^(2k).
    pub degree: usize,
    /// Whether t^k is t + c, and not c.
    pub trinomial: bool,
    /// c − i.
    pub constant: u32,
    /// The coefficients of x(P).
    pub x: &'static str,
}

/// The bytes of a table's text.
pub fn unhex(text: &str) -> Vec<u8> {
    let digits: Vec<_> = text.chars().filter_map(|c| c.to_digit(16)).collect();
    let pairs = digits.as_chunks().0.iter();
    pairs.map(|[high, low]| (high << 4 | low) as u8).collect()
}

impl Table {
    /// The primes in the order of a group.
    pub fn order_of(&self, group: usize) -> Vec<u32> {
        let members = self.factors.iter().filter(|(_, index)| *index == group);
        members.map(|(prime, _)| *prime).collect()
    }
}

impl Group {
    /// The field.
    pub fn extension<F: Field>(&self, field: F) -> Extension<F> {
        Extension::new(
            self.degree,
            self.trinomial,
            Fp2::small(field, self.constant, 1),
        )
    }

    /// x(P).
    pub fn generator<F: Field>(&self, field: F) -> Option<Element<F>> {
        let bytes = unhex(self.x);
        let coefficients = bytes.chunks(64).map(|x| Fp2::decode_vartime(field, x));
        Some(
            self.extension(field)
                .element(coefficients.collect::<Option<_>>()?),
        )
    }
}
