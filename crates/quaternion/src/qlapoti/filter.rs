//! Finds in single words which candidates of one γ are worth computing in full.
//!
//! The (a, b) that make Y a multiple of conj(γ) are a coset of a sublattice of index N. Rounding on a
//! reduced basis of it gives the shortest Y. Its position in the cell says whether Z is positive,
//! and the low bits of a and b say whether Z is 1 modulo 4 and the degrees are odd. An error here
//! only loses a candidate or wastes a slot.

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_cpu::{Backend, Token, barrier};
use pqseal_ct_bigint::{Divisor, limbs_for};
use pqseal_ct_lattice4::reduce_pair;

use super::candidate::{Candidate, OFFSET_BITS};
use super::gamma::{Gaussian, norm};
use super::plane::{Pair, Plane, Point, cross, kernel, oriented};
use crate::effort::BATCH;
use crate::{Bounded, Choice, Int};

/// The form has this many bits after the point, and 80 before it. That leaves a lattice whose
/// shortest vector is 2^26 times too short with 12 bits of precision.
const FORM_POINT: u32 = 64;
const FORM_BITS: u32 = FORM_POINT + 80;
const NORM_BITS: u32 = 15;
const SMALL: usize = limbs_for(FORM_BITS + 2 * NORM_BITS + 12);
/// Each step multiplies the entries of the transform by 1 + √2, and they end near √N.
const STEPS: u32 = 10;

/// The low half of a number's width in 32-bit digits, raised by half their range.
type Digits<const W: usize> = [u32; W];

const fn digit_count<const W: usize>() -> usize {
    Int::<W>::BITS as usize / 64
}

fn digits<const W: usize>(x: &Int<W>) -> Digits<W> {
    let mut halves = x.digits().map(u32::from);
    let mut digits: Digits<W> =
        from_fn(|_| (0..2).fold(0, |sum, k| sum | halves.next().unwrap_or(0) << (16 * k)));
    digits[digit_count::<W>().saturating_sub(1)] ^= 1 << 31;
    digits
}

/// A round's points in words. What depends on λ is stored by columns, for vectors.
pub(super) struct Filter<const W: usize> {
    /// The form on (E, F), scaled so that Z is positive where it is below N.
    form: [Bounded<SMALL>; 3],
    /// Of R, times 2^63.
    position: [i64; 2],
    /// A and B of E and of F.
    basis: [[Digits<W>; 2]; 2],
    /// The low bits of R, E and F.
    low: [[u32; 3]; 3],
    odd_norm: u32,

    /// 0 for one that divides n.
    lambdas: [u32; BATCH],
    /// A and B of P(λ).
    digits: [[[u32; BATCH]; W]; 2],
    /// Its coordinates, times 2^32.
    positions: [[i32; BATCH]; 2],
    /// The low bits of its A, B and k.
    lows: [[u32; BATCH]; 3],
}

/// Re(γ·Y) modulo N, times a unit. It is 0 exactly if conj(γ) divides Y, since γ is primitive.
struct Residues<const W: usize> {
    n: u32,
    /// −1/N modulo 2^32.
    inverse: u32,
    /// For each digit of A and of B, below 2N.
    weights: [Digits<W>; 2],
    /// Of the amount by which the digits are raised.
    origin: i64,
}

impl<const W: usize> Residues<W> {
    fn new(gamma @ [x, y]: Gaussian) -> Self {
        let n = norm(gamma) as u32;
        let inverse = (0..4).fold(n, |x, _| {
            x.wrapping_mul(2u32.wrapping_sub(n.wrapping_mul(x)))
        });
        let mut this = Self {
            n,
            inverse: inverse.wrapping_neg(),
            weights: [[0; W]; 2],
            origin: 0,
        };
        let last_weights = [x as u32, (i64::from(n) - y) as u32];
        for (m, mut weight) in last_weights.into_iter().enumerate() {
            for k in (0..digit_count::<W>()).rev() {
                (this.weights[m][k], weight) = (weight, this.reduce(weight.into()) as u32);
            }
        }
        let zero = digits(&Int::<W>::ZERO);
        this.origin = this.of(|_, k| zero[k]);
        this
    }

    /// x/2^32 modulo N, below x/2^32 + N.
    #[inline(always)]
    fn reduce(&self, x: u64) -> u64 {
        let multiple = u64::from((x as u32).wrapping_mul(self.inverse)).wrapping_mul(self.n.into());
        x.wrapping_add(multiple) >> 32
    }

    /// Below 2^22 in size.
    #[inline(always)]
    fn of(&self, digit: impl Fn(usize, usize) -> u32) -> i64 {
        let mut sum = 0u64;
        for (m, weights) in self.weights.iter().enumerate() {
            for (k, &weight) in weights[..digit_count::<W>()].iter().enumerate() {
                sum = sum.wrapping_add(u64::from(digit(m, k)).wrapping_mul(weight.into()));
            }
        }
        (self.reduce(sum) as i64).wrapping_sub(self.origin)
    }
}

