//! Signatures that are wrong in one way only.
//!
//! Under a public key with t1 = 0 the challenge drops out of the verifier's equation, so any z
//! and any hints can be given the challenge that matches them.

use std::vec;
use std::vec::Vec;

use pqseal_cpu::{Backend, Machine};
use pqseal_ntt::q8380417::{N, Poly};
use pqseal_scheme::Error::{self, BadSignature, MalformedSignature};
use pqseal_scheme::Part;
use pqseal_scheme::ops::{Bytes, Zero};

use super::{model, on_sets};
use crate::commitment::{Commitment, w1_encode};
use crate::expand::expand_a;
use crate::operations::{verify, verify_stored};
use crate::set::Set;
use crate::vector::Blank;

const MU: &[u8; 64] = &[5; 64];

fn some_z<S: Set>() -> Vec<Poly> {
    vec![Poly(core::array::from_fn(|i| 300 * i as i32 - 40_000)); S::P.l]
}

fn forge<S: Set>(machine: Machine, z: &[Poly], hints: &[Vec<u8>]) -> Vec<u8> {
    let (mut matrix, mut commitment) = (Blank::BLANK, Commitment::<S>::new(machine.backend));
    commitment.start(MU);
    expand_a::<S>(Backend::Portable, &[0; 32], &mut matrix);
    for (i, w) in model::matrix_times::<S>(&matrix, z).iter().enumerate() {
        let hint = |at: usize| hints.get(i).is_some_and(|row| row.contains(&(at as u8)));
        let w1 = Poly(core::array::from_fn(|at| {
            model::use_hint::<S>(hint(at), w.0[at])
        }));
        commitment.absorb(w1_encode::<S>(Backend::Portable, &mut [0; _], &w1.0));
    }
    let mut signature = vec![0; S::AT.signature_len];
    commitment.write_challenge(&mut signature[S::AT.challenge]);
    model::pack_all(S::Z, &mut signature[S::AT.z], z);
    signature[S::AT.hints].copy_from_slice(&model::pack_hints::<S>(hints));
    signature
}

fn verdict<S: Set>(machine: Machine, signature: &[u8]) -> Result<(), Error> {
    verify::<S>(
        machine,
        (&Zero::ZERO, None),
        MU,
        Bytes::exactly(signature, Part::Signature)?,
    )
}

fn check_legal_hints<S: Set>(machine: Machine) {
    let all: Vec<u8> = (0..S::P.omega as u8).collect();
    let mut in_last_row = vec![vec![]; S::P.k];
    in_last_row[S::P.k - 1] = all.clone();
    let cases = [
        vec![],
        vec![vec![], vec![0], vec![255]],
        vec![vec![9, 200], vec![], vec![9]],
        vec![vec![0]; S::P.k],
        vec![all],
        in_last_row,
    ];
    for hints in cases {
        assert_eq!(
            verdict::<S>(machine, &forge::<S>(machine, &some_z::<S>(), &hints)),
            Ok(()),
            "{hints:?}"
        );
    }
}

#[test]
fn empty_rows_no_hints_and_omega_hints_are_accepted() {
    on_sets!(check_legal_hints);
}

fn check_illegal_hints<S: Set>(machine: Machine) {
    for row in 0..S::P.k {
        for positions in [
            vec![3, 3],
            vec![0, 0],
            vec![4, 3],
            vec![1, 9, 9],
            vec![1, 9, 8],
        ] {
            let mut hints = vec![vec![7]; S::P.k];
            hints[row] = positions;
            let signature = forge::<S>(machine, &some_z::<S>(), &hints);
            assert_eq!(
                verdict::<S>(machine, &signature),
                Err(MalformedSignature),
                "{hints:?}"
            );
        }
    }
    let valid = forge::<S>(machine, &some_z::<S>(), &[vec![1, 2], vec![], vec![3]]);
    let counters = S::AT.hints.start + S::P.omega;
    for byte in S::AT.hints.start + 3..counters {
        let mut padded = valid.clone();
        padded[byte] = 1;
        assert_eq!(verdict::<S>(machine, &padded), Err(MalformedSignature));
    }
    for (byte, value) in
        (counters..S::AT.hints.end).flat_map(|byte| (0..=255).map(move |value| (byte, value)))
    {
        let mut counted = valid.clone();
        counted[byte] = value;
        assert_eq!(
            verdict::<S>(machine, &counted).is_ok(),
            value == valid[byte],
            "counter at {byte} = {value}"
        );
    }
}

