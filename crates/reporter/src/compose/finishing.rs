//! What can be settled only when a document is whole: its references, footnotes, links and language.

use std::collections::{BTreeMap, BTreeSet};

use pacproof_spec::Medium;

use super::Edition;
use super::headings::unnumbered;
use crate::document::{Block, Callout, Document, Inline, Text, words};
use crate::prose::REFERENCES_PLACE;
use crate::targets::Targets;
use crate::walk::{each_block, each_inline, each_list, each_text, footnotes_of};

/// Runs `change` on the title, summary and body as one list.
fn as_one_list(document: &mut Document, change: impl FnOnce(&mut Vec<Block>)) {
    let Document {
        title,
        subtitle,
        author,
        date,
        summary,
        body,
        ..
    } = document;
    let mut lines = [title, subtitle, author, date];
    let mut all = Vec::from_iter(
        lines
            .iter_mut()
            .map(|line| Block::Paragraph(std::mem::take(*line))),
    );
    let summarised = summary.len();
    all.append(summary);
    all.append(body);
    change(&mut all);
    *body = all.split_off(lines.len() + summarised);
    *summary = all.split_off(lines.len());
    for (line, block) in lines.into_iter().zip(all) {
        if let Block::Paragraph(text) = block {
            *line = text;
        }
    }
}

/// The anchors that links lead to.
pub(super) fn linked(blocks: &mut [Block]) -> BTreeSet<String> {
    let mut anchors = BTreeSet::new();
    each_inline(blocks, &mut |inline| {
        if let Inline::Link(address, _) = inline {
            anchors.extend(address.strip_prefix('#').map(str::to_owned));
        }
    });
    anchors
}

impl Edition<'_> {
    /// Lists the works that this edition cites, where the author asks or else at the end.
    pub(super) fn place_references(self, document: &mut Document) {
        let (materials, known) = (self.prose.materials, &self.prose.known);
        let mut anchors = BTreeSet::new();
        as_one_list(document, |all| anchors = linked(all));
        let keys = known
            .cited()
            .iter()
            .filter(|(key, anchor)| anchors.contains(*anchor) || known.is_listed_uncited(key));
        let mut entries = Vec::from_iter(
            materials
                .bibliography
                .sorted(keys.map(|(key, _)| key))
                .into_iter()
                .map(|work| {
                    let year = materials.bibliography.year_among(&work, known.cited());
                    Block::Reference(
                        known.cited()[work.key()].clone(),
                        work.reference(&year, materials.typesetter),
                    )
                }),
        );
        let body = &mut document.body;
        let is_place = |block: &Block| matches!(block, Block::Paragraph(text) if *text == [words(REFERENCES_PLACE)]);
        if let Some(at) = body.iter().position(is_place) {
            let has_heading = at > 0 && matches!(body[at - 1], Block::Heading(_));
            let heading = (!has_heading && !entries.is_empty())
                .then(|| unnumbered("bibliography", "References"));
            body.splice(at..=at, heading.into_iter().chain(entries.drain(..)));
        }
        body.retain(|block| !is_place(block));
        body.extend(
            (!entries.is_empty())
                .then(|| unnumbered("bibliography", "References"))
                .into_iter()
                .chain(entries),
        );
    }
}

pub(super) fn finish(document: &mut Document, medium: Medium, targets: &Targets) {
    let language = document.language.clone();
    as_one_list(document, |all| {
        each_inline(all, &mut |inline| {
            if let Inline::Phrase(english) = inline {
                *inline = words(language.say(english));
            }
        });
        number_footnotes(all);
        mend_links(all, medium, targets);
    });
    let heading = Block::Paragraph(
        [
            &document.title,
            &document.subtitle,
            &document.author,
            &document.date,
        ]
        .map(Text::clone)
        .concat(),
    );
    let of_heading = footnotes_of(&heading);
    if medium == Medium::Report {
        for blocks in [&mut document.summary, &mut document.body] {
            set_footnotes_below(blocks);
        }
    }
    document.title_notes = (!of_heading.is_empty()).then_some(Block::Footnotes(of_heading));
}

/// A title that stands twice, as that of an exercise does, has its footnote twice.
fn number_footnotes(blocks: &mut Vec<Block>) {
    // The speaker reads a footnote where it stands.
    each_block(blocks, &mut |block| {
        if let Block::Notes(notes) = block {
            each_text(notes, &mut |text| {
                let spoken = |inline| match inline {
                    Inline::Footnote(_, note) => {
                        [vec![words(" (")], note, vec![words(")")]].concat()
                    }
                    other => vec![other],
                };
                *text = std::mem::take(text).into_iter().flat_map(spoken).collect();
            });
        }
    });
    let mut count = 0;
    each_inline(blocks, &mut |inline| {
        if let Inline::Footnote(number, _) = inline {
            count += 1;
            *number = count;
        }
    });
}

/// Puts each footnote below its block, but after a formula that ends the same sentence.
fn set_footnotes_below(blocks: &mut Vec<Block>) {
    let mut waiting = Vec::new();
    for block in std::mem::take(blocks) {
        if !waiting.is_empty()
            && !matches!(
                block,
                Block::Display(_) | Block::Equations(_) | Block::Derivation(_)
            )
        {
            blocks.push(Block::Footnotes(std::mem::take(&mut waiting)));
        }
        waiting.extend(footnotes_of(&block));
        blocks.push(block);
    }
    blocks.extend((!waiting.is_empty()).then_some(Block::Footnotes(waiting)));
}

/// Gives a link to a section its number, and leaves only the words of a link to what this edition does not show.
fn mend_links(blocks: &mut Vec<Block>, medium: Medium, targets: &Targets) {
    let mut numbers = BTreeMap::new();
    each_block(blocks, &mut |block| {
        let number = if let Block::Heading(heading) = block {
            heading.number.clone()
        } else {
            String::new()
        };
        numbers.extend(
            block
                .anchors()
                .into_iter()
                .map(|anchor| (anchor.to_owned(), number.clone())),
        );
    });
    let mend = |inline| match inline {
        Inline::Link(address, mut text) if address.starts_with('#') => {
            let anchor = &address[1..];
            if text.is_empty() {
                let number = numbers.get(anchor).filter(|it| !it.is_empty()).cloned();
                text.push(words(number.unwrap_or_else(|| {
                    format!("“{}”", targets.title_at(anchor).unwrap_or(anchor))
                })));
            }
            let is_slide = medium == Medium::Slides && anchor.parse::<f64>().is_ok();
            if is_slide || numbers.contains_key(anchor) {
                vec![Inline::Link(address, text)]
            } else {
                text
            }
        }
        other => vec![other],
    };
    each_text(blocks, &mut |text| {
        *text = std::mem::take(text).into_iter().flat_map(mend).collect()
    });
}

/// The document without rules, side conditions and advice. Whatever weakens a verdict stays.
pub(crate) fn for_students(document: &Document) -> Document {
    let mut document = document.clone();
    each_list(&mut document.body, &mut |list| {
        list.retain(|block| {
            !matches!(
                block,
                Block::Callout(Callout {
                    is_advice: true,
                    ..
                })
            )
        });
        for block in list {
            match block {
                Block::Statement(statement) => statement.grounds.clear(),
                Block::Derivation(rows) => rows.iter_mut().for_each(|row| row.grounds.clear()),
                _ => {}
            }
        }
    });
    document
}
