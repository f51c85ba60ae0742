//! Why an input failed, for the person who is writing the calling code.

use core::fmt;

use crate::Choice;

/// The kind of fault that a [`Diagnosis`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The vectors are linearly dependent.
    Singular,
    /// A number exceeds the plan's sizes, or the plan exceeds the limbs that it was given.
    TooWide,
    /// The lattice is of the right kind, but its scale, norm or denominator is another.
    WronglyScaled,
    /// The lattice is no ideal in the form that the call takes.
    NotAnIdeal,
    /// The lattice is no maximal order.
    NotAnOrder,
    /// The input breaks another condition of the call.
    Unsuitable,
    /// The input was accepted, but the planned steps or candidates gave no answer.
    NoAnswer,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Singular => "singular",
            Self::TooWide => "too wide for the plan",
            Self::WronglyScaled => "wrongly scaled",
            Self::NotAnIdeal => "not an ideal",
            Self::NotAnOrder => "not a maximal order",
            Self::Unsuitable => "unsuitable",
            Self::NoAnswer => "no answer within the effort",
        })
    }
}

/// Why an input failed. It prints as its [`Cause`], a colon and the particulars.
///
/// It tells of the input, and so does the time that it took to find. Keep it away from real keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Diagnosis {
    cause: Cause,
    detail: &'static str,
    /// What `detail` needs, the unit, and the room that it has.
    excess: Option<(usize, &'static str, usize)>,
}

impl Diagnosis {
    /// The kind of fault.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    fn room(what: &'static str, needed: usize, unit: &'static str, room: usize) -> Verdict {
        let diagnosis = Self {
            excess: Some((needed, unit, room)),
            ..Cause::TooWide.because(what)
        };
        (needed <= room).then_some(()).ok_or(diagnosis)
    }

    /// Too wide, unless `what` has room for the bits that it needs.
    #[doc(hidden)]
    pub fn bits(what: &'static str, needed: u32, room: u32) -> Verdict {
        Self::room(what, needed as usize, "bits", room as usize)
    }

    /// Too wide, unless the width `what` has the limbs that it needs.
    #[doc(hidden)]
    pub fn limbs(what: &'static str, needed: usize, room: usize) -> Verdict {
        Self::room(what, needed, "limbs", room)
    }
}

pub(crate) type Verdict = Result<(), Diagnosis>;

#[doc(hidden)]
impl Cause {
    pub fn because(self, detail: &'static str) -> Diagnosis {
        Diagnosis {
            cause: self,
            detail,
            excess: None,
        }
    }

    /// Variable time in `holds`.
    pub fn unless_vartime(self, holds: Choice, detail: &'static str) -> Verdict {
        bool::from(holds).then_some(()).ok_or(self.because(detail))
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.cause, self.detail)?;
        match self.excess {
            Some((needed, unit, room)) => write!(f, " needs {needed} {unit}, and has {room}"),
            None => Ok(()),
        }
    }
}

/// The same text, so that `unwrap` and `main` print it.
impl fmt::Debug for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Diagnosis {}
