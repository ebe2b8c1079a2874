//! The true class of each example.

use std::path::Path;

use pacproof_input::{Content, Label, Matrix, TableError};

use super::{Failure, files};

/// Beside a file of labels, `class` may be a column of data too.
const NAMES_BESIDE_A_FILE: &[&str] = Matrix::LABEL_COLUMNS
    .split_at(Matrix::LABEL_COLUMNS.len() - 1)
    .0;

/// Where there must be a column of labels, it may also be called `y`. Among losses, a hypothesis may.
fn label_column(matrix: &Matrix) -> Result<Option<usize>, TableError> {
    matrix.column(&[Matrix::LABEL_COLUMNS, &["y"]].concat())
}

/// The true classes, from a file with one row or one column of them.
pub(super) fn read(path: &Path) -> Result<Vec<Label>, Failure> {
    files::read(path, |source| {
        let matrix = Matrix::new(source, Content::Labels, None)?;
        let (width, column, mut labels) = (matrix.width(), label_column(&matrix)?, Vec::new());
        matrix.for_each_row_of_labels(|row| {
            if column.is_none() && width > 1 && !labels.is_empty() {
                return Err(TableError::new(
                    "expected one column of labels, or a column called `label`",
                ));
            }
            labels.extend_from_slice(column.map_or(row, |column| &row[column..=column]));
            Ok(())
        })?;
        Ok(labels)
    })
}

/// Where the true class of each row of a matrix comes from.
pub(super) struct Truth {
    /// The matrix's own column of labels, which is never data.
    pub(super) column: Option<usize>,
    listed: Option<Vec<Label>>,
    rows: usize,
}

impl Truth {
    pub(super) fn new(matrix: &Matrix, listed: Option<Vec<Label>>) -> Result<Self, Failure> {
        let column = if listed.is_some() {
            matrix.column(NAMES_BESIDE_A_FILE)
        } else {
            label_column(matrix)
        }?;
        if column.is_none() && listed.is_none() {
            return Err("there is no column called `label`; add one, or give the true classes with --labels".into());
        }
        if matrix.width() == usize::from(column.is_some()) {
            return Err("there are no columns but the labels".into());
        }
        Ok(Self {
            column,
            listed,
            rows: 0,
        })
    }

    /// The header's name for each column of data.
    pub(super) fn names(&self, matrix: &Matrix) -> Option<Vec<String>> {
        matrix.names().map(|names| {
            without(names, self.column)
                .map(|(_, name)| name.clone())
                .collect()
        })
    }

    /// The number of columns of data.
    pub(super) fn width(&self, matrix: &Matrix) -> usize {
        matrix.width() - usize::from(self.column.is_some())
    }

    /// The true class of the next row, or `None` once the listed ones have run out.
    pub(super) fn next<'a>(&'a mut self, row: &'a [Label]) -> Option<&'a Label> {
        self.rows += 1;
        match &self.listed {
            Some(listed) => listed.get(self.rows - 1),
            None => row.get(self.column?),
        }
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        let Some(listed) = self.listed.filter(|listed| listed.len() != self.rows) else {
            return Ok(());
        };
        let has_pandas_header = listed.len() == self.rows + 1 && listed[0] == Label::Number(0.0);
        let hint = if has_pandas_header {
            "; if their first, 0, is a header from pandas, change it to `label`"
        } else {
            ""
        };
        Err(format!(
            "it has {} rows of data, but there are {} labels{hint}",
            self.rows,
            listed.len()
        )
        .into())
    }
}

/// The items of a row, with their columns, apart from the column of labels.
pub(super) fn without<Item>(
    row: &[Item],
    column: Option<usize>,
) -> impl Iterator<Item = (usize, &Item)> {
    row.iter()
        .enumerate()
        .filter(move |&(index, _)| Some(index) != column)
}
