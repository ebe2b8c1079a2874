//! Which spec a report came from.
//!
//! A report's bytes must not depend on where its spec lies, so this is noted in an extended attribute of each file.

use std::io;
use std::path::{Component, Path, PathBuf};

const ATTRIBUTE: &str = "user.pacproof.origin";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Origin {
    /// The name of the report.
    pub name: String,
    /// Relative to the output folder, so that both can be moved or copied together.
    spec: PathBuf,
}

impl Origin {
    pub(super) fn new(name: &str, spec: &Path, folder: &Path) -> io::Result<Origin> {
        // A spec that came through a pipe has no real path.
        let (spec, folder) = (
            spec.canonicalize().or_else(|_| std::path::absolute(spec))?,
            folder.canonicalize()?,
        );
        let shared = spec
            .components()
            .zip(folder.components())
            .take_while(|(own, other)| own == other)
            .count();
        let upwards = folder
            .components()
            .skip(shared)
            .map(|_| Component::ParentDir);
        Ok(Origin {
            name: name.to_owned(),
            spec: upwards.chain(spec.components().skip(shared)).collect(),
        })
    }

    pub(super) fn of(file: &Path) -> Option<Origin> {
        let note = String::from_utf8(xattr::get_deref(file, ATTRIBUTE).ok()??).ok()?;
        note.split_once('/').map(|(name, spec)| Origin {
            name: name.to_owned(),
            spec: spec.into(),
        })
    }

    /// Returns whether the file system keeps such notes.
    pub(super) fn note_on(&self, file: &Path) -> bool {
        xattr::set(
            file,
            ATTRIBUTE,
            format!("{}/{}", self.name, self.spec.display()).as_bytes(),
        )
        .is_ok()
    }

    /// The spec, unless it has been moved or removed.
    pub(super) fn spec(&self, folder: &Path) -> Option<PathBuf> {
        folder
            .join(&self.spec)
            .canonicalize()
            .ok()
            .filter(|spec| spec.is_file())
    }
}
