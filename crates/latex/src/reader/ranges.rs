//! The subscripts of sums, extremes and quantifiers.

use std::fmt::{self, Display, Formatter};

use pacproof_formula::Span;
use pacproof_formula::syntax::{Binder, Binding, Expr, Name, Operator, Range, Relation, Type};

use super::failure::{Read, ambiguity, failure, refusal};
use super::names::{lone_name, pattern};
use super::scope::Reader;
use super::sorts::Sort;
use super::trees::{all_of, binding, bound, call_in, called, holds, interval, literal, name_in, negated, point_of};
use crate::maths::item::{Item, Kind, anywhere, span_of, split, split_once};
use crate::maths::spelling;

/// An end of a range, and whether it is included.
type End<'i> = Option<(&'i [Item], bool)>;

#[derive(Clone)]
pub(super) enum Clause<'i> {
    In(Vec<Name>, &'i [Item]),
    Between(Name, &'i [Item], &'i [Item]),
    Bounded(Name, End<'i>, End<'i>),
    Inferred(Name),
    Condition(&'i [Item]),
}

/// A binder that is read up to its end.
#[derive(Clone)]
pub(super) struct Ranged {
    binder: Binder,
    pub bindings: Vec<Binding>,
    /// Conditions on the variable before the first of the bindings.
    conditions: Vec<Expr>,
    pub body: Expr,
    /// How many items are left after it.
    pub left: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Ranging<'a> {
    pub binder: Binder,
    pub body: super::averages::ReadBody<'a>,
    /// All that the body could take in.
    pub written: &'a [Item],
}

impl Display for Ranged {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.clone().finish(Span::default()).fmt(f)
    }
}

