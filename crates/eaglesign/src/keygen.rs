//! Key generation, and the checks on a secret key: E = (A + D)·G⁻¹.

use core::slice::from_ref;

use pqseal_cpu::{Backend, declassify, declassify_slice, wipe};
use pqseal_ntt::q12289::{Kernels, NttPoly, Poly, Terms};
use pqseal_scheme::Error;
use pqseal_xof::Shake256;

use crate::level::{
    FULL, HASH_LEN, Hash, Level, Matrix, SEED_LEN, Seed, Small, pack, unpack_forward,
};
use crate::sample::{expand_a, matrix_nonces};

/// tr.
pub fn hash_public_key(backend: Backend, public: &[u8]) -> Hash {
    let mut tr = [0; HASH_LEN];
    Shake256::hash(backend, &[public], &mut tr);
    tr
}

/// Fewer than one candidate for G in twelve is singular.
const MAX_TRIES: usize = 128;

/// Ĝ and D̂.
#[derive(Clone)]
pub struct Secrets<const N: usize, const K: usize, const L: usize> {
    pub g: Matrix<N, L, L>,
    pub d: Matrix<N, K, L>,
}

impl<const N: usize, const K: usize, const L: usize> Secrets<N, K, L> {
    pub const ZERO: Self = Self {
        g: [const { [NttPoly::ZERO; L] }; L],
        d: [const { [NttPoly::ZERO; L] }; K],
    };

    pub fn wipe(&mut self) {
        let entries = self.g.iter_mut().chain(&mut self.d).flatten();
        entries.for_each(|entry| wipe(&mut entry.0));
    }

    /// Writes 1 / det G, and returns whether that exists.
    fn invert_determinant(&self, cpu: Backend, out: &mut NttPoly<N>) -> bool {
        let mut determinant = NttPoly::ZERO;
        self.adjugate_product(cpu, &mut determinant, &self.g[0], 0);
        cpu.invert(out, &determinant)
    }

    /// Entry `j` of `row`·adj(G).
    fn adjugate_product(&self, cpu: Backend, out: &mut NttPoly<N>, row: &[NttPoly<N>], j: usize) {
        if L == 1 {
            return out.clone_from(&row[0]);
        }
        let other = 1 - j;
        let g = &self.g[other];
        cpu.dot(
            out,
            product(&row[j], &g[other]),
            product(&row[other], &g[j]),
        );
    }
}

fn product<'a, const N: usize>(a: &'a NttPoly<N>, b: &'a NttPoly<N>) -> Terms<'a, N> {
    (from_ref(a), from_ref(b))
}

/// The hash that starts `bytes`: rho of a key, or the tr after it.
pub fn public_prefix(bytes: &[u8]) -> Hash {
    let mut hash = [0; HASH_LEN];
    hash.copy_from_slice(&bytes[..HASH_LEN]);
    // Public: rho is part of the public key, and tr is that key's hash.
    declassify_slice(&mut hash);
    hash
}

/// Draws a secret matrix into its encoding and its transform.
fn draw<const N: usize, const L: usize>(
    cpu: Backend,
    small: &Small,
    seed: &Seed,
    (packed, matrix): (&mut [u8], &mut [[NttPoly<N>; L]]),
) {
    let nonces = matrix_nonces(matrix.len(), L);
    small.draw.draw(cpu, seed, nonces, &mut |index, poly| {
        pack(cpu, &small.format, packed, index, poly);
        cpu.forward(&mut matrix.as_flattened_mut()[index], poly);
    });
}

