//! Which column of a `--batch` table, or which option, gives each figure.

use std::path::Path;
use std::str::FromStr;

use pacproof_bounds::{Delta, Kl, Risk, SampleSize, Summary};
use pacproof_input::{Row, Table, TableError};

use super::summary::{implied_divergence, with_monte_carlo};
use super::{Arguments, Failure, files};

/// The columns, in the order of a table without a header.
pub(super) const NAMES: [&str; 6] = ["risk", "kl", "samples", "delta", "mcsamples", "mcdelta"];
/// How pandas, R and NumPy write a missing value.
const MISSING: [&str; 3] = ["", "NA", "nan"];

/// Where one figure comes from.
#[derive(Clone, Copy)]
enum Source<Value> {
    Column(usize),
    Option(Value),
}

impl<Value: FromStr<Err: ToString> + Copy> Source<Value> {
    fn find(
        name: &str,
        column: Option<usize>,
        option: Option<Value>,
    ) -> Result<Option<Self>, String> {
        match (column, option) {
            (Some(_), Some(_)) => Err(format!(
                "the table has a column for --{name}; give only one of the two"
            )),
            _ => Ok(column.map(Self::Column).or(option.map(Self::Option))),
        }
    }

    fn read(self, row: &Row) -> Result<Value, TableError> {
        match self {
            Self::Column(column) => row.parse(column),
            Self::Option(value) => Ok(value),
        }
    }

    /// `None` for a missing value, since only some rows may be estimates.
    fn read_optional(source: Option<Self>, row: &Row) -> Result<Option<Value>, TableError> {
        let is_filled = |source: &Self| !matches!(*source, Self::Column(column) if MISSING.contains(&row.cell(column)));
        source
            .filter(is_filled)
            .map(|source| source.read(row))
            .transpose()
    }
}

pub(super) struct Columns {
    risk: Source<Risk>,
    kl: Source<Kl>,
    samples: Source<SampleSize>,
    delta: Source<Delta>,
    mc_samples: Option<Source<SampleSize>>,
    mc_delta: Option<Source<Delta>>,
    /// Those in use with a name such as `delta (%)`.
    in_percent: Vec<usize>,
}

impl Columns {
    pub(super) fn find(path: &Path, table: &Table, arguments: &Arguments) -> Result<Self, Failure> {
        let (places, header) = (places(table)?, table.names().unwrap_or_default());
        let [risk, kl, samples, delta, mc_samples, mc_delta] = places;
        let missing = |name: &str| {
            format!(
                "there is no column called `{name}`; the header has {}",
                listed(header)
            )
        };
        let kl = Source::find("kl", kl, arguments.kl)?
            .or(implied_divergence(arguments).map(Source::Option));
        let (used, unused): (Vec<usize>, Vec<usize>) =
            (0..header.len()).partition(|&column| places.contains(&Some(column)));
        let columns = Self {
            risk: Source::find("risk", risk, None)?.ok_or_else(|| missing("risk"))?,
            kl: kl.ok_or_else(|| missing("kl"))?,
            samples: Source::find("samples", samples, arguments.samples)?
                .ok_or_else(|| missing("samples"))?,
            delta: Source::find("delta", delta, arguments.delta)?
                .ok_or_else(|| missing("delta"))?,
            mc_samples: Source::find("mc-samples", mc_samples, arguments.mc_samples)?,
            mc_delta: Source::find("mc-delta", mc_delta, arguments.mc_delta)?,
            in_percent: used
                .into_iter()
                .filter(|&column| header[column].contains('%'))
                .collect(),
        };
        // A misspelt correction that passed in silence would leave the certificates too low.
        let unused: Vec<String> = unused
            .into_iter()
            .map(|column| header[column].clone())
            .filter(|name| !name.is_empty())
            .collect();
        match unused.len() {
            0 => {}
            1 => files::note(
                path,
                format!("the column {} plays no part in the bounds", listed(&unused)),
            ),
            _ => files::note(
                path,
                format!("the columns {} play no part in the bounds", listed(&unused)),
            ),
        }
        Ok(columns)
    }

    pub(super) fn summary(&self, row: &Row, arguments: &Arguments) -> Result<Summary, TableError> {
        let lacks_sign = |cell: &str| !cell.ends_with('%') && !MISSING.contains(&cell);
        if let Some(&column) = self
            .in_percent
            .iter()
            .find(|&&column| lacks_sign(row.cell(column)))
        {
            let doubt =
                "the header has a percent sign but this cell has none, so it has two readings";
            return Err(
                TableError::new(format!("{doubt}; write 5% or, under a plain name, 0.05"))
                    .in_column(column),
            );
        }
        let (risk, kl) = (
            self.risk.read(row)?,
            arguments
                .in_nats(self.kl.read(row)?)
                .map_err(TableError::new)?,
        );
        let summary = Summary::new(risk, kl, self.samples.read(row)?, self.delta.read(row)?);
        let (draws, spent) = (
            Source::read_optional(self.mc_samples, row)?,
            Source::read_optional(self.mc_delta, row)?,
        );
        with_monte_carlo(summary, draws, spent).map_err(TableError::new)
    }
}

/// Names in quotes, as `"a", "b" and "c"`.
fn listed(names: &[String]) -> String {
    let quoted: Vec<String> = names.iter().map(|name| format!("{name:?}")).collect();
    match &quoted[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => quoted.concat(),
    }
}

/// The column of each of [`NAMES`].
fn places(table: &Table) -> Result<[Option<usize>; 6], Failure> {
    let width = table.width();
    if table.names().is_none() && ![4, 6].contains(&width) {
        let expected = "without a header, the columns must be risk, kl, samples, delta, and perhaps mc_samples, mc_delta";
        return Err(format!("{expected}; but there are {width}").into());
    }
    let mut places = [None; 6];
    for (index, name) in NAMES.into_iter().enumerate() {
        places[index] = if table.names().is_some() {
            table.column(&[name])?
        } else {
            (index < width).then_some(index)
        };
    }
    Ok(places)
}
