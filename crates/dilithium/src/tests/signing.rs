//! The four reasons to restart, and the limit on attempts.

use core::marker::PhantomData;
use std::vec;
use std::vec::Vec;

use pqseal_cpu::{Backend, Machine};
use pqseal_ntt::q8380417::{N, Poly};
use pqseal_scheme::Error;
use pqseal_scheme::ops::Zero;
use pqseal_testkit::long_run;

use super::{key_pair, model, on_sets};
use crate::challenge::Challenge;
use crate::encode::{read_rho, write_s};
use crate::expand::expand_a;
use crate::ml_dsa::MlDsa44;
use crate::operations::sign;
use crate::params::Params;
use crate::plan::{Fast, Plan, Small, Tiny, Workspace};
use crate::prepared::Signer;
use crate::sampler::Sampler;
use crate::set::{Profile, Set};
use crate::short::Short;
use crate::sign::{Restart, attempt};
use crate::vector::Blank;
use crate::windows::add_c_times_s;

fn combine(a: &[Poly], sign: i32, c: &Challenge, s: &[Poly]) -> Vec<Poly> {
    let add = |(a, s): (&Poly, _)| {
        let product = model::times(c, s);
        Poly(core::array::from_fn(|i| a.0[i] + sign * product.0[i]))
    };
    a.iter().zip(s).map(add).collect()
}

/// FIPS 204, Algorithm 7, lines 18 to 28. Returns z and the encoded hints.
fn respond<S: Set>(
    secret: &S::Secret,
    y: &[Poly],
    w: &[Poly],
    c: &Challenge,
) -> Result<(Vec<Poly>, Vec<u8>), Restart> {
    let (s, t0) = (
        model::unpack_all(S::S, &secret[S::AT.s]),
        model::unpack_all(S::T0, &secret[S::AT.t0]),
    );
    let norm = |v: &[Poly], of: fn(i32) -> i32| {
        v.iter()
            .flat_map(|p| p.0)
            .map(|x| of(x).abs())
            .max()
            .unwrap()
    };
    let r = combine(w, -1, c, &s[S::P.l..]);
    if norm(&r, |x| model::decompose::<S>(x).1) >= S::P.gamma2 - S::P.beta {
        return Err(Restart::LowBits);
    }
    let z = combine(y, 1, c, &s);
    if norm(&z, |x| x) >= S::P.gamma1 - S::P.beta {
        return Err(Restart::Response);
    }
    if norm(&combine(&vec![Poly::ZERO; S::P.k], 1, c, &t0), |x| x) >= S::P.gamma2 {
        return Err(Restart::Ct0);
    }
    let high = |poly: &Poly, at: u8| model::decompose::<S>(poly.0[usize::from(at)]).0;
    let differing =
        |(a, b): (&Poly, &Poly)| (0..=255).filter(|&at| high(a, at) != high(b, at)).collect();
    let hints: Vec<Vec<u8>> = r
        .iter()
        .zip(&combine(&r, 1, c, &t0))
        .map(differing)
        .collect();
    if hints.concat().len() > S::P.omega {
        return Err(Restart::HintCount);
    }
    Ok((z, model::pack_hints::<S>(&hints)))
}

/// With honest keys c·t0 is too large about once in millions, so two rows of t0 are extreme.
fn key_with_extreme_t0<S: Set>() -> S::Secret {
    let (mut secret, _) = key_pair::<S>(Machine::best());
    let mut t0 = model::unpack_all(S::T0, &secret[S::AT.t0]);
    t0[..2]
        .iter_mut()
        .flat_map(|row| &mut row.0)
        .for_each(|x| *x = x.signum() * ((1 << (S::P.d - 1)) - 1));
    model::pack_all(S::T0, &mut secret[S::AT.t0], &t0);
    secret
}

fn check_restarts<S: Set>(b: Backend) {
    check_restarts_in::<S, <Fast as Plan>::Workspace<S>>(b);
    check_restarts_in::<S, <Small as Plan>::Workspace<S>>(b);
    if b == Backend::Portable {
        check_restarts_in::<S, <Tiny as Plan>::Workspace<S>>(b);
    }
}

