//! Divergences and entropy, of distributions, of numbers, or of masses that stand for distributions.

use pacproof_formula::Span;
use pacproof_formula::syntax::{Binder, Expr, ExprKind, Name, Operator};

use super::failure::{Read, ambiguity, failure, most_telling};
use super::names::mass_point;
use super::scope::Reader;
use super::sorts::Sort;
use super::trees::{bound, holds, literal, name_in, negated, over, point_of, times};
use crate::maths::item::{Item, split, split_once};

impl Reader {
    pub(super) fn information(&mut self, name: &str, inside: &[Item], span: Span) -> Read<Expr> {
        let sides = match split_once(inside, "‖") {
            _ if name == "entropy" => vec![inside],
            Some((first, second)) => vec![first, second],
            None => split(inside, &[",", "|", ";"]),
        };
        if sides.len() != 2 && name != "entropy" {
            return Err(failure(
                span,
                format!("`{name}` takes two arguments"),
                r"separate them with `\|` or a comma",
            ));
        }
        let direct = self.scoped(|reader| {
            let arguments = sides
                .iter()
                .map(|side| reader.value(side))
                .collect::<Read<Vec<_>>>()?;
            let call = reader.built_in(name, arguments, span)?;
            reader.sort(&call).map(|_| call)
        });
        match direct {
            Ok(call) if self.is_in_bits() && name != "TV" => Ok(over(
                call,
                self.built_in("log", vec![literal("2", span)], span)?,
            )),
            Ok(call) => self.unless_masses(name, call),
            Err(failure) if failure.is_final || self.guesses.is_some() => Err(failure),
            Err(failure) if failure.unknown.is_empty() => {
                self.of_functions(name, &sides, span).map_err(|_| failure)
            }
            Err(failure) => self
                .of_masses(name, &sides, failure.unknown.clone(), span)
                .map_err(|other| most_telling(vec![*failure, *other], || self.missing())),
        }
    }

    /// With `z` bound outside, `KL(q(z) \| p(z))` could be of two distributions or of two numbers.
    fn unless_masses(&mut self, name: &str, call: Expr) -> Read<Expr> {
        let ExprKind::Call(_, arguments) = &call.kind else {
            return Ok(call);
        };
        let laws: Option<Vec<_>> = arguments
            .iter()
            .map(|argument| self.law_of_mass(argument))
            .collect();
        match laws.filter(|laws| {
            name != "kl"
                && laws
                    .iter()
                    .all(|(_, point)| *point == laws[0].1 && name_in(&point[0]).is_some())
        }) {
            Some(laws) => {
                let whole = self.built_in(
                    name,
                    laws.into_iter().map(|(law, _)| law).collect(),
                    call.span,
                )?;
                let hint = r"leave out the point for the distributions, or write `\mathrm{kl}` for two numbers";
                Err(ambiguity(
                    call.span,
                    "whether these are distributions or numbers",
                    &[whole, call.clone()],
                    hint,
                ))
            }
            None => Ok(call),
        }
    }

    /// The distribution and the point of `Q(h)`.
    pub(super) fn law_of_mass(&mut self, mass: &Expr) -> Option<(Expr, Vec<Expr>)> {
        let ExprKind::Call(law, point) = &mass.kind else {
            return None;
        };
        let sorts = point
            .iter()
            .map(|member| self.sort(member).ok())
            .collect::<Option<Vec<_>>>()?;
        let sort = self
            .sort(law)
            .ok()
            .filter(|sort| matches!(sort, Sort::Distribution(_)))?;
        self.apply(law, sort, point, &sorts)
            .is_ok()
            .then(|| (Expr::clone(law), point.clone()))
    }

    /// Defined functions stand for their masses.
    fn of_functions(&mut self, name: &str, sides: &[&[Item]], span: Span) -> Read<Expr> {
        let point = self.needed_point(sides[0]);
        let random = self
            .averages
            .iter()
            .any(|average| Some(&average.sort) == point.as_ref());
        let declared = |reader: &mut Self, side: &&[Item]| {
            reader.term(side).is_ok_and(|it| {
                holds(&it, &mut |part| {
                    matches!(reader.sort(part), Ok(Sort::Distribution(_)))
                })
            })
        };
        let any_distribution = sides.iter().any(|side| declared(self, side));
        if random && !any_distribution && name != "KL" {
            return self.of_numbers(name, sides, span);
        } else if random && !any_distribution {
            let readings = [
                "kl of two numbers at the average's point",
                "KL of two distributions",
            ];
            return Err(ambiguity(
                span,
                "this divergence of two functions",
                &readings,
                "write their arguments",
            ));
        }
        let sort = point.ok_or_else(|| self.missing())?;
        self.implausibility += 1;
        self.over_points(Binder::Sum, &sort, (&sides.concat(), span), |reader| {
            reader.summand(name, sides, span)
        })
    }

    fn summand(&mut self, name: &str, sides: &[&[Item]], span: Span) -> Read<Expr> {
        let (first, last) = (self.number(sides[0])?, self.number(sides[sides.len() - 1])?);
        Ok(match name {
            "entropy" => negated(times(first, self.built_in("log", vec![last], span)?), span),
            "TV" => {
                let difference = Expr::binary(Operator::Subtract, first, last);
                over(
                    self.built_in("abs", vec![difference], span)?,
                    literal("2", span),
                )
            }
            _ => times(
                first.clone(),
                self.built_in("log", vec![over(first, last)], span)?,
            ),
        })
    }

    /// `KL(q(z) \| p(z | x))`, summed over the names before the bar.
    fn of_masses(
        &mut self,
        name: &str,
        sides: &[&[Item]],
        unknown: Vec<String>,
        span: Span,
    ) -> Read<Expr> {
        let before_bar = sides[0]
            .iter()
            .filter_map(Item::bracketed)
            .filter_map(mass_point);
        let names: Vec<Name> = match before_bar
            .into_iter()
            .find(|names| names.iter().any(|it| !self.knows(&it.text)))
        {
            Some(names) => names,
            None if sides[0].iter().any(|item| item.below.is_some()) => unknown
                .into_iter()
                .map(|text| Name { text, span })
                .collect(),
            None => return Err(self.unknown(&unknown[0], span)),
        };
        self.over_inferred_spaces(&names, span, &mut |reader, bindings| {
            let masses = sides
                .iter()
                .map(|side| reader.number(side))
                .collect::<Read<Vec<_>>>()?;
            let point: Vec<Expr> = names.chunks(1).map(point_of).collect();
            let own_law = |mass| {
                reader
                    .law_of_mass(mass)
                    .filter(|(_, at)| *at == point)
                    .map(|(law, _)| law)
            };
            let laws: Option<Vec<Expr>> = masses.iter().map(own_law).collect();
            let is_free = |law: &Expr| !holds(law, &mut |part| point.contains(part));
            match laws.filter(|laws| laws.iter().all(is_free)) {
                Some(laws) => reader.built_in(name, laws, span),
                None => Ok(bound(
                    Binder::Sum,
                    bindings.to_vec(),
                    reader.summand(name, sides, span)?,
                    span,
                )),
            }
        })
    }
}
