//! Function variables that are declared convex or concave.

use pacproof_interval::Rational;
use pacproof_kernel::logic::{Binder, Op, Schema, Signs, Source, Term};

use super::{Task, facts};
use crate::script::{Fact, Script};
use crate::terms::{
    argument_sort, atoms, comparisons, contains, distinct, find, fresh, has_binder, is_boundedness,
    is_introduced, lambda, linear_cofactor, number, position, ratio, summed_tables, table_sorts,
};

/// A convex function, its domain, and the variable that it is or negates.
struct Convex {
    function: Term,
    domain: Term,
    variable: Term,
}

impl Convex {
    fn all(task: &Task<'_>) -> Vec<Convex> {
        let read = |fact: &Term| {
            let [function, domain] = fact.operands(Op::Convex)? else {
                return None;
            };
            let is_function = |own: &&Term| {
                function.mentions(own)
                    && table_sorts(own).is_some_and(|(from, _)| !from.is_finite_sort())
            };
            let variable = task
                .context
                .variables()
                .iter()
                .find(is_function)
                .filter(|own| task.formula.mentions(own))?;
            Some(Convex {
                function: function.clone(),
                domain: domain.clone(),
                variable: variable.clone(),
            })
        };
        task.context.facts().iter().filter_map(read).collect()
    }

    fn argument<'a>(&self, call: &'a Term) -> Option<&'a Term> {
        call.operands(Op::Apply)
            .filter(|both| both[0] == self.variable)
            .map(|both| &both[1])
    }

    /// Takes from the goal an instance of Jensen's inequality, as much of it as removes `atom`.
    fn jensen(&self, task: &Task<'_>, atom: &Term, weights: Term, points: Term) -> Option<Script> {
        let arguments = [self.function.clone(), self.domain.clone(), weights, points];
        let source = Source::Schema(Schema::Jensen);
        let (premises, conclusion) = task.goal.statement(&source, &arguments, &|_| None).ok()?;
        let (gap, signs) = comparisons(&task.context.simplify(&conclusion))
            .into_iter()
            .next()
            .filter(|_| premises.iter().all(|premise| task.allows(premise)))?;
        task.eliminating(
            &(atom.clone(), Rational::ONE),
            &Fact::new(gap, signs).by(Script::schema(Schema::Jensen, arguments).labelled("jensen")),
        )
    }
}

pub(super) fn jensen(task: &Task<'_>) -> Vec<Script> {
    let mut scripts = Vec::new();
    for convex in Convex::all(task).iter().filter(|_| task.is_inequality()) {
        for sum in atoms(&task.number)
            .iter()
            .filter(|atom| atom.mentions(&convex.variable))
        {
            for table in summed_tables(sum) {
                let Some(sort) = argument_sort(&table) else {
                    continue;
                };
                let at = fresh(task.context, "k", &sort, &[&table]);
                let term = table.at(&at);
                let Some((call, point)) = atoms(&term)
                    .iter()
                    .find_map(|call| Some((call.clone(), convex.argument(call)?.clone())))
                else {
                    continue;
                };
                let weight = term.without(&[(call, Rational::ONE)]);
                let share = task.context.simplify(&Term::sum(&at, &weight)).raised(-1) * weight;
                scripts.extend(convex.jensen(task, sum, lambda(&at, &share), lambda(&at, &point)));
            }
        }
        scripts.extend(finite_mixtures(task, convex));
    }
    scripts
}

