//! What the algorithms ask of a plan.

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{N, NttPoly, Poly, Quarter};
use pqseal_scheme::Error;
use pqseal_xof::Shake256;

use crate::challenge::Challenge;
use crate::expand::{MatrixA, expand_s};
use crate::params::Hash;
use crate::prepared::{SecretCache, Signer};
use crate::set::Set;
use crate::vector::Blank;

/// One way to spend memory.
pub trait Plan {
    /// As large as the stack that key generation uses, which is then wiped.
    type KeyStack<S: Set>;
    /// The same for work on single polynomials, without a sampler.
    type Margin;
    type Workspace<S: Set>: Workspace<S>;

    /// ExpandS, a stream at a time unless the plan has room for more.
    fn expand_s<S: Set>(cpu: Backend, seed: &[u8], secret: &mut S::Secret) {
        expand_s::<S, 1>(cpu, seed, secret);
    }

    /// Gives `product` each of its rows, in order.
    fn multiply<S: Set, P: Product<S>>(
        cpu: Backend,
        a_hat: &MatrixA<'_, S>,
        product: &mut P,
    ) -> Result<(), Error>;

    /// The same, and writes the hash of the product's public key.
    #[inline(always)]
    fn multiply_and_hash<S: Set, P: Product<S>>(
        cpu: Backend,
        a_hat: &MatrixA<'_, S>,
        product: &mut P,
        tr: &mut Hash,
    ) -> Result<(), Error> {
        Self::multiply(cpu, a_hat, product)?;
        Shake256::hash(cpu, &[product.public_key(S::P.k)], &mut tr[..S::P.hash_len]);
        Ok(())
    }
}

/// NTT⁻¹(Â·v̂), and in verification one more term, ĉ·t̂1. A plan may ask for a factor many times.
pub trait Product<S: Set> {
    /// Whether there is that term.
    const HAS_T1: bool = false;

    /// Writes polynomial `j` of v̂. With that term, number l is ĉ.
    fn factor(&mut self, j: usize, out: &mut NttPoly) -> Result<(), Error>;

    /// Adds polynomial `j` < l of v to a quarter. Returns whether `factor` would succeed.
    fn add_factor(&mut self, j: usize, quarter: &mut Quarter) -> bool;

    /// Writes row `i` of that term over 2^32, or else zero, with no room for a second polynomial.
    fn start_row(&self, _i: usize, sum: &mut NttPoly) {
        *sum = NttPoly::ZERO;
    }

    /// Row `i` of t̂1, in `spare` unless it is kept.
    fn t1_hat<'a>(&'a self, _i: usize, spare: &'a mut NttPoly) -> &'a NttPoly {
        spare
    }

    /// As much of the public key as is known after this many rows.
    fn public_key(&self, rows: usize) -> &[u8];

    /// Takes row `i`, in [0, q).
    fn take_row(&mut self, i: usize, row: &mut [i32; N]);
}

/// What an attempt at a signature keeps of y and w. The methods come in the order of their calls.
pub trait Workspace<S: Set> {
    const BLANK: Self;
    /// Whether what `with_w0` and `with_y` lend keeps its changes. If not, w0 and y come again.
    const KEEPS_CHANGES: bool;

    /// The source of y.
    type Masks<'a>;
    /// What that source borrows.
    type MaskBuffer: Blank;

    /// Lends a key to `sign`, and wipes the stack that both used.
    fn with_signer(
        cpu: Backend,
        secret: &S::Secret,
        cache: Option<&SecretCache<S>>,
        sign: impl FnOnce(&Signer<'_, S>) -> Result<(), Error>,
    ) -> Result<(), Error>;

    fn masks<'a>(cpu: Backend, seed: &'a Hash, buffer: &'a mut Self::MaskBuffer)
    -> Self::Masks<'a>;

    /// Draws y from the nonces from `kappa` on, and computes w = A·y. `kappa` rises by l each time.
    fn multiply(
        &mut self,
        cpu: Backend,
        a_hat: &MatrixA<'_, S>,
        masks: &mut Self::Masks<'_>,
        kappa: usize,
    );

    /// Comes before each use of row `i`, for a workspace that cannot hold them all.
    #[inline(always)]
    fn fetch(
        &mut self,
        _: Backend,
        _: &MatrixA<'_, S>,
        _: &Self::Masks<'_>,
        _kappa: usize,
        _i: usize,
    ) {
    }

    /// Splits row `i` of w into w1 and w0, and lends the encoding of w1.
    fn split_w(&mut self, cpu: Backend, i: usize, take: impl FnOnce(&[u8]));

    /// Lends row `i` of w0.
    fn with_w0<R>(&mut self, cpu: Backend, i: usize, work: impl FnOnce(&mut Poly) -> R) -> R;

    /// Lends polynomial `j` of y.
    fn with_y<R>(
        &mut self,
        cpu: Backend,
        masks: &Self::Masks<'_>,
        kappa: usize,
        j: usize,
        work: impl FnOnce(&mut Poly) -> R,
    ) -> R;

    /// Adds c times polynomial `i` of s1 ‖ −s2. Returns whether a coefficient then reaches `bound`.
    fn add_c_times_s(
        cpu: Backend,
        key: &Signer<'_, S>,
        sum: &mut [i32; N],
        c: &Challenge,
        i_and_bound: (usize, i32),
    ) -> bool;

    /// Writes the coefficients of row `i` of c·t0, in [0, q). Row 0 comes first.
    fn c_times_t0(
        &mut self,
        cpu: Backend,
        key: &Signer<'_, S>,
        c: &Challenge,
        i: usize,
        out: &mut NttPoly,
    );

    /// Reads the coefficients of row `i` of w0.
    fn w0(&self, i: usize) -> impl Fn(usize) -> i32;

    /// The same for w1.
    fn w1(&self, cpu: Backend, i: usize) -> impl Fn(usize) -> i32;
}
