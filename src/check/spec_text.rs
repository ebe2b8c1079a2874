//! A spec's verdicts for people: a line for each step, and the count of them.

use annotate_snippets::renderer::{AnsiColor, Style};
use pacproof_audit::{ClaimAudit, Necessity, Verdict, Without};
use pacproof_engine::{CheckedSpec, assignments, judged, subject};
use pacproof_spec::ClaimBlock;

use crate::terminal::counted;

const VERDICTS: [&str; 5] = ["proved", "tested", "refuted", "undefined", "unchecked"];

pub(super) fn listing(
    claim: &ClaimBlock,
    audit: &ClaimAudit,
    is_verbose: bool,
    colour: bool,
) -> String {
    let paint = |style: Style, text: &str| {
        if colour {
            format!("{style}{text}{style:#}")
        } else {
            text.to_owned()
        }
    };
    let mut out = paint(Style::new().bold(), &claim.id);
    out += if claim.expects_refutation {
        " (a mistake on purpose)\n"
    } else {
        "\n"
    };
    for item in judged(claim, audit) {
        let verdict = &item.finding.verdict;
        let (ink, remark) = match verdict {
            Verdict::Proved(proof) => {
                let grounds = [&proof.rules[..], &proof.cited].concat().join(", ");
                (
                    AnsiColor::Green,
                    if grounds.is_empty() {
                        grounds
                    } else {
                        format!("by {grounds}")
                    },
                )
            }
            Verdict::Tested {
                instances,
                obstacle,
            } => {
                let obstacle = obstacle
                    .as_ref()
                    .map_or(String::new(), |obstacle| format!("; {obstacle}"));
                (
                    AnsiColor::Yellow,
                    format!("on {}{obstacle}", counted(*instances as usize, "instance")),
                )
            }
            Verdict::Refuted(_) | Verdict::Undefined(_) => (AnsiColor::Red, String::new()),
            Verdict::Unchecked { reason } => (AnsiColor::Magenta, reason.clone()),
        };
        let subject = item
            .step
            .map_or("statement".to_owned(), |index| format!("step {index}"));
        let padding = " ".repeat(10 - verdict.name().len());
        out += format!(
            "  {subject:<10} {}{padding}{remark}",
            paint(ink.on_default(), verdict.name())
        )
        .trim_end();
        out.push('\n');
        if let (Verdict::Proved(proof), true) = (verdict, is_verbose) {
            out.extend(
                proof
                    .side_conditions
                    .iter()
                    .map(|condition| format!("{:23}as {condition}\n", "")),
            );
        }
        if let Some(gap) = &item.finding.gap {
            let values = assignments(&gap.values).join(", ");
            let size = if gap.size.contains(0.0) {
                "0".to_owned()
            } else {
                gap.size.lower_digits(4)
            };
            let at = if is_verbose { &values } else { "one instance" };
            out += &format!("{:23}the {} gap is {size} at {at}\n", "", gap.inequality);
        }
    }
    out.extend(audit.hypotheses.iter().map(without));
    out + "\n"
}

fn without(necessity: &Necessity) -> String {
    let outcome = match &necessity.without {
        Without::Fails {
            step,
            counterexample,
        } => {
            let verdict = if counterexample.is_undefined() {
                "undefined"
            } else {
                "refuted"
            };
            format!(
                "{} is {verdict} at {}",
                subject(*step),
                assignments(counterexample.values()).join(", ")
            )
        }
        Without::StillProved => "it is still proved".to_owned(),
        Without::Undecided => "no counterexample appears, but it is not all proved".to_owned(),
    };
    format!("  without `{}`, {outcome}\n", necessity.hypothesis)
}

/// One line that sums up a file.
pub(super) fn totals(file: &CheckedSpec) -> String {
    if file.audits.is_empty() && !file.errors.is_empty() {
        return String::new();
    }
    let tally = |noun: &str, verdicts: Vec<&str>| {
        let counts = VERDICTS.map(|name| {
            (
                verdicts.iter().filter(|verdict| **verdict == name).count(),
                name,
            )
        });
        let counts = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, name)| format!("{count} {name}"));
        let counts = counts.collect::<Vec<_>>().join(", ");
        (!verdicts.is_empty()).then(|| format!("{} ({counts})", counted(verdicts.len(), noun)))
    };
    let steps = tally(
        "step",
        file.audits
            .iter()
            .flat_map(|audit| &audit.steps)
            .map(|step| step.verdict.name())
            .collect(),
    );
    let statements = tally(
        "statement",
        file.audits
            .iter()
            .map(|audit| audit.statement.verdict.name())
            .collect(),
    );
    let tallies: String = steps
        .into_iter()
        .chain(statements)
        .map(|tally| tally + "; ")
        .collect();
    let failing = file
        .audits
        .iter()
        .filter(|audit| !audit.passes(file.requires_proof))
        .count();
    let outcome = match (failing, file.errors.len()) {
        _ if file.audits.is_empty() => "no claims".to_owned(),
        (0, 0) => "all claims pass".to_owned(),
        (_, 0) => format!("{} failed", counted(failing, "claim")),
        (_, errors) => format!(
            "{} failed, and the input has {}",
            counted(failing, "claim"),
            counted(errors, "error")
        ),
    };
    format!("{}: {tallies}{outcome}\n", file.spec.path().display())
}
