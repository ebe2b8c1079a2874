//! Comparing sums term by term. With each function of a sum replaced by its tangent, this is Jensen's inequality.

use pacproof_interval::Rational;
use pacproof_kernel::logic::{Binder, Context, Op, Rule, Schema, Signs, Term};

use super::Task;
use crate::script::{Fact, Script};
use crate::terms::{
    argument_sort, atoms, contains, distinct, find, fresh, has_binder, has_op, lambda, linear_cofactor, members_of,
    number, oriented, slope_in, summed_tables,
};

fn total(context: &Context, table: &Term) -> Option<Term> {
    let point = fresh(context, "x", &argument_sort(table).filter(Term::is_finite_sort)?, &[table]);
    Some(table.at(&point))
        .filter(|value| value.sort() == Term::reals())
        .map(|value| context.simplify(&Term::sum(&point, &value)))
}

pub(super) fn is_distribution(context: &Context, table: &Term) -> bool {
    total(context, table) == Some(number(1))
}

/// That a sum of non-negative terms is at least the one at `point`.
pub(super) fn above_its_term(context: &Context, table: &Term, point: &Term) -> Option<Fact> {
    let other = fresh(context, "x", &point.sort(), &[table]);
    let reason =
        || Script::axiom("term-of-a-sum", [point.sort(), table.clone(), point.clone()]).labelled("term of a sum");
    let gap = context.simplify(&(total(context, table)? - table.at(point)));
    context
        .holds(&Term::bind(Binder::Forall, &other, &table.at(&other).has(Signs::NONNEGATIVE)))
        .then(|| Fact::new(gap, Signs::NONNEGATIVE).by(reason()))
}

/// A number, seen as a function of its sums over one sort.
struct Sums<'a> {
    context: &'a Context,
    point: Term,
    /// Each sum, with its possible terms at the point.
    all: Vec<(Term, Vec<Term>)>,
}

