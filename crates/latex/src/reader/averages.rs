//! Expectations, variances and probabilities, with all that their subscripts may leave unsaid.

use std::fmt::{self, Display, Formatter};

use pacproof_formula::Span;
use pacproof_formula::syntax::{Binder, Binding, Expr, ExprKind, Name, Range};

use super::factors::take_enclosed;
use super::failure::{Failure, Read, ambiguity, failure, refusal};
use super::names::{lone_name, pattern};
use super::scope::{Global, Reader, Use};
use super::sorting::mismatch;
use super::sorts::Sort;
use super::trees::{binding, bound, holds, point_of, times};
use crate::maths::item::{Item, Kind, split, split_once};
use crate::maths::spelling::unstyled;

/// One distribution of an average, as written.
#[derive(Clone)]
pub(super) enum Measure<'i> {
    /// `h \sim Q`.
    Named(Vec<Name>, &'i [Item]),
    /// `Q`, `q(z \mid x)`, or the drawn `S`.
    Alone(&'i [Item]),
    Known(Option<Vec<Name>>, Expr),
}

/// An average that is read up to its end.
#[derive(Clone)]
pub(super) struct Averaged {
    pub binder: Binder,
    /// Each with its mass, where that is a defined function and so the binding is over a whole space.
    levels: Vec<(Binding, Option<Expr>)>,
    pub body: Expr,
    /// How many items are left after it.
    pub left: usize,
}

/// Reads the body, and says how many items are left after it.
pub(super) type ReadBody<'a> = &'a dyn Fn(&mut Reader) -> Read<(Expr, usize)>;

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
        let bindings = self.levels.iter().map(|(binding, _)| binding.clone()).collect();
        bound(self.binder, bindings, self.body.clone(), Span::default()).fmt(f)
    }
}

impl Averaged {
    pub(super) fn within(mut self, binding: Binding, mass: Option<Expr>) -> Self {
        self.levels.insert(0, (binding, mass));
        self
    }
}

