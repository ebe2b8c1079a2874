//! Numbers that bound the chance of an event.

use pacproof_kernel::logic::{Binder, Kind, Op, Term};

use crate::task::Task;
use crate::terms::{
    argument_sort, atoms, comparisons, contains, has_op, linear_cofactor, part_where, ratio,
    summed_tables,
};

/// The largest sum of a number, if it is the chance of an event.
pub(crate) fn chance_in(number: &Term) -> Option<Term> {
    atoms(number)
        .into_iter()
        .find(|atom| atom.range_of(Binder::Sum).is_some() && contains(atom, &has_op(Op::Indicator)))
}

/// The atoms of a number that are, or hold, a chance.
pub(crate) fn chances_in(number: &Term) -> Vec<Term> {
    atoms(number)
        .into_iter()
        .filter(|atom| chance_in(atom).is_some())
        .collect()
}

/// The sorts that a chance sums over.
pub(crate) fn drawn_in(chance: &Term) -> Vec<Term> {
    summed_tables(chance)
        .iter()
        .filter_map(argument_sort)
        .collect()
}

/// For a number that bounds the chance of one event: how likely it allows that event to go the wrong way.
pub(crate) fn slack_in(number: &Term) -> Option<Term> {
    let chance = chance_in(number)?;
    let best = part_where(number, |monomial, scale| {
        chance_in(monomial).is_none() || *scale > 0.into()
    });
    let rest = &best - linear_cofactor(&best, &chance) * (&chance - Term::number(1));
    chance_in(&rest)
        .is_none()
        .then(|| ratio(&rest, &linear_cofactor(number, &chance).abs()))
}

/// Whether the goal asks that one event be likely.
pub(crate) fn lacks_confidence(task: &Task<'_>) -> bool {
    let hints = &task.resources.hints;
    let is_over_the_draw = |chance: &Term| {
        let (sorts, drawn) = (drawn_in(chance), hints.drawn_sorts());
        sorts.len() <= drawn.len() && sorts.iter().all(|sort| drawn.contains(sort))
    };
    hints.has_confidence()
        && matches!(&chances_in(&task.number)[..], [only] if is_over_the_draw(only))
        && slack_in(&task.number).is_some_and(|slack| !slack.is_zero())
}

/// The largest comparison in the event whose chance a number bounds. Its variables are numbered from `first_id`, in
/// the order of their binders, so that two events of one form can be compared.
pub(crate) fn margin_in(number: &Term, first_id: u32) -> Option<Term> {
    let (mut part, mut id) = (chance_in(number)?, first_id);
    loop {
        part = match part.kind() {
            Kind::Op(Op::Sign(_), inner) => return Some(inner[0].clone()),
            Kind::Bind(..) => {
                id += 1;
                part.open(id).1
            }
            Kind::Product(_) => atoms(&part)
                .into_iter()
                .find(|atom| contains(atom, &has_op(Op::Indicator)))?,
            Kind::Op(Op::Indicator | Op::And | Op::Or, parts) => {
                parts.iter().max_by_key(|part| part.size())?.clone()
            }
            _ => return None,
        };
    }
}

/// Whether the goal is about the chance that a `w.p.` step holds.
pub(crate) fn mentions_chance(task: &Task<'_>) -> bool {
    task.resources.hints.has_confidence()
        && comparisons(task.formula)
            .iter()
            .any(|(number, _)| chance_in(number).is_some())
}
