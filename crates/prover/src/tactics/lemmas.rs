//! Instances of earlier claims, library results and universal facts.

use std::cmp::Reverse;

use pacproof_kernel::logic::{Binder, Kind, Op, Rule, Sequent, Signs, Source, Term};

use super::Task;
use crate::instances::{Instances, RECENT_FACTS, Standing, chance_in, lacks_confidence, slack_in};
use crate::lemma::{Lemma, pattern_of_fact};
use crate::prover::OWN;
use crate::script::{Fact, Script};
use crate::terms::{
    argument_sort, atoms, comparisons, contains, find, find_closed, has_op, linear_cofactor, ratio, summed_tables,
};

/// An instance that shares a term of this size with the goal is no accident, so no more are tried.
const LARGE_OVERLAP: u32 = 50;

pub(super) fn cited(task: &Task<'_>) -> Vec<Script> {
    let of_lemma = |lemma: &&Lemma| {
        let scripts =
            uses_of_lemma(task, lemma, if lemma.name().starts_with(OWN) { Standing::Own } else { Standing::Cited });
        task.resources.applicable.borrow_mut().extend((!scripts.is_empty()).then(|| lemma.name().to_owned()));
        scripts
    };
    task.resources.cited.iter().flat_map(of_lemma).collect()
}

/// Where the author says Jensen, a library result that also fits would be the poorer explanation. Only the library
/// knows the convexity of `kl`, though.
fn awaits_jensen(task: &Task<'_>) -> bool {
    task.resources.hints.names("jensen") && !contains(task.formula, &has_op(Op::Kl))
}

pub(super) fn uncited(task: &Task<'_>) -> Vec<Script> {
    if awaits_jensen(task) { Vec::new() } else { all_uncited(task) }
}

pub(super) fn uncited_after_jensen(task: &Task<'_>) -> Vec<Script> {
    if awaits_jensen(task) { all_uncited(task) } else { Vec::new() }
}

fn all_uncited(task: &Task<'_>) -> Vec<Script> {
    let compares_events = task.resources.hints.has_confidence()
        && contains(task.formula, &has_op(Op::Indicator))
        && !lacks_confidence(task);
    let is_undecidable = |part: &Term| part.range_of(Binder::Forall).is_some_and(|sort| !sort.is_finite_sort());
    if task.signs == Signs::NONE
        || task.formula.is(false)
        || (compares_events && contains(task.formula, &is_undecidable))
    {
        return Vec::new();
    }
    let facts = task.context.facts().iter().rev().filter(|fact| is_undecidable(fact)).take(4);
    let mut scripts: Vec<Script> = facts
        .flat_map(|fact| uses(task, &pattern_of_fact(fact), &Source::Fact(fact.clone()), Standing::Cited, false))
        .collect();
    scripts.extend(
        task.resources
            .others
            .iter()
            .filter(|lemma| lemma.may_bear_on(task.formula))
            .flat_map(|lemma| uses_of_lemma(task, lemma, Standing::Uncited))
            .take(6),
    );
    scripts
}

fn uses_of_lemma(task: &Task<'_>, lemma: &Lemma, standing: Standing) -> Vec<Script> {
    if lemma.proposition().confidence.is_some() && chance_in(&task.number).is_none() {
        return Vec::new();
    }
    let is_ready =
        task.formula.range_of(Binder::Forall).is_none() && (task.signs != Signs::NONE || !mentions_chance(task));
    let pattern = is_ready.then(|| lemma.pattern()).flatten();
    pattern.map_or(Vec::new(), |pattern| {
        uses(
            task,
            pattern,
            &Source::Theorem(lemma.name().to_owned()),
            standing,
            lemma.proposition().confidence.is_some(),
        )
    })
}

