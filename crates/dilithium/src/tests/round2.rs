//! The known answers of round-2 Dilithium, rebuilt whole under every plan on every backend.

use std::format;
use std::string::String;

use pqseal_scheme::SigningScheme;
use pqseal_scheme::ops::{Absorb, Bytes, DETERMINISTIC, Machine, Zero};
use pqseal_testkit::nist::{self, Answer};
use pqseal_testkit::{OnMachine, long_run};

use crate::message::{InSecret, MessageHash};
use crate::plan::{Plan, Workspace, with_plan};
use crate::round2::*;
use crate::set::Set;
use crate::sign::sign;

/// The authors' randomized mode, in which the generator's output alone seeds the masks.
fn sign_with_mask_seed<S: Set>(
    machine: Machine,
    secret: &[u8],
    message: &[u8],
    seed: &[u8],
) -> S::Signature {
    let (cpu, secret) = (
        machine.backend,
        Bytes::exactly(secret, pqseal_scheme::Part::SecretKey).unwrap(),
    );
    let (mut hash, mut padded, mut signature) = (
        MessageHash::new(cpu, InSecret::<S>(secret)),
        [0; 64],
        Zero::ZERO,
    );
    hash.absorb(message);
    padded[..48].copy_from_slice(seed);
    with_plan!(machine, |P| {
        type W<S> = <P as Plan>::Workspace<S>;
        W::<S>::with_signer(cpu, secret, None, |key| {
            sign::<S, W<S>>(cpu, key, &padded, &hash.finish(), &mut signature)
        })
    })
    .unwrap();
    signature
}

fn response_file<S: Set + SigningScheme>(
    machine: Machine,
    title: &str,
    randomized: bool,
) -> String {
    nist::response_file(title, |drbg, message| {
        let key = OnMachine::<S>::from_short_key(machine, &drbg.read(96));
        let signature: std::vec::Vec<u8> = match randomized {
            true => sign_with_mask_seed::<S>(machine, key.secret.as_ref(), message, &drbg.read(48))
                .as_ref()
                .into(),
            false => key.sign(message, DETERMINISTIC).as_ref().into(),
        };
        key.verify(message, &signature).unwrap();
        Answer {
            public: key.public.as_ref().into(),
            secret: key.secret.as_ref().into(),
            signature,
        }
    })
}

fn check<S: Set + SigningScheme>(title: &str, digest_start: &str) {
    for machine in Machine::all() {
        for (randomized, suffix) in [(false, ""), (true, "-randomized")] {
            // Only the seed of the masks differs, so the quick form has it on one machine.
            if randomized && !long_run() && machine != Machine::best() {
                continue;
            }
            let (ours, name) = (
                response_file::<S>(machine, title, randomized),
                format!("{title}{suffix}"),
            );
            nist::check_against(
                &ours,
                "dilithium/vectors/round2",
                &format!("{name}.rsp.gz"),
                &name,
            );
            if !randomized {
                assert_eq!(&nist::digest(&ours)[..32], digest_start, "{machine:?}");
            }
        }
    }
}

macro_rules! known_answers {
    ($($test:ident: $scheme:ty, $title:literal, $digest_start:literal;)+) => {$(
        #[test]
        fn $test() {
            check::<$scheme>($title, $digest_start);
        }
    )+};
}

known_answers! {
    set_1_equals_the_authors: Dilithium1, "Dilithium1", "dd83f8584fded0398547827edff08196";
    set_1_aes_equals_the_authors: Dilithium1Aes, "Dilithium1-AES", "68fabe91565c9a664d2461c7510ac324";
    set_2_equals_the_authors: Dilithium2, "Dilithium2", "532f4a7a416bba96b607395a6d07fc0e";
    set_2_aes_equals_the_authors: Dilithium2Aes, "Dilithium2-AES", "08865a608edcdb5723769c583b37c17c";
    set_3_equals_the_authors: Dilithium3, "Dilithium3", "37a16744627f2566180a547d022f03a3";
    set_3_aes_equals_the_authors: Dilithium3Aes, "Dilithium3-AES", "f3c5fcceafa9fb2462721f272791a26c";
    set_4_equals_the_authors: Dilithium4, "Dilithium4", "4c2e6d7c8675e9345e3ab7036a4e9fb7";
    set_4_aes_equals_the_authors: Dilithium4Aes, "Dilithium4-AES", "8de4e2ac2032f714263aa0d045275ec6";
}
