//! Works out a table's delimiter, header and index column from its first rows.
//!
//! Only rows and columns that cannot be data are set aside. What is doubtful stays in, where a bad cell is an error.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use crate::TableError;
use crate::blocks::Lines;
use crate::number::{self, DecimalMark, is_value};
use crate::record::{self, DELIMITERS};

/// The sample has at least the first number of rows, if the file has, and more while it is below the second's bytes.
pub(crate) const SAMPLE_ROWS: usize = 12;
const SAMPLE_BYTES: usize = 1 << 13;
const INDEX_NAMES: [&str; 10] =
    ["unnamed0", "index", "idx", "id", "row", "example", "sample", "name", "exampleid", "sampleid"];

/// What a table holds, which helps to tell its header and index from its data.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Content {
    /// Numbers from 0 to 1.
    Losses,
    /// Any numbers.
    Numbers,
    /// Class labels: numbers or words.
    Labels,
    /// Columns of any kind. The header is the first row with one of these names, given in lower case and without
    /// spaces or punctuation.
    Named(&'static [&'static str]),
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) delimiter: u8,
    pub(crate) decimal_mark: DecimalMark,
    pub(crate) first_data_line: usize,
    /// The cells in each row, with the skipped ones.
    pub(crate) width: usize,
    /// Leading columns that hold no data: empty ones, then an index.
    pub(crate) empty_columns: usize,
    pub(crate) has_index: bool,
    /// Trailing columns of words beside the losses.
    pub(crate) note_columns: usize,
    /// One for each column of data.
    pub(crate) names: Option<Vec<String>>,
}

/// A row of the sample, without its trailing empty cells.
struct SampleRow<'a> {
    line: usize,
    is_comment: bool,
    cells: Vec<Cow<'a, str>>,
}

impl SampleRow<'_> {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    fn has_value(&self) -> bool {
        self.cells.iter().any(|cell| is_value(cell))
    }

    fn margin(&self) -> usize {
        self.cells.iter().take_while(|cell| cell.is_empty()).count()
    }
}

