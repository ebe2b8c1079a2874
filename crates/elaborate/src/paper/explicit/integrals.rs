//! An integral without ends, as the average that it is.

use pacproof_formula::Span;

use super::StepExpander;
use crate::maths::calculus::{integral_between, integrand, is_d, whole_line};
use crate::maths::item::{Item, Kind, List, split};
use crate::maths::shapes::{
    SEPARATORS, all_bound, change_lists, each_list, listed_symbols, lone, product_length, sign,
    symbol, tuple,
};
use crate::maths::spelling::plain_letter;
use crate::usage::{Class, Mark, Traits};

/// The name of the size of a space, under the measure that `dx` stands for.
pub(crate) const VOLUME: &str = "volume";

fn average(factor: Option<Item>, below: List, body: List, written: &[Item]) -> Item {
    let span = written[0].span.to(written[written.len() - 1].span);
    let mean = [
        Item {
            below: Some(below),
            ..symbol(r"\mathbb{E}", span)
        },
        Item::new(Kind::Group('[', body, ']'), span),
    ];
    let scaled = factor.into_iter().flat_map(|it| [it, sign("cdot", span)]);
    Item::new(Kind::Expansion(scaled.chain(mean).collect()), span)
}

fn is_named_like_a_measure(name: &Item) -> bool {
    const MEASURES: [&str; 9] = ["mu", "nu", "xi", "pi", "rho", "lambda", "P", "Q", "D"];
    name.symbol()
        .is_some_and(|it| MEASURES.contains(&plain_letter(it)))
}

/// Whether the items open with `d\mu(x)`.
fn is_of_measure(items: &[Item]) -> bool {
    matches!(items, [d, measure, group, ..] if is_d(d)
        && !measure.has_scripts()
        && is_named_like_a_measure(measure)
&& group.arguments().and_then(lone).is_some())
}

/// The place of an integral without ends whose variable stands outside too, unless it is a divisor that normalises.
fn antiderivative(formula: &[Item], is_measure: &dyn Fn(&Item) -> bool) -> Option<Span> {
    fn visit(list: &[Item], is_divisor: bool, (integrals, outside): (&mut List, &mut Vec<String>)) {
        let mut rest = list;
        while let [item, ..] = rest {
            let integral = (item.sign() == "int").then(|| integrand(rest)).flatten();
            let length = integral.as_ref().map_or(1, |(.., length)| *length);
            match (integral, &item.kind) {
                (Some((variable, ..)), _) => {
                    integrals.extend((!item.has_scripts() && !is_divisor).then_some(variable))
                }
                (_, Kind::Fraction(upper, lower)) => {
                    visit(upper, is_divisor, (integrals, outside));
                    visit(lower, true, (integrals, outside));
                }
                // The `x` of `p(x)` is a point, which need be no number.
                (_, Kind::Group(_, inside, _))
                    if listed_symbols(split(inside, &["|"])[0]).is_some() => {}
                _ => {
                    outside.extend(item.stem());
                    item.lists()
                        .for_each(|it| visit(it, is_divisor, (integrals, outside)));
                }
            }
            rest = &rest[length..];
        }
    }
    let (mut integrals, mut outside) = (List::new(), Vec::new());
    visit(formula, false, (&mut integrals, &mut outside));
    let bound = all_bound(formula);
    let is_free = |it: &&Item| {
        it.stem().is_some_and(|it| outside.contains(&it))
            && bound.iter().all(|own| own.stem() != it.stem())
    };
    integrals
        .iter()
        .filter(|it| !is_measure(it))
        .find(is_free)
        .map(|it| it.span)
}

