//! Averages that name no variable, as in `\mathbb{E}_Q[f(h)]`, or not even a distribution.

use pacproof_formula::syntax::{Expr, Name, Range};
use pacproof_formula::{Diagnostic, Span};

use super::averages::{Averaged, Averaging, Inner};
use super::failure::{Failure, Read, ambiguity, failure, most_telling};
use super::names::UNUSED_MEMBER;
use super::scope::{Global, Reader, Use};
use super::sorts::Sort;
use super::trees::named;

/// The most undeclared names that are tried as the point of one average.
const MAX_NAMES: usize = 6;

const NAME_IT: &str = r"name the variable, as in `\mathbb{E}_{h \sim Q}`";

/// What makes the body of an average vary over the average's space.
enum Dependence {
    OnPoint,
    /// Only a declared variable, which the average does not bind; with the reading in which it does.
    OnDeclared(String, Averaged),
    None,
}

impl Reader {
    pub(super) fn unnamed(
        &mut self,
        law: &Expr,
        averaging: Averaging<'_>,
        inner: Inner<'_>,
    ) -> Read<Averaged> {
        let (averaged, dependence) = self.bind_unnamed(law, averaging, inner)?;
        if let Dependence::OnDeclared(name, _) = &dependence {
            let readings = [
                format!("an average over {name}"),
                format!("the declared {name}, as a constant"),
            ];
            self.doubt(
                averaging.span,
                &format!("the `{name}` in this average"),
                &readings,
                &format!(r"to average over it, write `{name} \sim {law}`"),
            );
        }
        self.implausibility += usize::from(!matches!(dependence, Dependence::OnPoint));
        Ok(averaged)
    }

    fn bind_unnamed(
        &mut self,
        law: &Expr,
        averaging: Averaging<'_>,
        inner: Inner<'_>,
    ) -> Read<(Averaged, Dependence)> {
        let (span, range) = (averaging.span, Range::Drawn(law.clone()));
        let sort = self.sort_of_range(&range)?;
        let point = self.fresh_name(&sort, averaging.written, span);
        let own = Use::Local(self.locals.len());
        let (implausibility, (uses, averaged)) =
            match self.trial(|reader| reader.drawing(&[point], range.clone(), inner)) {
                Ok(read) => read,
                Err(failure) if failure.is_final => return Err(failure),
                Err(failure) => {
                    return self
                        .bind_unknown(&range, *failure, span, inner)
                        .map(|averaged| (averaged, Dependence::OnPoint));
                }
            };
        let varies = uses.contains(&own);
        let outside = if varies || !sort.is_point() {
            Vec::new()
        } else {
            self.points_among(&uses, &sort)
        };
        let mut readings = Vec::new();
        for text in &outside {
            let is_drawn = matches!(self.globals.get(text), Some(Global::Drawn(..)))
                && self.local(text).is_none();
            let range = if is_drawn {
                Range::Redrawn(law.clone())
            } else {
                range.clone()
            };
            let (uses, rebound) = self.drawing(
                &[Name {
                    text: text.clone(),
                    span,
                }],
                range,
                inner,
            )?;
            readings.extend(uses.contains(&own).then_some((text, rebound)));
        }
        match &readings[..] {
            [] => {
                self.implausibility += implausibility;
                Ok((
                    averaged,
                    if varies {
                        Dependence::OnPoint
                    } else {
                        Dependence::None
                    },
                ))
            }
            [(name, rebound)]
                if self.local(name).is_none()
                    && matches!(self.globals.get(*name), Some(Global::Variable(_))) =>
            {
                Ok((
                    averaged,
                    Dependence::OnDeclared((*name).clone(), rebound.clone()),
                ))
            }
            [(_, rebound)] => Ok((rebound.clone(), Dependence::OnPoint)),
            [(_, first), (_, second), ..] => Err(ambiguity(
                span,
                "what this averages over",
                &[first, second],
                NAME_IT,
            )),
        }
    }

