//! Discrete logarithms in groups of order 2^a · 3^g, by Pohlig and Hellman's method in halves.

use crate::Uint;

/// 2^`twos` · 3^`threes`.
pub const fn smooth_order(order: [u32; 2]) -> Uint {
    times(&Uint::ONE, order)
}

const fn times(n: &Uint, [twos, threes]: [u32; 2]) -> Uint {
    n.times_power(3, threes).shifted_left(twos)
}

/// The n below 2^`twos` · 3^`threes` with `power`(`base`, n) = `target`, for a `base` of that order.
/// `over` divides in the group.
pub fn logarithm_vartime<G: PartialEq>(
    [twos, threes]: [u32; 2],
    [base, target]: &[G; 2],
    power: &dyn Fn(&G, &Uint) -> G,
    over: &dyn Fn(&G, &G) -> G,
) -> Option<Uint> {
    if twos + threes <= 1 {
        return (0..3).map(Uint::new).find(|n| power(base, n) == *target);
    }
    let low = [twos.div_ceil(2), threes / 2];
    let high = [twos - low[0], threes - low[1]];
    let raised = |x, order| power(x, &smooth_order(order));
    let first = logarithm_vartime(
        low,
        &[raised(base, high), raised(target, high)],
        power,
        over,
    )?;
    let rest = [raised(base, low), over(target, &power(base, &first))];
    Some(first.plus(&times(&logarithm_vartime(high, &rest, power, over)?, low)))
}
