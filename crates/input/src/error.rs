//! What can be wrong with a table.

use std::fmt;

use crate::TextError;

/// A table could not be read, or a reader of it refused a value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct TableError {
    /// The row as a spreadsheet numbers it: the line of the file, from 1.
    pub row: Option<usize>,
    /// The column of the file, from 1.
    pub column: Option<usize>,
    /// What is wrong.
    pub problem: Problem,
}

/// What is wrong with a table. Each message says how to mend it, where that is known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Problem {
    /// The reason of the system, or of the table's reader.
    #[error("{0}")]
    Other(String),
    #[error("{}", TextError::NotText)]
    NotText,
    #[error("there are no rows of data")]
    NoRows,
    #[error("the row is longer than the limit of 64 MiB; is a quote left open?")]
    RowTooLong,
    #[error("the row has more than the limit of 1,000,000 cells; save a long vector as a column")]
    TooWide,
    #[error("a quote inside this cell runs on into later rows")]
    QuoteRunsOn,
    #[error("this cell opens with a quote, but does not end where the quote closes")]
    QuoteMisplaced,
    #[error("expected {expected} cells in the row, but found {found}")]
    Ragged { expected: usize, found: usize },
    #[error("the cell is empty")]
    EmptyCell,
    #[error("{} is not a number", quoted(.0))]
    NotANumber(String),
    #[error("{} is a missing or damaged value, not a class", quoted(.0))]
    NotALabel(String),
    #[error("{} has two readings: the mark may be a decimal mark or separate thousands; write it without a thousands separator", quoted(.0))]
    DecimalMarkInDoubt(String),
    #[error("{} has two readings: one number with a decimal comma, or two columns; write it with a decimal point, or give each column a name", quoted(.0))]
    CommaInDoubt(String),
    #[error(
        "this row has two readings: an example, or the names of the columns; put one row of distinct words above the examples"
    )]
    HeaderInDoubt,
    #[error("this row holds figures, but stands above the header; remove it, or move it below")]
    AboveHeader,
    #[error(
        "this row has two readings: a comment, or data or the start of another table; remove the row or its `#`, and keep one table"
    )]
    CommentInDoubt,
    #[error("two columns are called {}; give each a name of its own, in one row of headers", quoted(.0))]
    RepeatedColumn(String),
    #[error("an earlier row is called {} too, so an example may count twice; give each example one row and its own name", quoted(.0))]
    RepeatedRow(String),
    #[error("this column sorts the rows into groups, such as {} and {}; if they are parts of the data, keep only one that the hypotheses have not seen, and if they are hypotheses, pivot to a column for each", quoted(.0), quoted(.1))]
    Groups(String, String),
    #[error("{} is unlike the cells above it, which are {expected}; remove the row if it is no example", quoted(.cell))]
    UnlikeItsColumn {
        cell: String,
        expected: &'static str,
    },
    #[error("this row looks like a summary of the others; remove it")]
    Summary,
    #[error("the column {} looks like true classes, a split or other bookkeeping; remove it and keep one row for each unseen example, or rename it if it is data", quoted(.0))]
    NotData(String),
    #[error("the header of this .npy file is damaged")]
    DamagedArray,
    #[error("this .npy file is cut short")]
    ShortArray,
    #[error("there is more in this .npy file than its one array")]
    LongArray,
    #[error("the array has {0} dimensions, but a matrix has 2")]
    Dimensions(usize),
    #[error(
        "this array holds Python objects or records; save `array.astype(float)`, or `array.astype(str)` for classes in words"
    )]
    ArrayOfObjects,
    #[error("this array holds words, not numbers")]
    ArrayOfWords,
    #[error("this archive holds the arrays {}; name one, as in `FILE.npz:{}`", .0.join(", "), .0[0])]
    WhichArray(Vec<String>),
    #[error(
        "the archive or its array is larger than the limit of 1 GiB; save the array with `numpy.save`"
    )]
    ArchiveTooLarge,
}

impl Problem {
    pub(crate) fn in_column(self, index: usize) -> TableError {
        TableError::from(self).in_column(index)
    }

    pub(crate) fn in_row(self, row: usize) -> TableError {
        TableError::from(self).in_row(row, 0)
    }
}

impl TableError {
    /// An error with a reason of the caller's, and no place yet.
    pub fn new(reason: impl ToString) -> Self {
        Problem::Other(reason.to_string()).into()
    }

    /// Places it in a column of the values, counted from 0, as the callbacks of a
    /// [`Matrix`](crate::Matrix) see them.
    pub fn in_column(self, index: usize) -> Self {
        Self {
            column: Some(index + 1),
            ..self
        }
    }

    /// Turns a place among a row's values into a place in the file.
    pub(crate) fn in_row(self, row: usize, skipped_columns: usize) -> Self {
        Self {
            row: Some(row),
            column: self.column.map(|column| column + skipped_columns),
            ..self
        }
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.row, self.column) {
            (Some(row), Some(column)) => write!(formatter, "row {row}, column {column}: ")?,
            (Some(row), None) => write!(formatter, "row {row}: ")?,
            (None, _) => {}
        }
        self.problem.fmt(formatter)
    }
}

impl From<Problem> for TableError {
    fn from(problem: Problem) -> Self {
        Self {
            row: None,
            column: None,
            problem,
        }
    }
}

impl From<std::io::Error> for TableError {
    fn from(error: std::io::Error) -> Self {
        Self::new(error)
    }
}

/// A cell as it may safely stand in a message: short, and with control characters escaped.
pub(crate) fn quoted(cell: &str) -> String {
    let visible = |character: char| {
        if character.is_control() {
            character.escape_default().to_string()
        } else {
            character.into()
        }
    };
    let shown: String = cell.chars().take(40).map(visible).collect();
    format!(
        "`{shown}{}`",
        if cell.chars().nth(40).is_some() {
            "..."
        } else {
            ""
        }
    )
}
