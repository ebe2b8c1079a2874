//! Opening inputs, with progress on a terminal and the file's name in every error.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use pacproof_input::{Problem, TableError, simplified, unpack};

use super::Failure;
use crate::terminal::progress;

/// A smaller file is read before a progress bar could be seen.
const QUICK_BYTES: u64 = 1 << 25;

/// The file that an argument names, and the array in it if that is `FILE.npz:NAME`.
pub(super) fn file_of(argument: &Path) -> (&Path, Option<&str>) {
    let parts = argument
        .to_str()
        .filter(|_| !argument.exists())
        .and_then(|text| text.rsplit_once(':'));
    match parts {
        Some((file, array)) if file.ends_with(".npz") => (Path::new(file), Some(array)),
        _ => (argument, None),
    }
}

/// Runs `work` on the content of a file, or of standard input for `-`. From an archive it takes the
/// array that the argument names, or else the one with a name among `usual`, or else the only one.
pub(super) fn read<Output>(
    argument: &Path,
    usual: &[&str],
    work: impl FnOnce(Box<dyn Read + Send>) -> Result<Output, Failure>,
) -> Result<Output, Failure> {
    let (path, array) = file_of(argument);
    let is_wanted =
        |name: &str| array.map_or_else(|| usual.contains(&&*simplified(name)), |it| it == name);
    let source = open(path)
        .map_err(TableError::from)
        .and_then(|source| unpack(source, is_wanted, array.is_none()));
    source
        .map_err(Failure::from)
        .and_then(work)
        .map_err(|failure| failure.in_file(argument))
}

/// The same for the table that `--header` is about.
pub(super) fn read_main<Output>(
    argument: &Path,
    usual: &[&str],
    work: impl FnOnce(Box<dyn Read + Send>) -> Result<Output, Failure>,
) -> Result<Output, Failure> {
    read(argument, usual, |source| {
        work(source).map_err(|failure| match failure {
            Failure::Table(error)
                if matches!(
                    error.problem,
                    Problem::HeaderInDoubt | Problem::CommaInDoubt(_)
                ) =>
            {
                Failure::Header(error)
            }
            _ => failure,
        })
    })
}

fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path)?;
    let template = "reading {bar:30} {bytes} of {total_bytes}, {eta} left";
    Ok(match file.metadata()?.len() {
        ..QUICK_BYTES => Box::new(file),
        length => Box::new(progress(length, template).wrap_read(file)),
    })
}
