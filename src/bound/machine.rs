//! Certificates as JSON and CSV.

use pacproof_bounds::{Certificate, Interval, Predictor};
use serde_json::{Map, Value, json};

use super::{Entry, Results};

/// The float to print for a certificate. The shortest decimal for a float may lie just below it, but that for the
/// next float up cannot.
fn printable(value: f64) -> f64 {
    value.next_up().min(1.0)
}

/// Appends a certificate with all its digits, never below its value.
pub(super) fn push_number(out: &mut Vec<u8>, value: f64) {
    // Writing a finite number to memory cannot fail.
    serde_json::to_writer(out, &printable(value)).ok();
}

/// A figure given for information, to the digits that its enclosure supports. JSON has no infinity, so that is text.
fn figure(value: Interval) -> Value {
    let rounded = format!("{:.14e}", value.midpoint())
        .parse()
        .ok()
        .filter(|rounded: &f64| rounded.is_finite());
    rounded.map_or(json!("inf"), Value::from)
}

pub(super) fn json(results: &Results) -> Vec<u8> {
    let by_name = |value: fn(&Entry) -> Value| -> Map<String, Value> {
        results
            .entries
            .iter()
            .map(|entry| (entry.certificate.bound.to_string(), value(entry)))
            .collect()
    };
    let skipped: Map<String, Value> = results
        .skipped
        .iter()
        .map(|(bound, reason)| (bound.to_string(), json!(reason)))
        .collect();
    let result = json!({
        "bounds": by_name(|entry| json!(printable(entry.certificate.value))),
        "certificates": by_name(details),
        "skipped": skipped,
    });
    format!("{:#}\n", json!({"format": 1, "results": [result]})).into_bytes()
}

fn details(
    Entry {
        certificate,
        held_out,
    }: &Entry,
) -> Value {
    let Certificate {
        bound,
        risk,
        kl,
        samples,
        details,
        spending,
        assumptions,
        ..
    } = certificate;
    let shares = spending.iter().map(
        |share| json!({"purpose": share.purpose, "probability": figure(share.probability), "events": share.events}),
    );
    let mut object = json!({
        "predictor": if bound.predictor() == Predictor::Gibbs { "gibbs" } else { "majority-vote" },
        "vacuous": certificate.is_vacuous(),
        "risk": figure(*risk),
        "kl": figure(*kl),
        "samples": samples.get(),
        "details": details.iter().map(|&(name, value)| (name.replace(' ', "_"), figure(value.into()))).collect::<Map<_, _>>(),
        "event": bound.event().name(),
        "failure_probability": figure(certificate.failure_probability()),
        "spending": shares.collect::<Value>(),
        "assumptions": assumptions,
    });
    if let Some(held_out) = held_out {
        object["held_out"] = figure((*held_out).into());
    }
    object
}

pub(super) fn csv(results: &Results) -> Vec<u8> {
    let names: Vec<&str> = results
        .entries
        .iter()
        .map(|entry| entry.certificate.bound.name())
        .collect();
    let values: Vec<String> = results
        .entries
        .iter()
        .map(|entry| json!(printable(entry.certificate.value)).to_string())
        .collect();
    format!("{}\n{}\n", names.join(","), values.join(",")).into_bytes()
}

/// A CSV file with a number for each name, or for each index from 0.
pub(super) fn named_column(heading: &str, names: Option<&[String]>, values: &[f64]) -> String {
    let name =
        |index: usize| names.map_or_else(|| index.to_string(), |names| csv_cell(&names[index]));
    let rows = values
        .iter()
        .enumerate()
        .map(|(index, value)| format!("{},{}\n", name(index), json!(value)));
    // An empty corner marks the first column as names, for pandas and for this program.
    format!(",{heading}\n{}", rows.collect::<String>())
}

/// Text that a spreadsheet will show as it is, and not run as a formula.
pub(super) fn csv_cell(text: &str) -> String {
    let is_formula = text.starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    let text = if is_formula {
        format!("'{text}")
    } else {
        text.to_owned()
    };
    let needs_quotes = text.contains([',', ';', '"', '\n', '\r', '\t']) || text.starts_with('#');
    if needs_quotes {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
