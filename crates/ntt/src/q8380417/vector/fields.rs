//! Bit fields of any width on vectors: packing, unpacking and rejection sampling.
//!
//! Eight fields fill a whole number of bytes, so every vector starts on a byte.

use pqseal_cpu::declassify;

use crate::q8380417::{Codec, N, Poly};
use crate::simd::{MAX_WIDTH, Simd};

const LANE_NUMBERS: [i32; MAX_WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// The shuffles and shifts for one field width. A narrower vector uses their first lanes.
#[repr(align(64))]
pub(in crate::q8380417) struct Layout {
    /// Reading: the words that each quarter needs, the bytes of each lane, and the odd bits.
    words: [i32; MAX_WIDTH],
    bytes: [i32; MAX_WIDTH],
    shifts: [i32; MAX_WIDTH],
    /// Writing: the shifts that join two fields in a pair, at the right bit of its first byte.
    join: [[i32; MAX_WIDTH]; 2],
    /// Where the bytes of each quarter's first and second pair go.
    place: [[i32; MAX_WIDTH]; 2],
}

/// How many fields share one 16-byte store.
const fn fields_per_store(bits: usize) -> usize {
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

/// A codec in registers, for reading.
struct Reader<S: Simd<W>, const W: usize> {
    s: S,
    words: S::V,
    bytes: S::V,
    shifts: S::V,
    mask: S::V,
    flip: S::V,
    offset: S::V,
}

impl<S: Simd<W>, const W: usize> Reader<S, W> {
    #[inline(always)]
    fn new(s: S, codec: &Codec) -> Self {
        Self {
            s,
            words: s.get(&codec.layout.words, 0),
            bytes: s.get(&codec.layout.bytes, 0),
            shifts: s.get(&codec.layout.shifts, 0),
            mask: s.splat(codec.mask),
            flip: s.splat(codec.flip),
            offset: s.splat(codec.offset),
        }
    }

    /// For each of the first `W` fields of `bytes`, the four bytes from the one that it starts in.
    #[inline(always)]
    fn spread(&self, bytes: &[u8]) -> S::V {
        let s = self.s;
        s.shuffle_bytes(s.permute(s.load_bytes(bytes), self.words), self.bytes)
    }

    /// Those fields.
    #[inline(always)]
    fn fields(&self, bytes: &[u8]) -> S::V {
        let s = self.s;
        s.and(s.shift_right(self.spread(bytes), self.shifts), self.mask)
    }

    #[inline(always)]
    fn decode(&self, fields: S::V) -> S::V {
        self.s.add(self.s.xor(fields, self.flip), self.offset)
    }

    /// Copies four vectors of plain 24-bit fields, and returns whether all are below `limit`.
    #[inline(always)]
    fn keeps_all(&self, limit: i32, out: &mut [i32], bytes: &[u8]) -> bool {
        let (s, mut signs) = (self.s, self.s.splat(-1));
        for i in 0..4 {
            let fields = s.and(self.spread(&bytes[3 * W * i..][..4 * W]), self.mask);
            signs = s.and(signs, s.sub(fields, s.splat(limit)));
            s.set(out, i, fields);
        }
        // Public: whether a candidate is refused says nothing about those that are kept.
        declassify(s.less_than(signs, s.splat(0))).count_ones() == W as u32
    }
}

#[inline(always)]
pub(super) fn unpack<S: Simd<W>, const W: usize>(
    s: S,
    codec: &Codec,
    out: &mut Poly,
    bytes: &[u8],
) {
    debug_assert_eq!(bytes.len(), codec.packed_len());
    let reader = Reader::new(s, codec);
    let step = W / 8 * codec.bits;
    // Loads near the end read a padded copy of the last bytes.
    let (mut tail, tail_start) = ([0; 64], bytes.len() - 32);
    tail[..32].copy_from_slice(&bytes[tail_start..]);
    for i in 0..N / W {
        let source = match (i * step).checked_sub(tail_start) {
            Some(offset) => &tail[offset..],
            None => &bytes[i * step..],
        };
        s.set(&mut out.0, i, reader.decode(reader.fields(source)));
    }
}

#[inline(always)]
pub(super) fn accept<S: Simd<W>, const W: usize>(
    s: S,
    codec: &Codec,
    limit: i32,
    out: &mut [i32; N],
    mut filled: usize,
    mut bytes: &[u8],
) -> usize {
    let reader = Reader::new(s, codec);
    let step = W / 8 * codec.bits;
    // As for the matrix of Dilithium, which refuses one candidate in a thousand.
    let seldom_refuses = (codec.bits, codec.flip, codec.offset) == (24, 0, 0)
        && limit > codec.mask - (codec.mask >> 8);
    while filled < N && !bytes.is_empty() {
        if seldom_refuses
            && let Some(window) = bytes.get(..13 * W)
            && let Some(room) = out[filled..].get_mut(..4 * W)
            && reader.keeps_all(limit, room, window)
        {
            (filled, bytes) = (filled + 4 * W, &bytes[12 * W..]);
            continue;
        }
        let fields = reader.fields(bytes);
        let present = match bytes.len() >= step {
            true => u16::MAX,
            false => s.less_than(
                s.mul_low(s.get(&LANE_NUMBERS, 0), s.splat(codec.bits as i32)),
                s.splat(8 * bytes.len() as i32),
            ),
        };
        // Public: whether a candidate is refused says nothing about those that are kept.
        let kept = declassify(s.less_than(fields, s.splat(limit)) & present);
        let values = s.compress(reader.decode(fields), kept);
        match out[filled..].first_chunk_mut() {
            Some(room) => *room = s.lanes(values),
            None => out[filled..].copy_from_slice(&s.lanes(values)[..N - filled]),
        }
        filled += kept.count_ones() as usize;
        bytes = &bytes[step.min(bytes.len())..];
    }
    filled.min(N)
}

#[inline(always)]
pub(super) fn pack<S: Simd<W>, const W: usize>(s: S, codec: &Codec, out: &mut [u8], poly: &Poly) {
    // Each store is 16 bytes, and the next one overwrites what it has too many.
    let mut padded = [0; N * 3 + 16];
    let layout = &codec.layout;
    let (join_even, join_odd) = (s.get(&layout.join[0], 0), s.get(&layout.join[1], 0));
    let (place_first, place_second) = (s.get(&layout.place[0], 0), s.get(&layout.place[1], 0));
    let (offset, flip) = (s.splat(codec.offset), s.splat(codec.flip));
    let low_halves = s.high_halves(s.splat(-1), s.splat(0));
    let bits = codec.bits.min(24);
    for i in 0..N / W {
        let fields = s.xor(s.sub(s.get(&poly.0, i), offset), flip);
        let pairs = s.or(
            s.shift_pairs_left(s.and(fields, low_halves), join_even),
            s.shift_pairs_left(s.and(s.odd_lanes(fields), low_halves), join_odd),
        );
        let placed = s.or(
            s.shuffle_bytes(pairs, place_first),
            s.shuffle_bytes(pairs, place_second),
        );
        let room = &mut padded[i * W / 8 * bits..];
        if fields_per_store(bits) == 8 {
            for j in 0..W / 8 {
                room[j * bits..][..16].copy_from_slice(&s.merged_quarters(placed, j));
            }
        } else {
            for j in 0..W / 4 {
                room[j * (bits / 2)..][..16].copy_from_slice(&s.quarter(placed, j));
            }
        }
    }
    out.copy_from_slice(&padded[..codec.packed_len()]);
}
