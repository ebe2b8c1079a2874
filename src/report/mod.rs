//! `pacproof report`.

mod build;
mod failure;
mod files;
mod manifest;
mod names;
mod page_numbers;
mod pdf;
mod preview;
mod rendering;
pub(crate) mod templates;
mod watch;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use pacproof_engine::Cancellation;

use crate::Status;
use crate::options::{ENGINE, PaperOptions, VerdictOptions};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The papers (.tex or .md) and specs to report on
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder to write to
    #[arg(long, short, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// What to write, with commas between
    #[arg(long, value_enum, value_delimiter = ',', default_value = "md,html")]
    format: Vec<Kind>,
    /// Make `tex` a Beamer deck instead of an article
    #[arg(long)]
    beamer: bool,
    /// Whom it is for. The author also sees rules, side conditions and advice
    #[arg(long, value_enum, default_value = "student")]
    view: View,
    /// Also write NAME.handout.*, without solutions and the speaker's notes
    #[arg(long)]
    handout: bool,
    /// A folder of templates that replace those of the same name; `pacproof templates DIR` writes a copy to start from
    #[arg(long, value_name = "DIR")]
    templates: Option<PathBuf>,
    /// The Chromium or Chrome that prints `pdf`, if it is not on PATH
    #[arg(long, env = "PACPROOF_BROWSER", value_name = "PROGRAM")]
    browser: Option<PathBuf>,
    /// Rebuild on every save, and serve a preview on localhost that reloads itself
    #[arg(long)]
    watch: bool,
    /// The port of the preview; 0 picks a free one [default: 4747, or any if that is taken]
    #[arg(long, requires = "watch")]
    port: Option<u16>,
    #[command(flatten)]
    standard: VerdictOptions,
    #[command(flatten)]
    place: PaperOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
enum Kind {
    /// NAME.md, as GitHub renders it
    #[value(alias = "markdown")]
    Md,
    /// NAME.html, one offline page
    Html,
    /// NAME.slides.html, one offline deck
    Slides,
    /// NAME.tex
    #[value(alias = "latex")]
    Tex,
    /// NAME.pdf, and with `slides` also NAME.slides.pdf
    Pdf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum View {
    Student,
    Author,
}

pub(crate) fn run(arguments: &Arguments) -> Status {
    if arguments.watch {
        watch::run(arguments)
    } else {
        let engines = vec![ENGINE.clone(); arguments.files.len()];
        build::Build::run(arguments, &engines, None, &Cancellation::default())
            .map_or(Status::Failed, |it| it.status)
    }
}
