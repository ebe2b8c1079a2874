//! The VALUES of an option: a file, or numbers on the command line.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use pacproof_bounds::Interval;
use pacproof_input::{Content, Matrix, TableError, simplified};

use super::{Failure, files};

/// Numbers, row by row.
pub(super) struct Values<'a> {
    pub(super) argument: &'a Path,
    pub(super) numbers: Vec<Interval>,
    /// The name of each entry of a vector, or of each column of a matrix.
    names: Option<Vec<String>>,
    /// The name of a single column.
    heading: Option<String>,
    /// The words of an opening comment, which is where NumPy writes a header.
    legend: Vec<String>,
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
                heading: None,
                legend: Vec::new(),
            });
        }
        files::read(argument, &[], |mut source| {
            let mut bytes = Vec::new();
            source.read_to_end(&mut bytes).map_err(TableError::from)?;
            // A first 0 is read as an entry. If it is a header from pandas, the length is wrong or
            // the divergence too large.
            let open = || {
                Matrix::new(&bytes[..], Content::Numbers, None).map(Matrix::with_likelier_header)
            };
            let matrix = open()?;
            let (width, header) = (matrix.width(), matrix.names().map(<[String]>::to_vec));
            let numbers: Vec<Interval> = matrix
                .into_rows()?
                .into_iter()
                .flatten()
                .map(enclose_decimal)
                .collect();
            let heading = header
                .as_ref()
                .filter(|_| width == 1)
                .map(|names| names[0].clone());
            let names = if width == 1 {
                row_names(open()?)
            } else {
                header
            };
            Ok(Self {
                argument,
                numbers,
                names,
                heading,
                legend: legend(&bytes),
                width,
            })
        })
    }

    pub(super) fn vector(argument: &'a Path) -> Result<Self, Failure> {
        let values = Self::matrix(argument)?;
        if values.width != 1 && values.width != values.numbers.len() {
            return Err(Failure::NotAVector.in_file(argument));
        }
        Ok(values)
    }

    pub(super) fn variances(argument: &'a Path) -> Result<Self, Failure> {
        const DEVIATIONS: [&str; 7] = [
            "std",
            "sd",
            "stdev",
            "stddev",
            "sigma",
            "scale",
            "standarddeviation",
        ];
        let values = Self::vector(argument)?;
        match values
            .heading
            .as_ref()
            .filter(|it| DEVIATIONS.contains(&&*simplified(it)))
        {
            Some(heading) => Err(Failure::Deviations(heading.clone()).in_file(argument)),
            None => Ok(values),
        }
    }

    /// Requires one number for each of so many things.
    pub(super) fn of_length(self, expected: usize, of: &'static str) -> Result<Self, Failure> {
        let found = self.numbers.len();
        if found == expected {
            return Ok(self);
        }
        let hint = match found == expected + 1 && self.numbers[0] == Interval::ZERO {
            true => "; if the first, 0, is a header from pandas, remove it",
            false => "",
        };
        Err(Failure::Length {
            found,
            expected,
            of,
            hint,
        }
        .in_file(self.argument))
    }

    /// If the entries have names, those decide which entry is which.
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
        let Some(places) = self.places_of(names)?.filter(|_| is_square) else {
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

    /// Where each of `names`, or else each position, stands here. `None` if the order is to stay.
    fn places_of(&self, names: Option<&[String]>) -> Result<Option<Vec<usize>>, Failure> {
        let fits = |names: &[String]| {
            names.len() == self.legend.len() && names.iter().any(|it| self.legend.contains(it))
        };
        let own = self
            .names
            .as_deref()
            .or(names.is_some_and(fits).then_some(&self.legend));
        let Some(own) = own.filter(|&own| Some(own) != names) else {
            return Ok(None);
        };
        // A name that a spreadsheet would run as a formula is written with an apostrophe before it.
        let mut place_of: HashMap<&str, usize> = own
            .iter()
            .map(|name| name.trim_start_matches('\''))
            .zip(0..)
            .collect();
        let find = |name: &String| {
            place_of
                .remove(name.trim_start_matches('\''))
                .ok_or_else(|| Failure::MissingName(name.clone()))
        };
        let by_name = match names {
            Some(names) if names.len() == own.len() => names.iter().map(find).collect(),
            // The lengths are compared elsewhere.
            Some(_) => return Ok(None),
            None => Err(Failure::UnmatchedNames(own[0].clone())),
        };
        let places = by_name.or_else(|failure| places_by_number(own).ok_or(failure));
        places
            .map(Some)
            .map_err(|failure| failure.in_file(self.argument))
    }
}

/// The names by which vectors that come with no data are matched to each other.
pub(super) fn shared_names<'a, 'b: 'a>(
    vectors: impl Iterator<Item = &'a Values<'b>>,
    length: usize,
) -> Option<Vec<String>> {
    let mut names = vectors.filter_map(|values| values.names.as_ref());
    names
        .find(|names| names.len() == length && places_by_number(names).is_none())
        .cloned()
}

/// Where each position stands, if the names are the positions from 0 or from 1, in any order.
fn places_by_number(names: &[String]) -> Option<Vec<usize>> {
    let numbers: Vec<usize> = names
        .iter()
        .map(|name| name.parse().ok())
        .collect::<Option<_>>()?;
    let mut places = Vec::from_iter(0..names.len());
    places.sort_unstable_by_key(|&place| numbers[place]);
    let counts_from = |first: usize| {
        places
            .iter()
            .map(|&place| numbers[place])
            .eq(first..first + names.len())
    };
    (counts_from(0) || counts_from(1)).then_some(places)
}

/// Contains the decimal that was rounded to this float. Zero stays zero, since no mass differs from a tiny one.
fn enclose_decimal(nearest: f64) -> Interval {
    if nearest == 0.0 {
        Interval::ZERO
    } else {
        Interval::around(nearest)
    }
}

fn row_names(matrix: Matrix) -> Option<Vec<String>> {
    let mut names = Vec::new();
    let visited = matrix.for_each_row_of_labels(|name, _| {
        names.push(name.ok_or_else(|| TableError::new("no name"))?.to_owned());
        Ok(())
    });
    visited.ok().map(|()| names)
}

fn legend(bytes: &[u8]) -> Vec<String> {
    let comment = bytes
        .strip_prefix(b"#")
        .unwrap_or_default()
        .split(|&byte| byte == b'\n')
        .next();
    let comment = String::from_utf8_lossy(comment.unwrap_or_default());
    comment
        .replace([',', ';'], " ")
        .split_whitespace()
        .map(str::to_owned)
        .collect()
}
