//! Taking the subscript of a sum, extreme or quantifier apart.

use pacproof_formula::syntax::{Name, Relation};

use super::failure::{Failure, Read, ambiguity, refusal, unexpected};
use super::names::{lone_name, pattern};
use super::scope::Reader;
use crate::maths::item::{Item, Kind, anywhere, first_foreign, span_of, split, split_once};
use crate::maths::spelling;

/// An end of a range, and whether it is included.
pub(super) type End<'i> = Option<(&'i [Item], bool)>;

#[derive(Clone)]
pub(super) enum Clause<'i> {
    In(Vec<Name>, &'i [Item]),
    Between(Name, &'i [Item], &'i [Item]),
    Bounded(Name, End<'i>, End<'i>),
    Inferred(Name),
    Condition(&'i [Item]),
}

impl Clause<'_> {
    pub(super) fn names(&self) -> &[Name] {
        match self {
            Clause::In(names, _) => names,
            Clause::Between(name, ..) | Clause::Bounded(name, ..) | Clause::Inferred(name) => {
                std::slice::from_ref(name)
            }
            Clause::Condition(_) => &[],
        }
    }
}

pub(super) fn mentions_any(items: &[Item], names: &[Name]) -> bool {
    let is_one = |spelt: Option<String>| {
        spelt.is_some_and(|spelt| names.iter().any(|name| name.text == spelt))
    };
    anywhere(items, &mut |item| {
        [(false, false), (true, false), (true, true), (false, true)]
            .iter()
            .any(|it| is_one(spelling::name(item, it.0, it.1)))
    })
}

/// `t > 0` or `0 < t \le 1`.
pub(super) fn bounded(part: &[Item]) -> Option<Clause<'_>> {
    let relations: Vec<Relation> = part.iter().filter_map(Item::comparison).collect();
    let sides: Vec<_> = part.split(|item| item.comparison().is_some()).collect();
    let rises = |relation: &Relation| matches!(relation, Relation::Less | Relation::AtMost);
    let falls = |relation: &Relation| matches!(relation, Relation::Greater | Relation::AtLeast);
    let end = |side: usize, relation: usize| {
        Some((
            sides[side],
            matches!(relations[relation], Relation::AtMost | Relation::AtLeast),
        ))
    };
    let (name, before, after) = match sides[..] {
        [first, _] if let Some(name) = lone_name(first) => (name, None, end(1, 0)),
        [
            [
                Item {
                    kind: Kind::Number(_),
                    ..
                },
            ],
            last,
        ] => (lone_name(last)?, end(0, 0), None),
        [_, middle, _] => (lone_name(middle)?, end(0, 0), end(2, 1)),
        _ => return None,
    };
    if relations.iter().all(rises) {
        return Some(Clause::Bounded(name, before, after));
    }
    relations
        .iter()
        .all(falls)
        .then_some(Clause::Bounded(name, after, before))
}

/// The ends of `1, \dots, n`, and of `1, 2, \dots, n`.
pub(super) fn counted<'i>(parts: &[&'i [Item]]) -> Option<(&'i [Item], &'i [Item])> {
    let is_dots =
        |part: &[Item]| matches!(part, [dots] if matches!(dots.sign(), "ldots" | "cdots"));
    let value = |part: &[Item]| {
        if let [
            Item {
                kind: Kind::Number(digits),
                ..
            },
        ] = part
        {
            digits.parse::<u32>().ok().map(u64::from)
        } else {
            None
        }
    };
    match *parts {
        [first, dots, last] if is_dots(dots) => Some((first, last)),
        [first, second, dots, last] if is_dots(dots) && value(first)? + 1 == value(second)? => {
            Some((first, last))
        }
        _ => None,
    }
}

/// The clauses of a subscript, as far as it has been read.
#[derive(Default)]
struct Gathered<'i> {
    clauses: Vec<Clause<'i>>,
    /// Names that share the range of a later one, as `x` does in `x, y \in H`.
    waiting: Vec<Vec<Name>>,
    /// Whether a colon has ended the variables.
    in_conditions: bool,
}

impl Gathered<'_> {
    fn infer_waiting(&mut self) {
        self.clauses
            .extend(self.waiting.drain(..).flatten().map(Clause::Inferred));
    }
}

