//! Relations and connectives.

use pacproof_formula::syntax::{Binder, Expr, ExprKind, Operator, Relation};

use super::arithmetic::joined;
use super::clauses::{Clause, mentions_any};
use super::failure::{Read, ambiguity};
use super::names::lone_name;
use super::quantifiers::states_something;
use super::scope::Reader;
use super::sorts::Sort;
use crate::maths::item::{Item, Kind, eat, span_of, split, split_once, without_punctuation};

impl Reader {
    pub(crate) fn formula(&mut self, items: &[Item]) -> Read<Expr> {
        let formula = self.limited(span_of(items, self.place), 6, |reader| reader.listed(items))?;
        self.expect(&formula, &Sort::Truth).map(|()| formula)
    }

    /// A hypothesis about a function, such as `f \ge 0`, is about each of its values.
    pub(crate) fn hypothesis(&mut self, items: &[Item]) -> Read<Expr> {
        let is_positive = items
            .iter()
            .all(|item| !matches!(item.sign(), "!=" | "not" | "or") && item.arrow().is_none());
        let failure = match self.scoped(|reader| reader.formula(items)) {
            Err(failure) if !failure.is_final && is_positive => failure,
            settled => return settled,
        };
        let (Some(sort), span) = (failure.needs_point.clone(), failure.diagnostic.span) else {
            return Err(failure);
        };
        let body = |reader: &mut Self| reader.hypothesis(items);
        self.limited(span, 40, |reader| {
            reader.over_points(Binder::Forall, &sort, (items, span), body)
        })
        .map_err(|_| failure)
    }

    /// Formulas with commas between them, and perhaps a quantifier after them.
    fn listed(&mut self, items: &[Item]) -> Read<Expr> {
        if let Some(at) = items
            .iter()
            .rposition(|item| item.sign() == "forall")
            .filter(|at| *at > 0)
            && (items[at - 1].ends_operand() || items[at - 1].sign() == ",")
            && states_something(&items[..at])
            && self
                .quantifier_parts(&items[at + 1..], true, false)
                .1
                .is_empty()
            && !items[0].is_quantifier()
        {
            let (first, _) = split_once(&items[..at], "<=>").unwrap_or_default();
            let names = Vec::from_iter(
                self.clauses(without_punctuation(&items[at + 1..]), None)?
                    .iter()
                    .flat_map(Clause::names)
                    .cloned(),
            );
            if !first.is_empty() && !mentions_any(first, &names) {
                let readings = ["A <=> forall(B)", "forall(A <=> B)"];
                return Err(ambiguity(
                    items[at].span,
                    "how far this quantifier reaches",
                    &readings,
                    "add brackets",
                ));
            }
            return self.quantified(
                &items[at],
                &items[at + 1..],
                without_punctuation(&items[..at]),
            );
        }
        let reach = items
            .iter()
            .position(Item::is_quantifier)
            .unwrap_or(items.len());
        let mut parts = split(&items[..reach], &[","]);
        let last = parts.pop().map_or(0, <[Item]>::len);
        parts.push(&items[reach - last..]);
        refuse_unclear_commas(&items[..reach], &parts)?;
        let (mut all, mut waiting): (Option<Expr>, Vec<&[Item]>) = (None, Vec::new());
        for (index, part) in parts.iter().enumerate() {
            if !states_something(part) && index + 1 < parts.len() {
                waiting.push(part);
                continue;
            }
            // In `a, b > 0` the relation is of each.
            let relation = part
                .iter()
                .position(|item| item.comparison().is_some() || item.sign() == "in")
                .unwrap_or(part.len());
            for written in waiting
                .drain(..)
                .map(|subject| [subject, &part[relation..]].concat())
                .chain([part.to_vec()])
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
                if let Some(next) = items
                    .iter()
                    .take_while(|item| !item.is_quantifier())
                    .find(|item| item.arrow().is_some())
                {
                    let readings = [
                        "each arrow joins its neighbours",
                        "the first joins all that follows",
                    ];
                    return Err(ambiguity(
                        next.span,
                        "this row of arrows",
                        &readings,
                        "add brackets, or write it as a `chain`",
                    ));
                }
                let right = self.limited(arrow.span, 6, |reader| reader.implication(items))?;
                joined(
                    if arrow.sign() == "=>" {
                        Operator::Implies
                    } else {
                        Operator::Iff
                    },
                    left,
                    right,
                )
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
            return Ok(Expr {
                span: not.span.to(operand.span),
                kind: ExprKind::Not(operand.into()),
            });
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
        let only_equates = relations
            .iter()
            .all(|relation| matches!(relation, Relation::Equal | Relation::NotEqual));
        if only_equates && self.guesses.is_some() && self.are_alike_points(&sides)? {
            return Ok(sides);
        }
        let applied = self.scoped(|reader| {
            sides
                .iter()
                .map(|side| reader.pointwise(side.clone()))
                .collect::<Read<Vec<_>>>()
        });
        match applied {
            Err(failure) if only_equates && failure.needs_point.is_some() => {
                let sorts: Vec<_> = sides.iter().map(|side| self.sort(side).ok()).collect();
                let alike = sorts.iter().all(|sort| {
                    sort.as_ref()
                        .is_some_and(|it| !matches!(it, Sort::Callable(_)))
                        && *sort == sorts[0]
                });
                if alike { Ok(sides) } else { Err(failure) }
            }
            other => other,
        }
    }
}

/// `parts` are the pieces of a list, and `items` all of it up to any quantifier.
fn refuse_unclear_commas(items: &[Item], parts: &[&[Item]]) -> Read<()> {
    if let Some(arrow) = items
        .iter()
        .find(|item| item.arrow().is_some() || item.sign() == "or")
        .filter(|_| parts.len() > 1)
    {
        let readings = [
            format!("(A and B) {} C", arrow.sign()),
            format!("A and (B {} C)", arrow.sign()),
        ];
        return Err(ambiguity(
            arrow.span,
            "a comma beside this",
            &readings,
            "add brackets",
        ));
    }
    // As in `0 < a, b < 1`.
    for pair in parts.windows(2) {
        if let ([.., rises, a], [b, also, ..]) = (pair[0], pair[1])
            && let (Some(a), Some(b)) = (
                lone_name(std::slice::from_ref(a)),
                lone_name(std::slice::from_ref(b)),
            )
            && pair[0].len() <= 4
            && matches!(
                pair[0][pair[0].len().saturating_sub(3)].kind,
                Kind::Number(_)
            )
            && [rises, also]
                .iter()
                .all(|it| matches!(it.sign(), "<" | "<="))
        {
            let readings = [
                format!("... < {a} and {b} < ..."),
                format!("... < {a} < ... and ... < {b} < ..."),
            ];
            return Err(ambiguity(
                a.span.to(b.span),
                "this list",
                &readings,
                "write a range for each",
            ));
        }
    }
    Ok(())
}
