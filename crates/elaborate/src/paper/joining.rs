//! A step with earlier ones as hypotheses. Each was read on its own, so their spaces are first matched up.

use std::collections::BTreeMap;

use pacproof_formula::plain;
use pacproof_formula::syntax::{
    Binder, Binding, ClaimSyntax, Declaration, Expr, ExprKind, Operator, Range, Relation,
    Statement, Type,
};

use crate::reader::{free_names, rename_free};

fn all(claim: &ClaimSyntax) -> impl Iterator<Item = &Declaration> {
    claim.variables.iter().chain(&claim.chosen)
}

fn declarations(claim: &mut ClaimSyntax) -> impl Iterator<Item = &mut Declaration> {
    claim.variables.iter_mut().chain(&mut claim.chosen)
}

/// Its formulas, and the expressions in its types.
fn parts(claim: &mut ClaimSyntax) -> Vec<&mut Expr> {
    let types = claim.variables.iter_mut().chain(&mut claim.chosen);
    (types.flat_map(|it| it.declared.parts_mut()))
        .chain(claim.draws.iter_mut().flat_map(|it| it.range.parts_mut()))
        .chain(claim.definitions.iter_mut().map(|it| &mut it.body))
        .chain(&mut claim.hypotheses)
        .chain(&mut claim.confidence)
        .chain(claim.statement.iter_mut().map(|it| &mut it.formula))
        .collect()
}

fn is_named(set: &Type, name: &str) -> bool {
    matches!(set, Type::Named(it) if it.to_string() == name)
}

/// The same claim, with the space `[n]` of positions as the integers from 1 to `n`. `None` if it has no such space.
fn counted(claim: &ClaimSyntax, space: &str) -> Option<ClaimSyntax> {
    fn in_ranges(formula: &mut Expr, space: &str, ends: &[Expr; 2]) {
        if let ExprKind::Bind(_, bindings, _) = &mut formula.kind {
            for binding in bindings
                .iter_mut()
                .filter(|it| matches!(&it.range, Range::In(set) if is_named(set, space)))
            {
                binding.range = Range::Between(ends[0].clone(), ends[1].clone());
            }
        }
        formula
            .parts_mut()
            .into_iter()
            .for_each(|it| in_ranges(it, space, ends));
    }
    let mut claim = claim.clone();
    let at = claim
        .definitions
        .iter()
        .position(|it| it.body.to_string() == format!("card({space})"))?;
    let count = claim.definitions.remove(at).name;
    let ends = ["1", "n"].map(|it| plain::formula(it, 0).ok());
    let mut ends = [ends[0].clone()?, ends[1].clone()?];
    rename_free(&mut ends[1], "n", &count.text);
    let mut typed = plain::declarations("n: int in [1, inf); i: int in [1, n]").ok()?;
    typed[1]
        .declared
        .parts_mut()
        .into_iter()
        .for_each(|it| rename_free(it, "n", &count.text));
    for it in declarations(&mut claim) {
        match &mut it.declared {
            Type::Space if it.name.text == space => {
                (it.name, it.declared) = (count.clone(), typed[0].declared.clone())
            }
            Type::Element(set) if is_named(set, space) => it.declared = typed[1].declared.clone(),
            Type::Table(from, _) => from
                .iter_mut()
                .filter(|it| is_named(it, space))
                .for_each(|it| *it = Type::Integer(None)),
            _ => {}
        }
    }
    parts(&mut claim)
        .into_iter()
        .for_each(|it| in_ranges(it, space, &ends));
    let is_left = parts(&mut claim)
        .into_iter()
        .any(|it| free_names(it).iter().any(|it| it == space));
    (!is_left).then_some(claim)
}

/// The claim with those of its spaces of positions counted that the other does not have.
fn counted_like(claim: &ClaimSyntax, other: &ClaimSyntax) -> ClaimSyntax {
    let spaces = all(claim).map(|it| &it.name.text);
    let own =
        spaces.filter(|it| it.starts_with('[') && all(other).all(|other| other.name.text != **it));
    let is_counted =
        |space: &&String| all(other).any(|it| format!("[{}]", it.name.text) == **space);
    own.filter(is_counted).fold(claim.clone(), |claim, space| {
        counted(&claim, space).unwrap_or(claim)
    })
}

