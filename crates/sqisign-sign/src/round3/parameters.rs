//! The public values of a level.

use pqseal_cpu::Backend;
use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_ct_bigint::Int;
use pqseal_isogeny::Modulus;
use pqseal_quaternion::Pace;
use pqseal_sqisign_verify::round3::Level;

use super::matrix::{Matrix, Scalar};

/// Integers in hexadecimal. (P0, Q0) is the fixed basis of order 2^f on E0: y² = x³ + x.
pub struct Constants {
    /// The real and imaginary parts of x(P0), x(Q0) and x(P0 − Q0).
    pub basis: [&'static str; 6],
    /// The matrix of (x, y) ↦ (−x, i·y) on that basis, row by row.
    pub action_i: [&'static str; 4],
    /// That of the Frobenius map.
    pub action_j: [&'static str; 4],
    /// N, x and y of an ideal whose norm is the first prime above p·2^(2·lambda).
    pub mixing_ideal: [&'static str; 3],
}

pub fn from_hex<const L: usize>(text: &str) -> Int<L> {
    let mut nibbles = text.chars().rev().filter_map(|digit| digit.to_digit(16));
    Int::from_digits(|_| {
        (0..4).fold(0, |sum, k| {
            sum | (nibbles.next().unwrap_or(0) as u16) << (4 * k)
        })
    })
}

/// How an operation runs.
#[derive(Clone, Copy)]
pub struct Method {
    pub backend: Backend,
    pub pace: Pace,
}

pub struct Parameters {
    pub verifier: &'static Level,
    pub modulus: &'static Modulus,
    pub constants: &'static Constants,
    /// The challenge has degree 2^lambda.
    pub lambda: u32,
    /// The degrees of the response and of the auxiliary isogeny add up to 2^n.
    pub n: u32,
    /// How many γ Qlapoti tries for a new key. Another number would give a few seeds other keys.
    pub key_gammas: u32,
}

impl Parameters {
    pub fn new(
        verifier: &'static Level,
        modulus: &'static Modulus,
        constants: &'static Constants,
        key_gammas: u32,
    ) -> Self {
        let (lambda, n) = verifier.lambda_and_steps();
        Self {
            verifier,
            modulus,
            constants,
            lambda,
            n,
            key_gammas,
        }
    }

    /// The matrix on (P0, Q0), modulo 2^(f − 1), of the element of O0 with these `doubled` coordinates.
    /// EndomorphismToMatrix, Algorithm 4.134.
    ///
    /// The lost bit moves the generators of a chain by points of order 2, which changes neither its
    /// kernel nor the order of its factors.
    #[inline(never)]
    pub fn action(&self, doubled: &[Scalar; 4]) -> Matrix {
        let [i, j] = [self.constants.action_i, self.constants.action_j]
            .mapped(|entries| Matrix(entries.mapped(from_hex)));
        let terms = [Matrix::IDENTITY, i, j, i * j];
        Matrix(from_fn(|k| {
            let products = terms
                .iter()
                .zip(doubled)
                .map(|(term, x)| term.0[k].wrapping_mul(x));
            products
                .fold(Scalar::ZERO, |sum, x| sum.wrapping_add(&x))
                .shr_floor(1)
        }))
    }

    pub fn p(&self) -> Scalar {
        self.modulus.prime().into()
    }
}
