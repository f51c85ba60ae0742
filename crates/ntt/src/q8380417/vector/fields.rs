//! Bit fields of any width on vectors: packing, unpacking and rejection sampling.

use pqseal_cpu::declassify;

use super::Ring;
use crate::q8380417::{Codec, N};

/// A codec in registers, for reading.
struct Reader<S: Ring<W>, const W: usize> {
    s: S,
    layout: S::Reader,
    mask: S::V,
    flip: S::V,
    offset: S::V,
}

impl<S: Ring<W>, const W: usize> Reader<S, W> {
    #[inline(always)]
    fn new(s: S, codec: &Codec) -> Self {
        Self {
            s,
            layout: s.reader(codec),
            mask: s.splat(codec.mask),
            flip: s.splat(codec.flip),
            offset: s.splat(codec.offset),
        }
    }

    #[inline(always)]
    fn fields(&self, bytes: &[u8], skipped: usize) -> S::V {
        self.s
            .and(self.s.read_fields(self.layout, bytes, skipped), self.mask)
    }

    #[inline(always)]
    fn decode(&self, fields: S::V) -> S::V {
        self.s.add(self.s.xor(fields, self.flip), self.offset)
    }

    /// Copies four vectors of plain 24-bit fields, and returns whether all are below `limit`.
    #[inline(always)]
    fn keeps_all(&self, limit: i32, out: &mut [i32], bytes: &[u8]) -> bool {
        let (s, mut vectors) = (self.s, [self.mask; 4]);
        for (i, fields) in vectors.iter_mut().enumerate() {
            let bytes = &bytes[3 * W * i..][..4 * W];
            *fields = s.and(s.read_whole_bytes(self.layout, bytes), self.mask);
            s.set(out, i, *fields);
        }
        // Public: whether a candidate is refused says nothing about those that are kept.
        declassify(s.all_below(vectors, limit))
    }
}

/// How many vectors of fields end on a byte, whatever their width.
const fn vectors_to_a_byte(lanes: usize) -> usize {
    8usize.div_ceil(lanes)
}

/// The bytes and the bits that `vectors` vectors of fields take.
#[inline(always)]
fn span<const W: usize>(vectors: usize, bits: usize) -> (usize, usize) {
    match W % 8 {
        0 => (vectors * (W / 8) * bits, 0),
        _ => (vectors * W * bits / 8, vectors * W * bits % 8),
    }
}

#[inline(always)]
pub(in crate::q8380417) fn unpack<S: Ring<W>, const W: usize>(
    s: S,
    codec: &Codec,
    out: &mut [i32; N],
    bytes: &[u8],
) {
    debug_assert_eq!(bytes.len(), codec.packed_len());
    let reader = Reader::new(s, codec);
    // Loads near the end read a padded copy of the last bytes.
    let (mut tail, mut rest, bits) = ([0; 64], bytes, codec.bits.min(24));
    tail[..32].copy_from_slice(&bytes[bytes.len() - 32..]);
    for group in 0..N / W / vectors_to_a_byte(W) {
        if rest.len() < 32 {
            core::hint::cold_path();
            rest = &tail[32 - rest.len()..];
        }
        for i in 0..vectors_to_a_byte(W) {
            let (start, skipped) = span::<W>(i, bits);
            let fields = reader.fields(&rest[start..], skipped);
            s.set(out, group * vectors_to_a_byte(W) + i, reader.decode(fields));
        }
        rest = &rest[span::<W>(vectors_to_a_byte(W), bits).0..];
    }
}

#[inline(always)]
pub(in crate::q8380417) fn accept<S: Ring<W>, const W: usize>(
    s: S,
    codec: &Codec,
    limit: i32,
    out: &mut [i32; N],
    mut filled: usize,
    mut bytes: &[u8],
) -> usize {
    let reader = Reader::new(s, codec);
    let ((whole_bytes, odd_bits), mut skipped) = (span::<W>(1, codec.bits), 0);
    // As for the matrix of Dilithium, which refuses one candidate in a thousand.
    let seldom_refuses = (codec.bits, codec.flip, codec.offset) == (24, 0, 0)
        && limit > codec.mask - (codec.mask >> 8);
    if let Some(accept_nibbles) = S::ACCEPT_NIBBLES
        && (codec.bits, codec.mask, codec.flip, codec.offset) == (4, 15, 0, 0)
    {
        let limit = limit.clamp(0, 16) as u8;
        while let Some((nibbles, rest)) = bytes.split_first_chunk()
            && let Some(room) = out.get_mut(filled..).and_then(<[i32]>::first_chunk_mut)
        {
            (filled, bytes) = (filled + accept_nibbles(s, limit, room, *nibbles), rest);
        }
        // The last values go through a buffer that has room for too many.
        let (mut last, start) = ([0; 32], filled.min(N));
        while let Some((nibbles, rest)) = bytes.split_first_chunk()
            && filled < N
            && let Some(room) = last[filled - start..].first_chunk_mut()
        {
            (filled, bytes) = (filled + accept_nibbles(s, limit, room, *nibbles), rest);
        }
        let end = filled.min(N);
        out[start..end].copy_from_slice(&last[..end - start]);
    }
    while filled < N && !bytes.is_empty() {
        if seldom_refuses
            && let Some(window) = bytes.get(..13 * W)
            && let Some(room) = out[filled..].get_mut(..4 * W)
            && reader.keeps_all(limit, room, window)
        {
            (filled, bytes) = (filled + 4 * W, &bytes[12 * W..]);
            continue;
        }
        let fields = reader.fields(bytes, skipped);
        let step = whole_bytes + (skipped + odd_bits) / 8;
        let present = match bytes.len() >= whole_bytes + (skipped + odd_bits).div_ceil(8) {
            true => u16::MAX,
            false => lanes_within::<W>(8 * bytes.len() - skipped, codec.bits),
        };
        // Public: whether a candidate is refused says nothing about those that are kept.
        let kept = declassify(s.less_than(fields, s.splat(limit)) & present);
        let values = s.compress(reader.decode(fields), kept);
        match out[filled..].first_chunk_mut() {
            Some(room) => *room = s.lanes(values),
            None => out[filled..].copy_from_slice(&s.lanes(values)[..N - filled]),
        }
        filled += kept.count_ones() as usize;
        (bytes, skipped) = (&bytes[step.min(bytes.len())..], (skipped + odd_bits) % 8);
    }
    filled.min(N)
}

/// One bit for each lane whose field starts within `len` bits.
#[cold]
fn lanes_within<const W: usize>(len: usize, bits: usize) -> u16 {
    (0..W).fold(0, |lanes, lane| {
        lanes | u16::from(lane * bits < len) << lane
    })
}

#[inline(always)]
pub(in crate::q8380417) fn pack<S: Ring<W>, const W: usize>(
    s: S,
    codec: &Codec,
    out: &mut [u8],
    values: &[i32; N],
) {
    let mut padded = [0; N * 3 + 16];
    let (writer, offset, flip) = (s.writer(codec), s.splat(codec.offset), s.splat(codec.flip));
    for group in 0..N / W / vectors_to_a_byte(W) {
        let i = group * vectors_to_a_byte(W);
        let first = group * W.div_ceil(8) * codec.bits.min(24);
        for j in 0..vectors_to_a_byte(W) {
            let (start, skipped) = span::<W>(j, codec.bits.min(24));
            let fields = s.xor(s.sub(s.get(values, i + j), offset), flip);
            s.write_fields(writer, &mut padded[first + start..], skipped, fields);
        }
    }
    out.copy_from_slice(&padded[..codec.packed_len()]);
}
