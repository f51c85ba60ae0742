//! The kernels for AVX2 and AVX-512, written once over [`Simd`](crate::simd::Simd).

mod fields;
mod transform;

use pqseal_cpu::{Avx2, Avx512, Token};

use super::{Codec, Kernels, N, NttPoly, Poly, Term};
pub(super) use fields::Layout;

/// `$width` lanes to a vector, and `$held` vectors of a polynomial in registers at a time.
macro_rules! kernels {
    ($token:ty, $width:literal, $held:literal) => {
        impl Kernels for $token {
            fn forward(self, out: &mut NttPoly, poly: &Poly) {
                self.run(
                    #[inline(always)]
                    || transform::forward::<_, $width, $held>(self, out, poly),
                );
            }

            fn dot(self, out: &mut Poly, terms: &[Term<'_>]) {
                self.run(
                    #[inline(always)]
                    || transform::dot::<_, $width, $held>(self, out, terms),
                );
            }

            fn pack(self, codec: &Codec, out: &mut [u8], poly: &Poly) {
                self.run(
                    #[inline(always)]
                    || fields::pack(self, codec, out, poly),
                );
            }

            fn unpack(self, codec: &Codec, out: &mut Poly, bytes: &[u8]) {
                self.run(
                    #[inline(always)]
                    || fields::unpack(self, codec, out, bytes),
                );
            }

            fn accept(
                self,
                codec: &Codec,
                limit: i32,
                out: &mut [i32; N],
                filled: usize,
                bytes: &[u8],
            ) -> usize {
                self.run(
                    #[inline(always)]
                    || fields::accept(self, codec, limit, out, filled, bytes),
                )
            }
        }
    };
}

kernels!(Avx2, 8, 8);
kernels!(Avx512, 16, 16);
