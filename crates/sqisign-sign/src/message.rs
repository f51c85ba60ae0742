//! The message, which a signer reads twice: for its randomness, and for the challenge.
//!
//! A mapped file can change in between. One commitment would then get two responses, which reveals
//! the key. So each later reading is held to the hash of the first.

use core::cell::Cell;
use core::hint::black_box;

use pqseal_cpu::Backend;
use pqseal_cpu::array::Mapped;
use pqseal_scheme::Error;
use pqseal_scheme::ops::require_unchanged;
use pqseal_xof::Shake256;

/// A hash that has taken `parts`.
pub fn hash_of(backend: Backend, parts: &[&[u8]]) -> Shake256 {
    let mut hash = Shake256::new(backend);
    parts.iter().for_each(|part| hash.absorb(part));
    hash
}

fn require_same_input(first: &Shake256, now: Shake256) -> Result<(), Error> {
    let [first, now] = [first.clone(), now].mapped(|hash| {
        let mut digest = [0; 64];
        hash.finish().read(&mut digest);
        digest
    });
    require_unchanged(&first, &now)
}

pub struct Message<'a> {
    bytes: &'a [u8],
    /// The hash of the signer's inputs, without the message and with it.
    before: Shake256,
    after: Shake256,
    changed: Cell<bool>,
}

impl<'a> Message<'a> {
    /// Reads the message for the first time, into a hash that has the signer's other `inputs`.
    pub fn new(inputs: Shake256, bytes: &'a [u8]) -> Self {
        let mut after = inputs.clone();
        after.absorb(bytes);
        Self {
            bytes,
            before: inputs,
            after,
            changed: Cell::new(false),
        }
    }

    /// The source of all that the signer draws.
    pub fn hash(&self) -> &Shake256 {
        &self.after
    }

    /// Gives `take` the message in pieces. `None` if this reading or an earlier one differed from
    /// the first.
    pub fn reread(&self, take: &mut dyn FnMut(&[u8])) -> Option<()> {
        let (mut again, mut buffer) = (self.before.clone(), [0; 1024]);
        for piece in self.bytes.chunks(buffer.len()) {
            // Both hashes must see one copy, which the optimiser may not replace by its original.
            let copy = &mut buffer[..piece.len()];
            copy.copy_from_slice(piece);
            let copy = black_box(copy);
            again.absorb(copy);
            take(copy);
        }
        let differs = require_same_input(&self.after, again).is_err();
        self.changed.set(self.changed.get() | differs);
        (!self.changed.get()).then_some(())
    }

    /// Fails unless the signer's other `inputs` are still those of the first reading.
    #[cfg(feature = "round3")]
    pub fn confirm(&self, inputs: Shake256) -> Result<(), Error> {
        #[cfg(test)]
        if pqseal_testkit::faults::guards_removed() {
            return Ok(());
        }
        require_same_input(&self.before, inputs)
    }

    /// Why no attempt gave a signature.
    pub fn failure(&self) -> Error {
        match self.changed.get() {
            true => Error::MessageChanged,
            false => Error::RetriesExhausted,
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use super::*;

    #[test]
    fn a_change_anywhere_is_seen_and_remembered() {
        let original: Vec<u8> = (0..2500).map(|n| n as u8).collect();
        for position in [0, 1023, 1024, 2499] {
            let mut message = Message::new(Shake256::new(Backend::best()), &original);
            let mut seen = Vec::new();
            assert!(message.reread(&mut |piece| seen.extend(piece)).is_some());
            assert_eq!(
                (&seen, message.failure()),
                (&original, Error::RetriesExhausted)
            );

            seen[position] ^= 1;
            for bytes in [&seen, &original] {
                message.bytes = bytes;
                assert_eq!(message.reread(&mut |_| ()), None);
                assert_eq!(message.failure(), Error::MessageChanged);
            }
        }
    }
}
