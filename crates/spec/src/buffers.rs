//! The texts that an editor holds, which take the place of the files on disk.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pacproof_input::TextError;

/// The largest file that is read, in bytes.
pub(crate) const MAX_FILE_BYTES: usize = 4 << 20;

/// Unsaved texts, by their files. The default has none, so every file is read from the disk.
#[derive(Clone, Debug, Default)]
pub struct Buffers(HashMap<PathBuf, Arc<str>>);

/// The one name of a file, however a document spells its path. The file need not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    (path.canonicalize().ok().or_else(in_folder)).unwrap_or_else(|| path.to_owned())
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent()
        .filter(|it| !it.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

impl Buffers {
    /// Lets `text` stand for the file at `path`.
    pub fn set(&mut self, path: &Path, text: &str) {
        self.0.insert(resolved(path), text.into());
    }

    /// Goes back to the file on disk.
    pub fn remove(&mut self, path: &Path) {
        self.0.remove(&resolved(path));
    }

    /// The unsaved text of a file.
    pub fn get(&self, path: &Path) -> Option<&str> {
        let text = (!self.0.is_empty()).then(|| self.0.get(&resolved(path)))?;
        text.map(|it| &**it)
    }

    pub(crate) fn exists(&self, path: &Path) -> bool {
        path.exists() || self.get(path).is_some()
    }

    pub(crate) fn read(&self, path: &Path) -> Result<String, TextError> {
        match self.get(path) {
            Some(text) => pacproof_input::decode(text.as_bytes(), MAX_FILE_BYTES),
            None => pacproof_input::read_text(path, MAX_FILE_BYTES),
        }
    }
}
