//! What the author of a paper has to look at, the gravest first.

use pacproof_audit::{Standing, StepAudit, Verdict};
use pacproof_elaborate::{Doubt, Lack, Step};
use pacproof_formula::Diagnostic;

use crate::check::Arguments;
use crate::check::problems::{Problem, Severity, explain};
use crate::reviewed::Reviewed;

/// How many of a step's doubts are named.
const MAX_DOUBTS_SHOWN: usize = 3;

/// Whether a doubted step is likely to be a slip: all its names are declared, and all its definitions were used.
pub(super) fn is_worth_a_look(step: &Step) -> bool {
    step.doubts.iter().all(|it| it.lack >= Lack::Sentence)
}

/// The steps that are refuted or undefined.
pub(super) fn mistakes(file: &Reviewed, arguments: &Arguments) -> Vec<Problem> {
    of_steps(file, arguments, Standing::Undefined)
}

pub(super) fn problems(file: &Reviewed, arguments: &Arguments) -> Vec<Problem> {
    let faults = file.paper.reading.faults.iter();
    let faults = faults.map(|it| diagnosed(it, it.message.clone(), Severity::Warning));
    of_steps(file, arguments, Standing::Proved)
        .into_iter()
        .chain(faults)
        .collect()
}

fn of_steps(file: &Reviewed, arguments: &Arguments, least: Standing) -> Vec<Problem> {
    let mut problems = Vec::new();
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
                _ if audit.standing < least => continue,
                Err(error) if fails || arguments.verbose => diagnosed(
                    error,
                    format!("{subject} is not read: {}", error.message),
                    severity,
                ),
                Ok(step)
                    if fails
                        || (audit.standing == Standing::Unchecked && arguments.verbose)
                        || (audit.standing == Standing::Doubted
                            && !arguments.quiet
                            && (arguments.verbose || is_worth_a_look(step))) =>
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
        severity,
        title,
        span: error.span,
        label: String::new(),
        notes,
    }
}

fn judged(
    file: &Reviewed,
    (step, audit): (&Step, &StepAudit),
    title: String,
    severity: Severity,
) -> Problem {
    let mut problem = Problem {
        severity,
        title,
        span: step.span,
        label: String::new(),
        notes: Vec::new(),
    };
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
    problem.notes.extend(audit.finding.repairs.iter().map(|it| {
        (
            "mend",
            format!("{}; then it is {}", it.change, it.verdict.name()),
        )
    }));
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
