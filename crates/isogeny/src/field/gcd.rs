//! Inversion and the Legendre symbol of public values, by the binary GCD.

use super::words::{self, Word, Words};

/// The Legendre symbol of `a` is 1. Takes 0 ≤ a < p.
pub(super) fn is_square_vartime<T: Words>(a: &T, p: &T) -> bool {
    // The symbol is (a/n) for an odd n, negated if bit 1 of `flips` is set.
    let (mut a, mut n, mut flips) = (*a, *p, 0);
    if words::is_zero(&a) {
        return false;
    }
    loop {
        let (twos, n0) = (strip_twos(&mut a), low(&n));
        flips ^= u64::from(twos << 1) & (n0 ^ n0 >> 1);
        let (gap, smaller, swapped) = gap_and_smaller(&a, &n);
        if words::is_zero(&gap) {
            return flips & 2 == 0;
        }
        flips ^= low(&a) & n0 & u64::from(swapped) << 1;
        (a, n) = (gap, smaller);
    }
}

/// Returns s ≤ p and k with a·s ≡ 2^k mod p: Kaliski's almost-inverse. Takes 0 < a < p.
pub(super) fn almost_invert_vartime<T: Words>(a: &T, p: &T) -> (T, u32) {
    // p = u·s + v·r throughout. Also a·s ≡ v·2^k and a·r ≡ −u·2^k, or both with the other sign.
    let (mut v, mut u, mut r, mut s) = (*a, *p, T::ZERO, T::ZERO);
    s.as_mut()[0] = Word::truncate(1);
    let (mut k, mut negated) = (0, false);
    loop {
        let twos = strip_twos(&mut v);
        shift_left(&mut r, twos);
        k += twos;
        let (gap, smaller, swapped) = gap_and_smaller(&v, &u);
        if words::is_zero(&gap) {
            return (if negated { r } else { s }, k);
        }
        (v, u) = (gap, smaller);
        (s, r) = (words::add(&s, &r), pick(swapped, &s, &r));
        negated ^= swapped;
    }
}

#[inline(always)]
fn low<T: Words>(a: &T) -> u64 {
    a.as_ref()[0].into()
}

/// Without a branch, which would be mispredicted half the time.
#[inline(always)]
fn pick<T: Words>(first: bool, a: &T, b: &T) -> T {
    let mut chosen = *b;
    for (word, &other) in chosen.as_mut().iter_mut().zip(a.as_ref()) {
        *word = core::hint::select_unpredictable(first, other, *word);
    }
    chosen
}

/// |a − b|, min(a, b) and whether a < b.
#[inline(always)]
fn gap_and_smaller<T: Words>(a: &T, b: &T) -> (T, T, bool) {
    let ((forward, less), (backward, _)) = (words::sub(a, b), words::sub(b, a));
    (pick(less, &backward, &forward), pick(less, a, b), less)
}

/// Makes a non-zero `a` odd, and returns how many twos it had.
#[inline(always)]
fn strip_twos<T: Words>(a: &mut T) -> u32 {
    let mut total = 0;
    loop {
        let twos = low(a).trailing_zeros().min(T::Word::BITS - 1);
        let words = a.as_mut();
        for i in 0..T::LEN {
            let above = words.get(i + 1).copied().unwrap_or(Word::ZERO);
            words[i] = Word::truncate((joined(above, words[i]) >> (twos % 64)) as u64);
        }
        total += twos;
        if twos < T::Word::BITS - 1 {
            return total;
        }
    }
}

#[inline(always)]
fn shift_left<T: Words>(a: &mut T, mut shift: u32) {
    loop {
        let (words, step) = (a.as_mut(), shift.min(T::Word::BITS - 1));
        for i in (0..T::LEN).rev() {
            let below = words.get(i.wrapping_sub(1)).copied().unwrap_or(Word::ZERO);
            let wide = joined(words[i], below) << (step % 64);
            words[i] = Word::truncate((wide >> T::Word::BITS) as u64);
        }
        shift -= step;
        if shift == 0 {
            return;
        }
    }
}

#[inline(always)]
fn joined<W: Word>(high: W, low: W) -> u128 {
    u128::from(high.into()) << W::BITS | u128::from(low.into())
}
