//! How often two voters err together, and how often just one does.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::bits::ErrorMatrix;
use crate::candidate::dot;
use crate::{Distribution, Interval};

/// Five tables for this many voters take 640 MB.
pub(crate) const MAX_TABULATED_VOTERS: usize = 4000;

/// Symmetric matrices with an entry from 0 to 1 for each pair of voters. A bound needs their means under the posterior.
#[derive(Clone, Copy)]
pub(crate) enum Pairs<'a> {
    /// Only the rate at which both err. With no mask it is a product of the errors, and is never formed.
    Implicit(&'a ErrorMatrix),
    Tabulated(&'a PairTables),
}

#[derive(Debug)]
pub(crate) struct PairTables {
    /// For each voter, a row of each table: the rates at which both err and at which one does. Then perhaps the three
    /// parts of a sample variance: those two rates' product, and that of each with the rate at which neither errs.
    rows: Vec<Vec<Vec<f64>>>,
    /// The fewest examples that count for both voters of a pair.
    pub(crate) least_count: u64,
}

impl PairTables {
    /// `errors` are 0 wherever `counted` is.
    pub(crate) fn new(
        errors: &ErrorMatrix,
        counted: Option<&ErrorMatrix>,
        examples: u64,
        with_variances: bool,
    ) -> Self {
        let (errors, counted) = (errors.columns(), counted.map(ErrorMatrix::columns));
        let row = |voter: usize| {
            let (mut tables, mut least) = (
                vec![Vec::with_capacity(errors.len()); if with_variances { 5 } else { 2 }],
                u64::MAX,
            );
            for other in 0..errors.len() {
                let both = common(&errors[voter], &errors[other]);
                let (shared, each) = match &counted {
                    Some(counted) => (
                        common(&counted[voter], &counted[other]),
                        common(&errors[voter], &counted[other])
                            + common(&errors[other], &counted[voter]),
                    ),
                    None => (
                        examples,
                        common(&errors[voter], &errors[voter])
                            + common(&errors[other], &errors[other]),
                    ),
                };
                least = least.min(shared);
                let [both, one, neither, count] =
                    [both, each - 2 * both, shared + both - each, shared].map(|it| it as f64);
                let pairs = (count * (count - 1.0)).max(1.0);
                let entries = [
                    both / count.max(1.0),
                    one / count.max(1.0),
                    both * one / pairs,
                    both * neither / pairs,
                    one * neither / pairs,
                ];
                tables
                    .iter_mut()
                    .zip(entries)
                    .for_each(|(table, entry)| table.push(entry));
            }
            (tables, least)
        };
        let (rows, least): (Vec<_>, Vec<u64>) = (0..errors.len()).into_par_iter().map(row).unzip();
        Self {
            rows,
            least_count: least.into_iter().min().unwrap_or(0),
        }
    }

    fn means(&self, masses: &[f64]) -> Vec<f64> {
        let mean = |table: usize| {
            dot(
                masses,
                &Vec::from_iter(self.rows.iter().map(|row| dot(&row[table], masses))),
            )
            .min(1.0)
        };
        (0..self.rows[0].len()).map(mean).collect()
    }
}

#[multiversion(targets("x86_64+avx2+popcnt"))]
fn common(left: &[u64], right: &[u64]) -> u64 {
    left.iter()
        .zip(right)
        .map(|(left, right)| u64::from((left & right).count_ones()))
        .sum()
}

impl Pairs<'_> {
    /// Encloses the mean of each table, for two voters drawn from `posterior`.
    pub(crate) fn enclosed_means(self, posterior: &Distribution) -> Vec<Interval> {
        let tables = match self {
            Pairs::Implicit(errors) => return vec![errors.tandem_risk(posterior)],
            Pairs::Tabulated(tables) => tables,
        };
        let masses = posterior.masses();
        let error = posterior.error_of_means(masses.len() + 4);
        let means = tables.means(&Vec::from_iter(masses.iter().map(|mass| mass.lower())));
        means
            .into_iter()
            .map(|mean| (mean + error).max(Interval::ZERO).min(Interval::ONE))
            .collect()
    }

    /// The same in plain floats, with what [`Pairs::slopes`] needs to know of the `masses`.
    pub(crate) fn means(self, masses: &[f64]) -> (Vec<f64>, Vec<f64>) {
        match self {
            Pairs::Implicit(errors) => {
                let losses = errors.sum_over_hypotheses(masses);
                (
                    vec![(dot(&losses, &losses) / losses.len() as f64).min(1.0)],
                    losses,
                )
            }
            Pairs::Tabulated(tables) => (tables.means(masses), masses.to_vec()),
        }
    }

    /// The weighted sum of the tables, times the vector of which [`Pairs::means`] gave this `image`.
    pub(crate) fn slopes(self, weights: &[f64], image: &[f64]) -> Vec<f64> {
        match self {
            Pairs::Implicit(errors) => {
                let scale = weights[0].max(0.0) / image.len() as f64;
                errors
                    .sum_over_examples(image)
                    .into_iter()
                    .map(|total| total * scale)
                    .collect()
            }
            Pairs::Tabulated(tables) => {
                let slope = |row: &Vec<Vec<f64>>| {
                    row.iter()
                        .zip(weights)
                        .filter(|(_, weight)| **weight != 0.0)
                        .map(|(table, weight)| weight * dot(table, image))
                        .sum()
                };
                tables.rows.iter().map(slope).collect()
            }
        }
    }

    /// The weighted sum of the tables, times any vector.
    pub(crate) fn times(self, weights: &[f64], vector: &[f64]) -> Vec<f64> {
        match self {
            Pairs::Implicit(errors) => self.slopes(weights, &errors.sum_over_hypotheses(vector)),
            Pairs::Tabulated(_) => self.slopes(weights, vector),
        }
    }
}
