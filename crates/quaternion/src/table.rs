//! The public candidates of RepresentInteger: distinct values s = z² + q·t², in increasing order.
//!
//! For q = 1 each comes with z even and t odd. For q > 1 the parity of z must match that of
//! Cornacchia's x, which cannot be foreseen. A *paired* table lists only the s that have a
//! representation of each parity, and so wastes no prime. Those are too rare if q has several classes
//! in a genus, and then an s with one representation lists it twice.

use crate::sieve::{DEEP_BITS, PRIMES, SHALLOW, SHALLOW_BITS};

/// Both z and t are below 2^`PART_BITS`.
const PART_BITS: u32 = 13;
const SEGMENT: usize = 2048;

/// For both tables of q = 1, so that a signer need not measure them: [`Table::lowest_share`], and
/// a number of entries that they have.
pub(crate) const GAUSSIAN_SHARE: f64 = 0.09018;
pub(crate) const GAUSSIAN_LEN: usize = 200_000;

/// (z, t) of the representation to use for an even x (`odd` = 0) or an odd one (`odd` = 1).
pub(crate) fn parts(tag: u64, odd: u32) -> [u32; 2] {
    [0, 1].map(|n| (tag >> ((2 * odd + n) * PART_BITS)) as u32 & ((1 << PART_BITS) - 1))
}

pub(crate) fn value(tag: u64, q: u32) -> u32 {
    let [z, t] = parts(tag, 0);
    z.wrapping_mul(z)
        .wrapping_add(q.wrapping_mul(t).wrapping_mul(t))
}

/// The tags of all s in one class modulo 8.
pub(crate) struct Table {
    q: u32,
    paired: bool,
    /// The value of slot 0 of the next segment.
    start: u32,
    /// Slot n has the packed representations of one s, by the parity of z, or zeros.
    segment: [[u32; 2]; SEGMENT],
    position: usize,
}

impl Table {
    pub(crate) fn new(q: u32, paired: bool, class: u32) -> Self {
        Self {
            q,
            paired,
            start: class,
            segment: [[0; 2]; SEGMENT],
            position: SEGMENT,
        }
    }

    /// Keeps p·s below 4M for the smallest M that the failure bound covers.
    fn limit(&self) -> u32 {
        if self.q == 1 {
            1 << 22
        } else {
            1 << (2 * PART_BITS)
        }
    }

    fn refill(&mut self) {
        let (q, start, end) = (self.q, self.start, self.start + 8 * SEGMENT as u32 - 7);
        self.segment.fill([0; 2]);
        // The least z that reaches the segment, which falls as t grows.
        let mut least = (0..).find(|z| z * z >= start).unwrap_or(0);
        for t in (0..)
            .take_while(|t| q * t * t < end)
            .filter(|t| q > 1 || t & 1 == 1)
        {
            let base = q * t * t;
            while least > 0 && (least - 1) * (least - 1) + base >= start {
                least -= 1;
            }
            let mut z = least + (!(least ^ t) & 1);
            while z * z + base < end {
                let offset = z * z + base - start;
                if offset & 7 == 0 {
                    self.segment[offset as usize / 8][z as usize & 1] = z | t << PART_BITS;
                }
                z += 2;
            }
        }
        (self.start, self.position) = (end + 7, 0);
    }

    /// The share of candidates that survives the sieve for the worst target.
    ///
    /// A target rules out one class of s modulo each prime, and it is long enough to choose that
    /// class for all shallow primes. Modulo q it rules out about half of them.
    pub(crate) fn lowest_share(self) -> f64 {
        let (q, mut counts, mut total) = (self.q, [[0u16; 1 << SHALLOW_BITS]; SHALLOW], 0.0);
        for s in self.take(8192).map(|tag| value(tag, q)) {
            counts
                .iter_mut()
                .zip(&PRIMES)
                .for_each(|(counts, l)| counts[l.reduce(s) as usize] += 1);
            total += 1.0;
        }
        let shares = counts.iter().zip(&PRIMES).map(|(counts, l)| {
            if l.value != q {
                return 1.0 - f64::from(counts.iter().copied().max().unwrap_or(0)) / total;
            }
            // p is a square modulo q, so 4M − p·s is one if 4M/p − s is.
            let is_square = |x: u32| l.squares() >> l.reduce(x) & 1 == 1;
            let alive = |root| {
                (0..q)
                    .filter(|s| is_square(root + q - s))
                    .map(|s| counts[s as usize])
                    .sum()
            };
            f64::from((0..q).map(alive).min().unwrap_or(0u16)) / total
        });
        // The deep primes by Mertens' theorem, and a margin.
        0.95 * shares.product::<f64>() * f64::from(SHALLOW_BITS) / f64::from(DEEP_BITS)
    }
}

impl Iterator for Table {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        loop {
            if self.position == SEGMENT {
                if self.start >= self.limit() {
                    return None;
                }
                self.refill();
            }
            let [even, odd] = self.segment[self.position];
            self.position += 1;
            if (even != 0 && odd != 0) || (!self.paired && even | odd != 0) {
                let [even, odd] = [even, odd].map(|own| if own == 0 { even | odd } else { own });
                return Some(u64::from(even) | u64::from(odd) << (2 * PART_BITS));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stated_figures_of_the_gaussian_tables_are_tight() {
        let tables = || [1, 5].map(|class| Table::new(1, false, class));
        let [share, other] = tables().map(Table::lowest_share);
        assert!(
            (1.0..1.002).contains(&(share.min(other) / GAUSSIAN_SHARE)),
            "{share} {other}"
        );
        for len in tables().map(Table::count) {
            assert!(
                (GAUSSIAN_LEN..GAUSSIAN_LEN * 11 / 10).contains(&len),
                "{len}"
            );
        }
    }
}
