//! A text table, read in blocks on all cores.

use std::io::Read;

use memchr::memchr_iter;
use rayon::prelude::*;

use crate::blocks::{Blocks, Lines};
use crate::cells::{Cells, Splitter};
use crate::layout::{Layout, SAMPLE_ROWS, SideColumn};
use crate::names::{is_among, speaks_of_a_group};
use crate::number::DecimalMark;
use crate::{Content, Problem, TableError, number, record};

/// The most that is read to find the layout, however long the rows are.
const MAX_SAMPLE_BYTES: usize = 1 << 24;

/// A delimited text table. Titles, comments, empty rows, index columns and words beside losses are set aside.
pub struct Table<'a> {
    blocks: Blocks<'a>,
    start: Lines,
    pub(crate) layout: Layout,
}

/// Some consecutive rows of a [`Table`].
pub struct Block<'a> {
    lines: Lines,
    pub(crate) layout: &'a Layout,
}

/// One row of data, with exactly as many cells as the table has columns.
pub struct Row<'a> {
    cells: Cells<'a>,
    /// From the last column that names the rows.
    pub(crate) name: Option<&'a str>,
    pub(crate) decimal_mark: DecimalMark,
    pub(crate) line: usize,
}

impl<'a> Table<'a> {
    /// Reads enough to find the layout. `has_header` overrides the guess of whether the first row is a header.
    pub fn new(
        source: impl Read + Send + 'a,
        content: Content,
        has_header: Option<bool>,
    ) -> Result<Self, TableError> {
        let mut blocks = Blocks::new(source);
        let mut start = blocks.next()?.unwrap_or_default();
        while start.bytes.len() < MAX_SAMPLE_BYTES
            && memchr_iter(b'\n', &start.bytes)
                .nth(2 * SAMPLE_ROWS)
                .is_none()
        {
            let Some(more) = blocks.next()? else { break };
            start.bytes.extend(more.bytes);
        }
        let layout = Layout::detect(&start, content, has_header)?;
        Ok(Self {
            blocks,
            start,
            layout,
        })
    }

    /// The number of columns of data.
    pub fn width(&self) -> usize {
        self.layout.data_columns.len()
    }

    /// The header's name for each column of data.
    pub fn names(&self) -> Option<&[String]> {
        self.layout.names.as_deref()
    }

