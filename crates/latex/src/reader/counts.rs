//! `\sum_{i=1}^n`, which may run over a space of that size, over a sample, or over the integers themselves.

use pacproof_formula::syntax::{Expr, ExprKind, Name, Range, Type};

use super::failure::{Read, ambiguity, most_telling, refusal};
use super::names::lone_name;
use super::ranges::{Inner, Ranged, Ranging};
use super::scope::{Reader, Use};
use super::sorts::Sort;
use super::trees::{call_in, name_in};
use crate::maths::item::{Item, anywhere};
use crate::maths::spelling;

impl Reader {
    pub(super) fn open_count(
        &mut self,
        index: &Name,
        (lower, upper): (Expr, Expr),
        ranging: Ranging<'_>,
        inner: Inner<'_>,
    ) -> Read<Ranged> {
        if name_in(&upper) == Some("inf") {
            return Err(refusal(upper.span, "an infinite series is not read", "spaces and ranges are finite"));
        }
        let mut failures = Vec::new();
        if matches!(&lower.kind, ExprKind::Number(one) if one == "1") {
            let counted = self.counted_by(&upper);
            let space = counted.clone().filter(|whole| matches!(self.sort(whole), Ok(Sort::Space(_))));
            let attempts = match space {
                Some(space) => {
                    vec![self.ranging_over(std::slice::from_ref(index), Range::In(Type::Named(space)), inner)]
                }
                None => self
                    .over_sample(index, Some(&upper), counted.as_ref(), ranging.written, inner)
                    .into_iter()
                    .collect(),
            };
            for attempt in attempts {
                match attempt {
                    Err(failure) if !failure.is_final => failures.push(*failure),
                    settled => return settled,
                }
            }
        }
        self.ranging_over(std::slice::from_ref(index), Range::Between(lower, upper), inner).map_err(|failure| {
            failures.push(*failure);
            most_telling(failures, || self.missing())
        })
    }

    /// The `H` of `|H|`, or of a name defined as that.
    fn counted_by(&mut self, size: &Expr) -> Option<Expr> {
        let defined = name_in(size).and_then(|_| match self.uses_of(size).ok()?.pop()? {
            Use::Reading(reading) => Some(reading.definition.body.clone()),
            _ => None,
        });
        match call_in(defined.as_ref().unwrap_or(size))? {
            ("card", [whole]) if name_in(whole).is_some_and(|name| defined.is_none() || self.local(name).is_none()) => {
                Some(whole.clone())
            }
            _ => None,
        }
    }

    /// `S_i`, `z_i` or `(x_i, y_i)` as the members of a sample, if the index is used in no other way.
    pub(super) fn over_sample(
        &mut self,
        index: &Name,
        size: Option<&Expr>,
        counted: Option<&Expr>,
        written: &[Item],
        inner: Inner<'_>,
    ) -> Option<Read<Ranged>> {
        let reach = written.split(|item| matches!(item.sign(), "+" | "-") || item.is_relation()).next()?;
        let mut indexed: Vec<Item> = Vec::new();
        anywhere(reach, &mut |item| {
            let is_indexed =
                item.symbol().is_some() && item.below.as_deref().and_then(lone_name).is_some_and(|it| it == *index);
            let spelt = |item: &Item| spelling::name(item, true, false);
            indexed
                .extend((is_indexed && !indexed.iter().any(|other| spelt(other) == spelt(item))).then(|| item.clone()));
            false
        });
        let mut samples = self.samples(size, counted, index.span);
        let mut members = Vec::new();
        for item in &indexed {
            let whole = self.resolve(item).map(|resolved| resolved.name);
            match whole.map(|name| (self.reference(&name, item.span).and_then(|it| self.sort(&it)), name)) {
                Some((Ok(Sort::Sample(..)), name)) if indexed.len() == 1 => {
                    samples.retain(|sample| name_in(sample) == Some(&name))
                }
                Some((Ok(sort), _)) if sort.takes_arguments() => return None,
                _ => {}
            }
            members.push(Name { text: spelling::name(item, true, false)?, span: item.span });
        }
        let primes = indexed.first()?.primes;
        if samples.len() > 1 {
            samples.retain(|sample| sample.to_string().matches('\'').count() == primes);
        }
        let other = Name { text: "other".into(), span: index.span };
        let patterns = match &members[..] {
            [only] => vec![vec![only.clone()], vec![only.clone(), other.clone()], vec![other, only.clone()]],
            [one, other] if indexed[1].primes == primes => {
                vec![vec![one.clone(), other.clone()], vec![other.clone(), one.clone()]]
            }
            _ => return None,
        };
        let (mut fits, mut failures) = (Vec::new(), Vec::new());
        for (sample, pattern) in samples.iter().flat_map(|sample| patterns.iter().map(move |pattern| (sample, pattern)))
        {
            let read = self.scoped(|reader| {
                // Any other use of the index then fails, whatever it means outside.
                reader.bind(std::slice::from_ref(index), &Sort::Space(String::new()), false)?;
                reader.ranging_over(pattern, Range::In(Type::Named(sample.clone())), inner)
            });
            match read {
                Ok(ranged) => fits.push(ranged),
                Err(failure) => failures.push(*failure),
            }
        }
        match &fits[..] {
            [only] => Some(Ok(only.clone())),
            [one, other, ..] => Some(Err(ambiguity(
                index.span,
                "what these are members of",
                &[one, other],
                r"write `\sum_{(x, y) \in S}`",
            ))),
            [] => failures
                .into_iter()
                .next()
                .filter(|first| first.is_final || !first.unknown.is_empty())
                .map(|first| Err(first.into())),
        }
    }

    /// The samples, of that size if one is given, that can be named here.
    fn samples(&mut self, size: Option<&Expr>, counted: Option<&Expr>, span: pacproof_formula::Span) -> Vec<Expr> {
        let mut names: Vec<String> = self.locals.iter().map(|local| local.name.clone()).collect();
        names.extend(
            self.globals
                .iter()
                .filter(|(_, it)| !matches!(it, super::Global::Abbreviation(_)))
                .map(|(name, _)| name.clone()),
        );
        names.sort();
        names.dedup();
        let mut samples: Vec<Expr> = names.iter().filter_map(|name| self.reference(name, span).ok()).collect();
        samples.retain(|sample| matches!(self.trial(|it| it.sort(sample)), Ok((_, Sort::Sample(_, own))) if size.is_none_or(|size| *own.0 == *size) || counted == Some(sample)));
        samples
    }
}
