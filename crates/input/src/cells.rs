//! The cells of one record.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use crate::TableError;
use crate::text::decode_record;

/// Splits records, reusing its memory.
pub(crate) struct Splitter {
    delimiter: u8,
    reader: Reader,
    unquoted: Vec<u8>,
    ranges: Vec<Range<usize>>,
}

/// Cells, unquoted and trimmed.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a> {
    text: &'a str,
    ranges: &'a [Range<usize>],
}

impl Splitter {
    pub(crate) fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build();
        Self { delimiter, reader, unquoted: Vec::new(), ranges: Vec::new() }
    }

    /// The reader is led cell by cell, to pass over the spaces before a quote and to refuse what it would forgive.
    pub(crate) fn split(&mut self, record: &[u8]) -> Result<Cells<'_>, TableError> {
        let mut record = decode_record(record);
        if self.delimiter == b' ' {
            record = Cow::Owned(record.trim().replace('\t', " "));
        }
        self.reader.reset();
        self.ranges.clear();
        self.unquoted.resize(record.len() + 1, 0);
        let (mut rest, mut filled) = (&*record, 0);
        loop {
            let is_padding = |byte: &u8| *byte == b' ' || (*byte == b'\t' && self.delimiter != b'\t');
            rest = &rest[rest.bytes().take_while(is_padding).count()..];
            let (result, read, written) = self.reader.read_field(rest.as_bytes(), &mut self.unquoted[filled..]);
            let is_last = read == 0 || !matches!(result, ReadFieldResult::Field { .. });
            let refusal = |message: &str| Err(TableError::new(message).in_column(self.ranges.len()));
            if !is_last && result == (ReadFieldResult::Field { record_end: true }) {
                return refusal("a quote inside this cell runs on into later rows");
            }
            if rest.starts_with('"') {
                let cell = trimmed(&rest[..read - usize::from(!is_last)]);
                if !cell.ends_with('"') || cell.bytes().filter(|&byte| byte == b'"').count() % 2 == 1 {
                    return refusal("this cell opens with a quote, but does not end where the quote closes");
                }
            }
            self.ranges.push(filled..filled + written);
            (rest, filled) = (&rest[read..], filled + written);
            if is_last {
                let text = str::from_utf8(&self.unquoted[..filled]).map_err(TableError::new)?;
                return Ok(Cells { text, ranges: &self.ranges });
            }
        }
    }
}

impl<'a> Cells<'a> {
    pub(crate) fn len(self) -> usize {
        self.ranges.len()
    }

    /// The length without the empty cells at the end.
    pub(crate) fn filled_len(self) -> usize {
        self.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// Empty past the end.
    pub(crate) fn get(self, column: usize) -> &'a str {
        self.ranges.get(column).map_or("", |range| trimmed(&self.text[range.clone()]))
    }

    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator {
        (0..self.len()).map(move |column| self.get(column))
    }

    pub(crate) fn slice(self, columns: Range<usize>) -> Self {
        Self { ranges: &self.ranges[columns], ..self }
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
