//! Certificates for each row of a table, streamed.

use std::path::Path;
use std::str::FromStr;

use pacproof_bounds::{Bound, Delta, Kl, Risk, SampleSize, Settings, Summary};
use pacproof_input::{Block, Content, Row, Table, TableError};

use super::machine::{csv_cell, push_number};
use super::summary::{implied_divergence, with_monte_carlo};
use super::{Arguments, Failure, Format, files, print, text};
use crate::terminal;

/// The columns, in the order of a table without a header.
const COLUMNS: [&str; 6] = ["risk", "kl", "samples", "delta", "mcsamples", "mcdelta"];

pub(super) fn run(path: &Path, arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    if arguments.keep_columns && arguments.format != Format::Csv {
        return Err("--keep-columns needs --format csv".into());
    }
    let bounds = arguments.bounds_or(Bound::FROM_SUMMARY);
    files::read(path, |source| {
        let table = Table::new(source, Content::Named(&COLUMNS), arguments.header)?;
        let batch = Batch { columns: Columns::find(&table, arguments)?, arguments, settings, bounds };
        // Nothing is printed until the first rows have been accepted.
        let mut opening = Some(batch.opening(&table));
        table.process(
            |block| batch.render(block),
            |rows| match (rows?, opening.take()) {
                (rows, unused) if rows.is_empty() => {
                    opening = unused;
                    Ok(())
                }
                (rows, Some(opening)) => {
                    print(&[opening.as_bytes(), rows.strip_prefix(b",\n").unwrap_or(&rows)].concat())
                }
                (rows, None) => print(&rows),
            },
        )?;
        match arguments.format {
            Format::Json => print(b"\n]}\n"),
            Format::Text => print(text::choosing_note(&batch.bounds).as_bytes()),
            Format::Csv => Ok(()),
        }
    })
}

/// Where one figure comes from.
#[derive(Clone, Copy)]
enum Source<Value> {
    Column(usize),
    Option(Value),
}

impl<Value: FromStr<Err: ToString> + Copy> Source<Value> {
    fn find(name: &str, column: Option<usize>, option: Option<Value>) -> Result<Option<Self>, String> {
        match (column, option) {
            (Some(_), Some(_)) => Err(format!("the table has a column for --{name}; give only one of the two")),
            _ => Ok(column.map(Self::Column).or(option.map(Self::Option))),
        }
    }

    fn read(self, row: &Row) -> Result<Value, TableError> {
        match self {
            Self::Column(column) => row.parse(column),
            Self::Option(value) => Ok(value),
        }
    }

    /// `None` for an empty cell, since only some rows may be estimates.
    fn read_optional(source: Option<Self>, row: &Row) -> Result<Option<Value>, TableError> {
        let is_filled = |source: &Self| !matches!(*source, Self::Column(column) if row.cells()[column].is_empty());
        source.filter(is_filled).map(|source| source.read(row)).transpose()
    }
}

struct Columns {
    risk: Source<Risk>,
    kl: Source<Kl>,
    samples: Source<SampleSize>,
    delta: Source<Delta>,
    mc_samples: Option<Source<SampleSize>>,
    mc_delta: Option<Source<Delta>>,
}

impl Columns {
    fn find(table: &Table, arguments: &Arguments) -> Result<Self, Failure> {
        let mut places = [None; 6];
        for (index, name) in COLUMNS.into_iter().enumerate() {
            places[index] =
                if table.names().is_some() { table.column(&[name])? } else { (index < table.width()).then_some(index) };
        }
        if table.names().is_none() && ![4, 6].contains(&table.width()) {
            let expected =
                "without a header, the columns must be risk, kl, samples, delta, and perhaps mc_samples, mc_delta";
            return Err(format!("{expected}; but there are {}", table.width()).into());
        }
        let missing = |name: &str| {
            format!("there is no column called `{name}`; the header has {:?}", table.names().unwrap_or_default())
        };
        let kl = Source::find("kl", places[1], arguments.kl)?.or(implied_divergence(arguments).map(Source::Option));
        let columns = Self {
            risk: Source::find("risk", places[0], None)?.ok_or_else(|| missing("risk"))?,
            kl: kl.ok_or_else(|| missing("kl"))?,
            samples: Source::find("samples", places[2], arguments.samples)?.ok_or_else(|| missing("samples"))?,
            delta: Source::find("delta", places[3], arguments.delta)?.ok_or_else(|| missing("delta"))?,
            mc_samples: Source::find("mc-samples", places[4], arguments.mc_samples)?,
            mc_delta: Source::find("mc-delta", places[5], arguments.mc_delta)?,
        };
        // A misspelt correction that passed in silence would leave the certificates too low.
        let names = table.names().unwrap_or_default().iter().enumerate();
        let unused: Vec<_> = names
            .filter(|(column, name)| !places.contains(&Some(*column)) && !name.is_empty())
            .map(|(_, name)| name)
            .collect();
        if !unused.is_empty() {
            terminal::tell(&format!("note: these columns play no part in the bounds: {unused:?}\n"));
        }
        Ok(columns)
    }
}

