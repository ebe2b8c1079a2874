//! Suprema: bounds from above by every member, and from below by a witness.

use pacproof_interval::Rational;
use pacproof_kernel::logic::{Binder, Goal, Op, Rule, Schema, Signs, Term, derivative};

use super::{Task, calculus, convexity};
use crate::script::{Fact, Script};
use crate::terms::{
    atoms, comparisons, contains, distinct, find, fresh, has_binder, has_infinite_binder, is_introduced, lambda,
    linear_cofactor, number, position, replaced, root, slope_in, split_factors,
};

/// Whether a formula is the kernel's "some number bounds all of these". Its form tells it from an author's `bound`.
pub(super) fn is_boundedness(formula: &Term) -> bool {
    formula.range_of(Binder::Exists) == Some(&Term::reals())
        && formula.name() == "bound"
        && contains(formula, &has_binder(Binder::Forall))
}

/// Guesses at the bound that the goal asks for.
pub(super) fn likely_bounds(task: &Task<'_>) -> Vec<Term> {
    let (bound, for_all) = task.formula.open(task.context.next_id());
    let mut guesses: Vec<Term> = task.resources.hints.sides().to_vec();
    let facts = task.context.facts().iter().filter(|fact| has_infinite_binder(Binder::Forall)(fact));
    guesses.extend(
        facts.flat_map(|fact| {
            find(&fact.open(0).1, &|term| term.is_variable() && task.context.variables().contains(term))
        }),
    );
    if for_all.range_of(Binder::Forall).is_some() {
        let (variable, claim) = for_all.open(0);
        for value in comparisons(&claim).iter().filter_map(|(gap, _)| root(gap, &bound)) {
            let universal =
                task.context.facts().iter().filter(|fact| fact.range_of(Binder::Forall) == Some(&variable.sort()));
            let slacks =
                universal.flat_map(|fact| comparisons(&fact.instance(&variable))).map(|(slack, _)| &value + slack);
            guesses.splice(..0, slacks.filter(|guess| !guess.mentions(&variable)));
            guesses.extend(best_points(task, &variable, &value).iter().map(|point| value.with(&variable, point)));
        }
    }
    // Under a binder, the other side has a part that varies with the same variables.
    let written = if is_introduced(task.formula) { task.resources.hints.numbers(task.context) } else { Vec::new() };
    guesses.splice(..0, written.into_iter().rev().filter(is_introduced).flat_map(|part| [part.log(), part]));
    let is_own = |guess: &Term| {
        contains(guess, &has_binder(Binder::Sup)) && task.context.facts().iter().all(|fact| !is_boundedness(fact))
    };
    guesses.into_iter().chain([number(0), number(1)]).filter(|guess| !is_own(guess)).collect()
}

/// The points at which a value's derivative vanishes; for a table, its derivative by each entry.
fn best_points(task: &Task<'_>, variable: &Term, value: &Term) -> Vec<Term> {
    let sort = variable.sort();
    match sort.operands(Op::Tables) {
        None if sort == Term::reals() => stationary_points(task, value, variable),
        Some([from, to]) if *to == Term::reals() && from.is_finite_sort() => best_tables(task, variable, from, value),
        _ => Vec::new(),
    }
}

fn stationary_points(task: &Task<'_>, value: &Term, x: &Term) -> Vec<Term> {
    derivative(value, x).map_or(Vec::new(), |(slope, _)| calculus::zeros_of(task, &slope, x))
}

/// Solves for one entry of a table on `sort`, and offers the table as it is and normalised.
fn best_tables(task: &Task<'_>, table: &Term, sort: &Term, value: &Term) -> Vec<Term> {
    let at = Term::fresh("i", sort, &[value, table]);
    let entry = Term::fresh("x", &Term::reals(), &[&at]);
    // A factor that is the same for every entry is left out, as is right for a point that is fixed only up to a shift.
    let level = |slope: &Term| {
        let constant_part = |monomial: &Term| split_factors(monomial, |atom| atom.mentions(table)).1;
        Term::linear(slope.summands().iter().map(|(monomial, scale)| (constant_part(monomial), scale.clone())))
    };
    let share = |sum: &Term| {
        let term = replaced(&sum.instance(&at), &table.at(&at), &entry);
        Some((level(&slope_in(value, sum)?) * term, Rational::ONE))
    };
    let sums = find(value, &|term| term.range_of(Binder::Sum) == Some(sort) && term.mentions(table));
    let term = Term::linear(sums.iter().filter_map(share));
    let inside = Goal::new(&task.context.declaring(&at), &Term::truth(false));
    let entries = stationary_points(&Task::new(&inside, task.models, task.resources, task.unmet), &term, &entry);
    let with_normalised = |entry: Term| [lambda(&at, &entry), lambda(&at, &(&entry / Term::sum(&at, &entry)))];
    entries.into_iter().filter(|entry| !entry.mentions(table)).flat_map(with_normalised).collect()
}

