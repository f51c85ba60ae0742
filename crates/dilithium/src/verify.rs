//! Verification: FIPS 204, Algorithm 8. All of its inputs are public.

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{Kernels, NttPoly, Poly};
use pqseal_scheme::Error;
use pqseal_scheme::ops::Zero;
use pqseal_xof::Shake256;

use crate::hint::Hints;
use crate::keygen::hash_public_key;
use crate::params::{MAX_HASH_LEN, Profile, SEED_LEN, Set};
use crate::rounding::{exceeds, use_hints_vartime};
use crate::sample::{Matrix, expand_matrix, for_each_row};
use crate::vector::{Blank, Vector, dot, packed, packed_mut};

/// w1, packed for hashing.
pub struct Commitment<S: Set>([u8; 1024], core::marker::PhantomData<S>);

impl<S: Set> Commitment<S> {
    const LEN: usize = S::P.k * S::W1.packed_len();

    pub fn new() -> Self {
        Self([0; _], core::marker::PhantomData)
    }

    pub fn set_row(&mut self, b: impl Kernels, i: usize, w1: &Poly) {
        b.pack(S::W1, packed_mut(S::W1, &mut self.0, i), w1);
    }

    pub fn write_challenge(&self, backend: Backend, mu: &[u8], out: &mut [u8]) {
        let mut hash = Shake256::new(backend);
        hash.absorb(mu);
        hash.absorb(&self.0[..Self::LEN]);
        S::Profile::encode_challenge(&S::P, &mut hash.finish(), out);
    }
}

/// What a prepared public key keeps.
pub struct PublicCache<S: Set> {
    pub tr: [u8; MAX_HASH_LEN],
    matrix: Matrix<S>,
    t1_hat: S::K<NttPoly>,
}

impl<S: Set> Clone for PublicCache<S> {
    fn clone(&self) -> Self {
        Self {
            tr: self.tr,
            matrix: self.matrix.clone(),
            t1_hat: self.t1_hat.clone(),
        }
    }

    /// Piece by piece: an unoptimised `clone` of the matrix takes 330 KiB of stack.
    fn clone_from(&mut self, source: &Self) {
        self.tr = source.tr;
        self.matrix.clone_from(&source.matrix);
        self.t1_hat.clone_from(&source.t1_hat);
    }
}

impl<S: Set> Zero for PublicCache<S> {
    const ZERO: Self = Self {
        tr: [0; _],
        matrix: Blank::BLANK,
        t1_hat: Blank::BLANK,
    };
}

impl<S: Set> PublicCache<S> {
    pub fn fill(&mut self, b: impl Kernels, public: &[u8]) {
        self.tr = hash_public_key::<S>(b.backend(), public);
        expand_matrix::<S>(b, public, &mut self.matrix);
        for (i, t1_hat) in self.t1_hat.iter_mut().enumerate() {
            transform_t1::<S>(b, t1_hat, public, i);
        }
    }
}

fn transform_t1<S: Set>(b: impl Kernels, t1_hat: &mut NttPoly, public: &[u8], i: usize) {
    let mut t1 = Poly::ZERO;
    b.unpack(S::T1, &mut t1, packed(S::T1, &public[SEED_LEN..], i));
    b.forward(t1_hat, &t1);
}

/// Checks that a signature is in the one encoding that it has, and returns its hints.
pub fn parse<S: Set>(signature: &[u8]) -> Result<Hints<'_>, Error> {
    Hints::parse(&signature[S::AT.hints], S::P.omega)
        .filter(|_| S::Profile::is_challenge(&S::P, &signature[S::AT.challenge]))
        .ok_or(Error::MalformedSignature)
}

pub fn verify<S: Set>(
    b: impl Kernels,
    public: &[u8],
    cache: Option<&PublicCache<S>>,
    mu: &[u8],
    signature: &[u8],
) -> Result<(), Error> {
    let hints = parse::<S>(signature)?;
    let (mut w, mut w1) = (Poly::ZERO, Poly::ZERO);
    let mut z_hat = S::L::<NttPoly>::BLANK;
    for (j, z_hat) in z_hat.iter_mut().enumerate() {
        let z = &mut w;
        b.unpack(S::Z, z, packed(S::Z, &signature[S::AT.z], j));
        if exceeds(b, z, S::P.gamma1 - S::P.beta) {
            return Err(Error::BadSignature);
        }
        b.forward(z_hat, z);
    }

    // w = A·z + (−2^d·c)·t1.
    let claimed = &signature[S::AT.challenge];
    let mut scaled_c_hat = NttPoly::ZERO;
    S::Profile::decode_challenge(b.backend(), &S::P, claimed).to_poly(&mut w, -(1 << S::P.d));
    b.forward(&mut scaled_c_hat, &w);
    let mut commitment = Commitment::<S>::new();
    let mut recover_row = |i, row: &S::L<NttPoly>, t1_hat: &NttPoly| {
        dot(b, &mut w, row, &z_hat, Some((&scaled_c_hat, t1_hat)));
        use_hints_vartime::<S>(b, &mut w1, &w, hints.row(i));
        commitment.set_row(b, i, &w1);
    };
    if let Some(cache) = cache {
        for (i, (row, t1_hat)) in cache.matrix.iter().zip(cache.t1_hat.iter()).enumerate() {
            recover_row(i, row, t1_hat);
        }
    } else {
        let mut t1_hat = NttPoly::ZERO;
        for_each_row::<S>(b, public, |i, row| {
            transform_t1::<S>(b, &mut t1_hat, public, i);
            recover_row(i, row, &t1_hat);
        });
    }

    let actual = &mut [0; MAX_HASH_LEN][..S::P.challenge_len];
    commitment.write_challenge(b.backend(), mu, actual);
    (actual == claimed).then_some(()).ok_or(Error::BadSignature)
}
