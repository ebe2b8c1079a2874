//! The first rows of a table, split into cells.

use super::{Content, delimiter};
use crate::blocks::Lines;
use crate::cells::Splitter;
use crate::number::is_value;
use crate::{TableError, record};

/// The sample has this many rows, if the file has, and more while it is shorter than `SAMPLE_BYTES`.
pub(crate) const SAMPLE_ROWS: usize = 12;
const SAMPLE_BYTES: usize = 1 << 13;

pub(super) struct Sample {
    pub(super) delimiter: u8,
    /// The columns on the left that are empty throughout. They are taken out of `rows`.
    pub(super) empty_columns: usize,
    pub(super) rows: Vec<SampleRow>,
}

/// A row with at least one filled cell.
pub(super) struct SampleRow {
    pub(super) line: usize,
    pub(super) is_comment: bool,
    /// Without the empty cells at the end.
    pub(super) cells: Vec<String>,
    pub(super) ends_empty: bool,
}

impl Sample {
    pub(super) fn of(start: &Lines, content: Content) -> Result<Self, TableError> {
        let mut records = first_records(start);
        let delimiter = match records
            .first()
            .and_then(|&(_, record)| delimiter::declared(record))
        {
            Some(delimiter) => {
                records.remove(0);
                delimiter
            }
            None => delimiter::guess(records.iter().map(|&(_, record)| record), content),
        };
        let mut rows = split(&records, delimiter)?;
        let margin = rows
            .iter()
            .filter(|row| !row.is_comment)
            .map(SampleRow::margin)
            .min();
        // One row cannot show that its first cell is meant to be empty.
        let empty_columns = margin.filter(|_| rows.len() > 2).unwrap_or(0);
        for row in rows.iter_mut().filter(|row| !row.is_comment) {
            row.cells.drain(..empty_columns);
        }
        Ok(Self {
            delimiter,
            empty_columns,
            rows,
        })
    }
}

impl SampleRow {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub(super) fn has_value(&self) -> bool {
        self.cells.iter().any(|cell| is_value(cell))
    }

    /// The number of empty cells on the left.
    pub(super) fn margin(&self) -> usize {
        self.cells.iter().take_while(|cell| cell.is_empty()).count()
    }
}

fn first_records(start: &Lines) -> Vec<(usize, &[u8])> {
    let (mut records, mut bytes) = (Vec::new(), 0);
    for (line, record) in start
        .records()
        .filter(|(_, record)| !record.trim_ascii().is_empty())
    {
        if records.len() >= SAMPLE_ROWS && bytes > SAMPLE_BYTES {
            break;
        }
        records.push((line, record));
        bytes += record.len();
    }
    records
}

fn split(records: &[(usize, &[u8])], delimiter: u8) -> Result<Vec<SampleRow>, TableError> {
    let (mut splitter, mut rows) = (Splitter::new(delimiter), Vec::new());
    for &(line, record) in records {
        // NumPy writes its header as a comment.
        let is_comment = record::is_comment(record);
        match splitter.split(&record[usize::from(is_comment)..]) {
            Ok(all) if all.filled_len() > 0 => {
                let cells: Vec<String> = all
                    .iter()
                    .take(all.filled_len())
                    .map(str::to_owned)
                    .collect();
                rows.push(SampleRow {
                    line,
                    is_comment,
                    ends_empty: cells.len() < all.len(),
                    cells,
                });
            }
            Err(error) if !is_comment => return Err(error.in_row(line, 0)),
            _ => {}
        }
    }
    Ok(rows)
}