    /// The column with one of these names, which are [`simplified`](crate::simplified). Earlier names are
    /// preferred, and a name that two columns have is an error.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>, TableError> {
        let header = self.names().unwrap_or_default();
        for &name in names {
            let mut columns =
                (0..header.len()).filter(|&column| is_among(&header[column], &[name]));
            match (columns.next(), columns.next()) {
                (Some(first), Some(_)) => {
                    return Err(Problem::RepeatedColumn(header[first].clone()).into());
                }
                (Some(only), None) => return Ok(Some(only)),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Calls `parse` on the blocks in parallel, and `consume` on its results in the file's order. It stops at the
    /// error that comes first in the file.
    pub fn process<Parsed: Send, Failure: From<TableError> + Send>(
        self,
        parse: impl Fn(&Block) -> Parsed + Sync,
        mut consume: impl FnMut(Parsed) -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        let Self {
            mut blocks,
            start,
            layout,
        } = self;
        if let Some(line) = layout.doubtful_line {
            return Err(Problem::HeaderInDoubt.in_row(line).into());
        }
        let batch_size = 4 * rayon::current_num_threads();
        // Running inside the pool saves waking it for each batch.
        rayon::scope(|_| {
            let (mut unparsed, mut parsed, mut read_error) = (vec![start], Vec::new(), None);
            while !(unparsed.is_empty() && parsed.is_empty()) {
                let consume_and_read = || {
                    parsed.drain(..).try_for_each(&mut consume)?;
                    let mut batch = Vec::new();
                    while batch.len() < batch_size && read_error.is_none() {
                        match blocks.next() {
                            Ok(Some(lines)) => batch.push(lines),
                            Ok(None) => break,
                            Err(error) => read_error = Some(error),
                        }
                    }
                    Ok::<_, Failure>(batch)
                };
                let parse_all = || {
                    unparsed
                        .into_par_iter()
                        .map(|lines| {
                            parse(&Block {
                                lines,
                                layout: &layout,
                            })
                        })
                        .collect()
                };
                let (read, newly_parsed) = rayon::join(consume_and_read, parse_all);
                (unparsed, parsed) = (read?, newly_parsed);
            }
            read_error.map_or(Ok(()), |error| Err(error.into()))
        })
    }
}

impl Block<'_> {
    /// Visits each row. An error from `visit` is given the row's place in the file.
    pub fn for_each_row(
        &self,
        mut visit: impl FnMut(Row) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        let mut splitter = self.layout.splitter();
        self.records().try_for_each(|(line, record)| {
            self.visit_record(line, record, &mut splitter, &mut visit)
        })
    }

    pub(crate) fn size_in_bytes(&self) -> usize {
        self.lines.bytes.len()
    }

    /// The records from the first row of data on, and their lines.
    pub(crate) fn records(&self) -> impl Iterator<Item = (usize, &[u8])> {
        self.lines.records().filter(|&(line, record)| {
            line >= self.layout.first_data_line && !record::is_blank(record, self.layout.delimiter)
        })
    }

    pub(crate) fn visit_record(
        &self,
        line: usize,
        record: &[u8],
        splitter: &mut Splitter,
        visit: impl FnOnce(Row) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        let layout = self.layout;
        if record::is_comment(record) {
            let is_data = splitter
                .split(record::uncommented(record))
                .is_ok_and(|cells| may_be_data(cells, layout));
            return if is_data {
                Err(Problem::CommentInDoubt.in_row(line))
            } else {
                Ok(())
            };
        }
        let cells = splitter
            .split(record)
            .map_err(|error| error.in_row(line, 0))?;
        // A spreadsheet's empty row, unless it is how pandas writes a missing value in a single column.
        if cells.filled_len() == 0 && record != b"\"\"" {
            return Ok(());
        }
        check_shape(cells, layout, line).map_err(|error| error.in_row(line, 0))?;
        let data = &layout.data_columns;
        let is_index = |(place, aside): &&(usize, SideColumn)| {
            *place < data.start && matches!(aside, SideColumn::Numbers(_) | SideColumn::Names(_))
        };
        let row = Row {
            cells: cells.slice(data.clone()),
            name: layout
                .asides
                .iter()
                .rfind(is_index)
                .map(|&(place, _)| cells.get(place)),
            decimal_mark: layout.decimal_mark,
            line,
        };
        visit(row).map_err(|error| error.in_row(line, data.start))
    }
}

/// Whether what follows a `#` holds a number, is a whole row of classes, or heads another table.
fn may_be_data(cells: Cells, layout: &Layout) -> bool {
    let is_row_of_classes =
        layout.content == Content::Labels && cells.len() > 1 && cells.len() == layout.width();
    let repeats_header = layout
        .names
        .as_ref()
        .is_some_and(|names| cells.iter().eq(names));
    let is_heading =
        !matches!(layout.content, Content::Named(_)) && cells.iter().any(speaks_of_a_group);
    is_row_of_classes || repeats_header || is_heading || cells.iter().any(number::is_number)
}

/// Holds a row to the layout, so that no data is set aside and nothing else is taken for data.
fn check_shape(cells: Cells, layout: &Layout, line: usize) -> Result<(), TableError> {
    let (expected, filled) = (layout.width(), cells.filled_len());
    if cells.len() < expected || filled > expected {
        let found = if filled > expected {
            filled
        } else {
            cells.len()
        };
        return Err(Problem::Ragged { expected, found }.in_column(found.min(expected)));
    }
    layout.asides.iter().try_for_each(|(place, aside)| {
        let checked = aside.check(cells.get(*place), line == layout.first_data_line);
        checked.map_err(|problem| problem.in_column(*place))
    })
}

impl<'a> Row<'a> {
    /// The row as a spreadsheet and the errors number it: the line of the file, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The cells, unquoted and trimmed.
    pub fn cells(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.cells.iter()
    }

    /// One cell, unquoted and trimmed. It is empty if there is no such column.
    pub fn cell(&self, column: usize) -> &'a str {
        self.cells.get(column)
    }

    /// Reads a cell as a number, exactly: `Value` gets it in the form `-1234.5e-2`, whatever its decimal mark,
    /// thousands separators or percent sign. True and false are 1 and 0.
    pub fn parse<Value: std::str::FromStr<Err: ToString>>(
        &self,
        column: usize,
    ) -> Result<Value, TableError> {
        let parsed = number::normalize(self.cell(column), self.decimal_mark)
            .and_then(|text| text.parse().map_err(TableError::new));
        parsed.map_err(|error| error.in_column(column))
    }
}
