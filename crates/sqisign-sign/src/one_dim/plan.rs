//! The quaternion half of translating an ideal of norm 2^e, one block at a time (Algorithm 5 of
//! ePrint 2022/234). It all comes before the first isogeny, so a failure is cheap.
//!
//! On each curve the signer knows a point Q whose group leads back. An endomorphism θ of odd trace
//! makes (Q, θ(Q)) a basis, on which the next kernel has known coordinates. The degree of θ divides
//! T², so θ is one isogeny of degree dividing T followed by the dual of another.
//!
//! No other order than O0 appears. The curve is the end of an isogeny φ from E0 of prime degree,
//! which is never computed, and every kernel on the curve is named by its preimage under φ.

use alloc::vec::Vec;

use pqseal_isogeny::Uint;
use pqseal_quaternion::klpt::{Coordinates, CyclicIdeal, Integer, Quaternion};
use rand_core::CryptoRng;

use super::numbers::{power_of_two, product_of, to_uint};
use super::setting::Setting;

/// The degree of θ is at least 2^`MARGIN`·p·N³, for an ideal of norm N.
const MARGIN: u32 = 7;
/// Ideals of prime norm to try for one curve.
const IDEALS: u32 = 16;

/// An isogeny of degree dividing T, whose kernel is P + slope·(Q + shear·P) on the carried basis.
pub struct OddIsogeny {
    pub degree: Vec<u32>,
    pub shear: u32,
    pub slope: Uint,
}

/// θ, as the first of `halves` followed by the dual of the second.
pub struct Endomorphism {
    pub halves: [OddIsogeny; 2],
    pub trace: Integer,
}

/// The kernel c·Q + d·θ(Q).
pub struct Block {
    pub theta: Endomorphism,
    pub coefficients: [Integer; 2],
}

/// A curve at the end of a walk from E0.
pub struct Position {
    /// The ideal of φ. Its generator also has the kernel φ^−1(Q).
    ideal: CyclicIdeal,
    /// The carried basis is a multiple of φ∘`offset` on the basis of the table.
    offset: Quaternion,
}

impl OddIsogeny {
    /// The isogeny whose kernel is that of `element`, on the basis of the table.
    pub fn new(setting: &Setting, element: Quaternion, degree: Vec<u32>) -> Option<Self> {
        let (shear, slope) = setting.odd_action.slope_vartime(&CyclicIdeal {
            generator: element,
            norm: product_of(&degree),
        })?;
        Some(Self {
            degree,
            shear,
            slope: to_uint(slope),
        })
    }
}

impl Endomorphism {
    /// How many groups of the table it needs.
    pub fn groups(&self, setting: &Setting) -> usize {
        setting.groups_for(&self.halves[0].degree)
    }
}

/// The kernel of the first block of the walk that `element` generates.
pub fn first_kernel(setting: &Setting, element: Quaternion) -> Option<Coordinates> {
    setting.even_action.kernel_vartime(&CyclicIdeal {
        generator: element,
        norm: setting.block(),
    })
}

impl Position {
    /// E0.
    fn origin() -> Self {
        let one = Quaternion::gaussian(1.into(), Integer::ZERO);
        let ideal = CyclicIdeal {
            generator: one,
            norm: 1.into(),
        };
        Self { ideal, offset: one }
    }

    /// The curve of a secret key.
    pub fn of_key(ideal: &CyclicIdeal) -> Self {
        Self {
            ideal: *ideal,
            offset: ideal.generator.conjugate(),
        }
    }

