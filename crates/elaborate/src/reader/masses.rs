//! Averages whose distribution is given by its mass, as in `\mathbb{E}_{q(z \mid x)}`.

use pacproof_formula::syntax::{Binder, Expr, ExprKind, Name, Range};

use super::averages::{Averaged, Averaging, Inner};
use super::failure::{Read, failure};
use super::names::mass_point;
use super::scope::Reader;
use super::sorts::Sort;
use super::trees::{bound, holds, name_in, named, point_of};
use crate::maths::item::{Item, Kind};

impl Reader {
    /// A defined function in place of a distribution, as for a Gibbs posterior. `None` if it is no such function.
    pub(super) fn by_function(
        &mut self,
        names: Option<&Vec<Name>>,
        written: &[Item],
        averaging: Averaging<'_>,
        inner: Inner<'_>,
    ) -> Option<Read<Averaged>> {
        let [function] = written else { return None };
        self.resolve(function)
            .filter(|it| self.defines(&it.name, it.below.is_some()))?;
        let span = function.span;
        let at = |reader: &mut Self, name: &Name| {
            let point = Item::new(Kind::Symbol(name.text.clone()), span);
            let mass = [
                function.clone(),
                Item::new(Kind::Group('(', vec![point], ')'), span),
            ];
            reader.scoped(|reader| {
                reader
                    .by_mass(None, &mass, inner)
                    .unwrap_or_else(|| Err(reader.missing()))
            })
        };
        if let Some(names) = names {
            return (names.len() == 1).then(|| at(self, &names[0]));
        }
        let point = self.fresh_name(&Sort::Truth, averaging.written, span);
        Some(match at(self, &point) {
            Ok(averaged)
                if holds(&averaged.body, &mut |part| {
                    name_in(part) == Some(&point.text)
                }) =>
            {
                Ok(averaged)
            }
            Ok(_) => Err(failure(
                span,
                "nothing shows what this averages over",
                r"name the variable, as in `h \sim Q`",
            )),
            Err(first) => match &first.unknown[..] {
                [text] => at(
                    self,
                    &Name {
                        text: text.clone(),
                        span,
                    },
                ),
                _ => Err(first),
            },
        })
    }

    /// A measure written as its mass, `q(z \mid x)`, which names its variable. `None` if it has no such form.
    pub(super) fn by_mass(
        &mut self,
        names: Option<&Vec<Name>>,
        written: &[Item],
        inner: Inner<'_>,
    ) -> Option<Read<Averaged>> {
        let [function, group] = written else {
            return None;
        };
        let mut names = names.cloned().or_else(|| mass_point(group.bracketed()?))?;
        let declared = self
            .resolve(function)
            .map(|resolved| self.sort(&named(&resolved.name, function.span)));
        if matches!(declared, Some(Ok(Sort::Table(..))))
            && names.len() > 1
            && self.knows(&names[0].text)
        {
            names.drain(..names.len() - 1);
        }
        let span = function.span.to(group.span);
        let mut found = Vec::new();
        let sums = self.over_inferred_spaces(&names, span, &mut |reader, bindings| {
            let mass = reader.number(written)?;
            found.push((bindings.to_vec(), reader.law_of_mass(&mass)));
            Ok(bound(Binder::Sum, bindings.to_vec(), mass, span))
        });
        let (bindings, mass) = match sums.map(|sums| sums.kind) {
            Ok(ExprKind::Bind(_, bindings, mass)) => (bindings, *mass),
            other => return Some(Err(other.err()?)),
        };
        let point: Vec<Expr> = names.chunks(1).map(point_of).collect();
        let law = found
            .into_iter()
            .find(|(tried, _)| *tried == bindings)
            .and_then(|(_, law)| law);
        if let Some((law, _)) =
            law.filter(|(law, at)| *at == point && !holds(law, &mut |part| point.contains(part)))
        {
            return Some(
                self.drawing(&names, Range::Drawn(law), inner)
                    .map(|(_, it)| it),
            );
        }
        self.implausibility += 1;
        Some(self.scoped(|reader| {
            for binding in &bindings {
                let sort = reader.sort_of_range(&binding.range)?;
                reader.bind_average(&binding.names, &sort, false)?;
            }
            let mut masses = std::iter::once(Some(mass)).chain(std::iter::repeat(None));
            Ok(bindings
                .into_iter()
                .rev()
                .fold(inner(reader)?, |it, binding| {
                    it.within(binding, masses.next().flatten())
                }))
        }))
    }
}
