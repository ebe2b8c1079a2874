//! The lemmas of a plan, each added to the facts as soon as its variables have values and its premises are shown.

use pacproof_kernel::logic::{Binder, Op, Rule, Source, Term};

use super::Task;
use crate::lemma::{Lemma, is_own};
use crate::plans::is_added;
use crate::script::Script;
use crate::terms::{contains, has_op, is_introduced, position};

pub(super) fn next_lemma(task: &Task<'_>) -> Vec<Script> {
    if !task.resources.joins_lemmas {
        return Vec::new();
    }
    let cited = |name: &str| task.resources.sequent(name);
    // Such a premise is another lemma for every value of its variable, which that lemma will be given.
    let is_over_added = |it: &Term| it.range_of(Binder::Forall).is_some() && is_added(it.name());
    let is_inside = contains(task.formula, &is_over_added)
        || task.context.variables().iter().any(is_introduced);
    let is_shown = |it: &Term| task.context.holds(it) || !is_inside && contains(it, &is_over_added);
    let script = |lemma: &&Lemma| {
        let (source, arguments) = (Source::Theorem(lemma.name().into()), values(task, lemma)?);
        let (premises, conclusion) = task.goal.statement(&source, &arguments, &cited).ok()?;
        (premises.iter().all(is_shown) && !task.context.holds(&conclusion))
            .then(|| Rule::Use(source, arguments).into())
    };
    let lemmas = task.resources.cited.iter().rev();
    let mut lemmas = lemmas.filter(|it| is_own(it.name()) && it.proposition().confidence.is_none());
    Vec::from_iter(lemmas.find_map(script))
}

/// Each variable as its witness or its namesake or, if it is drawn, chosen or added, as the latest of its sort.
fn values(task: &Task<'_>, lemma: &Lemma) -> Option<Vec<Term>> {
    let (known, step) = (task.context.variables(), lemma.proposition());
    let mut values: Vec<(Term, Term)> = Vec::new();
    for variable in &lemma.sequent()?.variables {
        let (name, sort) = (variable.name(), variable.sort().substituted(&values));
        let witnesses = task.resources.hints.named_witnesses().iter();
        let given = witnesses
            .filter(|(own, _)| own == name)
            .map(|(_, it)| it.clone());
        let is_late = step
            .drawn
            .iter()
            .chain(&step.chosen)
            .any(|it| it.name() == name);
        let named = known.iter().filter(|it| it.name() == name);
        let named = named.filter(|it| !is_introduced(it)).cloned();
        let found = given.chain(named).find(|it| it.sort() == sort);
        let is_free = is_late || is_added(name);
        let value = found.or_else(|| latest(known, &sort).filter(|_| is_free))?;
        values.push((variable.clone(), value));
    }
    Some(values.into_iter().map(|(_, value)| value).collect())
}

/// The normal form binds the two members of a pair one after the other.
fn latest(variables: &[Term], sort: &Term) -> Option<Term> {
    let Some([first, second]) = sort.operands(Op::Pairs) else {
        let value = |it: &Term| match it.sort() {
            own if has_op(Op::Indices)(&own) && *sort == Term::reals() => Some(position(it)),
            own => (own == *sort).then(|| it.clone()),
        };
        return variables
            .iter()
            .rev()
            .filter(|it| is_introduced(it))
            .find_map(value);
    };
    let second = latest(variables, second)?;
    let others = Vec::from_iter(
        variables
            .iter()
            .filter(|it| !second.mentions(it) || !is_introduced(it))
            .cloned(),
    );
    Some(Term::make(Op::Pair, [latest(&others, first)?, second]))
}
