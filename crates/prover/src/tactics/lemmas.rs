//! Instances of earlier claims, library results and universal facts.

use std::cmp::Reverse;

use pacproof_kernel::logic::{Binder, Kind, Op, Rule, Sequent, Signs, Source, Term};

use super::{Task, linear};
use crate::chances::{chance_in, drawn_in, lacks_confidence, mentions_chance, slack_in};
use crate::display::written;
use crate::instances::Instances;
use crate::lemma::{Lemma, is_own, pattern_of_fact};
use crate::limits::{LARGE_OVERLAP, MAX_SEEDS, MAX_UNCITED_USES, RECENT_FACTS};
use crate::relevance::Standing;
use crate::script::{Fact, Script};
use crate::task::Resources;
use crate::terms::{
    atoms, comparisons, contains, find, find_closed, has_infinite_binder, has_op, linear_cofactor,
    number, ratio,
};

pub(super) fn cited(task: &Task<'_>) -> Vec<Script> {
    let of_lemma = |lemma: &&Lemma| {
        let Uses { scripts, .. } = uses_of_lemma(
            task,
            lemma,
            if is_own(lemma.name()) {
                Standing::Own
            } else {
                Standing::Cited
            },
            task.resources.hints.named_witnesses(),
        );
        task.resources
            .applicable
            .borrow_mut()
            .extend((!scripts.is_empty()).then(|| lemma.name().to_owned()));
        scripts
    };
    task.resources.cited.iter().flat_map(of_lemma).collect()
}

/// Whether the author's own reason goes first. Where that is Jensen, a library result that also fits would be the poorer
/// explanation, though only the library knows the convexity of `kl`. And instances cannot tell which result about a
/// chance is the right one.
fn awaits_reason(task: &Task<'_>) -> bool {
    let is_jensen =
        task.resources.hints.names("jensen") && !contains(task.formula, &has_op(Op::Kl));
    is_jensen || (!task.resources.applicable.borrow().is_empty() && lacks_confidence(task))
}

/// The results that resemble the step as written.
pub(super) fn resembling(task: &Task<'_>) -> Vec<Script> {
    if task.signs == Signs::NONE || task.formula.is(false) || awaits_reason(task) {
        return Vec::new();
    }
    let Resources {
        cited,
        others,
        hints,
        ..
    } = task.resources;
    let results = cited.iter().chain(others.iter().map(|(lemma, _)| lemma));
    let uses = |lemma: &&Lemma| {
        let is_named = || cited.iter().any(|it| it.name() == lemma.name());
        let is_apt = !is_own(lemma.name())
            && (!lemma.is_stepping_stone() || is_named())
            && lemma.may_bear_on(task.formula);
        let seeds = if is_apt {
            hints.seeds(lemma)
        } else {
            [].into()
        };
        let values = seeds
            .iter()
            .flat_map(|it| it.at(task.context, task.formula));
        Vec::from_iter(values.map(|it| uses_of_lemma(task, lemma, Standing::Resembling, &it)))
    };
    until_settled(results.flat_map(uses), MAX_SEEDS)
}

pub(super) fn uncited(task: &Task<'_>) -> Vec<Script> {
    if awaits_reason(task) {
        Vec::new()
    } else {
        all_uncited(task)
    }
}

pub(super) fn uncited_at_last(task: &Task<'_>) -> Vec<Script> {
    if awaits_reason(task) {
        all_uncited(task)
    } else {
        Vec::new()
    }
}

fn all_uncited(task: &Task<'_>) -> Vec<Script> {
    let compares_events = task.resources.hints.has_confidence()
        && contains(task.formula, &has_op(Op::Indicator))
        && !lacks_confidence(task);
    let is_undecidable = has_infinite_binder(Binder::Forall);
    if task.signs == Signs::NONE
        || task.formula.is(false)
        || (compares_events && contains(task.formula, &is_undecidable))
    {
        return Vec::new();
    }
    let facts = task
        .context
        .facts()
        .iter()
        .rev()
        .filter(|fact| is_undecidable(fact))
        .take(4);
    let mut scripts: Vec<Script> = facts
        .flat_map(|fact| {
            uses(
                task,
                &pattern_of_fact(fact),
                &Source::Fact(fact.clone()),
                Standing::Cited,
                false,
                task.resources.hints.named_witnesses(),
            )
            .scripts
        })
        .collect();
    let others = task
        .resources
        .others
        .iter()
        .filter(|(lemma, standing)| match standing {
            Standing::Remote => false,
            Standing::Library if lemma.congruence().is_some() => false,
            _ => lemma.may_bear_on(task.formula),
        });
    let all = others.map(|(lemma, standing)| uses_of_lemma(task, lemma, *standing, &[]));
    scripts.extend(until_settled(all, MAX_UNCITED_USES));
    scripts
}

/// The ways to use one result.
#[derive(Default)]
struct Uses {
    scripts: Vec<Script>,
    /// Whether its conclusion is the goal.
    settles: bool,
}

