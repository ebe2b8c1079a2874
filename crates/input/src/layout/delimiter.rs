//! What separates a table's cells.

use super::Content;
use crate::cells::Splitter;
use crate::number::{self, DecimalMark};
use crate::record::{self, DELIMITERS};

/// Excel's own way to name the delimiter, in a first line such as `sep=;`.
pub(super) fn declared(record: &[u8]) -> Option<u8> {
    DELIMITERS
        .into_iter()
        .find(|&delimiter| record.strip_prefix(b"sep=") == Some(&[delimiter]))
}

/// The delimiter that yields the most numbers, or failing that the one that the most rows have.
pub(super) fn guess<'a>(records: impl Iterator<Item = &'a [u8]>, content: Content) -> u8 {
    let records: Vec<&[u8]> = records
        .filter(|record| !record::is_comment(record))
        .collect();
    if matches!(content, Content::Losses | Content::Numbers)
        && is_one_column_with_decimal_commas(&records)
    {
        return b';';
    }
    let rows_with = |delimiter: u8| {
        records
            .iter()
            .filter(|record| record.trim_ascii().contains(&delimiter))
            .count()
    };
    let last_row_has = |delimiter: &u8| {
        records
            .last()
            .is_some_and(|record| record.trim_ascii().contains(delimiter))
    };
    let is_possible = |&delimiter: &u8| match delimiter {
        b',' => true,
        b' ' => last_row_has(&b' ') && !b";,|".iter().any(last_row_has),
        _ => rows_with(delimiter) > 0,
    };
    let possible: Vec<u8> = DELIMITERS.into_iter().filter(is_possible).collect();
    if let [only] = possible[..] {
        return only;
    }
    let score = |&delimiter: &u8| {
        let (mut splitter, mut numbers) = (Splitter::new(delimiter), 0);
        for record in &records {
            if let Ok(cells) = splitter.split(record) {
                numbers += cells
                    .iter()
                    .filter(|cell| number::parse(cell, DecimalMark::Point).is_ok())
                    .count();
            }
        }
        (
            numbers,
            if delimiter == b' ' {
                0
            } else {
                rows_with(delimiter)
            },
        )
    };
    possible.into_iter().rev().max_by_key(score).unwrap_or(b',')
}

/// Rows such as `0,25` or `12,5 %`. As two columns they would be neither losses nor probabilities.
fn is_one_column_with_decimal_commas(records: &[&[u8]]) -> bool {
    let with_comma: Vec<&[u8]> = records
        .iter()
        .filter(|record| record.contains(&b','))
        .map(|record| record.trim_ascii())
        .collect();
    let count =
        |record: &[u8], marks: &[u8]| record.iter().filter(|byte| marks.contains(byte)).count();
    let is_share = |record: &&[u8]| match record {
        [b'0'..=b'9', .., b'%'] => count(record, b",%;|\t") == 2,
        [b'0', b',', digits @ ..] => !digits.is_empty() && digits.iter().all(u8::is_ascii_digit),
        [b'1', b',', digits @ ..] => {
            !digits.is_empty() && digits.iter().all(|&digit| digit == b'0')
        }
        _ => false,
    };
    let could_be_flags = with_comma
        .iter()
        .filter(|record| matches!(record, [_, _, b'0' | b'1']))
        .count();
    with_comma.iter().all(is_share) && 2 * could_be_flags < with_comma.len()
}
