//! 0-1 losses packed 64 to a word, and their products with vectors.
//!
//! A product takes one table look-up for every eight losses. The matrix of pairs of voters is never formed: for the few
//! dozen products that a search needs it would cost more time, and memory quadratic in the voters.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::{Distribution, Interval};

/// A product is cut into parts of at least this many words, whatever the number of threads, so its rounding is fixed.
const WORDS_PER_PART: usize = 1 << 13;
const MAX_PARTS: usize = 16;

/// Sets bit `position` of each word whose hypothesis errs.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(crate) fn set_bits(words: &mut [u64], errors: &[bool], position: u32) {
    for (word, &errs) in words.iter_mut().zip(errors) {
        *word |= u64::from(errs) << position;
    }
}

/// 64 flags as a word. The product gathers the lowest bit of each byte in the highest byte.
pub(crate) fn packed(flags: &[bool]) -> u64 {
    let byte = |eight: &[bool; 8]| {
        u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    flags
        .as_chunks()
        .0
        .iter()
        .enumerate()
        .fold(0, |word, (at, eight)| word | byte(eight) << (8 * at))
}

/// Which hypothesis errs on which example, packed both ways. Its products are in plain floats; they only add entries
/// of the vector, each at most once.
#[derive(Debug)]
pub(crate) struct ErrorMatrix {
    /// For each 64 examples, a word for each hypothesis.
    by_examples: Strips,
    /// For each 64 hypotheses, a word for each example.
    by_hypotheses: Strips,
}

impl ErrorMatrix {
    /// `words` has, for each 64 examples, a word for each hypothesis.
    pub(crate) fn new(words: Vec<u64>, hypotheses: usize, examples: usize) -> Self {
        let by_examples = Strips {
            words,
            width: hypotheses,
        };
        Self {
            by_hypotheses: by_examples.transposed(examples),
            by_examples,
        }
    }

    /// For each hypothesis, a word for each 64 examples.
    pub(crate) fn columns(&self) -> Vec<Vec<u64>> {
        let Strips { words, width } = &self.by_examples;
        (0..*width)
            .map(|column| words[column..].iter().step_by(*width).copied().collect())
            .collect()
    }

    /// For each example, the total weight of the hypotheses that err on it.
    pub(crate) fn sum_over_hypotheses(&self, weights: &[f64]) -> Vec<f64> {
        self.by_hypotheses.times(weights)
    }

    /// For each hypothesis, the total weight of the examples on which it errs.
    pub(crate) fn sum_over_examples(&self, weights: &[f64]) -> Vec<f64> {
        self.by_examples.times(weights)
    }

    /// For each example, the chance that a hypothesis drawn from `distribution` errs; and an enclosure of the error in
    /// any mean of these, or of their squares, that is then taken in plain floats.
    pub(crate) fn gibbs_losses(&self, distribution: &Distribution) -> (Vec<f64>, Interval) {
        let masses = distribution.masses();
        let losses =
            self.sum_over_hypotheses(&masses.iter().map(|mass| mass.lower()).collect::<Vec<_>>());
        let error = distribution.error_of_means(masses.len() + losses.len() + 2);
        (losses, error)
    }

    /// Encloses the chance that two hypotheses drawn from `posterior` both err on a drawn example.
    pub(crate) fn tandem_risk(&self, posterior: &Distribution) -> Interval {
        let (losses, error) = self.gibbs_losses(posterior);
        let mean_square = losses.iter().map(|loss| loss * loss).sum::<f64>() / losses.len() as f64;
        (mean_square + error).max(Interval::ZERO).min(Interval::ONE)
    }
}

/// A matrix of bits in strips of 64 rows, each with a word for every column.
#[derive(Debug)]
struct Strips {
    words: Vec<u64>,
    width: usize,
}

impl Strips {
    fn transposed(&self, rows: usize) -> Self {
        let mut words = vec![0; self.width.div_ceil(64) * rows];
        for (first_row, strip) in (0..rows).step_by(64).zip(self.words.chunks(self.width)) {
            for (columns, target) in strip.chunks(64).zip(words.chunks_mut(rows)) {
                let mut square = [0; 64];
                square[..columns.len()].copy_from_slice(columns);
                transpose(&mut square);
                target[first_row..]
                    .iter_mut()
                    .zip(square)
                    .for_each(|(word, transposed)| *word = transposed);
            }
        }
        Self { words, width: rows }
    }

    /// For each column, the sum of `weights` over the rows whose bit is set.
    fn times(&self, weights: &[f64]) -> Vec<f64> {
        // A power of two shares out evenly among most numbers of threads.
        let parts = 1
            << (self.words.len() / WORDS_PER_PART)
                .clamp(1, MAX_PARTS)
                .ilog2();
        let strips = (self.words.len() / self.width).div_ceil(parts);
        let part = |(words, weights): (&[u64], &[f64])| {
            let mut totals = vec![0.0; self.width];
            let mut tables = [[0.0; 256]; 8];
            for (strip, weights) in words.chunks(self.width).zip(weights.chunks(64)) {
                add_strip(strip, weights, &mut tables, &mut totals);
            }
            totals
        };
        let partial: Vec<Vec<f64>> = self
            .words
            .par_chunks(strips * self.width)
            .zip(weights.par_chunks(strips * 64))
            .map(part)
            .collect();
        let add = |mut totals: Vec<f64>, more: Vec<f64>| {
            totals
                .iter_mut()
                .zip(more)
                .for_each(|(total, more)| *total += more);
            totals
        };
        partial.into_iter().reduce(add).unwrap_or_default()
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn add_strip(words: &[u64], weights: &[f64], tables: &mut [[f64; 256]; 8], totals: &mut [f64]) {
    // For each byte of a word, the sum of the weights that each of its values selects. A short strip selects no stale entry.
    for (table, weights) in tables.iter_mut().zip(weights.chunks(8)) {
        for (bit, weight) in weights.iter().enumerate() {
            let (without, with) = table.split_at_mut(1 << bit);
            with.iter_mut()
                .zip(without)
                .for_each(|(with, without)| *with = *without + weight);
        }
    }
    for (total, word) in totals.iter_mut().zip(words) {
        // Left to itself, the compiler gathers four words at a time, which is slower.
        let word = std::hint::black_box(word).to_le_bytes();
        let sum = |byte: usize| tables[byte][usize::from(word[byte])];
        *total += ((sum(0) + sum(1)) + (sum(2) + sum(3))) + ((sum(4) + sum(5)) + (sum(6) + sum(7)));
    }
}

/// Swaps the off-diagonal quarters of the square, then of each quarter, and so on.
fn transpose(square: &mut [u64; 64]) {
    let mut low_halves = u64::MAX;
    for size in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << size;
        for band in square.chunks_exact_mut(2 * size) {
            let (upper, lower) = band.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = ((*upper >> size) ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ (differing << size), *lower ^ differing);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Bound, Losses};

    #[test]
    fn products_match_plain_sums_at_awkward_sizes() {
        let mut random = fastrand::Rng::with_seed(1);
        for (examples, hypotheses) in [(1, 1), (64, 64), (65, 130), (127, 7), (1500, 777)] {
            let rows: Vec<Vec<bool>> = (0..examples)
                .map(|_| (0..hypotheses).map(|_| random.bool()).collect())
                .collect();
            let mut losses = Losses::for_bounds(hypotheses, Bound::ALL);
            rows.iter().for_each(|row| losses.push_errors(row).unwrap());
            let matrix = losses.error_matrix().unwrap();
            let mut by_columns = Losses::for_bounds(hypotheses, Bound::ALL);
            for part in rows.chunks(700) {
                let columns = Vec::from_iter(
                    (0..hypotheses).map(|at| Vec::from_iter(part.iter().map(|row| row[at]))),
                );
                by_columns
                    .push_error_columns(&Vec::from_iter(columns.iter().map(Vec::as_slice)))
                    .unwrap();
            }
            assert_eq!(
                by_columns.error_matrix().unwrap().columns(),
                matrix.columns()
            );
            // Whole weights add up exactly in any order.
            let weights: Vec<f64> = (0..1500).map(|_| f64::from(random.i16(..))).collect();
            let sum = |length, errs: &dyn Fn(usize) -> bool| {
                (0..length)
                    .filter(|&index| errs(index))
                    .map(|index| weights[index])
                    .sum()
            };
            let by_example: Vec<f64> = rows
                .iter()
                .map(|row| sum(hypotheses, &|column| row[column]))
                .collect();
            let by_hypothesis: Vec<f64> = (0..hypotheses)
                .map(|column| sum(examples, &|row| rows[row][column]))
                .collect();
            assert_eq!(
                matrix.sum_over_hypotheses(&weights[..hypotheses]),
                by_example
            );
            assert_eq!(
                matrix.sum_over_examples(&weights[..examples]),
                by_hypothesis
            );
        }
    }
}
