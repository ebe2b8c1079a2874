//! Turns the YAML parser's complaints into errors with a mend.

use pacproof_formula::{Diagnostic, Span};

pub(super) const QUOTES: &str =
    "in double quotes YAML reads a backslash as an escape; use single quotes or a `|` block";

pub(super) fn explain(error: &serde_yaml::Error, source: &str) -> Diagnostic {
    let full = error.to_string();
    let second_document = || source.match_indices("\n---").last().map(|(at, _)| at + 1);
    let at = error
        .location()
        .map(|place| place.index())
        .or_else(second_document);
    let at = source.floor_char_boundary(at.unwrap_or(0));
    let line = source[source[..at].rfind('\n').map_or(0, |newline| newline + 1)..]
        .lines()
        .next()
        .unwrap_or("");
    let says = |words: &str| full.contains(words);
    let problem = full.split(" at line ").next().unwrap_or(&full);
    // A path such as `body[3].chain: ` stands before the messages that this crate raises itself.
    let problem = problem
        .rsplit_once(": ")
        .map_or(problem, |(_, message)| message);
    let (problem, hint) = if says("more than one document") {
        (
            "a spec is one YAML document, but this starts another",
            "remove the `---`, or move the rest to its own file",
        )
    } else if says("aliases expand") {
        (
            problem,
            "share variables and definitions through the spec's own `let` and `define`",
        )
    } else if says("repetition limit") || says("recursion limit") {
        (
            "its values or aliases nest too deeply",
            "share variables and definitions through `let` and `define`",
        )
    } else if says("escape") || says("hexdecimal") {
        (problem, QUOTES)
    } else if line.trim_start_matches(' ').starts_with('\t') {
        ("a tab indents this line", "indent with spaces")
    } else if says("flow sequence") || says("flow mapping") || says("flow node") {
        (
            problem,
            "inside `[...]` or `{...}`, a formula's brackets and commas are YAML's; write one item to a line",
        )
    } else if says("mapping values are not allowed") {
        (
            problem,
            "check this line's indentation; if `: ` is part of the text, use single quotes or a `|` block",
        )
    } else if says("quoted scalar") {
        (problem, "a quote is opened and never closed")
    } else if says("block scalar")
        || says("alias")
        || says("anchor")
        || says("tag")
        || says("any token")
    {
        (
            problem,
            "a value that starts with one of `| > * & ! % @` or a backtick needs single quotes or a `|` block",
        )
    } else {
        (
            problem,
            "check the indentation; a value that starts with a bracket or quote needs single quotes around it all",
        )
    };
    let span = Span::new(at, source.ceil_char_boundary(at + 1));
    Diagnostic::new(span, format!("this is not valid YAML: {problem}")).hint(hint)
}
