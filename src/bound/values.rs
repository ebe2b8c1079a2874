//! The VALUES of an option: a file, or numbers on the command line.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use pacproof_bounds::Interval;
use pacproof_input::{Block, Content, Matrix, Table};

use super::{Failure, files};

/// Numbers, row by row.
pub(super) struct Values<'a> {
    pub(super) argument: &'a Path,
    pub(super) numbers: Vec<Interval>,
    /// The name of each entry of a vector, or of each column of a matrix.
    pub(super) names: Option<Vec<String>>,
    width: usize,
}

impl<'a> Values<'a> {
    pub(super) fn matrix(argument: &'a Path) -> Result<Self, Failure> {
        let inline: Option<Vec<Interval>> = argument.to_str().and_then(|text| {
            text.split(',')
                .map(|number| number.trim().parse().ok())
                .collect()
        });
        if let Some(numbers) = inline {
            return Ok(Self {
                argument,
                width: numbers.len(),
                numbers,
                names: None,
            });
        }
        files::read(argument, |mut source| {
            let mut bytes = Vec::new();
            source
                .read_to_end(&mut bytes)
                .map_err(|error| error.to_string())?;
            let matrix = Matrix::new(&bytes[..], Content::Numbers, None)?;
            if matrix.is_header_doubtful() && matrix.names().is_none() {
                files::note(
                    argument,
                    "the first row is read as data; if it is a header from pandas, remove it",
                );
            }
            let (width, header) = (matrix.width(), matrix.names().map(<[String]>::to_vec));
            let numbers: Vec<Interval> = matrix
                .into_rows()?
                .into_iter()
                .flatten()
                .map(enclose_decimal)
                .collect();
            let names = if width == 1 {
                row_names(&bytes).filter(|names| names.len() == numbers.len())
            } else {
                header
            };
            Ok(Self {
                argument,
                numbers,
                names,
                width,
            })
        })
    }

    pub(super) fn vector(argument: &'a Path) -> Result<Self, Failure> {
        let values = Self::matrix(argument)?;
        if values.width != 1 && values.width != values.numbers.len() {
            return Err(files::about(
                argument,
                "expected one row or one column of numbers",
            ));
        }
        Ok(values)
    }

    /// If the vector has these names too, they decide which entry is which.
    pub(super) fn in_order_of(self, names: Option<&[String]>) -> Result<Self, Failure> {
        let Some(places) = self.places_of(names)? else {
            return Ok(self);
        };
        Ok(Self {
            numbers: places
                .into_iter()
                .map(|place| self.numbers[place])
                .collect(),
            names: None,
            ..self
        })
    }

    /// The same for a square matrix, whose rows are in the order of its columns.
    pub(super) fn square_in_order_of(self, names: Option<&[String]>) -> Result<Self, Failure> {
        let is_square = self.width * self.width == self.numbers.len();
        let Some(places) = self.places_of(names.filter(|_| is_square))? else {
            return Ok(self);
        };
        let entries = places
            .iter()
            .flat_map(|row| places.iter().map(move |column| row * self.width + column));
        Ok(Self {
            numbers: entries.map(|place| self.numbers[place]).collect(),
            names: None,
            ..self
        })
    }

    /// Where each name stands among these values' own. `None` if the order is to stay, or the lengths differ.
    fn places_of(&self, names: Option<&[String]>) -> Result<Option<Vec<usize>>, Failure> {
        let Some((names, own)) = names.zip(self.names.as_deref()) else {
            return Ok(None);
        };
        if names.len() != own.len() || names == own {
            return Ok(None);
        }
        // A name that a spreadsheet would run as a formula is written with an apostrophe before it.
        let mut place_of: HashMap<&str, usize> = own
            .iter()
            .map(|name| name.trim_start_matches('\''))
            .zip(0..)
            .collect();
        let places: Vec<Option<usize>> = names
            .iter()
            .map(|name| place_of.remove(name.trim_start_matches('\'')))
            .collect();
        let Some(missing) = places.iter().position(Option::is_none) else {
            return Ok(places.into_iter().collect());
        };
        // Rows numbered from 1 share names with columns numbered from 0, but only by chance.
        let is_numbered = |names: &[String]| {
            names
                .iter()
                .zip(1usize..)
                .all(|(name, number)| name.parse() == Ok(number))
        };
        let is_in_order = places
            .iter()
            .enumerate()
            .all(|(index, place)| place.is_none_or(|place| place == index));
        if is_in_order || is_numbered(own) || is_numbered(names) {
            return Ok(None);
        }
        let problem = format!(
            "its names are in another order, but it has no {:?}; make the names agree",
            names[missing]
        );
        Err(files::about(self.argument, problem))
    }
}

/// Contains the decimal that was rounded to this float. Zero stays zero, since no mass differs from a tiny one.
fn enclose_decimal(nearest: f64) -> Interval {
    if nearest == 0.0 {
        Interval::ZERO
    } else {
        Interval::around(nearest)
    }
}

/// The first cell of each row, if the table has a column before its numbers.
fn row_names(bytes: &[u8]) -> Option<Vec<String>> {
    let table = Table::new(bytes, Content::Named(&[]), None)
        .ok()
        .filter(|table| table.width() == 2)?;
    let first_cells = |block: &Block| {
        let mut names = Vec::new();
        let visited = block.for_each_row(|row| {
            names.push(row.cell(0).to_owned());
            Ok(())
        });
        visited.map(|()| names)
    };
    let mut names = Vec::new();
    table
        .process(first_cells, |block| block.map(|block| names.extend(block)))
        .ok()?;
    Some(names)
}
