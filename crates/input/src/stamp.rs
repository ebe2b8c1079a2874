//! Telling whether a file has changed, without reading it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The time and size of a file at one moment. Take it before reading, so that a save meanwhile is not missed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    path: PathBuf,
    /// `None` if there was no such file.
    state: Option<(SystemTime, u64)>,
}

impl Stamp {
    /// The file as it is now.
    pub fn of(path: &Path) -> Stamp {
        let state = path
            .metadata()
            .and_then(|it| Ok((it.modified()?, it.len())));
        Stamp {
            path: path.to_owned(),
            state: state.ok(),
        }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file is still as it was.
    pub fn is_current(&self) -> bool {
        *self == Stamp::of(&self.path)
    }
}