#[test]
fn repeated_or_falling_positions_padding_and_wrong_counters_are_refused() {
    on_sets!(check_illegal_hints);
}

fn check_bound_on_z<S: Set>(machine: Machine) {
    let bound = S::P.gamma1 - S::P.beta;
    for (j, position) in (0..S::P.l).zip([0, N - 1, 77].into_iter().cycle()) {
        for (value, expected) in [(bound - 1, Ok(())), (bound, Err(BadSignature))] {
            for sign in [1, -1] {
                let mut z = some_z::<S>();
                z[j].0[position] = sign * value;
                assert_eq!(
                    verdict::<S>(machine, &forge::<S>(machine, &z, &[])),
                    expected,
                    "{}",
                    sign * value
                );
            }
        }
    }
    for extreme in [bound - 1, 1 - bound] {
        assert_eq!(
            verdict::<S>(
                machine,
                &forge::<S>(machine, &vec![Poly([extreme; N]); S::P.l], &[])
            ),
            Ok(())
        );
    }
}

#[test]
fn the_bound_on_z_is_exact() {
    on_sets!(check_bound_on_z);
}

fn check_whole_challenge<S: Set>(machine: Machine) {
    let valid = forge::<S>(machine, &some_z::<S>(), &[]);
    for bit in 0..8 * S::P.challenge_len {
        let mut signature = valid.clone();
        signature[S::AT.challenge][bit / 8] ^= 1 << (bit % 8);
        // Round 2 has 256 bits of map, whose weight is fixed, then 60 signs, then zeros.
        let malformed = !S::P.challenge_first && !(256..316).contains(&bit);
        let expected = if malformed {
            MalformedSignature
        } else {
            BadSignature
        };
        assert_eq!(
            verdict::<S>(machine, &signature),
            Err(expected),
            "bit {bit}"
        );
    }
}

#[test]
fn every_bit_of_the_challenge_counts() {
    on_sets!(check_whole_challenge);
}

#[test]
fn a_stored_signature_is_read_once_and_gets_the_verdict_of_one_in_memory() {
    fn check<S: Set>(machine: Machine) {
        let mut signature = forge::<S>(machine, &some_z::<S>(), &[vec![1, 2]]);
        let stored = |signature: &[u8], failing: usize| {
            let mut reads = vec![0; signature.len()];
            let verdict = verify_stored::<S>(machine, &Zero::ZERO, MU, &mut |offset, piece| {
                let place = offset..offset + piece.len();
                reads[place.clone()]
                    .iter_mut()
                    .for_each(|count| *count += 1);
                piece.copy_from_slice(&signature[place.clone()]);
                (!place.contains(&failing))
                    .then_some(())
                    .ok_or(Error::Unreadable)
            });
            assert!(
                reads
                    .iter()
                    .all(|&count| count == 1 || count == 0 && verdict.is_err())
            );
            verdict
        };
        assert_eq!(stored(&signature, usize::MAX), Ok(()));
        for at in (0..signature.len()).rev().step_by(211).chain([0]) {
            assert_eq!(stored(&signature, at), Err(Error::Unreadable));
            signature[at] ^= 0x81;
            assert!(verdict::<S>(machine, &signature).is_err());
            assert_eq!(
                stored(&signature, usize::MAX),
                verdict::<S>(machine, &signature)
            );
            signature[at] ^= 0x81;
        }
    }
    on_sets!(check: MlDsa44, MlDsa65, MlDsa87);
}
