//! Writing files without ever losing one.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use crate::interruption::Deferral;

#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    #[error("cannot write {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    #[error("{} exists already, and is left as it is; choose another name", .0.display())]
    Exists(PathBuf),
}

pub(crate) fn cannot_write(path: &Path, error: io::Error) -> WriteError {
    WriteError::Io(path.to_owned(), error)
}

/// Copies a file to the first free name of `FILE.bak`, `FILE.2.bak` and so on.
pub(crate) fn back_up(path: &Path) -> io::Result<PathBuf> {
    let mut backups = (1..).map(|copy| match copy {
        1 => path.with_added_extension("bak"),
        _ => path.with_added_extension(format!("{copy}.bak")),
    });
    let backup = backups
        .find(|backup| backup.symlink_metadata().is_err())
        .unwrap_or_default();
    let _deferral = Deferral::new();
    fs::copy(path, &backup).inspect_err(|_| drop(fs::remove_file(&backup)))?;
    Ok(backup)
}

/// Replaces the file in one step, so that a full disk or an interruption leaves the old one whole.
pub(crate) fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    Staged::new(path, contents)?.commit()
}

/// Writes a file that does not exist yet, whole or not at all.
pub(crate) fn write_new(path: &Path, text: &str) -> Result<(), WriteError> {
    let cannot = |error| cannot_write(path, error);
    let _deferral = Deferral::new();
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .map_err(cannot)?;
    let mut file = fs::File::create_new(path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => WriteError::Exists(path.to_owned()),
        _ => cannot(error),
    })?;
    file.write_all(text.as_bytes())
        .map_err(cannot)
        .inspect_err(|_| drop(fs::remove_file(path)))
}

/// A file that is written in full, but is not yet in its place. Dropping it leaves no trace.
pub(crate) struct Staged<'a> {
    path: PathBuf,
    contents: &'a [u8],
    /// `None` for a pipe or a device, which cannot be replaced, only written to.
    temporary: Option<(TempPath, Deferral)>,
}

impl<'a> Staged<'a> {
    pub(crate) fn new(path: &Path, contents: &'a [u8]) -> io::Result<Self> {
        // Follow a link, so that the file behind it is replaced and the link is kept.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let existing = path.metadata().ok();
        match &existing {
            Some(metadata) if metadata.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Some(metadata) if !metadata.is_file() => {
                return Ok(Staged {
                    path,
                    contents,
                    temporary: None,
                });
            }
            _ => {}
        }
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let deferral = Deferral::new();
        let mut file = tempfile::Builder::new()
            .prefix(".pacproof-")
            .make_in(folder, |path| fs::File::create_new(path))?;
        if let Some(metadata) = existing {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        file.as_file_mut().write_all(contents)?;
        file.as_file().sync_all()?;
        Ok(Staged {
            path,
            contents,
            temporary: Some((file.into_temp_path(), deferral)),
        })
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        match self.temporary {
            Some((temporary, _deferral)) => Ok(temporary.persist(self.path)?),
            None => fs::write(self.path, self.contents),
        }
    }
}

/// Whether `target` is the regular file that `input` names, by any link. An input of `-` is standard input.
pub(crate) fn is_same_file(input: &Path, target: &Path) -> bool {
    // Opening anything else could block, as a named pipe does.
    let open = |path: &Path| {
        path.is_file()
            .then(|| Handle::from_path(path).ok())
            .flatten()
    };
    let input = if input == Path::new("-") {
        Handle::stdin().ok()
    } else {
        open(input)
    };
    input.is_some() && input == open(target)
}
