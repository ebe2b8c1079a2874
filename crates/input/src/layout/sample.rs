//! The first rows of a table, split into cells.

use encoding_rs::Encoding;

use super::delimiter;
use crate::blocks::Lines;
use crate::cells::Splitter;
use crate::number::is_number;
use crate::{Content, TableError, record, text};

/// The sample has this many rows, if the file has, and more while it is shorter than `SAMPLE_BYTES`.
pub(crate) const SAMPLE_ROWS: usize = 14;
const SAMPLE_BYTES: usize = 1 << 13;
/// Past this, a few very long rows have to do.
const MAX_SAMPLE_BYTES: usize = 1 << 22;

pub(super) struct Sample {
    pub(super) delimiter: u8,
    pub(super) encoding: &'static Encoding,
    /// The columns on the left that are empty throughout. They are taken out of `rows`.
    pub(super) margin: usize,
    pub(super) rows: Vec<SampleRow>,
}

/// A row with at least one filled cell.
pub(super) struct SampleRow {
    pub(super) line: usize,
    pub(super) is_comment: bool,
    /// Without the empty cells at the end.
    pub(super) cells: Vec<String>,
}

impl Sample {
    pub(super) fn of(
        start: &Lines,
        content: Content,
        has_header: Option<bool>,
    ) -> Result<Self, TableError> {
        let (mut records, encoding) =
            (first_records(start), text::encoding_of(&start.bytes, false));
        let delimiter = match records
            .first()
            .and_then(|&(_, record)| delimiter::declared(record))
        {
            Some(delimiter) => {
                records.remove(0);
                delimiter
            }
            None => delimiter::settle(&records, content, has_header)?,
        };
        let mut rows = split(&records, Splitter::new(delimiter, encoding))?;
        let margin = rows
            .iter()
            .filter(|row| !row.is_comment)
            .map(SampleRow::margin)
            .min();
        // One row cannot show that its first cell is meant to be empty.
        let margin = margin.filter(|_| rows.len() > 2).unwrap_or(0);
        for row in rows.iter_mut().filter(|row| !row.is_comment) {
            row.cells.drain(..margin);
        }
        Ok(Self {
            delimiter,
            encoding,
            margin,
            rows,
        })
    }
}

impl SampleRow {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub(super) fn has_number(&self) -> bool {
        self.cells.iter().any(|cell| is_number(cell))
    }

    /// The number of empty cells on the left.
    pub(super) fn margin(&self) -> usize {
        self.cells.iter().take_while(|cell| cell.is_empty()).count()
    }
}

fn first_records(start: &Lines) -> Vec<(usize, &[u8])> {
    let (mut records, mut rows, mut bytes) = (Vec::new(), 0, 0);
    for (line, record) in start
        .records()
        .filter(|(_, record)| !record.trim_ascii().is_empty() && !record::is_rule(record))
    {
        if (rows >= SAMPLE_ROWS && bytes > SAMPLE_BYTES) || (rows >= 3 && bytes > MAX_SAMPLE_BYTES)
        {
            break;
        }
        records.push((line, record));
        if !record::is_comment(record) {
            (rows, bytes) = (rows + 1, bytes + record.len());
        }
    }
    records
}

fn split(records: &[(usize, &[u8])], mut splitter: Splitter) -> Result<Vec<SampleRow>, TableError> {
    let mut rows = Vec::new();
    for &(line, record) in records {
        // NumPy writes its header as a comment.
        let is_comment = record::is_comment(record);
        match splitter.split(if is_comment {
            record::uncommented(record)
        } else {
            record
        }) {
            Ok(all) if all.filled_len() > 0 => {
                let cells = all
                    .iter()
                    .take(all.filled_len())
                    .map(str::to_owned)
                    .collect();
                rows.push(SampleRow {
                    line,
                    is_comment,
                    cells,
                });
            }
            Err(error) if !is_comment => return Err(error.in_row(line, 0)),
            _ => {}
        }
    }
    Ok(rows)
}
