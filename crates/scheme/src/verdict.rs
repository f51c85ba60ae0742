//! A verdict that no single skipped instruction turns from no to yes.

use core::hint::black_box;

use pqseal_cpu::barrier;

/// What each run leaves after a success. Both are 16 bits from zeroed and from erased memory.
const PASSED: [u32; 2] = [0x3C5A_69A5, 0x96C3_A55A];

/// The result of running a check twice, for a device whose supply or clock an attacker can glitch.
///
/// One fault spoils one run at most. So put all that decides into the check, from reading the
/// header to the signature, and let nothing that it reads change between the runs. Then pass
/// whatever the device acts on through [`gate`](Self::gate).
///
/// ```
/// # use pqseal::{Keypair, Signer, Verdict, ml_dsa::MlDsa65};
/// # let key = pqseal::SigningKey::<MlDsa65>::from_seed(&[7; 32]);
/// # let (public, signature) = (key.verifying_key(), key.sign(b"image"));
/// # let (public, signature) = (public.as_bytes(), signature.as_bytes());
/// let check = |image| Verdict::of(|| pqseal::verify::<MlDsa65>(public, image, signature).is_ok());
/// assert_eq!(check(b"image").gate(0x0800_8000), 0x0800_8000);
/// assert_eq!(check(b"other").gate(0x0800_8000), 0);
/// ```
#[derive(Debug, Default)]
#[must_use]
#[repr(C)]
pub struct Verdict([u32; 2]);

impl Verdict {
    /// Runs `check`, and if it succeeds runs it again.
    #[inline(always)]
    pub fn of(mut check: impl FnMut() -> bool) -> Self {
        // Inlined, since a skipped call would leave what an earlier boot put on the stack.
        let mut verdict = Self::default();
        run(&mut check, &mut black_box(&mut verdict).0[0], PASSED[0]);
        if black_box(&verdict).0[0] == PASSED[0] {
            run(&mut check, &mut black_box(&mut verdict).0[1], PASSED[1]);
        }
        verdict
    }

    /// Whether both runs succeeded. Each call looks again, but a branch on it can be skipped.
    #[inline(always)]
    pub fn is_valid(&self) -> bool {
        self.gate(1) == 1
    }

    /// `value` if both runs succeeded, and otherwise 0, without a branch.
    #[inline(always)]
    pub fn gate(&self, mut value: usize) -> usize {
        for (run, passed) in PASSED.into_iter().enumerate() {
            let difference = barrier((black_box(self).0[run] ^ passed) as usize);
            let differs = (difference | difference.wrapping_neg()) >> (usize::BITS - 1);
            value = barrier(value & barrier(differs).wrapping_sub(1));
        }
        value
    }
}

/// The optimiser must not share any work between the two runs.
#[inline(never)]
fn run(check: &mut impl FnMut() -> bool, outcome: &mut u32, passed: u32) {
    *outcome = 0;
    if black_box((check, &mut *outcome)).0() {
        *outcome = passed;
    }
}
