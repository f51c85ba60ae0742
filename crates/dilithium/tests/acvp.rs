//! NIST's ACVP cases for ML-DSA, on every machine.

use std::collections::HashMap;

use pqseal_dilithium::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal_scheme::ops::{Bytes, Context, Key, Machine, Zero};
use pqseal_scheme::{ExternalMuScheme, Part, PreHash, PreHashScheme, Prehashed};
use pqseal_testkit::OnMachine;
use pqseal_testkit::vectors::{self, Value, unhex};
use shake::{ExtendableOutput, Shake256};

trait MlDsa: ExternalMuScheme + PreHashScheme {}
impl<S: ExternalMuScheme + PreHashScheme> MlDsa for S {}

fn load(name: &str) -> Option<Value> {
    vectors::json(&format!("dilithium/vectors/ml-dsa/acvp/{name}.json.gz"))
}

/// Each case with its group.
fn cases(file: &Value) -> impl Iterator<Item = (&Value, &Value)> {
    let groups = file["testGroups"].as_array().unwrap().iter();
    groups.flat_map(|group| {
        group["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(move |case| (group, case))
    })
}

/// Runs a generic check on every case and machine, and checks the number of cases.
macro_rules! check_all {
    ($file:expr, $count:literal, $check:ident $(, $extra:expr)?) => {
        assert_eq!(cases(&$file).count(), $count);
        for machine in Machine::all() {
            for (group, case) in cases(&$file) {
                let check = match group["parameterSet"].as_str().unwrap() {
                    "ML-DSA-44" => $check::<MlDsa44>,
                    "ML-DSA-65" => $check::<MlDsa65>,
                    _ => $check::<MlDsa87>,
                };
                assert!(check(machine, group, case $(, $extra)?), "{machine:?}, case {}", case["tcId"]);
            }
        }
    };
}

/// What a case signs, by its entry point.
enum Input {
    Pure(Vec<u8>),
    Digest(Prehashed),
    Mu([u8; 64]),
}

fn shake256(input: &[u8]) -> [u8; 64] {
    let mut out = [0; 64];
    Shake256::digest_xof(input, &mut out);
    out
}

fn input(group: &Value, case: &Value, public: &[u8]) -> Input {
    if group["externalMu"] == true {
        return Input::Mu(unhex(&case["mu"]).try_into().unwrap());
    }
    let message = unhex(&case["message"]);
    if group["signatureInterface"] == "internal" {
        return Input::Mu(shake256(&[&shake256(public), &message[..]].concat()));
    }
    if group["preHash"] == "pure" {
        return Input::Pure(message);
    }
    let function = match case["hashAlg"].as_str().unwrap() {
        "SHA2-224" => PreHash::Sha224,
        "SHA2-256" => PreHash::Sha256,
        "SHA2-384" => PreHash::Sha384,
        "SHA2-512" => PreHash::Sha512,
        "SHA2-512/224" => PreHash::Sha512_224,
        "SHA2-512/256" => PreHash::Sha512_256,
        "SHA3-224" => PreHash::Sha3_224,
        "SHA3-256" => PreHash::Sha3_256,
        "SHA3-384" => PreHash::Sha3_384,
        "SHA3-512" => PreHash::Sha3_512,
        "SHAKE-128" => PreHash::Shake128,
        "SHAKE-256" => PreHash::Shake256,
        other => panic!("unknown hash {other}"),
    };
    Input::Digest(function.digest(&message))
}

fn context_bytes(case: &Value) -> Vec<u8> {
    case.get("context").map_or(Vec::new(), unhex)
}

fn generates<S: MlDsa>(machine: Machine, _: &Value, case: &Value) -> bool {
    let key = OnMachine::<S>::from_short_key(machine, &unhex(&case["seed"]));
    key.public.as_ref() == unhex(&case["pk"]) && key.secret.as_ref() == unhex(&case["sk"])
}

fn signs<S: MlDsa>(
    machine: Machine,
    group: &Value,
    case: &Value,
    expected: &HashMap<&Value, &Value>,
) -> bool {
    let mut pair = match case.get("sk") {
        Some(secret) => OnMachine::<S>::import(machine, &unhex(secret)).unwrap(),
        None => OnMachine::<S>::from_short_key(machine, &unhex(&case["seed"])),
    };
    if case["tcId"].as_u64().unwrap().is_multiple_of(2) {
        pair = pair.prepared();
    }
    let random = &case
        .get("rnd")
        .map_or([0; 32], |rnd| unhex(rnd).try_into().unwrap());
    let context = context_bytes(case);
    let context = Context::new::<S>(&context).unwrap();
    let (key, mut out) = (pair.secret_key(), S::SignatureBytes::ZERO);
    let result = match input(group, case, pair.public.as_ref()) {
        Input::Pure(message) => S::sign(machine, key, &message, context, random, &mut out),
        Input::Digest(digest) => {
            S::sign_prehashed(machine, key, &digest, context, random, &mut out)
        }
        Input::Mu(mu) => S::sign_mu(machine, key, &mu, random, &mut out),
    };
    result.is_ok() && out.as_ref() == unhex(&expected[&case["tcId"]]["signature"])
}

fn judges<S: MlDsa>(machine: Machine, group: &Value, case: &Value) -> bool {
    let (public, signature) = (unhex(&case["pk"]), unhex(&case["signature"]));
    let (input, context) = (input(group, case, &public), context_bytes(case));
    let context = Context::new::<S>(&context).unwrap();
    let public = Bytes::exactly(&public, Part::PublicKey).unwrap();
    let signature = Bytes::exactly(&signature, Part::Signature).unwrap();
    let mut cache = Zero::ZERO;
    S::prepare_public(machine, public, &mut cache);
    [Key::plain(public), Key::prepared(public, &cache)]
        .into_iter()
        .all(|key| {
            let verdict = match &input {
                Input::Pure(message) => S::verify(machine, key, message, context, signature),
                Input::Digest(digest) => {
                    S::verify_prehashed(machine, key, digest, context, signature)
                }
                Input::Mu(mu) => S::verify_mu(machine, key, mu, signature),
            };
            case["testPassed"] == verdict.is_ok()
        })
}

#[test]
fn seeds_give_nists_keys() {
    let Some(file) = load("keyGen") else { return };
    check_all!(file, 75, generates);
}

#[test]
fn every_entry_point_gives_nists_signatures() {
    let files = [
        "sigGen.prompt",
        "sigGen.expected",
        "sigGen-tr1.prompt",
        "sigGen-tr1.expected",
    ];
    let [
        Some(first),
        Some(first_answers),
        Some(second),
        Some(second_answers),
    ] = files.map(load)
    else {
        return;
    };
    let by_id = |file| cases(file).map(|(_, case)| (&case["tcId"], case)).collect();
    let (first_answers, second_answers) = (by_id(&first_answers), by_id(&second_answers));
    check_all!(first, 360, signs, &first_answers);
    check_all!(second, 720, signs, &second_answers);
}

#[test]
fn verdicts_equal_nists() {
    let Some(file) = load("sigVer") else { return };
    check_all!(file, 180, judges);
}
