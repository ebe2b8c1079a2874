//! `a_i \ge 0` is said of each member. So it is assumed at each index at which the step takes that sequence.

use super::StepExpander;
use super::indices::{at_every_index, is_counter};
use crate::maths::item::{Item, Kind, List, anywhere, split};
use crate::maths::shapes::{
    all_bound, are_same, bound_at, bracket, change_lists, each, letters_in, lone, operator, symbol,
    with_commas,
};
use crate::paper::patterns::substitute;
use crate::paper::scopes::InForce;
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
        (
            "sum" | "prod" | "sup" | "inf" | "max" | "min" | "forall" | "exists",
            Some(range),
            last,
        ) => Item {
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
    match all.len() == count && all.iter().all(|it| it.sign().is_empty()) {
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

/// A hypothesis as it is written, and the forms in which it is assumed so far.
pub(crate) struct MemberHypothesis<'s> {
    pub said: InForce<'s>,
    pub written: List,
    pub forms: Vec<List>,
}

/// What a hypothesis comes to for one member.
enum Instance {
    /// With the letters that were replaced.
    At(List, Vec<String>),
    /// It may be meant for that member, and cannot be assumed of it.
    InDoubt,
}

impl<'s> StepExpander<'s> {
    /// The letters under a member, if each stands for any index. `is_run_through` says that a sum is over its members.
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

    fn instance(
        &self,
        hypothesis: &MemberHypothesis<'_>,
        (member, around): (&Item, &[Binder<'_>]),
        step: &[Item],
    ) -> Option<Instance> {
        let (written, script, mut alike) = (&hypothesis.written, subscript(member), Vec::new());
        each(written, &mut |it| {
            alike.extend((it.stem() == member.stem() && it.below.is_some()).then_some(it))
        });
        let binders = Vec::from_iter(
            around
                .iter()
                .filter(|(_, bound)| letters_in(script).iter().any(|it| bound.contains(it))),
        );
        let open =
            (alike.iter()).find_map(|it| self.open_indices(it, written, !binders.is_empty()))?;
        let is_same = binders.is_empty() && alike.iter().any(|it| are_same(subscript(it), script));
        (!is_same && self.count_of(member).is_none()).then_some(())?;
        // One that ties a member to the next would be needed at all the indices between.
        let is_single = alike
            .windows(2)
            .all(|it| are_same(subscript(it[0]), subscript(it[1])));
        let values = indices(member, open.len());
        if !is_single || values.len() != open.len() {
            return are_same(written, &hypothesis.forms[0]).then_some(Instance::InDoubt);
        }
        // What is supposed at the step's own index may be one case of several, or the hypothesis of an induction.
        let is_own = |index: &&Item| {
            let has_it = |items: &[Item]| anywhere(items, &mut |it| it.stem() == index.stem());
            let is_an_end = binders
                .iter()
                .any(|(it, _)| it.above.as_deref().is_some_and(has_it));
            has_it(step) && !is_an_end && all_bound(step).iter().all(|it| it.stem() != index.stem())
        };
        let is_of_any = open.iter().all(|it| is_counter(it)) || fixed_range(written).is_some();
        if !is_of_any || (hypothesis.said.fact.is_supposed && open.iter().any(is_own)) {
            return Some(Instance::InDoubt);
        }
        let names = Vec::from_iter(open.iter().filter_map(|it| it.stem()));
        let mut formula = written.clone();
        substitute(
            &mut formula,
            &names
                .iter()
                .cloned()
                .zip(values.into_iter().map(<[Item]>::to_vec))
                .collect(),
        );
        Some(Instance::At(closed(formula, around), names))
    }

    /// The hypothesis wherever these formulas take its sequences, and it is not assumed yet. The step comes first.
    fn instances(&mut self, hypothesis: &mut MemberHypothesis<'s>, formulas: &[List]) -> Vec<List> {
        let (known, mut names, mut is_short) = (hypothesis.forms.len(), Vec::new(), false);
        for (at, formula) in formulas.iter().enumerate() {
            each_member(
                formula,
                &mut Vec::new(),
                &mut |member, around| match self.instance(
                    hypothesis,
                    (member, around),
                    &formulas[0],
                ) {
                    Some(Instance::At(new, _))
                        if hypothesis.forms.iter().any(|it| is_covered(&new, it)) => {}
                    Some(Instance::At(new, replaced)) => {
                        hypothesis.forms.push(new);
                        names.extend(replaced);
                    }
                    Some(Instance::InDoubt) => {
                        is_short |= at == 0 || fixed_range(&hypothesis.written).is_some()
                    }
                    None => {}
                },
            );
        }
        self.readings
            .extend(names.iter().map(|it| at_every_index(it)));
        // A range that holds wherever a sequence is taken may as well be its type, which is far easier to reason with.
        if let Some((member, values)) =
            fixed_range(&hypothesis.written).filter(|_| !names.is_empty())
        {
            let traits = Traits {
                values: Some(vec![values]),
                ..Traits::default()
            };
            self.declared
                .push((member.clone(), traits.with(Mark::Family)));
            return Vec::new();
        }
        if is_short || hypothesis.forms.len() > MOST_INSTANCES {
            let text = "this is assumed at one index, and may be meant for all";
            self.apart.push((hypothesis.said.fact.span, text.into()));
        }
        hypothesis
            .forms
            .iter()
            .take(MOST_INSTANCES)
            .skip(known)
            .cloned()
            .collect()
    }

    /// Each hypothesis at the other indices of the step and of the other hypotheses, spelt out.
    pub(crate) fn at_other_indices(
        &mut self,
        mut hypotheses: Vec<MemberHypothesis<'s>>,
        formulas: &[List],
    ) -> Vec<(InForce<'s>, List)> {
        let (mut all, mut owners) = (formulas.to_vec(), Vec::new());
        // An instance of one may take the sequence of another at a new index.
        for _ in 0..2 {
            for hypothesis in &mut hypotheses {
                for instance in self.instances(hypothesis, &all) {
                    all.push(self.spell_out(&instance));
                    owners.push(hypothesis.said);
                }
            }
        }
        owners
            .into_iter()
            .zip(all.split_off(formulas.len()))
            .collect()
    }
}

/// Whether an instance says no more than another form. One may be over `i = 1, \dots, n` and the other over `i \in [n]`.
fn is_covered(instance: &[Item], form: &[Item]) -> bool {
    let (instance, form) = (unnamed(instance), unnamed(form));
    let ([own, _], [other, _]) = (&instance[..], &form[..]) else {
        return are_same(&instance, &form);
    };
    let has_same_range = match (subscript(own), own.above.as_deref(), subscript(other)) {
        ([_, _, one], Some(last), [_, _, set]) if let Some(count) = set.bracketed() => {
            one.is_number("1") && are_same(count, last)
        }
        _ => are_same(&instance[..1], &form[..1]),
    };
    has_same_range && are_same(&instance[1..], &form[1..])
}
