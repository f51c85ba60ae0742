//! Where the bit fields of one width lie in the vectors of x86-64.
//!
//! Eight fields fill a whole number of bytes, so every vector starts on a byte.

use crate::x86::MAX_WIDTH;

/// The shuffles and shifts for one field width. A narrower vector uses their first lanes.
#[repr(align(64))]
pub(super) struct Layout {
    /// Reading: the words that each quarter needs, the bytes of each lane, and the odd bits.
    pub words: [i32; MAX_WIDTH],
    pub bytes: [i32; MAX_WIDTH],
    pub shifts: [i32; MAX_WIDTH],
    /// Writing: the shifts that join two fields in a pair, at the right bit of its first byte.
    pub join: [[i32; MAX_WIDTH]; 2],
    /// Where the bytes of each quarter's first and second pair go.
    pub place: [[i32; MAX_WIDTH]; 2],
}

/// How many fields share one 16-byte store.
pub(super) const fn fields_per_store(bits: usize) -> usize {
    if bits <= 16 { 8 } else { 4 }
}

impl Layout {
    pub const fn new(bits: usize) -> Self {
        let blank = [0; MAX_WIDTH];
        let mut layout = Self {
            words: blank,
            bytes: blank,
            shifts: blank,
            join: [blank; 2],
            place: [blank; 2],
        };
        let mut lane = 0;
        while lane < MAX_WIDTH {
            let (quarter_start, first_word) = (lane / 4 * 4, lane / 4 * 4 * bits / 32);
            let position = lane * bits - 32 * first_word;
            layout.words[lane] = (first_word + lane % 4) as i32;
            layout.bytes[lane] = (position / 8) as i32 * 0x0101_0101 + 0x0302_0100;
            layout.shifts[lane] = (position % 8) as i32;

            let pair_start = lane / 2 * 2;
            layout.join[lane % 2][pair_start] = (pair_start * bits % 8 + lane % 2 * bits) as i32;
            let mut pair = 0;
            while pair < 2 {
                let first_byte = (quarter_start + 2 * pair) % fields_per_store(bits) * bits / 8;
                let (mut sources, mut byte) = ([0x80; 4], 0);
                while byte < 4 {
                    if let Some(offset @ 0..8) = (lane % 4 * 4 + byte).checked_sub(first_byte) {
                        sources[byte] = (8 * pair + offset) as u8;
                    }
                    byte += 1;
                }
                layout.place[pair][lane] = i32::from_le_bytes(sources);
                pair += 1;
            }
            lane += 1;
        }
        layout
    }
}
