//! The sentences that come before a claim's formula: "Let ... Assume ... Then, with probability ...".

use std::collections::BTreeSet;

use pacproof_formula::latex::Printer;
use pacproof_formula::syntax::{ClaimSyntax, Declaration, Expr, Shared, Type};
use pacproof_spec::ClaimBlock;

use crate::document::{Inline, Text, listed, words};

pub(super) fn setting(shared: &Shared, claim: &ClaimBlock, printer: &Printer) -> Text {
    let syntax = &claim.syntax;
    let propositions = claim
        .checked
        .steps
        .iter()
        .chain(&claim.checked.statement)
        .map(|step| &step.proposition);
    let mut mentioned = BTreeSet::new();
    let mut is_inside_event = vec![false; syntax.hypotheses.len()];
    let mut are_independent = true;
    for proposition in propositions {
        let mut laws = proposition.drawn.iter().flat_map(|it| it.domain().terms());
        are_independent &= !laws.any(|law| proposition.depends_on_draw(&law));
        let variables = proposition
            .mentioned_variables()
            .into_iter()
            .filter(|variable| proposition.fixed.contains(variable));
        mentioned.extend(variables.map(|variable| variable.name().to_owned()));
        for (inside, hypothesis) in is_inside_event.iter_mut().zip(&proposition.hypotheses) {
            *inside = proposition.depends_on_draw(hypothesis);
        }
    }
    let is_own = |name: &str| syntax.variables.iter().any(|own| own.name.text == name);
    let inherited = shared
        .variables
        .iter()
        .filter(|it| mentioned.contains(&it.name.text) && !is_own(&it.name.text));
    let fixed: Vec<&Declaration> = inherited.chain(&syntax.variables).collect();
    let hypotheses = |inside: bool| {
        let chosen = syntax
            .hypotheses
            .iter()
            .zip(&is_inside_event)
            .filter(|(_, is_inside)| **is_inside == inside);
        formulas(chosen.map(|(hypothesis, _)| printer.expression(hypothesis)))
    };

    let mut text = Vec::new();
    let mut sentence = |opening: &str, rest: Text| {
        if !rest.is_empty() {
            text.extend(
                [words(opening)]
                    .into_iter()
                    .chain(rest)
                    .chain([words(". ")]),
            );
        }
    };
    sentence("Let ", declared(&fixed, printer, true));
    sentence(
        "Write ",
        formulas(
            syntax
                .definitions
                .iter()
                .map(|definition| printer.definition(definition)),
        ),
    );
    sentence("Assume ", hypotheses(false));
    let mut draws = formulas(syntax.draws.iter().map(|draw| printer.binding(draw)));
    let order = if are_independent {
        " independently"
    } else {
        " in turn"
    };
    draws.extend((syntax.draws.len() > 1).then(|| words(order)));
    sentence("Draw ", draws);
    if claim.checked.statement.is_some()
        || !syntax.chosen.is_empty()
        || is_inside_event.contains(&true)
    {
        let confidence = syntax
            .asserted_confidence()
            .filter(|_| claim.checked.statement.is_some());
        let lead = lead_in(syntax, confidence.as_ref(), hypotheses(true), printer);
        text.extend(if text.is_empty() && lead.len() == 1 {
            Vec::new()
        } else {
            lead
        });
    }
    text
}

/// "Then, with probability at least 1 - δ, for all Q with Q << P,"
fn lead_in(
    syntax: &ClaimSyntax,
    confidence: Option<&Expr>,
    conditions: Text,
    printer: &Printer,
) -> Text {
    let mut clauses: Vec<Text> = Vec::new();
    match confidence {
        Some(confidence) => clauses.push(vec![
            words("with probability at least "),
            Inline::Math(printer.expression(confidence)),
        ]),
        None if !syntax.draws.is_empty() && syntax.asserted_confidence().is_none() => {
            clauses.push(vec![words("for every outcome")])
        }
        None => {}
    }
    let chosen: Vec<&Declaration> = syntax.chosen.iter().collect();
    let mut scope = declared(&chosen, printer, false);
    if !scope.is_empty() {
        scope.insert(
            0,
            words(if confidence.is_some() {
                "simultaneously for all "
            } else {
                "for all "
            }),
        );
    }
    if !conditions.is_empty() {
        scope.push(words(if scope.is_empty() {
            "if "
        } else {
            " such that "
        }));
        scope.extend(conditions);
    }
    clauses.extend((!scope.is_empty()).then_some(scope));
    let closing = (!clauses.is_empty()).then(|| words(","));
    let clauses = clauses
        .into_iter()
        .flat_map(|clause| [words(", ")].into_iter().chain(clause));
    [words("Then")]
        .into_iter()
        .chain(clauses)
        .chain(closing)
        .collect()
}

fn formulas(latex: impl Iterator<Item = String>) -> Text {
    listed(latex.map(|latex| vec![Inline::Math(latex)]).collect())
}

/// Variables with their types, as they follow "Let" or else "for all".
fn declared(variables: &[&Declaration], printer: &Printer, follows_let: bool) -> Text {
    let mut needs_verb = true;
    let describe = |group: &[&Declaration]| {
        let names: Vec<&str> = group
            .iter()
            .map(|declaration| declaration.name.text.as_str())
            .collect();
        let (noun, on) = match &group[0].declared {
            Type::Space => ("finite set", None),
            Type::Distribution {
                positive: false,
                on,
            } => ("distribution", Some(on)),
            Type::Distribution { positive: true, on } => ("positive distribution", Some(on)),
            other => {
                needs_verb = true;
                return vec![Inline::Math(printer.declarations(&names, other))];
            }
        };
        let symbols = Inline::Math(
            names
                .iter()
                .map(|name| printer.name(name))
                .collect::<Vec<_>>()
                .join(", "),
        );
        let verb = if std::mem::take(&mut needs_verb) {
            " be"
        } else {
            ""
        };
        let mut text = match (follows_let, names.len()) {
            (true, 1) => vec![symbols, words(format!("{verb} a {noun}"))],
            (true, _) => vec![symbols, words(format!("{verb} {noun}s"))],
            (false, _) => vec![words(format!("{noun}s ")), symbols],
        };
        text.extend(
            on.into_iter()
                .flat_map(|on| [words(" on "), Inline::Math(printer.set(on))]),
        );
        text
    };
    let mut groups: Vec<Text> = variables
        .chunk_by(|a, b| a.declared == b.declared)
        .map(describe)
        .collect();
    if groups.len() <= 2 {
        return listed(groups);
    }
    // With commas, "on $X$, $l$" would read as one list of symbols.
    groups
        .last_mut()
        .into_iter()
        .for_each(|last| last.insert(0, words("and ")));
    groups.join(&words("; "))
}
