//! An author's prose as blocks: Markdown, with the maths, LaTeX and Pandoc that lecturers mix into it.
//!
//! What cannot be shown as written gets a warning. Raw HTML and unknown LaTeX become text.

mod attributes;
mod citations;
mod commands;
mod content;
mod environments;
mod equations;
mod footnotes;
mod images;
mod islands;
mod markdown;
mod maths;
mod panels;
mod references;
mod scanning;
mod values;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;

use pacproof_document::Macros;
use pacproof_experiments::Exhibit;
use pacproof_formula::{Diagnostic, Span};
use pacproof_spec::{Scalar, Spec};

use crate::bibliography::Bibliography;
use crate::document::{Block, Text};
use crate::language::Language;
use crate::render::lacks_font_in_pdflatex;
use crate::targets::{Target, Targets};
use crate::typeset::Typesetter;
use crate::warnings::{Concern, Warnings};
use content::Content;
use footnotes::Footnotes;
pub(crate) use images::Images;
use islands::MaskedText;
pub(crate) use panels::PanelKind;

/// The paragraph by which an author places the list of references.
pub(crate) const REFERENCES_PLACE: &str = "{{references}}";

pub(crate) type Composed<T> = Result<T, Diagnostic>;

const MAX_DEPTH: usize = 24;

/// Markdown, with the place that errors in it point at.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    markdown: &'a str,
    span: Span,
    /// Whether its bytes are those of the span.
    is_written: bool,
}

impl<'a> From<&'a Scalar> for Source<'a> {
    fn from(written: &'a Scalar) -> Self {
        Source {
            markdown: &written.text,
            span: written.span(),
            is_written: true,
        }
    }
}

impl<'a> Source<'a> {
    pub(crate) fn computed(markdown: &'a str, span: Span) -> Self {
        Source {
            markdown,
            span,
            is_written: false,
        }
    }

    fn part(self, bytes: Range<usize>) -> Self {
        let span = if self.is_written {
            Span::new(self.span.start + bytes.start, self.span.start + bytes.end)
        } else {
            self.span
        };
        Source {
            markdown: &self.markdown[bytes],
            span,
            ..self
        }
    }

    fn trimmed(self) -> Self {
        let start = self.markdown.len() - self.markdown.trim_start().len();
        let words = self.markdown.trim_end();
        let ends_in_space_command =
            words.ends_with('\\') && self.markdown[words.len()..].starts_with(' ');
        self.part(start..(words.len() + usize::from(ends_in_space_command)).max(start))
    }

    /// Where a part first stands, or else the first line.
    fn place_of(self, part: &str) -> Span {
        self.markdown
            .find(part)
            .map_or(self.first_line(), |at| self.part(at..at + part.len()).span)
    }

    /// A part with its place, if it stands here as one piece.
    fn locate<'p>(self, part: &'p str) -> Source<'p>
    where
        'a: 'p,
    {
        let elsewhere =
            || Source::computed(part, self.place_of(part.lines().next().unwrap_or_default()));
        self.markdown
            .find(part)
            .map_or_else(elsewhere, |at| self.part(at..at + part.len()))
    }

    fn first_line(self) -> Span {
        self.part(0..self.markdown.find('\n').unwrap_or(self.markdown.len()))
            .span
    }
}

/// What stays the same through every reading of a spec's prose.
#[derive(Clone, Copy)]
pub(crate) struct Materials<'a> {
    pub spec: &'a Spec,
    pub exhibits: &'a BTreeMap<String, Exhibit>,
    pub typesetter: &'a Typesetter,
    pub language: &'a Language,
    pub bibliography: &'a Bibliography<'a>,
    pub images: &'a Images,
}

/// One reading of all the prose of a spec, in order. It numbers what it meets.
pub(crate) struct Prose<'a> {
    pub materials: Materials<'a>,
    pub warnings: Warnings,
    /// What an earlier reading met, so that prose can refer forward.
    pub known: Targets,
    /// What this reading has met.
    pub met: RefCell<Targets>,
    footnotes: Footnotes<'a>,
    macros: RefCell<Macros>,
    /// What a `\label` would name here.
    labelled: RefCell<Option<Target>>,
    /// The number that `subequations` shares out, and how many letters it has given.
    subequations: RefCell<Option<(Target, u8)>>,
    is_in_environment: Cell<bool>,
    depth: Cell<usize>,
}

