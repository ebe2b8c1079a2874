//! Works out a table's delimiter, header and index from its first rows.
//!
//! Only rows and columns that cannot be data are set aside. What is doubtful stays in, where a bad cell is an error.

mod delimiter;
mod header;
mod index;
mod sample;

use std::ops::Range;

use self::header::Parts;
pub(crate) use self::sample::SAMPLE_ROWS;
use self::sample::{Sample, SampleRow};
use crate::TableError;
use crate::blocks::Lines;
use crate::number::{DecimalMark, is_value};

/// What a table holds, which helps to tell its header and index from its data.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Content {
    /// Numbers from 0 to 1.
    Losses,
    /// Any numbers.
    Numbers,
    /// Class labels: numbers or words.
    Labels,
    /// Columns of any kind. The header is the first row with one of these names, given in lower case and without
    /// spaces or punctuation.
    Named(&'static [&'static str]),
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) delimiter: u8,
    pub(crate) decimal_mark: DecimalMark,
    pub(crate) first_data_line: usize,
    /// A row has empty columns, index columns, the data, and columns of words, in that order.
    pub(crate) empty_columns: usize,
    pub(crate) data_columns: Range<usize>,
    pub(crate) width: usize,
    /// One for each column of data.
    pub(crate) names: Option<Vec<String>>,
    /// Whether the first row could be either a header or data.
    pub(crate) is_header_doubtful: bool,
    /// Whether every row of data ends in an empty cell.
    has_empty_last_column: bool,
}

/// A column's name in lower case, without spaces or punctuation.
pub(crate) fn simplified(name: &str) -> String {
    name.chars()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

impl Layout {
    /// `has_header` overrides the guess of whether the first row is a header.
    pub(crate) fn detect(
        start: &Lines,
        content: Content,
        has_header: Option<bool>,
    ) -> Result<Self, TableError> {
        let Sample {
            delimiter,
            empty_columns,
            rows,
        } = Sample::of(start, content)?;
        let Parts {
            names,
            data,
            width,
            is_header_doubtful,
        } = Parts::of(&rows, content, has_header)?;
        let index_columns = index::count(names.as_deref(), &data, width, content);
        let is_words = |&column: &usize| {
            let cells = || data.iter().map(|row| row.cell(column));
            !cells().any(is_value) && cells().filter(|cell| !cell.is_empty()).count() >= 2
        };
        let may_have_words = content == Content::Losses && names.is_some();
        let end = width
            - (index_columns + 1..width)
                .rev()
                .take_while(|column| may_have_words && is_words(column))
                .count();
        Ok(Self {
            delimiter,
            decimal_mark: DecimalMark::shown_by(
                data.iter()
                    .flat_map(|row| row.cells.iter().map(String::as_str)),
            ),
            first_data_line: data[0].line,
            empty_columns,
            data_columns: empty_columns + index_columns..empty_columns + end,
            width: empty_columns + width,
            names: names.map(|names| names[index_columns..end].to_vec()),
            is_header_doubtful,
            has_empty_last_column: data.iter().all(|row: &&SampleRow| row.ends_empty),
        })
    }

    pub(crate) fn index_columns(&self) -> usize {
        self.data_columns.start - self.empty_columns
    }

    /// What was left out though it might have been meant as data. A header vouches for its index and its last column.
    pub(crate) fn notes(&self) -> Vec<String> {
        let is_headerless = self.names.is_none();
        let parts = [
            (0..self.empty_columns, is_headerless, "empty"),
            (
                self.empty_columns..self.data_columns.start,
                is_headerless,
                "row names",
            ),
            (self.data_columns.end..self.width, true, "words"),
            (
                self.width..self.width + 1,
                is_headerless && self.has_empty_last_column,
                "empty",
            ),
        ];
        let note = |(columns, _, reason): (Range<usize>, bool, &str)| match columns.len() {
            1 => format!("column {} is left out ({reason})", columns.end),
            _ => format!(
                "columns {} to {} are left out ({reason})",
                columns.start + 1,
                columns.end
            ),
        };
        parts
            .into_iter()
            .filter(|(columns, is_noted, _)| *is_noted && !columns.is_empty())
            .map(note)
            .collect()
    }
}
