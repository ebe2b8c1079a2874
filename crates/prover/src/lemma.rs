//! A result that a proof may cite, prepared for matching.

use std::sync::{Arc, OnceLock};

use pacproof_formula::Proposition;
use pacproof_formula::term::{self as source, TermKind};
use pacproof_kernel::Theorem;
use pacproof_kernel::logic::{Binder, Kind, Meaning, Op, Sequent, Term};

use crate::hints::subterms;
use crate::terms::{contains, distinct, has_binder, has_op};

/// The variables of a pattern are numbered from here, apart from those of any goal.
const FIRST_UNKNOWN: u32 = 1 << 20;

pub(crate) struct Lemma {
    name: String,
    proposition: Proposition,
    /// A library result has none until its stored proof is replayed.
    pub theorem: Option<Theorem>,
    sequent: OnceLock<Option<Arc<Sequent>>>,
    pattern: OnceLock<Option<Sequent>>,
    subjects: OnceLock<Vec<Subject>>,
}

#[derive(PartialEq)]
enum Subject {
    Op(Op),
    Binder(Binder),
}

pub(crate) fn is_unknown(term: &Term) -> bool {
    matches!(term.kind(), Kind::Variable(id, _) if (FIRST_UNKNOWN..2 * FIRST_UNKNOWN).contains(id))
}

fn unknown(index: usize, name: &str, sort: Term) -> Term {
    Term::variable(FIRST_UNKNOWN + index as u32, name, sort)
}

/// A universal formula as a pattern.
pub(crate) fn pattern_of_fact(fact: &Term) -> Sequent {
    let mut pattern = Sequent { variables: Vec::new(), premises: Vec::new(), conclusion: fact.clone() };
    while let Some(sort) = pattern.conclusion.range_of(Binder::Forall) {
        let variable = unknown(pattern.variables.len(), pattern.conclusion.name(), sort.clone());
        pattern.conclusion = pattern.conclusion.instance(&variable);
        pattern.variables.push(variable);
    }
    pattern
}

impl Lemma {
    pub(crate) fn stated(name: &str, proposition: &Proposition) -> Lemma {
        let (sequent, pattern, subjects) = Default::default();
        Lemma { name: name.to_owned(), proposition: proposition.clone(), theorem: None, sequent, pattern, subjects }
    }

    pub(crate) fn proved(name: &str, theorem: &Theorem) -> Lemma {
        Lemma { theorem: Some(theorem.clone()), ..Lemma::stated(name, theorem.proposition()) }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn proposition(&self) -> &Proposition {
        &self.proposition
    }

    /// Whether a goal has each rare kind of term that this result is about. It costs much less than matching does.
    pub(crate) fn may_bear_on(&self, goal: &Term) -> bool {
        let subjects = self.subjects.get_or_init(|| {
            let of = |term: &source::Term| match term.kind() {
                TermKind::Apply(source::Op::BinaryDivergence, _) => Some(Subject::Op(Op::Kl)),
                TermKind::Apply(source::Op::Binom | source::Op::Binomial, _) => Some(Subject::Op(Op::Binom)),
                TermKind::Apply(source::Op::Iid, _) => Some(Subject::Binder(Binder::Prod)),
                TermKind::Apply(source::Op::Conjugate, _)
                | TermKind::Bind(source::Binder::Sup | source::Binder::Inf, ..) => Some(Subject::Binder(Binder::Sup)),
                TermKind::Apply(source::Op::Divergence, _) => Some(Subject::Op(Op::Log)),
                TermKind::Apply(source::Op::Indicator, _) => Some(Subject::Op(Op::Indicator)),
                TermKind::Bind(source::Binder::Expectation | source::Binder::Sum, ..) => {
                    Some(Subject::Binder(Binder::Sum))
                }
                _ => None,
            };
            distinct(subterms(&self.proposition.conclusion).iter().filter_map(of))
        });
        let is_zero_test =
            |part: &Term| matches!(part.kind(), Kind::Product(factors) if factors.iter().any(|(_, n)| n.is_zero()));
        let has = |subject: &Subject| match *subject {
            Subject::Op(op) => contains(goal, &|part| has_op(op)(part) || (op == Op::Indicator && is_zero_test(part))),
            Subject::Binder(binder) => contains(goal, &has_binder(binder)),
        };
        self.proposition.confidence.is_some() || subjects.iter().all(has)
    }

    pub(crate) fn sequent(&self) -> Option<Arc<Sequent>> {
        let read = || match &self.theorem {
            Some(theorem) => theorem.sequent(),
            None => Some(Meaning::of(&self.proposition).ok()?.sequent.into()),
        };
        self.sequent.get_or_init(read).clone()
    }

    /// The sequent, with unknowns for its variables.
    pub(crate) fn pattern(&self) -> Option<&Sequent> {
        let prepare = || {
            let sequent = self.sequent()?;
            let mut renaming: Vec<(Term, Term)> = Vec::new();
            for (index, variable) in sequent.variables.iter().enumerate() {
                renaming
                    .push((variable.clone(), unknown(index, variable.name(), variable.sort().substituted(&renaming))));
            }
            let premises = sequent.premises.iter().map(|premise| premise.substituted(&renaming)).collect();
            let conclusion = sequent.conclusion.substituted(&renaming);
            Some(Sequent {
                variables: renaming.into_iter().map(|(_, unknown)| unknown).collect(),
                premises,
                conclusion,
            })
        };
        self.pattern.get_or_init(prepare).as_ref()
    }
}
