//! Key generation (FIPS 204, Algorithm 6), and the validation of an expanded key.

use core::ops::Range;

use pqseal_cpu::{Backend, declassify, declassify_slice};
use pqseal_ntt::q8380417::{Kernels, N, NttPoly, Poly, Quarter};
use pqseal_scheme::Error;
use pqseal_xof::Streams;

use crate::encode::{packed_s, read_rho, read_s, t0_place, t1_place, write_t1};
use crate::expand::MatrixA;
use crate::params::{MAX_HASH_LEN, SEED_LEN};
use crate::plan::{Plan, Product};
use crate::rounding::{exceeds, split_t};
use crate::set::{Profile, Set};

pub fn generate<S: Set, P: Plan>(
    cpu: Backend,
    xi: &[u8],
    secret: &mut S::Secret,
    public: &mut S::Public,
) {
    // Line 1.
    let rho_prime_len = <S::Profile as Profile>::SecretStreams::SEED;
    let seeds = &mut [0; 2 * SEED_LEN + MAX_HASH_LEN][..2 * SEED_LEN + rho_prime_len];
    S::Profile::expand_short_key(cpu, &S::P, xi, seeds);
    let (rho, rest) = seeds.split_at(SEED_LEN);
    let (rho_prime, key) = rest.split_at(rho_prime_len);
    secret[S::AT.rho].copy_from_slice(rho);
    secret[S::AT.key].copy_from_slice(key);
    // Line 4.
    P::expand_s::<S>(cpu, rho_prime, secret);
    derive::<S, P>(cpu, Secret::Written(secret), public);
}

/// Checks that s1 and s2 are in range, and that they give this key's t0 and tr.
pub fn import<S: Set, P: Plan>(
    cpu: Backend,
    secret: &S::Secret,
    public: &mut S::Public,
) -> Result<(), Error> {
    let mut wrong = u8::from(out_of_range::<S>(cpu, secret));
    derive::<S, P>(cpu, Secret::Compared(secret, &mut wrong), public);
    // Public: whether a key is valid, but not where it is wrong.
    if declassify(wrong == 0) {
        return Ok(());
    }
    public.as_mut().fill(0);
    Err(Error::MalformedKey)
}

#[inline(never)]
fn out_of_range<S: Set>(cpu: Backend, secret: &S::Secret) -> bool {
    let (mut s, mut any) = (Poly::ZERO, false);
    for i in 0..S::P.l + S::P.k {
        read_s::<S>(cpu, &mut s.0, secret, i);
        any |= exceeds(cpu, &s.0, S::P.eta + 1);
    }
    any
}

/// A secret key that has rho, s1 and s2, and what becomes of the t0 and tr that they give.
pub enum Secret<'a, S: Set> {
    Written(&'a mut S::Secret),
    /// Any difference sets a bit of the byte.
    Compared(&'a S::Secret, &'a mut u8),
}

impl<S: Set> Secret<'_, S> {
    fn bytes(&self) -> &S::Secret {
        match self {
            Self::Written(key) => key,
            Self::Compared(key, _) => key,
        }
    }

    #[inline(always)]
    fn put(&mut self, place: Range<usize>, bytes: &[u8]) {
        match self {
            Self::Written(key) => key[place].copy_from_slice(bytes),
            Self::Compared(key, wrong) => {
                **wrong |= key[place]
                    .iter()
                    .zip(bytes)
                    .fold(0, |all, (a, b)| all | (a ^ b));
            }
        }
    }
}

/// Lines 3 and 5 to 10: t = A·s1 + s2, the public key, and tr.
pub fn derive<S: Set, P: Plan>(cpu: Backend, secret: Secret<'_, S>, public: &mut S::Public) {
    let rho = &read_rho::<S>(secret.bytes());
    public[S::AT.rho].copy_from_slice(rho);
    let mut t = RowsOfT {
        cpu,
        secret,
        public,
    };
    let mut tr = [0; MAX_HASH_LEN];
    let outcome = P::multiply_and_hash(cpu, &MatrixA { rho, kept: None }, &mut t, &mut tr);
    debug_assert!(outcome.is_ok());
    t.secret.put(S::AT.tr, &tr[..S::P.hash_len]);
}

struct RowsOfT<'a, 'b, S: Set> {
    cpu: Backend,
    secret: Secret<'a, S>,
    public: &'b mut S::Public,
}

impl<S: Set> Product<S> for RowsOfT<'_, '_, S> {
    fn factor(&mut self, j: usize, s1_hat: &mut NttPoly) -> Result<(), Error> {
        read_s::<S>(self.cpu, &mut s1_hat.0, self.secret.bytes(), j);
        self.cpu.ntt(s1_hat, None);
        Ok(())
    }

    #[inline(never)]
    fn add_factor(&mut self, j: usize, s1: &mut Quarter) -> bool {
        let packed = packed_s::<S>(self.secret.bytes(), j);
        S::S.for_each_field(packed, |at, field| {
            self.cpu.add_term(s1, at, S::S.decode(field))
        });
        true
    }

    #[inline(always)]
    fn public_key(&self, rows: usize) -> &[u8] {
        &self.public[0..S::AT.t1.start + rows.min(S::P.k) * S::T1.packed_len()]
    }

    #[inline(never)]
    fn take_row(&mut self, i: usize, product_then_t0: &mut [i32; N]) {
        let (cpu, mut s2_then_t1) = (self.cpu, Poly::ZERO);
        read_s::<S>(cpu, &mut s2_then_t1.0, self.secret.bytes(), S::P.l + i);
        split_t::<S>(cpu, &mut s2_then_t1, product_then_t0);
        write_t1::<S>(cpu, self.public, i, &s2_then_t1);
        // Public: this is the public key.
        declassify_slice(&mut self.public[t1_place::<S>(i)]);
        let t0 = &mut [0; 14 * N / 8][..S::T0.packed_len()];
        cpu.pack(S::T0, t0, product_then_t0);
        self.secret.put(t0_place::<S>(i), t0);
    }
}
