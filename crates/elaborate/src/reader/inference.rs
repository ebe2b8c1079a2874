//! The range of a variable that is given none, as in `\sum_h` or `\sup_x`.

use std::fmt::Display;
use std::mem::discriminant;

use pacproof_formula::Span;
use pacproof_formula::syntax::{Binding, Expr, Name, Range, Type};

use super::failure::{Read, ambiguity, failure, most_telling};
use super::names::usual_member;
use super::scope::{Global, Reader};
use super::sorts::{Size, Sort};
use super::trees::{binding, named};

/// The letters that could as well be distributions as functions.
const DISTRIBUTIONS: [&str; 8] = ["p", "q", "P", "Q", "pi", "rho", "mu", "nu"];

impl Reader {
    /// Every sort that some variable in force is built from, each once.
    fn known_sorts(&self) -> Vec<Sort> {
        let of_global = |(name, global): (&String, &Global)| match global {
            Global::Variable(Type::Space) => Some(Sort::Space(name.clone())),
            Global::Variable(declared) => Some(self.sort_of_declared(declared)),
            Global::Drawn(sort, _) | Global::Guessed(sort) => Some(sort.clone()),
            Global::Abbreviation(_) => None,
        };
        let sorts = self
            .globals
            .iter()
            .filter_map(of_global)
            .chain(self.locals.iter().map(|local| local.sort.clone()));
        let mut distinct = Vec::new();
        for sort in sorts.flat_map(|sort| sort.with_parts()) {
            if !distinct
                .iter()
                .any(|known: &Sort| *known == sort && known.as_type() == sort.as_type())
            {
                distinct.push(sort);
            }
        }
        distinct
    }

    /// Elements first, then pairs and samples.
    pub(super) fn point_sorts(&self) -> Vec<Sort> {
        let mut sorts = self.known_sorts();
        sorts.retain(Sort::is_point);
        sorts.sort_by_cached_key(|sort| (!matches!(sort, Sort::Element(_)), sort.to_string()));
        sorts
    }

    /// What a variable of `\sup` or `\forall` could be, the simplest first.
    pub(super) fn all_sorts(&self) -> Vec<Sort> {
        let points = self.point_sorts();
        let vectors = self
            .known_sorts()
            .into_iter()
            .filter(|sort| matches!(sort, Sort::Vector(_)));
        let tables = points
            .iter()
            .map(|point| Sort::Table(point.clone().into(), Sort::Number.into()));
        let distributions = points
            .iter()
            .map(|point| Sort::Distribution(point.clone().into()));
        [Sort::Number]
            .into_iter()
            .chain(points.clone())
            .chain(vectors)
            .chain(tables)
            .chain(distributions)
            .collect()
    }

    /// The declared variable of the same letter.
    pub(super) fn namesake(&self, name: &str) -> Option<&Type> {
        match self.globals.get(name.trim_end_matches('\'')) {
            Some(Global::Variable(declared)) => Some(declared),
            _ => None,
        }
    }

    /// What a parameter could be, starting with what its letter suggests.
    pub(super) fn likely_sorts(&self, name: &str) -> Vec<Sort> {
        let mut sorts = self.all_sorts();
        let size = Size(named("m", Span::default()).into());
        let elements = self
            .point_sorts()
            .into_iter()
            .filter(|sort| !matches!(sort, Sort::Sample(..)));
        sorts.extend(elements.map(|point| Sort::Sample(point.into(), size.clone())));
        sorts.extend(
            self.known_sorts()
                .into_iter()
                .filter(|sort| matches!(sort, Sort::Function(_))),
        );
        let namesake = self
            .namesake(name)
            .map(|declared| self.sort_of_declared(declared));
        let usual = |sort: &Sort| matches!(sort, Sort::Element(space) if usual_member(space).as_deref() == Some(name));
        sorts.sort_by_key(|sort| (namesake.as_ref() != Some(sort), !usual(sort)));
        sorts
    }

