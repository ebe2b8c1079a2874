//! The tail of the standard normal distribution, enclosed.

use crate::Interval;

/// Encloses the chance that a standard normal variable exceeds `threshold`, to about 1e-14.
pub(crate) fn normal_tail(threshold: f64) -> Interval {
    if threshold < 0.0 {
        return 1.0 - normal_tail(-threshold);
    }
    let x = Interval::point(threshold);
    let density = (x.square() * -0.5).exp() / (2.0 * Interval::PI).sqrt();
    if threshold > 7.5 {
        // Mills' ratio lies between 1/x - 1/x^3 and 1/x.
        return density / x * (1.0 - Interval::new(0.0, 1.0) / x.square());
    }
    // Phi(x) - 1/2 = density * (x + x^3/3 + x^5/(3 * 5) + ...).
    // Once the ratio is below 1/2, the last term bounds the rest.
    let (mut total, mut term, mut odd) = (x, x, 3.0);
    while odd < 2.0 * x.square().upper() || term.upper() > 1e-18 * total.lower().max(1.0) {
        term = term * x.square() / odd;
        (total, odd) = (total + term, odd + 2.0);
    }
    (0.5 - density * (total + term.hull(Interval::ZERO))).max(Interval::ZERO)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_1_SQRT_2;

    use super::*;

    #[test]
    fn the_normal_tail_agrees_with_erfc() {
        for threshold in (-1000..1000)
            .map(|step| f64::from(step) / 97.0)
            .chain([f64::INFINITY, f64::NEG_INFINITY])
        {
            let (tail, expected) = (
                normal_tail(threshold),
                0.5 * libm::erfc(threshold * FRAC_1_SQRT_2),
            );
            assert!(
                (tail * Interval::new(1.0 - 1e-13, 1.0 + 1e-13)).contains(expected),
                "{threshold}: {tail}"
            );
            assert!(tail.width() < 1e-13, "{threshold}: {tail}");
        }
    }
}
