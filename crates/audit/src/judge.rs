//! The order in which searches run, and the verdict that follows from them.

use pacproof_formula::syntax::{ClaimSyntax, Shared};
use pacproof_formula::{Assertion, Claim};
use pacproof_model::{Effort, Refuter, Report};
use rayon::prelude::*;

use crate::explain::explain;
use crate::{ClaimAudit, Finding, Verdict};

/// A claim to audit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// The name by which later claims cite it.
    pub id: &'a str,
    /// The claim.
    pub claim: &'a Claim,
    /// Whether it is shown as a mistake on purpose.
    pub expects_refutation: bool,
    pub(crate) written: Option<(&'a Shared, &'a ClaimSyntax)>,
}

impl<'a> Entry<'a> {
    /// A claim that is meant to be true.
    pub fn new(id: &'a str, claim: &'a Claim) -> Self {
        Self { id, claim, expects_refutation: false, written: None }
    }

    /// Gives the syntax that the claim was checked from. Repairs and tests of hypotheses need it.
    pub fn written_as(self, shared: &'a Shared, syntax: &'a ClaimSyntax) -> Self {
        Self { written: Some((shared, syntax)), ..self }
    }

    /// Says whether it is shown as a mistake on purpose.
    pub fn expecting_refutation(self, expects_refutation: bool) -> Self {
        Self { expects_refutation, ..self }
    }
}

/// How to audit. Equal options give equal results, on any number of threads.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Selects the instances that are tried.
    pub seed: u64,
    /// Whether to look for the smallest mend of each step that has a counterexample.
    pub seeks_repairs: bool,
    /// Whether to drop each hypothesis in turn.
    pub tests_hypotheses: bool,
}

impl Options {
    /// The same options with another seed.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The same options, with or without repairs.
    pub fn seeking_repairs(self, seeks_repairs: bool) -> Self {
        Self { seeks_repairs, ..self }
    }

    /// The same options, with or without tests of the hypotheses.
    pub fn testing_hypotheses(self, tests_hypotheses: bool) -> Self {
        Self { tests_hypotheses, ..self }
    }
}

/// Audits claims in order, since each may cite those before it. There is one result for each entry.
pub fn audit(entries: &[Entry], options: &Options) -> Vec<ClaimAudit> {
    let explained = |entry: &Entry| {
        let variant = |claim: &Claim| audit_claim(&Entry { claim, ..*entry }, options);
        explain(entry, options, audit_claim(entry, options), &variant)
    };
    entries.iter().map(explained).collect()
}

fn audit_claim(entry: &Entry, options: &Options) -> ClaimAudit {
    let Claim { steps, statement, .. } = entry.claim;
    let findings: Vec<Finding> = steps.par_iter().map(|step| judge(step, options)).collect();
    let statement = match (statement, &steps[..]) {
        (Some(statement), [step]) if statement.proposition == step.proposition => findings[0].clone(),
        (Some(statement), _) => judge(statement, options),
        (None, _) => {
            Verdict::Unchecked { reason: "the steps do not point one way, and there is no statement".into() }.into()
        }
    };
    ClaimAudit { steps: findings, statement, expects_refutation: entry.expects_refutation, hypotheses: Vec::new() }
}

fn judge(assertion: &Assertion, options: &Options) -> Finding {
    let refuter = Refuter::new(&assertion.proposition);
    let glance = refuter.search(options.seed, Effort::Glance);
    if glance.is_refuted() {
        return without_proof(glance, None);
    }
    // A proof search belongs here: after the cheap refutations, and before the costly ones.
    without_proof(glance.followed_by(refuter.search(options.seed, Effort::Thorough)), None)
}

/// The finding on a step that has no proof.
fn without_proof(report: Report, obstacle: Option<String>) -> Finding {
    let unchecked = |reason: &str| Verdict::Unchecked { reason: reason.to_owned() };
    let verdict = match report.counterexample {
        Some(found) if found.is_undefined() => return Verdict::Undefined(found.into()).into(),
        Some(found) => return Verdict::Refuted(found.into()).into(),
        None if report.instances > 0 => Verdict::Tested { instances: report.instances, obstacle },
        None if report.has_unconfirmed_failure => unchecked("no instance could be decided in exact arithmetic"),
        None if report.is_out_of_reach => unchecked("every instance takes too much work or has numbers too large"),
        None => unchecked("no instance was found that meets the types and hypotheses"),
    };
    let doubt = "It seems to fail in floating point, but no instance with exact rational values confirmed that.";
    Finding {
        warnings: report.has_unconfirmed_failure.then(|| doubt.to_owned()).into_iter().collect(),
        ..verdict.into()
    }
}
