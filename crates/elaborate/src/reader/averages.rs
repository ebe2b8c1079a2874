//! Expectations, variances and probabilities, and how far each reaches.

use std::fmt::{self, Display, Formatter};

use pacproof_formula::Span;
use pacproof_formula::syntax::{Binder, Binding, Expr, ExprKind, Range};

use super::choices::Reach;
use super::failure::{Failure, Read, failure, refusal};
use super::measures::Measure;
use super::names::pattern;
use super::scope::Reader;
use super::sorts::Sort;
use super::trees::{bound, point_of, times};
use crate::maths::item::{Item, Kind, split, split_once, unwrapped};
use crate::maths::shapes::take_enclosed;
use crate::maths::spelling::unstyled;

/// An average that is read up to its end.
#[derive(Clone)]
pub(super) struct Averaged {
    pub binder: Binder,
    /// Each with its mass, where that is a defined function and so the binding is over a whole space.
    pub levels: Vec<(Binding, Option<Expr>)>,
    pub body: Expr,
    /// How many items are left after it.
    pub left: usize,
}

/// Reads the body, and says how many items are left after it.
pub(super) type ReadBody<'a> = &'a dyn Fn(&mut Reader) -> Read<(Expr, usize)>;

/// Reads what stands inside the measure that is being bound.
pub(super) type Inner<'a> = &'a dyn Fn(&mut Reader) -> Read<Averaged>;

/// What an average needs at every level.
#[derive(Clone, Copy)]
pub(super) struct Averaging<'a> {
    pub binder: Binder,
    pub body: ReadBody<'a>,
    /// All that the body could take in.
    pub written: &'a [Item],
    pub span: Span,
}

impl Display for Averaged {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bindings = self
            .levels
            .iter()
            .map(|(binding, _)| binding.clone())
            .collect();
        bound(self.binder, bindings, self.body.clone(), Span::default()).fmt(f)
    }
}

impl Averaged {
    pub(super) fn within(mut self, binding: Binding, mass: Option<Expr>) -> Self {
        self.levels.insert(0, (binding, mass));
        self
    }
}

impl Reader {
    /// The average that a symbol stands for, unless a declared name hides it.
    pub(super) fn averaging(&self, item: &Item) -> Option<Binder> {
        let symbol = item.symbol().filter(|_| item.primes == 0)?;
        let binder = match unstyled(symbol) {
            "E" if !symbol.starts_with(r"\mathcal") => Binder::Expectation,
            "P" if !symbol.starts_with(r"\mathcal") => Binder::Probability,
            "Pr" | "Prob" => Binder::Probability,
            "Var" | "var" => Binder::Variance,
            "V" if symbol == r"\mathbb{V}" => Binder::Variance,
            "mean" => Binder::Mean,
            "normalize" => Binder::Normalize,
            _ => return None,
        };
        let draws = item
            .below
            .iter()
            .flatten()
            .any(|part| part.sign() == "~" || part.before.tied);
        // A paper's averages have all been given their variables.
        let is_built_in = self.guesses.is_none() || binder == Binder::Normalize;
        (draws || (is_built_in && self.resolve(item).is_none())).then_some(binder)
    }

    pub(super) fn average(
        &mut self,
        binder: Binder,
        operator: &Item,
        items: &mut &[Item],
    ) -> Read<Expr> {
        if matches!(binder, Binder::Mean | Binder::Normalize) {
            return self.enclosing_operator(binder, operator, items);
        }
        let starts_product = items
            .first()
            .is_some_and(|next| next.starts_factor() || next.sign() == "-");
        let value = match take_enclosed(items) {
            Some(group) => self.average_of_group(binder, operator, group)?,
            None if starts_product && binder != Binder::Probability => {
                self.average_of_product(binder, operator, items)?
            }
            None => {
                let name = operator.symbol().unwrap_or_default();
                let hint = format!(
                    "put what it is of in brackets; if `{name}` is a name of yours, declare it under `let`"
                );
                return Err(failure(
                    operator.span,
                    format!("`{name}` has nothing to act on"),
                    hint,
                ));
            }
        };
        match operator.above.as_deref() {
            above @ (Some(
                [
                    Item {
                        kind: Kind::Number(_),
                        ..
                    },
                ],
            )
            | None) => self.raised(value, above, operator.span),
            Some(_) => {
                let hint = r"name the distribution below, as in `\mathbb{E}_{S \sim D^m}`";
                Err(refusal(operator.span, "this superscript is not read", hint))
            }
        }
    }

    fn average_of_group(&mut self, binder: Binder, operator: &Item, group: &Item) -> Read<Expr> {
        let (written, span) = (std::slice::from_ref(group), operator.span.to(group.span));
        let body = |reader: &mut Self| {
            let body = match binder {
                Binder::Probability => reader.event(unwrapped(written))?,
                _ => reader.enclosed(group)?,
            };
            Ok((reader.averaged_value(binder, body)?, 0))
        };
        let (value, _) = self.by_subscript(
            operator,
            Averaging {
                binder,
                body: &body,
                written,
                span: operator.span,
            },
        )?;
        let value = Expr {
            span,
            ..self.with_scripts(value, group)?
        };
        let is_square = matches!(group.kind, Kind::Group('[', ..))
            && operator.below.is_none()
            && group.below.is_none();
        if !group.has_scripts() || is_square || binder == Binder::Probability {
            return Ok(value);
        }
        let readings = [
            value,
            self.average_of_product(binder, operator, &mut { written })?,
        ];
        self.choose(
            Reach::Power,
            span,
            "what this power is of",
            readings,
            r"write `(\mathbb{E}[X])^2` or `\mathbb{E}[X^2]`",
        )
    }

