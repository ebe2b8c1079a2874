//! What the author takes for granted and the normal form does not show, noted once at the start of a proof.

use pacproof_kernel::logic::{Binder, Rule, Schema, Signs, Term};

use super::{Task, guesses};
use crate::parts::Part;
use crate::script::Script;
use crate::terms::{contains, every_term, find_closed, has_infinite_binder, total};

/// A larger formula says more than that a type has a member.
const MAX_TYPE_SIZE: u32 = 30;

pub(super) fn note(task: &Task<'_>) -> Vec<Script> {
    if !task.is_root {
        return Vec::new();
    }
    let squares = task.resources.hints.squares();
    let notes = squares
        .iter()
        .filter_map(|part| sum_of_squares(task, part))
        .chain(inhabited_types(task));
    Vec::from_iter(notes.reduce(|rest, note| note.then(rest)))
}

/// That a sum of squares, which has been multiplied out, is not negative.
fn sum_of_squares(task: &Task<'_>, part: &Part) -> Option<Script> {
    let (inside, points, table) = part.opened(task.context)?;
    let claim = total(&inside, &table)?.has(Signs::NONNEGATIVE);
    if inside.holds(&claim) || !inside.holds(&every_term(&table, Signs::NONNEGATIVE, &inside)?) {
        return None;
    }
    let start = (
        claim,
        Script::schema(Schema::SumSign(Signs::NONNEGATIVE), [table]),
    );
    let (fact, reason) = points.iter().rev().fold(start, |(fact, reason), point| {
        (
            Term::bind(Binder::Forall, point, &fact),
            Script::from(Rule::Introduce).first(reason),
        )
    });
    Some(Script::from(Rule::Have(fact)).first(reason))
}

/// That there is a posterior, say, where the goal has a case for there being none.
fn inhabited_types(task: &Task<'_>) -> Vec<Script> {
    let is_emptiness =
        |part: &Term| has_infinite_binder(Binder::Forall)(part) && part.size() <= MAX_TYPE_SIZE;
    let inhabited = |emptiness: &Term| {
        let exists = emptiness.not();
        let mut members = guesses::likely_points(task, &exists).into_iter();
        let member = members.find(|member| task.context.holds(&exists.instance(member)))?;
        Some(Script::from(Rule::Have(exists)).first(Rule::Witness(member)))
    };
    let has_any = contains(task.formula, &is_emptiness);
    if has_any {
        find_closed(task.formula, &is_emptiness)
            .iter()
            .filter_map(inhabited)
            .collect()
    } else {
        Vec::new()
    }
}
