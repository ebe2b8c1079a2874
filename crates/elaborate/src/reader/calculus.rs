//! Integrals between two ends, derivatives and limits.

use std::slice::from_ref;

use pacproof_formula::syntax::{Binder, Binding, Expr, ExprKind, Name, Range, Relation, Type};

use super::choices::Reach;
use super::failure::{Read, refusal, unexpected};
use super::guesses::Origin;
use super::names::lone_name;
use super::scope::{Global, Reader, Use};
use super::sorts::Sort;
use super::trees::{binding, bound, call_in, free_names, holds, name_in, named};
use crate::maths::item::{Item, split_once};
use crate::maths::shapes::take_enclosed;
use crate::usage::{Mark, Presumption};

/// Whether it is `inf` or `-inf`, and which.
fn infinity(end: &Expr) -> Option<bool> {
    match &end.kind {
        ExprKind::Negate(size) => infinity(size).map(|is_positive| !is_positive),
        _ => (name_in(end) == Some("inf")).then_some(true),
    }
}

impl Reader {
    pub(super) fn calculus(&mut self, operator: &Item, items: &mut &[Item]) -> Read<Expr> {
        let below = operator.below.as_deref().unwrap_or_default();
        let (variable, point) = split_once(below, "=").unwrap_or((below, below));
        let variable = lone_name(variable).ok_or_else(|| unexpected(operator))?;
        match operator.sign() {
            "integral" => self.integral_between(operator, (&variable, point), items),
            "lim" => self.limit(operator, (&variable, point), items),
            _ => self.derivative(operator, (&variable, point), items),
        }
    }

    /// Reads with the variable bound, which takes every real value near its own.
    fn varying(
        &mut self,
        (variable, range): (&Name, &Range),
        body: impl FnOnce(&mut Self) -> Read<Expr>,
    ) -> Read<Expr> {
        let hidden = self.local(&variable.text);
        self.scoped(|reader| {
            let sort = reader.sort_of_range(range)?;
            reader.bind(from_ref(variable), &sort, false)?;
            let body = body(reader)?;
            let body = reader.as_number(body)?;
            let is_outer = |used: &Use| match used {
                Use::Global(name) => *name == variable.text,
                Use::Local(index) => Some(*index) == hidden,
                Use::Reading(_) => false,
            };
            if reader.uses_of(&body)?.iter().any(is_outer) {
                return Err(refusal(
                    body.span,
                    format!("a name here is defined with another `{variable}`"),
                    format!("define it as a function of `{variable}`"),
                ));
            }
            reader.refuse_sequences_at(variable, &body)?;
            reader.presume_constants(variable, &body);
            Ok(body)
        })
    }

    /// A paper's sequences have no value between two indices.
    pub(super) fn refuse_sequences_at(&self, variable: &Name, body: &Expr) -> Read<()> {
        let is_sequence = |name: &str| {
            matches!(
                self.globals.get(name),
                Some(Global::Guessed(Sort::Table(..)))
            )
        };
        let is_at_it = |arguments: &[Expr]| {
            let mut names = arguments.iter().flat_map(free_names);
            names.any(|it| it == variable.text)
        };
        if holds(body, &mut |part| {
            call_in(part).is_some_and(|(name, all)| is_sequence(name) && is_at_it(all))
        }) {
            return Err(refusal(
                body.span,
                format!(
                    "a sequence or a function of several values at the real `{variable}` is not read"
                ),
                "say what it stands for with `% pacproof: define`",
            ));
        }
        Ok(())
    }

    /// A paper may hide that a name depends on the variable.
    fn presume_constants(&mut self, variable: &Name, body: &Expr) {
        let (usage, free) = (self.usage(), free_names(body));
        let Some(guesses) = &mut self.guesses else {
            return;
        };
        for guessed in guesses.names.iter().filter(|it| free.contains(&it.name)) {
            let (name, letter) = &guessed.written;
            let is_given = usage.is_count(name)
                || (usage.stated(name, letter)).is_some_and(|it| it.has(Mark::Fixed));
            let sort = self.solver.resolve(&guessed.sort);
            let is_value = guessed.origin == Origin::Written
                && !sort.takes_arguments()
                && !matches!(sort, Sort::Space(_));
            let label = name.strip_prefix(letter).unwrap_or(name);
            let mut labels = label.split(|it: char| !it.is_alphanumeric());
            let is_labelled = labels.any(|it| it == variable.text);
            if is_labelled || (is_value && !is_given && *name != variable.text) {
                guesses.presumptions.push(Presumption {
                    span: guessed.span,
                    text: format!("`{name}` does not depend on `{variable}`"),
                    name: Some(name.clone()),
                });
            }
        }
    }

