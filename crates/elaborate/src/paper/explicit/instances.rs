//! `a_i \ge 0` is said of each member. So it is assumed at each index at which the step takes that sequence.

use super::StepExpander;
use super::indices::{at_every_index, is_counter};
use crate::maths::item::{Item, Kind, List, split};
use crate::maths::shapes::{
    all_bound, are_same, bound_at, bracket, change_lists, each, letters_in, lone, operator, symbol,
    with_commas,
};
use crate::paper::patterns::substitute;
use crate::paper::sets::is_set_of_numbers;
use crate::usage::{Mark, Traits};

/// A longer step gets a doubt for the rest.
const MOST_INSTANCES: usize = 6;

/// An operator as a quantifier over the same range, and the letters that it binds.
type Binder<'i> = (Item, Vec<&'i str>);

fn binder(list: &[Item], at: usize) -> Option<Binder<'_>> {
    let (own, names) = (&list[at], bound_at(list, at));
    let letters = Vec::from_iter(names.iter().filter_map(|it| it.symbol()));
    let quantifier = match (own.sign(), &own.below, &own.above) {
        _ if letters.is_empty() => return None,
        ("sum" | "prod" | "sup" | "inf" | "max" | "min", Some(range), last) => Item {
            above: last.clone(),
            ..operator("forall", range.clone(), own.span)
        },
        _ => {
            let names = names.into_iter().map(|it| vec![it.clone()]);
            operator("forall", with_commas(names, own.span), own.span)
        }
    };
    Some((quantifier, letters))
}

/// Visits each name that has a subscript, with the operators before it.
fn each_member<'i>(
    list: &'i [Item],
    around: &mut Vec<Binder<'i>>,
    visit: &mut dyn FnMut(&'i Item, &[Binder<'i>]),
) {
    let outside = around.len();
    for (at, item) in list.iter().enumerate() {
        if item.is_relation() {
            around.truncate(outside);
        }
        if matches!(item.kind, Kind::Symbol(_)) && item.below.is_some() {
            visit(item, around);
        }
        around.extend(binder(list, at));
        item.lists()
            .for_each(|inner| each_member(inner, around, visit));
    }
    around.truncate(outside);
}

fn subscript(member: &Item) -> &[Item] {
    member.below.as_deref().unwrap_or_default()
}

/// The indices of `a_{i, j}`. Where two are due, `a_{ij}` has two as well.
fn indices(member: &Item, count: usize) -> Vec<&[Item]> {
    let all = subscript(member);
    match all.len() == count
        && all
            .iter()
            .all(|it| it.sign().is_empty() || it.symbol().is_some())
    {
        true => all.chunks(1).collect(),
        false => split(all, &[","]),
    }
}

