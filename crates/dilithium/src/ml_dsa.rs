//! ML-DSA, FIPS 204.

use core::hint::black_box;

use pqseal_cpu::{Backend, Machine};
use pqseal_ntt::q8380417::{Codec, Kernels, N, Poly, Q};
use pqseal_scheme::ops::{Context, MuOps, PreHashOps, PublicKey, ReadSignature, SecretKey};
use pqseal_scheme::{Error, ExternalMuScheme, OidScheme, PreHashScheme, Prehashed, Scheme, Status};
use pqseal_xof::{RATE_128, RATE_256, Shake256, ShakeStreams};

use crate::challenge::Challenge;
use crate::marker::implement;
use crate::message::{InSecret, MessageHash, OfPublic};
use crate::operations::{sign, verify, verify_stored};
use crate::params::Params;
use crate::rounding::for_each_index;
use crate::sampler::{Sampler, chunk_len, nibble_bytes_needed};
use crate::set::{Profile, Set};

/// FIPS 204, Table 1.
const ML_DSA_44: Params = Params {
    k: 4,
    l: 4,
    eta: 2,
    tau: 39,
    beta: 78,
    omega: 80,
    gamma1: 1 << 17,
    gamma2: (Q - 1) / 88,
    d: 13,
    hash_len: 64,
    challenge_len: 32,
    challenge_first: true,
    z_top: 1 << 17,
};

const ML_DSA_65: Params = Params {
    k: 6,
    l: 5,
    eta: 4,
    tau: 49,
    beta: 196,
    omega: 55,
    gamma1: 1 << 19,
    gamma2: (Q - 1) / 32,
    challenge_len: 48,
    z_top: 1 << 19,
    ..ML_DSA_44
};

const ML_DSA_87: Params = Params {
    k: 8,
    l: 7,
    eta: 2,
    tau: 60,
    beta: 120,
    omega: 75,
    challenge_len: 64,
    ..ML_DSA_65
};

mod profile {
    pub enum Standard {}
}
use profile::Standard;

impl Profile for Standard {
    type MatrixStreams = ShakeStreams<RATE_128, 32>;
    type SecretStreams = ShakeStreams<RATE_256, 64>;
    type MaskStreams = ShakeStreams<RATE_256, 64>;

    fn expand_short_key(cpu: Backend, p: &Params, xi: &[u8], seeds: &mut [u8]) {
        Shake256::hash(cpu, &[xi, &[p.k as u8, p.l as u8]], seeds);
    }

    fn absorb_prefix(hash: &mut Shake256, context: Context<'_>) {
        absorb_domain(hash, 0, context);
    }

    fn hashes_random(_: &[u8; 32]) -> bool {
        true
    }

    /// Algorithm 31. With eta = 2 a nibble below 15 is taken modulo 5.
    fn rej_bounded_poly<S: Set, const LANES: usize>(
        cpu: Backend,
        sampler: &mut Sampler<'_, Self::SecretStreams, LANES>,
        out: &mut Poly,
    ) {
        const NIBBLE: &Codec = &Codec::plain(4);
        let limit = const { nibble_limit(S::P.eta) };
        let len = const {
            chunk_len::<Self::SecretStreams>(nibble_bytes_needed(nibble_limit(S::P.eta)), 1)
        };
        sampler.reject(len, |filled, bytes| {
            cpu.accept(NIBBLE, limit, &mut out.0, filled, bytes)
        });
        for_each_index(cpu, |i| {
            let fifth = if S::P.eta == 2 {
                (out.0[i] * 13) >> 6
            } else {
                0
            };
            out.0[i] = S::P.eta - (out.0[i] - 5 * fifth);
        });
    }

    /// Algorithm 34.
    fn expand_mask<S: Set, const LANES: usize>(
        cpu: Backend,
        sampler: &mut Sampler<'_, Self::MaskStreams, LANES>,
        out: &mut Poly,
    ) {
        let bytes = sampler.next_chunk(const { chunk_len::<Self::MaskStreams>(20 * N / 8, 1) });
        cpu.unpack(S::Z, &mut out.0, &bytes[..S::Z.packed_len()]);
    }

    fn encode_challenge(_: &Params, mut commitment: impl FnMut(&mut [u8]), c_tilde: &mut [u8]) {
        commitment(c_tilde);
    }

    fn is_challenge(_: &Params, _: &[u8]) -> bool {
        true
    }

    #[inline(never)]
    fn decode_challenge(cpu: Backend, p: &Params, c_tilde: &[u8], c: &mut Challenge) {
        let mut stream = Shake256::new(cpu);
        stream.absorb(c_tilde);
        c.sample_in_ball(stream.finish_in_place(), p.tau);
    }
}

const fn nibble_limit(eta: i32) -> i32 {
    if eta == 2 { 15 } else { 9 }
}

