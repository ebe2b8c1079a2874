//! Writes a report so that nothing is lost: not an input, the previous report, another spec's, or a file of the author's.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::names::numbered;
use super::origin::Origin;
use crate::output::{Staged, cannot_write, is_same_file};
use crate::terminal;

/// The stock templates, and the printing of a PDF, put this near the start of a file.
pub(super) const SIGNATURE: &str = "Written by pacproof";
const SIGNED_BYTES: usize = 2048;

#[derive(Clone)]
pub(super) struct Output {
    /// Below the output folder.
    pub path: String,
    pub contents: Vec<u8>,
}

/// Where one spec's report goes.
pub(super) struct Destination<'a> {
    pub folder: &'a Path,
    pub name: &'a str,
    pub spec: &'a Path,
}

impl Output {
    fn is_attachment(&self) -> bool {
        self.path.contains('/')
    }

    fn is_already_at(&self, path: &Path) -> bool {
        path.metadata()
            .is_ok_and(|about| about.is_file() && about.len() == self.contents.len() as u64)
            && fs::read(path).is_ok_and(|contents| contents == self.contents)
    }
}

impl Destination<'_> {
    /// Writes every file beside its place, and moves them in only when all are whole.
    pub(super) fn write(&self, outputs: &[Output], inputs: &[PathBuf]) -> Result<(), String> {
        let files: Vec<(PathBuf, &Output)> = outputs
            .iter()
            .map(|it| (self.folder.join(&it.path), it))
            .collect();
        if let Some((path, _)) = files
            .iter()
            .find(|(path, _)| inputs.iter().any(|input| is_same_file(input, path)))
        {
            let path = path.display();
            return Err(format!(
                "the report would replace {path}, which is an input; choose another `--out`"
            ));
        }
        if files.is_empty() {
            return Ok(());
        }
        let origin = self
            .make_way(&files)
            .map_err(|error| cannot_write(self.folder, error))?;
        let mut staged = Vec::new();
        for (path, output) in &files {
            let cannot = |error| cannot_write(path, error);
            let (file, is_noted) = stage(path, &output.contents, &origin).map_err(cannot)?;
            if is_foreign(path, output, is_noted).map_err(cannot)? {
                keep_foreign(path).map_err(cannot)?;
            }
            staged.push((file, path));
        }
        staged.into_iter().try_for_each(|(file, path)| {
            file.commit().map_err(|error| cannot_write(path, error))
        })?;
        for (path, _) in files.iter().filter(|(_, output)| !output.is_attachment()) {
            terminal::print(&format!("wrote {}\n", path.display()));
        }
        Ok(())
    }

    /// Keeps the reports of other specs that these files would change, and returns the origin to note on them.
    fn make_way(&self, files: &[(PathBuf, &Output)]) -> io::Result<Origin> {
        fs::create_dir_all(self.folder)?;
        let rival = |(path, _): &(PathBuf, &Output)| {
            let origin = Origin::of(path)?;
            origin
                .spec(self.folder)
                .filter(|spec| !is_same_file(spec, self.spec))
                .map(|spec| (origin, spec))
        };
        let displaced: BTreeSet<_> = files
            .iter()
            .filter_map(|file| rival(file).filter(|_| !file.1.is_already_at(&file.0)))
            .collect();
        displaced
            .iter()
            .try_for_each(|(origin, spec)| self.keep_report(origin, spec))?;
        match files.iter().find_map(rival) {
            // A copy of a spec leaves the report with the original, until the two differ.
            Some((original, _)) if displaced.is_empty() => Ok(original),
            _ => Origin::new(self.name, self.spec, self.folder),
        }
    }

    /// Copies a report into a folder of its own, where its links to figures still work.
    fn keep_report(&self, origin: &Origin, spec: &Path) -> io::Result<()> {
        let is_part = |file: &PathBuf| Origin::of(file).as_ref() == Some(origin);
        let is_free = |folder: &PathBuf| {
            !folder.exists() || (folder.is_dir() && report_files(folder).all(|it| is_part(&it)))
        };
        let parent = spec
            .parent()
            .and_then(Path::file_name)
            .unwrap_or_default()
            .to_string_lossy();
        let name = format!("{parent}-{}", origin.name);
        let aside = numbered(&name)
            .map(|name| self.folder.join(name))
            .find(is_free)
            .unwrap_or_default();
        for file in report_files(self.folder).filter(is_part) {
            let copy = aside.join(file.strip_prefix(self.folder).map_err(io::Error::other)?);
            stage(&copy, &fs::read(&file)?, origin)?.0.commit()?;
        }
        terminal::tell(&format!(
            "warning: `{}` was the report of another spec, {}, so it is kept in {}\n  \
             help: name both specs in one command, or give each its own `--out`\n",
            origin.name,
            Path::new(&*parent)
                .join(spec.file_name().unwrap_or_default())
                .display(),
            aside.display()
        ));
        Ok(())
    }
}

/// Also returns whether the origin could be noted.
fn stage<'a>(path: &Path, contents: &'a [u8], origin: &Origin) -> io::Result<(Staged<'a>, bool)> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = Staged::new(path, contents)?;
    let is_noted = file
        .temporary_path()
        .is_some_and(|temporary| origin.note_on(temporary));
    Ok((file, is_noted))
}

/// The files in a folder and in its folders of figures.
fn report_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = |folder: &Path| {
        Vec::from_iter(
            fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|it| it.path()),
        )
    };
    let holds_figures = |path: &Path| {
        path.extension()
            .is_some_and(|extension| extension == "figures")
    };
    entries(folder).into_iter().flat_map(move |path| {
        if holds_figures(&path) {
            entries(&path)
        } else {
            vec![path]
        }
    })
}

/// Whether the file at `path` is one that we did not write, such as the author's own `notes.tex` beside `notes.yaml`.
fn is_foreign(path: &Path, replacement: &Output, origins_are_noted: bool) -> io::Result<bool> {
    if replacement.is_attachment() || !path.is_file() || replacement.is_already_at(path) {
        return Ok(false);
    }
    let is_signed = |bytes: &[u8]| {
        String::from_utf8_lossy(&bytes[..bytes.len().min(SIGNED_BYTES)]).contains(SIGNATURE)
    };
    let mut opening = Vec::new();
    fs::File::open(path)?
        .take(SIGNED_BYTES as u64)
        .read_to_end(&mut opening)?;
    // An author's template need not sign, and then only the origin tells.
    let ours_would_show =
        is_signed(&replacement.contents) || (origins_are_noted && Origin::of(path).is_none());
    Ok(ours_would_show && !opening.is_empty() && !is_signed(&opening))
}

fn keep_foreign(path: &Path) -> io::Result<()> {
    let mut backups = (1..).map(|copy| {
        path.with_added_extension(if copy == 1 {
            "bak".into()
        } else {
            format!("{copy}.bak")
        })
    });
    let backup = backups
        .find(|backup| backup.symlink_metadata().is_err())
        .unwrap_or_default();
    fs::copy(path, &backup).inspect_err(|_| drop(fs::remove_file(&backup)))?;
    let (path, backup) = (path.display(), backup.display());
    terminal::tell(&format!(
        "warning: pacproof did not write {path}, so it is kept as {backup}\n"
    ));
    Ok(())
}
