//! The table. The schemes come from their list, and a crate of kernels joins with a module.

mod bigint;
mod cpu;
mod isogeny;
mod lattice;
mod planted;
mod q12289;
mod q8380417;
mod quaternion;
mod schemes;
#[cfg(feature = "sqisign-sign")]
mod sqisign;
mod xof;

use crate::Table;

/// Every row that this CPU can run.
pub fn table() -> Table {
    let mut table = Table::default();

    cpu::add(&mut table);
    isogeny::add(&mut table);
    xof::add(&mut table);
    q8380417::add(&mut table);
    q12289::add(&mut table);
    bigint::add(&mut table);
    lattice::add(&mut table);
    quaternion::add(&mut table);

    macro_rules! add {
        (@standard $s:ty) => {
            table.signer::<$s>();
            table.key_files::<$s>();
            table.other_forms::<$s>();
        };
        (@hybrid $s:ty) => { table.hybrid::<$s>() };
        (@streaming $s:ty) => { table.signer::<$s>() };
        (@round3 $s:ty) => {
            #[cfg(feature = "sqisign-sign")]
            sqisign::add::<$s>(&mut table);
        };
        // Its signer takes variable time.
        (@$one_dim:ident $s:ty) => {};
        ($($kind:ident $feature:literal $name:literal $id:ident $scheme:ty;)+) => {
            $(add!(@$kind $scheme);)+
        };
    }
    pqseal::with_schemes!(add);
    #[cfg(feature = "sqisign-sign")]
    sqisign::add_samples(&mut table);
    // A thread of musl has 128 KiB.
    table.limit_stack("ml-dsa", 112);
    table.limit_stack("eaglesign", 72);

    // Last, so that Valgrind's log starts with the real findings.
    planted::add(&mut table);
    table
}
