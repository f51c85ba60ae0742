//! What names a candidate within its round, and how that fits a tag.

use super::gamma::Gaussian;

/// The bits that a tag has for a and b. They differ from the coordinates of 2λ·N·R, which the rest of
/// the tag gives, by at most a quarter of this range.
pub(super) const OFFSET_BITS: [u32; 2] = [17, 12];

pub(super) struct Candidate {
    /// Both parts are below 2^7 in size, and the real one is positive.
    pub gamma: Gaussian,
    /// Which λ, below 2^8.
    pub index: u64,
    /// a and b, of which a tag keeps only the low bits.
    pub offsets: [i64; 2],
}

/// The signed number that the low `bits` bits of `x` spell.
#[inline(always)]
fn signed(x: i64, bits: u32) -> i64 {
    x << (64 - bits) >> (64 - bits)
}

impl Candidate {
    #[inline(always)]
    pub fn tag(&self) -> u64 {
        let field = |x: i64, bits: u32| x as u64 & ((1 << bits) - 1);
        let ([x, y], [a, b]) = (self.gamma, self.offsets);
        let offsets = field(a, OFFSET_BITS[0]) | field(b, OFFSET_BITS[1]) << OFFSET_BITS[0];
        field(x, 7) | field(y, 8) << 7 | self.index << 15 | offsets << 23
    }

    pub fn from_tag(tag: u64) -> Self {
        let from = |shift: u32| (tag >> shift) as i64;
        Self {
            gamma: [from(0) & 0x7f, signed(from(7), 8)],
            index: tag >> 15 & 0xff,
            offsets: [from(23), from(23 + OFFSET_BITS[0])],
        }
    }

    /// The a and b with the right low bits that are nearest to `centre`.
    pub fn offsets_near(&self, centre: [i64; 2]) -> [i64; 2] {
        [0, 1].map(|m| {
            let difference = self.offsets[m].wrapping_sub(centre[m]);
            centre[m].wrapping_add(signed(difference, OFFSET_BITS[m]))
        })
    }
}