impl<const N: usize, const K: usize, const L: usize> Level<N, K, L> {
    pub fn generate(
        &self,
        cpu: Backend,
        xi: &[u8],
        secret: &mut [u8],
        public: &mut [u8],
    ) -> Result<(), Error> {
        let (mut rho, mut seed_d, mut seed_g) = ([0; HASH_LEN], [0; SEED_LEN], [0; SEED_LEN]);
        let mut hash = Shake256::new(cpu);
        hash.absorb(xi);
        let mut seeds = hash.finish();
        for seed in [&mut rho[..], &mut seed_d, &mut seed_g] {
            seeds.read(seed);
        }

        let (mut secrets, mut scale) = (Secrets::ZERO, NttPoly::ZERO);
        let (packed_g, packed_d) = secret[2 * HASH_LEN..].split_at_mut(self.g_len());
        draw(cpu, &self.d, &seed_d, (packed_d, &mut secrets.d));
        let found = (0..MAX_TRIES).any(|_| {
            Shake256::hash(cpu, &[&{ seed_g }], &mut seed_g);
            draw(cpu, &self.g, &seed_g, (packed_g, &mut secrets.g));
            // Public: a singular candidate is dropped, and says nothing about the next.
            declassify(secrets.invert_determinant(cpu, &mut scale))
        });
        if !found {
            wipe(secret);
            return Err(Error::RetriesExhausted);
        }
        let tr = Self::write_public(cpu, &public_prefix(&rho), (&secrets, &scale), public);
        secret[..2 * HASH_LEN].copy_from_slice([rho, tr].as_flattened());
        Ok(())
    }

    /// Reads G and D, and returns whether they are in range.
    #[must_use]
    pub fn read_secrets(&self, cpu: Backend, secret: &[u8], out: &mut Secrets<N, K, L>) -> bool {
        let (g, d) = self.g_and_d(secret);
        unpack_forward(cpu, &self.g.format, out.g.as_flattened_mut(), g)
            & unpack_forward(cpu, &self.d.format, out.d.as_flattened_mut(), d)
    }

    /// Computes the public key and tr, even for a key that is out of range or singular, and
    /// returns whether it is neither.
    pub fn recompute(&self, cpu: Backend, secret: &[u8], public: &mut [u8]) -> (Hash, bool) {
        let (mut secrets, mut scale) = (Secrets::ZERO, NttPoly::ZERO);
        let in_range = self.read_secrets(cpu, secret, &mut secrets);
        let invertible = secrets.invert_determinant(cpu, &mut scale);
        let tr = Self::write_public(cpu, &public_prefix(secret), (&secrets, &scale), public);
        // Public: this is true for every valid key.
        (tr, declassify(in_range & invertible))
    }

    pub fn import(&self, cpu: Backend, secret: &[u8], public: &mut [u8]) -> Result<(), Error> {
        let (tr, sound) = self.recompute(cpu, secret, public);
        if sound && tr == public_prefix(&secret[HASH_LEN..]) {
            return Ok(());
        }
        // Next to the true public key, that of a damaged secret key would give the secret away.
        wipe(public);
        Err(Error::MalformedKey)
    }

    /// Writes the public key, given `scale` = 1 / det G, and returns its hash tr.
    #[inline(never)]
    fn write_public(
        cpu: Backend,
        rho: &Hash,
        (secrets, scale): (&Secrets<N, K, L>, &NttPoly<N>),
        public: &mut [u8],
    ) -> Hash {
        let mut a = [const { [NttPoly::ZERO; L] }; K];
        expand_a(cpu, rho, &mut a);
        let (mut unscaled, mut e_hat, mut e) = (NttPoly::ZERO, NttPoly::ZERO, Poly::ZERO);
        for (i, (row, d)) in a.iter_mut().zip(&secrets.d).enumerate() {
            row.iter_mut()
                .zip(d)
                .for_each(|(a, d)| cpu.add(&mut a.0, &d.0));
            for j in 0..L {
                secrets.adjugate_product(cpu, &mut unscaled, row, j);
                cpu.dot(&mut e_hat, product(&unscaled, scale), (&[], &[]));
                cpu.inverse(&mut e, &e_hat);
                pack(cpu, &FULL, &mut public[HASH_LEN..], i * L + j, &e);
            }
        }
        public[..HASH_LEN].copy_from_slice(rho);
        // Public: it is the public key.
        declassify_slice(public);
        hash_public_key(cpu, public)
    }
}
