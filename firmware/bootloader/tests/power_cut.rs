//! The counter, on flash whose power fails in the middle of a write.

use bootloader::counter::Counter;
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

const RANKS: usize = 512;
const CELL: usize = 8;

struct Flash {
    bytes: Vec<u8>,
    /// The bits that can still be programmed.
    power: usize,
    /// Whether a cell that is half written fails to read, as under error correction.
    corrects: bool,
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        let torn = bytes != [0; CELL] && bytes != [0xff; CELL];
        (!(torn && self.corrects))
            .then_some(())
            .ok_or(NorFlashErrorKind::Other)
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = CELL;
    const ERASE_SIZE: usize = RANKS * CELL;

    fn erase(&mut self, _: u32, _: u32) -> Result<(), Self::Error> {
        panic!("the counter was erased")
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        let cell = &mut self.bytes[offset as usize..][..bytes.len()];
        assert_eq!(cell, [0xff; CELL], "a cell was written twice");
        for bit in 0..8 * CELL {
            self.power = self.power.checked_sub(1).ok_or(NorFlashErrorKind::Other)?;
            cell[bit / 8] &= bytes[bit / 8] | !(1 << (bit % 8));
        }
        Ok(())
    }
}

fn count(counter: &mut Counter<Flash>) -> usize {
    let ranks: Vec<usize> = (0..RANKS).collect();
    ranks.partition_point(|&rank| !counter.allows(rank))
}

#[test]
fn a_cut_at_any_bit_leaves_the_old_count_or_the_new_and_the_next_boot_finishes() {
    for (power, corrects) in (0..=8 * CELL).flat_map(|power| [(power, false), (power, true)]) {
        let bytes = vec![0xff; RANKS * CELL];
        let mut counter = Counter(Flash {
            bytes,
            power,
            corrects,
        });
        for (old, new) in [(0, 1), (1, 255), (255, 256), (256, RANKS - 1)] {
            counter.0.power = power;
            assert_eq!(counter.raise(new).is_ok(), power == 8 * CELL);
            assert_eq!(count(&mut counter), if power == 0 { old } else { new });

            counter.0.power = usize::MAX;
            for rank in [new, old, 0] {
                counter.raise(rank).unwrap();
                assert_eq!(count(&mut counter), new);
            }
        }
    }
}
