//! Integrals, which are sums or expectations, and densities.

use pacproof_formula::syntax::{Binder, Expr, Name, Range, Type};

use super::averages::{Averaging, Measure};
use super::clauses::Clause;
use super::failure::{Read, failure, refusal};
use super::names::{SEPARATORS, lone_name, pattern};
use super::ranges::Ranging;
use super::scope::Reader;
use super::sorts::Sort;
use super::trees::{binding, bound, over, times};
use crate::maths::item::{Item, Kind, List, split};
use crate::maths::spelling::unstyled;

/// What an integral is taken against.
enum Differential {
    /// `dx`.
    Point(Name),
    /// `dQ`, `dQ(x)` or `Q(dx)`, rewritten as the subscript of an expectation would be.
    Measure(Option<Vec<Name>>, List),
}

fn is_d(item: &Item) -> bool {
    matches!(item.symbol(), Some("d" | r"\mathrm{d}")) && !item.has_scripts()
}

/// What follows a `d`, with `\mathrm{dx}` taken apart.
fn after_d(items: &[Item]) -> Option<List> {
    let (first, rest) = items.split_first()?;
    if is_d(first) {
        return rest
            .first()
            .filter(|next| next.symbol().is_some() || next.bracketed().is_some())
            .map(|_| rest.to_vec());
    }
    let letter = first.symbol()?.strip_prefix('d').filter(|letter| letter.len() == 1)?;
    Some([&[Item { kind: Kind::Symbol(letter.into()), ..first.clone() }], rest].concat())
}

fn signs_in(item: &Item) -> usize {
    usize::from(item.sign() == "int") + 2 * usize::from(item.sign() == "iint")
}

impl Reader {
    /// The differential that the items open with, and its length.
    fn differential(&mut self, items: &[Item]) -> Option<(Differential, usize)> {
        let items = &items[..items.len().min(3)];
        if let Some(rest) = after_d(items) {
            let (name, d) = (rest.first()?, items.len() - rest.len());
            let sort = self
                .resolve(name)
                .and_then(|it| self.reference(&it.name, name.span).and_then(|it| self.sort(&it)).ok());
            let is_measure = matches!(sort, Some(Sort::Distribution(_) | Sort::Table(..) | Sort::Callable(_)));
            // Where `d` is declared, `d f(x)` is a product.
            if self.knows("d")
                && items[0].symbol() == Some("d")
                && matches!(sort, Some(Sort::Table(..) | Sort::Callable(_) | Sort::Function(_) | Sort::Number))
            {
                return None;
            }
            let length =
                1 + usize::from(rest.get(1).and_then(Item::bracketed).and_then(super::averages::mass_point).is_some());
            return Some(match is_measure {
                true => (Differential::Measure(None, rest[..length].to_vec()), d + length),
                false => (Differential::Point(lone_name(&rest[..1])?), d + 1),
            });
        }
        let [name, group, ..] = items else { return None };
        let inside = group.bracketed().filter(|_| name.symbol().is_some())?;
        let names: Vec<Name> =
            split(inside, &SEPARATORS).into_iter().filter_map(|part| pattern(&after_d(part)?)).flatten().collect();
        if names.is_empty() || (self.knows("d") && names.iter().all(|name| self.knows(&name.text))) {
            return None;
        }
        let mut without_d = List::new();
        for part in inside.split_inclusive(|item| SEPARATORS.contains(&item.sign())) {
            without_d.extend(after_d(part).unwrap_or_else(|| part.to_vec()));
        }
        let group = Item { kind: Kind::Group('(', without_d, ')'), ..group.clone() };
        Some((Differential::Measure(Some(names), vec![name.clone(), group]), 2))
    }

    /// Where the differentials of this integral start and end, passing over those of integrals inside it.
    fn find_differentials(&mut self, items: &[Item]) -> (Vec<Differential>, usize, usize) {
        let (mut at, mut inner) = (0, 0);
        while let Some(item) = items.get(at).filter(|item| !item.is_relation() && item.sign() != ",") {
            inner += signs_in(item);
            match self.differential(&items[at..]) {
                Some((_, length)) if inner > 0 => (inner, at) = (inner - 1, at + length),
                Some(_) => {
                    let (start, mut found) = (at, Vec::new());
                    while let Some((differential, length)) = self.differential(&items[at..]) {
                        found.push(differential);
                        at += length;
                    }
                    return (found, start, at);
                }
                None => at += 1,
            }
        }
        (Vec::new(), 0, 0)
    }

