//! The order in which searches run, and the verdict that follows from them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use pacproof_formula::syntax::{ClaimSyntax, Shared};
use pacproof_formula::{Assertion, Claim};
use pacproof_model::{Effort, Refuter, Report};
use pacproof_prover::{Library, Outcome, Proved, Prover};
use rayon::prelude::*;

use crate::explain::explain;
use crate::{ClaimAudit, Finding, Proof, Verdict};

/// Proofs recurse on formulas and on subgoals, more deeply than a thread's usual stack allows.
const STACK_SIZE: usize = 64 << 20;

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
    /// The results that any step may use.
    pub library: Arc<Library>,
}

impl Options {
    /// The same options with another seed.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The same options with another library.
    pub fn with_library(self, library: Arc<Library>) -> Self {
        Self { library, ..self }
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
    let in_order = || {
        let mut prover = Prover::new(&options.library);
        // Unlike proofs, these do not wait on earlier claims.
        let glances: Vec<Vec<Report>> = entries.par_iter().map(|entry| glance(entry.claim, options)).collect();
        let next = |(entry, glances): (&Entry, &Vec<Report>)| {
            let (audit, statement) = audit_claim(entry, glances, options, &prover);
            let variant =
                |claim: &Claim| audit_claim(&Entry { claim, ..*entry }, &glance(claim, options), options, &prover).0;
            let audit = explain(entry, options, audit, &variant);
            prover.learn(entry.id, statement.as_ref().map(|proved| &proved.theorem));
            audit
        };
        entries.iter().zip(&glances).map(next).collect()
    };
    match rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).stack_size(STACK_SIZE).build() {
        Ok(pool) => {
            let library = options.library.clone();
            if pool.current_num_threads() > 1 {
                // If no thread can be had, each result is prepared when it is needed.
                drop(std::thread::Builder::new().spawn(move || library.prepare()));
            }
            pool.install(in_order)
        }
        Err(_) => in_order(),
    }
}

/// The short search for a counterexample, on each step and then on the statement.
fn glance(claim: &Claim, options: &Options) -> Vec<Report> {
    let search = |assertion: &Assertion| Refuter::new(&assertion.proposition).search(options.seed, Effort::Glance);
    claim.steps.par_iter().chain(&claim.statement).map(search).collect()
}

/// The findings on a claim, and the proof of its statement.
fn audit_claim(entry: &Entry, glances: &[Report], options: &Options, prover: &Prover) -> (ClaimAudit, Option<Proved>) {
    let Claim { steps, statement, .. } = entry.claim;
    let judged: Vec<_> = steps
        .par_iter()
        .zip(glances)
        .map(|(step, glance)| judge(step, glance, options, prover, || prover.step(step)))
        .collect();
    let proofs: Vec<Option<&Proved>> = judged.iter().map(|(_, proved)| proved.as_ref()).collect();
    let (statement, proved) = match (statement, &steps[..]) {
        (Some(statement), [step]) if statement.proposition == step.proposition => {
            // The step already carries the warnings.
            (Finding { warnings: Vec::new(), ..judged[0].0.clone() }, judged[0].1.clone())
        }
        (Some(statement), _) => judge(statement, &glances[steps.len()], options, prover, || {
            prover.statement(entry.claim, statement, &proofs)
        }),
        (None, _) => (unchecked("the steps do not point one way, and there is no statement").into(), None),
    };
    let steps = judged.into_iter().map(|(finding, _)| finding).collect();
    (ClaimAudit { steps, statement, expects_refutation: entry.expects_refutation, hypotheses: Vec::new() }, proved)
}

/// The proof search comes after the cheap refutations, and before the costly ones.
fn judge(
    assertion: &Assertion,
    glance: &Report,
    options: &Options,
    prover: &Prover,
    prove: impl FnOnce() -> Outcome,
) -> (Finding, Option<Proved>) {
    let mut report = glance.clone();
    if report.is_refuted() {
        return (without_proof(report, None), None);
    }
    // A fault in the untrusted search costs one proof, and not the verdicts of the whole file.
    let outcome = report.counterexample.is_none().then(|| catch_unwind(AssertUnwindSafe(prove)).ok()).flatten();
    let (result, warnings) = outcome.map_or((None, Vec::new()), |outcome| (Some(outcome.result), outcome.warnings));
    if !matches!(result, Some(Ok(_))) || report.instances == 0 {
        report = report.followed_by(Refuter::new(&assertion.proposition).search(options.seed, Effort::Thorough));
    }
    let is_unmet = report.instances == 0 && report.counterexample.is_none();
    let (mut finding, proved) = match result {
        _ if is_unmet && prover.is_vacuous(&assertion.proposition) => {
            (unchecked("the types and hypotheses contradict each other").into(), None)
        }
        Some(Ok(_)) if report.counterexample.is_some() => (
            unchecked("it has both a proof and a counterexample, which is a fault in pacproof; please report it")
                .into(),
            None,
        ),
        Some(Ok(proved)) => {
            (with_proof(&proved, is_unmet && !report.is_out_of_reach && !report.has_unconfirmed_failure), Some(proved))
        }
        other => (without_proof(report, other.and_then(Result::err)), None),
    };
    finding.warnings.extend(warnings);
    (finding, proved)
}

fn unchecked(reason: &str) -> Verdict {
    Verdict::Unchecked { reason: reason.to_owned() }
}

fn with_proof(proved: &Proved, is_unmet: bool) -> Finding {
    let Proved { rules, cited, side_conditions, .. } = proved.clone();
    let doubt = "No instance was found that meets the types and hypotheses, so this may be true of nothing.";
    Finding {
        warnings: Vec::from_iter(is_unmet.then(|| doubt.to_owned())),
        ..Verdict::Proved(Proof { rules, cited, side_conditions }).into()
    }
}

/// The finding on a step that has no proof.
fn without_proof(report: Report, obstacle: Option<String>) -> Finding {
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