/// A column's name in lower case, without spaces or punctuation.
pub(crate) fn simplified(name: &str) -> String {
    name.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Layout {
    /// `has_header` overrides the guess of whether the first row is a header.
    pub(crate) fn detect(start: &Lines, content: Content, has_header: Option<bool>) -> Result<Self, TableError> {
        let (mut records, mut bytes) = (Vec::new(), 0);
        for (line, record) in start.records().filter(|(_, record)| !record.trim_ascii().is_empty()) {
            if records.len() >= SAMPLE_ROWS && bytes > SAMPLE_BYTES {
                break;
            }
            records.push((line, record));
            bytes += record.len();
        }
        let delimiter = match records.first() {
            // Excel's own way to name the delimiter.
            Some(&(_, &[b's', b'e', b'p', b'=', delimiter])) if DELIMITERS.contains(&delimiter) => {
                records.remove(0);
                delimiter
            }
            _ => best_delimiter(&records),
        };
        let mut rows = sample_rows(&records, delimiter)?;
        let empty_columns = rows.iter().filter(|row| !row.is_comment).map(SampleRow::margin).min().unwrap_or(0);
        // One row cannot show that its first cell is meant to be empty.
        let empty_columns = if rows.len() > 2 { empty_columns } else { 0 };
        for row in rows.iter_mut().filter(|row| !row.is_comment) {
            row.cells.drain(..empty_columns);
        }

        let mut width = usual_width(&rows, content);
        let header = match has_header {
            Some(true) => rows.iter().position(|row| !row.is_comment && 2 * row.cells.len() > width),
            Some(false) => None,
            None => find_header(&rows, width, content),
        };
        let is_title = |row: &&SampleRow| row.is_comment || (2 * row.cells.len() <= width && !row.has_value());
        let first_data = header.map_or_else(|| rows.iter().take_while(is_title).count(), |header| header + 1);
        let data: Vec<&SampleRow> = rows[first_data..].iter().filter(|row| !row.is_comment).collect();
        let Some(first_row) = data.first() else { return Err(TableError::new("there are no rows of data")) };

        let mut names: Option<Vec<String>> =
            header.map(|header| rows[header].cells.iter().map(|name| name.to_string()).collect());
        if let Some(names) = &mut names {
            // R leaves the column of row names out of the header.
            if names.len() + 1 == width && is_index(None, &data, content, true) {
                names.insert(0, String::new());
            }
            width = names.len();
        }
        let index_name = names.as_ref().map(|names| names[0].as_str());
        let has_index =
            width > 1 && !matches!(content, Content::Named(_)) && is_index(index_name, &data, content, false);
        let is_notes = |&column: &usize| {
            let cells = || data.iter().map(|row| row.cell(column));
            !cells().any(is_value) && cells().filter(|cell| !cell.is_empty()).count() >= 2
        };
        let may_have_notes = content == Content::Losses && names.is_some();
        let note_columns =
            (usize::from(has_index) + 1..width).rev().take_while(|column| may_have_notes && is_notes(column)).count();
        Ok(Self {
            delimiter,
            decimal_mark: DecimalMark::shown_by(data.iter().flat_map(|row| row.cells.iter().map(|cell| &**cell))),
            first_data_line: first_row.line,
            width: empty_columns + width,
            empty_columns,
            has_index,
            note_columns,
            names: names.map(|names| names[usize::from(has_index)..width - note_columns].to_vec()),
        })
    }

    pub(crate) fn data_columns(&self) -> Range<usize> {
        self.skipped_columns()..self.width - self.note_columns
    }

    pub(crate) fn skipped_columns(&self) -> usize {
        self.empty_columns + usize::from(self.has_index)
    }
}

fn sample_rows<'a>(records: &[(usize, &'a [u8])], delimiter: u8) -> Result<Vec<SampleRow<'a>>, TableError> {
    let mut rows = Vec::new();
    for &(line, record) in records.iter().filter(|(_, record)| !record::is_blank(record, delimiter)) {
        // NumPy writes its header as a comment.
        let (is_comment, mut cells) = (record::is_comment(record), Vec::new());
        match record::split(&record[usize::from(is_comment)..], delimiter, &mut cells) {
            Err(error) if !is_comment => return Err(error.in_row(line, 0)),
            _ => cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)),
        }
        if !cells.is_empty() {
            rows.push(SampleRow { line, is_comment, cells });
        }
    }
    Ok(rows)
}

/// The delimiter that yields the most numbers, or failing that the one that the most rows have.
fn best_delimiter(records: &[(usize, &[u8])]) -> u8 {
    let records: Vec<&[u8]> =
        records.iter().map(|&(_, record)| record).filter(|record| !record::is_comment(record)).collect();
    let rows_with = |delimiter: u8| records.iter().filter(|record| record.trim_ascii().contains(&delimiter)).count();
    let last_row_has = |delimiter: &u8| records.last().is_some_and(|record| record.contains(delimiter));
    let is_possible = |&delimiter: &u8| match delimiter {
        b',' => true,
        b' ' => rows_with(b' ') > 0 && !b";,|".iter().any(last_row_has),
        _ => rows_with(delimiter) > 0,
    };
    let possible: Vec<u8> = DELIMITERS.into_iter().filter(is_possible).collect();
    if let [only] = possible[..] {
        return only;
    }
    let score = |&delimiter: &u8| {
        let (mut cells, mut numbers) = (Vec::new(), 0);
        for record in &records {
            if record::split(record, delimiter, &mut cells).is_ok() {
                numbers += cells.iter().filter(|cell| number::parse(cell, DecimalMark::Point).is_ok()).count();
            }
        }
        (numbers, if delimiter == b' ' { 0 } else { rows_with(delimiter) })
    };
    possible.into_iter().rev().max_by_key(score).unwrap_or(b',')
}

