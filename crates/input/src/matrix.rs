//! A matrix of numbers or labels, from a text table or a NumPy file.

use std::io::{Cursor, Read};

use crate::npy::{self, Npy};
use crate::parsed_rows::ParsedRows;
use crate::{Block, Content, Label, Table, TableError, label};

/// A matrix to be read row by row. A one-dimensional NumPy array is a single column.
pub struct Matrix<'a>(Format<'a>);

enum Format<'a> {
    Text(Table<'a>),
    Npy(Npy<'a>),
}

/// One row of a [`Matrix`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numbers<'a> {
    /// Zeros and ones, where the file writes them in a way that is quick to recognise.
    Flags(&'a [bool]),
    /// Any numbers, each rounded to the nearest `f64`.
    Floats(&'a [f64]),
}

impl Numbers<'_> {
    /// The row as floats.
    pub fn to_vec(self) -> Vec<f64> {
        match self {
            Self::Flags(flags) => flags.iter().copied().map(f64::from).collect(),
            Self::Floats(floats) => floats.to_vec(),
        }
    }
}

impl<'a> Matrix<'a> {
    /// What a column of true classes is called, from the surest name down. Its zeros and ones would pass for losses.
    pub const LABEL_COLUMNS: &'static [&'static str] = &[
        "label",
        "labels",
        "target",
        "ytrue",
        "truth",
        "truelabel",
        "class",
    ];

    /// Tells the format from the first bytes. The other arguments are as for [`Table::new`].
    pub fn new(
        mut source: impl Read + Send + 'a,
        content: Content,
        has_header: Option<bool>,
    ) -> Result<Self, TableError> {
        let mut start = Vec::new();
        source
            .by_ref()
            .take(npy::MAGIC.len() as u64)
            .read_to_end(&mut start)?;
        let (is_npy, source) = (start == npy::MAGIC, Cursor::new(start).chain(source));
        Ok(Self(if is_npy {
            Format::Npy(Npy::new(source)?)
        } else {
            Format::Text(Table::new(source, content, has_header)?)
        }))
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        match &self.0 {
            Format::Text(table) => table.width(),
            Format::Npy(array) => array.width,
        }
    }

    /// The header's name for each column.
    pub fn names(&self) -> Option<&[String]> {
        self.table()?.names()
    }

    /// A sentence for each part of the file that is left out, though it might have been meant as data.
    pub fn notes(&self) -> Vec<String> {
        self.table()
            .map(|table| table.layout.notes())
            .unwrap_or_default()
    }

    /// Whether the first row, such as `0,1`, could be either data or the header that pandas gives to columns without
    /// names. [`Matrix::names`] shows which it is read as.
    pub fn is_header_doubtful(&self) -> bool {
        self.table()
            .is_some_and(|table| table.layout.is_header_doubtful)
    }

    /// As [`Table::column`].
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>, TableError> {
        self.table().map_or(Ok(None), |table| table.column(names))
    }

    /// Visits each row in order. An error from `visit` is given the row's place in the file.
    pub fn for_each_row(
        self,
        mut visit: impl FnMut(Numbers) -> Result<(), TableError> + Send,
    ) -> Result<(), TableError> {
        let table = match self.0 {
            Format::Text(table) => table,
            Format::Npy(array) => return array.for_each_row(visit),
        };
        let data = table.layout.data_columns.clone();
        table.process(ParsedRows::of, |parsed| {
            parsed.for_each(data.len(), |line, row| {
                visit(row).map_err(|error| error.in_row(line, data.start))
            })
        })
    }

    /// All rows at once.
    pub fn into_rows(self) -> Result<Vec<Vec<f64>>, TableError> {
        let mut rows = Vec::new();
        self.for_each_row(|row| {
            rows.push(row.to_vec());
            Ok(())
        })?;
        Ok(rows)
    }

    /// Like [`Matrix::for_each_row`], where cells may also be words. A missing value is an error.
    pub fn for_each_row_of_labels(
        self,
        mut visit: impl FnMut(&[Label]) -> Result<(), TableError> + Send,
    ) -> Result<(), TableError> {
        let Format::Text(table) = self.0 else {
            return self.for_each_row(|row| visit(&label::of_numbers(row)?));
        };
        let skipped = table.layout.data_columns.start;
        let parse = |block: &Block| {
            let mut rows = Vec::new();
            let result = block.for_each_row(|row| {
                label::of_cells(&row).map(|labels| rows.push((row.line, labels)))
            });
            (rows, result)
        };
        table.process(parse, |(rows, result)| {
            rows.iter().try_for_each(|(line, labels)| {
                visit(labels).map_err(|error| error.in_row(*line, skipped))
            })?;
            result
        })
    }

    fn table(&self) -> Option<&Table<'a>> {
        if let Format::Text(table) = &self.0 {
            Some(table)
        } else {
            None
        }
    }
}
