//! The moves that the search may try, in the order in which it tries them.

pub(crate) mod bounds;
mod calculus;
mod cases;
mod convexity;
mod facts;
mod lemmas;
mod linear;
mod logic;
mod monotone;
mod samples;
mod series;
mod sums;
mod suprema;
mod tangents;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use pacproof_kernel::logic::{Context, Goal, Rule, Sequent, Signs, Term, Weighted};

use crate::hints::Hints;
use crate::lemma::Lemma;
use crate::models::Models;
use crate::script::{Fact, Script};
use crate::terms::{atoms, cofactor, linear_cofactor, powers, ratio, root};

/// What a move takes from the depth of the search.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cost {
    /// Nothing is lost by it, so if it applies, no later move is tried.
    Forced,
    Free,
    Depth(u8),
}

impl Cost {
    pub(crate) fn depth(self) -> u8 {
        if let Cost::Depth(depth) = self { depth } else { 0 }
    }
}

pub(crate) struct Tactic {
    pub name: &'static str,
    pub cost: Cost,
    pub propose: fn(&Task<'_>) -> Vec<Script>,
}

macro_rules! tactic {
    ($cost:expr, $propose:path) => {
        Tactic { name: stringify!($propose), cost: $cost, propose: $propose }
    };
}

pub(crate) const TACTICS: [Tactic; 35] = {
    use Cost::{Depth, Forced, Free};
    [
        tactic!(Forced, logic::use_universal),
        tactic!(Forced, cases::parameters),
        tactic!(Free, logic::choose_main_part),
        tactic!(Depth(1), lemmas::cited),
        tactic!(Forced, logic::take_apart),
        tactic!(Free, linear::close),
        tactic!(Forced, logic::obtain),
        tactic!(Forced, sums::vanishing_terms),
        tactic!(Free, logic::witnesses),
        tactic!(Free, logic::settle_sign),
        tactic!(Free, samples::evaluate),
        tactic!(Free, cases::scalar),
        tactic!(Free, convexity::by_chords),
        tactic!(Free, monotone::strip),
        tactic!(Depth(1), logic::choose_other_part),
        tactic!(Depth(1), facts::eliminate),
        tactic!(Depth(1), sums::termwise),
        tactic!(Depth(1), monotone::equal_parts),
        tactic!(Depth(1), monotone::isolate),
        tactic!(Depth(1), suprema::bound),
        tactic!(Depth(1), tangents::tangent),
        tactic!(Depth(1), tangents::complete_square),
        tactic!(Depth(1), convexity::jensen),
        tactic!(Depth(1), series::rearrange),
        tactic!(Depth(1), samples::union_bound),
        tactic!(Depth(1), lemmas::uncited),
        tactic!(Depth(1), logic::unfold),
        tactic!(Depth(1), logic::both_directions),
        tactic!(Depth(1), cases::any),
        tactic!(Depth(2), monotone::pair_off),
        tactic!(Depth(2), bounds::extreme_values),
        tactic!(Depth(2), calculus::from_a_base_point),
        tactic!(Depth(2), logic::by_contradiction),
        tactic!(Depth(3), lemmas::uncited_after_jensen),
        tactic!(Depth(4), sums::almost_surely),
    ]
};

/// What a whole search can draw on.
pub(crate) struct Resources<'a> {
    /// The results that the step names, and those of its own claim.
    pub cited: Vec<&'a Lemma>,
    pub others: Vec<&'a Lemma>,
    pub hints: Hints<'a>,
    /// The cited results that were found to bear on some goal.
    pub applicable: RefCell<BTreeSet<String>>,
}

impl Resources<'_> {
    pub(crate) fn lemma(&self, name: &str) -> Option<&Lemma> {
        self.cited.iter().chain(&self.others).copied().find(|lemma| lemma.name() == name)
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
    pub models: &'a Models,
    pub resources: &'a Resources<'a>,
    unmet: &'a RefCell<Vec<Term>>,
}

impl<'a> Task<'a> {
    pub(crate) fn new(
        goal: &'a Goal,
        models: &'a Models,
        resources: &'a Resources<'a>,
        unmet: &'a RefCell<Vec<Term>>,
    ) -> Self {
        let (number, signs) = goal.comparison().unwrap_or((Term::number(0), Signs::NONE));
        Task { goal, context: goal.context(), formula: goal.formula(), number, signs, models, resources, unmet }
    }

    fn is_inequality(&self) -> bool {
        matches!(self.signs, Signs::NONNEGATIVE | Signs::POSITIVE) && !self.number.is_zero()
    }

    fn is_equation(&self) -> bool {
        self.signs == Signs::ZERO
    }

    /// Whether no instance speaks against a formula. Those that speak against the goal itself are not to be believed.
    pub(crate) fn allows(&self, formula: &Term) -> bool {
        !formula.is(false) && (!self.models.refutes(formula) || self.models.refutes(self.formula))
    }

    fn allows_sign(&self, number: &Term, signs: Signs) -> bool {
        self.allows(&number.has(signs))
    }

    /// Takes a multiple of a fact from the goal, if what remains may be true.
    fn less(&self, multiplier: Term, fact: Fact) -> Option<Script> {
        if fact.signs != Signs::ZERO && !(self.is_inequality() && self.allows_sign(&multiplier, Signs::NONNEGATIVE)) {
            return None;
        }
        let rest = &self.number - &multiplier * &fact.number;
        if rest.size() > 3 * self.number.size() + 40 {
            return None;
        }
        let gives_strictness = fact.signs == Signs::POSITIVE
            && self.signs == Signs::POSITIVE
            && self.allows_sign(&multiplier, Signs::POSITIVE);
        let (fact, wanted) = if gives_strictness { (fact, Signs::NONNEGATIVE) } else { (fact.weakened(), self.signs) };
        self.allows_sign(&rest, wanted).then(|| Script::combine([(multiplier, fact)]))
    }

    /// Takes from the goal the multiple of a fact that removes this power of an atom.
    fn eliminating(&self, power: &Weighted, fact: &Fact) -> Option<Script> {
        let (own, theirs) = (cofactor(&self.number, power), cofactor(&fact.number, power));
        if own.is_zero() || theirs.is_zero() {
            return None;
        }
        self.less(self.context.simplify(&ratio(&own, &theirs)), fact.clone())
    }

    /// Uses an equation to remove the largest of its atoms that the goal has, wherever that stands.
    fn rewriting_by(&self, equation: &Fact) -> Option<Script> {
        let mut present =
            atoms(&equation.number).into_iter().filter(|atom| self.number.mentions(atom) && !atom.is_variable());
        present.find_map(|atom| match (root(&equation.number, &atom), &equation.reason) {
            (Some(value), Some(reason))
                if self.context.shows(&linear_cofactor(&equation.number, &atom), Signs::NONZERO) =>
            {
                Some(Script::from(Rule::Rewrite(atom, value)).first(reason.clone()))
            }
            _ => self.eliminating(&(atom, 1.into()), equation),
        })
    }

    /// The first way to remove one of the larger atoms that the goal shares with a fact.
    fn eliminating_by(&self, fact: &Fact) -> Option<Script> {
        let own = powers(&self.number);
        powers(&fact.number)
            .iter()
            .filter(|power| own.contains(power))
            .take(3)
            .find_map(|power| self.eliminating(power, fact))
    }
}
