//! The ranges that the libraries' comments state. One proof shows each, and the next relies on it.

/// Dilithium's ring.
pub mod long {
    use pqseal_ntt::q8380417::Codec;

    use crate::range::Range;

    pub const Q: i64 = pqseal_ntt::q8380417::Q as i64;

    /// Into either transform, and out of a Montgomery reduction.
    pub const REDUCED: Range = Range::below(Q);
    /// Out of the forward transform.
    pub const SLOT: Range = Range::below(10 * Q);
    /// Into a Montgomery reduction.
    pub const SUM: Range = Range::below(256 * Q * Q);
    pub const BEFORE_SHRINK: Range = Range::below(1 << 30);
    pub const SHRUNK: Range = Range::up_to(63 * Q / 100);
    pub const BEFORE_CANONICAL: Range = Range::new(-Q, 2 * Q - 1);
    /// Also out of the inverse transform.
    pub const CANONICAL: Range = Range::new(0, Q - 1);

    /// The factors of product `i` in a sum of `count`.
    pub fn factors(i: usize, count: usize) -> [Range; 2] {
        [if i + 1 == count { SLOT } else { REDUCED }, SLOT]
    }

    pub fn greatest_field(codec: &Codec) -> i32 {
        let mut greatest = 0;
        codec.for_each_field(&vec![255; codec.packed_len()], |_, field| greatest = field);
        greatest
    }

    /// Out of unpacking, and into packing.
    pub fn coded(codec: &Codec) -> Range {
        Range::around([0, greatest_field(codec)].map(|field| codec.decode(field)))
    }

    /// Out of Barrett's product with a quotient of 31 bits, which covers 32 too.
    pub fn barrett(x: Range) -> Range {
        let excess = (x.size() * Q) >> 32;
        Range::new(-excess, Q + excess)
    }
}

/// EagleSign's ring.
pub mod short {
    use pqseal_ntt::q12289;

    use crate::range::Range;

    pub const Q: i64 = q12289::Q as i64;

    /// From one kernel to another.
    pub const PASSED: Range = Range::up_to(q12289::BOUND as i64);
    pub const CENTRED: Range = Range::up_to(Q / 2);
    pub const BEFORE_CENTRING: Range = Range::up_to(2 * Q);

    /// Out of Montgomery's product, where `b` is in [`PASSED`].
    #[inline(always)]
    pub fn montgomery(size_of_product: i64) -> Range {
        Range::up_to((Q + 1) / 2 + (size_of_product >> 16))
    }

    /// Out of Barrett's reduction.
    pub fn barrett(size: i64) -> Range {
        Range::up_to(CENTRED.high + i64::from(size > BEFORE_CENTRING.high))
    }
}

/// The steps of one set of Dilithium.
pub mod set {
    use crate::range::Range;
    use crate::schemes::dilithium::params::Params;

    /// Any field of s2, even in a malformed key.
    pub const S2: Range = Range::up_to(15);

    pub fn t1(p: &Params) -> Range {
        Range::new(0, (1 << (23 - p.d)) - 1)
    }

    pub fn t0(p: &Params) -> Range {
        Range::new(1 - (1 << (p.d - 1)), 1 << (p.d - 1))
    }

    pub fn w1(p: &Params) -> Range {
        Range::new(0, (p.high_values() - 1).into())
    }

    /// Any field of a packed w1.
    pub fn w1_field(p: &Params) -> Range {
        Range::new(0, (1 << p.w1().bits()) - 1)
    }

    pub fn w0(p: &Params) -> Range {
        Range::up_to(p.gamma2.into())
    }

    /// c·s1 and c·s2, for a valid key.
    pub fn c_times_s(p: &Params) -> Range {
        Range::up_to(p.tau as i64 * i64::from(p.eta))
    }

    /// w0 − c·s2 + c·t0.
    pub fn before_hint(p: &Params) -> Range {
        w0(p) + c_times_s(p) + Range::below(p.gamma2.into())
    }

    /// What sizes are compared with.
    pub fn bounds(p: &Params) -> [i32; 4] {
        [p.gamma1 - p.beta, p.gamma2 - p.beta, p.gamma2, p.eta + 1]
    }
}
