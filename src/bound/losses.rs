//! Reading a matrix of losses, or of predictions, into [`Losses`].

use std::path::Path;

use pacproof_bounds::{Bound, Error, Losses};
use pacproof_input::{Content, Label, Matrix, Numbers, TableError};

use super::labels::{self, Truth, without};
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
        _ => Err("give --risk, --batch, --losses, --predictions or --features".into()),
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
    files::read(path, |source| {
        let matrix = Matrix::new(source, Content::Losses, arguments.header)?;
        // True classes of 0 and 1 would pass for losses.
        if let (Some(column), Some(names)) = (matrix.column(Matrix::LABEL_COLUMNS)?, matrix.names())
        {
            let advice = "remove it, or use --predictions";
            return Err(format!(
                "the column `{}` looks like true classes, not losses; {advice}",
                names[column]
            )
            .into());
        }
        files::note_guesses(path, &matrix);
        let (mut losses, names) = (
            start(matrix.width())?,
            matrix.names().map(<[String]>::to_vec),
        );
        matrix.for_each_row(|row| push(&mut losses, row))?;
        Ok((losses, names))
    })
}

fn read_predictions(
    path: &Path,
    arguments: &Arguments,
    start: impl Fn(usize) -> Result<Losses, Error>,
) -> Result<NamedLosses, Failure> {
    let listed = arguments.labels.as_deref().map(labels::read).transpose()?;
    let (losses, names) = files::read(path, |source| {
        let matrix = Matrix::new(source, Content::Labels, arguments.header)?;
        let mut truth = Truth::new(&matrix, listed)?;
        files::note_guesses(path, &matrix);
        let (label_column, names, mut losses) = (
            truth.column,
            truth.names(&matrix),
            start(truth.width(&matrix))?,
        );
        matrix.for_each_row_of_labels(|row| {
            refuse_scores(row)?;
            let Some(true_class) = truth.next(row) else {
                return Ok(());
            };
            let errors: Vec<bool> = without(row, label_column)
                .map(|(_, predicted)| predicted != true_class)
                .collect();
            push(&mut losses, Numbers::Flags(&errors))
        })?;
        truth.finish()?;
        Ok((losses, names))
    })?;
    // A copy of the true classes under another name would be certified as a perfect classifier.
    if let Some(perfect) = losses.risks().iter().position(|risk| risk.upper() == 0.0) {
        let name = names.as_ref().map_or_else(
            || format!("number {}", perfect + 1),
            |names| format!("{:?}", names[perfect]),
        );
        files::note(
            path,
            format!(
                "the classifier {name} never errs; if it is a copy of the true classes, remove it"
            ),
        );
    }
    Ok((losses, names))
}

fn refuse_scores(row: &[Label]) -> Result<(), TableError> {
    let advice = "this looks like a score, not a class; for real-valued losses use --losses";
    let score = row
        .iter()
        .position(|label| matches!(label, Label::Number(number) if number.fract() != 0.0));
    score.map_or(Ok(()), |column| {
        Err(TableError::new(advice).in_column(column))
    })
}
