//! The engine for AVX-512 IFMA: four elements of Fp2 in eight lanes, one limb to a vector.
//!
//! Lane 2k is the real part of element k, and lane 2k + 1 its imaginary part. A value is x·R mod p
//! for R = 2^(52·L), within the ranges that [`Lanes`] states. Limbs are signed and below 2^62 in
//! size, so that sums need no carries; a product first carries its factors into 52-bit limbs.
//!
//! p + 1 has one non-zero limb, the top one, and R > 144p.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::marker::PhantomData;
use core::mem::transmute;

use pqseal_cpu::array::Mapped;
use pqseal_cpu::{Adx, Backend, align_frame, unrolled};

use super::pairs::Pairs;
use super::vector::{Radix, or_word_at, vector_engine, word_at};
use super::{Engine, Lanes};
use crate::primes::{P324, P500, P664};
use crate::{Fp2, Prime, Uint};

const BITS: u32 = 52;
const MASK: i64 = (1 << BITS) - 1;
const REAL: __mmask8 = 0b0101_0101;

/// A prime that [`Ifma`] can use.
pub trait IfmaPrime: Prime {
    /// The fewest limbs that hold 144p.
    #[doc(hidden)]
    type Limbs: Copy + AsRef<[__m512i]> + AsMut<[__m512i]>;
    #[doc(hidden)]
    const ZERO: Self::Limbs;
}

macro_rules! limbs {
    ($($prime:ty),+) => {$(
        impl IfmaPrime for $prime {
            type Limbs = [__m512i; Self::MODULUS.prime().times_power(144, 1).bits_vartime().div_ceil(BITS) as usize];
            // SAFETY: any bits are a valid vector.
            const ZERO: Self::Limbs = unsafe { core::mem::zeroed() };
        }
    )+};
}
limbs!(P324, P500, P664);

/// Computes in vectors, with ADX for the little that is left.
#[derive(Clone, Copy, Debug)]
pub struct Ifma<P>(Adx, PhantomData<P>);

/// Compiles each function for the instructions of [`Ifma::detect`].
macro_rules! with_ifma {
    ($($item:item)+) => {$(
        #[target_feature(enable = "avx512f,avx512dq,avx512ifma")]
        $item
    )+};
}

impl<P: IfmaPrime> Ifma<P> {
    const LEN: usize = size_of::<P::Limbs>() / 64;
    const RADIX: Radix = Radix::new::<P>(BITS, Self::LEN);

    /// The engine, if `backend` has IFMA.
    pub fn on(backend: Backend) -> Option<Self> {
        backend
            .ifma()
            .and(backend.adx())
            .map(|adx| Self(adx, PhantomData))
    }

    fn from_integers(values: &[Uint; 8]) -> P::Limbs {
        let mut result = P::ZERO;
        for (j, limb) in result.as_mut().iter_mut().enumerate() {
            let lanes = values.mapped_ref(|value| word_at(value, j * BITS as usize) & MASK as u64);
            // SAFETY: both types are 64 plain bytes.
            *limb = unsafe { transmute::<[u64; 8], __m512i>(lanes) };
        }
        result
    }

    fn to_integer(a: &P::Limbs, lane: usize) -> Uint {
        let (mut limbs, mut carry) = ([0; Uint::LIMBS], 0);
        for (j, &limb) in a.as_ref().iter().enumerate() {
            // SAFETY: both types are 64 plain bytes.
            let sum = unsafe { transmute::<__m512i, [i64; 8]>(limb) }[lane % 8] + carry;
            or_word_at(&mut limbs, j * BITS as usize, (sum & MASK) as u64);
            carry = sum >> BITS;
        }
        Uint::from_limbs(&limbs)
    }

