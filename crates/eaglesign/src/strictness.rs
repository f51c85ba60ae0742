//! Keys and signatures that break exactly one rule, beside twins that only just keep it.

extern crate std;

use std::vec;
use std::vec::Vec;

use pqseal_cpu::Backend;
use pqseal_ntt::q12289::{Format, HALF_Q, Kernels, NttPoly, Poly, Q};
use pqseal_scheme::ops::{Bytes, Context, Key};
use pqseal_scheme::{Error, Part, Signature, SigningKey, SigningScheme, VerifyingKey};
use pqseal_testkit::OnMachine;
use pqseal_xof::Shake256;

use crate::keygen::{Secrets, hash_public_key};
use crate::level::*;
use crate::sample::expand_a;
use crate::sign::Masks;

const MESSAGE: &[u8] = b"one rule at a time";

/// The verdict, which all backends and all entry points must share.
fn verdict<S: SigningScheme>(public: &[u8], signature: &[u8]) -> Result<(), Error> {
    let verdict = VerifyingKey::<S>::from_slice(public).and_then(|key| {
        let signature = Signature::from_slice(signature)?;
        // What parsing lets through must not be called malformed later.
        let verdict = key.prepare().verify_with_context(MESSAGE, b"", &signature);
        assert!(matches!(verdict, Ok(()) | Err(Error::BadSignature)));
        verdict
    });
    let key = Key::plain(Bytes::exactly(public, Part::PublicKey)?);
    let signature = Bytes::exactly(signature, Part::Signature)?;
    for backend in Backend::available() {
        assert_eq!(
            S::verify(backend.into(), key, MESSAGE, Context::EMPTY, signature),
            verdict
        );
    }
    verdict
}

/// Changes one entry of a packed vector or matrix.
fn edit<const N: usize>(
    format: &Format,
    bytes: &mut [u8],
    index: usize,
    change: impl FnOnce(&mut [i16; N]),
) {
    let (mut poly, len) = (Poly::ZERO, format.packed_len(N));
    let _ = Backend::Portable.unpack(format, &mut poly, &bytes[index * len..][..len]);
    change(&mut poly.0);
    pack(Backend::Portable, format, bytes, index, &poly);
}

/// A key pair that tests may bend, and a signer that takes any masks.
struct Forge<const N: usize, const K: usize, const L: usize> {
    level: &'static Level<N, K, L>,
    secret: Vec<u8>,
    public: Vec<u8>,
}

impl<const N: usize, const K: usize, const L: usize> Forge<N, K, L> {
    /// G is the identity and D is 0, so z = y1 + c and w = y2.
    fn new(level: &'static Level<N, K, L>, rho: u8) -> Self {
        let (secret, public) = (vec![rho; level.secret_len()], vec![0; level.public_len()]);
        let mut forge = Self {
            level,
            secret,
            public,
        };
        for index in 0..L * L {
            forge.edit_g(index, |g| {
                g.fill(0);
                g[0] = (index / L == index % L).into();
            });
        }
        (0..K * L).for_each(|index| forge.edit_d(index, |d| d.fill(0)));
        forge
    }

    fn edit_g(&mut self, index: usize, change: impl FnOnce(&mut [i16; N])) {
        edit(
            &self.level.g.format,
            &mut self.secret[2 * HASH_LEN..],
            index,
            change,
        );
        self.refresh();
    }

    fn edit_d(&mut self, index: usize, change: impl FnOnce(&mut [i16; N])) {
        let d = &mut self.secret[2 * HASH_LEN + self.level.g_len()..];
        edit(&self.level.d.format, d, index, change);
        self.refresh();
    }

    /// Makes tr and the public key what the importer computes.
    fn refresh(&mut self) {
        let (tr, _) = self
            .level
            .recompute(Backend::Portable, &self.secret, &mut self.public);
        self.secret[HASH_LEN..2 * HASH_LEN].copy_from_slice(&tr);
    }

    /// Signs for the public key as it is now encoded, and answers the r that `bend` leaves.
    fn sign(&self, masks: &Masks<N, K, L>, bend: impl FnOnce(&mut Hash)) -> Vec<u8> {
        let (mut secrets, mut a) = (Secrets::ZERO, [const { [NttPoly::ZERO; L] }; K]);
        assert!(
            self.level
                .read_secrets(Backend::Portable, &self.secret, &mut secrets)
        );
        expand_a(Backend::Portable, &self.public, &mut a);
        let (tr, mut mu) = (
            hash_public_key(Backend::Portable, &self.public),
            [0; SEED_LEN],
        );
        Shake256::hash(Backend::Portable, &[&tr, MESSAGE], &mut mu);
        let mut r = masks.commit(Backend::Portable, &a);
        bend(&mut r);
        let mut signature = vec![0; self.level.signature_len()];
        self.level.respond(
            Backend::Portable,
            (&secrets, masks),
            &r,
            &mu,
            &mut signature,
        );
        signature
    }

    /// The verdict on the secret key, which all backends must share.
    fn import<S: SigningScheme>(&self) -> Result<(), Error> {
        let verdict = SigningKey::<S>::from_slice(&self.secret).map(drop);
        for backend in Backend::available() {
            assert_eq!(
                OnMachine::<S>::import(backend.into(), &self.secret).map(drop),
                verdict
            );
        }
        verdict
    }
}

/// The values at a bound and one past it, and whether each is valid.
fn edges(bound: i16) -> [(i16, bool); 4] {
    [
        (bound, true),
        (-bound, true),
        (bound + 1, false),
        (-bound - 1, false),
    ]
}

fn expected(valid: bool, error: Error) -> Result<(), Error> {
    if valid { Ok(()) } else { Err(error) }
}

