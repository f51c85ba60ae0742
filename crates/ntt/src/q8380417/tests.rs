//! The kernels of Dilithium's ring against plain wide arithmetic, on every backend and on plain vectors.

use pqseal_cpu::{Backend, Portable};
use proptest::collection::vec;
use proptest::prelude::*;

use super::vector::plain::Plain;
use super::{Codec, Compact, Kernels, MAX_TERMS, N, NttPoly, Poly, Q, Quarter};

macro_rules! on_each {
    (|$cpu:ident| $body:block) => {
        for $cpu in Backend::available() $body
        { let $cpu = Plain::<4>; $body }
        { let $cpu = Plain::<16>; $body }
    };
}

const WIDE_Q: i128 = Q as i128;

/// Values in `low..=high`: mostly extremes, and sometimes all equal or alternating.
fn values(low: i32, high: i32) -> impl Strategy<Value = [i32; N]> {
    let mixed = vec(prop_oneof![Just(low), Just(high), low..=high], N);
    let striped = (0..=8usize, any::<bool>()).prop_map(move |(bit, flip)| {
        (0..N)
            .map(|i| {
                if (i >> bit & 1 == 1) == flip {
                    low
                } else {
                    high
                }
            })
            .collect()
    });
    prop_oneof![mixed, striped].prop_map(|values: Vec<i32>| values.try_into().unwrap())
}

/// The polynomial's value at each root, in slot order, by Horner's rule.
fn evaluate(poly: &Poly) -> Vec<i128> {
    let slot = |i: u8| {
        let root =
            (0..=2 * u32::from(i.reverse_bits())).fold(1, |power, _| power * 1753 % i64::from(Q));
        let value = poly
            .0
            .iter()
            .rfold(0, |sum, &c| (sum * root + i64::from(c)) % i64::from(Q));
        i128::from(value).rem_euclid(WIDE_Q)
    };
    (0..=255).map(slot).collect()
}

fn check_dot(pairs: &[(NttPoly, NttPoly)]) {
    let terms: Vec<_> = pairs.iter().map(|(a, b)| (a, b)).collect();
    let sum = |i: usize| {
        terms
            .iter()
            .map(|(a, b)| i128::from(a.0[i]) * i128::from(b.0[i]))
            .sum::<i128>()
    };
    let expected: Vec<_> = (0..N).map(|i| sum(i).rem_euclid(WIDE_Q)).collect();
    on_each!(|cpu| {
        let mut out = Poly::ZERO;
        cpu.dot(&mut out, &terms);
        assert!(out.0.iter().all(|c| (0..Q).contains(c)), "{cpu:?}");
        assert_eq!(evaluate(&out), expected, "{cpu:?}");

        let mut sum = Compact::ZERO;
        for ((a, b), i) in terms.iter().flat_map(|term| (0..N).map(move |i| (term, i))) {
            sum.set(i, cpu.multiply_add(sum.get(i), a.0[i], b.0[i]));
        }
        let mut values = core::array::from_fn(|i| sum.get(i));
        cpu.inverse(&mut values);
        assert_eq!(values, out.0, "{cpu:?}");
    });
}

fn widths() -> impl Strategy<Value = usize> {
    prop_oneof![1..=16usize, Just(18), Just(20), Just(24)]
}

fn field(bytes: &[u8], bits: usize, index: usize) -> i32 {
    let bit = |at: usize| i32::from(bytes[at / 8] >> (at % 8) & 1);
    (0..bits).map(|i| bit(index * bits + i) << i).sum()
}

