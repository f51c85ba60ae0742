//! The three norm equations, after De Feo, Leroux, Longa and Wesolowski (ePrint 2022/234).
//!
//! An element ends the isogeny of its left factor and begins with that of its right factor. Two
//! walks of even degree join without backtracking exactly if their product is not twice an element.

use pqseal_cpu::array::{Mapped, from_fn};
use rand_core::CryptoRng;

use super::approximation::{Residue, completions};
use super::primes::{is_inert_prime, two_squares};
use super::{CyclicIdeal, Integer, Quaternion, StandardOrder};

/// About one try in 200 gives an element, or a prime.
const TRIES: u32 = 1 << 13;
/// One first factor of KLPT in six leads on.
const FIRST_FACTORS: u32 = 48;
/// The norm of the first factor of KLPT is about 2^`ROOM`·p, which leaves some hundreds of them.
const ROOM: u32 = 10;

impl StandardOrder {
    /// A random element of this `norm`, which is a few bits above p or more, with its variants.
    fn represent(
        &self,
        norm: Integer,
        rng: &mut dyn CryptoRng,
    ) -> Option<impl Iterator<Item = Quaternion> + use<>> {
        let reach = (norm << 1).over(self.p).sqrt();
        (0..TRIES).find_map(|_| {
            let [z, w] = from_fn(|_| Integer::random_below(reach << 1, rng) - reach);
            let pair = two_squares((norm << 2) - self.p * (z * z + w * w))?;
            Some(completions(pair, [z, w], rng))
        })
    }

    /// The power of 2 in the norm of the first factor, for an ideal of norm `n`.
    fn first_length(&self, n: Integer) -> u32 {
        (self.p.bits() + ROOM).saturating_sub(n.bits())
    }

    /// A uniform ideal whose norm is a uniform prime of `bits` > 11 bits that is 3 modulo 4.
    pub fn random_prime_ideal_vartime(
        &self,
        bits: u32,
        rng: &mut dyn CryptoRng,
    ) -> Option<CyclicIdeal> {
        let least = Integer::from(1) << bits.checked_sub(1)?;
        let candidate = |_| least + (Integer::random_below(least >> 2, rng) << 2) + 3.into();
        let norm = (0..TRIES).map(candidate).find(|&n| is_inert_prime(n))?;
        let gamma = self
            .represent(norm << self.first_length(norm), rng)?
            .next()?;
        let generator = self.mul(&gamma, &random_gaussian(norm, rng)) % norm;
        CyclicIdeal::of_prime_norm_vartime(self, generator, norm)
    }

    /// An element ν = γ·μ of the `ideal` of prime norm N, with the norm N·2^`length`, for which
    /// `left`·ν·`right` is not even. γ has the norm N·2^`first`.
    /// `eichler` is an ideal I and a δ with ν·δ to be in Z + I.
    fn klpt(
        &self,
        ideal: &CyclicIdeal,
        [first, length]: [u32; 2],
        [left, right]: [&Quaternion; 2],
        eichler: Option<(&CyclicIdeal, &Quaternion)>,
        rng: &mut dyn CryptoRng,
    ) -> Option<Quaternion> {
        let one = Quaternion::basis()[0];
        let norm = Integer::from(1) << length.checked_sub(first)?;
        (0..FIRST_FACTORS).find_map(|_| {
            self.represent(ideal.norm << first, rng)?
                .filter(|gamma| !self.product_is_even(&[left, gamma]))
                .find_map(|gamma| {
                    let mut residue = Residue::new(self, ideal, [&gamma, &one], norm)?;
                    if let Some((secret, delta)) = eichler {
                        residue =
                            residue.and(&Residue::new(self, secret, [&gamma, delta], norm)?)?;
                    }
                    let accept = |mu: &_| !self.product_is_even(&[left, &gamma, mu, right]);
                    Some(self.mul(&gamma, &residue.lift(self, norm, false, &accept, rng)?))
                })
        })
    }