impl<'a> Sums<'a> {
    /// One for each sort over which the number has sums, those of the largest sums first.
    fn of(context: &'a Context, number: &Term) -> Vec<Sums<'a>> {
        let mut sums = find(number, &has_binder(Binder::Sum));
        sums.sort_by_key(|sum| std::cmp::Reverse(sum.size()));
        let tables: Vec<(Term, Vec<Term>)> = sums.into_iter().map(|sum| (sum.clone(), summed_tables(&sum))).collect();
        let outer = tables
            .iter()
            .flat_map(|(_, tables)| tables)
            .filter_map(|table| Some((argument_sort(table)?, table.name().to_owned())));
        let mut sorts: Vec<(Term, String)> = Vec::new();
        outer.for_each(|(sort, name)| {
            sorts.extend((!sorts.iter().any(|(own, _)| *own == sort)).then_some((sort, name)))
        });
        let over = |(sort, name): (Term, String)| {
            let point = fresh(context, &name, &sort, &[number]);
            let terms = |own: &[Term]| {
                Vec::from_iter(
                    own.iter()
                        .filter(|table| argument_sort(table).as_ref() == Some(&sort))
                        .map(|table| table.at(&point)),
                )
            };
            let all = tables
                .iter()
                .map(|(sum, own)| (sum.clone(), terms(own)))
                .filter(|(_, terms)| !terms.is_empty())
                .collect();
            Sums { context, point, all }
        };
        sorts.into_iter().map(over).collect()
    }

    /// Masses with which a constant can be spread over the terms, those that occur in them first.
    fn masses(&self, hints: &[Term]) -> Vec<Term> {
        let (context, sort) = (self.context, self.point.sort());
        let terms = || self.all.iter().flat_map(|(_, terms)| terms);
        let factors = terms().flat_map(atoms).filter(|atom| has_op(Op::Apply)(atom) || has_binder(Binder::Prod)(atom));
        let named = hints
            .iter()
            .filter(|table| argument_sort(table).as_ref() == Some(&sort) && !table.is_variable())
            .map(|table| table.at(&self.point));
        let declared = context
            .variables()
            .iter()
            .filter(|table| argument_sort(table).as_ref() == Some(&sort) && terms().any(|term| term.mentions(table)));
        let others =
            named.chain(declared.map(|table| table.at(&self.point))).filter(|mass| mass.sort() == Term::reals());
        let candidates = distinct(factors.chain(others));
        let mut masses: Vec<Term> = candidates
            .into_iter()
            .filter(|mass| is_distribution(context, &lambda(&self.point, mass)))
            .take(3)
            .collect();
        if masses.is_empty()
            || terms().any(|term| !masses.iter().any(|mass| term.exponent_of(&atoms(mass)[0]).is_some()))
        {
            masses.push(context.simplify(&Term::make(Op::Card, [sort])).raised(-1));
        }
        masses
    }

    /// The number as a sum of terms and a rest, with the chosen sums that stand as factors opened.
    fn opened(&self, number: &Term, choose: &dyn Fn(&[Term]) -> Option<Term>) -> (Term, Term) {
        let (mut terms, mut rest) = (Vec::new(), Vec::new());
        for (monomial, scale) in number.summands().iter() {
            let factors =
                self.all.iter().filter(|(sum, _)| monomial.exponent_of(sum).is_some_and(|n| n >= Rational::ONE));
            match factors.filter_map(|(sum, own)| Some((sum, choose(own)?))).next() {
                Some((sum, term)) => {
                    terms.push((monomial.without(&[(sum.clone(), Rational::ONE)]) * term, scale.clone()))
                }
                None => rest.push((monomial.clone(), scale.clone())),
            }
        }
        (Term::linear(terms), Term::linear(rest))
    }

    /// The same for the tangent of the number at the present values of its sums.
    fn linearised(&self, number: &Term) -> Option<(Term, Term)> {
        self.all.iter().try_fold((Term::number(0), number.clone()), |(terms, rest), (sum, own)| {
            let slope = self.context.simplify(&slope_in(number, sum)?);
            Some((terms + &slope * &own[0], rest - slope * sum))
        })
    }

    /// Tables for the number with a multiple of the difference of two distributions added, whose sum is 0.
    fn rebalanced(&self, number: &Term, hints: &[Term]) -> Vec<(Term, bool)> {
        let (context, masses) = (self.context, self.masses(hints));
        let inner = self.all.iter().flat_map(|(_, terms)| find(&terms[0], &has_op(Op::Apply)));
        let inner =
            inner.filter(|mass| mass.sort() == Term::reals() && is_distribution(context, &lambda(&self.point, mass)));
        let uniform = context.simplify(&Term::make(Op::Card, [self.point.sort()])).raised(-1);
        let all = distinct(masses.iter().cloned().chain(inner).chain([uniform]));
        let (terms, rest) = self.opened(number, &|own| own.first().cloned());
        let scales = distinct(
            self.all
                .iter()
                .map(|(sum, _)| context.simplify(&linear_cofactor(number, sum).abs()))
                .filter(|scale| !scale.is_zero()),
        );
        let mut tables = Vec::new();
        for other in all.iter().skip(1).take(2) {
            for scale in scales.iter().take(2).flat_map(|scale| [1, -1, 2, -2].map(|times| scale.scaled(times))) {
                tables.push((
                    lambda(&self.point, &(&terms + &all[0] * &rest + scale * (other - &all[0]))),
                    contains(number, &has_op(Op::Log)),
                ));
            }
        }
        tables
    }

    /// Tables whose sum is the number or a positive multiple of it, and whether each took a tangent.
    fn tables(&self, number: &Term, masses: &[Term], with_tangents: bool) -> Vec<(Term, bool)> {
        let spread = |(terms, rest): (Term, Term), masses: &[Term]| {
            Vec::from_iter(masses.iter().map(|mass| &terms + mass * &rest))
        };
        let mut plain = spread(self.opened(number, &|own| own.first().cloned()), masses);
        if self.all.iter().any(|(_, own)| own.len() > 1) {
            plain.extend(spread(self.opened(number, &|own| own.last().cloned()), masses));
        }
        let is_inner = |own: &[Term]| {
            self.all.iter().any(|(sum, terms)| {
                terms == own && self.all.iter().any(|(other, _)| other != sum && other.mentions(sum))
            })
        };
        if self.all.iter().any(|(_, own)| is_inner(own)) {
            plain.extend(spread(self.opened(number, &|own| own.first().filter(|_| !is_inner(own)).cloned()), masses));
        }
        for mass in masses {
            let under_mass = |own: &[Term]| own.iter().find(|term| term.exponent_of(mass).is_some()).cloned();
            plain.extend(
                Some(self.opened(number, &under_mass))
                    .filter(|(terms, _)| !terms.is_zero())
                    .into_iter()
                    .flat_map(|opened| spread(opened, std::slice::from_ref(mass))),
            );
        }
        let mentions_sum = |term: &Term| self.all.iter().any(|(sum, _)| term.mentions(sum));
        let cofactors = self.all.iter().map(|(sum, _)| linear_cofactor(number, sum));
        let divisors = cofactors
            .flat_map(|cofactor| [cofactor.scaled(-1), cofactor])
            .filter(|own| mentions_sum(own) && self.context.shows(own, Signs::POSITIVE));
        let multiples = [number.clone()]
            .into_iter()
            .chain(distinct(divisors).into_iter().take(3).map(|divisor| self.context.simplify(&(number / divisor))));
        let tangent = multiples
            .filter(|_| with_tangents)
            .filter_map(|multiple| self.linearised(&multiple))
            .flat_map(|linear| spread(linear, masses));
        let count = distinct(&plain).len();
        let all = distinct(plain.into_iter().chain(tangent)).into_iter().enumerate();
        all.map(|(at, term)| (lambda(&self.point, &term), at >= count)).collect()
    }
}

fn every_term(table: &Term, signs: Signs, context: &Context) -> Option<Term> {
    let point = fresh(context, "x", &argument_sort(table)?, &[table]);
    Some(Term::bind(Binder::Forall, &point, &table.at(&point).has(signs)))
}

pub(super) fn termwise(task: &Task<'_>) -> Vec<Script> {
    if task.formula.is(false) {
        // A fact about a sum is contradicted by showing the opposite of each term.
        let facts = task.context.facts().iter().rev().filter_map(|fact| oriented(&fact.not()));
        let about_sums = facts.filter(|(number, _)| {
            atoms(number).iter().any(has_binder(Binder::Sum)) && task.context.simplify(number) == *number
        });
        return about_sums.take(3).flat_map(|(number, signs)| compare(task, &number, signs)).collect();
    }
    if crate::instances::lacks_confidence(task) { Vec::new() } else { compare(task, &task.number, task.signs) }
}

/// Small instances seldom show a likely event failing, so this is tried only after the results about chances.
pub(super) fn almost_surely(task: &Task<'_>) -> Vec<Script> {
    if crate::instances::lacks_confidence(task) { compare(task, &task.number, task.signs) } else { Vec::new() }
}

fn compare(task: &Task<'_>, number: &Term, signs: Signs) -> Vec<Script> {
    let has_supremum =
        atoms(number).iter().any(|atom| atom.range_of(Binder::Sup).is_some_and(|sort| !sort.is_finite_sort()));
    if has_supremum || !matches!(signs, Signs::ZERO | Signs::NONNEGATIVE | Signs::POSITIVE) {
        return Vec::new();
    }
    let (context, mut scripts) = (task.context, Vec::new());
    for sums in Sums::of(context, number) {
        let masses = sums.masses(task.resources.hints.distributions());
        let allowed =
            |table: &Term, signs| every_term(table, signs, context).is_some_and(|formula| task.allows(&formula));
        let stands_as_factor = crate::terms::powers(number)
            .iter()
            .any(|(atom, n)| *n >= Rational::ONE && sums.all.iter().any(|(sum, _)| sum == atom));
        // Beside a term of some sum, other sums over that sort are constants.
        let is_inside = |point: &Term| {
            point.sort() == sums.point.sort()
                && point.next_id() > Term::reals().next_id()
                && number.mentions(point)
                && !sums.all.iter().any(|(sum, _)| sum.mentions(point))
        };
        if !stands_as_factor || context.variables().last().is_some_and(is_inside) {
            continue;
        }
        let is_usable = |(table, _): &(Term, bool)| allowed(table, signs.or(Signs::ZERO));
        let mut tables: Vec<_> =
            sums.tables(number, &masses, signs != Signs::ZERO).into_iter().filter(is_usable).collect();
        if tables.is_empty() && !task.models.is_empty() && sums.point.sort().is_variable() {
            tables.extend(sums.rebalanced(number, task.resources.hints.distributions()).into_iter().find(is_usable));
        }
        scripts.extend(
            by_known_term(task, &sums, number)
                .filter(|_| *number == task.number && (tables.is_empty() || task.models.is_empty())),
        );
        for (table, is_tangent) in tables {
            let plain = name_of_comparison(number, signs);
            let label = if is_tangent && plain != "markov" { "jensen" } else { plain };
            if signs != Signs::POSITIVE || allowed(&table, signs) {
                scripts.push(Script::schema(Schema::SumSign(signs), [table.clone()]).labelled(label));
            }
            if signs == Signs::POSITIVE {
                scripts
                    .extend(by_one_term(task, &sums, &masses, &table).into_iter().map(|script| script.labelled(label)));
            }
        }
    }
    scripts.truncate(6);
    scripts
}

/// Lets the term at one known point make up for the part of the goal that is not a sum.
fn by_known_term(task: &Task<'_>, sums: &Sums<'_>, number: &Term) -> Option<Script> {
    let (context, sort) = (task.context, sums.point.sort());
    let count = context.simplify(&Term::make(Op::Card, [sort.clone()]));
    let (terms, rest) = sums.opened(number, &|own| own.first().cloned());
    let table = lambda(&sums.point, &(terms + linear_cofactor(&rest, &count)));
    every_term(&table, Signs::NONNEGATIVE, context).filter(|formula| task.is_inequality() && task.allows(formula))?;
    members_of(context, &sort).iter().rev().find_map(|point| {
        let reason =
            Script::axiom("term-of-a-sum", [sort.clone(), table.clone(), point.clone()]).labelled("term of a sum");
        task.less(Term::number(1), Fact::new(total(context, &table)? - table.at(point), Signs::NONNEGATIVE).by(reason))
    })
}

/// A sum of non-negative terms is positive if one of them is: at a known point, or where something is not 0.
fn by_one_term(task: &Task<'_>, sums: &Sums<'_>, masses: &[Term], table: &Term) -> Vec<Script> {
    let (context, point) = (task.context, &sums.point);
    let at = |point: &Term| {
        let bound = Script::axiom("term-of-a-sum", [point.sort(), table.clone(), point.clone()]);
        Script::from(Rule::Have(table.at(point).has(Signs::POSITIVE))).then(bound)
    };
    let known = context
        .points()
        .iter()
        .filter(|own| own.sort() == point.sort() && task.allows_sign(&table.at(own), Signs::POSITIVE));
    let mut scripts: Vec<Script> = known.map(at).collect();
    let stated = context.facts().iter().filter_map(oriented).filter(|(_, signs)| signs.within(Signs::NONZERO));
    let of_nonzero_sums =
        stated.flat_map(|(number, _)| Sums::of(context, &number).into_iter().map(move |own| (own, number.clone())));
    let nonzero_terms = of_nonzero_sums
        .filter(|(own, _)| own.point.sort() == point.sort())
        .flat_map(|(own, number)| own.tables(&number, &own.masses(&[]), false));
    for term in masses
        .iter()
        .cloned()
        .chain(nonzero_terms.map(|(table, _)| table.at(point)))
        .filter(|term| term.mentions(point))
    {
        let is_nonzero = term.has(Signs::NONZERO);
        let somewhere = Term::bind(Binder::Exists, point, &is_nonzero);
        if task.allows(&Term::bind(Binder::Forall, point, &is_nonzero.implies(&table.at(point).has(Signs::POSITIVE)))) {
            let otherwise = Script::from(Rule::Cases(somewhere.clone()))
                .then(Script::schema(Schema::SumSign(Signs::ZERO), [lambda(point, &term)]));
            scripts.push(
                Script::from(Rule::Obtain(somewhere.clone()))
                    .first(otherwise)
                    .then(at(&context.entering(&somewhere).1)),
            );
        }
    }
    scripts
}

/// What authors call a term-by-term comparison, by the events in it.
fn name_of_comparison(number: &Term, signs: Signs) -> &'static str {
    let is_event = |monomial: &Term| contains(monomial, &has_op(Op::Indicator));
    let summands = number.summands();
    let side = |greater: bool| {
        summands
            .iter()
            .filter(move |(monomial, scale)| (*scale > Rational::ZERO) == greater && monomial.constant().is_none())
    };
    let is_compound = |term: &Term| term.operands(Op::Indicator).is_some_and(|event| event[0].comparison().is_none());
    match (summands.iter().any(|(monomial, _)| is_event(monomial)), signs) {
        (false, Signs::ZERO) => "algebra",
        (false, _) => "monotonicity",
        (true, Signs::ZERO) => "events",
        _ if side(true)
            .chain(side(false))
            .any(|(monomial, _)| !is_event(monomial) && contains(monomial, &has_binder(Binder::Sum))) =>
        {
            "markov"
        }
        _ if contains(number, &|term| term.range_of(Binder::Forall).is_some_and(|sort| !sort.is_finite_sort())) => {
            "events"
        }
        _ if contains(number, &is_compound)
            && summands.iter().filter(|(monomial, _)| is_event(monomial)).count() > 1
            && (summands.len() > 3 || contains(number, &has_binder(Binder::Exists))) =>
        {
            "union-bound"
        }
        _ => "events",
    }
}

