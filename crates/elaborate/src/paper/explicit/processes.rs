//! Filtrations, adapted sequences and martingales, as the hypotheses that those words stand for.
//!
//! A filtration is a sequence of random variables, each of which fixes those before it.

use super::StepExpander;
use crate::maths::item::{Item, Kind, List, split};
use crate::maths::shapes::{
    all_bound, are_same, bound_at, each, each_list, letters_in, lone, numeral, sign, symbol,
    whole_number, with_commas,
};
use crate::paper::facts::{FILTRATIONS, Says};
use crate::paper::scopes::InForce;
use crate::paper::templates::filled;
use crate::usage::{Mark, Traits};

// `X` is a member at the index `i` and `Y` the one before it, `F` the filtration, `N` the last time, and `G` the function
// that gives a member from what is known.
const NESTED: &str =
    r"\forall k \in \{0, \dots, N\}: \forall j \in \{0, \dots, k\}: F_j = G_j(F_k)";
const KNOWN_FROM_1: &str = r"\forall k \in [N]: \forall i \in [k]: X = G_i(A F_k)";
const KNOWN_FROM_0: &str =
    r"\forall k \in \{0, \dots, N\}: \forall i \in \{0, \dots, k\}: X = G_i(A F_k)";
const KNOWN_BEFORE: &str = r"\forall k \in [N]: \forall i \in [k]: X = G_i(A F_{k-1})";

/// What each word says of the conditional means, if anything, and of when the members are known.
const MEANINGS: [(Mark, &str, &str); 6] = [
    (
        Mark::Differences,
        r"\forall i \in [N]: \mathbb{E}[X \mid F_{i-1}] = 0",
        KNOWN_FROM_1,
    ),
    (
        Mark::Martingale,
        r"\forall i \in [N]: \mathbb{E}[X \mid F_{i-1}] = Y",
        KNOWN_FROM_0,
    ),
    (
        Mark::Supermartingale,
        r"\forall i \in [N]: \mathbb{E}[X \mid F_{i-1}] \le Y",
        KNOWN_FROM_0,
    ),
    (
        Mark::Submartingale,
        r"\forall i \in [N]: \mathbb{E}[X \mid F_{i-1}] \ge Y",
        KNOWN_FROM_0,
    ),
    (Mark::Predictable, "", KNOWN_BEFORE),
    (Mark::Adapted, "", KNOWN_FROM_1),
];

/// `t + 1` as `t` and 1.
fn offset(index: &[Item]) -> (&[Item], i64) {
    match index {
        [base @ .., link, number] if let Some(by) = whole_number(std::slice::from_ref(number)) => {
            match link.sign() {
                "+" => (base, by.into()),
                "-" => (base, -i64::from(by)),
                _ => (index, 0),
            }
        }
        _ => (index, 0),
    }
}

/// The greatest value of an index that some operator in the formula binds.
pub(super) fn last_value(formula: &[Item], index: &[Item]) -> Option<List> {
    let mut last = None;
    each_list(formula, &mut |list| {
        let binds_it = |at: &usize| {
            bound_at(list, *at)
                .iter()
                .any(|it| are_same(std::slice::from_ref(it), index))
        };
        for operator in (0..list.len()).filter(binds_it).map(|at| &list[at]) {
            let range = operator.below.as_deref().unwrap_or_default();
            let end = split(range, &["<=", "in"])
                .pop()
                .filter(|it| it.len() < range.len());
            let end = end.map(|it| match it {
                [set] if let Some(inside) = set.bracketed() => {
                    split(inside, &[","]).pop().unwrap_or(inside)
                }
                _ => it,
            });
            last = last
                .take()
                .or(operator.above.clone().or(end.map(<[Item]>::to_vec)));
        }
    });
    last
}

