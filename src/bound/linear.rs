//! Certificates for linear classifiers with a Gaussian posterior.

use std::cmp::Ordering;
use std::path::Path;

use pacproof_bounds::{Bound, LinearSample, Settings};
use pacproof_input::{Content, Label, Matrix, TableError};

use super::labels::{self, Truth, without};
use super::{Arguments, Failure, Results, distributions, files, machine};

struct Examples {
    sample: LinearSample,
    dimension: usize,
    names: Option<Vec<String>>,
    subject: String,
}

pub(super) fn certify(
    path: &Path,
    arguments: &Arguments,
    settings: &Settings,
) -> Result<Results, Failure> {
    let delta = arguments.required_delta()?;
    let Examples {
        sample,
        dimension,
        names,
        subject,
    } = read(path, arguments)?;
    let gaussians = distributions::gaussians(arguments, Some(dimension), names.as_deref())?;
    let given = gaussians
        .map(|[posterior, prior]| sample.summary(&posterior, &prior, delta))
        .transpose()?;
    let bounds = arguments.bounds_or(&[Bound::FROM_SUMMARY, &[Bound::FirstOrder]].concat());

    let mut results = Results {
        subject,
        ..Results::default()
    };
    for bound in
        files::progress(bounds.len() as u64, "certifying {bar:30}").wrap_iter(bounds.into_iter())
    {
        if let Some(summary) = given {
            results
                .entries
                .push(summary.certify(bound, settings)?.into());
        } else {
            let (posterior, certificate) = sample.optimize(bound, delta, settings)?;
            let mean: Vec<f64> = posterior
                .mean()
                .iter()
                .map(|weight| weight.midpoint())
                .collect();
            results.posterior = Some(machine::named_column("weight", names.as_deref(), &mean));
            results.entries.push(certificate.into());
        }
    }
    Ok(results)
}

fn read(path: &Path, arguments: &Arguments) -> Result<Examples, Failure> {
    let listed = arguments.labels.as_deref().map(labels::read).transpose()?;
    files::read(path, |source| {
        let matrix = Matrix::new(source, Content::Numbers, arguments.header)?;
        let mut truth = Truth::new(&matrix, listed)?;
        files::note_guesses(path, &matrix);
        let (label_column, dimension, names) =
            (truth.column, truth.width(&matrix), truth.names(&matrix));
        let mut rows: Vec<(Vec<f64>, Label)> = Vec::new();
        matrix.for_each_row_of_labels(|row| {
            let feature = |(column, cell): (usize, &Label)| match cell {
                Label::Number(number) => Ok(*number),
                Label::Text(text) => {
                    Err(TableError::new(format!("{text:?} is not a number")).in_column(column))
                }
            };
            let features = without(row, label_column)
                .map(feature)
                .collect::<Result<_, _>>()?;
            rows.extend(truth.next(row).map(|label| (features, label.clone())));
            Ok(())
        })?;
        truth.finish()?;

        let positive = positive_class(rows.iter().map(|(_, label)| label))?;
        let mut sample = LinearSample::new(dimension);
        for (features, label) in &rows {
            sample.push(features, *label == positive)?;
        }
        let subject = format!(
            "{} examples, {dimension} features. A positive score predicts the class {positive}.",
            rows.len()
        );
        Ok(Examples {
            sample,
            dimension,
            names,
            subject,
        })
    })
}

/// The larger of the two classes, or the later in alphabetical order.
fn positive_class<'a>(labels: impl Iterator<Item = &'a Label>) -> Result<Label, Failure> {
    let mut classes = Vec::new();
    for label in labels {
        if classes.len() < 3 && !classes.contains(&label) {
            classes.push(label);
        }
    }
    match classes[..] {
        [first, second] => Ok(if first.partial_cmp(second) == Some(Ordering::Greater) {
            first
        } else {
            second
        }
        .clone()),
        _ => Err("a linear classifier needs labels of exactly two classes".into()),
    }
}
