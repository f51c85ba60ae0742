//! How coefficients map to bit fields: FIPS 204, Algorithms 16 to 19.
//!
//! Fields follow one another from the least significant bit of the first byte.

use super::N;

/// A field width, and the map between a field and a coefficient.
pub struct Codec {
    pub(super) bits: usize,
    /// The bits of a field that count.
    pub(super) mask: i32,
    /// A coefficient is `(field ^ flip) + offset`, with `flip` 0 or −1.
    pub(super) flip: i32,
    pub(super) offset: i32,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    pub(super) layout: super::x86_layout::Layout,
    #[cfg(any(
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128")
    ))]
    pub(super) layout: super::vector::four_lanes::Layout,
}

impl Codec {
    /// The field is the coefficient. `bits` is 1 to 16, 18, 20 or 24.
    pub const fn plain(bits: usize) -> Self {
        assert!(matches!(bits, 1..=16 | 18 | 20 | 24));
        Self {
            bits,
            mask: (1 << bits) - 1,
            flip: 0,
            offset: 0,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            layout: super::x86_layout::Layout::new(bits),
            #[cfg(any(
                all(target_arch = "aarch64", target_feature = "neon"),
                all(target_arch = "wasm32", target_feature = "simd128")
            ))]
            layout: super::vector::four_lanes::Layout::new(bits),
        }
    }

    /// The field is `top` minus the coefficient.
    pub const fn down_from(top: i32, bits: usize) -> Self {
        Self {
            flip: -1,
            offset: top + 1,
            ..Self::plain(bits)
        }
    }

    /// The same, but reading ignores the highest bit of each field.
    pub const fn without_top_bit(self) -> Self {
        Self {
            mask: self.mask >> 1,
            ..self
        }
    }

    /// The bytes in a packed polynomial.
    pub const fn packed_len(&self) -> usize {
        N / 8 * self.bits
    }

    /// The bits in a field.
    pub const fn bits(&self) -> usize {
        self.bits
    }

    /// Visits the fields of a packed polynomial, with their numbers.
    #[inline(always)]
    pub fn for_each_field(&self, bytes: &[u8], mut visit: impl FnMut(usize, i32)) {
        debug_assert_eq!(bytes.len(), self.packed_len());
        let (mut words, mut pending, mut count) = (bytes.as_chunks().0.iter(), 0, 0);
        for i in 0..N {
            let mut field = pending;
            if count >= self.bits {
                (pending, count) = (pending >> self.bits, count - self.bits);
            } else {
                let word = words.next().map_or(0, |&word| u32::from_le_bytes(word));
                field |= word << count;
                (pending, count) = (word >> (self.bits - count), count + 32 - self.bits);
            }
            visit(i, field as i32 & self.mask);
        }
    }

    /// The coefficient that a field stands for.
    #[inline(always)]
    pub fn decode(&self, field: i32) -> i32 {
        (field ^ self.flip) + self.offset
    }

    #[inline(always)]
    pub(super) fn encode(&self, coefficient: i32) -> i32 {
        let field = (coefficient - self.offset) ^ self.flip;
        debug_assert!(field & self.mask == field);
        field
    }
}
