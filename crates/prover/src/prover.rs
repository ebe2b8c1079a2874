//! The way in: a prover with its budget and the results that it may use.

use std::cell::RefCell;
use std::hash::Hash;

use pacproof_formula::{Assertion, Claim, Exactly, Proposition};
use pacproof_kernel::Theorem;
use pacproof_kernel::logic::{Goal, Meaning, Term};
use pacproof_memo::Memo;

use crate::attempt::Attempt;
use crate::hints::Hints;
use crate::lemma::{own_results, theorem_among};
use crate::library::Library;
use crate::limits::{BUDGET, FIRST_LOOK, MAX_PLAN_DEPTH};
use crate::outcome::{Outcome, Proved};
use crate::results::{Awaited, Earlier, Results};
use crate::search::Search;
use crate::task::Resources;

/// Proves steps from a library and from earlier claims. The search recurses deeply: give its thread 64 MiB of stack.
#[derive(Clone, Copy, Debug)]
pub struct Prover<'a> {
    library: &'a Library,
    earlier: &'a [Earlier],
    memo: Option<&'a Memo>,
    /// Whether it may start a search that the memo does not have.
    may_search: bool,
    budget: i64,
    /// How deep plans may still nest.
    plan_depth: u8,
}

impl<'a> Prover<'a> {
    /// A prover that knows only the library.
    pub fn new(library: &'a Library) -> Self {
        Prover {
            library,
            earlier: &[],
            memo: None,
            may_search: true,
            budget: BUDGET,
            plan_depth: MAX_PLAN_DEPTH,
        }
    }

    /// The same prover for the steps that follow these claims, each of which must be settled sooner or later.
    pub fn after(self, earlier: &'a [Earlier]) -> Self {
        Prover { earlier, ..self }
    }

    /// The same prover, which repeats no search. All that use one memo must have the same library.
    pub fn remembering(self, memo: &'a Memo) -> Self {
        Prover {
            memo: Some(memo),
            ..self
        }
    }

    /// The same prover, which starts no search. What it does not remember is [`Outcome::is_pending`].
    pub fn only_remembering(self) -> Self {
        Prover {
            may_search: false,
            ..self
        }
    }

    /// For proofs that are found once and then stored. Each is one certificate, so it has no plan.
    pub(crate) fn patient(self) -> Self {
        Prover {
            budget: 2 * self.budget,
            plan_depth: 0,
            ..self
        }
    }

    /// The same prover with a part of its budget, for guesses that are mostly wrong.
    pub fn hasty(self) -> Self {
        Prover {
            budget: self.budget / 4,
            ..self
        }
    }

    /// The same prover with no plans and still less budget, for a step that follows at once if at all.
    pub fn brief(self) -> Self {
        Prover {
            budget: self.budget.min(BUDGET / FIRST_LOOK),
            plan_depth: 0,
            ..self
        }
    }

    /// Looks for a proof of one step.
    pub fn step(&self, step: &Assertion) -> Outcome {
        self.recall(("step", Exactly(step)), |attempt| attempt.prove(step, &[]))
            .unwrap_or_else(Outcome::pending)
    }

    /// Looks for a proof of a claim's statement, given those of its steps that are proved.
    pub fn statement(
        &self,
        claim: &Claim,
        statement: &Assertion,
        steps: &[Option<&Proved>],
    ) -> Outcome {
        let theorems: Vec<Theorem> = steps
            .iter()
            .flatten()
            .map(|proved| proved.theorem.clone())
            .collect();
        let own = own_results(claim, &theorems);
        if let Some(theorem) = theorem_among(&own, &statement.proposition) {
            return Outcome::without_search(theorem, vec!["chain".into()], Vec::new());
        }
        let is_bare = claim.steps.is_empty() && statement.reason.is_none();
        let known = Vec::from_iter(own.iter().map(|it| (it.name(), Exactly(it.proposition()))));
        self.recall(
            ("statement", Exactly(statement), is_bare, known),
            |attempt| {
                let restated = is_bare.then(|| attempt.results.restated(&statement.proposition));
                match restated.flatten() {
                    Some((id, theorem)) => {
                        Outcome::without_search(theorem, Vec::new(), vec![id.to_owned()])
                    }
                    None => attempt.prove(statement, &own),
                }
            },
        )
        .unwrap_or_else(Outcome::pending)
    }

    /// Whether the types and hypotheses of a step are found to contradict each other.
    pub fn is_vacuous(&self, proposition: &Proposition) -> bool {
        self.recall(("vacuous", Exactly(proposition)), |_| {
            let mut certain = proposition.clone();
            certain.confidence = None;
            Meaning::of(&certain).is_ok_and(|meaning| {
                let resources =
                    Resources::new(Vec::new(), Vec::new(), Hints::new(&certain, None, &meaning));
                let absurdity = || Goal::new(meaning.goal().context(), &Term::truth(false));
                Search::new(&resources, self.budget / 50)
                    .prove(absurdity)
                    .is_ok()
            })
        })
        .unwrap_or(false)
    }

    /// A search depends on the statements of all earlier claims, but on the proofs of only those that it waits for.
    fn recall<T>(&self, question: impl Hash, search: impl FnOnce(Attempt<'_>) -> T) -> Option<T>
    where
        T: Clone + Send + Sync + 'static,
    {
        let forgetful = Memo::default();
        let memo = self.memo.unwrap_or(&forgetful);
        let statements = Vec::from_iter(self.earlier.iter().map(|it| it.digest(memo)));
        let inputs = (question, statements, self.budget, self.plan_depth);
        let is_current = |(_, awaited): &(T, Awaited)| awaited.agrees_with(self.earlier);
        if !self.may_search {
            return memo.remembered(inputs).filter(is_current).map(|it| it.0);
        }
        let (result, _) = memo.recall_if(inputs, is_current, || {
            let awaited = RefCell::default();
            let results = Results {
                library: self.library,
                earlier: self.earlier,
                is_hopeful: true,
                awaited: &awaited,
            };
            let result = search(Attempt {
                results,
                memo,
                budget: self.budget,
                plan_depth: self.plan_depth,
                is_within_plan: false,
            });
            (result, awaited.into_inner())
        });
        Some(result)
    }
}
