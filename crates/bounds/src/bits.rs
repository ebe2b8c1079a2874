//! 0-1 losses packed 64 to a word, and how often each pair of hypotheses errs together.

use std::array::from_fn;

use multiversion::multiversion;
use rayon::prelude::*;

use crate::{Distribution, Interval};

/// Rows of the pair table that are filled, or multiplied, together, so that each load serves several.
const TILE: usize = 4;
/// Entries of a product that one thread takes at a time.
const STRIPE: usize = 512;

/// Sets bit `position` of each word whose hypothesis errs.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(crate) fn set_bits(words: &mut [u64], errors: &[bool], position: u32) {
    for (word, &errs) in words.iter_mut().zip(errors) {
        *word |= u64::from(errs) << position;
    }
}

/// The sum of `weights` over the examples on which a hypothesis errs. There are 64 weights for each word.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn weight_of_errors(column: &[u64], weights: &[f64]) -> f64 {
    let mut totals = [[0.0; 8]; 4];
    for (word, weights) in column.iter().zip(weights.as_chunks::<64>().0) {
        for (index, (byte, weights)) in word.to_le_bytes().into_iter().zip(weights.as_chunks::<8>().0).enumerate() {
            totals[index % 4] =
                from_fn(|lane| totals[index % 4][lane] + UNPACKED[usize::from(byte)][lane] * weights[lane]);
        }
    }
    totals.as_flattened().iter().sum()
}

/// Adds `mass` to the total of each example on which a hypothesis errs. There are 64 totals for each word.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn add_to_errors(column: &[u64], mass: f64, totals: &mut [f64]) {
    for (word, totals) in column.iter().zip(totals.as_chunks_mut::<64>().0) {
        for (byte, totals) in word.to_le_bytes().into_iter().zip(totals.as_chunks_mut::<8>().0) {
            *totals = from_fn(|lane| totals[lane] + UNPACKED[usize::from(byte)][lane] * mass);
        }
    }
}

/// Each byte as its eight bits.
static UNPACKED: [[f64; 8]; 256] = {
    let (mut table, mut index) = ([[0.0; 8]; 256], 0);
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as f64;
        index += 1;
    }
    table
};

/// For each pair of hypotheses, the number of examples on which both err.
#[derive(Debug)]
pub(crate) struct JointErrors {
    counts: Vec<i32>,
    voters: usize,
    examples: f64,
}

impl JointErrors {
    /// Needs fewer than 2^31 examples.
    pub(crate) fn new(columns: &[Vec<u64>], examples: u64) -> Self {
        let voters = columns.len();
        let mut counts = vec![0; voters * voters];
        counts.par_chunks_mut(TILE * voters).with_max_len(4).enumerate().for_each(|(tile, rows)| {
            count_tile(columns, tile * TILE, rows);
        });
        // Mirror in small squares, which stay in the cache.
        for first_row in (0..voters).step_by(16) {
            for column in 0..voters.min(first_row + 16) {
                for row in first_row.max(column)..voters.min(first_row + 16) {
                    counts[row * voters + column] = counts[column * voters + row];
                }
            }
        }
        Self { counts, voters, examples: examples as f64 }
    }

    /// The matrix of joint error rates times a vector, in plain floats and in a fixed order.
    pub(crate) fn times(&self, vector: &[f64]) -> Vec<f64> {
        let rows: Vec<(&[i32], f64)> = (self.counts.chunks(self.voters).zip(vector))
            .filter(|(_, factor)| factor.abs() > NEGLIGIBLE)
            .map(|(row, factor)| (row, factor / self.examples))
            .collect();
        let mut product = vec![0.0; self.voters];
        product
            .par_chunks_mut(STRIPE)
            .enumerate()
            .for_each(|(stripe, totals)| add_rows(&rows, stripe * STRIPE, totals));
        product
    }

    /// Encloses the chance that two hypotheses drawn from `posterior` both err on a drawn example.
    pub(crate) fn tandem_risk(&self, posterior: &Distribution) -> Interval {
        let quadratic_form = |end: fn(Interval) -> f64| {
            let masses: Vec<f64> = posterior.masses().iter().copied().map(end).collect();
            self.times(&masses)
                .into_iter()
                .zip(masses)
                .map(|(rate, mass)| Interval::point(rate) * mass)
                .sum::<Interval>()
        };
        // No term is negative, so each of the at most `voters + 2` roundings of an entry is a small relative error.
        let rounding = 1.0 + Interval::new(-f64::EPSILON, f64::EPSILON) * (self.voters + 2) as f64;
        let skipped = Interval::new(0.0, 2.0 * NEGLIGIBLE) * self.voters as f64;
        (quadratic_form(Interval::lower).hull(quadratic_form(Interval::upper)) * rounding + skipped).min(Interval::ONE)
    }
}

/// Smaller entries of a vector are skipped: an optimised posterior has many.
const NEGLIGIBLE: f64 = 1e-22;

/// Fills the rows from `first` on, from the diagonal rightwards.
#[multiversion(targets("x86_64+avx512f+avx512vpopcntdq+popcnt", "x86_64+avx2+popcnt", "x86_64+popcnt"))]
fn count_tile(columns: &[Vec<u64>], first: usize, rows: &mut [i32]) {
    let (voters, words) = (columns.len(), columns[first].len());
    let tile: [&[u64]; TILE] = from_fn(|offset| &columns[(first + offset).min(voters - 1)][..words]);
    for (other, column) in columns.iter().enumerate().skip(first) {
        let column = &column[..words];
        let mut counts = [0u64; TILE];
        for word in 0..words {
            for offset in 0..TILE {
                counts[offset] += u64::from((tile[offset][word] & column[word]).count_ones());
            }
        }
        for (offset, count) in counts.into_iter().enumerate() {
            if let Some(cell) = rows.get_mut(offset * voters + other) {
                *cell = count as i32;
            }
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_rows(rows: &[(&[i32], f64)], start: usize, totals: &mut [f64]) {
    let width = totals.len();
    for tile in rows.chunks(TILE) {
        let counts: [&[i32]; TILE] = from_fn(|offset| &tile[offset.min(tile.len() - 1)].0[start..][..width]);
        let factors: [f64; TILE] = from_fn(|offset| tile.get(offset).map_or(0.0, |row| row.1));
        for index in 0..width {
            for offset in 0..TILE {
                totals[index] += f64::from(counts[offset][index]) * factors[offset];
            }
        }
    }
}