fn uses(task: &Task<'_>, pattern: &Sequent, source: &Source, standing: Standing, has_confidence: bool) -> Vec<Script> {
    let (is_cited, is_own) = (standing != Standing::Uncited, standing == Standing::Own);
    let (mut scripts, mut forward) = (Vec::new(), Vec::new());
    for arguments in Instances::of(task, pattern, standing, has_confidence) {
        let Ok((premises, conclusion)) = task.goal.statement(source, &arguments, &|name| task.resources.sequent(name))
        else {
            continue;
        };
        let conclusion = task.context.simplify(&conclusion);
        if let Some(unmet) = premises.iter().find(|premise| !task.allows(premise)) {
            let fits = is_cited && comparisons(&conclusion).iter().any(|(number, _)| *number == task.number);
            let unmet = task.context.simplify(unmet);
            task.unmet.borrow_mut().extend(fits.then(|| unmet.clone()));
            // The result may still cover the main case.
            let is_a_case = fits && unmet.comparison().is_some() && !task.models.confirms(&unmet.not());
            forward.extend(is_a_case.then(|| (Reverse(u32::MAX), Script::from(Rule::Cases(unmet)).labelled("cases"))));
            continue;
        }
        let reason = Script::from(Rule::Use(source.clone(), arguments));
        if conclusion.under(Op::And).contains(task.formula) {
            return vec![reason];
        }
        let facts =
            comparisons(&conclusion).into_iter().map(|(number, signs)| Fact::new(number, signs).by(reason.clone()));
        let largest =
            facts.filter(|fact| task.allows_sign(&fact.number, fact.signs)).max_by_key(|fact| fact.number.size());
        // A result that nobody asked for must not bring in more than it takes away.
        let is_welcome = |fact: &Fact| {
            let telling = find(&fact.number, &|part| {
                matches!(part.kind(), Kind::Bind(..) | Kind::Op(Op::Kl | Op::Binom | Op::Pow, _))
            });
            let largest = |is_shared: bool| {
                telling.iter().filter(|part| task.number.mentions(part) == is_shared).map(Term::size).max()
            };
            is_cited
                || largest(false) <= largest(true)
                || (chance_in(&fact.number).is_some() && chance_in(&task.number).is_some())
        };
        let known = find_closed(&conclusion, &|part| part.size() > 3 && task.formula.mentions(part));
        let overlap = Reverse(known.iter().map(Term::size).max().unwrap_or(0));
        let telling = |fact: &Fact| {
            find(&fact.number, &|part| matches!(part.kind(), Kind::Bind(..) | Kind::Op(Op::Kl | Op::Apply, _)))
        };
        let mut main_atoms: Vec<Term> = largest.iter().flat_map(telling).collect();
        main_atoms.sort_by_key(|atom| Reverse(atom.size()));
        let recent = || task.context.facts().iter().rev().take(RECENT_FACTS).filter(|fact| fact.comparison().is_some());
        let is_in_play = |atom: &Term| task.formula.mentions(atom) || recent().any(|fact| fact.mentions(atom));
        let shares_any = overlap.0 > 0
            || largest.iter().flat_map(|fact| atoms(&fact.number)).all(|atom| task.formula.mentions(&atom));
        let bears = shares_any
            && main_atoms.iter().take(3).all(is_in_play)
            && task.formula.operands(Op::Or).is_none_or(<[Term]>::is_empty);
        match largest.filter(is_welcome).and_then(|fact| applied(task, &fact)) {
            Some(script) => scripts.push((overlap, script)),
            None if is_cited && is_news(task, &conclusion) && (is_own || bears) => {
                forward.push((overlap, reason));
            }
            None => {}
        }
        let fits_well = overlap.0 > LARGE_OVERLAP && !scripts.is_empty();
        if fits_well || scripts.len() >= if is_cited { 8 } else { 4 } {
            break;
        }
    }
    scripts.sort_by_key(|(overlap, _)| *overlap);
    scripts.truncate(if is_cited { 3 } else { 2 });
    scripts
        .into_iter()
        .chain(forward.into_iter().min_by_key(|(overlap, _)| *overlap))
        .map(|(_, script)| script)
        .collect()
}

fn is_news(task: &Task<'_>, conclusion: &Term) -> bool {
    let is_about_chances = comparisons(conclusion).iter().any(|(number, _)| chance_in(number).is_some());
    let is_known = conclusion.under(Op::And).iter().all(|part| task.context.facts().contains(part));
    !(is_known || is_about_chances && task.resources.hints.has_confidence())
}

fn mentions_chance(task: &Task<'_>) -> bool {
    task.resources.hints.has_confidence()
        && comparisons(task.formula).iter().any(|(number, _)| chance_in(number).is_some())
}

fn applied(task: &Task<'_>, fact: &Fact) -> Option<Script> {
    let own = atoms(&task.number);
    let shares_something = atoms(&fact.number).iter().any(|atom| !atom.is_variable() && task.number.mentions(atom))
        || atoms(&fact.number).iter().all(|atom| own.contains(atom));
    let direct = match fact.signs {
        _ if !shares_something => None,
        _ if mentions_chance(task) && chance_in(&fact.number).is_none_or(|chance| !own.contains(&chance)) => None,
        Signs::ZERO => task.rewriting_by(fact),
        _ => task.eliminating_by(fact),
    };
    direct.or_else(|| {
        // Two different events: what is left to show is that one holds wherever the other does.
        let (own, theirs) = (chance_in(&task.number)?, chance_in(&fact.number)?);
        let sorts = |chance: &Term| Vec::from_iter(summed_tables(chance).iter().filter_map(argument_sort));
        let is_same_draw = sorts(&theirs).iter().all(|sort| sorts(&own).contains(sort));
        if !is_same_draw || (task.resources.hints.has_confidence() && !lacks_confidence(task)) {
            return None;
        }
        let scale = ratio(&linear_cofactor(&task.number, &own), &linear_cofactor(&fact.number, &theirs));
        let scale = task.context.simplify(&scale.abs());
        let slack = slack_in(&task.number)
            .zip(slack_in(&fact.number))
            .map_or(Term::number(-1), |(allowed, spent)| allowed - spent);
        task.less(scale, fact.clone())
            .filter(|_| !task.resources.hints.has_confidence() || task.allows_sign(&slack, Signs::NONNEGATIVE))
    })
}
