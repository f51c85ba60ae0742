//! Secure boot: copies an image from external flash, and starts it if it is signed and not too old.
#![no_std]
#![no_main]

mod board;

use core::hint::black_box;

use bootloader::Refusal;
use bootloader::counter::Counter;
use bootloader::image::{self, Keys};
use pqseal::Verdict;

use board::{COPY, CounterFlash, ImageFlash, SLOT};

/// A key of any other length does not compile.
static KEYS: Keys = [
    *include_bytes!(concat!(env!("OUT_DIR"), "/0.bin")),
    *include_bytes!(concat!(env!("OUT_DIR"), "/1.bin")),
];

#[cortex_m_rt::entry]
fn main() -> ! {
    let (mut storage, mut counter) = (ImageFlash::default(), Counter(CounterFlash::default()));
    // SAFETY: this is RAM outside this program's own, and the reference ends with the call.
    let header = image::load(&mut storage, unsafe { black_box(COPY).as_mut_unchecked() });
    let header = header.unwrap_or_else(|refusal| refuse(refusal.reason()));

    let mut refusal = None;
    let verdict = Verdict::of(|| {
        // Each run starts from the addresses, and judges the keys as they are in flash.
        let (copy, keys) = black_box((COPY, &KEYS));
        // SAFETY: nothing writes to the copy any more.
        refusal = image::check(unsafe { &*copy }, &mut storage, keys, &mut counter).err();
        refusal.is_none()
    });
    if !verdict.is_valid() {
        refuse(refusal.map_or("a fault was seen", Refusal::reason));
    }

    // If a glitch leads here, the gate gives rank 0, which changes nothing, and address 0.
    if counter.raise(verdict.gate(header.rank())).is_err() {
        board::say(&["boot: the counter cannot be written; the next boot tries again\n"]);
    }
    board::say(&["boot: the image is signed\n"]);
    let vectors = verdict.gate(SLOT);
    if vectors == 0 {
        board::halt();
    }
    // SAFETY: the key's owner vouches that the slot now holds a program for this address.
    unsafe {
        (*cortex_m::peripheral::SCB::PTR).vtor.write(vectors as u32);
        cortex_m::asm::bootload(vectors as _)
    }
}

fn refuse(reason: &str) -> ! {
    board::say(&["boot: refused, ", reason, "\n"]);
    board::halt()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    refuse("a panic")
}
