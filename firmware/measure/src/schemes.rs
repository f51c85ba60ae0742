//! Every scheme, with cases that the host's build of pqseal makes.

use pqseal::sqisign_1d::OneDim;
use pqseal::{Keypair, Signer, SigningKey, SigningScheme};
use pqseal_sqisign_verify::one_dim::testing::key_last;
use pqseal_testkit::vectors::{self, sqisign_known_answers};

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
    sample: fn(&[u8]) -> Sample,
}

fn signed<S: SigningScheme>(message: &[u8]) -> Sample {
    let key = SigningKey::<S>::from_seed(&SEED);
    Sample {
        secret: key.as_bytes().into(),
        public: key.verifying_key().as_bytes().into(),
        message: message.into(),
        signature: key.sign(message).as_bytes().into(),
    }
}

fn one_dim<S: OneDim>(message: &[u8]) -> Sample {
    let (mut public, mut signature) = (vec![0; S::PUBLIC_KEY_LEN], vec![0; S::SIGNATURE_LEN]);
    key_last(S::FORMAT, &SEED, message, &mut public, &mut signature).unwrap();
    Sample {
        secret: Vec::new(),
        public,
        message: message.into(),
        signature,
    }
}

/// Round 3 has no signer here, so its sample is an outside vector, with a message of its own.
fn known<S: pqseal::Scheme>(_: &[u8]) -> Sample {
    let first = sqisign_known_answers(S::NAME).into_iter().next();
    let [public, message, signature] = first.expect("the outside vectors of SQIsign");
    Sample {
        secret: Vec::new(),
        public,
        message,
        signature,
    }
}

macro_rules! schemes {
    ($($feature:literal, $module:path, $sample:ident, signs: $signs:literal => $($marker:ident)+;)+) => {
        pub const ALL: &[Scheme] = &[$($({
            use $module as module;
            Scheme {
                name: <module::$marker as pqseal::Scheme>::NAME,
                feature: $feature,
                path: concat!(stringify!($module), "::", stringify!($marker)),
                signs: $signs,
                sample: $sample::<module::$marker>,
            }
        },)+)+];
        pub const FEATURES: &[&str] = &[$($feature),+];
    };
}

schemes! {
    "ml-dsa", pqseal::ml_dsa, signed, signs: true => MlDsa44 MlDsa65 MlDsa87;
    "dilithium-r2", pqseal::dilithium_r2, signed, signs: true =>
        Dilithium1 Dilithium2 Dilithium3 Dilithium4
        Dilithium1Aes Dilithium2Aes Dilithium3Aes Dilithium4Aes;
    "eaglesign", pqseal::broken::eaglesign, signed, signs: true =>
        EagleSign2 EagleSign3 EagleSign3Plus EagleSign5;
    "sqisign", pqseal::sqisign, known, signs: false => SqiSign1 SqiSign3 SqiSign5;
    "sqisign-1d", pqseal::sqisign_1d, one_dim, signs: false =>
        Round1Lvl1 Round1Lvl3 Round1Lvl5 P1973Seeded P1973Uncompressed
        P7Unseeded P7Seeded P7Uncompressed P4Unseeded P4Seeded P4Uncompressed
        P248Smart P248Uncompressed P248Parallel P248ParallelCompressed;
}

pub fn named(name: &str) -> &'static Scheme {
    ALL.iter()
        .find(|scheme| scheme.name == name)
        .expect("a known scheme")
}

/// Whether cases can be made for a feature. Round 3's need the outside vectors.
pub fn has_samples(feature: &str) -> bool {
    feature != "sqisign" || vectors::path("sqisign-3").is_some()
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
        } = (self.sample)(message);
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
        } = (self.sample)(message);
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
            message: (self.sample)(b"").public,
            ..Case::default()
        }
    }
}
