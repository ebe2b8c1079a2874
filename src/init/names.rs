//! Names that the plain language can spell: `\hat{L}_{S}` becomes `Lhat_S`.

use std::collections::{BTreeMap, BTreeSet};

use pacproof_formula::plain;
use pacproof_formula::syntax::{Binding, ClaimSyntax, Expr, ExprKind};

const ACCENTS: [(&str, &str); 6] = [
    ("hat", "hat"),
    ("widehat", "hat"),
    ("bar", "bar"),
    ("overline", "bar"),
    ("tilde", "tilde"),
    ("widetilde", "tilde"),
];

/// Each name is called with whether it is declared or bound at that place.
type Visit<'a> = &'a mut dyn FnMut(&mut String, bool);

fn in_bindings(bindings: &mut [Binding], visit: Visit<'_>) {
    bindings
        .iter_mut()
        .flat_map(|it| &mut it.names)
        .for_each(|name| visit(&mut name.text, true));
}

fn in_formula(formula: &mut Expr, visit: Visit<'_>) {
    match &mut formula.kind {
        ExprKind::Name(name) => visit(name, false),
        ExprKind::Bind(_, bindings, _) => in_bindings(bindings, visit),
        _ => {}
    }
    formula
        .parts_mut()
        .into_iter()
        .for_each(|part| in_formula(part, visit));
}

fn in_claim(claim: &mut ClaimSyntax, visit: Visit<'_>) {
    in_bindings(&mut claim.draws, visit);
    let mut formulas = Vec::from_iter(claim.hypotheses.iter_mut().chain(&mut claim.confidence));
    formulas.extend(claim.statement.iter_mut().map(|it| &mut it.formula));
    formulas.extend(claim.draws.iter_mut().flat_map(|it| it.range.parts_mut()));
    for variable in claim.variables.iter_mut().chain(&mut claim.chosen) {
        visit(&mut variable.name.text, true);
        formulas.extend(variable.declared.parts_mut());
    }
    for definition in &mut claim.definitions {
        visit(&mut definition.name.text, true);
        formulas.push(&mut definition.body);
    }
    formulas.into_iter().for_each(|it| in_formula(it, visit));
}

fn is_plain(name: &str) -> bool {
    plain::names(name, 0).is_ok_and(|read| matches!(&read[..], [only] if only.text == name))
}

fn spelt(name: &str) -> String {
    let text = name.replace('*', " star ");
    let (mut words, mut accents) = (Vec::new(), String::new());
    for word in text
        .split(|it: char| !it.is_ascii_alphanumeric())
        .filter(|it| !it.is_empty())
    {
        match ACCENTS.iter().find(|(command, _)| *command == word) {
            Some((_, accent)) => accents += accent,
            None if word.starts_with("math") || word == "boldsymbol" => {}
            None => words.push(word.to_owned() + &std::mem::take(&mut accents)),
        }
    }
    // The positions `[n]` are no second `n`.
    let is_letter_first = !name.starts_with('[')
        && words
            .first()
            .is_some_and(|it| it.starts_with(char::is_alphabetic));
    words.splice(0..0, (!is_letter_first).then(|| "I".to_owned()));
    words.join("_") + &"'".repeat(name.matches('\'').count())
}

/// The same claim, in which different names stay different.
pub(super) fn with_plain_names(claim: &ClaimSyntax) -> ClaimSyntax {
    let (mut claim, mut taken, mut own) = (claim.clone(), BTreeSet::new(), BTreeSet::new());
    in_claim(&mut claim, &mut |name, is_own| {
        taken.insert(name.clone());
        own.extend(is_own.then(|| name.clone()));
    });
    let mut renamed = BTreeMap::new();
    for name in own.into_iter().filter(|it| !is_plain(it)) {
        let first = spelt(&name);
        let numbered = (2..).map(|count| format!("{}_{count}", first.trim_end_matches('\'')));
        let free = [first.clone()]
            .into_iter()
            .chain(numbered)
            .find(|it| is_plain(it) && taken.insert(it.clone()));
        renamed.extend(free.map(|free| (name, free)));
    }
    in_claim(&mut claim, &mut |name, _| {
        *name = renamed.get(name).unwrap_or(name).clone()
    });
    claim
}
