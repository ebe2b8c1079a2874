//! The library's results that a report rests on, each with its statement and proof, in an appendix.

use std::cell::RefCell;
use std::sync::Arc;

use pacproof_audit::citation_key;
use pacproof_formula::latex::Printer;
use pacproof_spec::{ClaimBlock, Medium, Spec};

use super::claims::{
    asserted, following, is_one_step, join_confidence, rows, statement, steps_among,
};
use super::finishing::linked;
use super::headings::unnumbered;
use super::reasons::{in_words, starts_with_surname};
use super::setting::Given;
use super::{Composed, Edition};
use crate::LibraryLookup;
use crate::document::{Block, Caption, Inline, Text, phrase, words};
use crate::prose::Source;

/// How many results are added for the proofs of those that the lecture cites. Any others are only named.
const MAX_FURTHER: usize = 8;
const MAX_NAME_BYTES: usize = 30;

pub(super) struct Appendix<'a> {
    lookup: LibraryLookup<'a>,
    /// In the order of their numbers, which every edition shares.
    results: RefCell<Vec<(String, Arc<Spec>)>>,
}

fn anchor(id: &str) -> String {
    format!("library--{id}")
}

impl<'a> Appendix<'a> {
    pub(super) fn new(lookup: LibraryLookup<'a>) -> Self {
        Appendix {
            lookup,
            results: RefCell::default(),
        }
    }

    /// The number of a result, if the library has proved it.
    fn number(&self, id: &str) -> Option<String> {
        let mut results = self.results.borrow_mut();
        let known = results.iter().position(|(own, _)| own == id);
        if known.is_none() {
            results.push((id.to_owned(), (self.lookup)(id)?));
        }
        Some(format!(
            "A.{}",
            known.map_or(results.len(), |place| place + 1)
        ))
    }
}

impl Edition<'_> {
    /// "Pinsker's inequality (A.2)". A claim of the same name would seem to cite itself, so there it is "Result A.2".
    pub(super) fn library_link(
        self,
        id: &str,
        citation: &str,
        citing: &ClaimBlock,
    ) -> Option<Text> {
        let number = self.composer.appendix.number(id)?;
        let spec = (self.composer.appendix.lookup)(id)?;
        let title = spec
            .claims()
            .find(|it| it.id == id)?
            .title
            .as_ref()
            .map_or("", |it| &it.text);
        let own_names = [Some(&citing.id), citing.title.as_ref().map(|it| &it.text)];
        let is_namesake = own_names.into_iter().flatten().any(|own| {
            [citation, title]
                .iter()
                .any(|it| citation_key(own).contains(&citation_key(it)))
        });
        // Only a title that opens with a surname reads as a name inside a sentence.
        let is_name = title.len() <= MAX_NAME_BYTES
            && starts_with_surname(title)
            && self.prose.materials.language.is_english();
        let name = if is_name {
            words(title.replace('\'', "’"))
        } else {
            phrase(in_words(citation))
        };
        let link = |text: Text| Inline::Link(format!("#{}", anchor(id)), text);
        Some(if is_namesake {
            vec![link(vec![
                phrase("Result"),
                words(format!("\u{A0}{number}")),
            ])]
        } else {
            vec![
                name,
                words("\u{A0}("),
                link(vec![words(number)]),
                words(")"),
            ]
        })
    }

    /// The results that `body` links to, and on a page some of those that their proofs cite.
    pub(super) fn appendix(self, body: &mut [Block]) -> Composed<Vec<Block>> {
        let results = || self.composer.appendix.results.borrow().clone();
        let cited = linked(body);
        let mut shown = Vec::from_iter(
            results()
                .into_iter()
                .map(|(id, _)| id)
                .filter(|id| cited.contains(&anchor(id))),
        );
        let most = shown.len()
            + if self.medium == Medium::Report {
                MAX_FURTHER
            } else {
                0
            };
        let mut entries = Vec::new();
        while let Some(id) = shown.get(entries.len()).cloned() {
            let Some((place, (_, spec))) = results()
                .into_iter()
                .enumerate()
                .find(|(_, (own, _))| *own == id)
            else {
                break;
            };
            let Some(claim) = spec.claims().find(|claim| claim.id == id) else {
                break;
            };
            let mut link = |citation: &str| {
                let is_shown = shown.iter().any(|it| it == citation);
                let link = (is_shown || shown.len() < most)
                    .then(|| self.library_link(citation, citation, claim))??;
                shown.extend((!is_shown).then(|| citation.to_owned()));
                Some(link)
            };
            entries.push((place, self.entry(claim, &spec, &mut link)?));
        }
        entries.sort_by_key(|(place, _)| *place);
        let opening = [
            unnumbered("library", "Results from the library"),
            Block::Paragraph(vec![phrase(
                "These results come with pacproof. Its kernel has checked the proof of each.",
            )]),
        ];
        Ok(opening
            .into_iter()
            .filter(|_| !shown.is_empty())
            .chain(entries.into_iter().flat_map(|(_, blocks)| blocks))
            .collect())
    }

    fn entry(
        self,
        claim: &ClaimBlock,
        spec: &Spec,
        link: &mut dyn FnMut(&str) -> Option<Text>,
    ) -> Composed<Vec<Block>> {
        let (syntax, printer) = (&claim.syntax, Printer::new(&spec.shared, &claim.syntax));
        let title = claim.title.as_ref().map_or("", |it| &it.text);
        let caption = Caption {
            anchor: anchor(&claim.id),
            label: format!(
                "{} {}",
                self.prose.materials.language.say("Result"),
                self.composer.appendix.number(&claim.id).unwrap_or_default()
            ),
            text: self
                .prose
                .text(Source::computed(title, Default::default()))?,
        };
        let sides = syntax
            .chain
            .iter()
            .flat_map(|chain| chain.sides())
            .flat_map(|(left, row)| [left, &row.right]);
        let formulas = Vec::from_iter(
            sides
                .chain(&syntax.hypotheses)
                .chain(syntax.statement.iter().map(|it| &it.formula))
                .map(ToString::to_string),
        );
        let mut unmet = claim.definitions_behind(&spec.shared, &formulas.join(" "));
        unmet.retain(|it| !syntax.definitions.contains(it));
        let body = asserted(
            &spec.shared,
            claim,
            &Given {
                unmet,
                ..Given::default()
            },
            &printer,
        );
        let mut rows = rows(syntax, &caption.anchor, &printer);
        for (row, step) in steps_among(&mut rows, syntax) {
            (row.reason, row.verdict) = (
                self.written_reason(step.reason.as_ref(), link, &printer)?,
                Some("proved"),
            );
            join_confidence(row, step, &printer);
        }
        let mut shown = statement(&claim.id, caption, Some("proved"), body);
        shown.body.extend(following(self.written_reason(
            syntax.statement.as_ref().and_then(|it| it.reason.as_ref()),
            link,
            &printer,
        )?));
        if is_one_step(syntax) {
            shown.remark = rows.drain(..).flat_map(|row| row.reason).collect();
        }
        Ok([Block::Statement(shown)]
            .into_iter()
            .chain((!rows.is_empty()).then_some(Block::Derivation(rows)))
            .collect())
    }
}
