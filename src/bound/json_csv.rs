//! Certificates as JSON and CSV.

use pacproof_bounds::{Bound, Certificate, Correction, Interval};
use serde_json::{Map, Value, json};

use super::{Entry, Results, Space};

/// Appends a certificate with all its digits, never below its value.
pub(super) fn push_number(out: &mut Vec<u8>, value: f64) {
    // Writing a finite number to memory cannot fail.
    serde_json::to_writer(out, &Certificate::printable(value)).ok();
}

/// A figure given for information. JSON has no infinity, so that is text.
fn figure(value: Interval) -> Value {
    match Certificate::rounded_figure(value) {
        rounded if rounded.is_finite() => rounded.into(),
        _ => json!("inf"),
    }
}

/// The fields of the JSON that stand before the results.
pub(super) fn preamble(bounds: &[Bound], headline: Option<Bound>) -> Map<String, Value> {
    let mut fields = Map::from_iter([("format".to_owned(), json!(1))]);
    if let Some(headline) = headline {
        let others = bounds
            .iter()
            .filter(|&&bound| bound != headline)
            .map(|bound| bound.name());
        fields.insert("headline".into(), json!(headline.name()));
        fields.insert("for_comparison_only".into(), others.collect());
    }
    fields
}

/// What rows of a batch have in common, as they have no details of their own.
pub(super) fn batch_theorems(bounds: &[Bound], corrections: &[Correction]) -> [(String, Value); 2] {
    let theorems = bounds.iter().map(|bound| (bound.name(), bound.theorem()));
    [
        ("theorems".into(), theorems.collect()),
        ("corrections".into(), theorems_of(corrections)),
    ]
}

fn theorems_of(corrections: &[Correction]) -> Value {
    corrections.iter().map(|it| it.theorem()).collect()
}

pub(super) fn json(results: &Results, headline: Option<Bound>) -> Vec<u8> {
    let by_name = |value: &dyn Fn(&Entry) -> Value| -> Value {
        results
            .entries
            .iter()
            .map(|entry| (entry.certificate.bound.name(), value(entry)))
            .collect()
    };
    let value = |entry: &Entry| json!(Certificate::printable(entry.certificate.value));
    let mut result = json!({});
    if let Some(entry) = results.entry(headline) {
        result["certificate"] = value(entry);
    }
    result["bounds"] = by_name(&value);
    match results.space {
        Space::Unknown => {}
        Space::Hypotheses(count) => result["hypotheses"] = json!(count),
        Space::Features(count) => result["features"] = json!(count),
    }
    if let Some(names) = &results.names {
        result["names"] = json!(names);
    }
    result["certificates"] = by_name(&|entry| details(entry, results.space));
    result["skipped"] = results
        .skipped
        .iter()
        .map(|&(bound, reason)| (bound.name(), reason))
        .collect();
    let mut document = preamble(&results.bounds(), headline);
    document.insert("results".into(), Value::Array(vec![result]));
    format!("{:#}\n", Value::Object(document)).into_bytes()
}

fn details(
    Entry {
        certificate,
        held_out,
        posterior,
    }: &Entry,
    space: Space,
) -> Value {
    let Certificate {
        bound,
        theorem,
        corrections,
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
        "predictor": bound.predictor().name(),
        "vacuous": certificate.is_vacuous(),
        "risk": figure(*risk),
        "kl": figure(*kl),
        "samples": samples.get(),
        "details": details.iter().map(|&(name, value)| (name.replace(' ', "_"), figure(value.into()))).collect::<Map<_, _>>(),
        "theorem": theorem,
        "corrections": theorems_of(corrections),
        "event": bound.event().name(),
        "failure_probability": figure(certificate.failure_probability()),
        "spending": shares.collect::<Value>(),
        "assumptions": assumptions,
    });
    if let Some(held_out) = held_out {
        object["held_out"] = figure((*held_out).into());
        object["held_out_error"] = json!(super::held_out::name(*bound)[1]);
    }
    match space {
        Space::Unknown => {}
        Space::Hypotheses(_) => object["posterior"] = json!(posterior),
        Space::Features(_) => object["posterior_mean"] = json!(posterior),
    }
    object
}

pub(super) fn csv_header(bounds: &[Bound], headline: Option<Bound>) -> String {
    let opening = headline.map(|_| "certificate,bound,for comparison only:");
    Vec::from_iter(
        opening
            .into_iter()
            .chain(bounds.iter().map(|bound| bound.name())),
    )
    .join(",")
}

pub(super) fn csv(results: &Results, headline: Option<Bound>) -> Vec<u8> {
    let value = |entry: &Entry| json!(Certificate::printable(entry.certificate.value)).to_string();
    let opening = results
        .entry(headline)
        .map(|entry| format!("{},{},", value(entry), entry.certificate.bound));
    let row = Vec::from_iter(opening.into_iter().chain(results.entries.iter().map(value)));
    format!(
        "{}\n{}\n",
        csv_header(&results.bounds(), headline),
        row.join(",")
    )
    .into_bytes()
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
