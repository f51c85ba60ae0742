//! The primes of SQIsign.

use super::{Modulus, Prime};
use crate::Uint;

/// What the proofs about a field take from the code.
#[cfg(feature = "testing")]
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Layout {
    pub name: &'static str,
    pub modulus: &'static Modulus,
    pub word_bits: u32,
    pub words: u32,
    /// A factor may be as large as 2^slack · p.
    pub slack: usize,
}

#[cfg(feature = "testing")]
impl Layout {
    fn of<T: super::Words>(name: &'static str, modulus: &'static Modulus) -> Self {
        Self {
            name,
            modulus,
            word_bits: <T::Word as super::Word>::BITS,
            words: T::LEN as u32,
            slack: modulus.radix::<T::Word>().slack,
        }
    }
}

macro_rules! primes {
    ($($(#[$doc:meta])* $name:ident = $cofactor:expr, $two_power:literal;)+) => {
        /// Every prime here, in words of both sizes.
        #[cfg(feature = "testing")]
        pub fn layouts() -> impl Iterator<Item = Layout> {
            [$(
                Layout::of::<<$name as Prime>::Words32>(stringify!($name), $name::MODULUS),
                Layout::of::<<$name as Prime>::Words64>(stringify!($name), $name::MODULUS),
            )+]
            .into_iter()
        }
    $(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl Prime for $name {
            const MODULUS: &'static Modulus = &Modulus::new($cofactor, $two_power);
            type Words64 = [u64; ($cofactor.bits_vartime() as usize + $two_power + 2).div_ceil(64)];
            type Words32 = [u32; ($cofactor.bits_vartime() as usize + $two_power + 2).div_ceil(32)];
        }
    )+};
}

primes! {
    /// Round 1, level I: 254 bits, with 2^75 · 3^36 in p + 1.
    P1973 = Uint::from_hex_vartime("69c53c50d72bb318674d50cb0e80e86e4a593c926aa29"), 75;
    /// Round 1, level III: 378 bits, with 2^97 · 3^68 in p + 1.
    P47441 = Uint::from_hex_vartime(
        "1efb777558438d16357302522e8856b32de170548575ba8e3917b349ab752342630ba61"
    ), 97;
    /// Round 1, level V: 502 bits, with 2^145 · 3^72 in p + 1.
    P318233 = Uint::from_hex_vartime(
        "12aca354434de3460ad801b49b73c9015edf3193283e80ff1d62c82506f532fd78514d3c0cba674ca63456d371"
    ), 145;
    /// AprèsSQI's prime for seven blocks: 2^145 · 3^9 · (59 · 311 · 317 · 503)³ − 1.
    P7 = Uint::new(3u64.pow(9)).times_power(59 * 311 * 317 * 503, 3), 145;
    /// AprèsSQI's prime for four blocks: 2^246 · 3 · 67 − 1.
    P4 = Uint::new(3 * 67), 246;
    /// 5 · 2^248 − 1.
    P248 = Uint::new(5), 248;
    /// Round 3, level I: 3 · 2^324 − 1.
    P324 = Uint::new(3), 324;
    /// Round 3, level III: 27 · 2^500 − 1.
    P500 = Uint::new(27), 500;
    /// Round 3, level V: 17 · 2^664 − 1.
    P664 = Uint::new(17), 664;
}