/// The premise, with each space called as the step calls the one in its place. It holds of all spaces, so of those too.
fn with_spaces_of(step: &ClaimSyntax, premise: &ClaimSyntax) -> ClaimSyntax {
    let spaces = |claim: &ClaimSyntax, declared: &Type| {
        let names = declared.parts().into_iter().flat_map(free_names);
        Vec::from_iter(names.filter(|name| {
            all(claim).any(|it| it.name.text == *name && it.declared == Type::Space)
        }))
    };
    let mut renamed = BTreeMap::new();
    for (theirs, own) in
        all(premise).filter_map(|it| Some((it, all(step).find(|own| own.name == it.name)?)))
    {
        let (theirs, own) = (
            spaces(premise, &theirs.declared),
            spaces(step, &own.declared),
        );
        if theirs.len() == own.len() {
            for (from, to) in theirs.into_iter().zip(own) {
                renamed.entry(from).or_insert(to);
            }
        }
    }
    let mut premise = premise.clone();
    let unused = |name: &String| format!("{name} renamed");
    let there = renamed.keys().map(|from| (from.clone(), unused(from)));
    for (from, to) in there.chain(renamed.iter().map(|(from, to)| (unused(from), to.clone()))) {
        parts(&mut premise)
            .into_iter()
            .for_each(|it| rename_free(it, &from, &to));
        declarations(&mut premise)
            .filter(|it| it.name.text == from)
            .for_each(|it| it.name.text.clone_from(&to));
    }
    premise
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

/// The range of a quantifier over a declared number or point.
fn range_of(declared: &Type) -> Option<Range> {
    match declared {
        Type::Element(set) => Some(Range::In(Type::clone(set))),
        Type::Integer(Some(ends)) if ends.lower_closed && ends.upper_closed => {
            Some(Range::Between(ends.lower.clone(), ends.upper.clone()))
        }
        Type::Real(_) | Type::Power(..) => Some(Range::In(declared.clone())),
        _ => None,
    }
}

/// Gives the claim what the premise needs, and returns the premise's variables that stay general. `None` if a name of
/// the premise cannot mean in the claim what it means there.
fn declare<'p>(
    claim: &mut ClaimSyntax,
    (premise, is_general): (&'p ClaimSyntax, bool),
) -> Option<Vec<&'p Declaration>> {
    // One of the two may mean the constant by a name that the other declares.
    let declares = |claim, name| all(claim).any(|it| it.name.text == name);
    let uses = |claim: &ClaimSyntax, name| {
        parts(&mut claim.clone())
            .into_iter()
            .any(|it| free_names(it).iter().any(|it| it == name))
    };
    if ["e", "pi"].into_iter().any(|name| {
        declares(claim, name) != declares(premise, name) && uses(claim, name) && uses(premise, name)
    }) {
        return None;
    }
    let is_needed = |name: &str| {
        let types = all(premise)
            .filter(|it| range_of(&it.declared).is_none())
            .flat_map(|it| it.declared.parts());
        let mut others = types.chain(premise.definitions.iter().map(|it| &it.body));
        others.any(|it| free_names(it).iter().any(|it| it == name))
    };
    let is_defined = |claim: &ClaimSyntax, name| claim.definitions.iter().any(|it| it.name == name);
    let mut general: Vec<&Declaration> = Vec::new();
    for variable in all(premise) {
        let is_drawn = claim
            .draws
            .iter()
            .any(|draw| draw.names.contains(&variable.name));
        let is_point = matches!(variable.declared, Type::Element(_) | Type::Power(..));
        let mentioned = Vec::from_iter(variable.declared.parts().into_iter().flat_map(free_names));
        let is_settled = general.iter().all(|it| !mentioned.contains(&it.name.text));
        let own = all(claim).find(|own| own.name == variable.name);
        let is_new = own.is_none() && !is_drawn && !is_defined(claim, variable.name.clone());
        match own {
            Some(own) if is_settled && is_within(&own.declared, &variable.declared) => {}
            None if is_settled && is_drawn && is_point => {}
            // It holds of the values that the paper has in mind, and of no others.
            None if !is_general && is_new && is_inhabited(&variable.declared) => {
                match premise.chosen.contains(variable) && !claim.draws.is_empty() {
                    true => claim.chosen.push(variable.clone()),
                    false => claim.variables.push(variable.clone()),
                }
            }

            _ if !is_general => return None,
            _ if range_of(&variable.declared).is_some() && !is_needed(&variable.name.text) => {
                general.push(variable)
            }
            None if is_new && is_settled && is_inhabited(&variable.declared) => {
                claim.variables.push(variable.clone())
            }
            _ => return None,
        }
    }
    for definition in &premise.definitions {
        if !claim.definitions.contains(definition) {
            let is_taken = is_defined(claim, definition.name.clone())
                || all(claim).any(|it| it.name == definition.name);
            claim
                .definitions
                .push((!is_taken).then(|| definition.clone())?);
        }
    }
    Some(general)
}

