//! The greatest common divisor, by Bernstein and Yang's division steps with δ starting at 1/2.
//!
//! crypto-bigint's gcd has panic branches on its operands.

use subtle::ConditionallySelectable;

use crate::word::{BITS, Word, choice, mask, negated_inverse};
use crate::{Bounded, Divisor, limbs, limbs_for};

/// Steps whose matrix fits the spare bits of two words.
const RUN: u32 = if BITS == 64 { 20 } else { 15 };
/// Steps that are decided by the lowest limbs alone.
const BATCH: u32 = BITS / RUN * RUN;

/// Acts on the column (f, g), and is 2^steps times too large.
type Matrix = [[i64; 2]; 2];

/// `RUN` steps on the low bits of f and g. `zeta` is −δ − 1/2.
#[inline(always)]
fn run(zeta: &mut i64, f: i64, g: i64) -> Matrix {
    // Each word holds a value in its low bits and that value's matrix row in two fields above it.
    // The rows start at 2^RUN and are halved with the value, which is exact.
    const FIRST: u32 = RUN + 1;
    const SECOND: u32 = 2 * FIRST;
    let low = (1 << RUN) - 1;
    let mut f = (f & low) - (1 << (FIRST + RUN));
    let mut g = (g & low) - (1 << (SECOND + RUN));
    for _ in 0..RUN {
        let (odd, ahead) = ((g & 1).wrapping_neg(), *zeta >> 63);
        let swap = odd & ahead;
        let term = (f ^ ahead).wrapping_sub(ahead) & odd;
        f ^= (f ^ g) & swap;
        g = g.wrapping_add(term) >> 1;
        *zeta = (*zeta ^ swap).wrapping_sub(1);
    }
    [f, g].map(|word| {
        // Both entries of the negated row lie in [−2^RUN, 2^RUN), and the value is below 2^RUN.
        let fields = word.wrapping_add(1 << RUN) >> FIRST;
        let first = fields << (64 - FIRST) >> (64 - FIRST);
        let second = fields.wrapping_sub(first) >> FIRST;
        [first.wrapping_neg(), second.wrapping_neg()]
    })
}

#[inline(always)]
fn dot(row: [i64; 2], x: i64, y: i64) -> i64 {
    row[0].wrapping_mul(x).wrapping_add(row[1].wrapping_mul(y))
}

fn batch(zeta: &mut i64, f: Word, g: Word) -> Matrix {
    let (mut f, mut g, mut total) = (f as i64, g as i64, [[1, 0], [0, 1]]);
    for _ in 0..BATCH / RUN {
        let step = run(zeta, f, g);
        [f, g] = step.map(|row| dot(row, f, g) >> RUN);
        total = step.map(|row| [0, 1].map(|j| dot(row, total[0][j], total[1][j])));
    }
    total
}

/// (x, y) ← (matrix·(x, y) + multiples·modulus)/2^`BATCH`, all signed and of one length.
#[inline(always)]
fn apply(matrix: &Matrix, x: &mut [Word], y: &mut [Word], addend: Option<([i64; 2], &[Word])>) {
    let len = x.len();
    let signs = [limbs::sign(x), limbs::sign(y)];
    let (mut sums, mut previous) = ([0i128; 2], [0; 2]);
    for i in 0..=len {
        let column = if i < len { [x[i], y[i]] } else { signs };
        for (r, out) in [&mut *x, &mut *y].into_iter().enumerate() {
            let term = |factor: i64, limb: Word| i128::from(factor) * i128::from(limb);
            let mut sum = sums[r].wrapping_add(term(matrix[r][0], column[0]));
            sum = sum.wrapping_add(term(matrix[r][1], column[1]));
            if let Some((multiples, modulus)) = addend.filter(|_| i < len) {
                sum = sum.wrapping_add(term(multiples[r], modulus[i]));
            }
            if i > 0 {
                out[i - 1] = previous[r] >> BATCH | (sum as Word) << (BITS - BATCH);
            }
            (sums[r], previous[r]) = (sum >> BITS, sum as Word);
        }
    }
}

/// Two magnitudes without their common power of two, the odd one first.
struct Operands<const L: usize> {
    odd: Bounded<L>,
    other: Bounded<L>,
    twos: u32,
    swapped: Word,
    both_zero: Word,
    /// The public bound that the magnitudes do not exceed.
    bits: u32,
}

