//! Where a quantifier's range ends and its formula starts.

use pacproof_formula::syntax::{Binder, Expr};

use super::clauses::bounded;
use super::failure::{Read, ambiguity, failure};
use super::names::pattern;
use super::ranges::Ranging;
use super::scope::Reader;
use crate::maths::item::{Gap, Item, is_event, span_of, split, without_punctuation};

pub(super) fn states_something(items: &[Item]) -> bool {
    is_event(items)
        || items
            .iter()
            .any(|item| item.bracketed().is_some_and(states_something))
}

impl Reader {
    /// In a paper, any name may have been given one.
    fn has_meaning(&self, name: &str) -> bool {
        self.guesses.is_some() || self.knows(name)
    }

    /// The range after a quantifier, and its body. With `takes_declared`, `t > 0` is a range even if `t` is declared.
    pub(crate) fn quantifier_parts<'i>(
        &self,
        items: &'i [Item],
        takes_declared: bool,
        needs_body: bool,
    ) -> (&'i [Item], &'i [Item]) {
        let reach = items
            .iter()
            .position(Item::is_quantifier)
            .unwrap_or(items.len());
        let is_typed = |at: usize| {
            at == 1
                && split(&items[2..], &[",", ":"])[0]
                    .iter()
                    .any(|item| item.sign() == "->")
        };
        if let Some(colon) = (0..reach).find(|at| items[*at].sign() == ":" && !is_typed(*at)) {
            return (&items[..colon], &items[colon + 1..]);
        }
        let mut end = 0;
        for (index, part) in split(&items[..reach], &[",", "."]).into_iter().enumerate() {
            let start = if index == 0 { 0 } else { end + 1 };
            let is_last = start + part.len() == reach;
            let parts_operands = |at: usize| {
                part[at - 1].ends_operand()
                    && (part[at].starts_factor() || part[at].sign() == "not")
            };
            let spaced = |least| {
                (1..part.len()).find(|at| part[*at].before.gap >= least && parts_operands(*at))
            };
            let before_bracket =
                (index == 0 && part.get(1).and_then(Item::bracketed).is_some()).then_some(1);
            let cut = spaced(Gap::Thin)
                .or_else(|| spaced(Gap::Blank).or(before_bracket).filter(|_| is_last));
            let cut = cut.filter(|at| states_something(&part[*at..]) || reach < items.len());
            let range = &part[..cut.unwrap_or(part.len())];
            // After a comma the formula itself may start, so a declared name is a variable only if it stands apart.
            let stands_apart = cut.is_none_or(|at| part[at].before.gap == Gap::Wide);
            let is_range = pattern(range)
                .is_some_and(|names| stands_apart || !self.has_meaning(&names[0].text))
                || range
                    .get(1)
                    .is_some_and(|sign| sign.sign() == "in" || (sign.sign() == "<<" && !is_last))
                || bounded(range).is_some_and(|it| {
                    (takes_declared && stands_apart) || !self.has_meaning(&it.names()[0].text)
                });
            let leaves_no_body = is_last && reach == items.len() && cut.is_none() && needs_body;
            if index > 0 && (!is_range || leaves_no_body) {
                return (&items[..end], &items[start..]);
            }
            end = start + range.len();
            if cut.is_some() {
                break;
            }
        }
        (&items[..end], &items[end..])
    }

    pub(super) fn quantified(
        &mut self,
        quantifier: &Item,
        range: &[Item],
        written: &[Item],
    ) -> Read<Expr> {
        let binder = if quantifier.sign() == "forall" {
            Binder::Forall
        } else {
            Binder::Exists
        };
        if written.is_empty() {
            return Err(failure(
                quantifier.span,
                "this quantifier has no formula after it",
                "end its range with `:`",
            ));
        }
        let reach = written
            .iter()
            .position(Item::is_quantifier)
            .unwrap_or(written.len());
        let parts = split(&written[..reach], &[","]);
        if binder == Binder::Forall
            && parts.len() > 1
            && states_something(parts[0])
            && quantifier.span.start < written[0].span.start
        {
            let hint =
                r"write `\implies` if the first is a condition, or `\land` if both are claimed";
            return Err(ambiguity(
                span_of(written, self.place),
                "a comma after a quantifier",
                &["A => B", "A and B"],
                hint,
            ));
        }
        let body = |reader: &mut Self| Ok((reader.formula(written)?, 0));
        let clauses = self.clauses(without_punctuation(range), quantifier.above.as_deref())?;
        Ok(self
            .open(
                &clauses,
                Ranging {
                    binder,
                    body: &body,
                    written,
                },
            )?
            .finish(quantifier.span))
    }
}
