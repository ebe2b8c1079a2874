//! Classes, which may be numbers or words.

use std::fmt;

use crate::error::quoted;
use crate::number::DecimalMark;
use crate::{Numbers, Row, TableError, number};

/// A class. `1`, `1.0` and `True` are the same one.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Label {
    /// A finite number.
    Number(f64),
    /// A word.
    Text(String),
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => formatter.write_str(&quoted(text)),
        }
    }
}

pub(crate) fn of_numbers(row: Numbers) -> Result<Vec<Label>, TableError> {
    placed(row.to_vec().into_iter().map(number_label))
}

pub(crate) fn of_cells(row: &Row) -> Result<Vec<Label>, TableError> {
    placed(row.cells().map(|cell| text_label(cell, row.decimal_mark)))
}

fn placed(
    cells: impl Iterator<Item = Result<Label, TableError>>,
) -> Result<Vec<Label>, TableError> {
    cells
        .enumerate()
        .map(|(column, label)| label.map_err(|error| error.in_column(column)))
        .collect()
}

fn number_label(value: f64) -> Result<Label, TableError> {
    if value.is_finite() {
        Ok(Label::Number(value))
    } else {
        Err(TableError::new(format!("{value} is not a label")))
    }
}

fn text_label(cell: &str, mark: DecimalMark) -> Result<Label, TableError> {
    match number::parse(cell, mark) {
        Ok(value) => number_label(value),
        Err(error) if cell.is_empty() || ["NA", "#N/A", "<NA>"].contains(&cell) => Err(error),
        Err(_) => Ok(Label::Text(cell.to_owned())),
    }
}
