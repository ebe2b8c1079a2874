//! From a spec, its verdicts and its exhibits to a [`Document`].

mod claims;
mod counterexample;
mod exhibits;
mod graph;
mod grounds;
mod headings;
mod images;
mod notation;
mod prose;
mod references;
mod review;
mod setting;
mod summary;
mod targets;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use pacproof_audit::ClaimAudit;
use pacproof_experiments::Exhibit;
use pacproof_formula::Diagnostic;
use pacproof_spec::{self as spec, ClaimBlock, Medium, Scalar, Spec};

use crate::document::{Block, Document, Text, words};
use crate::drawing::Drawing;
use crate::typeset::Typesetter;
use headings::{number_headings, unnumbered};
use prose::Source;
pub(crate) use review::review;
use targets::Targets;

type Composed<T> = Result<T, Diagnostic>;

pub(crate) struct Composer<'a> {
    spec: &'a Spec,
    claims: Vec<(&'a ClaimBlock, &'a ClaimAudit)>,
    exhibits: &'a BTreeMap<String, Exhibit>,
    typesetter: &'a Typesetter,
    targets: Targets,
    /// By the anchor of their figure, since both media show the same.
    drawings: RefCell<BTreeMap<String, Arc<Drawing>>>,
    warnings: RefCell<Vec<Diagnostic>>,
    images: RefCell<BTreeSet<PathBuf>>,
}

/// A composer at work on one medium.
#[derive(Clone, Copy)]
struct Edition<'a> {
    composer: &'a Composer<'a>,
    medium: Medium,
}

impl<'a> Composer<'a> {
    pub(crate) fn new(
        spec: &'a Spec,
        audits: &'a [ClaimAudit],
        exhibits: &'a BTreeMap<String, Exhibit>,
        typesetter: &'a Typesetter,
    ) -> Composed<Self> {
        if let Some(claim) = spec.claims().nth(audits.len()) {
            return Err(Diagnostic::new(
                claim.span,
                format!("`{}` has not been audited", claim.id),
            ));
        }
        let (claims, targets) = (
            spec.claims().zip(audits).collect(),
            Targets::new(spec, exhibits)?,
        );
        Ok(Composer {
            spec,
            claims,
            exhibits,
            typesetter,
            targets,
            drawings: RefCell::default(),
            warnings: RefCell::default(),
            images: RefCell::default(),
        })
    }

    pub(crate) fn document(&self, medium: Medium) -> Composed<Document> {
        Edition {
            composer: self,
            medium,
        }
        .document()
    }

    /// The warnings, and the images that were asked for.
    pub(crate) fn finish(self) -> (Vec<Diagnostic>, BTreeSet<PathBuf>) {
        (self.warnings.into_inner(), self.images.into_inner())
    }
}

impl<'a> Edition<'a> {
    fn shows(self, only: Option<Medium>) -> bool {
        only.is_none_or(|medium| medium == self.medium)
    }

    fn warn(self, warning: Diagnostic) {
        let mut warnings = self.composer.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    fn shown_claims(self) -> impl Iterator<Item = (&'a ClaimBlock, &'a ClaimAudit)> + Clone {
        self.composer
            .claims
            .iter()
            .copied()
            .filter(move |(claim, _)| self.shows(claim.only))
    }

    fn document(self) -> Composed<Document> {
        let spec = self.composer.spec;
        let (mut body, mut solutions) = self.body()?;
        let mut notation = self.notation();
        if let Some(at) = body.iter().position(notation::is_its_place) {
            body.splice(at..=at, notation.take());
        }
        number_headings(&mut body, self.composer.targets.anchors());
        if !solutions.is_empty() {
            body.push(unnumbered("solutions", "Solutions"));
            body.append(&mut solutions);
        }
        let line = |field: &Option<Scalar>| self.optional_text(field.as_ref());
        let mut title = line(&spec.title)?;
        if title.is_empty() {
            title.push(words(
                spec.path()
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy(),
            ));
        }
        let mut summary = self.summary();
        match (self.graph()?, self.medium) {
            (Some(graph), Medium::Slides) => {
                body.extend([unnumbered("results", "How the results fit together"), graph])
            }
            (graph, _) => summary.extend(graph),
        }
        if let Some(formulas) = notation {
            body.splice(0..0, [unnumbered("notation", "Notation"), formulas]);
        }
        Ok(Document {
            title,
            subtitle: line(&spec.subtitle)?,
            author: line(&spec.author)?,
            date: line(&spec.date)?,
            is_review: false,
            summary,
            body,
        })
    }

    /// The blocks of the spec, and the solutions that come after them all.
    fn body(self) -> Composed<(Vec<Block>, Vec<Block>)> {
        let (mut body, mut solutions) = (Vec::new(), Vec::new());
        let mut claims = self.shown_claims();
        for block in &self.composer.spec.body {
            match block {
                spec::Block::Text(prose) if self.shows(prose.only) => {
                    body.extend(self.blocks(Source::from(&prose.markdown))?);
                    body.extend(self.notes(prose.notes.as_ref().map(Source::from))?);
                }
                spec::Block::Claim(claim) if self.shows(claim.only) => {
                    let Some((claim, audit)) = claims.next() else {
                        continue;
                    };
                    body.extend(self.claim(claim, audit)?);
                    body.extend(self.notes(claim.notes.as_ref().map(Source::from))?);
                    // In a talk the answer follows the question; on paper it waits at the end.
                    let place = if self.medium == Medium::Slides {
                        &mut body
                    } else {
                        &mut solutions
                    };
                    place.extend(self.solution(claim, audit)?);
                }
                spec::Block::Experiment(experiment) => body.extend(self.exhibit(experiment)?),
                _ => {}
            }
        }
        Ok((body, solutions))
    }

    fn optional_text(self, written: Option<&Scalar>) -> Composed<Text> {
        written.map_or(Ok(Vec::new()), |written| self.text(Source::from(written)))
    }

    fn notes(self, notes: Option<Source<'_>>) -> Composed<Option<Block>> {
        notes
            .filter(|_| self.medium == Medium::Slides)
            .map(|notes| self.blocks(notes).map(Block::Notes))
            .transpose()
    }
}
