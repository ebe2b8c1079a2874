//! Names, and whether the bracket after one is its argument or another factor.

use pacproof_formula::Span;
use pacproof_formula::latex::Printer;
use pacproof_formula::syntax::{Binder, Expr, ExprKind, Layout, Operator};

use super::failure::{Failure, Read, failure, most_telling, refusal};
use super::names::{Resolved, lone_name, separators};
use super::scope::{Average, Reader};
use super::sorts::Sort;
use super::trees::{called, name_in, named};
use crate::maths::item::{Item, Kind, is_event, is_hole, is_minus_one, is_stars, split, unwrapped};
use crate::maths::shapes::{SEPARATORS, is_transposition};
use crate::maths::spelling;

fn is_arithmetic(expression: &Expr) -> bool {
    matches!(
        expression.kind,
        ExprKind::Binary(
            Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide,
            ..
        )
    )
}

impl Reader {
    pub(super) fn symbol(&mut self, item: &Item, items: &mut &[Item]) -> Read<Expr> {
        if let Some(binder) = self.averaging(item) {
            return self.average(binder, item, items);
        }
        if self.guesses.is_some() {
            return self.guessed_symbol(item, items);
        }
        let resolved = self.resolve(item);
        if resolved.as_ref().is_none_or(|it| it.below.is_some())
            && let Some(built_in) = self.special(item, resolved.is_some(), items)
        {
            return built_in;
        }
        let Some(Resolved { name, below, above }) = resolved else {
            return self
                .member_at_position(item)
                .ok_or_else(|| self.undeclared_before(item, items));
        };
        if let Some(below) =
            below.filter(|_| self.defines(&name, true) && self.local(&name).is_none())
        {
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

    fn undeclared_before(&self, item: &Item, after: &[Item]) -> Box<Failure> {
        let mut unknown = self.undeclared(item);
        if after
            .first()
            .and_then(Item::bracketed)
            .is_some_and(|inside| separators(inside) == ['‖'])
        {
            let name = Printer::default().name(&spelling::full_name(item).unwrap_or_default());
            let example = format!(r"{name}(Q \| P): \mathrm{{KL}}(Q \| P)");
            unknown.diagnostic.hints = vec![format!(
                "say under `define` which divergence it is; if it is KL, as in `{example}`"
            )];
        }
        unknown
    }

    fn undeclared(&self, item: &Item) -> Box<Failure> {
        let starred = item.above.as_deref().is_some_and(is_stars);
        let name = spelling::name(item, true, starred)
            .or_else(|| spelling::name(item, false, false))
            .unwrap_or_default();
        let mut unknown = self.unknown(&name, item.span);
        if item.primes > 0 && item.symbol().is_some_and(|symbol| self.knows(symbol)) {
            unknown
                .diagnostic
                .hints
                .push(r"a prime is part of a name; write a derivative as `\frac{d}{dx}`".into());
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
        let group = items
            .first()
            .and_then(|group| Some((group, group.bracketed()?)));
        let mut failures = Vec::new();
        for group in [group, None]
            .into_iter()
            .take(1 + usize::from(group.is_some()))
        {
            let inside = group.map_or(&[][..], |(_, inside)| inside);
            let mut parts = subscripts.clone();
            parts.extend(
                split(inside, &SEPARATORS)
                    .into_iter()
                    .filter(|_| group.is_some()),
            );
            let layout = Layout {
                base,
                subscripts: subscripts.len(),
                separators: separators(inside),
            };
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
        let name = Layout {
            base,
            subscripts: subscripts.len(),
            separators: Vec::new(),
        }
        .to_string();
        let given = subscripts
            .iter()
            .map(|part| self.value(part))
            .collect::<Read<Vec<_>>>()?;
        for average in self
            .averages
            .clone()
            .into_iter()
            .rev()
            .filter(|_| failures[0].unknown.is_empty())
        {
            let call = called(
                named(&name, item.span),
                [&given[..], &[average.point]].concat(),
                item.span,
            );
            if self.trial(|reader| reader.sort(&call)).is_ok() {
                return Ok((call, None));
            }
        }
        Err(failures.swap_remove(0).into())
    }

    /// An undeclared subscript is an argument.
    fn indexed(&mut self, function: Expr, below: &[Item], item: &Item) -> Read<Expr> {
        let sort = self.sort(&function)?;
        if !sort.takes_arguments() && !matches!(sort, Sort::Vector(_) | Sort::Matrix(..)) {
            return Err(self.undeclared(item));
        }
        let by_commas = self
            .scoped(|reader| reader.call_with(function.clone(), &split(below, &[","]), item.span));
        let by_letters = || below.len() > 1 && below.iter().all(|letter| letter.symbol().is_some());
        match by_commas {
            Err(failure) if !failure.is_final && failure.unknown.is_empty() && by_letters() => self
                .call_with(function, &below.chunks(1).collect::<Vec<_>>(), item.span)
                .map_err(|_| failure),
            // `Q_1` is another name, not a mass.
            Err(failure) if failure.unknown.is_empty() && !failure.is_final => {
                Err(most_telling(vec![*self.undeclared(item), *failure], || {
                    self.missing()
                }))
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
        let Some(above) = above else {
            return self.with_arguments(value, items);
        };
        let sort = self.sort(&value)?;
        if is_stars(above) {
            if !matches!(sort, Sort::Function(_) | Sort::Callable(_)) {
                return Err(self.unknown(&format!("{value}^{{*}}"), span));
            }
            for _ in above {
                value = self.built_in("conj", vec![value], span)?;
            }
            return self.with_arguments(value, items);
        }
        match (above, &sort) {
            ([mark], Sort::Vector(_))
                if is_transposition(mark)
                    && let Some(other) = self.vector_factor(items) =>
            {
                return self.built_in("dot", vec![value, other], span);
            }
            ([mark], _)
                if matches!(mark.bracketed(), Some([_])) && name_in(&value) != Some("e") =>
            {
                return Err(refusal(
                    span,
                    "a superscript in brackets is not read as a power",
                    "declare the name with it, or drop the brackets",
                ));
            }
            (_, Sort::Function(_) | Sort::Callable(_) | Sort::Table(..))
                if is_minus_one(above) && items.first().and_then(Item::bracketed).is_some() =>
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

    /// The next factor, if it is a vector.
    fn vector_factor(&mut self, items: &mut &[Item]) -> Option<Expr> {
        let mut rest = *items;
        let factor = self.scoped(|reader| reader.factor(&mut rest)).ok()?;
        let sort = self.scoped(|reader| reader.sort(&factor)).ok()?;
        matches!(sort, Sort::Vector(_)).then(|| {
            *items = rest;
            factor
        })
    }

    /// Applies a function to each following bracket that fits it.
    pub(super) fn with_arguments(&mut self, mut value: Expr, items: &mut &[Item]) -> Read<Expr> {
        while let Some((group, rest)) = items.split_first()
            && let Some(inside) = group.bracketed()
        {
            let Some(applied) = self.application(&value, group, inside)? else {
                break;
            };
            *items = rest;
            if group.has_scripts() {
                return self.with_scripts(applied, group);
            }
            value = applied;
        }
        Ok(value)
    }

    /// `None` if the bracket is another factor.
    fn application(
        &mut self,
        function: &Expr,
        group: &Item,
        inside: &[Item],
    ) -> Read<Option<Expr>> {
        let span = function.span.to(group.span);
        let overloaded = name_in(function)
            .is_some_and(|name| self.defines(name, false) && self.local(name).is_none());
        if self.guesses.is_none()
            && is_arithmetic(function)
            && let Some(applied) = self.at_point(function, inside)?
        {
            return Ok(Some(applied));
        }
        let sort = match self.trial(|reader| reader.sort(function)) {
            Ok((_, sort)) if sort.takes_arguments() || overloaded => sort,
            Ok((_, Sort::Space(_)))
                if let Some(entropy) = self.entropy_named_like_a_space(function, group) =>
            {
                return Err(entropy);
            }
            _ => return Ok(None),
        };
        let is_distribution = matches!(sort, Sort::Distribution(_));
        if is_hole(inside) {
            return Ok(Some(function.clone()));
        } else if is_distribution && is_event(unwrapped(inside)) {
            return self
                .average_under(Binder::Probability, function, inside, span)
                .map(Some);
        }
        let failure = match self.scoped(|reader| reader.call_as_written(function, inside, span)) {
            Ok(applied) => return Ok(Some(applied)),
            Err(failure) if failure.is_final || !separators(inside).is_empty() => {
                return Err(failure);
            }
            Err(failure) => failure,
        };
        let takes_a_point = self
            .trial(|reader| reader.pointwise(function.clone()))
            .is_ok();
        let content = self.trial(|reader| reader.number(inside));
        let is_random = content
            .as_ref()
            .is_err_and(|failure| failure.needs_point.is_some());
        // `Q(f)` is an expectation where it cannot be a product.
        if is_distribution
            && (matches!(group.kind, Kind::Group('[', ..))
                || (is_random && !takes_a_point && self.averages.is_empty()))
        {
            return self
                .average_under(Binder::Expectation, function, inside, span)
                .map(Some);
        }
        let is_factor = !sort.takes_arguments()
            || (is_distribution && inside.len() > 1)
            || (takes_a_point && !is_distribution)
            || matches!(&sort, Sort::Table(from, _) if from.is_point());
        match content {
            Ok(_) if is_factor => {
                // `f(h)` is a product only if no other range of `h` makes it a call.
                self.implausibility +=
                    usize::from(sort.takes_arguments() && lone_name(inside).is_some());
                Ok(None)
            }
            Err(other)
                if is_factor && other.needs_point.is_some() && matches!(sort, Sort::Table(..)) =>
            {
                Ok(None)
            }
            _ => Err(failure),
        }
    }

    fn entropy_named_like_a_space(&self, function: &Expr, group: &Item) -> Option<Box<Failure>> {
        let name = name_in(function).filter(|name| spelling::unstyled(name) == "H")?;
        let hint = r"a declared name hides a built-in; write the entropy as `\mathrm{H}(Q)`";
        Some(failure(
            function.span.to(group.span),
            format!("`{name}` is a space here, not the entropy"),
            hint,
        ))
    }

    /// Applies each function in an arithmetic expression to what a bracket holds, if that is a point of a space.
    pub(super) fn at_point(&mut self, functions: &Expr, inside: &[Item]) -> Read<Option<Expr>> {
        let alone = self
            .outside_averages(|reader| reader.trial(|reader| reader.pointwise(functions.clone())));
        if !alone.is_err_and(|failure| failure.needs_point.is_some()) {
            return Ok(None);
        }
        let point = match split(inside, &[","])[..] {
            [first, second] => {
                ExprKind::Pair(self.value(first)?.into(), self.value(second)?.into()).into()
            }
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
            reader.averages.push(Average {
                point,
                sort,
                level: reader.locals.len(),
            });
            reader.pointwise(functions.clone()).map(Some)
        })
    }
}