    /// The names of that sort among what a body uses.
    fn points_among(&mut self, uses: &[Use], sort: &Sort) -> Vec<String> {
        let name = |used: &Use| match used {
            Use::Local(index) => self.locals.get(*index).map(|local| local.name.clone()),
            Use::Global(name) => Some(name.clone()),
            Use::Reading(_) => None,
        };
        let mut names: Vec<String> = uses.iter().filter_map(name).collect();
        names.sort();
        names.dedup();
        let place = self.place;
        names.retain(|name| {
            self.reference(name, place)
                .and_then(|it| self.sort(&it))
                .is_ok_and(|found| found == *sort)
        });
        names
    }

    /// Tries each undeclared name in the body as the point. Those that do not fit are left to an average around this.
    fn bind_unknown(
        &mut self,
        range: &Range,
        first: Failure,
        span: Span,
        inner: Inner<'_>,
    ) -> Read<Averaged> {
        let sort = self.sort_of_range(range)?;
        let name = |text: &String| Name {
            text: text.clone(),
            span,
        };
        let (mut names, mut failures, mut fits) = (first.unknown.clone(), vec![first], Vec::new());
        let mut tried = 0;
        while let Some(text) = names.get(tried).filter(|_| tried < MAX_NAMES) {
            for pattern in patterns_with(text, &names[..tried], &sort) {
                let pattern: Vec<Name> = pattern.iter().map(name).collect();
                match self.trial(|reader| reader.drawing(&pattern, range.clone(), inner)) {
                    Ok((implausibility, (_, averaged))) => fits.push((implausibility, averaged)),
                    Err(failure) => {
                        let new: Vec<_> = failure
                            .unknown
                            .iter()
                            .filter(|it| !names.contains(it))
                            .cloned()
                            .collect();
                        names.extend(new);
                        failures.push(*failure);
                    }
                }
            }
            tried += 1;
        }
        match &fits[..] {
            [(implausibility, only)] => {
                self.implausibility += implausibility;
                return Ok(only.clone());
            }
            [(_, one), (_, other), ..] => {
                return Err(ambiguity(
                    span,
                    "what this averages over",
                    &[one, other],
                    NAME_IT,
                ));
            }
            [] => {}
        }
        // With its one undeclared name bound, the body may still fail for a reason that has nothing to do with it.
        let unrelated = match (&names[..], &failures[..]) {
            ([_], [first, bound]) if bound.diagnostic.span != first.diagnostic.span => {
                Some(bound.diagnostic.clone())
            }
            _ => None,
        };
        let mut failure = most_telling(failures, || self.missing());
        let either = || {
            self.either_as_point(
                &names.iter().map(name).collect::<Vec<_>>(),
                range,
                &sort,
                inner,
            )
        };
        failure.diagnostic = unrelated.or_else(either).unwrap_or(failure.diagnostic);
        Err(failure)
    }

    /// The error for two undeclared names of which each could be the point, were the other declared.
    fn either_as_point(
        &mut self,
        names: &[Name],
        range: &Range,
        sort: &Sort,
        inner: Inner<'_>,
    ) -> Option<Diagnostic> {
        let (one, other) = (names.get(..1)?, names.get(1..2)?);
        let mut over = |point: &[Name], outer: &[Name]| {
            let read = self.trial(|reader| {
                reader.bind(outer, sort, false)?;
                reader.drawing(point, range.clone(), inner)
            });
            read.ok().map(|(_, (_, averaged))| averaged)
        };
        let readings = [over(one, other)?, over(other, one)?];
        Some(ambiguity(one[0].span, "what this averages over", &readings, NAME_IT).diagnostic)
    }

