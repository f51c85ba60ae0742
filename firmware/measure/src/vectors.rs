//! NIST's vectors as cases. They are skipped, or required, as in the other tests.

use pqseal_testkit::vectors::{self, Value, unhex};

use crate::probe::Case;
use crate::schemes::Scheme;

/// The cases in an ACVP file of this set's groups, or if `of_mu` of those that give mu.
fn acvp(scheme: &Scheme, name: &str, of_mu: bool) -> Vec<Value> {
    let file = vectors::json(&format!("dilithium/vectors/ml-dsa/acvp/{name}.json.gz"));
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let wanted = |group: &Value| {
        group["parameterSet"] == scheme.name.to_uppercase()
            && (!of_mu || group["externalMu"] == true)
    };
    let groups = list(&file.unwrap_or_default()["testGroups"]).into_iter();
    groups
        .filter(wanted)
        .flat_map(|group| list(&group["tests"]))
        .collect()
}

fn case(verdict: bool, [key, message, signature]: [Vec<u8>; 3]) -> Case {
    Case {
        verdict,
        key,
        message,
        signature,
        ..Case::default()
    }
}

/// The probe's functions for which there are vectors, each with its cases.
pub fn of(scheme: &Scheme) -> Vec<(&'static str, Vec<Case>)> {
    if scheme.feature == "sqisign" {
        let answers = vectors::sqisign_known_answers(scheme.name)
            .into_iter()
            .take(2);
        return vec![("verify", answers.map(|answer| case(true, answer)).collect())];
    }
    if scheme.feature != "ml-dsa" {
        return Vec::new();
    }
    let generating =
        |test: &Value| case(true, [unhex(&test["seed"]), unhex(&test["pk"]), Vec::new()]);
    let verifying = |test: &Value| {
        case(
            test["testPassed"] == true,
            ["pk", "mu", "signature"].map(|name| unhex(&test[name])),
        )
    };
    vec![
        (
            "generate_into",
            acvp(scheme, "keyGen", false)
                .iter()
                .map(generating)
                .collect(),
        ),
        (
            "verify_mu",
            acvp(scheme, "sigVer", true).iter().map(verifying).collect(),
        ),
    ]
}
