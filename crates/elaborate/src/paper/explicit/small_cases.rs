//! A step about `X_1, \dots, X_n` at one small `n`, where each list is a plain tuple and a counterexample can be sought.

use super::families::prefix_length;
use crate::maths::item::{Item, Kind, List, anywhere, split};
use crate::maths::shapes::{
    change_lists, numeral, product_length, sign, whole_number, with_commas,
};
use crate::paper::patterns::substitute;
use crate::paper::subjects::members;

/// One value for the name that counts the members.
#[derive(Clone, Debug)]
pub(crate) struct SmallCase {
    pub count: Item,
    pub size: u32,
    /// The letters of the sequences that are listed.
    pub letters: Vec<String>,
}

impl SmallCase {
    /// The value of `n`, `2` or `n - 1`.
    fn value(&self, index: &[Item]) -> Option<u32> {
        match index {
            [only]
                if only.stem() == self.count.stem()
                    && only.symbol().is_some()
                    && only.below.is_none()
                    && only.above.is_none() =>
            {
                Some(self.size)
            }
            [only]
                if let Kind::Expansion(inside) = &only.kind
                    && !only.has_scripts() =>
            {
                self.value(inside)
            }
            [rest @ .., link, last] => {
                let (rest, last) = (self.value(rest)?, self.value(std::slice::from_ref(last))?);
                match link.sign() {
                    "+" => rest.checked_add(last),
                    "-" => rest.checked_sub(last),
                    _ => None,
                }
            }
            _ => whole_number(index),
        }
    }

    /// Whether each use of a listed sequence has become one of its members.
    pub(crate) fn is_complete(&self, formula: &[Item]) -> bool {
        let is_member = |it: &Item| {
            it.above.is_none()
                && it
                    .below
                    .as_deref()
                    .and_then(whole_number)
                    .is_some_and(|it| it > 0)
        };
        !anywhere(formula, &mut |it| self.is_listed(it) && !is_member(it))
    }

    fn is_listed(&self, item: &Item) -> bool {
        item.has_scripts()
            && item
                .symbol()
                .is_some_and(|it| self.letters.iter().any(|own| own == it))
    }

    /// Writes out the sums and products that run to the count, and then the lists and the single members.
    pub(super) fn write_out(&self, formula: &mut List) {
        self.unroll(formula);
        change_lists(formula, &mut |list| {
            for at in 0..list.len() {
                let takes_variables = at > 0 && list[at - 1].is_letter(&["H", "I"]);
                let is_law = list[at].is_letter(&["P", "Q", "p", "q"]);
                if let Some(below) = list[at].below.as_mut().filter(|_| is_law) {
                    self.write_lists(below, true);
                }
                if let Kind::Group('(' | '[', inside, _) = &mut list[at].kind {
                    self.write_lists(inside, takes_variables);
                }
            }
        });
        change_lists(formula, &mut |list| {
            for member in list.iter_mut().filter(|it| self.is_listed(it)) {
                if let Some(index) = member.below.as_deref().and_then(|it| self.value(it)) {
                    member.below = Some(vec![numeral(index, member)]);
                }
            }
        });
    }

    fn unroll(&self, list: &mut List) {
        let mut at = 0;
        while at < list.len() {
            let end = at + 1 + product_length(&list[at + 1..]);
            if let Some(terms) = self.terms(&list[at], &list[at + 1..end]) {
                let whole = Item {
                    before: list[at].before,
                    ..Item::new(Kind::Expansion(terms), list[at].span)
                };
                list.splice(at..end, [whole]);
            }
            list[at].lists_mut().for_each(|inner| self.unroll(inner));
            at += 1;
        }
    }

    fn terms(&self, operator: &Item, body: &[Item]) -> Option<List> {
        let link = match operator.sign() {
            "sum" => "+",
            "prod" => "times",
            _ => return None,
        };
        let [index, equals, first @ ..] = operator.below.as_deref()? else {
            return None;
        };
        let (first, last) = (self.value(first)?, self.value(operator.above.as_deref()?)?);
        if equals.sign() != "=" || body.is_empty() || last > self.size || last < first {
            return None;
        }
        let terms = (first..=last).map(|value| {
            let mut term = body.to_vec();
            substitute(
                &mut term,
                &vec![(index.stem()?, vec![numeral(value, index)])],
            );
            Some(term)
        });
        Some(
            terms
                .collect::<Option<Vec<_>>>()?
                .join(&sign(link, operator.span)),
        )
    }

    /// The arguments of a call, with each list written out. An empty one is left out, with its bar.
    fn write_lists(&self, inside: &mut List, takes_variables: bool) {
        let Some(span) = inside.first().map(|it| it.span) else {
            return;
        };
        let mut whole = List::new();
        for part in inside.split_inclusive(|it| matches!(it.sign(), "|" | ";")) {
            let (link, part) = match part {
                [part @ .., link] if matches!(link.sign(), "|" | ";") => (Some(link), part),
                _ => (None, part),
            };
            let is_given = whole.last().is_some_and(|it| it.sign() == "|");
            let written = self.written_list(part, takes_variables || is_given);
            if written.is_empty() && is_given {
                whole.pop();
            }
            whole.extend(with_commas(written, span));
            whole.extend(link.cloned());
        }
        *inside = whole;
    }

    fn written_list(&self, part: &[Item], takes_variables: bool) -> Vec<List> {
        let parts = split(part, &[","]);
        let first_ones = |name: &Item, last: &[Item]| {
            let last = self.value(last).filter(|it| *it <= self.size)?;
            let member = |index| {
                vec![Item {
                    below: Some(vec![numeral(index, name)]),
                    above: None,
                    ..name.clone()
                }]
            };
            Some(Vec::from_iter((1..=last).map(member)))
        };
        let (mut written, mut at) = (Vec::new(), 0);
        while at < parts.len() {
            let run = [3, 4].into_iter().find_map(|length| {
                let run = with_commas(
                    parts.get(at..at + length)?.iter().map(|it| it.to_vec()),
                    part[0].span,
                );
                let (names, last) = members(&run).filter(|(names, _)| names.len() == 1)?;
                Some((first_ones(&names[0], &last)?, length))
            });
            let prefix = || match parts[at] {
                [name] if takes_variables && name.is_capital() => {
                    let power = name.above.clone().filter(|_| name.below.is_none());
                    Some((first_ones(name, &prefix_length(name).or(power)?)?, 1))
                }
                _ => None,
            };
            let (members, length) = run
                .or_else(prefix)
                .unwrap_or_else(|| (vec![parts[at].to_vec()], 1));
            written.extend(members);
            at += length;
        }
        written
    }
}
