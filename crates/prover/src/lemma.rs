//! A result that a proof may cite, prepared for matching.

use std::sync::{Arc, OnceLock};

use pacproof_formula::Proposition;
use pacproof_kernel::Theorem;
use pacproof_kernel::logic::{Binder, Kind, Meaning, Sequent, Term};

/// The variables of a pattern are numbered from here, apart from those of any goal.
const FIRST_UNKNOWN: u32 = 1 << 20;

pub(crate) struct Lemma {
    name: String,
    proposition: Proposition,
    /// A library result has none until its stored proof is replayed.
    pub theorem: Option<Theorem>,
    sequent: OnceLock<Option<Arc<Sequent>>>,
    pattern: OnceLock<Option<Sequent>>,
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
        let (sequent, pattern) = Default::default();
        Lemma { name: name.to_owned(), proposition: proposition.clone(), theorem: None, sequent, pattern }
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
