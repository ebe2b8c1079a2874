//! Tells a table's title and header from its data.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::sample::SampleRow;
use super::side_columns::Column;
use crate::names::{LABEL_COLUMNS, is_among, names_an_index};
use crate::number::{self, DecimalMark, is_number, is_whole, is_word};
use crate::{Content, Problem, TableError};

/// It takes this many rows to show that the first is written in a style of its own.
const TELLING_ROWS: usize = 5;

pub(super) struct Parts<'a> {
    /// One for each column.
    pub(super) names: Option<Vec<String>>,
    /// Never empty.
    pub(super) data: Vec<&'a SampleRow>,
    pub(super) width: usize,
    pub(super) doubtful_line: Option<usize>,
}

/// What a row at the top is, or is likelier to be.
#[derive(Clone, Copy, PartialEq)]
struct Reading {
    is_header: bool,
    is_doubtful: bool,
}

const HEADER: Reading = Reading {
    is_header: true,
    is_doubtful: false,
};
const DATA: Reading = Reading {
    is_header: false,
    is_doubtful: false,
};

impl<'a> Parts<'a> {
    pub(super) fn of(
        rows: &'a [SampleRow],
        content: Content,
        has_header: Option<bool>,
    ) -> Result<Self, TableError> {
        let width = usual_width(rows, content);
        let (found, doubtful_line) = match named_header(rows, content)? {
            Some(header) => (Some(header), None),
            None => find_header(rows, width, content),
        };
        let header = match has_header {
            Some(true) => found.or(rows
                .iter()
                .position(|row| !row.is_comment && 2 * row.cells.len() > width)),
            Some(false) => None,
            None => found,
        };
        let is_title = |row: &&SampleRow| {
            row.is_comment
                || (2 * row.cells.len() <= width && row.cells.iter().all(|cell| is_word(cell)))
        };
        let first_data = header.map_or_else(
            || rows.iter().take_while(is_title).count(),
            |header| header + 1,
        );
        let data: Vec<&SampleRow> = rows[first_data..]
            .iter()
            .filter(|row| !row.is_comment)
            .collect();
        if data.is_empty() {
            return Err(Problem::NoRows.into());
        }
        let mut names = header.map(|header| rows[header].cells.clone());
        // R leaves the column of row names out of the header.
        if let Some(names) = &mut names
            && names.len() + 1 == width
            && Column::of(&data, 0).names_the_rows()
        {
            names.insert(0, String::new());
        }
        Ok(Self {
            width: names.as_ref().map_or(width, Vec::len),
            names,
            data,
            doubtful_line: doubtful_line.filter(|_| has_header.is_none()),
        })
    }
}

/// The most common length of the rows that may be data; of equally common ones, the greatest.
fn usual_width(rows: &[SampleRow], content: Content) -> usize {
    let needs_number =
        content != Content::Labels && rows.iter().any(|row| !row.is_comment && row.has_number());
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for row in rows
        .iter()
        .filter(|row| !row.is_comment && (!needs_number || row.has_number()))
    {
        *counts.entry(row.cells.len()).or_default() += 1;
    }
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map_or(0, |(width, _)| width)
}

/// Of the rows above the first figures, the one with the most of the expected names.
fn named_header(rows: &[SampleRow], content: Content) -> Result<Option<usize>, TableError> {
    let Content::Named(names) = content else {
        return Ok(None);
    };
    let matches = |row: &SampleRow| {
        row.cells
            .iter()
            .filter(|cell| is_among(cell, names))
            .count()
    };
    let is_figures = |row: &SampleRow| row.cells.iter().filter(|cell| is_number(cell)).count() > 1;
    let top = rows
        .iter()
        .take_while(|row| row.is_comment || matches(row) > 1 || !is_figures(row))
        .count();
    let header = (0..top)
        .rev()
        .max_by_key(|&at| matches(&rows[at]))
        .filter(|&at| matches(&rows[at]) > 0);
    let gives_a_figure =
        |row: &&SampleRow| row.has_number() && (matches(row) > 0 || is_number(row.cell(0)));
    match rows[..header.unwrap_or(0)]
        .iter()
        .filter(|row| !row.is_comment)
        .find(gives_a_figure)
    {
        Some(row) => Err(Problem::AboveHeader.in_row(row.line)),
        None => Ok(header),
    }
}

/// The header's place among the rows, and the line of a row whose reading is only the likelier one.
fn find_header(
    rows: &[SampleRow],
    width: usize,
    content: Content,
) -> (Option<usize>, Option<usize>) {
    let mut found = None;
    for (index, row) in rows.iter().enumerate() {
        if row.is_comment {
            let is_names = row.cells.len() == width && !row.cell(0).starts_with('`');
            found = found.filter(|_| !is_names).or(is_names.then_some(index));
            continue;
        }
        let later: Vec<&SampleRow> = rows[index + 1..]
            .iter()
            .filter(|row| !row.is_comment)
            .collect();
        let is_wide = 2 * row.cells.len() > width;
        let reading = if is_wide {
            read(row, &later, content)
        } else {
            DATA
        };
        // A comment that names the columns leaves no doubt about the row below it.
        let doubtful_line = (reading.is_doubtful
            && !found.is_some_and(|at: usize| rows[at].is_comment))
        .then_some(row.line);
        if reading.is_header && (!reading.is_doubtful || doubtful_line.is_some()) {
            found = Some(index);
            // A title may be as wide as a header, but it has a gap below it.
            let heads_labels =
                |row: &&SampleRow| row.cells.iter().any(|cell| is_among(cell, LABEL_COLUMNS));
            if (content == Content::Labels && !later.iter().take(3).any(heads_labels))
                || later.first().is_none_or(|next| next.line == row.line + 1)
            {
                return (found, doubtful_line);
            }
        } else if row.cells.len() >= width || !is_word(row.cell(row.margin())) {
            return (found, doubtful_line);
        }
    }
    (found, None)
}

