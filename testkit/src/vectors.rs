//! Test vectors that others published, which the repository does not hold.
//!
//! They are read from the folder `PQSEAL_VECTORS`, by default `shared` beside the checkout.
//! Without it each reader says so and returns `None`, unless `PQSEAL_REQUIRE_VECTORS` is set.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use flate2::read::GzDecoder;
pub use serde_json::Value;

/// Where the file or folder `name` is.
pub fn path(name: &str) -> Option<PathBuf> {
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    let root = env::var_os("PQSEAL_VECTORS").map_or_else(beside_checkout, PathBuf::from);
    let path = root.join(name);
    if path.exists() {
        return Some(path);
    }
    let required = env::var_os("PQSEAL_REQUIRE_VECTORS").is_some();
    assert!(!required, "{} is missing", path.display());
    // Not `eprintln!`, which the test runner hides when a test passes.
    let _ = writeln!(io::stderr(), "skipped: no outside vectors for {name}");
    None
}

/// The OpenSSL 3.5 program that `PQSEAL_OPENSSL` names. It is skipped or required as the files are.
pub fn openssl() -> Option<PathBuf> {
    let program = env::var_os("PQSEAL_OPENSSL");
    if program.is_none() {
        let required = env::var_os("PQSEAL_REQUIRE_VECTORS").is_some();
        assert!(!required, "PQSEAL_OPENSSL is not set");
        let _ = writeln!(io::stderr(), "skipped: PQSEAL_OPENSSL names no OpenSSL 3.5");
    }
    program.map(Into::into)
}

/// The contents of `name`, unpacked if it ends in `.gz`.
pub fn bytes(name: &str) -> Option<Vec<u8>> {
    let stored = fs::read(path(name)?).unwrap();
    if !name.ends_with(".gz") {
        return Some(stored);
    }
    let mut unpacked = Vec::new();
    let mut decoder = GzDecoder::new(&stored[..]);
    decoder.read_to_end(&mut unpacked).unwrap();
    Some(unpacked)
}

/// The contents of `name` as text.
pub fn text(name: &str) -> Option<String> {
    Some(String::from_utf8(bytes(name)?).unwrap())
}

/// The JSON document in `name`.
pub fn json(name: &str) -> Option<Value> {
    Some(serde_json::from_slice(&bytes(name)?).unwrap())
}

/// The JSON value on each line of `name`.
pub fn json_lines(name: &str) -> Option<Vec<Value>> {
    let parse = |line| serde_json::from_str(line).unwrap();
    Some(text(name)?.lines().map(parse).collect())
}

/// The bytes of a JSON string of hex digits.
pub fn unhex(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().expect("a string")).unwrap()
}

/// The key, message and signature of each known answer of the round-3 SQIsign with this name.
pub fn sqisign_known_answers(scheme: &str) -> Vec<[Vec<u8>; 3]> {
    let file = match scheme {
        "sqisign-1" => "270_SQIsign_p324_3",
        "sqisign-3" => "417_SQIsign_p500_27",
        "sqisign-5" => "549_SQIsign_p664_17",
        _ => panic!("{scheme} is no level of SQIsign"),
    };
    let text = text(&format!("sqisign-3/vectors/PQCsignKAT_{file}.rsp.gz")).unwrap_or_default();
    let field = |prefix: &'static str| {
        let values = text
            .lines()
            .filter_map(move |line| line.strip_prefix(prefix));
        values.map(|digits| hex::decode(digits).unwrap())
    };
    let cases = field("pk = ").zip(field("msg = ")).zip(field("sm = "));
    cases
        .map(|((key, message), signed)| {
            let signature = signed.strip_suffix(&message[..]).unwrap().to_vec();
            [key, message, signature]
        })
        .collect()
}
