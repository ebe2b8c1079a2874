//! What can be wrong with a table.

use std::fmt;

/// A table could not be read, or a reader of it refused a value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct TableError {
    /// The row as a spreadsheet numbers it: the line of the file, from 1.
    pub row: Option<usize>,
    /// The column of the file, from 1.
    pub column: Option<usize>,
    /// What is wrong, and how to mend it if that is known.
    pub message: String,
}

impl TableError {
    /// An error with no place yet.
    pub fn new(message: impl ToString) -> Self {
        Self {
            row: None,
            column: None,
            message: message.to_string(),
        }
    }

    /// Places it in a column of the values, counted from 0, as the callbacks of a [`Matrix`](crate::Matrix) see them.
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
            (Some(row), Some(column)) => {
                write!(formatter, "row {row}, column {column}: {}", self.message)
            }
            (Some(row), None) => write!(formatter, "row {row}: {}", self.message),
            (None, _) => formatter.write_str(&self.message),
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
