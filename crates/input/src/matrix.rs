//! A matrix of numbers or labels, from a text table or a NumPy file.

use std::io::{Cursor, Read};

use crate::names::{LABEL_COLUMNS, is_among, names_other_than};
use crate::npy::{self, Npy};
use crate::parsed_rows::ParsedRows;
use crate::totals::Totals;
use crate::{Block, Content, Label, Numbers, Problem, Table, TableError, label, unpack};

/// A matrix to be read row by row. A one-dimensional NumPy array is a single column.
pub struct Matrix<'a>(Format<'a>);

enum Format<'a> {
    Text(Table<'a>),
    Npy(Npy<'a>),
}

impl<'a> Matrix<'a> {
    /// Tells the format from the first bytes. The other arguments are as for [`Table::new`].
    pub fn new(
        source: impl Read + Send + 'a,
        content: Content,
        has_header: Option<bool>,
    ) -> Result<Self, TableError> {
        let (mut source, mut start) = (unpack(source, |_| false, true)?, Vec::new());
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

    /// Refuses a column whose name says that it is no data, though its values may pass for that.
    pub fn require_data(&self, except: Option<usize>) -> Result<(), TableError> {
        let Some(table) = self.table() else {
            return Ok(());
        };
        let mut names = table.names().unwrap_or_default().iter().enumerate();
        // Nothing else is left for a lone column to be, unless it is the labels.
        let is_alone = self.width() == 1 + usize::from(except.is_some());
        let is_suspect = |name: &str| {
            names_other_than(name, table.layout.content)
                && (!is_alone || is_among(name, LABEL_COLUMNS))
        };
        match names.find(|&(column, name)| Some(column) != except && is_suspect(name)) {
            Some((_, name)) => Err(Problem::NotData(name.clone()).into()),
            None => Ok(()),
        }
    }

    /// Whether the first row, such as `0,1`, could be either data or a header. Reading the rows is
    /// then an error.
    pub fn is_header_doubtful(&self) -> bool {
        self.table()
            .is_some_and(|table| table.layout.doubtful_line.is_some())
    }

    /// Takes the likelier reading of such a row, for a caller that checks the number of rows.
    #[must_use]
    pub fn with_likelier_header(mut self) -> Self {
        if let Format::Text(table) = &mut self.0 {
            table.layout.doubtful_line = None;
        }
        self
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
        let mut totals = (table.layout.content == Content::Losses).then(Totals::default);
        table.process(ParsedRows::of, |parsed| {
            parsed.for_each(data.len(), |line, row| {
                totals.iter_mut().for_each(|totals| totals.push(line, row));
                visit(row).map_err(|error| error.in_row(line, data.start))
            })
        })?;
        totals.map_or(Ok(()), Totals::refuse_means)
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
    /// `visit` gets the row's name too, if the table names its rows.
    pub fn for_each_row_of_labels(
        self,
        mut visit: impl FnMut(Option<&str>, &[Label]) -> Result<(), TableError> + Send,
    ) -> Result<(), TableError> {
        let table = match self.0 {
            Format::Text(table) => table,
            Format::Npy(array) => return array.for_each_row_of_labels(|row| visit(None, row)),
        };
        let skipped = table.layout.data_columns.start;
        let parse = |block: &Block| {
            let mut rows = Vec::new();
            let result = block.for_each_row(|row| {
                let labels = label::placed(
                    row.cells()
                        .map(|cell| Label::of_cell(cell, row.decimal_mark)),
                )?;
                rows.push((row.line, row.name.map(str::to_owned), labels));
                Ok(())
            });
            (rows, result)
        };
        table.process(parse, |(rows, result)| {
            rows.iter().try_for_each(|(line, name, labels)| {
                visit(name.as_deref(), labels).map_err(|error| error.in_row(*line, skipped))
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
