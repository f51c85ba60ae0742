//! The highest rank that has started, in flash or fuses that are never erased.
//!
//! Each rank has a cell, and the highest cell that is not blank is the count. Raising it is one
//! write to a blank cell, so a power cut leaves the old count or the new one.

use embedded_storage::nor_flash::NorFlash;

use crate::header::{KEYS, VERSIONS};

const CELLS: usize = KEYS * VERSIONS;
const MAX_CELL_LEN: usize = 32;

/// Takes 512 writes' worth of flash, from offset 0.
pub struct Counter<F>(pub F);

impl<F: NorFlash> Counter<F> {
    const CELL_LEN: usize = {
        assert!(F::WRITE_SIZE <= MAX_CELL_LEN && F::WRITE_SIZE.is_multiple_of(F::READ_SIZE));
        F::WRITE_SIZE
    };

    /// Flash with error correction may fail to read a cell whose write was cut.
    fn is_blank(&mut self, rank: usize) -> bool {
        let cell = &mut [0; MAX_CELL_LEN][..Self::CELL_LEN];
        self.0.read((rank * Self::CELL_LEN) as u32, cell).is_ok()
            && cell.iter().all(|&byte| byte == 0xff)
    }

    /// Whether the count is at most `rank`.
    pub fn allows(&mut self, rank: usize) -> bool {
        (rank + 1..CELLS).all(|higher| self.is_blank(higher))
    }

    /// Makes the count at least `rank`.
    pub fn raise(&mut self, rank: usize) -> Result<(), F::Error> {
        if rank == 0 || !self.is_blank(rank) {
            return Ok(());
        }
        self.0.write(
            (rank * Self::CELL_LEN) as u32,
            &[0; MAX_CELL_LEN][..Self::CELL_LEN],
        )
    }
}
