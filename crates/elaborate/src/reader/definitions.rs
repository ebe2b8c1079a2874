//! Definitions. Their parameters have no types, so each is read where it is used, once for each kind of argument.

use std::rc::Rc;

use pacproof_formula::syntax::{Definition, Expr, Layout, Name};
use pacproof_formula::{Diagnostic, Span};

use super::failure::{Failure, Read, ambiguity, failure, most_telling, refusal, used_here};
use super::scope::{Global, Local, Reader, Use};
use super::sorts::Sort;
use super::trees::{called, name_in, named};
use crate::maths::item::{List, span_of};

/// The most ways to give sorts to the parameters of one definition that are tried.
const MAX_TRIALS: usize = 300;

#[derive(Debug)]
pub(crate) struct Defined {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Body,
}

/// A body without a backslash may be in either notation; the plain one is tried first.
#[derive(Debug)]
pub(crate) struct Body {
    pub plain: Option<Expr>,
    pub latex: Option<List>,
}

/// A definition as it was read for arguments of some sorts.
#[derive(Debug, PartialEq)]
pub(super) struct Reading {
    index: usize,
    sorts: Vec<Sort>,
    pub definition: Definition,
}

/// A definition, the sorts of its arguments, and the locals around its use.
pub(super) type Unfolding = (usize, Vec<Sort>, Vec<Local>);
/// Its sort, implausibility and uses.
pub(super) type Unfolded = Read<(Sort, usize, Vec<Use>)>;

impl Reader {
    /// One that is made of random variables, as in `Y: X - 1`, is itself a function of their point.
    pub(super) fn abbreviation(&mut self, index: usize, span: Span) -> Read<Sort> {
        let name = self.definitions[index].name.text.clone();
        match self.unfold(index, &[]) {
            Err(failure) if failure.needs_point.is_some() && !failure.is_final => {
                Ok(Sort::Callable(name))
            }
            other => other.map_err(|failure| used_here(failure, &name, span)),
        }
    }

    fn unfold(&mut self, index: usize, sorts: &[Sort]) -> Read<Sort> {
        let defined = self.definitions[index].clone();
        if self.unfolding.contains(&index) {
            let message = format!(
                "`{}` depends on itself",
                Layout::of(&defined.name.text).base
            );
            return Err(failure(
                defined.name.span,
                message,
                "definitions are not recursive",
            ));
        }
        let key = (index, sorts.to_vec(), self.locals.clone());
        if !self.unfolded.contains_key(&key) {
            let outside = (self.frame, std::mem::take(&mut self.averages), self.place);
            self.frame = self.locals.len();
            self.unfolding.push(index);
            let read = self.limited(defined.name.span, 4, |reader| {
                reader.trial(|reader| reader.read_body(index, sorts))
            });
            self.unfolding.pop();
            (self.frame, self.averages, self.place) = outside;
            self.unfolded.insert(
                key.clone(),
                read.map(|(implausibility, (sort, uses))| (sort, implausibility, uses)),
            );
        }
        let (sort, implausibility, uses) = self.unfolded[&key].clone()?;
        self.implausibility += implausibility.min(1);
        self.uses.extend(uses);
        Ok(sort)
    }

    fn read_body(&mut self, index: usize, sorts: &[Sort]) -> Read<(Sort, Vec<Use>)> {
        let defined = self.definitions[index].clone();
        let (mut parameters, noted) = (defined.parameters.clone(), self.uses.len());
        for (parameter, sort) in parameters.iter().zip(sorts) {
            self.bind(std::slice::from_ref(parameter), sort, false)?;
        }
        if let ([], [point]) = (&parameters[..], sorts) {
            parameters.push(self.fresh_name(
                point,
                defined.body.latex.as_deref().unwrap_or_default(),
                defined.name.span,
            ));
            self.bind_average(&parameters, point, false)?;
        }
        let plain = defined.body.plain.as_ref().map(|body| {
            self.scoped(|reader| reader.sort(body))
                .map(|_| body.clone())
        });
        let body = match (plain, &defined.body.latex) {
            (Some(Ok(body)), _) => body,
            (plain, Some(items)) => {
                self.place = span_of(items, defined.name.span);
                let first = plain.and_then(Result::err).map(|failure| *failure);
                self.value(items).map_err(|second| {
                    most_telling(first.into_iter().chain([*second.clone()]).collect(), || {
                        second
                    })
                })?
            }
            (plain, None) => {
                return Err(plain
                    .and_then(Result::err)
                    .unwrap_or_else(|| self.missing()));
            }
        };
        let sort = self.sort(&body)?;
        self.uses.truncate(noted);
        let mut uses = Vec::new();
        for used in self.uses_of(&body)? {
            if !matches!(used, Use::Local(local) if local >= self.frame) && !uses.contains(&used) {
                uses.push(used);
            }
        }
        let definition = Definition {
            name: defined.name.clone(),
            parameters,
            body,
        };
        uses.push(Use::Reading(Rc::new(Reading {
            index,
            sorts: sorts.to_vec(),
            definition,
        })));
        Ok((sort, uses))
    }

