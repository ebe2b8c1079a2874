//! Recursive PAC-Bayes for the 0-1 loss: each stage's posterior is the next stage's prior.
//!
//! Every second example belongs to the last chunk, every second one of the rest to the chunk before, and so on. The
//! posterior of stage `t` is learnt on chunk `t` alone and certified on chunks `t` and later, which its prior has not
//! seen. Its risk is the excess over `GAMMA` times the prior's risk, plus `GAMMA` times the prior's own certificate.

use crate::bits::ErrorMatrix;
use crate::certificate::Outcome;
use crate::figures::Figures;
use crate::objective::Objective;
use crate::variance::sum_of_steps;
use crate::{Bound, Distribution, Error, Interval, SampleSize, Settings};

const GAMMA: f64 = 0.5;

pub(crate) struct Recursion<'a> {
    pub(crate) errors: &'a ErrorMatrix,
    pub(crate) samples: SampleSize,
    /// At or above `ln(1 / delta)`.
    pub(crate) surprise: Interval,
    pub(crate) settings: &'a Settings,
}

/// Some of the examples, as a 0 or 1 for each.
struct Selection {
    indicator: Vec<f64>,
    size: SampleSize,
    /// Of each hypothesis, on these examples.
    risks: Vec<Interval>,
}

impl Recursion<'_> {
    /// Runs the stages. The last takes the `given` posterior, which may depend on all the data, or else learns one.
    pub(crate) fn run(
        &self,
        prior: &Distribution,
        given: Option<&Distribution>,
    ) -> Result<(Distribution, Outcome), Error> {
        let stages = self.settings.stages.min(self.samples.get().ilog2() + 1);
        Bound::Recursive.require(stages >= 2, "it needs at least two examples")?;
        let surprise = self.surprise + Interval::point(stages.into()).ln();

        let (mut prior, mut certified) = (prior.clone(), 0.0);
        for stage in 1..=stages {
            // Counting from 1, an example's chunk is the last one less the trailing zeros of its position.
            let chunk_of = |position: u64| stages - position.trailing_zeros().min(stages - 1);
            let prior_losses = (stage > 1).then(|| self.errors.gibbs_losses(&prior));
            let objective = |selection| self.objective(selection, prior_losses.as_ref(), surprise);
            let unseen = self.select(|position| chunk_of(position) >= stage)?;
            let certifying = objective(&unseen);
            let posterior = match given {
                Some(given) if stage == stages => given.clone(),
                _ if stage == stages => {
                    certifying.minimize(&prior, &unseen.risks, unseen.size.get())?
                }
                _ => {
                    let chunk = self.select(|position| chunk_of(position) == stage)?;
                    let learning = self.objective(&chunk, prior_losses.as_ref(), surprise);
                    learning.minimize(&prior, &chunk.risks, chunk.size.get())?
                }
            };
            let excess = certifying.at(&posterior, &prior)?.value;
            certified = (excess + Interval::point(GAMMA) * certified)
                .upper()
                .clamp(0.0, 1.0);
            prior = posterior;
        }
        Ok((
            prior,
            Outcome::new(certified, stages.into()).with_detail("stages", stages.into()),
        ))
    }

    fn select(&self, is_selected: impl Fn(u64) -> bool) -> Result<Selection, Error> {
        let indicator: Vec<f64> = (1..=self.samples.get())
            .map(|position| f64::from(is_selected(position)))
            .collect();
        // Sums of ones are exact.
        let size = SampleSize::new(indicator.iter().sum::<f64>() as u64)?;
        let risks = self
            .errors
            .sum_over_examples(&indicator)
            .into_iter()
            .map(|errors| errors / size.enclosure())
            .collect();
        Ok(Selection {
            indicator,
            size,
            risks,
        })
    }

    /// Maurer's bound at the first stage, and after it split-kl on `loss(h) - GAMMA * loss(h')` with `h'` drawn from
    /// the prior. That excess is `-GAMMA`, 0, `1 - GAMMA` or 1, and each of its three steps is averaged over `h'`.
    fn objective(
        &self,
        selection: &Selection,
        prior_losses: Option<&(Vec<f64>, Interval)>,
        surprise: Interval,
    ) -> Objective<'_> {
        let (size, risks) = (selection.size, selection.risks.clone());
        let Some((prior_losses, error)) = prior_losses else {
            let formula = move |means: &[Interval], kl: Interval| {
                Figures::new(means[0].upper(), kl + surprise, size)
                    .outcome(Bound::Maurer, self.settings)
            };
            return Objective {
                statistics: vec![risks],
                formula: Box::new(formula),
            };
        };
        let weights: Vec<f64> = prior_losses
            .iter()
            .zip(&selection.indicator)
            .map(|(loss, selected)| loss * selected)
            .collect();
        let mean = |total: f64| total / size.enclosure() + *error;
        let prior_risk = mean(weights.iter().sum());
        let both_err: Vec<Interval> = self
            .errors
            .sum_over_examples(&weights)
            .into_iter()
            .map(mean)
            .collect();

        let share = |value: Interval| value.max(Interval::ZERO).min(Interval::ONE);
        let no_better = both_err
            .iter()
            .map(|&both| share(1.0 - prior_risk + both))
            .collect();
        let worse = risks
            .iter()
            .zip(&both_err)
            .map(|(&risk, &both)| share(risk - both))
            .collect();
        let formula = move |means: &[Interval], kl: Interval| {
            let heights = [GAMMA.into(), Interval::ONE - GAMMA, GAMMA.into()];
            Outcome::new(
                (sum_of_steps(&heights, means, kl + surprise, size) - GAMMA).upper(),
                3,
            )
        };
        Objective {
            statistics: vec![no_better, risks, worse],
            formula: Box::new(formula),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_is_the_share_of_pairs_whose_excess_reaches_it() {
        let mut random = fastrand::Rng::with_seed(1);
        let words: Vec<u64> = (0..6)
            .map(|index| random.u64(..) >> (index / 3 * 28))
            .collect();
        let errors = ErrorMatrix::new(words.clone(), 3, 100);
        let (masses, settings) = ([0.5, 0.125, 0.375], Settings::default());
        let samples = SampleSize::new(100).unwrap();
        let recursion = Recursion {
            errors: &errors,
            samples,
            surprise: Interval::ONE,
            settings: &settings,
        };
        let prior_losses = errors.gibbs_losses(&Distribution::new(masses).unwrap());
        let selection = recursion.select(|position| position % 2 == 1).unwrap();
        let objective = recursion.objective(&selection, Some(&prior_losses), Interval::ONE);

        let loss = |hypothesis: usize, example: usize| {
            (words[example / 64 * 3 + hypothesis] >> (example % 64) & 1) as f64
        };
        for (step, level) in objective.statistics.iter().zip([0.0, 1.0 - GAMMA, 1.0]) {
            for (hypothesis, share) in step.iter().enumerate() {
                let pairs = (0..100)
                    .step_by(2)
                    .flat_map(|example| (0..3).map(move |drawn| (example, drawn)));
                let reaching = pairs.filter(|&(example, drawn)| {
                    loss(hypothesis, example) - GAMMA * loss(drawn, example) >= level
                });
                let expected = reaching.map(|(_, drawn)| masses[drawn]).sum::<f64>() / 50.0;
                assert!(
                    share.contains(expected) && share.width() < 1e-12,
                    "{share} is not {expected}"
                );
            }
        }
    }
}
