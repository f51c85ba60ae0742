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

macro_rules! schemes {
    (
        signing: $($feature:literal, $module:path => $($marker:ident)+;)+
        verifying: $($other:literal, $path:literal => $($name:literal $type:literal)+;)+
    ) => {
        pub const ALL: &[Scheme] = &[
            $($({
                use $module as module;
                Scheme {
                    name: <module::$marker as pqseal::Scheme>::NAME,
                    feature: $feature,
                    path: concat!(stringify!($module), "::", stringify!($marker)),
                    signs: true,
                    sample: signed::<module::$marker>,
                }
            },)+)+
            $($(Scheme {
                name: $name,
                feature: $other,
                path: concat!($path, "::", $type),
                signs: false,
                sample: stored,
            },)+)+
        ];
        pub const FEATURES: &[&str] = &[$($feature,)+ $($other,)+];
    };
}

schemes! {
    signing:
    "ml-dsa", pqseal::ml_dsa => MlDsa44 MlDsa65 MlDsa87;
    "dilithium-r2", pqseal::dilithium_r2 =>
        Dilithium1 Dilithium2 Dilithium3 Dilithium4
        Dilithium1Aes Dilithium2Aes Dilithium3Aes Dilithium4Aes;
    "eaglesign", pqseal::broken::eaglesign => EagleSign2 EagleSign3 EagleSign3Plus EagleSign5;
    verifying:
    "sqisign", "pqseal::sqisign" => "sqisign-1" "SqiSign1" "sqisign-3" "SqiSign3" "sqisign-5" "SqiSign5";
    "sqisign-1d", "pqseal::sqisign_1d" =>
        "round1-lvl1" "Round1Lvl1" "round1-lvl3" "Round1Lvl3" "round1-lvl5" "Round1Lvl5"
        "p1973-seeded" "P1973Seeded" "p1973-uncompressed" "P1973Uncompressed"
        "p7-unseeded" "P7Unseeded" "p7-seeded" "P7Seeded" "p7-uncompressed" "P7Uncompressed"
        "p4-unseeded" "P4Unseeded" "p4-seeded" "P4Seeded" "p4-uncompressed" "P4Uncompressed"
        "p248-smart" "P248Smart" "p248-uncompressed" "P248Uncompressed"
        "p248-parallel" "P248Parallel" "p248-parallel-compressed" "P248ParallelCompressed";
}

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