/// Where a sum of non-negative terms is 0, so is each term.
pub(super) fn vanishing_terms(task: &Task<'_>) -> Vec<Script> {
    let context = task.context;
    let equations = context.facts().iter().filter_map(oriented).filter(|(_, signs)| *signs == Signs::ZERO);
    let is_total_mass = |sum: &Term| sum.range_of(Binder::Sum).is_some() && has_op(Op::Apply)(&sum.open(0).1);
    for (zero, _) in equations.filter(|(zero, _)| !atoms(zero).iter().all(is_total_mass) || !zero.is_sum()) {
        for sums in
            Sums::of(context, &zero).iter().filter(|sums| sums.all.iter().any(|(sum, _)| atoms(&zero).contains(sum)))
        {
            let masses = sums.masses(&[]);
            for (table, _) in [1, -1].into_iter().flat_map(|sign| sums.tables(&zero.scaled(sign), &masses, false)) {
                let holds = |signs| every_term(&table, signs, context).filter(|formula| context.holds(formula));
                if let (Some(_), None, Some(vanish)) =
                    (holds(Signs::NONNEGATIVE), holds(Signs::ZERO), every_term(&table, Signs::ZERO, context))
                {
                    let point = context.entering(&vanish).1;
                    let bound = Script::axiom("term-of-a-sum", [point.sort(), table.clone(), point]);
                    return vec![Script::from(Rule::Have(vanish)).first(Script::from(Rule::Introduce).first(bound))];
                }
            }
        }
    }
    Vec::new()
}