/// The formula under those of the operators that bind one of its letters.
fn closed(formula: List, around: &[Binder<'_>]) -> List {
    around
        .iter()
        .rev()
        .fold(formula, |body, (quantifier, letters)| {
            let (used, bound) = (letters_in(&body), all_bound(&body));
            let is_free =
                |it: &&str| used.contains(it) && bound.iter().all(|own| own.symbol() != Some(it));
            match letters.iter().any(is_free) {
                true => vec![quantifier.clone(), bracket(body, quantifier.span)],
                false => body,
            }
        })
}

/// The formula with a number in the place of each letter that it binds.
fn unnamed(formula: &[Item]) -> List {
    let (bound, mut formula) = (all_bound(formula), formula.to_vec());
    change_lists(&mut formula, &mut |list| {
        for item in list.iter_mut().filter(|it| it.symbol().is_some()) {
            if let Some(at) = bound.iter().position(|it| it.stem() == item.stem()) {
                item.kind = Kind::Symbol(at.to_string());
            }
        }
    });
    formula
}

/// The member and the interval of `0 < a_i \le 1`, `a_i > 0` or `a_i \in [0, 1]`, if its ends are numerals.
fn fixed_range(hypothesis: &[Item]) -> Option<(&Item, Item)> {
    let span = hypothesis[0].span;
    let links = Vec::from_iter(
        hypothesis
            .iter()
            .filter(|it| it.is_relation() || it.sign() == "in")
            .map(Item::sign),
    );
    let interval = |(first, below): (&[Item], &str), (last, above): (&[Item], &str)| {
        let (opening, closing) = (
            if below.len() == 1 { '(' } else { '[' },
            if above.len() == 1 { ')' } else { ']' },
        );
        let ends = with_commas([first.to_vec(), last.to_vec()], span);
        Item::new(Kind::Group(opening, ends, closing), span)
    };
    let infinity = [symbol(r"\infty", span)];
    let (member, values) = match (&links[..], &split(hypothesis, &links)[..]) {
        (["in"], [[member], set @ [values]]) if is_set_of_numbers(set) => (member, values.clone()),
        ([below @ ("<" | "<="), above @ ("<" | "<=")], [first, [member], last]) => {
            (member, interval((first, below), (last, above)))
        }
        ([below @ (">" | ">=")], [[member], first]) => {
            (member, interval((first, below), (&infinity, "<")))
        }
        _ => return None,
    };
    let is_fixed = letters_in(std::slice::from_ref(&values))
        .iter()
        .all(|it| *it == r"\infty");
    (is_fixed && member.symbol().is_some() && member.above.is_none()).then_some((member, values))
}

impl StepExpander<'_> {
    /// The letters under a member, if each stands for any index. `is_run_through` says that the step sums over its members.
    fn open_indices<'i>(
        &self,
        member: &'i Item,
        hypothesis: &[Item],
        is_run_through: bool,
    ) -> Option<Vec<&'i Item>> {
        let is_open = |index: &&Item| {
            let is_small = index.symbol().is_some_and(|it| it.len() == 1) && !index.is_capital();
            (is_counter(index) || index.symbol() == Some("n") || (is_run_through && is_small))
                && !index.has_scripts()
                && all_bound(hypothesis)
                    .iter()
                    .all(|it| it.stem() != index.stem())
                && !self.scopes.traits(index).has(Mark::Particular)
        };
        let all = indices(member, member.below.as_ref()?.len()).into_iter();
        all.map(|it| lone(it).filter(is_open)).collect()
    }

    /// The hypothesis at the other indices of the step. `general` is the form that is assumed already.
    pub(crate) fn at_other_indices(
        &mut self,
        (hypothesis, general): (&[Item], &[Item]),
        step: &[Item],
    ) -> Vec<List> {
        let mut own = Vec::new();
        each(hypothesis, &mut |it| {
            own.extend((it.symbol().is_some() && it.below.is_some()).then_some(it))
        });
        let (mut instances, mut names, mut is_short) = (Vec::<List>::new(), Vec::new(), false);
        each_member(step, &mut Vec::new(), &mut |member, around| {
            let script = subscript(member);
            let is_bound = |letter: &str| around.iter().any(|(_, it)| it.contains(&letter));
            let is_run_through = letters_in(script).into_iter().any(is_bound);
            let alike = Vec::from_iter(own.iter().filter(|it| it.stem() == member.stem()));
            let open =
                (alike.iter()).find_map(|it| self.open_indices(it, hypothesis, is_run_through));
            let Some(open) = open.filter(|_| self.count_of(member).is_none()) else {
                return;
            };
            let has_script = |it: &&&Item| are_same(subscript(it), script);
            let (values, is_same) = (indices(member, open.len()), alike.iter().any(has_script));
            if is_same && !is_run_through {
                return;
            }
            // One that ties a member to the next would be needed at all the indices between.
            let is_single = alike
                .windows(2)
                .all(|it| are_same(subscript(it[0]), subscript(it[1])));
            if !is_single || values.len() != open.len() {
                is_short |= are_same(hypothesis, general);
                return;
            }
            let mut instance = hypothesis.to_vec();
            let arguments = open
                .iter()
                .zip(values)
                .filter_map(|(index, value)| Some((index.stem()?, value.to_vec())));
            substitute(&mut instance, &arguments.collect());
            let instance = closed(instance, around);
            if !is_covered(&instance, general)
                && instances
                    .iter()
                    .all(|it| !are_same(&unnamed(it), &unnamed(&instance)))
            {
                instances.push(instance);
                names.extend(open.iter().filter_map(|it| it.stem()));
            }
        });
        self.readings
            .extend(names.iter().map(|it| at_every_index(it)));
        // A range that holds wherever a sequence is taken may as well be its type, which is far easier to reason with.
        if let Some((member, values)) = fixed_range(hypothesis).filter(|_| !instances.is_empty()) {
            let traits = Traits {
                values: Some(vec![values]),
                ..Traits::default()
            };
            self.declared
                .push((member.clone(), traits.with(Mark::Family)));
            return Vec::new();
        }
        if is_short || instances.len() > MOST_INSTANCES {
            self.apart.push((
                hypothesis[0].span,
                "this is assumed at one index, and may be meant for all".into(),
            ));
        }
        instances.truncate(MOST_INSTANCES);
        instances
    }
}

/// Whether the instance is over `i = 1, \dots, n`, where the general form is over `i \in [n]`.
fn is_covered(instance: &[Item], general: &[Item]) -> bool {
    let ([own, body], [other, same]) = (instance, general) else {
        return are_same(instance, general);
    };
    let has_same_range = match (
        own.below.as_deref(),
        own.above.as_deref(),
        other.below.as_deref(),
    ) {
        (Some([index, _, one]), Some(last), Some([name, _, set])) => {
            index.stem() == name.stem()
                && one.is_number("1")
                && set.bracketed().is_some_and(|it| are_same(it, last))
        }
        _ => are_same(&instance[..1], &general[..1]),
    };
    has_same_range && are_same(std::slice::from_ref(body), std::slice::from_ref(same))
}
