//! Renders an audited spec as Markdown, HTML, slides, LaTeX and Beamer.
//!
//! A spec, its verdicts and its [`Exhibit`]s are composed into one format-neutral document, which each [`Format`]
//! then sets through its [`Templates`]. The stock templates are the `templates` folder of the `pacproof` package.
//!
//! ```
//! use pacproof_reporter::{Format, Report, Templates};
//!
//! let spec = pacproof_spec::Spec::parse("a.yaml", "title: Means\nbody:\n  - text: Take $x < 1$.")?;
//! let templates = Templates::from_iter([
//!     ("markdown/page.md", "# {{ title }}\n{{ body }}"),
//!     ("markdown/blocks.md", "{% component paragraph(it) %}{{ it.text }}{% endcomponent %}"),
//! ]);
//! let report = Report::new(&spec, &[], &Default::default())?;
//! let files = report.render(Format::Markdown, "a", &templates)?;
//! assert_eq!(files[0].contents, b"# Means\nTake $`x \\lt 1`$.\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod compose;
mod document;
mod drawing;
mod plot;
mod render;
mod slides;
mod templates;
mod typeset;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use pacproof_audit::{ClaimAudit, DisplayAudit};
use pacproof_experiments::Exhibit;
use pacproof_formula::Diagnostic;
use pacproof_spec::{Medium, Paper, Spec};

pub use templates::{TemplateError, Templates};

/// A spec with its verdicts and exhibits, ready to be rendered in any format.
#[derive(Debug)]
pub struct Report {
    pages: document::Document,
    slides: document::Document,
    warnings: Vec<Diagnostic>,
    images: BTreeSet<PathBuf>,
    typesetter: typeset::Typesetter,
}

/// A kind of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `NAME.md` as GitHub renders it, with its figures in `NAME.figures/`.
    Markdown,
    /// `NAME.html`, one offline page.
    Html,
    /// `NAME.slides.html`, one offline deck.
    Slides,
    /// `NAME.tex`, an article.
    Latex,
    /// `NAME.tex`, a Beamer deck.
    Beamer,
}

/// One rendered file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// Its path below the output folder, with `/` between the parts.
    pub path: String,
    /// Its bytes.
    pub contents: Vec<u8>,
}

impl Report {
    /// Composes the report. `audits` has one entry for each claim, and `exhibits` one for each experiment, by its id.
    pub fn new(
        spec: &Spec,
        audits: &[ClaimAudit],
        exhibits: &BTreeMap<String, Exhibit>,
    ) -> Result<Report, Diagnostic> {
        let typesetter = typeset::Typesetter::default();
        let composer = compose::Composer::new(spec, audits, exhibits, &typesetter)?;
        let (pages, slides) = (
            composer.document(Medium::Report)?,
            composer.document(Medium::Slides)?,
        );
        let (warnings, images) = composer.finish();
        Ok(Report {
            pages,
            slides,
            warnings,
            images,
            typesetter,
        })
    }

    /// Composes the review of a paper. `audits` has one entry for each display.
    pub fn of_paper(paper: &Paper, audits: &[DisplayAudit]) -> Report {
        let typesetter = typeset::Typesetter::default();
        let pages = compose::review(paper, audits, &typesetter);
        Report {
            slides: pages.clone(),
            pages,
            warnings: Vec::new(),
            images: BTreeSet::new(),
            typesetter,
        }
    }

    /// Faults in the prose that did not stop the report, such as maths that could not be typeset.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The image files that the prose refers to.
    pub fn images(&self) -> impl Iterator<Item = &Path> {
        self.images.iter().map(PathBuf::as_path)
    }

    /// Renders the main file of a format, then any files that it refers to. `name` is their common stem.
    pub fn render(
        &self,
        format: Format,
        name: &str,
        templates: &Templates,
    ) -> Result<Vec<File>, TemplateError> {
        let document = if matches!(format, Format::Slides | Format::Beamer) {
            &self.slides
        } else {
            &self.pages
        };
        render::render(document, format, name, templates, &self.typesetter)
    }
}
