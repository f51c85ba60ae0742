//! Fermat's test to the base 2, on eight secret numbers at once.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod lanes;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

use pqseal_cpu::Backend;
use subtle::{Choice, ConstantTimeEq, ConstantTimeGreater};

use crate::montgomery::HEADROOM;
use crate::word::choice;
use crate::{FERMAT_LANES, Int, Modulus};

/// For each n, whether it is odd, lies between 1 and 2^`bits`, leaves the top 18 bits of its limbs
/// free, and has 2^(n − 1) = 1 modulo n. Only `bits` is public.
///
/// ```
/// use pqseal_ct_bigint::{Int, fermat_tests};
/// use pqseal_cpu::Backend;
///
/// // 341 = 11·31 is the first composite that passes.
/// let numbers = [1, 2, 3, 9, 331, 339, 341, 521].map(Int::<1>::from);
/// let verdicts = fermat_tests(Backend::best(), &numbers, 9);
/// assert_eq!(verdicts.map(|passed| passed.unwrap_u8()), [0, 0, 1, 0, 1, 0, 1, 0]);
/// ```
#[inline(never)]
pub fn fermat_tests<const L: usize>(
    backend: Backend,
    numbers: &[Int<L>; FERMAT_LANES],
    bits: u32,
) -> [Choice; FERMAT_LANES] {
    let bits = bits.min(Int::<L>::BITS - HEADROOM);
    let mut verdicts = match backend {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        _ if let Some(verdicts) = x86::tests(backend, numbers, bits) => verdicts,
        _ => numbers.each_ref().map(|n| test(n, bits)),
    };
    for (verdict, n) in verdicts.iter_mut().zip(numbers) {
        *verdict &= choice(n.words()[0]) & Int::ONE.ct_lt(n) & !n.bit_length().ct_gt(&bits);
    }
    verdicts
}

fn test<const L: usize>(n: &Int<L>, bits: u32) -> Choice {
    let modulus = Modulus::new(n);
    let power = modulus.pow_small(2, &n.wrapping_sub(&Int::ONE), bits);
    power.unwrap_or(Default::default()).ct_eq(&modulus.one())
}
