//! KL and the log-partition function as each other's conjugates.
//!
//! Each supremum is found by optimisation and enclosed without using the formula that it is compared with.

use pacproof_bounds::Distribution;
use pacproof_interval::Interval;

use super::check::Check;
use super::partition::{finite_table, log_partition, peak};
use crate::domain::Domain;
use crate::error::{Error, require, require_size};
use crate::function::RealFunction;
use crate::supremum::{Tangent, maximise_on_simplex};

/// A variational formula, checked by solving its optimisation problem.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Optimum {
    /// The certified supremum on the left, and the formula for it on the right.
    pub check: Check,
    /// The maximiser that the optimiser found. Empty if there is an `escape`.
    pub maximiser: Vec<f64>,
    /// The maximiser that theory predicts. Empty if there is an `escape`.
    pub predicted: Vec<f64>,
    /// If the supremum is infinite, a direction along which the objective certainly grows without bound.
    pub escape: Option<Vec<f64>>,
}

impl Optimum {
    /// Checks another formula for the same supremum. If it is too low, `maximiser` or `escape` shows where.
    pub fn against(&self, claimed: impl Into<Interval>) -> Check {
        Check::equal(self.check.left, claimed.into())
    }

    /// The largest difference between a coordinate of the maximiser and its prediction.
    pub fn maximiser_error(&self) -> f64 {
        let differing = self
            .maximiser
            .iter()
            .zip(&self.predicted)
            .filter(|(found, predicted)| found != predicted);
        differing
            .map(|(found, predicted)| (found - predicted).abs())
            .fold(0.0, f64::max)
    }

    fn infinite(direction: Vec<f64>, formula: Interval) -> Self {
        let check = Check::equal(Interval::INFINITY, formula);
        Self {
            check,
            maximiser: Vec::new(),
            predicted: Vec::new(),
            escape: Some(direction),
        }
    }
}

fn along_axis(dimension: usize, axis: usize, sign: f64) -> Vec<f64> {
    (0..dimension)
        .map(|index| if index == axis { sign } else { 0.0 })
        .collect()
}

/// A point with weight but no prior mass, where raising `phi` is free.
fn unsupported(weights: &[Interval], prior: &Distribution) -> Option<Vec<f64>> {
    let is_free =
        |(weight, mass): (&Interval, &Interval)| weight.lower() > 0.0 && *mass == Interval::ZERO;
    weights
        .iter()
        .zip(prior.masses())
        .position(is_free)
        .map(|axis| along_axis(weights.len(), axis, 1.0))
}

/// Checks that the supremum over `phi` of `E[h ~ Q](phi(h)) - log E[h ~ P](exp(phi(h)))` is `KL(Q || P)`.
///
/// Adding a constant to `phi` changes nothing, so the maximiser given is the one with `E[h ~ P](exp(phi(h))) = 1`.
/// It is compared with `log(Q / P)`, and is `-inf` where `Q` has no mass.
///
/// # Errors
/// If the sizes differ.
pub fn donsker_varadhan_supremum(
    posterior: &Distribution,
    prior: &Distribution,
) -> Result<Optimum, Error> {
    let divergence = posterior.kl(prior)?;
    if let Some(direction) = unsupported(posterior.masses(), prior) {
        return Ok(Optimum::infinite(direction, divergence));
    }
    // -log(Z) >= 1 - Z, with equality at Z = 1, which a shift of phi achieves. So the supremum is that of
    // 1 + sum(Q(h) phi(h) - P(h) exp(phi(h))), which is one concave problem on the line for each h.
    let (mut supremum, mut maximiser, mut predicted) = (Interval::ONE, Vec::new(), Vec::new());
    for (&mass, &prior_mass) in posterior.masses().iter().zip(prior.masses()) {
        if mass == Interval::ZERO {
            maximiser.push(f64::NEG_INFINITY);
            predicted.push(f64::NEG_INFINITY);
            continue;
        }
        // Dividing by the mass locates the maximiser equally well however small the mass is.
        let scale = Interval::point(mass.upper());
        let (weight, log_cost) = (mass / scale, prior_mass.ln() - scale.ln());
        let term = RealFunction::new(Domain::REAL, |phi| weight * phi - (phi + log_cost).exp())
            .with_derivative(|phi| weight - (phi + log_cost).exp())
            .supremum();
        supremum = supremum + scale * term.value;
        maximiser.push(term.best_point.unwrap_or(0.0));
        predicted.push((mass.ln() - prior_mass.ln()).midpoint());
    }
    Ok(Optimum {
        check: Check::equal(supremum, divergence),
        maximiser,
        predicted,
        escape: None,
    })
}

