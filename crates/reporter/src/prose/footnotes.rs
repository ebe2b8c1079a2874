//! Footnotes. A label is looked up near its mark first, so each text of a spec may start again at `[^1]`.

use std::cell::Cell;

use super::islands::{Kind, MaskedText};
use super::{Composed, MAX_DEPTH, Prose, Source};
use crate::document::{Inline, words};

pub(super) struct Footnotes<'a>(Vec<Definition<'a>>);

struct Definition<'a> {
    label: Source<'a>,
    text: Source<'a>,
    /// The text of the spec that it stands in.
    home: Source<'a>,
    is_used: Cell<bool>,
    is_being_read: Cell<bool>,
}

impl<'a> Footnotes<'a> {
    pub(super) fn among(sources: &[Source<'a>]) -> Self {
        let mut footnotes = Footnotes(Vec::new());
        sources
            .iter()
            .for_each(|source| footnotes.gather(*source, *source, 0));
        footnotes
    }

    fn gather(&mut self, source: Source<'a>, home: Source<'a>, depth: usize) {
        let masked = (depth < MAX_DEPTH && source.markdown.contains("]:"))
            .then(|| MaskedText::new(source.markdown, 0, false, &|_| false).ok());
        for island in masked.into_iter().flatten().flat_map(|it| it.islands) {
            match island.kind {
                Kind::NoteText(label, text) => {
                    let (label, text) = (source.part(label), source.part(text));
                    self.0.push(Definition {
                        label,
                        text,
                        home,
                        is_used: Cell::new(false),
                        is_being_read: Cell::new(false),
                    });
                }
                Kind::Division(_, inside) | Kind::Environment(_, inside) => {
                    self.gather(source.part(inside), home, depth + 1)
                }
                _ => {}
            }
        }
    }
}

impl Prose<'_> {
    pub(super) fn footnote(&self, text: Source<'_>) -> Composed<Inline> {
        Ok(Inline::Footnote(0, self.body(text)?.into_text()))
    }

    pub(super) fn marked_footnote(&self, label: Source<'_>) -> Composed<Inline> {
        let named = self
            .footnotes
            .0
            .iter()
            .filter(|it| it.label.markdown == label.markdown && !it.is_being_read.get());
        let is_near = |it: &Definition<'_>| {
            (it.home.span.start..it.home.span.end).contains(&label.span.start)
        };
        let Some(definition) = named.min_by_key(|it| (!is_near(it), it.is_used.get())) else {
            let mark = format!("[^{}]", label.markdown);
            self.warn(
                label.span,
                format!("the footnote `{mark}` has no text"),
                format!("write it on a line that starts with `{mark}:`"),
            );
            return Ok(words(mark));
        };
        definition.is_used.set(true);
        definition.is_being_read.set(true);
        let footnote = self.footnote(definition.text);
        definition.is_being_read.set(false);
        footnote
    }

    /// To be called when all the prose has been read.
    pub(crate) fn warn_of_unused_footnotes(&self) {
        for Definition { label, .. } in self.footnotes.0.iter().filter(|it| !it.is_used.get()) {
            self.warn(
                label.span,
                "nothing refers to this footnote, so it is not shown",
                format!("write `[^{}]` where it belongs", label.markdown),
            );
        }
    }
}
