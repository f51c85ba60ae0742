//! The one-dimensional signer and the layers that only it uses, in one binary to compile them once.
#![cfg(feature = "one-dim")]

#[path = "../../examples/apres_tables/choice.rs"]
mod choice;
mod extension;
mod keys;
mod klpt;
mod signing;
#[path = "../../examples/apres_tables/table.rs"]
mod table;
mod tables;

use pqseal_cpu::Portable;
use pqseal_sqisign_verify::one_dim::signing::{Base, Degrees};
use pqseal_sqisign_verify::one_dim::{self, Format};

/// One format on each prime.
static FORMATS: [&Format; 4] = [
    &one_dim::ROUND1_LVL1,
    &one_dim::P7_SEEDED,
    &one_dim::P4_UNCOMPRESSED,
    &one_dim::P248_SMART,
];

fn field_of(format: &Format) -> Base {
    Base::new(Degrees::of(format).modulus, Portable).unwrap()
}
