//! Variable-time rivals of the two routines that have none in the library.

use std::array::from_fn;

use crate::integer::{Integer, dot};

type Vector<const L: usize> = [Integer<L>; 4];

/// The Hermite form modulo `m`. It skips zeros, and needs no gcd where a pivot divides.
pub fn hermite_form_vartime<const L: usize>(
    generators: &[Vector<L>],
    m: Integer<L>,
) -> [Vector<L>; 4] {
    let reduce = |x: Integer<L>| if x.is_zero() { x } else { x.floor(m).1 };
    let subtract = |v: &mut Vector<L>, row: &Vector<L>, r: usize| {
        let (quotient, remainder) = v[r].floor(row[r]);
        if !quotient.is_zero() {
            (0..r).for_each(|j| v[j] = reduce(v[j] - quotient * row[j]));
            v[r] = remainder;
        }
    };
    let mut basis = from_fn(|r| from_fn(|j| if j == r { m } else { Integer::ZERO }));
    for generator in generators {
        let mut v = generator.map(reduce);
        for (r, row) in basis.iter_mut().enumerate().rev() {
            subtract(&mut v, row, r);
            if !v[r].is_zero() {
                let (gcd, a, b) = row[r].0.extended_gcd(&v[r].0);
                let [gcd, a, b] = [gcd, a, b].map(Integer::tight);
                let (c, d) = (v[r].exact(gcd), row[r].exact(gcd));
                for j in 0..r {
                    (row[j], v[j]) = (reduce(a * row[j] + b * v[j]), reduce(d * v[j] - c * row[j]));
                }
                row[r] = gcd;
            }
        }
    }
    for r in (0..3).rev() {
        let (above, below) = basis.split_at_mut(r + 1);
        below.iter_mut().for_each(|v| subtract(v, &above[r], r));
    }
    basis
}

/// The first small combination α of a doubled basis for which nrd(α)/`n` is prime to `n`.
pub fn generator_vartime<const L: usize>(
    basis: &[Vector<L>; 4],
    n: Integer<L>,
    p: Integer<L>,
) -> Option<Vector<L>> {
    // The last vector comes first: the first two of a Hermite form are multiples of n.
    let combination = |index: i64| {
        let factors = [6, 4, 2, 0].map(|shift| index >> shift & 3);
        let terms = factors.iter().zip(basis).filter(|&(&factor, _)| factor > 0);
        terms.fold([Integer::ZERO; 4], |sum, (&factor, row)| {
            from_fn(|j| sum[j] + row[j] * Integer::small(factor))
        })
    };
    (1..256).map(combination).find(|alpha| {
        let cofactor = dot(alpha, alpha, p).exact(n * Integer::small(4));
        Integer::tight(cofactor.floor(n).1.0.gcd(&n.0)).is_below(&Integer::small(2))
    })
}
