//! A law on the numbers that a paper gives by a formula: `\Pr[N = n] = \dots` for `n \ge 1`, or `f_X(x) = \dots`.

use super::cues::Cue;
use super::facts::{Fact, Says};
use super::patterns::substitute;
use super::prose::Said;
use super::sets::{counted_set, traits_of_set};
use super::subjects::listed;
use super::templates::filled;
use crate::maths::item::{Item, Kind, List, anywhere, split, without_punctuation};
use crate::maths::shapes::{each_list, letters_in, lone, numeral, symbol};
use crate::usage::{Class, Mark, is_constant};

/// The variable of each sum or integral over such a law.
const POINT: &str = r"\breve{k}";

#[derive(Clone, Debug)]
pub(super) struct GivenLaw {
    pub variable: Item,
    /// The mass or the density at [`POINT`].
    pub weight: List,
    pub ends: [List; 2],
    pub is_discrete: bool,
}

/// The ends of a range, and whether it is written as one of whole numbers.
type Range = ([List; 2], bool);

fn range(formula: &[Item], point: &Item) -> Option<Range> {
    let infinity = || vec![symbol(r"\infty", point.span)];
    let is_point = |it: &[Item]| lone(it).is_some_and(|it| it.stem() == point.stem());
    let counted = |set: &[Item]| match (counted_set(set), set) {
        (Some((first, last)), _) => Some([first, last.unwrap_or_else(infinity)]),
        // `k, k + 1, \dots`
        (None, [group]) => match &split(group.bracketed()?, &[","])[..] {
            [first, [same, plus, one], .., [dots]]
                if lone(first)?.stem() == same.stem()
                    && plus.sign() == "+"
                    && one.is_number("1")
                    && dots.is_dots() =>
            {
                Some([first.to_vec(), infinity()])
            }
            _ => None,
        },
        _ => None,
    };
    let links = Vec::from_iter(
        (formula.iter().map(Item::sign))
            .filter(|it| ["<", "<=", ">", ">=", "=", "in"].contains(it)),
    );
    match (&links[..], &split(formula, &links)[..]) {
        ([">=" | ">"], [name, first]) if is_point(name) => {
            Some(([first.to_vec(), infinity()], false))
        }
        (["<=" | "<", "<=" | "<"], [first, name, last]) if is_point(name) => {
            Some(([first.to_vec(), last.to_vec()], false))
        }
        (["="], [name, members]) if is_point(name) => {
            let set = Item::new(Kind::Group('{', members.to_vec(), '}'), point.span);
            Some((counted(&[set])?, true))
        }
        (["in"], [name, set @ [only]]) if is_point(name) => {
            match (&only.kind, traits_of_set(set)) {
                _ if let Some(ends) = counted(set) => Some((ends, true)),
                (Kind::Group('(' | '[', inside, _), _) => match split(inside, &[","])[..] {
                    [first, last] => Some(([first.to_vec(), last.to_vec()], false)),
                    _ => None,
                },
                (_, Some(said)) if said.class == Some(Class::Number) => {
                    let is_whole = said.has(Mark::Integer);
                    let first = match said.has(Mark::Positive) || said.has(Mark::NonNegative) {
                        true => vec![numeral((is_whole && said.has(Mark::Positive)).into(), only)],
                        false => filled(r"-\infty", &[], only.span),
                    };
                    Some(([first, infinity()], is_whole))
                }
                _ => None,
            }
        }
        _ => None,
    }
}

/// The variable and the point of `\Pr[N = n]` or `f_X(x)`, and whether it is surely a mass.
fn head(items: &[Item]) -> Option<(&Item, &Item, bool)> {
    let [name, group] = items else { return None };
    let read = match (name.below.as_deref(), group.bracketed()?) {
        (None, [variable, equals, point]) if name.is_letter(&["P", "Pr", "Prob"]) => {
            (equals.sign() == "=").then_some((variable, point, true))?
        }
        (Some([variable]), [point]) if name.is_letter(&["f", "p"]) => (variable, point, false),
        _ => return None,
    };
    let is_plain = |it: &Item| it.symbol().is_some() && !it.has_scripts();
    let is_read = is_plain(read.0) && read.0.is_capital() && is_plain(read.1);
    (is_read && !read.1.is_capital() && name.primes == 0 && !group.has_scripts()).then_some(read)
}

