//! Verdicts for people: the listing, each problem at its place in the source, and the totals.

use annotate_snippets::{AnnotationKind, Group, Level};
use pacproof_engine::{Checked, Problem, Severity, Verbosity};
use pacproof_spec::Sources;

use super::{paper_text, spec_text};
use crate::terminal::{self, counted};

pub(crate) fn render(
    file: &Checked,
    all: &[Problem],
    verbosity: Verbosity,
    explains: bool,
) -> String {
    let colour = terminal::wants_colour(&std::io::stdout());
    let (is_quiet, is_verbose) = (
        verbosity == Verbosity::Quiet,
        verbosity == Verbosity::Verbose,
    );
    let listing = match file {
        Checked::Paper(file) if is_verbose || explains => paper_text::listing(file, explains),
        Checked::Spec(file) if !is_quiet => (file.claims())
            .map(|(claim, audit)| spec_text::listing(claim, audit, is_verbose, colour))
            .collect(),
        _ => String::new(),
    };
    let shown = all.iter().filter(|it| match it.severity {
        Severity::Error | Severity::Warning => true,
        Severity::Expected => !is_quiet,
        Severity::Accepted => is_verbose,
    });
    let advice = match file {
        Checked::Paper(file) if !is_quiet => paper_text::advice(file, is_verbose),
        _ => String::new(),
    };
    let shown = String::from_iter(shown.map(|it| described(it, file.sources(), colour)));
    listing + &shown + &advice + &totals(file)
}

/// The errors and warnings.
pub(super) fn problems(all: &[Problem], file: &Checked, colour: bool) -> String {
    let shown = all
        .iter()
        .filter(|it| matches!(it.severity, Severity::Error | Severity::Warning));
    shown
        .map(|it| described(it, file.sources(), colour))
        .collect()
}

/// One line that sums up a file.
pub(crate) fn totals(file: &Checked) -> String {
    match file {
        Checked::Paper(file) => paper_text::totals(file),
        Checked::Spec(file) => spec_text::totals(file),
    }
}

/// A line on what a baseline has done, if there is one. It has `outdated` entries that were not found.
pub(super) fn accepted(all: &[Problem], outdated: Option<usize>) -> String {
    let count = |severity| all.iter().filter(|it| it.severity == severity).count();
    let gone = match outdated {
        None => return String::new(),
        Some(0) => String::new(),
        Some(gone) => format!(", {gone} no longer found"),
    };
    let (known, new) = (
        counted(count(Severity::Accepted), "finding"),
        count(Severity::Error),
    );
    format!("baseline: {known} accepted, {new} new{gone}\n")
}

/// A problem at its place in the source.
fn described(problem: &Problem, sources: &Sources, colour: bool) -> String {
    let level = match problem.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Expected | Severity::Accepted => Level::NOTE,
    };
    let source = terminal::excerpt(
        sources,
        problem.span,
        AnnotationKind::Primary,
        &problem.label,
    );
    let notes = problem
        .notes
        .iter()
        .map(|(heading, note)| Level::NOTE.with_name(*heading).message(note));
    terminal::render(
        Group::with_title(level.primary_title(&problem.title))
            .element(source)
            .elements(notes),
        colour,
    )
}
