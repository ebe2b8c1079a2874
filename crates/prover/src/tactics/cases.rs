//! Case splits: on an event, a sign, whether something is 0, or a disjunction among the facts.

use pacproof_interval::Rational;
use pacproof_kernel::logic::{Binder, Kind, Op, Rule, Signs, Term};

use super::Task;
use crate::script::Script;
use crate::terms::{
    atoms, contains, distinct, find, find_closed, has_binder, has_op, is_introduced,
    linear_cofactor, number, powers,
};

/// The formulas whose truth would let a subterm be simplified, the most telling first.
fn questions(task: &Task<'_>, subterms: &[Term]) -> Vec<Term> {
    let context = task.context;
    let is_nonzero = |x: &Term| x.has(Signs::NONZERO);
    let mut ranked: Vec<(u8, Term)> = Vec::new();
    for term in subterms {
        match term.kind() {
            Kind::Op(Op::Indicator, inner) => {
                // What an inequality gains from is better proved, once the other events are assumed.
                let helps = task.is_inequality()
                    && context.shows(&linear_cofactor(&task.number, term), Signs::NONNEGATIVE);
                ranked.push((1 + u8::from(helps), inner[0].clone()));
            }
            Kind::Op(Op::Abs, inner) if context.signs(&inner[0]).or(Signs::ZERO) == Signs::ANY => {
                ranked.push((4, inner[0].has(Signs::NONNEGATIVE)))
            }
            Kind::Bind(Binder::Prod, ..) => ranked.push((5, is_nonzero(term))),
            Kind::Op(Op::Log, inner) => ranked.push((3, is_nonzero(&inner[0]))),
            Kind::Op(Op::Pow, inner) => {
                ranked.extend([(3, is_nonzero(&inner[0])), (5, is_nonzero(&inner[1]))])
            }
            Kind::Op(Op::Apply, _) | Kind::Variable(..)
                if term.sort() == Term::reals() && is_bit(task, term) =>
            {
                ranked.push((6, is_nonzero(term)))
            }
            Kind::Product(factors) => {
                ranked.extend(
                    factors
                        .iter()
                        .filter(|(_, n)| *n <= Rational::ZERO)
                        .map(|(atom, n)| (if n.is_zero() { 1 } else { 3 }, is_nonzero(atom))),
                );
            }
            _ => {}
        }
    }
    let common = Some(context.factored(&task.number).factors)
        .filter(|factors| factors.len() > 1)
        .unwrap_or_default();
    ranked.extend(
        common
            .iter()
            .filter(|(factor, _)| context.signs(factor) != Signs::ANY)
            .map(|(factor, _)| (0, is_nonzero(factor))),
    );
    ranked.sort_by_key(|(rank, question)| (*rank, question.size()));
    let open = distinct(ranked.into_iter().map(|(_, question)| question))
        .into_iter()
        .map(|question| context.simplify(&question));
    open.filter(|question| !question.is(true) && !question.is(false))
        .collect()
}

fn is_bit(task: &Task<'_>, atom: &Term) -> bool {
    task.context.is_integer(atom)
        && task
            .context
            .holds(&atom.has(Signs::NONNEGATIVE).and(&atom.at_most(&number(1))))
}

/// Random instances seldom meet a zero, but what takes both signs is likely to have one.
fn changes_sign(task: &Task<'_>, answer: &Term) -> bool {
    let takes_both = |number: &Term| {
        [Signs::NONNEGATIVE, Signs::NONPOSITIVE]
            .iter()
            .all(|side| task.models.refutes(&number.has(*side)))
    };
    let is_free = |number: &Term| {
        matches!(
            number.kind(),
            Kind::Variable(..) | Kind::Op(Op::Apply, _) | Kind::Bind(Binder::Prod, ..)
        )
    };
    matches!(answer.comparison(), Some((number, Signs::NONZERO)) if is_free(number) || takes_both(number))
}

/// Proves the answer where the instances agree on one, and otherwise goes through both.
fn settle(task: &Task<'_>, question: &Term) -> Vec<Script> {
    if contains(
        question,
        &|part| matches!(part.kind(), Kind::Bind(_, sort, _) if !sort.is_finite_sort()),
    ) && task.number.mentions(question)
    {
        return vec![settle_unguided(task, question).into()];
    }
    let answers = [question.clone(), question.not()]
        .into_iter()
        .filter(|answer| !task.models.refutes(answer) && !changes_sign(task, answer));
    let proofs = answers
        .take(if task.models.is_empty() { 0 } else { 2 })
        .map(|answer| Rule::Have(super::logic::signed(task, &answer)).into());
    proofs
        .chain([Script::from(Rule::Cases(question.clone())).labelled("cases")])
        .collect()
}

/// The instances cannot decide an event about infinitely many values, so the goal says which answer is wanted.
fn settle_unguided(task: &Task<'_>, question: &Term) -> Rule {
    let events = atoms(&task.number)
        .into_iter()
        .filter(|atom| contains(atom, &has_op(Op::Indicator)))
        .count();
    if events > 1 || !task.is_inequality() {
        return Rule::Cases(question.clone());
    }
    let helps = task.context.shows(
        &linear_cofactor(&task.number, &question.indicator()),
        Signs::POSITIVE,
    );
    Rule::Have(if helps {
        question.clone()
    } else {
        question.not()
    })
}