    /// Reads with each of the sorts for `name`, and keeps the one reading that fits best.
    pub(super) fn infer<T: Display>(
        &mut self,
        name: &Name,
        sorts: Vec<Sort>,
        read: &mut dyn FnMut(&mut Self, &Sort) -> Read<T>,
    ) -> Read<T> {
        let (mut fits, mut failures) = (Vec::new(), Vec::new());
        for sort in sorts {
            // A sum is over samples or pairs only if no space will do.
            if !matches!(sort, Sort::Element(_))
                && sort.is_point()
                && fits
                    .iter()
                    .any(|(implausibility, _, _)| *implausibility == 0)
            {
                continue;
            }
            match self.limited(name.span, 4, |reader| {
                reader.trial(|reader| read(reader, &sort))
            }) {
                Ok((implausibility, reading)) => fits.push((implausibility, sort, reading)),
                Err(failure) => failures.push(*failure),
            }
        }
        let least = fits
            .iter()
            .map(|(implausibility, ..)| *implausibility)
            .min();
        if least.is_none_or(|least| least > 0 && failures.iter().any(|failure| failure.is_final)) {
            let hint = format!(r"say what it ranges over, as in `{name} \in H`");
            let mut chosen = most_telling(failures, || {
                failure(
                    name.span,
                    format!("nothing shows what `{name}` ranges over"),
                    &hint,
                )
            });
            if !chosen.is_final && chosen.unknown.is_empty() {
                chosen
                    .diagnostic
                    .notes
                    .push((name.span, format!("no range fits `{name}`; {hint}")));
            }
            return Err(chosen);
        }
        fits.retain(|(implausibility, ..)| Some(*implausibility) == least);
        let namesake = self
            .namesake(&name.text)
            .map(|declared| self.sort_of_declared(declared));
        if fits.iter().all(|(_, sort, _)| !sort.is_point())
            && fits
                .iter()
                .any(|(_, sort, _)| namesake.as_ref() == Some(sort))
        {
            fits.retain(|(_, sort, _)| namesake.as_ref() == Some(sort));
        }
        // What fits as a number fits as a constant function too, and a distribution is a function.
        let simplest = fits[0].1.clone();
        fits.retain(|(_, sort, _)| match (&simplest, sort) {
            (Sort::Number, Sort::Table(..) | Sort::Distribution(_)) => false,
            (Sort::Table(..), Sort::Distribution(_)) => {
                DISTRIBUTIONS.contains(&name.text.trim_end_matches('\''))
            }
            _ => {
                discriminant(&simplest) == discriminant(sort)
                    || sort.is_point()
                    || matches!(sort, Sort::Vector(_))
            }
        });
        if fits.len() > 1 {
            let readings: Vec<_> = fits.iter().take(2).map(|(_, _, reading)| reading).collect();
            let hint = format!(r"say what it ranges over, as in `{name} \in H`");
            return Err(ambiguity(
                name.span,
                &format!("the range of `{name}`"),
                &readings,
                &hint,
            ));
        }
        self.implausibility += least.unwrap_or(0);
        Ok(fits.swap_remove(0).2)
    }

    /// Binds each name to the one space with which `read` succeeds.
    pub(super) fn over_inferred_spaces(
        &mut self,
        names: &[Name],
        span: Span,
        read: &mut dyn FnMut(&mut Self, &[Binding]) -> Read<Expr>,
    ) -> Read<Expr> {
        self.limited(span, 2, |reader| {
            let Some((first, others)) = names.split_first() else {
                return read(reader, &[]);
            };
            let first = std::slice::from_ref(first);
            reader.infer(&first[0], reader.point_sorts(), &mut |reader, sort| {
                reader.bind(first, sort, false)?;
                let outer = [binding(first, Range::In(sort.as_type()))];
                reader.over_inferred_spaces(others, span, &mut |reader, inner| {
                    read(reader, &[&outer[..], inner].concat())
                })
            })
        })
    }
}