impl<'a> Prose<'a> {
    /// `sources` are all the texts that may define footnotes.
    pub(crate) fn new(materials: Materials<'a>, sources: &[Source<'a>], known: Targets) -> Self {
        Prose {
            materials,
            warnings: Warnings::default(),
            known,
            met: Targets::new(materials.spec).into(),
            footnotes: Footnotes::among(sources),
            macros: materials.spec.macros.clone().into(),
            labelled: RefCell::default(),
            subequations: RefCell::default(),
            is_in_environment: Cell::new(false),
            depth: Cell::new(0),
        }
    }

    pub(crate) fn blocks(&self, source: Source<'_>) -> Composed<Vec<Block>> {
        self.warn_of_script(source);
        self.read(source, &self.masked(source, 0)?)
            .map(Content::into_blocks)
    }

    /// One line of Markdown, such as a title. What would make it a list or a heading stays as it is written.
    pub(crate) fn text(&self, source: Source<'_>) -> Composed<Text> {
        self.warn_of_script(source);
        self.line(source).map(Content::into_text)
    }

    pub(crate) fn optional_text(&self, written: Option<&Scalar>) -> Composed<Text> {
        written.map_or(Ok(Vec::new()), |written| self.text(written.into()))
    }

    fn line(&self, source: Source<'_>) -> Composed<Content> {
        let source = source.trimmed();
        let mut masked = self.masked(source, 0)?;
        masked.text = format!("{} {}", content::LINE_GUARD, masked.text.replace('\n', " "));
        self.read(source, &masked)
    }

    /// The inside of an environment or a footnote, whose indentation means nothing.
    fn body(&self, source: Source<'_>) -> Composed<Content> {
        let lines = source
            .markdown
            .lines()
            .skip(1)
            .filter(|line| !line.trim().is_empty());
        let indent = lines.map(|line| line.len() - line.trim_start().len()).min();
        let source = source.trimmed();
        self.read(source, &self.masked(source, indent.unwrap_or(0))?)
    }

    fn masked<'s>(&self, source: Source<'s>, indent: usize) -> Composed<MaskedText<'s>> {
        MaskedText::new(
            source.markdown,
            indent,
            self.is_in_environment.get(),
            &|key| self.materials.bibliography.has(key) || self.known.target(key).is_some(),
        )
        .map_err(|_| {
            Diagnostic::new(
                source.place_of("\n"),
                "this text has too many openings that nothing closes",
            )
            .hint("close them, or split it into several `text` blocks")
        })
    }

    /// Runs `read` one level further in.
    fn deeper<T>(&self, source: Source<'_>, read: impl FnOnce() -> Composed<T>) -> Composed<T> {
        if self.depth.get() >= MAX_DEPTH {
            return Err(Diagnostic::new(
                source.span,
                format!("this Markdown nests more than {MAX_DEPTH} deep"),
            ));
        }
        self.depth.set(self.depth.get() + 1);
        let result = read();
        self.depth.set(self.depth.get() - 1);
        result
    }

    fn warn(&self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.warnings
            .add(Concern::All, Diagnostic::new(span, message).hint(hint));
    }

    fn warn_of_script(&self, source: Source<'_>) {
        if self.depth.get() == 0
            && let Some(letter) = source
                .markdown
                .chars()
                .find(|&it| lacks_font_in_pdflatex(it))
        {
            let message = format!(
                "pdfLaTeX has no font for `{letter}`, and shows it as [U+{:04X}]",
                letter as u32
            );
            let warning = Diagnostic::new(source.place_of(&letter.to_string()), message);
            self.warnings.add(
                Concern::Latex,
                warning
                    .hint("compile the file with `lualatex`, which uses the fonts of your system"),
            );
        }
    }
}
