//! Why each hypothesis is there: what happens to the claim without it.

use pacproof_formula::check_claim;
use pacproof_formula::syntax::Expr;
use pacproof_model::{Counterexample, Effort};

use crate::Verdict;
use crate::written::{Written, assertions};

/// A hypothesis, and what dropping it does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Necessity {
    /// The hypothesis.
    pub hypothesis: Expr,
    /// What happens without it.
    pub without: Without,
}

/// What happens to a claim without one of its hypotheses. Steps that failed with it are left out of account.
#[derive(Clone, Debug, PartialEq)]
pub enum Without {
    /// The statement fails or, failing that, a step does.
    Fails {
        /// The step's number, from 1, or `None` for the statement.
        step: Option<usize>,
        /// Where it fails.
        counterexample: Box<Counterexample>,
    },
    /// Everything is still proved.
    StillProved,
    /// No counterexample appears, but not everything is proved.
    Undecided,
}

impl Written<'_> {
    pub(crate) fn necessities(&self) -> Vec<Necessity> {
        let necessity = |(position, hypothesis): (usize, &Expr)| Necessity {
            hypothesis: hypothesis.clone(),
            without: self.without(position),
        };
        self.syntax
            .hypotheses
            .iter()
            .enumerate()
            .map(necessity)
            .collect()
    }

    fn without(&self, hypothesis: usize) -> Without {
        let mut syntax = self.syntax.clone();
        syntax.hypotheses.remove(hypothesis);
        let Ok(claim) = check_claim(self.shared, &syntax) else {
            return Without::Undecided;
        };
        let mut passed: Vec<_> = assertions(&claim)
            .zip(self.audit.findings())
            .filter(|(_, before)| before.verdict.passes(false))
            .map(|(passed, _)| passed)
            .collect();
        // `None` sorts first: a false statement says more than a broken step.
        passed.sort_by_key(|(step, _)| *step);
        let fails = |step: Option<usize>, found: Counterexample| Without::Fails {
            step: step.map(|step| step + 1),
            counterexample: found.into(),
        };

        let at_a_glance = passed.iter().find_map(|&(step, assertion)| {
            Some(fails(
                step,
                self.options
                    .refute(&assertion?.proposition, Effort::Glance)
                    .counterexample?,
            ))
        });
        at_a_glance.unwrap_or_else(|| {
            let audit = (self.judge)(&claim);
            let verdicts = || passed.iter().map(|&(step, _)| (step, audit.verdict(step)));
            let is_proved = !passed.is_empty()
                && verdicts().all(|(_, verdict)| matches!(verdict, Verdict::Proved(_)));
            let failure = verdicts()
                .find_map(|(step, verdict)| Some(fails(step, verdict.counterexample()?.clone())));
            failure.unwrap_or(if is_proved {
                Without::StillProved
            } else {
                Without::Undecided
            })
        })
    }
}
