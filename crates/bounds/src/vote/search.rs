//! The search for a posterior that minimises a bound on the majority vote. Nothing here is trusted.
//!
//! At the optimum, `ln(posterior / prior) + a * risks + b * joint * posterior` is constant, where `a` and `b` come from
//! the bound's slopes and `joint` has the rate at which each pair of voters errs together. Newton's method solves that
//! in the log-masses, with conjugate gradients for each step.

use super::VoteBound;
use crate::bits::ErrorMatrix;
use crate::candidate::{Candidate, dot, log_masses, midpoints, relative_slopes};
use crate::{Distribution, Error, Interval};

const MAX_NEWTON_STEPS: usize = 200;
const MAX_CONJUGATE_STEPS: usize = 60;
const MAX_HALVINGS: i32 = 30;
/// The search stops after a whole step that gains less than this share of the bound. Far less is then left to gain.
const TOLERANCE: f64 = 3e-8;

struct Point {
    posterior: Candidate,
    /// The Gibbs loss on each example.
    losses: Vec<f64>,
    /// The divergence, the Gibbs risk and the tandem risk.
    coordinates: [f64; 3],
    value: f64,
}

/// Descends from `guess` to a local optimum.
pub(crate) fn minimize(
    bound: &VoteBound,
    errors: &ErrorMatrix,
    risks: &[Interval],
    prior: &Distribution,
    guess: &Distribution,
) -> Result<Distribution, Error> {
    let (log_prior, risks) = (log_masses(prior), midpoints(risks));
    let value = |point: &[f64]| {
        bound
            .at(point[0].into(), point[1].into(), point[2].into())
            .value
    };
    let evaluate = |log_weight: &dyn Fn(usize) -> f64| {
        let posterior = Candidate::new(&log_prior, log_weight);
        let losses = errors.sum_over_hypotheses(&posterior.masses);
        let tandem_risk = dot(&losses, &losses) / losses.len() as f64;
        let coordinates = [
            posterior.kl,
            dot(&posterior.masses, &risks).min(1.0),
            tandem_risk.min(1.0),
        ];
        Point {
            value: value(&coordinates),
            posterior,
            losses,
            coordinates,
        }
    };

    let log_guess = log_masses(guess);
    // Voters that the guess dropped keep a little weight, so that they can come back.
    let mut best = evaluate(&|voter| log_guess[voter].max(log_prior[voter] - 30.0));
    for _ in 0..MAX_NEWTON_STEPS {
        let Some(slopes) = relative_slopes(value, &best.coordinates) else {
            break;
        };
        let (linear, quadratic) = (slopes[0], 2.0 * slopes[1].max(0.0));
        let joint_rates = mean_over_examples(errors, &best.losses);
        let log_masses = &best.posterior.log_masses;
        let downhill = |voter: usize| {
            let slope = log_masses[voter] - log_prior[voter]
                + linear * risks[voter]
                + quadratic * joint_rates[voter];
            if slope.is_finite() { -slope } else { 0.0 }
        };
        let step = newton_step(
            errors,
            quadratic,
            &best.posterior.masses,
            (0..risks.len()).map(downhill).collect(),
        );
        let shortened = |halvings| {
            (
                halvings,
                evaluate(&|voter| log_masses[voter] + step[voter] * 0.5f64.powi(halvings)),
            )
        };
        let is_settled = |point: &Point| (point.value - best.value).abs() < TOLERANCE * best.value;
        let Some((halvings, next)) = (0..MAX_HALVINGS)
            .map(shortened)
            .find(|(_, next)| next.value < best.value || is_settled(next))
        else {
            break;
        };
        let is_last = next.value >= best.value || (halvings == 0 && is_settled(&next));
        if next.value < best.value {
            best = next;
        }
        if is_last {
            break;
        }
    }
    Distribution::normalized(best.posterior.masses)
}

fn mean_over_examples(errors: &ErrorMatrix, weights: &[f64]) -> Vec<f64> {
    errors
        .sum_over_examples(weights)
        .into_iter()
        .map(|total| total / weights.len() as f64)
        .collect()
}

/// Roughly solves `(I + weight * joint * C) step = downhill`, where `C` takes covariances under `masses`.
/// That operator is symmetric in the inner product that `C` defines, so conjugate gradients apply.
fn newton_step(errors: &ErrorMatrix, weight: f64, masses: &[f64], downhill: Vec<f64>) -> Vec<f64> {
    let centred = |vector: Vec<f64>| {
        let mean = dot(masses, &vector);
        vector
            .into_iter()
            .map(|entry| entry - mean)
            .collect::<Vec<f64>>()
    };
    let weighted = |vector: &[f64]| {
        masses
            .iter()
            .zip(vector)
            .map(|(mass, entry)| mass * entry)
            .collect::<Vec<f64>>()
    };
    let mut step = vec![0.0; masses.len()];
    let mut residual = centred(downhill);
    let mut direction = residual.clone();
    let mut size = dot(&weighted(&residual), &residual);
    let target = size * 1e-2;
    for _ in 0..MAX_CONJUGATE_STEPS {
        if size <= target {
            break;
        }
        let change = weighted(&direction);
        let rates = mean_over_examples(errors, &errors.sum_over_hypotheses(&change));
        let image = centred(
            rates
                .iter()
                .zip(&direction)
                .map(|(rate, entry)| entry + weight * rate)
                .collect(),
        );
        let length = size / dot(&change, &image);
        for voter in 0..masses.len() {
            step[voter] += length * direction[voter];
            residual[voter] -= length * image[voter];
        }
        let previous = std::mem::replace(&mut size, dot(&weighted(&residual), &residual));
        direction
            .iter_mut()
            .zip(&residual)
            .for_each(|(entry, residual)| *entry = residual + *entry * size / previous);
    }
    // The inner product hardly sees a light voter, whose equation is nearly `step = downhill`: finish those directly.
    for voter in 0..masses.len() {
        step[voter] += residual[voter] / (1.0 + weight * masses[voter] * masses.len() as f64);
    }
    step
}
