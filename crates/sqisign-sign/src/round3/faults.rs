//! Flipped bits in the signer of level I. Its mask is the commitment.

extern crate std;

use std::vec;
use std::vec::Vec;

use pqseal_cpu::{Backend, Portable};
use pqseal_isogeny::primes::P324;
use pqseal_isogeny::{Gf, Prime, Scalar};
use pqseal_scheme::Error;
use pqseal_sqisign_verify::round3::LEVEL_1;
use pqseal_testkit::faults::{Finding, Signer, campaign};

use super::ideals::Widths1;
use super::parameters::{Method, Parameters};
use super::sign::Request;
use super::{Job, Pace, constants, key, run_on};

const MESSAGE: &[u8] = b"one bit at a time";

/// On one engine, since this build compiles each anew.
fn run(job: Job<'_>) -> Result<(), Error> {
    let level = Parameters::new(&LEVEL_1, P324::MODULUS, &constants::P324, 192);
    let (backend, pace) = (Backend::best(), Pace::Counted);
    let engine = Scalar::<_, 24>(Gf::<P324, _>::new(Portable));
    run_on(engine, &level, &Widths1::NEW, Method { backend, pace }, job)
}

struct Subject(Vec<u8>);

impl Signer for Subject {
    fn sign(&self, random: &[u8; 32]) -> (Result<(), Error>, Vec<u8>) {
        let mut out = vec![0; LEVEL_1.signature_len()];
        let request = Request {
            secret: &self.0,
            message: MESSAGE,
            random,
        };
        let signature = &mut out;
        (run(Job::Sign { request, signature }), out)
    }

    fn verifies(&self, signature: &[u8]) -> bool {
        let public = &self.0[..LEVEL_1.key_len()];
        LEVEL_1.verify(public, MESSAGE, signature).is_ok()
    }
}

#[test]
fn faults_leak_only_where_the_manual_says() {
    let mut key = Subject(vec![0; key::secret_len(&LEVEL_1)]);
    let (seed, secret) = (&[7; 32], &mut key.0);
    run(Job::Generate { seed, secret }).unwrap();
    campaign(
        "sqisign-1",
        (&[&key], 2),
        &[
            ("the public key", Finding::Stopped),
            ("the commitment's curve", Finding::Leaks),
            ("the challenge", Finding::Leaks),
        ],
        &[("the public key", Finding::Leaks)],
    );
}
