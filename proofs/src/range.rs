//! Intervals of integers.

use std::fmt;
use std::ops::{Add, Mul, Neg, RangeInclusive};

/// The integers from `low` to `high`, both included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub const fn exactly(value: i64) -> Self {
        Self::new(value, value)
    }

    pub const fn up_to(size: i64) -> Self {
        Self::new(-size, size)
    }

    pub const fn below(size: i64) -> Self {
        Self::up_to(size - 1)
    }

    /// What a signed word holds.
    pub const fn of_word(bits: u32) -> Self {
        Self::new(i64::MIN >> (64 - bits), i64::MAX >> (64 - bits))
    }

    /// The least that holds all of these, of which there is at least one.
    pub fn around(values: impl IntoIterator<Item = impl Into<i64>>) -> Self {
        let ranges = values.into_iter().map(|x| Self::exactly(x.into()));
        ranges.reduce(Self::union).expect("no values")
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn size(self) -> i64 {
        self.low.abs().max(self.high.abs())
    }

    pub fn values(self) -> RangeInclusive<i32> {
        self.low.try_into().unwrap()..=self.high.try_into().unwrap()
    }

    pub fn holds(self, value: impl Into<i64>) -> bool {
        (self.low..=self.high).contains(&value.into())
    }

    /// Refutes the running proof unless this lies in `outer`.
    pub fn must_fit(self, outer: Self, what: &str) {
        let fits = outer.holds(self.low) && outer.holds(self.high);
        assert!(fits, "{what}: {self} is not in {outer}");
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.low, self.high)
    }
}

impl Add for Range {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }
}

impl Neg for Range {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.high, -self.low)
    }
}

impl Mul for Range {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let times = |x: i64| Self::around([x * other.low, x * other.high]);
        times(self.low).union(times(self.high))
    }
}
