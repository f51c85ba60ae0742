//! The parts of keys and signatures, a polynomial at a time: FIPS 204, Algorithms 22 to 27.

use core::ops::Range;

use pqseal_cpu::{Backend, declassify_slice};
use pqseal_ntt::q8380417::{Codec, Kernels, N, NttPoly, Poly};
use pqseal_xof::Shake256;

use crate::params::{Hash, MAX_HASH_LEN, SEED_LEN};
use crate::set::Set;
use crate::vector::within;

/// Where polynomial `i` lies in a part that holds `count`.
#[inline(always)]
fn place(part: Range<usize>, count: usize, codec: &Codec, i: usize) -> Range<usize> {
    let start = part.start + within(i, count) * codec.packed_len();
    start..start + codec.packed_len()
}

#[inline(always)]
pub fn t0_place<S: Set>(i: usize) -> Range<usize> {
    place(S::AT.t0, S::P.k, S::T0, i)
}

#[inline(always)]
pub fn t1_place<S: Set>(i: usize) -> Range<usize> {
    place(S::AT.t1, S::P.k, S::T1, i)
}

/// The rho of a secret key.
#[inline(always)]
pub fn read_rho<S: Set>(secret: &S::Secret) -> [u8; SEED_LEN] {
    let mut rho = [0; SEED_LEN];
    rho.copy_from_slice(&secret[S::AT.rho]);
    // Public: rho is part of the public key.
    declassify_slice(&mut rho);
    rho
}

/// Polynomial `i` of s1 ‖ s2.
#[inline(always)]
pub fn packed_s<S: Set>(secret: &S::Secret, i: usize) -> &[u8] {
    &secret[place(S::AT.s, S::P.l + S::P.k, S::S, i)]
}

pub fn read_s<S: Set>(cpu: Backend, s: &mut [i32; N], secret: &S::Secret, i: usize) {
    cpu.unpack(S::S, s, packed_s::<S>(secret, i));
}

pub fn write_s<S: Set>(cpu: Backend, secret: &mut S::Secret, i: usize, s: &Poly) {
    cpu.pack(
        S::S,
        &mut secret[place(S::AT.s, S::P.l + S::P.k, S::S, i)],
        &s.0,
    );
}

#[inline(never)]
pub fn read_t0_hat<S: Set>(cpu: Backend, t0_hat: &mut NttPoly, secret: &S::Secret, i: usize) {
    cpu.unpack(S::T0, &mut t0_hat.0, &secret[t0_place::<S>(i)]);
    cpu.ntt(t0_hat, None);
}

#[inline(never)]
pub fn read_t1_hat<S: Set>(cpu: Backend, t1_hat: &mut NttPoly, public: &S::Public, i: usize) {
    cpu.unpack(S::T1, &mut t1_hat.0, &public[t1_place::<S>(i)]);
    cpu.ntt(t1_hat, None);
}

pub fn write_t1<S: Set>(cpu: Backend, public: &mut S::Public, i: usize, t1: &Poly) {
    cpu.pack(S::T1, &mut public[t1_place::<S>(i)], &t1.0);
}

#[inline(always)]
pub fn z_place<S: Set>(j: usize) -> Range<usize> {
    place(S::AT.z, S::P.l, S::Z, j)
}

pub fn write_z<S: Set>(cpu: Backend, signature: &mut S::Signature, j: usize, z: &Poly) {
    cpu.pack(S::Z, &mut signature[z_place::<S>(j)], &z.0);
}

/// tr.
pub fn hash_public_key<S: Set>(cpu: Backend, public: &S::Public) -> Hash {
    let mut tr = [0; MAX_HASH_LEN];
    Shake256::hash(cpu, &[public.as_ref()], &mut tr[..S::P.hash_len]);
    tr
}
