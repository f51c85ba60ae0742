//! QEMU's `virt` board for RISC-V.

use core::arch::{asm, global_asm, naked_asm};

pub const STACK_TOP: usize = 0x8080_0000;
pub const INPUT: usize = 0x8100_0000;

global_asm!(
    ".section .start, \"ax\"",
    ".global start",
    "start:",
    "la t0, 2f",
    "csrw mtvec, t0",
    "li sp, {stack}",
    "tail {main}",
    ".balign 4",
    "2: tail {fault}",
    stack = const STACK_TOP,
    main = sym super::main,
    fault = sym super::fault,
);

#[inline(always)]
pub fn instructions() -> u32 {
    let retired;
    // SAFETY: this only reads a counter.
    unsafe { asm!("csrr {}, minstret", out(reg) retired) };
    retired
}

#[inline(always)]
pub fn stack_pointer() -> usize {
    let pointer;
    // SAFETY: this only reads a register.
    unsafe { asm!("mv {}, sp", out(reg) pointer) };
    pointer
}

/// The semihosting convention: a full-size `ebreak` between two markers, all on one page.
#[unsafe(naked)]
pub extern "C" fn semihost(call: usize, parameter: usize) {
    naked_asm!(
        ".balign 16",
        ".option push",
        ".option norvc",
        "slli zero, zero, 0x1f",
        "ebreak",
        "srai zero, zero, 7",
        ".option pop",
        "ret",
    )
}
