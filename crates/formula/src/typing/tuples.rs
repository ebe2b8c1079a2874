//! Names in brackets, such as `(x, y)`, that stand for the members of a tuple.

use super::{Checked, apply};
use crate::Diagnostic;
use crate::syntax::{Binding, Name};
use crate::term::{Op, Sort, Term};

pub(super) fn pattern_name(names: &[Name]) -> String {
    match names {
        [name] => name.text.clone(),
        _ => format!(
            "({})",
            names
                .iter()
                .map(Name::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        ),
    }
}

/// Each other way to read `x, y ~ p`, as `(x, y) ~ p`, with the error to give if that makes sense too.
pub(super) fn as_tuples(bindings: &[Binding]) -> Vec<(Vec<Binding>, Diagnostic)> {
    // The parser gives each of the names a copy of the one range.
    let place = |binding: &Binding| {
        binding
            .range
            .parts()
            .first()
            .map(|part| part.span)
            .filter(|it| it.start < it.end)
    };
    let shares_range = |first: &Binding, next: &Binding| {
        first.names.len() + next.names.len() == 2
            && place(first).is_some()
            && place(first) == place(next)
    };
    let (mut readings, mut start) = (Vec::new(), 0);
    for group in bindings.chunk_by(shares_range) {
        if let [first, .., last] = group {
            let names = Vec::from_iter(group.iter().map(|binding| binding.names[0].clone()));
            let apart = Vec::from_iter(group.iter().map(Binding::to_string)).join(", ");
            let tuple = Binding {
                names,
                ..last.clone()
            };
            let span = first.names[0].span.to(last.names[0].span);
            let error =
                Diagnostic::ambiguous(span, "this shared range", &[tuple.to_string(), apart]);
            let reading = [
                &bindings[..start],
                &[tuple],
                &bindings[start + group.len()..],
            ]
            .concat();
            readings.push((reading, error.hint("write the one that you mean")));
        }
        start += group.len();
    }
    readings
}

/// What each name stands for.
pub(super) fn destructure(names: &[Name], whole: &Term) -> Checked<Vec<(String, Term)>> {
    let distinct = names
        .iter()
        .enumerate()
        .all(|(index, name)| !names[..index].contains(name));
    match members(names.len(), whole.clone()).filter(|_| distinct) {
        Some(members) => Ok(names.iter().map(Name::to_string).zip(members).collect()),
        None => {
            let message = format!(
                "`{}` cannot stand for {}",
                pattern_name(names),
                whole.sort()
            );
            Err(Diagnostic::new(names[0].span, message).hint(
                "give each member a different name, as in `(x, y)` for a `distribution on X, Y`",
            ))
        }
    }
}

/// The tuple in `count` parts. Its second half is taken apart before its first.
fn members(count: usize, whole: Term) -> Option<Vec<Term>> {
    if count == 1 {
        return Some(vec![whole]);
    }
    let Sort::Pair(first, second) = whole.sort().clone() else {
        return None;
    };
    let in_second = width(&second).min(count - 1);
    let first = members(count - in_second, apply(Op::First, [whole.clone()], *first))?;
    Some(
        [
            first,
            members(in_second, apply(Op::Second, [whole], *second))?,
        ]
        .concat(),
    )
}

fn width(sort: &Sort) -> usize {
    if let Sort::Pair(first, second) = sort {
        width(first) + width(second)
    } else {
        1
    }
}
