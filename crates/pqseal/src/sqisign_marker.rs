//! Joins a marker to a format or level of `pqseal-sqisign-verify`, which holds the logic.

macro_rules! sqisign_marker {
    (
        $(#[$doc:meta])* $marker:ident = $value:path, $status:ident, $state:ty, $cache:ty,
        prepare: |$backend:pat_param, $key:pat_param, $filled:pat_param| $prepare:expr,
        start: |$start_backend:ident, $start_key:ident, $signature:ident| $start:expr
        $(, verify: $verify:ident)?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $marker;

        const _: () = {
            use pqseal_scheme::ops::{Backend, Context, PublicKey, VerifyOps};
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

                fn prepare_public($backend: Backend, $key: &Self::PublicKeyBytes, $filled: &mut $cache) {
                    $prepare
                }

                fn start_verify(
                    $start_backend: Backend,
                    $start_key: PublicKey<'_, Self>,
                    _: Context<'_>,
                    $signature: &Self::SignatureBytes,
                ) -> Result<$state, Error> {
                    Self::check_public_key($start_key.bytes)?;
                    Self::check_signature($signature)?;
                    $start.map_err(Error::from)
                }

                fn finish_verify(
                    _: Backend,
                    _: PublicKey<'_, Self>,
                    state: $state,
                    _: &Self::SignatureBytes,
                ) -> Result<(), Error> {
                    Ok(state.finish()?)
                }

                $(
                    /// Without the copies of the state that the two halves would make.
                    fn verify(
                        backend: Backend,
                        key: PublicKey<'_, Self>,
                        message: &[u8],
                        _: Context<'_>,
                        signature: &Self::SignatureBytes,
                    ) -> Result<(), Error> {
                        Self::check_public_key(key.bytes)?;
                        Self::check_signature(signature)?;
                        Ok($value.$verify(backend, key.bytes, message, signature)?)
                    }
                )?
            }
        };
    };
}
pub(crate) use sqisign_marker;
