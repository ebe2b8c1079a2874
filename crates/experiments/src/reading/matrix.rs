//! A loss matrix, written in the spec or in a file beside it.

use std::fs::File;
use std::path::Path;
use std::sync::PoisonError;

use pacproof_input::{Content, Matrix, Stamp, TableError};

use super::Value;
use crate::Computed;

/// The most losses that are held in memory.
const MAX_LOSSES: usize = 20_000_000;

/// Rows of losses, of which there is at least one, and the names of the columns.
type LossMatrix = (Vec<Vec<f64>>, Option<Vec<String>>);

pub(super) fn matrix(value: Value<'_>) -> Computed<LossMatrix> {
    if !value.is_list() {
        let path = value.context.spec.path().with_file_name(value.text()?);
        let files = &value.context.files;
        files
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(Stamp::of(&path));
        return read_matrix(&path)
            .map_err(|cause| value.error(format!("{}: {cause}", path.display())));
    }
    let loss = |cell: Value<'_>| {
        Some(cell.number()?)
            .filter(is_loss)
            .ok_or_else(|| cell.error("a loss must be from 0 to 1"))
    };
    let rows = value.each(|row| row.each(loss))?;
    match value
        .items()
        .zip(&rows)
        .find(|(_, row)| row.len() != rows[0].len())
    {
        Some((row, _)) => Err(row.error(format!(
            "this row should have {} losses, as the first has",
            rows[0].len()
        ))),
        None => Ok((rows, None)),
    }
}

fn is_loss(value: &f64) -> bool {
    (0.0..=1.0).contains(value)
}

fn read_matrix(path: &Path) -> Result<LossMatrix, TableError> {
    let matrix = Matrix::new(File::open(path)?, Content::Losses, None)?;
    matrix.require_data(None)?;
    let (names, mut rows) = (matrix.names().map(<[String]>::to_vec), Vec::new());
    matrix.for_each_row(|row| {
        let row = row.to_vec();
        if let Some(column) = row.iter().position(|value| !is_loss(value)) {
            return Err(TableError::new(format!(
                "a loss must be from 0 to 1, not {}",
                row[column]
            ))
            .in_column(column));
        }
        if rows.len() * row.len() >= MAX_LOSSES {
            return Err(TableError::new(
                "too many losses for an experiment; `pacproof bound --losses` takes any number",
            ));
        }
        rows.push(row);
        Ok(())
    })?;
    if rows.first().is_none_or(Vec::is_empty) {
        Err(TableError::new("there are no losses"))
    } else {
        Ok((rows, names))
    }
}
