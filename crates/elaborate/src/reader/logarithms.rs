//! `\log`, `\exp` and the like, and how far each reaches.

use pacproof_formula::syntax::Expr;

use super::arithmetic::{TIMES, starts_factor};
use super::choices::Reach;
use super::failure::{Read, ambiguity, refusal};
use super::scope::Reader;
use super::trees::{literal, over};
use crate::maths::item::{Gap, Item, Kind, eat};
use crate::maths::shapes::take_enclosed;

pub(super) fn is_logarithm(item: &Item) -> bool {
    matches!(item.sign(), "log" | "ln" | "exp" | "cosh" | "sinh")
}

impl Reader {
    pub(super) fn logarithm(&mut self, operator: &Item, items: &mut &[Item]) -> Read<Expr> {
        if let Some(group) = take_enclosed(items) {
            let inside = self.enclosed(group)?;
            let value = self.logarithm_of(operator, inside.clone())?;
            if group.has_scripts() {
                let scripted = self.with_scripts(inside, group)?;
                let readings = [
                    self.with_scripts(value, group)?,
                    self.logarithm_of(operator, scripted)?,
                ];
                return self.choose(
                    Reach::Power,
                    operator.span.to(group.span),
                    "what this power is of",
                    readings,
                    "add brackets",
                );
            } else if let Some(mark) = eat(items, &["!"]) {
                let readings = [
                    format!("{}(factorial({inside}))", operator.sign()),
                    format!("factorial({value})"),
                ];
                return Err(ambiguity(
                    mark.span,
                    "what this factorial is of",
                    &readings,
                    "add brackets",
                ));
            }
            return Ok(value);
        }
        let argument = self.logarithms_argument(items)?;
        let Some(next) = items.first() else {
            return self.logarithm_of(operator, argument);
        };
        let is_of_its_kind =
            is_logarithm(next) && (next.sign() != "exp" || operator.sign() == "exp");
        if is_of_its_kind
            || !(next.starts_factor() || next.sign() == "/" || TIMES.contains(&next.sign()))
        {
            return self.logarithm_of(operator, argument);
        }
        let (near, far) = (
            self.logarithm_of(operator, argument.clone())?,
            self.product_after(argument, &mut { *items })?,
        );
        let readings = [
            self.product_after(near, items)?,
            self.logarithm_of(operator, far)?,
        ];
        let what = format!(r"how far `\{}` reaches", operator.sign());
        let span = operator.span.to(readings[0].span);
        self.choose(
            Reach::Logarithm,
            span,
            &what,
            readings,
            "put its argument in brackets",
        )
    }

    /// One operator or fraction, or a run of names, numbers, applications and powers.
    fn logarithms_argument(&mut self, items: &mut &[Item]) -> Read<Expr> {
        if let [one, slash, rest @ ..] = *items
            && one.is_number("1")
            && !one.has_scripts()
            && slash.sign() == "/"
        {
            *items = rest;
            return Ok(over(literal("1", one.span), self.factor(items)?));
        }
        let in_run = |reader: &Self, items: &[Item]| match items.first().map(|first| &first.kind) {
            Some(Kind::Symbol(_)) => reader.averaging(&items[0]).is_none(),
            kind => matches!(
                kind,
                Some(Kind::Number(_) | Kind::Root(..) | Kind::Binomial(..) | Kind::Expansion(_))
            ),
        };
        let is_run = in_run(self, items);
        let mut argument = self.factor(items)?;
        while is_run
            && starts_factor(items)
            && in_run(self, items)
            && items[0].before.gap < Gap::Thin
        {
            argument = self.juxtaposed(argument, items)?;
        }
        Ok(argument)
    }

    fn logarithm_of(&mut self, operator: &Item, argument: Expr) -> Read<Expr> {
        let span = operator.span.to(argument.span);
        let argument = vec![self.as_number(argument)?];
        let value = match (operator.sign(), operator.below.as_deref()) {
            ("ln", None) => self.built_in("log", argument, span)?,
            ("log", None) if self.is_in_bits() => self.built_in("log2", argument, span)?,
            (name, None) => self.built_in(name, argument, span)?,
            ("log", Some([two])) if two.is_number("2") && !two.has_scripts() => {
                self.built_in("log2", argument, span)?
            }
            ("log", Some(base)) => over(
                self.built_in("log", argument, span)?,
                self.of_numbers("log", &[base], span)?,
            ),
            (name, Some(_)) => {
                return Err(refusal(
                    operator.span,
                    format!(r"`\{name}` takes no subscript"),
                    r"a base goes on `\log`",
                ));
            }
        };
        match operator.above.as_deref() {
            None if operator.primes == 0 => Ok(value),
            Some(
                [
                    Item {
                        kind: Kind::Number(_),
                        ..
                    },
                ],
            ) => self.raised(value, operator.above.as_deref(), span),
            _ => Err(refusal(
                operator.span,
                format!(r"this superscript on `\{}` is not read", operator.sign()),
                "write it out",
            )),
        }
    }
}
