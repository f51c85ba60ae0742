//! All that the signer knows about a format and its prime before it sees a key.

use alloc::vec::Vec;

use pqseal_cpu::Portable;
use pqseal_cpu::array::Mapped;
use pqseal_isogeny::extension::Pairing;
use pqseal_quaternion::klpt::{Action, Integer, StandardOrder};
use pqseal_sqisign_verify::one_dim::Format;
use pqseal_sqisign_verify::one_dim::signing::{Base, Degrees};

use super::numbers::{power_of_two, product_of, to_integer};
use super::tables::{Table, unhex};

pub struct Setting {
    pub format: &'static Format,
    pub degrees: Degrees,
    pub field: Base,
    pub table: &'static Table,
    pub order: StandardOrder,
    /// The prime factors of T, in the order of their use.
    pub primes: Vec<u32>,
    /// On the T-torsion.
    pub odd_action: Action,
    /// On the torsion of the blocks and of the challenge.
    pub even_action: Action,
}

impl Setting {
    pub fn new(format: &'static Format) -> Option<Self> {
        let degrees = Degrees::of(format);
        let table = Table::of(degrees.modulus)?;
        let primes: Vec<_> = table.factors.iter().map(|(prime, _)| *prime).collect();
        let action = |text: [&str; 2], order| {
            Action::new(
                text.mapped(|x| Integer::from_le_bytes(&unhex(x), false)),
                order,
            )
        };
        Some(Self {
            format,
            degrees,
            field: Base::new(degrees.modulus, Portable)?,
            table,
            order: StandardOrder::new(to_integer(degrees.modulus.prime())).ok()?,
            odd_action: action(table.odd_action, product_of(&primes)),
            // The coordinates have the right parity as they are.
            even_action: action(table.even_action, Integer::ZERO),
            primes,
        })
    }

    /// The degree of a block.
    pub fn block(&self) -> Integer {
        power_of_two(self.degrees.steps)
    }

    /// The pairing whose order is the degree of the challenge.
    pub fn challenge(&self) -> Pairing {
        let Degrees { twos, threes, .. } = self.degrees;
        Pairing { twos, threes }
    }

    /// The degree of the commitment: above p, and coprime to that of the challenge.
    pub fn commitment(&self) -> Vec<u32> {
        let mut degree = Vec::new();
        for &prime in &self.primes {
            if (prime != 3 || self.degrees.threes == 0) && product_of(&degree) < self.order.p() {
                degree.push(prime);
            }
        }
        degree
    }

    /// How many groups of the table, from the first, an isogeny of this degree needs.
    pub fn groups_for(&self, degree: &[u32]) -> usize {
        let used = (self.table.factors.iter()).filter(|(prime, _)| degree.contains(prime));
        used.map(|(_, group)| group + 1).max().unwrap_or(0)
    }
}