fn check_restarts_in<S: Set, W: Workspace<S>>(b: Backend) {
    let secret = key_with_extreme_t0::<S>();
    let (rho, mut matrix, mut kept) = (&read_rho::<S>(&secret), Blank::BLANK, W::BLANK);
    expand_a::<S>(b, rho, &mut matrix);
    let mut key = Signer::new(&secret, rho, None);
    key.a_hat.kept = Some(&matrix);

    let (mut buffer, mut one_lane) = (Blank::BLANK, Blank::BLANK);
    let (mut masks, mut same_masks) = (
        W::masks(b, &[1; 64], &mut buffer),
        Sampler::on_demand(b, &[1; 64], 60_000, &mut one_lane),
    );
    let ct0_can_fail = (S::P.tau as i32) << (S::P.d - 1) >= S::P.gamma2;
    let mut seen = Vec::new();
    for number in 0..1000 {
        // The quick form ends once it has met every outcome.
        if !long_run() && number >= 100 && seen.len() == 4 + usize::from(ct0_can_fail) {
            break;
        }
        let kappa = number * S::P.l;
        let mut signature = S::Signature::ZERO;
        let outcome = attempt(
            b,
            &key,
            &mut kept,
            &mut masks,
            kappa,
            &[2; 64],
            &mut signature,
        );
        let mut y = vec![Poly::ZERO; S::P.l];
        y.iter_mut()
            .for_each(|y| S::Profile::expand_mask::<S, 1>(b, &mut same_masks, y));
        let mut c = Challenge::BLANK;
        S::Profile::decode_challenge(b, &S::P, &signature[S::AT.challenge], &mut c);
        let expected = respond::<S>(&secret, &y, &model::matrix_times::<S>(&matrix, &y), &c);
        let written = (
            model::unpack_all(S::Z, &signature[S::AT.z]),
            signature[S::AT.hints].to_vec(),
        );
        assert_eq!(outcome.map(|()| written), expected);
        assert!(outcome.is_ok() || signature[S::AT.z].iter().all(|&byte| byte == 0));
        if !seen.contains(&outcome.err()) {
            seen.push(outcome.err());
        }
    }
    assert_eq!(seen.contains(&Some(Restart::Ct0)), ct0_can_fail);
    for outcome in [
        None,
        Some(Restart::LowBits),
        Some(Restart::Response),
        Some(Restart::HintCount),
    ] {
        assert!(seen.contains(&outcome), "{outcome:?}");
    }
}

#[test]
fn attempts_restart_for_each_of_the_four_reasons_exactly_as_the_standard_says() {
    on_sets!(check_restarts backend: MlDsa44, MlDsa65, MlDsa87, Dilithium1);
}

#[test]
fn every_plan_accepts_the_same_attempt() {
    let secret = key_with_extreme_t0::<MlDsa44>();
    for mu in (0..=if long_run() { 255 } else { 63 }).map(|n| [n; 64]) {
        let signed = |machine| {
            let mut out = Zero::ZERO;
            sign::<MlDsa44>(machine, (&secret, None), &mu, &[0; 32], &mut out).unwrap();
            out
        };
        let expected = signed(Machine::best());
        assert!(Machine::all().all(|machine| signed(machine) == expected));
    }
}

/// A set that allows a single hint, so that every attempt fails, some at the last test.
struct Hopeless<S>(PhantomData<S>);

impl<S: Set> Set for Hopeless<S> {
    const P: Params = Params { omega: 1, ..S::P };
    type Profile = S::Profile;
    type K<T: Blank> = S::K<T>;
    type L<T: Blank> = S::L<T>;
    type Public = S::Public;
    type Secret = S::Secret;
    type Signature = S::Signature;
}

fn check_exhaustion<S: Set>(machine: Machine) {
    let (secret, mut signature) = (key_pair::<S>(machine).0, S::Signature::ZERO);
    let result = sign::<Hopeless<S>>(machine, (&secret, None), &[0; 64], &[0; 32], &mut signature);
    assert_eq!(result, Err(Error::RetriesExhausted));
    assert!(signature.as_ref().iter().all(|&byte| byte == 0));
}

#[test]
fn a_signer_that_cannot_succeed_stops_and_leaves_no_candidate() {
    on_sets!(check_exhaustion: MlDsa87, Dilithium4);
}

fn check_widest_product<S: Set>(b: Backend) {
    let mut c = Challenge::BLANK;
    c.set_terms((0..S::P.tau as u8).map(|position| (position, false)));
    for eta in [S::P.eta, -S::P.eta] {
        let (s, short) = (Poly([eta; N]), Short([eta as i8; N]));
        let largest = S::P.tau as i32 * S::P.eta;
        for (bound, reached) in [(largest, true), (largest + 1, false)] {
            let mut sum = Poly::ZERO;
            assert_eq!(short.add_times::<S>(b, &c, &mut sum.0, bound), reached);
            assert_eq!(sum, model::times(&c, &s));

            let (mut secret, mut by_words) = (S::Secret::ZERO, Poly::ZERO);
            write_s::<S>(b, &mut secret, 0, &s);
            assert_eq!(
                add_c_times_s::<S>(&secret, &mut by_words.0, &c, 0, bound),
                reached
            );
            assert_eq!(by_words, sum);
        }
    }
}

#[test]
fn the_product_with_the_challenge_is_exact_at_its_largest() {
    on_sets!(check_widest_product backend);
}
