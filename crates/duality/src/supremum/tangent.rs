//! Suprema in several dimensions. A concave function is below its tangent plane, whose maximum is easy to bound.

use pacproof_interval::Interval;

use crate::domain::Domain;
use crate::error::{Error, require, require_size};

/// Enclosures of a concave function's value and gradient (or any supergradient) at one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Tangent {
    /// The value.
    pub value: Interval,
    /// The partial derivatives.
    pub gradient: Vec<Interval>,
}

impl Tangent {
    /// Encloses the supremum over the product of `sides`, given that this is the tangent at `point` and that `point`
    /// is in that product. The nearer it is to the maximiser, the narrower the result. On an unbounded side the upper
    /// end is `+inf` unless the derivative certainly does not point that way.
    ///
    /// # Errors
    /// If the sizes differ, or `point` is certainly outside.
    pub fn supremum_on_box(&self, point: &[Interval], sides: &[Domain]) -> Result<Interval, Error> {
        require_size("coordinates", self.gradient.len(), point.len())?;
        require_size("sides", self.gradient.len(), sides.len())?;
        let may_be_inside = point
            .iter()
            .zip(sides)
            .all(|(&coordinate, side)| side.contains(coordinate) != Some(false));
        require(may_be_inside, "the point of a tangent", "inside the box")?;
        let rises = self
            .gradient
            .iter()
            .zip(point)
            .zip(sides)
            .map(|((&slope, &from), side)| slope * (side.closure - from));
        Ok(self.raised_by(rises.sum()))
    }

    /// Encloses the supremum over all probability vectors, given that this is the tangent at one of them, `point`.
    pub(super) fn supremum_on_simplex(&self, point: &[Interval]) -> Result<Interval, Error> {
        require_size("coordinates", self.gradient.len(), point.len())?;
        // The plane peaks at the vertex of the steepest coordinate, and each mass gains by moving there.
        let steepest = self
            .gradient
            .iter()
            .map(|slope| slope.upper())
            .fold(f64::NEG_INFINITY, f64::max);
        Ok(self.raised_by(
            self.gradient
                .iter()
                .zip(point)
                .map(|(&slope, &mass)| mass * (steepest - slope))
                .sum(),
        ))
    }

    fn raised_by(&self, rise: Interval) -> Interval {
        Interval::new(
            self.value.lower(),
            (self.value + rise.max(Interval::ZERO)).upper(),
        )
    }
}
