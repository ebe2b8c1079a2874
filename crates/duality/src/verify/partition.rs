//! The log-partition function, and the inequalities that hold for it at each `phi`.

use pacproof_bounds::Distribution;
use pacproof_interval::Interval;

use super::check::{Check, Verification};
use crate::error::{Error, require, require_size};

pub(super) fn finite_table(
    prior: &Distribution,
    phi: &[impl Into<Interval> + Copy],
) -> Result<Vec<Interval>, Error> {
    require_size("values of phi", prior.len(), phi.len())?;
    let table: Vec<Interval> = phi.iter().map(|&value| value.into()).collect();
    require(
        table.iter().all(|value| value.is_finite()),
        "the values of phi",
        "finite",
    )?;
    Ok(table)
}

/// The largest of `log(P(h)) + phi(h)`. Taking it out of `phi` prevents overflow, and saves digits where it cancels.
pub(super) fn peak(prior: &Distribution, phi: &[Interval]) -> f64 {
    prior
        .masses()
        .iter()
        .zip(phi)
        .map(|(mass, &value)| (mass.ln() + value).upper())
        .fold(f64::MIN, f64::max)
}

/// `log E[h ~ prior](exp(phi(h)))`, without overflow however large `phi` is.
///
/// # Errors
/// If the number of values is wrong, or one is not finite.
pub fn log_partition(
    prior: &Distribution,
    phi: &[impl Into<Interval> + Copy],
) -> Result<Interval, Error> {
    let phi = finite_table(prior, phi)?;
    let peak = peak(prior, &phi);
    let terms = prior
        .masses()
        .iter()
        .zip(phi)
        .map(|(mass, value)| (value - peak + mass.ln()).exp());
    Ok(terms.sum::<Interval>().ln() + peak)
}

/// Checks `E[h ~ Q](phi(h)) - log E[h ~ P](exp(phi(h))) <= KL(Q || P)`.
///
/// The gap is the divergence of `Q` from the Gibbs distribution of `phi`, so equality means that `Q` is that one.
///
/// # Errors
/// If the sizes differ, or a value of `phi` is not finite.
pub fn donsker_varadhan(
    posterior: &Distribution,
    prior: &Distribution,
    phi: &[impl Into<Interval> + Copy],
) -> Result<Check, Error> {
    let phi = finite_table(prior, phi)?;
    let peak = peak(prior, &phi);
    let centred: Vec<Interval> = phi.into_iter().map(|value| value - peak).collect();
    Ok(Check::at_most(
        posterior.expectation(&centred)? - log_partition(prior, &centred)?,
        posterior.kl(prior)?,
    ))
}

/// Checks `E[h ~ Q](phi(h)) - KL(Q || P) <= log E[h ~ P](exp(phi(h)))`: [`donsker_varadhan`] read the other way.
///
/// # Errors
/// If the sizes differ, or a value of `phi` is not finite.
pub fn gibbs(
    posterior: &Distribution,
    prior: &Distribution,
    phi: &[impl Into<Interval> + Copy],
) -> Result<Check, Error> {
    Ok(Check::at_most(
        posterior.expectation(phi)? - posterior.kl(prior)?,
        log_partition(prior, phi)?,
    ))
}

/// Checks that the log-partition function at `(1 - t) * start + t * end` is at most the same mixture of its values at
/// the two, for each share `t`. Inside the segment, equality means that `end - start` is constant on the support.
///
/// # Errors
/// If the sizes differ, a value is not finite, or a share is outside [0, 1].
pub fn log_partition_is_convex(
    prior: &Distribution,
    start: &[impl Into<Interval> + Copy],
    end: &[impl Into<Interval> + Copy],
    shares: &[f64],
) -> Result<Verification<f64>, Error> {
    require(
        shares.iter().all(|share| (0.0..=1.0).contains(share)),
        "shares",
        "in [0, 1]",
    )?;
    let (at_start, at_end) = (log_partition(prior, start)?, log_partition(prior, end)?);
    let check_at = |&share: &f64| {
        let mix = |from: Interval, to: Interval| (Interval::ONE - share) * from + share * to;
        let between: Vec<Interval> = start
            .iter()
            .zip(end)
            .map(|(&from, &to)| mix(from.into(), to.into()))
            .collect();
        Ok((
            share,
            Check::at_most(log_partition(prior, &between)?, mix(at_start, at_end)),
        ))
    };
    Ok(Verification {
        checks: shares.iter().map(check_at).collect::<Result<_, Error>>()?,
    })
}
