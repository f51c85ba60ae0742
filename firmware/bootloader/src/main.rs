//! Secure boot: copies an image from storage a page at a time, and starts it if it is signed.
#![no_std]
#![no_main]

#[cfg_attr(feature = "prehash", path = "check_prehash.rs")]
mod check;
mod storage;

use cortex_m_semihosting::{debug, hio};
use pqseal::Scheme;
use pqseal::ml_dsa::MlDsa65;

use storage::File;

/// A key of any other length does not compile.
static KEY: [u8; MlDsa65::PUBLIC_KEY_LEN] = *include_bytes!(concat!(env!("OUT_DIR"), "/key.bin"));
/// Keeps a signature that the key made for any other purpose from passing as an image's.
const CONTEXT: &[u8] = b"boot-v1";

/// Where the image runs. It starts with its vector table.
const SLOT: *mut u8 = 0x2010_0000 as _;
const SLOT_LEN: usize = 2 << 20;
const PAGE_LEN: usize = 256;

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: the slot is RAM outside this program's own, and this is the only reference to it.
    let slot = unsafe { core::slice::from_raw_parts_mut(SLOT, SLOT_LEN) };
    if let Err(reason) = load(slot) {
        stop(reason);
    }
    say("boot: the image is signed\n");
    // SAFETY: the key's owner vouches that the slot now holds a program for this address.
    unsafe {
        (*cortex_m::peripheral::SCB::PTR).vtor.write(SLOT as u32);
        cortex_m::asm::bootload(SLOT.cast())
    }
}

fn load(slot: &mut [u8]) -> Result<(), &'static str> {
    let mut signature = [0; MlDsa65::SIGNATURE_LEN];
    File::open(c"image.bin.sig")
        .filter(|file| file.len() == signature.len())
        .and_then(|mut file| file.read(&mut signature))
        .ok_or("boot: refused, the signature is missing or has the wrong length\n")?;

    let mut image = File::open(c"image.bin").ok_or("boot: refused, there is no image\n")?;
    let slot = slot
        .get_mut(..image.len())
        .ok_or("boot: refused, the image is too large\n")?;
    // The hash reads the copy that will run, so storage cannot change a page after its check.
    let pages = slot
        .chunks_mut(PAGE_LEN)
        .map_while(|page| image.read(page).map(|()| &*page));
    // Hidden from the optimiser, so that the key is judged as it is in flash and not as it was built.
    let key = core::hint::black_box(&KEY);
    check::pages(key, pages, &signature).map_err(|error| match error {
        pqseal::Error::MalformedKey => "boot: refused, the key is blank\n",
        _ => "boot: refused, the signature does not match\n",
    })?;
    image
        .is_finished()
        .then_some(())
        .ok_or("boot: refused, the image cannot be read\n")
}

fn say(text: &str) {
    // Nothing can be done if the console fails.
    let _ = hio::hstdout().and_then(|mut console| console.write_all(text.as_bytes()));
}

fn stop(reason: &str) -> ! {
    say(reason);
    loop {
        debug::exit(debug::EXIT_FAILURE);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    stop("boot: panic\n")
}
