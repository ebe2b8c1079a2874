//! Lists the parts of a step's setting for the user, each with where it came from.

use std::fmt;

use pacproof_formula::Span;
use pacproof_formula::syntax::{Binding, ClaimSyntax, Declaration, Definition, Expr, Type};

use super::facts::Says;
use super::setting::Setting;
use crate::maths::item::Item;
use crate::maths::shapes::letters_in;
use crate::maths::spelling::full_name;
use crate::reader::{Guessed, GuessedClaim, Origin};
use crate::usage::{Mark, Source, Usage};

/// One part of a setting.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// What it is.
    pub said: Said,
    /// Where the paper says it; `None` if it follows from the formula alone.
    pub source: Option<Span>,
}

/// What one part of a setting says. It displays in the plain language.
#[derive(Clone, Debug)]
pub enum Said {
    /// A name is fixed before any draw.
    Declared(Declaration),
    /// A name is chosen after the draw.
    Chosen(Declaration),
    /// A name abbreviates a formula.
    Defined(Definition),
    /// A hypothesis.
    Assumed(Expr),
    /// What is drawn, and the probability with which the step holds.
    Confidence(Vec<Binding>, Expr),
    /// Something was written out in the formula: the words for it, and the name that it is of.
    Used(&'static str, String),
}

impl fmt::Display for Said {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Said::Declared(it) => write!(out, "let {}: {}", it.name, it.declared),
            Said::Chosen(it) => write!(out, "for_all {}: {}", it.name, it.declared),
            Said::Defined(it) => write!(out, "define {}: {}", it.name, it.body),
            Said::Assumed(it) => write!(out, "assume {it}"),
            Said::Confidence(draws, level) => {
                draws
                    .iter()
                    .try_for_each(|draw| write!(out, "draw {draw}, "))?;
                write!(out, "w.p. {level}")
            }
            Said::Used(what, name) => write!(out, "{what} {name}"),
        }
    }
}

pub(super) fn type_of<'c>(syntax: &'c ClaimSyntax, name: &str) -> Option<&'c Type> {
    syntax
        .variables
        .iter()
        .chain(&syntax.chosen)
        .find(|it| it.name.text == name)
        .map(|it| &it.declared)
}

/// The sentence that says what a name is, if there is one.
pub(super) fn declaration_of(
    guessed: &Guessed,
    setting: &Setting<'_>,
    usage: &Usage,
) -> Option<Span> {
    let (name, letter) = &guessed.written;
    let is_of_it = |item: &Item, is_family: bool| {
        (is_family && item.symbol() == Some(letter))
            || usage.parts(item, None).is_some_and(|it| it.name == *name)
    };
    let found = setting
        .declared
        .iter()
        .find(|it| it.is_current && is_of_it(it.name, it.traits.has(Mark::Family)));
    found.map(|it| it.said.fact.span)
}

pub(super) fn parts(setting: &Setting<'_>, claim: &GuessedClaim, usage: &Usage) -> Vec<Part> {
    let (syntax, mut parts) = (&claim.syntax, Vec::new());
    let mut add = |said: Option<Said>, source| parts.extend(said.map(|said| Part { said, source }));
    for guessed in &claim.names {
        let among =
            |all: &[Declaration]| all.iter().find(|it| it.name.text == guessed.name).cloned();
        let said = among(&syntax.chosen)
            .map(Said::Chosen)
            .or_else(|| among(&syntax.variables).map(Said::Declared));
        add(
            said,
            declaration_of(guessed, setting, usage).filter(|_| guessed.origin == Origin::Written),
        );
    }
    syntax
        .definitions
        .iter()
        .for_each(|it| add(Some(Said::Defined(it.clone())), None));
    for used in &setting.used {
        let said = match &used.fact.says {
            Says::Defines(definition) => {
                let name =
                    full_name(&definition.head[0]).unwrap_or_else(|| definition.key().into());
                Some(Said::Used("the definition of", name))
            }
            Says::Confidence(_) => syntax
                .confidence
                .clone()
                .map(|level| Said::Confidence(syntax.draws.clone(), level)),
            Says::Draws(names, _) => letters_in(std::slice::from_ref(names))
                .first()
                .map(|it| Said::Used("the distribution of", (*it).into())),
            Says::Distributed(law) => {
                (law.variable.stem()).map(|it| Said::Used("the distribution of", it))
            }
            Says::Independent(names) => Some(Said::Used(
                "the independence of",
                letters_in(names).join(", "),
            )),
            Says::Members(members) if matches!(members.source, Source::Coordinate { .. }) => {
                members.names[0]
                    .stem()
                    .map(|it| Said::Used("the independence of the variables", it))
            }
            Says::Members(members) => members
                .sample
                .stem()
                .map(|it| Said::Used("the members of", it)),
            _ => None,
        };
        add(said, Some(used.fact.span));
    }
    for (said, read) in setting.hypotheses.iter().zip(&claim.hypotheses) {
        // "Let $c > 0$" has become the type of `c`.
        let declares = |it: &Guessed| declaration_of(it, setting, usage) == Some(said.fact.span);
        let is_new = |it: &Expr| {
            let mut with_parts = it.parts().into_iter().chain([it]);
            with_parts.any(|it| syntax.hypotheses.contains(it)) || !claim.names.iter().any(declares)
        };
        add(
            read.clone()
                .ok()
                .flatten()
                .filter(is_new)
                .map(Said::Assumed),
            Some(said.fact.span),
        );
    }
    for tie in claim
        .hypotheses
        .iter()
        .skip(setting.hypotheses.len())
        .flatten()
    {
        add(tie.clone().map(Said::Assumed), None);
    }
    parts
}
