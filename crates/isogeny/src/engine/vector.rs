//! What the engines for vectors share. Each supplies only its kernels on limbs.

use pqseal_cpu::array::{Mapped, from_fn};

use crate::{Field, Fp, Fp2, Prime, Uint, Words};

/// The constants of a prime in an engine's limbs.
pub(super) struct Radix {
    /// The top limb of p + 1, which is the only one that is not 0.
    pub top: i64,
    /// What takes the Montgomery form of the scalar field to this one, and back.
    enter: Uint,
    leave: Uint,
}

impl Radix {
    pub const fn new<P: Prime>(limb_bits: u32, len: usize) -> Self {
        let bits = limb_bits * len as u32;
        assert!(P::MODULUS.two_power() > bits - limb_bits);
        Self {
            top: P::MODULUS.plus_one.shifted_right(bits - limb_bits).limb(0) as i64,
            enter: P::MODULUS.power_of_two(bits),
            leave: P::MODULUS.power_of_two(2 * P::Words64::BITS - bits),
        }
    }

    /// The integers of the eight lanes, each below 2p.
    pub fn enter<F: Field>(&self, values: &[Fp2<F>; 4]) -> [Uint; 8] {
        let factor = Fp::from_form(values[0].field(), &self.enter);
        let parts = values.mapped_ref(|value| [value.re(), value.im()]);
        from_fn(|lane| (parts[lane / 2][lane % 2] * factor).form())
    }

    /// The element of two lanes, whose integers are at most 8p.
    pub fn leave<F: Field>(&self, field: F, parts: [Uint; 2]) -> Fp2<F> {
        let [re, im] =
            parts.mapped(|part| Fp::from_form(field, &part) * Fp::from_form(field, &self.leave));
        Fp2::new(re, im)
    }
}

/// The 64 bits of `value` from `shift` upwards.
#[inline]
pub(super) fn word_at(value: &Uint, shift: usize) -> u64 {
    let (whole, part) = (shift / 64, shift % 64);
    value.limb(whole) >> part | value.limb(whole + 1) << 1 << (63 - part)
}

/// Sets the bits of `word` from `shift` upwards.
#[inline]
pub(super) fn or_word_at(limbs: &mut [u64], shift: usize, word: u64) {
    let halves = [word << (shift % 64), word >> 1 >> (63 - shift % 64)];
    for (limb, half) in limbs.iter_mut().skip(shift / 64).zip(halves) {
        *limb |= half;
    }
}

