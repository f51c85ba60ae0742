//! Stops at each division of the program, and shows its operands to the observer.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::ptr;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pqseal_listing::Place;

use super::observer::{self, mix};
use super::own_stack::TRAP_FLAG;
use super::process::{self, LISTING};

const BREAKPOINT: u8 = 0xCC;

struct Division {
    address: usize,
    first_byte: u8,
    operands: Option<Vec<(Place, usize)>>,
}

static DIVISIONS: LazyLock<Vec<Division>> = LazyLock::new(|| {
    let code = process::program().flat_map(|range| LISTING.within(range));
    let divisions = code.filter(|instruction| instruction.divides());
    Vec::from_iter(divisions.map(|instruction| Division {
        address: instruction.address,
        // SAFETY: the program's code is readable.
        first_byte: unsafe { *ptr::with_exposed_provenance(instruction.address) },
        operands: instruction.operands(),
    }))
});

/// The division that is taking its one step, or zero.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// From then on only one thread may run, and nothing may be traced.
pub fn set_breakpoints() {
    observer::install_handler(on_trap);
    process::make_code_writable();
    for division in DIVISIONS.iter() {
        patch(division.address, BREAKPOINT);
    }
}

fn patch(address: usize, byte: u8) {
    // SAFETY: the code is writable, and `on_trap` runs the instruction that a breakpoint replaces.
    unsafe { ptr::with_exposed_provenance_mut::<u8>(address).write_volatile(byte) };
}

/// It must not divide, as an iterator may at opt-level `z`.
extern "C" fn on_trap(_: c_int, _: &libc::siginfo_t, context: &mut libc::ucontext_t) {
    let registers = &mut context.uc_mcontext.gregs;
    registers[libc::REG_EFL as usize] ^= TRAP_FLAG;
    let finished = RUNNING.swap(0, Relaxed);
    if finished != 0 {
        return patch(finished, BREAKPOINT);
    }
    registers[libc::REG_RIP as usize] -= 1;
    let code = registers[libc::REG_RIP as usize] as usize;
    let index = DIVISIONS.binary_search_by_key(&code, |division| division.address);
    let division = &DIVISIONS[index.expect("only a division has a breakpoint")];
    let digest = division.operands.as_ref().map(|operands| {
        let mut digest = 0;
        for &(place, size) in operands {
            let value = read(place, &context.uc_mcontext, size);
            digest = mix(mix(digest, value as u64), (value >> 64) as u64);
        }
        digest
    });
    observer::note_division(code, digest);
    patch(code, division.first_byte);
    RUNNING.store(code, Relaxed);
}

fn read(place: Place, context: &libc::mcontext_t, size: usize) -> u128 {
    let start: *const u8 = match place {
        Place::Register(index) => ptr::from_ref(&context.gregs[index]).cast(),
        // SAFETY: the kernel has saved the vector registers there.
        Place::Vector(index) => ptr::from_ref(unsafe { &(*context.fpregs)._xmm[index] }).cast(),
        Place::Memory {
            offset,
            base,
            index,
            scale,
        } => {
            let value = |register: Option<usize>| register.map_or(0, |i| context.gregs[i] as usize);
            let scaled = value(index).wrapping_mul(scale);
            ptr::with_exposed_provenance(offset.wrapping_add(value(base)).wrapping_add(scaled))
        }
    };
    let mut bytes = [0; 16];
    // SAFETY: they lie in a saved register, or the instruction is about to read them.
    unsafe { bytes.as_mut_ptr().copy_from(start, size) };
    u128::from_le_bytes(bytes)
}
