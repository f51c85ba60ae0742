//! The baseline: LLL with δ = 99/100 and no fractions, after de Weger. It takes variable time.
//!
//! d_k is the k-th leading minor of the Gram matrix, and λ_kj = d_(j+1)·μ_kj. Both are integers.

use pqseal_ct_lattice4::{Int, Matrix};

use crate::integer::{Integer, dot};

struct State<const L: usize> {
    basis: [[Integer<L>; 4]; 4],
    d: [Integer<L>; 5],
    lambda: [[Integer<L>; 3]; 4],
}

impl<const L: usize> State<L> {
    fn new(basis: &Matrix<L>, p: Integer<L>, scale: Integer<L>) -> Self {
        let basis = basis.each_ref().map(|row| row.each_ref().map(Integer::new));
        let (mut d, mut lambda) = ([Integer::small(1); 5], [[Integer::ZERO; 3]; 4]);
        for k in 0..4 {
            for j in 0..=k {
                let entry = dot(&basis[k], &basis[j], p).exact(scale);
                let eliminate =
                    |u, i: usize| (d[i + 1] * u - lambda[k][i] * lambda[j][i]).exact(d[i]);
                let minor = (0..j).fold(entry, eliminate);
                *if j < k {
                    &mut lambda[k][j]
                } else {
                    &mut d[k + 1]
                } = minor;
            }
        }
        Self { basis, d, lambda }
    }

    /// Brings |μ_kj| to at most 1/2.
    fn size_reduce(&mut self, k: usize, j: usize) {
        let Self { basis, d, lambda } = self;
        if lambda[k][j].0.bits() + 1 < d[j + 1].0.bits() {
            return;
        }
        let q = lambda[k][j].round(d[j + 1]);
        if !q.is_zero() {
            (0..4).for_each(|i| basis[k][i] = basis[k][i] - q * basis[j][i]);
            (0..j).for_each(|i| lambda[k][i] = lambda[k][i] - q * lambda[j][i]);
            lambda[k][j] = lambda[k][j] - q * d[j + 1];
        }
    }

    /// Exchanges b_k and b_(k−1) if they fail Lovász's condition, and says whether it did.
    fn improve(&mut self, k: usize) -> bool {
        let Self { basis, d, lambda } = self;
        let link = lambda[k][k - 1];
        let minor = (d[k - 1] * d[k + 1] + link * link).exact(d[k]);
        // Each exchange lowers a positive minor, so the reduction ends on any input.
        let lower = (minor * Integer::small(100)).is_below(&(d[k] * Integer::small(99)));
        if !(lower && bool::from(minor.0.is_valid() & minor.0.is_positive())) {
            return false;
        }
        basis.swap(k, k - 1);
        lambda.swap(k, k - 1);
        lambda[k][k - 1] = link;
        for row in &mut lambda[k + 1..] {
            let old = row[k];
            row[k] = (d[k + 1] * row[k - 1] - link * old).exact(d[k]);
            row[k - 1] = (minor * old + link * row[k]).exact(d[k + 1]);
        }
        d[k] = minor;
        true
    }
}

/// Reduces a basis whose inner products `scale` divides. `None` if `L` limbs were too few.
pub fn reduce_vartime<const L: usize>(
    basis: &Matrix<L>,
    p: &Int<L>,
    scale: &Int<L>,
) -> Option<Matrix<L>> {
    let (mut state, mut k) = (State::new(basis, Integer::new(p), Integer::new(scale)), 1);
    while k < 4 {
        state.size_reduce(k, k - 1);
        if state.improve(k) {
            k = (k - 1).max(1);
        } else {
            (0..k - 1).rev().for_each(|j| state.size_reduce(k, j));
            k += 1;
        }
    }
    let parts = [state.basis.as_flattened(), state.lambda.as_flattened()];
    let mut numbers = parts.into_iter().flatten().chain(&state.d);
    let valid = numbers.all(|x| x.0.is_valid().into());
    valid.then(|| state.basis.map(|row| row.map(|x| x.0.to_int_wrapping())))
}

#[cfg(test)]
mod tests {
    use pqseal_testkit::lattice::{
        Basis, BigInt, Ideals, convert, convert_rows, determinant, gram, same_lattice,
    };

    use super::*;
    use crate::lattice::NARROW;

    /// The determinant of the first j rows and columns, with row k and column j added.
    fn minor(gram: &Basis, k: usize, j: usize) -> BigInt {
        let entry = |r: usize, c: usize| match r.max(c) > j {
            true => u8::from(r == c).into(),
            false => gram[if r == j { k } else { r }][c].clone(),
        };
        determinant(&[0, 1, 2, 3].map(|r| [0, 1, 2, 3].map(|c| entry(r, c))))
    }

    #[test]
    fn the_output_meets_the_definition_of_lll() {
        let p = (BigInt::from(1) << 61) - 1;
        let mut ideals = Ideals::new(&p, 70, "lll");
        for basis in [ideals.left(), ideals.product(), ideals.product()] {
            let rows: Matrix<NARROW> = convert_rows(&basis);
            let reduced = convert_rows(&reduce_vartime(&rows, &convert(&p), &rows[0][0]).unwrap());
            assert!(same_lattice(&basis, &reduced));
            let gram = gram(&reduced, &p);
            let d = |k: usize| k.checked_sub(1).map_or(1.into(), |j| minor(&gram, j, j));
            for k in 1..4 {
                assert!((0..k).all(|j| minor(&gram, k, j).pow(2) * 4 <= d(j + 1).pow(2)));
                let link = minor(&gram, k, k - 1);
                assert!((d(k - 1) * d(k + 1) + link.pow(2)) * 100 >= d(k).pow(2) * 99);
            }
        }
    }
}
