//! The numbers in a block of rows.
//!
//! Plain rows are read straight from their bytes, several times as fast as by splitting them into cells. That way takes only
//! what the general one would read the same, and leaves it the rest.

use crate::layout::{Layout, SideColumn};
use crate::number::{self, DecimalMark};
use crate::{Block, Numbers, Row, TableError};

/// The rows of one block, up to its first error.
#[derive(Default)]
pub(crate) struct ParsedRows {
    /// Each row's line, and whether it is in `flags` or in `floats`.
    rows: Vec<(usize, bool)>,
    flags: Vec<bool>,
    floats: Vec<f64>,
    error: Option<TableError>,
}

impl ParsedRows {
    pub(crate) fn of(block: &Block) -> Self {
        let (mut parsed, mut splitter) = (Self::default(), block.layout.splitter());
        let result = block.records().try_for_each(|(line, record)| {
            match parsed.push_plain(line, record, block) {
                Some(()) => Ok(()),
                None => {
                    block.visit_record(line, record, &mut splitter, |row| parsed.push_cells(&row))
                }
            }
        });
        Self {
            error: result.err(),
            ..parsed
        }
    }

    /// Visits the rows of `width` numbers, each with its line, and then gives the error if there was one.
    pub(crate) fn for_each(
        self,
        width: usize,
        mut visit: impl FnMut(usize, Numbers) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        let (mut flags, mut floats) = (self.flags.chunks(width), self.floats.chunks(width));
        for (line, is_flags) in self.rows {
            let row = if is_flags {
                flags.next().map(Numbers::Flags)
            } else {
                floats.next().map(Numbers::Floats)
            };
            row.map_or(Ok(()), |row| visit(line, row))?;
        }
        self.error.map_or(Ok(()), Err)
    }

    /// `None`, with nothing changed, if the record needs the general way.
    fn push_plain(&mut self, line: usize, record: &[u8], block: &Block) -> Option<()> {
        let (layout, start) = (block.layout, self.floats.len());
        let (values, width) = (after_index(record, layout)?, layout.data_columns.len());
        let is_flags = push_flags(
            values,
            layout.delimiter,
            width,
            &mut self.flags,
            block.size_in_bytes(),
        );
        if !is_flags {
            self.floats.resize(start + width, 0.0);
            if read_plain_numbers(values, layout, &mut self.floats[start..]).is_none() {
                self.floats.truncate(start);
                return None;
            }
        }
        self.rows.push((line, is_flags));
        Some(())
    }

    fn push_cells(&mut self, row: &Row) -> Result<(), TableError> {
        for (column, cell) in row.cells().enumerate() {
            self.floats.push(
                number::parse(cell, row.decimal_mark).map_err(|error| error.in_column(column))?,
            );
        }
        self.rows.push((row.line, false));
        Ok(())
    }
}

/// The record without its row numbers, which R puts in quotes; `None` if anything else is to be set aside.
fn after_index<'a>(record: &'a [u8], layout: &Layout) -> Option<&'a [u8]> {
    layout
        .asides
        .iter()
        .try_fold(record, |rest, (place, aside)| {
            let (SideColumn::Numbers(first), true) = (aside, *place < layout.data_columns.start)
            else {
                return None;
            };
            let end = rest.iter().position(|&byte| byte == layout.delimiter)?;
            let ([b'"', digits @ .., b'"'] | digits) = &rest[..end];
            let is_new_number = !digits.is_empty()
                && digits.iter().all(u8::is_ascii_digit)
                && digits != first.as_bytes();
            is_new_number.then(|| &rest[end + 1..])
        })
}

/// Takes a row of the form `0,1,1,0`. Both loops are free of branches, so they vectorise.
fn push_flags(
    record: &[u8],
    delimiter: u8,
    width: usize,
    flags: &mut Vec<bool>,
    block_bytes: usize,
) -> bool {
    let (pairs, &[last @ (b'0' | b'1')]) = record.as_chunks::<2>() else {
        return false;
    };
    let one = u16::from_le_bytes([b'1', delimiter]);
    let is_flags = pairs.len() + 1 == width
        && pairs
            .iter()
            .fold(0, |odd, &pair| odd | ((u16::from_le_bytes(pair) | 1) ^ one))
            == 0;
    if is_flags {
        flags.reserve(if flags.is_empty() {
            block_bytes / 2 + 1
        } else {
            0
        });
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
        let ends_cell = |&(_, length): &(f64, usize)| {
            rest.get(length)
                .is_none_or(|&byte| byte == layout.delimiter)
        };
        let length;
        (*number, length) = short_decimal(rest, mark)
            .filter(ends_cell)
            .or_else(|| long_number(rest, mark).filter(ends_cell))?;
        rest = rest.get(length + 1..).unwrap_or_default();
    }
    rest.is_empty().then_some(())
}

/// Up to 15 digits are an exact float, as is the power of ten, so one division rounds correctly.
#[inline]
fn short_decimal(bytes: &[u8], mark: u8) -> Option<(f64, usize)> {
    const POWERS: [f64; 15] = [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14,
    ];
    let mut digits = i64::from(
        bytes
            .first()?
            .checked_sub(b'0')
            .filter(|&digit| digit <= 9)?,
    );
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
