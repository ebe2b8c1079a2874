//! The supremum of a concave function of a probability vector, by ascent along its tangents.

use pacproof_interval::Interval;

use super::Tangent;
use crate::error::{Error, require};

const MOST_STEPS: usize = 500;
const TOLERANCE: f64 = 1e-12;
/// Keeps every weight a positive `f64`, as gradients are often infinite on the boundary.
const LEAST_LOG_WEIGHT: f64 = -690.0;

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
    let mut maximum = SimplexMaximum {
        value: Interval::ENTIRE,
        best_point: vec![1.0 / dimension as f64; dimension],
    };
    let mut current: Option<Iterate> = None;
    let mut step = 1.0;
    for _ in 0..MOST_STEPS {
        let log_weights = current
            .as_ref()
            .map_or_else(|| vec![0.0; dimension], |current| current.advanced(step));
        let weights: Vec<Interval> = log_weights
            .iter()
            .map(|&log_weight| libm::exp(log_weight).into())
            .collect();
        let total: Interval = weights.iter().copied().sum();
        let point: Vec<Interval> = weights.into_iter().map(|weight| weight / total).collect();
        let tangent = tangent_at(&point);
        let enclosure = tangent.supremum_on_simplex(&point)?;

        let midpoints = |intervals: &[Interval]| {
            intervals
                .iter()
                .map(|interval| interval.midpoint())
                .collect()
        };
        let trial = Iterate {
            log_weights,
            masses: midpoints(&point),
            gradient: midpoints(&tangent.gradient),
        };
        let is_settled = enclosure.width()
            <= TOLERANCE * enclosure.lower().abs().max(1.0) + 4.0 * tangent.value.width();
        let is_settled = is_settled && enclosure.is_finite();
        if is_settled || enclosure.lower() > maximum.value.lower() {
            maximum.best_point.clone_from(&trial.masses);
        }
        // Disjoint enclosures disprove concavity, and with it every upper end.
        let Some(narrowed) = maximum.value.intersect(enclosure) else {
            maximum.value =
                Interval::new(maximum.value.lower().max(enclosure.lower()), f64::INFINITY);
            break;
        };
        maximum.value = narrowed;
        if is_settled {
            break;
        }
        match &current {
            None => current = Some(trial),
            Some(previous) if trial.still_rises_from(previous) => {
                (current, step) = (Some(trial), step * 2.0)
            }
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
        let moved: Vec<f64> = self
            .log_weights
            .iter()
            .zip(&self.gradient)
            .map(|(from, slope)| from + step * slope)
            .collect();
        let top = largest(&moved);
        moved
            .into_iter()
            .map(|log_weight| (log_weight - top).max(LEAST_LOG_WEIGHT))
            .collect()
    }

    /// By concavity this shows a gain, and it stays readable long after the values agree to the last digit.
    fn still_rises_from(&self, previous: &Self) -> bool {
        let level: f64 = self
            .gradient
            .iter()
            .zip(&self.masses)
            .map(|(slope, mass)| slope * mass)
            .sum();
        let moves = self
            .masses
            .iter()
            .zip(&previous.masses)
            .map(|(to, from)| to - from);
        moves
            .zip(&self.gradient)
            .map(|(moved, slope)| moved * (slope - level))
            .sum::<f64>()
            >= 0.0
    }
}
