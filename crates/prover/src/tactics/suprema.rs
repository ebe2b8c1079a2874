//! Suprema: bounds from above by every member, and from below by a witness.

use pacproof_interval::Rational;
use pacproof_kernel::logic::{Binder, Op, Rule, Schema, Signs, Term};

use super::witnesses::{likely_points, matching_calls};
use super::{Task, convexity};
use crate::script::{Fact, Script};
use crate::terms::{
    atoms, distinct, find, has_binder, has_infinite_binder, has_op, is_boundedness, is_introduced,
    lambda, linear_cofactor, operand, oriented, replaced, root, total,
};

/// That the supremum is at least its value at each likely point.
pub(super) fn members(task: &Task<'_>, supremum: &Term) -> Vec<Fact> {
    let mut points = likely_points(task, supremum);
    // In a goal about an arbitrary point, that point is the one to use.
    let is_arbitrary =
        |point: &Term| point.is_variable() && is_introduced(point) && task.formula.mentions(point);
    let (variable, body) = supremum.open(task.context.next_id());
    let is_called = !matching_calls(task, &variable, &body).is_empty();
    if !variable.sort().is_finite_sort() && !is_called && points.iter().any(is_arbitrary) {
        points.retain(|point| is_arbitrary(point) || task.formula.mentions(point));
        points.sort_by_key(|point| !is_arbitrary(point));
        points.truncate(2);
    }
    points
        .into_iter()
        .take(6)
        .filter_map(|point| above_member(task, supremum, point))
        .collect()
}

fn above_member(task: &Task<'_>, supremum: &Term, point: Term) -> Option<Fact> {
    let value = supremum.instance(&point).operands(Op::When)?[1].clone();
    let reason =
        Script::schema(Schema::BelowSupremum, [supremum.clone(), point]).labelled("supremum");
    Some(
        Fact::new(
            task.context.simplify(&(supremum - value)),
            Signs::NONNEGATIVE,
        )
        .by(reason),
    )
}

/// The same for the suprema that the facts are about, at the points where the goal calls their function.
pub(super) fn of_facts(task: &Task<'_>) -> Vec<Script> {
    let stated = task
        .context
        .facts()
        .iter()
        .filter_map(oriented)
        .flat_map(|(number, _)| atoms(&number));
    let at_calls = |supremum: Term| {
        let (variable, body) = supremum.open(task.context.next_id());
        let points = matching_calls(task, &variable, &body).into_iter();
        Vec::from_iter(points.filter_map(|point| above_member(task, &supremum, point)))
    };
    let facts = distinct(stated.filter(has_infinite_binder(Binder::Sup)))
        .into_iter()
        .flat_map(at_calls);
    facts
        .filter_map(|fact| task.eliminating_by(&fact))
        .take(4)
        .collect()
}

/// A mean of maxima is at least the mean at any one member: here the latest that the goal mentions. In a mean over
/// samples, `abs(x)` counts as the maximum of `x` and `-x`.
pub(super) fn inside_sums(task: &Task<'_>) -> Vec<Script> {
    let context = task.context;
    let below = |atom: &Term, point: &Term| {
        if let Some(x) = operand(atom, Op::Abs) {
            return has_op(Op::Tables)(&point.sort()).then(|| vec![x.clone(), x.scaled(-1)]);
        }
        let sort = atom
            .range_of(Binder::Sup)
            .filter(|it| it.is_finite_sort())?;
        let fits = |it: &&Term| it.sort() == *sort && task.formula.mentions(it);
        let member = context.points().iter().rfind(fits)?;
        Some(vec![atom.instance(member).operands(Op::When)?[1].clone()])
    };
    let scripts = |sum: &Term| {
        sum.range_of(Binder::Sum).filter(|_| task.is_inequality())?;
        let (point, term) = sum.open(context.next_id().max(task.number.next_id()));
        let (maximum, values) = atoms(&term)
            .into_iter()
            .find_map(|it| Some((it.clone(), below(&it, &point)?)))?;
        let script = |value: &Term| {
            let gaps = lambda(&point, &(&term - replaced(&term, &maximum, value)));
            let gap = total(context, &gaps)?;
            let reason =
                Script::schema(Schema::SumSign(Signs::NONNEGATIVE), [gaps]).labelled("supremum");
            task.eliminating(
                &(sum.clone(), Rational::ONE),
                &Fact::new(gap, Signs::NONNEGATIVE).by(reason),
            )
        };
        Some(Vec::from_iter(values.iter().filter_map(script))).filter(|it| !it.is_empty())
    };
    atoms(&task.number)
        .iter()
        .find_map(scripts)
        .unwrap_or_default()
}

/// Two suprema that are to be equal may both be infinite: shows that each is bounded if the other is.
pub(super) fn bounded_together(task: &Task<'_>) -> Vec<Script> {
    let is_unboundedness =
        |part: &Term| has_infinite_binder(Binder::Forall)(part) && is_boundedness(&part.not());
    let parts = if task.is_disjunction() {
        find(task.formula, &is_unboundedness)
    } else {
        Vec::new()
    };
    let bounded: Vec<Term> = parts
        .iter()
        .map(Term::not)
        .filter(|part| task.formula.mentions(part))
        .collect();
    let [one, other] = &bounded[..] else {
        return Vec::new();
    };
    let implies = |given: &Term, sought: &Term| {
        Script::from(Rule::Have(given.implies(sought))).first(Rule::Cases(given.clone()))
    };
    vec![implies(one, other).then(implies(other, one).then(Rule::Cases(one.clone())))]
}

pub(super) fn bound(task: &Task<'_>) -> Vec<Script> {
    let mut scripts = convexity::subgradients(task);
    let suprema = atoms(&task.number)
        .into_iter()
        .filter(|atom| task.is_inequality() && has_binder(Binder::Sup)(atom));
    let (above, below): (Vec<Term>, Vec<Term>) = suprema
        .partition(|own| task.allows_sign(&linear_cofactor(&task.number, own), Signs::NONPOSITIVE));
    for supremum in above.iter().take(1) {
        let least = |bound| {
            Script::schema(Schema::LeastUpperBound, [supremum.clone(), bound]).labelled("supremum")
        };
        let is_ready = task.signs == Signs::NONNEGATIVE
            && task
                .context
                .shows(&linear_cofactor(&task.number, supremum), Signs::NEGATIVE);
        scripts.extend(root(&task.number, supremum).filter(|_| is_ready).map(least));
    }
    for supremum in &below {
        scripts.extend(
            members(task, supremum)
                .iter()
                .filter_map(|fact| task.eliminating(&(supremum.clone(), Rational::ONE), fact))
                .take(4),
        );
    }
    let finite = find(&task.number, &|term| {
        term.range_of(Binder::Sup).is_some_and(Term::is_finite_sort)
    });
    for maximum in finite
        .iter()
        .filter(|maximum| !below.contains(maximum))
        .take(1)
    {
        let attained =
            Script::schema(Schema::FiniteMaximum, [maximum.clone()]).labelled("supremum");
        let (variable, body) = maximum.open(task.context.next_id());
        let everywhere = body.operands(Op::When).map(|both| {
            Term::bind(
                Binder::Forall,
                &variable,
                &both[0].implies(&both[1].at_most(maximum)),
            )
        });
        scripts.extend(
            everywhere
                .filter(|formula| !task.context.holds(formula))
                .map(|formula| Script::from(Rule::Have(formula)).then(attained)),
        );
    }
    scripts
}
