//! Each token's products, over what its instructions do to the terms in 128 bits.

use std::array::from_fn;

use super::term::{Narrow, Term, Wide};

#[derive(Clone, Copy)]
pub enum V {
    Lanes([Narrow; 4]),
    Pairs([Wide; 2]),
}

impl V {
    pub fn lanes(self) -> [Narrow; 4] {
        match self {
            Self::Lanes(lanes) => lanes,
            Self::Pairs([a, b]) => [a.low_half(), a.high_half(), b.low_half(), b.high_half()],
        }
    }

    fn pairs(self) -> [Wide; 2] {
        match self {
            Self::Pairs(pairs) => pairs,
            Self::Lanes(_) => panic!("lanes read as pairs"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Factors<V> {
    pub values: V,
    pub quotients: V,
    pub run: usize,
}

fn splat(value: i32) -> V {
    match value {
        0 => V::Pairs([Wide(Term::number(0)); 2]),
        _ => V::Lanes([value.into(); 4]),
    }
}

fn lanewise(a: V, b: V, operation: fn(Narrow, Narrow) -> Narrow) -> V {
    let (a, b) = (a.lanes(), b.lanes());
    V::Lanes(from_fn(|i| operation(a[i], b[i])))
}

fn pairwise(a: V, b: V, operation: fn(Wide, Wide) -> Wide) -> V {
    V::Pairs(from_fn(|i| operation(a.pairs()[i], b.pairs()[i])))
}

fn sub(a: V, b: V) -> V {
    lanewise(a, b, Narrow::wrapping_sub)
}

fn mul(a: V, b: V) -> V {
    lanewise(a, b, Narrow::wrapping_mul)
}

fn add_pairs(a: V, b: V) -> V {
    pairwise(a, b, |a, b| a + b)
}

/// The whole products of two of the lanes.
fn mul_wide(a: V, b: V, which: [usize; 2]) -> V {
    let (a, b) = (a.lanes(), b.lanes());
    V::Pairs(which.map(|i| Wide::from(a[i]) * Wide::from(b[i])))
}

/// From the lanes of `a` ‖ `b`.
fn pick(a: V, b: V, which: [usize; 4]) -> V {
    let both = [a.lanes(), b.lanes()];
    V::Lanes(which.map(|i| both.as_flattened()[i]))
}

/// Defines methods or functions whose bodies are one expression.
macro_rules! define {
    ($($name:ident(self, $($argument:ident: $kind:ty),*) = $body:expr;)+) => {
        $(fn $name(self, $($argument: $kind),*) -> V { $body })+
    };
    ($($name:ident($($argument:ident: $kind:ty),*) = $body:expr;)+) => {
        $(fn $name($($argument: $kind),*) -> V { $body })+
    };
}

/// Includes a token's copy beside the names that it uses.
macro_rules! token {
    ($file:literal) => {
        use pqseal_ntt::q8380417::Q;

        use super::*;
        use crate::copies::long::field::Q_INVERSE;

        #[derive(Clone, Copy)]
        pub struct Token;

        crate::copies::shipped!($file);
    };
}

pub mod x86 {
    token!("reduce_x86.rs");

    impl Token {
        define! {
            splat(self, value: i32) = splat(value);
            sub(self, a: V, b: V) = sub(a, b);
            mul_low(self, a: V, b: V) = mul(a, b);
            mul_even(self, a: V, b: V) = mul_wide(a, b, [0, 2]);
            add_pairs(self, a: V, b: V) = add_pairs(a, b);
            odd_lanes(self, a: V) = pick(a, a, [1, 1, 3, 3]);
            high_halves(self, even: V, odd: V) = pick(even, odd, [1, 5, 3, 7]);
        }
    }
}

pub mod neon {
    token!("reduce_neon.rs");

    define! {
        vdupq_n_s64(value: i64) = V::Pairs([Wide(Term::number(value)); 2]);
        vreinterpretq_s32_s64(a: V) = a;
        vget_low_s32(a: V) = a;
        vuzp1q_s32(a: V, b: V) = pick(a, b, [0, 2, 4, 6]);
        vuzp2q_s32(a: V, b: V) = pick(a, b, [1, 3, 5, 7]);
        vmulq_s32(a: V, b: V) = mul(a, b);
        vmulq_n_s32(a: V, n: i32) = mul(a, splat(n));
        vmlsq_n_s32(sum: V, a: V, n: i32) = sub(sum, mul(a, splat(n)));
        vmlal_s32(sum: V, a: V, b: V) = add_pairs(sum, mul_wide(a, b, [0, 1]));
        vmlal_high_s32(sum: V, a: V, b: V) = add_pairs(sum, mul_wide(a, b, [2, 3]));
        vmlsl_n_s32(sum: V, a: V, n: i32) = pairwise(sum, mul_wide(a, splat(n), [0, 1]), |a, b| a - b);
        vmlsl_high_n_s32(sum: V, a: V, n: i32) = pairwise(sum, mul_wide(a, splat(n), [2, 3]), |a, b| a - b);
        // It must not saturate.
        vqdmulhq_s32(a: V, b: V) = lanewise(a, b, |a, b| {
            Narrow(((Wide::from(a) * Wide::from(b)) >> 31).0.fitting(32))
        });
    }
}

pub mod simd128 {
    token!("reduce_simd128.rs");

    use V as v128;

    define! {
        i32x4_sub(a: V, b: V) = sub(a, b);
        i32x4_mul(a: V, b: V) = mul(a, b);
        i64x2_add(a: V, b: V) = add_pairs(a, b);
        i64x2_extmul_low_i32x4(a: V, b: V) = mul_wide(a, b, [0, 1]);
        i64x2_extmul_high_i32x4(a: V, b: V) = mul_wide(a, b, [2, 3]);
    }

    fn i32x4_shuffle<const A: usize, const B: usize, const C: usize, const D: usize>(
        a: V,
        b: V,
    ) -> V {
        pick(a, b, [A, B, C, D])
    }

    impl Token {
        define! {
            splat(self, value: i32) = splat(value);
        }

        fn deinterleave(self, a: V, b: V) -> (V, V) {
            (pick(a, b, [0, 2, 4, 6]), pick(a, b, [1, 3, 5, 7]))
        }
    }
}