/// Whether the point stands in a name that is not known, as in `p_n` or `g(n)`.
fn is_hidden(point: &Item, weight: &[Item]) -> bool {
    let has_it = |items: &[Item]| anywhere(items, &mut |it| it.stem() == point.stem());
    let mut found = false;
    each_list(weight, &mut |list| {
        for (at, name) in list.iter().enumerate() {
            let argument = list.get(at + 1).and_then(Item::arguments);
            found |= name.symbol().is_some_and(|it| it != "Gamma")
                && !is_constant(name)
                && (name.below.as_deref().is_some_and(has_it)
                    || argument.is_some_and(|it| lone(it).is_some() && has_it(it)));
        }
    });
    found
}

/// Adds the law that each formula of a sentence gives, unless that is denied or is only a condition.
pub(super) fn add_given_laws(said: &mut Vec<Said>, maths: &[List]) {
    for formula in maths {
        let is_its = |it: &&Said| {
            matches!(
                it.fact.says,
                Says::Holds(_) | Says::MayHold(..) | Says::Defines(_)
            ) && it.cue != Cue::If
                && formula.first().is_some_and(|first| {
                    (it.fact.span.start..it.fact.span.end).contains(&first.span.start)
                })
        };
        if let Some(own) = said.iter().find(is_its)
            && let Some(law) = GivenLaw::stated(formula, maths)
        {
            let fact = Fact::new(Says::Distributed(law.into()), own.fact.span);
            said.push(Said {
                fact,
                lasts: true,
                ..*own
            });
        }
    }
}

impl GivenLaw {
    /// The law that a formula gives, if one of the formulas beside it is the range of its point. A density needs none.
    pub(super) fn stated<'b>(
        formula: &'b [Item],
        beside: impl IntoIterator<Item = &'b List>,
    ) -> Option<GivenLaw> {
        let own = listed(without_punctuation(formula));
        let sides = split(own.first()?, &["="]);
        let is_equation = own[0]
            .iter()
            .all(|it| !it.is_relation() || it.sign() == "=");
        let (variable, point, is_mass) = head(sides[0]).filter(|_| is_equation)?;
        let mut weight = sides[1..].last()?.to_vec();
        let letters = letters_in(&weight);
        if letters.contains(&variable.symbol()?) || weight.is_empty() || is_hidden(point, &weight) {
            return None;
        }
        let others = beside
            .into_iter()
            .flat_map(|it| listed(without_punctuation(it)));
        let mut ranges = own[1..].iter().copied().chain(others);
        let (ends, is_whole) = match ranges.find_map(|it| range(it, point)) {
            None if !is_mass => range(
                &filled(
                    r"X \in \mathbb{R}",
                    &[("X", &sides[0][1].bracketed()?[..1])],
                    point.span,
                ),
                point,
            )?,
            found => found?,
        };
        substitute(
            &mut weight,
            &vec![(point.stem()?, vec![symbol(POINT, point.span)])],
        );
        Some(GivenLaw {
            variable: variable.clone(),
            weight,
            ends,
            is_discrete: is_mass || is_whole,
        })
    }

    /// The formulas that it is made of.
    pub(super) fn parts(&self) -> List {
        [&self.weight[..], &self.ends[0], &self.ends[1]].concat()
    }

    /// The mean of an expression in its variable.
    pub(super) fn mean(&self, body: &[Item], written: &[Item]) -> Item {
        let span = written[0].span.to(written[written.len() - 1].span);
        let (point, mut body) = (symbol(POINT, span), body.to_vec());
        let name = self.variable.stem().unwrap_or_default();
        substitute(&mut body, &vec![(name, vec![point.clone()])]);
        let values = [
            ("W", &self.weight[..]),
            ("G", &body),
            ("K", std::slice::from_ref(&point)),
            ("A", &self.ends[0]),
            ("B", &self.ends[1]),
        ];
        let term = filled(r"(W) \cdot (G)", &values, span);
        if !self.is_discrete {
            let [first, last] = self.ends.clone();
            return crate::maths::calculus::integral_between(
                (first, last),
                (&point, term),
                written,
            );
        }
        let sum = filled(r"\sum_{K=A}^{B}", &values, span);
        Item::new(Kind::Expansion([sum, term].concat()), span)
    }

    /// The probability of one value.
    pub(super) fn mass(&self, value: &[Item], written: &[Item]) -> Item {
        let (span, mut weight) = (written[0].span, self.weight.clone());
        substitute(&mut weight, &vec![(POINT.into(), value.to_vec())]);
        let latex = match letters_in(&self.ends[1])[..] {
            [r"\infty"] => r"\mathbf{1}[A \le V] \cdot (W)",
            _ => r"\mathbf{1}[A \le V \le B] \cdot (W)",
        };
        let [first, last] = &self.ends;
        let values = [("W", &weight[..]), ("V", value), ("A", first), ("B", last)];
        Item::new(Kind::Expansion(filled(latex, &values, span)), span)
    }
}
