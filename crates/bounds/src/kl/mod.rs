//! The binary KL divergence and its inverses.
//!
//! An inverse is found by a fast search that is not trusted, and then moved outward until a check proves it.

mod check;
mod search;

use self::check::{LEAST_BUDGET, LEAST_RISK, is_beyond};
use crate::Interval;

/// Enough independent values to keep the vector units busy.
const LANES: usize = 32;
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
    let (Some(q), Some(p)) = (q.intersect(UNIT), p.intersect(UNIT)) else {
        return Interval::ENTIRE;
    };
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

/// A number at or just above the largest `p` with `kl(risk || p) <= budget`.
///
/// It is 1, which is never too low, unless `risk` is in [0, 1] and `budget` is at least 0.
///
/// ```
/// let bound = pacproof_bounds::kl_inverse_upper(0.0, 2f64.ln());
/// assert!((0.5..0.5 + 1e-14).contains(&bound));
/// ```
pub fn kl_inverse_upper(risk: f64, budget: f64) -> f64 {
    let ([candidate], [is_proved]) = first_attempt([risk], [budget]);
    settle(risk, budget, candidate, is_proved)
}

/// [`kl_inverse_upper`] of each pair of a risk and a budget: the same numbers, found with vector instructions.
pub fn kl_inverse_upper_each(pairs: &[(f64, f64)]) -> Vec<f64> {
    let mut inverses = Vec::with_capacity(pairs.len());
    for block in pairs.chunks(LANES) {
        let (mut risks, mut budgets) = ([0.5; LANES], [0.5; LANES]);
        for (lane, &pair) in block.iter().enumerate() {
            (risks[lane], budgets[lane]) = pair;
        }
        let (candidates, proved) = first_attempt_on_block(risks, budgets);
        inverses.extend(
            (0..block.len())
                .map(|lane| settle(risks[lane], budgets[lane], candidates[lane], proved[lane])),
        );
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

#[multiversion::multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn first_attempt_on_block(
    risks: [f64; LANES],
    budgets: [f64; LANES],
) -> ([f64; LANES], [bool; LANES]) {
    first_attempt(risks, budgets)
}

/// A candidate for each inverse, and whether it is proved, as it nearly always is.
#[inline(always)]
fn first_attempt<const N: usize>(
    mut risks: [f64; N],
    mut budgets: [f64; N],
) -> ([f64; N], [bool; N]) {
    for lane in 0..N {
        (risks[lane], budgets[lane]) =
            (risks[lane].max(LEAST_RISK), budgets[lane].max(LEAST_BUDGET));
    }
    let (mut candidates, mut proved) = (search::guess(risks, budgets), [false; N]);
    for lane in 0..N {
        // This margin covers the slack of the check.
        candidates[lane] +=
            candidates[lane] * f64::EPSILON * (1.0 + 44.0 * (1.0 - candidates[lane]));
        proved[lane] = is_beyond(risks[lane], budgets[lane], candidates[lane]);
    }
    (candidates, proved)
}

/// Deals with the edges, and raises the candidate until it is proved.
#[inline]
fn settle(risk: f64, budget: f64, mut candidate: f64, mut is_proved: bool) -> f64 {
    if !(UNIT.contains(risk) && budget >= 0.0) {
        return 1.0;
    }
    if budget == 0.0 {
        return risk;
    }
    let mut step = candidate.max(LEAST_RISK) * f64::EPSILON;
    while !is_proved {
        (candidate, step) = (candidate + step, 2.0 * step);
        if !(0.0..1.0).contains(&candidate) {
            return 1.0;
        }
        is_proved = is_beyond(risk.max(LEAST_RISK), budget.max(LEAST_BUDGET), candidate);
    }
    candidate
}
