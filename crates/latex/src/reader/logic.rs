//! Relations, connectives and quantifiers.

use pacproof_formula::syntax::{Binder, Expr, ExprKind, Operator, Range, Relation};

use super::arithmetic::joined;
use super::clauses::bounded;
use super::failure::{Read, ambiguity, failure, refusal};
use super::names::{lone_name, pattern};
use super::ranges::Ranging;
use super::scope::Reader;
use super::sorts::Sort;
use super::trees::{binding, bound};
use crate::maths::item::{Gap, Item, Kind, eat, span_of, split};

pub(super) fn is_quantifier(item: &Item) -> bool {
    matches!(item.sign(), "forall" | "exists")
}

fn states_something(items: &[Item]) -> bool {
    super::applications::is_event(items) || items.iter().any(|item| item.bracketed().is_some_and(states_something))
}

pub(super) fn without_punctuation(mut items: &[Item]) -> &[Item] {
    while let [rest @ .., last] = items
        && matches!(last.sign(), "," | "." | ";")
    {
        items = rest;
    }
    items
}

impl Reader {
    pub(crate) fn formula(&mut self, items: &[Item]) -> Read<Expr> {
        let formula = self.limited(span_of(items, self.place), 6, |reader| reader.listed(items))?;
        self.expect(&formula, &Sort::Truth).map(|()| formula)
    }

    /// A hypothesis about a function, such as `f \ge 0`, is about each of its values.
    pub(crate) fn hypothesis(&mut self, items: &[Item]) -> Read<Expr> {
        let failure = match self.scoped(|reader| reader.formula(items)) {
            Err(failure)
                if !failure.is_final
                    && items
                        .iter()
                        .all(|item| !matches!(item.sign(), "!=" | "not" | "or") && item.arrow().is_none()) =>
            {
                failure
            }
            settled => return settled,
        };
        let Some(sort) = failure.needs_point.clone() else { return Err(failure) };
        let point = [self.fresh_name(&sort, items, failure.diagnostic.span)];
        self.limited(point[0].span, 40, |reader| {
            reader.scoped(|reader| {
                reader.bind_average(&point, &sort, false)?;
                let body = reader.hypothesis(items)?;
                Ok(bound(Binder::Forall, vec![binding(&point, Range::In(sort.as_type()))], body, point[0].span))
            })
        })
        .map_err(|_| failure)
    }

    /// Formulas with commas between them, and perhaps a quantifier after them.
    fn listed(&mut self, items: &[Item]) -> Read<Expr> {
        if let Some(at) = items.iter().rposition(|item| item.sign() == "forall").filter(|at| *at > 0)
            && (items[at - 1].ends_operand() || items[at - 1].sign() == ",")
            && states_something(&items[..at])
            && self.quantifier_parts(&items[at + 1..], true, false).1.is_empty()
            && !is_quantifier(&items[0])
        {
            return self.quantified(&items[at], &items[at + 1..], without_punctuation(&items[..at]));
        }
        let reach = items.iter().position(is_quantifier).unwrap_or(items.len());
        let mut parts = split(&items[..reach], &[","]);
        let last = parts.pop().map_or(0, <[Item]>::len);
        parts.push(&items[reach - last..]);
        if let Some(arrow) =
            items[..reach].iter().find(|item| item.arrow().is_some() || item.sign() == "or").filter(|_| parts.len() > 1)
        {
            let readings = [format!("(A and B) {} C", arrow.sign()), format!("A and (B {} C)", arrow.sign())];
            return Err(ambiguity(arrow.span, "a comma beside this", &readings, "add brackets"));
        }
        for pair in parts.windows(2) {
            if let ([.., rises, a], [b, also, ..]) = (pair[0], pair[1])
                && let (Some(a), Some(b)) = (lone_name(std::slice::from_ref(a)), lone_name(std::slice::from_ref(b)))
                && pair[0].len() <= 4
                && matches!(pair[0][pair[0].len().saturating_sub(3)].kind, Kind::Number(_))
                && [rises, also].iter().all(|it| matches!(it.sign(), "<" | "<="))
            {
                let readings = [format!("... < {a} and {b} < ..."), format!("... < {a} < ... and ... < {b} < ...")];
                return Err(ambiguity(a.span.to(b.span), "this list", &readings, "write a range for each"));
            }
        }
        let (mut all, mut waiting): (Option<Expr>, Vec<&[Item]>) = (None, Vec::new());
        for (index, part) in parts.iter().enumerate() {
            if !states_something(part) && index + 1 < parts.len() {
                waiting.push(part);
                continue;
            }
            // In `a, b > 0` the relation is of each.
            let relation =
                part.iter().position(|item| item.comparison().is_some() || item.sign() == "in").unwrap_or(part.len());
            for written in waiting.drain(..).map(|subject| [subject, &part[relation..]].concat()).chain([part.to_vec()])
            {
                let next = self.whole(&written, Reader::implication)?;
                all = Some(match all {
                    Some(so_far) => joined(Operator::And, so_far, next)?,
                    None => next,
                });
            }
        }
        all.ok_or_else(|| self.missing())
    }

