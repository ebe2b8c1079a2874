//! Single factors: numbers, brackets, fractions, and what stands after them as a script.

use pacproof_formula::Span;
use pacproof_formula::syntax::{Binder, Expr, ExprKind, Operator};

use super::failure::{Read, ambiguity, failure, refusal, unexpected};
use super::logarithms::is_logarithm;
use super::names::MAX_TUPLE;
use super::scope::Reader;
use super::sorts::Sort;
use super::trees::{literal, named, negated, over, times};
use crate::maths::item::{Gap, Item, Kind, eat, is_event, is_stars, opens_with_event, split};
use crate::maths::shapes::is_of_calculus;
use crate::maths::spelling::{letters, unstyled};

/// `d / dx`, `df / dx` or `d^2 f / dx^2`.
fn is_derivative(upper: &[Item], lower: &[Item]) -> bool {
    let opens_with_d =
        |items: &[Item]| items.first().and_then(Item::symbol).map(unstyled) == Some("d");
    opens_with_d(upper)
        && opens_with_d(lower)
        && lower.get(1).is_some_and(|next| next.symbol().is_some())
}

impl Reader {
    pub(super) fn factor(&mut self, items: &mut &[Item]) -> Read<Expr> {
        let (first, rest) = items.split_first().ok_or_else(|| self.missing())?;
        *items = rest;
        let mut factor = self.limited(first.span, 6, |reader| reader.primary(first, items))?;
        if let Some(mark) = eat(items, &["!"]) {
            let span = factor.span.to(mark.span);
            let count = self.as_number(factor)?;
            factor = self.built_in("factorial", vec![count], span)?;
        }
        Ok(factor)
    }

    fn primary(&mut self, first: &Item, items: &mut &[Item]) -> Read<Expr> {
        let span = first.span;
        let base = match &first.kind {
            Kind::Symbol(_) => return self.symbol(first, items),
            Kind::Operator(_) if is_logarithm(first) => return self.logarithm(first, items),
            Kind::Operator("int" | "iint") => return self.integral(first, items),
            Kind::Operator(_) if is_of_calculus(first) => return self.calculus(first, items),
            Kind::Operator(_) => return self.big_operator(first, items),
            Kind::Number(_)
                if first.is_number("1") && (first.below.is_some() || opens_with_event(items)) =>
            {
                return self.indicator(first, items);
            }
            Kind::Number(digits) => {
                self.doubt_exponent(first, digits, items);
                self.doubt_mixed_number(first, digits, items);
                literal(digits, span)
            }
            Kind::Foreign(_) if first.is_foreign(r"\#") && !first.has_scripts() => {
                let space = self.factor(items)?;
                return self.built_in("card", vec![space], span);
            }
            Kind::Group('⟨', inside, _) if first.below.is_some() => {
                return self.angle_average(first, inside);
            }
            Kind::Group('‖', inside, _) if first.below.is_some() => {
                return self.indexed_norm(first, inside);
            }
            Kind::Group(..) => return self.group_with_arguments(first, items),
            Kind::Fraction(upper, lower) => match self.density(first, upper, lower, items) {
                Some(density) => return density,
                None if is_derivative(upper, lower) => {
                    return Err(refusal(
                        span,
                        "this derivative is not read",
                        r"write `\frac{d}{dx} f(x)`; for a quotient, write `d \cdot x`",
                    ));
                }
                None => Expr {
                    span,
                    ..over(self.term(upper)?, self.term(lower)?)
                },
            },
            Kind::Expansion(inside) => self.unsettled(inside)?,
            Kind::Binomial(upper, lower) => self.of_numbers("binom", &[upper, lower], span)?,
            Kind::Root(None, inside) => self.of_numbers("sqrt", &[inside], span)?,
            Kind::Root(Some(degree), inside) => self.root(degree, inside, span)?,
            _ => return Err(unexpected(first)),
        };
        self.with_scripts(base, first)
    }

    /// On the page `2e-3` is a product and a difference, whatever it is in the plain language.
    fn doubt_exponent(&mut self, number: &Item, digits: &str, after: &[Item]) {
        if let [
            e,
            sign,
            power @ Item {
                kind: Kind::Number(exponent),
                ..
            },
            ..,
        ] = after
            && let ("e", sign @ ("+" | "-")) = (e.symbol().unwrap_or_default(), sign.sign())
            && after[..3]
                .iter()
                .all(|item| item.before.gap == Gap::None && !item.has_scripts())
            && !self.knows("e")
        {
            let readings = [
                format!("{digits}e{sign}{exponent}"),
                format!("{digits} * e {sign} {exponent}"),
            ];
            self.doubt(
                number.span.to(power.span),
                "this number",
                &readings,
                r"write a power of ten as in `2 \times 10^{-3}`",
            );
        }
    }

