//! The arguments of a call, by their separators and their sorts.

use pacproof_formula::Span;
use pacproof_formula::syntax::{Expr, Layout};

use super::failure::{Read, failure};
use super::names::separators;
use super::scope::Reader;
use super::sorts::Sort;
use super::trees::{name_in, named};
use crate::maths::item::{Item, is_hole, split};
use crate::maths::shapes::SEPARATORS;

impl Reader {
    pub(super) fn call_as_written(
        &mut self,
        function: &Expr,
        inside: &[Item],
        span: Span,
    ) -> Read<Expr> {
        let (mut parts, signs) = (split(inside, &SEPARATORS), separators(inside));
        let bar = signs.iter().position(|sign| *sign == '|');
        let conditional = bar.map(|bar| {
            self.scoped(|reader| reader.conditional(function, parts.split_at(bar + 1), span))
        });
        if let Some(Ok(applied)) = conditional {
            return Ok(applied);
        }
        let laid_out = name_in(function)
            .filter(|name| self.local(name).is_none())
            .map(|base| Layout {
                base,
                subscripts: 0,
                separators: signs.clone(),
            });
        if let Some(layout) = laid_out.filter(|layout| {
            layout.to_string() != layout.base && !self.overloads(&layout.to_string()).is_empty()
        }) {
            return self.call_laid_out(&layout, &parts, span);
        } else if let Some(failed) = conditional {
            return failed;
        }
        while parts.len() > 1 && parts.pop_if(|part| is_hole(part)).is_some() {}
        self.call_with(function.clone(), &parts, span)
    }

    pub(super) fn call_laid_out(
        &mut self,
        layout: &Layout<'_>,
        parts: &[&[Item]],
        span: Span,
    ) -> Read<Expr> {
        let mut name = layout.to_string();
        if self.overloads(&name).is_empty() && !layout.separators.contains(&'|') {
            name = Layout {
                separators: Vec::new(),
                ..*layout
            }
            .to_string();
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

    /// `K(y \mid x)`, from what stands before the bar and after it.
    fn conditional(
        &mut self,
        function: &Expr,
        (points, given): (&[&[Item]], &[&[Item]]),
        span: Span,
    ) -> Read<Expr> {
        let law = self.call_with(function.clone(), given, span)?;
        match self.sort(&law)? {
            Sort::Distribution(_) if points.iter().copied().all(is_hole) => Ok(law),
            Sort::Distribution(_) => self.call_with(law, points, span),
            _ => {
                let message = format!("`{function}` is not a conditional distribution");
                Err(failure(
                    span,
                    message,
                    "declare it as `X -> distribution on Y`",
                ))
            }
        }
    }

    /// Arguments are taken as they are or, failing that, as random variables.
    pub(super) fn call_with(
        &mut self,
        function: Expr,
        parts: &[&[Item]],
        span: Span,
    ) -> Read<Expr> {
        let written = parts
            .iter()
            .map(|part| self.unsettled(part))
            .collect::<Read<Vec<_>>>();
        let written = written.map_err(|failure| self.blame_label(&function, failure, span))?;
        let settled = written
            .iter()
            .map(|argument| self.settled(argument.clone()))
            .collect::<Read<Vec<_>>>()?;
        let mut candidates = vec![settled.clone()];
        if !self.averages.is_empty() {
            let applied: Vec<_> = written
                .into_iter()
                .zip(&settled)
                .map(|(it, settled)| {
                    self.scoped(|reader| reader.pointwise(it))
                        .unwrap_or_else(|_| settled.clone())
                })
                .collect();
            let one_applied = |index: usize| {
                [
                    &settled[..index],
                    &applied[index..=index],
                    &settled[index + 1..],
                ]
                .concat()
            };
            candidates.extend(
                (0..settled.len())
                    .map(one_applied)
                    .chain([applied.clone()])
                    .filter(|it| *it != settled),
            );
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
            failure.needs_point = failure
                .needs_point
                .or_else(|| self.pointwise(argument).err()?.needs_point);
        }
        Err(failure)
    }
}
