//! Reading a matrix of losses, or of predictions, into [`Losses`].

use std::path::Path;

use pacproof_bounds::{Bound, Error, Losses};
use pacproof_input::{Content, Label, Matrix, Numbers, TableError};

use super::failure::Suspicion;
use super::labels::{Classes, Labelled, Listed, column_name};
use super::{Arguments, Failure, files};

/// The losses, and the header's name for each hypothesis.
type NamedLosses = (Losses, Option<Vec<String>>);

pub(super) fn read(arguments: &Arguments, bounds: &[Bound]) -> Result<NamedLosses, Failure> {
    let start = |hypotheses| {
        arguments.learn_prior.into_iter().try_fold(
            Losses::for_bounds(hypotheses, bounds),
            Losses::reserving_for_prior,
        )
    };
    match (&arguments.losses, &arguments.predictions) {
        (Some(path), _) => read_losses(path, arguments, start),
        (_, Some(path)) => read_predictions(path, arguments, start),
        _ => Err(Failure::Options(
            "give --risk, --batch, --losses, --predictions or --features",
        )),
    }
}

/// Adds a row, and places an error in its column.
pub(super) fn push(losses: &mut Losses, row: Numbers) -> Result<(), TableError> {
    let pushed = match row {
        Numbers::Flags(errors) => losses.push_errors(errors),
        Numbers::Floats(values) => losses.push(values),
    };
    pushed.map_err(|error| match error {
        Error::LossOutOfRange { hypothesis, .. } => TableError::new(error).in_column(hypothesis),
        _ => TableError::new(error),
    })
}

fn read_losses(
    path: &Path,
    arguments: &Arguments,
    start: impl Fn(usize) -> Result<Losses, Error>,
) -> Result<NamedLosses, Failure> {
    files::read_main(path, &["losses", "loss"], |source| {
        let matrix = Matrix::new(source, Content::Losses, arguments.header)?;
        if !arguments.trust_columns {
            matrix.require_data(None)?;
        }
        let (mut losses, names) = (
            start(matrix.width())?,
            matrix.names().map(<[String]>::to_vec),
        );
        matrix.for_each_row(|row| push(&mut losses, row))?;
        let is_named = names
            .iter()
            .flatten()
            .any(|name| name.parse::<u64>().is_err());
        if !is_named && losses.hypotheses() as u64 > losses.examples() {
            let perfect = losses
                .risks()
                .iter()
                .filter(|risk| risk.upper() <= f64::EPSILON)
                .count();
            arguments.refuse((perfect > 1).then_some(Suspicion::Transposed(perfect)))?;
        }
        Ok((losses, names))
    })
}

fn read_predictions(
    path: &Path,
    arguments: &Arguments,
    start: impl Fn(usize) -> Result<Losses, Error>,
) -> Result<NamedLosses, Failure> {
    let listed = arguments.labels.as_deref().map(Listed::read).transpose()?;
    files::read_main(path, &["predictions", "preds", "ypred"], |source| {
        let table = Labelled::new(
            Matrix::new(source, Content::Labels, arguments.header)?,
            listed,
        )?;
        if !arguments.trust_columns {
            table.matrix.require_data(table.column)?;
        }
        let (names, mut losses) = (table.names(), start(table.width())?);
        let (mut predicted, mut actual, mut errors) =
            (Classes::default(), Classes::default(), Vec::new());
        table.for_each_example(|cells, true_class| {
            errors.clear();
            for (column, class) in cells {
                refuse_score(class).map_err(|error| error.in_column(column))?;
                predicted.note(class);
                let errs = class != true_class;
                if errs && class.resembles(true_class) {
                    let suspicion = Suspicion::TwoSpellings(class.clone(), true_class.clone());
                    arguments
                        .refuse(Some(suspicion))
                        .map_err(|it| TableError::new(it).in_column(column))?;
                }
                errors.push(errs);
            }
            let padding = (*true_class == Label::Number(-100.0)).then_some(Suspicion::Padding);
            arguments.refuse(padding).map_err(TableError::new)?;
            actual.note(true_class);
            push(&mut losses, Numbers::Flags(&errors))
        })?;
        let risks = losses.risks();
        let perfect = risks.iter().position(|risk| risk.upper() == 0.0);
        arguments.refuse(
            perfect.map(|it| Suspicion::PerfectClassifier(column_name(names.as_deref(), it))),
        )?;
        let is_never_right = risks.iter().all(|risk| risk.upper() >= 1.0);
        let are_pairs = [&predicted, &actual]
            .iter()
            .all(|classes| classes.0.len() == 2);
        arguments
            .refuse(other_classes(&predicted, &actual).filter(|_| is_never_right || are_pairs))?;
        let hopeless = risks.iter().position(|risk| risk.upper() >= 1.0);
        arguments.refuse(
            hopeless.map(|it| Suspicion::HopelessClassifier(column_name(names.as_deref(), it))),
        )?;
        Ok((losses, names))
    })
}

/// A class that is only predicted, beside one that never is, as with 0 and 1 against -1 and 1.
fn other_classes(Classes(predicted): &Classes, Classes(actual): &Classes) -> Option<Suspicion> {
    let only_in = |these: &[Label], those: &[Label]| {
        these.iter().find(|class| !those.contains(class)).cloned()
    };
    Some(Suspicion::OtherClasses(
        only_in(predicted, actual)?,
        only_in(actual, predicted)?,
    ))
}

fn refuse_score(class: &Label) -> Result<(), TableError> {
    match class {
        Label::Number(number) if number.fract() != 0.0 => Err(TableError::new(
            "this looks like a score, not a class; for real-valued losses use --losses",
        )),
        _ => Ok(()),
    }
}
