//! `--write-posterior`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use serde_json::json;

use super::json_csv::csv_cell;
use super::{Arguments, Failure, Results, Space, files};
use crate::output::{self, WriteError, cannot_write};
use crate::terminal;

// An empty corner marks the first column as names, for pandas and for this program.
const PROBABILITIES: &str = ",probability\n";
const WEIGHTS: &str = ",weight\n";

/// Refuses to replace anything but an earlier posterior.
pub(super) fn check(path: &Path, arguments: &Arguments) -> Result<(), Failure> {
    if arguments.bounds_or(&[]).len() != 1 {
        return Err(Failure::Options(
            "each bound has its own best posterior, so --write-posterior needs one --bound, such as `--bound maurer`",
        ));
    }
    if arguments
        .inputs()
        .any(|input| output::is_same_file(files::file_of(input).0, path))
    {
        return Err(Failure::WouldReplaceInput(path.to_owned()));
    }
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
        read.map_err(|error| cannot_write(path, error))?;
    }
    let is_posterior = [PROBABILITIES, WEIGHTS]
        .iter()
        .any(|header| start.starts_with(header.as_bytes()));
    if start.is_empty() || is_posterior {
        Ok(())
    } else {
        Err(WriteError::Exists(path.to_owned()).into())
    }
}

/// A CSV file with a number for each name, or for each index from 0.
pub(super) fn write(path: &Path, results: &Results) -> Result<(), WriteError> {
    let mut text = match results.space {
        Space::Features(_) => WEIGHTS.to_owned(),
        _ => PROBABILITIES.to_owned(),
    };
    for (index, value) in results
        .entries
        .iter()
        .flat_map(|entry| &entry.posterior)
        .enumerate()
    {
        let name = results
            .names
            .as_ref()
            .map_or_else(|| index.to_string(), |names| csv_cell(&names[index]));
        text += &format!("{name},{}\n", json!(value));
    }
    replace(path, text.as_bytes()).map_err(|error| cannot_write(path, error))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let earlier = if path.is_file() {
        fs::read(path)?
    } else {
        Vec::new()
    };
    if !earlier.is_empty() && earlier != contents {
        let backup = output::back_up(path)?;
        terminal::tell(&format!(
            "note: the earlier posterior is kept as {}\n",
            backup.display()
        ));
    }
    output::write_atomically(path, contents)
}
