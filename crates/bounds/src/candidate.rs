//! What the searches for a posterior share. It is all in plain floats, and none of it is trusted.

use crate::{Distribution, Interval};

/// Smaller masses are dropped, which keeps subnormal numbers, and their cost, out of everything after.
const LEAST_LOG_MASS: f64 = -600.0;

/// A posterior met during a search.
pub(crate) struct Candidate {
    pub(crate) masses: Vec<f64>,
    pub(crate) log_masses: Vec<f64>,
    pub(crate) kl: f64,
}

impl Candidate {
    /// The distribution whose log-masses are `log_weight` up to a constant.
    pub(crate) fn new(log_prior: &[f64], log_weight: impl Fn(usize) -> f64) -> Self {
        let mut log_masses: Vec<f64> = (0..log_prior.len()).map(log_weight).collect();
        let largest = log_masses.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let weight = |log: &f64| {
            if log - largest > LEAST_LOG_MASS {
                pxfm::f_exp(log - largest)
            } else {
                0.0
            }
        };
        let mut masses: Vec<f64> = log_masses.iter().map(weight).collect();
        let total: f64 = masses.iter().sum();
        let (log_total, mut kl) = (pxfm::f_log(total), 0.0);
        for ((mass, log_mass), log_prior) in masses.iter_mut().zip(&mut log_masses).zip(log_prior) {
            (*mass, *log_mass) = (*mass / total, *log_mass - largest - log_total);
            if *mass > 0.0 {
                kl += *mass * (*log_mass - log_prior);
            }
        }
        Self {
            masses,
            log_masses,
            kl: kl.max(0.0),
        }
    }
}

/// The slope of a bound in each later coordinate over its slope in the first, which is the divergence.
/// `None` where the bound is flat, as a vacuous one is.
pub(crate) fn relative_slopes(value: impl Fn(&[f64]) -> f64, point: &[f64]) -> Option<Vec<f64>> {
    let slope = |index: usize, scale: f64, limit: f64| {
        let step = 1e-5 * (point[index] + scale);
        let (low, high) = (
            (point[index] - step).max(0.0),
            (point[index] + step).min(limit),
        );
        let at =
            |coordinate| value(&[&point[..index], &[coordinate], &point[index + 1..]].concat());
        (at(high) - at(low)) / (high - low)
    };
    let in_divergence = slope(0, 10.0, f64::INFINITY);
    let slopes: Vec<f64> = (1..point.len())
        .map(|index| slope(index, 1e-6, 1.0) / in_divergence)
        .collect();
    (in_divergence > 0.0 && slopes.iter().all(|slope| slope.is_finite())).then_some(slopes)
}

pub(crate) fn log_masses(distribution: &Distribution) -> Vec<f64> {
    // A mass that may be 0 would make the certified divergence infinite, so the search stays off it.
    distribution
        .masses()
        .iter()
        .map(|mass| pxfm::f_log(mass.lower()))
        .collect()
}

pub(crate) fn midpoints(values: &[Interval]) -> Vec<f64> {
    values.iter().map(|value| value.midpoint()).collect()
}

pub(crate) fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter()
        .zip(right)
        .map(|(left, right)| left * right)
        .sum()
}
