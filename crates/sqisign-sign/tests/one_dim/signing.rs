//! Signatures, judged by our verifier and by the outside model.

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

use pqseal_cpu::Backend;
use pqseal_sqisign_sign::one_dim::Signer;
use pqseal_sqisign_sign::one_dim::Table;
use pqseal_sqisign_verify::one_dim::signing::Degrees;
use pqseal_sqisign_verify::one_dim::{self, Format};
use pqseal_testkit::{long_run, nist, vectors};

use crate::FORMATS;

const MESSAGE: &[u8] = b"a firmware image";

pub struct Pair {
    format: &'static Format,
    pub secret: Vec<u8>,
    pub public: Vec<u8>,
}

pub fn generate(format: &'static Format, seed: u8) -> Pair {
    let signer = Signer::new(format);
    let (mut secret, mut public) = (vec![0; signer.secret_key_len()], vec![0; format.key_len()]);
    let result = signer.generate_vartime(Backend::best(), &[seed; 32], &mut secret, &mut public);
    assert_eq!(result, Ok(()), "{format:?} with the seed {seed}");
    Pair {
        format,
        secret,
        public,
    }
}

impl Pair {
    /// A signature that our verifier accepts, for this message alone.
    pub fn sign(&self, backend: Backend, message: &[u8], random: u8) -> Vec<u8> {
        let (format, mut out) = (self.format, vec![0; self.format.signature_len()]);
        let signer = Signer::new(format);
        let result = signer.sign_vartime(backend, &self.secret, message, &[random; 32], &mut out);
        assert_eq!(result, Ok(()), "{format:?} on {message:?}");
        assert_eq!(format.verify(&self.public, message, &out), Ok(()));
        assert!(format.verify(&self.public, b"another", &out).is_err());
        out
    }
}

fn assert_model_accepts(pair: &Pair, signature: &[u8]) {
    let Some(model) = vectors::path("sqisign-1d/model.py") else {
        return;
    };
    let mut python = Command::new("python3");
    python.arg("-B").arg(model).arg("/dev/stdin");
    let Ok(mut child) = python.stdin(Stdio::piped()).spawn() else {
        return eprintln!("skipped: the model needs python3");
    };
    let [pk, msg, sig] = [&pair.public[..], MESSAGE, signature].map(hex::encode);
    let row = serde_json::json!({"format": pair.format.name(), "pk": pk, "msg": msg, "sig": sig});
    writeln!(child.stdin.take().unwrap(), "{row}").unwrap();
    assert!(child.wait().unwrap().success(), "{row}");
}

/// If a digest changes, so has the signer's output, and its version must rise.
fn signs_as_pinned(format: &'static Format, digest: &str) {
    let promised = thread::Builder::new().stack_size(512 << 10);
    let signing = promised.spawn(move || {
        let pair = generate(format, 7);
        (pair.sign(Backend::best(), MESSAGE, 0), pair)
    });
    let (signature, pair) = signing.unwrap().join().unwrap();
    assert_model_accepts(&pair, &signature);
    let all = hex::encode([pair.secret, pair.public, signature].concat());
    assert_eq!(&nist::digest(&all)[..16], digest);
}

#[test]
fn p1973_signs_as_pinned() {
    signs_as_pinned(FORMATS[0], "cc31b4526b8a2477");
}

#[test]
fn p7_signs_as_pinned() {
    signs_as_pinned(FORMATS[1], "8184f16c959611fc");
}

#[test]
fn p4_signs_as_pinned() {
    signs_as_pinned(FORMATS[2], "e924d7a73ef4416c");
}

#[test]
fn p248_signs_as_pinned() {
    signs_as_pinned(FORMATS[3], "f02cd7301b1ddadb");
}

#[test]
fn in_a_long_run_every_format_signs() {
    let signs = |format: &&&Format| long_run() && Table::of(Degrees::of(format).modulus).is_some();
    for (seed, &format) in (0..).zip(one_dim::FORMATS.iter().filter(signs)) {
        let pair = generate(format, seed);
        assert_model_accepts(&pair, &pair.sign(Backend::best(), MESSAGE, 0));
    }
}

#[test]
#[ignore = "for long runs"]
fn a_hundred_keys_sign_on_p7() {
    for seed in 0..100 {
        let pair = generate(&one_dim::P7_UNSEEDED, seed);
        pair.sign(Backend::best(), &vec![seed; seed.into()], seed);
    }
}

#[test]
fn a_message_that_changes_gets_no_signature() {
    let Pair { format, secret, .. } = generate(&one_dim::P1973_SEEDED, 1);
    let refused = pqseal_testkit::until_it_sees_a_change(|message| {
        let mut out = vec![7; format.signature_len()];
        let result =
            Signer::new(format).sign_vartime(Backend::best(), &secret, message, &[0; 32], &mut out);
        result.err().map(|error| (error, out))
    });
    let blank = vec![0; format.signature_len()];
    assert_eq!(refused, Some((pqseal_scheme::Error::MessageChanged, blank)));
}
