//! Keccak in Thumb-2. The compiler spills a fifth more, and needs two rounds in its loop.
#![allow(unsafe_code)]

use pqseal_cpu::Armv7em;

use crate::interleaved::CONSTANTS;
use crate::keccak::{ROTATIONS, ROUNDS, pi_source};
use crate::kernels::Kernels;

impl Kernels for Armv7em {
    #[inline(always)]
    fn permute(self, state: &mut [u64; 25]) {
        permute(state, &CONSTANTS);
    }
}

/// The rotations that give row `y`, in six bits each.
const fn rho(y: usize) -> u32 {
    let (mut row, mut x) = (0, 0);
    while x < 5 {
        row |= ROTATIONS[pi_source(x, y)] << (6 * x);
        x += 1;
    }
    row
}

// SAFETY: it keeps the calling convention, and touches only its arguments and its own frame.
#[unsafe(naked)]
extern "aapcs" fn permute(state: &mut [u64; 25], constants: &[[u32; 2]; ROUNDS]) {
    core::arch::naked_asm!(
        include_str!("armv7em.s"),
        rho0 = const rho(0),
        rho1 = const rho(1),
        rho2 = const rho(2),
        rho3 = const rho(3),
        rho4 = const rho(4),
    )
}