struct Batch<'a> {
    columns: Columns,
    arguments: &'a Arguments,
    settings: &'a Settings,
    bounds: Vec<Bound>,
}

impl Batch<'_> {
    fn opening(&self, table: &Table) -> String {
        let names = self.bounds.iter().map(|bound| bound.name());
        match self.arguments.format {
            Format::Json => "{\"format\": 1, \"results\": [\n".to_owned(),
            Format::Text => {
                names.map(|name| format!("{name:>0$}", text::FIXED_WIDTH)).collect::<Vec<_>>().join("  ") + "\n"
            }
            Format::Csv => {
                let own_name = |column: usize| {
                    table.names().map_or_else(|| COLUMNS[column].replace("mc", "mc_"), |names| csv_cell(&names[column]))
                };
                let kept = (0..table.width()).filter(|_| self.arguments.keep_columns).map(own_name);
                kept.chain(names.map(str::to_owned)).collect::<Vec<_>>().join(",") + "\n"
            }
        }
    }

    fn summary(&self, row: &Row) -> Result<Summary, TableError> {
        let Columns { risk, kl, samples, delta, mc_samples, mc_delta } = self.columns;
        let (risk, kl) = (risk.read(row)?, self.arguments.in_nats(kl.read(row)?).map_err(TableError::new)?);
        let summary = Summary::new(risk, kl, samples.read(row)?, delta.read(row)?);
        let (draws, spent) = (Source::read_optional(mc_samples, row)?, Source::read_optional(mc_delta, row)?);
        let summary = with_monte_carlo(summary, draws, spent).map_err(TableError::new)?;
        self.bounds.iter().try_for_each(|&bound| summary.check(bound)).map_err(TableError::new)?;
        Ok(summary)
    }

    /// The output for some rows. Each JSON row starts with the separator from the one before.
    fn render(&self, block: &Block) -> Result<Vec<u8>, Failure> {
        let (mut summaries, mut kept) = (Vec::new(), Vec::new());
        block.for_each_row(|row| {
            summaries.push(self.summary(&row)?);
            if self.arguments.keep_columns {
                kept.push(row.cells().iter().map(|cell| csv_cell(cell) + ",").collect::<String>());
            }
            Ok(())
        })?;
        let values = Summary::values(&summaries, &self.bounds, self.settings)?;

        let format = self.arguments.format;
        let prefix = |(index, bound): (usize, &Bound)| match (format, index) {
            (Format::Json, 0) => format!(",\n{{\"bounds\": {{\"{bound}\": "),
            (Format::Json, _) => format!(", \"{bound}\": "),
            (Format::Csv, _) => ",".repeat(index.min(1)),
            (Format::Text, _) => " ".repeat(2 * index.min(1) + bound.name().len().saturating_sub(text::FIXED_WIDTH)),
        };
        let prefixes: Vec<String> = self.bounds.iter().enumerate().map(prefix).collect();
        let mut out =
            Vec::with_capacity(summaries.len() * prefixes.iter().map(|prefix| prefix.len() + 24).sum::<usize>());
        for (index, values) in values.chunks(self.bounds.len()).enumerate() {
            out.extend_from_slice(kept.get(index).map_or(b"", |cells| cells.as_bytes()));
            for (prefix, &value) in prefixes.iter().zip(values) {
                out.extend_from_slice(prefix.as_bytes());
                if format == Format::Text { text::push_fixed(&mut out, value) } else { push_number(&mut out, value) }
            }
            out.extend_from_slice(if format == Format::Json { b"}}" } else { b"\n" });
        }
        Ok(out)
    }
}
