//! Loops as straight code.

/// Repeats a statement for each constant below `$end` ≤ 64, where the compiler might keep a loop, and
/// with it its values in memory.
#[doc(hidden)]
#[macro_export]
macro_rules! unrolled {
    ($i:ident < $end:expr, $body:block) => {
        const { assert!($end <= 64) };
        $crate::unrolled!($i, $end, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23
            24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54
            55 56 57 58 59 60 61 62 63)
    };
    ($i:ident, $end:expr, $body:block, $($n:literal)+) => {$(
        if const { $n < $end } {
            let $i: usize = $n;
            $body
        }
    )+};
}
