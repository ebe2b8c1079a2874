//! Each certified predictor's error on other examples.

use std::path::Path;

use pacproof_bounds::{Losses, Predictor};
use pacproof_input::{Content, Matrix};

use super::losses::push;
use super::{Entry, Failure, files};

/// The mean loss of each entry's predictor on other examples. A vote errs where half of its weight does.
pub(super) fn measure(
    path: &Path,
    names: Option<&[String]>,
    posteriors: &[Vec<f64>],
    entries: &mut [Entry],
) -> Result<(), Failure> {
    files::read(path, |source| {
        let matrix = Matrix::new(source, Content::Losses, None)?;
        if matrix
            .names()
            .zip(names)
            .is_some_and(|(own, names)| own != names)
        {
            return Err(
                "its columns are not the same hypotheses, in the same order, as those certified"
                    .into(),
            );
        }
        let mut losses = Losses::new(posteriors.first().map_or(0, Vec::len));
        let mut totals = vec![0.0; entries.len()];
        matrix.for_each_row(|row| {
            push(&mut losses, row)?;
            let row = row.to_vec();
            for ((total, posterior), entry) in totals.iter_mut().zip(posteriors).zip(&*entries) {
                let loss: f64 = posterior
                    .iter()
                    .zip(&row)
                    .map(|(mass, loss)| mass * loss)
                    .sum();
                *total += if entry.certificate.bound.predictor() == Predictor::Gibbs {
                    loss
                } else {
                    f64::from(loss >= 0.5)
                };
            }
            Ok(())
        })?;
        for (entry, total) in entries.iter_mut().zip(totals) {
            entry.held_out = Some(total / losses.examples() as f64);
        }
        Ok(())
    })
}
