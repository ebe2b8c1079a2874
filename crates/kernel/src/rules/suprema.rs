//! The least upper bound property.

use super::schemas::Statement;
use super::{Applied, MISFIT, of_sort};
use crate::normal::{Binder, Op, Term};

/// A variable that is fresh for `nearby`, the condition on it, and its value.
fn members(supremum: &Term, nearby: &Term) -> Applied<(Term, Term, Term)> {
    supremum.range_of(Binder::Sup).ok_or(MISFIT)?;
    let (variable, body) = supremum.open(nearby.next_id());
    let [condition, value] = body.operands(Op::When).ok_or(MISFIT)? else {
        return Err(MISFIT);
    };
    Ok((variable, condition.clone(), value.clone()))
}

fn is_bound(supremum: &Term, bound: &Term) -> Applied<Term> {
    let (variable, condition, value) = members(supremum, bound)?;
    Ok(Term::bind(
        Binder::Forall,
        &variable,
        &condition.implies(&value.at_most(bound)),
    ))
}

/// That the values of a supremum have an upper bound.
pub(crate) fn is_bounded(supremum: &Term) -> Term {
    let is_finite = supremum
        .range_of(Binder::Sup)
        .is_some_and(Term::is_finite_sort);
    let bound = Term::fresh("bound", &Term::reals(), &[supremum]);
    is_bound(supremum, &bound).map_or(Term::truth(false), |is_bound| {
        Term::bind(
            Binder::Exists,
            &bound,
            &Term::truth(is_finite).or(&is_bound),
        )
    })
}

pub(super) fn above_member(supremum: &Term, point: &Term) -> Statement {
    let (variable, condition, value) = members(supremum, point)?;
    let point = of_sort(point, &variable.sort())?;
    Ok((
        vec![is_bounded(supremum), condition.with(&variable, point)],
        value.with(&variable, point).at_most(supremum),
    ))
}

pub(super) fn below_bound(supremum: &Term, bound: &Term) -> Statement {
    let (variable, condition, _) = members(supremum, of_sort(bound, &Term::reals())?)?;
    Ok((
        vec![
            Term::bind(Binder::Exists, &variable, &condition),
            is_bound(supremum, bound)?,
        ],
        supremum.at_most(bound),
    ))
}

pub(super) fn attained(supremum: &Term) -> Statement {
    let (variable, condition, value) = members(supremum, supremum)?;
    of_sort(&variable.sort(), &Term::make(Op::Spaces, []))?;
    let some = |formula: &Term| Term::bind(Binder::Exists, &variable, formula);
    Ok((
        vec![some(&condition)],
        some(&condition.and(&value.same(supremum))),
    ))
}
