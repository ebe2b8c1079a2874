//! What the author of a paper has to look at, the gravest first.

use pacproof_audit::{Standing, StepAudit, Verdict};
use pacproof_elaborate::{Doubt, Lack, Step};
use pacproof_formula::Diagnostic;

use super::counterexamples::explain;
use super::{Problem, Severity, Verbosity, mend, with_confidence};
use crate::CheckedPaper;

/// How many of a step's doubts are named.
const MAX_DOUBTS_SHOWN: usize = 3;

/// Whether a doubted step is likely to be a slip: all its names are declared, and all its definitions were used.
pub fn is_worth_a_look(step: &Step) -> bool {
    step.doubts.iter().all(|it| it.lack >= Lack::Sentence)
}

pub(crate) fn problems(file: &CheckedPaper, verbosity: Verbosity) -> Vec<Problem> {
    let faults = file.paper.reading.faults.iter();
    let faults = faults.map(|it| diagnosed(it, it.message.clone(), Severity::Warning));
    of_steps(file, verbosity)
        .into_iter()
        .chain(faults)
        .collect()
}

fn of_steps(file: &CheckedPaper, verbosity: Verbosity) -> Vec<Problem> {
    let (mut problems, is_verbose) = (Vec::new(), verbosity == Verbosity::Verbose);
    for (id, display, audit) in file.displays() {
        for (index, (step, audit)) in display.steps.iter().zip(&audit.steps).enumerate() {
            let subject = if display.steps.len() > 1 {
                format!("step {} of `{id}`", index + 1)
            } else {
                format!("`{id}`")
            };
            let fails = !audit.standing.passes(file.requires_proof);
            let severity = if fails {
                Severity::Error
            } else {
                Severity::Warning
            };
            let problem = match step {
                _ if audit.finding.is_waiting() => continue,
                Err(error) if fails || is_verbose => diagnosed(
                    error,
                    format!("{subject} is not read: {}", error.message),
                    severity,
                ),
                Ok(step)
                    if fails
                        || (audit.standing == Standing::Unchecked && is_verbose)
                        || (audit.standing == Standing::Doubted
                            && verbosity != Verbosity::Quiet
                            && (is_verbose || is_worth_a_look(step))) =>
                {
                    judged(
                        file,
                        (step, audit),
                        format!("{subject} is {}", audit.standing.name()),
                        severity,
                    )
                }
                _ => continue,
            };
            let problem = Problem {
                verdict: Some(audit.standing.name()),
                formula: match step.as_ref().map(|it| &it.readings[0].as_stated.syntax) {
                    Ok(read) => with_confidence(read.asserted(), read.asserted_confidence()),
                    Err(_) => Vec::from_iter(display.latex.split_whitespace()).join(" "),
                },
                ..problem
            };
            problems.push((std::cmp::Reverse(audit.standing), problem));
        }
    }
    problems.sort_by_key(|(standing, _)| *standing);
    problems.into_iter().map(|(_, problem)| problem).collect()
}

fn diagnosed(error: &Diagnostic, title: String, severity: Severity) -> Problem {
    let notes = error
        .hints
        .iter()
        .map(|hint| ("help", hint.clone()))
        .collect();
    Problem {
        notes,
        ..Problem::new(severity, title, error.span)
    }
}

fn judged(
    file: &CheckedPaper,
    (step, audit): (&Step, &StepAudit),
    title: String,
    severity: Severity,
) -> Problem {
    let mut problem = Problem::new(severity, title, step.span);
    match &audit.finding.verdict {
        Verdict::Refuted(instance) | Verdict::Undefined(instance) => {
            explain(instance, &mut problem)
        }
        Verdict::Unchecked { reason } => problem.notes.push(("note", reason.clone())),
        Verdict::Tested { .. } | Verdict::Proved(_) => {
            problem.title.push_str(", but a proof is required")
        }
    }
    problem
        .notes
        .extend(audit.given.iter().map(|it| ("given", it.text.clone())));
    problem.notes.extend(audit.finding.repairs.iter().map(mend));
    if let Some(doubt) = step
        .doubts
        .first()
        .filter(|it| it.lack == Lack::Meaning && audit.standing == Standing::Unchecked)
    {
        let directive = file.paper.comment(&doubt.directive);
        problem.notes.push((
            "help",
            format!("`{directive}` before the display would say so"),
        ));
    }
    if audit.standing == Standing::Doubted {
        let named = |it: &Doubt| format!("{} ({})", it.text, file.paper.place_of(it.span));
        let doubts = step
            .doubts
            .iter()
            .take(MAX_DOUBTS_SHOWN)
            .map(named)
            .chain(audit.reservation.clone());
        problem.notes.extend(doubts.map(|text| ("doubt", text)));
        let directive = step.doubts.first().map_or("complete", |it| &it.directive);
        problem.notes.push((
            "help",
            format!(
                "`{}` before the display would settle the first",
                file.paper.comment(directive)
            ),
        ));
    }
    problem
}
