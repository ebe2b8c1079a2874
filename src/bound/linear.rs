//! Certificates for linear classifiers with a Gaussian posterior.

use std::path::Path;

use pacproof_bounds::{Bound, Gaussian, LinearSample, Settings};
use pacproof_input::{Content, Label, Matrix};

use super::failure::Suspicion;
use super::labels::{Classes, Labelled, Listed, column_name};
use super::{Arguments, Entry, Failure, Results, Space, distributions, files};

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
        mut sample,
        dimension,
        names,
        mut subject,
    } = read(path, arguments)?;
    let (posterior, mut prior) =
        distributions::on_features(arguments, dimension, names.as_deref())?;
    if let Some(fraction) = arguments.learn_prior {
        (prior, sample) = sample.learn_prior(&prior, fraction, delta)?;
        subject += &format!(
            " The prior's mean is learnt from a share of {fraction}, which is then set aside."
        );
    }
    let mean = |posterior: &Gaussian| {
        Vec::from_iter(posterior.mean().iter().map(|weight| weight.midpoint()))
    };
    let given = posterior
        .map(|posterior| {
            sample
                .summary(&posterior, &prior, delta)
                .map(|it| (it, mean(&posterior)))
        })
        .transpose()?;
    let bounds = arguments.bounds_or(&[Bound::FROM_SUMMARY, &[Bound::FirstOrder]].concat());

    let mut results = Results {
        subject,
        space: Space::Features(dimension),
        names,
        ..Results::default()
    };
    for bound in crate::terminal::progress(bounds.len() as u64, "certifying {bar:30}")
        .wrap_iter(bounds.into_iter())
    {
        results.entries.push(match &given {
            Some((summary, mean)) => Entry::new(summary.certify(bound, settings)?, mean.clone()),
            None => {
                let (posterior, certificate) =
                    sample.optimize_from(&prior, bound, delta, settings)?;
                Entry::new(certificate, mean(&posterior))
            }
        });
    }
    Ok(results)
}

fn read(path: &Path, arguments: &Arguments) -> Result<Examples, Failure> {
    let listed = arguments.labels.as_deref().map(Listed::read).transpose()?;
    files::read_main(path, &["features", "x"], |source| {
        let matrix = Matrix::new(source, Content::Numbers, arguments.header)?;
        let table = Labelled::new(matrix, listed, arguments.trust_columns)?;
        let (dimension, names) = (table.width(), table.names());
        let (mut rows, mut classes) = (Vec::<(Vec<f64>, Label)>::new(), Classes::default());
        table.for_each_example(|_, cells, label| {
            let features =
                cells.map(|(column, cell)| cell.number().map_err(|error| error.in_column(column)));
            rows.push((features.collect::<Result<_, _>>()?, label.clone()));
            classes.note(label);
            Ok(())
        })?;
        let positive = positive_class(&classes)?;
        let copy = (0..dimension).find(|&column| copies_the_labels(&rows, column));
        arguments
            .refuse(copy.map(|it| Suspicion::PerfectFeature(column_name(names.as_deref(), it))))?;

        let mut sample = LinearSample::new(dimension);
        for (features, label) in &rows {
            sample.push(features, label == positive)?;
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

/// Whether a feature has one value in each of the two classes, and these differ.
fn copies_the_labels(rows: &[(Vec<f64>, Label)], column: usize) -> bool {
    let (first, class) = (rows[0].0[column], &rows[0].1);
    let other = rows
        .iter()
        .find(|(_, label)| label != class)
        .map_or(first, |(row, _)| row[column]);
    first != other
        && rows
            .iter()
            .all(|(row, label)| row[column] == if label == class { first } else { other })
}

/// The larger of the two classes, or the later in alphabetical order.
fn positive_class(Classes(classes): &Classes) -> Result<&Label, Failure> {
    match &classes[..] {
        [first, second] => Ok(if first > second { first } else { second }),
        _ => Err(Failure::NotTwoClasses),
    }
}
