//! The transforms of a real backend, on every basis vector and at the ends of their ranges.
//!
//! The tests, the proofs and the firmware's probe include this file, so it needs neither `std` nor private items.

use core::array::from_fn;

use super::{q12289, q8380417};

/// The root of each slot: `psi`^(2·rev(i) + 1).
fn roots<const N: usize>(psi: i64, q: i64) -> [i64; N] {
    let (mut roots, mut root) = ([0; N], psi);
    for i in 0..N {
        roots[i.reverse_bits() >> (usize::BITS - N.ilog2())] = root;
        root = root * psi % q * psi % q;
    }
    roots
}

/// Asks `holds` of each power of X and its slots, all `size` and then −`size` times.
fn for_each_monomial<const N: usize>(
    (psi, q): (i64, i64),
    size: i64,
    mut holds: impl FnMut(&[i64; N], &[i64; N]) -> bool,
) -> bool {
    let roots = roots::<N>(psi, q);
    [size, -size].into_iter().all(|scale| {
        let mut slots = [scale; N];
        (0..N).all(|power| {
            let passed = holds(&from_fn(|i| if i == power { scale } else { 0 }), &slots);
            slots = from_fn(|i| slots[i] * roots[i] % q);
            passed
        })
    })
}

/// Whether `values` are congruent to `expected`, and at most `size` in size.
fn agree<T: Copy + Into<i64>>(values: &[T], expected: &[i64], q: i64, size: i64) -> bool {
    let mut pairs = values.iter().map(|&x| x.into()).zip(expected);
    // A microcontroller divides 32 bits far faster.
    pairs.all(|(x, expected)| x.abs() <= size && (x - expected) as i32 % q as i32 == 0)
}

/// Whether Dilithium's transforms are right for the root `zeta`, which is 1753.
pub fn holds_for_dilithium(cpu: impl q8380417::Kernels, zeta: i64) -> bool {
    use q8380417::{N, NttPoly, Poly, Q, Quarter};

    let q = i64::from(Q);
    let interpolates = |slots: &[i64; N], poly: &[i64; N]| {
        let mut values = slots.map(|x| x as i32);
        cpu.inverse(&mut values);
        (values.iter().zip(poly)).all(|(&x, c)| i64::from(x) == (c << 32).rem_euclid(q))
    };
    // The slots of the powers of X are a basis too. For X^0 they make the inverse's largest sum.
    for_each_monomial::<N>((zeta, q), q - 1, |poly, slots| {
        let (input, mut out) = (Poly(poly.map(|x| x as i32)), NttPoly::ZERO);
        cpu.forward(&mut out, &input);
        let mut quarter = Quarter::ZERO;
        let by_quarters = (slots.chunks(Quarter::LEN).enumerate()).all(|(number, slots)| {
            quarter.start(number);
            (0..N).for_each(|power| cpu.add_term(&mut quarter, power, input.0[power]));
            cpu.ntt_quarter(&mut quarter);
            agree(&quarter.values, slots, q, 10 * q - 1)
        });
        agree(&out.0, slots, q, 10 * q - 1) && by_quarters && interpolates(slots, poly)
    })
}

/// Whether EagleSign's are right for the root `psi`, which is 7^(1024/`N`).
pub fn holds_for_eaglesign<const N: usize>(cpu: impl q12289::Kernels, psi: i64) -> bool {
    use q12289::{BOUND, HALF_Q, NttPoly, Poly, Q};

    let q = i64::from(Q);
    for_each_monomial::<N>((psi, q), BOUND.into(), |poly, slots| {
        let (mut out, mut back) = (NttPoly::ZERO, Poly::ZERO);
        cpu.forward(&mut out, &Poly(poly.map(|x| x as i16)));
        cpu.inverse(&mut back, &out);
        agree(&out.0, slots, q, BOUND.into()) && agree(&back.0, poly, q, HALF_Q.into())
    })
}

#[cfg(test)]
#[test]
fn the_transforms_are_right_on_a_basis() {
    for cpu in pqseal_cpu::Backend::available() {
        assert!(holds_for_dilithium(cpu, 1753), "{cpu:?}");
        assert!(!holds_for_dilithium(cpu, -1753));
        assert!(holds_for_eaglesign::<512>(cpu, 49), "{cpu:?}");
        assert!(holds_for_eaglesign::<1024>(cpu, 7), "{cpu:?}");
        assert!(!holds_for_eaglesign::<1024>(cpu, -7));
    }
}
