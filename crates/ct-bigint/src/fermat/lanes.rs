//! Fermat's test with one number in each 64-bit lane, and one limb to a vector.
//!
//! With R = 2^(limb bits · limbs) ≥ 16n, x stands for x/R modulo n. The usual start, R modulo n,
//! would take a division. But R/2 stands for 2^−1 as it is, and from there the two's complement of a
//! negative exponent leads to its power. The exponent 1 − n − log R ends on the plain number
//! 2^−(n − 1). A value is a power of 2 up to R/2, or else below 2n.

use core::array::from_fn;

use pqseal_cpu::{Token, align_frame, unrolled};
use subtle::{Choice, ConstantTimeEq};

use crate::montgomery::HEADROOM;
use crate::word::{BITS, join, negated_inverse};
use crate::{FERMAT_LANES, Int};

pub(super) type Group<T> = [T; FERMAT_LANES];

/// Unsigned 64-bit lanes with a multiplier for limbs.
pub(super) trait Lanes: Token {
    const LIMB_BITS: u32;
    /// Divides the size of a group.
    const COUNT: usize;
    type Vector: Copy;

    fn load(self, lane: impl FnMut(usize) -> u64) -> Self::Vector;
    fn lane(self, vector: Self::Vector, index: usize) -> u64;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector;