    /// Repeats the draw if the body depends on it, and otherwise takes the only distribution on which it does depend.
    pub(super) fn without_subscript(&mut self, averaging: Averaging<'_>) -> Read<Averaged> {
        let inner = |reader: &mut Self| reader.over(&[], averaging);
        let draws = self.draws_behind(averaging);
        if !draws.is_empty() {
            return self.redrawing(&draws, &inner);
        }
        let (mut varying, mut constant, mut failures) = (Vec::new(), None, Vec::new());
        for law in self.distributions(averaging) {
            match self.trial(|reader| reader.bind_unnamed(&law, averaging, &inner)) {
                Ok((implausibility, (averaged, Dependence::OnPoint))) => {
                    varying.push((implausibility, averaged))
                }
                Ok((_, (averaged, Dependence::None))) => _ = constant.get_or_insert(averaged),
                Ok((_, (averaged, Dependence::OnDeclared(_, rebound)))) => {
                    failures.push(*ambiguity(
                        averaging.span,
                        "what this averages over",
                        &[rebound, averaged],
                        NAME_IT,
                    ));
                }
                Err(failure) => failures.push(*failure),
            }
        }
        let hint = r"name the distribution, as in `\mathbb{E}_{h \sim Q}`";
        match (&varying[..], constant) {
            ([(implausibility, only)], _) => {
                self.implausibility += implausibility;
                self.unless_drawn(only.clone(), averaging)
            }
            ([(_, one), (_, other), ..], _) => Err(ambiguity(
                averaging.span,
                "the distribution of this average",
                &[one, other],
                hint,
            )),
            ([], Some(constant)) if failures.iter().all(|failure| !failure.is_final) => {
                self.implausibility += 1;
                Ok(constant)
            }
            ([], _) => Err(most_telling(failures, || {
                failure(averaging.span, "nothing says what this averages over", hint)
            })),
        }
    }

    /// The draws that the body depends on, if it can be read with no point to take.
    fn draws_behind(&mut self, averaging: Averaging<'_>) -> Vec<usize> {
        let used = self.trial(|reader| {
            let (body, _) = reader.outside_averages(averaging.body)?;
            reader.uses_of(&body)
        });
        let Ok((_, uses)) = used else {
            return Vec::new();
        };
        let is_used = |name: &Name| {
            uses.iter().any(|used| match used {
                Use::Global(global) => *global == name.text,
                Use::Local(index) => self
                    .locals
                    .get(*index)
                    .is_some_and(|local| local.redrawn && local.name == name.text),
                Use::Reading(_) => false,
            })
        };
        (0..self.draws.len())
            .filter(|draw| self.draws[*draw].names.iter().any(is_used))
            .collect()
    }

    /// A body with both a random variable and the draw in it could be averaged over either.
    fn unless_drawn(&mut self, averaged: Averaged, averaging: Averaging<'_>) -> Read<Averaged> {
        let whole = self.assemble(averaged.clone(), averaging.span)?;
        for used in self.uses_of(&whole)? {
            if let Use::Global(name) = used
                && let Some(Global::Drawn(_, draw)) = self.globals.get(&name)
            {
                let readings = [
                    whole.to_string(),
                    format!("E[{}]({whole})", self.draws[*draw]),
                ];
                return Err(ambiguity(
                    averaging.span,
                    "whether this averages over the draw too",
                    &readings,
                    NAME_IT,
                ));
            }
        }
        Ok(averaged)
    }

    /// The variables and plain abbreviations that are distributions.
    fn distributions(&mut self, averaging: Averaging<'_>) -> Vec<Expr> {
        let is_candidate = |global: &Global| match global {
            Global::Abbreviation(index) => self.definitions[*index].body.latex.is_none(),
            _ => true,
        };
        let globals = self
            .globals
            .iter()
            .filter(|(_, global)| is_candidate(global))
            .map(|(name, _)| name);
        let mut names: Vec<String> = globals
            .chain(self.locals[self.frame..].iter().map(|local| &local.name))
            .cloned()
            .collect();
        names.sort();
        names.dedup();
        let laws = names.iter().map(|name| named(name, averaging.span));
        laws.filter(|law| {
            matches!(
                self.trial(|reader| reader.sort(law)),
                Ok((_, Sort::Distribution(_)))
            )
        })
        .collect()
    }
}

/// The ways in which a name can stand for a point: alone, or in a pair with an earlier name or an unused one.
fn patterns_with(name: &str, earlier: &[String], sort: &Sort) -> Vec<Vec<String>> {
    let partners = earlier
        .iter()
        .map(String::as_str)
        .chain([UNUSED_MEMBER])
        .filter(|_| matches!(sort, Sort::Pair(..)));
    let pairs = partners
        .flat_map(|partner| [[partner, name], [name, partner]])
        .map(|pair| pair.map(str::to_owned).into());
    [vec![name.to_owned()]].into_iter().chain(pairs).collect()
}