/// The most common length of the rows that may be data; of equally common ones, the first.
fn usual_width(rows: &[SampleRow], content: Content) -> usize {
    let lengths = |is_data: fn(&SampleRow) -> bool| -> Vec<usize> {
        rows.iter().filter(|row| !row.is_comment && is_data(row)).map(|row| row.cells.len()).collect()
    };
    let numeric =
        Some(lengths(|row| row.has_value())).filter(|lengths| !lengths.is_empty() && content != Content::Labels);
    let lengths = numeric.unwrap_or_else(|| lengths(|_| true));
    let mut sorted = lengths.clone();
    sorted.sort_unstable();
    let frequency = |&length: &usize| {
        sorted.partition_point(|&other| other <= length) - sorted.partition_point(|&other| other < length)
    };
    lengths.into_iter().rev().max_by_key(frequency).unwrap_or(0)
}

fn find_header(rows: &[SampleRow], width: usize, content: Content) -> Option<usize> {
    if let Content::Named(names) = content {
        let matches =
            |row: &SampleRow| row.cells.iter().filter(|cell| names.contains(&simplified(cell).as_str())).count();
        let best =
            (0..rows.len()).rev().max_by_key(|&index| matches(&rows[index])).filter(|&index| matches(&rows[index]) > 0);
        if best.is_some() {
            return best;
        }
    }
    let mut found = None;
    for (index, row) in rows.iter().enumerate() {
        let later = &rows[index + 1..];
        let is_seen_later = |cell: &Cow<str>| !cell.is_empty() && later.iter().any(|row| row.cells.contains(cell));
        // A first row of labels has some that come again; a header has none.
        let is_names = !row.has_value() && (content != Content::Labels || !row.cells.iter().take(8).any(is_seen_later));
        let is_wide = if row.is_comment {
            row.cells.len() == width && !row.cell(0).starts_with('`')
        } else {
            2 * row.cells.len() > width
        };
        if is_wide && (is_names || is_column_numbers(row, later, content)) {
            found = Some(index);
            // A title may be as wide as a header, but it is a comment or has a gap below it.
            if !row.is_comment
                && later.first().is_none_or(|next| next.line == row.line + 1 || content == Content::Labels)
            {
                break;
            }
        } else if !row.is_comment && (row.cells.len() >= width || is_value(row.cell(row.margin()))) {
            break;
        }
    }
    found
}

/// Whether a row counts its columns, as pandas does when they have no names.
fn is_column_numbers(row: &SampleRow, later: &[SampleRow], content: Content) -> bool {
    let counts_from =
        |cells: &[Cow<str>], start: usize| cells.iter().zip(start..).all(|(cell, number)| *cell == number.to_string());
    let (first, rest) = (row.cell(0), &row.cells[1..]);
    if !is_value(first) {
        let is_corner = first.is_empty() || INDEX_NAMES.contains(&simplified(first).as_str());
        return is_corner
            && (counts_from(rest, 0) || counts_from(rest, 1))
            && is_index(Some(first), &later.iter().collect::<Vec<_>>(), content, true);
    }
    let last_is_unique = !later.iter().any(|other| row.cells.last().is_some_and(|last| other.cells.contains(last)));
    let counts = counts_from(&row.cells, 0) || (content == Content::Losses && counts_from(&row.cells, 1));
    counts && row.cells.len() >= 3 && !later.is_empty() && last_is_unique
}

/// Whether the first column names the rows. With `needs_proof`, the column itself must show that it is no data.
fn is_index(name: Option<&str>, data: &[&SampleRow], content: Content, needs_proof: bool) -> bool {
    let column = || data.iter().map(|row| row.cell(0));
    let is_distinct = column().collect::<HashSet<_>>().len() == data.len() && data.len() >= 2;
    let is_text = content != Content::Labels && column().all(|cell| !cell.is_empty() && !is_value(cell));
    let numbers: Option<Vec<u64>> = column().map(|cell| cell.parse().ok()).collect();
    let is_counting =
        numbers.as_ref().is_some_and(|numbers| numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1)));
    let is_named = name.is_some_and(|name| name.is_empty() || INDEX_NAMES.contains(&simplified(name).as_str()));
    if needs_proof {
        return is_distinct && (is_text || is_counting || (is_named && numbers.is_some()));
    }
    let is_too_large_for_losses = content == Content::Losses && is_counting && data.len() >= 3;
    name == Some("")
        || (is_named && (is_distinct || data.len() == 1))
        || (is_distinct && is_text)
        || is_too_large_for_losses
}
