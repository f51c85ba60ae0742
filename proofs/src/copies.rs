//! Private parts of the libraries, as they are.

/// Includes a file that the build script has copied from the libraries.
macro_rules! shipped {
    ($file:expr) => {
        include!(concat!(env!("OUT_DIR"), "/", $file));
    };
}
pub(crate) use shipped;

#[allow(dead_code, reason = "the proofs take only a part")]
pub mod long {
    use pqseal_ntt::q8380417::{N, Q};

    pub mod field {
        crate::copies::shipped!("field.rs");
    }
    pub mod field_aarch64 {
        crate::copies::shipped!("field_aarch64.rs");
    }
    pub mod quarter {
        crate::copies::shipped!("quarter.rs");
    }
    pub mod twiddles {
        crate::copies::shipped!("twiddles.rs");
    }
}

#[allow(dead_code, reason = "the proofs take only a part")]
pub mod short {
    use pqseal_ntt::q12289::{HALF_Q, Q};

    pub mod field {
        crate::copies::shipped!("short_field.rs");
    }
    pub mod lanes {
        crate::copies::shipped!("short_lanes.rs");
    }
}
