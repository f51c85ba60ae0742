//! Joins a parameter set to the traits of `pqseal-scheme`.

/// Implements [`Set`] and the operations that both profiles have, for a marker type.
macro_rules! implement {
    ($marker:ident, $profile:ty, $params:expr, short key $short_len:literal from $from_seed:expr) => {
        const _: () = {
            use pqseal_cpu::Machine;
            use pqseal_scheme::ops::{
                Context, PublicKey, SecretKey, SignOps, StreamOps, VerifyOps,
            };
            use pqseal_scheme::{Error, SigningScheme, StreamingScheme};
            use $crate::message::{InSecret, MessageHash, OfPublic};
            use $crate::operations::{self, verify, verify_fast};
            use $crate::params::Params;
            use $crate::prepared::{PublicCache, SecretCache};
            use $crate::set::Set;
            use $crate::vector::Blank;
            use $crate::verify::sig_decode;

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
                    sig_decode::<Self>(&$crate::signature::in_memory::<Self>(signature)).map(drop)
                }

                fn prepare_public(machine: Machine, key: &Public, cache: &mut PublicCache<Self>) {
                    cache.fill(machine.backend, key);
                }

                #[inline]
                fn start_verify(
                    machine: Machine,
                    key: PublicKey<'_, Self>,
                    context: Context<'_>,
                    _: &Signature,
                ) -> Result<MessageHash, Error> {
                    let tr = OfPublic(key.bytes, key.cache);
                    Ok(MessageHash::pure(machine.backend, tr, context))
                }

                fn finish_verify(
                    machine: Machine,
                    key: PublicKey<'_, Self>,
                    state: MessageHash,
                    signature: &Signature,
                ) -> Result<(), Error> {
                    verify(machine, (key.bytes, key.cache), &state.finish(), signature)
                }

                fn verify(
                    machine: Machine,
                    key: PublicKey<'_, Self>,
                    message: &[u8],
                    context: Context<'_>,
                    signature: &Signature,
                ) -> Result<(), Error> {
                    if matches!(machine.plan(), pqseal_cpu::Plan::Fast) && key.cache.is_none() {
                        let (cpu, key) = (machine.backend, key.bytes);
                        return verify_fast::<Self>(cpu, key, context, message, signature);
                    }
                    let (tr, mut mu) = (OfPublic(key.bytes, key.cache), [0; _]);
                    MessageHash::whole(machine.backend, tr, context, message, &mut mu);
                    verify(machine, (key.bytes, key.cache), &mu, signature)
                }
            }

            impl SignOps for $marker {
                type SecretKeyBytes = Secret;
                type ShortKeyBytes = Short;
                type SecretCache = SecretCache<Self>;

                fn short_key_from_seed(machine: Machine, seed: &[u8; 32], short: &mut Short) {
                    $from_seed(machine, seed, short);
                }

                fn generate(
                    machine: Machine,
                    short: &Short,
                    secret: &mut Secret,
                    public: &mut Public,
                ) -> Result<(), Error> {
                    operations::generate::<Self>(machine, short, secret, public);
                    Ok(())
                }

                fn import(
                    machine: Machine,
                    key: &Secret,
                    public: &mut Public,
                ) -> Result<(), Error> {
                    operations::import::<Self>(machine, key, public)
                }

                fn prepare_secret(machine: Machine, key: &Secret, cache: &mut SecretCache<Self>) {
                    operations::prepare_secret(machine, key, cache);
                }

                fn sign(
                    machine: Machine,
                    key: SecretKey<'_, Self>,
                    message: &[u8],
                    context: Context<'_>,
                    random: &[u8; 32],
                    signature: &mut Signature,
                ) -> Result<(), Error> {
                    let (tr, mut mu) = (InSecret::<Self>(key.bytes), [0; _]);
                    MessageHash::whole(machine.backend, tr, context, message, &mut mu);
                    operations::sign(machine, (key.bytes, key.cache), &mu, random, signature)
                }
            }

            impl StreamOps for $marker {
                fn start_sign(machine: Machine, key: &Secret, context: Context<'_>) -> MessageHash {
                    MessageHash::pure(machine.backend, InSecret::<Self>(key), context)
                }

                fn finish_sign(
                    machine: Machine,
                    key: SecretKey<'_, Self>,
                    state: MessageHash,
                    random: &[u8; 32],
                    signature: &mut Signature,
                ) -> Result<(), Error> {
                    let mu = state.finish();
                    operations::sign(machine, (key.bytes, key.cache), &mu, random, signature)
                }
            }
        };
    };
}
pub(crate) use implement;