/// Checks that the supremum over distributions `Q` of `E[h ~ Q](phi(h)) - KL(Q || P)` is the log-partition function.
/// The maximiser is compared with the Gibbs distribution, proportional to `P * exp(phi)`.
///
/// # Errors
/// If the number of values is wrong, or one is not finite.
pub fn gibbs_supremum(
    prior: &Distribution,
    phi: &[impl Into<Interval> + Copy],
) -> Result<Optimum, Error> {
    let phi = finite_table(prior, phi)?;
    let peak = peak(prior, &phi);
    let scores: Vec<Interval> = prior
        .masses()
        .iter()
        .zip(&phi)
        .map(|(mass, &value)| value - peak + mass.ln())
        .collect();
    // Mass off the prior's support makes the objective -inf, so the search leaves those points out.
    let support: Vec<usize> = (0..prior.len())
        .filter(|&index| prior.masses()[index] != Interval::ZERO)
        .collect();
    let maximum = maximise_on_simplex(support.len(), |point| {
        let gains: Vec<Interval> = support
            .iter()
            .zip(point)
            .map(|(&index, mass)| scores[index] - mass.ln())
            .collect();
        let value = point
            .iter()
            .zip(&gains)
            .map(|(&mass, &gain)| mass * gain)
            .sum();
        Tangent {
            value,
            gradient: gains.into_iter().map(|gain| gain - 1.0).collect(),
        }
    })?;
    let mut maximiser = vec![0.0; prior.len()];
    for (&index, mass) in support.iter().zip(maximum.best_point) {
        maximiser[index] = mass;
    }
    let predicted =
        Distribution::normalized(scores.iter().map(|score| score.exp()))?.probabilities();
    let check = Check::equal(maximum.value + peak, log_partition(prior, &phi)?);
    Ok(Optimum {
        check,
        maximiser,
        predicted,
        escape: None,
    })
}

/// Checks the conjugate of the log-partition function at any vector of `weights`: it is `KL(weights || prior)` on the
/// simplex, and infinite off it. If rounding hides whether the weights are on the simplex, so does the result; use
/// [`donsker_varadhan_supremum`] for weights that are known to be.
///
/// # Errors
/// If the number of weights is wrong, or one is not finite.
pub fn log_partition_conjugate(
    prior: &Distribution,
    weights: &[impl Into<Interval> + Copy],
) -> Result<Optimum, Error> {
    require_size("weights", prior.len(), weights.len())?;
    let weights: Vec<Interval> = weights.iter().map(|&weight| weight.into()).collect();
    require(
        weights.iter().all(|weight| weight.is_finite()),
        "weights",
        "finite",
    )?;
    let negative = weights.iter().position(|weight| weight.upper() < 0.0);
    let candidates = [
        negative.map(|axis| along_axis(weights.len(), axis, -1.0)),
        Some(vec![1.0; weights.len()]),
        Some(vec![-1.0; weights.len()]),
        unsupported(&weights, prior),
    ];
    if let Some(direction) = candidates
        .into_iter()
        .flatten()
        .find(|direction| escapes(prior, &weights, direction))
    {
        return Ok(Optimum::infinite(direction, Interval::INFINITY));
    }
    let posterior =
        Distribution::normalized(weights.iter().map(|weight| weight.max(Interval::ZERO)))?;
    let optimum = donsker_varadhan_supremum(&posterior, prior)?;
    if weights.iter().copied().sum::<Interval>() == Interval::ONE
        && weights.iter().all(|weight| weight.lower() >= 0.0)
    {
        return Ok(optimum);
    }
    let or_infinite = |side: Interval| side.hull(Interval::INFINITY);
    Ok(Optimum {
        check: Check::equal(
            or_infinite(optimum.check.left),
            or_infinite(optimum.check.right),
        ),
        ..optimum
    })
}

/// At `t * direction` the log-partition function is at most `t` times the direction's maximum on the support, so the
/// objective is unbounded if the linear part grows faster.
fn escapes(prior: &Distribution, weights: &[Interval], direction: &[f64]) -> bool {
    let supported = direction
        .iter()
        .zip(prior.masses())
        .filter(|(_, mass)| **mass != Interval::ZERO);
    let highest = supported
        .map(|(&step, _)| step)
        .fold(f64::NEG_INFINITY, f64::max);
    weights
        .iter()
        .zip(direction)
        .map(|(&weight, &step)| weight * step)
        .sum::<Interval>()
        .lower()
        > highest
}
