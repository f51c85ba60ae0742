//! Gathers the cases of every module, and of every scheme in the list.

use pqseal::sqisign_1d::{OneDim, P248Uncompressed};
use pqseal::{OidScheme, Scheme, StreamingScheme, ml_dsa};

use crate::samples::{Sample, sample};
use crate::table::Table;
use crate::{backends, decoders, files, lattice, quaternion, sqisign, sqisign_1d, verifiers};

/// Every case.
pub fn table() -> Table {
    let mut table = Table::default();

    macro_rules! add {
        (@standard $feature:tt $s:ty) => { table.standard::<$s>("verify_dilithium") };
        (@hybrid $feature:tt $s:ty) => { table.signer::<$s>("verify_dilithium") };
        (@streaming "eaglesign" $s:ty) => { table.signer::<$s>("verify_eaglesign") };
        (@streaming $feature:tt $s:ty) => { table.signer::<$s>("verify_dilithium") };
        (@round3 $feature:tt $s:ty) => { sqisign::add::<$s>(&mut table) };
        (@$one_dim:ident $feature:tt $s:ty) => { sqisign_1d::add(&mut table, <$s>::FORMAT) };
        ($($kind:ident $feature:tt $name:literal $id:ident $scheme:ty;)+) => {
            $(add!(@$kind $feature $scheme);)+
        };
    }
    pqseal::with_schemes!(add);
    // These are slow, so one of each family joins the shared targets.
    decoders::add_secret::<pqseal::sqisign::SqiSign1>(&mut table);
    let fastest = || sqisign_1d::sample(P248Uncompressed::FORMAT);
    table.verifier::<P248Uncompressed>(sqisign_1d::TARGET, fastest);

    backends::add_kernels(&mut table);
    decoders::add_any(&mut table);
    files::add(&mut table);
    lattice::add(&mut table);
    quaternion::add(&mut table);
    verifiers::plant::<ml_dsa::MlDsa44>(&mut table, sample::<ml_dsa::MlDsa44>);
    table
}

impl Table {
    /// A scheme that verifies, in `target` and in the targets that all schemes share.
    fn verifier<S: Scheme>(&mut self, target: &'static str, sample: Sample) {
        decoders::add_public::<S>(self, sample);
        verifiers::add::<S>(self, target, sample);
    }

    /// A scheme that also signs, in pieces too.
    fn signer<S: StreamingScheme>(&mut self, target: &'static str) {
        self.verifier::<S>(target, sample::<S>);
        decoders::add_secret::<S>(self);
        backends::add_signer::<S>(self);
        verifiers::add_stream_signer::<S>(self);
    }

    /// A scheme that also has DER and PEM keys.
    fn standard<S: StreamingScheme + OidScheme>(&mut self, target: &'static str) {
        self.signer::<S>(target);
        decoders::add_key_files::<S>(self);
    }
}
