//! One attempt at each operation. `None` is a failed step.

use alloc::vec::Vec;

use pqseal_cpu::Backend;
use pqseal_isogeny::{Field, Point};
use pqseal_quaternion::klpt::CyclicIdeal;
use pqseal_sqisign_verify::one_dim::signing::{Challenge, change_model, write_public_key};
#[cfg(test)]
use pqseal_testkit::faults;
use rand_core::CryptoRng;

use super::frame::Frame;
use super::key::SecretKey;
use super::numbers::{moved_curve, moved_point, product_of, to_integer};
use super::plan::{self, OddIsogeny, Position};
use super::setting::Setting;
use super::walker::Walker;
use crate::message::Message;

/// Walks to try in the quaternions alone. One fails if it meets a curve very near to E0.
const WALKS: u32 = 8;

/// The operations, whatever the backend of the field.
pub trait Curves {
    fn generate(&self, rng: &mut dyn CryptoRng, public: &mut [u8]) -> Option<SecretKey>;

    fn validate(&self, key: &SecretKey, rng: &mut dyn CryptoRng, public: &mut [u8]) -> Option<()>;

    fn sign(
        &self,
        key: &SecretKey,
        message: &Message<'_>,
        rng: &mut dyn CryptoRng,
        signature: &mut [u8],
    ) -> Option<()>;
}

/// With ADX, each prime listed here has code of its own. One portable copy serves every prime.
pub fn with_curves<R>(
    backend: Backend,
    setting: &Setting,
    work: &mut dyn FnMut(&dyn Curves) -> R,
) -> R {
    // The unit tests would compile each of them anew.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(test)))]
    if let Some(adx) = backend.adx() {
        use pqseal_isogeny::{Gf, Prime, primes};
        macro_rules! tuned {
            ($($prime:ident),+) => {$(
                if setting.degrees.modulus == primes::$prime::MODULUS {
                    return work(&On(setting, backend, Gf::<primes::$prime, _>::new(adx)));
                }
            )+};
        }
        tuned!(P1973, P7, P4, P248);
    }
    work(&On(setting, backend, setting.field))
}

struct On<'a, F>(&'a Setting, Backend, F);

impl<F: Field> On<'_, F> {
    /// Follows the walk of a key with the first `groups` of the torsion, and writes the public key.
    fn reach(&self, key: &SecretKey, groups: usize, public: &mut [u8]) -> Option<Walker<'_, F>> {
        let &Self(setting, _, field) = self;
        let mut walker = Walker::new(setting, field, groups)?;
        for &x in &key.kernels {
            walker.step(&moved_point(field, &Point::affine(x)))?;
        }
        let curve = moved_curve(setting.field, &walker.curve);
        write_public_key(setting.format, &curve, public).ok()?;
        Some(walker)
    }

    /// Commits and hashes. Returns the challenge, and the ideal of both isogenies from E0.
    fn commit(
        &self,
        message: &Message<'_>,
        rng: &mut dyn CryptoRng,
    ) -> Option<(Challenge, CyclicIdeal)> {
        let &Self(setting, backend, field) = self;
        let (order, degree) = (&setting.order, setting.commitment());
        let commitment =
            (setting.odd_action).random_ideal_vartime(order, product_of(&degree), rng)?;
        let walker = Walker::new(setting, field, setting.groups_for(&degree))?;
        let start = Frame::on_origin(setting, field, setting.challenge())?;
        let end = walker.push(
            &OddIsogeny::new(setting, commitment.generator, degree)?,
            &start,
        )?;

        let curve = moved_curve(setting.field, &end.curve);
        #[cfg(test)]
        {
            let mut coefficient = [0; 64];
            curve.a().encode(&mut coefficient);
            faults::note_mask(0, &coefficient);
        }
        let challenge = Challenge::new(setting.format, backend, &curve, |hash| {
            message.reread(&mut |piece| hash.absorb(piece))
        })?;
        let mut kernel = [challenge.kernel];
        change_model(&challenge.curve, &curve, &mut kernel).ok()?;
        let preimage = end.coordinates(&start, &moved_point(field, &kernel[0]))?;
        let norm = to_integer(&setting.challenge().order());
        let hashed = (setting.even_action).ideal_vartime(order, preimage, norm, rng)?;
        Some((challenge, commitment.intersection(&hashed)))
    }
}

