//! A step with an earlier one as a hypothesis.

use pacproof_formula::syntax::{ClaimSyntax, Declaration, Expr, Operator, Type};

fn all(claim: &ClaimSyntax) -> impl Iterator<Item = &Declaration> {
    claim.variables.iter().chain(&claim.chosen)
}

/// Whether a type has members whatever the other names stand for, so that declaring a name of it assumes nothing.
fn is_inhabited(declared: &Type) -> bool {
    match declared {
        Type::Real(Some(ends)) | Type::Integer(Some(ends)) => {
            let is_constant = |end: &Expr| {
                end.to_string()
                    .trim_start_matches('-')
                    .parse::<f64>()
                    .is_ok()
            };
            is_constant(&ends.lower) && is_constant(&ends.upper)
        }
        Type::Table(_, to) | Type::Function(_, to) => is_inhabited(to),
        _ => true,
    }
}

fn is_within(narrow: &Type, wide: &Type) -> bool {
    match (narrow, wide) {
        (
            Type::Distribution { on, .. },
            Type::Distribution {
                on: other,
                positive: false,
            },
        ) => on == other,
        (Type::Real(_) | Type::Integer(_), Type::Real(None)) => true,
        (Type::Table(from, to), Type::Table(same, other)) => from == same && is_within(to, other),
        _ => narrow == wide,
    }
}

/// The step, assuming the premise of the same names. `None` if the premise is not about all values of one.
///
/// A premise that holds with some probability is used on its event. It has then spent all that the step may.
pub(super) fn assuming(step: &ClaimSyntax, premise: &ClaimSyntax) -> Option<ClaimSyntax> {
    let mut joined = step.clone();
    if step.confidence.is_some() && premise.confidence.is_some() {
        let is_same_event = (&step.draws, &step.confidence)
            == (&premise.draws, &premise.confidence)
            && step
                .chosen
                .iter()
                .all(|it| !premise.variables.iter().any(|other| other.name == it.name));
        joined.confidence = is_same_event.then_some(None)?;
    }
    // One of the two may mean the constant by a name that the other declares.
    let declares = |claim, name| all(claim).any(|it| it.name.text == name);
    if ["e", "pi"]
        .into_iter()
        .any(|name| declares(step, name) != declares(premise, name))
    {
        return None;
    }
    let is_drawn = |it: &Declaration| {
        let is_any_point = !matches!(
            it.declared,
            Type::Real(_) | Type::Integer(_) | Type::Values(_)
        );
        is_any_point && step.draws.iter().any(|draw| draw.names.contains(&it.name))
    };
    for variable in all(premise).filter(|it| !is_drawn(it)) {
        match all(step).find(|own| own.name == variable.name) {
            Some(own) if is_within(&own.declared, &variable.declared) => {}
            None if is_inhabited(&variable.declared) => joined.variables.push(variable.clone()),
            _ => return None,
        }
    }
    for definition in premise
        .definitions
        .iter()
        .filter(|it| !step.definitions.contains(it))
    {
        joined.definitions.push(definition.clone());
    }
    let conditions = premise
        .hypotheses
        .iter()
        .filter(|it| !step.hypotheses.contains(it));
    let conditions = conditions
        .cloned()
        .reduce(|all, next| Expr::binary(Operator::And, all, next));
    let formula = premise.asserted()?;
    joined.hypotheses.push(match conditions {
        Some(conditions) => Expr::binary(Operator::Implies, conditions, formula),
        None => formula,
    });
    Some(joined)
}