/// The latest time at which the formula takes one of these sequences. `None` if its times cannot be compared.
pub(super) fn horizon(formula: &[Item], letters: &[&str]) -> Option<List> {
    let mut times: Vec<(List, i64)> = Vec::new();
    each_list(formula, &mut |list| {
        let members = list
            .iter()
            .filter(|it| it.symbol().is_some_and(|it| letters.contains(&it)));
        for (mut base, mut by) in members
            .filter_map(|it| it.below.as_deref())
            .map(offset)
            .map(|(base, by)| (base.to_vec(), by))
        {
            // The end of a range may be the index of one around it.
            for _ in 0..3 {
                if let Some(last) = last_value(formula, &base) {
                    let (end, more) = offset(&last);
                    (base, by) = (end.to_vec(), by + more);
                }
            }
            times.push((base, by));
        }
    });
    let is_numeral = |base: &List| whole_number(base).is_some();
    if !times.iter().all(|(base, _)| is_numeral(base)) {
        times.retain(|(base, _)| whole_number(base).is_none_or(|it| it > 1));
    }
    let (base, by) = times
        .iter()
        .max_by_key(|(base, by)| (whole_number(base), *by))?;
    let span = base.first()?.span;
    let later = [
        sign("+", span),
        Item::new(Kind::Number(by.to_string()), span),
    ];
    let is_latest = times
        .iter()
        .all(|(other, _)| are_same(other, base) || (is_numeral(other) && is_numeral(base)));
    is_latest.then(|| [&base[..], if *by > 0 { &later } else { &[] }].concat())
}

/// How many arguments the members of a sequence take in the formula.
fn arity(formula: &[Item], letter: &str) -> usize {
    let mut count = 0;
    each_list(formula, &mut |list| {
        let calls = list.windows(2).filter(|it| it[0].symbol() == Some(letter));
        let arguments = calls
            .filter_map(|it| it[1].arguments())
            .map(|it| split(it, &[","]));
        let lists = arguments.filter(|all| {
            all.iter()
                .all(|it| it.len() == 1 && it[0].symbol().is_some())
        });
        count = lists.map(|it| it.len()).fold(count, usize::max);
    });
    count
}

impl<'s> StepExpander<'s> {
    /// The hypotheses of the processes that the formulas speak of, each with the words that it comes from.
    /// `written` has the step before its definitions were spelt out.
    pub(crate) fn processes(
        &mut self,
        written: &[Item],
        formulas: &[List],
    ) -> Vec<(InForce<'s>, List)> {
        let all = [written, &formulas.concat()].concat();
        let (scopes, letters) = (self.scopes, letters_in(&all));
        let said = letters
            .iter()
            .flat_map(|letter| scopes.declarations(letter));
        let said =
            said.filter(|(it, .., is_current)| *is_current && !self.barred.contains(&it.place));
        let mut processes = Vec::new();
        for (fact, name, traits, _) in said {
            let meaning = MEANINGS.iter().find(|(mark, ..)| traits.has(*mark));
            processes.extend(meaning.map(|meaning| (fact, name, traits.count, meaning)));
        }
        let stated = Vec::from_iter(
            scopes
                .about(FILTRATIONS)
                .filter(|it| !it.is_far)
                .filter_map(|it| match &it.fact.says {
                    Says::Is(name, _) => Some((it, name.symbol()?)),
                    _ => None,
                }),
        );
        let letter = stated.first().map_or(r"\mathcal{F}", |(_, letter)| letter);
        let has_means = processes
            .iter()
            .any(|(.., (_, means, _))| !means.is_empty());
        // Where nothing is conditioned on it, a filtration could be one that knows all.
        let first = stated
            .first()
            .map(|(it, _)| *it)
            .or(processes.first().map(|(it, ..)| *it));
        let Some(origin) = first.filter(|_| has_means || letters.contains(&letter)) else {
            return Vec::new();
        };
        if stated.iter().any(|(_, other)| *other != letter) && !processes.is_empty() {
            self.presume(
                origin.fact.span,
                format!("the filtration that is meant is `{letter}`"),
            );
        }
        let timed = Vec::from_iter(
            processes
                .iter()
                .filter_map(|(_, name, ..)| name.symbol())
                .chain([letter]),
        );
        let counted = processes.iter().find_map(|(_, _, count, _)| count.clone());
        let span = origin.fact.span;
        let Some(last) = counted
            .or_else(|| horizon(&formulas[0], &timed))
            .or_else(|| horizon(written, &timed))
        else {
            self.apart.push((
                span,
                "the times of these sequences could not be compared".into(),
            ));
            return Vec::new();
        };
        let filtration = [symbol(letter, span)];
        self.declared.push((
            filtration[0].clone(),
            Traits::default().with(Mark::Random).with(Mark::Family),
        ));
        let mut hypotheses = self
            .knowing(&filtration, &last, &[])
            .into_iter()
            .map(|it| (origin, it))
            .collect::<Vec<_>>();
        self.doubt_the_start(&formulas[0], &timed);
        for (fact, name, _, (_, means, known)) in processes {
            let first = if *known == KNOWN_FROM_0 { 0 } else { 1 };
            let ranges = times_in_range(&formulas[0], name, (first, &last));
            hypotheses.extend(ranges.into_iter().map(|it| (origin, it)));
            let own = Vec::from_iter([*means, *known].into_iter().filter(|it| !it.is_empty()));
            let count = arity(&all, name.symbol().unwrap_or_default());
            let name = Item {
                span: fact.fact.span,
                ..name.clone()
            };
            hypotheses.extend(
                own.into_iter()
                    .map(|it| (fact, of_members(it, (&name, count), &filtration, &last))),
            );
        }
        let spelt = hypotheses
            .into_iter()
            .map(|(fact, it)| (fact, self.spell_out(&it)));
        spelt.collect()
    }

