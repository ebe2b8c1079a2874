//! The search for a posterior that minimises a bound on the majority vote. Nothing here is trusted.
//!
//! At the optimum, `ln(posterior / prior) + a * risks + b * joint * posterior` is constant, where `a` and `b` come from
//! the bound's slopes. Newton's method solves that in the log-masses, with conjugate gradients for each step.

use crate::bits::JointErrors;
use crate::objective::{Candidate, dot, log_masses, midpoints, relative_slopes};
use crate::vote::VoteBound;
use crate::{Distribution, Error, Interval};

const MAX_NEWTON_STEPS: usize = 200;
const MAX_CONJUGATE_STEPS: usize = 60;
const MAX_HALVINGS: i32 = 30;
/// The search stops when a whole step gains less than this share of the bound.
const TOLERANCE: f64 = 1e-10;

struct Point {
    posterior: Candidate,
    /// The joint error rates times the posterior.
    joint_rates: Vec<f64>,
    /// The divergence, the Gibbs risk and the tandem risk.
    coordinates: [f64; 3],
    value: f64,
}

/// Descends from `guess` to a local optimum.
pub(crate) fn minimize(
    bound: &VoteBound,
    joint: &JointErrors,
    risks: &[Interval],
    prior: &Distribution,
    guess: &Distribution,
) -> Result<Distribution, Error> {
    let (log_prior, risks) = (log_masses(prior), midpoints(risks));
    let value = |point: &[f64]| bound.at(point[0].into(), point[1].into(), point[2].into()).value;
    let evaluate = |log_weight: &dyn Fn(usize) -> f64| {
        let posterior = Candidate::new(&log_prior, log_weight);
        let joint_rates = joint.times(&posterior.masses);
        let coordinates =
            [posterior.kl, dot(&posterior.masses, &risks).min(1.0), dot(&posterior.masses, &joint_rates).min(1.0)];
        Point { value: value(&coordinates), posterior, joint_rates, coordinates }
    };

    let log_guess = log_masses(guess);
    // Voters that the guess dropped keep a little weight, so that they can come back.
    let mut best = evaluate(&|voter| log_guess[voter].max(log_prior[voter] - 30.0));
    for _ in 0..MAX_NEWTON_STEPS {
        let Some(slopes) = relative_slopes(value, &best.coordinates) else { break };
        let (linear, quadratic) = (slopes[0], 2.0 * slopes[1].max(0.0));
        let log_masses = &best.posterior.log_masses;
        let downhill = |voter: usize| {
            let slope =
                log_masses[voter] - log_prior[voter] + linear * risks[voter] + quadratic * best.joint_rates[voter];
            if slope.is_finite() { -slope } else { 0.0 }
        };
        let step = newton_step(joint, quadratic, &best.posterior.masses, (0..risks.len()).map(downhill).collect());
        let shortened =
            |halvings| (halvings, evaluate(&|voter| log_masses[voter] + step[voter] * 0.5f64.powi(halvings)));
        let is_settled = |point: &Point| (point.value - best.value).abs() < TOLERANCE * best.value;
        let Some((halvings, next)) =
            (0..MAX_HALVINGS).map(shortened).find(|(_, next)| next.value < best.value || is_settled(next))
        else {
            break;
        };
        if next.value >= best.value || (halvings == 0 && is_settled(&next)) {
            break;
        }
        best = next;
    }
    Distribution::normalized(best.posterior.masses)
}

/// Roughly solves `(I + weight * joint * C) step = downhill`, where `C` takes covariances under `masses`.
/// That operator is symmetric in the inner product that `C` defines, so conjugate gradients apply.
fn newton_step(joint: &JointErrors, weight: f64, masses: &[f64], downhill: Vec<f64>) -> Vec<f64> {
    let centred = |vector: Vec<f64>| {
        let mean = dot(masses, &vector);
        vector.into_iter().map(|entry| entry - mean).collect::<Vec<f64>>()
    };
    let weighted = |vector: &[f64]| masses.iter().zip(vector).map(|(mass, entry)| mass * entry).collect::<Vec<f64>>();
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
        let image =
            centred(joint.times(&change).iter().zip(&direction).map(|(rate, entry)| entry + weight * rate).collect());
        let length = size / dot(&change, &image);
        for voter in 0..masses.len() {
            step[voter] += length * direction[voter];
            residual[voter] -= length * image[voter];
        }
        let previous = std::mem::replace(&mut size, dot(&weighted(&residual), &residual));
        direction.iter_mut().zip(&residual).for_each(|(entry, residual)| *entry = residual + *entry * size / previous);
    }
    // The inner product hardly sees a light voter, whose equation is nearly `step = downhill`: finish those directly.
    for voter in 0..masses.len() {
        step[voter] += residual[voter] / (1.0 + weight * masses[voter] * masses.len() as f64);
    }
    step
}
