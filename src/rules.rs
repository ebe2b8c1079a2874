//! `pacproof rules`: all that a proof may rest on.

use pacproof_formula::Assertion;
use pacproof_formula::syntax::{Declaration, Definition, Shared};
use pacproof_kernel::{AXIOMS, RULES};
use pacproof_spec::ClaimBlock;

pub(crate) fn listing() -> String {
    let mut text = String::from("Rules of the kernel\n\n");
    for (name, meaning) in RULES {
        text += &format!("  {name}\n      {meaning}\n");
    }
    text += "\nAxioms\n\n";
    for axiom in &AXIOMS {
        let hypothesis = if axiom.hypothesis.is_empty() {
            String::new()
        } else {
            format!("; if {}", axiom.hypothesis)
        };
        text += &format!(
            "  {}\n      for {}{hypothesis}\n      {}\n",
            axiom.name, axiom.variables, axiom.statement
        );
    }
    text += "\nLibrary results, each proved from these\n\n";
    for spec in crate::options::ENGINE.library() {
        for claim in spec.claims() {
            let title = claim
                .title
                .as_ref()
                .map_or(String::new(), |title| format!(": {}", title.text));
            text += &format!("  {}{title}\n", claim.id);
            text.extend(
                stated(&spec.shared, claim)
                    .iter()
                    .map(|line| format!("      {line}\n")),
            );
        }
    }
    text
}

/// One line for each run of variables that have the same type.
fn declared(key: &str, variables: &[&Declaration]) -> Vec<String> {
    let line = |run: &[&Declaration]| {
        let names: Vec<String> = run
            .iter()
            .map(|variable| variable.name.to_string())
            .collect();
        format!("{key:<8}{}: {}", names.join(", "), run[0].declared)
    };
    variables
        .chunk_by(|first, second| first.declared.to_string() == second.declared.to_string())
        .map(line)
        .collect()
}

/// A line for each definition that some formulas need.
fn defined(shared: &Shared, claim: &ClaimBlock, formulas: &str) -> Vec<String> {
    let line = |definition: &Definition| {
        let names: Vec<String> = definition
            .parameters
            .iter()
            .map(ToString::to_string)
            .collect();
        let parameters = if names.is_empty() {
            String::new()
        } else {
            format!("({})", names.join(", "))
        };
        format!(
            "define  {}{parameters}: {}",
            definition.name, definition.body
        )
    };
    claim
        .definitions_behind(shared, formulas)
        .into_iter()
        .map(line)
        .collect()
}

/// A result without its proof, and with just the variables and definitions that it needs.
fn stated(shared: &Shared, claim: &ClaimBlock) -> Vec<String> {
    let Some(Assertion { proposition, .. }) = &claim.checked.statement else {
        return Vec::new();
    };
    let (syntax, mentioned) = (&claim.syntax, proposition.mentioned_variables());
    let fixed = proposition
        .fixed
        .iter()
        .filter(|variable| mentioned.contains(*variable))
        .filter_map(|variable| {
            syntax
                .variables
                .iter()
                .chain(&shared.variables)
                .find(|own| own.name.text == variable.name())
        });
    let mut formulas = Vec::from_iter(syntax.draws.iter().map(|draw| format!("draw    {draw}")));
    formulas.extend(declared("for_all", &Vec::from_iter(&syntax.chosen)));
    formulas.extend(
        syntax
            .hypotheses
            .iter()
            .map(|hypothesis| format!("assume  {hypothesis}")),
    );
    formulas.extend(
        syntax
            .asserted()
            .map(|statement| format!("then    {statement}")),
    );
    formulas.extend(
        syntax
            .asserted_confidence()
            .map(|confidence| format!("w.p.    {confidence}")),
    );
    let definitions = defined(shared, claim, &formulas.join(" "));
    [
        declared("let", &Vec::from_iter(fixed)),
        definitions,
        formulas,
    ]
    .concat()
}
