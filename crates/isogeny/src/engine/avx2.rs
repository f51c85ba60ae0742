//! The engine for AVX2: four elements of Fp2 in eight lanes of 32 bits, one limb to a vector.
//!
//! Lane 2k is the real part of element k, and lane 2k + 1 its imaginary part. A value is x·R mod p
//! for R = 2^(limb bits · limbs) > 64p. Values and limbs are signed. A reduced value is at most p in
//! size, with limbs of at most half their radix, and a loose one is a sum of up to four of those. So
//! sums need neither carries nor multiples of p, and a product takes loose limbs as they are.
//!
//! p + 1 has one non-zero limb, the top one.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::marker::PhantomData;
use core::mem::{MaybeUninit, transmute};

use pqseal_cpu::array::{Mapped, from_fn};
use pqseal_cpu::{Adx, Avx2, Backend, align_frame, unrolled};

use super::pairs::Pairs;
use super::vector::{Radix, or_word_at, vector_engine, word_at};
use super::{Engine, Lanes};
use crate::primes::{P324, P500, P664};
use crate::{Fp2, Prime, Uint};

/// A strip of a product keeps this many limbs of one factor in registers, and one sum fewer.
const STRIP: usize = 7;

/// A prime that [`Avx2Engine`] can use.
pub trait Avx2Prime: Prime {
    #[doc(hidden)]
    const LIMB_BITS: u32;
    #[doc(hidden)]
    type Limbs: Copy + AsRef<[__m256i]> + AsMut<[__m256i]>;
    /// Twice as many.
    #[doc(hidden)]
    type Columns: AsRef<[__m256i]>;
    #[doc(hidden)]
    const ZERO: Self::Limbs;
}

macro_rules! limbs {
    ($($prime:ty: $len:literal * $bits:literal),+) => {$(
        impl Avx2Prime for $prime {
            const LIMB_BITS: u32 = $bits;
            type Limbs = [__m256i; $len];
            type Columns = [__m256i; 2 * $len];
            // SAFETY: any bits are a valid vector.
            const ZERO: Self::Limbs = unsafe { core::mem::zeroed() };
        }

        const _: () = {
            assert!(<$prime>::MODULUS.prime().times_power(65, 1).bits_vartime() <= $len * $bits);
            // A column has two products of loose limbs for each limb, and a little to spare.
            assert!((2 * $len + 1u128) << (2 * ($bits + 1)) < 1 << 63);
        };
    )+};
}
limbs!(P324: 12 * 28, P500: 19 * 27, P664: 25 * 27);

/// Computes in 256-bit vectors, with ADX where they would stand mostly idle.
#[derive(Clone, Copy, Debug)]
pub struct Avx2Engine<P>(Adx, PhantomData<(Avx2, P)>);

/// Compiles each function for the instructions of [`Avx2Engine::detect`].
macro_rules! with_avx2 {
    ($($item:item)+) => {$(
        #[target_feature(enable = "avx2")]
        $item
    )+};
}

impl<P: Avx2Prime> Avx2Engine<P> {
    const LEN: usize = size_of::<P::Limbs>() / 32;
    const RADIX: Radix = Radix::new::<P>(P::LIMB_BITS, Self::LEN);
    const MASK: i64 = (1 << P::LIMB_BITS) - 1;
    const HALF: i64 = 1 << (P::LIMB_BITS - 1);

    /// The engine, if `backend` has vectors and ADX.
    pub fn on(backend: Backend) -> Option<Self> {
        backend
            .avx2()
            .and(backend.adx())
            .map(|adx| Self(adx, PhantomData))
    }

    /// Each value, which is below 2p, less p.
    fn from_integers(values: &[Uint; 8]) -> P::Limbs {
        let (mut result, mut carries) = (P::ZERO, [1; 8]);
        for (j, limb) in result.as_mut().iter_mut().enumerate() {
            let lanes = from_fn(|lane| {
                let digit = word_at(&values[lane], j * P::LIMB_BITS as usize) as i64 & Self::MASK;
                let top = if j + 1 == Self::LEN {
                    Self::RADIX.top
                } else {
                    0
                };
                let raised = digit + carries[lane] - top + Self::HALF;
                carries[lane] = raised >> P::LIMB_BITS;
                ((raised & Self::MASK) - Self::HALF) as i32
            });
            // SAFETY: both types are 32 plain bytes.
            *limb = unsafe { transmute::<[i32; 8], __m256i>(lanes) };
        }
        result
    }

