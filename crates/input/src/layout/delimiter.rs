//! What separates a table's cells.

use crate::number::is_number;
use crate::record::{self, DELIMITERS};
use crate::{Content, Problem, TableError};

/// Excel's own way to name the delimiter, in a first line such as `sep=;`.
pub(super) fn declared(record: &[u8]) -> Option<u8> {
    DELIMITERS
        .into_iter()
        .find(|&delimiter| record.strip_prefix(b"sep=") == Some(&[delimiter]))
}

/// The mark that the most rows have, if most do or the last does. Spaces are the last resort.
pub(super) fn settle(
    records: &[(usize, &[u8])],
    content: Content,
    has_header: Option<bool>,
) -> Result<u8, TableError> {
    let rows = records
        .iter()
        .filter(|(_, record)| !record::is_comment(record));
    let rows: Vec<(usize, &[u8])> = rows
        .map(|&(line, record)| (line, record.trim_ascii()))
        .collect();
    let Some(&(_, last)) = rows.last() else {
        return Ok(b',');
    };
    let support = |mark: u8| {
        let count = rows.iter().filter(|(_, row)| separates(mark, row)).count();
        (2 * count > rows.len() || separates(mark, last)).then_some(count)
    };
    let best = DELIMITERS
        .into_iter()
        .rev()
        .filter(|&mark| mark != b' ')
        .max_by_key(|&mark| support(mark));
    match best.filter(|&mark| support(mark).is_some()) {
        Some(mark) if mark != b',' => Ok(mark),
        None if support(b' ').is_some() && has_spaced_cells(last, content) => Ok(b' '),
        _ => Ok(if has_decimal_commas(&rows, content, has_header)? {
            b';'
        } else {
            b','
        }),
    }
}

/// Whether a mark stands outside quotes, and not as padding after another.
fn separates(mark: u8, row: &[u8]) -> bool {
    let (mut is_quoted, mut previous) = (false, b' ');
    row.iter().any(|&byte| {
        is_quoted ^=
            byte == b'"' && (is_quoted || previous == b'"' || DELIMITERS.contains(&previous));
        let is_padding = byte == b'\t' && b",;".contains(&previous);
        previous = byte;
        byte == mark && !is_quoted && !is_padding
    })
}

/// A space may also stand inside one cell, as in `12 %` or `golden retriever`.
fn has_spaced_cells(row: &[u8], content: Content) -> bool {
    let row = String::from_utf8_lossy(row);
    let is_cell = |part: &str| part.starts_with('"') || is_number(part);
    !is_number(&row)
        && (content != Content::Labels
            || row.split_whitespace().all(is_cell)
            || row.starts_with('"'))
}

/// Whether rows such as `0,25` are one column. `1,0` may be either one or two.
fn has_decimal_commas(
    rows: &[(usize, &[u8])],
    content: Content,
    has_header: Option<bool>,
) -> Result<bool, TableError> {
    let is_figure = |row: &[u8]| matches!(row, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]);
    let (top, body) = rows.split_at(rows.iter().take_while(|(_, row)| !is_figure(row)).count());
    let has_lone_header = top.last().map(|(_, row)| !separates(b',', row));
    let with_comma: Vec<&(usize, &[u8])> = body
        .iter()
        .filter(|(_, row)| separates(b',', row))
        .collect();
    let all = |holds: &dyn Fn(&[u8]) -> bool| with_comma.iter().all(|(_, row)| holds(row));
    let is_one_number = |row: &[u8]| {
        row.len() < 64 && !row.contains(&b'.') && is_number(&String::from_utf8_lossy(row))
    };
    let Some(&&(line, first)) = with_comma
        .first()
        .filter(|_| has_lone_header != Some(false) && all(&is_one_number))
    else {
        return Ok(false);
    };
    let are_shares = all(&|row| {
        let is_one = row
            .strip_prefix(b"1,")
            .is_some_and(|rest| rest.iter().all(|&digit| digit == b'0'));
        is_one || row.starts_with(b"0,") || row.ends_with(b"%")
    });
    let flags = with_comma
        .iter()
        .filter(|(_, row)| matches!(row, [_, b',', b'0' | b'1']))
        .count();
    let is_alone = has_lone_header == Some(true) || with_comma.len() < body.len();
    if (are_shares && 2 * flags < with_comma.len()) || (is_alone && has_header == Some(true)) {
        return Ok(true);
    }
    let is_doubtful = match content {
        Content::Losses => {
            are_shares && (is_alone || flags < with_comma.len() || all(&|row| row.ends_with(b",0")))
        }
        _ => is_alone && (content != Content::Labels || all(&|row| row.ends_with(b",0"))),
    };
    match is_doubtful {
        true => {
            Err(Problem::CommaInDoubt(String::from_utf8_lossy(first).into_owned()).in_row(line))
        }
        false => Ok(false),
    }
}
