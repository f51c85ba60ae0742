//! Optimal strategies for a chain of isogenies (De Feo, Jao and Plût, section 4.2.2).
//!
//! A point that covers n steps is multiplied down to one that covers only the first k of them. It
//! waits, is pushed through those k steps, and then covers the other n − k.

/// Chains up to this length are optimal. Longer ones split in the same proportion.
const LONGEST: usize = 200;

/// The most points that wait at once.
const DEPTH: usize = 12;

/// The best k for each n.
pub(crate) struct Strategy {
    /// Before the first step, where multiplying can be cheaper.
    first: [u8; LONGEST + 1],
    later: [u8; LONGEST + 1],
}

impl Strategy {
    /// Takes the cost of multiplying by one step's degree, on the first curve and on the others,
    /// and that of pushing a point through a step.
    pub const fn optimal(first_multiply: usize, multiply: usize, push: usize) -> Self {
        let (mut first, mut later) = ([1; LONGEST + 1], [1; LONGEST + 1]);
        let (mut first_cost, mut cost) = ([0; LONGEST + 1], [0; LONGEST + 1]);
        let mut n = 2;
        while n <= LONGEST {
            (later[n], cost[n]) = best_split(n, later[n - 1], &cost, &cost, multiply, push);
            (first[n], first_cost[n]) =
                best_split(n, first[n - 1], &first_cost, &cost, first_multiply, push);
            n += 1;
        }
        Self { first, later }
    }

    /// k for a point that covers `steps`; 1 for a single step.
    #[inline]
    pub fn split(&self, steps: u32, on_first_curve: bool) -> u32 {
        let table = if on_first_curve {
            &self.first
        } else {
            &self.later
        };
        let scaled = || steps * u32::from(table[LONGEST]) / LONGEST as u32;
        table.get(steps as usize).map_or_else(scaled, |&k| k.into())
    }
}

/// The costs are convex, so the best k for n is that for n − 1 or one more.
const fn best_split(
    n: usize,
    previous: u8,
    early: &[usize],
    late: &[usize],
    multiply: usize,
    push: usize,
) -> (u8, usize) {
    let (mut best, mut k) = ((previous, usize::MAX), previous as usize);
    while k <= previous as usize + 1 && k < n {
        let cost = early[k] + late[n - k] + (n - k) * multiply + k * push;
        if cost < best.1 {
            best = (k as u8, cost);
        }
        k += 1;
    }
    best
}

/// Room for the points that wait, each with its height: the logarithm of its order.
#[inline(always)]
pub(crate) fn places<T: Copy>(first: &T, height: u32) -> [(T, u32); DEPTH] {
    [(*first, height); DEPTH]
}

/// The points that wait. Their room is borrowed, since moving it here would double its stack.
pub(crate) struct Pending<'a, T> {
    entries: &'a mut [(T, u32); DEPTH],
    len: usize,
}

impl<'a, T: Copy> Pending<'a, T> {
    #[inline(always)]
    pub fn new(entries: &'a mut [(T, u32); DEPTH]) -> Self {
        Self { entries, len: 1 }
    }

    /// The point of the least height.
    #[inline(always)]
    pub fn top(&mut self) -> &mut (T, u32) {
        &mut self.entries[self.len.saturating_sub(1).min(DEPTH - 1)]
    }

    /// [`Strategy::split`], but straight down to one step if the last place is next.
    #[inline(always)]
    pub fn split(&self, strategy: &Strategy, steps: u32, on_first_curve: bool) -> u32 {
        if self.len + 1 < DEPTH {
            strategy.split(steps, on_first_curve)
        } else {
            1
        }
    }

    /// Copies the top point, for the caller to multiply down to `height`.
    #[inline(always)]
    pub fn descend(&mut self, height: u32) -> &mut T {
        debug_assert!(self.len < DEPTH);
        // Neighbours cannot overlap, so a microcontroller need not link `memmove`.
        let below = self.len.saturating_sub(1).min(DEPTH - 2);
        self.len += 1;
        self.entries[below + 1] = (self.entries[below].0, height);
        &mut self.entries[below + 1].0
    }

    /// Drops the top point, whose step has been computed, and lowers the rest by that step's
    /// `height`. Returns them, to be pushed through it.
    #[inline(always)]
    pub fn step(&mut self, height: u32) -> impl Iterator<Item = &mut T> {
        self.len = self.len.saturating_sub(1);
        self.entries.iter_mut().take(self.len).map(move |entry| {
            entry.1 -= height;
            &mut entry.0
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cost(strategy: &Strategy, n: u32, first: bool) -> u32 {
        if n == 1 {
            return 0;
        }
        let (k, multiply) = (strategy.split(n, first), if first { 26 } else { 32 });
        cost(strategy, k, first) + cost(strategy, n - k, false) + (n - k) * multiply + k * 22
    }

    #[test]
    fn no_other_split_is_cheaper() {
        let strategy = Strategy::optimal(26, 32, 22);
        for (first, multiply) in [(true, 26), (false, 32)] {
            for n in 2..=LONGEST as u32 {
                let with = |k| {
                    cost(&strategy, k, first)
                        + cost(&strategy, n - k, false)
                        + (n - k) * multiply
                        + k * 22
                };
                assert_eq!(Some(cost(&strategy, n, first)), (1..n).map(with).min());
            }
        }
    }
}
