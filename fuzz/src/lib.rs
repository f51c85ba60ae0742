//! The cases behind pqseal's fuzz targets; see `docs/checks.md`.
//!
//! A case is a check and some valid inputs. An input's first byte picks one of its target's cases.
#![forbid(unsafe_code)]

mod backends;
mod decoders;
mod files;
mod lattice;
mod quaternion;
mod sqisign;
mod sqisign_1d;
mod table;
mod verifiers;

use pqseal::broken::eaglesign;
use pqseal::{Keypair, OidScheme, Scheme, Signer, SigningKey, SigningScheme, StreamingScheme};
use pqseal::{dilithium_r2 as r2, ml_dsa};

pub use table::Table;

/// Every case. A scheme joins with one line.
pub fn table() -> Table {
    let mut table = Table::default();

    table.standard::<ml_dsa::MlDsa44>("verify_dilithium");
    table.standard::<ml_dsa::MlDsa65>("verify_dilithium");
    table.standard::<ml_dsa::MlDsa87>("verify_dilithium");
    table.stream_signer::<r2::Dilithium1>("verify_dilithium");
    table.stream_signer::<r2::Dilithium2>("verify_dilithium");
    table.stream_signer::<r2::Dilithium3>("verify_dilithium");
    table.stream_signer::<r2::Dilithium4>("verify_dilithium");
    table.stream_signer::<r2::Dilithium1Aes>("verify_dilithium");
    table.stream_signer::<r2::Dilithium2Aes>("verify_dilithium");
    table.stream_signer::<r2::Dilithium3Aes>("verify_dilithium");
    table.stream_signer::<r2::Dilithium4Aes>("verify_dilithium");
    table.stream_signer::<eaglesign::EagleSign2>("verify_eaglesign");
    table.stream_signer::<eaglesign::EagleSign3>("verify_eaglesign");
    table.stream_signer::<eaglesign::EagleSign3Plus>("verify_eaglesign");
    table.stream_signer::<eaglesign::EagleSign5>("verify_eaglesign");
    sqisign::add(&mut table);
    sqisign_1d::add(&mut table);

    backends::add_kernels(&mut table);
    files::add(&mut table);
    lattice::add(&mut table);
    quaternion::add(&mut table);
    verifiers::plant::<ml_dsa::MlDsa44>(&mut table, sample::<ml_dsa::MlDsa44>);
    table
}

/// Makes a valid public key, message and signature.
type Sample = fn() -> [Vec<u8>; 3];

fn key<S: SigningScheme>() -> SigningKey<S> {
    SigningKey::from_seed(&[1; 32])
}

fn sample<S: SigningScheme>() -> [Vec<u8>; 3] {
    let (key, message) = (key::<S>(), [7; 300]);
    let (public, signature) = (key.verifying_key(), key.sign(&message));
    [public.as_bytes(), &message, signature.as_bytes()].map(Vec::from)
}

impl Table {
    /// A scheme that verifies, in `target` and in the targets that all schemes share.
    fn verifier<S: Scheme>(&mut self, target: &'static str, sample: Sample) {
        decoders::add_public::<S>(self, sample);
        verifiers::add::<S>(self, target, sample);
    }

    /// A scheme that also signs.
    fn signer<S: SigningScheme>(&mut self, target: &'static str) {
        self.verifier::<S>(target, sample::<S>);
        decoders::add_secret::<S>(self);
        backends::add_signer::<S>(self);
    }

    /// A scheme that also signs in pieces.
    fn stream_signer<S: StreamingScheme>(&mut self, target: &'static str) {
        self.signer::<S>(target);
        verifiers::add_stream_signer::<S>(self);
    }

    /// A scheme that also has DER and PEM keys.
    fn standard<S: StreamingScheme + OidScheme>(&mut self, target: &'static str) {
        self.stream_signer::<S>(target);
        decoders::add_key_files::<S>(self);
    }
}

/// The whole of a target, which runs the cases that bear its name.
#[macro_export]
macro_rules! target {
    () => {
        static TABLE: std::sync::LazyLock<$crate::Table> =
            std::sync::LazyLock::new(|| $crate::table().only(env!("CARGO_BIN_NAME")));
        libfuzzer_sys::fuzz_target!(init: TABLE.write_seeds(), |input: &[u8]| TABLE.run(input));
    };
}
