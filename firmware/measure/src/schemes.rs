//! Every scheme, with its cases.

use std::fs;

use base64ct::{Base64, Encoding};
use pqseal::{Keypair, Signer, SigningKey, SigningScheme};

use crate::probe::Case;

const SEED: [u8; 32] = [7; 32];

/// A key pair, a message and its signature. Without a signer the secret is empty.
struct Sample {
    secret: Vec<u8>,
    public: Vec<u8>,
    message: Vec<u8>,
    signature: Vec<u8>,
}

pub struct Scheme {
    pub name: &'static str,
    pub feature: &'static str,
    path: &'static str,
    pub signs: bool,
    sample: fn(&str, &[u8]) -> Sample,
}

/// Made by the host's build of pqseal.
fn signed<S: SigningScheme>(_: &str, message: &[u8]) -> Sample {
    let key = SigningKey::<S>::from_seed(&SEED);
    Sample {
        secret: key.as_bytes().into(),
        public: key.verifying_key().as_bytes().into(),
        message: message.into(),
        signature: key.sign(message).as_bytes().into(),
    }
}

/// The stored example of a scheme that signs on no microcontroller. It has a message of its own.
fn stored(name: &str, _: &[u8]) -> Sample {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/cli/tests/stored");
    let read = |file: &str| fs::read(format!("{folder}/{file}")).expect("a stored example");
    let pem = String::from_utf8(read(&format!("{name}.pub"))).expect("PEM");
    let digits: String = pem.lines().filter(|line| !line.starts_with('-')).collect();
    Sample {
        secret: Vec::new(),
        public: Base64::decode_vec(&digits).expect("PEM"),
        message: read("message"),
        signature: read(&format!("{name}.sig")),
    }
}

/// The host's build has no SQIsign, which is slow to compile and signs on no microcontroller.
macro_rules! table {
    (@standard $scheme:ty) => { (true, signed::<$scheme>) };
    (@hybrid $scheme:ty) => { (true, signed::<$scheme>) };
    (@streaming $scheme:ty) => { (true, signed::<$scheme>) };
    (@$other:ident $scheme:ty) => { (false, stored) };
    ($($kind:ident $feature:literal $name:literal $id:ident $scheme:ty;)+) => {
        &[$({
            let (signs, sample) = table!(@$kind $scheme);
            Scheme { name: $name, feature: $feature, path: stringify!($scheme), signs, sample }
        }),+]
    };
}

pub const ALL: &[Scheme] = pqseal::with_schemes!(table);

/// The features that the probe has.
pub const FEATURES: &[&str] = &[
    "ml-dsa",
    "hybrid",
    "dilithium-r2",
    "eaglesign",
    "sqisign",
    "sqisign-1d",
];

pub fn named(name: &str) -> &'static Scheme {
    ALL.iter()
        .find(|scheme| scheme.name == name)
        .expect("a known scheme")
}

pub fn of_feature(feature: &str) -> impl Iterator<Item = &'static Scheme> {
    ALL.iter().filter(move |scheme| scheme.feature == feature)
}

impl Scheme {
    /// The probe's job `function` for this scheme.
    pub fn job(&self, function: &str) -> String {
        format!("{function}::<{}>", self.path)
    }

    /// A valid case for `verify`.
    pub fn verifying(&self, message: &[u8]) -> Case {
        let Sample {
            public: key,
            message,
            signature,
            ..
        } = (self.sample)(self.name, message);
        Case {
            verdict: true,
            key,
            message,
            signature,
            ..Case::default()
        }
    }

    /// That case, then the same with another message, a damaged signature and wrong lengths.
    pub fn verifying_and_refusing(&self) -> Vec<Case> {
        let valid = self.verifying(&[1; 32]);
        let damage: [fn(&mut Case); 4] = [
            |case| case.message[0] ^= 1,
            |case| case.signature.fill(255),
            |case| case.signature.truncate(1),
            |case| case.key.push(0),
        ];
        let refused = damage.map(|damage| {
            let mut case = Case {
                verdict: false,
                ..valid.clone()
            };
            damage(&mut case);
            case
        });
        [valid].into_iter().chain(refused).collect()
    }

    /// A case for `sign`.
    pub fn signing(&self, message: &[u8]) -> Case {
        let Sample {
            secret: key,
            signature,
            ..
        } = (self.sample)(self.name, message);
        Case {
            verdict: true,
            key,
            message: message.into(),
            signature,
            ..Case::default()
        }
    }

    /// A case for `generate`.
    pub fn generating(&self) -> Case {
        Case {
            verdict: true,
            key: SEED.into(),
            message: (self.sample)(self.name, b"").public,
            ..Case::default()
        }
    }
}
