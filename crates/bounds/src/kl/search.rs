//! A fast guess at the upper kl inverse. Nothing here is trusted: `check` proves every answer.
//!
//! The code has no branches, tables or fused operations, so it vectorises, and gives the same bits on every machine.

use std::array::from_fn;
use std::f64::consts::{LN_2, LOG2_E};

use super::check::{ROUNDER, ln_1p, polynomial};

/// Each step triples the digits. The first guess has one digit, or lies where the function is straight.
const HALLEY_STEPS: usize = 3;

/// Solves for `s = ln((1 - q) / (1 - p))`, in which the divergence is convex, and nearly straight far from `q`.
#[inline(always)]
pub(super) fn guess<const N: usize>(risks: [f64; N], budgets: [f64; N]) -> [f64; N] {
    let mut stretches = [0.0; N];
    let mut distances = [0.0; N];
    let mut logs = [0.0; N];
    for lane in 0..N {
        let (q, scaled) = (risks[lane], budgets[lane] / (1.0 - risks[lane]));
        stretches[lane] = capped((2.0 * q * scaled).sqrt() + scaled * (2.0 - q) * (1.0 / 3.0));
    }
    for _ in 0..HALLEY_STEPS {
        for lane in 0..N {
            distances[lane] = -(1.0 - risks[lane]) * exp_m1(-stretches[lane]);
        }
        for lane in 0..N {
            logs[lane] = ln_1p(distances[lane] / risks[lane]);
        }
        for lane in 0..N {
            let (q, stretch, distance) = (risks[lane], stretches[lane], distances[lane]);
            let excess = (1.0 - q) * stretch - q * logs[lane] - budgets[lane];
            let curvature = q * (1.0 - q - distance);
            let step = 2.0 * excess * distance * (q + distance)
                / (2.0 * distance * distance - excess * curvature);
            // Very close to q the first guess is already exact, and the step would be rounding noise.
            stretches[lane] = if stretch < 1e-6 * q {
                stretch
            } else {
                capped(stretch - step)
            };
        }
    }
    for lane in 0..N {
        distances[lane] = -(1.0 - risks[lane]) * exp_m1(-stretches[lane]);
    }
    from_fn(|lane| risks[lane] + distances[lane])
}

/// Beyond this stretch `p` rounds to 1. A NaN, which an infinite budget gives, goes there too.
#[inline(always)]
fn capped(stretch: f64) -> f64 {
    if stretch < 40.0 { stretch } else { 40.0 }
}

/// `exp(x) - 1` for x from -40 to 0, by Taylor's series after taking out a power of two.
#[inline(always)]
fn exp_m1(x: f64) -> f64 {
    const COEFFICIENTS: [f64; 12] = {
        let (mut coefficients, mut index) = ([0.5; 12], 1);
        while index < 12 {
            coefficients[index] = coefficients[index - 1] / (index + 2) as f64;
            index += 1;
        }
        coefficients
    };
    let rounded = x * LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * LN_2;
    let power = f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52);
    power * (rest + rest * rest * polynomial(&COEFFICIENTS, rest)) + (power - 1.0)
}
