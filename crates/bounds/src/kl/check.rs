//! The proof that a number is at or above the kl inverse, in plain floats with an error bound, so that it vectorises.
//!
//! Throughout, `u = 2^-53` is the largest relative error of one operation.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2};

/// Smaller arguments are raised to these, which only raises the inverse and keeps the check clear of underflow.
pub(super) const LEAST_RISK: f64 = 1e-130;
pub(super) const LEAST_BUDGET: f64 = 1e-100;
/// Adding this to a small number leaves the nearest integer in the low bits.
pub(super) const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// Whether `q < p < 1` and `kl(q || p) >= budget` are certain, for `q >= LEAST_RISK` and `budget >= LEAST_BUDGET`.
///
/// With `d = p - q`, the divergence is `gain - loss`, where `gain = (1 - q) ln(1 + d / (1 - p))` and
/// `loss = q ln(1 + d / q)`. All of these values are positive and none underflows, and `ln(1 + x)` does not magnify the
/// relative error of a positive `x`. Each side takes five operations and a logarithm, so it errs by under `17u`;
/// the factor `1 + 40u` outweighs both.
#[inline(always)]
pub(super) fn is_beyond(q: f64, budget: f64, p: f64) -> bool {
    let distance = p - q;
    let gain = (1.0 - q) * ln_1p(distance / (1.0 - p));
    let loss = q * ln_1p(distance / q);
    (q < p) & (p < 1.0) & (gain >= (loss + budget) * (1.0 + 20.0 * f64::EPSILON))
}

/// `ln(1 + x)` for x from 1e-150 to 1e150, with a relative error below `12u`.
///
/// Write `1 + x = 2^k (1 + f)` with `1 + f` within a factor `sqrt(2)` of 1, and `r = f / (2 + f)`. The logarithm is
/// `k ln(2) + r (2 + 2 r^2/3 + ...)`. As `r^2 < 0.03`, the terms after the 2 are a hundredth of the bracket, so their
/// rounding and truncation add under `u/2`; with two roundings for `r`, the sum and the product, the series errs by
/// under `4.5u`. If `k = 0` that is all, since `f = x`. Otherwise the result is at least `ln(2)/2`, which the series
/// does not exceed, and at least half of `k ln(2)`: rounding `1 + x` adds `2.9u`, `k ln(2)` `3u`, and the last sum `u`.
#[inline(always)]
pub(super) fn ln_1p(x: f64) -> f64 {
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
    let fraction = if exponent == 0 {
        x
    } else {
        f64::from_bits(bits.wrapping_sub(exponent << 52)) - 1.0
    };
    let ratio = fraction / (2.0 + fraction);
    let square = ratio * ratio;
    let halvings = f64::from_bits(ROUNDER.to_bits() | exponent) - ROUNDER;
    halvings * LN_2 + ratio * (2.0 + square * polynomial(&COEFFICIENTS, square))
}

/// Estrin's scheme, whose steps depend on each other less than Horner's.
#[inline(always)]
pub(super) fn polynomial(c: &[f64; 12], x: f64) -> f64 {
    let square = x * x;
    let fourth = square * square;
    let low = (c[0] + c[1] * x) + square * (c[2] + c[3] * x);
    let middle = (c[4] + c[5] * x) + square * (c[6] + c[7] * x);
    let high = (c[8] + c[9] * x) + square * (c[10] + c[11] * x);
    low + fourth * (middle + fourth * high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_keeps_within_its_error_bound() {
        let mut random = fastrand::Rng::with_seed(1);
        for case in 0..300_000 {
            let x = 10f64.powf((2.0 * random.f64() - 1.0) * [1.0, 17.0, 150.0][case % 3]);
            // The reference is within u, so this leaves u to spare.
            assert!(
                (ln_1p(x) - pxfm::f_log1p(x)).abs() < 5.0 * f64::EPSILON * pxfm::f_log1p(x),
                "{x}"
            );
        }
    }
}
