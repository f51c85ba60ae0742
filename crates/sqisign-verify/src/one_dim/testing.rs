//! For this project's tests, benchmarks and examples. Not part of the public interface.

use core::cell::Cell;

use pqseal_cpu::Backend;
use pqseal_isogeny::{AnyPrime, Curve, Field, Fp2, Modulus, Point, Prime, primes};
use pqseal_xof::Shake256;

use super::convert::{Path, four_word_field, write};
use super::encoding::{Layout, Part, Spec};
pub use super::family::Family;
use super::family::{Hash, MAX_BLOCKS, Order, RootRule};
use super::format::Format;
use super::layouts::{Block, walk};
use super::models::Models;
use super::{challenge, verification};
use crate::Rejection;
use crate::rejection::Checked;

/// A field that counts its products: a measure of work that does not depend on the machine.
#[derive(Clone, Copy, Debug)]
pub struct Counting<'a, F>(pub F, pub &'a Cell<u32>);

impl<F: Field> Field for Counting<'_, F> {
    type Words = F::Words;
    type Backend = F::Backend;

    fn modulus(self) -> &'static Modulus {
        self.0.modulus()
    }

    fn backend(self) -> F::Backend {
        self.0.backend()
    }

    fn tally(self, products: u32) {
        self.1.update(|total| total + products);
    }
}

/// A format without its own code, on a prime that may be chosen at run time.
#[derive(Clone, Copy)]
pub struct Experiment<'a>(Spec<'a>);

impl From<&Format> for Experiment<'static> {
    fn from(format: &Format) -> Self {
        Self(format.spec)
    }
}

impl Family {
    /// A response of `blocks` isogenies of degree 2^steps, and a challenge of degree 2^128, or of
    /// 2^f · 3^threes if f is below 128.
    pub fn experimental(modulus: &'static Modulus, blocks: u32, steps: u32, threes: u32) -> Self {
        let hash = if threes == 0 {
            Hash::Direct
        } else {
            Hash::Basis
        };
        let degree = Order::new(modulus.two_power().min(128), threes);
        Self::new(modulus, blocks, steps, degree, RootRule::Round1, hash)
    }

    /// The layout of round 1.
    pub fn unseeded(&self) -> Experiment<'_> {
        self.with(Layout::Pushed)
    }

    /// The seeded layout.
    pub fn seeded(&self) -> Experiment<'_> {
        self.with(Layout::Seeded)
    }

    /// The uncompressed layout.
    pub fn uncompressed(&self) -> Experiment<'_> {
        self.with(Layout::Uncompressed)
    }

    fn with(&self, layout: Layout) -> Experiment<'_> {
        Experiment(Spec {
            family: self,
            layout,
            key_form: Part::Curves,
        })
    }
}

