//! The parameter sets. They come from the list of schemes, and `tests/header.rs` declares them.
//!
//! A set has a constant for each job, so that a program links only the jobs that it names.
#![allow(unsafe_code, unused_macros)]

/// The bytes in a public key of ML-DSA-44.
pub const PQSEAL_ML_DSA_44_PUBLIC_KEY_LEN: usize = 1312;
/// The bytes in a secret key of ML-DSA-44.
pub const PQSEAL_ML_DSA_44_SECRET_KEY_LEN: usize = 2560;
/// The bytes in a signature of ML-DSA-44.
pub const PQSEAL_ML_DSA_44_SIGNATURE_LEN: usize = 2420;

/// The bytes in a public key of ML-DSA-65.
pub const PQSEAL_ML_DSA_65_PUBLIC_KEY_LEN: usize = 1952;
/// The bytes in a secret key of ML-DSA-65.
pub const PQSEAL_ML_DSA_65_SECRET_KEY_LEN: usize = 4032;
/// The bytes in a signature of ML-DSA-65.
pub const PQSEAL_ML_DSA_65_SIGNATURE_LEN: usize = 3309;

/// The bytes in a public key of ML-DSA-87.
pub const PQSEAL_ML_DSA_87_PUBLIC_KEY_LEN: usize = 2592;
/// The bytes in a secret key of ML-DSA-87.
pub const PQSEAL_ML_DSA_87_SECRET_KEY_LEN: usize = 4896;
/// The bytes in a signature of ML-DSA-87.
pub const PQSEAL_ML_DSA_87_SIGNATURE_LEN: usize = 4627;

/// The bytes in a public key of sqisign-1.
pub const PQSEAL_SQISIGN_1_PUBLIC_KEY_LEN: usize = 83;
/// The bytes in a signature of sqisign-1.
pub const PQSEAL_SQISIGN_1_SIGNATURE_LEN: usize = 200;

/// The bytes in a public key of sqisign-3.
pub const PQSEAL_SQISIGN_3_PUBLIC_KEY_LEN: usize = 129;
/// The bytes in a signature of sqisign-3.
pub const PQSEAL_SQISIGN_3_SIGNATURE_LEN: usize = 306;

/// The bytes in a public key of sqisign-5.
pub const PQSEAL_SQISIGN_5_PUBLIC_KEY_LEN: usize = 169;
/// The bytes in a signature of sqisign-5.
pub const PQSEAL_SQISIGN_5_SIGNATURE_LEN: usize = 406;

/// The `uint64_t` words in the state of a stream of ML-DSA.
pub const PQSEAL_ML_DSA_STATE_WORDS: usize = 40;
/// The same for SQIsign.
pub const PQSEAL_SQISIGN_STATE_WORDS: usize = 48;
/// The same for one-dimensional SQIsign.
pub const PQSEAL_SQISIGN_1D_STATE_WORDS: usize = 128;

// What the header promises, in the order that `set!` checks it.
#[cfg(feature = "ml-dsa-44")]
const ML_DSA_44: &[usize] = &[
    PQSEAL_ML_DSA_44_PUBLIC_KEY_LEN,
    PQSEAL_ML_DSA_44_SIGNATURE_LEN,
    PQSEAL_ML_DSA_44_SECRET_KEY_LEN,
];
#[cfg(feature = "ml-dsa-65")]
const ML_DSA_65: &[usize] = &[
    PQSEAL_ML_DSA_65_PUBLIC_KEY_LEN,
    PQSEAL_ML_DSA_65_SIGNATURE_LEN,
    PQSEAL_ML_DSA_65_SECRET_KEY_LEN,
];
#[cfg(feature = "ml-dsa-87")]
const ML_DSA_87: &[usize] = &[
    PQSEAL_ML_DSA_87_PUBLIC_KEY_LEN,
    PQSEAL_ML_DSA_87_SIGNATURE_LEN,
    PQSEAL_ML_DSA_87_SECRET_KEY_LEN,
];
#[cfg(feature = "sqisign-1")]
const SQISIGN_1: &[usize] = &[
    PQSEAL_SQISIGN_1_PUBLIC_KEY_LEN,
    PQSEAL_SQISIGN_1_SIGNATURE_LEN,
];
#[cfg(feature = "sqisign-3")]
const SQISIGN_3: &[usize] = &[
    PQSEAL_SQISIGN_3_PUBLIC_KEY_LEN,
    PQSEAL_SQISIGN_3_SIGNATURE_LEN,
];
#[cfg(feature = "sqisign-5")]
const SQISIGN_5: &[usize] = &[
    PQSEAL_SQISIGN_5_PUBLIC_KEY_LEN,
    PQSEAL_SQISIGN_5_SIGNATURE_LEN,
];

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
        set!(@verify $id $s, with_lengths($id[0], $id[1]), PQSEAL_ML_DSA_STATE_WORDS);
        #[cfg(feature = $name)]
        export!("sign", $id "_SIGNER", crate::sign::Signer = Table::with_length::<$s>($id[2]));
        #[cfg(feature = $name)]
        export!("mu", $id "_MU", crate::mu::MuVerifier = Table::new::<$s>());
    };
    (round3 $name:literal $id:ident $s:ty) => {
        #[cfg(feature = $name)]
        set!(@verify $id $s, with_lengths($id[0], $id[1]), PQSEAL_SQISIGN_STATE_WORDS);
    };
    (one_dim $($row:tt)+) => { set!(one_dim_verifier $($row)+); };
    (one_dim_verifier $name:literal $id:ident $s:ty) => {
        #[cfg(feature = "sqisign-1d")]
        set!(@verify $id $s, new(), PQSEAL_SQISIGN_1D_STATE_WORDS);
    };
    (@verify $id:ident $s:ty, $new:ident $lengths:tt, $words:ident) => {
        export!("whole", $id "", crate::whole::Verifier = Table::$new::<$s> $lengths);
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
