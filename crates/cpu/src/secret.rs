//! Marks where values are secret or public, for the reader, the optimiser and Valgrind.
//!
//! Under `--cfg pqseal_taint` a secret is memory that Memcheck holds undefined, so it reports
//! each branch and address that depends on one. In any other build the marks cost nothing.
#![allow(unsafe_code)]

const MAKE_UNDEFINED: usize = 0x4D43_0001;
const MAKE_DEFINED: usize = 0x4D43_0002;

/// Marks `value` as secret for the taint check.
#[inline(always)]
pub fn classify<T: ?Sized>(value: &mut T) {
    memcheck(MAKE_UNDEFINED, value);
}

/// Makes a value that is derived from a secret public. Say why in a `Public:` comment.
#[inline(always)]
#[must_use]
pub fn declassify<T: Copy>(mut value: T) -> T {
    declassify_slice(core::slice::from_mut(&mut value));
    value
}

/// [`declassify`] in place.
#[inline(always)]
pub fn declassify_slice<T: Copy>(values: &mut [T]) {
    memcheck(MAKE_DEFINED, values);
}

/// Hides a word from the optimiser, which could otherwise turn a mask back into a branch.
#[inline(always)]
#[must_use]
pub fn barrier(word: usize) -> usize {
    core::cfg_select! {
        all(not(miri), any(
            target_arch = "x86_64", target_arch = "x86", target_arch = "aarch64",
            target_arch = "arm", target_arch = "riscv32", target_arch = "riscv64",
        )) => {
            let mut word = word;
            // SAFETY: the template is a comment, so no instruction runs.
            unsafe {
                core::arch::asm!("/* {0} */", inout(reg) word,
                    options(pure, nomem, nostack, preserves_flags));
            }
            word
        }
        _ => { core::hint::black_box(word) }
    }
}

/// All ones if `condition` holds, and otherwise zero, hidden from the optimiser so that it stays a mask.
#[inline(always)]
#[must_use]
pub fn mask(condition: bool) -> u64 {
    (barrier(condition.into()) as u64).wrapping_neg()
}

/// All ones if `x` is negative, and otherwise zero.
///
/// For a core without a conditional move, such as a Cortex-M0, the compiler turns a mask that it
/// can see into a branch. With vectors it may see it, since a barrier stops vectorising.
#[inline(always)]
#[must_use]
pub fn sign_mask(x: i32) -> i32 {
    if cfg!(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128"),
    )) {
        return x >> 31;
    }
    // The first barrier hides that `x` is a difference, and the second that this is a mask.
    let x = barrier(x as usize) as i32;
    barrier((x >> 31) as usize) as i32
}

/// `x < 0`, computed without a branch.
#[inline(always)]
#[must_use]
pub fn is_negative(x: i32) -> bool {
    sign_mask(x) & 1 == 1
}

/// Whether the taint check is running. It is a constant in any other build.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
pub(crate) fn under_valgrind() -> bool {
    core::cfg_select! {
        pqseal_taint => { client_request([0x1001, 0, 0, 0, 0, 0]) != 0 }
        _ => { false }
    }
}

#[cfg(all(pqseal_taint, target_arch = "x86_64"))]
#[inline(always)]
fn memcheck<T: ?Sized>(request: usize, value: &mut T) {
    let size = size_of_val(value);
    let address = core::ptr::from_mut(value).cast::<u8>().expose_provenance();
    client_request([request, address, size, 0, 0, 0]);
}

/// Valgrind's answer, or 0 on a real CPU.
#[cfg(all(pqseal_taint, target_arch = "x86_64"))]
#[inline(always)]
fn client_request(arguments: [usize; 6]) -> usize {
    let mut answer = 0;
    // SAFETY: this is Valgrind's client-request marker. The rotations add up to 128 bits, so on a
    // real CPU only the flags change.
    unsafe {
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(), inout("rdx") answer, options(nostack),
        );
    }
    answer
}

/// Under QEMU the program that makes the check supplies the marker.
#[cfg(all(pqseal_taint, any(target_arch = "arm", target_arch = "aarch64")))]
#[inline(always)]
fn memcheck<T: ?Sized>(request: usize, value: &mut T) {
    unsafe extern "C" {
        fn pqseal_declassify(value: *mut u8, len: usize);
    }
    if request == MAKE_DEFINED {
        let len = size_of_val(value);
        // SAFETY: `value` is writable, and the check writes back only an earlier value of its type.
        unsafe { pqseal_declassify(core::ptr::from_mut(value).cast(), len) };
    }
}

#[cfg(not(all(
    pqseal_taint,
    any(target_arch = "x86_64", target_arch = "arm", target_arch = "aarch64")
)))]
#[inline(always)]
fn memcheck<T: ?Sized>(_request: usize, _value: &mut T) {}
