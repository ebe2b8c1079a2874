//! An integral against a distribution, as the average that it is.

use super::Speller;
use crate::maths::item::{Item, Kind, List};
use crate::maths::shapes::{change_lists, listed_symbols, lone, sign, symbol, tuple};
use crate::usage::{Class, Traits};

fn is_d(item: &Item) -> bool {
    item.is_letter(&["d"]) && !item.has_scripts()
}

impl Speller<'_> {
    /// Any other integral, such as one in `dx`, is marked as not read.
    pub(super) fn integrals_as_averages(&mut self, formula: &mut List) {
        change_lists(formula, &mut |list| {
            for at in (0..list.len()).rev() {
                if let Kind::Fraction(upper, lower) = &mut list[at].kind
                    && let ([d, first], [other_d, second]) = (&upper[..], &lower[..])
                    && is_d(d)
                    && is_d(other_d)
                    && self.is_law(first)
                    && self.is_law(second)
                {
                    [upper, lower]
                        .into_iter()
                        .for_each(|side| drop(side.remove(0)));
                } else if matches!(list[at].sign(), "int" | "iint") {
                    match self.average_of_integral(&list[at..]) {
                        Some((average, length)) => drop(list.splice(at..at + length, [average])),
                        None => list[at].kind = Kind::Foreign(r"\int".into()),
                    }
                }
            }
        });
    }

    /// The average, and the length of the integral that the items open with.
    fn average_of_integral(&mut self, items: &[Item]) -> Option<(Item, usize)> {
        let is_whole_space = |set: &Item| {
            let stated = self.scopes.traits(set).class;
            stated == Some(Class::Space)
                || (stated.is_none()
                    && set.symbol().is_some_and(|it| {
                        it.starts_with(r"\math") || matches!(it, "Omega" | "Theta")
                    }))
        };
        if items[0].sign() != "int"
            || items[0].above.is_some()
            || !items[0]
                .below
                .as_deref()
                .is_none_or(|set| lone(set).is_some_and(is_whole_space))
        {
            return None;
        }
        let end = items
            .iter()
            .position(|it| it.is_relation() || it.sign() == ",")
            .unwrap_or(items.len());
        let (start, (below, length)) =
            (2..end).find_map(|at| Some((at, self.measure(&items[at..end])?)))?;
        let span = items[0].span.to(items[start + length - 1].span);
        let average = vec![
            Item {
                below: Some(below),
                ..symbol(r"\mathbb{E}", span)
            },
            Item::new(Kind::Group('[', items[1..start].to_vec(), ']'), span),
        ];
        Some((
            Item {
                before: items[0].before,
                ..Item::new(Kind::Expansion(average), span)
            },
            start + length,
        ))
    }

    /// `dQ`, `dQ(x)` or `Q(dx)` as the subscript of an average, with its length.
    fn measure(&mut self, items: &[Item]) -> Option<(List, usize)> {
        let drawn = |point: &[Item], law: &Item| {
            let names = listed_symbols(point)?.into_iter().cloned().collect();
            Some(vec![
                tuple(names, law.span),
                sign("~", law.span),
                law.clone(),
            ])
        };
        let (law, read) = match items {
            [d, law, group, ..]
                if is_d(d)
                    && self.is_law(law)
                    && let Some(below) = group.arguments().and_then(|it| drawn(it, law)) =>
            {
                (law, (below, 3))
            }
            [d, law, ..] if is_d(d) && self.is_law(law) => (law, (vec![law.clone()], 2)),
            [law, group, ..]
                if self.is_law(law)
                    && let Some([d, point @ ..]) = group.arguments()
                    && is_d(d) =>
            {
                (law, (drawn(point, law)?, 2))
            }
            _ => return None,
        };
        self.declared.push((law.clone(), Traits::of(Class::Law)));
        Some(read)
    }
}
