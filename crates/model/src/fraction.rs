//! Simple fractions near a float, and the size of a fraction.

use dashu_base::BitTest;
use pacproof_formula::Rational;

/// A float within this relative distance of a simple fraction stands for that fraction.
const SAME_NUMBER: f64 = 2e-14;
const LARGEST_TERM: f64 = 1e15;

/// The convergents of the continued fraction, simplest first, as numerator and denominator.
pub(crate) fn convergents(value: f64) -> impl Iterator<Item = (f64, f64)> {
    let (mut rest, mut last, mut before) = (value.abs(), (1.0, 0.0), (0.0, 1.0));
    std::iter::from_fn(move || {
        let whole = rest.floor();
        let next = (whole * last.0 + before.0, whole * last.1 + before.1);
        (before, last, rest) = (last, next, (rest - whole).recip());
        (next.0 < LARGEST_TERM && next.1 < LARGEST_TERM)
            .then_some((next.0 * value.signum(), next.1))
    })
}

fn within(value: f64, distance: f64) -> Option<(f64, f64)> {
    convergents(value)
        .find(|(numerator, denominator)| (numerator / denominator - value).abs() <= distance)
}

/// The simplest fraction at most about `distance` away.
pub(crate) fn nearby(value: f64, distance: f64) -> f64 {
    within(value, distance).map_or(value, |(numerator, denominator)| numerator / denominator)
}

/// The rational that a float stands for.
pub(crate) fn simplest_fraction(value: f64) -> Option<Rational> {
    match within(value, SAME_NUMBER * value.abs()) {
        Some((numerator, denominator)) => {
            Some(Rational::from(numerator as i64) / Rational::from(denominator as i64))
        }
        None => pacproof_interval::parse_rational(&format!("{value:e}")).ok(),
    }
}

/// About how many bits it takes to write down.
pub(crate) fn complexity(value: f64) -> f64 {
    let bits = match within(value, SAME_NUMBER * value.abs()) {
        Some((numerator, denominator)) => (numerator.abs() + 1.0).log2() + denominator.log2(),
        None => value.abs().log2().abs() + format!("{value:e}").len() as f64,
    };
    bits + if value < 0.0 { 0.25 } else { 0.0 }
}

pub(crate) fn length(value: &Rational) -> usize {
    value.numerator().bit_len() + value.denominator().bit_len()
}
