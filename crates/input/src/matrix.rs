//! A matrix of numbers or labels, from a text table or a NumPy file.

use std::fmt;
use std::io::{Cursor, Read};

use crate::error::quoted;
use crate::layout::Layout;
use crate::npy::{self, Npy};
use crate::number::{self, DecimalMark};
use crate::{Block, Content, Table, TableError};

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
    /// Tells the format from the first bytes. The other arguments are as for [`Table::new`].
    pub fn new(
        mut source: impl Read + Send + 'a,
        content: Content,
        has_header: Option<bool>,
    ) -> Result<Self, TableError> {
        let mut start = Vec::new();
        source.by_ref().take(npy::MAGIC.len() as u64).read_to_end(&mut start)?;
        if start == npy::MAGIC {
            return Ok(Self(Format::Npy(Npy::new(Box::new(source))?)));
        }
        Ok(Self(Format::Text(Table::new(Cursor::new(start).chain(source), content, has_header)?)))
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

    /// How many columns at the end hold words, not losses, and are left out.
    pub fn note_columns(&self) -> usize {
        self.table().map_or(0, |table| table.layout.note_columns)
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
        let (width, skipped) = (table.width(), table.layout.skipped_columns());
        table.process(ParsedRows::of, |parsed| {
            let (mut flags, mut floats) = (parsed.flags.chunks(width), parsed.floats.chunks(width));
            for (line, is_flags) in parsed.rows {
                let row = if is_flags { flags.next().map(Numbers::Flags) } else { floats.next().map(Numbers::Floats) };
                row.map_or(Ok(()), &mut visit).map_err(|error| error.in_row(line, skipped))?;
            }
            parsed.error.map_or(Ok(()), Err)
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
            return self.for_each_row(|row| visit(&labels(row.to_vec().into_iter().map(number_label))?));
        };
        let skipped = table.layout.skipped_columns();
        let parse = |block: &Block| {
            let (mut cells, mark) = (Vec::new(), block.layout.decimal_mark);
            let parse_record = |(line, record)| {
                let mut found = None;
                let result = block.visit_record(line, record, &mut cells, |row| {
                    found = Some(labels(row.cells().iter().map(|cell| text_label(cell, mark)))?);
                    Ok(())
                });
                result.map(|()| found.map(|labels| (line, labels))).transpose()
            };
            block.records().filter_map(parse_record).collect::<Vec<_>>()
        };
        table.process(parse, |rows| {
            rows.into_iter().try_for_each(|row| {
                row.and_then(|(line, labels)| visit(&labels).map_err(|error| error.in_row(line, skipped)))
            })
        })
    }

    fn table(&self) -> Option<&Table<'a>> {
        if let Format::Text(table) = &self.0 { Some(table) } else { None }
    }
}

fn labels(cells: impl Iterator<Item = Result<Label, TableError>>) -> Result<Vec<Label>, TableError> {
    cells.enumerate().map(|(column, label)| label.map_err(|error| error.in_column(column))).collect()
}

fn number_label(value: f64) -> Result<Label, TableError> {
    if value.is_finite() { Ok(Label::Number(value)) } else { Err(TableError::new(format!("{value} is not a label"))) }
}

fn text_label(cell: &str, mark: DecimalMark) -> Result<Label, TableError> {
    match number::parse(cell, mark) {
        Ok(value) => number_label(value),
        Err(error) if cell.is_empty() || ["NA", "#N/A", "<NA>"].contains(&cell) => Err(error),
        Err(_) => Ok(Label::Text(cell.to_owned())),
    }
}

/// The rows of one block, up to its first error.
#[derive(Default)]
struct ParsedRows {
    /// Each row's line, and whether it is in `flags` or in `floats`.
    rows: Vec<(usize, bool)>,
    flags: Vec<bool>,
    floats: Vec<f64>,
    error: Option<TableError>,
}

