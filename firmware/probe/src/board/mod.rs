//! Bare metal under QEMU, which loads the cases and their length at fixed addresses.
//!
//! Each case prints a line of three hex numbers: the peak stack in bytes, the instructions, and
//! the words in the deeper half of that stack that were not wiped. With a watchdog, the
//! instructions are those of its longest wait.

#[cfg_attr(target_arch = "arm", path = "mps2.rs")]
#[cfg_attr(target_arch = "riscv32", path = "virt.rs")]
mod hardware;
#[cfg(pqseal_taint)]
pub mod replay;
#[cfg(pqseal_watchdog)]
mod watchdog;

use hardware::{INPUT, STACK_TOP, semihost, stack_pointer};

use crate::jobs::{Case, Job};

const STACK_LEN: usize = 512 << 10;
const UNUSED: u32 = 0xA55A_C33C;

extern "C" fn main() -> ! {
    // SAFETY: QEMU has put the length there, and as many bytes after it.
    let input =
        unsafe { core::slice::from_raw_parts((INPUT + 4) as *const u8, *(INPUT as *const usize)) };
    exit(crate::run_all(input).is_some())
}

/// Calls nothing but `job` while the free stack holds its pattern.
#[inline(never)]
pub fn run(job: Job, case: &Case, output: &mut [u8]) -> bool {
    let (floor, top) = (STACK_TOP - STACK_LEN, stack_pointer());
    let mut address = floor;
    while address < top {
        // SAFETY: this is RAM below the stack pointer, and no interrupt is enabled.
        unsafe { (address as *mut u32).write_volatile(UNUSED) };
        address += 4;
    }
    #[cfg(pqseal_watchdog)]
    watchdog::start();
    #[cfg(not(pqseal_watchdog))]
    let before = hardware::instructions();
    let verdict = job(case, output);
    #[cfg(not(pqseal_watchdog))]
    let spent = hardware::instructions().wrapping_sub(before);
    #[cfg(pqseal_watchdog)]
    let spent = watchdog::feed();

    let (mut peak, mut unwiped) = (0, 0);
    address = floor;
    while address < top - peak / 2 {
        // SAFETY: as above.
        let word = unsafe { (address as *const u32).read_volatile() };
        if word != UNUSED && peak == 0 {
            peak = top - address;
        }
        unwiped += u32::from(word != UNUSED && word != 0);
        address += 4;
    }
    print_hex(peak as u32, b' ');
    print_hex(spent, b' ');
    print_hex(unwiped, b'\n');
    verdict
}

/// Takes the same path for every value, so that it adds nothing to a trace.
#[inline(never)]
fn print_hex(value: u32, end: u8) {
    const WRITE_CHARACTER: usize = 3;
    let digits = (0..8)
        .rev()
        .map(|place| b"0123456789abcdef"[(value >> (4 * place) & 15) as usize]);
    for character in digits.chain([end]) {
        semihost(WRITE_CHARACTER, &raw const character as usize);
    }
}

fn exit(success: bool) -> ! {
    const EXIT: usize = 0x18;
    const APPLICATION_EXIT: usize = 0x2_0026;
    const RUN_TIME_ERROR: usize = 0x2_0023;
    loop {
        semihost(
            EXIT,
            if success {
                APPLICATION_EXIT
            } else {
                RUN_TIME_ERROR
            },
        );
    }
}

extern "C" fn fault() -> ! {
    exit(false)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        /// Defined nowhere.
        safe fn a_path_leads_to_a_panic() -> !;
    }
    if cfg!(feature = "no-panic") {
        a_path_leads_to_a_panic()
    } else {
        fault()
    }
}
