//! Arithmetic on vectors, and the mixtures and powers of distributions.

use super::{apply, integer, numeric};
use crate::syntax::Operator;
use crate::term::{Op, Sort, Term, TermKind};

pub(super) fn on_vectors_or_distributions(operator: Operator, a: &Term, b: &Term) -> Option<Term> {
    use Sort::{Distribution, Number, Vector};
    let (a, b, sort) = (a.clone(), b.clone(), a.sort().clone());
    Some(match (operator, &sort, &b.sort().clone()) {
        (Operator::Add, Vector(_), other) if sort == *other => apply(Op::VectorAdd, [a, b], sort),
        (Operator::Subtract, Vector(_), other) if sort == *other => {
            apply(Op::VectorAdd, [a, scaled(integer(-1), b)], sort)
        }
        (Operator::Add, Distribution(_), other) if sort == *other => Term::new(
            TermKind::Apply(Op::Mixture, [components(a), components(b)].concat()),
            sort,
        ),
        (Operator::Multiply, Number, Vector(_) | Distribution(_)) => scaled(a, b),
        (Operator::Multiply, Vector(_) | Distribution(_), Number) => scaled(b, a),
        (Operator::Divide, Vector(_), Number) => apply(Op::VectorDivide, [a, b], sort),
        (Operator::Divide, Distribution(_), Number) => {
            reweighted(a, |weight| numeric(Op::Divide, [weight, b.clone()]))
        }
        (Operator::Power, Distribution(point), Number) => {
            let samples = Distribution(Sort::Sample(point.clone(), Some(b.clone())).into());
            apply(Op::Iid, [a, b], samples)
        }
        _ => return None,
    })
}

/// Weights and distributions, alternating.
fn components(distribution: Term) -> Vec<Term> {
    match distribution.kind() {
        TermKind::Apply(Op::Mixture, components) => components.clone(),
        _ => vec![integer(1), distribution],
    }
}

pub(super) fn scaled(factor: Term, whole: Term) -> Term {
    let sort = whole.sort().clone();
    if matches!(sort, Sort::Vector(_)) {
        return apply(Op::Scale, [factor, whole], sort);
    }
    reweighted(whole, |weight| match weight == integer(1) {
        true => factor.clone(),
        false => numeric(Op::Multiply, [factor.clone(), weight]),
    })
}

fn reweighted(distribution: Term, change: impl Fn(Term) -> Term) -> Term {
    let sort = distribution.sort().clone();
    let mut components = components(distribution);
    components
        .iter_mut()
        .step_by(2)
        .for_each(|weight| *weight = change(weight.clone()));
    Term::new(TermKind::Apply(Op::Mixture, components), sort)
}
