//! From a spec, its verdicts and its exhibits to a [`Document`].

mod claims;
mod counterexample;
mod exhibits;
mod finishing;
mod graph;
mod grounds;
mod headings;
mod library;
mod manuscript;
mod notation;
mod reasons;
mod review;
mod sections;
mod setting;
mod summary;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use pacproof_audit::ClaimAudit;
use pacproof_formula::Diagnostic;
use pacproof_spec::{self as spec, ClaimBlock, Medium, Spec};

use crate::LibraryLookup;
use crate::document::{Block, Document, Drawn, Panel, Text, words};
use crate::prose::{Composed, Materials, Prose, REFERENCES_PLACE};
use crate::walk::each_list;
pub(crate) use finishing::for_students;
use headings::unnumbered;
use library::Appendix;
use manuscript::{Manuscript, Passage};
pub(crate) use review::review;

/// A claim with its verdicts and its prose.
#[derive(Clone, Copy)]
struct Judged<'a> {
    claim: &'a ClaimBlock,
    audit: &'a ClaimAudit,
    passage: &'a Passage,
    /// That of its block in the spec.
    place: usize,
}

pub(crate) struct Composer<'a> {
    spec: &'a Spec,
    audits: &'a [ClaimAudit],
    manuscript: Manuscript<'a>,
    appendix: Appendix<'a>,
    /// By the anchor of their figure, since every edition shows the same.
    drawings: RefCell<BTreeMap<String, Arc<Drawn>>>,
}

/// A composer at work on one medium.
#[derive(Clone, Copy)]
struct Edition<'a> {
    composer: &'a Composer<'a>,
    prose: &'a Prose<'a>,
    claims: &'a [Judged<'a>],
    medium: Medium,
    /// Whether solutions and the speaker's notes are left out.
    is_handout: bool,
}

impl<'a> Composer<'a> {
    pub(crate) fn new(
        materials: Materials<'a>,
        audits: &'a [ClaimAudit],
        library: LibraryLookup<'a>,
    ) -> Composed<Self> {
        if let Some(claim) = materials.spec.claims().nth(audits.len()) {
            return Err(Diagnostic::new(
                claim.span,
                format!("`{}` has not been audited", claim.id),
            ));
        }
        Ok(Composer {
            spec: materials.spec,
            audits,
            manuscript: Manuscript::of(materials)?,
            appendix: Appendix::new(library),
            drawings: RefCell::default(),
        })
    }

    pub(crate) fn document(&self, medium: Medium, is_handout: bool) -> Composed<Document> {
        let blocks = self
            .spec
            .body
            .iter()
            .zip(&self.manuscript.passages)
            .enumerate();
        let claims = blocks.filter_map(|(place, (block, passage))| match block {
            spec::Block::Claim(claim) => Some((place, &**claim, passage)),
            _ => None,
        });
        let claims = Vec::from_iter(claims.zip(self.audits).map(
            |((place, claim, passage), audit)| Judged {
                claim,
                audit,
                passage,
                place,
            },
        ));
        Edition {
            composer: self,
            prose: self.prose(),
            claims: &claims,
            medium,
            is_handout,
        }
        .document()
    }

    pub(crate) fn prose(&self) -> &Prose<'a> {
        &self.manuscript.prose
    }
}

impl<'a> Edition<'a> {
    fn shows(self, only: Option<Medium>) -> bool {
        only.is_none_or(|medium| medium == self.medium)
    }

    /// The claims whose verdicts it shows.
    fn shown_claims(self) -> impl Iterator<Item = Judged<'a>> + Clone {
        self.claims
            .iter()
            .copied()
            .filter(move |it| self.shows_verdicts_of(it.claim))
    }

    fn shows_verdicts_of(self, claim: &ClaimBlock) -> bool {
        self.shows(claim.only) && !(self.is_handout && claim.solution.is_some())
    }

    /// A link to a block, which reads as its label.
    fn reference(self, id: &str) -> Text {
        Vec::from_iter(self.prose.known.target(id).map(|it| it.labelled_link()))
    }

    fn document(self) -> Composed<Document> {
        let (mut body, mut solutions) = self.body()?;
        let notation = self.place_notation(&mut body);
        headings::number(&mut body);
        let mut summary = self.summary(&mut body);
        // A list of references under the author's own last heading stays there.
        if matches!(body.last(), Some(Block::Heading(_))) {
            body.push(Block::Paragraph(vec![words(REFERENCES_PLACE)]));
        }
        if !solutions.is_empty() {
            body.push(unnumbered("solutions", "Solutions"));
            body.append(&mut solutions);
        }
        match (self.graph(), self.medium) {
            (Some(graph), Medium::Slides) => {
                body.extend([unnumbered("results", "How the results fit together"), graph])
            }
            (graph, _) => summary.extend(graph),
        }
        if let Some(formulas) = notation {
            body.splice(0..0, [unnumbered("notation", "Notation"), formulas]);
        }
        let [mut title, subtitle, author, date] = self.composer.manuscript.heading.clone();
        if title.is_empty() {
            title.push(words(
                self.composer
                    .spec
                    .path()
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy(),
            ));
        }
        let language = self.prose.materials.language.clone();
        let mut document = Document {
            title,
            subtitle,
            author,
            date,
            title_notes: None,
            language,
            is_review: false,
            summary,
            body,
        };
        self.place_references(&mut document);
        let appendix = self.appendix(&mut document.body)?;
        document.body.extend(appendix);
        finishing::finish(&mut document, self.medium, &self.prose.known);
        Ok(document)
    }

    /// The blocks of the spec, and the solutions that come after them all.
    fn body(self) -> Composed<(Vec<Block>, Vec<Block>)> {
        let (mut body, mut solutions) = (Vec::new(), Vec::new());
        let sections = self.sections();
        for (place, (block, passage)) in self
            .composer
            .spec
            .body
            .iter()
            .zip(&self.composer.manuscript.passages)
            .enumerate()
        {
            match block {
                spec::Block::Text(text) if self.shows(text.only) => {
                    body.extend(passage.body.iter().chain(&passage.notes).cloned())
                }
                spec::Block::Claim(claim) if self.shows(claim.only) => {
                    let judged = self.claims[self.claims.partition_point(|it| it.place < place)];
                    body.extend(sections.opening(place));
                    body.extend(self.claim(judged, &sections.given(claim, place))?);
                    body.extend(passage.notes.clone());
                    // In a talk the answer follows the question; on paper it waits at the end.
                    let end = if self.medium == Medium::Slides {
                        &mut body
                    } else {
                        &mut solutions
                    };
                    end.extend(self.solution(judged)?);
                }
                spec::Block::Setting(setting) => body.push(self.setting_panel(setting, passage)),
                spec::Block::Experiment(experiment) => {
                    body.extend(self.exhibit(experiment, passage)?)
                }
                _ => {}
            }
        }
        for blocks in [&mut body, &mut solutions] {
            each_list(blocks, &mut |list| list.retain(|block| self.keeps(block)));
        }
        Ok((body, solutions))
    }

    fn keeps(self, block: &Block) -> bool {
        match block {
            Block::Notes(_) | Block::Pause => self.medium == Medium::Slides && !self.is_handout,
            Block::Panel(panel) => !(self.is_handout && panel.tone == Panel::SOLUTION),
            _ => true,
        }
    }
}
