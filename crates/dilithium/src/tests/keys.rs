//! Secret keys that are wrong in one way only.

use std::vec::Vec;

use pqseal_cpu::Machine;
use pqseal_ntt::q8380417::N;
use pqseal_scheme::Error;
use pqseal_scheme::ops::Zero;

use super::{key_pair, model, on_sets};
use crate::keygen::{Secret, derive};
use crate::operations::import;
use crate::plan::Fast;
use crate::set::Set;

fn imported<S: Set>(machine: Machine, secret: &S::Secret) -> Result<Vec<u8>, Error> {
    let mut public = S::Public::ZERO;
    import::<S>(machine, secret, &mut public).map(|()| public.as_ref().into())
}

fn check_range<S: Set>(machine: Machine) {
    let (secret, mut public) = key_pair::<S>(machine);
    let codes = 1 << (S::S.packed_len() * 8 / N);
    for (poly, position) in (0..S::P.l + S::P.k).flat_map(|poly| [(poly, 0), (poly, N - 1)]) {
        for code in [0].into_iter().chain(2 * S::P.eta..codes) {
            let (mut secret, mut s) = (secret.clone(), model::unpack_all(S::S, &secret[S::AT.s]));
            s[poly].0[position] = S::P.eta - code;
            model::pack_all(S::S, &mut secret[S::AT.s], &s);
            // t0 and tr match, so that only the range can be the reason.
            derive::<S, Fast>(machine.backend, Secret::Written(&mut secret), &mut public);
            let expected = (code <= 2 * S::P.eta)
                .then(|| public.as_ref().into())
                .ok_or(Error::MalformedKey);
            assert_eq!(
                imported::<S>(machine, &secret),
                expected,
                "code {code} in polynomial {poly}"
            );
        }
    }
}

#[test]
fn import_refuses_exactly_the_codes_beyond_eta() {
    on_sets!(check_range);
}

fn check_consistency<S: Set>(machine: Machine) {
    let (secret, public) = key_pair::<S>(machine);
    assert_eq!(imported::<S>(machine, &secret), Ok(public.as_ref().into()));
    let row_ends = S::AT
        .t0
        .step_by(S::T0.packed_len())
        .flat_map(|start| [start, start + S::T0.packed_len() - 1]);
    for byte in [0, 31].into_iter().chain(S::AT.tr).chain(row_ends) {
        let mut damaged = secret.clone();
        damaged.as_mut()[byte] ^= 1 << (byte % 8);
        assert_eq!(
            imported::<S>(machine, &damaged),
            Err(Error::MalformedKey),
            "byte {byte}"
        );
    }
    // Equal differences must not cancel.
    let mut damaged = secret.clone();
    damaged.as_mut()[S::AT.tr][..2]
        .iter_mut()
        .for_each(|byte| *byte ^= 1);
    assert_eq!(imported::<S>(machine, &damaged), Err(Error::MalformedKey));
}

#[test]
fn import_refuses_a_wrong_rho_tr_or_t0() {
    on_sets!(check_consistency);
}
