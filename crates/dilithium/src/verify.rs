//! Verification: FIPS 204, Algorithm 8. All of its inputs are public.

use pqseal_cpu::{Backend, dispatch};
use pqseal_ntt::q8380417::{Kernels, NttPoly, Poly};
use pqseal_scheme::Error;
use pqseal_scheme::ops::Zero;

use crate::challenge::Challenge;
use crate::commitment::Commitment;
use crate::hint::Hints;
use crate::keygen::hash_public_key;
use crate::params::{MAX_HASH_LEN, Profile, Set};
use crate::rounding::{exceeds, use_hints_vartime};
use crate::sample::{Matrix, expand_matrix, for_each_row};
use crate::small_stack;
use crate::vector::{Blank, Vector, dot, packed};

/// What a prepared public key keeps.
pub struct PublicCache<S: Set> {
    pub tr: [u8; MAX_HASH_LEN],
    pub matrix: Matrix<S>,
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
    pub fn fill(&mut self, b: impl Kernels, public: &S::Public) {
        self.tr = hash_public_key::<S>(b.backend(), public);
        expand_matrix::<S>(b, &public[S::AT.rho], &mut self.matrix);
        for (i, t1_hat) in self.t1_hat.iter_mut().enumerate() {
            transform_t1::<S>(b, t1_hat, public, i);
        }
    }
}

#[inline(never)]
pub fn transform_t1<S: Set>(b: impl Kernels, t1_hat: &mut NttPoly, public: &S::Public, i: usize) {
    let mut t1 = Poly::ZERO;
    b.unpack(S::T1, &mut t1, packed(S::T1, &public[S::AT.t1], i));
    b.forward(t1_hat, &t1);
}

/// Checks that a signature is in the one encoding that it has, and returns its hints.
pub fn parse<S: Set>(signature: &S::Signature) -> Result<Hints<'_>, Error> {
    Hints::parse(&signature[S::AT.hints], S::P.omega)
        .filter(|_| S::Profile::is_challenge(&S::P, &signature[S::AT.challenge]))
        .ok_or(Error::MalformedSignature)
}

/// Transforms polynomial `j` of z, if it is within its bound.
#[inline(never)]
pub fn transform_z<S: Set>(
    b: impl Kernels,
    z_hat: &mut NttPoly,
    signature: &S::Signature,
    j: usize,
) -> Result<(), Error> {
    let mut z = Poly::ZERO;
    b.unpack(S::Z, &mut z, packed(S::Z, &signature[S::AT.z], j));
    if exceeds(b, &z, S::P.gamma1 - S::P.beta) {
        return Err(Error::BadSignature);
    }
    b.forward(z_hat, &z);
    Ok(())
}

/// The transform of −2^d·c, so that w = A·z + (−2^d·c)·t1.
#[inline(never)]
pub fn transform_c<S: Set>(b: impl Kernels, scaled_c_hat: &mut NttPoly, c: &Challenge) {
    let mut scaled = Poly::ZERO;
    c.to_poly(&mut scaled, -(1 << S::P.d));
    b.forward(scaled_c_hat, &scaled);
}

/// Hashes the w1 that the hints recover from the rows of w.
pub struct Recovery<'a, S> {
    hints: Hints<'a>,
    commitment: Commitment<S>,
}

impl<S: Set> Recovery<'_, S> {
    #[inline(never)]
    pub fn push_row(&mut self, b: impl Kernels, w: &Poly) {
        let mut w1 = Poly::ZERO;
        use_hints_vartime::<S>(b, &mut w1, w, self.hints.next_row());
        self.commitment.push_row(b, &w1);
    }
}

#[inline(never)]
pub fn verify<S: Set>(
    backend: Backend,
    (public, cache): (&S::Public, Option<&PublicCache<S>>),
    mu: &[u8; MAX_HASH_LEN],
    signature: &S::Signature,
) -> Result<(), Error> {
    let mut recovery = Recovery::<S> {
        hints: parse::<S>(signature)?,
        commitment: Commitment::new(backend, mu),
    };
    let claimed = &signature[S::AT.challenge];
    let c = S::Profile::decode_challenge(backend, &S::P, claimed);
    if backend.small_stack() {
        small_stack::recover(public, cache, signature, &c, &mut recovery)?;
    } else {
        dispatch!(backend, |b| recover(
            b,
            public,
            cache,
            signature,
            &c,
            &mut recovery
        ))?;
    }
    let actual = &mut [0; MAX_HASH_LEN][..S::P.challenge_len];
    recovery.commitment.write_challenge(actual);
    (actual == claimed).then_some(()).ok_or(Error::BadSignature)
}

#[inline(never)]
fn recover<S: Set>(
    b: impl Kernels,
    public: &S::Public,
    cache: Option<&PublicCache<S>>,
    signature: &S::Signature,
    c: &Challenge,
    recovery: &mut Recovery<'_, S>,
) -> Result<(), Error> {
    let (mut z_hat, mut c_hat, mut w) = (S::L::<NttPoly>::BLANK, NttPoly::ZERO, Poly::ZERO);
    for (j, z_hat) in z_hat.iter_mut().enumerate() {
        transform_z::<S>(b, z_hat, signature, j)?;
    }
    transform_c::<S>(b, &mut c_hat, c);
    let mut recover_row = |row: &S::L<NttPoly>, t1_hat: &NttPoly| {
        dot(b, &mut w, row, &z_hat, Some((&c_hat, t1_hat)));
        recovery.push_row(b, &w);
    };
    if let Some(cache) = cache {
        cache
            .matrix
            .iter()
            .zip(cache.t1_hat.iter())
            .for_each(|(row, t1_hat)| recover_row(row, t1_hat));
    } else {
        let mut t1_hat = NttPoly::ZERO;
        for_each_row::<S>(b, &public[S::AT.rho], |i, row| {
            transform_t1::<S>(b, &mut t1_hat, public, i);
            recover_row(row, &t1_hat);
        });
    }
    Ok(())
}
