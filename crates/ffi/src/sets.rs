//! The parameter sets. They come from the list of schemes, and `checks/header` declares them
//! and their lengths.
//!
//! A set has a constant for each job, so that a program links only the jobs that it names.
#![allow(unsafe_code, unused_macros)]

/// The `uint64_t` words in the state of a stream of ML-DSA.
pub const PQSEAL_ML_DSA_STATE_WORDS: usize = 40;
/// The same for SQIsign.
pub const PQSEAL_SQISIGN_STATE_WORDS: usize = 48;
/// The same for one-dimensional SQIsign.
pub const PQSEAL_SQISIGN_1D_STATE_WORDS: usize = 128;

macro_rules! export {
    ($job:literal, $id:ident $suffix:literal, $type:path = $value:expr) => {
        #[cfg(feature = $job)]
        const _: () = {
            use $type as Table;

            #[unsafe(export_name = concat!("PQSEAL_", stringify!($id), $suffix))]
            static TABLE: Table = $value;
        };
    };
}

/// ML-DSA and round 3 have a feature for each set. The other kinds are not offered in C.
macro_rules! set {
    (standard $name:literal $id:ident $s:ty) => {
        #[cfg(feature = $name)]
        set!(@verify $id $s, PQSEAL_ML_DSA_STATE_WORDS);
        #[cfg(feature = $name)]
        export!("sign", $id "_SIGNER", crate::sign::Signer = Table::new::<$s>());
        #[cfg(feature = $name)]
        export!("mu", $id "_MU", crate::mu::MuVerifier = Table::new::<$s>());
    };
    (round3 $name:literal $id:ident $s:ty) => {
        #[cfg(feature = $name)]
        set!(@verify $id $s, PQSEAL_SQISIGN_STATE_WORDS);
    };
    (one_dim $($row:tt)+) => { set!(one_dim_verifier $($row)+); };
    (one_dim_verifier $name:literal $id:ident $s:ty) => {
        #[cfg(feature = "sqisign-1d")]
        set!(@verify $id $s, PQSEAL_SQISIGN_1D_STATE_WORDS);
    };
    (@verify $id:ident $s:ty, $words:ident) => {
        export!("whole", $id "", crate::whole::Verifier = Table::new::<$s>());
        export!("stream", $id "_STREAM", crate::stream_table::StreamVerifier = Table::new::<$s>($words));
    };
    ($other:ident $($row:tt)+) => {};
}

macro_rules! sets {
    ($($kind:ident $feature:literal $name:literal $id:ident $scheme:ty;)+) => {
        $(set!($kind $name $id $scheme);)+
    };
}
pqseal::with_schemes!(sets);
