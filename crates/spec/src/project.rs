//! The files that a paper may include. A referee checks strangers' papers, so these are only those of its own project.

use std::path::{Path, PathBuf};

use pacproof_document::{Document, Macros, Text, Unreadable};

use crate::Sources;
use crate::buffers::folder_of;

pub(crate) struct Project {
    /// With every link resolved.
    pub folder: PathBuf,
    /// How to reach a file that lies outside.
    advice: &'static str,
}

impl Project {
    /// The `named` folder, or else the Git repository that the paper lies in, or else its own folder. A home folder
    /// that is kept in Git is no paper's project.
    pub(crate) fn of(paper: &Path, named: Option<&Path>) -> Result<Project, Unreadable> {
        let resolved = |folder: &Path| {
            folder.canonicalize().map_err(|cause| Unreadable {
                path: named.unwrap_or(paper).to_owned(),
                cause: cause.into(),
            })
        };
        let own = resolved(named.unwrap_or(folder_of(paper)))?;
        let home = std::env::home_dir().and_then(|it| it.canonicalize().ok());
        let is_below_home = |folder: &&Path| {
            folder.parent().is_some() && home.as_ref().is_none_or(|home| !home.starts_with(folder))
        };
        let repository = own
            .ancestors()
            .take_while(is_below_home)
            .find(|it| named.is_none() && it.join(".git").exists());
        Ok(Project {
            folder: repository.unwrap_or(&own).to_owned(),
            advice: "`--project DIR` names a wider one",
        })
    }

    /// The project of a document that a spec names: the spec's, if the document lies in that.
    pub(crate) fn beside_spec(paper: &Path, spec: &Path) -> Result<Project, Unreadable> {
        let own = Project::of(paper, None)?;
        let wider = Project::of(spec, None)
            .ok()
            .filter(|it| own.folder.starts_with(&it.folder));
        Ok(Project {
            advice: "name its macros under `macros`, or move the spec to a folder that holds both",
            ..wider.unwrap_or(own)
        })
    }

    /// The user names the main file, which may be a link. All that it includes must be in the project.
    pub(crate) fn read(
        &self,
        main: &Path,
        macros: &Macros,
        sources: &mut Sources,
    ) -> Result<Document, Unreadable> {
        Document::read(main, macros, &mut |path| {
            if path == main {
                sources.open(path)
            } else {
                self.open(path, sources)
            }
        })
    }

    pub(crate) fn open(&self, path: &Path, sources: &mut Sources) -> Result<Text, Unreadable> {
        let cannot = |cause: &str| {
            Err(Unreadable {
                path: path.to_owned(),
                cause: cause.into(),
            })
        };
        // Where the file is missing its folder decides, so that no message tells which files exist outside.
        let resolved = path.ancestors().find_map(|it| {
            if it.as_os_str().is_empty() {
                Path::new(".")
            } else {
                it
            }
            .canonicalize()
            .ok()
        });
        match resolved.as_deref().map(|it| it.strip_prefix(&self.folder)) {
            Some(Ok(inside))
                if inside
                    .iter()
                    .any(|part| part.as_encoded_bytes().starts_with(b".")) =>
            {
                cannot("a paper may not include a hidden file")
            }
            Some(Ok(_)) => sources.open(path),
            _ => cannot(&format!(
                "it lies outside the paper's project; {}",
                self.advice
            )),
        }
    }
}