    fn doubt_mixed_number(&mut self, number: &Item, whole: &str, after: &[Item]) {
        if let Some(Item {
            kind: Kind::Fraction(upper, lower),
            span,
            ..
        }) = after.first()
            && let ([upper], [lower]) = (&upper[..], &lower[..])
            && let (Kind::Number(upper), Kind::Number(lower)) = (&upper.kind, &lower.kind)
            && !number.has_scripts()
        {
            let readings = ['+', '*'].map(|sign| format!("{whole} {sign} {upper} / {lower}"));
            self.doubt(
                number.span.to(*span),
                "this number",
                &readings,
                r"write `+` or `\cdot` before the fraction",
            );
        }
    }

    /// An odd root of a negative number is negative, where a fractional power has no value.
    fn root(&mut self, degree: &[Item], inside: &[Item], span: Span) -> Read<Expr> {
        let (exponent, base) = (
            over(literal("1", span), self.number(degree)?),
            self.number(inside)?,
        );
        let is_odd = matches!(degree, [Item { kind: Kind::Number(digits), .. }] if digits.parse().is_ok_and(|it: u32| it % 2 == 1));
        let root = |base| Expr::binary(Operator::Power, base, exponent.clone());
        if !is_odd || matches!(base.kind, ExprKind::Number(_)) {
            return Ok(Expr { span, ..root(base) });
        }
        let part = |base: Expr| {
            self.built_in("max", vec![base, literal("0", span)], span)
                .map(root)
        };
        let (positive, negative) = (part(base.clone())?, part(negated(base, span))?);
        Ok(Expr {
            span,
            ..Expr::binary(Operator::Subtract, positive, negative)
        })
    }

    pub(super) fn of_numbers(
        &mut self,
        name: &str,
        arguments: &[&[Item]],
        span: Span,
    ) -> Read<Expr> {
        let arguments = arguments
            .iter()
            .map(|argument| self.number(argument))
            .collect::<Read<_>>()?;
        self.built_in(name, arguments, span)
    }

    /// A bracket may hold a function, as in `(f^*)^*(x)` or `(t P + (1 - t) Q)(h)`.
    fn group_with_arguments(&mut self, group: &Item, items: &mut &[Item]) -> Read<Expr> {
        let inside = self.enclosed(group)?;
        if group.above.as_deref().is_some_and(is_stars) && group.below.is_none() {
            return self.function_with_scripts(inside, group.above.as_deref(), group.span, items);
        }
        let scripted = self.with_scripts(inside, group)?;
        self.with_arguments(scripted, items)
    }

    /// What a pair of brackets or bars makes of its content, leaving its scripts aside.
    pub(super) fn enclosed(&mut self, group: &Item) -> Read<Expr> {
        let (Kind::Group(open, inside, _), span) = (&group.kind, group.span) else {
            return Err(unexpected(group));
        };
        self.place = span;
        let parts = split(inside, &[","]);
        let read = match (open, &parts[..]) {
            ('⌊', _) => self.of_numbers("floor", &[inside], span)?,
            ('⌈', _) => self.of_numbers("ceil", &[inside], span)?,
            ('|' | '‖', _) => self.between_bars(*open == '‖', inside, span)?,
            ('⟨', [left, right]) => {
                let both = vec![self.value(left)?, self.value(right)?];
                self.built_in("dot", both, span)?
            }
            ('⟨', _) => {
                return Err(failure(
                    span,
                    "these angle brackets name no distribution",
                    r"write `\langle f \rangle_{q}`",
                ));
            }
            _ if group.bracketed().is_none() => {
                return Err(failure(
                    span,
                    "these brackets do not match",
                    "an interval can stand only after `\\in`",
                ));
            }
            ('(', [earlier @ .., last])
                if (2..=MAX_TUPLE).contains(&parts.len()) && !is_event(inside) =>
            {
                let earlier = earlier
                    .iter()
                    .map(|member| self.value(member))
                    .collect::<Read<Vec<_>>>()?;
                let pair = |rest: Expr, first: Expr| Expr {
                    kind: ExprKind::Pair(first.into(), rest.into()),
                    span,
                };
                earlier.into_iter().rev().fold(self.value(last)?, pair)
            }
            _ => self.unsettled(inside)?,
        };
        Ok(Expr { span, ..read })
    }

    fn between_bars(&mut self, are_double: bool, inside: &[Item], span: Span) -> Read<Expr> {
        let content = self.term(inside)?;
        match (self.trial(|reader| reader.sort(&content)), are_double) {
            (Ok((_, Sort::Vector(_))), _) | (Ok((_, Sort::Number)), true) => {
                self.built_in("norm", vec![content], span)
            }
            (Ok((_, Sort::Matrix(..))), false) => self.built_in("det", vec![content], span),
            (_, true) if let Some(norm) = self.norm_of(&content, &[], span) => norm,
            (Ok(_), true) => Err(failure(
                span,
                "this norm is not of a vector",
                "write it out as a sum or maximum",
            )),
            (Err(failure), true) => Err(failure),
            (Ok((_, Sort::Space(_) | Sort::Sample(..))), false) => {
                self.built_in("card", vec![content], span)
            }
            (_, false) => self
                .as_number(content)
                .and_then(|number| self.built_in("abs", vec![number], span)),
        }
    }

