//! The binary KL divergence and its inverses.
//!
//! An inverse is found by a fast search that is not trusted, and then moved outward until a check proves it.

use crate::Interval;
use crate::kl_search::{self, LANES};

/// Smaller arguments are raised to these, which only raises the inverse and keeps the check clear of underflow.
const LEAST_RISK: f64 = 1e-130;
const LEAST_BUDGET: f64 = 1e-100;

const UNIT: Interval = Interval::new(0.0, 1.0);

/// `mass * ln(mass / reference)` for values in [0, 1], which is 0 where the mass is.
pub(crate) fn weighted_log_ratio(mass: Interval, reference: Interval) -> Interval {
    if mass == Interval::ZERO {
        return Interval::ZERO;
    }
    if mass.lower() > 0.0 {
        return mass * (mass.ln() - reference.ln());
    }
    // The mass may be 0. Then use -sqrt(x) <= x ln(x) <= 0, as the logarithm alone is unbounded.
    Interval::new(-mass.sqrt().upper(), 0.0) - mass * reference.ln()
}

/// `kl(q || p)`, the divergence between two coins, for values in [0, 1].
pub fn binary_kl(q: Interval, p: Interval) -> Interval {
    let (Some(q), Some(p)) = (q.intersect(UNIT), p.intersect(UNIT)) else { return Interval::ENTIRE };
    let is_inside = |value: Interval| value.lower() > 0.0 && value.upper() < 1.0;
    let mut divergence = weighted_log_ratio(q, p) + weighted_log_ratio(1.0 - q, 1.0 - p);
    if is_inside(q) && is_inside(p) {
        // This form keeps its accuracy when p is close to q.
        let near = q * ((q - p) / p).ln_1p() + (1.0 - q) * ((p - q) / (1.0 - p)).ln_1p();
        divergence = divergence.intersect(near).unwrap_or(divergence);
    } else if q == Interval::ZERO {
        divergence = -(-p).ln_1p();
    }
    divergence.max(Interval::ZERO)
}

/// The entropy of a coin, in nats, for `p` in [0, 1].
pub fn binary_entropy(p: Interval) -> Interval {
    let Some(p) = p.intersect(UNIT) else { return Interval::ENTIRE };
    -(weighted_log_ratio(p, Interval::ONE) + weighted_log_ratio(1.0 - p, Interval::ONE)).min(Interval::ZERO)
}

/// A number at or just above the largest `p` with `kl(risk || p) <= budget`.
///
/// It is 1, which is never too low, unless `risk` is in [0, 1] and `budget` is at least 0.
///
/// ```
/// let bound = pacproof_bounds::kl_inverse_upper(0.0, 2f64.ln());
/// assert!((0.5..0.5 + 1e-14).contains(&bound));
/// ```
pub fn kl_inverse_upper(risk: f64, budget: f64) -> f64 {
    let [guess] = kl_search::guess([risk.max(LEAST_RISK)], [budget.max(LEAST_BUDGET)]);
    confirm(risk, budget, guess)
}

/// [`kl_inverse_upper`] of each pair of a risk and a budget: the same numbers, found with vector instructions.
pub fn kl_inverse_upper_each(pairs: &[(f64, f64)]) -> Vec<f64> {
    let mut inverses = Vec::with_capacity(pairs.len());
    for block in pairs.chunks(LANES) {
        let (mut risks, mut budgets) = ([LEAST_RISK; LANES], [LEAST_BUDGET; LANES]);
        for (lane, &(risk, budget)) in block.iter().enumerate() {
            (risks[lane], budgets[lane]) = (risk.max(LEAST_RISK), budget.max(LEAST_BUDGET));
        }
        let guesses = kl_search::guess_block(risks, budgets);
        inverses.extend(block.iter().zip(guesses).map(|(&(risk, budget), guess)| confirm(risk, budget, guess)));
    }
    inverses
}

/// A number at or just below the smallest `p` with `kl(risk || p) <= budget`; 0 for arguments out of range.
pub fn kl_inverse_lower(risk: f64, budget: f64) -> f64 {
    if !UNIT.contains(risk) {
        return 0.0;
    }
    (Interval::ONE - kl_inverse_upper((Interval::ONE - risk).upper(), budget)).lower()
}

/// Encloses, from both sides, the largest `p` with `kl(risk || p) <= budget`.
pub fn kl_inverse(risk: Interval, budget: Interval) -> Interval {
    let (Some(risk), true) = (risk.intersect(UNIT), budget.upper() >= 0.0) else { return Interval::ENTIRE };
    let (least_risk, least_budget) = (risk.lower(), budget.lower().max(0.0));
    let mut lower = kl_inverse_upper(least_risk, least_budget);
    let mut step = lower * f64::EPSILON;
    while lower > least_risk && binary_kl(least_risk.into(), lower.into()).upper() > least_budget {
        (lower, step) = ((lower - step).max(least_risk), step * 2.0);
    }
    Interval::new(lower, kl_inverse_upper(risk.upper(), budget.upper()))
}

/// Raises `guess` until it is proved to be at or above the inverse.
#[inline]
fn confirm(risk: f64, budget: f64, guess: f64) -> f64 {
    if !(UNIT.contains(risk) && budget >= 0.0) {
        return 1.0;
    }
    if budget == 0.0 {
        return risk;
    }
    let (risk, budget) = (risk.max(LEAST_RISK), budget.max(LEAST_BUDGET));
    // The first step covers the slack of the check, so that it nearly always passes at once.
    let mut candidate = guess.max(risk);
    let mut step = candidate * f64::EPSILON * (1.0 + 24.0 * (1.0 - candidate));
    loop {
        candidate += step;
        if candidate >= 1.0 || candidate.is_nan() {
            return 1.0;
        }
        if is_beyond(risk, budget, candidate) {
            return candidate;
        }
        step *= 2.0;
    }
}

/// Whether `kl(q || p) >= budget` is certain, for `LEAST_RISK <= q < p < 1` and `budget >= LEAST_BUDGET`.
///
/// With `d = p - q`, the divergence is `gain - loss`, where `gain = (1 - q) ln(1 + d / (1 - p))` and
/// `loss = q ln(1 + d / q)`. All values here are positive and none underflows, so each operation adds a relative error
/// of at most `u = 2^-53`, and `ln_1p` does not magnify the error of a positive argument. `gain` takes six operations
/// and the right side six; the factor `1 + 16u` outweighs all twelve.
#[inline]
fn is_beyond(q: f64, budget: f64, p: f64) -> bool {
    let distance = p - q;
    let gain = (1.0 - q) * pxfm::f_log1p(distance / (1.0 - p));
    let loss = q * pxfm::f_log1p(distance / q);
    gain >= (loss + budget) * (1.0 + 8.0 * f64::EPSILON)
}
