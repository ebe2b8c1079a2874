//! The JSON that papers and specs share: a finding, and an error.

use pacproof_audit::{Finding, Repair, Verdict};
use pacproof_formula::Diagnostic;
use pacproof_spec::{Location, Sources};
use serde_json::{Value, json};

pub(super) fn error(error: &Diagnostic, sources: &Sources) -> Value {
    let Location {
        path, line, column, ..
    } = sources.locate(error.span);
    json!({"path": path.to_string_lossy(), "line": line, "column": column, "message": error.message, "hints": error.hints})
}

fn repair(repair: &Repair) -> Value {
    let mut object = json!({"change": repair.change.to_string(), "formula": repair.formula.to_string(), "verdict": repair.verdict.name()});
    if let Verdict::Proved(proof) = &repair.verdict {
        (object["rules"], object["cited"]) = (json!(proof.rules), json!(proof.cited));
    }
    object
}

pub(super) fn with_finding(mut object: Value, finding: &Finding) -> Value {
    object["verdict"] = json!(finding.verdict.name());
    match &finding.verdict {
        Verdict::Proved(proof) => {
            object["rules"] = json!(proof.rules);
            object["cited"] = json!(proof.cited);
            object["side_conditions"] = proof
                .side_conditions
                .iter()
                .map(ToString::to_string)
                .collect();
        }
        Verdict::Tested {
            instances,
            obstacle,
        } => {
            object["instances"] = json!(instances);
            object["obstacle"] = json!(obstacle);
        }
        Verdict::Refuted(instance) | Verdict::Undefined(instance) => {
            object["counterexample"] = json!(instance)
        }
        Verdict::Unchecked { reason } => object["reason"] = json!(reason),
    }
    object["warnings"] = json!(finding.warnings);
    if let Some(gap) = &finding.gap {
        let values: Value = gap
            .values
            .iter()
            .map(|value| (value.variable.name(), json!(value.value)))
            .collect();
        let (lower, upper) = (gap.size.lower_digits(12), gap.size.upper_digits(12));
        object["gap"] =
            json!({"inequality": gap.inequality, "lower": lower, "upper": upper, "values": values});
    }
    if !finding.repairs.is_empty() {
        object["repairs"] = finding.repairs.iter().map(repair).collect();
    }
    object
}
