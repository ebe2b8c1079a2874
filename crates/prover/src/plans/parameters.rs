//! An equation between two uses of one law, vector or function, from equations between their parameters.

use pacproof_formula::term::{Domain, Interval, Op, Sort, Term, TermKind};
use pacproof_formula::{Reason, Witness};

use super::{Lemma, Plan, marked};
use crate::written::{binary, mentions, outermost};

/// The numbers in which two terms differ. `None` if they differ in more.
fn differing(one: &Term, other: &Term) -> Option<Vec<[Term; 2]>> {
    let is_number = |it: &Term| *it.sort() == Sort::Number;
    match (one.kind(), other.kind()) {
        _ if one.is_like(other) => Some(Vec::new()),
        (TermKind::Apply(op, ones), TermKind::Apply(same, others)) if op == same => {
            let inner = ones.iter().zip(others).map(|(a, b)| differing(a, b));
            Some(inner.collect::<Option<Vec<_>>>()?.concat())
        }
        (TermKind::Bind(binder, own, body), TermKind::Bind(same, variable, other_body))
            if binder == same
                && own.domain() == variable.domain()
                && let Some(inner) =
                    differing(body, &other_body.replacing(&variable.into(), &own.into()))
                && !inner.iter().flatten().any(|it| mentions(it, own)) =>
        {
            Some(inner)
        }
        _ => (is_number(one) && is_number(other)).then(|| vec![[one.clone(), other.clone()]]),
    }
}

/// Whether they differ inside one function, where algebra does not reach.
fn differ_inside(one: &Term, other: &Term) -> bool {
    use Op::{Add, Divide, Multiply, Negate, Subtract};
    match (one.kind(), other.kind()) {
        (TermKind::Apply(op, ones), TermKind::Apply(same, others))
            if op == same && !one.is_like(other) =>
        {
            !matches!(op, Add | Subtract | Negate | Multiply | Divide)
                || ones.iter().zip(others).any(|(a, b)| differ_inside(a, b))
        }
        _ => false,
    }
}

/// The normal form would scatter each sum or product among the other parts, where its own argument no longer fits.
pub(super) fn one_by_one(step: &Lemma) -> Option<Plan> {
    let (Op::Equal, left, right) = step.comparison()? else {
        return None;
    };
    differ_inside(left, right).then_some(())?;
    let mut pairs = Vec::<[Term; 2]>::new();
    for [one, other] in differing(left, right)? {
        if !pairs
            .iter()
            .any(|[a, b]| a.is_like(&one) && b.is_like(&other))
        {
            pairs.push([one, other]);
        }
    }
    let has_binder =
        |it: &Term| !outermost(it, &|part| matches!(part.kind(), TermKind::Bind(..))).is_empty();
    if !pairs.iter().flatten().any(has_binder) {
        return None;
    }
    let number = |at: usize| marked(&format!("p{at}"), Domain::Reals(Interval::default()));
    let parts = Vec::from_iter(pairs.iter().flatten().zip((0..).map(number)));
    let general = |term: &Term| {
        term.rewritten(&|it| {
            let found = parts.iter().find(|(part, _)| part.is_like(it));
            found.map(|(_, variable)| variable.into())
        })
    };
    let equations = pairs.iter().map(|[a, b]| binary(a, Op::Equal, b));
    let whole = equations
        .fold(step.bare(), |it, equation| it.assuming(&equation))
        .changed(|it| {
            it.fixed.extend(parts.iter().map(|(_, it)| it.clone()));
            it.hypotheses = it.hypotheses.iter().map(general).collect();
        })
        .stating(&general(left), Op::Equal, &general(right));
    let each = pairs.iter().map(|[a, b]| step.stating(a, Op::Equal, b));
    let witnesses = parts
        .iter()
        .map(|(part, variable)| Witness::new(variable.name(), &[], part));
    Some(Plan {
        reason: Reason::citing(&[], witnesses.collect()),
        ..Plan::new(Vec::from_iter(each.chain([whole.routine()])))
    })
}
