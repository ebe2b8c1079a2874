//! Why a report is not written, where the fault has no place in a spec.

use std::error::Error;
use std::io;
use std::path::PathBuf;

use pacproof_input::TextError;
use pacproof_reporter::TemplateError;

use crate::output::WriteError;

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Paper(#[from] pacproof_engine::Failure),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("the report would replace {}, which is an input; choose another `--out`", .0.display())]
    WouldReplaceInput(PathBuf),
    #[error("in a template: {0}")]
    Template(#[from] TemplateError),
    #[error("cannot read {}: {}", .0.display(), .1)]
    UnreadableTemplate(PathBuf, TextError),
    #[error("no file in {} replaces a template\n  help: name it as one of: {}", .0.display(), .1)]
    NoTemplates(PathBuf, String),
    #[error(
        "`pdf` needs Chromium or Google Chrome, and neither is on PATH\n  help: install one, as with `apt install chromium`, or name it with `--browser` or PACPROOF_BROWSER"
    )]
    NoBrowser,
    #[error("{} could not print the PDF: {}", .0.display(), .1)]
    Printing(PathBuf, io::Error),
    #[error("cannot listen on port {0}: {1}")]
    Listening(u16, Box<dyn Error + Send + Sync>),
}
