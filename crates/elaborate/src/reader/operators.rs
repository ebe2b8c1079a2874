//! Sums, products and extremes, and how far each reaches.

use pacproof_formula::syntax::{Binder, Expr, Name};

use super::arithmetic::{additive, joined, starts_factor};
use super::clauses::{Clause, mentions_any};
use super::failure::{Read, ambiguity, failure, refusal, unexpected};
use super::ranges::Ranging;
use super::scope::Reader;
use crate::maths::item::{Item, eat, split};
use crate::maths::shapes::take_enclosed;

impl Reader {
    pub(super) fn big_operator(&mut self, operator: &Item, items: &mut &[Item]) -> Read<Expr> {
        let binder = Binder::from_keyword(operator.sign())
            .filter(|it| !matches!(it, Binder::Forall | Binder::Exists));
        let binder = binder.ok_or_else(|| unexpected(operator))?;
        let is_extreme = !matches!(binder, Binder::Sum | Binder::Product);
        let Some(below) = operator.below.as_deref() else {
            return match take_enclosed(items) {
                Some(group) if is_extreme => self.extreme_of_set(binder, operator, group),
                None if binder == Binder::Inf && !starts_factor(items) => {
                    self.infinity(operator.span)
                }
                _ => Err(refusal(
                    operator.span,
                    format!(r"`\{}` names no variable", operator.sign()),
                    r"give it a subscript, such as `h \in H`",
                )),
            };
        };
        let clauses = self.clauses(below, operator.above.as_deref())?;
        let names: Vec<Name> = clauses.iter().flat_map(Clause::names).cloned().collect();
        let (written, outside) = (*items, self.locals.len());
        let read = |reader: &mut Self, reaches_on: bool| {
            let body = |reader: &mut Self| {
                let mut rest = written;
                let first = reader.product(&mut rest)?;
                let first = (reader.as_number(first)?, rest.len());
                if reaches_on {
                    reader.later_terms(first, rest, &names, outside)
                } else {
                    Ok(first)
                }
            };
            reader.open(
                &clauses,
                Ranging {
                    binder,
                    body: &body,
                    written,
                },
            )
        };
        let ranged = read(self, is_extreme)?;
        if is_extreme
            && let Some(name) = names.iter().find(|name| self.knows(&name.text))
            && mentions_any(&written[..written.len() - ranged.left], &names)
            && written[..written.len() - ranged.left]
                .iter()
                .any(|item| matches!(item.sign(), "+" | "-"))
            && let Ok((_, near)) = self.trial(|reader| read(reader, false))
            && near.left > ranged.left
        {
            let mut rest = &written[written.len() - near.left..written.len() - ranged.left];
            let mut near = near.finish(operator.span);
            while let Some(sign) = eat(&mut rest, &["+", "-"]) {
                near = joined(additive(sign), near, self.product(&mut rest)?)?;
            }
            let what = format!(
                r"as `{name}` also has a meaning outside, how far `\{}` reaches",
                operator.sign()
            );
            return Err(ambiguity(
                operator.span.to(near.span),
                &what,
                &[near, ranged.finish(operator.span)],
                "add brackets, or rename the variable",
            ));
        }
        let body = &written[..written.len() - ranged.left];
        let rebinds = |item: &Item| {
            item.below
                .as_deref()
                .is_some_and(|below| mentions_any(&below[..below.len().min(1)], &names))
        };
        let later = body
            .iter()
            .skip(1)
            .position(|item| Binder::from_keyword(item.sign()).is_some())
            .map(|at| &body[at + 1..]);
        // A sum is the same either way.
        if let Some(later) = later.filter(|_| binder != Binder::Sum && body[0].sign().is_empty())
            && (rebinds(&later[0]) || !mentions_any(later, &names))
            && !body[..body.len() - later.len()]
                .iter()
                .any(|item| matches!(item.sign(), "+" | "-"))
        {
            let what = format!(r"how far this `\{}` reaches", operator.sign());
            let readings = ["up to the next operator", "over the next operator too"];
            return Err(ambiguity(
                operator.span.to(later[0].span),
                &what,
                &readings,
                "add brackets",
            ));
        }
        *items = &written[written.len() - ranged.left..];
        Ok(ranged.finish(operator.span))
    }

