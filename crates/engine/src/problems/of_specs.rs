//! The problems of a spec, in the order of its claims.

use pacproof_audit::{ClaimAudit, Finding, Verdict};
use pacproof_spec::ClaimBlock;

use super::counterexamples::explain;
use super::{Problem, Severity, mend, with_confidence};
use crate::{CheckedSpec, judged, subject};

pub(crate) fn problems(file: &CheckedSpec) -> Vec<Problem> {
    file.claims()
        .flat_map(|(claim, audit)| of_claim(file, claim, audit))
        .collect()
}

fn of_claim(file: &CheckedSpec, claim: &ClaimBlock, audit: &ClaimAudit) -> Vec<Problem> {
    let requires_proof = file.requires_proof;
    let mut problems = Vec::new();
    // A statement that is only the chain's two ends fails because a step does; saying so twice is noise.
    let a_step_fails = audit
        .steps
        .iter()
        .any(|step| !step.is_waiting() && !step.verdict.passes(requires_proof));
    let has_own_statement = claim.syntax.statement.is_some() || claim.syntax.confidence.is_some();
    let statement_is_an_echo = !has_own_statement && a_step_fails;
    for item in judged(claim, audit).filter(|item| item.step.is_some() || !statement_is_an_echo) {
        let subject = format!("{} of `{}`", subject(item.step), claim.id);
        let verdict = &item.finding.verdict;
        let fails = if claim.expects_refutation {
            verdict.counterexample().is_some()
        } else {
            !verdict.passes(requires_proof)
        };
        if fails && !item.finding.is_waiting() {
            let (severity, remark) = if claim.expects_refutation {
                (Severity::Expected, ", as expected")
            } else {
                (Severity::Error, "")
            };
            let mut failure = Problem::new(
                severity,
                format!("{subject} is {}{remark}", verdict.name()),
                item.span,
            );
            match verdict {
                Verdict::Refuted(instance) | Verdict::Undefined(instance) => {
                    explain(instance, &mut failure)
                }
                Verdict::Unchecked { reason } => failure.notes.push(("note", reason.clone())),
                Verdict::Tested { obstacle, .. } => {
                    failure.title.push_str(", but a proof is required");
                    failure
                        .notes
                        .extend(obstacle.clone().map(|obstacle| ("note", obstacle)));
                }
                Verdict::Proved(_) => {}
            }
            failure.verdict = Some(verdict.name());
            let (formula, confidence) = item.asserted_in(claim);
            failure.formula = with_confidence(formula, confidence);
            failure.notes.extend(item.finding.repairs.iter().map(mend));
            let can_seek_repair =
                !file.sought_repairs && (item.step.is_some() || has_own_statement);
            if matches!(verdict, Verdict::Undefined(_))
                && severity == Severity::Error
                && can_seek_repair
            {
                failure.notes.push((
                    "help",
                    "`--repair` looks for a mend, such as a missing hypothesis".to_owned(),
                ));
            }
            problems.push(failure);
        }
        let warn = |warning| {
            Problem::new(
                Severity::Warning,
                format!("{subject}: {warning}"),
                item.span,
            )
        };
        problems.extend(item.finding.warnings.iter().map(warn));
    }
    if claim.expects_refutation
        && !audit.passes(requires_proof)
        && !audit.findings().any(Finding::is_waiting)
    {
        let title = format!(
            "`{}` is expected to be refuted, but no counterexample was found",
            claim.id
        );
        problems.push(Problem {
            formula: claim.id.clone(),
            ..Problem::new(Severity::Error, title, claim.span)
        });
    }
    problems
}
