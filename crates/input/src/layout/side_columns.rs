//! The columns beside a table's data, and what each row must have in them.

use std::collections::HashSet;

use super::sample::SampleRow;
use crate::names::{NOTE_COLUMNS, is_among, names_a_summary, names_an_index};
use crate::number::{is_number, is_whole, is_word};
use crate::{Content, Problem, TableError};

/// Where any cell could be data, it takes this many rows to show that a column names them.
const TELLING_ROWS: usize = 12;

/// A column that holds no data.
#[derive(Clone, Debug)]
pub(crate) enum SideColumn {
    Empty,
    /// A number of its own for each row, with the first row's.
    Numbers(String),
    /// A name of its own for each row, with the first row's.
    Names(String),
    /// The same word in every row.
    Constant(String),
    Notes,
}

impl SideColumn {
    /// Only the first name is remembered. It is the one that comes again where tables are stacked.
    pub(crate) fn check(&self, cell: &str, is_first_row: bool) -> Result<(), Problem> {
        let unlike = |expected| {
            Err(Problem::UnlikeItsColumn {
                cell: cell.to_owned(),
                expected,
            })
        };
        match self {
            SideColumn::Numbers(_) | SideColumn::Names(_) if names_a_summary(cell) => {
                Err(Problem::Summary)
            }
            SideColumn::Numbers(first) | SideColumn::Names(first)
                if cell == first && !is_first_row =>
            {
                Err(Problem::RepeatedRow(first.clone()))
            }
            SideColumn::Numbers(_) if !is_whole(cell) => unlike("row numbers"),
            SideColumn::Names(_) if cell.is_empty() => Err(Problem::EmptyCell),
            SideColumn::Empty if !cell.is_empty() => unlike("empty"),
            SideColumn::Constant(word) if cell != word => {
                Err(Problem::Groups(word.clone(), cell.to_owned()))
            }
            SideColumn::Notes if is_number(cell) => unlike("words"),
            _ => Ok(()),
        }
    }
}

/// What the sampled cells of one column show.
pub(super) struct Column<'a> {
    cells: Vec<&'a str>,
    /// The first row whose cell is filled, and is that of an earlier row.
    repeat: Option<usize>,
    pub(super) is_distinct: bool,
    pub(super) is_whole: bool,
    /// Whole numbers, each one more than the last.
    is_counting: bool,
    is_words: bool,
}

impl<'a> Column<'a> {
    pub(super) fn of(data: &[&'a SampleRow], place: usize) -> Self {
        let cells: Vec<&str> = data.iter().map(|row| row.cell(place)).collect();
        let mut seen = HashSet::new();
        let repeat = cells
            .iter()
            .position(|cell| !cell.is_empty() && !seen.insert(*cell));
        let numbers: Option<Vec<u64>> = cells.iter().map(|cell| cell.parse().ok()).collect();
        let counts = |numbers: Vec<u64>| {
            numbers
                .windows(2)
                .all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
        };
        Self {
            is_distinct: repeat.is_none() && !cells.contains(&""),
            is_whole: numbers.is_some(),
            is_counting: cells.len() > 1 && numbers.is_some_and(counts),
            is_words: cells.iter().any(|cell| is_word(cell))
                && !cells.iter().any(|cell| is_number(cell)),
            repeat,
            cells,
        }
    }

    /// Whether its own cells show that it is no data.
    pub(super) fn names_the_rows(&self) -> bool {
        self.is_distinct && self.cells.len() > 1 && (self.is_words || self.is_counting)
    }

    fn as_index(&self, data: &[&SampleRow]) -> Result<SideColumn, TableError> {
        let first = self.cells[0].to_owned();
        // A last row of totals is left for the check of each row to name.
        let is_numbered = self
            .cells
            .iter()
            .rev()
            .skip(1)
            .chain(&self.cells[..1])
            .all(|cell| is_whole(cell));
        match self.repeat {
            Some(row) => {
                Err(Problem::RepeatedRow(self.cells[row].to_owned()).in_row(data[row].line))
            }
            None => Ok(if is_numbered {
                SideColumn::Numbers(first)
            } else {
                SideColumn::Names(first)
            }),
        }
    }

    /// Words that come again tell something about their rows, such as that some are for training.
    fn as_words(&self, name: &str, data: &[&SampleRow]) -> Result<SideColumn, TableError> {
        let first = self.cells[0];
        match (
            self.repeat,
            self.cells.iter().position(|cell| *cell != first),
        ) {
            _ if is_among(name, NOTE_COLUMNS) => Ok(SideColumn::Notes),
            (None, _) if self.is_distinct => Ok(SideColumn::Names(first.to_owned())),
            (None, _) => Ok(SideColumn::Notes),
            (Some(_), None) => Ok(SideColumn::Constant(first.to_owned())),
            (Some(_), Some(row)) => Err(Problem::Groups(
                first.to_owned(),
                self.cells[row].to_owned(),
            )
            .in_row(data[row].line)),
        }
    }
}

/// The columns before the data and those after it. At least one is left between them.
pub(super) fn find(
    names: Option<&[String]>,
    data: &[&SampleRow],
    width: usize,
    content: Content,
) -> Result<(Vec<SideColumn>, Vec<SideColumn>), TableError> {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    // A table that was saved, loaded and saved again often has two indices.
    for place in 0..width - 1 {
        let (name, column) = (
            names.map(|names| names[place].as_str()),
            Column::of(data, place),
        );
        let shows_itself = column.names_the_rows()
            && match content {
                Content::Losses => column.is_words || data.len() > 2,
                Content::Numbers => column.is_words || data.len() >= TELLING_ROWS,
                Content::Labels => {
                    data.len() >= TELLING_ROWS && !Column::of(data, place + 1).is_distinct
                }
                Content::Named(_) => name.is_none() && column.is_counting && data.len() > 2,
            };
        let is_called_so = |name: &str| {
            let are_names = column.is_distinct
                && column
                    .cells
                    .iter()
                    .all(|cell| is_whole(cell) || is_word(cell));
            (place == 0 && name.is_empty()) || (are_names && names_an_index(name))
        };
        // Columns that are found by name need none set aside.
        let aside = match name.filter(|_| !matches!(content, Content::Named(_))) {
            _ if shows_itself => column.as_index(data),
            Some(name) if is_called_so(name) => column.as_index(data),
            Some(name) if content == Content::Losses && column.is_words => {
                column.as_words(name, data)
            }
            _ => break,
        };
        before.push(aside.map_err(|error| error.in_column(place))?);
    }
    for place in (before.len() + 1..width).rev() {
        let Some(name) = names
            .filter(|_| content == Content::Losses)
            .map(|names| &names[place])
        else {
            break;
        };
        let column = Column::of(data, place);
        if names_an_index(name) && column.is_whole && column.is_distinct {
            after.insert(0, column.as_index(data)?);
            continue;
        }
        // A single word may be a loss that went wrong.
        let has_words =
            column.is_words && column.cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
        if !(has_words
            || (is_among(name, NOTE_COLUMNS) && !column.cells.iter().any(|cell| is_number(cell))))
        {
            break;
        }
        after.insert(
            0,
            column
                .as_words(name, data)
                .map_err(|error| error.in_column(place))?,
        );
    }
    Ok((before, after))
}