/// The step, assuming the premise of the same names. One that `is_general` holds of all values of those that the step
/// lacks.
///
/// A premise that holds with some probability is used on its event. It has then spent all that the step may.
pub fn assuming(
    step: &ClaimSyntax,
    premise: &ClaimSyntax,
    is_general: bool,
) -> Option<ClaimSyntax> {
    let mut joined = counted_like(step, premise);
    let premise = with_spaces_of(&joined, &counted_like(premise, step));
    if step.confidence.is_some() && premise.confidence.is_some() {
        let is_same_event = (&joined.draws, &joined.confidence)
            == (&premise.draws, &premise.confidence)
            && step
                .chosen
                .iter()
                .all(|it| !premise.variables.iter().any(|other| other.name == it.name));
        joined.confidence = is_same_event.then_some(None)?;
    }
    let general = declare(&mut joined, (&premise, is_general))?;
    // An event for each value is no event for all.
    if premise.confidence.is_some() && general.iter().any(|it| premise.variables.contains(it)) {
        return None;
    }
    let is_general = |formula: &Expr| {
        general
            .iter()
            .any(|it| free_names(formula).contains(&it.name.text))
    };
    let conditions = premise
        .hypotheses
        .iter()
        .filter(|it| is_general(it) || !joined.hypotheses.contains(it));
    let conditions = conditions
        .cloned()
        .reduce(|all, next| Expr::binary(Operator::And, all, next));
    let asserted = premise.asserted()?;
    let mut formula = match conditions {
        Some(conditions) => Expr::binary(Operator::Implies, conditions, asserted),
        None => asserted,
    };
    for variable in general.into_iter().rev() {
        let binding = Binding {
            names: vec![variable.name.clone()],
            range: range_of(&variable.declared)?,
            filter: None,
        };
        formula = ExprKind::Bind(Binder::Forall, vec![binding], formula.into()).into();
    }
    joined.hypotheses.push(formula);
    Some(joined)
}

/// The relation between the ends of two steps, of which the second goes on from the first.
pub fn chained(first: &ClaimSyntax, second: &ClaimSyntax) -> Option<ClaimSyntax> {
    let mut joined = counted_like(first, second);
    let second = with_spaces_of(&joined, &counted_like(second, first));
    let sides = |claim: &ClaimSyntax| match &claim.asserted()?.kind {
        ExprKind::Compare(left, links) if let [(relation, right)] = &links[..] => {
            Some((Expr::clone(left), *relation, right.clone()))
        }
        _ => None,
    };
    let ((left, one, middle), (same, other, right)) = (sides(&joined)?, sides(&second)?);
    let relation = match (one, other) {
        (Relation::Equal, relation) | (relation, Relation::Equal) => relation,
        _ => (one == other && one != Relation::NotEqual).then_some(one)?,
    };
    if middle != same || (&joined.draws, &joined.confidence) != (&second.draws, &second.confidence)
    {
        return None;
    }
    for (variable, is_chosen) in all(&second).map(|it| (it, second.chosen.contains(it))) {
        let own = declarations(&mut joined).find(|it| it.name == variable.name);
        match own {
            Some(own) if is_within(&own.declared, &variable.declared) => {}
            Some(own) if is_within(&variable.declared, &own.declared) => {
                own.declared = variable.declared.clone()
            }
            Some(_) => return None,
            None if is_chosen => joined.chosen.push(variable.clone()),
            None => joined.variables.push(variable.clone()),
        }
    }
    let is_placed_alike = joined
        .chosen
        .iter()
        .all(|it| second.variables.iter().all(|other| other.name != it.name));
    let new = |it: &&Expr| !first.hypotheses.contains(it);
    joined
        .hypotheses
        .extend(second.hypotheses.iter().filter(new).cloned());
    joined.statement = Some(Statement {
        formula: Expr::related(left, relation, right),
        reason: None,
    });
    (is_placed_alike
        && second
            .definitions
            .iter()
            .all(|it| joined.definitions.contains(it)))
    .then_some(joined)
}