impl<F: Field> Curves for On<'_, F> {
    fn generate(&self, rng: &mut dyn CryptoRng, public: &mut [u8]) -> Option<SecretKey> {
        let &Self(setting, _, field) = self;
        let (order, degrees) = (&setting.order, &setting.degrees);
        let count = SecretKey::blocks(degrees);
        let (ideal, blocks) = (0..WALKS).find_map(|_| {
            let mut ideal = order.random_prime_ideal_vartime(SecretKey::norm_bits(degrees), rng)?;
            ideal.generator =
                order.key_klpt_vartime(&ideal, count * degrees.steps, degrees.steps, rng)?;
            // Every response starts with such an endomorphism.
            Position::of_key(&ideal).endomorphism(setting, rng)?;
            let blocks = plan::key_blocks(setting, ideal.generator.conjugate(), count, rng)?;
            Some((ideal, blocks))
        })?;

        let mut walker = Walker::new(setting, field, plan::groups(setting, &blocks))?;
        let first =
            walker.origin_point(plan::first_kernel(setting, ideal.generator.conjugate())?)?;
        walker.step(&first)?;
        let later = walker
            .follow(&blocks)?
            .into_iter()
            .map(|(_, kernel)| kernel);
        let kernels = [first].into_iter().chain(later);
        let kernels = kernels.map(|kernel| moved_point(setting.field, &kernel).to_affine_vartime());
        let key = SecretKey {
            ideal,
            kernels: kernels.collect::<Option<_>>()?,
        };
        self.reach(&key, 0, public).map(|_| key)
    }

    fn validate(&self, key: &SecretKey, rng: &mut dyn CryptoRng, public: &mut [u8]) -> Option<()> {
        let (_, theta) = Position::of_key(&key.ideal).endomorphism(self.0, rng)?;
        let walker = self.reach(key, theta.groups(self.0), public)?;
        walker.image_of_back(&theta).map(drop)
    }

    fn sign(
        &self,
        key: &SecretKey,
        message: &Message<'_>,
        rng: &mut dyn CryptoRng,
        signature: &mut [u8],
    ) -> Option<()> {
        let &Self(setting, backend, _) = self;
        let (format, length) = (
            setting.format,
            setting.degrees.blocks * setting.degrees.steps,
        );
        let (challenge, target) = self.commit(message, rng)?;
        #[cfg(test)]
        {
            let mut skipped = [0];
            faults::flip("the place in the random stream", &mut skipped, 7);
            rng.fill_bytes(&mut [0; 64][..skipped[0]]);
        }
        let blocks = (0..WALKS).find_map(|_| {
            let walk = (setting.order).signing_klpt_vartime(&key.ideal, &target, length, rng)?;
            plan::response_blocks(setting, &key.ideal, walk, rng)
        })?;

        let mut public = alloc::vec![0; format.key_len()];
        let mut walker = self.reach(key, plan::groups(setting, &blocks), &mut public)?;
        let response: Vec<_> = (walker.follow(&blocks)?.iter())
            .map(|(curve, kernel)| {
                (
                    moved_curve(setting.field, curve),
                    moved_point(setting.field, kernel),
                )
            })
            .collect();
        challenge.write_answer(format, &response, signature).ok()?;
        #[cfg(test)]
        {
            faults::flip("the response", signature, 8);
            // A second response reveals the key even if it answers the same challenge.
            faults::note_challenge(signature);
        }
        let mut check = format.start_on(backend, &public, signature).ok()?;
        message.reread(&mut |piece| check.update(piece))?;
        check.finish().ok()
    }
}