    /// Takes in the terms up to the last one in which a variable of the extreme is free.
    pub(super) fn later_terms(
        &mut self,
        first: (Expr, usize),
        mut rest: &[Item],
        names: &[Name],
        outside: usize,
    ) -> Read<(Expr, usize)> {
        let (mut sum, mut reached) = (first.0.clone(), first);
        let to_relation = |rest: &[Item]| {
            rest.iter()
                .position(|item| item.is_relation() || matches!(item.sign(), "," | "and" | "or"))
        };
        while mentions_any(&rest[..to_relation(rest).unwrap_or(rest.len())], names)
            && let Some(sign) = eat(&mut rest, &["+", "-"])
        {
            let term = self.product(&mut rest)?;
            let term = self.as_number(term)?;
            let is_free = self.depends_on(&term, outside..self.locals.len())?;
            sum = joined(additive(sign), sum, term)?;
            if is_free {
                reached = (sum.clone(), rest.len());
            }
        }
        Ok(reached)
    }

    /// `\min\{a, b\}`, or `\sup\{f(x) : x > 0\}`.
    fn extreme_of_set(&mut self, binder: Binder, operator: &Item, group: &Item) -> Read<Expr> {
        let span = operator.span.to(group.span);
        let inside = group.bracketed().ok_or_else(|| unexpected(group))?;
        let value = match inside
            .iter()
            .position(|item| matches!(item.sign(), ":" | "|"))
        {
            Some(at) => {
                let (member, range) = (&inside[..at], &inside[at + 1..]);
                // In `\sup\{p \in [0, 1] : ...\}` the range comes first, and the variable is the value.
                let (written, range) = match member {
                    [_, sign, ..] if sign.sign() == "in" => (&member[..1], inside),
                    _ => (member, range),
                };
                let body = |reader: &mut Self| Ok((reader.number(written)?, 0));
                self.open(
                    &self.clauses(range, None)?,
                    Ranging {
                        binder,
                        body: &body,
                        written,
                    },
                )?
                .finish(span)
            }
            None => {
                let parts = split(inside, &[",", ";"]);
                if parts.len() < 2 {
                    let message = format!(
                        r"`\{}` has neither a variable nor several values",
                        operator.sign()
                    );
                    return Err(failure(
                        span,
                        message,
                        r"write `\max_{h} f(h)` or `\max\{a, b\}`",
                    ));
                }
                self.of_numbers(
                    if matches!(binder, Binder::Max | Binder::Sup) {
                        "max"
                    } else {
                        "min"
                    },
                    &parts,
                    span,
                )?
            }
        };
        self.with_scripts(value, group)
    }

    /// `mean` and `normalize`, as reports print them.
    pub(super) fn enclosing_operator(
        &mut self,
        binder: Binder,
        operator: &Item,
        items: &mut &[Item],
    ) -> Read<Expr> {
        let (Some(below), Some(group)) = (
            operator.below.as_deref(),
            take_enclosed(items).filter(|it| !it.has_scripts()),
        ) else {
            let word = binder.keyword();
            return Err(failure(
                operator.span,
                format!("`{word}` needs a range and a bracket"),
                format!(r"write `\mathrm{{{word}}}_{{x \in S}}[...]`"),
            ));
        };
        let written = std::slice::from_ref(group);
        let body = |reader: &mut Self| Ok((reader.number(written)?, 0));
        let value = self
            .open(
                &self.clauses(below, None)?,
                Ranging {
                    binder,
                    body: &body,
                    written,
                },
            )?
            .finish(operator.span);
        self.with_arguments(value, items)
    }
}
