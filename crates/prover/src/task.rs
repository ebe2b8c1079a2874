//! What a tactic is given: a goal, its instances and the results at hand, with ways to take a fact from the goal.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use pacproof_kernel::logic::{Context, Goal, Op, Rule, Sequent, Signs, Term, Weighted};
use pacproof_memo::Memo;

use crate::hints::Hints;
use crate::lemma::Lemma;
use crate::models::Models;
use crate::relevance::Standing;
use crate::script::{Fact, Script};
use crate::terms::{atoms, cofactor, linear_cofactor, powers, ratio, root};

/// What a whole search can draw on.
pub(crate) struct Resources<'a> {
    /// The results that the step names, and those of its own claim.
    pub cited: Vec<&'a Lemma>,
    pub others: Vec<(&'a Lemma, Standing)>,
    pub hints: Hints<'a>,
    /// Whether the step's own results are the lemmas of a plan, which lead to it in their order.
    pub joins_lemmas: bool,
    /// The cited results that were found to bear on some goal.
    pub applicable: RefCell<BTreeSet<String>>,
    /// The search gives up once this is cancelled.
    pub memo: Option<&'a Memo>,
}

impl<'a> Resources<'a> {
    pub(crate) fn new(
        cited: Vec<&'a Lemma>,
        others: Vec<(&'a Lemma, Standing)>,
        hints: Hints<'a>,
    ) -> Self {
        Resources {
            cited,
            others,
            hints,
            joins_lemmas: false,
            applicable: RefCell::default(),
            memo: None,
        }
    }

    pub(crate) fn lemma(&self, name: &str) -> Option<&Lemma> {
        self.cited
            .iter()
            .chain(self.others.iter().map(|(lemma, _)| lemma))
            .copied()
            .find(|lemma| lemma.name() == name)
    }

    pub(crate) fn sequent(&self, name: &str) -> Option<Arc<Sequent>> {
        self.lemma(name)?.sequent()
    }
}

/// One goal, as a tactic sees it.
pub(crate) struct Task<'a> {
    pub goal: &'a Goal,
    pub context: &'a Context,
    pub formula: &'a Term,
    /// The goal is that this number has these signs; they are `NONE` if it is no comparison.
    pub number: Term,
    pub signs: Signs,
    /// Whether the goal is the step itself.
    pub is_root: bool,
    /// Whether it is that, or what the preliminaries leave of it.
    pub is_start: bool,
    pub models: &'a Models,
    pub resources: &'a Resources<'a>,
    /// Side conditions that fail at some instance, of moves that otherwise fit.
    pub unmet: &'a RefCell<Vec<Term>>,
}

impl<'a> Task<'a> {
    pub(crate) fn new(
        goal: &'a Goal,
        models: &'a Models,
        resources: &'a Resources<'a>,
        unmet: &'a RefCell<Vec<Term>>,
    ) -> Self {
        let (number, signs) = goal.comparison().unwrap_or((Term::number(0), Signs::NONE));
        Task {
            goal,
            context: goal.context(),
            formula: goal.formula(),
            number,
            signs,
            is_root: false,
            is_start: false,
            models,
            resources,
            unmet,
        }
    }

    pub(crate) fn is_inequality(&self) -> bool {
        matches!(self.signs, Signs::NONNEGATIVE | Signs::POSITIVE) && !self.number.is_zero()
    }

    pub(crate) fn is_equation(&self) -> bool {
        self.signs == Signs::ZERO
    }

    pub(crate) fn is_disjunction(&self) -> bool {
        self.formula
            .operands(Op::Or)
            .is_some_and(|parts| !parts.is_empty())
    }

    /// Whether no instance speaks against a formula. Those that speak against the goal itself are not to be believed.
    pub(crate) fn allows(&self, formula: &Term) -> bool {
        !formula.is(false) && (!self.models.refutes(formula) || self.models.refutes(self.formula))
    }

    pub(crate) fn allows_sign(&self, number: &Term, signs: Signs) -> bool {
        self.allows(&number.has(signs))
    }

    /// Takes a multiple of a fact from the goal, if what remains may be true.
    pub(crate) fn less(&self, multiplier: Term, fact: Fact) -> Option<Script> {
        if fact.signs != Signs::ZERO
            && !(self.is_inequality() && self.allows_sign(&multiplier, Signs::NONNEGATIVE))
        {
            return None;
        }
        let rest = &self.number - &multiplier * &fact.number;
        if rest.size() > 3 * self.number.size() + 40 {
            return None;
        }
        let gives_strictness = fact.signs == Signs::POSITIVE
            && self.signs == Signs::POSITIVE
            && self.allows_sign(&multiplier, Signs::POSITIVE);
        let (fact, wanted) = if gives_strictness {
            (fact, Signs::NONNEGATIVE)
        } else {
            (fact.weakened(), self.signs)
        };
        self.allows_sign(&rest, wanted)
            .then(|| Script::combine([(multiplier, fact)]))
    }

    /// Takes from the goal the multiple of a fact that removes this power of an atom.
    pub(crate) fn eliminating(&self, power: &Weighted, fact: &Fact) -> Option<Script> {
        let (own, theirs) = (cofactor(&self.number, power), cofactor(&fact.number, power));
        if own.is_zero() || theirs.is_zero() {
            return None;
        }
        self.less(self.context.simplify(&ratio(&own, &theirs)), fact.clone())
    }

    /// Uses an equation to remove the largest of its atoms that the goal has, wherever that stands.
    pub(crate) fn rewriting_by(&self, equation: &Fact) -> Option<Script> {
        let mut present = atoms(&equation.number)
            .into_iter()
            .filter(|atom| self.number.mentions(atom) && !atom.is_variable());
        present.find_map(
            |atom| match (root(&equation.number, &atom), &equation.reason) {
                (Some(value), Some(reason))
                    if self
                        .context
                        .shows(&linear_cofactor(&equation.number, &atom), Signs::NONZERO) =>
                {
                    Some(Script::from(Rule::Rewrite(atom, value)).first(reason.clone()))
                }
                _ => self.eliminating(&(atom, 1.into()), equation),
            },
        )
    }

    /// The first way to remove one of the larger atoms that the goal shares with a fact.
    pub(crate) fn eliminating_by(&self, fact: &Fact) -> Option<Script> {
        let own = powers(&self.number);
        powers(&fact.number)
            .iter()
            .filter(|power| own.contains(power))
            .take(3)
            .find_map(|power| self.eliminating(power, fact))
    }
}