/// The cell of one γ's sublattice. Positions in it are modulo 1, in units of 2^−64.
struct Cell<const W: usize> {
    gamma: Gaussian,
    residues: Residues<W>,
    basis: [[i32; 2]; 2],
    /// The inverse of that basis, times 2^30.
    inverse: [[i32; 2]; 2],
    /// What each unit of λ, and of the residue, adds to a position.
    by_lambda: [i64; 2],
    by_residue: [i64; 2],
    /// The coordinates of 2N·R on (E, F), times 2^32.
    drift: [i64; 2],
    /// The form on the basis over N, times 2^14. It saturates.
    form: [i32; 3],
}

impl<const W: usize> Filter<W> {
    pub const BLANK: Self = Self {
        form: [Bounded::ZERO; 3],
        position: [0; 2],
        basis: [[[0; W]; 2]; 2],
        low: [[0; 3]; 3],
        odd_norm: 0,
        lambdas: [0; BATCH],
        digits: [[[0; BATCH]; W]; 2],
        positions: [[0; BATCH]; 2],
        lows: [[0; BATCH]; 3],
    };

    /// `odd_norm` is the parity of r.
    pub fn set_plane<const L: usize>(&mut self, plane: &Plane<L, W>, e: u32, odd_norm: Choice) {
        // Z > 0 is |Y|²/N < 2k, and k is a little less than 2^e/n.
        let [a, h, c] = plane.form.mapped(|x| {
            let scaled = (x >> (e + 1 - FORM_POINT)).to_int_wrapping::<L>();
            Bounded::new(&scaled, FORM_BITS - 1)
        });
        // Rounding up keeps it definite.
        let two = Bounded::constant(2);
        self.form = [a + two, h, c + two];
        self.position = plane.position;
        self.basis = [1, 2].mapped(|k| from_fn(|m| digits(&plane.points[k][m])));
        self.low = plane
            .points
            .mapped_ref(|point| point.mapped_ref(|x| x.low_i64() as u32));
        self.odd_norm = odd_norm.unwrap_u8().into();
    }

    pub fn set_multiplier(
        &mut self,
        index: usize,
        lambda: u32,
        row: &Point<W>,
        position: [i32; 2],
    ) {
        self.lambdas[index] = lambda;
        for m in 0..2 {
            for (column, digit) in self.digits[m].iter_mut().zip(digits(&row[m])) {
                column[index] = digit;
            }
            self.positions[m][index] = position[m];
        }
        for (column, x) in self.lows.iter_mut().zip(row) {
            column[index] = x.low_i64() as u32;
        }
    }

    #[inline(never)]
    fn cell(&self, gamma: Gaussian) -> Cell<W> {
        let residues = Residues::<W>::new(gamma);
        let n = Bounded::from_i64(norm(gamma), NORM_BITS);
        let images = self
            .basis
            .mapped_ref(|point| Bounded::from_i64(residues.of(|m, k| point[m][k]), 22));
        let (rows, unit) = kernel::<SMALL>(&images, &n);
        let (basis, [a, h, c]) = reduce_pair(&rows, &self.form, STEPS);
        let flip = cross(&basis[0], &basis[1]).is_negative();
        let basis @ [e, f] = oriented(basis);

        let by_n = Divisor::new(&n);
        let all_ones = (Bounded::constant(1) << 64) - Bounded::constant(1);
        let reciprocal = by_n.floor(&all_ones, 64).0.low_i64() as u64;
        let words = |pair: Pair<SMALL>| pair.mapped_ref(|x| x.low_i64());
        let adjugate = [[f[1], -f[0]], [-e[1], e[0]]].map(words);
        let saturated = |x: Bounded<SMALL>, instead: i32| {
            let quotient = by_n.floor(&(x >> (FORM_POINT - 14)), 31).0;
            let exceeds = i32::from((!quotient.is_valid()).unwrap_u8()).wrapping_neg();
            quotient.low_i64() as i32 & !exceeds | instead & exceeds
        };
        Cell {
            gamma,
            basis: basis.mapped(|row| words(row).mapped(|x| x as i32)),
            inverse: adjugate.mapped_ref(|row| {
                row.mapped_ref(|x| (x.wrapping_mul((reciprocal >> 18) as i64) >> 16) as i32)
            }),
            by_lambda: adjugate.mapped(|row| dot(row, self.position).wrapping_mul(-4)),
            by_residue: [cross(&f, &unit), cross(&unit, &e)]
                .mapped_ref(|x| by_n.remainder(x).low_i64().wrapping_mul(reciprocal as i64)),
            drift: self
                .position
                .mapped(|x| (i128::from(x).wrapping_mul(residues.n.into()) >> 30) as i64),
            form: [
                saturated(a, i32::MAX),
                saturated(h.negate_if(flip), 0),
                saturated(c, i32::MAX),
            ],
            residues,
        }
    }

    /// The tag of each λ's candidate, or 0 if it cannot be an answer.
    pub fn propose(&self, backend: Backend, gamma: Gaussian, tags: &mut [u64; BATCH]) {
        let cell = &self.cell(gamma);
        backend.run(
            #[inline(always)]
            || self.fill(cell, tags),
        );
    }