    fn integral_between(
        &mut self,
        operator: &Item,
        (variable, lower): (&Name, &[Item]),
        items: &mut &[Item],
    ) -> Read<Expr> {
        let upper = operator.above.as_deref().unwrap_or_default();
        let (lower, upper) = (self.number(lower)?, self.number(upper)?);
        let range = match (infinity(&lower), infinity(&upper)) {
            (Some(false), Some(true)) => Range::In(Type::Real(None)),
            _ => Range::Between(lower, upper),
        };
        let group = take_enclosed(items).ok_or_else(|| self.missing())?;
        let body = self.varying((variable, &range), |reader| reader.enclosed(group))?;
        let over = vec![binding(from_ref(variable), range)];
        Ok(bound(Binder::Integral, over, body, operator.span))
    }

    fn limit(
        &mut self,
        operator: &Item,
        (variable, point): (&Name, &[Item]),
        items: &mut &[Item],
    ) -> Read<Expr> {
        let (point, written, outside) = (self.number(point)?, *items, self.locals.len());
        let range = Range::At(point.clone());
        let body = self.varying((variable, &range), |reader| {
            let mut rest = written;
            let first = reader.product(&mut rest)?;
            let first = (reader.as_number(first)?, rest.len());
            let (body, left) = reader.later_terms(first, rest, from_ref(variable), outside)?;
            *items = &written[written.len() - left..];
            Ok(body)
        })?;
        let from = |side: Option<Relation>| {
            let own = named(&variable.text, variable.span);
            let at = Binding {
                filter: side.map(|side| Expr::related(own, side, point.clone())),
                ..binding(from_ref(variable), range.clone())
            };
            bound(Binder::Limit, vec![at], body.clone(), operator.span)
        };
        let [above, below] = [Relation::Greater, Relation::Less].map(Some);
        match operator.above.iter().flatten().next().map(Item::sign) {
            Some("+") => Ok(from(above)),
            Some(_) => Ok(from(below)),
            None if self.guesses.is_none() || infinity(&point).is_some() => Ok(from(None)),
            // A paper's variable may be meant to stay on one side.
            None => self.choose(Reach::Side, operator.span, "", [above, below].map(from), ""),
        }
    }

    fn derivative(
        &mut self,
        operator: &Item,
        (variable, point): (&Name, &[Item]),
        items: &mut &[Item],
    ) -> Read<Expr> {
        let is_at_itself = operator.below.iter().flatten().all(|it| it.sign() != "=");
        let mut point = self.value(point)?;
        if !matches!(self.sort(&point)?, Sort::Vector(_)) {
            point = self.as_number(point)?;
        }
        let is_variable = name_in(&point).is_some_and(|name| {
            name == variable.text
                && (self.local(name).is_some()
                    || !matches!(self.globals.get(name), Some(Global::Abbreviation(_))))
        });
        if is_at_itself && !is_variable {
            return Err(refusal(
                operator.span,
                format!("a derivative by `{variable}` is not read"),
                "differentiate by a variable that is a number or a vector",
            ));
        }
        let range = Range::At(point);
        let slope = |reader: &mut Self, read: fn(&mut Self, &mut &[Item]) -> Read<Expr>| {
            let (mut rest, own) = (*items, reader.locals.len());
            let mut varies = false;
            let body = reader.varying((variable, &range), |reader| {
                let body = read(reader, &mut rest)?;
                varies = reader.depends_on(&body, own..own + 1)?;
                Ok(body)
            })?;
            let at = vec![binding(from_ref(variable), range.clone())];
            let slope = bound(Binder::Derivative, at, body, operator.span);
            Read::Ok((slope, varies, rest))
        };
        let (wide, varies, rest) = slope(self, Reader::product)?;
        if !varies {
            return Err(refusal(
                wide.span,
                format!("nothing shows how this depends on `{variable}`"),
                format!("write it as a function of `{variable}`"),
            ));
        }
        let read = match slope(self, Reader::factor) {
            Ok((narrow, true, mut after)) if after.len() > rest.len() && !is_slash(after) => {
                let narrow = self.product_after(narrow, &mut after)?;
                let (span, what) = (wide.span, "how far this derivative reaches");
                self.choose(
                    Reach::Derivative,
                    span,
                    what,
                    [wide, narrow],
                    "add brackets",
                )?
            }
            _ => wide,
        };
        *items = rest;
        Ok(read)
    }

    /// The declared functions that a formula differentiates.
    pub(super) fn differentiated(&self, formula: &Expr) -> Vec<String> {
        let mut functions = Vec::new();
        holds(formula, &mut |part| {
            if let ExprKind::Bind(Binder::Derivative, _, body) = &part.kind {
                let is_function = |name: &String| {
                    matches!(
                        self.globals.get(name),
                        Some(Global::Guessed(Sort::Function(_)))
                    )
                };
                functions.extend(free_names(body).into_iter().filter(is_function));
            }
            false
        });
        functions.sort();
        functions.dedup();
        functions
    }
}

/// Whether a quotient goes on, which nobody would leave outside a derivative.
fn is_slash(after: &[Item]) -> bool {
    after.first().is_some_and(|it| it.sign() == "/")
}
