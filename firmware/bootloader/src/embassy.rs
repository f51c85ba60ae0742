//! Lets embassy-boot swap in an update only after the check.

use embassy_boot::BlockingFirmwareState;
use embedded_storage::ReadStorage;
use embedded_storage::nor_flash::NorFlash;
use pqseal::Verdict;

use crate::counter::Counter;
use crate::image::{Keys, check};

/// For the application, once it has written the program to the DFU partition. `image` is that
/// partition in the chip's own flash, with the header just before it, and `storage` reads the same.
/// Returns whether the next reset will swap.
pub fn request_swap(
    image: &[u8],
    storage: &mut impl ReadStorage,
    keys: &Keys,
    counter: &mut Counter<impl NorFlash>,
    state: &mut BlockingFirmwareState<'_, impl NorFlash>,
) -> bool {
    let verdict = Verdict::of(|| check(image, storage, keys, counter).is_ok());
    if !verdict.is_valid() {
        return false;
    }
    // Asked again, since a glitch can skip one branch.
    verdict.is_valid() && state.mark_updated().is_ok()
}
