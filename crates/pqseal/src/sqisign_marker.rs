//! Joins a marker to a format or level of the SQIsign crates, which hold the logic.

macro_rules! sqisign_marker {
    (
        $(#[$doc:meta])* $marker:ident = $value:path, $status:ident, $state:ty, $cache:ty,
        prepare: |$machine:pat_param, $key:pat_param, $filled:pat_param| $prepare:expr,
        start: |$start_backend:ident, $start_key:ident, $signature:ident| $start:expr
        $(, verify: $verify:ident)?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $marker;

        const _: () = {
            use pqseal_scheme::ops::{Machine, Context, PublicKey, VerifyOps};
            use pqseal_scheme::{Error, Scheme, Status};

            impl Scheme for $marker {
                const NAME: &'static str = $value.name();
                const STATUS: Status = Status::$status;
            }

            impl VerifyOps for $marker {
                type PublicKeyBytes = [u8; $value.key_len()];
                type SignatureBytes = [u8; $value.signature_len()];
                type PublicCache = $cache;
                type MessageState = $state;

                fn check_public_key(key: &Self::PublicKeyBytes) -> Result<(), Error> {
                    $value.check_key(key).or(Err(Error::MalformedKey))
                }

                fn check_signature(signature: &Self::SignatureBytes) -> Result<(), Error> {
                    $value.check_signature(signature).or(Err(Error::MalformedSignature))
                }

                fn prepare_public($machine: Machine, $key: &Self::PublicKeyBytes, $filled: &mut $cache) {
                    $prepare
                }

                fn start_verify(
                    $start_backend: Machine,
                    $start_key: PublicKey<'_, Self>,
                    _: Context<'_>,
                    $signature: &Self::SignatureBytes,
                ) -> Result<$state, Error> {
                    Self::check_public_key($start_key.bytes)?;
                    Self::check_signature($signature)?;
                    $start.map_err(Error::from)
                }

                fn finish_verify(
                    _: Machine,
                    _: PublicKey<'_, Self>,
                    state: $state,
                    _: &Self::SignatureBytes,
                ) -> Result<(), Error> {
                    Ok(state.finish()?)
                }

                $(
                    /// Without the copies of the state that the two halves would make.
                    fn verify(
                        machine: Machine,
                        key: PublicKey<'_, Self>,
                        message: &[u8],
                        _: Context<'_>,
                        signature: &Self::SignatureBytes,
                    ) -> Result<(), Error> {
                        Self::check_public_key(key.bytes)?;
                        Self::check_signature(signature)?;
                        Ok($value.$verify(machine.backend, key.bytes, message, signature)?)
                    }
                )?
            }
        };
    };
}
pub(crate) use sqisign_marker;

/// Each closure takes a machine and the byte strings of the operation of its name.
#[cfg(any(feature = "sqisign-sign", feature = "sqisign-1d-sign"))]
macro_rules! sqisign_signer {
    (
        $(#[$doc:meta])* $marker:ident, $secret_len:expr,
        generate: $generate:expr, import: $import:expr, sign: $sign:expr
    ) => {
        $(#[$doc])*
        impl pqseal_scheme::SigningScheme for $marker {}

        const _: () = {
            use pqseal_scheme::Error;
            use pqseal_scheme::ops::{Machine, Context, SecretKey, SignOps};

            impl SignOps for $marker {
                type SecretKeyBytes = [u8; $secret_len];
                type ShortKeyBytes = [u8; 32];
                type SecretCache = ();

                fn short_key_from_seed(_: Machine, seed: &[u8; 32], short: &mut [u8; 32]) {
                    short.copy_from_slice(seed);
                }

                fn generate(
                    machine: Machine,
                    short: &[u8; 32],
                    secret: &mut Self::SecretKeyBytes,
                    public: &mut Self::PublicKeyBytes,
                ) -> Result<(), Error> {
                    $generate(machine, short, secret, public)
                }

                fn import(
                    machine: Machine,
                    secret: &Self::SecretKeyBytes,
                    public: &mut Self::PublicKeyBytes,
                ) -> Result<(), Error> {
                    $import(machine, secret, public)
                }

                fn prepare_secret(_: Machine, _: &Self::SecretKeyBytes, (): &mut ()) {}

                fn sign(
                    machine: Machine,
                    key: SecretKey<'_, Self>,
                    message: &[u8],
                    _: Context<'_>,
                    random: &[u8; 32],
                    signature: &mut Self::SignatureBytes,
                ) -> Result<(), Error> {
                    $sign(machine, key.bytes, message, random, signature)
                }
            }
        };
    };
}
#[cfg(any(feature = "sqisign-sign", feature = "sqisign-1d-sign"))]
pub(crate) use sqisign_signer;
