//! What is added to a claim's verdicts once they are known.

use pacproof_formula::{Claim, Exactly};
use rayon::prelude::*;

use crate::written::Written;
use crate::{ClaimAudit, Entry, Options, Verdict, gap};

/// Adds gaps and, as far as the options ask, repairs and the use of each hypothesis. `judge` audits a claim as if it
/// stood in this one's place.
pub(crate) fn explain(
    entry: &Entry,
    options: &Options,
    mut audit: ClaimAudit,
    judge: &(dyn Fn(&Claim) -> ClaimAudit + Sync),
) -> ClaimAudit {
    audit
        .steps
        .par_iter_mut()
        .zip(&entry.claim.steps)
        .for_each(|(finding, step)| {
            if let Verdict::Proved(proof) = &finding.verdict {
                let inputs = (
                    Exactly(&step.proposition),
                    &proof.rules,
                    &proof.cited,
                    options.seed,
                );
                finding.gap = options.memo.recall(inputs, || {
                    gap::measure(&step.proposition, proof, options.seed)
                });
            }
        });
    let Some((shared, syntax)) = entry.written else {
        return audit;
    };
    let written = Written {
        shared,
        syntax,
        claim: entry.claim,
        audit: &audit,
        options,
        judge,
    };
    let repairs = |step: Option<usize>| {
        // A statement that only repeats the ends of the chain is mended with the steps.
        let is_own = step.is_some() || syntax.statement.is_some() || syntax.confidence.is_some();
        if options.seeks_repairs && is_own && audit.verdict(step).counterexample().is_some() {
            written.repairs(step)
        } else {
            Vec::new()
        }
    };
    let all: Vec<_> = (0..audit.steps.len())
        .map(Some)
        .chain([None])
        .map(repairs)
        .collect();
    audit.hypotheses = if options.tests_hypotheses {
        written.necessities()
    } else {
        Vec::new()
    };
    for (finding, repairs) in audit
        .steps
        .iter_mut()
        .chain([&mut audit.statement])
        .zip(all)
    {
        finding.repairs = repairs;
    }
    audit
}
