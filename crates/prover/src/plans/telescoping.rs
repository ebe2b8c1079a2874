//! A step about sums up to `n`, from the change of its two sides in one round.

use pacproof_formula::Witness;
use pacproof_formula::term::{Binder, Domain, Op, Term, TermKind, Variable};

use super::solving::{summands, total};
use super::{FreedVariable, Lemma, Plan};
use crate::terms::written_subterms;
use crate::written::{added, binary, factors, integer, mentions, opened, product};

/// `f(n) <= sum[t = a..n](r(t))` follows from `f(t) - f(t - 1) <= r(t)` and `f(a - 1) <= 0`, and so for an equation.
pub(super) fn over_a_range(step: &Lemma) -> Option<Plan> {
    let (relation, left, right) = step.comparison()?;
    let all = [summands(right, true), summands(left, false)].concat();
    let (index, first, last, end) = all.iter().find_map(|(term, _)| {
        let (index, _) = series(term)?;
        let Domain::Range(first, last) = index.domain() else {
            return None;
        };
        let end = last.free_variables().pop_last()?;
        Some((index.clone(), first.clone(), last.clone(), end))
    })?;
    let round = FreedVariable::of(&index)?;
    let (mut terms, mut others) = (Vec::new(), Vec::new());
    for (term, sign) in all {
        match series(&term).filter(|(own, _)| own.domain() == index.domain()) {
            Some((own, body)) => terms.push((body.replacing(&(&own).into(), &round.term()), sign)),
            None => others.push((term, !sign)),
        }
    }
    let (gain, potential) = (total(terms), total(others));
    if !mentions(&potential, &end) || mentions(&gain, &end) || is_a_size(step, &end) {
        return None;
    }
    // The range may end at `n - 1`, say.
    let after = |time: &Term| {
        let shifted = binary(&binary(&(&end).into(), Op::Subtract, &last), Op::Add, time);
        let is_plain = last == (&end).into();
        potential.replacing(&(&end).into(), if is_plain { time } else { &shifted })
    };
    let before = |time: &Term| after(&binary(time, Op::Subtract, &integer(1)));
    let change = binary(&after(&round.term()), Op::Subtract, &before(&round.term()));
    let each = step.in_round(&round).stating(&change, relation, &gain);
    let start = step.stating(&before(&first), relation, &integer(0));

    let time = added("t", Domain::of_sort(&index.domain().sort())?);
    let table = |name, body: &Term| Witness::new(name, std::slice::from_ref(&time), body);
    let witnesses = vec![
        table("f", &after(&(&time).into())),
        table("r", &gain.replacing(&round.term(), &(&time).into())),
        Witness::new("a", &[], &first),
        Witness::new("n", &[], &last),
    ];
    let result = match relation {
        Op::Equal => "towards-telescoping-equation",
        _ => "towards-telescoping-bound",
    };
    let rest = step
        .bare()
        .assuming(&round.always(each.conclusion()))
        .assuming(start.conclusion())
        .by(&[result], witnesses);
    Some(Plan::new([start.routine(), each, rest]).labelled("finite sums"))
}

/// `f(n) <= c * prod[t = a..n](r(t))` follows from `f(t) <= f(t - 1) * r(t)`, `0 <= r(t)` and `f(a - 1) <= c`, and so for
/// an equation, whatever the signs.
pub(super) fn of_a_product(step: &Lemma) -> Option<Plan> {
    let (relation, left, right) = step.comparison()?;
    let mut all = factors(right);
    let whole = all.remove(
        all.iter()
            .position(|it| opened(it, Binder::Product).is_some())?,
    );
    let ((index, body), scale) = (opened(&whole, Binder::Product)?, product(all));
    let Domain::Range(first, last) = index.domain() else {
        return None;
    };
    let TermKind::Variable(end) = last.kind() else {
        return None;
    };
    if !mentions(left, end) || mentions(body, end) || mentions(&scale, end) || is_a_size(step, end)
    {
        return None;
    }
    let round = FreedVariable::of(index)?;
    let ratio = |time: &Term| body.replacing(&index.into(), time);
    let after = |time: &Term| left.replacing(last, time);
    let before = |time: &Term| after(&binary(time, Op::Subtract, &integer(1)));
    let (now, setting) = (round.term(), step.in_round(&round));
    let next = binary(&before(&now), Op::Multiply, &ratio(&now));
    let mut each = vec![setting.stating(&after(&now), relation, &next)];
    each.extend(
        (relation == Op::AtMost).then(|| setting.stating(&integer(0), relation, &ratio(&now))),
    );
    let start = step.stating(&before(first), relation, &scale);

    let time = added("t", Domain::of_sort(&index.domain().sort())?);
    let table = |name, body: &Term| Witness::new(name, std::slice::from_ref(&time), body);
    let witnesses = vec![
        table("f", &after(&(&time).into())),
        table("r", &ratio(&(&time).into())),
        Witness::new("a", &[], first),
        Witness::new("n", &[], last),
        Witness::new("c", &[], &scale),
    ];
    let result = match relation {
        Op::Equal => "towards-telescoping-product",
        _ => "towards-telescoping-product-bound",
    };
    let assume = |rest: Lemma, it: &Lemma| rest.assuming(&round.always(it.conclusion()));
    let rest = each
        .iter()
        .fold(step.bare(), assume)
        .assuming(start.conclusion());
    let lemmas = [
        vec![start.routine()],
        each,
        vec![rest.by(&[result], witnesses)],
    ]
    .concat();
    Some(Plan::new(lemmas).labelled("induction"))
}

/// Whether it is the size of a sample that the step draws.
fn is_a_size(step: &Lemma, end: &Variable) -> bool {
    let is_sized =
        |it: &Term| matches!(it.kind(), TermKind::Apply(Op::Iid, _)) && mentions(it, end);
    written_subterms(step.conclusion()).iter().any(is_sized)
}

/// The index and the term of a multiple of a sum over a range.
fn series(term: &Term) -> Option<(Variable, Term)> {
    let mut all = factors(term);
    let at = all.iter().position(|it| {
        opened(it, Binder::Sum)
            .is_some_and(|(index, _)| matches!(index.domain(), Domain::Range(..)))
    })?;
    let sum = all.remove(at);
    let (index, body) = opened(&sum, Binder::Sum)?;
    all.push(body.clone());
    Some((index.clone(), product(all)))
}