    fn implication(&mut self, items: &mut &[Item]) -> Read<Expr> {
        let left = self.connected(items, "or", Operator::Or, |reader, items| {
            reader.connected(items, "and", Operator::And, Reader::negation)
        })?;
        match eat(items, &["=>", "<=>"]) {
            Some(arrow) => {
                let right = self.limited(arrow.span, 6, |reader| reader.implication(items))?;
                joined(if arrow.sign() == "=>" { Operator::Implies } else { Operator::Iff }, left, right)
            }
            None => Ok(left),
        }
    }

    fn connected(
        &mut self,
        items: &mut &[Item],
        sign: &str,
        operator: Operator,
        operand: fn(&mut Self, &mut &[Item]) -> Read<Expr>,
    ) -> Read<Expr> {
        let mut left = operand(self, items)?;
        while eat(items, &[sign]).is_some() {
            left = joined(operator, left, operand(self, items)?)?;
        }
        Ok(left)
    }

    fn negation(&mut self, items: &mut &[Item]) -> Read<Expr> {
        if let Some(not) = eat(items, &["not"]) {
            let operand = self.limited(not.span, 6, |reader| reader.negation(items))?;
            return Ok(Expr { span: not.span.to(operand.span), kind: ExprKind::Not(operand.into()) });
        }
        if let Some(quantifier) = eat(items, &["forall", "exists"]) {
            let (range, body) = match quantifier.below.as_deref() {
                Some(below) => (below, std::mem::take(items)),
                None => self.quantifier_parts(std::mem::take(items), false, true),
            };
            return self.quantified(quantifier, range, body);
        }
        let mut sides = vec![self.sum(items)?];
        if eat(items, &["in"]).is_some() {
            let (set, rest) = items.split_at(split(items, &["and", "or", "=>", "<=>"])[0].len());
            *items = rest;
            let member = sides.remove(0);
            let trivial = Expr::related(member.clone(), Relation::Equal, member.clone());
            return Ok(self.membership(member, set)?.unwrap_or(trivial));
        }
        let mut relations = Vec::new();
        while let Some(relation) = items.first().and_then(Item::comparison) {
            *items = &items[1..];
            relations.push(relation);
            sides.push(self.sum(items)?);
        }
        if relations.is_empty() {
            return Ok(sides.remove(0));
        }
        let mut sides = self.sides(sides, &relations)?;
        let (first, span) = (sides.remove(0), sides[sides.len() - 1].span);
        Ok(Expr {
            span: first.span.to(span),
            kind: ExprKind::Compare(first.into(), relations.into_iter().zip(sides).collect()),
        })
    }

    /// The sides of relations are numbers, or else whole distributions or functions that are said to be equal.
    pub(super) fn sides(&mut self, sides: Vec<Expr>, relations: &[Relation]) -> Read<Vec<Expr>> {
        if relations.contains(&Relation::Dominated) {
            return Ok(sides);
        }
        let applied =
            self.scoped(|reader| sides.iter().map(|side| reader.pointwise(side.clone())).collect::<Read<Vec<_>>>());
        let only_equates = relations.iter().all(|relation| matches!(relation, Relation::Equal | Relation::NotEqual));
        match applied {
            Err(failure) if only_equates && failure.needs_point.is_some() => {
                let sorts: Vec<_> = sides.iter().map(|side| self.sort(side).ok()).collect();
                let alike = sorts
                    .iter()
                    .all(|sort| sort.as_ref().is_some_and(|it| !matches!(it, Sort::Callable(_))) && *sort == sorts[0]);
                if alike { Ok(sides) } else { Err(failure) }
            }
            other => other,
        }
    }