    /// KLPT for key generation: an element of the `ideal` of prime norm N whose norm is
    /// N·2^`length`. Its conjugate generates a walk from E0 that does not start with the loop 1 + i.
    ///
    /// The length must be about 2·log p + 2·log N + 20 or more. The walk is meant to be cut into
    /// pieces of `block` steps, and the curves at the cuts suit the Eichler equation if they can.
    pub fn key_klpt_vartime(
        &self,
        ideal: &CyclicIdeal,
        length: u32,
        block: u32,
        rng: &mut dyn CryptoRng,
    ) -> Option<Quaternion> {
        // After the steps of γ, the walk is only an N-isogeny away from E0. That curve has a small
        // prime norm, but its neighbours have none, so it should be on a cut or far from any.
        let least = self.first_length(ideal.norm);
        let most = length.checked_sub(self.p.bits() + 3 * ideal.norm.bits() + ROOM)?;
        let first = (least..=most).max_by_key(|first| match first % block.max(1) {
            0 => block,
            past => past.min(block - past),
        })?;
        let ends = [1, 0].mapped(|im| Quaternion::gaussian(1.into(), im.into()));
        self.klpt(ideal, [first, length], ends.each_ref(), None, rng)
    }

    /// KLPT for signing: a β for which O0·β + O0·2^`length`, pushed through the `secret` ideal of
    /// prime norm N, leads to the curve of `target`.
    ///
    /// The walk does not start along the even part of the secret's generator, and does not end
    /// along that of the target. The length must be about 3·log p + 3·log N + 25 or more.
    pub fn signing_klpt_vartime(
        &self,
        secret: &CyclicIdeal,
        target: &CyclicIdeal,
        length: u32,
        rng: &mut dyn CryptoRng,
    ) -> Option<Quaternion> {
        #[cfg(feature = "testing")]
        super::tally::Reduced::Target.note(target);
        let reduced = target.reduce_vartime(self)?;
        (0..16).find_map(|_| {
            let near = reduced.prime_equivalent_vartime(rng)?;
            // The response must not show which isogeny it was made from. A random way t from the
            // key back to E0, and on to the target, gives a uniform class of the Eichler order.
            let (t, degree) = (0..TRIES).find_map(|_| {
                let turned = self.mul(&random_gaussian(secret.norm, rng), &secret.generator);
                let t = turned % secret.norm + Quaternion::random(2.into(), rng) * secret.norm;
                let degree = self.norm(&t).over(secret.norm);
                degree.is_odd().then_some((t, degree))
            })?;
            let onward = self.mul(&near.generator, &t);
            let parts = [(t, degree), (onward, near.norm)];
            let [back, on] = parts.mapped(|(generator, norm)| CyclicIdeal { generator, norm });
            let pulled_back = back.intersection(&on);
            #[cfg(feature = "testing")]
            super::tally::Reduced::PulledBack.note(&pulled_back);
            let small = pulled_back
                .reduce_vartime(self)?
                .prime_equivalent_vartime(rng)?;

            let delta = small.generator.conjugate();
            let right = self.mul(&delta, &onward.conjugate());
            let ends = [&secret.generator, &right];
            let lengths = [self.first_length(small.norm), length];
            let nu = self.klpt(&small, lengths, ends, Some((secret, &delta)), rng)?;
            Some(self.mul(&nu, &delta).conjugate())
        })
    }

    /// An element of Z + `ideal`, for an ideal of prime norm N, with this odd `norm` and an odd
    /// trace. It then maps no point of order 2 to itself or to 0, and no odd prime divides it.
    ///
    /// Half of all norms have none. The others usually succeed from 2^7·p·N³ upwards.
    pub fn eichler_element_vartime(
        &self,
        ideal: &CyclicIdeal,
        norm: Integer,
        rng: &mut dyn CryptoRng,
    ) -> Option<Quaternion> {
        let one = &Quaternion::basis()[0];
        Residue::new(self, ideal, [one, one], norm)?.lift(self, norm, true, &|_| true, rng)
    }
}

/// The units of Z\[i\]/N permute the N + 1 ideals of norm N transitively.
fn random_gaussian(modulus: Integer, rng: &mut dyn CryptoRng) -> Quaternion {
    let [re, im] = from_fn(|_| Integer::random_below(modulus, rng));
    Quaternion::gaussian(re, im)
}