/// The start of M'. `Context` has checked that the length fits a byte.
fn absorb_domain(hash: &mut Shake256, domain: u8, context: Context<'_>) {
    hash.absorb(&[domain, context.bytes().len() as u8]);
    hash.absorb(context.bytes());
}

/// Algorithm 4.
fn prehash_mu(mut hash: MessageHash, digest: &Prehashed, context: Context<'_>) -> [u8; 64] {
    absorb_domain(&mut hash.0, 1, context);
    hash.0.absorb(&digest.function().oid_der());
    hash.0.absorb(digest.as_bytes());
    hash.finish()
}

fn copy_seed(_: Machine, seed: &[u8; 32], xi: &mut [u8; 32]) {
    xi.copy_from_slice(seed);
}

macro_rules! ml_dsa {
    ($(#[$doc:meta])* $marker:ident, $params:ident, $name:literal, $oid:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $marker;

        implement!($marker, Standard, $params, short key 32 from copy_seed);

        impl Scheme for $marker {
            const NAME: &'static str = $name;
            const STATUS: Status = Status::Standard;
            const MAX_CONTEXT_LEN: usize = 255;
            const ASSIGNED_OID: Option<&'static str> = Some($oid);
        }

        impl OidScheme for $marker {}
        #[cfg(feature = "pkcs8")]
        pqseal_scheme::associate_algorithm!($marker);

        impl ExternalMuScheme for $marker {}
        impl PreHashScheme for $marker {}

        impl MuOps for $marker {
            fn start_mu(machine: Machine, key: PublicKey<'_, Self>, context: Context<'_>) -> MessageHash {
                MessageHash::pure(machine.backend, OfPublic(key.bytes, key.cache), context)
            }

            fn finish_mu(state: MessageHash) -> [u8; 64] {
                state.finish()
            }

            fn sign_mu(
                machine: Machine,
                key: SecretKey<'_, Self>,
                mu: &[u8; 64],
                random: &[u8; 32],
                signature: &mut Self::SignatureBytes,
            ) -> Result<(), Error> {
                // The guard cannot see a change that is undone, as in memory that others share.
                let mu = *mu;
                sign(machine, (key.bytes, key.cache), black_box(&mu), random, signature)
            }

            fn verify_mu(
                machine: Machine,
                key: PublicKey<'_, Self>,
                mu: &[u8; 64],
                signature: &Self::SignatureBytes,
            ) -> Result<(), Error> {
                verify(machine, (key.bytes, key.cache), mu, signature)
            }

            fn verify_stored(
                machine: Machine,
                key: &Self::PublicKeyBytes,
                mu: &[u8; 64],
                read: ReadSignature<'_>,
            ) -> Result<(), Error> {
                verify_stored::<Self>(machine, key, mu, read)
            }

            fn prehashed_mu(
                machine: Machine,
                key: PublicKey<'_, Self>,
                digest: &Prehashed,
                context: Context<'_>,
            ) -> [u8; 64] {
                let hash = MessageHash::new(machine.backend, OfPublic(key.bytes, key.cache));
                prehash_mu(hash, digest, context)
            }
        }

        impl PreHashOps for $marker {
            fn sign_prehashed(
                machine: Machine,
                key: SecretKey<'_, Self>,
                digest: &Prehashed,
                context: Context<'_>,
                random: &[u8; 32],
                signature: &mut Self::SignatureBytes,
            ) -> Result<(), Error> {
                let hash = MessageHash::new(machine.backend, InSecret::<Self>(key.bytes));
                let mu = prehash_mu(hash, digest, context);
                sign(machine, (key.bytes, key.cache), &mu, random, signature)
            }

            fn verify_prehashed(
                machine: Machine,
                key: PublicKey<'_, Self>,
                digest: &Prehashed,
                context: Context<'_>,
                signature: &Self::SignatureBytes,
            ) -> Result<(), Error> {
                let mu = Self::prehashed_mu(machine, key, digest, context);
                Self::verify_mu(machine, key, &mu, signature)
            }
        }
    };
}

ml_dsa! {
    /// ML-DSA-44, NIST category 2: 1312-byte public keys and 2420-byte signatures.
    MlDsa44, ML_DSA_44, "ml-dsa-44", "2.16.840.1.101.3.4.3.17"
}

ml_dsa! {
    /// ML-DSA-65, NIST category 3: 1952-byte public keys and 3309-byte signatures.
    MlDsa65, ML_DSA_65, "ml-dsa-65", "2.16.840.1.101.3.4.3.18"
}

ml_dsa! {
    /// ML-DSA-87, NIST category 5: 2592-byte public keys and 4627-byte signatures.
    MlDsa87, ML_DSA_87, "ml-dsa-87", "2.16.840.1.101.3.4.3.19"
}