impl<const L: usize> Operands<L> {
    fn new(a: &Bounded<L>, b: &Bounded<L>) -> Self {
        let bits = a.bits.max(b.bits);
        let [mut odd, mut other] = [a, b].map(|x| {
            let mut magnitude = x.wrap((bits + 1).min(Bounded::<L>::CAPACITY));
            limbs::flip_and_increment(magnitude.used_mut(), x.sign(), x.sign());
            magnitude.extend();
            // Only the least number of the full capacity has no magnitude.
            magnitude.invalid = a.invalid | b.invalid | magnitude.sign();
            magnitude
        });
        let mut union = odd;
        union
            .used_mut()
            .iter_mut()
            .zip(other.used())
            .for_each(|(x, y)| *x |= y);
        let (twos, both_zero) = (
            limbs::trailing_zeros(union.used()),
            limbs::all_equal(union.used(), 0),
        );
        for x in [&mut odd, &mut other] {
            limbs::shift_right(x.used_mut(), twos, bits, 0);
        }
        odd.limbs[0] |= both_zero & 1;
        let swapped = mask(odd.limbs[0] & 1 == 0);
        Bounded::conditional_swap(&mut odd, &mut other, choice(swapped));
        odd.invalid |= other.invalid;
        Self {
            odd,
            other,
            twos,
            swapped,
            both_zero,
            bits,
        }
    }

    /// Their gcd, and its sign in the last step. `follow` sees each batch's matrix.
    #[inline(always)]
    fn gcd(&self, mut follow: impl FnMut(&Matrix)) -> (Bounded<L>, Word) {
        let (mut f, mut g, mut zeta) = (self.odd, self.other, -1);
        for _ in 0..self.batches() {
            let matrix = batch(&mut zeta, f.limbs[0], g.limbs[0]);
            apply(&matrix, f.used_mut(), g.used_mut(), None);
            follow(&matrix);
        }
        let negative = limbs::sign(f.used());
        limbs::flip_and_increment(f.used_mut(), negative, negative);
        f.invalid |= !limbs::all_equal(g.used(), 0);
        (f, negative)
    }

    /// 2.304 steps per bit suffice. A shortfall would show as g ≠ 0, and give an invalid result.
    fn batches(&self) -> u32 {
        (self.bits * 2359 / 1024 + 4).div_ceil(BATCH)
    }

    fn restore_twos(&self, mut gcd: Bounded<L>) -> Bounded<L> {
        gcd.limbs[0] &= !self.both_zero;
        limbs::shift_left(gcd.used_mut(), self.twos, self.bits);
        gcd
    }
}

impl<const L: usize> Bounded<L> {
    /// The greatest common divisor, which is never negative. That of 0 and 0 is 0.
    #[must_use]
    pub fn gcd(&self, other: &Self) -> Self {
        let operands = Operands::new(self, other);
        operands.restore_twos(operands.gcd(|_| {}).0)
    }

    /// (g, u, v) with g = gcd(self, other) = u·self + v·other.
    ///
    /// Neither |u| nor |v| exceeds max(|self|, |other|, 1).
    pub fn extended_gcd(&self, other: &Self) -> (Self, Self, Self) {
        let operands = Operands::new(self, other);
        let (odd, len) = (&operands.odd, operands.odd.len());
        // d·other ≡ f and e·other ≡ g modulo `odd`. Each batch adds at most `odd` to their size.
        let wide = limbs_for(odd.bits + operands.batches().ilog2() + 2);
        let (mut d, mut e, mut modulus) = ([[0; L]; 2], [[0; L]; 2], [odd.limbs, [0; L]]);
        let [d, e, modulus] = [&mut d, &mut e, &mut modulus].map(|x| x.as_flattened_mut());
        e[0] = 1;
        let inverse = negated_inverse(odd.limbs[0]) as i64;
        let (gcd, negative) = operands.gcd(|matrix| {
            let clear_low = |row| dot(row, d[0] as i64, e[0] as i64).wrapping_mul(inverse);
            let multiples = matrix.map(|row| clear_low(row) & ((1 << BATCH) - 1));
            apply(
                matrix,
                &mut d[..wide],
                &mut e[..wide],
                Some((multiples, &modulus[..wide])),
            );
        });
        limbs::flip_and_increment(&mut d[..wide], negative, negative);
        let mut v = Divisor::new(odd).signed_remainder(&d[..wide]);

        // u = (gcd − v·other)/odd is exact and `odd` is odd, so it follows from the low limbs.
        let mut u = gcd;
        u.wrapping_sub_product(&v, &operands.other);
        for i in 0..len {
            let digit = u.limbs[i].wrapping_mul(inverse as Word).wrapping_neg();
            limbs::accumulate_row::<true>(&mut u.limbs[i..len], &odd.limbs, digit);
            u.limbs[i] = digit;
        }
        u.extend();

        Self::conditional_swap(&mut u, &mut v, choice(operands.swapped));
        for (cofactor, operand) in [(&mut u, self), (&mut v, other)] {
            limbs::flip_and_increment(cofactor.used_mut(), operand.sign(), operand.sign());
            cofactor.invalid = gcd.invalid;
            cofactor.extend();
        }
        (operands.restore_twos(gcd), u, v)
    }
}
