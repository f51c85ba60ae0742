//! The published vectors of every one-dimensional format, and inputs that must be refused.
#![cfg(feature = "one-dim")]

use pqseal_cpu::Backend;
use pqseal_sqisign_verify::Rejection;
use pqseal_sqisign_verify::one_dim::*;
use pqseal_testkit::long_run;
use pqseal_testkit::vectors::{Value, json_lines, unhex};

struct Case {
    key: Vec<u8>,
    message: Vec<u8>,
    signature: Vec<u8>,
}

impl Case {
    fn from_json(line: &Value) -> Self {
        let [key, message, signature] = ["pk", "msg", "sig"].map(|name| unhex(&line[name]));
        Self {
            key,
            message,
            signature,
        }
    }

    fn verify(
        &self,
        format: &'static Format,
        backend: Backend,
        suffix: &[u8],
    ) -> Result<(), Rejection> {
        let mut verification = format.start_on(backend, &self.key, &self.signature)?;
        verification.update(&self.message);
        verification.update(suffix);
        verification.finish()
    }

    fn convert(&self, source: &'static Format, target: &'static Format) -> (Vec<u8>, Vec<u8>) {
        let (mut key, mut signature) = (vec![0; target.key_len()], vec![0; target.signature_len()]);
        let mut conversion = source
            .start_conversion(target, &self.key, &self.signature)
            .unwrap();
        conversion.update(&self.message);
        conversion.finish(&mut key, &mut signature).unwrap();
        (key, signature)
    }
}

fn lines(file: &str) -> Vec<Value> {
    json_lines(&format!("sqisign-1d/vectors/{file}.jsonl.gz")).unwrap_or_default()
}

fn cases(file: &str) -> Vec<Case> {
    lines(file).iter().map(Case::from_json).collect()
}

#[test]
fn every_vector_verifies_with_its_own_message_alone() {
    let files = FORMATS.iter().map(|&format| (format, format.name()));
    for (format, file) in files.chain([(&P4_UNCOMPRESSED, "p4-uncompressed.key-last")]) {
        for (index, case) in cases(file).iter().enumerate() {
            assert_eq!(
                case.verify(format, Backend::best(), b""),
                Ok(()),
                "{file} {index}"
            );
            if index < 3 || long_run() {
                assert_eq!(
                    case.verify(format, Backend::Portable, b""),
                    Ok(()),
                    "{file} {index}"
                );
                assert!(
                    case.verify(format, Backend::best(), b"!").is_err(),
                    "{file} {index}"
                );
            }
        }
    }
}

/// The check that the reference model fails first. Most inputs are named after it.
fn expected(format: &str, why: &str) -> Rejection {
    use Rejection::*;
    match (why.split([':', ' ']).next().unwrap(), format) {
        ("not" | "all-zero", "p7-seeded" | "p1973-seeded") => PointOnTwist,
        ("not", "round1-lvl1" | "p7-unseeded") => NotSupersingular,
        ("not", "p248-parallel") => CurvesDiffer,
        ("all-zero", "round1-lvl1" | "p7-unseeded" | "p248-smart") => ChallengeDiffers,
        ("all-zero", "p248-parallel-compressed") | ("singular", _) => SingularCurve,
        ("not" | "all-zero" | "kernel", _) => KernelOrder,
        ("length", _) => Length,
        ("field", _) => FieldRange,
        ("scalar", _) => ScalarRange,
        ("flag", _) => FlagRange,
        ("padding", _) => Padding,
        ("backtracking", _) => Backtracking,
        ("commitment", _) => CommitmentForm,
        _ => panic!("unknown reason: {why}"),
    }
}

#[test]
fn every_invalid_input_fails_the_same_check_as_in_the_model() {
    let lines = lines("invalid");
    assert!(matches!(lines.len(), 0 | 109));
    for line in lines {
        let [name, why] = ["format", "why"].map(|field| line[field].as_str().unwrap());
        let format = FORMATS.iter().find(|format| format.name() == name).unwrap();
        for backend in [Backend::Portable, Backend::best()] {
            let verdict = Case::from_json(&line).verify(format, backend, b"");
            assert_eq!(verdict, Err(expected(name, why)), "{name}: {why}");
        }
    }
}

/// Only the seeded layout leaves a writer no choice.
#[test]
fn conversion_gives_the_bytes_of_the_reference_converter() {
    let pairs = [
        (&ROUND1_LVL1, &P1973_SEEDED),
        (&P1973_UNCOMPRESSED, &P1973_SEEDED),
        (&P7_UNSEEDED, &P7_SEEDED),
        (&P7_UNCOMPRESSED, &P7_SEEDED),
        (&P4_UNSEEDED, &P4_SEEDED),
    ];
    for (source, target) in pairs {
        for (given, wanted) in cases(source.name()).iter().zip(cases(target.name())) {
            assert_eq!(
                given.convert(source, target),
                (wanted.key, wanted.signature),
                "{target:?}"
            );
        }
    }
}

#[test]
fn published_signatures_convert_to_every_format_of_their_prime() {
    for &source in FORMATS {
        for case in cases(source.name())
            .iter()
            .take(if long_run() { 20 } else { 1 })
        {
            for &target in FORMATS.iter().filter(|target| source.converts_to(target)) {
                let (key, signature) = case.convert(source, target);
                assert_eq!(target.verify(&key, &case.message, &signature), Ok(()));
            }
        }
    }
}
