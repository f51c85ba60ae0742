//! Rounding, for every input.

use std::io::Write;
use std::vec::Vec;

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{N, Poly, Q};
use pqseal_testkit::vectors;
use pqseal_xof::Shake128;

use super::{model, on_sets};
use crate::ml_dsa::{MlDsa44, MlDsa65};
use crate::rounding::*;
use crate::set::Set;

fn all_residues() -> impl Iterator<Item = Poly> {
    (0..Q)
        .step_by(N)
        .map(|first| Poly(core::array::from_fn(|i| (first + i as i32) % Q)))
}

fn check_high_and_low_bits<S: Set>(b: Backend) {
    let everywhere: Vec<u8> = (0..=255).collect();
    for r in all_residues() {
        let (mut high, mut low, mut plain, mut hinted) =
            (Poly::ZERO, r.clone(), Poly::ZERO, Poly::ZERO);
        split_w::<S>(b, &mut high.0, &mut low);
        (plain.0, hinted.0) = (r.0, r.0);
        use_hints::<S>(b, &mut plain.0, &[]);
        use_hints::<S>(b, &mut hinted.0, &everywhere);
        assert_eq!(plain, high);
        for (i, &r) in r.0.iter().enumerate() {
            assert_eq!((high.0[i], low.0[i]), model::decompose::<S>(r));
            assert_eq!(hinted.0[i], model::use_hint::<S>(true, r));
        }
    }
}

#[test]
fn decompose_and_use_hint_equal_the_standard_for_every_input() {
    on_sets!(check_high_and_low_bits backend: MlDsa44, MlDsa65);
}

fn check_key_split<S: Set>(b: Backend) {
    for s2 in [-S::P.eta, S::P.eta] {
        for r in all_residues() {
            let (mut t1, mut t0) = (Poly([s2; N]), r.clone());
            split_t::<S>(b, &mut t1, &mut t0.0);
            for (i, &r) in r.0.iter().enumerate() {
                assert_eq!(
                    (t1.0[i], t0.0[i]),
                    model::power2round::<S>((r + s2).rem_euclid(Q))
                );
            }
        }
    }
}

#[test]
fn power2round_equals_the_standard_for_every_input() {
    on_sets!(check_key_split backend: MlDsa65, Dilithium1);
}

fn check_hint_edges<S: Set>(b: Backend) {
    let gamma2 = S::P.gamma2;
    let mut hints = [0; N];
    for w1 in 0..S::P.high_values() {
        for low in [
            -gamma2 - 1,
            -gamma2,
            1 - gamma2,
            0,
            gamma2 - 1,
            gamma2,
            gamma2 + 1,
        ] {
            make_hints::<S>(b, &mut hints, &[low; N], &|_| w1);
            let carries = model::decompose::<S>(w1 * 2 * gamma2 + low).0 != w1;
            assert_eq!(hints, [u8::from(carries); N], "{w1}, {low}");
        }
    }
    for (ct0, too_large) in [
        (gamma2 - 1, false),
        (gamma2, true),
        (Q - gamma2, true),
        (Q - gamma2 + 1, false),
    ] {
        assert_eq!(add_to_ct0::<S>(b, &mut [ct0; N], |_| 0), too_large);
    }
}

#[test]
fn hints_and_the_bound_on_ct0_are_exact_at_their_edges() {
    on_sets!(check_hint_edges backend: MlDsa44, MlDsa65);
}

#[test]
#[ignore = "for long runs"]
fn the_field_operations_give_the_cctv_digest() {
    fn by_gamma2<S: Set>(r: i32) -> [i32; 4] {
        let (high, low) = decompose::<S>(r);
        [high, use_hint::<S>(r), low, low.abs()]
    }
    let Some(published) = vectors::json("dilithium/vectors/ml-dsa/cctv/accumulated.json") else {
        return;
    };
    let (mut hash, mut text) = (Shake128::new(Backend::best()), Vec::new());
    for r in 0..Q {
        let (r1, r0) = power2round::<MlDsa44>(r);
        let common = [centre(r), centre(r).abs(), r1, r0.rem_euclid(Q)];
        for value in [common, by_gamma2::<MlDsa44>(r), by_gamma2::<MlDsa65>(r)].as_flattened() {
            writeln!(text, "{value}").unwrap();
        }
        hash.absorb(&text);
        text.clear();
    }
    let mut digest = [0; 32];
    hash.finish().read(&mut digest);
    assert_eq!(published["field_ops"], hex::encode(digest));
}
