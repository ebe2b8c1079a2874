//! Finds a row of means below the losses, whatever it is called.

use std::collections::VecDeque;

use crate::{Numbers, Problem, TableError};

/// A few columns tell as well as all, and cost no time.
const COLUMNS: usize = 8;
/// The means may be followed by deviations and the like.
const LAST_ROWS: usize = 3;
const FEWEST_EXAMPLES: f64 = 4.0;
/// About how often an example lies as near to the means by chance.
const CHANCE: f64 = 1e-4;

/// The last rows of a matrix, and the moments of those before them.
#[derive(Default)]
pub(crate) struct Totals {
    last: VecDeque<(usize, [f64; COLUMNS])>,
    count: f64,
    sums: [f64; COLUMNS],
    squares: [f64; COLUMNS],
}

impl Totals {
    pub(crate) fn push(&mut self, line: usize, row: Numbers) {
        let value = |column: usize| match row {
            Numbers::Flags(flags) => flags.get(column).map_or(0.0, |&flag| flag.into()),
            Numbers::Floats(floats) => floats.get(column).copied().unwrap_or(0.0),
        };
        self.last.push_back((line, std::array::from_fn(value)));
        if self.last.len() > LAST_ROWS {
            self.advance();
        }
    }

    pub(crate) fn refuse_means(mut self) -> Result<(), TableError> {
        while let Some((line, row)) = self.last.front() {
            if self.count >= FEWEST_EXAMPLES && self.has_as_means(row) {
                return Err(Problem::Summary.in_row(*line));
            }
            self.advance();
        }
        Ok(())
    }

    fn advance(&mut self) {
        let Some((_, row)) = self.last.pop_front() else {
            return;
        };
        self.count += 1.0;
        for (column, value) in row.into_iter().enumerate() {
            self.sums[column] += value;
            self.squares[column] += value * value;
        }
    }

    fn has_as_means(&self, row: &[f64; COLUMNS]) -> bool {
        let mean = |column: usize| self.sums[column] / self.count;
        let distance = |column: usize| (row[column] - mean(column)).abs();
        let is_among_steps = |step: f64| {
            row.iter()
                .all(|value| ((value / step).round() * step - value).abs() < 1e-9)
        };
        if self.sums == self.squares {
            // Below losses of 0 and 1, means stand out even when they are rounded to two places.
            return !is_among_steps(1.0) && (0..COLUMNS).all(|column| distance(column) < 0.0051);
        }
        let deviation = |column: usize| {
            (self.squares[column] / self.count - mean(column).powi(2))
                .max(0.0)
                .sqrt()
        };
        let varying = (0..COLUMNS)
            .filter(|&column| deviation(column) > 1e-6)
            .count();
        let nearness = CHANCE.powf(1.0 / varying as f64);
        // A loss with a few round values can meet its mean exactly.
        varying > 0
            && !is_among_steps(0.025)
            && (0..COLUMNS).all(|column| distance(column) <= nearness * deviation(column) + 1e-9)
    }
}
