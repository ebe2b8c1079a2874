//! Bounds that depend on the posterior only through its divergence and the means of a few statistics.
//!
//! Where such a bound is least, the posterior is the prior times `exp(-w . statistics)`, with `w` the bound's slopes in
//! the means over its slope in the divergence. So the search scans the Gibbs family, then repeats that update.

use crate::candidate::{Candidate, dot, log_masses, midpoints, relative_slopes};
use crate::certificate::Outcome;
use crate::{Distribution, Error, Interval};

const MAX_UPDATES: usize = 200;

/// A bound, from enclosures of the means and of the divergence.
pub(crate) type Formula<'a> = Box<dyn Fn(&[Interval], Interval) -> Outcome + 'a>;

pub(crate) struct Objective<'a> {
    /// Each statistic has a value from 0 to 1 for each hypothesis.
    pub(crate) statistics: Vec<Vec<Interval>>,
    pub(crate) formula: Formula<'a>,
}

/// A posterior that the search has evaluated.
struct Trial {
    masses: Vec<f64>,
    /// The divergence, then the mean of each statistic.
    coordinates: Vec<f64>,
    value: f64,
}

impl Objective<'_> {
    /// The rigorous value at a posterior.
    pub(crate) fn at(
        &self,
        posterior: &Distribution,
        prior: &Distribution,
    ) -> Result<Outcome, Error> {
        let mean = |values: &Vec<Interval>| Ok(posterior.expectation(values)?.min(Interval::ONE));
        let means = self
            .statistics
            .iter()
            .map(mean)
            .collect::<Result<Vec<_>, Error>>()?;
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
        let statistics: Vec<Vec<f64>> = self
            .statistics
            .iter()
            .map(|values| midpoints(values))
            .collect();
        let value = |point: &[f64]| {
            let point: Vec<Interval> = point.iter().map(|&coordinate| coordinate.into()).collect();
            (self.formula)(&point[1..], point[0]).value
        };
        let evaluate = |energy: &dyn Fn(usize) -> f64| {
            let candidate = Candidate::new(&log_prior, |hypothesis| {
                log_prior[hypothesis] - energy(hypothesis)
            });
            let means = statistics
                .iter()
                .map(|values| dot(&candidate.masses, values).min(1.0));
            let coordinates: Vec<f64> = [candidate.kl].into_iter().chain(means).collect();
            Trial {
                value: value(&coordinates),
                coordinates,
                masses: candidate.masses,
            }
        };

        let mut best = evaluate(&|_| 0.0);
        for doublings in 0..samples.ilog2() as i32 + 8 {
            let next = evaluate(&|hypothesis| 2f64.powi(doublings) * risks[hypothesis]);
            if next.value < best.value {
                best = next;
            }
        }
        for _ in 0..MAX_UPDATES {
            let Some(weights) = relative_slopes(value, &best.coordinates) else {
                break;
            };
            let energy = |hypothesis: usize| {
                statistics
                    .iter()
                    .zip(&weights)
                    .map(|(values, weight)| weight * values[hypothesis])
                    .sum()
            };
            let next = evaluate(&energy);
            if next.value >= best.value - 1e-14 * best.value.abs() {
                break;
            }
            best = next;
        }
        Distribution::normalized(best.masses)
    }
}
