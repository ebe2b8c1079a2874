//! Reading a matrix of losses, or of predictions, into [`Losses`].

use std::path::Path;

use pacproof_bounds::{Bound, Distribution, Error, FixedVote, Losses};
use pacproof_input::{Content, Label, Matrix, Numbers, Problem, TableError};

use super::failure::Suspicion;
use super::labels::{Classes, Labelled, Listed, column_name};
use super::mask::Mask;
use super::{Arguments, Failure, distributions, files};

/// What a matrix gave.
pub(super) struct Sample {
    pub losses: Losses,
    /// The header's name for each hypothesis.
    pub names: Option<Vec<String>>,
    pub prior: Distribution,
    /// The errors of the prior's vote, if it is asked for and the predictions are known.
    pub vote: Option<FixedVote>,
    mask: Option<Mask>,
}

impl Sample {
    fn new(
        width: usize,
        names: Option<Vec<String>>,
        arguments: &Arguments,
        bounds: &[Bound],
    ) -> Result<Self, Failure> {
        let mask = arguments
            .mask
            .as_deref()
            .map(|path| Mask::read(path, arguments.header))
            .transpose()?;
        mask.iter()
            .try_for_each(|mask| mask.check_columns(width, names.as_deref()))?;
        let prior = match &arguments.prior {
            Some(path) => distributions::on_hypotheses(path, width, names.as_deref(), arguments)?,
            None => Distribution::uniform(width)?,
        };
        let losses = arguments.learn_prior.into_iter().try_fold(
            Losses::for_bounds(width, bounds),
            Losses::reserving_for_prior,
        )?;
        let vote = (arguments.predictions.is_some()
            && mask.is_none()
            && bounds.contains(&Bound::VoteTestSet))
        .then(|| FixedVote::new(&prior));
        Ok(Self {
            losses,
            names,
            prior,
            vote,
            mask,
        })
    }

    fn push(&mut self, name: Option<&str>, row: Numbers) -> Result<(), TableError> {
        match &mut self.mask {
            Some(mask) => self
                .losses
                .push_masked(&row.to_vec(), mask.next_row(name)?)
                .map_err(placed),
            None => push(&mut self.losses, row),
        }
    }
}

pub(super) fn read(arguments: &Arguments, bounds: &[Bound]) -> Result<Sample, Failure> {
    let sample = match (&arguments.losses, &arguments.predictions) {
        (Some(path), _) => read_losses(path, arguments, bounds),
        (_, Some(path)) => read_predictions(path, arguments, bounds),
        _ => Err(Failure::Options(
            "give --risk, --batch, --losses, --predictions or --features",
        )),
    }?;
    sample.mask.iter().try_for_each(Mask::check_rows)?;
    arguments.refuse(
        sample
            .losses
            .mask_seems_inverted()
            .then_some(Suspicion::InvertedMask),
    )?;
    Ok(sample)
}

/// Adds a row, and places an error in its column.
pub(super) fn push(losses: &mut Losses, row: Numbers) -> Result<(), TableError> {
    let pushed = match row {
        Numbers::Flags(errors) => losses.push_errors(errors),
        Numbers::Floats(values) => losses.push(values),
    };
    pushed.map_err(placed)
}

fn placed(error: Error) -> TableError {
    match error {
        Error::LossOutOfRange {
            hypothesis, value, ..
        } if value.is_nan() => TableError::from(Problem::EmptyCell).in_column(hypothesis),
        Error::LossOutOfRange { hypothesis, .. } => TableError::new(error).in_column(hypothesis),
        _ => TableError::new(error),
    }
}

/// Points to the mask where a cell is missing.
fn explained(error: TableError) -> Failure {
    match &error.problem {
        Problem::EmptyCell => Failure::MissingLoss(error),
        Problem::NotANumber(cell) | Problem::NotALabel(cell)
            if ["na", "nan", "n/a"].contains(&&*cell.to_lowercase()) =>
        {
            Failure::MissingLoss(error)
        }
        _ => error.into(),
    }
}

fn read_losses(path: &Path, arguments: &Arguments, bounds: &[Bound]) -> Result<Sample, Failure> {
    files::read_main(path, &["losses", "loss"], |source| {
        let matrix = Matrix::new(source, Content::Losses, arguments.header).map_err(explained)?;
        if !arguments.trust_columns {
            matrix.require_data(None)?;
        }
        let mut sample = Sample::new(
            matrix.width(),
            matrix.names().map(<[String]>::to_vec),
            arguments,
            bounds,
        )?;
        // Reading the rows' names is slower, and only a mask has any to compare them with.
        if matrix.names().is_some() && sample.mask.as_ref().is_some_and(Mask::names_its_rows) {
            matrix.for_each_row_of_labels(|name, row| {
                let cells = row
                    .iter()
                    .enumerate()
                    .map(|(column, cell)| cell.number().map_err(|it| it.in_column(column)));
                sample.push(
                    name,
                    Numbers::Floats(&cells.collect::<Result<Vec<_>, _>>()?),
                )
            })
        } else {
            matrix.for_each_row(|row| sample.push(None, row))
        }
        .map_err(explained)?;
        if sample
            .names
            .iter()
            .flatten()
            .all(|name| name.parse::<u64>().is_ok())
        {
            arguments.refuse(
                sample
                    .losses
                    .signs_of_transposition()
                    .map(Suspicion::Transposed),
            )?;
        }
        Ok(sample)
    })
}

fn read_predictions(
    path: &Path,
    arguments: &Arguments,
    bounds: &[Bound],
) -> Result<Sample, Failure> {
    let listed = arguments.labels.as_deref().map(Listed::read).transpose()?;
    files::read_main(path, &["predictions", "preds", "ypred"], |source| {
        let matrix = Matrix::new(source, Content::Labels, arguments.header)?;
        let table = Labelled::new(matrix, listed, arguments.trust_columns)?;
        let mut sample = Sample::new(table.width(), table.names(), arguments, bounds)?;
        let (mut predicted, mut actual, mut errors) =
            (Classes::default(), Classes::default(), Vec::new());
        table.for_each_example(|name, cells, true_class| {
            errors.clear();
            let mut classes = Vec::new();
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
                classes.extend(sample.vote.as_ref().map(|_| class));
            }
            let padding = (*true_class == Label::Number(-100.0)).then_some(Suspicion::Padding);
            arguments.refuse(padding).map_err(TableError::new)?;
            actual.note(true_class);
            sample
                .vote
                .iter_mut()
                .try_for_each(|vote| vote.push(&classes, &true_class))
                .map_err(placed)?;
            sample.push(name, Numbers::Flags(&errors))
        })?;
        let (risks, names) = (sample.losses.risks(), &sample.names);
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
        Ok(sample)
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
