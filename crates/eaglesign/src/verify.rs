//! Verification: z and w must be short, and E·z − A·c + w must hash to r.
//!
//! It is stricter than the authors', which takes several encodings of E and compares only the
//! challenges that the two hashes give.

use pqseal_cpu::Backend;
use pqseal_ntt::q12289::{Kernels, NttPoly, Poly};
use pqseal_scheme::Error;
use pqseal_scheme::ops::Zero;

use crate::level::{FULL, HASH_LEN, Level, Matrix, Seed, unpack, unpack_forward};
use crate::sample::expand_a;
use crate::sign::Commitment;

/// Â and Ê.
#[derive(Clone)]
pub struct Matrices<const N: usize, const K: usize, const L: usize> {
    a: Matrix<N, K, L>,
    e: Matrix<N, K, L>,
}

impl<const N: usize, const K: usize, const L: usize> Zero for Matrices<N, K, L> {
    const ZERO: Self = Self {
        a: [const { [NttPoly::ZERO; L] }; K],
        e: [const { [NttPoly::ZERO; L] }; K],
    };
}

impl<const N: usize, const K: usize, const L: usize> Matrices<N, K, L> {
    pub fn read(&mut self, cpu: Backend, public: &[u8]) -> Result<(), Error> {
        let (rho, e) = public.split_at(HASH_LEN);
        let canonical = unpack_forward(cpu, &FULL, self.e.as_flattened_mut(), e);
        require(canonical, Error::MalformedKey)?;
        expand_a(cpu, rho, &mut self.a);
        Ok(())
    }
}

fn require(condition: bool, error: Error) -> Result<(), Error> {
    condition.then_some(()).ok_or(error)
}

impl<const N: usize, const K: usize, const L: usize> Level<N, K, L> {
    pub fn check_public_key(&self, cpu: Backend, public: &[u8]) -> Result<(), Error> {
        let canonical = unpack::<N>(cpu, &FULL, (&public[HASH_LEN..], K * L), |_, _| {});
        require(canonical, Error::MalformedKey)
    }

    pub fn check_signature(&self, cpu: Backend, signature: &[u8]) -> Result<(), Error> {
        self.read_responses(cpu, signature, |_, _| {}, |_, _| {})
    }

    /// Visits the entries of z and then of w, and checks their sizes.
    fn read_responses(
        &self,
        cpu: Backend,
        signature: &[u8],
        visit_z: impl FnMut(usize, &mut Poly<N>),
        visit_w: impl FnMut(usize, &mut Poly<N>),
    ) -> Result<(), Error> {
        let (z, w) = signature[HASH_LEN..].split_at(self.z_len());
        let short = unpack(cpu, &self.z, (z, L), visit_z) && unpack(cpu, &self.w, (w, K), visit_w);
        require(short, Error::MalformedSignature)
    }

    #[inline(never)]
    pub fn verify(
        &self,
        cpu: Backend,
        key: &Matrices<N, K, L>,
        mu: &Seed,
        signature: &[u8],
    ) -> Result<(), Error> {
        let (mut z_hat, mut w) = ([NttPoly::ZERO; L], [Poly::ZERO; K]);
        self.read_responses(
            cpu,
            signature,
            |j, z| cpu.forward(&mut z_hat[j], z),
            |i, entry| w[i].clone_from(entry),
        )?;
        let (r, mut c, mut c_hat) = (&signature[..HASH_LEN], [Poly::ZERO; L], [NttPoly::ZERO; L]);
        self.challenge(cpu, r, mu, &mut c);
        c_hat
            .iter_mut()
            .zip(&c)
            .for_each(|(out, c)| cpu.forward(out, c));

        let mut commitment = Commitment::new(cpu);
        for ((e, a), w) in key.e.iter().zip(&key.a).zip(&w) {
            commitment.push(cpu, [(e, &z_hat), (a, &c_hat)], w);
        }
        require(commitment.finish() == r, Error::BadSignature)
    }
}