    /// Many authors take nothing to be known at time 0, so that a first member is a constant.
    fn doubt_the_start(&mut self, formula: &[Item], timed: &[&str]) {
        each(formula, &mut |item| {
            let is_timed = item.symbol().is_some_and(|it| timed.contains(&it));
            if is_timed && item.below.as_deref().and_then(whole_number) == Some(0) {
                self.apart.push((
                    item.span,
                    "nothing may be meant to be random at time 0".into(),
                ));
            }
        });
    }

    /// That each member of a filtration fixes those before it, and the members of these sequences up to its time.
    pub(super) fn knowing(
        &self,
        filtration: &[Item],
        last: &[Item],
        adapted: &[Item],
    ) -> Vec<List> {
        let own = [giving(&filtration[0])];
        let values = [("F", filtration), ("N", last), ("G", &own)];
        let members = adapted
            .iter()
            .map(|it| of_members(KNOWN_FROM_1, (it, 0), filtration, last));
        [filled(NESTED, &values, filtration[0].span)]
            .into_iter()
            .chain(members)
            .collect()
    }
}

/// That each time of a sequence which the formula leaves free is one at which it has a member.
fn times_in_range(formula: &[Item], name: &Item, (first, last): (u32, &[Item])) -> Vec<List> {
    let (bound, mut times) = (all_bound(formula), Vec::new());
    each(formula, &mut |item| {
        let is_free = |time: &&[Item]| {
            let base = lone(offset(time).0);
            base.is_some_and(|base| bound.iter().all(|it| it.stem() != base.stem()))
        };
        let time = item
            .below
            .as_deref()
            .filter(|_| item.symbol() == name.symbol());
        times.extend(time.filter(is_free));
    });
    times.dedup_by(|one, other| are_same(one, other));
    let range = |time| {
        filled(
            r"A \le T \le N",
            &[("A", &[numeral(first, name)]), ("T", time), ("N", last)],
            name.span,
        )
    };
    times.into_iter().map(range).collect()
}

/// The function that gives the members of a sequence from what is known.
fn giving(name: &Item) -> Item {
    symbol(
        &format!("known⟨{}⟩", name.symbol().unwrap_or_default()),
        name.span,
    )
}

/// A template at the members of a sequence, which take `count` arguments.
fn of_members(
    template: &str,
    (name, count): (&Item, usize),
    filtration: &[Item],
    last: &[Item],
) -> List {
    let span = name.span;
    let points = Vec::from_iter((1..=count).map(|it| vec![symbol(&format!("point_{it}"), span)]));
    let arguments = with_commas(points.clone(), span);
    let member = |index: &str| {
        let name = Item {
            below: Some(filled(index, &[], span)),
            ..name.clone()
        };
        let group = Item::new(Kind::Group('(', arguments.clone(), ')'), span);
        Vec::from_iter([name].into_iter().chain((count > 0).then_some(group)))
    };
    let leading = Vec::from_iter(
        points
            .iter()
            .flat_map(|it| [it[0].clone(), sign(",", span)]),
    );
    let values = [
        ("X", &member("i")[..]),
        ("Y", &member("i-1")),
        ("F", filtration),
        ("N", last),
        ("G", &[giving(name)]),
        ("A", &leading),
    ];
    let formula = filled(template, &values, span);
    points.iter().fold(formula, |body, point| {
        filled(r"\forall_{P} (B)", &[("P", point), ("B", &body)], span)
    })
}