/// The names before the bar in `(x, z \mid y)`.
pub(super) fn mass_point(inside: &[Item]) -> Option<Vec<Name>> {
    split(split(inside, &["|", ";"])[0], &[","]).into_iter().map(lone_name).collect()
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
        let draws = item.below.iter().flatten().any(|part| part.sign() == "~" || part.before.tied);
        (draws || self.resolve(item).is_none()).then_some(binder)
    }

    pub(super) fn average(&mut self, binder: Binder, operator: &Item, items: &mut &[Item]) -> Read<Expr> {
        if matches!(binder, Binder::Mean | Binder::Normalize) {
            return self.enclosing_operator(binder, operator, items);
        }
        let written = *items;
        let group = take_enclosed(items);
        if group.is_none()
            && (binder == Binder::Probability
                || !written.first().is_some_and(|it| it.starts_factor() || it.sign() == "-"))
        {
            let name = operator.symbol().unwrap_or_default();
            let hint = format!("put what it is of in brackets; if `{name}` is a name of yours, declare it under `let`");
            return Err(failure(operator.span, format!("`{name}` has nothing to act on"), hint));
        }
        let measures = operator.below.as_deref().map(|below| self.measures(below)).transpose()?;
        let read = |reader: &mut Self, scripts_inside: bool| {
            let body = |reader: &mut Self| {
                let mut rest = *items;
                let body = match group {
                    Some(group) if binder == Binder::Probability => {
                        reader.event(group.bracketed().unwrap_or(&written[..1]))?
                    }
                    Some(_) if scripts_inside => reader.factor(&mut &written[..1])?,
                    Some(group) => reader.enclosed(group)?,
                    None => reader.product(&mut rest)?,
                };
                Ok((reader.averaged_value(binder, body)?, rest.len()))
            };
            let written = if group.is_some() { &written[..1] } else { written };
            let averaging = Averaging { binder, body: &body, written, span: operator.span };
            let averaged = match &measures {
                Some(measures) => reader.over(measures, averaging)?,
                None => reader.without_subscript(averaging)?,
            };
            Ok((averaged.left, reader.assemble(averaged, operator.span)?))
        };
        let (left, mut value) = read(self, false)?;
        if let Some(group) = group.filter(|group| group.has_scripts()) {
            value = self.with_scripts(value, group)?;
            let is_square =
                matches!(group.kind, Kind::Group('[', ..)) && operator.below.is_none() && group.below.is_none();
            if !is_square && binder != Binder::Probability {
                let inner: Read<(usize, Expr)> = read(self, true);
                let hint = r"write `(\mathbb{E}[X])^2` or `\mathbb{E}[X^2]`";
                return Err(ambiguity(operator.span.to(group.span), "what this power is of", &[value, inner?.1], hint));
            }
        }
        *items = &items[items.len() - left..];
        value.span = group.map_or(value.span, |group| operator.span.to(group.span));
        match operator.above.as_deref() {
            Some([Item { kind: Kind::Number(_), .. }]) | None => {
                self.raised(value, operator.above.as_deref(), operator.span)
            }
            Some(_) => Err(refusal(
                operator.span,
                "this superscript is not read",
                r"name the distribution below, as in `\mathbb{E}_{S \sim D^m}`",
            )),
        }
    }

    /// An event, which may be written as a set: `\{h : f(h) > 0\}`.
    fn event(&mut self, inside: &[Item]) -> Read<Expr> {
        let unwrapped = if let [only] = inside { only.bracketed().unwrap_or(inside) } else { inside };
        let set = split_once(unwrapped, ":")
            .and_then(|(member, condition)| Some((pattern(split(member, &["in"])[0])?, condition)));
        match set {
            Some((names, condition)) if self.averages.last().is_some_and(|it| it.point == point_of(&names)) => {
                self.formula(condition)
            }
            // The average then tries this name for its point.
            Some((names, _)) => {
                let unknown = names.iter().map(|name| name.text.clone()).collect();
                Err(Box::new(Failure {
                    unknown,
                    ..*failure(names[0].span, "this set is not of the average's points", "write the event alone")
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
        matches!(self.sort(body), Ok(Sort::Distribution(_))) && self.depends_on(body, innermost).unwrap_or(false)
    }

    /// `\mu[f]` or `Q(f > t)`.
    pub(super) fn average_under(&mut self, binder: Binder, law: &Expr, inside: &[Item], span: Span) -> Read<Expr> {
        let body = |reader: &mut Self| {
            Ok((if binder == Binder::Probability { reader.event(inside)? } else { reader.number(inside)? }, 0))
        };
        let averaged =
            self.over(&[Measure::Known(None, law.clone())], Averaging { binder, body: &body, written: inside, span })?;
        Ok(Expr { span, ..self.assemble(averaged, span)? })
    }

    pub(super) fn angle_average(&mut self, group: &Item, inside: &[Item]) -> Read<Expr> {
        let measures = self.measures(group.below.as_deref().unwrap_or_default())?;
        let body = |reader: &mut Self| Ok((reader.number(inside)?, 0));
        let averaging = Averaging { binder: Binder::Expectation, body: &body, written: inside, span: group.span };
        let value = self.over(&measures, averaging).and_then(|averaged| self.assemble(averaged, group.span))?;
        self.raised(value, group.above.as_deref(), group.span)
    }

    pub(super) fn assemble(&mut self, averaged: Averaged, span: Span) -> Read<Expr> {
        let Averaged { binder, levels, mut body, .. } = averaged;
        if levels.is_empty() {
            return Ok(body);
        }
        if levels.iter().all(|(_, mass)| mass.is_none()) {
            return Ok(bound(binder, levels.into_iter().map(|(binding, _)| binding).collect(), body, span));
        }
        match binder {
            Binder::Variance => {
                return Err(refusal(span, "a variance needs a declared distribution", "write it with expectations"));
            }
            Binder::Probability => body = self.built_in("ind", vec![body], span)?,
            _ => {}
        }
        Ok(levels.into_iter().rev().fold(body, |body, (binding, mass)| match (mass, &binding.range) {
            (Some(mass), _) => bound(Binder::Sum, vec![binding], times(mass, body), span),
            (None, Range::In(_)) => bound(Binder::Sum, vec![binding], body, span),
            (None, _) => bound(Binder::Expectation, vec![binding], body, span),
        }))
    }

    /// The parts of a subscript or a `draw`.
    pub(super) fn measures<'i>(&mut self, below: &'i [Item]) -> Read<Vec<Measure<'i>>> {
        let (mut measures, mut waiting): (_, Vec<&[Item]>) = (Vec::new(), Vec::new());
        for part in split(below, &[",", ";"]) {
            let tied =
                || part.iter().position(|item| item.before.tied).filter(|at| *at == 1).map(|at| part.split_at(at));
            let Some((written, law)) = split_once(part, "~").or_else(tied) else {
                waiting.push(part);
                continue;
            };
            let patterns = waiting.drain(..).chain([written]).map(|written| {
                let span = crate::maths::item::span_of(written, self.place);
                pattern(written).ok_or_else(|| {
                    refusal(span, "only a name or a pair can be drawn", r"write a sample as `S \sim D^m`")
                })
            });
            let mut patterns = patterns.collect::<Read<Vec<_>>>()?;
            let on_pairs = self.trial(|reader| reader.value(law).and_then(|law| reader.sort(&law)));
            let on_pairs = matches!(on_pairs, Ok((_, Sort::Distribution(point))) if matches!(*point, Sort::Pair(..)));
            let joint_mass = matches!(law, [_, group] if group.bracketed().and_then(mass_point).is_some_and(|it| it == patterns.concat()));
            if patterns.len() == 2 && (on_pairs || joint_mass) {
                patterns = vec![patterns.concat()];
            }
            match (&patterns[..], &split(law, &["times", "otimes"])[..]) {
                (_, [first, second]) if let [one, other] = &patterns.concat()[..] => {
                    measures.extend([
                        Measure::Named(vec![one.clone()], first),
                        Measure::Named(vec![other.clone()], second),
                    ]);
                }
                _ => measures.extend(patterns.into_iter().map(|names| Measure::Named(names, law))),
            }
        }
        measures.extend(
            waiting.into_iter().flat_map(|part| split(part, &["times", "otimes"])).flat_map(masses).map(Measure::Alone),
        );
        Ok(measures)
    }

    /// The claim's draws.
    pub(crate) fn drawn(&mut self, items: &[Item]) -> Read<Vec<Binding>> {
        let measures = self.measures(items)?;
        let span = crate::maths::item::span_of(items, self.place);
        let hint = r"write `S \sim D^m` or `x \sim D`";
        if !measures.iter().all(|measure| matches!(measure, Measure::Named(..))) {
            return Err(failure(span, "a draw takes a variable from a distribution", hint));
        }
        let body = |_: &mut Self| Ok((super::trees::literal("0", span), 0));
        let averaged =
            self.over(&measures, Averaging { binder: Binder::Expectation, body: &body, written: &[], span })?;
        Ok(averaged.levels.into_iter().map(|(binding, _)| binding).collect())
    }

    pub(super) fn over(&mut self, measures: &[Measure<'_>], averaging: Averaging<'_>) -> Read<Averaged> {
        let Some((first, others)) = measures.split_first() else {
            let (body, left) = (averaging.body)(self)?;
            return Ok(Averaged { binder: averaging.binder, levels: Vec::new(), body, left });
        };
        let inner = |reader: &mut Self| reader.over(others, averaging);
        self.limited(averaging.span, 8, |reader| match first {
            Measure::Known(Some(names), law) => {
                reader.drawing(names, Range::Drawn(law.clone()), &inner).map(|(_, it)| it)
            }
            Measure::Known(None, law) => reader.unnamed(law, averaging, &inner),
            Measure::Named(names, written) => match reader.law(written) {
                Ok(law) => reader.drawing(names, Range::Drawn(law), &inner).map(|(_, it)| it),
                Err(failure) => reader
                    .by_mass(Some(names), written, &inner)
                    .or_else(|| reader.by_function(Some(names), written, averaging, &inner))
                    .unwrap_or(Err(failure)),
            },
            Measure::Alone(written) => match (reader.law(written), reader.draw_named(written)) {
                (Ok(law), _) => reader.unnamed(&law, averaging, &inner),
                (_, Some(draw)) => reader.redrawing(&[draw], &inner),
                (Err(failure), None) => reader
                    .by_mass(None, written, &inner)
                    .or_else(|| reader.by_function(None, written, averaging, &inner))
                    .unwrap_or(Err(failure)),
            },
        })
    }

    fn law(&mut self, written: &[Item]) -> Read<Expr> {
        self.scoped(|reader| {
            let law = reader.value(written)?;
            match reader.sort(&law)? {
                Sort::Distribution(_) => Ok(law),
                other => Err(mismatch(&law, &other, "a distribution")),
            }
        })
    }

    fn draw_named(&self, written: &[Item]) -> Option<usize> {
        let name = pattern(written)?.swap_remove(0).text;
        let is_redrawn = self.local(&name).is_none_or(|index| self.locals[index].redrawn);
        if let Some(Global::Drawn(_, draw)) = self.globals.get(&name).filter(|_| is_redrawn) {
            Some(*draw)
        } else {
            None
        }
    }

    /// Binds the names, reads on, and says what the rest depends on.
    pub(super) fn drawing(
        &mut self,
        names: &[Name],
        range: Range,
        inner: &dyn Fn(&mut Self) -> Read<Averaged>,
    ) -> Read<(Vec<Use>, Averaged)> {
        self.scoped(|reader| {
            let sort = reader.sort_of_range(&range)?;
            reader.bind_average(names, &sort, matches!(range, Range::Redrawn(_)))?;
            let averaged = inner(reader)?;
            let rest = reader.assemble(averaged.clone(), names[0].span)?;
            Ok((reader.uses_of(&rest)?, averaged.within(binding(names, range), None)))
        })
    }

    pub(super) fn redrawing(&mut self, draws: &[usize], inner: &dyn Fn(&mut Self) -> Read<Averaged>) -> Read<Averaged> {
        let Some((first, others)) = draws.split_first() else { return inner(self) };
        let Binding { names, range, .. } = self.draws[*first].clone();
        let law = range.parts()[0].clone();
        if holds(&law, &mut |part| super::trees::name_in(part).is_some_and(|name| self.local(name).is_some())) {
            return Err(refusal(
                self.place,
                format!("the draw from `{law}` cannot be repeated here"),
                "a binder hides one of its names",
            ));
        }
        Ok(self.drawing(&names, Range::Redrawn(law), &|reader| reader.redrawing(others, inner))?.1)
    }
}

/// `p(x) q(z \mid x)` is two measures.
fn masses(part: &[Item]) -> Vec<&[Item]> {
    let is_mass = |pair: &[Item]| matches!(pair, [name, group] if name.symbol().is_some() && group.bracketed().and_then(mass_point).is_some());
    if part.len() > 2 && part.chunks(2).all(is_mass) { part.chunks(2).collect() } else { vec![part] }
}
