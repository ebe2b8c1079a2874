//! Intervals of floats, and steps that stay inside them.

use crate::fraction::nearby;
use crate::scalar::Approximate;
use crate::shape::Ends;

/// Drafts stay below this size, so that ordinary arithmetic on them does not overflow.
const LARGEST: f64 = 1e60;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) lower: f64,
    pub(crate) upper: f64,
    pub(crate) closed: [bool; 2],
}

impl Ends<Approximate> {
    pub(crate) fn limits(&self) -> Limits {
        Limits {
            lower: self.at[0].to_f64(),
            upper: self.at[1].to_f64(),
            closed: self.closed,
        }
    }

    pub(crate) fn integer_limits(&self) -> Option<Limits> {
        let [lower, upper] = self.integer_ends().ok()?;
        let (lower, upper) = (
            lower.map_or(-1e14, |end| end as f64),
            upper.map_or(1e14, |end| end as f64),
        );
        Some(Limits {
            lower,
            upper,
            closed: [true; 2],
        })
    }
}

impl Limits {
    /// An open end keeps numbers far enough away that rounding cannot confuse them with it.
    pub(crate) fn contains(self, number: f64) -> bool {
        let clears = |distance: f64, end: f64, is_closed: bool| {
            if is_closed || end.is_infinite() {
                distance >= 0.0
            } else {
                distance > 1e-12 * end.abs() + 1e-250
            }
        };
        (number.abs() <= LARGEST || number == self.lower || number == self.upper)
            && number.is_finite()
            && clears(number - self.lower, self.lower, self.closed[0])
            && clears(self.upper - number, self.upper, self.closed[1])
    }

    pub(crate) fn simplest(self) -> Option<f64> {
        let (middle, width) = (self.lower.midpoint(self.upper), self.upper - self.lower);
        let integers = [
            0.0,
            1.0,
            -1.0,
            self.lower.ceil(),
            self.lower.floor() + 1.0,
            self.upper.floor(),
            self.upper.ceil() - 1.0,
        ];
        let further = [self.lower + self.lower.abs(), self.upper - self.upper.abs()];
        let fractions = std::iter::once_with(|| nearby(middle, 0.4 * width)).chain([middle]);
        integers
            .into_iter()
            .chain(fractions)
            .chain(further)
            .find(|&number| self.contains(number))
    }

    /// The number itself if it is inside, and otherwise a member near it.
    pub(crate) fn nearest(self, number: f64) -> Option<f64> {
        if self.contains(number) {
            return Some(number);
        }
        let inwards = (self.upper - self.lower).min(1.0) / 1000.0;
        let candidates = if number < self.upper {
            [self.lower, self.lower + inwards]
        } else {
            [self.upper, self.upper - inwards]
        };
        candidates
            .into_iter()
            .find(|&number| self.contains(number))
            .or_else(|| self.simplest())
    }

    /// Moves by `step` on a scale that puts each finite end infinitely far away, so that all magnitudes are near.
    pub(crate) fn stepped(self, number: f64, step: f64) -> f64 {
        let (below, above) = (number - self.lower, self.upper - number);
        let moved = match (below.is_finite(), above.is_finite()) {
            _ if below <= 0.0 || above <= 0.0 => {
                number + step * (self.upper - self.lower).min(1.0) / 8.0
            }
            (false, false) => number + step,
            (true, false) => self.lower + below * step.exp(),
            (false, true) => self.upper - above * (-step).exp(),
            (true, true) => self.lower + (below + above) / (1.0 + above / below * (-step).exp()),
        };
        if self.contains(moved) { moved } else { number }
    }
}
