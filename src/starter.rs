//! `pacproof init`.

use std::path::{Path, PathBuf};

use annotate_snippets::Level;
use pacproof_document::{Document, Unreadable};
use pacproof_spec::{Draft, Spec};

use crate::audited::save_lock;
use crate::output::{WriteError, write_new};
use crate::{Status, terminal};

const STARTER: &str = include_str!("../specs/starter.yaml");
pub(crate) const DEFAULT_NAME: &str = "notes.yaml";

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Read(#[from] Unreadable),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("{} has no display that holds a relation", .0.display())]
    NoDisplays(PathBuf),
}

pub(crate) fn run(path: &Path) -> Status {
    if Document::is_named_by(path) {
        return draft(path).unwrap_or_else(terminal::fail);
    }
    let path = if path.is_dir() {
        path.join(DEFAULT_NAME)
    } else {
        path.to_owned()
    };
    match write_new(&path, STARTER) {
        Ok(()) => terminal::print(&format!(
            "wrote {0}\nnext: pacproof check {0}\nthen: pacproof report {0} --watch\n",
            path.display()
        )),
        Err(error) => terminal::fail(error),
    }
}

fn draft(document: &Path) -> Result<Status, Failure> {
    let (draft, path) = (Draft::new(document)?, free_name(document));
    terminal::tell_diagnostics(&Level::WARNING, &draft.unread, &draft.sources);
    if draft.claims == 0 && draft.unread.is_empty() {
        return Err(Failure::NoDisplays(document.to_owned()));
    }
    write_new(&path, &draft.yaml)?;
    save_lock(&Spec::read(&path).unwrap_or_else(|rejection| *rejection.readable));
    Ok(terminal::print(&format!(
        "wrote {0}, with a claim for {1} of {2} displays\nnext: go through its lines marked `confirm`\nthen: pacproof check {0} --explain\n",
        path.display(),
        draft.claims,
        draft.claims + draft.unread.len()
    )))
}

/// `notes.yaml` for `notes.tex` or, if that is taken, `notes-2.yaml` and so on.
fn free_name(document: &Path) -> PathBuf {
    let stem = document.file_stem().unwrap_or_default().to_string_lossy();
    let (mut path, mut number) = (document.with_extension("yaml"), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = document.with_file_name(format!("{stem}-{number}.yaml"));
    }
    path
}