    /// The declared function if the arguments fit it, else the first definition that can be read with them.
    pub(super) fn call(
        &mut self,
        name: &str,
        written: &[Expr],
        sorts: &[Sort],
        span: Span,
    ) -> Read<(Sort, Option<usize>)> {
        let mut overloads = self.overloads(name);
        let mut failures = Vec::new();
        if self.globals.contains_key(name) {
            let applied = self.scoped(|reader| {
                match (
                    reader.sort_of_name(name, span)?,
                    reader.globals[name].clone(),
                ) {
                    (Sort::Callable(_), Global::Abbreviation(index)) if sorts.len() == 1 => {
                        reader.unfold(index, sorts)
                    }
                    (function, _) => reader.apply(&named(name, span), function, written, sorts),
                }
            });
            match applied {
                Ok(sort) => return Ok((sort, None)),
                Err(failure) => failures.push(*failure),
            }
        } else if overloads.is_empty() && !self.defines(name, false) {
            return self
                .sort_of_built_in(name, written, sorts, span)
                .map(|sort| (sort, None));
        }
        let heads: Vec<String> = overloads.iter().map(|index| self.head_of(*index)).collect();
        overloads.retain(|index| self.definitions[*index].parameters.len() == sorts.len());
        for index in overloads {
            match self.unfold(index, sorts) {
                Ok(sort) => return Ok((sort, Some(index))),
                Err(failure) if failure.is_final => return Err(used_here(failure, name, span)),
                Err(failure) => failures.push(*used_here(failure, name, span)),
            }
        }
        let base = Layout::of(name).base;
        let given = sorts
            .iter()
            .map(Sort::to_string)
            .collect::<Vec<_>>()
            .join(" and ");
        let none_fits = failure(
            span,
            format!("no meaning of `{base}` takes {given}"),
            format!("it is defined as `{}`", heads.join("`, `")),
        );
        let alone = failures.len() == 1;
        let mut chosen = most_telling(failures, || none_fits.clone());
        if !alone && chosen.unknown.is_empty() {
            chosen.diagnostic = none_fits.diagnostic;
        }
        chosen.needs_point = None;
        Err(chosen)
    }

    /// The `failure` of an argument, moved to a definition such as `I(X;Y)` whose `X` is only a label.
    pub(super) fn blame_label(
        &mut self,
        function: &Expr,
        mut failure: Box<Failure>,
        span: Span,
    ) -> Box<Failure> {
        let Some(name) = name_in(function).filter(|name| self.local(name).is_none()) else {
            return failure;
        };
        for index in self.overloads(name) {
            let defined = self.definitions[index].clone();
            let Some(label) = defined
                .parameters
                .iter()
                .find(|it| failure.unknown.contains(&it.text))
            else {
                continue;
            };
            let noted = self.uses.len();
            let needs_no_parameter = self.trial(|reader| reader.unfold(index, &[])).is_ok();
            self.uses.truncate(noted);
            if needs_no_parameter {
                let head = self.head_of(index);
                let message = format!(
                    "`{head}` takes `{label}` as a parameter, but `{label}` is no variable"
                );
                failure.diagnostic = Diagnostic::new(label.span, message).hint(
                    r"name a fixed quantity without brackets, as in `I` or `H_{\mathrm{cond}}`, here and wherever it is used",
                );
                return used_here(failure, name, span);
            }
        }
        failure
    }

    fn head_of(&self, index: usize) -> String {
        let Defined {
            name, parameters, ..
        } = &*self.definitions[index];
        let parameters = parameters
            .iter()
            .map(|parameter| named(&parameter.text, parameter.span))
            .collect();
        called(named(&name.text, name.span), parameters, name.span).to_string()
    }

