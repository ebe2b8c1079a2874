//! Building kernel terms, and the questions that tactics ask about their shape.

mod polynomials;
mod subterms;
mod tables;

use pacproof_kernel::logic::{Binder, Context, Kind, Op, Signs, Term};

pub(crate) use polynomials::*;
pub(crate) use subterms::*;
pub(crate) use tables::*;

pub(crate) fn number(value: i32) -> Term {
    Term::number(value)
}

pub(crate) fn lambda(variable: &Term, body: &Term) -> Term {
    Term::bind(Binder::Lambda, variable, body)
}

pub(crate) fn position(member: &Term) -> Term {
    Term::make(Op::Position, [member.clone()])
}

/// A variable that is new to the context and to `nearby`.
pub(crate) fn fresh(context: &Context, name: &str, sort: &Term, nearby: &[&Term]) -> Term {
    Term::variable(
        nearby
            .iter()
            .fold(context.next_id().max(sort.next_id()), |id, term| {
                id.max(term.next_id())
            }),
        name,
        sort.clone(),
    )
}

/// Whether a term mentions a variable that the proof has introduced, and not only those of the step.
pub(crate) fn is_introduced(term: &Term) -> bool {
    term.next_id() > Term::reals().next_id()
}

/// The items in their order, each once.
pub(crate) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// A comparison as a number that is zero, non-zero, non-negative or positive.
pub(crate) fn oriented(formula: &Term) -> Option<(Term, Signs)> {
    let (number, signs) = formula.comparison()?;
    Some(
        if signs.within(Signs::NONPOSITIVE) && signs != Signs::ZERO {
            (number.scaled(-1), signs.mirrored())
        } else {
            (number.clone(), signs)
        },
    )
}

/// The comparisons under a formula's conjunctions and disjunctions.
pub(crate) fn comparisons(formula: &Term) -> Vec<(Term, Signs)> {
    match formula.kind() {
        Kind::Op(Op::And | Op::Or, parts) => distinct(parts.iter().flat_map(comparisons)),
        _ => oriented(formula)
            .filter(|(_, signs)| *signs != Signs::NONZERO)
            .into_iter()
            .collect(),
    }
}

/// Whether a formula is the kernel's "some number bounds all of these". Its form tells it from an author's `bound`.
pub(crate) fn is_boundedness(formula: &Term) -> bool {
    formula.range_of(Binder::Exists) == Some(&Term::reals())
        && formula.name() == "bound"
        && contains(formula, &has_binder(Binder::Forall))
}
