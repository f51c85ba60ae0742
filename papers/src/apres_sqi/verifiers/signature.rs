//! The numbers in a compressed signature: section 4.1.

use pqseal_isogeny::Uint;
use pqseal_testkit::SeededRng;

use super::setting::{Order, Setting};
use crate::run::Result;

/// A kernel P + s·Q, or Q + s·P if `swap`.
#[derive(Clone, Copy)]
pub struct Slope {
    pub s: Uint,
    pub swap: bool,
}

pub struct Signature {
    /// One for each block. Only the first may swap.
    pub response: Vec<Slope>,
    /// The dual of the challenge, on a basis of its whole degree.
    pub dual: Uint,
    /// The same as round 1 writes it: its parts of degree 2^a and 3^g.
    pub dual_parts: [Slope; 2],
    pub r: Uint,
}

impl Signature {
    pub fn random(setting: &Setting, rng: &mut SeededRng) -> Self {
        let mut slope = |order: Order| Slope {
            s: Uint::from_le_bytes(&rng.array::<40>()).rem_vartime(&order.value()),
            swap: false,
        };
        let challenge = setting.challenge;
        Self {
            response: setting
                .blocks()
                .map(Order::two_power)
                .map(&mut slope)
                .collect(),
            dual: slope(challenge).s,
            dual_parts: challenge.parts().map(&mut slope),
            r: slope(challenge).s,
        }
    }

    /// Reads the bytes of `round1-lvl1`, which serve only round 1's verifiers.
    pub fn from_round1(mut bytes: &[u8]) -> Result<Self> {
        let mut next = |len: usize| {
            let field = bytes.split_off(..len).ok_or("the signature is too short");
            field.map(Uint::from_le_bytes)
        };
        let mut response = Vec::new();
        for _ in 0..14 {
            response.push(Slope {
                s: next(10)?,
                swap: false,
            });
        }
        response[0].swap = !next(1)?.bit(0);
        let (r, select) = (next(17)?, next(1)?);
        let part = |s, bit| Slope {
            s,
            swap: !select.bit(bit),
        };
        let dual_parts = [part(next(10)?, 0), part(next(8)?, 1)];
        Ok(Self {
            response,
            dual: Uint::new(0),
            dual_parts,
            r,
        })
    }
}
