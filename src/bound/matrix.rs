//! Certificates from a matrix of losses or of predictions.

use std::path::Path;

use indicatif::ProgressBar;
use pacproof_bounds::{Bound, Error, Learner, Losses, Settings};
use rayon::prelude::*;

use super::{Arguments, Entry, Failure, Results, Space, distributions, held_out, losses};

/// Above this many losses, optimising takes long enough to show progress.
const QUICK_CELLS: u64 = 1 << 24;

pub(super) fn certify(arguments: &Arguments, settings: Settings) -> Result<Results, Failure> {
    if arguments.kl.is_some()
        || arguments.kl_in_bits
        || distributions::gaussians(arguments)?.is_some()
    {
        return Err(Failure::Options(
            "if the columns are draws from that posterior, add --mc-delta: the failure probability to spend on their mean",
        ));
    }
    let (delta, bounds) = (
        arguments.required_delta()?,
        arguments.bounds_or(Bound::FROM_LOSSES),
    );
    let losses::Sample {
        losses,
        names,
        prior,
        vote,
        ..
    } = losses::read(arguments, &bounds)?;
    let (hypotheses, names) = (losses.hypotheses(), names.as_deref());
    let read = |path: &Path| distributions::on_hypotheses(path, hypotheses, names, arguments);
    let given = arguments.posterior.as_deref().map(read).transpose()?;
    let learner = vote.iter().fold(
        Learner::new(&losses, prior, delta, settings)?,
        Learner::counting,
    );

    let certify = |&bound: &Bound| {
        let (posterior, certificate) = match &given {
            Some(posterior) => (posterior.clone(), learner.certify(bound, posterior)?),
            None => learner.optimize(bound)?,
        };
        Ok(Entry::new(certificate, posterior.probabilities()))
    };
    let progress = progress(&losses, bounds.len());
    let certified: Vec<_> = bounds
        .par_iter()
        .with_max_len(1)
        .map(certify)
        .inspect(|_| progress.inc(1))
        .collect();
    drop(progress);

    let mut results = Results {
        subject: subject(&losses, arguments),
        space: Space::Hypotheses(hypotheses),
        names: names.map(<[String]>::to_vec),
        ..Results::default()
    };
    for certified in certified {
        match certified {
            Ok(entry) => results.entries.push(entry),
            Err(Error::NotApplicable { bound, reason, .. }) if arguments.bounds.is_empty() => {
                results.skipped.push((bound, reason));
            }
            Err(error) => return Err(error.into()),
        }
    }
    if let Some(path) = &arguments.held_out {
        held_out::measure(path, names, &mut results.entries)?;
    }
    Ok(results)
}

fn progress(losses: &Losses, bounds: usize) -> ProgressBar {
    if losses
        .examples()
        .max(1000)
        .saturating_mul(losses.hypotheses() as u64)
        < QUICK_CELLS
    {
        return ProgressBar::hidden();
    }
    crate::terminal::progress(bounds as u64, "certifying {bar:30} {pos} of {len} bounds")
}

fn subject(losses: &Losses, arguments: &Arguments) -> String {
    let loss = if losses.is_zero_one() {
        "0-1 loss"
    } else {
        "losses in [0, 1]"
    };
    let split = if arguments.learn_prior.is_some() {
        " besides those that the prior was learnt from".to_owned()
    } else if arguments.mask.is_some() {
        format!(
            " of which at least {} count for each",
            losses.counts().into_iter().min().unwrap_or(0)
        )
    } else {
        String::new()
    };
    let posterior = if arguments.posterior.is_some() {
        "The posterior is as given."
    } else if arguments.bounds == [Bound::VoteTestSet] {
        "The vote has the prior's weights."
    } else {
        "The posterior is optimised for each bound."
    };
    format!(
        "{} examples{split}, {} hypotheses, {loss}. {posterior}",
        losses.examples(),
        losses.hypotheses()
    )
}
