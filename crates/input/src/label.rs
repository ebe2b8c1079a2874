//! Classes, which may be numbers or words.

use std::fmt;

use crate::error::quoted;
use crate::number::{self, DecimalMark};
use crate::{Problem, TableError};

/// From here on, two whole numbers can share a float.
const LEAST_INEXACT: f64 = (1u64 << 53) as f64;

/// A class. `1`, `1.0` and `True` are the same one.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Label {
    /// A finite number.
    Number(f64),
    /// A word, a code such as `007`, or the digits of a number that a float cannot hold.
    Text(String),
}

impl Label {
    /// The nearest float, where it is meant as a quantity and not as a class.
    pub fn number(&self) -> Result<f64, TableError> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Text(text) => number::parse(text, DecimalMark::Point),
        }
    }

    /// Whether two words differ only in case, the width of their letters, or a closing full stop.
    pub fn resembles(&self, other: &Label) -> bool {
        fn folded(word: &str) -> impl Iterator<Item = char> {
            let narrow = |letter: char| match letter {
                '！'..='～' => char::from((letter as u32 - 0xFEE0) as u8),
                _ => letter,
            };
            word.trim_end_matches('.')
                .chars()
                .map(narrow)
                .flat_map(char::to_lowercase)
        }
        matches!((self, other), (Self::Text(own), Self::Text(other)) if folded(own).eq(folded(other)))
    }

    pub(crate) fn of_number(value: f64) -> Result<Label, TableError> {
        match value.abs() < LEAST_INEXACT {
            true => Ok(Label::Number(value)),
            false => Label::of_cell(&format!("{value:.0}"), DecimalMark::Point),
        }
    }

    pub(crate) fn of_cell(cell: &str, mark: DecimalMark) -> Result<Label, TableError> {
        let is_code = cell.len() > 1 && cell.starts_with('0') && number::is_whole(cell);
        match number::parse(cell, mark) {
            Ok(value) if value.abs() < LEAST_INEXACT && !is_code => Ok(Label::Number(value)),
            Ok(value) if !value.is_finite() => Err(Problem::NotALabel(cell.to_owned()).into()),
            Ok(_) if !is_code => Ok(Label::Text(exact_digits(&number::normalize(cell, mark)?))),
            Err(error) if !matches!(error.problem, Problem::NotANumber(_)) => Err(error),
            // Two classes that were damaged in the same place would become one.
            _ if number::is_missing(cell) || cell.contains(char::REPLACEMENT_CHARACTER) => {
                Err(Problem::NotALabel(cell.to_owned()).into())
            }
            _ => Ok(Label::Text(cell.to_owned())),
        }
    }
}

/// One spelling for a large number such as `1.50e20`: all of its digits.
fn exact_digits(number: &str) -> String {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let digits = format!("{whole}{fraction}");
    let leading = digits.trim_start_matches(['+', '-', '0']);
    let length = (leading.len() as isize - fraction.len() as isize + exponent.parse().unwrap_or(0))
        .max(0) as usize;
    let padded = format!("{:0<length$}", leading.trim_end_matches('0'));
    let (whole, fraction) = padded.split_at(length);
    let sign = if number.starts_with('-') { "-" } else { "" };
    format!(
        "{sign}{whole}{}{fraction}",
        if fraction.is_empty() { "" } else { "." }
    )
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => formatter.write_str(&quoted(text)),
        }
    }
}

/// The labels of a row, or the first error with its column.
pub(crate) fn placed(
    cells: impl Iterator<Item = Result<Label, TableError>>,
) -> Result<Vec<Label>, TableError> {
    cells
        .enumerate()
        .map(|(column, label)| label.map_err(|error| error.in_column(column)))
        .collect()
}
