//! Dilithium's kernels keep their ranges and equal their definitions.

use pqseal_ntt::q8380417::{MAX_TERMS, N};

use super::afresh;
use super::long_lane::{Codec, Lane, NttPoly, Poly, Quarter, Term, over_r};
use super::long_vector::Ranges;
use super::residue::Residue;
use super::value::Transform;
use crate::range::Range;
use crate::runner::Runner;
use crate::schemes::codecs;
use crate::stated::long::*;

/// FIPS 204, section 7.5.
const ZETA: i64 = 1753;

#[allow(non_camel_case_types, reason = "the copy keeps its names of types")]
mod portable {
    use pqseal_ntt::q8380417::{MAX_TERMS, N, Q};

    use crate::copies::long::field::Factor;
    use crate::copies::long::twiddles::{FORWARD, LAST_INVERSE};
    use crate::kernels::long_lane::*;

    type i32 = Lane;
    type i64 = Wide;

    crate::copies::shipped!("portable.rs");
}

crate::copies::copies! {
    vector: "vector.rs", vector_aarch64: "vector_aarch64.rs", vector_faulty: "vector_faulty.rs";

    use pqseal_ntt::q8380417::N;

    use crate::copies::long::field::Factor;
    use crate::copies::long::twiddles::{FORWARD, INVERSE};
    use crate::kernels::long_lane::{Codec, Lane, NttPoly, Poly, Term};
    use crate::kernels::long_vector::{Factors, Ring};
}

