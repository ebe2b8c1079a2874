//! Opening inputs, with progress on a terminal and the file's name in every error.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pacproof_input::Matrix;

use super::Failure;
use crate::terminal;

/// A smaller file is read before a progress bar could be seen.
const QUICK_BYTES: u64 = 1 << 25;

/// A bar on standard error that shows only on a terminal, and clears itself.
pub(super) fn progress(length: u64, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

/// Runs `work` on the content of a file, or of standard input for `-`.
pub(super) fn read<Output>(
    path: &Path,
    work: impl FnOnce(Box<dyn Read + Send>) -> Result<Output, Failure>,
) -> Result<Output, Failure> {
    let open = || -> io::Result<Box<dyn Read + Send>> {
        if path == Path::new("-") {
            return Ok(Box::new(io::stdin()));
        }
        let file = File::open(path)?;
        Ok(match file.metadata()?.len() {
            ..QUICK_BYTES => Box::new(file),
            length => Box::new(
                progress(
                    length,
                    "reading {bar:30} {bytes} of {total_bytes}, {eta} left",
                )
                .wrap_read(file),
            ),
        })
    };
    // Errors of the output pass through `work` too, and are not about this file.
    work(open().map_err(|error| about(path, error))?).map_err(|failure| {
        if failure.is::<io::Error>() {
            failure
        } else {
            about(path, failure)
        }
    })
}

pub(super) fn about(path: &Path, problem: impl Display) -> Failure {
    let name = if path == Path::new("-") {
        "standard input".into()
    } else {
        path.display().to_string()
    };
    format!("{name}: {problem}").into()
}

/// Tells of something in a file that is no error, but may not be what was meant.
pub(super) fn note(path: &Path, remark: impl Display) {
    terminal::tell(&format!("note: {}\n", about(path, remark)));
}

/// Tells of each guess that reading the main matrix took.
pub(super) fn note_guesses(path: &Path, matrix: &Matrix) {
    matrix.notes().iter().for_each(|remark| note(path, remark));
    if matrix.is_header_doubtful() {
        let reading = if matrix.names().is_some() {
            "a header"
        } else {
            "data"
        };
        let doubt =
            "the first row could be data, or the header that pandas gives to columns without names";
        note(
            path,
            format!(
                "{doubt}; it is read as {reading}. Settle it with `--header yes` or `--header no`"
            ),
        );
    }
}
