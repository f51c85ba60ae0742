//! Runs a row on a stack that can be read afterwards, and checks how much of it the row needs.
#![allow(unsafe_code)]

use std::arch::asm;

use pqseal_checks::{MOST_STACK, Probe, Row, Secret};

use super::outcome::Outcome;

/// The flag that makes the CPU trap after each instruction.
pub const TRAP_FLAG: i64 = 1 << 8;
const PAINT: u8 = 0xA5;

/// Painted memory that serves as a stack.
pub struct OwnStack(Vec<u8>);

impl OwnStack {
    /// Enough for any row that passes [`check_depth`].
    pub fn new() -> Self {
        Self(vec![0; 2 * MOST_STACK])
    }

    /// Runs slot 0 with these `flags` set, and returns the part of the stack that it touched.
    ///
    /// Every general register starts from a fixed value, since the row may push any of them.
    pub fn run(&mut self, mut probe: &mut dyn Probe, flags: i64) -> &[u8] {
        extern "C" fn enter(probe: &mut &mut dyn Probe) {
            probe.run(0);
        }
        self.0.fill(PAINT);
        let top = self.0.as_mut_ptr_range().end.map_addr(|top| top & !63);
        // SAFETY: `top` is the aligned end of memory that nothing else uses. The stack pointer,
        // rbx, rbp and the trap flag are restored, and a panic cannot unwind out of `enter`.
        unsafe {
            asm!(
                "push rbx", "push rbp", "mov rbp, rsp", "mov rsp, rsi", "xor ebx, ebx",
                "pushfq", "or [rsp], rdx", "popfq",
                "call {enter}",
                "mov rsp, rbp", "pushfq", "and qword ptr [rsp], {keep}", "popfq",
                "pop rbp", "pop rbx",
                enter = sym enter, keep = const !TRAP_FLAG,
                in("rdi") &raw mut probe, in("rsi") top, in("rdx") flags,
                in("rax") 0u64, in("rcx") 0u64, in("r8") 0u64, in("r9") 0u64, in("r10") 0u64,
                in("r11") 0u64, in("r12") 0u64, in("r13") 0u64, in("r14") 0u64, in("r15") 0u64,
                clobber_abi("C"),
            );
        }
        let is_painted = |block: &&[u8; 256]| **block == [PAINT; 256];
        let untouched = self.0.as_chunks().0.iter().take_while(is_painted).count();
        assert!(untouched > 0, "the row overran its stack");
        &self.0[256 * untouched..]
    }
}

/// Holds a row to its limit, on a stack that is far larger.
pub fn check_depth(Row { probe, stack, .. }: &mut Row) -> Outcome {
    probe.prepare(0, &mut Secret::random(0));
    let depth = OwnStack(vec![0; 8 * MOST_STACK]).run(&mut **probe, 0).len();
    let measured = format!("{} KiB of {}", depth.div_ceil(1024), *stack >> 10);
    if depth > *stack {
        return Err(measured);
    }
    Ok(measured)
}
