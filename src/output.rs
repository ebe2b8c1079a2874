//! Writing files without ever losing one.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

/// Replaces the file in one step, so that a full disk or an interruption leaves the old one whole.
pub(crate) fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    Staged::new(path, contents)?.commit()
}

/// A file that is written in full, but is not yet in its place. Dropping it leaves no trace.
pub(crate) struct Staged<'a> {
    path: PathBuf,
    contents: &'a [u8],
    /// `None` for a pipe or a device, which cannot be replaced, only written to.
    temporary: Option<TempPath>,
}

impl<'a> Staged<'a> {
    pub(crate) fn new(path: &Path, contents: &'a [u8]) -> io::Result<Self> {
        // Follow a link, so that the file behind it is replaced and the link is kept.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let existing = path.metadata().ok();
        match &existing {
            Some(metadata) if metadata.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Some(metadata) if !metadata.is_file() => return Ok(Staged { path, contents, temporary: None }),
            _ => {}
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file =
            tempfile::Builder::new().prefix(".pacproof-").make_in(folder, |path| std::fs::File::create_new(path))?;
        if let Some(metadata) = existing {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        file.as_file_mut().write_all(contents)?;
        file.as_file().sync_all()?;
        Ok(Staged { path, contents, temporary: Some(file.into_temp_path()) })
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        match self.temporary {
            Some(temporary) => Ok(temporary.persist(self.path)?),
            None => std::fs::write(self.path, self.contents),
        }
    }
}

/// Whether `target` is the regular file that `input` names, by any link. An input of `-` is standard input.
pub(crate) fn is_same_file(input: &Path, target: &Path) -> bool {
    // Opening anything else could block, as a named pipe does.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
    input.is_some() && input == open(target)
}