    fn average_of_product(
        &mut self,
        binder: Binder,
        operator: &Item,
        items: &mut &[Item],
    ) -> Read<Expr> {
        let written = *items;
        let body = |reader: &mut Self| {
            let mut rest = written;
            let body = reader.product(&mut rest)?;
            Ok((reader.averaged_value(binder, body)?, rest.len()))
        };
        let (value, left) = self.by_subscript(
            operator,
            Averaging {
                binder,
                body: &body,
                written,
                span: operator.span,
            },
        )?;
        *items = &written[written.len() - left..];
        Ok(value)
    }

    /// The average over what the operator's subscript names, and how many items are left after it.
    fn by_subscript(&mut self, operator: &Item, averaging: Averaging<'_>) -> Read<(Expr, usize)> {
        let averaged = match operator.below.as_deref() {
            Some(below) => self
                .measures(below)
                .and_then(|measures| self.over(&measures, averaging))?,
            None => self.without_subscript(averaging)?,
        };
        let left = averaged.left;
        Ok((self.assemble(averaged, operator.span)?, left))
    }

    /// An event, which may be written as a set: `\{h : f(h) > 0\}`.
    fn event(&mut self, inside: &[Item]) -> Read<Expr> {
        let set = split_once(unwrapped(inside), ":")
            .and_then(|(member, condition)| Some((pattern(split(member, &["in"])[0])?, condition)));
        match set {
            Some((names, condition))
                if self
                    .averages
                    .last()
                    .is_some_and(|it| it.point == point_of(&names)) =>
            {
                self.formula(condition)
            }
            // The average then tries this name for its point.
            Some((names, _)) => {
                let unknown = names.iter().map(|name| name.text.clone()).collect();
                Err(Box::new(Failure {
                    unknown,
                    ..*failure(
                        names[0].span,
                        "this set is not of the average's points",
                        "write the event alone",
                    )
                }))
            }
            None => self.formula(inside),
        }
    }

    pub(super) fn averaged_value(&mut self, binder: Binder, body: Expr) -> Read<Expr> {
        if binder == Binder::Probability {
            return Ok(body);
        }
        // The average of a conditional distribution is a marginal.
        let is_marginal = binder == Binder::Expectation && matches!(body.kind, ExprKind::Call(..));
        match self.scoped(|reader| reader.as_number(body.clone())) {
            Err(_) if is_marginal && self.is_conditional_law(&body) => Ok(body),
            other => other,
        }
    }

    fn is_conditional_law(&mut self, body: &Expr) -> bool {
        let innermost = self.locals.len().saturating_sub(1)..self.locals.len();
        matches!(self.sort(body), Ok(Sort::Distribution(_)))
            && self.depends_on(body, innermost).unwrap_or(false)
    }

    /// `\mu[f]` or `Q(f > t)`.
    pub(super) fn average_under(
        &mut self,
        binder: Binder,
        law: &Expr,
        inside: &[Item],
        span: Span,
    ) -> Read<Expr> {
        let body = |reader: &mut Self| {
            Ok((
                if binder == Binder::Probability {
                    reader.event(inside)?
                } else {
                    reader.number(inside)?
                },
                0,
            ))
        };
        let averaged = self.over(
            &[Measure::Known(None, law.clone())],
            Averaging {
                binder,
                body: &body,
                written: inside,
                span,
            },
        )?;
        Ok(Expr {
            span,
            ..self.assemble(averaged, span)?
        })
    }

    pub(super) fn angle_average(&mut self, group: &Item, inside: &[Item]) -> Read<Expr> {
        let measures = self.measures(group.below.as_deref().unwrap_or_default())?;
        let body = |reader: &mut Self| Ok((reader.number(inside)?, 0));
        let averaging = Averaging {
            binder: Binder::Expectation,
            body: &body,
            written: inside,
            span: group.span,
        };
        let value = self
            .over(&measures, averaging)
            .and_then(|averaged| self.assemble(averaged, group.span))?;
        self.raised(value, group.above.as_deref(), group.span)
    }

    pub(super) fn assemble(&mut self, averaged: Averaged, span: Span) -> Read<Expr> {
        let Averaged {
            binder,
            levels,
            mut body,
            ..
        } = averaged;
        if levels.is_empty() {
            return Ok(body);
        }
        if levels.iter().all(|(_, mass)| mass.is_none()) {
            return Ok(bound(
                binder,
                levels.into_iter().map(|(binding, _)| binding).collect(),
                body,
                span,
            ));
        }
        match binder {
            Binder::Variance => {
                return Err(refusal(
                    span,
                    "a variance needs a declared distribution",
                    "write it with expectations",
                ));
            }
            Binder::Probability => body = self.built_in("ind", vec![body], span)?,
            _ => {}
        }
        Ok(levels
            .into_iter()
            .rev()
            .fold(body, |body, (binding, mass)| match (mass, &binding.range) {
                (Some(mass), _) => bound(Binder::Sum, vec![binding], times(mass, body), span),
                (None, Range::In(_)) => bound(Binder::Sum, vec![binding], body, span),
                (None, _) => bound(Binder::Expectation, vec![binding], body, span),
            }))
    }
}
