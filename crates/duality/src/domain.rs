//! Intervals of the real line whose ends may be open, infinite, or known only to within rounding.

use std::ops::Bound;

use pacproof_interval::Interval;

use crate::error::{Error, require};

/// An interval of real numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Domain {
    /// The least and greatest `f64` certainly inside. They are out of order if there is none.
    pub(crate) inside: (f64, f64),
    /// No `f64` beyond these two is inside.
    possibly_inside: (f64, f64),
    /// Contains every real number of the domain.
    pub(crate) closure: Interval,
    /// Whether the lower and the upper end belong to the domain.
    pub(crate) closed: (bool, bool),
    /// Whether the lower and the upper end are certainly infinite, and not just too large for an `f64`.
    pub(crate) endless: (bool, bool),
}

/// A lower end's first certain `f64`, first possible `f64`, and infimum rounded down.
fn lower_end(end: Bound<Interval>) -> (f64, f64, f64) {
    match end {
        Bound::Included(end) => (
            end.upper().max(f64::MIN),
            end.lower().max(f64::MIN),
            end.lower(),
        ),
        Bound::Excluded(end) => (end.upper().next_up(), end.lower().next_up(), end.lower()),
        Bound::Unbounded => (f64::MIN, f64::MIN, f64::NEG_INFINITY),
    }
}

impl Domain {
    /// The whole line.
    pub const REAL: Self = Self::above(f64::MIN, f64::NEG_INFINITY);
    /// `(0, inf)`.
    pub const POSITIVE: Self = Self::above(0.0_f64.next_up(), 0.0);
    /// `[0, inf)`.
    pub const NON_NEGATIVE: Self = Self::above(0.0, 0.0);

    const fn above(first: f64, end: f64) -> Self {
        let inside = (first, f64::MAX);
        Self {
            inside,
            possibly_inside: inside,
            closure: Interval::new(end, f64::INFINITY),
            closed: (first == end, false),
            endless: (end.is_infinite(), true),
        }
    }

    /// The numbers between two ends, each given by an enclosure. An infinite end is never included.
    ///
    /// # Errors
    /// If there is certainly no such number.
    pub fn new(lower: Bound<Interval>, upper: Bound<Interval>) -> Result<Self, Error> {
        let is_closed =
            |end: Bound<Interval>| matches!(end, Bound::Included(end) if end.is_finite());
        let closed = (is_closed(lower), is_closed(upper));
        let is_endless = |end: Bound<Interval>| match end {
            Bound::Included(end) | Bound::Excluded(end) => end.is_point() && !end.is_finite(),
            Bound::Unbounded => true,
        };
        let endless = (is_endless(lower), is_endless(upper));
        let (first, possibly_first, start) = lower_end(lower);
        let (last, possibly_last, end) = lower_end(upper.map(|end| -end));
        require(
            start < -end || (start == -end && closed == (true, true)),
            "a domain",
            "non-empty",
        )?;
        let closure = Interval::new(start, -end);
        Ok(Self {
            inside: (first, -last),
            possibly_inside: (possibly_first, -possibly_last),
            closure,
            closed,
            endless,
        })
    }

    /// `[lower, upper]`.
    ///
    /// # Errors
    /// If that is empty, or an end is NaN.
    pub fn closed(lower: f64, upper: f64) -> Result<Self, Error> {
        require(lower <= upper, "a domain", "non-empty")?;
        Self::new(Bound::Included(lower.into()), Bound::Included(upper.into()))
    }

    /// `(lower, upper)`.
    ///
    /// # Errors
    /// If that is empty, or an end is NaN.
    pub fn open(lower: f64, upper: f64) -> Result<Self, Error> {
        require(lower < upper, "a domain", "non-empty")?;
        Self::new(Bound::Excluded(lower.into()), Bound::Excluded(upper.into()))
    }

    /// Whether all of `values` are inside, or none; `None` if neither is certain.
    pub fn contains(&self, values: Interval) -> Option<bool> {
        if self.inside.0 <= values.lower() && values.upper() <= self.inside.1 {
            Some(true)
        } else if values.upper() < self.possibly_inside.0 || values.lower() > self.possibly_inside.1
        {
            Some(false)
        } else {
            None
        }
    }
}
