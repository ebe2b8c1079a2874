//! `pacproof init`.

mod draft;
mod names;

use std::path::{Path, PathBuf};

use clap::Args;
use pacproof_document::Document;
use pacproof_engine::Checked;

use crate::options::{ENGINE, PaperOptions, VerdictOptions};
use crate::output::{WriteError, write_new};
use crate::progress::Bar;
use crate::{Status, terminal};
use draft::Draft;

const STARTER: &str = include_str!("../../specs/starter.yaml");
const DEFAULT_NAME: &str = "notes.yaml";

#[derive(Args)]
pub(crate) struct Arguments {
    /// Where to write it, or a .tex or .md file whose claims to write as a spec beside it
    #[arg(default_value = DEFAULT_NAME)]
    file: PathBuf,
    #[command(flatten)]
    place: PaperOptions,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Read(#[from] pacproof_engine::Failure),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("{} has no display that holds a relation", .0.display())]
    NoDisplays(PathBuf),
}

pub(crate) fn run(Arguments { file: path, place }: &Arguments) -> Status {
    if Document::is_named_by(path) {
        return draft(path, place).unwrap_or_else(terminal::fail);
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

fn draft(document: &Path, place: &PaperOptions) -> Result<Status, Failure> {
    let (request, bar) = (
        VerdictOptions::default().request(document, place),
        Bar::default(),
    );
    let paper = match ENGINE.check(&request, &move |news| bar.show(news))? {
        Checked::Paper(paper) if !paper.audits.is_empty() => paper,
        _ => return Err(Failure::NoDisplays(document.to_owned())),
    };
    let (draft, path) = (Draft::of(&paper), free_name(document));
    write_new(&path, &draft.yaml)?;
    Ok(terminal::print(&format!(
        "wrote {0}, with a claim for {1} of {2} steps; comments there say why any other is left out\nnext: go through its lines marked `confirm`\nthen: pacproof check {0}\n",
        path.display(),
        draft.claims,
        draft.steps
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
