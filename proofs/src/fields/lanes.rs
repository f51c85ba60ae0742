//! A model of one lane of the vector engines, `isogeny/src/engine/{ifma,avx2}.rs`: the ranges of
//! its values, and of one column by induction over the carries.

use pqseal_isogeny::{Avx2Prime, IfmaPrime, Prime};

use super::model::{Model, Term, two_to};

#[derive(Clone, Copy)]
pub struct Limbs {
    p: Term,
    bits: u32,
    len: u32,
}

impl Limbs {
    fn new<P: Prime>(bits: u32, len: usize) -> Self {
        let (p, len) = (P::MODULUS.prime().into(), len as u32);
        Self { p, bits, len }
    }

    pub fn of_ifma<P: IfmaPrime>() -> Self {
        Self::new::<P>(52, P::ZERO.as_ref().len())
    }

    pub fn of_avx2<P: Avx2Prime>() -> Self {
        Self::new::<P>(P::LIMB_BITS, P::ZERO.as_ref().len())
    }

    /// The size of a limb, R, and the top limb of p + 1.
    fn constants(self, m: &mut Model) -> [Term; 3] {
        let (limb, shift) = (two_to(self.bits), two_to(self.bits * (self.len - 1)));
        let top = (self.p + 1).over(shift);
        let alone = (top * shift).equals(self.p + 1).and(top.below(limb));
        m.claim("p + 1 is one limb", alone);
        [limb, limb * shift, top]
    }
}

/// The planted fault leaves out the p·R/2 that keeps a real part positive.
pub fn ifma(limbs: Limbs, with_bias: bool) -> Model {
    let (mut model, Limbs { p, len, .. }) = (Model::default(), limbs);
    let (m, loose) = (&mut model, p * 8);
    let [limb, radix, top] = limbs.constants(m);

    let [x, y, z, t] = [(); 4].map(|()| m.any(0, p * 2 - 1));
    for (a, b) in [(x + y, z + t), (x - y + p * 2, z - t + p * 2)] {
        let outputs = [a, a + b, a - b + p * 4].map(|value| value.within(0, loose));
        m.claim("sums are loose", outputs[0].and(outputs[1]).and(outputs[2]));
    }

    let [a0, a1, b0, b1] = [(); 4].map(|()| m.any(0, loose));
    let mut times = |a, b| m.product([(a, loose), (b, loose)]);
    let bias = (top.over(2) * radix - limb.over(2)) * radix.over(limb) * u32::from(with_bias);
    let real = times(a0, b0) - times(a1, b1) + bias;
    let (imaginary, doubled) = (times(a0, b1) + times(a1, b0), times(a0, a1) * 2);
    let square = m.balanced_product([a0 - a1 + loose, a0 + a1], loose * 3);
    m.claim("the bias is a multiple of p", bias.modulo(p).equals(0));
    m.claim("a factor is below R", (loose * 2).below(radix));
    for value in [real, imaginary, doubled, square] {
        let raised = value + m.any(0, radix - 1) * p;
        m.claim("a product is reduced", raised.within(0, p * radix * 2 - 1));
    }

    // Each of two columns has 2·len halves of products, and the reduction adds two.
    let most = limb * (4 * len + 4);
    let [straight, crossed] = [(); 2].map(|()| m.any(0, (limb - 1) * 2 * len));
    let earlier = m.any(-most, most);
    let (carry, halves) = (m.split(earlier, limb).0, m.any(0, (limb - 1) * 2));
    let rest = carry + halves + m.any(-limb.over(2), top.over(2));
    for column in [straight + crossed + rest, straight - crossed + rest] {
        m.claim("a column keeps its bound", column.within(-most, most));
    }
    // A loose limb is four of those and of up to 8p, and a square takes a difference and 8p more.
    let widest = (most * 4 + top * 8) * 2 + top * 8;
    m.claim("a limb is below 2^62", widest.below(two_to(62)));

    let k = m.split(-a0, 16.into()).1;
    let answer = m.split(a0 + k - k * (p + 1), radix).1.equals(0);
    m.claim(
        "zero_lanes is exact",
        answer.equals(a0.is_multiple(p, 0..=8)),
    );
    model
}

/// For factors that are sums of `terms` reduced values. The code allows four.
pub fn avx2(limbs: Limbs, terms: u32) -> Model {
    let (mut model, Limbs { p, len, .. }) = (Model::default(), limbs);
    let m = &mut model;
    let [limb, radix, top] = limbs.constants(m);
    let half = limb.over(2);
    let (loose, loose_limb) = (p * terms, half * terms);
    m.claim("Karatsuba's sums fit", (loose_limb * 2).below(two_to(31)));

    // Each part of a product or a square is two products, whatever its own columns wrap to.
    let value = m.signed_product(loose, loose) + m.signed_product(loose, loose);
    let most_quotient = half * (radix - 1).over(limb - 1);
    let raised = value + m.any(-most_quotient, most_quotient) * p;
    m.claim(
        "a product is reduced",
        raised.within(-(p * radix), p * radix),
    );
    m.claim("the last digit leaves no carry", (top + 1).below(half));

    let most_carry = two_to(63).over(limb);
    let mut column = m.signed_product(half, top) + m.any(-most_carry, most_carry) + half;
    for _ in 0..2 * len {
        column = column + m.signed_product(loose_limb, loose_limb);
    }
    m.claim("a column fits", column.within(-two_to(63), two_to(63) - 1));
    model
}