fn read(row: &SampleRow, later: &[&SampleRow], content: Content) -> Reading {
    let recurs = |cell: &String| later.iter().any(|other| other.cells.contains(cell));
    let has_own_name =
        |cell: &String| (is_among(cell, LABEL_COLUMNS) || names_an_index(cell)) && !recurs(cell);
    let heads_an_index = || {
        let index = Column::of(later, 0);
        row.cell(0).is_empty()
            && (index.names_the_rows()
                || (index.is_distinct
                    && index.is_whole
                    && (later.len() > 2 || content == Content::Numbers)))
    };
    if row.cells.iter().any(has_own_name) || heads_an_index() {
        HEADER
    } else if counts_from(&row.cells, 0) && !later.is_empty() {
        read_column_numbers(row, later, content)
    } else if row.has_number() || !row.cells.iter().any(|cell| is_word(cell)) {
        let is_no_loss =
            content == Content::Losses && row.cells.len() > 1 && counts_from(&row.cells, 1);
        if is_no_loss { HEADER } else { DATA }
    } else if content != Content::Labels
        || later
            .last()
            .is_some_and(|last| last.cells.iter().all(|it| is_number(it)))
    {
        HEADER
    } else if row
        .cells
        .iter()
        .take(8)
        .any(|cell| !cell.is_empty() && recurs(cell))
    {
        DATA
    } else {
        // A class that does not come again is a name, unless other classes are as rare.
        let cells = || later.iter().map(|other| other.cell(row.cells.len() - 1));
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        cells().for_each(|cell| *counts.entry(cell).or_default() += 1);
        Reading {
            is_header: true,
            is_doubtful: counts.values().any(|&count| count == 1),
        }
    }
}

/// `0,1,2` is how pandas heads columns that have no names, but it may be an example too.
fn read_column_numbers(row: &SampleRow, later: &[&SampleRow], content: Content) -> Reading {
    let cells = || later.iter().flat_map(|other| &other.cells);
    let width = row.cells.len();
    // The other rows write 0 and 1 in another way, as `0.0` or `False`, or never have them.
    let has_own_style = !cells().any(|cell| is_whole(cell))
        && (width > 2 || later.len() >= TELLING_ROWS || cells().any(|cell| is_flag(cell)));
    match (content, width) {
        // A vector whose first entry is 0 would lose it.
        (Content::Numbers, 1) => Reading {
            is_header: false,
            is_doubtful: true,
        },
        (Content::Losses | Content::Named(_), 3..) | (_, 6..) => HEADER,
        _ if has_own_style => HEADER,
        _ => Reading {
            is_header: width > 2 && !cells().any(|cell| *cell == row.cells[width - 1]),
            is_doubtful: true,
        },
    }
}

/// Whether the first row of losses may instead be a header of numbers, such as the thresholds
/// `0.1,0.2,0.5`.
pub(super) fn may_go_on_into(data: &[&SampleRow], columns: Range<usize>) -> bool {
    let cells = |row: &SampleRow| {
        columns
            .clone()
            .map(|column| row.cell(column).to_owned())
            .collect::<Vec<_>>()
    };
    let (first, later) = (cells(data[0]), &data[1..]);
    let is_distinct = |cells: &[String]| cells.iter().collect::<HashSet<_>>().len() == cells.len();
    let all_later = |holds: &dyn Fn(&[String]) -> bool| later.iter().all(|row| holds(&cells(row)));
    let are_flags = |cells: &[String]| cells.iter().all(|cell| is_flag(cell));
    let longest = |cells: &[String]| cells.iter().map(String::len).max().unwrap_or(0);
    let is_monotone = |cells: &[String]| {
        let values = || {
            cells
                .iter()
                .map(|cell| number::parse(cell, DecimalMark::Point).unwrap_or(f64::NAN))
        };
        cells.len() > 1
            && (values().is_sorted_by(|a, b| a < b) || values().is_sorted_by(|a, b| a > b))
    };
    let is_rarely_monotone = first.len() >= 6 || later.len() >= 50;
    let stands_out = || {
        (!are_flags(&first)
            && first.iter().all(|cell| is_number(cell))
            && is_distinct(&first)
            && all_later(&are_flags))
            || (is_monotone(&first)
                && (all_later(&|row| longest(row) >= longest(&first) + 2)
                    || (is_rarely_monotone && all_later(&|row| !is_monotone(row)))))
    };
    later.len() >= TELLING_ROWS && stands_out()
}

fn is_flag(cell: &str) -> bool {
    number::parse(cell, DecimalMark::Point).is_ok_and(|value| value == 0.0 || value == 1.0)
}

fn counts_from(cells: &[String], start: usize) -> bool {
    cells
        .iter()
        .zip(start..)
        .all(|(cell, number)| *cell == number.to_string())
}
