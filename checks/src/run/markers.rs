//! Turns the markers that `declassify` leaves for Valgrind into calls of the observer.
//!
//! A breakpoint would be simpler, but a sampler passes thousands of markers and a trap is slow.
#![allow(unsafe_code)]

use std::arch::naked_asm;
use std::ptr;

use super::observer::on_marker;
use super::process::{self, LISTING};

/// A marker is four rotations of four bytes, then this. It may change rdx and the flags.
const LAST: &str = "xchg   %rbx,%rbx";
const ROTATIONS_LEN: usize = 16;
/// `cs lea rdx, [rip + 11]`, which is the marker's end. The prefix puts the jump that follows at
/// the start of a rotation, where the listing has an instruction.
const LOAD_RETURN: [u8; 8] = [0x2E, 0x48, 0x8D, 0x15, 11, 0, 0, 0];
const JUMP: u8 = 0xE9;

/// The row's stack pointer, then from byte 64 its vector registers, and at the top a stack.
#[repr(align(64))]
struct Scratch(#[allow(dead_code)] [u8; 1 << 16]);
static mut SCRATCH: Scratch = Scratch([0; _]);

/// Calls [`on_marker`] without single steps, and changes no register and nothing on the stack.
#[unsafe(naked)]
extern "C" fn detour() {
    naked_asm!(
        "mov [rip + {scratch}], rsp", "lea rsp, [rip + {scratch} + {size}]",
        "pushfq", "push 0", "popfq",
        ".irp r, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11", r"push \r", ".endr",
        "mov rdi, rax", "mov rsi, rdx",
        "mov eax, {vectors}", "xor edx, edx", "xsave [rip + {scratch} + 64]",
        "call {on_marker}",
        "mov eax, {vectors}", "xor edx, edx", "xrstor [rip + {scratch} + 64]",
        ".irp r, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax", r"pop \r", ".endr",
        "popfq", "mov rsp, [rip + {scratch}]", "jmp rdx",
        scratch = sym SCRATCH, size = const size_of::<Scratch>(), on_marker = sym on_marker,
        // SSE, AVX, and the three parts of AVX-512.
        vectors = const 0b1110_0110,
    )
}

/// Rewrites every marker. From then on only one thread may run rows.
pub fn redirect() {
    assert!(is_x86_feature_detected!("xsave"), "this check needs XSAVE");
    process::make_code_writable();
    let code = process::program().flat_map(|range| LISTING.within(range));
    for last in code.filter(|instruction| instruction.text == LAST) {
        let start = last.address - ROTATIONS_LEN;
        let after_jump = start + LOAD_RETURN.len() + 5;
        let distance = (detour as *const ()).addr().wrapping_sub(after_jump) as u32;
        let patch = [&LOAD_RETURN[..], &[JUMP], &distance.to_le_bytes()].concat();
        // SAFETY: the patch stays inside a marker and acts like one, and no other thread runs.
        unsafe {
            ptr::with_exposed_provenance_mut::<u8>(start).copy_from(patch.as_ptr(), patch.len())
        };
    }
}
