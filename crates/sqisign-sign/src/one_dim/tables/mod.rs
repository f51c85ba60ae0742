//! The torsion of E0: y² = x³ + x that each prime signs with.
//!
//! The example `apres_tables` writes the file of each prime.

#[rustfmt::skip]
mod p1973;
#[rustfmt::skip]
mod p248;
#[rustfmt::skip]
mod p4;
#[rustfmt::skip]
mod p7;
mod table;

use pqseal_isogeny::primes::{P4, P7, P248, P1973};
use pqseal_isogeny::{Modulus, Prime};

use self::table::Group;
pub use self::table::{Table, unhex};

static TABLES: &[(&Modulus, &Table)] = &[
    (P1973::MODULUS, &p1973::TABLE),
    (P7::MODULUS, &p7::TABLE),
    (P4::MODULUS, &p4::TABLE),
    (P248::MODULUS, &p248::TABLE),
];

impl Table {
    /// The table of this prime, if it has one.
    pub fn of(modulus: &Modulus) -> Option<&'static Self> {
        let row = TABLES.iter().find(|(prime, _)| *prime == modulus);
        row.map(|(_, table)| *table)
    }
}
