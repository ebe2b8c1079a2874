//! `pacproof report`.

mod experiments;
mod files;
mod names;
mod pdf;
mod preview;
pub(crate) mod templates;
mod watch;

use std::path::PathBuf;

use annotate_snippets::Level;
use clap::{Args, ValueEnum};
use pacproof_formula::Diagnostic;
use pacproof_reporter::{Format, Report, Templates};

use crate::audited::{Audited, Standard};
use crate::check::text::{self, Detail};
use crate::{Status, terminal};
use files::Output;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The specs to report on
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
    standard: Standard,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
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

/// What one run over all the specs came to.
struct Build {
    status: Status,
    /// Every file that was read, or should have been.
    inputs: Vec<PathBuf>,
    outputs: Vec<Output>,
    /// The errors that kept a report from being written, without colour.
    errors: String,
}

pub(crate) fn run(arguments: &Arguments) -> Status {
    if arguments.watch { watch::run(arguments) } else { build(arguments).status }
}

fn build(arguments: &Arguments) -> Build {
    let mut build = Build { status: Status::Passed, inputs: Vec::new(), outputs: Vec::new(), errors: String::new() };
    let named = names::distinct_names(&arguments.files);
    let mut standard = arguments.standard.clone();
    standard.repair = true;
    let audited: Vec<_> = named.iter().map(|(path, name)| (Audited::new(path, &standard), name)).collect();
    build.inputs.extend(audited.iter().flat_map(|(file, _)| file.spec.sources.paths()).map(PathBuf::from));
    let templates = match templates::load(arguments.templates.as_deref(), &mut build.inputs) {
        Ok(templates) => templates,
        Err(error) => {
            build.fail(&error);
            return build;
        }
    };
    for (file, name) in &audited {
        build.status = build.status.max(file.status()).max(terminal::print(&text::render(file, Detail::Problems)));
        let report = match &file.errors[..] {
            [] => experiments::run(&file.spec, standard.seed, &mut build.inputs)
                .and_then(|exhibits| Report::new(&file.spec, &file.audits, &exhibits).map_err(|error| vec![error])),
            errors => Err(errors.to_vec()),
        };
        match report {
            Ok(report) => {
                terminal::tell_diagnostics(&Level::WARNING, report.warnings(), &file.spec.sources);
                if let Err(error) = build.publish(&report, name, &templates, arguments) {
                    build.fail(&error);
                }
            }
            Err(errors) => build.reject(&errors, file),
        }
    }
    build
}

impl Build {
    fn fail(&mut self, message: &str) {
        self.status = terminal::fail(message);
        self.errors += &format!("error: {message}\n\n");
    }

    fn reject(&mut self, errors: &[Diagnostic], file: &Audited) {
        self.status = Status::BadInput;
        terminal::tell_diagnostics(&Level::ERROR, errors, &file.spec.sources);
        self.errors
            .extend(errors.iter().map(|error| terminal::describe(Level::ERROR, error, &file.spec.sources, false)));
    }

    /// Renders every format before it writes any, so that a fault leaves the previous report as it was.
    fn publish(
        &mut self,
        report: &Report,
        name: &str,
        templates: &Templates,
        arguments: &Arguments,
    ) -> Result<(), String> {
        self.inputs.extend(report.images().map(PathBuf::from));
        let wants = |kind| arguments.format.contains(&kind);
        let render = |format| {
            let files = report.render(format, name, templates).map_err(|error| format!("in a template: {error}"))?;
            Ok::<_, String>(
                files.into_iter().map(|file| Output { path: file.path, contents: file.contents }).collect::<Vec<_>>(),
            )
        };
        let tex = if arguments.beamer { Format::Beamer } else { Format::Latex };
        let mut outputs = Vec::new();
        for (kind, format) in
            [(Kind::Md, Format::Markdown), (Kind::Html, Format::Html), (Kind::Slides, Format::Slides), (Kind::Tex, tex)]
        {
            outputs.extend(if wants(kind) { render(format)? } else { Vec::new() });
        }
        let mut pages = if wants(Kind::Pdf) || (arguments.watch && !wants(Kind::Html)) {
            render(Format::Html)?
        } else {
            Vec::new()
        };
        let mut printed = Ok(());
        if wants(Kind::Pdf) {
            pages.extend(outputs.iter().filter(|output| output.path == format!("{name}.slides.html")).cloned());
            // A missing browser should not cost the other formats.
            printed = pages
                .iter()
                .try_for_each(|page| pdf::print(page, arguments.browser.as_deref()).map(|pdf| outputs.push(pdf)));
        }
        files::write_all(&arguments.out, &outputs, &self.inputs)?;
        self.outputs.extend(outputs.into_iter().chain(pages));
        printed
    }
}