/// The first few scripts. Matching is dear, so no result is looked at after one that settles the goal.
fn until_settled(all: impl Iterator<Item = Uses>, most: usize) -> Vec<Script> {
    let mut scripts = Vec::new();
    for uses in all {
        scripts.extend(uses.scripts);
        if uses.settles || scripts.len() >= most {
            break;
        }
    }
    scripts.truncate(most);
    scripts
}

fn uses_of_lemma(
    task: &Task<'_>,
    lemma: &Lemma,
    standing: Standing,
    values: &[(String, Term)],
) -> Uses {
    if lemma.proposition().confidence.is_some() && chance_in(&task.number).is_none() {
        return Uses::default();
    }
    let is_ready = task.formula.range_of(Binder::Forall).is_none()
        && (task.signs != Signs::NONE || !mentions_chance(task));
    let pattern = is_ready.then(|| lemma.pattern()).flatten();
    pattern.map_or(Uses::default(), |pattern| {
        uses(
            task,
            pattern,
            &lemma.source(),
            standing,
            lemma.proposition().confidence.is_some(),
            values,
        )
    })
}

/// How one instance of a result serves a goal.
enum Use {
    /// Its conclusion is the goal.
    Settles(Script),
    /// A multiple of its conclusion is taken from the goal. The number is the size of the largest term that they share.
    Reduces(u32, Script),
    /// It only adds a fact.
    Informs(u32, Script),
}

/// The best few uses of a result's instances.
fn uses(
    task: &Task<'_>,
    pattern: &Sequent,
    source: &Source,
    standing: Standing,
    has_confidence: bool,
    values: &[(String, Term)],
) -> Uses {
    let (most_tried, most_kept) = if standing.is_cited() { (8, 3) } else { (4, 2) };
    let (mut reducing, mut informing) = (Vec::new(), Vec::new());
    for arguments in Instances::of(task, pattern, standing, has_confidence, values) {
        match use_of(task, source, arguments, standing) {
            Some(Use::Settles(script)) => {
                return Uses {
                    scripts: vec![script],
                    settles: true,
                };
            }
            Some(Use::Reduces(overlap, script)) => reducing.push((Reverse(overlap), script)),
            Some(Use::Informs(overlap, script)) => informing.push((Reverse(overlap), script)),
            None => {}
        }
        if reducing.len() >= most_tried
            || reducing
                .iter()
                .any(|(overlap, _)| overlap.0 > LARGE_OVERLAP)
        {
            break;
        }
    }
    reducing.sort_by_key(|(overlap, _)| *overlap);
    let best_informing = informing.into_iter().min_by_key(|(overlap, _)| *overlap);
    let best = reducing.into_iter().take(most_kept).chain(best_informing);
    Uses {
        scripts: best.map(|(_, script)| script).collect(),
        settles: false,
    }
}

fn use_of(
    task: &Task<'_>,
    source: &Source,
    arguments: Vec<Term>,
    standing: Standing,
) -> Option<Use> {
    let is_cited = standing.is_cited();
    let (premises, conclusion) = task
        .goal
        .statement(source, &arguments, &|name| task.resources.sequent(name))
        .ok()?;
    let conclusion = task.context.simplify(&conclusion);
    let reason = Script::from(Rule::Use(source.clone(), arguments));
    log::trace!("INSTANCE {}", written(&conclusion));
    let settles = conclusion.under(Op::And).contains(task.formula);
    let is_doubtful = |premise: &Term| match is_cited || settles && standing == Standing::Resembling
    {
        true => is_undecided(task, premise),
        // Without instances to rule out a wrong guess, only what is all but shown is worth a search.
        false => task.models.is_empty() && !linear::shows_everywhere(task, premise),
    };
    if let Some(unmet) = premises
        .iter()
        .find(|it| !task.allows(it) || is_doubtful(it))
    {
        log::trace!("UNMET {}", written(unmet));
        let fits = is_cited
            && comparisons(&conclusion)
                .iter()
                .any(|(number, _)| *number == task.number);
        return fits.then(|| where_met(task, unmet, reason)).flatten();
    }
    if settles {
        return Some(Use::Settles(reason));
    }
    let facts = comparisons(&conclusion)
        .into_iter()
        .map(|(number, signs)| Fact::new(number, signs).by(reason.clone()));
    let main = facts
        .filter(|fact| task.allows_sign(&fact.number, fact.signs))
        .max_by_key(|fact| fact.number.size());
    let shared = find_closed(&conclusion, &|part| {
        part.size() > 3 && task.formula.mentions(part)
    });
    let overlap = shared.iter().map(Term::size).max().unwrap_or(0);
    if let Some(script) = main
        .as_ref()
        .filter(|fact| match standing {
            Standing::Resembling => shares_a_main_part(task, fact),
            _ => is_cited || is_frugal(task, fact),
        })
        .and_then(|fact| applied(task, fact))
    {
        return Some(Use::Reduces(overlap, script));
    }
    let number = main.map_or(number(0), |fact| fact.number);
    let informs = is_cited
        && is_news(task, &conclusion)
        && (standing == Standing::Own || bears_on(task, &number, overlap));
    informs.then_some(Use::Informs(overlap, reason))
}

