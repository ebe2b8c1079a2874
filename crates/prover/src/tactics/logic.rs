//! Connectives and quantifiers.

use pacproof_kernel::logic::{Binder, Kind, Op, Rule, Signs, Source, Term};

use super::Task;
use super::upper_bounds::likely_bounds;
use super::witnesses::likely_points;
use crate::script::Script;
use crate::terms::{
    atoms, contains, distinct, has_binder, has_infinite_binder, has_op, is_boundedness,
    is_introduced,
};

pub(super) fn take_apart(task: &Task<'_>) -> Vec<Script> {
    match task.formula.kind() {
        // The smaller parts say that the larger ones are defined, which helps to simplify them.
        Kind::Op(Op::And, parts) => {
            match parts
                .iter()
                .min_by_key(|part| (!is_boundedness(part), substance(part)))
            {
                Some(part) if task.context.assuming(part).holds(part) => {
                    vec![Rule::Have(signed(task, part)).into()]
                }
                _ => vec![Rule::Split.into()],
            }
        }
        Kind::Bind(Binder::Forall, ..) => vec![Rule::Introduce.into()],
        _ => Vec::new(),
    }
}

/// In place of "not 0", the sign that the instances agree on.
pub(super) fn signed(task: &Task<'_>, formula: &Term) -> Term {
    let Some((number, Signs::NONZERO)) = formula.comparison() else {
        return formula.clone();
    };
    let stronger = [Signs::POSITIVE, Signs::NEGATIVE]
        .map(|sign| number.has(sign))
        .into_iter();
    stronger
        .filter(|_| task.context.signs(number) == Signs::ANY && !number.is_variable())
        .find(|sign| task.models.confirms(sign))
        .unwrap_or(formula.clone())
}

/// Applies a fact about all numbers or tables to the variables that the proof has introduced. The kernel does this
/// unasked only for finite sorts.
pub(super) fn use_universal(task: &Task<'_>) -> Vec<Script> {
    let context = task.context;
    let introduced = context
        .variables()
        .iter()
        .filter(|variable| is_introduced(variable));
    for variable in introduced
        .filter(|variable| !variable.sort().is_finite_sort() && task.formula.mentions(variable))
    {
        for fact in context
            .facts()
            .iter()
            .filter(|fact| fact.range_of(Binder::Forall) == Some(&variable.sort()))
        {
            if !fact.mentions(variable)
                && !context.holds(&fact.instance(variable))
                && context.facts().len() < 80
            {
                return vec![Rule::Use(Source::Fact(fact.clone()), vec![variable.clone()]).into()];
            }
        }
    }
    Vec::new()
}

/// How much a formula says. The conditions for a value to be infinite are small equations, and come last.
fn substance(formula: &Term) -> u32 {
    match formula.kind() {
        Kind::Op(Op::And | Op::Or, parts) => parts.iter().map(substance).max().unwrap_or(0),
        Kind::Op(Op::Sign(Signs::ZERO | Signs::NONZERO), _) => formula.size(),
        Kind::Bind(_, sort, _) if sort.is_finite_sort() => formula.size(),
        _ => 2 * formula.size(),
    }
}

/// The parts of a disjunction, the most promising first: existence is easier to assume false than to prove.
fn ranked_parts(task: &Task<'_>) -> Vec<usize> {
    let parts = task.formula.operands(Op::Or).unwrap_or_default();
    let mut order: Vec<usize> = (0..parts.len()).collect();
    let is_existential = |part: &Term| {
        part.under(Op::And).iter().any(has_binder(Binder::Exists))
            && !contains(part, &has_binder(Binder::Sup))
    };
    order.sort_by_key(|at| {
        (
            is_existential(&parts[*at]),
            std::cmp::Reverse(substance(&parts[*at])),
        )
    });
    order
}

pub(super) fn choose_main_part(task: &Task<'_>) -> Vec<Script> {
    ranked_parts(task)
        .into_iter()
        .take(1)
        .map(|at| Rule::Choose(at).into())
        .collect()
}

pub(super) fn choose_other_part(task: &Task<'_>) -> Vec<Script> {
    let is_mere_range = |part: &Term| {
        part.comparison().is_some_and(|(number, _)| {
            number.summands().len() <= 2 && atoms(number).iter().all(Term::is_variable)
        })
    };
    let parts = task.formula.under(Op::Or);
    let is_worth_it = |part: &Term| {
        !is_mere_range(part) && 3 * substance(part) >= substance(task.formula).min(90)
    };
    let others = ranked_parts(task)
        .into_iter()
        .skip(1)
        .filter(|at| is_worth_it(&parts[*at]));
    others.take(3).map(|at| Rule::Choose(at).into()).collect()
}

/// Names the object that a fact says exists, unless the context has one, or the fact only says that a set is bounded.
pub(super) fn obtain(task: &Task<'_>) -> Vec<Script> {
    let context = task.context;
    let is_new = |fact: &&Term| {
        let Some(sort) = fact.range_of(Binder::Exists) else {
            return false;
        };
        let mut candidates = context
            .variables()
            .iter()
            .filter(|variable| variable.sort() == *sort && !fact.mentions(variable));
        !is_boundedness(fact) && !candidates.any(|variable| context.holds(&fact.instance(variable)))
    };
    let is_ready = !task.is_disjunction() && context.variables().len() < 24;
    context
        .facts()
        .iter()
        .filter(|_| is_ready)
        .find(is_new)
        .map(|fact| Rule::Obtain(fact.clone()).into())
        .into_iter()
        .collect()
}

pub(super) fn witnesses(task: &Task<'_>) -> Vec<Script> {
    let Some(sort) = task.formula.range_of(Binder::Exists) else {
        return Vec::new();
    };
    let candidates = match is_boundedness(task.formula) {
        true => likely_bounds(task),
        false => likely_points(task, task.formula),
    };
    let fitting = distinct(candidates)
        .into_iter()
        .filter(|point| point.sort() == *sort && task.allows(&task.formula.instance(point)));
    fitting
        .take(4)
        .map(|point| Rule::Witness(point).into())
        .collect()
}

/// Shows that a number is not 0 by showing its sign.
pub(super) fn settle_sign(task: &Task<'_>) -> Vec<Script> {
    let signs = [Signs::POSITIVE, Signs::NEGATIVE]
        .into_iter()
        .filter(|_| task.signs == Signs::NONZERO);
    let possible = signs.filter(|sign| {
        sign.within(task.context.signs(&task.number)) && task.allows_sign(&task.number, *sign)
    });
    possible
        .map(|sign| Rule::Have(task.number.has(sign)).into())
        .collect()
}

pub(super) fn both_directions(task: &Task<'_>) -> Vec<Script> {
    Vec::from_iter(task.is_equation().then(|| Rule::Split.into()))
}

pub(super) fn unfold(task: &Task<'_>) -> Vec<Script> {
    let is_folded = |term: &Term| contains(term, &has_op(Op::Kl));
    let applies = !task.context.unfolds()
        && task.signs != Signs::NONE
        && is_folded(task.formula)
        && !contains(task.formula, &has_infinite_binder(Binder::Forall));
    Vec::from_iter(applies.then(|| Script::from(Rule::Unfold).labelled("definition")))
}

/// With the goal's negation among the facts, it can be multiplied by them and applied to points.
pub(super) fn by_contradiction(task: &Task<'_>) -> Vec<Script> {
    let has_own_moves = task.formula.operands(Op::Or).is_some() || task.formula.size() > 60;
    Vec::from_iter((!has_own_moves).then(|| Rule::Cases(task.formula.clone()).into()))
}