    pub(super) fn integral(&mut self, first: &Item, items: &mut &[Item]) -> Read<Expr> {
        let more = items.iter().take_while(|item| signs_in(item) > 0).count();
        let signs: Vec<&Item> = [first].into_iter().chain(&items[..more]).collect();
        if let Some(sign) = signs.iter().find(|sign| sign.above.is_some()) {
            return Err(refusal(
                sign.span,
                "an integral between limits is not read",
                "integrals are over finite spaces, or against a distribution",
            ));
        }
        let (differentials, start, end) = self.find_differentials(&items[more..]);
        let (before, after) = (&items[more..more + start], &items[more + end..]);
        let written = if before.is_empty() { after } else { before };
        let mut clauses = Vec::new();
        let (mut spaces, mut events) = (Vec::new(), Vec::new());
        for below in signs.iter().filter_map(|sign| sign.below.as_deref()) {
            let set = self.trial(|reader| reader.set(below).and_then(|set| reader.sort_of_range(&Range::In(set))));
            match set {
                Ok((_, sort)) if sort.is_point() => spaces.push((below, sort)),
                Ok(_) => {
                    return Err(refusal(
                        first.span,
                        "an integral over numbers is not read",
                        "integrals are over finite spaces",
                    ));
                }
                Err(_) if below.iter().any(Item::is_relation) => {
                    events.push(if let [only] = below { only.bracketed().unwrap_or(below) } else { below })
                }
                Err(_)
                    if let [only] = below
                        && only.bracketed().is_some_and(super::applications::is_event) =>
                {
                    events.extend(only.bracketed())
                }
                Err(_) => clauses.extend(self.clauses(below, None)?),
            }
        }
        let mut measures = Vec::new();
        for differential in differentials.iter().rev() {
            match differential {
                Differential::Point(name)
                    if clauses.iter().any(|clause: &Clause<'_>| clause.names().contains(name)) => {}
                Differential::Point(name) => clauses.push(match &spaces[..] {
                    [(space, _)] if differentials.len() == 1 => Clause::In(vec![name.clone()], space),
                    _ => Clause::Inferred(name.clone()),
                }),
                Differential::Measure(Some(names), law) => measures.push(Measure::Named(names.clone(), law)),
                Differential::Measure(None, law) => measures.push(Measure::Alone(law)),
            }
        }
        // Differentials before the integrand come outermost first.
        if before.is_empty() {
            measures.reverse();
        }
        if !measures.is_empty() {
            clauses.retain(|clause| {
                differentials.iter().any(|it| matches!(it, Differential::Point(name) if clause.names().contains(name)))
            });
        }
        let integrand = |reader: &mut Self| {
            let mut rest = after;
            let mut body = match written.first() {
                _ if !before.is_empty() => reader.term(before)?,
                Some(next) if next.starts_factor() => reader.product(&mut rest)?,
                _ => super::trees::literal("1", first.span),
            };
            for event in &events {
                let event = reader.formula(event)?;
                body = times(reader.built_in("ind", vec![event], first.span)?, body);
            }
            Ok((reader.as_number(body)?, rest.len()))
        };
        let averaged = |reader: &mut Self| {
            let averaged = reader.over(
                &measures,
                Averaging { binder: Binder::Expectation, body: &integrand, written, span: first.span },
            )?;
            let left = averaged.left;
            Ok((reader.assemble(averaged, first.span)?, left))
        };
        let (value, left) = match &spaces[..] {
            _ if !clauses.is_empty() => {
                let ranged = self.open(&clauses, Ranging { binder: Binder::Sum, body: &averaged, written })?;
                (ranged.clone().finish(first.span), ranged.left)
            }
            _ if !measures.is_empty() => averaged(self)?,
            [(_, sort)] => self.over_whole_space(sort, written, first, &integrand)?,
            _ => return Err(failure(first.span, "this integral has no differential", r"end it with `dx` or `dQ`")),
        };
        *items = &items[items.len() - left..];
        Ok(value)
    }

    /// `\int_{\mathcal{X}} f`.
    fn over_whole_space(
        &mut self,
        sort: &Sort,
        written: &[Item],
        sign: &Item,
        integrand: super::averages::ReadBody<'_>,
    ) -> Read<(Expr, usize)> {
        let point = [self.fresh_name(sort, written, sign.span)];
        let set: Type = sort.as_type();
        self.scoped(|reader| {
            reader.bind_average(&point, sort, false)?;
            let (body, left) = integrand(reader)?;
            Ok((bound(Binder::Sum, vec![binding(&point, Range::In(set))], body, sign.span), left))
        })
    }

    /// `\frac{dQ}{dP}`, if the fraction has that form.
    pub(super) fn density(
        &mut self,
        fraction: &Item,
        upper: &[Item],
        lower: &[Item],
        items: &mut &[Item],
    ) -> Option<Read<Expr>> {
        let sides = [after_d(upper)?, after_d(lower)?];
        let mut is_measure = |side: &List| {
            let read = self.trial(|reader| reader.value(&side[..1]).and_then(|law| reader.sort(&law)));
            read.is_ok_and(|(_, sort)| matches!(sort, Sort::Distribution(_) | Sort::Callable(_) | Sort::Table(..)))
        };
        if !(is_measure(&sides[0]) && is_measure(&sides[1])) {
            let is_product = self.knows("d") && upper[0].symbol().map(unstyled) == upper[0].symbol();
            return (!is_product).then(|| {
                Err(refusal(fraction.span, "a derivative is not read", r"`\frac{dQ}{dP}` needs two distributions"))
            });
        }
        let mut read = || {
            let ratio = Expr { span: fraction.span, ..over(self.term(&sides[0])?, self.term(&sides[1])?) };
            if fraction.has_scripts() { self.with_scripts(ratio, fraction) } else { self.with_arguments(ratio, items) }
        };
        Some(read())
    }
}
