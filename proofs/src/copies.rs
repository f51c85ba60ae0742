//! Private parts of the libraries, as they are.

/// Includes a file that the build script has copied from the libraries.
macro_rules! shipped {
    ($file:expr) => {
        include!(concat!(env!("OUT_DIR"), "/", $file));
    };
}
pub(crate) use shipped;

/// Makes a module of each file. The items after the semicolon, such as imports, go into every one.
macro_rules! copies {
    ($name:ident: $file:literal $(; $($shared:item)*)?) => {
        #[allow(dead_code, reason = "the proofs take only a part")]
        pub mod $name {
            $($($shared)*)?
            crate::copies::shipped!($file);
        }
    };
    ($name:ident: $file:literal, $($others:ident: $files:literal),+ $(; $($shared:item)*)?) => {
        crate::copies::copies!($name: $file $(; $($shared)*)?);
        crate::copies::copies!($($others: $files),+ $(; $($shared)*)?);
    };
}
pub(crate) use copies;

pub mod long {
    use pqseal_ntt::q8380417::{N, Q};

    super::copies!(
        field: "field.rs",
        field_aarch64: "field_aarch64.rs",
        quarter: "quarter.rs",
        twiddles: "twiddles.rs"
    );
}

pub mod short {
    use pqseal_ntt::q12289::{HALF_Q, Q};

    super::copies!(field: "short_field.rs", lanes: "short_lanes.rs");
}
