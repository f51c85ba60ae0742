//! EagleSign's kernels keep their ranges and equal their definitions.

use pqseal_ntt::q12289::MAX_TERMS;

use super::afresh;
use super::residue::{Residue, forget_all};
use super::short_vector::{Lane, Lanes, NttPoly, Poly, Ranges};
use super::value::Transform;
use crate::copies::copies;
use crate::range::Range;
use crate::runner::Runner;
use crate::stated::short::*;

copies! {
    kernels: "short_kernels.rs", faulty: "short_kernels_faulty.rs";

    use pqseal_ntt::q12289::{BOUND, MAX_TERMS, Q};

    use crate::copies::short::field::{R, pow_vartime, to_montgomery_vartime};
    use crate::kernels::short_vector::*;
}

pub fn all(runner: &mut Runner) {
    on_width(runner, Ranges::<1>);
    on_width(runner, Ranges::<16>);
    on_width(runner, Ranges::<32>);

    let mut catch = |what: &str, proof: &dyn Fn()| {
        runner.catch(&format!("kernels: EagleSign's {what}"), afresh(proof));
    };
    let s = Ranges::<1>;
    catch("NTT with a reduction left out", &|| {
        transforms::<1024>(&|out, poly| faulty::forward(s, out, poly))
    });
    catch("NTT in place of its inverse", &|| {
        interpolates::<512>(&|out, slots| {
            let mut result = NttPoly(out.0);
            kernels::forward(s, &mut result, &Poly(slots.0));
            out.0 = result.0.map(|x| Lane::new(CENTRED, x.residue));
        })
    });
    catch("sum of products of 2q", &|| {
        sums::<_, 512>(s, BEFORE_CENTRING)
    });
    catch("centring of 2q + 1", &|| {
        adds::<_, 512>(s, [BEFORE_CENTRING, Range::exactly(1)])
    });
    catch("inversion of q", &|| inverts::<_, 512>(s, Range::up_to(Q)));
}

fn on_width<S: Lanes>(runner: &mut Runner, s: S) {
    on_ring::<S, 512>(runner, s);
    on_ring::<S, 1024>(runner, s);
}

fn on_ring<S: Lanes, const N: usize>(runner: &mut Runner, s: S) {
    let mut prove = |what: &str, proof: &dyn Fn()| {
        let name = format!("kernels: EagleSign's {what}, n = {N}, width {}", S::WIDTH);
        runner.prove(&name, afresh(proof));
    };
    prove("NTT", &|| {
        transforms::<N>(&|out, poly| kernels::forward(s, out, poly))
    });
    prove("inverse NTT", &|| {
        interpolates::<N>(&|out, slots| kernels::inverse(s, out, slots))
    });
    prove("sums and inversion", &|| {
        adds::<S, N>(s, [PASSED, PASSED]);
        adds::<S, N>(s, [BEFORE_CENTRING, Range::exactly(0)]);
        inverts::<S, N>(s, PASSED);
        sums::<S, N>(s, PASSED);
    });
}

fn definition<const N: usize>() -> Transform<N, Q> {
    Transform::new(7i64.pow(1024 / N as u32))
}

fn transforms<const N: usize>(forward: &dyn Fn(&mut NttPoly<N>, &Poly<N>)) {
    let (poly, mut out) = (Poly(Lane::inputs(PASSED)), NttPoly([Lane::ANY; N]));
    forward(&mut out, &poly);
    let definition = definition::<N>();
    for (i, slot) in out.0.iter().enumerate() {
        slot.must_be(PASSED, definition.slot(&poly.0, i));
    }
}

fn interpolates<const N: usize>(inverse: &dyn Fn(&mut Poly<N>, &NttPoly<N>)) {
    let (slots, mut out) = (NttPoly(Lane::inputs(PASSED)), Poly([Lane::ANY; N]));
    inverse(&mut out, &slots);
    for (value, expected) in out.0.iter().zip(definition().coefficients(&slots.0, 1)) {
        value.must_be(CENTRED, expected);
    }
}

fn adds<S: Lanes, const N: usize>(s: S, inputs: [Range; 2]) {
    let [before, term] = inputs.map(Lane::inputs::<N>);
    let mut sum = before;
    kernels::add(s, &mut sum, &term);
    (0..N).for_each(|i| sum[i].must_be(CENTRED, (before[i] + term[i]).residue));
}

/// Only the ranges: the degree is too high for a residue.
fn inverts<S: Lanes, const N: usize>(s: S, input: Range) {
    let mut out = NttPoly([Lane::ANY; N]);
    kernels::invert(s, &mut out, &NttPoly(Lane::inputs(input)));
    out.0
        .iter()
        .for_each(|x| x.range.must_fit(PASSED, "result"));
}

fn sums<S: Lanes, const N: usize>(s: S, input: Range) {
    for (count, split) in (0..=MAX_TERMS).flat_map(|count| (0..=count).map(move |i| (count, i))) {
        forget_all();
        let polys = |range| (0..count).map(move |_| NttPoly(Lane::inputs(range)));
        let (row, column): (Vec<_>, Vec<_>) = polys(input).zip(polys(PASSED)).unzip();
        let (row_parts, column_parts) = (row.split_at(split), column.split_at(split));
        let (plus, minus) = ((row_parts.0, column_parts.0), (row_parts.1, column_parts.1));
        let mut out = NttPoly([Lane::ANY; N]);
        kernels::dot(s, &mut out, plus, minus);
        for (i, slot) in out.0.iter().enumerate() {
            let product = |j: usize| row[j].0[i].residue.times(column[j].0[i].residue);
            let terms = (0..count).map(|j| (if j < split { 1 } else { -1 }, product(j)));
            slot.must_be(PASSED, Residue::combination(terms));
        }
    }
}
