//! A fast guess at the upper kl inverse. Nothing here is trusted: `kl` checks every answer.
//!
//! The code has no branches, tables or fused operations, so it vectorises, and gives the same bits on every machine.

use std::array::from_fn;
use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

/// Enough independent values to keep the vector units busy.
pub(crate) const LANES: usize = 32;
/// Each step triples the digits. The first guess has one digit, or lies where the function is straight.
const HALLEY_STEPS: usize = 3;
/// Adding this to a small number leaves the nearest integer in the low bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

#[multiversion::multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
pub(crate) fn guess_block(risks: [f64; LANES], budgets: [f64; LANES]) -> [f64; LANES] {
    guess(risks, budgets)
}

/// Solves for `s = ln((1 - q) / (1 - p))`, in which the divergence is convex, and nearly straight far from `q`.
#[inline(always)]
pub(crate) fn guess<const N: usize>(risks: [f64; N], budgets: [f64; N]) -> [f64; N] {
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
            let step = 2.0 * excess * distance * (q + distance) / (2.0 * distance * distance - excess * curvature);
            // Very close to q the first guess is already exact, and the step would be rounding noise.
            stretches[lane] = if stretch < 1e-6 * q { stretch } else { capped(stretch - step) };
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

/// `ln(1 + x)` for positive x, by the series of `atanh` after taking out a power of two.
#[inline(always)]
fn ln_1p(x: f64) -> f64 {
    const COEFFICIENTS: [f64; 12] = {
        let (mut coefficients, mut index) = ([0.0; 12], 0);
        while index < 12 {
            coefficients[index] = 2.0 / (2 * index + 3) as f64;
            index += 1;
        }
        coefficients
    };
    let bits = (1.0 + x).to_bits();
    let exponent = bits.wrapping_sub(FRAC_1_SQRT_2.to_bits()) >> 52;
    let fraction = if exponent == 0 { x } else { f64::from_bits(bits.wrapping_sub(exponent << 52)) - 1.0 };
    let ratio = fraction / (2.0 + fraction);
    let square = ratio * ratio;
    let halvings = f64::from_bits(ROUNDER.to_bits() | exponent) - ROUNDER;
    halvings * LN_2 + ratio * (2.0 + square * polynomial(&COEFFICIENTS, square))
}

/// Estrin's scheme, whose steps depend on each other less than Horner's.
#[inline(always)]
fn polynomial(c: &[f64; 12], x: f64) -> f64 {
    let square = x * x;
    let fourth = square * square;
    let low = (c[0] + c[1] * x) + square * (c[2] + c[3] * x);
    let middle = (c[4] + c[5] * x) + square * (c[6] + c[7] * x);
    let high = (c[8] + c[9] * x) + square * (c[10] + c[11] * x);
    low + fourth * (middle + fourth * high)
}