    /// The range after a quantifier, and its body. With `takes_declared`, `t > 0` is a range even if `t` is declared.
    pub(super) fn quantifier_parts<'i>(
        &self,
        items: &'i [Item],
        takes_declared: bool,
        needs_body: bool,
    ) -> (&'i [Item], &'i [Item]) {
        let reach = items.iter().position(is_quantifier).unwrap_or(items.len());
        let is_typed = |at: usize| at == 1 && split(&items[2..], &[",", ":"])[0].iter().any(|item| item.sign() == "->");
        if let Some(colon) = (0..reach).find(|at| items[*at].sign() == ":" && !is_typed(*at)) {
            return (&items[..colon], &items[colon + 1..]);
        }
        let mut end = 0;
        for (index, part) in split(&items[..reach], &[",", "."]).into_iter().enumerate() {
            let start = if index == 0 { 0 } else { end + 1 };
            let is_last = start + part.len() == reach;
            let parts_operands =
                |at: usize| part[at - 1].ends_operand() && (part[at].starts_factor() || part[at].sign() == "not");
            let spaced = |least| (1..part.len()).find(|at| part[*at].before.gap >= least && parts_operands(*at));
            let before_bracket = (index == 0 && part.get(1).and_then(Item::bracketed).is_some()).then_some(1);
            let cut = spaced(Gap::Thin).or_else(|| spaced(Gap::Blank).or(before_bracket).filter(|_| is_last));
            let cut = cut.filter(|at| states_something(&part[*at..]) || reach < items.len());
            let range = &part[..cut.unwrap_or(part.len())];
            // After a comma the formula itself may start, so a declared name is a variable only if it stands apart.
            let stands_apart = cut.is_none_or(|at| part[at].before.gap == Gap::Wide);
            let is_range = pattern(range).is_some_and(|names| stands_apart || !self.knows(&names[0].text))
                || range.get(1).is_some_and(|sign| sign.sign() == "in" || (sign.sign() == "<<" && !is_last))
                || bounded(range)
                    .is_some_and(|it| (takes_declared && stands_apart) || !self.knows(&it.names()[0].text));
            let leaves_no_body = is_last && reach == items.len() && cut.is_none() && needs_body;
            if index > 0 && (!is_range || leaves_no_body) {
                return (&items[..end], &items[start..]);
            }
            end = start + range.len();
            if cut.is_some() {
                break;
            }
        }
        (&items[..end], &items[end..])
    }

    fn quantified(&mut self, quantifier: &Item, range: &[Item], written: &[Item]) -> Read<Expr> {
        let binder = if quantifier.sign() == "forall" { Binder::Forall } else { Binder::Exists };
        if written.is_empty() {
            return Err(failure(quantifier.span, "this quantifier has no formula after it", "end its range with `:`"));
        }
        let reach = written.iter().position(is_quantifier).unwrap_or(written.len());
        let parts = split(&written[..reach], &[","]);
        if binder == Binder::Forall
            && parts.len() > 1
            && states_something(parts[0])
            && quantifier.span.start < written[0].span.start
        {
            let hint = r"write `\implies` if the first is a condition, or `\land` if both are claimed";
            return Err(refusal(
                span_of(written, self.place),
                crate::ambiguous(self.place, "a comma after a quantifier", &["A => B".into(), "A and B".into()])
                    .message,
                hint,
            ));
        }
        let body = |reader: &mut Self| Ok((reader.formula(written)?, 0));
        let clauses = self.clauses(without_punctuation(range), None)?;
        Ok(self.open(&clauses, Ranging { binder, body: &body, written })?.finish(quantifier.span))
    }
}
