//! One digest over many ML-DSA keys and signatures, by the method of C2SP's CCTV.

use std::io::Write;

use pqseal_dilithium::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal_scheme::SigningScheme;
use pqseal_scheme::ops::{DETERMINISTIC, Machine};
use pqseal_testkit::{OnMachine, SeededRng, long_run, vectors};
use shake::{ExtendableOutput, Shake128, Update};

fn digest<S: SigningScheme>(machine: Machine, count: usize) -> String {
    let (mut seeds, mut sink) = (SeededRng::new(""), Shake128::default());
    for _ in 0..count {
        let key = OnMachine::<S>::from_seed(machine, &seeds.array());
        let signature = key.sign(b"", DETERMINISTIC);
        key.verify(b"", signature.as_ref()).unwrap();
        sink.update(key.public.as_ref());
        sink.update(signature.as_ref());
    }
    let mut digest = [0; 32];
    sink.finalize_xof_into(&mut digest);
    hex::encode(digest)
}

fn check<S: SigningScheme>(ours_for_50: &str) {
    let published = vectors::json("dilithium/vectors/ml-dsa/cctv/accumulated.json");
    for machine in Machine::all() {
        assert_eq!(digest::<S>(machine, 50), ours_for_50, "{machine:?}");
        if let Some(published) = &published {
            // An emulator has no AVX-512, and would be slow on the larger count.
            let count = if long_run() || machine.backend.name() == "avx512" {
                10_000
            } else {
                100
            };
            let expected = &published["keygen_sign"][S::NAME.to_uppercase()][count.to_string()];
            assert_eq!(*expected, digest::<S>(machine, count), "{machine:?}");
        }
        // Past the test runner's capture, so that every run shows what it covered.
        let _ = writeln!(
            std::io::stderr(),
            "backend ran: {} on {}, {:?} plan",
            S::NAME,
            machine.backend.name(),
            machine.plan()
        );
    }
}

#[test]
fn ml_dsa_44_gives_the_known_digests() {
    check::<MlDsa44>("cc7d0577d78c5733868cfbfcf35378ddd509dd2eba46f401d3b21f2c91cd44c4");
}

#[test]
fn ml_dsa_65_gives_the_known_digests() {
    check::<MlDsa65>("9d7bfdbb261bb258e56be5d48c3259ceac534dfb3bab23f68813c0f46d85a03b");
}

#[test]
fn ml_dsa_87_gives_the_known_digests() {
    check::<MlDsa87>("d3fd7bd771b47d93993309c96c896b73f480aefb8c6969da7a8a2b34b2023289");
}
