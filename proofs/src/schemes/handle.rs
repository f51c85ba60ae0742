//! Integers that stand for ranges, and the faults that can be planted in a contract.
//!
//! The schemes and plans move coefficients without computing on them. So a contract writes a handle
//! where a kernel would write a value, and the next contract finds the range again.

use std::cell::{Cell, RefCell};

use crate::range::Range;

#[derive(Clone, Copy, PartialEq)]
pub struct Known {
    pub range: Range,
    /// What holds if the attempt is accepted, after a test of this value.
    pub once_accepted: Range,
}

impl From<Range> for Known {
    fn from(range: Range) -> Self {
        let once_accepted = range;
        Self {
            range,
            once_accepted,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    ShrinkLeftOut,
    SlotsOneTooWide,
    InverseNotCanonical,
    SizeOfZUntested,
    CentringLeftOut,
}

thread_local! {
    static KNOWN: RefCell<Vec<Known>> = const { RefCell::new(Vec::new()) };
    pub static FAULT: Cell<Option<Fault>> = const { Cell::new(None) };
}

pub fn is_planted(fault: Fault) -> bool {
    FAULT.get() == Some(fault)
}

pub trait Word: Copy + PartialEq + Into<i64> + TryFrom<i64> {
    /// A smaller size stands for itself.
    const FIRST_HANDLE: i64;

    fn any_in(known: impl Into<Known>) -> Self {
        let known = known.into();
        let index = KNOWN.with_borrow_mut(|all| {
            all.iter().position(|&old| old == known).unwrap_or_else(|| {
                all.push(known);
                all.len() - 1
            })
        });
        let handle = Self::try_from(Self::FIRST_HANDLE + SPACING * index as i64);
        handle.ok().expect("out of handles")
    }

    fn known(self) -> Known {
        let value = self.into();
        if value.abs() < Self::FIRST_HANDLE / 2 {
            return Range::exactly(value).into();
        }
        let offset = value - Self::FIRST_HANDLE;
        let known = KNOWN.with_borrow(|all| all.get((offset / SPACING) as usize).copied());
        (known.filter(|_| offset % SPACING == 0)).expect("a scheme has computed on a coefficient")
    }

    fn range(self) -> Range {
        self.known().range
    }
}

/// So that arithmetic on a handle seldom gives another.
const SPACING: i64 = 37;

impl Word for i32 {
    const FIRST_HANDLE: i64 = 0x5A5A_5A5B;
}

impl Word for i16 {
    const FIRST_HANDLE: i64 = 0x4A5B;
}

pub fn range_of<T: Word>(values: &[T]) -> Range {
    let ranges = values.chunk_by(T::eq).map(|run| run[0].range());
    ranges.reduce(Range::union).expect("no values")
}

/// A whole contract: `values` are in `from`, and become any in `to`.
pub fn turn<T: Word>(values: &mut [T], from: Range, to: Range, what: &str) {
    range_of(values).must_fit(from, what);
    values.fill(T::any_in(to));
}
