//! Lattices to reduce.
//!
//! Vectors are rows, and the form is x² + y² + p·(z² + w²).

use std::array::from_fn;

use num_bigint::Sign;
use num_integer::Integer;

use crate::SeededRng;
pub use crate::exact::*;

/// A security level of round-1 SQIsign.
#[derive(Clone, Copy)]
pub struct Level {
    /// 1, 3 or 5.
    pub number: u32,
    /// The bit length of the prime.
    pub p_bits: u32,
    /// Most norms that its signer reduces have at most this many bits.
    pub typical: u32,
    /// All of them have at most this many.
    pub largest: u32,
    prime: &'static str,
}

/// Levels 1, 3 and 5.
pub const LEVELS: [Level; 3] = [
    Level {
        number: 1,
        p_bits: 254,
        typical: 260,
        largest: 469,
        prime: "34e29e286b95d98c33a6a86587407437252c9e49355147ffffffffffffffffff",
    },
    Level {
        number: 3,
        p_bits: 378,
        typical: 385,
        largest: 684,
        prime: "3df6eeeab0871a2c6ae604a45d10ad665bc2e0a90aeb751c722f669356ea4684\
                c6174c1ffffffffffffffffffffffff",
    },
    Level {
        number: 5,
        p_bits: 502,
        typical: 508,
        largest: 919,
        prime: "255946a8869bc68c15b0036936e79202bdbe6326507d01fe3ac5904a0dea65fa\
                f0a29a781974ce994c68ada6e1ffffffffffffffffffffffffffffffffffff",
    },
];

impl Level {
    /// The level's prime.
    pub fn p(&self) -> BigInt {
        BigInt::parse_bytes(self.prime.as_bytes(), 16).unwrap()
    }
}

/// A uniform integer below 2^`bits`.
pub fn random_bits(rng: &mut SeededRng, bits: u32) -> BigInt {
    BigInt::from_bytes_le(Sign::Plus, &rng.bytes(bits.div_ceil(8) as usize))
        >> (bits.wrapping_neg() % 8)
}

/// A uniform integer in [−2^`bits`, 2^`bits`).
pub fn random_signed(rng: &mut SeededRng, bits: u32) -> BigInt {
    random_bits(rng, bits + 1) - (BigInt::from(1) << bits)
}

/// A prime of `bits` ≥ 3 bits that is 3 modulo 4.
pub fn random_prime(rng: &mut SeededRng, bits: u32) -> BigInt {
    let candidate = || random_bits(rng, bits) | BigInt::from(3) | BigInt::from(1) << (bits - 1);
    std::iter::repeat_with(candidate)
        .find(is_probable_prime)
        .unwrap()
}

fn hermite(s: &BigInt, [x, y, z, w]: [BigInt; 4]) -> Basis {
    let mut basis: Basis = from_fn(|k| from_fn(|j| u8::from(k == j).into()));
    (basis[0][0], basis[1][1]) = (s.clone(), s.clone());
    [basis[2][0], basis[2][1], basis[3][0], basis[3][1]] = [x, y, z, w].map(|x| x.mod_floor(s));
    basis
}

/// Uniform ideals whose norm N is a product of two random primes, in doubled coordinates and
/// Hermite form. Their first entry is 2N.
pub struct Ideals {
    p: BigInt,
    primes: [BigInt; 2],
    rng: SeededRng,
}

impl Ideals {
    /// Draws a norm of `norm_bits` or one bit fewer. Takes p = 3 mod 4, and `norm_bits` ≥ 9.
    pub fn new(p: &BigInt, norm_bits: u32, label: &str) -> Self {
        let mut rng = SeededRng::new(label);
        let first = norm_bits / 2 - 1;
        let primes = [first, norm_bits - first].map(|bits| random_prime(&mut rng, bits));
        Self {
            p: p.clone(),
            primes,
            rng,
        }
    }

    /// (x, y) with x² + y² + p = 0 modulo the prime `which`.
    fn point(&mut self, which: usize) -> [BigInt; 2] {
        let n = &self.primes[which];
        loop {
            let x = random_bits(&mut self.rng, n.bits() as u32 + 32) % n;
            let square = (-&x * &x - &self.p).mod_floor(n);
            let y = square.modpow(&((n + 1) / 4), n);
            if &y * &y % n == square {
                return [
                    x,
                    if self.rng.array::<1>()[0] & 1 == 0 {
                        y
                    } else {
                        -y
                    },
                ];
            }
        }
    }

    fn draw(&mut self, second_sign: i32) -> Basis {
        let ([x0, y0], [x1, y1]) = (self.point(0), self.point(1));
        let [m, n] = &self.primes;
        let (inverse, norm) = (m.modinv(n).unwrap(), m * n);
        let lift = |a: &BigInt, b: BigInt, odd: bool| {
            let value: BigInt = a + m * (b - a) * &inverse;
            if value.is_odd() == odd {
                value
            } else {
                value + &norm
            }
        };
        let (z, w) = (
            lift(&-&y0, -&y1 * second_sign, true),
            lift(&x0, &x1 * second_sign, false),
        );
        hermite(
            &(&norm * 2),
            [lift(&x0, x1, false), lift(&y0, y1, true), z, w],
        )
    }

    /// A left O0-ideal.
    pub fn left(&mut self) -> Basis {
        self.draw(1)
    }

    /// A product conj(I)·J of two left O0-ideals, which is no module over Z\[i\].
    pub fn product(&mut self) -> Basis {
        self.draw(-1)
    }
}

/// A left O0-ideal of a norm just below 2^`norm_bits` that is equivalent to the left ideal `start`,
/// found by undoing Lagrange steps whose quotients have up to `quotient_bits` bits.
///
/// It is skewed if `start` has a small norm. The first two pivots of `start` must be equal.
pub fn disguise(
    rng: &mut SeededRng,
    start: &Basis,
    p: &BigInt,
    norm_bits: u32,
    quotient_bits: u32,
) -> Basis {
    let (mut a, mut x, mut y) = (
        start[0][0].clone(),
        start[2][0].clone(),
        start[2][1].clone(),
    );
    let (mut bits, mut misses) = (quotient_bits, 0);
    while misses < 16 {
        let [u, v] = [&x, &y].map(|h| h + random_signed(rng, bits) * &a);
        let c: BigInt = (&u * &u + &v * &v + p) / &a;
        if c > a && c.bits() <= u64::from(norm_bits + 1) {
            (a, x, y, bits, misses) = (c, u, -v, quotient_bits, 0);
        } else {
            (bits, misses) = ((bits / 2).max(1), misses + 1);
        }
    }
    // Over O0, y is odd.
    let (x, y) = if y.is_odd() { (x, y) } else { (-y, x) };
    hermite(&a, [x.clone(), y.clone(), -y, x])
}

/// The maximal order O0, in doubled coordinates.
pub fn standard_order() -> Basis {
    hermite(&2.into(), [0, 1, 1, 0].map(BigInt::from))
}
