//! Problems as the workflow commands that GitHub Actions turns into annotations.

use pacproof_engine::{Checked, Problem, Severity};
use pacproof_spec::Location;

use super::text;

pub(super) fn render(file: &Checked, problems: &[Problem], after_totals: &str) -> String {
    let errors = file.errors().iter().map(|error| {
        let lines = [std::slice::from_ref(&error.message), &error.hints].concat();
        annotation(
            "error",
            &file.sources().locate(error.span),
            &lines.join("\n"),
        )
    });
    let problems = problems.iter().filter_map(|problem| {
        let level = match problem.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Expected | Severity::Accepted => return None,
        };
        Some(annotation(
            level,
            &file.sources().locate(problem.span),
            &problem.message(),
        ))
    });
    String::from_iter(errors.chain(problems)) + &inert(&text::totals(file)) + after_totals
}

fn annotation(level: &str, place: &Location<'_>, message: &str) -> String {
    let (path, line, column) = (
        property(&place.path.to_string_lossy()),
        place.line,
        place.column,
    );
    format!(
        "::{level} file={path},line={line},col={column},title=pacproof::{}\n",
        data(message.trim_end())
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
