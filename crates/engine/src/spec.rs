//! A spec with its verdicts.

use pacproof_audit::{ClaimAudit, Entry, Finding};
use pacproof_formula::syntax::Expr;
use pacproof_formula::{Diagnostic, Span};
use pacproof_spec::{ClaimBlock, Spec};

use crate::Request;

/// A spec with its verdicts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckedSpec {
    /// As much of the spec as could be read.
    pub spec: Spec,
    /// Why the rest could not.
    pub errors: Vec<Diagnostic>,
    /// One for each claim of `spec`.
    pub audits: Vec<ClaimAudit>,
    /// Whether `tested` fails.
    pub requires_proof: bool,
    pub(crate) sought_repairs: bool,
}

/// A step or a statement, with its finding.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Judged<'a> {
    /// The step's number from 1, or `None` for the statement.
    pub step: Option<usize>,
    /// Where it stands.
    pub span: Span,
    /// What was found.
    pub finding: &'a Finding,
}

impl Judged<'_> {
    /// Its formula in the claim that it is of, and its confidence.
    pub fn asserted_in(&self, claim: &ClaimBlock) -> (Option<Expr>, Option<Expr>) {
        let mut rows = claim.syntax.chain.iter().flat_map(|it| it.sides());
        match self.step.and_then(|number| rows.nth(number - 1)) {
            Some((left, row)) => (
                Some(Expr::related(left.clone(), row.relation, row.right.clone())),
                row.confidence.clone(),
            ),
            None => (claim.syntax.asserted(), claim.syntax.asserted_confidence()),
        }
    }
}

impl CheckedSpec {
    /// With no verdicts yet.
    pub(crate) fn read(request: &Request) -> CheckedSpec {
        let (spec, errors) = match Spec::read_unsaved(&request.path, &request.buffers) {
            Ok(spec) => (spec, Vec::new()),
            Err(rejection) => (*rejection.readable, rejection.errors),
        };
        CheckedSpec {
            spec,
            errors,
            audits: Vec::new(),
            requires_proof: request.settings.requires_proof,
            sought_repairs: request.settings.seeks_repairs,
        }
    }

    pub(crate) fn entries(&self) -> Vec<Entry<'_>> {
        Vec::from_iter(self.spec.claims().map(|claim| {
            Entry::new(&claim.id, &claim.checked)
                .written_as(&self.spec.shared, &claim.syntax)
                .expecting_refutation(claim.expects_refutation)
        }))
    }

    /// Each claim with its verdicts.
    pub fn claims(&self) -> impl Iterator<Item = (&ClaimBlock, &ClaimAudit)> {
        self.spec.claims().zip(&self.audits)
    }
}

/// The steps of a claim, then its statement.
pub fn judged<'a>(
    claim: &'a ClaimBlock,
    audit: &'a ClaimAudit,
) -> impl Iterator<Item = Judged<'a>> {
    let steps = claim.checked.steps.iter().zip(&audit.steps).enumerate();
    let steps = steps.map(|(index, (step, finding))| Judged {
        step: Some(index + 1),
        span: step.span,
        finding,
    });
    let span = claim
        .syntax
        .statement
        .as_ref()
        .map_or(claim.span, |statement| statement.formula.span);
    steps.chain([Judged {
        step: None,
        span,
        finding: &audit.statement,
    }])
}

/// What a message calls the step of this number, or the statement.
pub fn subject(step: Option<usize>) -> String {
    step.map_or("the statement".to_owned(), |index| format!("step {index}"))
}
