//! Reads each claim in the notation that it is written in, and finds the displays that `from` names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use pacproof_document::{Display, Document, Macros, Unreadable};
use pacproof_elaborate::{Context, Written};
use pacproof_formula::syntax::{ClaimSyntax, Shared};
use pacproof_formula::{Diagnostic, Span};

use crate::project::Project;
use crate::{Fields, Node, Read, Scalar, Sources, Spec, formulas, plain};

/// Reads the formulas of one spec, in either notation.
pub(crate) struct Notations {
    own_macros: Macros,
    /// With those that are borrowed.
    macros: Macros,
    shared: Written,
    /// Made when it is first needed, so that a plain spec never meets LaTeX.
    context: Option<Context>,
    documents: HashMap<PathBuf, Document>,
}

impl Notations {
    pub(crate) fn new(fields: &Fields<'_>, spec: &mut Spec) -> Read<(Notations, Shared)> {
        let mut notations = Notations {
            own_macros: spec.macros.clone(),
            macros: spec.macros.clone(),
            shared: formulas::written(fields, &spec.sources)?,
            context: None,
            documents: HashMap::new(),
        };
        let shared = if notations.shared.has_latex() {
            notations.borrow_macros(fields, spec);
            notations.context()?.shared().clone()
        } else {
            plain::shared(&notations.shared)?
        };
        Ok((
            notations,
            Shared {
                notions: crate::prelude(),
                ..shared
            },
        ))
    }

    /// `let` and `define` may use the macros of the first document that a claim names. The spec's own come first.
    fn borrow_macros(&mut self, fields: &Fields<'_>, spec: &mut Spec) {
        let blocks = fields.get("body").map_or(&[][..], Node::items).iter();
        let entries = blocks.flat_map(|it| it.entries("").unwrap_or_default());
        let mut entries = entries.flat_map(|entry| match entry {
            (key, body) if key.text == "body" => Vec::from_iter(
                body.items()
                    .iter()
                    .flat_map(|it| it.entries("").unwrap_or_default()),
            ),
            _ => vec![entry],
        });
        let from = entries
            .find(|(key, _)| key.text == "from")
            .and_then(|(_, from)| from.scalar("").ok());
        // An error is told at the claim that names the document.
        if let Some(Ok((path, _))) = from.map(|from| self.load(from, &mut spec.sources)) {
            self.macros = self.macros.or(&self.documents[&path].macros);
        }
    }

    /// Reads the document that `from` names, and returns its path and what follows its name.
    fn load<'f>(&mut self, from: &'f Scalar, sources: &mut Sources) -> Read<(PathBuf, &'f str)> {
        let reference = from.text.trim();
        let (file, place) = reference
            .split_once('#')
            .or_else(|| reference.rsplit_once(':'))
            .ok_or_else(|| {
                Diagnostic::new(from.span(), "`from` names no display")
                    .hint("write `notes.tex#LABEL`, or `notes.tex:42` for a line")
            })?;
        let path = spec_path(sources).with_file_name(file);
        if !self.documents.contains_key(&path) {
            let project = Project::beside_spec(&path, spec_path(sources));
            let document = project.and_then(|it| it.read(&path, &self.own_macros, sources));
            self.documents.insert(
                path.clone(),
                document.map_err(|why| unreadable(from.span(), &why))?,
            );
        }
        Ok((path, place))
    }

    fn context(&mut self) -> Read<&Context> {
        let context = self
            .context
            .take()
            .map_or_else(|| Context::new(self.macros.clone(), &self.shared), Ok)?;
        Ok(self.context.insert(context))
    }

    /// The formulas of a claim.
    pub(crate) fn claim(
        &mut self,
        id: &str,
        fields: &Fields<'_>,
        spec: &mut Spec,
    ) -> Read<ClaimSyntax> {
        let mut written = formulas::written(fields, &spec.sources)?;
        if let Some(from) = fields.scalar("from")? {
            if written.chain.is_some() {
                return Err(
                    Diagnostic::new(from.span(), "this claim has both `from` and `chain`")
                        .hint("keep one"),
                );
            }
            written.display = Some(self.display(id, from, spec)?.clone());
        }
        let syntax = if written.has_latex() || self.shared.has_latex() {
            self.context()?.claim(&written)?
        } else {
            plain::claim(&written)?
        };
        formulas::refuse_swallowed_steps(fields, &syntax)?;
        Ok(syntax)
    }

    /// `notes.tex#LABEL`, `notes.tex:42`, or `notes.tex#part.tex:42` for a file that it includes.
    fn display(&mut self, id: &str, from: &Scalar, spec: &mut Spec) -> Read<&Display> {
        let Spec { sources, lock, .. } = spec;
        let (asked, reference) = (from.span(), from.text.trim());
        let (path, place) = self.load(from, sources)?;
        let document = &self.documents[&path];
        let line = line_named(place, &path, sources);
        let line = if reference.contains('#') {
            // After `#` a bare number is a tag, so a line there is `L42` or has its file before it.
            let line = line.filter(|_| place.starts_with('L') || place.contains(':'));
            match document.labelled(place, asked) {
                Ok(display) => return Ok(display),
                Err(error) => line.ok_or(error)?,
            }
        } else {
            line.unwrap_or_default()
        };
        lock.confirm((id, from), document.at(line, asked), document, sources)
    }
}

/// The line `42` or `L42` of the file at `main`, or `part.tex:42` of a file beside it.
pub(crate) fn line_named(place: &str, main: &Path, sources: &Sources) -> Option<Span> {
    let (path, line) = place
        .rsplit_once(':')
        .map_or((main.into(), place), |(part, line)| {
            (main.with_file_name(part), line)
        });
    sources.line(&path, line.trim_start_matches('L').parse().ok()?)
}

/// Definitions, which may `\input` files, or the name of a file of them.
pub(crate) fn read_macros(written: &Scalar, sources: &mut Sources) -> Read<Macros> {
    let (mut path, mut text) = (spec_path(sources).to_owned(), written.to_text());
    if !written.text.contains(['\\', '%']) {
        path.set_file_name(written.text.trim());
        text = sources
            .open(&path)
            .map_err(|why| unreadable(written.span(), &why))?;
    }
    Macros::read_following(&path, text, &mut |path| sources.open(path))
}

fn spec_path(sources: &Sources) -> &Path {
    sources.paths().next().unwrap_or(Path::new(""))
}

pub(crate) fn unreadable(asked: Span, why: &Unreadable) -> Diagnostic {
    Diagnostic::new(asked, why.to_string()).hint("the path is relative to the spec")
}
