//! Settles a table's delimiter, header and columns from its first rows. Every later row is held to
//! that, and what has two readings is refused.

mod delimiter;
mod header;
mod sample;
mod side_columns;

use std::collections::HashSet;
use std::ops::Range;

use encoding_rs::Encoding;

use self::header::Parts;
pub(crate) use self::sample::SAMPLE_ROWS;
use self::sample::Sample;
pub(crate) use self::side_columns::SideColumn;
use crate::blocks::Lines;
use crate::cells::Splitter;
use crate::number::DecimalMark;
use crate::{Content, Problem, TableError};

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) content: Content,
    pub(crate) delimiter: u8,
    encoding: &'static Encoding,
    pub(crate) decimal_mark: DecimalMark,
    pub(crate) first_data_line: usize,
    pub(crate) data_columns: Range<usize>,
    /// The columns on either side of the data, each with its place.
    pub(crate) asides: Vec<(usize, SideColumn)>,
    /// One for each column of data.
    pub(crate) names: Option<Vec<String>>,
    /// The line of a row that may be either a header or data.
    pub(crate) doubtful_line: Option<usize>,
}

impl Layout {
    /// `has_header` says whether the first row is a header, if that is known.
    pub(crate) fn detect(
        start: &Lines,
        content: Content,
        has_header: Option<bool>,
    ) -> Result<Self, TableError> {
        let Sample {
            delimiter,
            encoding,
            margin,
            rows,
        } = Sample::of(start, content, has_header)?;
        let Parts {
            names,
            data,
            width,
            doubtful_line,
        } = Parts::of(&rows, content, has_header)?;
        let (before, after) =
            side_columns::find(names.as_deref(), &data, width, content).map_err(|error| {
                TableError {
                    column: error.column.map(|column| column + margin),
                    ..error
                }
            })?;
        let columns = before.len()..width - after.len();
        let names = names.map(|names| names[columns.clone()].to_vec());
        let mut seen = HashSet::new();
        let mut hypotheses = names
            .iter()
            .flatten()
            .filter(|_| content == Content::Losses);
        if let Some(name) = hypotheses.find(|&name| !seen.insert(name)) {
            return Err(Problem::RepeatedColumn(name.clone()).into());
        }
        let may_hide_a_header = has_header.is_none()
            && content == Content::Losses
            && header::may_go_on_into(&data, columns.clone());
        let before = std::iter::repeat_n(SideColumn::Empty, margin)
            .chain(before)
            .enumerate();
        Ok(Self {
            content,
            delimiter,
            encoding,
            decimal_mark: DecimalMark::shown_by(
                data.iter()
                    .flat_map(|row| row.cells.iter().map(String::as_str)),
            ),
            first_data_line: data[0].line,
            data_columns: margin + columns.start..margin + columns.end,
            asides: before.chain((margin + columns.end..).zip(after)).collect(),
            names,
            doubtful_line: doubtful_line.or(may_hide_a_header.then_some(data[0].line)),
        })
    }

    pub(crate) fn width(&self) -> usize {
        self.data_columns.len() + self.asides.len()
    }

    pub(crate) fn splitter(&self) -> Splitter {
        Splitter::new(self.delimiter, self.encoding)
    }
}
