//! Joins a parameter set to the traits of `pqseal-scheme`.

/// Implements [`Set`] and the operations that both profiles have, for a marker type.
macro_rules! implement {
    ($marker:ident, $profile:ty, $params:expr, short key $short_len:literal from $from_seed:expr) => {
        const _: () = {
            use pqseal_cpu::{Backend, dispatch};
            use pqseal_scheme::ops::{
                Context, PublicKey, SecretKey, SignOps, StreamOps, VerifyOps,
            };
            use pqseal_scheme::{Error, SigningScheme, StreamingScheme};
            use $crate::message::MessageHash;
            use $crate::params::{Params, Set};
            use $crate::secret::{self, MaskSeed, SecretCache};
            use $crate::vector::Blank;
            use $crate::verify::{PublicCache, parse, verify};

            const P: Params = $params;
            type Public = [u8; P.layout().public_len];
            type Secret = [u8; P.layout().secret_len];
            type Signature = [u8; P.layout().signature_len];
            type Short = [u8; $short_len];

            impl Set for $marker {
                const P: Params = P;
                type Profile = $profile;
                type K<T: Blank> = [T; P.k];
                type L<T: Blank> = [T; P.l];
                type Public = Public;
                type Secret = Secret;
                type Signature = Signature;
            }

            impl SigningScheme for $marker {}
            impl StreamingScheme for $marker {}

            impl VerifyOps for $marker {
                type PublicKeyBytes = Public;
                type SignatureBytes = Signature;
                type PublicCache = PublicCache<Self>;
                type MessageState = MessageHash;

                /// Every string of the right length is a public key.
                #[inline]
                fn check_public_key(_: &Public) -> Result<(), Error> {
                    Ok(())
                }

                #[inline]
                fn check_signature(signature: &Signature) -> Result<(), Error> {
                    parse::<Self>(signature).map(drop)
                }

                fn prepare_public(backend: Backend, key: &Public, cache: &mut PublicCache<Self>) {
                    dispatch!(backend, |b| cache.fill(b, key));
                }

                #[inline]
                fn start_verify(
                    backend: Backend,
                    key: PublicKey<'_, Self>,
                    context: Context<'_>,
                    _: &Signature,
                ) -> Result<MessageHash, Error> {
                    Ok(
                        MessageHash::for_public(backend, key.bytes, key.cache)
                            .pure::<Self>(context),
                    )
                }

                fn finish_verify(
                    backend: Backend,
                    key: PublicKey<'_, Self>,
                    state: MessageHash,
                    signature: &Signature,
                ) -> Result<(), Error> {
                    verify(backend, (key.bytes, key.cache), &state.finish(), signature)
                }

                fn verify(
                    backend: Backend,
                    key: PublicKey<'_, Self>,
                    message: &[u8],
                    context: Context<'_>,
                    signature: &Signature,
                ) -> Result<(), Error> {
                    let start = || MessageHash::for_public(backend, key.bytes, key.cache);
                    let mu = MessageHash::whole::<Self>(start, context, message);
                    verify(backend, (key.bytes, key.cache), &mu, signature)
                }
            }

            impl SignOps for $marker {
                type SecretKeyBytes = Secret;
                type ShortKeyBytes = Short;
                type SecretCache = SecretCache<Self>;

                fn short_key_from_seed(backend: Backend, seed: &[u8; 32], short: &mut Short) {
                    $from_seed(backend, seed, short);
                }

                fn generate(
                    backend: Backend,
                    short: &Short,
                    secret: &mut Secret,
                    public: &mut Public,
                ) -> Result<(), Error> {
                    secret::generate::<Self>(backend, short, secret, public);
                    Ok(())
                }

                fn import(
                    backend: Backend,
                    key: &Secret,
                    public: &mut Public,
                ) -> Result<(), Error> {
                    secret::import::<Self>(backend, key, public)
                }

                fn prepare_secret(backend: Backend, key: &Secret, cache: &mut SecretCache<Self>) {
                    secret::prepare_secret(backend, key, cache);
                }

                fn sign(
                    backend: Backend,
                    key: SecretKey<'_, Self>,
                    message: &[u8],
                    context: Context<'_>,
                    random: &[u8; 32],
                    signature: &mut Signature,
                ) -> Result<(), Error> {
                    let start = || MessageHash::for_secret::<Self>(backend, key.bytes);
                    let mu = MessageHash::whole::<Self>(start, context, message);
                    let seed = MaskSeed::Derived(random);
                    secret::sign(backend, (key.bytes, key.cache), &mu, seed, signature)
                }
            }

            impl StreamOps for $marker {
                fn start_sign(backend: Backend, key: &Secret, context: Context<'_>) -> MessageHash {
                    MessageHash::for_secret::<Self>(backend, key).pure::<Self>(context)
                }

                fn finish_sign(
                    backend: Backend,
                    key: SecretKey<'_, Self>,
                    state: MessageHash,
                    random: &[u8; 32],
                    signature: &mut Signature,
                ) -> Result<(), Error> {
                    let (mu, seed) = (state.finish(), MaskSeed::Derived(random));
                    secret::sign(backend, (key.bytes, key.cache), &mu, seed, signature)
                }
            }
        };
    };
}
pub(crate) use implement;