type Forward = fn(&mut NttPoly, Option<&Poly>);
type Inverse = fn(&mut [Lane; N]);
type SumProducts = fn(&mut [Lane; N], &[Term<'_>]);
type Unpack = fn(&Codec, &mut [Lane; N], &[u8]);

macro_rules! vectors {
    ($name:literal, $copy:ident, $width:literal lanes, $held:literal held) => {
        (
            $name,
            |out, source| $copy::ntt::<_, $width, $held>(Ranges, out, source),
            |values| $copy::inverse::<_, $width, $held>(Ranges, values),
            |out, terms| $copy::sum_products::<_, $width>(Ranges, out, terms),
            |codec, out, bytes| $copy::unpack::<_, $width>(Ranges, codec, out, bytes),
        )
    };
}

const TOKENS: [(&str, Forward, Inverse, SumProducts, Unpack); 5] = [
    (
        "portable",
        portable::ntt,
        portable::inverse,
        portable::sum_products,
        portable::unpack,
    ),
    vectors!("neon", vector_aarch64, 4 lanes, 16 held),
    vectors!("simd128", vector, 4 lanes, 16 held),
    vectors!("avx2", vector, 8 lanes, 8 held),
    vectors!("avx512", vector, 16 lanes, 16 held),
];

pub fn all(runner: &mut Runner) {
    let name = |what: &str| format!("kernels: Dilithium's {what}");
    for (token, ntt, inverse, sum_products, unpack) in TOKENS {
        let mut prove = |what: &str, proof: &dyn Fn()| {
            runner.prove(&name(&format!("{what}, {token}")), afresh(proof));
        };
        prove("NTT", &|| transforms(ntt, REDUCED));
        prove("inverse NTT", &|| interpolates(inverse, REDUCED));
        prove("sum of products", &|| sums(sum_products, factors));
        prove("unpacking", &|| unpacks(unpack, 0));
    }
    runner.prove(
        &name("multiply-add"),
        afresh(|| multiplies_and_adds(portable::multiply_add, SLOT)),
    );
    let by_quarters = || transforms_by_quarters(portable::ntt_quarter);
    runner.prove(&name("NTT by quarters"), afresh(by_quarters));

    let mut catch = |what: &str, proof: &dyn Fn()| runner.catch(&name(what), afresh(proof));
    for (token, ntt, inverse, sum_products, unpack) in [TOKENS[0], TOKENS[3]] {
        catch(&format!("NTT of 2q, {token}"), &|| {
            transforms(ntt, Range::below(2 * Q))
        });
        catch(&format!("inverse NTT of 2^23, {token}"), &|| {
            interpolates(inverse, Range::up_to(1 << 23))
        });
        catch(&format!("sum of three wide products, {token}"), &|| {
            sums(sum_products, |_, _| [SLOT; 2])
        });
        catch(&format!("unpacking of one more bit, {token}"), &|| {
            unpacks(unpack, 1)
        });
    }
    catch("NTT with a wrong twiddle", &|| {
        let ntt: Forward = |out, source| vector_faulty::ntt::<_, 8, 8>(Ranges, out, source);
        transforms(ntt, REDUCED);
    });
    catch("multiply-add of 16q", &|| {
        multiplies_and_adds(portable::multiply_add, Range::up_to(16 * Q))
    });
    catch("quarters out of order", &|| {
        transforms_by_quarters(|quarter| {
            quarter.number ^= 1;
            portable::ntt_quarter(quarter);
        })
    });
}

pub fn transforms(ntt: Forward, input: Range) {
    let (definition, poly) = (Transform::<N, Q>::new(ZETA), Poly(Lane::inputs(input)));
    for (start, source) in [(poly.0, None), ([Lane::ANY; N], Some(&poly))] {
        let mut out = NttPoly(start);
        ntt(&mut out, source);
        for (i, slot) in out.0.into_iter().enumerate() {
            slot.must_be(SLOT, definition.slot(&poly.0, i));
        }
    }
}

pub fn interpolates(inverse: Inverse, input: Range) {
    let mut values = Lane::inputs(input);
    let expected = Transform::<N, Q>::new(ZETA).coefficients(&values, 1 << 32);
    inverse(&mut values);
    for (value, expected) in values.into_iter().zip(expected) {
        value.must_be(CANONICAL, expected);
    }
}

fn sums(sum_products: SumProducts, factors: fn(usize, usize) -> [Range; 2]) {
    for count in 0..=MAX_TERMS {
        let pair = |i| factors(i, count).map(|range| NttPoly(Lane::inputs(range)));
        let pairs: Vec<_> = (0..count).map(pair).collect();
        let terms: Vec<_> = pairs.iter().map(|[a, b]| (a, b)).collect();
        let mut out = [Lane::ANY; N];
        sum_products(&mut out, &terms);
        for (i, slot) in out.into_iter().enumerate() {
            let product = |(a, b): &Term<'_>| (1, a.0[i].residue.times(b.0[i].residue));
            let sum = Residue::combination(terms.iter().map(product));
            slot.must_be(REDUCED, over_r(sum));
        }
    }
}

fn unpacks(unpack: Unpack, extra_bits: u32) {
    for shipped in codecs() {
        let (mut codec, mut out) = (Codec::new(&shipped), [Lane::ANY; N]);
        codec.mask |= codec.mask << extra_bits;
        unpack(&codec, &mut out, &vec![0; shipped.packed_len()]);
        let stated = coded(&shipped);
        out.iter().for_each(|x| x.range.must_fit(stated, "result"));
    }
}

pub fn multiplies_and_adds(multiply_add: impl Fn(Lane, Lane, Lane) -> Lane, factors: Range) {
    let ([sum], [a, b]) = (Lane::inputs(REDUCED), Lane::inputs(factors));
    let product = over_r(a.residue.times(b.residue));
    let expected = Residue::combination([(1, sum.residue), (1, product)]);
    multiply_add(sum, a, b).must_be(REDUCED, expected);
}

pub fn transforms_by_quarters(ntt_quarter: fn(&mut Quarter)) {
    let (definition, poly) = (Transform::<N, Q>::new(ZETA), Lane::inputs::<N>(REDUCED));
    for number in 0..N / Quarter::LEN {
        let values = [Lane::ZERO; _];
        let mut quarter = Quarter { values, number };
        (0..N).for_each(|power| portable::add_term(&mut quarter, power, poly[power]));
        // A plan may add the terms in any order, and `multiply_add` promises only this.
        quarter.values = quarter.values.map(|x| Lane::new(REDUCED, x.residue));
        ntt_quarter(&mut quarter);
        for (i, slot) in (number * Quarter::LEN..).zip(quarter.values) {
            slot.must_be(SLOT, definition.slot(&poly, i));
        }
    }
}
