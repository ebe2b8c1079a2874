//! The order in which searches run, and the verdict that follows from them.

use pacproof_formula::{Assertion, Claim};
use rayon::prelude::*;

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
}

impl<'a> Entry<'a> {
    /// A claim that is meant to be true.
    pub fn new(id: &'a str, claim: &'a Claim) -> Self {
        Self { id, claim, expects_refutation: false }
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
}

impl Options {
    /// The same options with another seed.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }
}

/// Audits claims in order, since each may cite those before it. There is one result for each entry.
pub fn audit(entries: &[Entry], options: &Options) -> Vec<ClaimAudit> {
    entries.iter().map(|entry| audit_claim(entry, options)).collect()
}

fn audit_claim(entry: &Entry, options: &Options) -> ClaimAudit {
    let steps = entry.claim.steps.par_iter().map(|step| judge(step, options)).collect();
    let statement = match &entry.claim.statement {
        Some(statement) => judge(statement, options),
        None => {
            Verdict::Unchecked { reason: "the steps do not point one way, and there is no statement".into() }.into()
        }
    };
    ClaimAudit { steps, statement, expects_refutation: entry.expects_refutation }
}

fn judge(_assertion: &Assertion, _options: &Options) -> Finding {
    Verdict::Unchecked { reason: "no search was run".into() }.into()
}
