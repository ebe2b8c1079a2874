//! Where a record ends. Blocks are cut before the delimiter is known, so a CSV reader cannot be asked.

use memchr::{memchr, memchr_iter, memchr2};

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

/// `#N/A` and `##ing` are cells, so the space matters. A Markdown fence counts as a comment.
pub(crate) fn is_comment(record: &[u8]) -> bool {
    let hashes = record.iter().take_while(|&&byte| byte == b'#').count();
    (hashes > 0 && record.get(hashes).is_none_or(u8::is_ascii_whitespace))
        || record.starts_with(b"```")
}

/// A comment without its mark.
pub(crate) fn uncommented(record: &[u8]) -> &[u8] {
    &record[record.iter().take_while(|&&byte| byte == b'#').count()..]
}

/// The line below the header of a Markdown table.
pub(crate) fn is_rule(record: &[u8]) -> bool {
    record.iter().all(|byte| b"|-: ".contains(byte))
        && record.contains(&b'|')
        && record.windows(2).any(|it| it == b"--")
}

/// Whether a record holds nothing but delimiters.
pub(crate) fn is_blank(record: &[u8], delimiter: u8) -> bool {
    record
        .iter()
        .all(|&byte| byte == delimiter || byte.is_ascii_whitespace())
}