    /// In `p(x)` and `p(y)` the letters tell the reader which function is meant, so they must agree with the sorts.
    pub(super) fn weigh_overload(&mut self, name: &str, written: &[Expr], span: Span) -> Read<()> {
        let overloads = self.overloads(name);
        if overloads.len() + usize::from(self.globals.contains_key(name)) < 2
            || self.local(name).is_some()
        {
            return Ok(());
        }
        let sorts = written
            .iter()
            .map(|argument| self.sort(argument))
            .collect::<Read<Vec<_>>>()?;
        let (_, chosen) = self.call(name, written, &sorts, span)?;
        let letters: Vec<_> = written
            .iter()
            .map(|argument| name_in(argument).map(|it| it.trim_end_matches('\'')))
            .collect();
        let lettered = overloads.into_iter().find(|index| {
            self.definitions[*index]
                .parameters
                .iter()
                .map(|parameter| Some(parameter.text.as_str()))
                .eq(letters.iter().copied())
        });
        match lettered {
            _ if lettered == chosen => {}
            Some(index)
                if self.definitions[index].body.latex.is_some()
                    && self.trial(|it| it.unfold(index, &sorts)).is_ok() =>
            {
                let first = chosen.map_or_else(
                    || format!("the declared {name}"),
                    |first| self.head_of(first),
                );
                let hint = "both take these arguments; give one of them another name";
                return Err(ambiguity(
                    span,
                    "which function this is",
                    &[first, self.head_of(index)],
                    hint,
                ));
            }
            _ => self.implausibility += 1,
        }
        Ok(())
    }

    /// Each definition as the given formulas use it, with its place among the definitions.
    pub(crate) fn readings(
        &mut self,
        formulas: &[&Expr],
    ) -> Result<Vec<(usize, Definition)>, Diagnostic> {
        let mut readings: Vec<Rc<Reading>> = Vec::new();
        for formula in formulas {
            self.restart_work();
            match self.uses_of(formula) {
                Ok(uses) => readings.extend(uses.into_iter().filter_map(|it| {
                    if let Use::Reading(it) = it {
                        Some(it)
                    } else {
                        None
                    }
                })),
                Err(failure) if failure.diagnostic.notes.is_empty() && !failure.is_final => {}
                Err(failure) => return Err(failure.diagnostic),
            }
        }
        readings.sort_by_key(|reading| reading.index);
        let mut distinct: Vec<(usize, Definition)> = Vec::new();
        for reading in readings {
            // The type checker will take the first reading that fits, which must be this one.
            let earlier = distinct
                .iter()
                .filter(|(index, _)| *index == reading.index)
                .map(|(_, it)| it);
            for other in earlier.take_while(|other| **other != reading.definition) {
                if other.parameters.len() == reading.sorts.len() && self.fits(other, &reading.sorts)
                {
                    let message = format!(
                        "`{}` is read in two ways in this claim",
                        Layout::of(&other.name.text).base
                    );
                    let hint = format!(
                        "they are `{}` and `{}`; define each by itself",
                        other.body, reading.definition.body
                    );
                    return Err(refusal(other.name.span, message, hint).diagnostic);
                }
            }
            if !distinct
                .iter()
                .any(|(index, other)| *index == reading.index && *other == reading.definition)
            {
                distinct.push((reading.index, reading.definition.clone()));
            }
        }
        Ok(distinct)
    }

    fn fits(&mut self, definition: &Definition, sorts: &[Sort]) -> bool {
        let checked = self.scoped(|reader| {
            let mut parameters = definition.parameters.iter().zip(sorts);
            parameters.try_for_each(|(name, sort)| {
                reader.bind(std::slice::from_ref(name), sort, false)
            })?;
            reader.sort(&definition.body)
        });
        checked.is_ok() || definition.parameters.is_empty()
    }

    /// Each way to give sorts to untyped names, the likeliest first.
    pub(super) fn assignments(&mut self, names: &[Name]) -> Vec<Vec<Sort>> {
        let mut all = vec![Vec::new()];
        for name in names {
            let sorts = self.likely_sorts(&name.text);
            let extended = sorts.iter().flat_map(|sort| {
                all.iter().map(move |so_far: &Vec<Sort>| {
                    [&so_far[..], std::slice::from_ref(sort)].concat()
                })
            });
            all = extended.take(MAX_TRIALS).collect();
        }
        all
    }

    /// A reading of a definition that nothing uses yet, for a report to show.
    pub(crate) fn specimen(&mut self, index: usize) -> Option<Definition> {
        let defined = self.definitions[index].clone();
        if let (Some(body), None) = (&defined.body.plain, &defined.body.latex) {
            return Some(Definition {
                name: defined.name.clone(),
                parameters: defined.parameters.clone(),
                body: body.clone(),
            });
        }
        self.restart_work();
        self.assignments(&defined.parameters)
            .iter()
            .find_map(|sorts| {
                self.unfold(index, sorts).ok()?;
                let Use::Reading(reading) = self.uses.pop()? else {
                    return None;
                };
                Some(reading.definition.clone())
            })
    }
}
