//! The kernels of EagleSign's ring against plain wide arithmetic, on every backend.

use pqseal_cpu::Backend;
use pqseal_ntt::q12289::*;
use proptest::collection::vec;
use proptest::prelude::*;

fn modulo_q(x: impl Into<i64>) -> i64 {
    x.into().rem_euclid(Q.into())
}

/// Sizes up to `bound`: mostly extremes, and sometimes all equal or in stripes.
fn values<const N: usize>(bound: i16) -> impl Strategy<Value = [i16; N]> {
    let mixed = vec(prop_oneof![Just(-bound), Just(bound), -bound..=bound], N);
    let striped = (0..=10usize, 0..2usize).prop_map(move |(bit, flip)| {
        (0..N)
            .map(|i| [bound, -bound][i >> bit & 1 ^ flip])
            .collect()
    });
    prop_oneof![mixed, striped].prop_map(|values: Vec<i16>| values.try_into().unwrap())
}

/// The polynomial's value at each root, in slot order, by Horner's rule.
fn evaluate<const N: usize>(poly: &Poly<N>) -> [i64; N] {
    let psi = 7i64.pow(1024 / N as u32);
    let (mut slots, mut root) = ([0; N], psi);
    for i in 0..N {
        let slot = &mut slots[i.reverse_bits() >> (usize::BITS - N.ilog2())];
        *slot = (poly.0.iter()).rfold(0, |sum, &c| modulo_q(sum * root + i64::from(c)));
        root = modulo_q(root * psi * psi);
    }
    slots
}

/// The output of a kernel, which must be the same on every backend and within `$bound`.
macro_rules! agreed {
    ($blank:expr, $bound:expr, |$b:ident, $out:ident| $kernel:expr) => {{
        let mut results = Backend::available().map(|backend| {
            let mut out = $blank;
            let $out = &mut out;
            let returned = {
                let $b = backend;
                $kernel
            };
            (out, returned)
        });
        let portable = results.next().unwrap();
        results.for_each(|other| assert_eq!(other, portable));
        assert!(portable.0.0.iter().all(|x| x.abs() <= $bound));
        portable
    }};
}