    /// A loose value plus 4p.
    fn to_integer(a: &P::Limbs, lane: usize) -> Uint {
        let (mut limbs, mut carry) = ([0; Uint::LIMBS], -4);
        for (j, &limb) in a.as_ref().iter().enumerate() {
            // SAFETY: both types are 32 plain bytes.
            let lanes = unsafe { transmute::<__m256i, [i32; 8]>(limb) };
            let top = if j + 1 == Self::LEN {
                4 * Self::RADIX.top
            } else {
                0
            };
            let sum = i64::from(lanes[lane % 8]) + carry + top;
            or_word_at(
                &mut limbs,
                j * P::LIMB_BITS as usize,
                (sum & Self::MASK) as u64,
            );
            carry = sum >> P::LIMB_BITS;
        }
        Uint::from_limbs(&limbs)
    }

    with_avx2! {
        #[inline]
        fn zip(a: &P::Limbs, b: &P::Limbs, operation: impl Fn(__m256i, __m256i) -> __m256i) -> P::Limbs {
            let mut result = P::ZERO;
            unrolled!(j < Self::LEN, {
                result.as_mut()[j] = operation(a.as_ref()[j], b.as_ref()[j]);
            });
            result
        }

        #[inline]
        fn map(a: &P::Limbs, operation: impl Fn(__m256i) -> __m256i) -> P::Limbs {
            Self::zip(a, a, |limb, _| operation(limb))
        }

        /// Exchanges the real and imaginary parts.
        #[inline]
        fn swapped(limb: __m256i) -> __m256i {
            _mm256_shuffle_epi32::<0b10_11_00_01>(limb)
        }

        /// The product of the even lanes, in columns of 64 bits.
        ///
        /// Each strip of `b` passes along `a` with its sums in registers. One column at a time would
        /// load two factors for each product, which takes longer than the product.
        #[inline(never)]
        fn product<'a>(a: &P::Limbs, b: &P::Limbs, room: &'a mut MaybeUninit<P::Columns>) -> &'a P::Columns {
            let (zero, strips) = (_mm256_setzero_si256(), Self::LEN.div_ceil(STRIP));
            let columns = room.as_mut_ptr().cast::<__m256i>();
            unrolled!(strip < Self::LEN.div_ceil(STRIP), {
                let [start, end] = [strip, strip + 1].mapped(|k| k * Self::LEN / strips);
                let (factors, mut sums) = (&b.as_ref()[start..end], [zero; STRIP]);
                for (k, &limb) in (start..).zip(a.as_ref()) {
                    let lowest = _mm256_add_epi64(sums[0], _mm256_mul_epi32(limb, factors[0]));
                    // SAFETY: k is below `start` + LEN, up to which the strips before have written.
                    unsafe {
                        let earlier = if strip == 0 { zero } else { columns.add(k).read() };
                        columns.add(k).write(_mm256_add_epi64(earlier, lowest));
                    }
                    for j in 1..factors.len() {
                        sums[j - 1] = _mm256_add_epi64(sums[j], _mm256_mul_epi32(limb, factors[j]));
                    }
                }
                for (k, sum) in (start + Self::LEN..end + Self::LEN).zip(sums) {
                    // SAFETY: `end` is at most LEN, and there are twice as many columns.
                    unsafe { columns.add(k).write(sum) };
                }
            });
            // SAFETY: the last strip has ended at the last column.
            unsafe { room.assume_init_ref() }
        }

        /// Montgomery's reduction of the real and imaginary columns that `column` gives. As p ≡ −1, a
        /// quotient digit is the column's own digit.
        #[inline]
        fn reduce(column: impl Fn(usize) -> [__m256i; 2], result: &mut P::Limbs) {
            // There is no arithmetic shift of 64 bits. So each sum is raised by 2^63, and the next one
            // takes back what that adds to its carry. Half the radix centres the digit.
            let excess = (i64::MIN as u64 >> P::LIMB_BITS) as i64;
            let raise = _mm256_set1_epi64x(i64::MIN.wrapping_sub(excess) + Self::HALF);
            let [top, mask, half] = [Self::RADIX.top, Self::MASK, Self::HALF].mapped(|x| _mm256_set1_epi32(x as i32));
            let shift = _mm_cvtsi32_si128(P::LIMB_BITS as i32);
            let mut carries = [_mm256_set1_epi64x(excess); 2];
            let mut digit = |[re, im]: [__m256i; 2]| {
                let re = _mm256_add_epi64(_mm256_add_epi64(re, raise), carries[0]);
                let im = _mm256_add_epi64(_mm256_add_epi64(im, raise), carries[1]);
                carries = [_mm256_srl_epi64(re, shift), _mm256_srl_epi64(im, shift)];
                let both = _mm256_blend_epi32::<0b1010_1010>(re, _mm256_slli_epi64::<32>(im));
                _mm256_sub_epi32(_mm256_and_si256(both, mask), half)
            };
            let with_multiple = |k: usize, q: __m256i| {
                let [re, im] = column(k);
                let im = _mm256_add_epi64(im, _mm256_mul_epi32(Self::swapped(q), top));
                [_mm256_add_epi64(re, _mm256_mul_epi32(q, top)), im]
            };
            // The result takes the place of the quotient, one limb behind.
            let (limbs, last) = (result.as_mut(), Self::LEN - 1);
            for (k, limb) in limbs[..last].iter_mut().enumerate() {
                *limb = digit(column(k));
            }
            limbs[last] = digit(with_multiple(last, limbs[0]));
            for j in 0..last {
                limbs[j] = digit(with_multiple(Self::LEN + j, limbs[j + 1]));
            }
            limbs[last] = digit([_mm256_setzero_si256(); 2]);
        }

        /// Karatsuba's three products.
        #[inline(never)]
        fn mul_limbs(a: &mut P::Limbs, b: &P::Limbs) {
            align_frame();
            let [first, second, third] = &mut [const { MaybeUninit::uninit() }; 3];
            let real = Self::product(a, b, first);
            let (x, y) = (&Self::map(a, |limb| Self::swapped(limb)), &Self::map(b, |limb| Self::swapped(limb)));
            let imaginary = Self::product(x, y, second);
            let add = |x, y| _mm256_add_epi32(x, y);
            let both = Self::product(&Self::zip(a, x, add), &Self::zip(b, y, add), third);
            let column = |k: usize| {
                let (real, imaginary) = (real.as_ref()[k], imaginary.as_ref()[k]);
                let im = _mm256_sub_epi64(both.as_ref()[k], _mm256_add_epi64(real, imaginary));
                [_mm256_sub_epi64(real, imaginary), im]
            };
            Self::reduce(column, a);
        }

        /// (re + im)(re − im) and 2·re·im.
        #[inline(never)]
        fn square_limbs(a: &mut P::Limbs) {
            align_frame();
            let [first, second] = &mut [const { MaybeUninit::uninit() }; 2];
            let sum = &Self::map(a, |limb| _mm256_add_epi32(limb, Self::swapped(limb)));
            let re = Self::product(sum, &Self::map(a, |limb| _mm256_sub_epi32(limb, Self::swapped(limb))), first);
            let im = Self::product(a, &Self::map(a, |limb| Self::swapped(_mm256_add_epi32(limb, limb))), second);
            Self::reduce(|k| [re.as_ref()[k], im.as_ref()[k]], a);
        }

        /// (x + y, x − y, z + t, z − t).
        #[inline]
        fn spread_limb(limb: __m256i) -> __m256i {
            let signed = _mm256_sign_epi32(limb, _mm256_setr_epi32(1, 1, -1, -1, 1, 1, -1, -1));
            _mm256_add_epi32(_mm256_shuffle_epi32::<0b01_00_11_10>(limb), signed)
        }

        #[inline]
        fn spread_limbs(a: &P::Limbs) -> P::Limbs {
            Self::map(a, |limb| Self::spread_limb(limb))
        }

        #[inline]
        fn hadamard_limbs(a: &mut P::Limbs) {
            for limb in a.as_mut() {
                let spread = Self::spread_limb(*limb);
                let signed = _mm256_sign_epi32(spread, _mm256_setr_epi32(1, 1, 1, 1, -1, -1, -1, -1));
                *limb = _mm256_add_epi32(_mm256_permute4x64_epi64::<0b01_00_11_10>(spread), signed);
            }
        }

        #[inline]
        fn add_limbs<const SUBTRACT: bool>(a: &mut P::Limbs, b: &P::Limbs) {
            *a = Self::zip(a, b, |a, b| if SUBTRACT { _mm256_sub_epi32(a, b) } else { _mm256_add_epi32(a, b) });
        }

        #[inline]
        fn select_limbs(a: &P::Limbs, b: &P::Limbs, which: u8) -> P::Limbs {
            let bits = _mm256_setr_epi64x(1, 2, 4, 8);
            let mask = _mm256_cmpeq_epi64(_mm256_and_si256(_mm256_set1_epi64x(which.into()), bits), bits);
            // Hidden, so that the compiler cannot turn the blend into a load of only some lanes.
            let mask = core::hint::black_box(mask);
            Self::zip(a, b, |a, b| _mm256_xor_si256(a, _mm256_and_si256(_mm256_xor_si256(a, b), mask)))
        }

        #[inline]
        fn gather_limbs(a: &P::Limbs, b: &P::Limbs, picks: [u8; 4]) -> P::Limbs {
            let picks = _mm256_cvtepu8_epi64(_mm_cvtsi32_si128(i32::from_le_bytes(picks)));
            let doubled = _mm256_mul_epu32(picks, _mm256_set1_epi64x(2));
            let odd = _mm256_slli_epi64::<32>(_mm256_or_si256(doubled, _mm256_set1_epi64x(1)));
            let indices = _mm256_or_si256(doubled, odd);
            let from_b = _mm256_cmpgt_epi64(picks, _mm256_set1_epi64x(3));
            Self::zip(a, b, |a, b| {
                let (a, b) = (_mm256_permutevar8x32_epi32(a, indices), _mm256_permutevar8x32_epi32(b, indices));
                _mm256_blendv_epi8(a, b, from_b)
            })
        }

        /// A value is k·p exactly if adding k, which its lowest limb gives, leaves k·(p + 1).
        fn zero_lanes(a: &P::Limbs) -> u8 {
            let (zero, shift) = (_mm256_setzero_si256(), _mm_cvtsi32_si128(P::LIMB_BITS as i32));
            let k = _mm256_srai_epi32::<28>(_mm256_slli_epi32::<28>(_mm256_sub_epi32(zero, a.as_ref()[0])));
            let (mut carry, mut any) = (k, zero);
            for &limb in &a.as_ref()[..Self::LEN - 1] {
                let sum = _mm256_add_epi32(limb, carry);
                (any, carry) = (_mm256_or_si256(any, sum), _mm256_sra_epi32(sum, shift));
            }
            let low = _mm256_cmpeq_epi32(_mm256_and_si256(any, _mm256_set1_epi32(Self::MASK as i32)), zero);
            let expected = _mm256_mullo_epi32(k, _mm256_set1_epi32(Self::RADIX.top as i32));
            let top = _mm256_cmpeq_epi32(_mm256_add_epi32(a.as_ref()[Self::LEN - 1], carry), expected);
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_and_si256(low, top))) as u8
        }

        /// Runs `body` in a function of its own, into which the short kernels can be inlined.
        #[inline(never)]
        fn enabled<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
    }
}

