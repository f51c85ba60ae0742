//! Runs an operation on a stack that can be read afterwards.
#![allow(unsafe_code)]

use std::arch::asm;

const PAINT: u8 = 0xA5;

pub struct OwnStack(Vec<u8>);

impl OwnStack {
    pub fn new() -> Self {
        Self(vec![PAINT; 256 << 10])
    }

    /// Every register that `work` may save starts from a fixed value.
    pub fn run(&mut self, mut work: &mut dyn FnMut()) {
        extern "C" fn enter(work: &mut &mut dyn FnMut()) {
            work();
        }
        let top = self.0.as_mut_ptr_range().end.map_addr(|top| top & !63);
        // SAFETY: `top` is the aligned end of memory that nothing else uses. The stack pointer, x19
        // and x29 are restored, and a panic cannot unwind out of `enter`.
        unsafe {
            asm!(
                "stp x19, x29, [sp, #-16]!", "mov x29, sp", "mov sp, x1",
                ".irp n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28", r"mov x\n, xzr", ".endr",
                ".irp n, 8, 9, 10, 11, 12, 13, 14, 15", r"movi d\n, #0", ".endr",
                "bl {enter}",
                "mov sp, x29", "ldp x19, x29, [sp], #16",
                enter = sym enter, in("x0") &raw mut work, in("x1") top,
                out("x20") _, out("x21") _, out("x22") _, out("x23") _, out("x24") _,
                out("x25") _, out("x26") _, out("x27") _, out("x28") _,
                clobber_abi("C"),
            );
        }
    }

    /// What the last run left, from the deepest byte that it touched. Paints the stack again.
    pub fn take_residue(&mut self) -> Vec<u8> {
        let is_painted = |block: &&[u8; 256]| **block == [PAINT; 256];
        let untouched = self.0.as_chunks().0.iter().take_while(is_painted).count();
        assert!(untouched > 0, "the operation overran its stack");
        let touched = &mut self.0[256 * untouched..];
        let residue = touched.to_vec();
        touched.fill(PAINT);
        residue
    }
}
