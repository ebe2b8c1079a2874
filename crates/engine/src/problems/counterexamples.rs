//! A counterexample in words.

use pacproof_audit::{Assignment, Counterexample, Literal};
use pacproof_formula::term::Domain;

use super::Problem;

const MAX_OUTCOMES_SHOWN: usize = 6;

pub(super) fn explain(instance: &Counterexample, problem: &mut Problem) {
    problem.label = sides(instance.left(), instance.right());
    let values = assignments(instance.values());
    if !values.is_empty() {
        problem.notes.push(("at", values.join("\n")));
    }
    let Some(failure) = instance.failure() else {
        return;
    };
    if !instance.is_undefined() {
        problem.label = format!(
            "fails with probability {}, but may with at most {}",
            failure.probability, failure.allowed
        );
    }
    for outcome in failure.outcomes.iter().take(MAX_OUTCOMES_SHOWN) {
        let sides = sides(outcome.left.as_deref(), outcome.right.as_deref());
        let values = assignments(&outcome.values).join(", ");
        let line = format!(
            "{values}, with probability {}; {sides}",
            outcome.probability
        );
        problem
            .notes
            .push(("outcome", line.trim_end_matches("; ").to_owned()));
    }
    if let Some(more @ 1..) = failure.outcomes.len().checked_sub(MAX_OUTCOMES_SHOWN) {
        problem
            .notes
            .push(("note", format!("`--format json` lists {more} more")));
    }
}

fn sides(left: Option<&str>, right: Option<&str>) -> String {
    left.zip(right).map_or_else(String::new, |(left, right)| {
        format!("the left side is {left}, the right side is {right}")
    })
}

/// A line for each variable that the step mentions, such as `p = 3/4`.
pub fn assignments(values: &[Assignment]) -> Vec<String> {
    let describe = |Assignment {
                        variable, value, ..
                    }: &Assignment| match variable.domain() {
        Domain::Spaces => vec![format!("card({}) = {value}", variable.name())],
        Domain::Functions(..) => vec![format!("{}(x) = {value}", variable.name())],
        Domain::Distributions { on, .. } => rows(values, variable.name(), &[], on, value),
        _ => vec![format!("{} = {value}", variable.name())],
    };
    values
        .iter()
        .filter(|assignment| assignment.is_mentioned)
        .flat_map(describe)
        .collect()
}

/// A joint law as a table, with a row for each value of all its variables but the last: `p(0, 1, .) = (1/4, 0)`.
fn rows(
    values: &[Assignment],
    name: &str,
    fixed: &[String],
    on: &Domain,
    masses: &Literal,
) -> Vec<String> {
    let size_of = |space: &Domain| {
        values.iter().find_map(|it| match (space, &it.value) {
            (Domain::Elements(space), Literal::Index(size)) if it.variable == *space => Some(*size),
            _ => None,
        })
    };
    match (on, masses) {
        (Domain::Pairs(first, rest), Literal::List(all)) if let Some(size) = size_of(first) => {
            let row = |(index, row): (usize, &[Literal])| {
                rows(
                    values,
                    name,
                    &[fixed, &[index.to_string()]].concat(),
                    rest,
                    &Literal::List(row.into()),
                )
            };
            all.chunks((all.len() / size).max(1))
                .enumerate()
                .flat_map(row)
                .collect()
        }
        _ if fixed.is_empty() => vec![format!("{name} = {masses}")],
        _ => vec![format!("{name}({}, .) = {masses}", fixed.join(", "))],
    }
}
