//! Names, and whether the bracket after one is its argument or another factor.

use pacproof_formula::Span;
use pacproof_formula::syntax::{Binder, Expr, ExprKind, Layout, Operator};

use super::failure::{Failure, Read, failure, most_telling, refusal};
use super::names::{Resolved, SEPARATORS, separators};
use super::scope::Reader;
use super::sorts::Sort;
use super::trees::{called, name_in, named};
use crate::maths::item::{Item, Kind, split};
use crate::maths::spelling;

fn is_arithmetic(expression: &Expr) -> bool {
    matches!(
        expression.kind,
        ExprKind::Binary(Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide, ..)
    )
}

pub(super) fn is_event(inside: &[Item]) -> bool {
    inside
        .iter()
        .any(|item| item.is_relation() || matches!(item.sign(), "in" | "and" | "or" | "not" | "forall" | "exists"))
}

impl Reader {
    pub(super) fn symbol(&mut self, item: &Item, items: &mut &[Item]) -> Read<Expr> {
        if let Some(binder) = self.averaging(item) {
            return self.average(binder, item, items);
        }
        let resolved = self.resolve(item);
        if resolved.as_ref().is_none_or(|it| it.below.is_some())
            && let Some(built_in) = self.special(item, resolved.is_some(), items)
        {
            return built_in;
        }
        let Some(Resolved { name, below, above }) = resolved else { return Err(self.undeclared(item)) };
        if let Some(below) = below.filter(|_| self.defines(&name, true) && self.local(&name).is_none()) {
            let (call, last) = self.subscripted_call(&name, below, item, items)?;
            let call = self.raised(call, above, item.span)?;
            return last.map_or(Ok(call.clone()), |group| self.with_scripts(call, group));
        }
        let mut value = self.reference(&name, item.span)?;
        if let Some(below) = below {
            value = self.indexed(value, below, item)?;
        }
        self.function_with_scripts(value, above, item.span, items)
    }

    fn undeclared(&self, item: &Item) -> Box<Failure> {
        let starred = item.above.as_deref().is_some_and(|above| above.iter().all(|it| it.sign() == "*"));
        let name =
            spelling::name(item, true, starred).or_else(|| spelling::name(item, false, false)).unwrap_or_default();
        let mut unknown = self.unknown(&name, item.span);
        if item.primes > 0 && item.symbol().is_some_and(|symbol| self.knows(symbol)) {
            unknown.diagnostic.hints.push("a prime is part of a name; derivatives are not read".into());
        }
        unknown
    }

