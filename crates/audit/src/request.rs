//! What to audit, and how.

use std::sync::Arc;

use pacproof_formula::syntax::{ClaimSyntax, Shared};
use pacproof_formula::{Claim, Exactly, Proposition};
use pacproof_memo::Memo;
use pacproof_model::{Effort, Refuter, Report};
use pacproof_prover::{Library, Prover};

/// A claim to audit.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub(crate) id: &'a str,
    pub(crate) claim: &'a Claim,
    pub(crate) expects_refutation: bool,
    pub(crate) written: Option<(&'a Shared, &'a ClaimSyntax)>,
}

impl<'a> Entry<'a> {
    /// A claim that is meant to be true, with the id by which later claims cite it.
    pub fn new(id: &'a str, claim: &'a Claim) -> Self {
        Self {
            id,
            claim,
            expects_refutation: false,
            written: None,
        }
    }

    /// Gives the syntax that the claim was checked from. Repairs and tests of hypotheses need it.
    pub fn written_as(self, shared: &'a Shared, syntax: &'a ClaimSyntax) -> Self {
        Self {
            written: Some((shared, syntax)),
            ..self
        }
    }

    /// Says whether it is shown as a mistake on purpose.
    pub fn expecting_refutation(self, expects_refutation: bool) -> Self {
        Self {
            expects_refutation,
            ..self
        }
    }
}

/// How to audit. Equal options give equal results, on any number of threads.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) seed: u64,
    pub(crate) seeks_repairs: bool,
    pub(crate) tests_hypotheses: bool,
    pub(crate) library: Arc<Library>,
    pub(crate) memo: Memo,
    is_draft: bool,
}

impl Options {
    /// Selects the instances that are tried.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives the results that any step may use. By default there are none.
    pub fn with_library(self, library: Arc<Library>) -> Self {
        Self { library, ..self }
    }

    /// Says whether to look for the smallest mend of each step that has a counterexample.
    pub fn seeking_repairs(self, seeks_repairs: bool) -> Self {
        Self {
            seeks_repairs,
            ..self
        }
    }

    /// Says whether to drop each hypothesis in turn.
    pub fn testing_hypotheses(self, tests_hypotheses: bool) -> Self {
        Self {
            tests_hypotheses,
            ..self
        }
    }

    /// Takes each search's result from an earlier audit where that had the same inputs. The library must be the same.
    pub fn remembering(self, memo: Memo) -> Self {
        Self { memo, ..self }
    }

    /// For a quick first audit of a spec, which seeks no new proof or mend. A step that needs one
    /// [is waiting](crate::Finding::is_waiting).
    pub fn drafting(self) -> Self {
        Self {
            is_draft: true,
            tests_hypotheses: false,
            ..self
        }
    }

    pub(crate) fn prover(&self) -> Prover<'_> {
        let prover = Prover::new(&self.library).remembering(&self.memo);
        if self.is_draft {
            prover.only_remembering()
        } else {
            prover
        }
    }

    /// A glance at one of many guessed mends. A draft has only those that are remembered.
    pub(crate) fn glance_at_mend(&self, mended: &Proposition) -> Option<Report> {
        match self.is_draft {
            true => self
                .memo
                .remembered((Exactly(mended), self.seed, Effort::Glance)),
            false => Some(self.refute(mended, Effort::Glance)),
        }
    }

    /// Looks for a counterexample.
    pub(crate) fn refute(&self, proposition: &Proposition, effort: Effort) -> Report {
        let search = || Refuter::new(proposition).search(self.seed, effort);
        self.memo
            .recall((Exactly(proposition), self.seed, effort), search)
    }

    pub(crate) fn seems_true(&self, proposition: &Proposition) -> bool {
        let test = || Refuter::new(proposition).seems_true(self.seed);
        self.memo.recall((Exactly(proposition), self.seed), test)
    }
}
