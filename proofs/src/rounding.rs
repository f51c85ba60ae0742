//! Each rounding step of Dilithium equals the formula of FIPS 204, for every input and set.

use std::array::from_fn;

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Compact, N, Poly, Q};
use pqseal_scheme::Scheme;

use crate::copies::copies;
use crate::range::Range;
use crate::runner::{Outcome, Runner, for_all, require};
use crate::schemes::dilithium::ml_dsa::MlDsa44;
use crate::schemes::dilithium::params::Params;
use crate::schemes::dilithium::set::Set;
use crate::schemes::for_each_set;
use crate::stated::long::{CANONICAL, REDUCED};
use crate::stated::set;

copies!(
    shipped: "rounding.rs",
    faulty_inner: "rounding_faulty_inner.rs",
    faulty_outer: "rounding_faulty_outer.rs"
);

mod standard {
    use super::{Q, Set};

    crate::copies::shipped!("standard.rs");
}

type Row = [i32; N];

/// The shipped steps of one set, and their definitions.
struct Steps {
    p: Params,
    split_t: fn(Backend, &mut Poly, &mut Row),
    split_w: fn(Backend, &mut Row, &mut Poly),
    use_hints: fn(Backend, &mut Row, &[u8]),
    centre_and_test: fn(Backend, &mut Row) -> bool,
    make_hints: fn(Backend, &mut [u8; N], &Row, i32),
    slack: fn(i32, i32) -> i32,
    power2round: fn(i32) -> (i32, i32),
    decompose: fn(i32) -> (i32, i32),
    use_hint: fn(bool, i32) -> i32,
}

macro_rules! steps {
    ($copy:ident, $set:ty) => {
        Steps {
            p: <$set>::P,
            split_t: $copy::split_t::<$set>,
            split_w: $copy::split_w::<$set>,
            use_hints: $copy::use_hints::<$set>,
            centre_and_test: |cpu, ct0| $copy::add_to_ct0::<$set>(cpu, ct0, |_| 0),
            make_hints: |cpu, out, low, w1| $copy::make_hints::<$set>(cpu, out, low, &|_| w1),
            slack: $copy::slack,
            power2round: standard::power2round::<$set>,
            decompose: standard::decompose::<$set>,
            use_hint: standard::use_hint::<$set>,
        }
    };
}

pub fn all(runner: &mut Runner) {
    let sets = for_each_set!(|S| (S::NAME, steps!(shipped, S)));
    let inner = steps!(faulty_inner, MlDsa44);
    let outer = steps!(faulty_outer, MlDsa44);
    for (what, proof, faulty) in [
        ("Power2Round", power2round as fn(&Steps) -> Outcome, &outer),
        ("Decompose", decompose, &inner),
        ("UseHint", use_hint, &outer),
        ("MakeHint", make_hint, &outer),
        ("centring c·t0", centre, &outer),
        ("tests of size", sizes, &inner),
    ] {
        for (set, steps) in &sets {
            runner.prove(&format!("rounding: {what}, {set}"), || proof(steps));
        }
        runner.catch(&format!("rounding: {what}, faulty"), || proof(faulty));
    }
    let three_bytes = "rounding: values in three bytes";
    runner.prove(three_bytes, || survive_compaction(REDUCED));
    runner.catch(&format!("{three_bytes}, to 2^23"), || {
        survive_compaction(Range::up_to(1 << 23))
    });
}

/// Gives `step` all values in rows, and asks `is_right` of each value and its result.
fn in_rows<T>(
    range: Range,
    step: impl Fn(Backend, Row) -> [T; N],
    is_right: impl Fn(i32, &T) -> bool,
) -> Outcome {
    let (cpu, last) = (Backend::best(), *range.values().end());
    range.values().step_by(N).try_for_each(|first| {
        let results = step(cpu, from_fn(|i| last.min(first + i as i32)));
        for_all(first..=last.min(first + N as i32 - 1), |x| {
            is_right(x, &results[(x - first) as usize])
        })
    })
}

/// The step depends on the sum alone, and the two extremes of s2 reach every sum.
fn power2round(steps: &Steps) -> Outcome {
    let (t1, t0) = (set::t1(&steps.p), set::t0(&steps.p));
    [set::S2.low, set::S2.high].into_iter().try_for_each(|s2| {
        let step = |cpu, mut low| {
            let mut high = Poly([s2 as i32; N]);
            (steps.split_t)(cpu, &mut high, &mut low);
            from_fn(|i| (high.0[i], low[i]))
        };
        in_rows(CANONICAL, step, |r, &(high, low)| {
            let t = (r + s2 as i32).rem_euclid(Q);
            (high, low) == (steps.power2round)(t) && t1.holds(high) && t0.holds(low)
        })
    })
}

fn decompose(steps: &Steps) -> Outcome {
    let (w1, w0) = (set::w1(&steps.p), set::w0(&steps.p));
    let step = |cpu, row| {
        let (mut high, mut low) = ([0; N], Poly(row));
        (steps.split_w)(cpu, &mut high, &mut low);
        from_fn(|i| (high[i], low.0[i]))
    };
    in_rows(CANONICAL, step, |r, &(high, low)| {
        (high, low) == (steps.decompose)(r) && w1.holds(high) && w0.holds(low)
    })
}

fn use_hint(steps: &Steps) -> Outcome {
    let (w1, everywhere) = (set::w1(&steps.p), from_fn::<_, N, _>(|i| i as u8));
    [false, true].into_iter().try_for_each(|hint| {
        let step = |cpu, mut row| {
            (steps.use_hints)(cpu, &mut row, if hint { &everywhere } else { &[] });
            row
        };
        in_rows(CANONICAL, step, |r, &high| {
            high == (steps.use_hint)(hint, r) && w1.holds(high)
        })
    })
}

/// The hint says whether the high bits of w − c·s2 + c·t0 differ from w1. A field that is no w1 must
/// only not overflow.
fn make_hint(steps: &Steps) -> Outcome {
    let p = &steps.p;
    set::w1_field(p).values().try_for_each(|w1| {
        let step = |cpu, low| {
            let mut hints = [0; N];
            (steps.make_hints)(cpu, &mut hints, &low, w1);
            hints
        };
        let is_w1 = set::w1(p).holds(w1);
        in_rows(set::before_hint(p), step, |low, &hint| {
            !is_w1 || hint == u8::from((steps.decompose)(w1 * 2 * p.gamma2 + low).0 != w1)
        })
    })
}

fn centre(steps: &Steps) -> Outcome {
    let step = |cpu, mut row| {
        let too_large = (steps.centre_and_test)(cpu, &mut row);
        assert_eq!(too_large, row.iter().any(|x| x.abs() >= steps.p.gamma2));
        row
    };
    in_rows(CANONICAL, step, |r, &x| x == standard::centred(r, Q))
}

fn sizes(steps: &Steps) -> Outcome {
    set::bounds(&steps.p).into_iter().try_for_each(|bound| {
        for_all(REDUCED.values(), |x| {
            ((steps.slack)(x, bound) < 0) == (x.abs() >= bound)
        })
    })
}

fn survive_compaction(range: Range) -> Outcome {
    let mut compact = Compact::ZERO;
    range.values().try_for_each(|x| {
        compact.set(x as usize % N, x);
        require(compact.get(x as usize % N) == x, || format!("at {x}"))
    })
}
