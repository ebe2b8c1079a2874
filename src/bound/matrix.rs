//! Certificates from a matrix of losses or of predictions.

use std::path::Path;

use indicatif::ProgressBar;
use pacproof_bounds::{Bound, Distribution, Error, Learner, Losses, Predictor, Settings};
use pacproof_input::{Content, Label, Matrix, Numbers, TableError};
use rayon::prelude::*;

use super::files::{self, LABEL_COLUMNS, Truth, without};
use super::{Arguments, Entry, Failure, Results, distributions, machine};
use crate::terminal;

/// Above this many losses, optimising takes long enough to show progress.
const QUICK_CELLS: u64 = 1 << 24;

type Names = Option<Vec<String>>;

pub(super) fn certify(arguments: &Arguments, settings: Settings) -> Result<Results, Failure> {
    let (delta, bounds) = (arguments.required_delta()?, arguments.bounds_or(Bound::ALL));
    let start = |hypotheses: usize| {
        let losses = Losses::for_bounds(hypotheses, &bounds);
        arguments.learn_prior.into_iter().try_fold(losses, Losses::reserving_for_prior)
    };
    let (losses, names) = match (&arguments.losses, &arguments.predictions) {
        (Some(path), _) => read_losses(path, arguments.header, start)?,
        (_, Some(path)) => read_predictions(path, arguments, start)?,
        _ => return Err("give --risk, --batch, --losses, --predictions or --features".into()),
    };
    let hypotheses = losses.hypotheses();
    let read = |path: &Path| match distributions::finite(path, names.as_deref(), arguments)? {
        distribution if distribution.len() == hypotheses => Ok(distribution),
        other => {
            Err(files::about(path, format!("there are {} probabilities for {hypotheses} hypotheses", other.len())))
        }
    };
    let prior = arguments.prior.as_deref().map_or_else(|| Ok(Distribution::uniform(hypotheses)?), read)?;
    let given = arguments.posterior.as_deref().map(read).transpose()?;
    let learner = Learner::new(&losses, prior, delta, settings)?;

    let (mut results, mut posteriors) =
        (Results { subject: subject(&losses, arguments), ..Results::default() }, Vec::new());
    let is_quick = losses.examples().max(1000).saturating_mul(hypotheses as u64) < QUICK_CELLS;
    let progress = if is_quick {
        ProgressBar::hidden()
    } else {
        files::progress(bounds.len() as u64, "certifying {bar:30} {pos} of {len} bounds")
    };
    let keeps_posteriors = arguments.held_out.is_some() || arguments.write_posterior.is_some();
    let certify = |&bound: &Bound| {
        let (posterior, certificate) = match &given {
            Some(posterior) => (posterior.clone(), learner.certify(bound, posterior)?),
            None => learner.optimize(bound)?,
        };
        Ok((keeps_posteriors.then(|| posterior.probabilities()), certificate))
    };
    let certified: Vec<_> = bounds.par_iter().with_max_len(1).map(certify).inspect(|_| progress.inc(1)).collect();
    drop(progress);
    for certified in certified {
        match certified {
            Ok((posterior, certificate)) => {
                results.entries.push(certificate.into());
                posteriors.extend(posterior);
            }
            Err(Error::NotApplicable { bound, reason, .. }) if arguments.bounds.is_empty() => {
                results.skipped.push((bound, reason))
            }
            Err(error) => return Err(error.into()),
        }
    }
    if let Some(path) = &arguments.held_out {
        measure_held_out(path, &names, &posteriors, &mut results.entries)?;
    }
    results.posterior =
        posteriors.last().map(|posterior| machine::named_column("probability", names.as_deref(), posterior));
    Ok(results)
}

fn subject(losses: &Losses, arguments: &Arguments) -> String {
    let loss = if losses.is_zero_one() { "0-1 loss" } else { "losses in [0, 1]" };
    let split = if arguments.learn_prior.is_some() { " besides those that the prior was learnt from" } else { "" };
    let posterior = if arguments.posterior.is_some() {
        "The posterior is as given."
    } else {
        "The posterior is optimised for each bound."
    };
    format!("{} examples{split}, {} hypotheses, {loss}. {posterior}", losses.examples(), losses.hypotheses())
}

