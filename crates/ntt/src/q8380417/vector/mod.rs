//! The tuned kernels, written once over [`Ring`].

pub(super) mod fields;
#[cfg(any(
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
pub(super) mod four_lanes;
#[cfg(test)]
pub(super) mod plain;
mod ring;
pub(super) mod transform;

#[cfg(any(
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
pub(super) use ring::AcceptNibbles;
pub(super) use ring::{Factors, Ring};

/// Those methods of `Kernels`, for `$width` lanes to a vector and `$held` vectors of a polynomial in
/// registers at a time: all of it, or a quarter.
macro_rules! vector_kernels {
    ($width:literal lanes, $held:literal held) => {
        vector_kernels! {
            transform::ntt::<$width, $held>(out: &mut $crate::q8380417::NttPoly, source: Option<&$crate::q8380417::Poly>);
            transform::sum_products::<$width>(out: &mut [i32; 256], terms: &[$crate::q8380417::Term<'_>]);
            transform::inverse::<$width, $held>(values: &mut [i32; 256]);
            fields::pack::<$width>(codec: &Codec, out: &mut [u8], values: &[i32; 256]);
            fields::unpack::<$width>(codec: &Codec, out: &mut [i32; 256], bytes: &[u8]);
            fields::accept::<$width>(codec: &Codec, limit: i32, out: &mut [i32; 256], filled: usize, bytes: &[u8]) -> usize;
        }
    };
    ($($module:ident::$kernel:ident::<$($size:literal),+>($($argument:ident: $kind:ty),+) $(-> $result:ty)?;)+) => {$(
        fn $kernel(self, $($argument: $kind),+) $(-> $result)? {
            pqseal_cpu::Token::run(
                self,
                #[inline(always)]
                || $crate::q8380417::vector::$module::$kernel::<_, $($size),+>(self, $($argument),+),
            )
        }
    )+};
}
pub(super) use vector_kernels;
