//! Certificates for each row of a table, streamed.

use std::path::Path;

use pacproof_bounds::{Bound, Correction, Settings, Summary};
use pacproof_input::{Block, Content, Table, TableError};

use super::columns::{self, Columns};
use super::json_csv::{self, csv_cell, push_number};
use super::{Arguments, Failure, Format, files, print, text};
use crate::interruption;

/// Ends output that an error cut short. The quote is left open, so that CSV and JSON readers fail on it.
const INCOMPLETE: &[u8] = b"\n\"INCOMPLETE: an error stopped the run here\n";
const INTERRUPTED: &[u8] = b"\n\"INCOMPLETE: the run was interrupted here\n";
/// The width of the row numbers in text.
const ROW_WIDTH: usize = 7;
const COMPARISON: &str = "  | for comparison only:";

pub(super) fn run(path: &Path, arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    if arguments.keep_columns && arguments.format != Format::Csv {
        return Err(Failure::Options("--keep-columns needs --format csv"));
    }
    let bounds = arguments.bounds_or(Bound::FROM_SUMMARY);
    let headline = bounds
        .iter()
        .position(|&bound| Some(bound) == arguments.headline());
    let certify = |source| {
        let table = Table::new(source, Content::Named(&columns::NAMES), arguments.header)?;
        let columns = Columns::find(&table, arguments)?;
        Batch {
            columns,
            arguments,
            settings,
            bounds,
            headline,
        }
        .print(table)
    };
    interruption::ending_with(INTERRUPTED, || files::read_main(path, &[], certify))
}

struct Batch<'a> {
    columns: Columns,
    arguments: &'a Arguments,
    settings: &'a Settings,
    bounds: Vec<Bound>,
    /// Its place among `bounds`.
    headline: Option<usize>,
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
            Format::Text => {
                let theorems = self.bounds.iter().map(|bound| bound.theorem());
                let notes = text::choosing_note(&self.bounds, self.arguments.headline())
                    + &text::theorems(theorems, &self.corrections());
                print(notes.as_bytes())
            }
            Format::Csv => Ok(()),
        }
    }

    /// Those that any row may have.
    fn corrections(&self) -> Vec<Correction> {
        let monte_carlo = self
            .columns
            .has_monte_carlo()
            .then_some(Correction::MonteCarlo);
        Vec::from_iter(self.settings.correction().into_iter().chain(monte_carlo))
    }

    fn opening(&self, table: &Table) -> String {
        let headline = self.arguments.headline();
        match self.arguments.format {
            Format::Json => {
                let fields = json_csv::preamble(&self.bounds, headline).into_iter();
                let fields =
                    fields.chain(json_csv::batch_theorems(&self.bounds, &self.corrections()));
                let fields = fields.map(|(key, value)| format!("\"{key}\": {value}, "));
                format!("{{{}\"results\": [\n", fields.collect::<String>())
            }
            Format::Text => {
                let heading = |(_, bound): (usize, Option<Bound>)| match bound {
                    Some(bound) => format!("  {bound:>0$}", text::FIXED_WIDTH),
                    None => format!("  certificate{COMPARISON}"),
                };
                let headings = self.figures().map(heading).collect::<String>();
                format!("{:>ROW_WIDTH$}{headings}\n", "row")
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
                kept.chain([json_csv::csv_header(&self.bounds, headline)])
                    .collect::<Vec<_>>()
                    .join(",")
                    + "\n"
            }
        }
    }

    /// The figures of a row: the place of each among `bounds`, and its bound unless it is the headline.
    fn figures(&self) -> impl Iterator<Item = (usize, Option<Bound>)> {
        let headline = self.headline.map(|place| (place, None));
        headline
            .into_iter()
            .chain(self.bounds.iter().copied().map(Some).enumerate())
    }

    /// What stands before a figure.
    fn prefix(&self, place: usize, bound: Option<Bound>) -> String {
        let padding = |bound: Bound| 2 + bound.name().len().saturating_sub(text::FIXED_WIDTH);
        match (
            self.arguments.format,
            bound,
            place,
            self.arguments.headline(),
        ) {
            (Format::Json, None, ..) => ",\n{\"certificate\": ".to_owned(),
            (Format::Json, Some(bound), 0, None) => format!(",\n{{\"bounds\": {{\"{bound}\": "),
            (Format::Json, Some(bound), 0, Some(_)) => format!(", \"bounds\": {{\"{bound}\": "),
            (Format::Json, Some(bound), ..) => format!(", \"{bound}\": "),
            (Format::Csv, None, ..) | (Format::Csv, _, 0, None) => String::new(),
            (Format::Csv, _, 0, Some(headline)) => format!(",{headline},,"),
            (Format::Csv, ..) => ",".to_owned(),
            (Format::Text, None, ..) => "  ".to_owned(),
            (Format::Text, Some(bound), 0, Some(_)) => {
                format!("{:<1$}", "  |", COMPARISON.len() + padding(bound))
            }
            (Format::Text, Some(bound), ..) => " ".repeat(padding(bound)),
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
        let prefixed = |(place, bound)| (place, self.prefix(place, bound));
        let figures: Vec<(usize, String)> = self.figures().map(prefixed).collect();
        let row_length: usize = figures.iter().map(|(_, prefix)| prefix.len() + 24).sum();
        let mut out = Vec::with_capacity(summaries.len() * row_length);
        for (index, values) in values.chunks(self.bounds.len()).enumerate() {
            out.extend_from_slice(labels.get(index).map_or(b"", |label| label.as_bytes()));
            for (place, prefix) in &figures {
                let value = values[*place];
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
