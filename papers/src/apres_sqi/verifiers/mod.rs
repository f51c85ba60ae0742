//! The seven verifiers that the paper compares, on any prime, in a field that counts.
//!
//! They serve only to be counted. Like the paper's, they get random scalars: every isogeny is
//! computed and its kernel's order is checked, and the last comparison fails at no other cost.

mod apres;
mod curves;
mod projective;
mod round1;
mod setting;
mod signature;

use pqseal_testkit::SeededRng;

pub use self::apres::Apres;
pub use self::round1::Round1;
pub use self::setting::{Mean, Setting};
pub use self::signature::Signature;
use crate::run::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Verifier {
    Round1(Round1),
    Compressed(Apres),
    Uncompressed,
}

impl Verifier {
    pub const NIST: Self = Self::Round1(Round1::Nist);
    pub const SHIFTED: Self = Self::Round1(Round1::Shifted);
    pub const LWXZ: Self = Self::Round1(Round1::Lwxz);
    pub const PUSHED: Self = Self::compressed(true, false);
    pub const PUSHED_SEEDED: Self = Self::compressed(true, true);
    pub const SAMPLED: Self = Self::compressed(false, false);
    pub const SEEDED: Self = Self::compressed(false, true);

    const fn compressed(pushes: bool, seeded: bool) -> Self {
        Self::Compressed(Apres { pushes, seeded })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Round1(Round1::Nist) => "round 1",
            Self::Round1(Round1::Shifted) => "round 1, from a random x",
            Self::Round1(Round1::Lwxz) => "LWXZ",
            Self::Compressed(Apres { pushes, seeded }) => match (pushes, seeded) {
                (true, false) => "Q pushed, unseeded",
                (true, true) => "Q pushed, P seeded",
                (false, false) => "Q sampled, unseeded",
                (false, true) => "P and Q seeded",
            },
            Self::Uncompressed => "uncompressed",
        }
    }

    /// Thousands of products, over keys and scalars that are the same for every verifier.
    pub fn cost(self, setting: &Setting, samples: impl Iterator<Item = u16>) -> Result<Mean> {
        let one = |sample: u16| {
            let mut rng = SeededRng::new(sample.to_le_bytes());
            let key = setting.random_curve(&mut rng)?;
            let signature = Signature::random(setting, &mut rng);
            let (accepted, cost) = setting.count(|| match self {
                Self::Round1(code) => code.verify(setting, &key, b"", &signature),
                Self::Compressed(variant) => variant.verify(setting, &key, b"", &signature),
                Self::Uncompressed => apres::verify_uncompressed(setting, &key, b"", &signature),
            });
            if accepted? {
                return Err(format!("{} accepted random scalars", self.name()).into());
            }
            Ok(cost)
        };
        samples.map(one).collect()
    }
}
