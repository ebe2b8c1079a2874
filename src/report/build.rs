//! One run over all the specs, from checking them to writing their reports.

use std::path::{Path, PathBuf};

use annotate_snippets::Level;
use pacproof_document::Document;
use pacproof_reporter::{Format, Report, Templates};

use super::failure::Failure;
use super::files::{Destination, Output};
use super::{Arguments, Kind, experiments, names, pdf, templates};
use crate::audited::{Audited, Standard};
use crate::check::paper;
use crate::check::text::{self, Detail};
use crate::reviewed::{Place, Reviewed};
use crate::{Status, terminal};

/// What the run came to.
pub(super) struct Build {
    pub status: Status,
    /// Every file that was read, or should have been.
    pub inputs: Vec<PathBuf>,
    /// The pages and decks in HTML, for the preview.
    pub pages: Vec<Output>,
    /// The errors that kept a report from being written, without colour.
    pub errors: String,
}

impl Build {
    pub(super) fn run(arguments: &Arguments) -> Build {
        let (inputs, pages, errors) = (arguments.files.clone(), Vec::new(), String::new());
        let mut build = Build {
            status: Status::Passed,
            inputs,
            pages,
            errors,
        };
        let templates = match templates::load(arguments.templates.as_deref(), &mut build.inputs) {
            Ok(templates) => templates,
            Err(error) => {
                build.fail(&error);
                return build;
            }
        };
        let mut standard = arguments.standard.clone();
        standard.repair = true;
        // Nothing is written until the inputs of all the specs are known.
        let named = names::distinct_names(&arguments.files);
        let reports: Vec<Option<Report>> = named
            .iter()
            .map(|(file, _)| match Document::is_named_by(file) {
                true => build.review(file, &arguments.place, &standard),
                false => build.compose(file, &standard),
            })
            .collect();
        for ((spec, name), report) in named.iter().zip(reports) {
            let destination = Destination {
                folder: &arguments.out,
                name,
                spec,
            };
            if let Some(Err(error)) =
                report.map(|it| build.publish(&it, &destination, &templates, arguments))
            {
                build.fail(&error);
            }
        }
        build
    }

    fn fail(&mut self, message: &Failure) {
        self.status = terminal::fail(message);
        self.errors += &format!("error: {message}\n\n");
    }

    /// Checks a paper, and tells what came of it.
    fn review(&mut self, path: &Path, place: &Place, standard: &Standard) -> Option<Report> {
        let file = Reviewed::new(path, place, standard, |_| ())
            .map_err(|why| self.fail(&why.into()))
            .ok()?;
        self.inputs
            .extend(file.paper.sources.paths().map(PathBuf::from));
        self.status = self
            .status
            .max(file.status())
            .max(terminal::print(&paper::totals(&file)));
        Some(Report::of_paper(&file.paper, &file.audits))
    }

    /// Checks a spec and runs its experiments, and tells what came of it.
    fn compose(&mut self, spec: &Path, standard: &Standard) -> Option<Report> {
        let file = Audited::new(spec, standard);
        let sources = &file.spec.sources;
        self.inputs.extend(sources.paths().map(PathBuf::from));
        self.status = self
            .status
            .max(file.status())
            .max(terminal::print(&text::render(&file, Detail::Problems)));
        let report = match &file.errors[..] {
            [] => {
                experiments::run(&file.spec, standard.seed, &mut self.inputs).and_then(|exhibits| {
                    Report::new(&file.spec, &file.audits, &exhibits).map_err(|error| vec![error])
                })
            }
            errors => Err(errors.to_vec()),
        };
        match &report {
            Ok(report) => {
                self.inputs.extend(report.images().map(PathBuf::from));
                terminal::tell_diagnostics(&Level::WARNING, report.warnings(), sources);
            }
            Err(errors) => {
                self.status = Status::BadInput;
                terminal::tell_diagnostics(&Level::ERROR, errors, sources);
                self.errors.extend(
                    errors
                        .iter()
                        .map(|error| terminal::describe(Level::ERROR, error, sources, false)),
                );
            }
        }
        report.ok()
    }

    /// Renders every format before it writes any, so that a fault leaves the previous report as it was.
    fn publish(
        &mut self,
        report: &Report,
        destination: &Destination<'_>,
        templates: &Templates,
        arguments: &Arguments,
    ) -> Result<(), Failure> {
        let wants = |kind| arguments.format.contains(&kind);
        let tex = if arguments.beamer {
            Format::Beamer
        } else {
            Format::Latex
        };
        let (mut written, mut pages) = (Vec::new(), Vec::new());
        for (kind, format) in [
            (Kind::Md, Format::Markdown),
            (Kind::Html, Format::Html),
            (Kind::Slides, Format::Slides),
            (Kind::Tex, tex),
        ] {
            if wants(kind) || (kind == Kind::Html && (wants(Kind::Pdf) || arguments.watch)) {
                let files = report
                    .render(format, destination.name, templates)?
                    .into_iter();
                let files: Vec<Output> = files
                    .map(|file| Output {
                        path: file.path,
                        contents: file.contents,
                    })
                    .collect();
                pages.extend(
                    files
                        .first()
                        .filter(|_| matches!(kind, Kind::Html | Kind::Slides))
                        .cloned(),
                );
                written.extend(files.into_iter().filter(|_| wants(kind)));
            }
        }
        // A missing browser should not cost the other formats.
        let print =
            |page| pdf::print(page, arguments.browser.as_deref()).map(|pdf| written.push(pdf));
        let printed = pages
            .iter()
            .filter(|_| wants(Kind::Pdf))
            .try_for_each(print);
        destination.write(&written, &self.inputs)?;
        self.pages.append(&mut pages);
        printed
    }
}
