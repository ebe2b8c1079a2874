//! Priors and posteriors, from files or from numbers on the command line.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use pacproof_bounds::{Distribution, Error, Gaussian, Interval};
use pacproof_input::{Block, Content, Matrix, Table};

use super::{Arguments, Failure, files};

/// Numbers in the order given, with their names if they have any.
struct Values {
    numbers: Vec<Interval>,
    names: Option<Vec<String>>,
    is_vector: bool,
}

impl Values {
    fn read(argument: &Path) -> Result<Self, Failure> {
        let inline =
            argument.to_str().and_then(|text| text.split(',').map(|number| number.trim().parse().ok()).collect());
        if let Some(numbers) = inline {
            return Ok(Self { numbers, names: None, is_vector: true });
        }
        files::read(argument, |mut source| {
            let mut bytes = Vec::new();
            source.read_to_end(&mut bytes).map_err(|error| error.to_string())?;
            let matrix = Matrix::new(&bytes[..], Content::Numbers, None)?;
            let (width, header) = (matrix.width(), matrix.names().map(<[String]>::to_vec));
            let mut numbers = Vec::new();
            matrix.for_each_row(|row| {
                numbers.extend(row.to_vec().into_iter().map(enclose_decimal));
                Ok(())
            })?;
            Ok(Self {
                is_vector: width == 1 || width == numbers.len(),
                names: if width == 1 { row_names(&bytes) } else { header },
                numbers,
            })
        })
    }

    fn vector(argument: &Path) -> Result<Self, Failure> {
        let values = Self::read(argument)?;
        if values.is_vector {
            Ok(values)
        } else {
            Err(files::about(argument, "expected one row or one column of numbers"))
        }
    }
}

/// Contains the decimal that was rounded to this float. Zero stays zero, since no mass differs from a tiny one.
fn enclose_decimal(nearest: f64) -> Interval {
    if nearest == 0.0 { Interval::ZERO } else { Interval::new(nearest.next_down(), nearest.next_up()) }
}

/// The first cell of each row, if the table has a column before its numbers.
fn row_names(bytes: &[u8]) -> Option<Vec<String>> {
    let table = Table::new(bytes, Content::Named(&[]), None).ok().filter(|table| table.width() == 2)?;
    let first_cells = |block: &Block| {
        let mut names = Vec::new();
        let visited = block.for_each_row(|row| {
            names.push(row.cells()[0].to_string());
            Ok(())
        });
        visited.map(|()| names)
    };
    let mut names = Vec::new();
    table.process(first_cells, |block| block.map(|block| names.extend(block))).ok()?;
    Some(names)
}

/// A distribution on hypotheses. If the file has the same `names` in another order, they decide which is which.
pub(super) fn finite(
    argument: &Path,
    names: Option<&[String]>,
    arguments: &Arguments,
) -> Result<Distribution, Failure> {
    let Values { mut numbers, names: own_names, .. } = Values::vector(argument)?;
    if let (Some(names), Some(own_names)) = (names, own_names) {
        let mut named: HashMap<String, Interval> = own_names.into_iter().zip(numbers.iter().copied()).collect();
        let matched: Vec<Interval> = names.iter().filter_map(|name| named.remove(name)).collect();
        if matched.len() == numbers.len() {
            numbers = matched;
        }
    }
    let distribution = if arguments.normalize { Distribution::normalized(numbers) } else { Distribution::new(numbers) };
    distribution.map_err(|error| match error {
        Error::NotNormalized { .. } => files::about(argument, format!("{error}; pass --normalize if they are weights")),
        _ => files::about(argument, error),
    })
}

/// The Gaussian posterior and prior, if any of their parameters is given. One number stands for every coordinate.
pub(super) fn gaussians(
    arguments: &Arguments,
    known_dimension: Option<usize>,
) -> Result<Option<[Gaussian; 2]>, Failure> {
    let read =
        |mean: &Option<PathBuf>, variance: &Option<PathBuf>, covariance: &Option<PathBuf>| -> Result<_, Failure> {
            let vector = |argument: &Option<PathBuf>| argument.as_deref().map(Values::vector).transpose();
            let parts = [vector(mean)?, vector(variance)?, covariance.as_deref().map(Values::read).transpose()?];
            Ok(parts.map(|values| values.map(|values| values.numbers)))
        };
    let posterior = read(&arguments.posterior_mean, &arguments.posterior_variance, &arguments.posterior_covariance)?;
    let prior = read(&arguments.prior_mean, &arguments.prior_variance, &arguments.prior_covariance)?;
    let lengths = [&posterior, &prior].into_iter().flat_map(|parts| {
        let [mean, variances, covariance] = parts.each_ref().map(|part| part.as_ref().map(Vec::len));
        [mean, variances, covariance.map(usize::isqrt)]
    });
    let Some(longest) = lengths.flatten().max() else { return Ok(None) };
    if posterior.iter().all(Option::is_none) {
        return Err("a Gaussian prior needs a posterior: give --posterior-mean".into());
    }
    let dimension = known_dimension.unwrap_or(longest);

    let build = |role: &str, [mean, variances, covariance]: [Option<Vec<Interval>>; 3]| {
        let spread = |values: Option<Vec<Interval>>, default: Interval| match values.unwrap_or(vec![default]) {
            values if values.len() == 1 => Ok(vec![values[0]; dimension]),
            values if values.len() == dimension => Ok(values),
            values => Err(format!("the {role}: expected {dimension} coordinates, but found {}", values.len())),
        };
        let gaussian = match covariance {
            Some(covariance) => Gaussian::full(spread(mean, Interval::ZERO)?, covariance),
            None => Gaussian::diagonal(spread(mean, Interval::ZERO)?, spread(variances, Interval::ONE)?),
        };
        gaussian.map_err(|error| format!("the {role}: {error}"))
    };
    Ok(Some([build("posterior", posterior)?, build("prior", prior)?]))
}
