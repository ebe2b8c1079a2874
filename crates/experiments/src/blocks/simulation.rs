//! Certifying many samples of a known problem: all of them where they are few, and otherwise seeded draws.

use std::collections::BTreeMap;

use pacproof_bounds::{
    Bound, Delta, Distribution, Error, Learner, Losses, Predictor, Sampler, Settings,
};
use rayon::prelude::*;

use crate::reading::{Keys, Placed, Problem};
use crate::{Computed, Progress};

/// The most samples that are enumerated, counting all orders of one as the same.
const MAX_ENUMERATED: f64 = 5000.0;
const USUAL_TRIALS: usize = 2000;
const MAX_TRIALS: usize = 1_000_000;
/// The multiples of `sqrt(m)` by which the adversary tilts the prior.
const TILTS: [f64; 5] = [1.0, 2.0, 4.0, 8.0, 32.0];

/// A sample, as examples with how often each was drawn.
type Counts = Vec<(usize, usize)>;

/// How the posterior is picked from a sample.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// The one that makes the bound least.
    Optimised,
    /// All mass on a hypothesis of least empirical loss.
    Best,
    /// Knowing the true losses, the one of several candidates that comes closest to breaking the bound.
    Adversary,
}

pub(super) struct Simulation {
    problem: Problem,
    true_risks: Vec<f64>,
    choice: Choice,
    peeks: bool,
    pub size: usize,
}

/// What became of the samples.
pub(super) struct Outcomes {
    pub is_exact: bool,
    /// The probability of each sample.
    pub weights: Vec<f64>,
    /// For each sample and each pair of a bound and a delta, the certificate less the true loss.
    pub margins: Vec<Vec<f64>>,
}

impl Simulation {
    pub(super) fn read(keys: &Keys<'_>) -> Computed<Self> {
        let choices = [
            ("optimised", Choice::Optimised),
            ("optimized", Choice::Optimised),
            ("best", Choice::Best),
            ("adversary", Choice::Adversary),
        ];
        let choice = keys.optional("choose", |value| value.choice("way to choose", &choices))?;
        let peeks = keys.optional("peek", |value| {
            value.choice("truth value", &[("true", true), ("false", false)])
        })?;
        let problem = Problem::read(keys)?;
        Ok(Simulation {
            true_risks: problem.population.risks(),
            problem,
            choice: choice.unwrap_or(Choice::Optimised),
            peeks: peeks.unwrap_or(false),
            size: Problem::sample_size(keys)?,
        })
    }

    pub(super) fn run(&self, keys: &Keys<'_>, pairs: &[(Bound, Delta)]) -> Computed<Outcomes> {
        let (population, seed) = (&self.problem.population, keys.seed()?);
        let bounds: Vec<Bound> = pairs.iter().map(|(bound, _)| *bound).collect();
        // The recursive bound cuts the sample into chunks, so for it the order matters.
        let may_enumerate = keys.get("trials").is_none() && !bounds.contains(&Bound::Recursive);
        let enumerated = may_enumerate.then(|| self.enumerate()).flatten();
        let trials = keys.count_or("trials", USUAL_TRIALS, 1, MAX_TRIALS)?;
        let weights: Vec<f64> = match &enumerated {
            Some(samples) => samples
                .iter()
                .map(|(_, probability)| *probability)
                .collect(),
            None => vec![1.0 / trials as f64; trials],
        };
        let trial = |index: usize| {
            let losses = match &enumerated {
                Some(samples) => {
                    let members = samples[index]
                        .0
                        .iter()
                        .flat_map(|&(kind, count)| std::iter::repeat_n(kind, count));
                    population.losses_on(members, &bounds)?
                }
                None => {
                    let mut sampler = Sampler::new(stream(seed, index as u64));
                    population
                        .losses_on(sampler.draws(&population.data).take(self.size), &bounds)?
                }
            };
            (keys.context.progress)(Progress::Done(1));
            pairs
                .iter()
                .map(|&(bound, delta)| self.margin(&losses, bound, delta))
                .collect()
        };
        (keys.context.progress)(Progress::Planned(weights.len() as u64));
        let margins: Vec<Result<Vec<f64>, Error>> =
            (0..weights.len()).into_par_iter().map(trial).collect();
        let margins = margins
            .into_iter()
            .collect::<Result<_, _>>()
            .at(keys.span)?;
        Ok(Outcomes {
            is_exact: enumerated.is_some(),
            weights,
            margins,
        })
    }

