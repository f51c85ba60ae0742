//! Flipped bits in each plan's signer.

use std::vec::Vec;

use pqseal_cpu::{Backend, Machine, Plan};
use pqseal_scheme::ops::{Bytes, Zero};
use pqseal_scheme::{Error, Part};
use pqseal_testkit::faults::{Finding, Signer, campaign, exposure, flip};

use super::key_pair;
use crate::ml_dsa::MlDsa44;
use crate::operations::{sign, verify};
use crate::params::Hash;
use crate::round2::Dilithium2;
use crate::set::Set;

struct Subject<'a, S: Set> {
    machine: Machine,
    keys: &'a (S::Secret, S::Public),
    mu: Hash,
}

impl<S: Set> Signer for Subject<'_, S> {
    fn sign(&self, random: &[u8; 32]) -> (Result<(), Error>, Vec<u8>) {
        let (mut secret, mut signature) = (self.keys.0.clone(), S::Signature::ZERO);
        flip("rho in the key", &mut secret[S::AT.rho], 8);
        flip("K in the key", &mut secret[S::AT.key], 8);
        flip("s1 or s2 in the key", &mut secret[S::AT.s], 8);
        flip("t0 in the key", &mut secret[S::AT.t0], 8);
        let outcome = sign::<S>(
            self.machine,
            (&secret, None),
            &self.mu,
            random,
            &mut signature,
        );
        (outcome, signature.as_ref().to_vec())
    }

    fn verifies(&self, signature: &[u8]) -> bool {
        let signature = Bytes::exactly(signature, Part::Signature).unwrap();
        verify::<S>(Machine::best(), (&self.keys.1, None), &self.mu, signature).is_ok()
    }
}

fn flip_bits<S: Set>(name: &str) {
    let keys = &key_pair::<S>(Machine::best());
    let subject = |machine, mu| Subject::<S> { machine, keys, mu };
    let mu = (0..100).map(|n| [n; 64]);
    let mu = mu
        .min_by_key(|&mu| exposure(&subject(Backend::Portable.into(), mu)))
        .unwrap();
    // The portable backend draws masks alike on every machine, so the counts repeat.
    let signers = [Plan::Fast, Plan::Small, Plan::Tiny].map(|plan| {
        let machine = Machine::all().find(|m| (m.backend, m.plan()) == (Backend::Portable, plan));
        subject(machine.unwrap(), mu)
    });
    campaign(
        name,
        (&signers.each_ref().map(|signer| signer as &dyn Signer), 32),
        &[
            ("mu", Finding::Stopped),
            ("the seed of the masks", Finding::Stopped),
            ("K in the key", Finding::Changes),
            ("s1 or s2 in the key", Finding::Changes),
            ("t0 in the key", Finding::Changes),
            ("z", Finding::Changes),
            ("rho in the key", Finding::Leaks),
            ("mu inside the hash", Finding::Leaks),
            ("w1", Finding::Leaks),
            ("c_tilde", Finding::Leaks),
            ("c", Finding::Leaks),
            ("y", Finding::LeaksVerified),
            ("a nonce", Finding::LeaksVerified),
        ],
        &[("mu", Finding::Leaks), ("a nonce", Finding::LeaksAlways)],
    );
}

#[test]
fn faults_in_ml_dsa_leak_only_where_the_manual_says() {
    flip_bits::<MlDsa44>("ml-dsa-44");
}

#[test]
fn faults_in_round_2_leak_only_where_the_manual_says() {
    flip_bits::<Dilithium2>("dilithium-r2-2");
}