/// Whether it compares a supremum, of which neither the instances nor the context can tell.
fn is_undecided(task: &Task<'_>, premise: &Term) -> bool {
    premise.comparison().is_some()
        && contains(premise, &has_infinite_binder(Binder::Sup))
        && !task.context.holds(premise)
}

/// A result that fits but for one premise may still cover the main case.
fn where_met(task: &Task<'_>, premise: &Term, reason: Script) -> Option<Use> {
    let premise = task.context.simplify(premise);
    task.unmet.borrow_mut().push(premise.clone());
    let is_a_case = premise.comparison().is_some() && !task.models.confirms(&premise.not());
    is_a_case.then(|| {
        Use::Informs(
            u32::MAX,
            Script::from(Rule::Cases(premise))
                .labelled("cases")
                .first(reason),
        )
    })
}

fn shares_a_main_part(task: &Task<'_>, fact: &Fact) -> bool {
    let binders = find(&fact.number, &|it| matches!(it.kind(), Kind::Bind(..)));
    let largest = binders.iter().map(Term::size).max().unwrap_or(0);
    let is_main = |it: &&Term| 3 * it.size() > largest;
    binders
        .iter()
        .filter(is_main)
        .any(|it| task.number.mentions(it))
        || chance_in(&fact.number).is_some() && chance_in(&task.number).is_some()
}

/// A result that nobody asked for must not bring in more than it takes away.
fn is_frugal(task: &Task<'_>, fact: &Fact) -> bool {
    let is_telling = |part: &Term| {
        matches!(
            part.kind(),
            Kind::Bind(..) | Kind::Op(Op::Kl | Op::Binom | Op::Pow, _)
        )
    };
    let (shared, new): (Vec<_>, Vec<_>) = find(&fact.number, &is_telling)
        .into_iter()
        .partition(|part| task.number.mentions(part));
    let largest = |parts: &[Term]| parts.iter().map(Term::size).max();
    largest(&new) <= largest(&shared)
        || (chance_in(&fact.number).is_some() && chance_in(&task.number).is_some())
}

/// Whether a fact about a number shares something with the goal, and its main parts are in the goal or in recent facts.
fn bears_on(task: &Task<'_>, number: &Term, overlap: u32) -> bool {
    let mut main_parts = find(number, &|part| {
        matches!(
            part.kind(),
            Kind::Bind(..) | Kind::Op(Op::Kl | Op::Apply, _)
        )
    });
    main_parts.sort_by_key(|part| Reverse(part.size()));
    let recent = || {
        task.context
            .facts()
            .iter()
            .rev()
            .take(RECENT_FACTS)
            .filter(|fact| fact.comparison().is_some())
    };
    let is_in_play =
        |part: &Term| task.formula.mentions(part) || recent().any(|fact| fact.mentions(part));
    let shares_any = overlap > 0 || atoms(number).iter().all(|atom| task.formula.mentions(atom));
    shares_any && main_parts.iter().take(3).all(is_in_play) && !task.is_disjunction()
}

fn is_news(task: &Task<'_>, conclusion: &Term) -> bool {
    let is_about_chances = comparisons(conclusion)
        .iter()
        .any(|(number, _)| chance_in(number).is_some());
    let is_known = conclusion
        .under(Op::And)
        .iter()
        .all(|part| task.context.facts().contains(part));
    !(is_known || is_about_chances && task.resources.hints.has_confidence())
}

fn applied(task: &Task<'_>, fact: &Fact) -> Option<Script> {
    let own = atoms(&task.number);
    let shares_something = atoms(&fact.number)
        .iter()
        .any(|atom| !atom.is_variable() && task.number.mentions(atom))
        || atoms(&fact.number).iter().all(|atom| own.contains(atom));
    let direct = match fact.signs {
        _ if !shares_something => None,
        _ if mentions_chance(task)
            && chance_in(&fact.number).is_none_or(|chance| !own.contains(&chance)) =>
        {
            None
        }
        Signs::ZERO => task.rewriting_by(fact),
        _ => task.eliminating_by(fact),
    };
    direct.or_else(|| {
        // Two different events: what is left to show is that one holds wherever the other does.
        let (own, theirs) = (chance_in(&task.number)?, chance_in(&fact.number)?);
        let is_same_draw = drawn_in(&theirs)
            .iter()
            .all(|sort| drawn_in(&own).contains(sort));
        if !is_same_draw || (task.resources.hints.has_confidence() && !lacks_confidence(task)) {
            return None;
        }
        let scale = ratio(
            &linear_cofactor(&task.number, &own),
            &linear_cofactor(&fact.number, &theirs),
        );
        let scale = task.context.simplify(&scale.abs());
        let slack = slack_in(&task.number)
            .zip(slack_in(&fact.number))
            .map_or(Term::number(-1), |(allowed, spent)| allowed - spent);
        task.less(scale, fact.clone()).filter(|_| {
            !task.resources.hints.has_confidence() || task.allows_sign(&slack, Signs::NONNEGATIVE)
        })
    })
}
