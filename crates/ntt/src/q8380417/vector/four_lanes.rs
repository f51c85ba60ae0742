//! What the tokens with 128-bit vectors share. Four fields span at most 12 bytes, so one shuffle of
//! bytes reaches them all.

/// For each mask, the shuffle of bytes that moves its lanes to the front.
pub(in crate::q8380417) static COMPRESS: [[i32; 4]; 16] = {
    let mut table = [[0; 4]; 16];
    let mut mask = 1usize;
    while mask < 16 {
        let [a, b, c, _] = table[mask & (mask - 1)];
        table[mask] = [word_at(4 * mask.trailing_zeros() as usize), a, b, c];
        mask += 1;
    }
    table
};

/// The lane of a shuffle that takes four bytes from `byte` on.
const fn word_at(byte: usize) -> i32 {
    byte as i32 * 0x0101_0101 + 0x0302_0100
}

/// Where four fields of one width lie.
pub(in crate::q8380417) struct Layout {
    /// The shuffle that gives each lane the bytes of its field.
    pub bytes: [i32; 4],
    /// The bits before the field in those.
    pub shifts: [i32; 4],
}

impl Layout {
    pub const fn new(bits: usize) -> Self {
        let (mut bytes, mut shifts, mut lane) = ([0; 4], [0; 4], 0);
        while lane < 4 {
            bytes[lane] = word_at(lane * bits / 8);
            shifts[lane] = (lane * bits % 8) as i32;
            lane += 1;
        }
        Self { bytes, shifts }
    }
}

/// The first 16 bytes, and zeros if there are fewer.
#[inline(always)]
pub(in crate::q8380417) fn first_bytes(bytes: &[u8]) -> [u8; 16] {
    #[cold]
    #[inline(never)]
    fn padded(bytes: &[u8]) -> [u8; 16] {
        let mut padded = [0; 16];
        padded[..bytes.len()].copy_from_slice(bytes);
        padded
    }
    match bytes.first_chunk() {
        Some(whole) => *whole,
        None => padded(bytes),
    }
}

/// `Ring::write_fields`, for fields that are joined in twos.
#[inline(always)]
pub(in crate::q8380417) fn write_pairs(
    bits: usize,
    out: &mut [u8],
    skipped: usize,
    [low, high]: [u64; 2],
) {
    let out = &mut out[..16];
    if bits <= 16 {
        // Only a width below 16 skips bits.
        let before = if skipped > 0 { out[0].into() } else { 0 };
        let word = (high << (2 * bits) | low) << skipped | before;
        out[..8].copy_from_slice(&word.to_le_bytes());
    } else {
        let shift = 2 * bits.min(24);
        out[..8].copy_from_slice(&(high << shift | low).to_le_bytes());
        out[8..].copy_from_slice(&(high >> (64 - shift)).to_le_bytes());
    }
}