/// Once no sum is left to be taken apart, a split costs little and is nearly always needed.
pub(super) fn scalar(task: &Task<'_>) -> Vec<Script> {
    scalar_question(task).map_or(Vec::new(), |question| settle(task, &question))
}

fn scalar_question(task: &Task<'_>) -> Option<Term> {
    if task.signs == Signs::NONE {
        return None;
    }
    let is_inner = |atom: &Term| {
        task.context
            .variables()
            .last()
            .is_some_and(|last| last.sort().is_finite_sort() && !atom.mentions(last))
    };
    let has_sums = atoms(&task.number)
        .iter()
        .any(|atom| atom.range_of(Binder::Sum).is_some() && !is_inner(atom));
    let subterms = if has_sums {
        atoms(&task.number)
            .into_iter()
            .filter(has_op(Op::Indicator))
            .collect()
    } else {
        find(&task.number, &|_| true)
    };
    questions(task, &subterms).into_iter().next()
}

/// Sets apart the one value of a parameter at which a term of the goal is infinite, undefined or absent.
pub(super) fn parameters(task: &Task<'_>) -> Vec<Script> {
    let is_parameter = |number: &Term| matches!(&atoms(number)[..], [only] if only.is_variable() && !is_introduced(only));
    let tested = |part: &Term| match part.kind() {
        Kind::Op(Op::Sign(Signs::ZERO | Signs::NONZERO), inner) => vec![inner[0].clone()],
        Kind::Product(factors) => factors
            .iter()
            .filter(|(_, n)| n.is_zero())
            .map(|(atom, _)| atom.clone())
            .collect(),
        _ => Vec::new(),
    };
    let is_logical = task.signs == Signs::NONE && contains(task.formula, &has_binder(Binder::Sum));
    let parts = if is_logical {
        find_closed(task.formula, &|part| tested(part).iter().any(is_parameter))
    } else {
        Vec::new()
    };
    let question = parts
        .iter()
        .flat_map(tested)
        .find(is_parameter)
        .map(|number| number.has(Signs::NONZERO));
    Vec::from_iter(question.map(|question| Script::from(Rule::Cases(question)).labelled("cases")))
}

pub(super) fn any(task: &Task<'_>) -> Vec<Script> {
    if task.is_disjunction() {
        return Vec::new();
    }
    let mut scripts = clauses(task);
    if task.signs != Signs::NONE && scalar_question(task).is_none() {
        let of_subterms = questions(task, &find_closed(&task.number, &|_| true));
        let all = distinct(
            [
                of_subterms,
                ends_of_inner_sums(task),
                signs_of_cofactors(task),
            ]
            .concat(),
        );
        scripts.extend(
            all.iter()
                .take(3)
                .flat_map(|question| settle(task, question)),
        );
    }
    scripts
}

/// Whether a sum that stands inside a function is 0 or, beside a `kl`, 1.
fn ends_of_inner_sums(task: &Task<'_>) -> Vec<Term> {
    let outer = atoms(&task.number);
    let inner = find_closed(&task.number, &|part| {
        has_binder(Binder::Sum)(part) && !outer.contains(part)
    });
    let has_kl = contains(&task.number, &has_op(Op::Kl));
    let may_vanish = |number: &Term| task.context.signs(number) == Signs::NONNEGATIVE;
    let zeros = inner
        .iter()
        .filter(|sum| may_vanish(sum))
        .map(|sum| sum.has(Signs::NONZERO));
    let ones = inner
        .iter()
        .filter(|sum| has_kl && may_vanish(&(number(1) - *sum)))
        .map(|sum| sum.same(&number(1)));
    zeros.chain(ones).collect()
}

/// Dividing by what multiplies an atom needs its sign.
fn signs_of_cofactors(task: &Task<'_>) -> Vec<Term> {
    let compound = powers(&task.number)
        .into_iter()
        .filter(|(atom, n)| n.is_one() && !atom.is_variable());
    let factors = compound.take(3).flat_map(|(atom, _)| {
        task.context
            .factored(&linear_cofactor(&task.number, &atom))
            .factors
    });
    let question = |(factor, _): (Term, _)| match task.context.signs(&factor) {
        Signs::POSITIVE | Signs::NEGATIVE => None,
        Signs::NONNEGATIVE | Signs::NONPOSITIVE => Some(factor.has(Signs::NONZERO)),
        _ => Some(factor.has(Signs::POSITIVE)),
    };
    factors.filter_map(question).collect()
}

/// Splits on the newest disjunctions that bear on the goal.
fn clauses(task: &Task<'_>) -> Vec<Script> {
    let own = find(task.formula, &|term| {
        !matches!(term.kind(), Kind::Linear(_) | Kind::Product(_)) && term.sort() == Term::reals()
    });
    let bears = |clause: &&Term| {
        task.formula.is(false)
            || task.signs == Signs::NONE
            || own.iter().any(|atom| clause.mentions(atom))
    };
    let split = |clause: &Term| {
        let parts = clause.under(Op::Or);
        let unlikely = parts.iter().find(|part| task.models.confirms(&part.not()));
        match unlikely {
            Some(part) => settle(task, part),
            None => Vec::from_iter(
                parts
                    .iter()
                    .min_by_key(|part| part.size())
                    .map(|part| Rule::Cases(part.clone()).into()),
            ),
        }
    };
    task.context
        .clauses()
        .iter()
        .rev()
        .filter(bears)
        .take(2)
        .flat_map(split)
        .collect()
}
