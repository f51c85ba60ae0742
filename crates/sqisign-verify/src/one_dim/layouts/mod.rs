//! From a signature to the isogenies that it describes: all the work before the message.

pub(super) mod parallel;
pub(super) mod pushed;
mod reader;
pub(super) mod seeded;
pub(super) mod smart;
pub(super) mod uncompressed;

use pqseal_isogeny::Field;

use self::reader::walk_parts;
pub(super) use self::reader::{Block, Open, Opened, Reader, walk};
use super::encoding::Layout;

impl Layout {
    /// Links every layout. A [`Format`](super::Format) names its own function instead.
    pub fn open<F: Field>(self) -> Open<F> {
        match self {
            Self::Pushed => pushed::open,
            Self::Smart => smart::open,
            Self::Seeded => seeded::open,
            Self::Uncompressed => uncompressed::open,
            Self::Parallel => parallel::open,
            Self::ParallelCompressed => parallel::open_compressed,
        }
    }
}
