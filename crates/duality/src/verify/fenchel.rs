//! Conjugate pairs and the Fenchel-Young inequality.

use pacproof_interval::Interval;

use super::check::{Check, Verification};
use crate::error::{Error, require_finite, require_size};
use crate::function::RealFunction;

/// A slope, and the point that it was paired with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pairing {
    /// The argument of the conjugate.
    pub slope: f64,
    /// The argument of the function: where `slope * x - f(x)` was found largest, unless the caller chose it.
    pub point: Option<f64>,
}

fn compare_with_conjugate(
    function: &RealFunction,
    other: &RealFunction,
    slopes: &[f64],
    compare: fn(Interval, Interval) -> Check,
) -> Result<Verification<Pairing>, Error> {
    require_finite("slopes", slopes)?;
    let check_at = |&slope: &f64| {
        let conjugate = function.conjugate(slope);
        (
            Pairing {
                slope,
                point: conjugate.best_point,
            },
            compare(conjugate.value, other.at(slope)),
        )
    };
    Ok(Verification {
        checks: slopes.iter().map(check_at).collect(),
    })
}

/// Checks at each slope that `claimed` is the conjugate of the **convex** `function`. Outside its domain `claimed` is
/// `+inf`, which can be confirmed only if `function` has a [derivative](RealFunction::with_derivative).
///
/// # Errors
/// If a slope is not finite.
pub fn conjugate_pair(
    function: &RealFunction,
    claimed: &RealFunction,
    slopes: &[f64],
) -> Result<Verification<Pairing>, Error> {
    compare_with_conjugate(function, claimed, slopes, Check::equal)
}

/// Checks at each slope `z` that `candidate` completes `x z <= f(x) + g(z)` for **all** `x`, by comparing it with the
/// conjugate of the **convex** `function`, which is the least `g` that does.
///
/// The verdict is `Equal` where the candidate is least, `Strict` where it could be lowered by the gap, and `Fails`
/// where it is too low: then the inequality is false at the pairing's point, or further out if the conjugate is
/// infinite.
///
/// # Errors
/// If a slope is not finite.
pub fn least_completion(
    function: &RealFunction,
    candidate: &RealFunction,
    slopes: &[f64],
) -> Result<Verification<Pairing>, Error> {
    compare_with_conjugate(function, candidate, slopes, Check::at_most)
}

/// Checks `x z <= function(x) + partner(z)` for every point `x` with every slope `z`. Neither need be convex.
///
/// # Errors
/// If a point or slope is not finite.
pub fn fenchel_young(
    function: &RealFunction,
    partner: &RealFunction,
    points: &[f64],
    slopes: &[f64],
) -> Result<Verification<Pairing>, Error> {
    require_finite("points", points)?;
    require_finite("slopes", slopes)?;
    let values: Vec<Interval> = points.iter().map(|&point| function.at(point)).collect();
    let checks_at = |&slope: &f64| {
        let partner_value = partner.at(slope);
        points.iter().zip(&values).map(move |(&point, &value)| {
            (
                Pairing {
                    slope,
                    point: Some(point),
                },
                Check::at_most(Interval::point(point) * slope, value + partner_value),
            )
        })
    };
    Ok(Verification {
        checks: slopes.iter().flat_map(checks_at).collect(),
    })
}

/// Checks `dot(point, slope) <= value + conjugate` in any dimension, given enclosures of `f(point)` and `f*(slope)`.
///
/// # Errors
/// If the dimensions differ.
pub fn fenchel(
    point: &[Interval],
    slope: &[Interval],
    value: Interval,
    conjugate: Interval,
) -> Result<Check, Error> {
    require_size("coordinates", point.len(), slope.len())?;
    Ok(Check::at_most(
        point
            .iter()
            .zip(slope)
            .map(|(&one, &other)| one * other)
            .sum(),
        value + conjugate,
    ))
}
