//! Tells a table's title and header from its data.

use super::sample::SampleRow;
use super::{Content, index, simplified};
use crate::TableError;
use crate::number::is_value;

/// It takes this many rows to show that the first is written in a style of its own.
const TELLING_ROWS: usize = 5;

pub(super) struct Parts<'a> {
    /// One for each column.
    pub(super) names: Option<Vec<String>>,
    /// Never empty.
    pub(super) data: Vec<&'a SampleRow>,
    pub(super) width: usize,
    pub(super) is_header_doubtful: bool,
}

impl<'a> Parts<'a> {
    pub(super) fn of(
        rows: &'a [SampleRow],
        content: Content,
        has_header: Option<bool>,
    ) -> Result<Self, TableError> {
        let width = usual_width(rows, content);
        let header = match has_header {
            Some(true) => rows
                .iter()
                .position(|row| !row.is_comment && 2 * row.cells.len() > width),
            Some(false) => None,
            None => named_header(rows, content).or_else(|| find_header(rows, width, content)),
        };
        let is_title =
            |row: &&SampleRow| row.is_comment || (2 * row.cells.len() <= width && !row.has_value());
        let first_data = header.map_or_else(
            || rows.iter().take_while(is_title).count(),
            |header| header + 1,
        );
        let data: Vec<&SampleRow> = rows[first_data..]
            .iter()
            .filter(|row| !row.is_comment)
            .collect();
        let Some(first_row) = data.first() else {
            return Err(TableError::new("there are no rows of data"));
        };
        let is_header_doubtful = has_header.is_none()
            && match header {
                Some(header) => width < 3 && counts_from(&rows[header].cells, 0),
                None => counts_from(&first_row.cells, 0),
            };

        let mut names = header.map(|header| rows[header].cells.clone());
        // R leaves the column of row names out of the header.
        if let Some(names) = &mut names
            && names.len() + 1 == width
            && index::is_evident(&data, content, false)
        {
            names.insert(0, String::new());
        }
        Ok(Self {
            width: names.as_ref().map_or(width, Vec::len),
            names,
            data,
            is_header_doubtful,
        })
    }
}

/// The most common length of the rows that may be data; of equally common ones, the first.
fn usual_width(rows: &[SampleRow], content: Content) -> usize {
    let lengths = |is_data: fn(&SampleRow) -> bool| -> Vec<usize> {
        rows.iter()
            .filter(|row| !row.is_comment && is_data(row))
            .map(|row| row.cells.len())
            .collect()
    };
    let numeric = Some(lengths(|row| row.has_value()))
        .filter(|lengths| !lengths.is_empty() && content != Content::Labels);
    let lengths = numeric.unwrap_or_else(|| lengths(|_| true));
    let mut sorted = lengths.clone();
    sorted.sort_unstable();
    let frequency = |&length: &usize| {
        sorted.partition_point(|&other| other <= length)
            - sorted.partition_point(|&other| other < length)
    };
    lengths.into_iter().rev().max_by_key(frequency).unwrap_or(0)
}

/// The first of the rows with the most of the expected names.
fn named_header(rows: &[SampleRow], content: Content) -> Option<usize> {
    let Content::Named(names) = content else {
        return None;
    };
    let matches = |&index: &usize| {
        rows[index]
            .cells
            .iter()
            .filter(|cell| names.contains(&&*simplified(cell)))
            .count()
    };
    (0..rows.len())
        .rev()
        .max_by_key(matches)
        .filter(|best| matches(best) > 0)
}

fn find_header(rows: &[SampleRow], width: usize, content: Content) -> Option<usize> {
    let mut found = None;
    for (index, row) in rows.iter().enumerate() {
        let later = &rows[index + 1..];
        let is_seen_later =
            |cell: &String| !cell.is_empty() && later.iter().any(|row| row.cells.contains(cell));
        // A first row of labels has some that come again; a header has none.
        let is_names = !row.has_value()
            && (content != Content::Labels || !row.cells.iter().take(8).any(is_seen_later));
        let is_wide = if row.is_comment {
            row.cells.len() == width && !row.cell(0).starts_with('`')
        } else {
            2 * row.cells.len() > width
        };
        if is_wide && (is_names || is_column_numbers(row, later, content)) {
            found = Some(index);
            // A title may be as wide as a header, but it is a comment or has a gap below it.
            if !row.is_comment
                && later
                    .first()
                    .is_none_or(|next| next.line == row.line + 1 || content == Content::Labels)
            {
                break;
            }
        } else if !row.is_comment && (row.cells.len() >= width || is_value(row.cell(row.margin())))
        {
            break;
        }
    }
    found
}

/// Whether a row counts its columns, as pandas does when they have no names.
fn is_column_numbers(row: &SampleRow, later: &[SampleRow], content: Content) -> bool {
    let (corner, rest) = (row.cell(0), &row.cells[1..]);
    if !is_value(corner) {
        return (corner.is_empty() || index::is_its_name(corner))
            && (counts_from(rest, 0) || counts_from(rest, 1))
            && index::is_evident(&later.iter().collect::<Vec<_>>(), content, true);
    }
    if row.cells.len() < 3 {
        // `0` and `0,1` are losses too, but not in a file that otherwise writes `0.0` or `False`.
        let has_no_digit_flag =
            |other: &SampleRow| other.cells.iter().all(|cell| cell != "0" && cell != "1");
        let stands_out = later.len() >= TELLING_ROWS && later.iter().all(has_no_digit_flag);
        return content == Content::Losses && counts_from(&row.cells, 0) && stands_out;
    }
    let last_is_unique = !later.iter().any(|other| {
        row.cells
            .last()
            .is_some_and(|last| other.cells.contains(last))
    });
    let counts =
        counts_from(&row.cells, 0) || (content == Content::Losses && counts_from(&row.cells, 1));
    counts && !later.is_empty() && last_is_unique
}

fn counts_from(cells: &[String], start: usize) -> bool {
    cells
        .iter()
        .zip(start..)
        .all(|(cell, number)| *cell == number.to_string())
}
