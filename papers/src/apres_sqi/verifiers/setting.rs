//! A prime with the degrees of its isogenies, and the count of products in its field.

use std::cell::Cell;
use std::fmt;

use num_bigint::BigUint;
use pqseal_cpu::Portable;
use pqseal_isogeny::primes::P248;
use pqseal_isogeny::{AnyPrime, Field, Fp2, Modulus, Uint, smooth_order};
use pqseal_sqisign_verify::one_dim::testing::Counting;
use pqseal_testkit::SeededRng;
use pqseal_testkit::lattice::is_probable_prime;

use crate::run::Result;

/// The one field of every experiment, so that the arithmetic is compiled once.
pub type Counted = Counting<'static, AnyPrime<P248, Portable>>;
pub type Element = Fp2<Counted>;
pub type Point = pqseal_isogeny::Point<Counted>;
pub type Curve = pqseal_isogeny::Curve<Counted>;
pub type Basis = pqseal_isogeny::Basis<Counted>;

/// λ: the degree of the challenge is at least 2^λ.
const LAMBDA: u32 = 128;

/// The integer 2^twos · 3^threes.
#[derive(Clone, Copy)]
pub struct Order {
    pub twos: u32,
    pub threes: u32,
}

impl Order {
    pub fn two_power(twos: u32) -> Self {
        Self { twos, threes: 0 }
    }

    /// 2^twos and 3^threes.
    pub fn parts(self) -> [Self; 2] {
        [Self { threes: 0, ..self }, Self { twos: 0, ..self }]
    }

    pub fn value(self) -> Uint {
        smooth_order([self.twos, self.threes])
    }
}

pub struct Setting {
    pub field: Counted,
    /// 2^f is the largest power of two in p + 1.
    pub f: u32,
    /// The response has the degree 2^steps.
    pub steps: u32,
    pub challenge: Order,
}

impl Setting {
    /// Below f = λ, the challenge takes every 3 of p + 1, as in round 1.
    pub fn new(modulus: &'static Modulus, steps: u32) -> Self {
        let plain = AnyPrime::new(modulus, Portable).expect("each prime here has four words");
        let f = modulus.two_power();
        let third = |n: &Uint| {
            Some(n.div_rem_vartime(3))
                .filter(|pair| pair.1 == 0)
                .map(|pair| pair.0)
        };
        let threes = std::iter::successors(third(modulus.cofactor()), third).count() as u32;
        Self {
            field: Counting(plain, Box::leak(Box::default())),
            f,
            steps,
            challenge: Order {
                twos: f.min(LAMBDA),
                threes: if f < LAMBDA { threes } else { 0 },
            },
        }
    }

    /// On p^(f): the least prime above 2^250 with exactly 2^f in p + 1, and just enough threes for
    /// the challenge. For f from 64 to 248 it has at most 254 bits.
    pub fn with_two_power(f: u32, steps: u32) -> Self {
        let threes = (f64::from(LAMBDA.saturating_sub(f)) / 3f64.log2()).ceil() as u32;
        let power = BigUint::from(3u32).pow(threes);
        let mut c = (BigUint::from(1u32) << (250 - f)) / &power + 1u32;
        let fits = |c: &BigUint| c.bit(0) && (f >= LAMBDA || c % 3u32 != BigUint::ZERO);
        while !(fits(&c) && is_probable_prime(&(((&c * &power) << f) - 1u32).into())) {
            c += 1u32;
        }
        let cofactor = Uint::from_le_bytes(&(c * power).to_bytes_le());
        Self::new(Box::leak(Box::new(Modulus::new(cofactor, f))), steps)
    }

    /// The steps of each block. Only the last can have fewer than f.
    pub fn blocks(&self) -> impl Iterator<Item = u32> {
        (0..self.steps)
            .step_by(self.f as usize)
            .map(|done| self.f.min(self.steps - done))
    }

    /// (p + 1)/`order`.
    pub fn cofactor(&self, order: Order) -> Uint {
        let odd = *self.field.modulus().cofactor();
        let odd = (0..order.threes).fold(odd, |n, _| n.div_rem_vartime(3).0);
        odd.shifted_left(self.f - order.twos)
    }

    pub fn small(&self, re: u32, im: u32) -> Element {
        Fp2::small(self.field, re, im)
    }

    /// Whether re + im·i is a square. That depends on p alone, so it is a table and costs nothing.
    pub fn is_square(&self, re: u32, im: u32) -> bool {
        self.field.modulus().is_square_vartime(re * re + im * im)
    }

    /// The end of a random walk of f steps from A = 6, which is supersingular for p ≡ 3 mod 4.
    pub fn random_curve(&self, rng: &mut SeededRng) -> Result<Curve> {
        let curve = Curve::new(self.small(6, 0));
        let mut random = std::iter::from_fn(|| Fp2::decode_vartime(self.field, &rng.array::<48>()));
        let x = random.find(|x| !x.is_square_vartime() && curve.has_x_vartime(x));
        let cofactor = self.cofactor(Order::two_power(self.f));
        let kernel = curve.multiply_affine_vartime(&x.ok_or("no random point")?, &cofactor);
        Ok(super::curves::quotient(&curve, &kernel, self.f, &mut [], false)?.to_curve_vartime())
    }

    fn products(&self) -> &Cell<u32> {
        self.field.1
    }

    /// Also returns the thousands of Fp products that `work` took.
    pub fn count<T>(&self, work: impl FnOnce() -> T) -> (T, f64) {
        self.products().set(0);
        (work(), f64::from(self.products().take()) / 1000.0)
    }

    /// Does work that is not the verifier's, such as the signer's search for a seed.
    pub fn uncounted<T>(&self, work: impl FnOnce() -> T) -> T {
        let (before, result) = (self.products().get(), work());
        self.products().set(before);
        result
    }
}

/// Prints with its standard error, if there was more than one sample.
#[derive(Clone, Copy)]
pub struct Mean {
    pub value: f64,
    error: Option<f64>,
}

impl FromIterator<f64> for Mean {
    fn from_iter<I: IntoIterator<Item = f64>>(samples: I) -> Self {
        let samples = Vec::from_iter(samples);
        let n = samples.len() as f64;
        let value = samples.iter().sum::<f64>() / n;
        let squares: f64 = samples.iter().map(|x| (x - value).powi(2)).sum();
        let error = (n > 1.0).then(|| (squares / n / (n - 1.0)).sqrt());
        Self { value, error }
    }
}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.value)?;
        self.error
            .map_or(Ok(()), |error| write!(f, " ± {error:.1}"))
    }
}