    fn indexed_norm(&mut self, group: &Item, inside: &[Item]) -> Read<Expr> {
        let below = group.below.as_deref().unwrap_or_default();
        let is_index = |digit| matches!(below, [only] if only.is_number(digit));
        let content = self.term(inside)?;
        let norm = match content.kind.clone() {
            _ if let Some(norm) = self.norm_of(&content, below, group.span) => norm?,
            _ if is_index("2") => self.enclosed(group)?,
            ExprKind::Binary(Operator::Subtract, first, second) if is_index("1") => times(
                literal("2", group.span),
                self.built_in("TV", vec![*first, *second], group.span)?,
            ),
            _ if letters(below).as_deref() == Some(r"\infty")
                && let Some(sort) = self.needed_point(inside) =>
            {
                let size = |reader: &mut Self| reader.of_numbers("abs", &[inside], group.span);
                self.over_points(Binder::Max, &sort, (inside, group.span), size)?
            }
            _ if letters(below).as_deref() == Some("TV") => {
                let hint = r"authors differ; write `\mathrm{TV}(P, Q)` or `\|P - Q\|_1`";
                return Err(ambiguity(
                    group.span,
                    "the total variation norm",
                    &["TV(P, Q)", "2 * TV(P, Q)"],
                    hint,
                ));
            }
            _ => {
                return Err(refusal(
                    group.span,
                    "this norm is not read",
                    "write it out as a sum or maximum",
                ));
            }
        };
        self.raised(norm, group.above.as_deref(), group.span)
    }

    pub(super) fn with_scripts(&mut self, mut base: Expr, item: &Item) -> Read<Expr> {
        let is_plus = |script: &[Item]| matches!(script, [only] if only.sign() == "+");
        match item.below.as_deref() {
            _ if item.primes > 0 => {
                return Err(refusal(
                    item.span,
                    "a prime on a bracket is not read",
                    r"write a derivative as `\frac{d}{dx}`, and a transpose as `^\top`",
                ));
            }
            Some(below) if is_plus(below) => base = self.positive_part(base, item.span)?,
            Some(_) => {
                return Err(failure(
                    item.span,
                    "this subscript has no meaning here",
                    "only names and operators take one",
                ));
            }
            None => {}
        }
        match item.above.as_deref() {
            Some(above) if is_plus(above) => self.positive_part(base, item.span),
            above => self.raised(base, above, item.span),
        }
    }

    fn positive_part(&mut self, base: Expr, span: Span) -> Read<Expr> {
        let arguments = vec![self.as_number(base)?, literal("0", span)];
        self.built_in("max", arguments, span)
    }

    pub(super) fn raised(&mut self, base: Expr, above: Option<&[Item]>, span: Span) -> Read<Expr> {
        let Some(mut exponent) = above else {
            return Ok(base);
        };
        if let Some(marked) = self.marked(&base, exponent, span) {
            return marked;
        }
        eat(&mut exponent, &["otimes"]);
        let exponent = self.term(exponent)?;
        Ok(Expr {
            span: base.span.to(span),
            kind: ExprKind::Binary(Operator::Power, base.into(), exponent.into()),
        })
    }

    pub(super) fn indicator(&mut self, one: &Item, items: &mut &[Item]) -> Read<Expr> {
        let (event, last) = match (one.below.as_deref(), items.split_first()) {
            (Some(below), _) => (below, one),
            (None, Some((group, rest))) if let Some(inside) = group.bracketed() => {
                *items = rest;
                (inside, group)
            }
            _ => {
                return Err(failure(
                    one.span,
                    "this indicator has no event",
                    r"write `\mathbf{1}\{x > 0\}`",
                ));
            }
        };
        if let (Some(below), Some(group)) = (one.below.as_deref(), items.first())
            && let Some(name) = group.bracketed().and_then(super::names::lone_name)
            && super::clauses::mentions_any(below, std::slice::from_ref(&name))
        {
            let readings = ["the indicator's argument", "a factor"];
            self.doubt(
                group.span,
                &format!("this `{name}`"),
                &readings,
                r"remove the argument, or write `\cdot`",
            );
        }
        let (event, span) = (self.formula(event)?, one.span.to(last.span));
        let indicator = self.built_in("ind", vec![event], span)?;
        self.raised(indicator, last.above.as_deref(), span)
    }

    pub(super) fn infinity(&self, span: Span) -> Read<Expr> {
        self.built_in("inf", Vec::new(), span)
            .map(|_| named("inf", span))
    }
}