/// Writes the argument of one call as a mixture of the arguments of the calls on the other side.
fn finite_mixtures(task: &Task<'_>, convex: &Convex) -> Vec<Script> {
    let sign = if convex.function == convex.variable {
        1
    } else {
        -1
    };
    let calls = atoms(&task.number).into_iter().filter_map(|call| {
        Some((
            convex.argument(&call)?.clone(),
            linear_cofactor(&task.number, &call).scaled(sign),
            call,
        ))
    });
    let (mut ends, centres): (Vec<_>, Vec<_>) =
        calls.partition(|(_, weight, _)| task.allows_sign(weight, Signs::NONNEGATIVE));
    if ends.is_empty() {
        // The hypotheses may bound the function at the ends.
        let stated = distinct(
            facts::stated(task.context)
                .iter()
                .flat_map(|fact| atoms(&fact.number)),
        );
        let others = stated
            .into_iter()
            .filter(|call| !task.number.mentions(call));
        ends.extend(
            others.filter_map(|call| Some((convex.argument(&call)?.clone(), number(1), call))),
        );
    }
    if !(2..=5).contains(&ends.len()) {
        return Vec::new();
    }
    let at = fresh(
        task.context,
        "k",
        &Term::make(Op::Indices, [number(0), Term::number(ends.len() - 1)]),
        &[&task.number],
    );
    let total = Term::linear(
        ends.iter()
            .map(|(_, weight, _)| (weight.clone(), Rational::ONE)),
    );
    let mut scripts = Vec::new();
    for (centre, _, call) in &centres {
        let mut shares =
            vec![Vec::from_iter(ends.iter().map(|(_, weight, _)| {
                task.context.simplify(&(weight / &total))
            }))];
        if let ([(a, ..), (b, ..)], true) = (ends.as_slice(), centre.sort() == Term::reals()) {
            let share = ratio(&(centre - b), &(a - b));
            shares.push(vec![share.clone(), number(1) - share]);
        }
        let points = listed(
            &at,
            &Vec::from_iter(ends.iter().map(|(point, ..)| point.clone())),
        );
        scripts.extend(
            distinct(shares).into_iter().filter_map(|shares| {
                convex.jensen(task, call, listed(&at, &shares), points.clone())
            }),
        );
    }
    scripts
}

/// The table that has these numbers or vectors at the positions of `at`, from 0.
fn listed(at: &Term, values: &[Term]) -> Term {
    let selected = |pick: &dyn Fn(&Term) -> Term| {
        let is_at = |k: usize| position(at).same(&Term::number(k)).indicator();
        Term::linear(
            values
                .iter()
                .enumerate()
                .map(|(k, value)| (is_at(k) * pick(value), Rational::ONE)),
        )
    };
    let entry = match argument_sort(&values[0]) {
        Some(coordinates) => {
            let i = Term::fresh("i", &coordinates, &[at]);
            lambda(&i, &selected(&|vector| vector.at(&i)))
        }
        None => selected(&Term::clone),
    };
    lambda(at, &entry)
}

pub(super) fn by_chords(task: &Task<'_>) -> Vec<Script> {
    Vec::from_iter(
        task.formula
            .operands(Op::Convex)
            .map(|both| Script::schema(Schema::ConvexByChords, both).labelled("definition")),
    )
}

/// A supporting line at a point where the goal calls the function, for use as the witness of a supremum.
pub(super) fn subgradients(task: &Task<'_>) -> Vec<Script> {
    let mut scripts = Vec::new();
    let has_one = task
        .context
        .variables()
        .iter()
        .any(|variable| is_introduced(variable) && variable.name() == "slope");
    let is_nested = |term: &Term| {
        has_binder(Binder::Sup)(term)
            && term
                .kind()
                .parts()
                .any(|part| contains(part, &has_binder(Binder::Sup)))
    };
    let needs_one = contains(task.formula, &is_nested)
        || task.formula.range_of(Binder::Exists).is_some() && !is_boundedness(task.formula);
    for convex in Convex::all(task).iter().filter(|_| needs_one && !has_one) {
        let mut points: Vec<Term> = find(task.formula, &|term| convex.argument(term).is_some())
            .iter()
            .filter_map(|call| convex.argument(call).cloned())
            .collect();
        points.extend(
            task.context
                .variables()
                .iter()
                .filter(|own| Some(own.sort()) == argument_sort(&convex.variable))
                .cloned(),
        );
        let support = |point: &Term| {
            Script::schema(
                Schema::Subgradient,
                [
                    convex.function.clone(),
                    convex.domain.clone(),
                    point.clone(),
                ],
            )
            .labelled("subgradient")
        };
        scripts.extend(points.first().map(support));
    }
    scripts
}
