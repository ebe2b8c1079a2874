//! Suprema in several dimensions. A concave function is below its tangent plane, whose maximum is easy to bound.

use pacproof_interval::Interval;

use crate::domain::Domain;
use crate::error::{Error, require, require_size};

const MOST_STEPS: usize = 500;
const TOLERANCE: f64 = 1e-12;
/// Keeps every weight a positive `f64`, as gradients are often infinite on the boundary.
const LEAST_LOG_WEIGHT: f64 = -690.0;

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
        let may_be_inside = point.iter().zip(sides).all(|(&coordinate, side)| side.contains(coordinate) != Some(false));
        require(may_be_inside, "the point of a tangent", "inside the box")?;
        let rises =
            self.gradient.iter().zip(point).zip(sides).map(|((&slope, &from), side)| slope * (side.closure - from));
        Ok(self.raised_by(rises.sum()))
    }

    /// Encloses the supremum over all probability vectors, given that this is the tangent at one of them, `point`.
    ///
    /// # Errors
    /// If the sizes differ, or `point` is certainly not a probability vector.
    pub fn supremum_on_simplex(&self, point: &[Interval]) -> Result<Interval, Error> {
        require_size("coordinates", self.gradient.len(), point.len())?;
        let total: Interval = point.iter().copied().sum();
        let may_be_inside = total.contains(1.0) && point.iter().all(|mass| mass.upper() >= 0.0);
        require(may_be_inside, "the point of a tangent", "a probability vector")?;
        // The plane peaks at the vertex of the steepest coordinate, and each mass gains by moving there.
        let steepest = self.gradient.iter().map(|slope| slope.upper()).fold(f64::NEG_INFINITY, f64::max);
        Ok(self.raised_by(self.gradient.iter().zip(point).map(|(&slope, &mass)| mass * (steepest - slope)).sum()))
    }

    fn raised_by(&self, rise: Interval) -> Interval {
        Interval::new(self.value.lower(), (self.value + rise.max(Interval::ZERO)).upper())
    }
}

/// The result of [`maximise_on_simplex`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SimplexMaximum {
    /// Contains the supremum. The lower end holds even if the function is not concave.
    pub value: Interval,
    /// The best probability vector found, rounded.
    pub best_point: Vec<f64>,
}

/// Encloses the supremum of a **concave** function of a probability vector, by exponentiated gradient ascent.
///
/// `tangent_at` is given enclosures of vectors with no zero mass. Every tangent narrows the result, so it is valid
/// however far the ascent got.
///
/// # Errors
/// If `dimension` is zero, or a gradient has another size.
pub fn maximise_on_simplex(
    dimension: usize,
    mut tangent_at: impl FnMut(&[Interval]) -> Tangent,
) -> Result<SimplexMaximum, Error> {
    require(dimension > 0, "the dimension", "at least one")?;
    let mut maximum = SimplexMaximum { value: Interval::ENTIRE, best_point: vec![1.0 / dimension as f64; dimension] };
    let mut current: Option<Iterate> = None;
    let mut step = 1.0;
    for _ in 0..MOST_STEPS {
        let log_weights = current.as_ref().map_or_else(|| vec![0.0; dimension], |current| current.advanced(step));
        let weights: Vec<Interval> = log_weights.iter().map(|&log_weight| libm::exp(log_weight).into()).collect();
        let total: Interval = weights.iter().copied().sum();
        let point: Vec<Interval> = weights.into_iter().map(|weight| weight / total).collect();
        let tangent = tangent_at(&point);
        let enclosure = tangent.supremum_on_simplex(&point)?;

        let midpoints = |intervals: &[Interval]| intervals.iter().map(|interval| interval.midpoint()).collect();
        let trial = Iterate { log_weights, masses: midpoints(&point), gradient: midpoints(&tangent.gradient) };
        let is_settled =
            enclosure.width() <= TOLERANCE * enclosure.lower().abs().max(1.0) + 4.0 * tangent.value.width();
        let is_settled = is_settled && enclosure.is_finite();
        if is_settled || enclosure.lower() > maximum.value.lower() {
            maximum.best_point.clone_from(&trial.masses);
        }
        // Disjoint enclosures disprove concavity, and with it every upper end.
        let Some(narrowed) = maximum.value.intersect(enclosure) else {
            maximum.value = Interval::new(maximum.value.lower().max(enclosure.lower()), f64::INFINITY);
            break;
        };
        maximum.value = narrowed;
        if is_settled {
            break;
        }
        match &current {
            None => current = Some(trial),
            Some(previous) if trial.still_rises_from(previous) => (current, step) = (Some(trial), step * 2.0),
            Some(_) => step /= 2.0,
        }
    }
    Ok(maximum)
}

struct Iterate {
    log_weights: Vec<f64>,
    masses: Vec<f64>,
    gradient: Vec<f64>,
}

fn largest(numbers: &[f64]) -> f64 {
    numbers.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}

impl Iterate {
    fn advanced(&self, step: f64) -> Vec<f64> {
        let moved: Vec<f64> =
            self.log_weights.iter().zip(&self.gradient).map(|(from, slope)| from + step * slope).collect();
        let top = largest(&moved);
        moved.into_iter().map(|log_weight| (log_weight - top).max(LEAST_LOG_WEIGHT)).collect()
    }

    /// By concavity this shows a gain, and it stays readable long after the values agree to the last digit.
    fn still_rises_from(&self, previous: &Self) -> bool {
        let level: f64 = self.gradient.iter().zip(&self.masses).map(|(slope, mass)| slope * mass).sum();
        let moves = self.masses.iter().zip(&previous.masses).map(|(to, from)| to - from);
        moves.zip(&self.gradient).map(|(moved, slope)| moved * (slope - level)).sum::<f64>() >= 0.0
    }
}
