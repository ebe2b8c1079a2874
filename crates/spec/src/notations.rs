//! Reads each claim in the notation that it is written in, and finds the displays that `from` names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use pacproof_formula::syntax::{ClaimSyntax, Shared};
use pacproof_formula::{Diagnostic, Span};
use pacproof_latex::{Context, Display, Document, Macros, Text, Written};

use crate::spec::MAX_FILE_BYTES;
use crate::{Fields, Read, Scalar, Sources, formulas, plain};

/// Reads the formulas of one spec, in either notation.
pub(crate) struct Notations {
    macros: Macros,
    shared: Written,
    /// Made when it is first needed, so that a plain spec never meets LaTeX.
    context: Option<Context>,
    documents: HashMap<PathBuf, Document>,
    /// The first `from` that named each display, by where the display starts.
    taken: HashMap<usize, Taken>,
}

#[derive(Clone, Copy)]
struct Taken {
    from: Span,
    is_by_line: bool,
}

impl Notations {
    pub(crate) fn new(fields: &Fields<'_>, sources: &Sources) -> Read<(Notations, Shared)> {
        let macros = fields
            .scalar("macros")?
            .map(|macros| Macros::read(&macros.to_text()))
            .unwrap_or_default();
        let (context, documents, taken) = Default::default();
        let mut notations = Notations {
            macros,
            shared: formulas::written(fields, sources)?,
            context,
            documents,
            taken,
        };
        let shared = if notations.shared.has_latex() {
            notations.context()?.shared().clone()
        } else {
            plain::shared(&notations.shared)?
        };
        Ok((notations, shared))
    }

    fn context(&mut self) -> Read<&Context> {
        let context = self
            .context
            .take()
            .map_or_else(|| Context::new(self.macros.clone(), &self.shared), Ok)?;
        Ok(self.context.insert(context))
    }

    /// The formulas of a claim, and the warnings about how they were read.
    pub(crate) fn claim(
        &mut self,
        fields: &Fields<'_>,
        sources: &mut Sources,
    ) -> Read<(ClaimSyntax, Vec<Diagnostic>)> {
        let (mut written, mut doubt) = (formulas::written(fields, sources)?, None);
        if let Some(from) = fields.scalar("from")? {
            if written.chain.is_some() {
                return Err(
                    Diagnostic::new(from.span(), "this claim has both `from` and `chain`")
                        .hint("keep one"),
                );
            }
            let (display, is_by_line) = self.display(from, sources)?;
            doubt = self.take(
                &display,
                Taken {
                    from: from.span(),
                    is_by_line,
                },
            );
            written.display = Some(display);
        }
        let (syntax, warnings) = if written.has_latex() || self.shared.has_latex() {
            self.context()?
                .claim(&written)
                .map(|read| (read.syntax, read.warnings))?
        } else {
            (plain::claim(&written)?, Vec::new())
        };
        formulas::refuse_swallowed_steps(fields, &syntax)?;
        Ok((syntax, doubt.into_iter().chain(warnings).collect()))
    }

    /// An edit to the document can move a line into another claim's display, which leaves its own unchecked.
    fn take(&mut self, display: &Display, now: Taken) -> Option<Diagnostic> {
        let first = *self.taken.entry(display.span().start).or_insert(now);
        (first.from != now.from && (first.is_by_line || now.is_by_line)).then(|| {
            Diagnostic::new(
                now.from,
                "two claims take the same display, so a line number may have gone stale",
            )
            .note(first.from, "this names it too")
            .hint("give each display a `\\label`, and write `notes.tex#LABEL`")
        })
    }

    /// `notes.tex#LABEL`, `notes.tex:42`, or `notes.tex#part.tex:42` for a file that it includes. The flag says
    /// whether it was found by its line.
    fn display(&mut self, from: &Scalar, sources: &mut Sources) -> Read<(Display, bool)> {
        let (asked, reference) = (from.span(), from.text.trim());
        let (file, place) = reference
            .split_once('#')
            .or_else(|| reference.rsplit_once(':'))
            .ok_or_else(|| {
                Diagnostic::new(asked, "`from` names no display")
                    .hint("write `notes.tex#LABEL`, or `notes.tex:42` for a line")
            })?;
        let path = sources
            .paths()
            .next()
            .and_then(Path::parent)
            .unwrap_or(Path::new(""))
            .join(file);
        if !self.documents.contains_key(&path) {
            let document = read_document(&path, &self.macros, sources);
            let document = document.map_err(|why| {
                Diagnostic::new(asked, why).hint("the path is relative to the spec")
            })?;
            self.documents.insert(path.clone(), document);
        }
        let document = &self.documents[&path];
        let line = line_named(place, &path, sources);
        if !reference.contains('#') {
            return Ok((document.at(line.unwrap_or_default(), asked)?.clone(), true));
        }
        // After `#` a bare number is a tag, so a line there is `L42` or has its file before it.
        let line = line.filter(|_| place.starts_with('L') || place.contains(':'));
        match document.labelled(place, asked) {
            Ok(display) => Ok((display.clone(), false)),
            Err(error) => Ok((document.at(line.ok_or(error)?, asked)?.clone(), true)),
        }
    }
}

/// The line `42` or `L42` of the file at `main`, or `part.tex:42` of a file beside it.
fn line_named(place: &str, main: &Path, sources: &Sources) -> Option<Span> {
    let (path, line) = place
        .rsplit_once(':')
        .map_or((main.into(), place), |(part, line)| {
            (main.with_file_name(part), line)
        });
    sources.line(&path, line.trim_start_matches('L').parse().ok()?)
}

pub(crate) fn read_document(
    path: &Path,
    macros: &Macros,
    sources: &mut Sources,
) -> Result<Document, String> {
    Document::read(path, macros, &mut |path| {
        let cannot = |why: &dyn std::fmt::Display| format!("cannot read {}: {why}", path.display());
        if path.exists() && !path.is_file() {
            return Err(cannot(&"it is not a file"));
        }
        let text = pacproof_input::read_text(path, MAX_FILE_BYTES).map_err(|why| cannot(&why))?;
        Ok(Text {
            offset: sources.add_file(path, &text),
            text,
        })
    })
}
