//! One run over all the specs, from checking them to writing their reports.

use std::path::PathBuf;

use annotate_snippets::Level;
use pacproof_engine::{Cancellation, Checked, Composed, Engine, Request, Verbosity};
use pacproof_reporter::{Audience, Format, Report, Templates};

use super::failure::Failure;
use super::files::{Destination, Output};
use super::{Arguments, Kind, View, names, pdf, templates};
use crate::check::{save_lock, status_of, text};
use crate::progress::Bar;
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
    /// There is an engine for each file. `None` if it is cancelled, and then nothing is written.
    pub(super) fn run(
        arguments: &Arguments,
        engines: &[Engine],
        cancellation: &Cancellation,
    ) -> Option<Build> {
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
                return Some(build);
            }
        };
        // Nothing is written until the inputs of all the specs are known.
        let named = names::distinct_names(&arguments.files);
        let mut reports = Vec::new();
        for ((file, _), engine) in named.iter().zip(engines) {
            let cancellation = cancellation.clone();
            let request = Request {
                cancellation,
                ..arguments.standard.request(file, &arguments.place)
            };
            let bar = Bar::default();
            let composed = engine.report(&request, &move |news| bar.show(news));
            reports.push(match composed {
                Ok(composed) => build.tell(composed, arguments),
                Err(pacproof_engine::Failure::Cancelled(_)) => return None,
                Err(why) => {
                    build.fail(&why.into());
                    None
                }
            });
        }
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
        Some(build)
    }

    fn fail(&mut self, message: &Failure) {
        self.status = terminal::fail(message);
        self.errors += &format!("error: {message}\n\n");
    }

    /// Prints what came of checking a file.
    fn tell(&mut self, composed: Composed, arguments: &Arguments) -> Option<Report> {
        let Composed {
            checked,
            report,
            inputs,
            ..
        } = composed;
        let (sources, problems) = (checked.sources(), checked.problems(Verbosity::Quiet));
        let summary = match checked {
            Checked::Paper(_) => text::totals(&checked),
            Checked::Spec(_) => text::render(&checked, &problems, Verbosity::Quiet, false),
        };
        save_lock(&checked);
        self.inputs.extend(inputs);
        self.status = self
            .status
            .max(status_of(&checked, &problems))
            .max(terminal::print(&summary));
        match &report {
            Ok(report) => {
                terminal::tell_diagnostics(&Level::WARNING, report.warnings(), sources);
                for kind in &arguments.format {
                    terminal::tell_diagnostics(
                        &Level::WARNING,
                        report.warnings_for(format_of(*kind, arguments)),
                        sources,
                    );
                }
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
        let (mut written, mut pages) = (Vec::new(), Vec::new());
        let mut audience = Audience::default();
        audience.is_author = arguments.view == View::Author;
        let mut editions = vec![(audience, destination.name.to_owned())];
        if arguments.handout {
            (audience.is_author, audience.is_handout) = (false, true);
            editions.push((audience, format!("{}.handout", destination.name)));
        }
        let is_needed = |kind: &Kind| {
            wants(*kind) || (*kind == Kind::Html && (wants(Kind::Pdf) || arguments.watch))
        };
        for (audience, name) in editions {
            for kind in [Kind::Md, Kind::Html, Kind::Slides, Kind::Tex]
                .into_iter()
                .filter(is_needed)
            {
                let files =
                    report.render_for(audience, format_of(kind, arguments), &name, templates)?;
                let files = Vec::from_iter(files.into_iter().map(|file| Output {
                    path: file.path,
                    contents: file.contents,
                }));
                pages.extend(
                    files
                        .first()
                        .filter(|_| matches!(kind, Kind::Html | Kind::Slides))
                        .cloned(),
                );
                // Formats may share a picture.
                let is_new = |file: &Output| {
                    wants(kind) && written.iter().all(|it: &Output| it.path != file.path)
                };
                written.append(&mut files.into_iter().filter(is_new).collect());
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

fn format_of(kind: Kind, arguments: &Arguments) -> Format {
    match kind {
        Kind::Md => Format::Markdown,
        Kind::Html | Kind::Pdf => Format::Html,
        Kind::Slides => Format::Slides,
        Kind::Tex if arguments.beamer => Format::Beamer,
        Kind::Tex => Format::Latex,
    }
}
