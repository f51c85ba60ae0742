//! QEMU's MPS2 board with a Cortex-M4. Replace this file with your board's drivers and addresses.
//!
//! QEMU maps the file `flash.bin` into memory, and two parts of it stand for the two flashes.

use bootloader::header::HEADER_LEN;
use cortex_m_semihosting::{debug, hio};
use embedded_storage::ReadStorage;
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

/// Where the program runs. It starts with its vector table.
pub const SLOT: usize = 0x2010_0000;
/// The RAM that takes the header and the program.
pub const COPY: *mut [u8] =
    core::ptr::slice_from_raw_parts_mut((SLOT - HEADER_LEN) as _, HEADER_LEN + (2 << 20));

/// External flash, in which anyone may write.
pub type ImageFlash = Mapped<0x2100_0000, { 8 << 20 }>;
/// On a real board: flash inside the chip, which neither the application nor a debugger can erase.
pub type CounterFlash = Mapped<0x2180_0000, 2048>;

#[derive(Default)]
pub struct Mapped<const START: usize, const LEN: usize>;

impl<const START: usize, const LEN: usize> Mapped<START, LEN> {
    fn cells(offset: u32, len: usize) -> Result<impl Iterator<Item = *mut u8>, NorFlashErrorKind> {
        let end = (offset as usize).checked_add(len).filter(|&end| end <= LEN);
        let end = end.ok_or(NorFlashErrorKind::OutOfBounds)?;
        Ok((offset as usize..end).map(|at| (START + at) as *mut u8))
    }
}

impl<const START: usize, const LEN: usize> ErrorType for Mapped<START, LEN> {
    type Error = NorFlashErrorKind;
}

impl<const START: usize, const LEN: usize> ReadNorFlash for Mapped<START, LEN> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        for (cell, byte) in Self::cells(offset, bytes.len())?.zip(bytes) {
            // SAFETY: the cell is within the flash.
            *byte = unsafe { cell.read_volatile() };
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        LEN
    }
}

impl NorFlash for CounterFlash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 2048;

    fn erase(&mut self, _: u32, _: u32) -> Result<(), Self::Error> {
        Err(NorFlashErrorKind::Other)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        for (cell, byte) in Self::cells(offset, bytes.len())?.zip(bytes) {
            // SAFETY: the cell is within the flash.
            unsafe { cell.write_volatile(cell.read_volatile() & byte) };
        }
        Ok(())
    }
}

impl ReadStorage for ImageFlash {
    type Error = NorFlashErrorKind;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        ReadNorFlash::read(self, offset, bytes)
    }

    fn capacity(&self) -> usize {
        ReadNorFlash::capacity(self)
    }
}

pub fn say(parts: &[&str]) {
    // Nothing can be done if the console fails.
    let _ = hio::hstdout().and_then(|mut console| {
        parts
            .iter()
            .try_for_each(|part| console.write_all(part.as_bytes()))
    });
}

pub fn halt() -> ! {
    loop {
        debug::exit(debug::EXIT_FAILURE);
    }
}
