//! Prints signatures that go through SHA-2 and AES, of which these targets have other versions.
//!
//! It is built for `x86_64-unknown-none`, and runs on Linux by making the system calls itself.
#![no_std]
#![no_main]

use pqseal::{Error, PreHash, SigningKey, dilithium_r2::Dilithium2Aes, ml_dsa::MlDsa65};

const WRITE: usize = 1;
const EXIT: usize = 60;

fn print(bytes: &[u8]) {
    // SAFETY: the system only reads `bytes`.
    unsafe {
        core::arch::asm!("syscall", inout("rax") WRITE => _, in("rdi") 1, in("rsi") bytes.as_ptr(),
            in("rdx") bytes.len(), out("rcx") _, out("r11") _);
    }
}

fn exit(status: usize) -> ! {
    // SAFETY: the process ends.
    unsafe { core::arch::asm!("syscall", in("rax") EXIT, in("rdi") status, options(noreturn)) }
}

fn print_signatures() -> Result<(), Error> {
    let key = SigningKey::<MlDsa65>::try_from_seed(&[7; 32])?;
    for function in [PreHash::Sha256, PreHash::Sha512] {
        let digest = function.digest(b"image");
        print(key.sign_prehashed(&digest, b"")?.as_bytes());
    }
    let key = SigningKey::<Dilithium2Aes>::from_short_key(&[7; 96])?;
    print(key.sign_with_context(b"image", b"")?.as_bytes());
    Ok(())
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    exit(print_signatures().is_err().into())
}

#[panic_handler]
fn panicked(_: &core::panic::PanicInfo) -> ! {
    exit(2)
}
