//! The tests that every scheme passes, and those of single schemes, through the public interface.

mod generator;
mod signing;
mod streaming;
mod typed;
mod verifying;

/// A valid key, message and signature.
pub struct Sample {
    public: Vec<u8>,
    message: Vec<u8>,
    signature: Vec<u8>,
}

/// Compiles only if the types of every scheme can be sent and shared.
const _: () = {
    use pqseal::*;

    fn _shareable<T: Send + Sync>() {}

    fn _of<S: StreamingScheme + ExternalMuScheme>() {
        _shareable::<(SigningKey<S>, PreparedSigningKey<S>, Signing<'_, S>)>();
        _shareable::<(
            VerifyingKey<S>,
            PreparedVerifyingKey<S>,
            Verification<'_, S>,
        )>();
        _shareable::<(
            Signature<S>,
            MuHasher<S>,
            PreHasher,
            Error,
            sqisign_1d::Conversion<'_>,
        )>();
    }
};

macro_rules! tests {
    ($module:ident, $arguments:tt: $($test:ident),+) => {$(
        #[test]
        fn $test() {
            crate::$module::$test $arguments;
        }
    )+};
}

/// For any scheme, given an expression for two samples under different keys.
macro_rules! verifies {
    ($samples:expr) => {
        static VERIFIER: crate::typed::Verifier = crate::typed::Verifier::of::<S>();
        tests!(verifying, (&VERIFIER, &$samples):
            every_entry_point_accepts_a_valid_signature,
            another_key_message_or_signature_is_refused,
            every_wrong_length_is_named,
            encodings_read_back_equal,
            any_split_of_the_message_verifies,
            a_long_context_is_refused,
            any_alignment_verifies,
            a_blank_key_is_malformed,
            noise_is_refused_without_a_panic
        );
    };
}

/// For a scheme that signs.
macro_rules! signs {
    () => {
        static SIGNER: crate::typed::Signer = crate::typed::Signer::of::<S>();
        verifies!(crate::signing::samples(&SIGNER));
        tests!(signing, (&SIGNER):
            every_way_to_sign_agrees,
            hedged_signatures_differ_and_verify,
            secret_keys_read_back_equal,
            a_damaged_secret_key_neither_loads_nor_signs,
            every_wrong_secret_length_is_named,
            a_context_is_bound_or_refused,
            a_failing_generator_is_an_error,
            debug_shows_no_secret,
            every_backend_gives_the_same_bytes
        );
    };
}

/// A module of tests for each scheme in the list.
macro_rules! suite {
    // Levels III and V sign slowly, so a quick run gives them one test of signing.
    (@round3 SQISIGN_1) => { signs!(); };
    (@round3 $id:ident) => {
        verifies!(match crate::sqisign::samples(VERIFIER.name) {
            Some(samples) => samples,
            None => return,
        });
        tests!(sqisign, (&crate::typed::Signer::of::<S>()): a_key_reads_back_and_signs);
    };
    (@one_dim $id:ident) => { suite!(@one_dim_verifier $id); };
    (@one_dim_verifier $id:ident) => {
        use std::sync::LazyLock;

        use pqseal::sqisign_1d::OneDim;

        static SAMPLES: LazyLock<[crate::Sample; 2]> =
            LazyLock::new(|| crate::sqisign_1d::samples(S::FORMAT));
        verifies!(SAMPLES);
    };
    // The others sign in pieces, and their signatures have one encoding.
    (@$kind:ident $id:ident) => {
        signs!();
        tests!(streaming, (&SIGNER, crate::typed::sign_in_pieces::<S>):
            any_split_of_the_message_signs_the_same
        );
        tests!(verifying, (&VERIFIER, &crate::signing::samples(&SIGNER)):
            every_bit_flip_in_a_signature_is_refused
        );
    };
    ($($kind:ident $feature:literal $name:literal $id:ident $scheme:ty;)+) => {$(
        #[allow(non_snake_case)]
        mod $id {
            type S = $scheme;
            suite!(@$kind $id);
        }
    )+};
}
pqseal::with_schemes!(suite);

#[test]
fn a_trait_error_without_a_cause_is_not_given_one() {
    let opaque = pqseal::signature::Error::new();
    assert_eq!(pqseal::Error::from(opaque), pqseal::Error::Unspecified);
}

mod any;
mod blank;
mod broken;
mod encodings;
mod hybrid;
mod prehash_and_mu;
mod sqisign;
mod sqisign_1d;
