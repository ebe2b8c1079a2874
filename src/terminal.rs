//! Standard output and standard error, and messages that quote the source.

use std::io::{self, ErrorKind, IsTerminal, Write};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pacproof_formula::{Diagnostic, Span};
use pacproof_spec::Sources;

use crate::Status;

/// Writes to standard output. A reader that has gone away, as `head` does, is no error.
pub(crate) fn print(text: &str) -> Status {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            fail(format!("cannot write the output: {error}"))
        }
        _ => Status::Passed,
    }
}

/// Writes to standard error. There is nowhere to report it if that fails.
pub(crate) fn tell(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

/// Reports an error that has no place in a file.
pub(crate) fn fail(message: impl std::fmt::Display) -> Status {
    tell(&format!("error: {message}\n"));
    Status::BadInput
}

/// A bar on standard error that shows only on a terminal, and clears itself.
pub(crate) fn progress(length: u64, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

/// Whether to colour what goes to `stream`.
pub(crate) fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Reports diagnostics on standard error.
pub(crate) fn tell_diagnostics(level: &Level<'_>, diagnostics: &[Diagnostic], sources: &Sources) {
    for diagnostic in diagnostics {
        tell(&describe(
            level.clone(),
            diagnostic,
            sources,
            wants_colour(&io::stderr()),
        ));
    }
}

/// A diagnostic as rustc would show it.
pub(crate) fn describe(
    level: Level<'_>,
    diagnostic: &Diagnostic,
    sources: &Sources,
    colour: bool,
) -> String {
    let mut group = Group::with_title(level.primary_title(&diagnostic.message));
    if !sources.locate(diagnostic.span).text.is_empty() {
        group = group.element(excerpt(
            sources,
            diagnostic.span,
            AnnotationKind::Primary,
            "",
        ));
    }
    let notes = diagnostic
        .notes
        .iter()
        .map(|(span, note)| excerpt(sources, *span, AnnotationKind::Context, note));
    render(
        group.elements(notes).elements(
            diagnostic
                .hints
                .iter()
                .map(|hint| Level::HELP.message(hint)),
        ),
        colour,
    )
}

/// The lines of a span, with the span underlined.
pub(crate) fn excerpt<'a>(
    sources: &'a Sources,
    span: Span,
    kind: AnnotationKind,
    label: &str,
) -> Snippet<'a, Annotation<'a>> {
    let place = sources.locate(span);
    let start = place.text[..place.bytes.start]
        .rfind('\n')
        .map_or(0, |newline| newline + 1);
    let end = place.text[place.bytes.end..]
        .find('\n')
        .map_or(place.text.len(), |length| place.bytes.end + length);
    let underlined = kind.span(place.bytes.start - start..place.bytes.end - start);
    Snippet::source(&place.text[start..end])
        .line_start(place.line)
        .path(place.path.display().to_string())
        .annotation(underlined.label((!label.is_empty()).then(|| label.to_owned())))
}

pub(crate) fn render(group: Group<'_>, colour: bool) -> String {
    let renderer = if colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    renderer.render(&[group]) + "\n\n"
}

/// Such as "1 step" or "2 steps".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
