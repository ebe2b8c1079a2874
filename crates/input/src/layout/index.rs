//! Tells the columns that name a table's rows from those that hold data.

use std::collections::HashSet;

use super::sample::SampleRow;
use super::{Content, simplified};
use crate::number::{self, DecimalMark, is_value};

const NAMES: [&str; 11] = [
    "unnamed0",
    "unnamed01",
    "index",
    "idx",
    "id",
    "row",
    "example",
    "sample",
    "name",
    "exampleid",
    "sampleid",
];

/// What the cells of one column show.
struct Column {
    is_distinct: bool,
    /// Words, where words cannot be data.
    is_text: bool,
    is_whole: bool,
    /// Whole numbers, each one more than the last.
    is_counting: bool,
    /// Some cell is a number strictly between 0 and 1.
    has_share: bool,
}

impl Column {
    fn of(data: &[&SampleRow], column: usize, content: Content) -> Self {
        let cells = || data.iter().map(|row| row.cell(column));
        let whole: Option<Vec<u64>> = cells().map(|cell| cell.parse().ok()).collect();
        let counts = |numbers: &Vec<u64>| {
            numbers
                .windows(2)
                .all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
        };
        let is_share = |cell| {
            number::parse(cell, DecimalMark::Point).is_ok_and(|value| 0.0 < value && value < 1.0)
        };
        Self {
            is_distinct: data.len() >= 2 && cells().collect::<HashSet<_>>().len() == data.len(),
            is_text: content != Content::Labels
                && cells().all(|cell| !cell.is_empty() && !is_value(cell)),
            is_whole: whole.is_some(),
            is_counting: whole.as_ref().is_some_and(counts),
            has_share: cells().any(is_share),
        }
    }
}

/// How many columns on the left name the rows. A table that was saved, loaded and saved again often has two.
pub(super) fn count(
    names: Option<&[String]>,
    data: &[&SampleRow],
    width: usize,
    content: Content,
) -> usize {
    let is_index = |&place: &usize| {
        let (name, column) = (
            names.map(|names| names[place].as_str()),
            Column::of(data, place, content),
        );
        let counts_rows = column.is_counting && data.len() >= 3;
        if let Content::Named(_) = content {
            // Columns that are found by name need none set aside.
            return place == 0 && name.is_none() && counts_rows;
        }
        let is_named = name.is_some_and(is_its_name) && !column.has_share;
        (place == 0 && name == Some(""))
            || (is_named && (column.is_distinct || data.len() == 1))
            || (column.is_distinct && column.is_text)
            || (content == Content::Losses && counts_rows)
    };
    (0..width.saturating_sub(1)).take_while(is_index).count()
}

/// Whether the first column's own cells show that it is no data. Under an index's name, any whole numbers do.
pub(super) fn is_evident(data: &[&SampleRow], content: Content, is_named: bool) -> bool {
    let column = Column::of(data, 0, content);
    column.is_distinct && (column.is_text || column.is_counting || (is_named && column.is_whole))
}

pub(super) fn is_its_name(name: &str) -> bool {
    NAMES.contains(&simplified(name).as_str())
}