/// Implements [`Lanes`](super::Lanes) and [`Engine`](super::Engine) on an engine's kernels. Its first
/// field is the token of ADX.
macro_rules! vector_engine {
    ($engine:ident<P: $prime:ident>, zero: $zero:expr, one_point_in_lanes: $one_point:literal) => {
        const _: () = {
            use super::{ChainError, Factor, Scalar, ThetaNull, pairing, pairs, theta};
            use crate::{Basis, Curve, Gf, KernelError, Point};

            type Base<P> = Gf<P, Adx>;

            /// Calls one of the engine's functions that need its instructions.
            macro_rules! kernel {
                ($call:expr) => {
                    // SAFETY: an engine exists only after the CPU has reported its features.
                    unsafe { $call }
                };
            }

            /// Evaluates generic code in a function that is compiled for those instructions.
            macro_rules! enabled {
                ($body:expr) => {{
                    let body = always_inlined(
                        #[inline(always)]
                        || $body,
                    );
                    kernel!(Self::enabled(body))
                }};
            }

            /// An argument may carry an attribute, where a `let` may not.
            fn always_inlined<B>(body: B) -> B {
                body
            }

            impl<P: $prime> Lanes for $engine<P> {
                type Quad = P::Limbs;

                fn load(self, values: &[Fp2<Base<P>>; 4]) -> P::Limbs {
                    Self::from_integers(&Self::RADIX.enter(values))
                }

                fn element(self, quad: &P::Limbs, index: u8) -> Fp2<Base<P>> {
                    let parts =
                        [0, 1].mapped(|part| Self::to_integer(quad, 2 * usize::from(index) + part));
                    Self::RADIX.leave(self.field(), parts)
                }

                #[inline(always)]
                fn zero(self) -> P::Limbs {
                    $zero
                }

                #[inline(always)]
                fn gather(self, a: &P::Limbs, b: &P::Limbs, picks: [u8; 4]) -> P::Limbs {
                    kernel!(Self::gather_limbs(a, b, picks))
                }

                #[inline(always)]
                fn select(self, a: &P::Limbs, b: &P::Limbs, which: u8) -> P::Limbs {
                    kernel!(Self::select_limbs(a, b, which))
                }

                #[inline(always)]
                fn mul_first(self, _: usize, a: &mut P::Limbs, b: &P::Limbs) {
                    kernel!(Self::mul_limbs(a, b));
                }

                #[inline(always)]
                fn square_first(self, _: usize, a: &mut P::Limbs) {
                    kernel!(Self::square_limbs(a));
                }

                #[inline(always)]
                fn add(self, a: &mut P::Limbs, b: &P::Limbs) {
                    kernel!(Self::add_limbs::<false>(a, b));
                }

                #[inline(always)]
                fn sub(self, a: &mut P::Limbs, b: &P::Limbs) {
                    kernel!(Self::add_limbs::<true>(a, b));
                }

                #[inline(always)]
                fn hadamard(self, a: &mut P::Limbs) {
                    kernel!(Self::hadamard_limbs(a));
                }

                fn zeros(self, count: usize, a: &P::Limbs) -> u8 {
                    let lanes = kernel!(Self::zero_lanes(a));
                    (0..count).fold(0, |mask, i| {
                        mask | (lanes >> (2 * i) & lanes >> (2 * i + 1) & 1) << i
                    })
                }
            }

            impl<P: $prime> Pairs for $engine<P> {
                #[inline(always)]
                fn spread(self, pair: &P::Limbs) -> P::Limbs {
                    kernel!(Self::spread_limbs(pair))
                }
            }

            impl<P: $prime> Engine for $engine<P> {
                type Field = Base<P>;

                fn field(self) -> Base<P> {
                    Gf::new(self.0)
                }

                fn double_both(
                    self,
                    curve: &Curve<Base<P>>,
                    points: &mut [Point<Base<P>>; 2],
                    times: u32,
                ) {
                    enabled!(pairs::double_both(self, curve, points, times));
                }

                fn combine_both_vartime(
                    self,
                    curve: &Curve<Base<P>>,
                    basis: &Basis<Base<P>>,
                    scalars: &[[Uint; 2]; 2],
                ) -> [Point<Base<P>>; 2] {
                    enabled!(pairs::combine_both_vartime(self, curve, basis, scalars))
                }

                fn combine_both(
                    self,
                    curve: &Curve<Base<P>>,
                    basis: &Basis<Base<P>>,
                    scalars: &[[Uint; 2]; 2],
                    bits: u32,
                ) -> [Point<Base<P>>; 2] {
                    enabled!(pairs::combine_both(self, curve, basis, scalars, bits))
                }

                fn coordinates(
                    self,
                    curve: &Curve<Base<P>>,
                    basis: &Basis<Base<P>>,
                    points: &Basis<Base<P>>,
                    bits: u32,
                ) -> [[Uint; 2]; 2] {
                    pairing::coordinates(self, curve, [basis, points], bits, |ladders, steps| {
                        enabled!(pairs::climb(self, curve, ladders, steps));
                    })
                }

                fn quotient_null_vartime(
                    self,
                    curve: &Curve<Base<P>>,
                    generator: &Point<Base<P>>,
                    steps: u32,
                ) -> Result<ThetaNull<Base<P>>, KernelError> {
                    match $one_point {
                        true => {
                            enabled!(pairs::quotient_null_vartime(self, curve, generator, steps))
                        }
                        false => Scalar::<_, 24>(self.field())
                            .quotient_null_vartime(curve, generator, steps),
                    }
                }

                fn split_chain(
                    self,
                    curves: [&Curve<Base<P>>; 2],
                    generators: &[[Point<Base<P>>; 2]; 2],
                    n: u32,
                ) -> Result<[ThetaNull<Base<P>>; 2], ChainError> {
                    theta::split_chain::<_, 24>(self, curves, generators, n)
                }

                fn split_chain_carrying(
                    self,
                    curves: [&Curve<Base<P>>; 2],
                    generators: &[[Point<Base<P>>; 2]; 2],
                    n: u32,
                    points: &[Point<Base<P>>],
                ) -> Result<[Factor<Base<P>>; 2], ChainError> {
                    theta::split_chain_carrying::<_, 24>(self, curves, generators, n, points)
                }
            }
        };
    };
}
pub(super) use vector_engine;