    /// Adds the part of a·b that stays in its column, which includes the low limb.
    fn add_low(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Adds the rest of a·b, which belongs to the next column.
    fn add_high(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
}

/// Three limbs for each word are enough. Only the first [`limbs`] count.
type Number<V, const L: usize> = [[<V as Lanes>::Vector; 3]; L];

/// The longest square that is written out.
pub(super) const MOST_LIMBS: usize = 32;

pub(super) const fn limbs<V: Lanes, const L: usize>() -> usize {
    (Int::<L>::BITS - HEADROOM + 4).div_ceil(V::LIMB_BITS) as usize
}

/// The bits of `n` from `start` on.
fn bits_from<const L: usize>(n: &Int<L>, start: u32) -> u64 {
    let word = |k: u32| {
        n.words()
            .get((start / BITS + k) as usize)
            .map_or(0, |&word| word)
    };
    (join(word(1), word(0)) >> (start % BITS)) as u64
}

/// `V::COUNT` tests in progress.
struct Tests<V: Lanes, const L: usize> {
    n: Number<V, L>,
    /// −1/n modulo the size of a limb.
    inverse: V::Vector,
    exponent: Number<V, L>,
    power: Number<V, L>,
}

impl<V: Lanes, const L: usize> Tests<V, L> {
    const LEN: usize = limbs::<V, L>();
    const HAS_HIGH_PARTS: bool = 2 * V::LIMB_BITS > 64;
    /// Longer numbers never come here, but their code is compiled.
    const COLUMNS: usize = 2 * if Self::LEN > MOST_LIMBS { 0 } else { Self::LEN };
    const MASK: u64 = (1 << V::LIMB_BITS) - 1;

    /// `map` of each number, in limbs.
    fn split(v: V, numbers: &[Int<L>], map: impl Fn(&Int<L>) -> Int<L>) -> Number<V, L> {
        let numbers: Group<_> = from_fn(|k| numbers.get(k).map_or(Int::ZERO, &map));
        let mut out = [[v.load(|_| 0); 3]; L];
        for (j, limb) in (0..).zip(&mut out.as_flattened_mut()[..Self::LEN]) {
            *limb = v.load(|k| bits_from(&numbers[k], j * V::LIMB_BITS) & Self::MASK);
        }
        out
    }

    #[inline(never)]
    fn new(v: V, numbers: &[Int<L>]) -> Self {
        let offset = Int::from(1 - i64::from(V::LIMB_BITS) * Self::LEN as i64);
        let mut power = [[v.load(|_| 0); 3]; L];
        power.as_flattened_mut()[Self::LEN - 1] = v.load(|_| 1 << (V::LIMB_BITS - 1));
        Self {
            n: Self::split(v, numbers, |n| *n),
            inverse: v.load(|k| negated_inverse(numbers[k].words()[0]) & Self::MASK),
            exponent: Self::split(v, numbers, |n| offset.wrapping_sub(n)),
            power,
        }
    }

    /// Column `k` of a·b: the low parts of one diagonal and the high parts of the one before, each up
    /// to its `end` in a.
    #[inline(always)]
    fn column(v: V, a: &[V::Vector], b: &[V::Vector], k: usize, end: [usize; 2]) -> V::Vector {
        let (mut low, mut high) = (v.load(|_| 0), v.load(|_| 0));
        for i in (k + 1).saturating_sub(Self::LEN)..end[0].min(Self::LEN) {
            low = v.add_low(low, a[i], b[k - i]);
            // Two chains of sums, where high parts do not make a second one.
            if const { !Self::HAS_HIGH_PARTS } {
                (low, high) = (high, low);
            }
        }
        if const { Self::HAS_HIGH_PARTS } {
            for i in k.saturating_sub(Self::LEN)..end[1].min(Self::LEN) {
                high = v.add_high(high, a[i], b[k - 1 - i]);
            }
        }
        v.add(low, high)
    }

    /// Squares the power, and doubles it if the exponent has a 1 at `position`.
    #[inline(always)]
    fn step(&mut self, v: V, position: u32) {
        let (zero, mask) = (v.load(|_| 0), v.load(|_| Self::MASK));
        let limb = self.exponent.as_flattened()[(position / V::LIMB_BITS) as usize];
        let bit = v.and(v.shift_right(limb, position % V::LIMB_BITS), v.load(|_| 1));
        let double = v.sub(zero, bit);
        let (a, n) = (self.power.as_flattened_mut(), self.n.as_flattened());
        let (mut quotient, mut sum) = ([zero; MOST_LIMBS], zero);
        unrolled!(k < Self::COLUMNS, {
            let crossed = Self::column(v, a, a, k, [k.div_ceil(2), k / 2]);
            let (crossed, middle) = (v.add(crossed, crossed), a[k / 2]);
            let square = match k % 2 {
                0 => v.add_low(crossed, middle, middle),
                _ => v.add_high(crossed, middle, middle),
            };
            // The newest digit of the quotient comes last, so that nothing else waits for it.
            let newest = k.saturating_sub(1);
            let multiple = Self::column(v, &quotient, n, k, [newest; 2]);
            let mut total = v.add(v.add(square, v.and(square, double)), multiple);
            if (1..=Self::LEN).contains(&k) {
                let digit = quotient[newest % MOST_LIMBS];
                total = v.add_high(v.add_low(total, digit, n[1]), digit, n[0]);
                sum = v.add_low(sum, digit, n[0]);
            }
            sum = v.add(total, v.shift_right(sum, V::LIMB_BITS));
            let (place, limb) = match k.checked_sub(Self::LEN) {
                None => (
                    &mut quotient[k % MOST_LIMBS],
                    v.add_low(zero, sum, self.inverse),
                ),
                // No later column reads this limb.
                Some(j) => (&mut a[j], sum),
            };
            *place = v.and(limb, mask);
        });
    }

    /// The last power is 1 or n + 1 if the test passes.
    #[inline(never)]
    fn verdict(&self, v: V, lane: usize, n: &Int<L>) -> Choice {
        let equals = |value: &Int<L>| {
            let limbs = (0..).zip(&self.power.as_flattened()[..Self::LEN]);
            let difference =
                |(j, &limb)| v.lane(limb, lane) ^ bits_from(value, j * V::LIMB_BITS) & Self::MASK;
            limbs
                .map(difference)
                .fold(0, |any, bits| any | bits)
                .ct_eq(&0)
        };
        equals(&Int::ONE) | equals(&n.wrapping_add(&Int::ONE))
    }
}

/// The verdicts are arbitrary for numbers that are even, or not between 1 and 2^`bits`.
///
/// A group fills `PARTS` vectors, which take turns so that one's products hide the other's waits.
pub(super) fn tests<V: Lanes, const L: usize, const PARTS: usize>(
    v: V,
    numbers: &Group<Int<L>>,
    bits: u32,
) -> Group<Choice> {
    let mut verdicts = [Choice::from(0); _];
    v.run(
        #[inline(always)]
        || {
            align_frame();
            let mut parts: [_; PARTS] =
                from_fn(|k| Tests::<V, L>::new(v, &numbers[k * V::COUNT..]));
            // The exponent exceeds −2^bits − log R, and log R is below 2^11.
            for turn in (0..(bits.max(11) + 1) as usize * PARTS).rev() {
                parts[turn % PARTS].step(v, (turn / PARTS) as u32);
            }
            for (k, (verdict, n)) in verdicts.iter_mut().zip(numbers).enumerate() {
                *verdict = parts[k / V::COUNT].verdict(v, k % V::COUNT, n);
            }
        },
    );
    verdicts
}