fn read_losses(
    path: &Path,
    has_header: Option<bool>,
    start: impl Fn(usize) -> Result<Losses, Error>,
) -> Result<(Losses, Names), Failure> {
    files::read(path, |source| {
        let matrix = Matrix::new(source, Content::Losses, has_header)?;
        let (mut losses, names) = (start(matrix.width())?, matrix.names().map(<[String]>::to_vec));
        if matrix.note_columns() > 0 {
            let (count, kept) = (matrix.note_columns(), matrix.width());
            terminal::tell(&format!("note: after {kept} columns of losses, {count} of words are left out\n"));
        }
        // True classes of 0 and 1 would pass for losses. A hypothesis may well be called `y`, though.
        if let Some(column) = matrix.column(&LABEL_COLUMNS[..7])? {
            let name = &names.unwrap_or_default()[column];
            return Err(format!(
                "the column `{name}` looks like true classes, not losses; remove it, or use --predictions"
            )
            .into());
        }
        matrix.for_each_row(|row| push(&mut losses, row))?;
        Ok((losses, names))
    })
}

fn push(losses: &mut Losses, row: Numbers) -> Result<(), TableError> {
    let pushed = match row {
        Numbers::Flags(errors) => losses.push_errors(errors),
        Numbers::Floats(values) => losses.push(values),
    };
    pushed.map_err(|error| match error {
        Error::LossOutOfRange { hypothesis, .. } => TableError::new(error).in_column(hypothesis),
        _ => TableError::new(error),
    })
}

fn read_predictions(
    path: &Path,
    arguments: &Arguments,
    start: impl Fn(usize) -> Result<Losses, Error>,
) -> Result<(Losses, Names), Failure> {
    let listed = arguments.labels.as_deref().map(files::labels).transpose()?;
    files::read(path, |source| {
        let matrix = Matrix::new(source, Content::Labels, arguments.header)?;
        let mut truth = Truth::new(&matrix, listed)?;
        let label_column = truth.column;
        let names = matrix.names().map(|names| without(names, label_column).map(|(_, name)| name.clone()).collect());
        let mut losses = start(matrix.width() - usize::from(label_column.is_some()))?;
        matrix.for_each_row_of_labels(|row| {
            if let Some(column) =
                row.iter().position(|label| matches!(label, Label::Number(number) if number.fract() != 0.0))
            {
                return Err(TableError::new(
                    "this looks like a score, not a class; for real-valued losses use --losses",
                )
                .in_column(column));
            }
            let Some(true_class) = truth.next(row) else { return Ok(()) };
            let errors: Vec<bool> = without(row, label_column).map(|(_, predicted)| predicted != true_class).collect();
            push(&mut losses, Numbers::Flags(&errors))
        })?;
        truth.finish()?;
        Ok((losses, names))
    })
}

/// The mean loss of each entry's predictor on other examples. A vote errs where half of its weight does.
fn measure_held_out(path: &Path, names: &Names, posteriors: &[Vec<f64>], entries: &mut [Entry]) -> Result<(), Failure> {
    files::read(path, |source| {
        let matrix = Matrix::new(source, Content::Losses, None)?;
        if matrix.names().zip(names.as_deref()).is_some_and(|(own, names)| own != names) {
            return Err("its columns are not the same hypotheses, in the same order, as those certified".into());
        }
        let mut losses = Losses::new(posteriors.first().map_or(0, Vec::len));
        let mut totals = vec![0.0; entries.len()];
        matrix.for_each_row(|row| {
            push(&mut losses, row)?;
            let row = row.to_vec();
            for ((total, posterior), entry) in totals.iter_mut().zip(posteriors).zip(&*entries) {
                let loss: f64 = posterior.iter().zip(&row).map(|(mass, loss)| mass * loss).sum();
                *total +=
                    if entry.certificate.bound.predictor() == Predictor::Gibbs { loss } else { f64::from(loss >= 0.5) };
            }
            Ok(())
        })?;
        for (entry, total) in entries.iter_mut().zip(totals) {
            entry.held_out = Some(total / losses.examples() as f64);
        }
        Ok(())
    })
}
