//! Averages that name no variable, as in `\mathbb{E}_Q[f(h)]`, or not even a distribution.

use pacproof_formula::syntax::{Expr, Name, Range};

use super::averages::{Averaged, Averaging};
use super::failure::{Read, ambiguity, failure, most_telling};
use super::scope::{Global, Reader, Use};
use super::sorts::Sort;
use super::trees::named;

const MAX_NAMES: usize = 6;

type Inner<'a> = &'a dyn Fn(&mut Reader) -> Read<Averaged>;

impl Reader {
    pub(super) fn unnamed(&mut self, law: &Expr, averaging: Averaging<'_>, inner: Inner<'_>) -> Read<Averaged> {
        let (averaged, varies) = self.bind_unnamed(law, averaging, inner)?;
        self.oddities += usize::from(!varies);
        Ok(averaged)
    }

    /// Also says whether the body depends on the point.
    fn bind_unnamed(&mut self, law: &Expr, averaging: Averaging<'_>, inner: Inner<'_>) -> Read<(Averaged, bool)> {
        let (span, range) = (averaging.span, Range::Drawn(law.clone()));
        let sort = self.sort_of_range(&range)?;
        let point = self.fresh_name(&sort, averaging.written, span);
        let own = Use::Local(self.locals.len());
        let (oddities, (uses, averaged)) = match self.trial(|reader| reader.drawing(&[point], range.clone(), inner)) {
            Ok(read) => read,
            Err(failure) if failure.is_final => return Err(failure),
            Err(failure) => return self.bind_unknown(&range, *failure, span, inner).map(|averaged| (averaged, true)),
        };
        let varies = uses.contains(&own);
        let outside = if varies || !sort.is_point() { Vec::new() } else { self.points_among(&uses, &sort) };
        let mut readings = Vec::new();
        for text in &outside {
            let is_drawn = matches!(self.globals.get(text), Some(Global::Drawn(..))) && self.local(text).is_none();
            let range = if is_drawn { Range::Redrawn(law.clone()) } else { range.clone() };
            let (uses, rebound) = self.drawing(&[Name { text: text.clone(), span }], range, inner)?;
            readings.extend(uses.contains(&own).then_some((text, rebound)));
        }
        match &readings[..] {
            [] => {
                self.oddities += oddities;
                Ok((averaged, varies))
            }
            [(name, rebound)]
                if self.local(name).is_none() && matches!(self.globals.get(*name), Some(Global::Variable(_))) =>
            {
                let hint = format!(r"`{name}` is a declared variable; to average over it, write `{name} \sim {law}`");
                Err(ambiguity(span, "what this averages over", &[rebound, &averaged], &hint))
            }
            [(_, rebound)] => Ok((rebound.clone(), true)),
            [(_, first), (_, second), ..] => Err(ambiguity(span, "what this averages over", &[first, second], NAME_IT)),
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
        names
            .retain(|name| self.reference(name, place).and_then(|it| self.sort(&it)).is_ok_and(|found| found == *sort));
        names
    }

    /// Tries each undeclared name in the body as the point. Those that do not fit are left to an average around this.
    fn bind_unknown(
        &mut self,
        range: &Range,
        first: super::Failure,
        span: pacproof_formula::Span,
        inner: Inner<'_>,
    ) -> Read<Averaged> {
        let sort = self.sort_of_range(range)?;
        let name = |text: &String| Name { text: text.clone(), span };
        let (mut names, mut failures, mut fits) = (first.unknown.clone(), vec![first], Vec::new());
        let mut tried = 0;
        while let Some(text) = names.get(tried).filter(|_| tried < MAX_NAMES) {
            let mut patterns = vec![vec![name(text)]];
            if matches!(sort, Sort::Pair(..)) {
                patterns.extend(
                    names[..tried]
                        .iter()
                        .flat_map(|other| [vec![name(other), name(text)], vec![name(text), name(other)]]),
                );
                // The body may use only one member of the pair.
                let unused = Name { text: "other".into(), span };
                patterns.extend([vec![name(text), unused.clone()], vec![unused, name(text)]]);
            }
            for pattern in patterns {
                match self.trial(|reader| reader.drawing(&pattern, range.clone(), inner)) {
                    Ok((oddities, (_, averaged))) => fits.push((oddities, averaged)),
                    Err(failure) => {
                        let new: Vec<_> = failure.unknown.iter().filter(|it| !names.contains(it)).cloned().collect();
                        names.extend(new);
                        failures.push(*failure);
                    }
                }
            }
            tried += 1;
        }
        match &fits[..] {
            [(oddities, only)] => {
                self.oddities += oddities;
                return Ok(only.clone());
            }
            [(_, one), (_, other), ..] => {
                return Err(ambiguity(span, "what this averages over", &[one, other], NAME_IT));
            }
            [] => {}
        }
        let mut failure = most_telling(failures, || self.missing());
        if let [one, other, ..] = &names[..] {
            let mut beside = |outer: &String, point: &String| {
                self.trial(|reader| {
                    reader.bind(&[name(outer)], &sort, false)?;
                    reader.drawing(&[name(point)], range.clone(), inner)
                })
            };
            if let (Ok((_, (_, first))), Ok((_, (_, second)))) = (beside(other, one), beside(one, other)) {
                failure.diagnostic = ambiguity(span, "what this averages over", &[first, second], NAME_IT).diagnostic;
            }
        }
        Err(failure)
    }

    /// Repeats the draw if the body depends on it, and otherwise takes the only distribution on which it does depend.
    pub(super) fn without_subscript(&mut self, averaging: Averaging<'_>) -> Read<Averaged> {
        let inner = |reader: &mut Self| reader.over(&[], averaging);
        let (mut varying, mut constant, mut failures) = (Vec::new(), None, Vec::new());
        let all_draws: Vec<usize> = (0..self.draws.len()).collect();
        let base = self.locals.len();
        let used = self.trial(|reader| {
            let hidden = std::mem::take(&mut reader.averages);
            let body = (averaging.body)(reader);
            reader.averages = hidden;
            reader.uses_of(&body?.0)
        });
        if let Ok((_, uses)) = &used {
            let name_of = |used: &Use| match used {
                Use::Global(name) => Some(name.clone()),
                Use::Local(index) if *index < base && self.locals[*index].redrawn => {
                    Some(self.locals[*index].name.clone())
                }
                _ => None,
            };
            let names: Vec<String> = uses.iter().filter_map(name_of).collect();
            let is_used = |draw: &usize| self.draws[*draw].names.iter().any(|name| names.contains(&name.text));
            let draws: Vec<usize> = all_draws.into_iter().filter(is_used).collect();
            if !draws.is_empty() {
                return self.redrawing(&draws, &inner);
            }
        }
        for law in self.distributions(averaging) {
            match self.trial(|reader| reader.bind_unnamed(&law, averaging, &inner)) {
                Ok((oddities, (averaged, true))) => varying.push((oddities, averaged)),
                Ok((_, (averaged, false))) => _ = constant.get_or_insert(averaged),
                Err(failure) => failures.push(*failure),
            }
        }
        let hint = r"name the distribution, as in `\mathbb{E}_{h \sim Q}`";
        match (&varying[..], constant) {
            ([(oddities, only)], _) => {
                self.oddities += oddities;
                self.unless_drawn(only.clone(), averaging)
            }
            ([(_, one), (_, other), ..], _) => {
                Err(ambiguity(averaging.span, "the distribution of this average", &[one, other], hint))
            }
            ([], Some(constant)) if failures.iter().all(|failure| !failure.is_final) => {
                self.oddities += 1;
                Ok(constant)
            }
            ([], _) => {
                Err(most_telling(failures, || failure(averaging.span, "nothing says what this averages over", hint)))
            }
        }
    }

    /// A body with both a random variable and the draw in it could be averaged over either.
    fn unless_drawn(&mut self, averaged: Averaged, averaging: Averaging<'_>) -> Read<Averaged> {
        let whole = self.assemble(averaged.clone(), averaging.span)?;
        for used in self.uses_of(&whole)? {
            if let Use::Global(name) = used
                && let Some(Global::Drawn(_, draw)) = self.globals.get(&name)
            {
                let readings = [whole.to_string(), format!("E[{}]({whole})", self.draws[*draw])];
                return Err(ambiguity(averaging.span, "whether this averages over the draw too", &readings, NAME_IT));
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
        let globals = self.globals.iter().filter(|(_, global)| is_candidate(global)).map(|(name, _)| name);
        let mut names: Vec<String> =
            globals.chain(self.locals[self.frame..].iter().map(|local| &local.name)).cloned().collect();
        names.sort();
        names.dedup();
        let laws = names.iter().map(|name| named(name, averaging.span));
        laws.filter(|law| matches!(self.trial(|reader| reader.sort(law)), Ok((_, Sort::Distribution(_))))).collect()
    }
}

const NAME_IT: &str = r"name the variable, as in `\mathbb{E}_{h \sim Q}`";