macro_rules! ring_tests {
    ($($module:ident: $n:literal),+) => {$(mod $module {
        use super::*;

        const N: usize = $n;

        proptest! {
            #![proptest_config(pqseal_testkit::seeded(40))]

            #[test]
            fn forward_evaluates_at_the_roots(poly in values::<N>(BOUND).prop_map(Poly)) {
                let (slots, ()) = agreed!(NttPoly::ZERO, BOUND, |b, out| b.forward(out, &poly));
                prop_assert_eq!(slots.0.map(modulo_q), evaluate(&poly));
            }

            #[test]
            fn inverse_interpolates_and_centres(slots in values::<N>(BOUND).prop_map(NttPoly)) {
                let (poly, ()) = agreed!(Poly::ZERO, HALF_Q, |b, out| b.inverse(out, &slots));
                prop_assert_eq!(evaluate(&poly), slots.0.map(modulo_q));
            }

            #[test]
            fn dot_adds_and_subtracts_products(
                pairs in vec((values::<N>(BOUND), values::<N>(BOUND)), 0..=MAX_TERMS),
                split in 0..=MAX_TERMS,
            ) {
                let (row, column): (Vec<_>, Vec<_>) = pairs.iter().map(|&(a, b)| (NttPoly(a), NttPoly(b))).unzip();
                let split = split.min(pairs.len());
                let (plus, minus) = ((&row[..split], &column[..split]), (&row[split..], &column[split..]));
                let (sum, ()) = agreed!(NttPoly([7; N]), BOUND, |b, out| b.dot(out, plus, minus));
                for (i, slot) in sum.0.into_iter().enumerate() {
                    let total = |pairs: &[([i16; N], [i16; N])]| -> i64 {
                        pairs.iter().map(|(a, b)| i64::from(a[i]) * i64::from(b[i])).sum()
                    };
                    prop_assert_eq!(modulo_q(slot), modulo_q(total(&pairs[..split]) - total(&pairs[split..])));
                }
            }

            #[test]
            fn add_and_centre_give_centred_values(a in values::<N>(Q), term in values::<N>(BOUND)) {
                let (centred, ()) = agreed!(Poly(a), HALF_Q, |b, out| b.centre(&mut out.0));
                prop_assert_eq!(centred.0.map(modulo_q), a.map(modulo_q));
                let (sum, ()) = agreed!(centred.clone(), HALF_Q, |b, out| b.add(&mut out.0, &term));
                prop_assert_eq!(sum.0.map(modulo_q), core::array::from_fn(|i| modulo_q(a[i] + term[i])));
            }

            #[test]
            fn invert_gives_the_inverse(slots in values::<N>(BOUND)) {
                let poly = NttPoly(slots.map(|x| if x == 0 { 1 } else { x }));
                let (inverse, exists) = agreed!(NttPoly::ZERO, BOUND, |b, out| b.invert(out, &poly));
                prop_assert!(exists);
                for (a, b) in poly.0.into_iter().zip(inverse.0) {
                    prop_assert_eq!(modulo_q(i32::from(a) * i32::from(b)), 1);
                }
            }

            #[test]
            fn packing_stores_the_distance_from_the_middle(
                (bound, poly) in prop_oneof![1..8i16, 128..1024i16, 4096..=BOUND]
                    .prop_flat_map(|bound| (Just(bound), values::<N>(bound).prop_map(Poly))),
            ) {
                let (format, bits) = (Format::new(bound), (2 * bound + 1).ilog2() as usize + 1);
                let mut expected = vec![0; N * bits / 8];
                for at in 0..N * bits {
                    let field = (1 << (bits - 1)) - poly.0[at / bits];
                    expected[at / 8] |= ((field >> (at % bits) & 1) as u8) << (at % 8);
                }
                for backend in Backend::available() {
                    let mut packed = vec![0xA5; format.packed_len(N)];
                    backend.pack(&format, &mut packed, &poly);
                    prop_assert_eq!(&packed, &expected);
                }
                let read = agreed!(Poly::ZERO, bound, |b, out| b.unpack(&format, out, &expected));
                prop_assert_eq!(read, (poly, true));
            }

            #[test]
            fn accept_keeps_the_fields_below_the_limit(
                eta in prop_oneof![Just(0), 1..8i16, 32..128i16],
                filled in prop_oneof![Just(0), 0..=N],
                bytes in vec(any::<[u8; 2]>(), 0..3 * N / 2).prop_map(Vec::into_flattened),
            ) {
                let (candidates, limit) = match eta {
                    0 => (Candidates::BELOW_Q, Q),
                    _ => (Candidates::small(eta), 2 * eta + 1),
                };
                let bits = limit.ilog2() as usize + 1;
                let step = bits.next_power_of_two();
                let bit = |at: usize| i16::from(bytes[at / 8] >> (at % 8) & 1);
                let fields = (0..8 * bytes.len() / step).map(|i| (0..bits).map(|j| bit(i * step + j) << j).sum::<i16>());
                let kept = fields.filter(|&v| v < limit).map(|v| if eta == 0 { v } else { eta - v });
                let expected: Vec<_> = core::iter::repeat_n(99, filled).chain(kept).take(N).collect();
                for backend in Backend::available() {
                    let mut out = [99; N];
                    let count = backend.accept(&candidates, &mut out, filled, &bytes);
                    prop_assert_eq!(&out[..count], &expected);
                }
            }

            #[test]
            fn a_shuffled_list_equals_a_shuffled_array(
                weight in prop_oneof![0..=160usize, 63..=66usize, 95..=98usize],
                swaps in vec((N - 170..N, 0..N, -1..=0i16), 0..400),
            ) {
                let mut expected: [i16; N] = core::array::from_fn(|i| (i >= N - weight).into());
                for &(from, to, negative) in &swaps {
                    if negative == -1 {
                        expected[from] = -expected[from].abs();
                    }
                    expected.swap(from, to);
                }
                let swap = |&(from, to, negative)| Swap { from: from as i16, to: to as i16, negative };
                let swaps: Vec<_> = swaps.iter().map(swap).collect();
                let (poly, ()) = agreed!(Poly([7; N]), 1, |b, out| {
                    let mut sparse = Sparse::highest(N, weight);
                    b.shuffle(&mut sparse, &swaps);
                    b.scatter(out, &sparse);
                });
                prop_assert_eq!(poly.0, expected);
            }
        }

        #[test]
        fn invert_finds_a_zero_in_any_slot() {
            for at in 0..N {
                let mut poly = NttPoly([BOUND; N]);
                poly.0[at] = 0;
                assert!(!agreed!(NttPoly::ZERO, BOUND, |b, out| b.invert(out, &poly)).1);
            }
        }

        #[test]
        fn unpack_finds_one_past_the_bound_in_any_place() {
            let format = Format::new(HALF_Q);
            for (at, value) in (0..N).flat_map(|at| [(at, HALF_Q + 1), (at, -HALF_Q - 1)]) {
                let (mut poly, mut packed) = (Poly::<N>::ZERO, [0; N * 14 / 8]);
                poly.0[at] = value;
                Backend::Portable.pack(&format, &mut packed, &poly);
                let read = agreed!(Poly::ZERO, BOUND, |b, out| b.unpack(&format, out, &packed));
                assert_eq!(read, (poly, false));
            }
        }
    })+};
}

ring_tests!(n512: 512, n1024: 1024);
