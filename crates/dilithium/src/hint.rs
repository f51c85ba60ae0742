//! The encoding of hints: FIPS 204, Algorithms 20 and 21. Hints are public.
//!
//! omega bytes list the positions, row after row, padded with zeros. Then each of k bytes counts
//! the positions up to the end of its row.

use pqseal_ntt::q8380417::N;

/// Encodes rows of flags that are 0 or 1. Returns `false` if there are more than omega.
pub fn encode_vartime(out: &mut [u8], rows: &[[u8; N]]) -> bool {
    out.fill(0);
    let (positions, ends) = out.split_at_mut(out.len() - rows.len());
    let mut count = 0;
    for (row, end) in rows.iter().zip(ends) {
        for (run, flags) in row.as_chunks::<64>().0.iter().enumerate() {
            let mut bits = gather_bits(flags);
            while bits != 0 {
                let Some(position) = positions.get_mut(count) else {
                    return false;
                };
                *position = (64 * run) as u8 + bits.trailing_zeros() as u8;
                (bits, count) = (bits & (bits - 1), count + 1);
            }
        }
        *end = count as u8;
    }
    true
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
        padding
            .iter()
            .all(|&byte| byte == 0)
            .then_some(Self { positions, ends })
    }

    /// The positions in row `i`.
    pub fn row(&self, i: usize) -> &'a [u8] {
        let start = if i == 0 { 0 } else { self.ends[i - 1] };
        &self.positions[start.into()..self.ends[i].into()]
    }
}
