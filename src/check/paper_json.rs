//! A paper's verdicts as JSON.

use std::path::Path;

use pacproof_audit::{DisplayAudit, Given, Standing, StepAudit};
use pacproof_elaborate::{DisplayReading, Role, Step};
use pacproof_engine::{CheckedPaper, Failure};
use pacproof_formula::{Diagnostic, Span};
use serde_json::{Value, json};

use super::findings::{error, with_finding};

pub(super) fn unreadable(path: &Path, why: &Failure) -> Value {
    let path = path.to_string_lossy();
    json!({"path": path, "claims": [], "displays": [], "errors": [{"path": path, "line": 1, "column": 1, "message": why.to_string(), "hints": []}]})
}

pub(super) fn file(file: &CheckedPaper, explains: bool) -> Value {
    let claims = file
        .displays()
        .filter(|(_, display, _)| display.role == Role::Claim)
        .map(|it| claim(file, it, explains));
    let errors = file
        .paper
        .reading
        .faults
        .iter()
        .map(|fault| error(fault, &file.paper.sources));
    json!({
        "path": file.paper.path.to_string_lossy(),
        "claims": Value::from_iter(claims),
        "displays": Value::from_iter(file.displays().map(|it| display(file, it))),
        "errors": Value::from_iter(errors),
    })
}

fn place(file: &CheckedPaper, span: Span) -> Value {
    json!({"file": file.paper.file_of(span), "line": file.paper.sources.locate(span).line})
}

fn given<'g>(all: impl IntoIterator<Item = &'g Given>) -> Value {
    all.into_iter()
        .map(|it| json!({"kind": it.kind.name(), "text": it.text}))
        .collect()
}

fn display(
    file: &CheckedPaper,
    (id, display, audit): (&str, &DisplayReading, &DisplayAudit),
) -> Value {
    let mut object = place(file, display.span);
    let last = display.span.end.saturating_sub(1).max(display.span.start);
    object["end_line"] = json!(file.paper.sources.locate(Span::new(last, last)).line);
    object["role"] = json!(display.role.name());
    match (display.role, display.steps.first()) {
        (Role::Claim, _) => {
            (object["verdict"], object["claims"]) = (json!(audit.standing().name()), json!([id]));
            if audit.standing() == Standing::Conditional {
                object["given"] = given(audit.given());
            }
        }
        (Role::Unread, Some(Err(why))) => object["error"] = error(why, &file.paper.sources),
        _ => {}
    }
    object
}

fn claim(
    file: &CheckedPaper,
    (id, display, audit): (&str, &DisplayReading, &DisplayAudit),
    explains: bool,
) -> Value {
    let steps = display
        .steps
        .iter()
        .zip(&audit.steps)
        .enumerate()
        .map(|(index, it)| step(file, index + 1, it, explains));
    json!({
        "id": id,
        "line": file.paper.sources.locate(display.span).line,
        "verdict": audit.standing().name(),
        "warnings": [],
        "passes": audit.standing().passes(file.requires_proof),
        "steps": Value::from_iter(steps),
    })
}

fn step(
    file: &CheckedPaper,
    index: usize,
    (step, audit): (&Result<Step, Diagnostic>, &StepAudit),
    explains: bool,
) -> Value {
    let at = file.paper.sources.locate(
        step.as_ref()
            .map_or_else(|error| error.span, |step| step.span),
    );
    let mut object = with_finding(
        json!({"index": index, "line": at.line, "column": at.column}),
        &audit.finding,
    );
    object["verdict"] = json!(audit.standing.name());
    if at.path != file.paper.path {
        object["path"] = json!(at.path.to_string_lossy());
    }
    let Ok(step) = step else { return object };
    match audit.standing {
        Standing::Conditional => object["given"] = given(&audit.given),
        Standing::Doubted => {
            let doubts = step.doubts.iter().map(|it| json!({"text": it.text, "source": place(file, it.span), "directive": it.directive}));
            let reservation = audit.reservation.iter().map(|text| json!({"text": text, "source": place(file, step.span), "directive": "complete"}));
            object["doubts"] = doubts.chain(reservation).collect();
        }
        _ => {}
    }
    if explains {
        let statements = step
            .readings
            .iter()
            .filter_map(|it| it.as_stated.syntax.statement.as_ref());
        object["readings"] = statements.map(|it| it.formula.to_string()).collect();
        object["setting"] = step
            .setting
            .iter()
            .map(|it| json!({"text": it.said.to_string(), "source": it.source.map(|span| place(file, span))}))
            .collect();
    }
    object
}