proptest! {
    #![proptest_config(pqseal_testkit::seeded(100))]

    #[test]
    fn the_quarters_make_up_the_transform(poly in values(1 - Q, Q - 1)) {
        let (mut quarter, mut slots) = (Quarter::ZERO, Vec::new());
        for number in 0..4 {
            quarter.start(number);
            (0..N).for_each(|power| Portable.add_term(&mut quarter, power, poly[power]));
            Portable.ntt_quarter(&mut quarter);
            prop_assert!(quarter.values.iter().all(|slot| slot.abs() < 10 * Q));
            slots.extend(quarter.values.map(|slot| i128::from(slot).rem_euclid(WIDE_Q)));
        }
        prop_assert_eq!(slots, evaluate(&Poly(poly)));
    }

    #[test]
    fn forward_evaluates_at_the_roots_within_its_bound(poly in values(1 - Q, Q - 1)) {
        let (poly, mut portable) = (Poly(poly), NttPoly::ZERO);
        Portable.forward(&mut portable, &poly);
        prop_assert!(portable.0.iter().all(|slot| slot.abs() < 10 * Q));
        prop_assert_eq!(portable.0.map(|slot| i128::from(slot).rem_euclid(WIDE_Q)).to_vec(), evaluate(&poly));
        on_each!(|cpu| {
            let mut out = NttPoly::ZERO;
            cpu.forward(&mut out, &poly);
            prop_assert_eq!(&out, &portable, "{:?}", cpu);
            out.0 = poly.0;
            cpu.ntt(&mut out, None);
            prop_assert_eq!(&out, &portable, "{:?} in place", cpu);
        });
    }

    #[test]
    fn dot_sums_a_row_and_one_wide_product(
        row in vec((values(0, Q - 1), values(1 - 10 * Q, 10 * Q - 1)), 0..MAX_TERMS),
        wide in (values(1 - 10 * Q, 10 * Q - 1), values(1 - 10 * Q, 10 * Q - 1)),
    ) {
        let pairs = row.into_iter().chain([wide]).map(|(a, b)| (NttPoly(a), NttPoly(b)));
        check_dot(&pairs.collect::<Vec<_>>());
    }

    /// These factors make the Montgomery reduction return nearly q, with either sign.
    #[test]
    fn dot_survives_the_largest_input_of_the_inverse(signs in values(-1, 1)) {
        let (a, b) = largest_reduction();
        check_dot(&[(NttPoly(signs.map(|sign| sign * a)), NttPoly([b; N]))]);
    }

    #[test]
    fn unpack_reads_fields_and_pack_restores_them(
        bits in widths(),
        top in proptest::option::of(0..1 << 20),
        bytes in vec(prop_oneof![Just(0), Just(255), any::<u8>()], N * 3),
    ) {
        let codec = top.map_or(Codec::plain(bits), |top| Codec::down_from(top, bits));
        let bytes = &bytes[..codec.packed_len()];
        let fields: [i32; N] = core::array::from_fn(|i| field(bytes, bits, i));
        on_each!(|cpu| {
            let (mut poly, mut packed) = (Poly::ZERO, vec![0xA5; bytes.len()]);
            cpu.unpack(&codec, &mut poly.0, bytes);
            prop_assert_eq!(poly.0, fields.map(|f| top.map_or(f, |top| top - f)), "{:?}", cpu);
            cpu.pack(&codec, &mut packed, &poly.0);
            prop_assert_eq!(packed, bytes, "{:?}", cpu);
        });
    }

    #[test]
    fn accept_keeps_the_fields_below_the_limit(
        (bits, limit) in widths().prop_flat_map(|bits| (Just(bits), prop_oneof![0..1 << (bits - 1), Just((1 << (bits - 1)) - 1)])),
        filled in prop_oneof![Just(0), 0..=N],
        bytes in vec(prop_oneof![Just(255), any::<u8>()], 0..1200),
    ) {
        let whole = (0..=bytes.len()).rfind(|len| 8 * len % bits == 0).unwrap();
        let bytes = &bytes[..whole];
        let codec = Codec::down_from(7, bits).without_top_bit();
        let fields = (0..bytes.len() * 8 / bits).map(|i| field(bytes, bits, i) & ((1 << (bits - 1)) - 1));
        let kept = fields.filter(|&f| f < limit).map(|f| 7 - f);
        let expected: Vec<i32> = core::iter::repeat_n(99, filled).chain(kept).take(N).collect();
        on_each!(|cpu| {
            let mut out = [99; N];
            let count = cpu.accept(&codec, limit, &mut out, filled, bytes);
            prop_assert_eq!(&out[..count], &expected, "{:?}", cpu);
        });
    }

    /// Four-lane tokens take these a byte to a lane.
    #[test]
    fn accept_keeps_plain_nibbles_below_the_limit(
        limit in 0..=16,
        filled in prop_oneof![Just(0), 0..=N],
        bytes in vec(prop_oneof![Just(0), Just(255), any::<u8>()], 0..400),
    ) {
        let kept = (0..2 * bytes.len()).map(|i| field(&bytes, 4, i)).filter(|&f| f < limit);
        let expected: Vec<i32> = core::iter::repeat_n(99, filled).chain(kept).take(N).collect();
        on_each!(|cpu| {
            let mut out = [99; N];
            let count = cpu.accept(&Codec::plain(4), limit, &mut out, filled, &bytes);
            prop_assert_eq!(&out[..count], &expected, "{:?}", cpu);
        });
    }

    /// The vector kernels take these several vectors at a time.
    #[test]
    fn accept_finds_the_rare_candidate_that_reaches_q(
        filled in prop_oneof![Just(0), 0..=N],
        fields in vec(prop_oneof![200 => 0..1 << 24, 1 => Q - 1..=Q, 1 => Just((1 << 24) - 1)], 0..400),
    ) {
        let bytes: Vec<u8> = fields.iter().flat_map(|f: &i32| f.to_le_bytes().into_iter().take(3)).collect();
        let kept = fields.iter().map(|f| f & ((1 << 23) - 1)).filter(|&f| f < Q);
        let expected: Vec<i32> = core::iter::repeat_n(99, filled).chain(kept).take(N).collect();
        on_each!(|cpu| {
            let (mut out, codec) = ([99; N], Codec::plain(24).without_top_bit());
            let count = cpu.accept(&codec, Q, &mut out, filled, &bytes);
            prop_assert_eq!(&out[..count], &expected, "{:?}", cpu);
        });
    }
}

/// Factors whose product is just below 256q², and whose Montgomery multiple is close to −q·2^31.
fn largest_reduction() -> (i32, i32) {
    let b = 16 * Q - 1;
    let multiple = |a: i32| a.wrapping_mul(b).wrapping_mul(58_728_449);
    (((b - 20_000)..b).min_by_key(|&a| multiple(a)).unwrap(), b)
}
