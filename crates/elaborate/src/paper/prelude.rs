//! The prelude's notions as patterns, so that a paper may use `H(X \mid Y)` without defining it.

use std::sync::Arc;

use pacproof_formula::Diagnostic;
use pacproof_formula::latex::Printer;
use pacproof_formula::syntax::{self, ClaimSyntax, Parameter, Shared};

use super::patterns::Definition;
use crate::maths::item::{Kind, List};
use crate::maths::shapes::{all_bound, change_lists};
use crate::maths::source::Source;
use crate::maths::{Mode, spelling};
use crate::reader::CALLED_NOTIONS;

/// The notions that a paper may use without defining them. Its own definitions come first.
#[derive(Clone, Debug, Default)]
pub struct Prelude {
    pub(super) notions: Arc<[Notion]>,
    /// What a step is checked with, for the notions that it calls by name.
    pub(super) shared: Shared,
}

#[derive(Debug)]
pub(super) struct Notion {
    pub definition: Definition,
    pub parameters: Vec<(String, Parameter)>,
    /// The words that say it of its first parameter.
    pub phrases: Vec<Vec<Slot>>,
    /// What its use takes for granted, where authors differ.
    pub presumption: Option<String>,
}

/// A part of a phrase.
#[derive(Debug)]
pub(super) enum Slot {
    /// A word, in any of its spellings.
    Word(Vec<String>),
    /// Maths that gives a parameter.
    Value(String),
    /// Maths that gives its square root.
    Root(String),
}

/// The parts of `#L-lipschitz` or `with mean|expectation #m`.
fn slots(phrase: &str) -> Vec<Slot> {
    let word = |text: &str| Slot::Word(text.split('|').map(str::to_owned).collect());
    let parts = phrase.split(' ').flat_map(|part| {
        let Some(maths) = part.strip_prefix('#') else {
            return vec![word(part)];
        };
        let (name, after) = maths
            .split_once('-')
            .map_or((maths, None), |(name, after)| (name, Some(after)));
        let slot = name
            .strip_prefix('√')
            .map_or_else(|| Slot::Value(name.into()), |it| Slot::Root(it.into()));
        [slot]
            .into_iter()
            .chain(after.into_iter().flat_map(|it| [word("-"), word(it)]))
            .collect()
    });
    parts.collect()
}

impl Notion {
    /// Whether its notation opens with a parameter, as `X \to Y \to Z` does.
    pub(super) fn is_infix(&self) -> bool {
        self.parameters
            .iter()
            .any(|(name, _)| name == self.definition.key())
    }

    /// Its meaning, with a subscript on each variable that it binds, so that none is a letter of the author's.
    pub(super) fn body_with_variables(&self, subscript: &str) -> List {
        let mut body = self.definition.body.clone();
        let bound = Vec::from_iter(all_bound(&body).into_iter().filter_map(spelling::full_name));
        change_lists(&mut body, &mut |list| {
            for item in list {
                if let Kind::Symbol(name) = &mut item.kind
                    && bound.contains(name)
                {
                    *name = format!("{name}_{subscript}");
                }
            }
        });
        body
    }
}

impl Prelude {
    /// Reads each notation, and each meaning as a report would set it. An earlier notion is tried first.
    pub fn new(notions: Arc<[syntax::Notion]>) -> Result<Prelude, Diagnostic> {
        let shared = Shared {
            notions,
            ..Shared::default()
        };
        let (printer, source) = (
            Printer::new(&shared, &ClaimSyntax::default()),
            Source::default(),
        );
        let items = |latex: String| source.items(&latex.as_str().into(), Mode::Formula);
        let mut read = Vec::new();
        let is_spelt_out = |it: &&syntax::Notion| {
            it.name.text != "Gamma" && !CALLED_NOTIONS.contains(&it.name.text.as_str())
        };
        for notion in shared.notions.iter().filter(is_spelt_out) {
            let parameters = Vec::from_iter(
                notion
                    .parameters
                    .iter()
                    .map(|(name, kind)| (name.text.clone(), *kind)),
            );
            let letters = Vec::from_iter(parameters.iter().map(|(name, _)| printer.name(name)));
            let body = items(printer.expression(&notion.body))?;
            let mut phrases = Vec::from_iter(notion.phrases.iter().map(|it| slots(it)));
            for notation in &notion.notations {
                let head = items(notion.written(notation, &letters))?;
                let definition = Definition {
                    head,
                    body: body.clone(),
                    is_marked: true,
                    risk: None,
                };
                read.push(Notion {
                    definition,
                    parameters: parameters.clone(),
                    phrases: std::mem::take(&mut phrases),
                    presumption: notion.presumption.clone(),
                });
            }
        }
        Ok(Prelude {
            notions: read.into(),
            shared: Shared {
                notions: (shared.notions.iter())
                    .filter(|it| CALLED_NOTIONS.contains(&it.name.text.as_str()))
                    .cloned()
                    .collect(),
                ..Shared::default()
            },
        })
    }
}