    with_ifma! {
        /// Adds `multiple` · p in these `lanes`.
        #[inline]
        fn raise(a: &mut P::Limbs, lanes: __mmask8, multiple: i64) {
            let a = a.as_mut();
            a[0] = _mm512_mask_sub_epi64(a[0], lanes, a[0], _mm512_set1_epi64(multiple));
            let top = &mut a[Self::LEN - 1];
            *top = _mm512_mask_add_epi64(*top, lanes, *top, _mm512_set1_epi64(multiple * Self::RADIX.top));
        }

        /// The same value, which is in [0, R), in limbs of 52 bits. IFMA ignores the bits above
        /// those.
        #[inline]
        fn carried(a: &P::Limbs) -> P::Limbs {
            let (mut result, mut carry) = (*a, _mm512_setzero_si512());
            for limb in result.as_mut() {
                *limb = _mm512_add_epi64(*limb, carry);
                carry = _mm512_srai_epi64::<BITS>(*limb);
            }
            result
        }

        #[inline]
        fn map(a: &P::Limbs, operation: impl Fn(__m512i) -> __m512i) -> P::Limbs {
            let mut result = *a;
            result.as_mut().iter_mut().for_each(|limb| *limb = operation(*limb));
            result
        }

        /// Column `k` of a·b: the low halves of one diagonal and the high halves of the one before.
        #[inline]
        fn column(a: &P::Limbs, b: &P::Limbs, k: usize) -> __m512i {
            let (a, b) = (a.as_ref(), b.as_ref());
            let (mut low, mut high) = (_mm512_setzero_si512(), _mm512_setzero_si512());
            for (i, &limb) in a.iter().enumerate() {
                if let Some(&other) = b.get(k.wrapping_sub(i)) {
                    low = _mm512_madd52lo_epu64(low, limb, other);
                }
                if let Some(&other) = b.get(k.wrapping_sub(i + 1)) {
                    high = _mm512_madd52hi_epu64(high, limb, other);
                }
            }
            _mm512_add_epi64(low, high)
        }

        /// Montgomery's reduction at column `k`, whose products add up to `sum`. As p ≡ −1, the
        /// quotient digit is the column itself.
        #[inline]
        fn reduce_column(k: usize, mut sum: __m512i, digits: &mut P::Limbs, result: &mut P::Limbs) {
            let (digits, len, top) = (digits.as_mut(), Self::LEN, _mm512_set1_epi64(Self::RADIX.top));
            if (1..=len).contains(&k) {
                sum = _mm512_add_epi64(sum, _mm512_srai_epi64::<BITS>(digits[k - 1]));
            }
            if let Some(&digit) = digits.get(k.wrapping_sub(len - 1)) {
                sum = _mm512_madd52lo_epu64(sum, digit, top);
            }
            match k.checked_sub(len) {
                Some(j) => result.as_mut()[j] = _mm512_madd52hi_epu64(sum, digits[j], top),
                None => digits[k] = sum,
            }
        }

        #[inline(never)]
        fn mul_limbs(a: &mut P::Limbs, b: &P::Limbs) {
            align_frame();
            let (x, y) = (Self::carried(a), Self::carried(b));
            let swapped = Self::map(&x, |limb| _mm512_shuffle_epi32::<0b0100_1110>(limb));
            let re = Self::map(&y, |limb| _mm512_unpacklo_epi64(limb, limb));
            let im = Self::map(&y, |limb| _mm512_unpackhi_epi64(limb, limb));
            let mut digits = P::ZERO;
            unrolled!(k < 2 * Self::LEN, {
                let (straight, crossed) = (Self::column(&x, &re, k), Self::column(&swapped, &im, k));
                let mut sum = _mm512_mask_sub_epi64(_mm512_add_epi64(straight, crossed), REAL, straight, crossed);
                // Adding p·R/2 > 64p² keeps a real part positive, and its result below 2p.
                if k + 1 == Self::LEN {
                    sum = _mm512_mask_sub_epi64(sum, REAL, sum, _mm512_set1_epi64(1 << (BITS - 1)));
                } else if k + 1 == 2 * Self::LEN {
                    sum = _mm512_mask_add_epi64(sum, REAL, sum, _mm512_set1_epi64(Self::RADIX.top / 2));
                }
                Self::reduce_column(k, sum, &mut digits, a);
            });
        }

        /// (re + im)(re − im + 8p) beside 2·re·im.
        #[inline(never)]
        fn square_limbs(a: &mut P::Limbs) {
            align_frame();
            let mut x = Self::map(a, |limb| {
                let swapped = _mm512_shuffle_epi32::<0b0100_1110>(limb);
                _mm512_mask_sub_epi64(limb, REAL, limb, swapped)
            });
            Self::raise(&mut x, REAL, 8);
            let y = Self::map(a, |limb| {
                _mm512_add_epi64(_mm512_unpacklo_epi64(limb, limb), _mm512_mask_unpackhi_epi64(_mm512_unpacklo_epi64(limb, limb), REAL, limb, limb))
            });
            let (x, y, mut digits) = (Self::carried(&x), Self::carried(&y), P::ZERO);
            unrolled!(k < 2 * Self::LEN, {
                Self::reduce_column(k, Self::column(&x, &y, k), &mut digits, a);
            });
        }

        /// Each element plus the one that `SHUFFLE` puts in its place, or in the lanes of `minus`
        /// that one minus this, plus `multiple` · p.
        #[inline]
        fn butterfly<const SHUFFLE: i32>(a: &P::Limbs, minus: __mmask8, multiple: i64) -> P::Limbs {
            let mut result = Self::map(a, |limb| {
                let other = _mm512_shuffle_i64x2::<SHUFFLE>(limb, limb);
                _mm512_mask_sub_epi64(_mm512_add_epi64(other, limb), minus, other, limb)
            });
            Self::raise(&mut result, minus, multiple);
            result
        }

        #[inline]
        fn spread_limbs(a: &P::Limbs) -> P::Limbs {
            Self::butterfly::<0b10_11_00_01>(a, 0b1100_1100, 2)
        }

        #[inline]
        fn hadamard_limbs(a: &mut P::Limbs) {
            *a = Self::butterfly::<0b01_00_11_10>(&Self::spread_limbs(a), 0b1111_0000, 4);
        }

        #[inline]
        fn add_limbs<const SUBTRACT: bool>(a: &mut P::Limbs, b: &P::Limbs) {
            for (a, &b) in a.as_mut().iter_mut().zip(b.as_ref()) {
                *a = if SUBTRACT { _mm512_sub_epi64(*a, b) } else { _mm512_add_epi64(*a, b) };
            }
            if SUBTRACT {
                Self::raise(a, !0, 2);
            }
        }

        #[inline]
        fn gather_limbs(a: &P::Limbs, b: &P::Limbs, picks: [u8; 4]) -> P::Limbs {
            let lanes = picks.iter().rfold(0, |lanes, &pick| (lanes << 16) + 0x0100 + 0x0202 * i64::from(pick));
            let (indices, mut result) = (_mm512_cvtepu8_epi64(_mm_cvtsi64_si128(lanes)), *a);
            for (a, &b) in result.as_mut().iter_mut().zip(b.as_ref()) {
                *a = _mm512_permutex2var_epi64(*a, indices, b);
            }
            result
        }

        #[inline]
        fn select_limbs(a: &P::Limbs, b: &P::Limbs, which: u8) -> P::Limbs {
            let lanes = (0..4).fold(0, |lanes, i| lanes | (which >> i & 1).wrapping_mul(3 << (2 * i)));
            // Hidden, so that the compiler cannot turn the blend into a load of only some lanes.
            let (mask, mut result) = (core::hint::black_box(_mm512_movm_epi64(lanes)), *a);
            for (a, &b) in result.as_mut().iter_mut().zip(b.as_ref()) {
                *a = _mm512_ternarylogic_epi64::<0xca>(mask, b, *a);
            }
            result
        }

        /// A value is k·p exactly if adding k, which its lowest limb gives, leaves k·(p + 1).
        fn zero_lanes(a: &P::Limbs) -> __mmask8 {
            let (mut sum, zero) = (*a, _mm512_setzero_si512());
            let k = _mm512_and_si512(_mm512_sub_epi64(zero, a.as_ref()[0]), _mm512_set1_epi64(15));
            sum.as_mut()[0] = _mm512_add_epi64(a.as_ref()[0], k);
            let top = &mut sum.as_mut()[Self::LEN - 1];
            *top = _mm512_sub_epi64(*top, _mm512_madd52lo_epu64(zero, k, _mm512_set1_epi64(Self::RADIX.top)));
            let any = Self::carried(&sum).as_ref().iter().fold(zero, |any, &limb| _mm512_or_si512(any, limb));
            _mm512_testn_epi64_mask(any, _mm512_set1_epi64(MASK))
        }

        /// Runs `body` in a function of its own, into which the short kernels can be inlined.
        #[inline(never)]
        fn enabled<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
    }
}

vector_engine!(Ifma<P: IfmaPrime>, zero: P::ZERO, one_point_in_lanes: true);
