//! The moves of lanes between two vectors, as the traits of both rings define them.

use std::array::from_fn;

type Pair<T, const W: usize> = ([T; W], [T; W]);

/// Takes lane `source(i)` of `a` ‖ `b` as lane i of the results.
fn pick<T: Copy, const W: usize>(
    a: [T; W],
    b: [T; W],
    source: impl Fn(usize) -> usize,
) -> Pair<T, W> {
    let both = [a, b];
    let lane = |i| both.as_flattened()[source(i)];
    (from_fn(lane), from_fn(|i| lane(W + i)))
}

pub fn exchange<T: Copy, const W: usize>(a: [T; W], b: [T; W], run: usize) -> Pair<T, W> {
    assert!(run.is_power_of_two() && run < W);
    let stays = |i: usize| (i & run == 0) == (i < W);
    pick(a, b, |i| if stays(i) { i } else { i ^ run ^ W })
}

pub fn interleave<T: Copy, const W: usize>(a: [T; W], b: [T; W]) -> Pair<T, W> {
    pick(a, b, |i| i / 2 + i % 2 * W)
}

pub fn deinterleave<T: Copy, const W: usize>(a: [T; W], b: [T; W]) -> Pair<T, W> {
    pick(a, b, |i| i % W * 2 + i / W)
}
