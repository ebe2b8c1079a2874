//! A paper's displays, line by line, and the count of them.

use std::fmt::Write;

use pacproof_audit::{Standing, StepAudit};
use pacproof_elaborate::{Role, Step};
use pacproof_engine::{CheckedPaper, is_worth_a_look};

use crate::terminal::counted;

pub(super) fn listing(file: &CheckedPaper, explains: bool) -> String {
    let mut out = String::new();
    for (_, display, audit) in file.displays() {
        let verdict = if display.role == Role::Claim {
            audit.standing().name()
        } else {
            display.role.name()
        };
        let _ = writeln!(out, "{}: {verdict}", file.paper.place_of(display.span));
        for (index, (step, audit)) in display.steps.iter().zip(&audit.steps).enumerate() {
            match step {
                Ok(step) if explains => explain(file, (index + 1, step, audit), &mut out),
                Err(error) if explains => {
                    _ = writeln!(out, "  step {}: not read: {}", index + 1, error.message)
                }
                _ => {}
            }
        }
        out.extend(
            audit
                .given()
                .iter()
                .filter(|_| !explains)
                .map(|it| format!("  given {}\n", it.text)),
        );
    }
    out + "\n"
}

fn explain(
    file: &CheckedPaper,
    (number, step, audit): (usize, &Step, &StepAudit),
    out: &mut String,
) {
    let _ = writeln!(out, "  step {number}: {}", audit.standing.name());
    for part in &step.setting {
        let source = part
            .source
            .map_or("its use".to_owned(), |span| file.paper.place_of(span));
        let _ = writeln!(out, "    {}    from {source}", part.said);
    }
    for formula in step
        .readings
        .iter()
        .filter_map(|it| it.as_stated.syntax.statement.as_ref())
    {
        let _ = writeln!(out, "    read as {}", formula.formula);
    }
    out.extend(
        audit
            .given
            .iter()
            .map(|it| format!("    given {}\n", it.text)),
    );
    let doubts = step
        .doubts
        .iter()
        .filter(|_| audit.standing == Standing::Doubted);
    out.extend(doubts.map(|it| {
        format!(
            "    doubt: {}    at {}\n",
            it.text,
            file.paper.place_of(it.span)
        )
    }));
}

/// Where to find what was not printed.
pub(super) fn advice(file: &CheckedPaper, is_verbose: bool) -> String {
    let steps = || {
        file.displays()
            .flat_map(|(_, display, audit)| display.steps.iter().zip(&audit.steps))
    };
    let unread = steps().filter(|(step, _)| step.is_err()).count();
    let unchecked = steps()
        .filter(|(step, audit)| step.is_ok() && audit.standing == Standing::Unchecked)
        .count();
    let unlikely = steps()
        .filter(|(step, audit)| {
            audit.standing == Standing::Doubted
                && step.as_ref().is_ok_and(|it| !is_worth_a_look(it))
        })
        .count();
    let mut out = String::new();
    if file.paper.lacks_root && unread + unchecked > 0 {
        out += "note: no file was found that includes this one; if its macros are in another, name that with `--root FILE`\n";
    }
    if !is_verbose && !file.requires_proof && unread + unchecked + unlikely > 0 {
        let counts = [
            (unread, "not read"),
            (unchecked, "unchecked"),
            (unlikely, "doubted for want of a type or a definition"),
        ];
        let counts = Vec::from_iter(
            counts
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, what)| format!("{} {what}", counted(*count, "step"))),
        );
        let _ = writeln!(out, "note: `--verbose` also shows {}", counts.join(", "));
    }
    out
}

/// One line that counts every role and verdict, so that silence is not taken for approval.
pub(super) fn totals(file: &CheckedPaper) -> String {
    let (roles, verdicts) = (file.roles(), file.verdicts());
    let verdicts = Vec::from_iter(
        verdicts
            .iter()
            .filter(|(_, count)| *count > 0)
            .map(|(standing, count)| format!("{count} {}", standing.name())),
    );
    let roles = roles.map(|(role, count)| match role {
        Role::Claim if count > 0 => {
            format!("{} ({})", counted(count, "claim"), verdicts.join(", "))
        }
        Role::Informal | Role::Unread => format!("{count} {}", role.name()),
        _ => counted(count, role.name()),
    });
    format!("{}: {}\n", file.paper.path.display(), roles.join(", "))
}
