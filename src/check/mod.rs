//! `pacproof check`.

mod findings;
mod github;
mod json;
mod paper_json;
mod paper_text;
mod spec_text;
pub(crate) mod text;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use annotate_snippets::Level;
use clap::{Args, ValueEnum};
use pacproof_engine::{
    Baseline, Checked, Failure, Problem, Progress, Request, Severity, Verbosity,
};
use pacproof_spec::Spec;
use serde_json::{Value, json};

use crate::options::{ENGINE, PaperOptions, VerdictOptions};
use crate::progress::Bar;
use crate::{Status, output, terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The papers (.tex or .md) and specs to check
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    standard: VerdictOptions,
    #[command(flatten)]
    place: PaperOptions,
    /// A file of known findings, which do not fail the check
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write all that fails now to the baseline
    #[arg(long, requires = "baseline")]
    accept: bool,
    /// Also list the side conditions of each proof, and every display of a paper
    #[arg(long, short, conflicts_with = "quiet")]
    verbose: bool,
    /// Print only what fails, warnings and the totals
    #[arg(long, short)]
    quiet: bool,
    /// Also print how each formula was read, and where each part of its setting came from
    #[arg(long)]
    explain: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// For programs
    Json,
    /// As annotations for GitHub Actions
    Github,
}

/// What `pacproof check` says of one file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The file's entry in the JSON output.
    pub json: Value,
    /// What fails, and the totals, for people.
    pub text: String,
    /// The exit status.
    pub status: u8,
}

/// Checks a paper or a spec, and prints nothing. The error says why a paper cannot be read.
pub fn check_file(request: &Request) -> Result<Answer, Failure> {
    let file = ENGINE.check(request, &|_| {})?;
    save_lock(&file);
    let problems = file.problems(Verbosity::Normal);
    Ok(Answer {
        json: json::file(&file, false),
        text: text::problems(&problems, &file, false) + &text::totals(&file),
        status: status_of(&file, &problems) as u8,
    })
}

pub(crate) fn run(arguments: &Arguments) -> Status {
    let baseline = arguments
        .baseline
        .as_deref()
        .map(|it| Baseline::read(it, arguments.accept));
    let mut run = match baseline.transpose() {
        Ok(baseline) => Run {
            arguments,
            baseline,
            entries: Vec::new(),
        },
        Err(error) => return terminal::fail(error),
    };
    let mut status = Status::Passed;
    for path in &arguments.files {
        status = status.max(run.check(path));
    }
    if arguments.format == Format::Json {
        let all = json!({"format": 1, "files": run.entries});
        status = status.max(terminal::print(&format!("{all:#}\n")));
    }
    // A file that is half read would lose its entries.
    if let Some((path, baseline)) = arguments.baseline.as_ref().zip(run.baseline)
        && arguments.accept
        && status != Status::BadInput
        && let Err(error) = save(&baseline, path)
    {
        status = terminal::fail(output::cannot_write(path, error));
    }
    status
}

fn save(baseline: &Baseline, path: &Path) -> io::Result<()> {
    let Some(text) = baseline.update() else {
        return Ok(());
    };
    if baseline.loses_words() {
        let backup = output::back_up(path)?;
        terminal::tell(&format!(
            "warning: some comments or notes are now only in {}\n",
            backup.display()
        ));
    }
    output::write_atomically(path, text.as_bytes())?;
    let dropped = match baseline.dropped() {
        0 => String::new(),
        count => format!(
            ", without {} that it had",
            terminal::counted(count, "finding")
        ),
    };
    terminal::tell(&format!("wrote {}{dropped}\n", path.display()));
    Ok(())
}

struct Run<'a> {
    arguments: &'a Arguments,
    baseline: Option<Baseline>,
    /// The JSON of each file so far.
    entries: Vec<Value>,
}

