//! Writes a report so that nothing is lost: not an input, the previous report, another spec's, or a
//! file that the author wrote or edited.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::failure::Failure;
use super::manifest::{Manifest, Origin};
use super::names::numbered;
use crate::output::{self, Staged, WriteError, cannot_write, is_same_file};
use crate::terminal;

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
    /// What writing this into a folder would destroy.
    fn displaces(&self, folder: &Path) -> io::Result<Option<Vec<u8>>> {
        let path = folder.join(&self.path);
        let present = path.is_file().then(|| fs::read(path)).transpose()?;
        Ok(present.filter(|present| !present.is_empty() && *present != self.contents))
    }
}

impl Destination<'_> {
    pub(super) fn write(&self, outputs: &[Output], inputs: &[PathBuf]) -> Result<(), Failure> {
        let mut paths = outputs.iter().map(|output| self.folder.join(&output.path));
        if let Some(path) = paths.find(|path| inputs.iter().any(|input| is_same_file(input, path)))
        {
            return Err(Failure::WouldReplaceInput(path));
        }
        if outputs.is_empty() {
            return Ok(());
        }
        let manifest = self.make_way(outputs)?;
        self.put(self.folder, manifest, outputs)?;
        for output in outputs.iter().filter(|output| !output.path.contains('/')) {
            terminal::print(&format!(
                "wrote {}\n",
                self.folder.join(&output.path).display()
            ));
        }
        Ok(())
    }

    /// Keeps another spec's report if these files would change it. Returns the manifest to go on with.
    fn make_way(&self, outputs: &[Output]) -> Result<Manifest, WriteError> {
        let origin =
            fs::create_dir_all(self.folder).and_then(|()| Origin::new(self.spec, self.folder));
        let origin = origin.map_err(|error| cannot_write(self.folder, error))?;
        let Some(mut manifest) = Manifest::read(self.folder, self.name) else {
            return Ok(Manifest::new(origin));
        };
        // A copy of a spec leaves the report with the original, until the two differ.
        let is_same = |output: &Output| manifest.vouches_for(&output.path, &output.contents);
        if manifest.origin != origin && !outputs.iter().all(is_same) {
            self.keep_report(&manifest)?;
            manifest.origin = origin;
        }
        Ok(manifest)
    }

    /// Copies a report into a folder of its own, where its links to figures still work.
    fn keep_report(&self, manifest: &Manifest) -> Result<(), WriteError> {
        let mut files = Vec::new();
        for path in manifest
            .paths()
            .filter(|path| self.folder.join(path).is_file())
        {
            let file = self.folder.join(path);
            let contents = fs::read(&file).map_err(|error| cannot_write(&file, error))?;
            files.push(Output {
                path: path.clone(),
                contents,
            });
        }
        if files.is_empty() {
            return Ok(());
        }
        let usable = |folder: PathBuf| match Manifest::read(&folder, self.name) {
            Some(kept) => (kept.origin == manifest.origin).then_some((folder, kept)),
            None => (!folder.exists()).then(|| (folder, Manifest::new(manifest.origin.clone()))),
        };
        let name = manifest.origin.folder_for(self.name);
        let aside = numbered(&name).find_map(|name| usable(self.folder.join(name)));
        let (aside, kept) = aside.expect("there is no last number");
        self.put(&aside, kept, &files)?;
        terminal::tell(&format!(
            "warning: `{}` was the report of another spec, or of one that has moved, so it is kept in {}\n  \
             help: name both specs in one command, or give each its own `--out`\n",
            self.name,
            aside.display()
        ));
        Ok(())
    }

    /// Writes every file beside its place, and moves them in only when all are whole.
    fn put(
        &self,
        folder: &Path,
        mut manifest: Manifest,
        outputs: &[Output],
    ) -> Result<(), WriteError> {
        let (mut staged, mut foreign) = (Vec::new(), Vec::new());
        for output in outputs {
            let path = folder.join(&output.path);
            let displaced = output
                .displaces(folder)
                .map_err(|error| cannot_write(&path, error))?;
            if displaced.is_some_and(|present| !manifest.vouches_for(&output.path, &present)) {
                foreign.push(path.clone());
            }
            manifest.record(&output.path, &output.contents);
            staged.push(stage(path, &output.contents)?);
        }
        let record = manifest
            .to_bytes()
            .map_err(|error| cannot_write(folder, error))?;
        staged.push(stage(Manifest::path(folder, self.name), &record)?);
        for path in foreign {
            let backup = output::back_up(&path).map_err(|error| cannot_write(&path, error))?;
            terminal::tell(&format!(
                "warning: {} is not as pacproof wrote it, so it is kept as {}\n",
                path.display(),
                backup.display()
            ));
        }
        staged
            .into_iter()
            .try_for_each(|(file, path)| file.commit().map_err(|error| cannot_write(&path, error)))
    }
}

fn stage(path: PathBuf, contents: &[u8]) -> Result<(Staged<'_>, PathBuf), WriteError> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    match folder.and_then(|()| Staged::new(&path, contents)) {
        Ok(file) => Ok((file, path)),
        Err(error) => Err(cannot_write(&path, error)),
    }
}
