//! Certificates for each row of a table, streamed.

use std::path::Path;

use pacproof_bounds::{Bound, Settings, Summary};
use pacproof_input::{Block, Content, Table, TableError};

use super::columns::{self, Columns};
use super::machine::{csv_cell, push_number};
use super::{Arguments, Failure, Format, files, print, text};

/// Ends output that an error cut short. The quote is left open, so that CSV and JSON readers fail on it.
const INCOMPLETE: &[u8] = b"\n\"INCOMPLETE: an error stopped the run here\n";
/// The width of the row numbers in text.
const ROW_WIDTH: usize = 7;

pub(super) fn run(path: &Path, arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    if arguments.keep_columns && arguments.format != Format::Csv {
        return Err("--keep-columns needs --format csv".into());
    }
    let bounds = arguments.bounds_or(Bound::FROM_SUMMARY);
    files::read(path, |source| {
        let table = Table::new(source, Content::Named(&columns::NAMES), arguments.header)?;
        Batch {
            columns: Columns::find(path, &table, arguments)?,
            arguments,
            settings,
            bounds,
        }
        .print(table)
    })
}

struct Batch<'a> {
    columns: Columns,
    arguments: &'a Arguments,
    settings: &'a Settings,
    bounds: Vec<Bound>,
}

impl Batch<'_> {
    fn print(&self, table: Table) -> Result<(), Failure> {
        // Nothing is printed until the first rows have been accepted.
        let mut unprinted_opening = Some(self.opening(&table));
        let print_rows = |rows: Result<Vec<u8>, Failure>| {
            let rows = rows?;
            match unprinted_opening.take_if(|_| !rows.is_empty()) {
                Some(opening) => print(
                    &[
                        opening.as_bytes(),
                        rows.strip_prefix(b",\n").unwrap_or(&rows),
                    ]
                    .concat(),
                ),
                None => print(&rows),
            }
        };
        let result = table.process(|block| self.render(block), print_rows);
        if result.is_err() && unprinted_opening.is_none() {
            // The first error is the one to report.
            print(INCOMPLETE).ok();
        }
        result?;
        match self.arguments.format {
            Format::Json => print(b"\n]}\n"),
            Format::Text => print(text::choosing_note(&self.bounds).as_bytes()),
            Format::Csv => Ok(()),
        }
    }

    fn opening(&self, table: &Table) -> String {
        let names = self.bounds.iter().map(|bound| bound.name());
        match self.arguments.format {
            Format::Json => "{\"format\": 1, \"results\": [\n".to_owned(),
            Format::Text => {
                let headings = names.map(|name| format!("  {name:>0$}", text::FIXED_WIDTH));
                format!("{:>ROW_WIDTH$}{}\n", "row", headings.collect::<String>())
            }
            Format::Csv => {
                let own_name = |column: usize| {
                    table.names().map_or_else(
                        || columns::NAMES[column].replace("mc", "mc_"),
                        |names| csv_cell(&names[column]),
                    )
                };
                let kept = (0..table.width())
                    .filter(|_| self.arguments.keep_columns)
                    .map(own_name);
                kept.chain(names.map(str::to_owned))
                    .collect::<Vec<_>>()
                    .join(",")
                    + "\n"
            }
        }
    }

    /// The output for some rows. Each JSON row starts with the separator from the one before.
    fn render(&self, block: &Block) -> Result<Vec<u8>, Failure> {
        let (mut summaries, mut labels) = (Vec::new(), Vec::new());
        block.for_each_row(|row| {
            let summary = self.columns.summary(&row, self.arguments)?;
            self.bounds
                .iter()
                .try_for_each(|&bound| summary.check(bound))
                .map_err(TableError::new)?;
            summaries.push(summary);
            if self.arguments.keep_columns {
                labels.push(
                    row.cells()
                        .map(|cell| csv_cell(cell) + ",")
                        .collect::<String>(),
                );
            } else if self.arguments.format == Format::Text {
                labels.push(format!("{:>ROW_WIDTH$}", row.line()));
            }
            Ok(())
        })?;
        let values = Summary::values(&summaries, &self.bounds, self.settings)?;

        let format = self.arguments.format;
        let prefix = |(index, bound): (usize, &Bound)| match (format, index) {
            (Format::Json, 0) => format!(",\n{{\"bounds\": {{\"{bound}\": "),
            (Format::Json, _) => format!(", \"{bound}\": "),
            (Format::Csv, _) => ",".repeat(index.min(1)),
            (Format::Text, _) => {
                " ".repeat(2 + bound.name().len().saturating_sub(text::FIXED_WIDTH))
            }
        };
        let prefixes: Vec<String> = self.bounds.iter().enumerate().map(prefix).collect();
        let mut out = Vec::with_capacity(
            summaries.len()
                * prefixes
                    .iter()
                    .map(|prefix| prefix.len() + 24)
                    .sum::<usize>(),
        );
        for (index, values) in values.chunks(self.bounds.len()).enumerate() {
            out.extend_from_slice(labels.get(index).map_or(b"", |label| label.as_bytes()));
            for (prefix, &value) in prefixes.iter().zip(values) {
                out.extend_from_slice(prefix.as_bytes());
                if format == Format::Text {
                    text::push_fixed(&mut out, value)
                } else {
                    push_number(&mut out, value)
                }
            }
            out.extend_from_slice(if format == Format::Json { b"}}" } else { b"\n" });
        }
        Ok(out)
    }
}