macro_rules! strictness_tests {
    ($($module:ident: $marker:ident, $level:ident<$n:literal, $k:literal, $l:literal>, $delta:literal, $delta_prime:literal, $eta_g:literal, $eta_d:literal;)+) => {$(mod $module {
        use super::*;
        use crate::$marker as S;

        #[test]
        fn z_may_reach_its_bound_and_no_more() {
            let forge = Forge::new(&$level, 0);
            for (j, (value, valid)) in (0..$l).flat_map(|j| edges($delta).map(|edge| (j, edge))) {
                // Takes the first place where c adds nothing.
                let signature = (0..$n).rev().find_map(|at| {
                    let (mut masks, mut z) = (Masks::ZERO, 0);
                    masks.y1[j].0[at] = value;
                    let mut signature = forge.sign(&masks, |_| {});
                    edit::<$n>(&$level.z, &mut signature[HASH_LEN..], j, |entry| z = entry[at]);
                    (z == value).then_some(signature)
                });
                let verdict = verdict::<S>(&forge.public, &signature.unwrap());
                assert_eq!(verdict, expected(valid, Error::MalformedSignature), "{value}");
            }
        }

        #[test]
        fn w_may_reach_its_bound_and_no_more() {
            let forge = Forge::new(&$level, 0);
            for (i, (value, valid)) in (0..$k).flat_map(|i| edges($delta_prime).map(|edge| (i, edge))) {
                let mut masks = Masks::ZERO;
                masks.y2[i].0[$n - 1] = value;
                let verdict = verdict::<S>(&forge.public, &forge.sign(&masks, |_| {}));
                assert_eq!(verdict, expected(valid, Error::MalformedSignature), "{value}");
            }
        }

        /// The signer answers the challenge of the wrong r, so only the last comparison fails.
        #[test]
        fn every_byte_of_r_must_match() {
            let forge = Forge::new(&$level, 0);
            for at in 0..HASH_LEN {
                let signature = forge.sign(&Masks::ZERO, |r| r[at] ^= 1);
                assert_eq!(verdict::<S>(&forge.public, &signature), Err(Error::BadSignature));
            }
        }

        /// 6145 and −6144 are one residue, and the signature is made for the bytes as they are.
        #[test]
        fn e_must_be_centred() {
            for (index, edge) in (0..$k * $l).flat_map(|i| [(i, HALF_Q), (i, -HALF_Q)]) {
                let (mut forge, at) = (0..=255).find_map(|rho| {
                    let (mut forge, mut at) = (Forge::new(&$level, rho), None);
                    edit::<$n>(&FULL, &mut forge.public[HASH_LEN..], index, |e| {
                        at = e.iter().position(|&x| x == edge);
                    });
                    Some((forge, at?))
                }).unwrap();
                for (value, valid) in [(edge, true), (edge - edge.signum() * Q, false)] {
                    edit::<$n>(&FULL, &mut forge.public[HASH_LEN..], index, |e| e[at] = value);
                    let verdict = verdict::<S>(&forge.public, &forge.sign(&Masks::ZERO, |_| {}));
                    assert_eq!(verdict, expected(valid, Error::MalformedKey), "{value}");
                }
            }
        }

        /// With eta = 1, no field stands for −2.
        #[test]
        fn g_and_d_may_reach_eta_and_no_more() {
            for (value, valid) in edges($eta_g).into_iter().filter(|&edge| edge != (-2, false)) {
                for index in 0..$l * $l {
                    let mut forge = Forge::new(&$level, 0);
                    forge.edit_g(index, |g| g[0] = value);
                    assert_eq!(forge.import::<S>(), expected(valid, Error::MalformedKey));
                }
            }
            for (value, valid) in edges($eta_d).into_iter().filter(|&edge| edge != (-2, false)) {
                for index in 0..$k * $l {
                    let mut forge = Forge::new(&$level, 0);
                    forge.edit_d(index, |d| d[$n - 1] = value);
                    assert_eq!(forge.import::<S>(), expected(valid, Error::MalformedKey));
                }
            }
        }

        /// At l = 2 each entry is 1, so only the determinant is not invertible.
        #[test]
        fn g_must_be_invertible() {
            let mut forge = Forge::new(&$level, 0);
            (0..$l * $l).for_each(|index| forge.edit_g(index, |g| g[0] = $l - 1));
            assert_eq!(forge.import::<S>(), Err(Error::MalformedKey));
        }

        #[test]
        fn rho_and_tr_must_match_in_every_byte() {
            let mut forge = Forge::new(&$level, 0);
            for at in 0..2 * HASH_LEN {
                forge.secret[at] ^= 1;
                assert_eq!(forge.import::<S>(), Err(Error::MalformedKey));
                forge.secret[at] ^= 1;
            }
            assert_eq!(forge.import::<S>(), Ok(()));
        }

        #[test]
        fn a_refused_key_leaves_no_public_key() {
            let mut forge = Forge::new(&$level, 0);
            forge.secret[HASH_LEN] ^= 1;
            assert!($level.import(Backend::Portable, &forge.secret, &mut forge.public).is_err());
            assert!(forge.public.iter().all(|&byte| byte == 0));
        }
    })+};
}

// The bounds are the paper's: delta, delta', eta_G and eta_D.
strictness_tests! {
    level_2: EagleSign2, LEVEL_2<512, 2, 1>, 948, 1012, 6, 6;
    level_3: EagleSign3, LEVEL_3<1024, 1, 1>, 178, 242, 1, 1;
    level_3_plus: EagleSign3Plus, LEVEL_3_PLUS<512, 2, 2>, 432, 248, 2, 1;
    level_5: EagleSign5, LEVEL_5<1024, 1, 2>, 208, 240, 1, 1;
}
