//! Taking the subscript of a sum, extreme or quantifier apart.

use pacproof_formula::syntax::{Name, Relation};

use super::failure::{Read, refusal};
use super::names::{lone_name, pattern};
use super::scope::Reader;
use crate::maths::item::{Item, Kind, anywhere, span_of, split, split_once};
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
    let is_one = |spelt: Option<String>| spelt.is_some_and(|spelt| names.iter().any(|name| name.text == spelt));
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
        Some((sides[side], matches!(relations[relation], Relation::AtMost | Relation::AtLeast)))
    };
    let (name, before, after) = match sides[..] {
        [first, _] if let Some(name) = lone_name(first) => (name, None, end(1, 0)),
        [[Item { kind: Kind::Number(_), .. }], last] => (lone_name(last)?, end(0, 0), None),
        [_, middle, _] => (lone_name(middle)?, end(0, 0), end(2, 1)),
        _ => return None,
    };
    match () {
        () if relations.iter().all(rises) => Some(Clause::Bounded(name, before, after)),
        () if relations.iter().all(falls) => Some(Clause::Bounded(name, after, before)),
        () => None,
    }
}

/// The ends of `1, \dots, n`, and of `1, 2, \dots, n`.
pub(super) fn counted<'i>(parts: &[&'i [Item]]) -> Option<(&'i [Item], &'i [Item])> {
    let is_dots = |part: &[Item]| matches!(part, [dots] if matches!(dots.sign(), "ldots" | "cdots"));
    let value = |part: &[Item]| {
        if let [Item { kind: Kind::Number(digits), .. }] = part {
            digits.parse::<u32>().ok().map(u64::from)
        } else {
            None
        }
    };
    match *parts {
        [first, dots, last] if is_dots(dots) => Some((first, last)),
        [first, second, dots, last] if is_dots(dots) && value(first)? + 1 == value(second)? => Some((first, last)),
        _ => None,
    }
}

impl Reader {
    pub(super) fn clauses<'i>(&self, below: &'i [Item], above: Option<&'i [Item]>) -> Read<Vec<Clause<'i>>> {
        let unread = |part: &[Item]| {
            let hint = r"write `h \in H`, `k = 0` with an upper limit, or `t > 0`; a condition follows a colon";
            match part.iter().find(|item| matches!(item.kind, Kind::Foreign(_))) {
                Some(foreign) => super::failure::unexpected(foreign),
                None => refusal(span_of(part, self.place), "this range is not read", hint),
            }
        };
        if let Some((names, values)) =
            split_once(below, "=").filter(|(names, _)| split(names, &[","]).iter().all(|it| lone_name(it).is_some()))
        {
            let parts = split(values, &[","]);
            let (ends, conditions) = match above {
                Some(upper) => ((parts[0], upper), &parts[1..]),
                None => (counted(&parts).ok_or_else(|| unread(below))?, &[][..]),
            };
            let names = split(names, &[","]).into_iter().filter_map(lone_name);
            let clauses = names.map(|name| Clause::Between(name, ends.0, ends.1));
            return Ok(clauses.chain(conditions.iter().map(|part| Clause::Condition(part))).collect());
        } else if above.is_some() {
            return Err(unread(below));
        }
        let (mut clauses, mut waiting, mut in_conditions) = (Vec::<Clause<'i>>::new(), Vec::<Vec<Name>>::new(), false);
        let mut rest = below;
        while !rest.is_empty() {
            let typed = matches!(rest, [_, colon, ..] if colon.sign() == ":")
                && split(rest, &[","])[0].iter().any(|it| it.sign() == "->");
            let skipped = if typed { 2 } else { 0 };
            let length = skipped + split(&rest[skipped..], &[",", ":", "|", ";"])[0].len();
            let (part, separator) = (&rest[..length], rest.get(length).map_or("", Item::sign));
            rest = &rest[(length + 1).min(rest.len())..];
            let so_far: Vec<Name> = clauses.iter().flat_map(Clause::names).cloned().collect();
            let is_new = |names: &[Name]| {
                !in_conditions && (so_far.is_empty() || !self.knows(&names[0].text) || !mentions_any(part, &so_far))
            };
            let is_unbound = |names: &[Name]| !so_far.contains(&names[0]);
            if let Some((names, set)) =
                split_once(part, if typed { ":" } else { "in" }).and_then(|(names, set)| Some((pattern(names)?, set)))
                && is_unbound(&names)
            {
                clauses.extend(waiting.drain(..).chain([names]).map(|names| Clause::In(names, set)));
            } else if let [name, on, ..] = part
                && on.symbol() == Some("on")
                && let Some(names) = pattern(std::slice::from_ref(name))
            {
                clauses.push(Clause::In(names, &part[1..]));
            } else if let Some(names) = pattern(part).filter(|_| !in_conditions) {
                waiting.push(names);
            } else if let Some(Clause::Bounded(name, lower, upper)) =
                bounded(part).filter(|it| is_unbound(it.names()) && is_new(it.names()))
            {
                clauses
                    .extend(waiting.drain(..).flatten().chain([name]).map(|name| Clause::Bounded(name, lower, upper)));
            } else {
                let subject = part.get(1).filter(|it| it.comparison().is_some()).and_then(|_| pattern(&part[..1]));
                waiting.extend(subject.filter(|names| is_unbound(names) && is_new(names) && !waiting.contains(names)));
                clauses.extend(waiting.drain(..).flatten().map(Clause::Inferred));
                if clauses.is_empty() {
                    return Err(unread(part));
                }
                clauses.push(Clause::Condition(part));
            }
            if matches!(separator, ":" | "|" | "") {
                clauses.extend(waiting.drain(..).flatten().map(Clause::Inferred));
                in_conditions = true;
            }
        }
        if clauses.is_empty() || !waiting.is_empty() { Err(unread(below)) } else { Ok(clauses) }
    }
}