/// Values to try for the variable of a supremum or of an existential formula.
pub(super) fn likely_points(task: &Task<'_>, binder: &Term) -> Vec<Term> {
    let context = task.context;
    let (variable, body) = binder.open(context.next_id());
    let sort = variable.sort();
    let mut points = task.resources.hints.witnesses().to_vec();
    points.extend(
        context.points().iter().chain(context.variables()).rev().filter(|point| !binder.mentions(point)).cloned(),
    );
    points
        .extend(root(&task.number, binder).filter(|_| body.operands(Op::When).is_some_and(|both| both[1] == variable)));
    let condition = body.operands(Op::When).map_or(&body, |both| &both[0]);
    points.extend(body.operands(Op::When).map_or(Vec::new(), |both| best_points(task, &variable, &both[1])));
    points.extend(context.points().iter().chain(context.variables()).rev().cloned());
    let own = if sort.operands(Op::Indices).is_some() { position(&variable) } else { variable.clone() };
    let mut numbers: Vec<Term> = comparisons(condition).iter().filter_map(|(gap, _)| root(gap, &own)).collect();
    numbers.extend(
        numbers
            .iter()
            .flat_map(|a| numbers.iter().filter(move |b| a < *b).map(move |b| (a + b) / number(2)))
            .collect::<Vec<_>>(),
    );
    numbers.extend(numbers.clone().iter().flat_map(|end| [end + number(1), end - number(1)]));
    numbers.extend(task.resources.hints.sides().iter().cloned().chain([number(0), number(1)]));
    match sort.kind().parts().collect::<Vec<_>>().as_slice() {
        ends @ [_, _] if sort.operands(Op::Indices).is_some() => {
            points.extend(
                ends.iter().copied().chain(&numbers).map(|at| Term::make(Op::Index, [sort.clone(), at.clone()])),
            );
        }
        [from, _] if sort.operands(Op::Tables).is_some() => {
            let at = fresh(context, "i", from, &[]);
            points.extend([lambda(&at, &number(0)), lambda(&at, &Term::make(Op::Card, [(*from).clone()]).raised(-1))]);
        }
        _ => points.extend(numbers),
    }
    let fits = |point: &Term| point.sort() == sort && task.allows(&condition.with(&variable, point));
    distinct(points).into_iter().filter(fits).collect()
}

/// That the supremum is at least its value at each likely point.
pub(super) fn members(task: &Task<'_>, supremum: &Term) -> Vec<Fact> {
    let at = |point: Term| {
        let value = supremum.instance(&point).operands(Op::When)?[1].clone();
        let reason = Script::schema(Schema::BelowSupremum, [supremum.clone(), point]).labelled("supremum");
        Some(Fact::new(task.context.simplify(&(supremum - value)), Signs::NONNEGATIVE).by(reason))
    };
    let mut points = likely_points(task, supremum);
    // In a goal about an arbitrary point, that point is the one to use.
    let is_arbitrary = |point: &Term| point.is_variable() && is_introduced(point) && task.formula.mentions(point);
    if !supremum.range_of(Binder::Sup).is_some_and(Term::is_finite_sort) && points.iter().any(is_arbitrary) {
        points.retain(|point| is_arbitrary(point) || task.formula.mentions(point));
        points.sort_by_key(|point| !is_arbitrary(point));
        points.truncate(2);
    }
    points.into_iter().take(6).filter_map(at).collect()
}

pub(super) fn bound(task: &Task<'_>) -> Vec<Script> {
    let mut scripts = convexity::subgradients(task);
    let suprema = atoms(&task.number).into_iter().filter(|atom| task.is_inequality() && has_binder(Binder::Sup)(atom));
    let (above, below): (Vec<Term>, Vec<Term>) =
        suprema.partition(|own| task.allows_sign(&linear_cofactor(&task.number, own), Signs::NONPOSITIVE));
    for supremum in above.iter().take(1) {
        let least = |bound| Script::schema(Schema::LeastUpperBound, [supremum.clone(), bound]).labelled("supremum");
        let is_ready = task.signs == Signs::NONNEGATIVE
            && task.context.shows(&linear_cofactor(&task.number, supremum), Signs::NEGATIVE);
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
    let finite = find(&task.number, &|term| term.range_of(Binder::Sup).is_some_and(Term::is_finite_sort));
    for maximum in finite.iter().filter(|maximum| !below.contains(maximum)).take(1) {
        let attained = Script::schema(Schema::FiniteMaximum, [maximum.clone()]).labelled("supremum");
        let (variable, body) = maximum.open(task.context.next_id());
        let everywhere = body
            .operands(Op::When)
            .map(|both| Term::bind(Binder::Forall, &variable, &both[0].implies(&both[1].at_most(maximum))));
        scripts.extend(
            everywhere
                .filter(|formula| !task.context.holds(formula))
                .map(|formula| Script::from(Rule::Have(formula)).then(attained)),
        );
    }
    scripts
}