impl StepExpander<'_> {
    /// Any other integral is marked as not read.
    pub(super) fn integrals_as_averages(&mut self, formula: &mut List) {
        if let Some(span) = antiderivative(formula, &|it| {
            self.is_law(it) || is_named_like_a_measure(it)
        }) {
            let taken = "an integral without ends is no antiderivative";
            self.presume_in_doubt(span, taken.into(), "this integral may be an antiderivative");
        }
        change_lists(formula, &mut |list| {
            for at in (0..list.len()).rev() {
                let point = list
                    .get(at + 1)
                    .filter(|it| !it.has_scripts() && it.arguments().and_then(lone).is_some())
                    .cloned();
                if let Kind::Fraction(upper, lower) = &mut list[at].kind
                    && let ([d, first], [other_d, second]) = (&upper[..], &lower[..])
                    && is_d(d)
                    && is_d(other_d)
                    && self.is_law(first)
                    && self.is_law(second)
                {
                    for side in [upper, lower] {
                        side.remove(0);
                        side.extend(point.clone());
                    }
                    list.drain(at + 1..at + 1 + point.iter().len());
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
                || (matches!(stated, None | Some(Class::Subset))
                    && !self.scopes.traits(set).has(Mark::Part)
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
        let against_law = (2..end).find_map(|at| Some((at, self.measure(&items[at..end])?)));
        let (whole, length) = match against_law {
            Some((start, (below, length))) => {
                let (body, length) = (items[1..start].to_vec(), start + length);
                (average(None, below, body, &items[..length]), length)
            }
            None if let Some(start) = (2..end).find(|at| is_of_measure(&items[*at..end])) => {
                let [_, measure, group] = &items[start..start + 3] else {
                    return None;
                };
                let point = lone(group.arguments()?)?;
                let (body, written) = (items[1..start].to_vec(), &items[..start + 3]);
                (
                    self.against_measure(&measure.stem()?, (point, body), written),
                    written.len(),
                )
            }
            None => {
                let (variable, body, length) = integrand(items)?;
                (self.over_points(&variable, body, &items[..length])?, length)
            }
        };
        let before = items[0].before;
        Some((Item { before, ..whole }, length))
    }

    /// `\int f(x) \, dx` is a mean under a density that is one of its factors. Without one it is over the line, if `x`
    /// is used as a number, and else against any measure: under the counting measure, false things could be proved.
    fn over_points(&mut self, variable: &Item, mut body: List, written: &[Item]) -> Option<Item> {
        let (span, letter) = (variable.span, variable.stem()?);
        let is_at_it = |group: &Item| {
            let point = group.arguments().map(|it| split(it, &["|", ";"])[0]);
            point.and_then(lone).and_then(Item::stem).as_ref() == Some(&letter)
        };
        let is_factor = |at: usize| {
            let is_plain =
                |it: &Item| it.sign().is_empty() && !self.is_law(it) && it.below.is_none();
            body[..at].iter().all(is_plain)
                && body[at].above.is_none()
                && !body[at + 1].has_scripts()
        };
        let density = (0..body.len().saturating_sub(1))
            .find(|&at| self.is_law(&body[at]) && is_at_it(&body[at + 1]) && is_factor(at))
            .filter(|_| product_length(&body) == body.len());
        if let Some(at) = density {
            let mass = List::from_iter(body.drain(at..at + 2));
            let is_conditional = mass[1].arguments().is_some_and(|it| it.len() > 1);
            let below = match is_conditional {
                true => mass,
                false => vec![variable.clone(), sign("~", span), mass[0].clone()],
            };
            if body.get(at).is_none_or(|it| it.sign() == "/") {
                body.insert(at, Item::new(Kind::Number("1".into()), span));
            }
            return Some(average(None, below, body, written));
        }
        let (mut uses, mut arguments) = (0, 0);
        each_list(&body, &mut |list| {
            for (at, item) in list.iter().enumerate() {
                uses += usize::from(item.stem().as_ref() == Some(&letter));
                let is_unknown = item.symbol().is_some() && !self.is_defined_function(item);
                let inside = list.get(at + 1).and_then(Item::arguments);
                let parts = inside
                    .filter(|_| is_unknown)
                    .map(|it| split(it, &SEPARATORS));
                let names = parts.into_iter().flatten().filter_map(lone);
                arguments += names
                    .filter(|it| !it.has_scripts() && it.stem().as_ref() == Some(&letter))
                    .count();
            }
        });
        if uses > arguments {
            written[0].below.is_none().then_some(())?;
            self.presume(span, format!("`{letter}` ranges over all real numbers"));
            return Some(integral_between(
                whole_line(span),
                (variable, body),
                written,
            ));
        }
        (uses > 0).then(|| self.against_measure(&letter, (variable, body), written))
    }

    /// A finite measure is a multiple of a distribution.
    fn against_measure(
        &mut self,
        measure: &str,
        (variable, body): (&Item, List),
        written: &[Item],
    ) -> Item {
        let span = variable.span;
        let [volume, base] =
            [VOLUME, "base"].map(|name| symbol(&format!("{name}⟨{measure}⟩"), span));
        let fixed = |class| Traits::of(class).with(Mark::Positive).with(Mark::Fixed);
        self.declared.push((volume.clone(), fixed(Class::Number)));
        self.declared.push((base.clone(), fixed(Class::Law)));
        let below = vec![variable.clone(), sign("~", span), base];
        average(Some(volume), below, body, written)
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