impl Ranged {
    pub(super) fn finish(self, start: Span) -> Expr {
        bound(self.binder, self.bindings, self.body, start)
    }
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
fn counted<'i>(parts: &[&'i [Item]]) -> Option<(&'i [Item], &'i [Item])> {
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

    pub(super) fn open(&mut self, clauses: &[Clause<'_>], ranging: Ranging<'_>) -> Read<Ranged> {
        let Some((first, others)) = clauses.split_first() else {
            let (body, left) = (ranging.body)(self)?;
            return Ok(Ranged { binder: ranging.binder, bindings: Vec::new(), conditions: Vec::new(), body, left });
        };
        let inner = |reader: &mut Self| reader.open(others, ranging);
        self.limited(self.place, 8, |reader| match first {
            Clause::Condition(written) => {
                let condition = reader.formula(written)?;
                let mut ranged = inner(reader)?;
                ranged.conditions.insert(0, condition);
                Ok(ranged)
            }
            Clause::In(names, set) => reader.open_set(names, set, ranging, &inner),
            Clause::Between(name, lower, upper) => {
                let ends = (reader.number(lower)?, reader.number(upper)?);
                reader.open_count(name, ends, ranging, &inner)
            }
            Clause::Bounded(name, lower, upper) => reader.open_bounded(name, [*lower, *upper], ranging, &inner),
            Clause::Inferred(name) => reader.open_inferred(name, ranging.binder, &inner),
        })
    }

    pub(super) fn ranging_over(&mut self, names: &[Name], range: Range, inner: Inner<'_>) -> Read<Ranged> {
        self.scoped(|reader| {
            let sort = reader.sort_of_range(&range)?;
            reader.bind(names, &sort, false)?;
            let mut ranged = inner(reader)?;
            let filter = all_of(std::mem::take(&mut ranged.conditions));
            ranged.bindings.insert(0, Binding { filter, ..binding(names, range) });
            Ok(ranged)
        })
    }

    fn open_set(&mut self, names: &[Name], set: &[Item], ranging: Ranging<'_>, inner: Inner<'_>) -> Read<Ranged> {
        let ends = match (set, names) {
            ([group @ Item { kind: Kind::Group('[', inside, ']'), .. }], [_])
                if split(inside, &[","]).len() == 1 && !group.has_scripts() =>
            {
                Some((literal("1", group.span), self.number(inside)?))
            }
            ([group @ Item { kind: Kind::Group('{', inside, _), .. }], [_])
                if let Some((first, last)) = counted(&split(inside, &[","]))
                    && !group.has_scripts() =>
            {
                Some((self.number(first)?, self.number(last)?))
            }
            _ => None,
        };
        if let Some(ends) = ends {
            return self.open_count(&names[0], ends, ranging, inner);
        }
        if let [word, law @ ..] = set
            && word.symbol() == Some("supp")
            && !self.knows("supp")
        {
            let law = self.value(law)?;
            let space = self.sort_of_range(&Range::Drawn(law.clone()))?.as_type();
            let mass = called(law, vec![point_of(names)], word.span);
            return self.ranging_over(names, Range::In(space), &|reader| {
                let mut ranged = inner(reader)?;
                ranged.conditions.insert(0, Expr::related(mass.clone(), Relation::Greater, literal("0", word.span)));
                Ok(ranged)
            });
        }
        let set = self.set(set)?;
        self.ranging_over(names, Range::In(set), inner)
    }

    fn open_bounded(
        &mut self,
        name: &Name,
        ends: [End<'_>; 2],
        ranging: Ranging<'_>,
        inner: Inner<'_>,
    ) -> Read<Ranged> {
        let mut read =
            |end: End<'_>| end.map(|(written, closed)| self.number(written).map(|at| (at, closed))).transpose();
        let (lower, upper) = (read(ends[0])?, read(ends[1])?);
        let adds_up = matches!(ranging.binder, Binder::Sum | Binder::Product | Binder::Mean | Binder::Normalize);
        let counts = match self.namesake(&name.text) {
            _ if adds_up => Some(true),
            Some(Type::Integer(_)) => Some(true),
            Some(Type::Real(_)) => Some(false),
            _ if self.indexes_something(name, ranging.written) => Some(true),
            _ => (!["i", "j", "k", "m", "n"].contains(&name.text.as_str())).then_some(false),
        };
        if let (Some(true), Some(lower), Some(upper)) = (counts, lower.clone(), upper.clone()) {
            let step = |(end, closed): (Expr, bool), towards| {
                if closed { end } else { Expr::binary(towards, end, literal("1", name.span)) }
            };
            return self.open_count(
                name,
                (step(lower, Operator::Add), step(upper, Operator::Subtract)),
                ranging,
                inner,
            );
        } else if adds_up {
            return Err(refusal(
                name.span,
                format!("`{name}` needs two ends to be summed over"),
                r"write `\sum_{k=0}^{m}`; infinite series are not read",
            ));
        }
        let infinity = self.infinity(name.span)?;
        let ends = interval(
            lower.unwrap_or((negated(infinity.clone(), name.span), false)),
            upper.unwrap_or((infinity, false)),
        );
        let [reals, integers] = [Type::Real(ends.clone()), Type::Integer(ends)];
        match counts {
            Some(counts) => {
                self.ranging_over(std::slice::from_ref(name), Range::In(if counts { integers } else { reals }), inner)
            }
            None => {
                let hint = format!(r"write `{name} \in [a, b]` or `{name} \in \{{a, \dots, b\}}`");
                Err(ambiguity(name.span, &format!("the range of `{name}`"), &[reals, integers], &hint))
            }
        }
    }

    /// Whether the name stands as a subscript, as in `a_i`.
    fn indexes_something(&self, name: &Name, written: &[Item]) -> bool {
        let is_index = |item: &Item| {
            item.symbol().is_some() && item.below.as_deref().and_then(lone_name).is_some_and(|it| it == *name)
        };
        anywhere(written, &mut |item| {
            is_index(item) && !self.resolve(item).is_some_and(|it| self.defines(&it.name, true))
        })
    }

    fn open_inferred(&mut self, name: &Name, binder: Binder, inner: Inner<'_>) -> Read<Ranged> {
        let adds_up = matches!(binder, Binder::Sum | Binder::Product | Binder::Mean | Binder::Normalize);
        let sorts = if adds_up { self.point_sorts() } else { self.all_sorts() };
        let names = std::slice::from_ref(name);
        let mut ranged = self.infer(name, sorts, &mut |reader, sort: &Sort| {
            reader.ranging_over(names, Range::In(sort.as_type()), inner)
        })?;
        let Range::In(inferred @ (Type::Real(None) | Type::Power(..))) = &ranged.bindings[0].range else {
            return Ok(ranged);
        };
        let (mut domain, mut counts) = (None, false);
        holds(&ranged.body, &mut |part| {
            let takes_it =
                |(_, arguments): &(&str, &[Expr])| arguments.iter().any(|it| name_in(it) == Some(&name.text));
            if let Some((function, _)) = call_in(part).filter(takes_it) {
                counts |= matches!(function, "binom" | "factorial")
                    || matches!(self.namesake(function), Some(Type::Power(..)));
                if let Some(Type::Function(_, on)) = self.namesake(function)
                    && !matches!(**on, Type::Real(None))
                {
                    domain.get_or_insert(Type::clone(on));
                }
            }
            false
        });
        let narrower = match self.namesake(&name.text) {
            _ if *inferred != Type::Real(None) => None,
            Some(declared @ (Type::Real(Some(_)) | Type::Integer(_))) if domain.as_ref() != Some(declared) => {
                Some(declared.clone())
            }
            _ => counts.then_some(Type::Integer(None)),
        };
        if let Some(narrower) = narrower {
            let readings = [domain.unwrap_or(Type::Real(None)), narrower];
            return Err(ambiguity(
                name.span,
                &format!("the range of `{name}`"),
                &readings,
                &format!(r"write it, as in `{name} \in \mathbb{{R}}` or `{name} > 0`"),
            ));
        }
        if let Some(domain) = domain {
            ranged.bindings[0].range = Range::In(domain);
        }
        Ok(ranged)
    }

    /// What a range says of a variable that is already declared.
    pub(super) fn as_condition(&mut self, clause: &Clause<'_>) -> Read<Option<Expr>> {
        if let Some(name) = clause.names().iter().find(|name| self.as_declared(&name.text, false).is_none()) {
            let hint = format!("a chain's variables go under `let` or `for_all`, as in `{name}: real`");
            return Err(failure(name.span, format!("`{name}` is not declared"), hint));
        }
        let declared =
            |name: &Name| Name { text: self.as_declared(&name.text, false).unwrap_or_default(), span: name.span };
        let names: Vec<Name> = clause.names().iter().map(declared).collect();
        match clause {
            Clause::Condition(written) => self.formula(written).map(Some),
            Clause::Inferred(_) => Ok(None),
            Clause::In(_, set) => self.membership(point_of(&names), set),
            Clause::Between(_, lower, upper) => self.count_membership(point_of(&names), lower, upper).map(Some),
            Clause::Bounded(_, lower, upper) => {
                let mut conditions = Vec::new();
                for (end, relations) in
                    [(lower, [Relation::Greater, Relation::AtLeast]), (upper, [Relation::Less, Relation::AtMost])]
                {
                    if let Some((written, closed)) = end {
                        conditions.push(Expr::related(
                            point_of(&names),
                            relations[usize::from(*closed)],
                            self.number(written)?,
                        ));
                    }
                }
                Ok(all_of(conditions))
            }
        }
    }

    pub(super) fn count_membership(&mut self, member: Expr, lower: &[Item], upper: &[Item]) -> Read<Expr> {
        let ends = interval((self.number(lower)?, true), (self.number(upper)?, true));
        let span = member.span;
        self.condition_for(member, Type::Integer(ends))?
            .ok_or_else(|| failure(span, "this range is not read", "write it with `<=`"))
    }

    pub(super) fn membership(&mut self, member: Expr, set: &[Item]) -> Read<Option<Expr>> {
        if let [Item { kind: Kind::Group('{', inside, _), .. }] = set
            && let Some((first, last)) = counted(&split(inside, &[","]))
        {
            return self.count_membership(member, first, last).map(Some);
        }
        let set = self.set(set)?;
        self.condition_for(member, set)
    }
}

pub(super) type Inner<'a> = &'a dyn Fn(&mut Reader) -> Read<Ranged>;
