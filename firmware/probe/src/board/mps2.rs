//! Arm's MPS2 boards.

use core::arch::{asm, global_asm};

// The Cortex-M33 of AN505 starts in the secure state, which has addresses of its own.
pub const STACK_TOP: usize = if cfg!(an505) {
    0x3810_0000
} else {
    0x2010_0000
};
pub const INPUT: usize = if cfg!(an505) {
    0x8000_0000
} else {
    0x2100_0000
};

/// A timer that counts down at 20 or 25 MHz. With `-icount shift=0` an instruction takes a nanosecond.
const TIMER_CONTROL: *mut u32 = if cfg!(an505) {
    0x5000_0000
} else {
    0x4000_0000
} as _;
const TIMER_VALUE: *mut u32 = TIMER_CONTROL.wrapping_add(1);
const TIMER_RELOAD: *mut u32 = TIMER_CONTROL.wrapping_add(2);
const INSTRUCTIONS_PER_TICK: u32 = if cfg!(an505) { 50 } else { 40 };

// The vector table: the stack, reset, NMI and hard fault.
global_asm!(
    ".section .start, \"a\"",
    ".word {stack}, start, {fault}, {fault}",
    stack = const STACK_TOP,
    fault = sym super::fault,
);

#[unsafe(no_mangle)]
extern "C" fn start() -> ! {
    const COPROCESSOR_ACCESS: *mut u32 = 0xE000_ED88_usize as _;
    // SAFETY: these are the board's registers, and nothing else uses them.
    unsafe {
        if cfg!(target_abi = "eabihf") {
            COPROCESSOR_ACCESS.write_volatile(0xF << 20);
        }
        TIMER_RELOAD.write_volatile(u32::MAX);
        TIMER_CONTROL.write_volatile(1);
    }
    core::hint::black_box(super::main as extern "C" fn() -> !)()
}

#[inline(always)]
pub fn instructions() -> u32 {
    // SAFETY: reading the timer has no effect.
    (!unsafe { TIMER_VALUE.read_volatile() }).wrapping_mul(INSTRUCTIONS_PER_TICK)
}

#[inline(always)]
pub fn stack_pointer() -> usize {
    let pointer;
    // SAFETY: this only reads a register.
    unsafe { asm!("mov {}, sp", out(reg) pointer) };
    pointer
}

pub fn semihost(call: usize, parameter: usize) {
    // SAFETY: the calls that we make only read their parameter.
    unsafe { asm!("bkpt #0xab", inlateout("r0") call => _, in("r1") parameter) };
}
