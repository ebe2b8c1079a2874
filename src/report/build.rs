//! One run over all the specs, from checking them to writing their reports.

use std::path::PathBuf;

use annotate_snippets::Level;
use pacproof_engine::{Cancellation, Checked, Composed, Engine, Progress, Request, Verbosity};
use pacproof_reporter::Report;

use super::failure::Failure;
use super::files::Destination;
use super::preview::Preview;
use super::rendering::{Rendering, format_of};
use super::{Arguments, Kind, names, pdf, templates};
use crate::check::{save_lock, status_of, text};
use crate::progress::Bar;
use crate::{Status, terminal};

/// What the run came to.
pub(super) struct Build {
    pub status: Status,
    /// Every file that was read, or should have been.
    pub inputs: Vec<PathBuf>,
    /// The errors that kept a report from being written, without colour.
    pub errors: String,
}

impl Build {
    /// There is an engine for each file. `None` if it is cancelled, and then nothing is written.
    pub(super) fn run(
        arguments: &Arguments,
        engines: &[Engine],
        preview: Option<&Preview>,
        cancellation: &Cancellation,
    ) -> Option<Build> {
        let (inputs, errors) = (arguments.files.clone(), String::new());
        let mut build = Build {
            status: Status::Passed,
            inputs,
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
        for ((file, name), engine) in named.iter().zip(engines) {
            let cancellation = cancellation.clone();
            let request = Request {
                cancellation,
                ..arguments.standard.request(file, &arguments.place)
            };
            let bar = Bar::default();
            let composed = engine.report(&request, &|news| {
                bar.show(news);
                // A fault in a template is told of the finished report.
                if let (Progress::Draft(report), Some(preview)) = (news, preview)
                    && let Ok(pages) = Rendering::of(report, name, &templates, arguments).pages()
                {
                    preview.show(&pages, true, &build.errors);
                }
            });
            drop(bar);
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
            if let Some(Err(error)) = report.map(|it| {
                build.publish(
                    &Rendering::of(&it, name, &templates, arguments),
                    &destination,
                    preview,
                )
            }) {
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
        &self,
        rendering: &Rendering<'_>,
        destination: &Destination<'_>,
        preview: Option<&Preview>,
    ) -> Result<(), Failure> {
        let arguments = rendering.arguments;
        let wants_pdf = arguments.format.contains(&Kind::Pdf);
        let show = |pages: &[_]| {
            preview
                .iter()
                .for_each(|it| it.show(pages, false, &self.errors))
        };
        let (pages, mut written) = rendering.files(preview.is_some() || wants_pdf, show)?;
        // A missing browser should not cost the other formats.
        let print =
            |page| pdf::print(page, arguments.browser.as_deref()).map(|pdf| written.push(pdf));
        let printed = pages.iter().filter(|_| wants_pdf).try_for_each(print);
        destination.write(&written, &self.inputs)?;
        printed
    }
}