impl Run<'_> {
    fn check(&mut self, path: &Path) -> Status {
        let arguments = self.arguments;
        let (file, shown) = match self.check_showing_mistakes(path) {
            Ok(checked) => checked,
            Err(why) => {
                self.entries.push(paper_json::unreadable(path, &why));
                return terminal::fail(why);
            }
        };
        save_lock(&file);
        let mut problems = file.problems(arguments.verbosity());
        if let Some(baseline) = self.baseline.as_mut().filter(|_| arguments.accept) {
            baseline.accept(&file, &problems);
        }
        let outdated = self
            .baseline
            .as_ref()
            .map(|it| it.apply(&file, &mut problems));
        let (status, accepted) = (
            status_of(&file, &problems),
            text::accepted(&problems, outdated),
        );
        if let (true, Checked::Spec(checked)) = (arguments.explain, &file) {
            explain(&checked.spec, arguments.format);
        }
        let printed = match arguments.format {
            Format::Json => {
                let mut entry = json::file(&file, arguments.explain);
                if self.baseline.is_some() {
                    entry["accepted"] = json::accepted(&problems, file.sources());
                }
                self.entries.push(entry);
                String::new()
            }
            Format::Github => github::render(&file, &problems, &accepted),
            Format::Text => {
                problems.retain(|it| !shown.contains(&it.title));
                text::render(&file, &problems, arguments.verbosity(), arguments.explain) + &accepted
            }
        };
        let status = status.max(terminal::print(&printed));
        if arguments.format == Format::Github {
            let described = |error| terminal::describe(Level::ERROR, error, file.sources(), false);
            terminal::tell(&github::inert(&String::from_iter(
                file.errors().iter().map(described),
            )));
        } else {
            terminal::tell_diagnostics(&Level::ERROR, file.errors(), file.sources());
        }
        status
    }

    /// Prints a paper's first refutations before its proofs are sought, and returns their titles too.
    fn check_showing_mistakes(&self, path: &Path) -> Result<(Checked, Vec<String>), Failure> {
        let Arguments {
            standard,
            place,
            format,
            ..
        } = self.arguments;
        let (bar, shown) = (Bar::default(), OnceLock::new());
        let file = ENGINE.check(&standard.request(path, place), &|news| {
            bar.show(news);
            if let Progress::Mistakes(file) = news
                && *format == Format::Text
                && self.baseline.is_none()
            {
                let mut mistakes = file.problems(Verbosity::Quiet);
                mistakes.retain(|it| matches!(it.verdict, Some("refuted" | "undefined")));
                let colour = terminal::wants_colour(&io::stdout());
                terminal::print(&text::problems(&mistakes, file, colour));
                shown.get_or_init(|| mistakes.into_iter().map(|it| it.title).collect());
            }
        })?;
        Ok((file, shown.into_inner().unwrap_or_default()))
    }
}

impl Arguments {
    fn verbosity(&self) -> Verbosity {
        match (self.quiet, self.verbose) {
            (true, _) => Verbosity::Quiet,
            (_, true) => Verbosity::Verbose,
            _ => Verbosity::Normal,
        }
    }
}

fn explain(spec: &Spec, format: Format) {
    match format {
        Format::Text => _ = terminal::print(&format!("{}\n", spec.explain())),
        // Programs read standard output.
        Format::Json => terminal::tell(&spec.explain()),
        Format::Github => terminal::tell(&github::inert(&spec.explain())),
    }
}

pub(crate) fn status_of(file: &Checked, problems: &[Problem]) -> Status {
    if !file.errors().is_empty() {
        Status::BadInput
    } else if problems.iter().any(|it| it.severity == Severity::Error) {
        Status::Failed
    } else {
        Status::Passed
    }
}

/// Remembers what a spec's line numbers name. A folder that cannot be written to does not stop a check.
pub(crate) fn save_lock(file: &Checked) {
    if let Checked::Spec(file) = file
        && let (path, Some(text)) = (file.spec.lock.path(), file.spec.lock.update())
        && let Err(error) = output::write_atomically(path, text.as_bytes())
    {
        let error = output::cannot_write(path, error);
        terminal::tell(&format!(
            "warning: a display that moves will not be noticed: {error}\n"
        ));
    }
}
