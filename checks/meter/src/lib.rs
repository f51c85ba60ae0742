//! A plugin for `qemu-aarch64` 7.2 that tells a program of one thread what it has run.
//!
//! The program makes the system call [`ASK`] with the writing end of a pipe. There it gets three
//! words about the time since it last asked: the count of instructions, the count of divisions, and
//! a digest of each block that it entered and each address that it read or wrote.
#![cfg(target_os = "linux")]
#![allow(unsafe_code)]

use std::ffi::{c_int, c_uint, c_void};
use std::fs::File;
use std::io::Write;
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// No system call of Linux has this number.
pub const ASK: i64 = 0x7071;

/// A block or an instruction.
type Handle = *mut c_void;
type OnCall = extern "C" fn(u64, c_uint, i64, u64, u64, u64, u64, u64, u64, u64, u64);

const NO_REGISTERS: c_int = 0;
const READS_AND_WRITES: c_int = 3;

// Debian ships no header for plugins.
unsafe extern "C" {
    fn qemu_plugin_register_vcpu_tb_trans_cb(id: u64, call: extern "C" fn(u64, Handle));
    fn qemu_plugin_register_vcpu_syscall_cb(id: u64, call: OnCall);
    fn qemu_plugin_register_vcpu_tb_exec_cb(
        block: Handle,
        call: extern "C" fn(c_uint, u64),
        flags: c_int,
        data: u64,
    );
    fn qemu_plugin_register_vcpu_insn_exec_cb(
        instruction: Handle,
        call: extern "C" fn(c_uint, u64),
        flags: c_int,
        data: u64,
    );
    fn qemu_plugin_register_vcpu_mem_cb(
        instruction: Handle,
        call: extern "C" fn(c_uint, u32, u64, u64),
        flags: c_int,
        kinds: c_int,
        data: u64,
    );
    fn qemu_plugin_tb_n_insns(block: Handle) -> usize;
    fn qemu_plugin_tb_vaddr(block: Handle) -> u64;
    fn qemu_plugin_tb_get_insn(block: Handle, index: usize) -> Handle;
    fn qemu_plugin_insn_data(instruction: Handle) -> *const u32;
}

static INSTRUCTIONS: AtomicU64 = AtomicU64::new(0);
static DIVISIONS: AtomicU64 = AtomicU64::new(0);
static DIGEST: AtomicU64 = AtomicU64::new(0);

/// The version of QEMU's interface.
#[unsafe(export_name = "qemu_plugin_version")]
pub static VERSION: c_int = 1;

/// QEMU's entry into the plugin.
#[unsafe(no_mangle)]
pub extern "C" fn qemu_plugin_install(id: u64, _: Handle, _: c_int, _: Handle) -> c_int {
    // SAFETY: the functions have the types that QEMU expects.
    unsafe {
        qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
        qemu_plugin_register_vcpu_syscall_cb(id, on_call);
    }
    0
}

extern "C" fn on_translation(_: u64, block: Handle) {
    // SAFETY: QEMU lends the block and its instructions, each of four bytes, for this call.
    unsafe {
        let count = qemu_plugin_tb_n_insns(block);
        let address_and_count = qemu_plugin_tb_vaddr(block) << 16 | count as u64;
        qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, NO_REGISTERS, address_and_count);
        for instruction in (0..count).map(|index| qemu_plugin_tb_get_insn(block, index)) {
            qemu_plugin_register_vcpu_mem_cb(
                instruction,
                on_access,
                NO_REGISTERS,
                READS_AND_WRITES,
                0,
            );
            if divides(qemu_plugin_insn_data(instruction).read_unaligned()) {
                qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_division, NO_REGISTERS, 0);
            }
        }
    }
}

/// `udiv` and `sdiv`; `fdiv` and `fsqrt` on a scalar; the same on a vector.
fn divides(instruction: u32) -> bool {
    let encodings = [
        (0x7FE0_F800, 0x1AC0_0800),
        (0xFF20_FC00, 0x1E20_1800),
        (0xFF3F_FC00, 0x1E21_C000),
        (0xBFA0_FC00, 0x2E20_FC00),
        (0xBFBF_FC00, 0x2EA1_F800),
    ];
    encodings
        .iter()
        .any(|&(mask, bits)| instruction & mask == bits)
}

/// With one thread this needs no locked instruction.
fn update(word: &AtomicU64, change: impl FnOnce(u64) -> u64) {
    word.store(change(word.load(Relaxed)), Relaxed);
}

fn note(address: u64) {
    update(&DIGEST, |digest| {
        (digest.rotate_left(29) ^ address).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    });
}

extern "C" fn on_block(_: c_uint, address_and_count: u64) {
    update(&INSTRUCTIONS, |count| count + (address_and_count & 0xFFFF));
    note(address_and_count);
}

extern "C" fn on_access(_: c_uint, _: u32, address: u64, _: u64) {
    note(address);
}

extern "C" fn on_division(_: c_uint, _: u64) {
    update(&DIVISIONS, |count| count + 1);
}

extern "C" fn on_call(
    _: u64,
    _: c_uint,
    number: i64,
    pipe: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
) {
    if number == ASK {
        let answer =
            [&INSTRUCTIONS, &DIVISIONS, &DIGEST].map(|word| word.swap(0, Relaxed).to_le_bytes());
        // SAFETY: the program shares QEMU's descriptors, and keeps this one open.
        let mut pipe = ManuallyDrop::new(unsafe { File::from_raw_fd(pipe as c_int) });
        pipe.write_all(answer.as_flattened())
            .expect("the program's pipe");
    }
}
