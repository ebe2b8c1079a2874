//! The keys that hold formulas, where any of them is written in LaTeX.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use pacproof_formula::syntax::{ClaimSyntax, Shared};
use pacproof_formula::{Diagnostic, Span};
use pacproof_latex::{Context, Display, Document, Macros, Text, Written};

use crate::spec::MAX_FILE_BYTES;
use crate::{Fields, Node, Read, Scalar, Sources, formulas};

/// Reads the formulas of one spec, in either notation.
pub(crate) struct Notations {
    macros: Macros,
    shared: Written,
    /// Made when it is first needed, so that a plain spec never meets LaTeX.
    context: Option<Context>,
    documents: HashMap<PathBuf, Document>,
}

fn text(scalar: &Scalar) -> Text {
    Text { text: scalar.text.clone(), offset: scalar.offset }
}

impl Notations {
    pub(crate) fn new(fields: &Fields<'_>, sources: &Sources) -> Read<(Notations, Shared)> {
        let macros = fields.scalar("macros")?.map(|macros| Macros::read(&text(macros))).unwrap_or_default();
        let mut notations =
            Notations { macros, shared: written(fields, sources)?, context: None, documents: HashMap::new() };
        let shared = if notations.shared.has_latex() {
            notations.context()?.shared().clone()
        } else {
            formulas::shared(fields, sources)?
        };
        Ok((notations, shared))
    }

    fn context(&mut self) -> Read<&Context> {
        let context = self.context.take().map_or_else(|| Context::new(self.macros.clone(), &self.shared), Ok)?;
        Ok(self.context.insert(context))
    }

    pub(crate) fn claim(&mut self, fields: &Fields<'_>, sources: &mut Sources) -> Read<ClaimSyntax> {
        let mut written = written(fields, sources)?;
        if let Some(from) = fields.scalar("from")? {
            if written.chain.is_some() {
                return Err(Diagnostic::new(from.span(), "this claim has both `from` and `chain`").hint("keep one"));
            }
            written.display = Some(self.display(from, sources)?);
        }
        if !written.has_latex() && !self.shared.has_latex() {
            return formulas::claim(fields, sources);
        }
        let claim = self.context()?.claim(&written)?;
        formulas::refuse_swallowed_steps(fields, &claim)?;
        Ok(claim)
    }

    /// `notes.tex#LABEL`, `notes.tex:42`, or `notes.tex#part.tex:42` for a file that it includes.
    fn display(&mut self, from: &Scalar, sources: &mut Sources) -> Read<Display> {
        let (asked, reference) = (from.span(), from.text.trim());
        let (file, place) = reference.split_once('#').or_else(|| reference.rsplit_once(':')).ok_or_else(|| {
            Diagnostic::new(asked, "`from` names no display")
                .hint("write `notes.tex#LABEL`, or `notes.tex:42` for a line")
        })?;
        let path = sources.paths().next().and_then(Path::parent).unwrap_or(Path::new("")).join(file);
        if !self.documents.contains_key(&path) {
            let document = read_document(&path, &self.macros, sources);
            let document =
                document.map_err(|why| Diagnostic::new(asked, why).hint("the path is relative to the spec"))?;
            self.documents.insert(path.clone(), document);
        }
        let document = &self.documents[&path];
        let (part, line) =
            place.rsplit_once(':').map_or((path.clone(), place), |(part, line)| (path.with_file_name(part), line));
        let line = line
            .trim_start_matches('L')
            .parse()
            .ok()
            .filter(|_| !reference.ends_with(&format!("#{line}")) || line.starts_with('L'));
        let line = line.and_then(|line| sources.line(&part, line));
        match (reference.contains('#').then(|| document.labelled(place, asked)), line) {
            (Some(Ok(display)), _) => Ok(display.clone()),
            (Some(Err(error)), None) => Err(error),
            (_, line) => document.at(line.unwrap_or(Span::default()), asked).cloned(),
        }
    }
}

pub(crate) fn read_document(path: &Path, macros: &Macros, sources: &mut Sources) -> Result<Document, String> {
    Document::read(path, macros, &mut |path| {
        let cannot = |why: &dyn std::fmt::Display| format!("cannot read {}: {why}", path.display());
        if path.exists() && !path.is_file() {
            return Err(cannot(&"it is not a file"));
        }
        let text = pacproof_input::read_text(path, MAX_FILE_BYTES).map_err(|why| cannot(&why))?;
        Ok(Text { offset: sources.add_file(path, &text), text })
    })
}

fn written(fields: &Fields<'_>, sources: &Sources) -> Read<Written> {
    let pairs = |entries: Vec<(&Scalar, Scalar)>| entries.iter().map(|(key, value)| (text(key), text(value))).collect();
    let list = |key| Ok::<_, Diagnostic>(formulas::formulas(fields, key)?.into_iter().map(text).collect());
    let one = |key| Ok::<_, Diagnostic>(fields.scalar(key)?.map(text));
    let ending = |(number, ending): &(Scalar, Node)| Ok((text(number), text(ending.scalar("a step's ending")?)));
    Ok(Written {
        all_latex: fields.choice("notation", &[("plain", false), ("latex", true)])?,
        variables: pairs(formulas::typed_entries(fields, "let", sources)?),
        definitions: pairs(formulas::defining_entries(fields)?),
        draws: list("draw")?,
        chosen: pairs(formulas::typed_entries(fields, "for_all", sources)?),
        hypotheses: list("assume")?,
        chain: one("chain")?,
        display: None,
        steps: formulas::entries(fields, "steps")?.into_iter().map(ending).collect::<Read<_>>()?,
        statement: one("statement")?,
        confidence: one("with_probability")?,
    })
}
