//! What the algorithms ask of a plan.

use pqseal_cpu::Backend;
use pqseal_ntt::q8380417::{NttPoly, Poly};
use pqseal_scheme::Error;

use crate::commitment::EncodedRow;
use crate::expand::MatrixA;
use crate::params::Hash;
use crate::prepared::{SecretCache, Signer};
use crate::set::Set;

/// One way to spend memory.
pub trait Plan {
    /// As large as the stack that key generation uses, which is then wiped.
    type KeyStack<S: Set>;
    /// The same for work on single polynomials, without a sampler.
    type Margin;
    type Workspace<S: Set>: Workspace<S>;

    /// ExpandS, with as many streams together as the plan has room for.
    fn expand_s<S: Set>(cpu: Backend, seed: &[u8], secret: &mut S::Secret);

    /// Gives `product` each of its rows, in order.
    fn multiply<S: Set, P: Product<S>>(
        cpu: Backend,
        a_hat: &MatrixA<'_, S>,
        product: &mut P,
    ) -> Result<(), Error>;

    /// Lends a key to `sign`, and wipes the stack that both used.
    fn with_signer<S: Set, R>(
        cpu: Backend,
        secret: &S::Secret,
        cache: Option<&SecretCache<S>>,
        sign: impl FnOnce(&Signer<'_, S>) -> R,
    ) -> R;
}

/// NTT⁻¹(Â·v̂), and in verification one more term, ĉ·t̂1. A plan may ask for a factor many times.
pub trait Product<S: Set> {
    /// Whether there is that term.
    const HAS_T1: bool = false;

    /// Writes polynomial `j` of v̂. With that term, number l is ĉ.
    fn factor(&self, j: usize, out: &mut NttPoly) -> Result<(), Error>;

    /// Row `i` of t̂1, in `spare` unless it is kept.
    fn t1_hat<'a>(&'a self, _i: usize, spare: &'a mut NttPoly) -> &'a NttPoly {
        spare
    }

    /// Takes row `i`, in [0, q).
    fn take_row(&mut self, i: usize, row: &mut Poly);
}

/// What an attempt at a signature keeps of y and w. The methods come in the order of their calls.
pub trait Workspace<S: Set> {
    const BLANK: Self;
    /// Whether `with_y` lends again what its last call left. If not, it lends y again.
    const KEEPS_Z: bool;

    /// The source of y.
    type Masks<'a>;

    fn masks(cpu: Backend, seed: &Hash) -> Self::Masks<'_>;

    /// Draws y from the nonces from `kappa` on, and computes w = A·y. `kappa` rises by l each time.
    fn multiply(
        &mut self,
        cpu: Backend,
        a_hat: &MatrixA<'_, S>,
        masks: &mut Self::Masks<'_>,
        kappa: usize,
    );

    /// Lends row `i` of w. `split` turns it into w0, and writes w1 beside it.
    fn with_w(&mut self, cpu: Backend, i: usize, split: impl FnOnce(&mut Poly, &mut EncodedRow));

    /// Lends row `i` of w0, and keeps a change that leaves it below gamma2 in size.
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

    /// Writes row `i` of w1.
    fn w1(&self, cpu: Backend, i: usize, w1: &mut Poly);
}
