//! Two sides, their gap, and what that shows.

use pacproof_interval::Interval;

/// A gap that contains zero counts as equality if it is this narrow, relative to the sides or to one.
const EQUALITY_TOLERANCE: f64 = 1e-9;

/// What the two sides show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The inequality certainly holds, with room to spare.
    Strict,
    /// The sides cannot be told apart, and agree to within `1e-9` times the larger of their size and one.
    Equal,
    /// The statement is certainly false here.
    Fails,
    /// The enclosures are too wide to tell.
    Undecided,
}

/// One comparison of two certified values.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Check {
    /// The side claimed to be smaller, or the computed side of an equation.
    pub left: Interval,
    /// The side claimed to be larger, or the claimed side of an equation.
    pub right: Interval,
    /// `right - left`, and zero if both are the same infinity.
    pub gap: Interval,
    /// What the gap shows.
    pub verdict: Verdict,
}

impl Check {
    /// Checks `left <= right`.
    pub(super) fn at_most(left: Interval, right: Interval) -> Self {
        let gap = if left.is_point() && left == right {
            Interval::ZERO
        } else {
            right - left
        };
        let size = left.abs().lower().max(right.abs().lower()).max(1.0);
        let verdict = if left.upper() < right.lower() {
            Verdict::Strict
        } else if left.lower() > right.upper() {
            Verdict::Fails
        } else if gap.is_finite() && gap.width() <= EQUALITY_TOLERANCE * size {
            Verdict::Equal
        } else {
            Verdict::Undecided
        };
        Self {
            left,
            right,
            gap,
            verdict,
        }
    }

    /// Checks `left = right`.
    pub(super) fn equal(left: Interval, right: Interval) -> Self {
        let check = Self::at_most(left, right);
        if check.verdict == Verdict::Strict {
            Self {
                verdict: Verdict::Fails,
                ..check
            }
        } else {
            check
        }
    }

    /// Whether the verdict is [`Verdict::Strict`] or [`Verdict::Equal`].
    pub fn holds(&self) -> bool {
        matches!(self.verdict, Verdict::Strict | Verdict::Equal)
    }
}

/// A statement checked at several points.
#[derive(Clone, Debug, PartialEq)]
pub struct Verification<Point> {
    pub(super) checks: Vec<(Point, Check)>,
}

impl<Point> Verification<Point> {
    /// Every point with its check, in the order tried.
    pub fn checks(&self) -> &[(Point, Check)] {
        &self.checks
    }

    /// Whether at least one point was tried, and the statement holds at all of them.
    pub fn holds(&self) -> bool {
        !self.checks.is_empty() && self.checks.iter().all(|(_, check)| check.holds())
    }

    /// The points with this verdict; [`Verdict::Equal`] gives the cases of equality.
    pub fn with_verdict(&self, verdict: Verdict) -> impl Iterator<Item = &(Point, Check)> {
        self.checks
            .iter()
            .filter(move |(_, check)| check.verdict == verdict)
    }

    /// The point at which the statement fails by the most, if it fails.
    pub fn failure(&self) -> Option<&(Point, Check)> {
        let margin = |check: &Check| check.gap.abs().lower();
        self.with_verdict(Verdict::Fails)
            .max_by(|one, other| margin(&one.1).total_cmp(&margin(&other.1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verdicts_cover_infinite_and_vague_sides() {
        let verdict = |left: Interval, right: Interval| Check::at_most(left, right).verdict;
        assert_eq!(
            verdict(Interval::INFINITY, Interval::INFINITY),
            Verdict::Equal
        );
        assert_eq!(verdict(Interval::ONE, Interval::INFINITY), Verdict::Strict);
        assert_eq!(verdict(Interval::INFINITY, Interval::ONE), Verdict::Fails);
        assert_eq!(
            verdict(Interval::new(1e300, f64::INFINITY), Interval::INFINITY),
            Verdict::Undecided
        );
        assert_eq!(
            verdict(Interval::new(0.0, 2.0), Interval::ONE),
            Verdict::Undecided
        );
        assert_eq!(
            Check::equal(Interval::ZERO, Interval::ONE).verdict,
            Verdict::Fails
        );
    }
}
