//! Opening inputs, with progress on a terminal and the file's name in every error.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pacproof_input::{Content, Label, Matrix, TableError};

use super::Failure;

/// A smaller file is read before a progress bar could be seen.
const QUICK_BYTES: u64 = 1 << 25;
/// What the column of true classes is called.
pub(super) const LABEL_COLUMNS: [&str; 8] = ["label", "labels", "target", "ytrue", "truth", "truelabel", "class", "y"];

/// A bar on standard error that shows only on a terminal, and clears itself.
pub(super) fn progress(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Runs `work` on the content of a file, or of standard input for `-`.
pub(super) fn read<Output>(
    path: &Path,
    work: impl FnOnce(Box<dyn Read + Send>) -> Result<Output, Failure>,
) -> Result<Output, Failure> {
    let open = || -> io::Result<Box<dyn Read + Send>> {
        if path == Path::new("-") {
            return Ok(Box::new(io::stdin()));
        }
        let file = File::open(path)?;
        Ok(match file.metadata()?.len() {
            ..QUICK_BYTES => Box::new(file),
            length => {
                Box::new(progress(length, "reading {bar:30} {bytes} of {total_bytes}, {eta} left").wrap_read(file))
            }
        })
    };
    // Errors of the output pass through `work` too, and are not about this file.
    work(open().map_err(|error| about(path, error))?)
        .map_err(|failure| if failure.is::<io::Error>() { failure } else { about(path, failure) })
}

pub(super) fn about(path: &Path, problem: impl Display) -> Failure {
    let name = if path == Path::new("-") { "standard input".into() } else { path.display().to_string() };
    format!("{name}: {problem}").into()
}

/// The true classes, from a file with one row or one column of them.
pub(super) fn labels(path: &Path) -> Result<Vec<Label>, Failure> {
    read(path, |source| {
        let matrix = Matrix::new(source, Content::Labels, None)?;
        let (width, column, mut labels) = (matrix.width(), matrix.column(&LABEL_COLUMNS)?, Vec::new());
        matrix.for_each_row_of_labels(|row| {
            if column.is_none() && width > 1 && !labels.is_empty() {
                return Err(TableError::new("expected one column of labels, or a column called `label`"));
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
        // Beside a file of labels, `class` or `y` may well be a column of data.
        let column = matrix.column(if listed.is_some() { &LABEL_COLUMNS[..6] } else { &LABEL_COLUMNS })?;
        if column.is_none() && listed.is_none() {
            return Err("there is no column called `label`; add one, or give the true classes with --labels".into());
        }
        if matrix.width() == usize::from(column.is_some()) {
            return Err("there are no columns but the labels".into());
        }
        Ok(Self { column, listed, rows: 0 })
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
        match self.listed.map(|listed| listed.len()) {
            Some(labels) if labels != self.rows => {
                Err(format!("it has {} rows of data, but there are {labels} labels", self.rows).into())
            }
            _ => Ok(()),
        }
    }
}

/// The items of a row, with their columns, apart from the column of labels.
pub(super) fn without<Item>(row: &[Item], column: Option<usize>) -> impl Iterator<Item = (usize, &Item)> {
    row.iter().enumerate().filter(move |&(index, _)| Some(index) != column)
}
