//! The claims of a paper as a spec in the plain language.

use std::collections::HashSet;
use std::fmt::Write;

use pacproof_audit::{Standing, StepAudit};
use pacproof_elaborate::Step;
use pacproof_engine::CheckedPaper;
use pacproof_formula::syntax::{ClaimSyntax, Declaration, Type};
use pacproof_formula::{Diagnostic, Span};
use pacproof_spec::Spec;

use super::names::with_plain_names;

const ADVICE: &str = "\
# Each claim is one step of the paper, with the setting that was read there. The paper's definitions are written out.
# A comment that opens with `confirm` says what the paper does not say itself.
";

pub(super) struct Draft {
    pub yaml: String,
    /// How many of the steps it has as claims.
    pub claims: usize,
    pub steps: usize,
}

/// In single quotes, unless YAML would read it as it stands.
fn scalar(text: &str) -> String {
    let text = text.replace(is_line_end, " ");
    let is_bare = text.starts_with(char::is_alphabetic)
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.ends_with([':', ' ']);
    if is_bare {
        text
    } else {
        format!("'{}'", text.replace('\'', "''"))
    }
}

fn is_line_end(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

fn comment(text: &str) -> String {
    format!("  # {}\n", text.replace(is_line_end, " "))
}

impl Draft {
    pub(super) fn of(paper: &CheckedPaper) -> Draft {
        let title = paper
            .paper
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let (mut body, mut claims, mut steps, mut ids) = (String::new(), 0, 0, HashSet::new());
        for (id, display, audit) in paper.displays() {
            for (index, step) in display.steps.iter().zip(&audit.steps).enumerate() {
                let mut id = if display.steps.len() > 1 {
                    format!("{id}/{}", index + 1)
                } else {
                    id.to_owned()
                };
                while !ids.insert(id.trim().to_owned()) {
                    id.push('+');
                }
                let written = block(paper, &id, step);
                (claims, steps) = (claims + usize::from(written.is_ok()), steps + 1);
                body += &(written.unwrap_or_else(|comments| comments) + "\n");
            }
        }
        let yaml = format!(
            "title: {}\n{ADVICE}body:{}\n{}\n",
            scalar(&title),
            if claims == 0 { " []" } else { "" },
            body.trim_end()
        );
        Draft {
            yaml,
            claims,
            steps,
        }
    }
}

/// A claim, or else comments. A spec has no verdict `doubted`, so a doubted step would fail there if it were a claim.
fn block(
    paper: &CheckedPaper,
    id: &str,
    (step, audit): (&Result<Step, Diagnostic>, &StepAudit),
) -> Result<String, String> {
    let place = |span: Span| paper.paper.place_of(span);
    let step = step
        .as_ref()
        .map_err(|error| comment(&format!("{}: not read: {error}", place(error.span))))?;
    let claim = audit
        .syntax
        .as_ref()
        .map(|it| entries(id, &with_plain_names(it)))
        .unwrap_or_default();
    let mut comments = comment(&format!("{}: {}", place(step.span), audit.standing.name()));
    let doubts = step
        .doubts
        .iter()
        .map(|it| format!("{} ({})", it.text, place(it.span)));
    let doubts = doubts
        .chain(audit.reservation.clone())
        .filter(|_| audit.standing == Standing::Doubted);
    let given = audit.given.iter().map(|it| format!("given {}", it.text));
    comments.extend(
        doubts
            .chain(given)
            .map(|text| comment(&format!("confirm: {text}"))),
    );
    let refusal = Spec::parse("", &format!("body:\n{claim}")).err();
    comments.extend(
        refusal
            .iter()
            .flat_map(|it| &it.errors)
            .map(|error| comment(&format!("confirm: {error}"))),
    );
    if refusal.is_some() || matches!(audit.standing, Standing::Doubted | Standing::Unchecked) {
        return Err(comments + &String::from_iter(claim.lines().map(|line| comment(&line[2..]))));
    }
    Ok(comments + &claim)
}

fn entries(id: &str, claim: &ClaimSyntax) -> String {
    let mut yaml = format!("  - claim: {}\n", scalar(id));
    let mut list = |key: &str, lines: Vec<String>| {
        yaml.extend((!lines.is_empty()).then(|| format!("    {key}:\n")));
        yaml.extend(lines.iter().map(|line| format!("      {line}\n")));
    };
    let entry = |key: &dyn ToString, value: &dyn ToString| {
        format!(
            "{}: {}",
            scalar(&key.to_string()),
            scalar(&value.to_string())
        )
    };
    let declared = |variables: &[Declaration]| {
        Vec::from_iter(variables.iter().map(|it| entry(&it.name, &it.declared)))
    };
    let item = |formula: String| format!("- {}", scalar(&formula));
    let mut variables = claim.variables.clone();
    variables.sort_by_key(|it| it.declared != Type::Space);
    list("let", declared(&variables));
    list(
        "define",
        claim
            .definitions
            .iter()
            .map(|it| entry(&it.name, &it.body))
            .collect(),
    );
    list(
        "draw",
        claim.draws.iter().map(|it| item(it.to_string())).collect(),
    );
    list("for_all", declared(&claim.chosen));
    list(
        "assume",
        claim
            .hypotheses
            .iter()
            .map(|it| item(it.to_string()))
            .collect(),
    );
    for (key, formula) in [
        ("with_probability", claim.confidence.clone()),
        ("statement", claim.asserted()),
    ] {
        if let Some(formula) = formula {
            let _ = writeln!(yaml, "    {key}: {}", scalar(&formula.to_string()));
        }
    }
    yaml
}
