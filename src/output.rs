//! Writing files without ever losing one.

use std::io::{self, Write};
use std::path::Path;

use same_file::Handle;

/// Replaces the file in one step, so that a full disk or an interruption leaves the old one whole.
pub(crate) fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Follow a link, so that the file behind it is replaced and the link is kept.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A pipe or a device cannot be replaced, only written to.
        return std::fs::write(path, contents);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file =
        tempfile::Builder::new().prefix(".pacproof-").make_in(folder, |path| std::fs::File::create_new(path))?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Whether `target` is the regular file that `input` names, by any link. An input of `-` is standard input.
pub(crate) fn is_same_file(input: &Path, target: &Path) -> bool {
    // Opening anything else could block, as a named pipe does.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
    input.is_some() && input == open(target)
}
