//! Writes reports so that nothing is lost: not an input, not a file of the author's, and not the previous report.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::output::{Staged, is_same_file};
use crate::terminal;

/// The stock templates put this on their first lines.
const SIGNATURE: &str = "Written by pacproof";

#[derive(Clone)]
pub(super) struct Output {
    /// Below the output folder.
    pub path: String,
    pub contents: Vec<u8>,
}

/// Writes every file beside its place, and moves them in only when all are whole.
pub(super) fn write_all(folder: &Path, outputs: &[Output], inputs: &[PathBuf]) -> Result<(), String> {
    let cannot = |path: &Path, error: io::Error| format!("cannot write {}: {error}", path.display());
    let mut staged = Vec::new();
    for output in outputs {
        let path = folder.join(&output.path);
        if inputs.iter().any(|input| is_same_file(input, &path)) {
            return Err(format!(
                "the report would replace {}, which is an input; choose another `--out`",
                path.display()
            ));
        }
        let file =
            fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| Staged::new(&path, &output.contents));
        staged.push((file.map_err(|error| cannot(&path, error))?, path, output));
    }
    let mut written = String::new();
    for (file, path, output) in staged {
        keep_if_foreign(&path, &output.contents).and_then(|()| file.commit()).map_err(|error| cannot(&path, error))?;
        written.extend((!output.path.contains('/')).then(|| format!("wrote {}\n", path.display())));
    }
    terminal::print(&written);
    Ok(())
}

/// Copies aside a text that we did not write, such as the author's own `notes.tex` beside `notes.yaml`.
fn keep_if_foreign(path: &Path, replacement: &[u8]) -> io::Result<()> {
    const OPENING_BYTES: usize = 200;
    let is_signed =
        |bytes: &[u8]| String::from_utf8_lossy(&bytes[..bytes.len().min(OPENING_BYTES)]).contains(SIGNATURE);
    if !is_signed(replacement) || !path.is_file() {
        return Ok(());
    }
    let mut opening = Vec::new();
    fs::File::open(path)?.take(OPENING_BYTES as u64).read_to_end(&mut opening)?;
    if opening.is_empty() || is_signed(&opening) {
        return Ok(());
    }
    let mut backups =
        (1..).map(|copy| path.with_added_extension(if copy == 1 { "bak".into() } else { format!("{copy}.bak") }));
    let backup = backups.find(|backup| backup.symlink_metadata().is_err()).unwrap_or_default();
    fs::copy(path, &backup)?;
    terminal::tell(&format!(
        "warning: pacproof did not write {}, so it is kept as {}\n",
        path.display(),
        backup.display()
    ));
    Ok(())
}