// The chain of the challenge doubles one point at a time.
vector_engine!(Avx2Engine<P: Avx2Prime>, zero: P::ZERO, one_point_in_lanes: false);

#[cfg(test)]
mod tests {
    use super::*;

    /// Loose values whose limbs all lie at one end of their range, in each pattern of signs.
    fn extremes_multiply_to_reduced_values<P: Avx2Prime>() {
        let Some(engine) = Avx2Engine::<P>::on(Backend::best()) else {
            return;
        };
        let (last, half, top) = (
            Avx2Engine::<P>::LEN - 1,
            Avx2Engine::<P>::HALF,
            Avx2Engine::<P>::RADIX.top,
        );
        let extreme = |signs: [i64; 8], alternate: bool| {
            let mut limbs = P::ZERO;
            for (j, limb) in limbs.as_mut().iter_mut().enumerate() {
                let size = if j == last { 4 * (top - 1) } else { 4 * half };
                let size = if alternate && j % 2 == 1 { -size } else { size };
                // SAFETY: both types are 32 plain bytes.
                *limb = unsafe {
                    transmute::<[i32; 8], __m256i>(signs.map(|sign| (sign * size) as i32))
                };
            }
            limbs
        };
        let is_reduced = |limbs: &P::Limbs| {
            limbs.as_ref().iter().enumerate().all(|(j, &limb)| {
                // SAFETY: both types are 32 plain bytes.
                let lanes = unsafe { transmute::<__m256i, [i32; 8]>(limb) };
                lanes
                    .iter()
                    .all(|&x| i64::from(x).abs() <= if j == last { top } else { half })
            })
        };
        for alternate in [false, true] {
            let a = extreme([1, 1, 1, -1, -1, 1, -1, -1], alternate);
            for [re, im] in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
                let b = extreme([re, im, re, im, re, im, re, im], alternate);
                let (x, y, mut product, mut square) = (engine.store(&a), engine.store(&b), a, a);
                engine.mul(&mut product, &b);
                engine.square(&mut square);
                assert_eq!(engine.store(&product), from_fn(|k| x[k] * y[k]));
                assert_eq!(engine.store(&square), x.map(|x| x.square()));
                assert!(is_reduced(&product) && is_reduced(&square));

                // Equal elements may differ by p.
                let mut difference = engine.gather(&product, &square, [0, 5, 2, 7]);
                engine.sub(
                    &mut difference,
                    &engine.load(&[x[0] * y[0], x[0], x[0], x[3].square()]),
                );
                assert_eq!(engine.zeros(4, &difference), 0b1001);
            }
        }
    }

    #[test]
    fn no_column_overflows() {
        extremes_multiply_to_reduced_values::<P324>();
        extremes_multiply_to_reduced_values::<P500>();
        extremes_multiply_to_reduced_values::<P664>();
    }
}
