//! Certificates from figures on the command line.

use pacproof_bounds::{Bound, Delta, Distribution, Kl, Risk, SampleSize, Settings, Summary};

use super::{Arguments, Failure, Results, distributions};

pub(super) fn certify(risk: Risk, arguments: &Arguments, settings: &Settings) -> Result<Results, Failure> {
    let samples =
        arguments.samples.ok_or("--samples is missing: the number of examples that the risk was measured on")?;
    let summary = Summary::new(risk, divergence(arguments)?, samples, arguments.required_delta()?);
    let summary = with_monte_carlo(summary, arguments.mc_samples, arguments.mc_delta)?;
    let certify = |bound| Ok(summary.certify(bound, settings)?.into());
    let entries = arguments.bounds_or(Bound::FROM_SUMMARY).into_iter().map(certify).collect::<Result<_, Failure>>()?;
    Ok(Results { subject: format!("{} examples.", samples.get()), entries, ..Results::default() })
}

pub(super) fn with_monte_carlo(
    summary: Summary,
    draws: Option<SampleSize>,
    delta: Option<Delta>,
) -> Result<Summary, Failure> {
    match (draws, delta) {
        (None, None) => Ok(summary),
        (Some(draws), Some(delta)) => Ok(summary.with_monte_carlo(draws, delta)?),
        _ => Err("a Monte Carlo estimate needs both its draws and its delta (--mc-samples and --mc-delta, or columns of those names)".into()),
    }
}

/// The divergence that needs no figure: the test-set bound is for one fixed classifier.
pub(super) fn implied_divergence(arguments: &Arguments) -> Option<Kl> {
    Kl::new(0.0).ok().filter(|_| arguments.bounds == [Bound::TestSet])
}

fn divergence(arguments: &Arguments) -> Result<Kl, Failure> {
    if let Some(kl) = arguments.kl {
        return Ok(arguments.in_nats(kl)?);
    }
    if let Some([posterior, prior]) = distributions::gaussians(arguments, None)? {
        return Ok(Kl::new(posterior.kl(&prior)?)?);
    }
    if let Some(posterior) = &arguments.posterior {
        let posterior = distributions::finite(posterior, None, arguments)?;
        let prior = match &arguments.prior {
            Some(prior) => distributions::finite(prior, None, arguments)?,
            None => Distribution::uniform(posterior.len())?,
        };
        return Ok(Kl::new(posterior.kl(&prior)?)?);
    }
    Ok(implied_divergence(arguments)
        .ok_or("--kl is missing: give it, or a posterior with --posterior or --posterior-mean")?)
}
