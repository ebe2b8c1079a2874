//! An audited claim with its syntax, from which repairs and tests of hypotheses make variants.

use pacproof_formula::syntax::{ClaimSyntax, Shared};
use pacproof_formula::{Assertion, Claim};

use crate::{ClaimAudit, Options};

pub(crate) struct Written<'a> {
    pub(crate) shared: &'a Shared,
    pub(crate) syntax: &'a ClaimSyntax,
    pub(crate) claim: &'a Claim,
    pub(crate) audit: &'a ClaimAudit,
    pub(crate) options: &'a Options,
    /// Audits a claim as if it stood in this one's place.
    pub(crate) judge: &'a (dyn Fn(&Claim) -> ClaimAudit + Sync),
}

/// Each step by its position, then the statement as `None`.
pub(crate) fn assertions(
    claim: &Claim,
) -> impl Iterator<Item = (Option<usize>, Option<&Assertion>)> {
    claim
        .steps
        .iter()
        .enumerate()
        .map(|(step, assertion)| (Some(step), Some(assertion)))
        .chain([(None, claim.statement.as_ref())])
}

pub(crate) fn assertion(claim: &Claim, step: Option<usize>) -> Option<&Assertion> {
    step.map_or(claim.statement.as_ref(), |step| claim.steps.get(step))
}
