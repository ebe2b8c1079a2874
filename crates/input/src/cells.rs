//! The cells of one record.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use encoding_rs::Encoding;

use crate::{Problem, TableError};

/// Each column costs memory in every bound.
pub(crate) const MAX_COLUMNS: usize = 1_000_000;

/// Splits records, reusing its memory.
pub(crate) struct Splitter {
    delimiter: u8,
    encoding: &'static Encoding,
    /// Building one takes longer than reading a whole block of plain rows, so it waits for the first quote.
    reader: Option<Reader>,
    text: String,
    ranges: Vec<Range<usize>>,
}

/// Cells, unquoted and trimmed.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a> {
    text: &'a str,
    ranges: &'a [Range<usize>],
}

impl Splitter {
    pub(crate) fn new(delimiter: u8, encoding: &'static Encoding) -> Self {
        Self {
            delimiter,
            encoding,
            reader: None,
            text: String::new(),
            ranges: Vec::new(),
        }
    }

    pub(crate) fn split(&mut self, record: &[u8]) -> Result<Cells<'_>, TableError> {
        self.ranges.clear();
        if record.len() > MAX_COLUMNS
            && memchr::memchr_iter(self.delimiter, record).count() >= MAX_COLUMNS
        {
            return Err(Problem::TooWide.into());
        }
        let (record, _) = self.encoding.decode_without_bom_handling(record);
        if self.delimiter == b' ' {
            self.split_with_reader(&record.trim().replace('\t', " "))?;
        } else if record.contains('"') {
            self.split_with_reader(&record)?;
        } else {
            self.split_plain(&record);
        }
        Ok(Cells {
            text: &self.text,
            ranges: &self.ranges,
        })
    }

    /// With the reader here, a long table of figures takes a fifth longer to read.
    fn split_plain(&mut self, record: &str) {
        record.clone_into(&mut self.text);
        let mut start = 0;
        for cell in record.as_bytes().split(|&byte| byte == self.delimiter) {
            self.ranges.push(start..start + cell.len());
            start += cell.len() + 1;
        }
    }

    /// The reader is led cell by cell, to pass over the spaces before a quote and to refuse what it would forgive.
    fn split_with_reader(&mut self, mut rest: &str) -> Result<(), TableError> {
        let delimiter = self.delimiter;
        let build = || {
            ReaderBuilder::new()
                .delimiter(delimiter)
                .terminator(Terminator::Any(b'\n'))
                .build()
        };
        let reader = self.reader.get_or_insert_with(build);
        reader.reset();
        let is_padding = |byte: &u8| *byte == b' ' || (*byte == b'\t' && delimiter != b'\t');
        let (mut unquoted, mut filled) = (vec![0; rest.len() + 1], 0);
        loop {
            rest = &rest[rest.bytes().take_while(is_padding).count()..];
            let (result, read, written) =
                reader.read_field(rest.as_bytes(), &mut unquoted[filled..]);
            let is_last = read == 0 || !matches!(result, ReadFieldResult::Field { .. });
            if !is_last && result == (ReadFieldResult::Field { record_end: true }) {
                return Err(Problem::QuoteRunsOn.in_column(self.ranges.len()));
            }
            if rest.starts_with('"') && !is_closed(&rest[..read - usize::from(!is_last)]) {
                return Err(Problem::QuoteMisplaced.in_column(self.ranges.len()));
            }
            self.ranges.push(filled..filled + written);
            (rest, filled) = (&rest[read..], filled + written);
            if is_last {
                unquoted.truncate(filled);
                self.text = String::from_utf8(unquoted).map_err(TableError::new)?;
                return Ok(());
            }
        }
    }
}

fn is_closed(quoted_cell: &str) -> bool {
    trimmed(quoted_cell).ends_with('"')
        && quoted_cell.bytes().filter(|&byte| byte == b'"').count() % 2 == 0
}

impl<'a> Cells<'a> {
    pub(crate) fn len(self) -> usize {
        self.ranges.len()
    }

    /// The length without the empty cells at the end.
    pub(crate) fn filled_len(self) -> usize {
        self.iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1)
    }

    /// Empty past the end.
    pub(crate) fn get(self, column: usize) -> &'a str {
        self.ranges
            .get(column)
            .map_or("", |range| trimmed(&self.text[range.clone()]))
    }

    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator {
        (0..self.len()).map(move |column| self.get(column))
    }

    pub(crate) fn slice(self, columns: Range<usize>) -> Self {
        Self {
            ranges: &self.ranges[columns],
            ..self
        }
    }
}

fn trimmed(cell: &str) -> &str {
    match cell.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
        _ => cell.trim_matches(|character: char| {
            character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
        }),
    }
}