impl Reader {
    pub(super) fn clauses<'i>(
        &self,
        below: &'i [Item],
        above: Option<&'i [Item]>,
    ) -> Read<Vec<Clause<'i>>> {
        if let Some((names, values)) = split_once(below, "=")
            && let Some(names) = split(names, &[","])
                .into_iter()
                .map(lone_name)
                .collect::<Option<Vec<_>>>()
        {
            return counting(names, &split(values, &[","]), above)
                .ok_or_else(|| self.unread_range(below));
        } else if above.is_some() {
            return Err(self.unread_range(below));
        }
        // `0 \le u, v \le 1` is usually said of both.
        if let [first, .., last] = &split(below, &[","])[..]
            && let (
                Some(Clause::Bounded(_, lower, upper)),
                Some(Clause::Bounded(_, other_lower, other_upper)),
            ) = (bounded(first), bounded(last))
            && matches!(first[0].kind, Kind::Number(_))
            && lower.is_some() != upper.is_some()
            && (lower.is_some(), upper.is_some()) == (other_upper.is_some(), other_lower.is_some())
        {
            let readings = ["both ends for each variable", "one end for each"];
            return Err(ambiguity(
                span_of(below, self.place),
                "this range",
                &readings,
                r"write `u, v \in [0, 1]`",
            ));
        }
        let (mut gathered, mut rest) = (Gathered::default(), below);
        while !rest.is_empty() {
            // The colon of `f : H \to \mathbb{R}` opens no condition.
            let is_typed = matches!(rest, [_, colon, ..] if colon.sign() == ":")
                && split(rest, &[","])[0].iter().any(|it| it.sign() == "->");
            let skipped = if is_typed { 2 } else { 0 };
            let length = skipped + split(&rest[skipped..], &[",", ":", "|", ";"])[0].len();
            self.gather(
                &rest[..length],
                if is_typed { ":" } else { "in" },
                &mut gathered,
            )?;
            if matches!(rest.get(length).map_or("", Item::sign), ":" | "|" | "") {
                gathered.infer_waiting();
                gathered.in_conditions = true;
            }
            rest = &rest[(length + 1).min(rest.len())..];
        }
        let is_whole = !gathered.clauses.is_empty() && gathered.waiting.is_empty();
        if is_whole {
            Ok(gathered.clauses)
        } else {
            Err(self.unread_range(below))
        }
    }

    /// Adds one part of a subscript, in which the sign `member_of` would stand between a name and its set.
    fn gather<'i>(
        &self,
        part: &'i [Item],
        member_of: &str,
        gathered: &mut Gathered<'i>,
    ) -> Read<()> {
        let Gathered {
            clauses,
            waiting,
            in_conditions,
        } = gathered;
        let so_far: Vec<Name> = clauses.iter().flat_map(Clause::names).cloned().collect();
        let is_new = |names: &[Name]| {
            let is_other =
                so_far.is_empty() || !self.knows(&names[0].text) || !mentions_any(part, &so_far);
            !*in_conditions && !so_far.contains(&names[0]) && is_other
        };
        if let Some((names, set)) = split_once(part, member_of)
            && let Some(names) = pattern(names).filter(|names| !so_far.contains(&names[0]))
        {
            clauses.extend(
                waiting
                    .drain(..)
                    .chain([names])
                    .map(|names| Clause::In(names, set)),
            );
        } else if let Some(names) = part
            .get(1)
            .filter(|on| on.symbol() == Some("on"))
            .and_then(|_| pattern(&part[..1]))
        {
            clauses.push(Clause::In(names, &part[1..]));
        } else if let Some(names) = pattern(part).filter(|_| !*in_conditions) {
            waiting.push(names);
        } else if let Some(Clause::Bounded(name, lower, upper)) =
            bounded(part).filter(|it| is_new(it.names()))
        {
            clauses.extend(
                waiting
                    .drain(..)
                    .flatten()
                    .chain([name])
                    .map(|name| Clause::Bounded(name, lower, upper)),
            );
        } else {
            let subject = part
                .get(1)
                .filter(|it| it.comparison().is_some())
                .and_then(|_| pattern(&part[..1]));
            waiting.extend(subject.filter(|names| is_new(names) && !waiting.contains(names)));
            gathered.infer_waiting();
            if gathered.clauses.is_empty() {
                return Err(self.unread_range(part));
            }
            gathered.clauses.push(Clause::Condition(part));
        }
        Ok(())
    }

    fn unread_range(&self, part: &[Item]) -> Box<Failure> {
        let hint = r"write `h \in H`, `k = 0` with an upper limit, or `t > 0`; a condition follows a colon";
        first_foreign(part).map_or_else(
            || refusal(span_of(part, self.place), "this range is not read", hint),
            unexpected,
        )
    }
}

/// The clauses of `k = 0` with an upper limit and perhaps conditions, or of `k = 1, \dots, n`.
fn counting<'i>(
    names: Vec<Name>,
    values: &[&'i [Item]],
    upper: Option<&'i [Item]>,
) -> Option<Vec<Clause<'i>>> {
    let ((lower, upper), conditions) = match upper {
        Some(upper) => ((values[0], upper), &values[1..]),
        None => (counted(values)?, &[][..]),
    };
    let ranges = names
        .into_iter()
        .map(|name| Clause::Between(name, lower, upper));
    Some(
        ranges
            .chain(conditions.iter().map(|part| Clause::Condition(part)))
            .collect(),
    )
}