impl Experiment<'_> {
    /// The prime.
    pub fn modulus(&self) -> &'static Modulus {
        self.0.family.modulus
    }

    /// The steps of degree 2 in the response.
    pub fn response_steps(&self) -> u32 {
        self.0.family.blocks * self.0.family.steps
    }

    /// The bytes in a key and in a signature.
    pub fn lengths(&self) -> (usize, usize) {
        (self.0.key().len(), self.0.signature().len())
    }

    /// Runs the verifier on a `field` of the caller's, whose prime must be this one.
    pub fn verify_in<F: Field>(
        &self,
        field: F,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> Checked {
        let (mut progress, open) = (
            verification::Progress::blank(Backend::best()),
            self.0.layout.open(),
        );
        verification::start(&self.0, field, (key, signature), open, &mut progress)?;
        progress.hash.absorb(message);
        verification::finish(&self.0, field, &progress)
    }

    /// Makes a key and a valid signature from a seed, without a signer.
    ///
    /// The hash does not cover the key, so this picks a commitment, follows the challenge, walks on
    /// at random and calls the last curve the key. Nobody knows its secret. With `turn_after`, the
    /// response backtracks after that block, and the signature is invalid.
    pub fn key_last(
        &self,
        seed: &[u8],
        message: &[u8],
        turn_after: Option<u32>,
        key: &mut [u8],
        signature: &mut [u8],
    ) -> Checked {
        let field = four_word_field(self.0.family).ok_or(Rejection::DifferentPrimes)?;
        self.key_last_in(field, seed, message, turn_after, key, signature)
    }

    /// [`Self::key_last`] for a prime with as many words as `P`.
    pub fn key_last_sized<P: Prime>(
        &self,
        seed: &[u8],
        message: &[u8],
        key: &mut [u8],
        signature: &mut [u8],
    ) -> Checked {
        let field = AnyPrime::<P, _>::new(self.modulus(), pqseal_cpu::Portable)
            .ok_or(Rejection::DifferentPrimes)?;
        self.key_last_in(field, seed, message, None, key, signature)
    }

    fn key_last_in<F: Field>(
        &self,
        field: F,
        seed: &[u8],
        message: &[u8],
        turn_after: Option<u32>,
        key: &mut [u8],
        signature: &mut [u8],
    ) -> Checked {
        let (family, mut random) = (self.0.family, Shake256::new(Backend::best()));
        random.absorb(seed);
        let mut random = random.finish();
        // Returns a random block from `curve`, and moves `curve` to its end.
        let mut step = |curve: &mut Curve<F>, backwards: bool| loop {
            let mut bytes = [0; 48];
            random.read(&mut bytes);
            let x = Fp2::decode_vartime(field, &bytes).ok_or(Rejection::FieldRange)?;
            // Only a square x can be above (0, 0).
            if curve.has_x_vartime(&x) && x.is_square_vartime() == backwards {
                let generator = family.clear(curve, &Point::affine(x), family.block());
                let block = Block {
                    reversed: true,
                    ..Block::forward(0, curve, generator)
                };
                if let Ok(quotient) = block.walk(family, &mut []) {
                    *curve = quotient.codomain.to_curve_vartime();
                    return Ok::<_, Rejection>(block);
                }
            }
        };

        // A = 6 is supersingular for every p ≡ 3 mod 4.
        let mut curve = Curve::new(Fp2::small(field, 6, 0));
        step(&mut curve, false)?;
        let mut blocks = [step(&mut curve, false)?; MAX_BLOCKS];
        let models = Models::of(&curve)?;
        let commitment = models.normal_form(family)?;
        let mut hash = challenge::start_hash(family, Backend::best(), &models.j);
        hash.absorb(message);
        let hashed = challenge::kernel(family, &commitment, &hash, true)?;
        curve = walk(&commitment.curve, family.degree, &mut [hashed], true)?.to_curve_vartime();
        let blocks = &mut blocks[..family.blocks as usize];
        for (index, block) in blocks.iter_mut().enumerate().rev() {
            *block = step(&mut curve, turn_after == Some(index as u32))?;
        }
        let mut path = Path::new(family, Models::of(&curve)?.normal_form(family)?.curve);
        blocks.iter().try_for_each(|block| path.append(block))?;
        write(
            &self.0,
            &path,
            None,
            &commitment.curve,
            &hashed,
            key,
            signature,
        )
    }
}

/// A key and a valid signature in any format: see [`Experiment::key_last`].
// A release build compiles it only if it is called; the tests compile it once, and optimised.
#[cfg_attr(not(debug_assertions), inline)]
pub fn key_last(
    format: &Format,
    seed: &[u8],
    message: &[u8],
    key: &mut [u8],
    signature: &mut [u8],
) -> Checked {
    let format = Experiment::from(format);
    match key.len() {
        96 => format.key_last_sized::<primes::P47441>(seed, message, key, signature),
        128 => format.key_last_sized::<primes::P318233>(seed, message, key, signature),
        _ => format.key_last(seed, message, None, key, signature),
    }
}
