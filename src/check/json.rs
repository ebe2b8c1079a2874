//! A file's entry in the JSON output.

use pacproof_audit::{ClaimAudit, Necessity, Without};
use pacproof_engine::{Checked, CheckedSpec, Problem, Severity, judged};
use pacproof_spec::{ClaimBlock, Location, Sources};
use serde_json::{Value, json};

use super::findings::{error, with_finding};
use super::paper_json;

pub(super) fn file(file: &Checked, explains: bool) -> Value {
    match file {
        Checked::Paper(file) => paper_json::file(file, explains),
        Checked::Spec(file) => spec(file),
    }
}

/// The places of the findings that a baseline accepts.
pub(super) fn accepted(problems: &[Problem], sources: &Sources) -> Value {
    let accepted = problems
        .iter()
        .filter(|it| it.severity == Severity::Accepted);
    let places = accepted.map(|it| sources.locate(it.span));
    places
        .map(|at| json!({"path": at.path.to_string_lossy(), "line": at.line, "column": at.column}))
        .collect()
}

fn spec(file: &CheckedSpec) -> Value {
    let claims: Vec<Value> = file
        .claims()
        .map(|(block, audit)| claim(file, block, audit))
        .collect();
    let errors: Vec<Value> = file
        .errors
        .iter()
        .map(|diagnostic| error(diagnostic, &file.spec.sources))
        .collect();
    json!({"path": file.spec.path().to_string_lossy(), "claims": claims, "errors": errors})
}

fn claim(file: &CheckedSpec, block: &ClaimBlock, audit: &ClaimAudit) -> Value {
    let sources = &file.spec.sources;
    let steps = judged(block, audit).filter_map(|step| {
        let Location {
            path, line, column, ..
        } = sources.locate(step.span);
        let mut object = json!({"index": step.step?, "line": line, "column": column});
        if path != file.spec.path() {
            object["path"] = json!(path.to_string_lossy());
        }
        Some(with_finding(object, step.finding))
    });
    let mut object = with_finding(
        json!({"id": block.id, "line": sources.locate(block.span).line}),
        &audit.statement,
    );
    if block.expects_refutation {
        object["expect"] = json!("refuted");
    }
    object["passes"] = json!(audit.passes(file.requires_proof));
    object["steps"] = steps.collect();
    if !audit.hypotheses.is_empty() {
        object["hypotheses"] = audit.hypotheses.iter().map(necessity).collect();
    }
    object
}

fn necessity(necessity: &Necessity) -> Value {
    let hypothesis = necessity.hypothesis.to_string();
    match &necessity.without {
        Without::Fails {
            step,
            counterexample,
        } => {
            json!({"hypothesis": hypothesis, "needed": true, "step": step, "counterexample": counterexample})
        }
        Without::StillProved => json!({"hypothesis": hypothesis, "needed": false}),
        Without::Undecided => json!({"hypothesis": hypothesis, "needed": null}),
    }
}
