//! Jensen's inequality, in one argument or several.

use pacproof_bounds::Distribution;
use pacproof_interval::Interval;

use super::check::Check;
use crate::error::{Error, require, require_size};

/// Which way a function is claimed to bend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Curvature {
    /// The claim is `f(E X) <= E f(X)`.
    Convex,
    /// The claim is `E f(X) <= f(E X)`.
    Concave,
}

/// Jensen's inequality on one distribution.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jensen {
    /// Both sides and the gap.
    pub check: Check,
    /// The mean of each argument: the point at which the claim holds or fails.
    pub mean: Vec<Interval>,
    /// Every argument has one and the same enclosure on the support. This is the case of equality for a strictly
    /// convex function; otherwise equality means that the function is affine between the values.
    pub is_constant: bool,
}

/// Checks Jensen's inequality for `function` of a variable with one value for each point of `distribution`.
///
/// # Errors
/// If the number of values is wrong, or one on the support is NaN.
pub fn jensen(
    distribution: &Distribution,
    values: &[impl Into<Interval> + Copy],
    curvature: Curvature,
    function: impl Fn(Interval) -> Interval,
) -> Result<Jensen, Error> {
    jensen_jointly(distribution, &[values], curvature, |arguments| {
        function(arguments[0])
    })
}

/// Checks Jensen's inequality for a function of several variables, such as `kl(q || p)`. Each member of `variables`
/// has one value for each point of `distribution`. The function is not called off the support.
///
/// # Errors
/// If a number of values is wrong, or a value on the support is NaN.
pub fn jensen_jointly(
    distribution: &Distribution,
    variables: &[&[impl Into<Interval> + Copy]],
    curvature: Curvature,
    function: impl Fn(&[Interval]) -> Interval,
) -> Result<Jensen, Error> {
    let masses = distribution.masses();
    let support = || (0..masses.len()).filter(|&index| masses[index] != Interval::ZERO);
    let (mut mean, mut is_constant) = (Vec::new(), true);
    for values in variables {
        require_size("values", masses.len(), values.len())?;
        let supported = || support().map(|index| values[index].into());
        require(
            supported().all(|value| value != Interval::ENTIRE),
            "values",
            "numbers",
        )?;
        let range = supported()
            .reduce(Interval::hull)
            .unwrap_or(Interval::ENTIRE);
        is_constant &= supported().all(|value| value == range);
        // Rounding must not carry the mean past the values, and so out of the function's domain.
        mean.push(
            distribution
                .expectation(values)?
                .intersect(range)
                .unwrap_or(range),
        );
    }
    let term = |index: usize| {
        let arguments: Vec<Interval> = variables
            .iter()
            .map(|values| values[index].into())
            .collect();
        masses[index] * function(&arguments)
    };
    let (at_mean, average) = (function(&mean), support().map(term).sum());
    let check = match curvature {
        Curvature::Convex => Check::at_most(at_mean, average),
        Curvature::Concave => Check::at_most(average, at_mean),
    };
    Ok(Jensen {
        check,
        mean,
        is_constant,
    })
}
