//! Where a record ends, and its cells.
//!
//! This is not left to a CSV library because blocks are cut before the delimiter is known, cells may be separated by
//! runs of spaces, and a quote that is never closed must be an error.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memchr2};

use crate::TableError;
use crate::text::utf8_or_windows_1252;

/// The delimiters, in order of preference. A space stands for any run of spaces and tabs.
pub(crate) const DELIMITERS: [u8; 5] = *b"\t;,| ";

/// The length of the first record, and the line ends inside its quotes; `None` if no line end closes it.
pub(crate) fn find_end(bytes: &[u8]) -> Option<(usize, usize)> {
    let (mut position, mut inner_line_ends) = (0, 0);
    if is_comment(bytes) {
        return Some((memchr(b'\n', bytes)?, 0));
    }
    loop {
        position += memchr2(b'\n', b'"', &bytes[position..])?;
        if bytes[position] == b'\n' {
            return Some((position, inner_line_ends));
        }
        if position == 0 || DELIMITERS.contains(&bytes[position - 1]) {
            let inside = &bytes[position + 1..][..closing_quote(&bytes[position + 1..])?];
            inner_line_ends += memchr_iter(b'\n', inside).count();
            position += inside.len() + 1;
        }
        position += 1;
    }
}

/// The first quote that is not doubled.
fn closing_quote(bytes: &[u8]) -> Option<usize> {
    let mut position = 0;
    loop {
        position += memchr(b'"', &bytes[position..])?;
        if bytes.get(position + 1) != Some(&b'"') {
            return Some(position);
        }
        position += 2;
    }
}

/// A spreadsheet's `#N/A` is a value, not a comment, so the space matters. A Markdown fence counts as one.
pub(crate) fn is_comment(record: &[u8]) -> bool {
    record.starts_with(b"# ") || record.starts_with(b"##") || record.starts_with(b"```") || record == b"#"
}

/// Whether a record holds nothing but delimiters.
pub(crate) fn is_blank(record: &[u8], delimiter: u8) -> bool {
    record.iter().all(|&byte| byte == delimiter || byte.is_ascii_whitespace())
}

/// Replaces `cells` by those of `record`, unquoted and trimmed.
pub(crate) fn split<'a>(record: &'a [u8], delimiter: u8, cells: &mut Vec<Cow<'a, str>>) -> Result<(), TableError> {
    cells.clear();
    match utf8_or_windows_1252(record) {
        Cow::Borrowed(text) => split_text(text, delimiter, cells),
        Cow::Owned(text) => {
            let mut borrowed = Vec::new();
            split_text(&text, delimiter, &mut borrowed)?;
            cells.extend(borrowed.into_iter().map(|cell| Cow::Owned(cell.into_owned())));
            Ok(())
        }
    }
}

fn split_text<'a>(text: &'a str, delimiter: u8, cells: &mut Vec<Cow<'a, str>>) -> Result<(), TableError> {
    let ends_cell = |byte: u8| byte == delimiter || (delimiter == b' ' && byte == b'\t');
    let is_padding = |byte: &u8| *byte == b' ' || (*byte == b'\t' && delimiter != b'\t');
    let mut rest = if delimiter == b' ' { text.trim() } else { text };
    loop {
        rest = &rest[rest.bytes().take_while(is_padding).count()..];
        let refusal = |message: &str| TableError::new(message).in_column(cells.len());
        let mut inside = None;
        if let Some(opened) = rest.strip_prefix('"') {
            let end = closing_quote(opened.as_bytes()).ok_or_else(|| refusal("a quote is never closed"))?;
            (inside, rest) = (Some(trimmed(&opened[..end])), &opened[end + 1..]);
        }
        let end = rest.bytes().position(ends_cell).unwrap_or(rest.len());
        let cell = match (inside, trimmed(&rest[..end])) {
            (None, plain) if plain.contains('\n') => {
                return Err(refusal("a quote inside this cell runs on into later rows"));
            }
            (None, plain) => plain.into(),
            (Some(inside), "") if inside.contains('"') => inside.replace("\"\"", "\"").into(),
            (Some(inside), "") => inside.into(),
            (Some(_), _) => return Err(refusal("there is text after a closing quote")),
        };
        cells.push(cell);
        match rest.get(end + 1..) {
            Some(after) => rest = after,
            None => return Ok(()),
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