impl ParsedRows {
    fn of(block: &Block) -> Self {
        let (mut parsed, mut cells, layout) = (Self::default(), Vec::new(), block.layout);
        let width = layout.data_columns().len();
        for (line, record) in block.records() {
            let start = parsed.floats.len();
            // The two quick ways take only what the general way would read the same, and leave it the rest.
            if let Some(values) = after_index(record, layout) {
                if push_flags(values, layout.delimiter, width, &mut parsed.flags, block.len()) {
                    parsed.rows.push((line, true));
                    continue;
                }
                parsed.floats.resize(start + width, 0.0);
                if read_plain_numbers(values, layout, &mut parsed.floats[start..]).is_some() {
                    parsed.rows.push((line, false));
                    continue;
                }
                parsed.floats.truncate(start);
            }
            let result = block.visit_record(line, record, &mut cells, |row| {
                for (column, cell) in row.cells().iter().enumerate() {
                    parsed
                        .floats
                        .push(number::parse(cell, layout.decimal_mark).map_err(|error| error.in_column(column))?);
                }
                parsed.rows.push((line, false));
                Ok(())
            });
            if result.is_err() {
                parsed.error = result.err();
                break;
            }
        }
        parsed
    }
}

/// The record without a plainly numeric index; `None` if it needs the general way.
fn after_index<'a>(record: &'a [u8], layout: &Layout) -> Option<&'a [u8]> {
    let digits = record.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match (layout.empty_columns + layout.note_columns, layout.has_index) {
        (0, false) => Some(record),
        (0, true) if digits > 0 => record[digits..].strip_prefix(&[layout.delimiter]),
        _ => None,
    }
}

/// Takes a row of the form `0,1,1,0`. Both loops are free of branches, so they vectorise.
fn push_flags(record: &[u8], delimiter: u8, width: usize, flags: &mut Vec<bool>, block_bytes: usize) -> bool {
    let (pairs, &[last @ (b'0' | b'1')]) = record.as_chunks::<2>() else { return false };
    let one = u16::from_le_bytes([b'1', delimiter]);
    let is_flags = pairs.len() + 1 == width
        && pairs.iter().fold(0, |odd, &pair| odd | ((u16::from_le_bytes(pair) | 1) ^ one)) == 0;
    if is_flags {
        flags.reserve(if flags.is_empty() { block_bytes / 2 + 1 } else { 0 });
        flags.extend(pairs.iter().map(|&pair| u16::from_le_bytes(pair) == one));
        flags.push(last == b'1');
    }
    is_flags
}

/// Takes a row of unquoted, ungrouped numbers, or of `True` and `False`.
fn read_plain_numbers(mut rest: &[u8], layout: &Layout, numbers: &mut [f64]) -> Option<()> {
    let mark = match layout.decimal_mark {
        DecimalMark::Point | DecimalMark::Unknown => b'.',
        DecimalMark::Comma if layout.delimiter != b',' => b',',
        _ => return None,
    };
    for number in numbers {
        if rest.first() == Some(&b' ') {
            rest = &rest[1..];
        }
        let ends_cell = |&(_, length): &(f64, usize)| rest.get(length).is_none_or(|&byte| byte == layout.delimiter);
        let length;
        (*number, length) =
            short_decimal(rest, mark).filter(ends_cell).or_else(|| long_number(rest, mark).filter(ends_cell))?;
        rest = rest.get(length + 1..).unwrap_or_default();
    }
    rest.is_empty().then_some(())
}

/// Up to 15 digits are an exact float, as is the power of ten, so one division rounds correctly.
#[inline]
fn short_decimal(bytes: &[u8], mark: u8) -> Option<(f64, usize)> {
    const POWERS: [f64; 15] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
    let mut digits = i64::from(bytes.first()?.checked_sub(b'0').filter(|&digit| digit <= 9)?);
    if bytes.get(1) != Some(&mark) {
        return Some((digits as f64, 1));
    }
    for (places, power) in POWERS.iter().enumerate() {
        match bytes.get(2 + places) {
            Some(&digit @ b'0'..=b'9') => digits = digits * 10 + i64::from(digit - b'0'),
            _ => return Some((digits as f64 / power, 2 + places)),
        }
    }
    None
}

fn long_number(bytes: &[u8], mark: u8) -> Option<(f64, usize)> {
    match bytes {
        [b'T', b'r', b'u', b'e', ..] | [b'T', b'R', b'U', b'E', ..] => Some((1.0, 4)),
        [b'F', b'a', b'l', b's', b'e', ..] | [b'F', b'A', b'L', b'S', b'E', ..] => Some((0.0, 5)),
        _ if mark == b'.' => fast_float2::parse_partial(bytes).ok(),
        _ => None,
    }
}
