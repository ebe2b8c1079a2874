//! A function of a list with one member changed, as in `f(x_1, \dots, x_i', \dots, x_n)`.

use super::StepExpander;
use crate::maths::item::{Item, Kind, List, anywhere, split};
use crate::maths::shapes::{are_same, change_lists, each, lone};
use crate::paper::subjects::members;
use crate::paper::templates::filled;
use crate::usage::Traits;

/// The one member that is not of the list from `first` to its last, which dots stand on both sides of.
fn changed_member<'i>(arguments: &'i [Item], (name, last): (&Item, &[Item])) -> Option<&'i Item> {
    let parts = split(arguments, &[","]);
    let is_dots = |part: &[Item]| matches!(part, [dots] if dots.is_dots());
    let named = parts.iter().filter(|it| !is_dots(it)).map(|it| lone(it));
    let named = named.collect::<Option<Vec<_>>>()?;
    let (same, other): (Vec<&Item>, Vec<&Item>) =
        named.iter().partition(|it| it.stem() == name.stem());
    let is_at = |member: &Item, index: &[Item]| {
        member
            .below
            .as_deref()
            .is_some_and(|it| are_same(it, index))
    };
    let is_whole = same.first()?.below.as_deref()?[0].is_number("1") && is_at(same.last()?, last);
    let [changed] = other[..] else { return None };
    (is_whole && parts.iter().filter(|it| is_dots(it)).count() == 2).then_some(changed)
}

impl StepExpander<'_> {
    /// `\sup |f(x_1, \dots, x_n) - f(x_1, \dots, x_i', \dots, x_n)| \le c_i` is said of any sample and any new member.
    pub(super) fn spell_replacements(&mut self, formula: &mut List) {
        if let Some(spelt) = self.with_replacement(formula) {
            *formula = spelt;
        }
    }

    fn with_replacement(&mut self, formula: &[Item]) -> Option<List> {
        let mut lists = Vec::new();
        each(formula, &mut |it| {
            lists.extend(it.arguments().filter(|it| it.iter().any(Item::is_dots)))
        });
        let (names, last) = lists.iter().find_map(|it| members(it))?;
        let [name] = &names[..] else { return None };
        let changed = lists
            .iter()
            .find_map(|it| changed_member(it, (name, &last)))?;
        let (index, span) = (
            changed
                .below
                .as_deref()
                .filter(|it| lone(it).is_some() && !name.is_capital())?,
            changed.span,
        );
        let sample = filled("s", &[], span);
        let replaced = filled(
            r"\mathrm{replace}(S, I, y)",
            &[("S", &sample), ("I", index)],
            span,
        );
        let mut spelt = formula.to_vec();
        change_lists(&mut spelt, &mut |list| {
            // A supremum that is at most something is that at every point.
            let is_bounded = list
                .iter()
                .filter(|it| it.is_relation())
                .map(Item::sign)
                .eq(["<="]);
            if is_bounded
                && matches!(list[0].sign(), "sup" | "max")
                && list[0].below.iter().flatten().any(Item::is_dots)
            {
                list.remove(0);
            }
            for item in list {
                let Kind::Group('(', inside, _) = &mut item.kind else {
                    continue;
                };
                if members(inside)
                    .is_some_and(|it| are_same(&it.0, &names) && are_same(&it.1, &last))
                {
                    inside.clone_from(&sample);
                } else if changed_member(inside, (name, &last)).is_some_and(|it| {
                    are_same(std::slice::from_ref(it), std::slice::from_ref(changed))
                }) {
                    inside.clone_from(&replaced);
                }
            }
        });
        let is_left = anywhere(&spelt, &mut |it| {
            it.is_dots()
                || [name, changed]
                    .iter()
                    .any(|own| own.symbol() == it.symbol())
        });
        (!is_left).then(|| {
            self.declared
                .push((sample[0].clone(), Traits::of_sample(last)));
            spelt
        })
    }
}
