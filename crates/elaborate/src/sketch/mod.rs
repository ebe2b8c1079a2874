//! Declarations for a document that has none, guessed from how its names are used.

mod guesses;
mod usage;

use std::collections::BTreeSet;

use pacproof_formula::syntax::{ClaimSyntax, Shared};
use pacproof_formula::{Cause, Diagnostic, Span, check_claim};

use crate::context::{Source, add_names, formulas_in};
use crate::maths::item::{Item, List};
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
    entries
        .iter()
        .map(|(key, value)| (key.as_str().into(), value.as_str().into()))
        .collect()
}

/// The guessed declarations stand in no file, so an error may point only into its display.
fn within(display: Span, mut error: Diagnostic) -> Diagnostic {
    error.notes.clear();
    let is_inside = (display.start..=display.end).contains(&error.span.start);
    if is_inside {
        error
    } else {
        Diagnostic::new(display, error.message)
    }
}

impl Sketch {
    /// Drops the declarations that the `used` names do not need. `shared` is how all of them were read.
    fn keep_only(&mut self, mut used: BTreeSet<String>, shared: &Shared) {
        // A definition mentions only variables, and a type only spaces and sizes, whose own types mention nothing.
        let bodies = shared
            .definitions
            .iter()
            .map(|definition| (&definition.name, vec![&definition.body]));
        for (name, parts) in bodies.chain(
            shared
                .variables
                .iter()
                .map(|variable| (&variable.name, variable.declared.parts())),
        ) {
            if used.contains(&name.text) {
                parts
                    .into_iter()
                    .for_each(|part| add_names(part, &mut used));
            }
        }
        let mut as_read = shared.variables.iter();
        self.variables.retain(|_| {
            as_read
                .next()
                .is_some_and(|variable| used.contains(&variable.name.text))
        });
        self.definitions.retain(|(name, _)| used.contains(name));
    }
}

impl Sketch {
    /// Guesses declarations, and tries each display that holds a relation with them.
    pub fn of(document: &Document) -> Sketch {
        let mut sketch = Sketch::default();
        let states_something = |item: &Item| item.is_relation() || item.is_foreign(r"\approx");
        let mut lists: Vec<(&Display, List)> = Vec::new();
        for display in document.displays() {
            match Source::default().displayed(display) {
                Ok(items) => lists.extend(
                    items
                        .iter()
                        .any(states_something)
                        .then_some((display, items)),
                ),
                Err(error) => sketch.unread.push(error),
            }
        }
        let usage = Usage::of(
            &lists
                .iter()
                .map(|(_, items)| &items[..])
                .collect::<Vec<_>>(),
        );
        (sketch.variables, sketch.definitions) = usage.shared();
        let shared = Written {
            variables: texts(&sketch.variables),
            definitions: texts(&sketch.definitions),
            ..Written::default()
        };
        let context = Context::new(Macros::default(), &shared);
        let mut used = BTreeSet::new();
        for (display, _) in lists {
            match context
                .as_ref()
                .map_err(Clone::clone)
                .and_then(|context| Self::claim(document, display, context, &usage))
            {
                Ok((claim, syntax)) => {
                    formulas_in(&syntax)
                        .into_iter()
                        .for_each(|formula| add_names(formula, &mut used));
                    sketch.claims.push(claim);
                }
                Err(error) => sketch.unread.push(within(display.span(), error)),
            }
        }
        sketch.keep_only(
            used,
            &context
                .map(|context| context.shared().clone())
                .unwrap_or_default(),
        );
        sketch.unread.sort_by_key(|error| error.span.start);
        sketch
    }

    /// Declares the points that turn out to be bound by nothing, one at a time.
    fn claim(
        document: &Document,
        display: &Display,
        context: &Context,
        usage: &Usage,
    ) -> Parsed<(SketchedClaim, ClaimSyntax)> {
        let label = display
            .labels
            .iter()
            .find(|label| document.labelled(label, display.span()).is_ok())
            .cloned();
        let mut claim = SketchedClaim {
            label,
            span: display.span(),
            ..SketchedClaim::default()
        };
        loop {
            let draws = claim.draw.iter().map(|draw| draw.as_str().into()).collect();
            let written = Written {
                variables: texts(&claim.variables),
                draws,
                display: Some(display.clone()),
                ..Written::default()
            };
            let checked = |read: ClaimSyntax| check_claim(context.shared(), &read).map(|_| read);
            let error = match context.claim(&written).and_then(checked) {
                Ok(syntax) => return Ok((claim, syntax)),
                Err(error) => error,
            };
            let unknown = match &error.cause {
                Cause::UnknownName(name) => Some(&**name),
                _ => None,
            };
            match unknown.filter(|name| {
                claim.variables.len() < MAX_OWN_NAMES
                    && claim.variables.iter().all(|(known, _)| known != name)
            }) {
                Some(name) if let (None, Some(draw)) = (&claim.draw, usage.draw_of(name)) => {
                    claim.draw = Some(draw)
                }
                Some(name) => claim.variables.push((name.to_owned(), usage.type_of(name))),
                None => return Err(error),
            }
        }
    }
}
