//! Definitions, remarks and callouts, and the fenced divisions of Pandoc and Quarto that ask for them.

use super::attributes::Attributes;
use super::content::Content;
use super::{Composed, Prose, REFERENCES_PLACE, Source};
use crate::document::{Block, Caption, Panel, Text, words};
use crate::targets::{Counter, Target};
use crate::typeset::tokens::is_among;

#[derive(Clone, Copy)]
pub(crate) struct PanelKind {
    /// What it is called, in English.
    noun: &'static str,
    tone: &'static str,
    is_numbered: bool,
}

/// Each kind with its other names, among them the prefixes of Quarto's ids.
const KINDS: [(&str, &str, &str, bool); 20] = [
    ("Theorem", "thm", Panel::UNCHECKED, true),
    ("Lemma", "lem", Panel::UNCHECKED, true),
    ("Proposition", "prp prop", Panel::UNCHECKED, true),
    ("Corollary", "cor", Panel::UNCHECKED, true),
    ("Claim", "fact", Panel::UNCHECKED, true),
    ("Definition", "def defn", "definition", true),
    ("Assumption", "", "definition", true),
    ("Example", "exm", "example", true),
    ("Exercise", "exr problem", "example", true),
    ("Remark", "rem", "remark", true),
    ("Proof", "", "proof", false),
    ("Solution", "sol", Panel::SOLUTION, false),
    ("Note", "callout-note callout nte", "note", false),
    ("Tip", "callout-tip", "tip", false),
    ("Important", "callout-important", "warning", false),
    ("Warning", "callout-warning", "warning", false),
    ("Caution", "callout-caution", "warning", false),
    ("", "block", "note", false),
    ("", "alertblock", "warning", false),
    ("", "exampleblock", "tip", false),
];

impl PanelKind {
    pub(super) const NOTE: PanelKind = PanelKind {
        noun: "Note",
        tone: "note",
        is_numbered: false,
    };

    /// What its author keeps off a handout.
    pub(super) const SPOILER: PanelKind = PanelKind {
        noun: "",
        tone: Panel::SOLUTION,
        is_numbered: false,
    };

    pub(crate) fn named(name: &str) -> Option<PanelKind> {
        let found = KINDS.iter().find(|(noun, others, ..)| {
            !name.is_empty() && noun.eq_ignore_ascii_case(name) || is_among(name, others)
        });
        found.map(|&(noun, _, tone, is_numbered)| PanelKind {
            noun,
            tone,
            is_numbered,
        })
    }

    pub(super) fn without_number(self) -> PanelKind {
        PanelKind {
            is_numbered: false,
            ..self
        }
    }
}

impl Prose<'_> {
    pub(super) fn panel(
        &self,
        kind: PanelKind,
        id: Option<Source<'_>>,
        title: Text,
        body: impl FnOnce() -> Composed<Content>,
    ) -> Composed<Block> {
        let target = match id {
            _ if kind.is_numbered => self.numbered(Counter::Statements, kind.noun, id),
            _ => {
                let mut target = self
                    .met
                    .borrow_mut()
                    .unnumbered(id.map_or(kind.tone, |id| id.markdown));
                target.noun = self.materials.language.say(kind.noun);
                id.inspect(|id| self.name(*id, &target));
                target
            }
        };
        self.filled(kind, target, title, body)
    }

    /// A spec's own `definition`, `remark` or `example`, which has its number already.
    pub(crate) fn passage(
        &self,
        kind: PanelKind,
        target: Target,
        title: Text,
        body: Source<'_>,
    ) -> Composed<Block> {
        self.warn_of_script(body);
        self.filled(kind, target, title, || {
            self.read(body, &self.masked(body, 0)?)
        })
    }

    fn filled(
        &self,
        kind: PanelKind,
        target: Target,
        mut title: Text,
        body: impl FnOnce() -> Composed<Content>,
    ) -> Composed<Block> {
        let mut body = self.under(Some(target.clone()), body)?;
        // In Quarto, a heading at the start is the title.
        if title.is_empty()
            && let Some(Block::Heading(heading)) = body.blocks.first_mut()
        {
            title = std::mem::take(&mut heading.text);
            body.blocks.remove(0);
        }
        let opening = crate::document::plain(&title);
        let is_solution = ["Solution", "Answer"]
            .iter()
            .flat_map(|it| [(*it).to_owned(), self.materials.language.say(it)])
            .any(|word| {
                opening
                    .split(|it: char| !it.is_alphabetic())
                    .next()
                    .is_some_and(|first| first.trim_end_matches('s') == word)
            })
            && !kind.is_numbered;
        let caption = Caption {
            text: title,
            ..target.caption()
        };
        Ok(Block::Panel(Panel {
            tone: if is_solution {
                Panel::SOLUTION
            } else {
                kind.tone
            },
            caption,
            body: body.into_nested(),
        }))
    }

    pub(super) fn division(
        &self,
        opening: Source<'_>,
        inside: Source<'_>,
        content: &mut Content,
    ) -> Composed<()> {
        let attributes = Attributes::of(opening);
        let prefix = attributes
            .id
            .and_then(|id| id.markdown.split(['-', ':']).next());
        if let Some(kind) = attributes
            .classes
            .iter()
            .copied()
            .chain(prefix)
            .find_map(PanelKind::named)
        {
            let title = attributes
                .value("title")
                .or(attributes.value("name"))
                .map_or(Ok(Vec::new()), |it| self.text(it))?;
            let kind = if attributes.has_class("unnumbered") {
                kind.without_number()
            } else {
                kind
            };
            content.push(self.panel(kind, attributes.id, title, || self.body(inside))?);
            return Ok(());
        }
        if attributes.has_class("content-hidden") && attributes.is_bare() {
            return Ok(());
        }
        let mut body = self.body(inside)?;
        match attributes.classes.first().copied().or(prefix).unwrap_or_default() {
            "notes" => body = Content { blocks: vec![Block::Notes(body.into_nested())], ..Content::default() },
            "refs" => body.push(Block::Paragraph(vec![words(REFERENCES_PLACE)])),
            "incremental" => {
                for block in &mut body.blocks {
                    if let Block::List(_, items) = block {
                        items.iter_mut().for_each(|item| item.push(Block::Pause));
                    }
                }
            }
            "columns" | "column" | "nonincremental" | "center" => {}
            _ => self.warn(opening.trimmed().span, "this kind of division is not known, so its contents are shown, in a handout too", "use `callout-note`, `definition`, `remark`, `example`, `theorem`, `proof`, `solution` or `notes`"),
        }
        content.append(body);
        Ok(())
    }
}
