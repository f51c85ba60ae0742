//! The encoding of hints: FIPS 204, Algorithms 20 and 21. Hints are public.
//!
//! omega bytes list the positions, row after row, padded with zeros. Then each of k bytes counts
//! the positions up to the end of its row.

use pqseal_cpu::declassify_slice;
use pqseal_ntt::q8380417::N;

/// Encodes hints a row at a time.
pub struct HintWriter<'a> {
    positions: &'a mut [u8],
    ends: core::slice::IterMut<'a, u8>,
    count: usize,
}

impl<'a> HintWriter<'a> {
    #[inline(always)]
    pub fn new(out: &'a mut [u8], omega: usize) -> Self {
        out.fill(0);
        let (positions, ends) = out.split_at_mut(omega);
        Self {
            positions,
            ends: ends.iter_mut(),
            count: 0,
        }
    }

    /// Takes flags that are 0 or 1, from an attempt whose z and low bits are within their bounds.
    pub fn push_row(&mut self, flags: &mut [u8; N]) {
        // Public: the hints of such an attempt follow from z, c and t.
        declassify_slice(flags);
        for (run, flags) in flags.as_chunks::<64>().0.iter().enumerate() {
            let mut bits = gather_bits(flags);
            while bits != 0 {
                if let Some(position) = self.positions.get_mut(self.count) {
                    *position = (64 * run) as u8 + bits.trailing_zeros() as u8;
                }
                (bits, self.count) = (bits & (bits - 1), self.count + 1);
            }
        }
        if let Some(end) = self.ends.next() {
            *end = self.count as u8;
        }
    }

    /// Whether there were at most omega hints.
    pub fn fits(&self) -> bool {
        self.count <= self.positions.len()
    }
}

/// Bit i of the result is `flags[i]`.
fn gather_bits(flags: &[u8; 64]) -> u64 {
    // The product adds up the low bits of eight bytes in its top byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags
        .as_chunks()
        .0
        .iter()
        .rfold(0, |bits, eight| bits << 8 | gather(eight))
}

/// Hints in the one encoding that they have.
pub struct Hints<'a> {
    positions: &'a [u8],
    ends: &'a [u8],
    start: usize,
}

impl<'a> Hints<'a> {
    /// Refuses counts that fall or pass omega, positions that do not rise, and non-zero padding.
    pub fn parse(bytes: &'a [u8], omega: usize) -> Option<Self> {
        let (positions, ends) = bytes.split_at_checked(omega)?;
        let mut start = 0;
        for end in ends.iter().map(|&end| usize::from(end)) {
            if !positions.get(start..end)?.is_sorted_by(|a, b| a < b) {
                return None;
            }
            start = end;
        }
        let padding = positions.get(start..)?;
        padding.iter().all(|&byte| byte == 0).then_some(Self {
            positions,
            ends,
            start: 0,
        })
    }

    /// The positions in the next row.
    pub fn next_row(&mut self) -> &'a [u8] {
        let end = self
            .ends
            .split_off_first()
            .map_or(0, |&end| usize::from(end));
        let start = core::mem::replace(&mut self.start, end);
        self.positions.get(start..end).unwrap_or_default()
    }
}