    /// `\hat{L}_S(h)`, with the bracket that it took.
    fn subscripted_call<'i>(
        &mut self,
        base: &str,
        below: &[Item],
        item: &Item,
        items: &mut &'i [Item],
    ) -> Read<(Expr, Option<&'i Item>)> {
        let subscripts = split(below, &[","]);
        let group = items.first().and_then(|group| Some((group, group.bracketed()?)));
        let mut failures = Vec::new();
        for group in [group, None].into_iter().take(1 + usize::from(group.is_some())) {
            let inside = group.map_or(&[][..], |(_, inside)| inside);
            let mut parts = subscripts.clone();
            parts.extend(split(inside, &SEPARATORS).into_iter().filter(|_| group.is_some()));
            let layout = Layout { base, subscripts: subscripts.len(), separators: separators(inside) };
            let span = group.map_or(item.span, |(group, _)| item.span.to(group.span));
            match self.scoped(|reader| reader.call_laid_out(&layout, &parts, span)) {
                Ok(call) => {
                    *items = &items[usize::from(group.is_some())..];
                    return Ok((call, group.map(|(group, _)| group)));
                }
                Err(failure) if failure.is_final => return Err(failure),
                Err(failure) => failures.push(*failure),
            }
        }
        // As a random variable, it takes its last argument from the average.
        let name = Layout { base, subscripts: subscripts.len(), separators: Vec::new() }.to_string();
        let given = subscripts.iter().map(|part| self.value(part)).collect::<Read<Vec<_>>>()?;
        for average in self.averages.clone().into_iter().rev().filter(|_| failures[0].unknown.is_empty()) {
            let call = called(named(&name, item.span), [&given[..], &[average.point]].concat(), item.span);
            if self.trial(|reader| reader.sort(&call)).is_ok() {
                return Ok((call, None));
            }
        }
        Err(failures.swap_remove(0).into())
    }

    fn call_laid_out(&mut self, layout: &Layout<'_>, parts: &[&[Item]], span: Span) -> Read<Expr> {
        let mut name = layout.to_string();
        if self.overloads(&name).is_empty() && !layout.separators.contains(&'|') {
            name = Layout { separators: Vec::new(), ..*layout }.to_string();
        }
        if self.overloads(&name).is_empty() {
            return Err(failure(
                span,
                format!("nothing is defined in the form `{layout}`"),
                "check its separators against `define`",
            ));
        }
        self.call_with(named(&name, span), parts, span)
    }

    /// An undeclared subscript is an argument.
    fn indexed(&mut self, function: Expr, below: &[Item], item: &Item) -> Read<Expr> {
        if !self.sort(&function)?.takes_arguments() {
            return Err(self.undeclared(item));
        }
        let by_commas = self.scoped(|reader| reader.call_with(function.clone(), &split(below, &[","]), item.span));
        let by_letters = || below.len() > 1 && below.iter().all(|letter| letter.symbol().is_some());
        match by_commas {
            Err(failure) if !failure.is_final && failure.unknown.is_empty() && by_letters() => {
                self.call_with(function, &below.chunks(1).collect::<Vec<_>>(), item.span).map_err(|_| failure)
            }
            // `Q_1` is another name, not a mass.
            Err(failure) if failure.unknown.is_empty() && !failure.is_final => {
                Err(most_telling(vec![*self.undeclared(item), *failure], || self.missing()))
            }
            other => other,
        }
    }

    /// Reads a name's superscript, which may be a conjugate or a transpose, and its arguments.
    pub(super) fn function_with_scripts(
        &mut self,
        mut value: Expr,
        above: Option<&[Item]>,
        span: Span,
        items: &mut &[Item],
    ) -> Read<Expr> {
        let Some(above) = above else { return self.with_arguments(value, items) };
        let sort = self.sort(&value)?;
        if above.iter().all(|mark| mark.sign() == "*") {
            if !matches!(sort, Sort::Function(_) | Sort::Callable(_)) {
                return Err(self.unknown(&format!("{value}^{{*}}"), span));
            }
            for _ in above {
                value = self.built_in("conj", vec![value], span)?;
            }
            return self.with_arguments(value, items);
        }
        match (above, &sort) {
            ([mark], Sort::Vector(_)) if mark.sign() == "top" || mark.symbol().map(spelling::unstyled) == Some("T") => {
                let both = vec![value, self.factor(items)?];
                return self.built_in("dot", both, span);
            }
            ([mark], _) if matches!(mark.bracketed(), Some([_])) && name_in(&value) != Some("e") => {
                return Err(refusal(
                    span,
                    "a superscript in brackets is not read as a power",
                    "declare the name with it, or drop the brackets",
                ));
            }
            ([minus, one], Sort::Function(_) | Sort::Callable(_) | Sort::Table(..))
                if minus.sign() == "-"
                    && one.is_number("1")
                    && items.first().is_some_and(|next| next.bracketed().is_some()) =>
            {
                return Err(refusal(
                    span,
                    format!("the inverse of `{value}` is not read"),
                    r"for a reciprocal, write `f(x)^{-1}`",
                ));
            }
            _ => {}
        }
        let power = self.raised(value.clone(), Some(above), span)?;
        if !sort.takes_arguments() {
            return Ok(power);
        }
        // `f^2(x)` squares the value, but `D^m(S)` is the mass of a sample.
        let mut after = *items;
        match self.scoped(|reader| reader.with_arguments(value, &mut after)) {
            Ok(applied) if after.len() < items.len() => {
                *items = after;
                self.raised(applied, Some(above), span)
            }
            Err(failure) if !matches!(sort, Sort::Distribution(_)) => Err(failure),
            _ => self.with_arguments(power, items),
        }
    }

    /// Applies a function to each following bracket that fits it.
    pub(super) fn with_arguments(&mut self, mut value: Expr, items: &mut &[Item]) -> Read<Expr> {
        while let Some((group, rest)) = items.split_first()
            && let Some(inside) = group.bracketed()
        {
            let Some(applied) = self.application(&value, group, inside)? else { break };
            *items = rest;
            if group.has_scripts() {
                return self.with_scripts(applied, group);
            }
            value = applied;
        }
        Ok(value)
    }

    /// `None` if the bracket is another factor.
    fn application(&mut self, function: &Expr, group: &Item, inside: &[Item]) -> Read<Option<Expr>> {
        let span = function.span.to(group.span);
        let overloaded = name_in(function).is_some_and(|name| self.defines(name, false) && self.local(name).is_none());
        if is_arithmetic(function)
            && let Some(applied) = self.at_point(function, inside)?
        {
            return Ok(Some(applied));
        }
        let sort = match self.trial(|reader| reader.sort(function)) {
            Ok((_, sort)) if sort.takes_arguments() || overloaded => sort,

            Ok((_, Sort::Space(_))) if let Some(entropy) = self.entropy_named_like_a_space(function, group) => {
                return Err(entropy);
            }
            _ => return Ok(None),
        };
        let is_distribution = matches!(sort, Sort::Distribution(_));
        let unwrapped = if let [only] = inside { only.bracketed().unwrap_or(inside) } else { inside };
        if matches!(inside, [dot] if dot.sign() == "cdot") {
            return Ok(Some(function.clone()));
        } else if is_distribution && is_event(unwrapped) {
            return self.average_under(Binder::Probability, function, inside, span).map(Some);
        }
        let failure = match self.scoped(|reader| reader.call_as_written(function, inside, span)) {
            Ok(applied) => return Ok(Some(applied)),
            Err(failure) if failure.is_final || !separators(inside).is_empty() => return Err(failure),
            Err(failure) => failure,
        };
        let takes_a_point = self.trial(|reader| reader.pointwise(function.clone())).is_ok();
        let content = self.trial(|reader| reader.number(inside));
        let is_random = content.as_ref().is_err_and(|failure| failure.needs_point.is_some());
        // `Q(f)` is an expectation where it cannot be a product.
        if is_distribution
            && (matches!(group.kind, Kind::Group('[', ..)) || (is_random && !takes_a_point && self.averages.is_empty()))
        {
            return self.average_under(Binder::Expectation, function, inside, span).map(Some);
        }
        let is_factor = !sort.takes_arguments()
            || (is_distribution && inside.len() > 1)
            || (takes_a_point && !is_distribution)
            || matches!(&sort, Sort::Table(from, _) if from.is_point());
        match content {
            Ok(_) if is_factor => Ok(None),
            Err(other) if is_factor && other.needs_point.is_some() && matches!(sort, Sort::Table(..)) => Ok(None),
            _ => Err(failure),
        }
    }

    fn entropy_named_like_a_space(&self, function: &Expr, group: &Item) -> Option<Box<Failure>> {
        let name = name_in(function).filter(|name| spelling::unstyled(name) == "H")?;
        let hint = r"a declared name hides a built-in; write the entropy as `\mathrm{H}(Q)`";
        Some(failure(function.span.to(group.span), format!("`{name}` is a space here, not the entropy"), hint))
    }

    /// Applies each function in an arithmetic expression to what a bracket holds, if that is a point of a space.
    pub(super) fn at_point(&mut self, functions: &Expr, inside: &[Item]) -> Read<Option<Expr>> {
        let takes_points = self.trial(|reader| {
            let outside = std::mem::take(&mut reader.averages);
            let failure = reader.pointwise(functions.clone()).err();
            reader.averages = outside;
            Ok(failure.and_then(|failure| failure.needs_point))
        });
        let Ok((_, Some(_))) = takes_points else { return Ok(None) };
        let point = match split(inside, &[","])[..] {
            [first, second] => ExprKind::Pair(self.value(first)?.into(), self.value(second)?.into()).into(),
            _ => match self.trial(|reader| reader.value(inside)) {
                Ok((_, point)) => point,
                Err(failure) if !failure.unknown.is_empty() => return Err(failure),
                Err(_) => return Ok(None),
            },
        };
        let sort = self.sort(&point)?;
        if !sort.is_point() {
            return Ok(None);
        }
        self.scoped(|reader| {
            reader.averages.push(super::scope::Average { point, sort, level: reader.locals.len() });
            reader.pointwise(functions.clone()).map(Some)
        })
    }

    pub(super) fn call_as_written(&mut self, function: &Expr, inside: &[Item], span: Span) -> Read<Expr> {
        let (mut parts, signs) = (split(inside, &SEPARATORS), separators(inside));
        let is_hole = |part: &&[Item]| matches!(part, [dot] if dot.sign() == "cdot");
        let mut failures = Vec::new();
        if let Some(bar) = signs.iter().position(|sign| *sign == '|') {
            let (points, given) = parts.split_at(bar + 1);
            let conditional = self.scoped(|reader| {
                let law = reader.call_with(function.clone(), given, span)?;
                match reader.sort(&law)? {
                    Sort::Distribution(_) if points.iter().all(is_hole) => Ok(law),
                    Sort::Distribution(_) => reader.call_with(law, points, span),
                    _ => Err(failure(
                        span,
                        format!("`{function}` is not a conditional distribution"),
                        "declare it as `X -> distribution on Y`",
                    )),
                }
            });
            match conditional {
                Ok(applied) => return Ok(applied),
                Err(failure) => failures.push(*failure),
            }
        }
        let laid_out = name_in(function).filter(|name| self.local(name).is_none()).map(|base| Layout {
            base,
            subscripts: 0,
            separators: signs.clone(),
        });
        if let Some(layout) = laid_out
            .filter(|layout| layout.to_string() != layout.base && !self.overloads(&layout.to_string()).is_empty())
        {
            return self.call_laid_out(&layout, &parts, span);
        } else if let Some(failure) = failures.pop() {
            return Err(failure.into());
        }
        while parts.len() > 1 && parts.pop_if(|part| is_hole(part)).is_some() {}
        self.call_with(function.clone(), &parts, span)
    }

    /// Arguments are taken as they are or, failing that, as random variables.
    fn call_with(&mut self, function: Expr, parts: &[&[Item]], span: Span) -> Read<Expr> {
        let written = parts.iter().map(|part| self.unsettled(part)).collect::<Read<Vec<_>>>()?;
        let settled = written.iter().map(|argument| self.settled(argument.clone())).collect::<Read<Vec<_>>>()?;
        let mut candidates = vec![settled.clone()];
        if !self.averages.is_empty() {
            let applied: Vec<_> = written
                .into_iter()
                .zip(&settled)
                .map(|(it, settled)| self.scoped(|reader| reader.pointwise(it)).unwrap_or_else(|_| settled.clone()))
                .collect();
            let one_applied =
                |index: usize| [&settled[..index], &applied[index..=index], &settled[index + 1..]].concat();
            candidates.extend((0..settled.len()).map(one_applied).chain([applied.clone()]).filter(|it| *it != settled));
            candidates.dedup();
        }
        let mut first_failure = None;
        for arguments in candidates {
            let call = self.extended(function.clone(), arguments.clone(), span);
            match self.scoped(|reader| reader.sort(&call)) {
                Ok(_) => {
                    return name_in(&function)
                        .map_or(Ok(()), |name| self.weigh_overload(name, &arguments, span))
                        .map(|()| call);
                }
                Err(failure) if failure.is_final => return Err(failure),
                Err(failure) => _ = first_failure.get_or_insert(failure),
            }
        }
        let mut failure = first_failure.unwrap_or_else(|| self.missing());
        // An average around this may yet give an argument its point.
        for argument in settled {
            failure.needs_point = failure.needs_point.or_else(|| self.pointwise(argument).err()?.needs_point);
        }
        Err(failure)
    }
}
