//! The parameter sets. They are written out because cbindgen does not expand macros.
#![allow(unsafe_code)]

#[cfg(feature = "ml-dsa")]
pub mod ml_dsa;
#[cfg(feature = "sqisign-1d")]
pub mod sqisign_1d;

/// The largest state of the sets in this build.
///
/// cbindgen:ignore
pub(crate) const MOST_STATE_WORDS: usize = core::cfg_select! {
    feature = "sqisign-1d" => sqisign_1d::PQSEAL_SQISIGN_1D_STATE_WORDS,
    feature = "ml-dsa" => ml_dsa::PQSEAL_ML_DSA_STATE_WORDS,
    _ => 0,
};
