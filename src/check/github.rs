//! Problems as the workflow commands that GitHub Actions turns into annotations.

use pacproof_formula::Span;
use pacproof_spec::Sources;

use super::problems::{Problem, Severity, problems};
use super::text;
use crate::audited::Audited;

pub(super) fn render(file: &Audited) -> String {
    let sources = &file.spec.sources;
    let errors = file.errors.iter().map(|error| {
        annotation(
            "error",
            (sources, error.span),
            &error.message,
            error.hints.clone(),
        )
    });
    let problems = file
        .claims()
        .flat_map(|(claim, audit)| problems(file, claim, audit));
    String::from_iter(errors.chain(problems.map(|problem| annotated(problem, sources))))
        + &inert(&text::totals(file))
}

pub(super) fn annotated(problem: Problem, sources: &Sources) -> String {
    let level = match problem.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Expected => return String::new(),
    };
    let notes = problem
        .notes
        .iter()
        .map(|(heading, note)| format!("{heading}: {note}"));
    let label = Some(problem.label).filter(|label| !label.is_empty());
    annotation(
        level,
        (sources, problem.span),
        &problem.title,
        label.into_iter().chain(notes).collect(),
    )
}

fn annotation(
    level: &str,
    (sources, span): (&Sources, Span),
    title: &str,
    lines: Vec<String>,
) -> String {
    let place = sources.locate(span);
    let (path, line, column) = (
        property(&place.path.to_string_lossy()),
        place.line,
        place.column,
    );
    let lines: Vec<&str> = [title]
        .into_iter()
        .chain(lines.iter().map(String::as_str))
        .collect();
    format!(
        "::{level} file={path},line={line},col={column},title=pacproof::{}\n",
        data(lines.join("\n").trim_end())
    )
}

/// Text in which the runner finds no command. It looks for `::` at the start of a line, and for `##[` anywhere.
pub(super) fn inert(text: &str) -> String {
    let guarded = |line: &str| {
        let guard = if line.trim_start().starts_with("::") {
            "| "
        } else {
            ""
        };
        guard.to_owned() + &line.replace("##[", "## [")
    };
    text.split_inclusive(['\n', '\r']).map(guarded).collect()
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