    #[inline(always)]
    fn fill(&self, cell: &Cell<W>, tags: &mut [u64; BATCH]) {
        // The optimiser does not know that this is 1, so it cannot turn the mask into a branch.
        let one = barrier(1) as u64;
        for (index, tag) in tags.iter_mut().enumerate() {
            let lambda = self.lambdas[index];
            let residue = cell.residues.of(
                #[inline(always)]
                |m, k| self.digits[m][k][index],
            );
            let start = [self.positions[0][index], self.positions[1][index]];
            let in_cell = [
                cell.position(0, start, lambda, residue),
                cell.position(1, start, lambda, residue),
            ];
            let (a, _) = cell.offset(0, in_cell, start, lambda);
            let (b, height) = cell.offset(1, in_cell, start, lambda);
            let reach = 1 << (OFFSET_BITS[1] - 2 + 32);
            let fits = (height.wrapping_sub(reach) & !height.wrapping_add(reach)) as u64 >> 63;
            let parities = self.has_right_parities(index, cell.gamma, a as u32, b as u32);
            let live = cell.is_in_disc(in_cell) & fits & u64::from(parities & lambda) & one;
            let candidate = Candidate {
                gamma: cell.gamma,
                index: index as u64,
                offsets: [a, b],
            };
            *tag = candidate.tag() & live.wrapping_neg();
        }
    }

    /// In its low bit: whether Z is 1 modulo 4 and leads to odd degrees. As N = 1 and λ² = 1 modulo 4,
    /// X = γ·Y and Y = P(λ) − 2R + a·E + b·F there.
    #[inline(always)]
    fn has_right_parities(&self, index: usize, [re, im]: Gaussian, a: u32, b: u32) -> u32 {
        let [r, e, f] = &self.low;
        let step = |m: usize| {
            let sum = a.wrapping_mul(e[m]).wrapping_add(b.wrapping_mul(f[m]));
            sum.wrapping_sub(r[m] << 1)
        };
        let y0 = self.lows[0][index].wrapping_add(step(0));
        let y1 = self.lows[1][index].wrapping_add(step(1));
        let k = self.lows[2][index].wrapping_sub(self.lambdas[index].wrapping_mul(step(2)));
        let (re, im) = (re as u32, im as u32);
        let x0 = y0.wrapping_mul(re).wrapping_sub(y1.wrapping_mul(im));
        let x1 = y0.wrapping_mul(im).wrapping_add(y1.wrapping_mul(re));
        let z = (k << 1)
            .wrapping_sub(x0.wrapping_mul(x0))
            .wrapping_sub(x1.wrapping_mul(x1));
        // A degree has the parity of r + (E + y)/2, for the even part E of X and the even part y of ξ,
        // and y/2 is odd when Z = 5 mod 8.
        let half_even = x0 >> 1 & !x0 | x1 >> 1 & !x1;
        z & !(z >> 1) & (self.odd_norm ^ half_even ^ z >> 2)
    }
}

#[inline(always)]
fn dot([a, b]: [i64; 2], [x, y]: [i64; 2]) -> i64 {
    a.wrapping_mul(x).wrapping_add(b.wrapping_mul(y))
}

#[inline(always)]
fn product(a: i32, b: i32) -> i64 {
    i64::from(a).wrapping_mul(b.into())
}

impl<const W: usize> Cell<W> {
    /// Coordinate `m` of the shortest Y on the sublattice's basis, times 2^32.
    #[inline(always)]
    fn position(&self, m: usize, [x, y]: [i32; 2], lambda: u32, residue: i64) -> i32 {
        let own = product(self.inverse[m][0], x).wrapping_add(product(self.inverse[m][1], y)) << 2;
        let moved = dot(
            [self.by_lambda[m], self.by_residue[m]],
            [lambda.into(), residue],
        );
        (own.wrapping_add(moved) >> 32) as i32
    }

    /// a or b, and that coordinate of Y on (E, F) times 2^32.
    #[inline(always)]
    fn offset(&self, m: usize, [x, y]: [i32; 2], start: [i32; 2], lambda: u32) -> (i64, i64) {
        let end = product(self.basis[0][m], x).wrapping_add(product(self.basis[1][m], y));
        let start = i64::from(start[m]).wrapping_sub(self.drift[m].wrapping_mul(lambda.into()));
        (end.wrapping_sub(start).wrapping_add(1 << 31) >> 32, end)
    }

    /// 1 if the form is below 1, with a margin for rounding.
    #[inline(always)]
    fn is_in_disc(&self, [x, y]: [i32; 2]) -> u64 {
        let term = |k: usize, u: i32, v: i32| product(self.form[k], (product(u, v) >> 33) as i32);
        let value = term(0, x, x)
            .wrapping_add(term(1, x, y) << 1)
            .wrapping_add(term(2, y, y));
        value.wrapping_sub((1 << 45) + (1 << 35)) as u64 >> 63
    }
}
