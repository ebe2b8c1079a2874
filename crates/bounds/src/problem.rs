//! A learning problem whose truth is known, for experiments with the bounds.

use crate::{Bound, Distribution, Error, Interval, Losses, Sampler};

/// Finitely many hypotheses and kinds of example, with the distribution of the examples.
///
/// ```
/// use pacproof_bounds::{Bound, Delta, Distribution, FiniteProblem, Learner, Sampler, Settings};
///
/// let problem = FiniteProblem::new(vec![vec![0.0, 1.0], vec![1.0, 0.0]], Distribution::new([0.8, 0.2])?)?;
/// let losses = problem.draw(500, &mut Sampler::new(1))?;
/// let learner = Learner::new(&losses, Distribution::uniform(2)?, Delta::new(0.05)?, Settings::default())?;
/// let (posterior, certificate) = learner.optimize(Bound::Seeger)?;
/// assert!(problem.gibbs_risk(&posterior)?.upper() <= certificate.value);
/// # Ok::<(), pacproof_bounds::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FiniteProblem {
    /// For each kind of example, the loss of each hypothesis.
    losses: Vec<Vec<f64>>,
    data: Distribution,
}

impl FiniteProblem {
    /// `losses` has a row for each kind of example, with a loss from 0 to 1 for each hypothesis.
    pub fn new(losses: Vec<Vec<f64>>, data: Distribution) -> Result<Self, Error> {
        Error::check_length("rows of losses", data.len(), losses.len())?;
        let problem = Self { losses, data };
        problem.losses_on(0..problem.data.len())?;
        Ok(problem)
    }

    /// The number of hypotheses.
    pub fn hypotheses(&self) -> usize {
        self.losses[0].len()
    }

    /// The true risk of each hypothesis.
    pub fn risks(&self) -> Vec<Interval> {
        let risk = |hypothesis: usize| {
            self.data
                .masses()
                .iter()
                .zip(&self.losses)
                .map(|(&mass, row)| mass * row[hypothesis])
                .sum()
        };
        (0..self.hypotheses()).map(risk).collect()
    }

    /// The true risk of the Gibbs classifier.
    pub fn gibbs_risk(&self, posterior: &Distribution) -> Result<Interval, Error> {
        posterior.expectation(&self.risks())
    }

    /// The chance that at least half of the posterior's weight errs. For two classes and the 0-1 loss this is the true
    /// risk of the majority vote, with ties counted as errors; for more classes it is an upper bound on it.
    pub fn vote_risk(&self, posterior: &Distribution) -> Result<Interval, Error> {
        let errs = |row: &Vec<f64>| {
            let weight = posterior.expectation(row)?;
            Ok(Interval::new(
                f64::from(weight.lower() >= 0.5),
                f64::from(weight.upper() >= 0.5),
            ))
        };
        self.data.expectation(
            &self
                .losses
                .iter()
                .map(errs)
                .collect::<Result<Vec<_>, Error>>()?,
        )
    }

    /// The loss matrix of a random sample of this size.
    pub fn draw(&self, size: usize, sampler: &mut Sampler) -> Result<Losses, Error> {
        self.losses_on(sampler.draws(&self.data).take(size))
    }

    fn losses_on(&self, kinds: impl IntoIterator<Item = usize>) -> Result<Losses, Error> {
        let mut losses = Losses::for_bounds(self.hypotheses(), Bound::ALL);
        kinds
            .into_iter()
            .try_for_each(|kind| losses.push(&self.losses[kind]))?;
        Ok(losses)
    }
}
