//! Built-ins that go by a name: constants, divergences, entropy, indicators and the standard distributions.

use pacproof_formula::syntax::{Binder, Expr, ExprKind, Name, Range};
use pacproof_formula::{Span, is_built_in};

use super::failure::{Read, ambiguity, failure, most_telling};
use super::scope::Reader;
use super::sorts::Sort;
use super::trees::{binding, bound, holds, literal, name_in, named, negated, over, point_of, times};
use crate::maths::item::{Item, split, split_once};
use crate::maths::spelling::{letters, unstyled};

impl Reader {
    /// `None` if the symbol is no built-in. Of one that the author has `declared`, only `D_{KL}` and the like are.
    pub(super) fn special(&mut self, item: &Item, declared: bool, items: &mut &[Item]) -> Option<Read<Expr>> {
        let symbol = item.symbol().filter(|_| item.primes == 0)?;
        let below = item.below.as_deref().map(letters);
        let name = match (unstyled(symbol), below.as_ref().map(Option::as_deref)) {
            ("D" | "d", Some(Some(name @ ("KL" | "kl" | "TV")))) => name,
            _ if declared => return None,
            (r"\infty", None) => return Some(self.infinity(item.span).and_then(|it| self.with_scripts(it, item))),
            ("e", None) if self.knows("e") => return Some(self.exponential(item)),
            (constant @ ("e" | "pi"), None) => return Some(self.with_scripts(named(constant, item.span), item)),
            ("1" | "I", _) if symbol != "I" => return Some(self.indicator(item, items)),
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
        let inverted = matches!(item.above.as_deref(), Some([minus, one]) if minus.sign() == "-" && one.is_number("1"));
        let read = match name {
            "KL" | "kl" if inverted => self.of_numbers("klinv", &split(inside, &[",", "|", "‖"]), span),
            "KL" | "kl" | "TV" | "entropy" => {
                self.information(name, inside, span).and_then(|it| self.raised(it, item.above.as_deref(), span))
            }
            "ind" => self.formula(inside).and_then(|event| self.built_in(name, vec![event], span)),
            _ if item.above.is_some() => return None,
            _ => self.call_as_written(&named(name, item.span), inside, span),
        };
        Some(read.and_then(|value| {
            if group.has_scripts() { self.with_scripts(value, group) } else { self.with_arguments(value, items) }
        }))
    }

    /// `\mathrm{e}^x` where the author has an `e` of their own.
    fn exponential(&mut self, item: &Item) -> Read<Expr> {
        match &item.above {
            Some(above) => self.of_numbers("exp", &[above], item.span),
            None => self.built_in("exp", vec![literal("1", item.span)], item.span),
        }
    }

    fn information(&mut self, name: &str, inside: &[Item], span: Span) -> Read<Expr> {
        let sides = match split_once(inside, "‖") {
            _ if name == "entropy" => vec![inside],
            Some((first, second)) => vec![first, second],
            None => split(inside, &[",", "|"]),
        };
        if sides.len() != 2 && name != "entropy" {
            return Err(failure(span, format!("`{name}` takes two arguments"), r"separate them with `\|` or a comma"));
        }
        let direct = self.scoped(|reader| {
            let arguments = sides.iter().map(|side| reader.value(side)).collect::<Read<Vec<_>>>()?;
            let call = reader.built_in(name, arguments, span)?;
            reader.sort(&call).map(|_| call)
        });
        match direct {
            Ok(call) => self.unless_masses(name, call),
            Err(failure) if failure.is_final => Err(failure),
            Err(failure) if failure.unknown.is_empty() => self.of_functions(name, &sides, span).map_err(|_| failure),
            Err(failure) => self
                .of_masses(name, &sides, failure.unknown.clone(), span)
                .map_err(|other| most_telling(vec![*failure, *other], || self.missing())),
        }
    }

    /// With `z` bound outside, `KL(q(z) \| p(z))` could be of two distributions or of two numbers.
    fn unless_masses(&mut self, name: &str, call: Expr) -> Read<Expr> {
        let ExprKind::Call(_, arguments) = &call.kind else { return Ok(call) };
        let laws: Option<Vec<_>> = arguments.iter().map(|argument| self.law_of_mass(argument)).collect();
        match laws.filter(|laws| {
            name != "kl" && laws.iter().all(|(_, point)| *point == laws[0].1 && name_in(&point[0]).is_some())
        }) {
            Some(laws) => {
                let whole = self.built_in(name, laws.into_iter().map(|(law, _)| law).collect(), call.span)?;
                let hint = r"leave out the point for the distributions, or write `\mathrm{kl}` for two numbers";
                Err(ambiguity(call.span, "whether these are distributions or numbers", &[whole, call.clone()], hint))
            }
            None => Ok(call),
        }
    }

    /// The distribution and the point of `Q(h)`.
    pub(super) fn law_of_mass(&mut self, mass: &Expr) -> Option<(Expr, Vec<Expr>)> {
        let ExprKind::Call(law, point) = &mass.kind else { return None };
        let sorts = point.iter().map(|member| self.sort(member).ok()).collect::<Option<Vec<_>>>()?;
        let sort = self.sort(law).ok().filter(|sort| matches!(sort, Sort::Distribution(_)))?;
        super::sorting::apply(law, sort, point, &sorts).is_ok().then(|| (Expr::clone(law), point.clone()))
    }

    /// Defined functions stand for their masses.
    fn of_functions(&mut self, name: &str, sides: &[&[Item]], span: Span) -> Read<Expr> {
        let outside = std::mem::take(&mut self.averages);
        let point = self.number(sides[0]).err().and_then(|failure| failure.needs_point);
        let random = point.as_ref().is_some_and(|sort| outside.iter().any(|average| average.sort == *sort));
        self.averages = outside;
        let declared = |reader: &mut Self, side: &&[Item]| {
            reader
                .term(side)
                .is_ok_and(|it| holds(&it, &mut |part| matches!(reader.sort(part), Ok(Sort::Distribution(_)))))
        };
        let any_distribution = sides.iter().any(|side| declared(self, side));
        if random && !any_distribution && name != "KL" {
            return self.of_numbers(name, sides, span);
        } else if random && !any_distribution {
            let readings = ["kl of two numbers at the average's point", "KL of two distributions"];
            return Err(ambiguity(span, "this divergence of two functions", &readings, "write their arguments"));
        }
        let sort = point.ok_or_else(|| self.missing())?;
        let point = [self.fresh_name(&sort, &sides.concat(), span)];
        self.oddities += 1;
        self.scoped(|reader| {
            reader.bind_average(&point, &sort, false)?;
            let term = reader.summand(name, sides, span)?;
            Ok(bound(Binder::Sum, vec![binding(&point, Range::In(sort.as_type()))], term, span))
        })
    }

    fn summand(&mut self, name: &str, sides: &[&[Item]], span: Span) -> Read<Expr> {
        let (first, last) = (self.number(sides[0])?, self.number(sides[sides.len() - 1])?);
        Ok(match name {
            "entropy" => negated(times(first, self.built_in("log", vec![last], span)?), span),
            "TV" => over(
                self.built_in(
                    "abs",
                    vec![Expr::binary(pacproof_formula::syntax::Operator::Subtract, first, last)],
                    span,
                )?,
                literal("2", span),
            ),
            _ => times(first.clone(), self.built_in("log", vec![over(first, last)], span)?),
        })
    }

    /// `KL(q(z) \| p(z | x))`, summed over the names before the bar.
    fn of_masses(&mut self, name: &str, sides: &[&[Item]], unknown: Vec<String>, span: Span) -> Read<Expr> {
        let before_bar = sides[0].iter().filter_map(Item::bracketed).filter_map(super::averages::mass_point);
        let names: Vec<Name> = match before_bar.into_iter().find(|names| names.iter().any(|it| !self.knows(&it.text))) {
            Some(names) => names,
            None if sides[0].iter().any(|item| item.below.is_some()) => {
                unknown.into_iter().map(|text| Name { text, span }).collect()
            }
            None => return Err(self.unknown(&unknown[0], span)),
        };
        self.over_inferred_spaces(&names, span, &mut |reader, bindings| {
            let masses = sides.iter().map(|side| reader.number(side)).collect::<Read<Vec<_>>>()?;
            let point: Vec<Expr> = names.chunks(1).map(point_of).collect();
            let own_law = |mass| reader.law_of_mass(mass).filter(|(_, at)| *at == point).map(|(law, _)| law);
            let laws: Option<Vec<Expr>> = masses.iter().map(own_law).collect();
            let is_free = |law: &Expr| !holds(law, &mut |part| point.contains(part));
            match laws.filter(|laws| laws.iter().all(is_free)) {
                Some(laws) => reader.built_in(name, laws, span),
                None => Ok(bound(Binder::Sum, bindings.to_vec(), reader.summand(name, sides, span)?, span)),
            }
        })
    }
}
