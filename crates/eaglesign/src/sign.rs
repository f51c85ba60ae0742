//! Signing: commit to p = A·y1 + y2, derive c, and answer z = G·u and w = y2 − D·u for u = y1 + c.
//!
//! Nothing hides G·c in z but a term of mean zero. That is why the scheme is broken.

use pqseal_cpu::{Backend, declassify_slice};
use pqseal_ntt::q12289::{Kernels, NttPoly, Poly, Terms};
#[cfg(test)]
use pqseal_testkit::faults;
use pqseal_xof::Shake256;

use crate::keygen::Secrets;
use crate::level::{FULL, HASH_LEN, Hash, Level, Matrix, SEED_LEN, Seed, pack};
use crate::sample::VECTOR_NONCES;

/// Raise this with any change to what the signer outputs for a given lambda.
const SIGNER_VERSION: u8 = 1;

/// The secrets of one signature.
pub struct Masks<const N: usize, const K: usize, const L: usize> {
    pub y1: [Poly<N>; L],
    pub y2: [Poly<N>; K],
}

impl<const N: usize, const K: usize, const L: usize> Masks<N, K, L> {
    pub const ZERO: Self = Self {
        y1: [Poly::ZERO; L],
        y2: [Poly::ZERO; K],
    };

    /// r, the hash of p.
    #[inline(never)]
    pub fn commit(&self, cpu: Backend, a: &Matrix<N, K, L>) -> Hash {
        let mut y1_hat = [NttPoly::ZERO; L];
        (y1_hat.iter_mut().zip(&self.y1)).for_each(|(out, y1)| cpu.forward(out, y1));
        let mut commitment = Commitment::new(cpu);
        for (row, y2) in a.iter().zip(&self.y2) {
            commitment.push(cpu, [(row, &y1_hat), (&[], &[])], y2);
        }
        commitment.finish()
    }
}

/// `plus` − `minus`, as centred coefficients.
fn combine<const N: usize>(cpu: Backend, out: &mut Poly<N>, [plus, minus]: [Terms<'_, N>; 2]) {
    let mut slots = NttPoly::ZERO;
    cpu.dot(&mut slots, plus, minus);
    cpu.inverse(out, &slots);
}

/// The hash of p, while it reads the entries.
pub struct Commitment(Shake256);

impl Commitment {
    pub fn new(backend: Backend) -> Self {
        Self(Shake256::new(backend))
    }

    /// Takes the next entry, which is the first of `products` minus the second, plus `small`.
    pub fn push<const N: usize>(
        &mut self,
        cpu: Backend,
        products: [Terms<'_, N>; 2],
        small: &Poly<N>,
    ) {
        let (mut p, mut packed) = (Poly::ZERO, [[0; 2]; N]);
        let packed = &mut packed.as_flattened_mut()[..FULL.packed_len(N)];
        combine(cpu, &mut p, products);
        cpu.add(&mut p.0, &small.0);
        cpu.pack(&FULL, packed, &p);
        self.0.absorb(packed);
    }

    pub fn finish(self) -> Hash {
        let mut r = [0; HASH_LEN];
        self.0.finish().read(&mut r);
        r
    }
}

impl<const N: usize, const K: usize, const L: usize> Level<N, K, L> {
    /// Our own way to choose lambda, so that a generator that repeats does no further harm. The
    /// authors take it from the generator alone.
    pub fn derive_lambda(
        &self,
        backend: Backend,
        (name, secret): (&str, &[u8]),
        random: &[u8; 32],
        mu: &Seed,
    ) -> Seed {
        let (mut lambda, (g, _)) = ([0; SEED_LEN], self.g_and_d(secret));
        let parts = [name.as_bytes(), &[SIGNER_VERSION], g, random, mu];
        Shake256::hash(backend, &parts, &mut lambda);
        lambda
    }

    pub fn challenge(&self, cpu: Backend, r: &[u8], mu: &Seed, c: &mut [Poly<N>; L]) {
        let mut seed = [0; HASH_LEN];
        Shake256::hash(cpu, &[r, mu], &mut seed);
        self.c.draw(cpu, &seed, c);
    }

    #[inline(never)]
    pub fn sign(
        &self,
        cpu: Backend,
        (a, secrets): (&Matrix<N, K, L>, &Secrets<N, K, L>),
        lambda: &Seed,
        mu: &Seed,
        signature: &mut [u8],
    ) {
        let mut masks = Masks::ZERO;
        self.y1.draw(cpu, lambda, &mut masks.y1);
        let keep = &mut |i: usize, y2: &Poly<N>| masks.y2[i].clone_from(y2);
        self.y2.draw(cpu, lambda, &VECTOR_NONCES[L..L + K], keep);
        #[cfg(test)]
        faults::flip("y2", &mut masks.y2[0].0, 4);
        let r = masks.commit(cpu, a);
        #[cfg(test)]
        let r = faults::flipped("r", r);
        self.respond(cpu, (secrets, &masks), &r, mu, signature);
    }

    #[inline(never)]
    pub fn respond(
        &self,
        cpu: Backend,
        (secrets, masks): (&Secrets<N, K, L>, &Masks<N, K, L>),
        r: &Hash,
        mu: &Seed,
        signature: &mut [u8],
    ) {
        let (mut u, mut u_hat) = ([Poly::ZERO; L], [NttPoly::ZERO; L]);
        self.challenge(cpu, r, mu, &mut u);
        #[cfg(test)]
        {
            faults::flip("c", &mut u[0].0, 1);
            faults::note_challenge(&u[0].0);
            faults::note_mask(0, &masks.y1[0].0);
        }
        for ((u_hat, u), y1) in u_hat.iter_mut().zip(&mut u).zip(&masks.y1) {
            cpu.add(&mut u.0, &y1.0);
            cpu.forward(u_hat, u);
        }
        signature[..HASH_LEN].copy_from_slice(r);
        let (z, w) = signature[HASH_LEN..].split_at_mut(self.z_len());
        let entry = &mut u[0];
        for (i, row) in secrets.g.iter().enumerate() {
            combine(cpu, entry, [(row, &u_hat), (&[], &[])]);
            pack(cpu, &self.z, z, i, entry);
        }
        for (i, (row, y2)) in secrets.d.iter().zip(&masks.y2).enumerate() {
            combine(cpu, entry, [(&[], &[]), (row, &u_hat)]);
            cpu.add(&mut entry.0, &y2.0);
            pack(cpu, &self.w, w, i, entry);
        }
        // Public: it is the signature.
        declassify_slice(signature);
    }
}
