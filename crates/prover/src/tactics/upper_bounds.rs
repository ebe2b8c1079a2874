//! Numbers that may bound a set, which its supremum needs in order to be finite.

use pacproof_kernel::logic::{Binder, Op, Term};

use super::Task;
use super::stationary::best_points;
use crate::terms::{
    atoms, comparisons, contains, find, has_binder, has_infinite_binder, is_boundedness,
    is_introduced, number, part_where, root,
};

/// From the step's sides, the facts about all members, and the stationary points.
pub(super) fn likely_bounds(task: &Task<'_>) -> Vec<Term> {
    let (bound, for_all) = task.formula.open(task.context.next_id());
    let mut bounds: Vec<Term> = task.resources.hints.sides().to_vec();
    let facts = task
        .context
        .facts()
        .iter()
        .filter(|fact| has_infinite_binder(Binder::Forall)(fact));
    bounds.extend(facts.flat_map(|fact| {
        find(&fact.open(0).1, &|term| {
            term.is_variable() && task.context.variables().contains(term)
        })
    }));
    if for_all.range_of(Binder::Forall).is_some() {
        let (variable, claim) = for_all.open(0);
        let outside_the_range = claim
            .under(Op::Or)
            .iter()
            .filter(|part| !part.mentions(&bound));
        let inside = task
            .context
            .declaring(&variable)
            .given(&Term::all(outside_the_range.map(Term::not)));
        for value in comparisons(&claim)
            .iter()
            .filter_map(|(gap, _)| Some(inside.simplify(&root(gap, &bound)?)))
        {
            let universal = task
                .context
                .facts()
                .iter()
                .filter(|fact| fact.range_of(Binder::Forall) == Some(&variable.sort()));
            let slacks = universal
                .flat_map(|fact| comparisons(&fact.instance(&variable)))
                .map(|(slack, _)| &value + slack);
            bounds.splice(
                ..0,
                slacks.filter(|candidate| !candidate.mentions(&variable)),
            );
            bounds.push(part_where(&value, |monomial, _| {
                !monomial.mentions(&variable)
            }));
            bounds.extend(
                best_points(task, &variable, &value)
                    .iter()
                    .map(|point| value.with(&variable, point)),
            );
        }
    }
    // Under a binder, the other side has a part that varies with the same variables.
    let written = if is_introduced(task.formula) {
        task.resources.hints.numbers(task.context)
    } else {
        Vec::new()
    };
    bounds.splice(
        ..0,
        written
            .into_iter()
            .rev()
            .filter(is_introduced)
            .flat_map(|part| [part.log(), part]),
    );
    // Where the step relates two suprema, each bounds the other.
    if let [right, left] = task.resources.hints.sides() {
        let suprema = atoms(&(right - left))
            .into_iter()
            .filter(has_infinite_binder(Binder::Sup));
        bounds.splice(
            ..0,
            suprema.filter_map(|supremum| root(&(right - left), &supremum)),
        );
    }
    let is_own = |candidate: &Term| {
        contains(candidate, &has_binder(Binder::Sup))
            && task
                .context
                .facts()
                .iter()
                .all(|fact| !is_boundedness(fact))
    };
    bounds
        .into_iter()
        .chain([number(0), number(1)])
        .filter(|candidate| !is_own(candidate))
        .collect()
}