    /// Every sample with its probability, unless there are too many. Examples with equal losses count as one.
    fn enumerate(&self) -> Option<Vec<(Counts, f64)>> {
        let population = &self.problem.population;
        let mut kinds: BTreeMap<Vec<u64>, (usize, f64)> = BTreeMap::new();
        for (index, mass) in population
            .data
            .probabilities()
            .into_iter()
            .enumerate()
            .filter(|(_, mass)| *mass > 0.0)
        {
            kinds
                .entry(
                    population.rows[index]
                        .iter()
                        .map(|loss| loss.to_bits())
                        .collect(),
                )
                .or_insert((index, 0.0))
                .1 += mass;
        }
        let count: f64 = (1..kinds.len())
            .map(|kind| (self.size + kind) as f64 / kind as f64)
            .product();
        if count > MAX_ENUMERATED {
            return None;
        }
        let mut log_factorials = vec![0.0];
        (1..=self.size)
            .for_each(|count| log_factorials.push(log_factorials[count - 1] + (count as f64).ln()));
        // Each is the counts so far, the room left, and the logarithm of its share of the multinomial probability.
        let mut partial = vec![(Vec::new(), self.size, log_factorials[self.size])];
        for (position, &(example, mass)) in kinds.values().enumerate() {
            let mut longer = Vec::new();
            for (counts, room, logarithm) in partial {
                let least = if position + 1 == kinds.len() { room } else { 0 };
                for (count, log_factorial) in log_factorials[..=room].iter().enumerate().skip(least)
                {
                    let counts = counts
                        .iter()
                        .copied()
                        .chain((count > 0).then_some((example, count)))
                        .collect();
                    longer.push((
                        counts,
                        room - count,
                        logarithm + count as f64 * mass.ln() - log_factorial,
                    ));
                }
            }
            partial = longer;
        }
        Some(
            partial
                .into_iter()
                .map(|(counts, _, logarithm)| (counts, logarithm.exp()))
                .collect(),
        )
    }

    fn margin(&self, losses: &Losses, bound: Bound, delta: Delta) -> Result<f64, Error> {
        let prior = &self.problem.prior;
        let learner =
            |prior: &Distribution| Learner::new(losses, prior.clone(), delta, Settings::default());
        let honest = learner(prior)?;
        let risks: Vec<f64> = losses.risks().iter().map(|risk| risk.midpoint()).collect();
        let point_at_least = |scores: &[f64]| {
            let possible = (0..scores.len()).filter(|&index| prior.masses()[index].upper() > 0.0);
            Distribution::point_mass(
                scores.len(),
                possible
                    .min_by(|&a, &b| scores[a].total_cmp(&scores[b]))
                    .unwrap_or(0),
            )
        };
        let candidates = match self.choice {
            Choice::Optimised => vec![honest.optimize(bound)?.0],
            Choice::Best => vec![point_at_least(&risks)?],
            Choice::Adversary => {
                let luck: Vec<f64> = risks
                    .iter()
                    .zip(&self.true_risks)
                    .map(|(seen, truth)| seen - truth)
                    .collect();
                let tilts = if matches!(bound, Bound::TestSet | Bound::Occam) {
                    &[][..]
                } else {
                    &TILTS
                };
                let tilted = tilts
                    .iter()
                    .map(|tilt| prior.gibbs(&luck, tilt * (self.size as f64).sqrt()));
                tilted
                    .chain([point_at_least(&luck), point_at_least(&risks)])
                    .collect::<Result<_, _>>()?
            }
        };
        candidates
            .iter()
            .try_fold(f64::INFINITY, |least, posterior| {
                let certificate = if self.peeks {
                    learner(posterior)?.certify(bound, posterior)
                } else {
                    honest.certify(bound, posterior)
                };
                let truth = match bound.predictor() {
                    Predictor::Gibbs => posterior.expectation(&self.true_risks)?.midpoint(),
                    vote => self.problem.population.risk(posterior, vote),
                };
                // Rounding can lift a true loss of 1 above a vacuous certificate.
                Ok(least.min(certificate?.value - truth.min(1.0)))
            })
    }
}

/// The seed of one trial. The generator steps by a constant, so related seeds would give overlapping draws.
fn stream(seed: u64, trial: u64) -> u64 {
    let mix = |word: u64| (word ^ (word >> 31)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    mix(mix(mix(seed.wrapping_add(1)) ^ trial))
}
