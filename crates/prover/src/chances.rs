//! Numbers that bound the chance of an event.

use pacproof_kernel::logic::{Binder, Op, Term};

use crate::task::Task;
use crate::terms::{atoms, comparisons, contains, has_op, linear_cofactor, part_where, ratio, summed_tables};

/// The largest sum of a number, if it is the chance of an event.
pub(crate) fn chance_in(number: &Term) -> Option<Term> {
    atoms(number)
        .into_iter()
        .find(|atom| atom.range_of(Binder::Sum).is_some() && contains(atom, &has_op(Op::Indicator)))
}

/// For a number that bounds the chance of one event: how likely it allows that event to go the wrong way.
pub(crate) fn slack_in(number: &Term) -> Option<Term> {
    let chance = chance_in(number)?;
    let best = part_where(number, |monomial, scale| chance_in(monomial).is_none() || *scale > 0.into());
    let rest = &best - linear_cofactor(&best, &chance) * (&chance - Term::number(1));
    chance_in(&rest).is_none().then(|| ratio(&rest, &linear_cofactor(number, &chance).abs()))
}

/// Whether the goal asks that one event be likely.
pub(crate) fn lacks_confidence(task: &Task<'_>) -> bool {
    let chances: Vec<Term> = atoms(&task.number).into_iter().filter(|atom| chance_in(atom).is_some()).collect();
    let is_one_event =
        matches!(chances.as_slice(), [only] if summed_tables(only).len() <= task.resources.hints.draws());
    task.resources.hints.has_confidence()
        && is_one_event
        && slack_in(&task.number).is_some_and(|slack| !slack.is_zero())
}

/// Whether the goal is about the chance that a `w.p.` step holds.
pub(crate) fn mentions_chance(task: &Task<'_>) -> bool {
    task.resources.hints.has_confidence()
        && comparisons(task.formula).iter().any(|(number, _)| chance_in(number).is_some())
}
