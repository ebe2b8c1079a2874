//! Values for an unknown of a result that matching has left open.

use pacproof_interval::Rational;
use pacproof_kernel::logic::{Binder, Term};

use super::Instances;
use crate::chances::{lacks_confidence, margin_in, slack_in};
use crate::matching::{Assignment, has_unknown};
use crate::tactics::bounds::least_over;
use crate::tactics::calculus::zeros_of;
use crate::terms::{
    argument_sort, atoms, by_exponential, cofactor, comparisons, distinct, has_binder,
    linear_cofactor, part_where, ratio, root, table_sorts,
};

impl Instances<'_> {
    pub(super) fn candidates(&self, unknown: &Term, so_far: &Assignment) -> Vec<Term> {
        let (context, hints) = (self.task.context, &self.task.resources.hints);
        let mut values = Vec::new();
        if unknown.sort() == Term::reals() {
            values.extend(
                self.pattern
                    .premises
                    .iter()
                    .filter_map(|premise| self.tightest(premise, unknown, so_far)),
            );
            values.extend(self.spent(unknown, so_far));
            values.extend(self.in_proportion(unknown, so_far));
            values.extend(self.in_exponent(unknown, so_far));
            values.extend(self.written_value(unknown, so_far));
        }
        values.extend(self.namesake(unknown));
        // Instances cannot show a wrong guess to be wrong where the goal is a chance.
        if unknown.sort() == Term::reals()
            && lacks_confidence(self.task)
            && !(self.is_cited && values.is_empty())
        {
            return distinct(values);
        }
        let is_in_play = |variable: &&Term| self.task.formula.mentions(variable) || self.is_cited;
        values.extend(
            context
                .variables()
                .iter()
                .chain(context.points())
                .filter(is_in_play)
                .cloned(),
        );
        if table_sorts(unknown).is_some() {
            for table in context
                .variables()
                .iter()
                .filter(is_in_play)
                .filter(|table| table_sorts(table).is_some_and(|(_, to)| to != Term::reals()))
            {
                values.extend(
                    context
                        .points()
                        .iter()
                        .filter(|point| Some(point.sort()) == argument_sort(table))
                        .map(|point| table.at(point)),
                );
            }
            values.extend(
                hints
                    .distributions(context)
                    .into_iter()
                    .chain(hints.functions().iter().cloned()),
            );
        }
        values.retain(|value| {
            value.sort() == Term::reals() || so_far.iter().all(|(_, taken)| taken != value)
        });
        distinct(values)
    }

    /// The best bound that a premise such as `a <= f(x)` for all `x` allows.
    fn tightest(&self, premise: &Term, unknown: &Term, so_far: &Assignment) -> Option<Term> {
        premise
            .range_of(Binder::Forall)
            .filter(|_| premise.mentions(unknown))?;
        let premise = Some(premise.substituted(so_far))
            .filter(|premise| premise.range_of(Binder::Forall).is_some())?;
        let (inside, point, claim) = self.task.context.entering(&premise);
        let (gap, _) = comparisons(&claim)
            .into_iter()
            .find(|(it, _)| it.mentions(unknown))?;
        let slope = linear_cofactor(&gap, unknown);
        let rest = Some(inside.simplify(&(&gap - &slope * unknown)))
            .filter(|rest| !has_unknown(rest) && !slope.is_zero())?;
        Some(ratio(&least_over(&inside, &rest, &point)?, &slope).scaled(-1))
    }

    /// The values at which the result leaves exactly the chance of failing that the goal does.
    fn spent(&self, unknown: &Term, so_far: &Assignment) -> Vec<Term> {
        let slacks = self
            .numbers()
            .iter()
            .find_map(slack_in)
            .zip(slack_in(&self.task.number));
        let Some((own, allowed)) = slacks else {
            return Vec::new();
        };
        let excess = self
            .task
            .context
            .simplify(&(own.substituted(so_far) - allowed));
        match root(&excess, unknown) {
            Some(value) => vec![value],
            None if self.is_cited && excess.mentions(unknown) => {
                zeros_of(self.task, &excess, unknown)
            }
            None => Vec::new(),
        }
    }

    /// The value at which two sums weigh in the result's event as they do in the goal's.
    fn in_proportion(&self, unknown: &Term, so_far: &Assignment) -> Option<Term> {
        let first_id = self.task.context.next_id().max(self.task.number.next_id());
        let theirs = margin_in(&self.task.number, first_id)?;
        let own = self
            .numbers()
            .iter()
            .find_map(|number| margin_in(&number.substituted(so_far), first_id))?;
        let weights = |atom: &Term| (linear_cofactor(&own, atom), linear_cofactor(&theirs, atom));
        let shared = atoms(&own)
            .into_iter()
            .filter(|atom| has_binder(Binder::Sum)(atom) && theirs.mentions(atom));
        let (varying, fixed): (Vec<_>, Vec<_>) = shared
            .map(|atom| weights(&atom))
            .partition(|(own, _)| own.mentions(unknown));
        let (first, second) = (varying.first()?, fixed.first()?);
        Some(self.task.context.simplify(&root(
            &(&first.0 * &second.1 - &second.0 * &first.1),
            unknown,
        )?))
    }

    /// The value at which the result has the goal's exponential, where its exponent is linear in it or its reciprocal.
    fn in_exponent(&self, unknown: &Term, so_far: &Assignment) -> Option<Term> {
        let exponents = |number: &Term| {
            Vec::from_iter(
                by_exponential(number)
                    .iter()
                    .map(|(it, _)| it.log())
                    .filter(|it| !it.is_zero()),
            )
        };
        let own = self
            .numbers()
            .iter()
            .flat_map(|it| exponents(&it.substituted(so_far)))
            .find(|it| it.mentions(unknown))?;
        let [theirs] = &exponents(&self.task.number)[..] else {
            return None;
        };
        let gap = self.task.context.simplify(&(own - theirs));
        let slope = cofactor(&gap, &(unknown.clone(), -Rational::ONE));
        let rest = part_where(&gap, |monomial, _| !monomial.mentions(unknown));
        let value = root(&gap, unknown).or_else(|| {
            (!slope.is_zero() && !rest.is_zero()).then(|| ratio(&slope, &rest).scaled(-1))
        })?;
        Some(self.task.context.simplify(&value)).filter(|it| !has_unknown(it))
    }

    /// A number of the step at which the largest part of a cited result that has this unknown is found in the goal.
    fn written_value(&self, unknown: &Term, so_far: &Assignment) -> Option<Term> {
        let (context, goal) = (self.task.context, self.task.formula);
        let has_it = |atom: &Term| self.is_cited && atom != unknown && atom.mentions(unknown);
        let part = self
            .numbers()
            .iter()
            .flat_map(atoms)
            .find(has_it)?
            .substituted(so_far);
        let is_found = |value: &Term| {
            let instance =
                Some(part.with(unknown, value)).filter(|instance| !has_unknown(instance))?;
            let pieces = atoms(&context.simplify(&instance));
            Some(!pieces.is_empty() && pieces.iter().all(|piece| goal.mentions(piece)))
        };
        self.task
            .resources
            .hints
            .numbers(context)
            .into_iter()
            .find(|value| is_found(value) == Some(true))
    }
}
