//! The record of a report's files, by which a later run knows them from anyone else's.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// It lies beside the report, since the report's bytes must not depend on where its spec is.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Manifest {
    pub origin: Origin,
    /// The digest of each file as it was written, by its path below the folder.
    files: BTreeMap<String, String>,
}

/// Which spec a report came from.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub(super) struct Origin {
    /// The digest of the way from the output folder to the spec. The two can be moved together, and
    /// a published report shows no path.
    way: String,
    /// The name of the spec's folder, unless that holds the output folder.
    folder: Option<String>,
}

fn digest(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

impl Origin {
    pub(super) fn new(spec: &Path, out: &Path) -> io::Result<Origin> {
        // A spec that came through a pipe has no real path.
        let spec = spec.canonicalize().or_else(|_| std::path::absolute(spec))?;
        let out = out.canonicalize()?;
        let shared = spec
            .iter()
            .zip(&out)
            .take_while(|(own, other)| own == other)
            .count();
        let downwards = Vec::from_iter(spec.iter().skip(shared).map(|part| part.to_string_lossy()));
        let way = "../".repeat(out.iter().count() - shared) + &downwards.join("/");
        Ok(Origin {
            way: digest(way.as_bytes()),
            folder: downwards.iter().nth_back(1).map(|name| name.to_string()),
        })
    }

    /// A name for a folder that keeps this spec's report.
    pub(super) fn folder_for(&self, report: &str) -> String {
        let folder = self
            .folder
            .as_deref()
            .filter(|name| !name.contains(['/', '\\', ':']));
        format!("{}-{report}", folder.unwrap_or("earlier"))
    }
}

impl Manifest {
    pub(super) fn new(origin: Origin) -> Manifest {
        Manifest {
            origin,
            files: BTreeMap::new(),
        }
    }

    pub(super) fn path(folder: &Path, report: &str) -> PathBuf {
        folder.join(format!(".{report}.pacproof.json"))
    }

    /// Without a readable one, no file counts as ours.
    pub(super) fn read(folder: &Path, report: &str) -> Option<Manifest> {
        serde_json::from_slice(&fs::read(Self::path(folder, report)).ok()?).ok()
    }

    pub(super) fn to_bytes(&self) -> io::Result<Vec<u8>> {
        Ok([serde_json::to_vec_pretty(self)?, vec![b'\n']].concat())
    }

    pub(super) fn record(&mut self, path: &str, contents: &[u8]) {
        self.files.insert(path.to_owned(), digest(contents));
    }

    pub(super) fn vouches_for(&self, path: &str, contents: &[u8]) -> bool {
        self.files.get(path) == Some(&digest(contents))
    }

    /// Only those that stay inside the folder, since a manifest may come from anywhere.
    pub(super) fn paths(&self) -> impl Iterator<Item = &String> {
        let is_inside = |path: &&String| {
            Path::new(path)
                .components()
                .all(|it| matches!(it, Component::Normal(_)))
        };
        self.files.keys().filter(is_inside)
    }
}
