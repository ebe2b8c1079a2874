//! Verdicts as JSON.

use pacproof_audit::{ClaimAudit, Finding, Verdict};
use pacproof_formula::Diagnostic;
use pacproof_spec::{ClaimBlock, Location, Sources};
use serde_json::{Value, json};

use crate::audited::{Audited, judged};

pub(super) fn file(file: &Audited) -> Value {
    let claims: Vec<Value> = file.claims().map(|(block, audit)| claim(file, block, audit)).collect();
    let errors: Vec<Value> = file.errors.iter().map(|diagnostic| error(diagnostic, &file.spec.sources)).collect();
    json!({"path": file.spec.path().to_string_lossy(), "claims": claims, "errors": errors})
}

fn error(error: &Diagnostic, sources: &Sources) -> Value {
    let Location { path, line, column, .. } = sources.locate(error.span);
    json!({"path": path.to_string_lossy(), "line": line, "column": column, "message": error.message, "hints": error.hints})
}

fn claim(file: &Audited, block: &ClaimBlock, audit: &ClaimAudit) -> Value {
    let sources = &file.spec.sources;
    let steps = judged(block, audit).filter_map(|step| {
        let Location { path, line, column, .. } = sources.locate(step.span);
        let mut object = json!({"index": step.step?, "line": line, "column": column});
        if path != file.spec.path() {
            object["path"] = json!(path.to_string_lossy());
        }
        Some(with_finding(object, step.finding))
    });
    let mut object = with_finding(json!({"id": block.id, "line": sources.locate(block.span).line}), &audit.statement);
    if block.expects_refutation {
        object["expect"] = json!("refuted");
    }
    object["passes"] = json!(audit.passes(file.requires_proof));
    object["steps"] = steps.collect();
    object
}

fn with_finding(mut object: Value, finding: &Finding) -> Value {
    object["verdict"] = json!(finding.verdict.name());
    match &finding.verdict {
        Verdict::Proved(proof) => {
            object["rules"] = json!(proof.rules);
            object["cited"] = json!(proof.cited);
            object["side_conditions"] = proof.side_conditions.iter().map(ToString::to_string).collect();
        }
        Verdict::Tested { instances, obstacle } => {
            object["instances"] = json!(instances);
            object["obstacle"] = json!(obstacle);
        }
        Verdict::Refuted(instance) | Verdict::Undefined(instance) => object["counterexample"] = json!(instance),
        Verdict::Unchecked { reason } => object["reason"] = json!(reason),
    }
    object["warnings"] = json!(finding.warnings);
    object
}
