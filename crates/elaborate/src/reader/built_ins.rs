//! Built-ins that go by a name: constants, indicators, divergences and the standard distributions.

use pacproof_formula::syntax::{Expr, ExprKind};
use pacproof_formula::{Span, is_built_in};

use super::failure::Read;
use super::scope::Reader;
use super::trees::{literal, named};
use crate::maths::item::{Item, Kind, is_event, is_minus_one, opens_with_event, split, unwrapped};
use crate::maths::spelling::{letters, unstyled};

/// The members of `\{a, b\}` or `(\{a, b\})`.
fn listed_members(group: &Item) -> Option<Vec<&[Item]>> {
    match &group.kind {
        Kind::Group('{', inside, _) => {
            Some(split(inside, &[","])).filter(|members| members.len() > 1)
        }
        Kind::Group('(', inside, _) => match &inside[..] {
            [set] if !set.has_scripts() => listed_members(set),
            _ => None,
        },
        _ => None,
    }
}

impl Reader {
    /// `None` if the symbol is no built-in. Of one that the author has `declared`, only `D_{KL}` and the like are.
    pub(super) fn special(
        &mut self,
        item: &Item,
        declared: bool,
        items: &mut &[Item],
    ) -> Option<Read<Expr>> {
        let symbol = item.symbol().filter(|_| item.primes == 0)?;
        let below = item.below.as_deref().map(letters);
        let name = match (unstyled(symbol), below.as_ref().map(Option::as_deref)) {
            ("D" | "d", Some(Some(name @ ("KL" | "kl" | "TV")))) => name,
            _ if declared => return None,
            (r"\infty", None) => {
                return Some(
                    self.infinity(item.span)
                        .and_then(|it| self.with_scripts(it, item)),
                );
            }
            ("e", None) if self.knows("e") => return Some(self.exponential(item)),
            (constant @ ("e" | "pi"), None) => {
                return Some(self.with_scripts(named(constant, item.span), item));
            }
            ("1" | "I", _)
                if symbol != "I"
                    || item
                        .below
                        .as_deref()
                        .map_or(opens_with_event(items), |it| is_event(unwrapped(it))) =>
            {
                return Some(self.indicator(item, items));
            }
            (r"\boldsymbol{1}", _) => return Some(self.indicator(item, items)),
            ("H", None) => "entropy",
            ("Bin" | "Binom", None) => "Binomial",
            ("Ber" | "Bern", None) => "Bernoulli",
            ("Unif", None) => "Uniform",
            (name, None) if is_built_in(name) => name,
            _ => return None,
        };
        let (group, rest) = items.split_first()?;
        let inside = group.bracketed()?;
        *items = rest;
        let span = item.span.to(group.span);
        let inverted = item.above.as_deref().is_some_and(is_minus_one);
        let read = match name {
            "KL" | "kl" if inverted => {
                self.of_numbers("klinv", &split(inside, &[",", "|", "‖"]), span)
            }
            "KL" | "kl" | "TV" | "entropy" => self
                .information(name, inside, span)
                .and_then(|it| self.raised(it, item.above.as_deref(), span)),
            "ind" => self
                .formula(inside)
                .and_then(|event| self.built_in(name, vec![event], span)),
            _ if item.above.is_some() => return None,
            "Uniform" if let Some(members) = listed_members(group) => {
                self.uniform_on(&members, span)
            }
            _ => self.call_as_written(&named(name, item.span), inside, span),
        };
        Some(read.and_then(|value| {
            if group.has_scripts() {
                self.with_scripts(value, group)
            } else {
                self.with_arguments(value, items)
            }
        }))
    }

    fn uniform_on(&mut self, members: &[&[Item]], span: Span) -> Read<Expr> {
        let members = members
            .iter()
            .map(|member| self.number(member))
            .collect::<Read<_>>()?;
        self.built_in(
            "Uniform",
            vec![Expr {
                kind: ExprKind::Set(members),
                span,
            }],
            span,
        )
    }

    /// `\mathrm{e}^x` where the author has an `e` of their own.
    fn exponential(&mut self, item: &Item) -> Read<Expr> {
        match &item.above {
            Some(above) => self.of_numbers("exp", &[above], item.span),
            None => self.built_in("exp", vec![literal("1", item.span)], item.span),
        }
    }
}
