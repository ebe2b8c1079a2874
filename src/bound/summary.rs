//! Certificates from figures on the command line.

use pacproof_bounds::{Bound, Delta, Distribution, Kl, Risk, SampleSize, Settings, Summary};

use super::values::Values;
use super::{Arguments, Failure, Results, distributions};

pub(super) fn certify(
    risk: Risk,
    arguments: &Arguments,
    settings: &Settings,
) -> Result<Results, Failure> {
    let samples = arguments
        .samples
        .ok_or("--samples is missing: the number of examples that the risk was measured on")?;
    let Divergence { kl, is_of_mixture } = divergence(arguments)?;
    let summary = Summary::new(risk, kl, samples, arguments.required_delta()?);
    let summary = if is_of_mixture {
        summary.of_mixture()
    } else {
        summary
    };
    let summary = with_monte_carlo(summary, arguments.mc_samples, arguments.mc_delta)?;
    let certify = |bound| Ok(summary.certify(bound, settings)?.into());
    let entries = arguments
        .bounds_or(Bound::FROM_SUMMARY)
        .into_iter()
        .map(certify)
        .collect::<Result<_, Failure>>()?;
    Ok(Results {
        subject: format!("{} examples.", samples.get()),
        entries,
        ..Results::default()
    })
}

pub(super) fn with_monte_carlo(
    summary: Summary,
    draws: Option<SampleSize>,
    delta: Option<Delta>,
) -> Result<Summary, Failure> {
    match (draws, delta) {
        (None, None) => Ok(summary),
        (Some(draws), Some(delta)) => Ok(summary.with_monte_carlo(draws, delta)?),
        _ => Err("a Monte Carlo estimate needs both --mc-samples and --mc-delta, or columns of those names".into()),
    }
}

/// The divergence that needs no figure: the test-set bound is for one fixed classifier.
pub(super) fn implied_divergence(arguments: &Arguments) -> Option<Kl> {
    Kl::new(0.0)
        .ok()
        .filter(|_| arguments.bounds == [Bound::TestSet])
}

struct Divergence {
    kl: Kl,
    /// Whether the posterior is known to spread over several hypotheses.
    is_of_mixture: bool,
}

fn divergence(arguments: &Arguments) -> Result<Divergence, Failure> {
    if let Some(kl) = arguments.kl {
        return Ok(Divergence {
            kl: arguments.in_nats(kl)?,
            is_of_mixture: false,
        });
    }
    if let Some([posterior, prior]) = distributions::gaussians(arguments, None, None)? {
        return Ok(Divergence {
            kl: Kl::new(posterior.kl(&prior)?)?,
            is_of_mixture: true,
        });
    }
    if let Some(posterior) = &arguments.posterior {
        let posterior = Values::vector(posterior)?;
        let prior = match &arguments.prior {
            Some(prior) => distributions::finite(
                Values::vector(prior)?.in_order_of(posterior.names.as_deref())?,
                arguments,
            )?,
            None => Distribution::uniform(posterior.numbers.len())?,
        };
        let posterior = distributions::finite(posterior, arguments)?;
        let is_of_mixture = posterior
            .masses()
            .iter()
            .filter(|mass| mass.upper() > 0.0)
            .count()
            > 1;
        return Ok(Divergence {
            kl: Kl::new(posterior.kl(&prior)?)?,
            is_of_mixture,
        });
    }
    let missing = "--kl is missing: give it, or a posterior with --posterior or --posterior-mean";
    Ok(Divergence {
        kl: implied_divergence(arguments).ok_or(missing)?,
        is_of_mixture: false,
    })
}