    /// θ of the least degree that the search can find. The halves have one degree, but for one
    /// prime that the second may lack. That choice also changes the Legendre symbol.
    pub fn endomorphism(
        &self,
        setting: &Setting,
        rng: &mut dyn CryptoRng,
    ) -> Option<(Quaternion, Endomorphism)> {
        let (order, n) = (&setting.order, self.ideal.norm);
        let least = (order.p() * n * n * n) << MARGIN;
        let prefixes = (1..=setting.primes.len()).map(|len| &setting.primes[..len]);
        let long_enough = prefixes.filter_map(|first| {
            let half = product_of(first);
            (half * half > least).then_some((first, half))
        });
        long_enough.take(3).find_map(|(first, half)| {
            let mut omissions = (0..first.len()).rev().map(Some).chain([None]);
            let (theta, second) = omissions.find_map(|omitted| {
                let mut second = first.to_vec();
                if let Some(index) = omitted {
                    second.remove(index);
                }
                let norm = Some(half * product_of(&second)).filter(|&norm| norm > least)?;
                Some((
                    order.eichler_element_vartime(&self.ideal, norm, rng)?,
                    second,
                ))
            })?;
            let half = |element: Quaternion, degree| {
                OddIsogeny::new(setting, order.mul(&element, &self.offset), degree)
            };
            let halves = [
                half(theta, first.to_vec())?,
                half(theta.conjugate(), second)?,
            ];
            let trace = theta.doubled()[0];
            Some((theta, Endomorphism { halves, trace }))
        })
    }

    /// The first block of the walk that `rest` generates.
    fn block(&self, setting: &Setting, rest: Quaternion, rng: &mut dyn CryptoRng) -> Option<Block> {
        let (element, theta) = self.endomorphism(setting, rng)?;
        let back = first_kernel(setting, self.ideal.generator)?;
        let turned = setting.even_action.apply(&element, back, setting.block());
        let onward = first_kernel(setting, rest)?;
        // Cramer's rule. The determinant is odd, so it need not be divided out.
        let cross = |a: Coordinates, b: Coordinates| (a[0] * b[1] - a[1] * b[0]) % setting.block();
        Some(Block {
            theta,
            coefficients: [cross(onward, turned), cross(back, onward)],
        })
    }

    /// Every block but the first of the walk from here, of `count` blocks, that `rest` generates.
    fn later_blocks(
        mut self,
        setting: &Setting,
        mut rest: Quaternion,
        count: u32,
        rng: &mut dyn CryptoRng,
    ) -> Option<Vec<Block>> {
        let (order, steps) = (&setting.order, setting.degrees.steps);
        let odd_order = product_of(&setting.primes);
        let plan = |left: u32| {
            let step = CyclicIdeal {
                generator: rest % setting.block(),
                norm: setting.block(),
            };
            let onward = self.ideal.intersection(&step);
            #[cfg(feature = "testing")]
            pqseal_quaternion::klpt::tally::Reduced::Block.note(&onward);
            let reduced = onward.reduce_vartime(order)?;
            let block;
            (block, self, rest) = (0..IDEALS).find_map(|_| {
                // The generator is the new φ, then the way back over the block and the old φ.
                let ideal = reduced.prime_equivalent_vartime(rng)?;
                let offset = order.mul(&ideal.generator.conjugate(), &self.offset) % odd_order;
                let next = Self { ideal, offset };
                let rest = order.mul(&rest, &ideal.generator) >> steps;
                let rest = rest % power_of_two(left * steps);
                Some((next.block(setting, rest, rng)?, next, rest))
            })?;
            Some(block)
        };
        (1..count).rev().map(plan).collect()
    }
}

/// The blocks of a key's walk, after the first: on E0 the action on every point is known.
pub fn key_blocks(
    setting: &Setting,
    walk: Quaternion,
    count: u32,
    rng: &mut dyn CryptoRng,
) -> Option<Vec<Block>> {
    Position::origin().later_blocks(setting, walk, count, rng)
}

/// The blocks of a response.
pub fn response_blocks(
    setting: &Setting,
    secret: &CyclicIdeal,
    walk: Quaternion,
    rng: &mut dyn CryptoRng,
) -> Option<Vec<Block>> {
    let start = Position::of_key(secret);
    let first = start.block(setting, walk, rng)?;
    let mut blocks = start.later_blocks(setting, walk, setting.degrees.blocks, rng)?;
    blocks.insert(0, first);
    Some(blocks)
}

/// How many groups of the table these blocks need.
pub fn groups(setting: &Setting, blocks: &[Block]) -> usize {
    let needs = blocks.iter().map(|block| block.theta.groups(setting));
    needs.max().unwrap_or(0)
}
