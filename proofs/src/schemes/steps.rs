//! Contracts in place of Dilithium's `rounding`, `short` and `windows`.

use std::cell::Cell;

use pqseal_cpu::Backend;

use super::dilithium::challenge::Challenge;
use super::dilithium::params::Params;
use super::dilithium::set::Set;
use super::dilithium::vector::Blank;
use super::handle::{Fault, Known, Word, is_planted, range_of, turn};
use super::q8380417::{N, Poly};
use crate::range::Range;
use crate::stated::long::{CANONICAL, REDUCED};
use crate::stated::set;

thread_local! {
    /// Whether to reject the next attempt.
    pub static REJECT: Cell<bool> = const { Cell::new(false) };
}

pub fn for_each_index(_: Backend, step: impl FnMut(usize)) {
    (0..N).for_each(step);
}

#[inline(never)]
pub fn slack(x: i32, _bound: i32) -> i32 {
    x.range().must_fit(REDUCED, "into a test of size");
    0
}

#[inline(never)]
pub fn exceeds(_: Backend, values: &[i32; N], bound: i32) -> bool {
    values.iter().any(|&x| slack(x, bound) < 0)
}

#[inline(never)]
pub fn decompose<S: Set>(r: i32) -> (i32, i32) {
    r.range().must_fit(CANONICAL, "into Decompose");
    (i32::any_in(set::w1(&S::P)), i32::any_in(set::w0(&S::P)))
}

pub fn split_t<S: Set>(_: Backend, s2: &mut Poly, product: &mut [i32; N]) {
    turn(&mut s2.0, set::S2, set::t1(&S::P), "into Power2Round");
    turn(product, CANONICAL, set::t0(&S::P), "into Power2Round");
}

pub fn split_w<S: Set>(cpu: Backend, w1: &mut [i32; N], w: &mut Poly) {
    for_each_index(cpu, |i| (w1[i], w.0[i]) = decompose::<S>(w.0[i]));
}

pub fn use_hints<S: Set>(_: Backend, w: &mut [i32; N], _: &[u8]) {
    turn(w, CANONICAL, set::w1(&S::P), "into UseHint");
}

pub fn add_to_ct0<S: Set>(_: Backend, ct0: &mut [i32; N], r0: impl Fn(usize) -> i32) -> bool {
    let rejects = REJECT.take();
    let centred = match rejects {
        true => REDUCED,
        false => Range::below(S::P.gamma2.into()),
    };
    let sum = range_at_each_index(&r0) + centred;
    sum.must_fit(Range::of_word(32), "overflow");
    turn(ct0, CANONICAL, sum, "into the test of c·t0");
    rejects
}

pub fn make_hints<S: Set>(_: Backend, _: &mut [u8; N], low: &[i32; N], w1: &impl Fn(usize) -> i32) {
    range_of(low).must_fit(set::before_hint(&S::P), "into MakeHint");
    range_at_each_index(w1).must_fit(set::w1_field(&S::P), "into MakeHint");
}

#[inline(never)]
fn range_at_each_index(read: &dyn Fn(usize) -> i32) -> Range {
    range_of(&std::array::from_fn::<_, N, _>(read))
}

pub fn add_c_times_s<S: Set>(
    _: &S::Secret,
    sum: &mut [i32; N],
    _: &Challenge,
    _: usize,
    bound: i32,
) -> bool {
    add_and_test(&S::P, sum, bound)
}

/// Some callers ignore the verdict, so only packing may rely on it.
#[inline(never)]
fn add_and_test(p: &Params, sum: &mut [i32; N], bound: i32) -> bool {
    let range = range_of(sum) + set::c_times_s(p);
    range.must_fit(REDUCED, "into a test of size");
    let once_accepted = match is_planted(Fault::SizeOfZUntested) {
        true => range,
        false => Range::below(bound.into()),
    };
    sum.fill(i32::any_in(Known {
        range,
        once_accepted,
    }));
    false
}

#[derive(Clone)]
pub struct Short;

impl Blank for Short {
    const BLANK: Self = Self;
}

impl Short {
    pub fn read<S: Set>(&mut self, _: Backend, _: &S::Secret, _: usize) {}

    pub fn wipe(&mut self) {}

    pub fn add_times<S: Set>(
        &self,
        _: Backend,
        _: &Challenge,
        sum: &mut [i32; N],
        bound: i32,
    ) -> bool {
        add_and_test(&S::P, sum, bound)
    }
}
