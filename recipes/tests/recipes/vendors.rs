//! Other vendors' files, and the verdicts that their manifest records.

use pqseal_recipes::Result;
use pqseal_testkit::vectors::{self, Value};
use x509_cert::Certificate;
use x509_cert::der::{Decode, pem};

/// The time of the verdicts, 2026-08-01, in seconds since 1970.
pub const JUDGED_AT: u64 = 1_785_542_400;

pub struct Case(pub Value);

/// The cases of these kinds. None if the files are not there.
pub fn cases(kinds: &[&str]) -> Vec<Case> {
    let Some(manifest) = vectors::json("interop/manifest.json") else {
        return Vec::new();
    };
    assert_eq!(manifest["time"], "2026-08-01T00:00:00Z");
    let all = manifest["cases"].as_array().unwrap();
    let of_kind = |kind: &&str| {
        let found: Vec<_> = all.iter().filter(|case| case["kind"] == *kind).collect();
        assert!(!found.is_empty(), "no {kind}");
        found.into_iter().cloned().map(Case)
    };
    kinds.iter().flat_map(of_kind).collect()
}

/// The file with this name, taken out of its PEM if it has any.
pub fn read(name: &Value) -> Vec<u8> {
    let bytes = vectors::bytes(&format!("interop/{}", name.as_str().unwrap())).unwrap();
    if !bytes.starts_with(b"-----BEGIN") {
        return bytes;
    }
    let mut der = Vec::new();
    let width = bytes
        .split(|&byte| byte == b'\n')
        .nth(1)
        .unwrap()
        .trim_ascii()
        .len();
    pem::Decoder::new_wrapped(&bytes, width)
        .unwrap()
        .decode_to_end(&mut der)
        .unwrap();
    der
}

impl Case {
    pub fn name(&self) -> &str {
        self.0["file"].as_str().unwrap()
    }

    pub fn read(&self, field: &str) -> Vec<u8> {
        read(&self.0[field])
    }

    pub fn certificate(&self, field: &str) -> Certificate {
        Certificate::from_der(&self.read(field)).unwrap()
    }

    pub fn is_valid(&self) -> bool {
        self.0["expected"] == "valid"
    }

    #[track_caller]
    pub fn agrees_with(&self, verdict: Result<()>) {
        assert_eq!(
            verdict.is_ok(),
            self.is_valid(),
            "{}: {verdict:?}",
            self.name()
        );
        if self.0["expected"] == "unsupported" {
            // Some vendors name HashML-DSA in the key too, and others only in the signature.
            let cause = verdict.unwrap_err().to_string();
            let causes = ["scheme is unknown", "algorithm is not the key's"];
            assert!(causes.iter().any(|known| cause.contains(known)), "{cause}");
        }
    }
}
