//! The smallest change that mends a refuted or undefined step.

mod candidates;
mod edits;
mod rewrite;

use std::fmt;

use pacproof_formula::syntax::{ClaimSyntax, Expr, Name, Relation};
use pacproof_formula::{Assertion, Claim, check_claim};

use rayon::prelude::*;

pub(crate) use candidates::one_token_changes;
pub(crate) use rewrite::{integer, named};

use crate::Verdict;
use crate::written::{Written, assertion, assertions};

const MOST_CANDIDATES: usize = 400;
/// How many of the candidates that survive a glance get a whole audit.
const MOST_AUDITS: usize = 6;

/// A change after which a step is no longer refuted or undefined.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Repair {
    /// What to change.
    pub change: Change,
    /// The step after the change.
    pub formula: Expr,
    /// The whole claim after the change.
    pub claim: ClaimSyntax,
    /// The verdict on the changed step: proved or tested.
    pub verdict: Verdict,
}

/// One small change to a claim. It displays as an instruction, with formulas in backquotes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Change {
    /// Another relation between the same sides.
    Relation { from: Relation, to: Relation },
    /// One part of a side, written otherwise.
    Expression { from: Expr, to: Expr },
    /// Two arguments of a notion such as `H(X | Y)`, the other way round.
    Exchange {
        names: [String; 2],
        is_on_left: bool,
    },
    /// One more hypothesis.
    Hypothesis(Expr),
    /// A `for_all` variable, moved to `let`.
    FixedBeforeDraw(Name),
    /// A lower confidence.
    Confidence(Expr),
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Change::Relation { from, to } => {
                write!(
                    formatter,
                    "write `{}` instead of `{}`",
                    to.symbol(),
                    from.symbol()
                )
            }
            Change::Expression { from, to } => {
                write!(formatter, "write `{to}` instead of `{from}`")
            }
            Change::Exchange {
                names: [first, second],
                is_on_left,
            } => {
                let side = if *is_on_left { "left" } else { "right" };
                write!(
                    formatter,
                    "swap `{first}` and `{second}` in a term on the {side}"
                )
            }
            Change::Hypothesis(hypothesis) => write!(formatter, "assume `{hypothesis}`"),
            Change::FixedBeforeDraw(name) => write!(formatter, "fix `{name}` before the draw"),
            Change::Confidence(confidence) => {
                write!(formatter, "lower the confidence to `{confidence}`")
            }
        }
    }
}

impl Written<'_> {
    /// The best repair of a step, or else of the statement. Where that weakens a relation and a hypothesis would do
    /// as well, the hypothesis follows it.
    pub(crate) fn repairs(&self, step: Option<usize>) -> Vec<Repair> {
        let Some(refuted) = assertion(self.claim, step) else {
            return Vec::new();
        };
        let mut all = candidates::candidates(self.syntax, step, &refuted.proposition);
        all.truncate(MOST_CANDIDATES);
        let mut survivors: Vec<_> = all
            .into_par_iter()
            .filter_map(|(change, syntax)| {
                let claim = check_claim(self.shared, &syntax).ok()?;
                self.survives(assertion(&claim, step)?)
                    .then(|| (self.faults(&syntax, &claim, step), change, syntax, claim))
            })
            .collect();
        // A mend that also puts the neighbouring steps right is the one that the author meant.
        survivors.sort_by_key(|(faults, ..)| *faults);

        // So is one that makes a false equation exact, though a weaker relation would hold too.
        if let Some((
            least,
            Change::Relation {
                from: Relation::Equal,
                ..
            },
            ..,
        )) = survivors.first()
            && let Some(exact) = survivors.iter().position(|(faults, change, syntax, _)| {
                let is_telling =
                    |it: Expr| matches!(it.parts()[..], [left, right] if left != right);
                faults == least
                    && matches!(change, Change::Expression { .. })
                    && candidates::formula_of(syntax, step).is_some_and(is_telling)
            })
        {
            survivors[..=exact].rotate_right(1);
        }

        let mut audited = survivors.iter().take(MOST_AUDITS).enumerate();
        let repair = |(_, change, syntax, claim): &(usize, Change, ClaimSyntax, Claim)| {
            let verdict =
                Some(self.verdict_on(claim, step)).filter(|verdict| verdict.passes(false))?;
            Some(Repair {
                change: change.clone(),
                formula: candidates::formula_of(syntax, step)?,
                claim: syntax.clone(),
                verdict,
            })
        };
        let Some((position, best)) =
            audited.find_map(|(position, survivor)| Some((position, repair(survivor)?)))
        else {
            return Vec::new();
        };
        let other = survivors[position..].iter().find(|(faults, change, ..)| {
            *faults == survivors[position].0
                && matches!(
                    (&best.change, change),
                    (Change::Relation { .. }, Change::Hypothesis(_))
                )
        });
        let other = other.and_then(repair);
        [best].into_iter().chain(other).collect()
    }

    fn survives(&self, assertion: &Assertion) -> bool {
        let report = self.options.glance_at_mend(&assertion.proposition);
        report.is_some_and(|it| it.counterexample.is_none() && it.instances > 0)
    }

    /// How many other steps of a changed claim fail, counting a statement that fails or is lost.
    fn faults(&self, syntax: &ClaimSyntax, claim: &Claim, mended: Option<usize>) -> usize {
        // Terms of different claims can be equal although a bound variable's range differs, so the text is compared too.
        let reads_the_same = |step| {
            candidates::formula_of(syntax, step) == candidates::formula_of(self.syntax, step)
        };
        let others = assertions(claim)
            .zip(self.audit.findings())
            .filter(|((step, _), _)| *step != mended);
        let failing = others.filter(|&((step, changed), before)| {
            match (changed, assertion(self.claim, step)) {
                (Some(changed), Some(original))
                    if changed.proposition == original.proposition && reads_the_same(step) =>
                {
                    before.verdict.counterexample().is_some()
                }
                (Some(changed), _) => !self.survives(changed),
                (None, _) => true,
            }
        });
        failing.count()
    }

    fn verdict_on(&self, claim: &Claim, step: Option<usize>) -> Verdict {
        let Some(step) = step else {
            return (self.judge)(claim).statement.verdict;
        };
        let mut alone = claim.clone();
        (alone.steps, alone.statement) = (vec![claim.steps[step].clone()], None);
        (self.judge)(&alone).steps.remove(0).verdict
    }
}
