//! Equations between parts of a goal that hold at every instance, and so are worth proving.

use pacproof_kernel::logic::{Binder, Kind, Op, Rule, Signs, Term};

use super::Task;
use crate::limits::{MAX_RELATED_SUMS, RECENT_FACTS};
use crate::script::Script;
use crate::terms::{
    atoms, contains, distinct, find, find_closed, has_binder, has_op, number, table_sorts,
};

/// Replaces a part of the goal by another that has the same value at every instance.
pub(super) fn equal_parts(task: &Task<'_>) -> Vec<Script> {
    let is_part = |term: &Term| {
        term.size() > 3
            && !matches!(term.kind(), Kind::Product(_))
            && *term != task.number
            && term.sort() == Term::reals()
    };
    let mut parts = if task.signs == Signs::NONE {
        Vec::new()
    } else {
        find_closed(&task.number, &is_part)
    };
    parts.sort_by_key(Term::size);
    parts.truncate(24);
    let values: Vec<Vec<f64>> = parts.iter().map(|part| task.models.values(part)).collect();
    let agree = |a: &[f64], b: &[f64]| {
        a.iter().any(|x| *x != a[0])
            && a.iter()
                .zip(b)
                .all(|(x, y)| (x - y).abs() <= 1e-9 * x.abs())
    };
    let pairs =
        (0..parts.len()).flat_map(|larger| (0..larger).map(move |smaller| (larger, smaller)));
    let equal = pairs
        .filter(|(a, b)| agree(&values[*a], &values[*b]))
        .map(|(a, b)| (&parts[a], &parts[b]));
    let rewrites = equal
        .filter(|(a, b)| task.context.simplify(&a.same(b)) != *task.formula)
        .take(2);
    let mut scripts: Vec<Script> = rewrites
        .map(|(a, b)| Rule::Rewrite(a.clone(), b.clone()).into())
        .collect();
    scripts.extend(equal_arguments(task).into_iter().chain(equal_samples(task)));
    scripts
}

/// The same for the arguments of two calls of one function, whose values the instances need not know.
fn equal_arguments(task: &Task<'_>) -> Vec<Script> {
    let calls: Vec<Term> = atoms(&task.number)
        .into_iter()
        .filter(|atom| {
            matches!(
                atom.kind(),
                Kind::Op(Op::Apply | Op::Floor | Op::Factorial, _)
            )
        })
        .collect();
    let argument = |call: &Term| {
        call.kind()
            .parts()
            .last()
            .filter(|argument| argument.sort() == Term::reals() && argument.constant().is_none())
            .cloned()
    };
    let pairs = calls.iter().enumerate().flat_map(|(at, a)| {
        calls[at + 1..]
            .iter()
            .filter_map(move |b| argument(a).zip(argument(b)))
    });
    pairs
        .filter(|(a, b)| a != b && task.models.confirms(&a.same(b)))
        .take(1)
        .map(|(a, b)| Rule::Rewrite(a, b).into())
        .collect()
}

/// The same for two calls of one function at samples that have the same members.
fn equal_samples(task: &Task<'_>) -> Option<Script> {
    let calls = find(&task.number, &has_op(Op::Apply));
    let script = |(one, other): (&Term, &Term)| {
        let ([function, first], [same, second]) =
            (one.operands(Op::Apply)?, other.operands(Op::Apply)?)
        else {
            return None;
        };
        let (positions, space) = table_sorts(first).filter(|_| function == same && one < other)?;
        let size = positions.operands(Op::Indices)?[1].clone();
        let is_built = [first, second].into_iter().any(has_binder(Binder::Lambda));
        (is_built && task.allows(&first.same(second))).then(|| {
            Script::axiom(
                "same-members",
                [space, size, first.clone(), second.clone(), function.clone()],
            )
        })
    };
    calls
        .iter()
        .flat_map(|a| calls.iter().map(move |b| (a, b)))
        .find_map(script)
}

/// A sum of indicators that is a multiple of another sum plus a constant, as the weight of the wrong votes is of the margin.
pub(super) fn related_sums(task: &Task<'_>) -> Vec<Script> {
    let facts = task
        .context
        .facts()
        .iter()
        .rev()
        .filter(|it| it.comparison().is_some());
    let formulas = [task.formula].into_iter().chain(facts.take(RECENT_FACTS));
    let mut sums = distinct(formulas.flat_map(|it| find(it, &has_binder(Binder::Sum))));
    sums.truncate(MAX_RELATED_SUMS);
    let is_event = |part: &Term| {
        has_op(Op::Indicator)(part)
            || part
                .factors()
                .iter()
                .any(|(_, exponent)| exponent.is_zero())
    };
    let (counts, others): (Vec<_>, Vec<_>) = sums.iter().partition(|it| contains(it, &is_event));
    let equation = |(count, other): (&Term, &Term)| {
        (count.range_of(Binder::Sum) == other.range_of(Binder::Sum)).then_some(())?;
        let [slope, shift] = line(&task.models.values(other), &task.models.values(count))?;
        Some(count.same(&(slope * other + shift)))
            .filter(|it| !task.context.holds(it) && it != task.formula)
    };
    let mut pairs = counts
        .iter()
        .flat_map(|a| others.iter().map(move |b| (*a, *b)));
    Vec::from_iter(pairs.find_map(equation).map(|it| Rule::Have(it).into()))
}

/// The slope and the value at 0, both in quarters, of a line that is not flat and passes through all the points.
fn line(xs: &[f64], ys: &[f64]) -> Option<[Term; 2]> {
    let is_close = |a: f64, b: f64| (a - b).abs() <= 1e-9;
    let other = xs.iter().position(|x| !is_close(*x, xs[0]))?;
    let slope = (4.0 * (ys[other] - ys[0]) / (xs[other] - xs[0])).round();
    let shift = (4.0 * ys[0] - slope * xs[0]).round();
    let fits = xs
        .iter()
        .zip(ys)
        .all(|(x, y)| is_close(4.0 * y, slope * x + shift));
    (fits && slope != 0.0).then(|| [slope, shift].map(|it| number(it as i32) / number(4)))
}
