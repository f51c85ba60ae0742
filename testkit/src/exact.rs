//! Lattices and quaternions in plain big integers, to judge the constant-time code by.

use std::array::from_fn;
use std::fmt::{Debug, Display};
use std::str::FromStr;

pub use num_bigint::BigInt;
use num_integer::Integer;

/// Four row vectors.
pub type Basis = [[BigInt; 4]; 4];

/// Converts between integer types through their decimal form.
pub fn convert<T: FromStr<Err: Debug>>(value: &impl Display) -> T {
    value.to_string().parse().unwrap()
}

/// [`convert`] for each entry.
pub fn convert_rows<T: FromStr<Err: Debug>, const N: usize>(
    rows: &[[impl Display; N]; N],
) -> [[T; N]; N] {
    rows.each_ref().map(|row| row.each_ref().map(convert))
}

/// Fermat's test to three bases, after trial division: enough for numbers that nobody chose.
pub fn is_probable_prime(n: &BigInt) -> bool {
    if let Some(factor) = (2..300u32).find(|k| n % k == BigInt::ZERO) {
        return *n == factor.into();
    }
    let passes = |base: u8| BigInt::from(base).modpow(&(n - 1), n) == 1.into();
    *n > 1.into() && [2, 3, 5].into_iter().all(passes)
}

/// The matrix of inner products.
pub fn gram(basis: &Basis, p: &BigInt) -> Basis {
    let dot = |[a, b, c, d]: &[BigInt; 4], y: &[BigInt; 4]| {
        a * &y[0] + b * &y[1] + p * (c * &y[2] + d * &y[3])
    };
    from_fn(|k| from_fn(|j| dot(&basis[k], &basis[j])))
}

/// The matrix product.
pub fn product(left: &Basis, right: &Basis) -> Basis {
    from_fn(|k| from_fn(|j| (0..4).map(|m| &left[k][m] * &right[m][j]).sum()))
}

/// The determinant.
pub fn determinant(matrix: &Basis) -> BigInt {
    fn expand(rows: &[[BigInt; 4]], columns: &[usize]) -> BigInt {
        let Some((row, below)) = rows.split_first() else {
            return 1.into();
        };
        let term = |n: usize| {
            let others = [&columns[..n], &columns[n + 1..]].concat();
            &row[columns[n]] * expand(below, &others) * (-1i32).pow(n as u32)
        };
        (0..columns.len()).map(term).sum()
    }
    expand(matrix, &[0, 1, 2, 3])
}

/// Whether both are bases of one lattice, by Cramer's rule.
pub fn same_lattice(old: &Basis, new: &Basis) -> bool {
    let volume = determinant(old);
    let is_coordinate = |k: usize, vector: &[BigInt; 4]| {
        let mut replaced = old.clone();
        replaced[k] = vector.clone();
        determinant(&replaced).is_multiple_of(&volume)
    };
    volume != BigInt::ZERO
        && determinant(new).magnitude() == volume.magnitude()
        && new
            .iter()
            .all(|vector| (0..4).all(|k| is_coordinate(k, vector)))
}

/// Whether a Gram matrix is Minkowski reduced: a vector with coordinates in {−1, 0, 1} is at least
/// as long as the last basis vector that it involves, and those are sorted.
pub fn is_minkowski(gram: &Basis) -> bool {
    let long_enough = |index: i32| {
        let s = [1, 3, 9, 27].map(|place| index / place % 3 - 1);
        let norm: BigInt = (0..16)
            .map(|n| &gram[n / 4][n % 4] * (s[n / 4] * s[n % 4]))
            .sum();
        (0..4).all(|k| s[k] == 0 || norm >= gram[k][k])
    };
    gram[0][0] > BigInt::ZERO && (0..81).all(long_enough) && (0..4).map(|k| &gram[k][k]).is_sorted()
}

/// The Hermite form of the lattice that `rows` span, by Euclid's algorithm on whole rows.
/// Its rank must be 4.
pub fn hermite_form(mut rows: Vec<[BigInt; 4]>) -> Basis {
    let reduce = |row: &mut [BigInt; 4], by: &[BigInt; 4], r: usize| {
        let q = row[r].div_floor(&by[r]);
        (0..4).for_each(|j| row[j] -= &q * &by[j]);
    };
    let mut basis = Basis::default();
    for r in (0..4).rev() {
        for row in &mut rows {
            while row[r] != BigInt::ZERO {
                reduce(&mut basis[r], row, r);
                std::mem::swap(&mut basis[r], row);
            }
        }
        let sign = if basis[r][r] < BigInt::ZERO { -1 } else { 1 };
        let pivot = basis[r].clone().map(|x| x * sign);
        basis[r + 1..]
            .iter_mut()
            .for_each(|row| reduce(row, &pivot, r));
        basis[r] = pivot;
    }
    basis
}

/// Whether the lattice with this Hermite form holds `x`.
pub fn contains(basis: &Basis, x: &[BigInt; 4]) -> bool {
    hermite_form([&basis[..], std::slice::from_ref(x)].concat()) == *basis
}

/// x² + y² + p·(z² + w²).
pub fn norm([x, y, z, w]: &[BigInt; 4], p: &BigInt) -> BigInt {
    x * x + y * y + p * (z * z + w * w)
}

/// Whether these coordinates are a right answer of RepresentInteger for the norm `m`.
pub fn represents([x, y, z, t]: &[BigInt; 4], p: &BigInt, q: u16, m: &BigInt) -> bool {
    let [u, v] = if q == 1 {
        [x - t, y - z]
    } else {
        [x - z, y - t]
    };
    let [(u, u_odd), (v, v_odd)] = [u, v].map(|x| (&x >> 1u8, x.is_odd()));
    x * x + y * y * q + p * (z * z + t * t * q) == m * 4
        && !(u_odd || v_odd)
        && u.gcd(&v).gcd(z).gcd(t) == 1.into()
        && (q > 1 || m.is_even() || (u.is_odd() && v.is_odd()))
}

/// Whether these doubled coordinates solve Qlapoti's equation in an O0-ideal of norm `n`, which is
/// also in doubled coordinates.
pub fn splits_power(
    betas: &[[BigInt; 4]; 2],
    ideal: &Basis,
    n: &BigInt,
    p: &BigInt,
    e: u32,
) -> bool {
    let [d1, d2] = betas.each_ref().map(|beta| norm(beta, p) / (n * 4));
    let [[a, b, c, d], [w, x, y, z]] = betas;
    // The coordinates of β2·conj(β1) on 1 and i, times 4.
    let theta = [
        a * w + b * x + p * (c * y + d * z),
        a * x - b * w + p * (c * z - d * y),
    ];
    betas.iter().all(|beta| contains(ideal, beta))
        && Integer::is_odd(&d1)
        && d1 + d2 == BigInt::from(1) << e
        && theta.iter().any(|x| !x.is_multiple_of(&(n * 4)))
}
