//! Declarations for a document that has none, guessed from how its names are used.

mod guesses;
mod usage;

use pacproof_formula::{Diagnostic, Span, check_claim};

use crate::maths::item::{Item, List};
use crate::maths::{Mode, Words, build};
use crate::reader::UNKNOWN_NAME;
use crate::{Context, Display, Document, Macros, Parsed, Text, Written};
use usage::Usage;

/// The most names that one display may lack.
const MAX_OWN_NAMES: usize = 12;

/// What a spec for a document could say. Every name and type is in the notation of specs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sketch {
    /// The shared `let`.
    pub variables: Vec<(String, String)>,
    /// The shared `define`.
    pub definitions: Vec<(String, String)>,
    /// The displays that are well typed with these.
    pub claims: Vec<SketchedClaim>,
    /// Why each other display that holds a relation is not.
    pub unread: Vec<Diagnostic>,
}

/// One display of a [`Sketch`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SketchedClaim {
    /// A label that no other display has.
    pub label: Option<String>,
    /// Where the display stands.
    pub span: Span,
    /// Its own `let`.
    pub variables: Vec<(String, String)>,
    /// Its `draw`.
    pub draw: Option<String>,
}

fn texts(entries: &[(String, String)]) -> Vec<(Text, Text)> {
    entries.iter().map(|(key, value)| (key.as_str().into(), value.as_str().into())).collect()
}

impl Document {
    /// Guesses declarations, and tries each display that holds a relation with them.
    pub fn sketch(&self) -> Sketch {
        let mut sketch = Sketch::default();
        let mut lists: Vec<(&Display, List)> = Vec::new();
        for display in self.displays() {
            match display
                .macros
                .expand(display.tokens.clone())
                .and_then(|tokens| build(&tokens, &Words::new(), Mode::Steps))
            {
                Ok(items) if items.iter().any(|item: &Item| item.is_relation() || item.is_foreign(r"\approx")) => {
                    lists.push((display, items))
                }
                Ok(_) => {}
                Err(error) => sketch.unread.push(error),
            }
        }
        let usage = Usage::of(&lists.iter().map(|(_, items)| &items[..]).collect::<Vec<_>>());
        (sketch.variables, sketch.definitions) = usage.shared();
        let shared = Written {
            variables: texts(&sketch.variables),
            definitions: texts(&sketch.definitions),
            ..Written::default()
        };
        let context = Context::new(Macros::default(), &shared);
        for (display, _) in lists {
            match context.as_ref().map_err(Clone::clone).and_then(|context| self.sketch_claim(display, context, &usage))
            {
                Ok(claim) => sketch.claims.push(claim),
                // The guessed declarations stand in no file.
                Err(error) if error.span.start < display.span.start || error.span.start > display.span.end => {
                    sketch.unread.push(Diagnostic::new(display.span, error.message));
                }
                Err(error) => sketch
                    .unread
                    .push(error.hints.into_iter().fold(Diagnostic::new(error.span, error.message), Diagnostic::hint)),
            }
        }
        sketch.unread.sort_by_key(|error| error.span.start);
        sketch
    }

    /// Declares the points that turn out to be bound by nothing, one at a time.
    fn sketch_claim(&self, display: &Display, context: &Context, usage: &Usage) -> Parsed<SketchedClaim> {
        let label = display.labels.iter().find(|label| self.labelled(label, display.span).is_ok()).cloned();
        let mut claim = SketchedClaim { label, span: display.span, ..SketchedClaim::default() };
        loop {
            let draws = claim.draw.iter().map(|draw| draw.as_str().into()).collect();
            let written = Written {
                variables: texts(&claim.variables),
                draws,
                display: Some(display.clone()),
                ..Written::default()
            };
            let Err(error) = context.claim(&written).and_then(|syntax| check_claim(context.shared(), &syntax)) else {
                return Ok(claim);
            };
            let unknown = error.message.strip_prefix(UNKNOWN_NAME).map(|name| name.trim_matches('`'));
            match unknown.filter(|name| {
                claim.variables.len() < MAX_OWN_NAMES && claim.variables.iter().all(|(known, _)| known != name)
            }) {
                Some(name) if let (None, Some(draw)) = (&claim.draw, usage.draw_of(name)) => claim.draw = Some(draw),
                Some(name) => claim.variables.push((name.to_owned(), usage.type_of(name))),
                None => return Err(error),
            }
        }
    }
}
