//! Bounds that depend on the posterior only through its divergence and the means of a few statistics.
//!
//! Where such a bound is least, the posterior is the prior times `exp(-w . statistics)`, with `w` the bound's slopes in
//! the means over its slope in the divergence. So the search scans the Gibbs family, then repeats that update.

use crate::certificate::Outcome;
use crate::{Distribution, Error, Interval};

const MAX_UPDATES: usize = 200;
/// Smaller masses are dropped, which keeps subnormal numbers, and their cost, out of everything after.
const LEAST_LOG_MASS: f64 = -600.0;

/// A bound, from enclosures of the means and of the divergence.
pub(crate) type Formula<'a> = Box<dyn Fn(&[Interval], Interval) -> Outcome + 'a>;

pub(crate) struct Objective<'a> {
    /// Each statistic has a value from 0 to 1 for each hypothesis.
    pub(crate) statistics: Vec<Vec<Interval>>,
    pub(crate) formula: Formula<'a>,
}

/// A posterior met during a search.
pub(crate) struct Candidate {
    pub(crate) masses: Vec<f64>,
    pub(crate) log_masses: Vec<f64>,
    pub(crate) kl: f64,
}

impl Objective<'_> {
    /// The rigorous value at a posterior.
    pub(crate) fn at(&self, posterior: &Distribution, prior: &Distribution) -> Result<Outcome, Error> {
        let mean = |values: &Vec<Interval>| Ok(posterior.expectation(values)?.min(Interval::ONE));
        let means = self.statistics.iter().map(mean).collect::<Result<Vec<_>, Error>>()?;
        Ok((self.formula)(&means, posterior.kl(prior)?))
    }

    /// Searches for the best posterior, starting along the Gibbs family of `risks`.
    pub(crate) fn minimize(
        &self,
        prior: &Distribution,
        risks: &[Interval],
        samples: u64,
    ) -> Result<Distribution, Error> {
        let (log_prior, risks) = (log_masses(prior), midpoints(risks));
        let statistics: Vec<Vec<f64>> = self.statistics.iter().map(|values| midpoints(values)).collect();
        let value = |point: &[f64]| {
            let point: Vec<Interval> = point.iter().map(|&coordinate| coordinate.into()).collect();
            (self.formula)(&point[1..], point[0]).value
        };
        let evaluate = |energy: &dyn Fn(usize) -> f64| {
            let candidate = Candidate::new(&log_prior, |hypothesis| log_prior[hypothesis] - energy(hypothesis));
            let means = statistics.iter().map(|values| dot(&candidate.masses, values).min(1.0));
            let point: Vec<f64> = [candidate.kl].into_iter().chain(means).collect();
            (value(&point), point, candidate)
        };

        let mut best = evaluate(&|_| 0.0);
        for doublings in 0..samples.ilog2() as i32 + 8 {
            let next = evaluate(&|hypothesis| 2f64.powi(doublings) * risks[hypothesis]);
            if next.0 < best.0 {
                best = next;
            }
        }
        for _ in 0..MAX_UPDATES {
            let Some(weights) = relative_slopes(value, &best.1) else { break };
            let energy = |hypothesis: usize| {
                statistics.iter().zip(&weights).map(|(values, weight)| weight * values[hypothesis]).sum()
            };
            let next = evaluate(&energy);
            if next.0 >= best.0 - 1e-14 * best.0.abs() {
                break;
            }
            best = next;
        }
        Distribution::normalized(best.2.masses)
    }
}

impl Candidate {
    /// The distribution whose log-masses are `log_weight` up to a constant.
    pub(crate) fn new(log_prior: &[f64], log_weight: impl Fn(usize) -> f64) -> Self {
        let mut log_masses: Vec<f64> = (0..log_prior.len()).map(log_weight).collect();
        let largest = log_masses.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let weight = |log: &f64| if log - largest > LEAST_LOG_MASS { pxfm::f_exp(log - largest) } else { 0.0 };
        let mut masses: Vec<f64> = log_masses.iter().map(weight).collect();
        let total: f64 = masses.iter().sum();
        let (log_total, mut kl) = (pxfm::f_log(total), 0.0);
        for ((mass, log_mass), log_prior) in masses.iter_mut().zip(&mut log_masses).zip(log_prior) {
            (*mass, *log_mass) = (*mass / total, *log_mass - largest - log_total);
            if *mass > 0.0 {
                kl += *mass * (*log_mass - log_prior);
            }
        }
        Self { masses, log_masses, kl: kl.max(0.0) }
    }
}

/// The slope of a bound in each later coordinate over its slope in the first, which is the divergence.
/// `None` where the bound is flat, as a vacuous one is.
pub(crate) fn relative_slopes(value: impl Fn(&[f64]) -> f64, point: &[f64]) -> Option<Vec<f64>> {
    let slope = |index: usize, scale: f64, limit: f64| {
        let step = 1e-5 * (point[index] + scale);
        let (low, high) = ((point[index] - step).max(0.0), (point[index] + step).min(limit));
        let at = |coordinate| value(&[&point[..index], &[coordinate], &point[index + 1..]].concat());
        (at(high) - at(low)) / (high - low)
    };
    let in_divergence = slope(0, 10.0, f64::INFINITY);
    let slopes: Vec<f64> = (1..point.len()).map(|index| slope(index, 1e-6, 1.0) / in_divergence).collect();
    (in_divergence > 0.0 && slopes.iter().all(|slope| slope.is_finite())).then_some(slopes)
}

pub(crate) fn log_masses(distribution: &Distribution) -> Vec<f64> {
    // A mass that may be 0 would make the certified divergence infinite, so the search stays off it.
    distribution.masses().iter().map(|mass| pxfm::f_log(mass.lower())).collect()
}

pub(crate) fn midpoints(values: &[Interval]) -> Vec<f64> {
    values.iter().map(|value| value.midpoint()).collect()
}

pub(crate) fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
