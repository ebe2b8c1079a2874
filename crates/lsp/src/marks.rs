//! Each step's verdict, with what a hover says of it: its reading, its setting and its proof.

use std::fmt::Write;

use pacproof_audit::{Finding, Standing, StepAudit, Verdict};
use pacproof_elaborate::{Role, Step};
use pacproof_engine::{Checked, CheckedPaper, CheckedSpec, assignments, judged};
use pacproof_formula::Span;
use pacproof_spec::Paper;

pub(crate) struct Mark {
    pub span: Span,
    /// Whether it is for a whole display, which is shown only where none of its steps is.
    pub is_claim: bool,
    /// `None` while it waits for its proof.
    pub verdict: Option<&'static str>,
    /// Plain text.
    pub account: String,
}

pub(crate) fn of(file: &Checked) -> Vec<Mark> {
    match file {
        Checked::Paper(file) => of_paper(file),
        Checked::Spec(file) => of_spec(file),
    }
}

fn of_paper(file: &CheckedPaper) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (_, display, audit) in file.displays() {
        for (step, audit) in display.steps.iter().zip(&audit.steps) {
            marks.push(match step {
                Ok(step) => Mark {
                    span: step.span,
                    is_claim: false,
                    verdict: (!audit.finding.is_waiting()).then(|| audit.standing.name()),
                    account: account(&file.paper, step, audit),
                },
                Err(error) => Mark {
                    span: error.span,
                    is_claim: false,
                    verdict: Some("not read"),
                    account: (error.hints.iter())
                        .fold(error.message.clone(), |text, it| text + "\nhelp: " + it),
                },
            });
        }
        let is_waiting = audit.steps.iter().any(|it| it.finding.is_waiting());
        let (verdict, account) = match display.role {
            Role::Claim => (
                audit.standing().name(),
                "This is the worst verdict of its steps.",
            ),
            Role::Unread => ("not read", "No step of this display is read."),
            role => (role.name(), "It is no claim, so it is not judged."),
        };
        let verdict = (!is_waiting).then_some(verdict);
        marks.push(Mark {
            span: display.span,
            is_claim: true,
            verdict,
            account: account.into(),
        });
    }
    marks
}

fn account(paper: &Paper, step: &Step, audit: &StepAudit) -> String {
    let mut text = String::new();
    for formula in step
        .readings
        .iter()
        .filter_map(|it| it.as_stated.syntax.asserted())
    {
        let _ = writeln!(text, "read as {formula}");
    }
    text += "\nsetting\n";
    for part in &step.setting {
        let source = part
            .source
            .map_or("its use".to_owned(), |span| paper.place_of(span));
        let _ = writeln!(text, "  {}    from {source}", part.said);
    }
    text += &grounds(&audit.finding);
    text.extend(audit.given.iter().map(|it| format!("given {}\n", it.text)));
    let doubts = step
        .doubts
        .iter()
        .map(|it| format!("{} ({})", it.text, paper.place_of(it.span)));
    let doubts = doubts
        .chain(audit.reservation.clone())
        .filter(|_| audit.standing == Standing::Doubted);
    text.extend(doubts.map(|it| format!("doubt: {it}\n")));
    text
}

fn of_spec(file: &CheckedSpec) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (claim, audit) in file.claims() {
        let syntax = &claim.syntax;
        let assertions = claim
            .checked
            .steps
            .iter()
            .map(Some)
            .chain([claim.checked.statement.as_ref()]);
        for (item, assertion) in judged(claim, audit).zip(assertions) {
            let (formula, confidence) = item.asserted_in(claim);
            let mentioned = assertion
                .map(|it| it.proposition.mentioned_variables())
                .unwrap_or_default();
            let is_chosen = |name: &str| syntax.chosen.iter().any(|it| it.name.text == name);
            let declared = mentioned
                .iter()
                .filter(|it| !is_chosen(it.name()))
                .filter_map(|variable| {
                    let mut all = syntax.variables.iter().chain(&file.spec.shared.variables);
                    all.find(|it| it.name.text == variable.name())
                });
            let setting = declared
                .map(|it| format!("  let {}: {}\n", it.name, it.declared))
                .chain(syntax.draws.iter().map(|it| format!("  draw {it}\n")))
                .chain(
                    syntax
                        .chosen
                        .iter()
                        .map(|it| format!("  for_all {}: {}\n", it.name, it.declared)),
                )
                .chain(
                    syntax
                        .hypotheses
                        .iter()
                        .map(|it| format!("  assume {it}\n")),
                )
                .chain(confidence.map(|it| format!("  w.p. {it}\n")));
            let reading = formula.map_or(String::new(), |it| format!("read as {it}\n"));
            marks.push(Mark {
                span: item.span,
                is_claim: false,
                verdict: (!item.finding.is_waiting()).then(|| item.finding.verdict.name()),
                account: format!(
                    "{reading}\nsetting\n{}{}",
                    String::from_iter(setting),
                    grounds(item.finding)
                ),
            });
        }
    }
    marks
}

/// The proof, or what stands in its place.
fn grounds(finding: &Finding) -> String {
    let mut lines = vec![String::new()];
    match &finding.verdict {
        _ if finding.is_waiting() => {}
        Verdict::Proved(proof) => {
            let used = [&proof.rules[..], &proof.cited].concat();
            lines.extend((!used.is_empty()).then(|| format!("proof by {}", used.join(", "))));
            lines.extend(proof.side_conditions.iter().map(|it| format!("  as {it}")));
        }
        Verdict::Tested {
            instances,
            obstacle,
        } => {
            lines.push(format!("no counterexample among {instances} instances"));
            lines.extend(obstacle.iter().map(|it| format!("no proof: {it}")));
        }
        Verdict::Refuted(instance) | Verdict::Undefined(instance) => {
            lines.push("counterexample".into());
            lines.extend(
                assignments(instance.values())
                    .iter()
                    .map(|it| format!("  {it}")),
            );
        }
        Verdict::Unchecked { reason } => lines.push(reason.clone()),
    }
    lines.join("\n") + "\n"
}
