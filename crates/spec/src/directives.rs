//! The file of directives beside a paper, for one that the user may not edit.

use std::path::{Path, PathBuf};

use pacproof_document::{Document, Macros, Text};
use pacproof_elaborate::Addition;
use pacproof_formula::{Diagnostic, Span};

use crate::Sources;
use crate::notations::line_named;

/// `paper.tex.pacproof` for `paper.tex`.
pub(crate) fn beside(paper: &Path) -> PathBuf {
    paper.with_added_extension("pacproof")
}

fn is_macro(line: &str) -> bool {
    line.trim_start().starts_with('\\')
}

/// Those of its lines that open with a backslash.
pub(crate) fn macros(file: &Text) -> Macros {
    let blanked = |line: &str| {
        if is_macro(line) {
            line.to_owned()
        } else {
            " ".repeat(line.len())
        }
    };
    let text = Vec::from_iter(file.text.split('\n').map(blanked)).join("\n");
    Macros::read(&Text {
        text,
        offset: file.offset,
    })
}

/// Each other line is a directive. One below `[LABEL]`, `[42]` or `[part.tex:42]` is for that display alone.
pub(crate) fn additions(
    file: &Text,
    (main, document, sources): (&Path, &Document, &Sources),
    faults: &mut Vec<Diagnostic>,
) -> Vec<Addition> {
    let display_named = |place: &str, asked: Span| {
        let at_line = |error| {
            line_named(place, main, sources).map_or(Err(error), |line| document.at(line, asked))
        };
        match place.parse::<usize>() {
            Ok(_) => at_line(Diagnostic::new(asked, "there is no such line")),
            Err(_) => document.labelled(place, asked).or_else(at_line),
        }
    };
    let (mut additions, mut display, mut offset) = (Vec::new(), Ok(None), file.offset);
    for line in file.text.split_inclusive('\n') {
        let directive = Text {
            text: line.trim_end().into(),
            offset,
        };
        offset += line.len();
        match line
            .trim()
            .strip_prefix('[')
            .and_then(|it| it.strip_suffix(']'))
        {
            Some(place) => {
                let found = display_named(place, directive.span());
                display = found
                    .map(|it| Some(it.span()))
                    .map_err(|error| faults.push(error));
            }
            None if line.trim().is_empty()
                || is_macro(line)
                || line.trim_start().starts_with(['%', '#']) => {}
            None => additions.extend(display.ok().map(|display| Addition { display, directive })),
        }
    }
    additions
}
