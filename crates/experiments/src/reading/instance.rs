//! The values that `at` gives to the variables of a claim.

use std::collections::BTreeSet;

use pacproof_formula::term::Variable;
use pacproof_formula::{Diagnostic, Proposition};
use pacproof_model::{Instance, Literal};
use pacproof_spec::Node;

use super::{Keys, Placed, Value, unknown};
use crate::Computed;

const MAX_SAMPLE: usize = 10_000;

pub(crate) fn instance(keys: &Keys<'_>, propositions: &[&Proposition]) -> Computed<Instance> {
    let mentioned: BTreeSet<Variable> = propositions
        .iter()
        .flat_map(|step| step.mentioned_variables())
        .collect();
    let declared = propositions
        .iter()
        .flat_map(|step| step.fixed.iter().chain(&step.drawn).chain(&step.chosen));
    let declared: BTreeSet<&Variable> = declared.collect();
    let names: Vec<&str> = declared.iter().map(|variable| variable.name()).collect();
    let given = keys.optional("at", Value::entries)?.unwrap_or_default();
    if let Some((name, _)) = given
        .iter()
        .find(|(name, _)| !names.contains(&name.text.trim()))
    {
        return Err(unknown(
            name.span(),
            "variable of this claim",
            &name.text,
            &names,
        ));
    }
    let value_of = |variable: &Variable| {
        given
            .iter()
            .find(|(name, _)| name.text.trim() == variable.name())
    };
    let lacking = declared
        .iter()
        .filter(|variable| mentioned.contains(variable) && value_of(variable).is_none());
    let lacking: Vec<&str> = lacking.map(|variable| variable.name()).collect();
    if !lacking.is_empty() {
        let error = Diagnostic::new(
            keys.span,
            format!("`at` gives no value to `{}`", lacking.join("`, `")),
        );
        return Err(error.hint(
            "a space is its size, an element its index from 0, and a distribution or table a list",
        ));
    }
    let mut values = Vec::new();
    for (variable, (_, value)) in declared
        .into_iter()
        .filter_map(|it| Some((it, value_of(it)?)))
    {
        values.push((variable.clone(), literal(*value)?));
    }
    Instance::new(values).map_err(|wrong| {
        let value = given.iter().find(|(name, _)| name.text.trim() == wrong.variable);
        Diagnostic::new(value.map_or(keys.span, |(_, value)| value.span()), wrong.to_string())
            .hint("check its type and its length; masses must add up to exactly 1, so write 1/3 for a third")
    })
}

fn literal(value: Value<'_>) -> Computed<Literal> {
    Ok(match value.node {
        Node::Scalar(_) => {
            let text = value.text()?;
            let index = text.parse().ok().filter(|&index| index <= MAX_SAMPLE);
            index.map_or_else(|| Literal::Text(text.to_owned()), Literal::Index)
        }
        Node::List(..) => Literal::List(value.each(literal)?),
        Node::Map(..) => {
            let mut members = Vec::new();
            for (member, count) in value.entries()? {
                let index = member
                    .text
                    .trim()
                    .parse()
                    .map_err(|_| "a sample's member is its index, from 0");
                let count = count.count(0, MAX_SAMPLE - members.len())?;
                members.extend(std::iter::repeat_n(
                    Literal::Index(index.at(member.span())?),
                    count,
                ));
            }
            Literal::List(members)
        }
    })
}
