//! The tables in `tests/cases`.
//!
//! A `#` line opens a section, whose next lines declare names and macros; `##` keeps those above. A case is
//! `WRITTEN  →  READ`, or `WRITTEN  →  ! WORDS OF THE ERROR`. What is written is an expression, or else entries of a
//! claim with ` ¦ ` between them.

use pacproof_elaborate::Written;
use pacproof_formula::syntax::ClaimSyntax;

fn outline(claim: &ClaimSyntax) -> String {
    let mut parts: Vec<String> = claim
        .hypotheses
        .iter()
        .map(|hypothesis| format!("assume {hypothesis};"))
        .collect();
    for (index, (left, row)) in claim
        .chain
        .iter()
        .flat_map(|chain| chain.sides())
        .enumerate()
    {
        parts.extend(
            (index == 0)
                .then(|| left.to_string())
                .or(row.restart.as_ref().map(|left| format!("// {left}"))),
        );
        parts.push(format!("{} {}", row.relation.symbol(), row.right));
        parts.extend(
            row.confidence
                .iter()
                .map(|confidence| format!("[w.p. {confidence}]")),
        );
        parts.extend(
            row.reason
                .iter()
                .map(|reason| format!("[by {}]", reason.text)),
        );
        parts.extend(
            row.reason
                .iter()
                .flat_map(|reason| &reason.witnesses)
                .map(|witness| format!("[{}]", witness.body)),
        );
    }
    parts.extend(
        claim
            .statement
            .iter()
            .map(|statement| statement.formula.to_string()),
    );

    parts.join(" ")
}

fn outcome(declarations: &str, case: &str) -> String {
    let mut written = Written::default();
    let is_claim = case
        .split(" ¦ ")
        .all(|entry| crate::add(&mut written, entry));
    if !is_claim {
        written.chain = Some(
            format!("0 = {}", case.rsplit(" ¦ ").next().unwrap())
                .as_str()
                .into(),
        );
    }
    match crate::context(declarations).and_then(|context| crate::read(&context, &written)) {
        Ok(claim) if is_claim => outline(&claim),
        Ok(claim) => outline(&claim).replacen("0 = ", "", 1),
        Err(error) => format!("! {} ({})", error.message, error.hints.join("; ")),
    }
}

fn run(file: &str) {
    let table = std::fs::read_to_string(format!(
        "{}/tests/cases/{file}.txt",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap();
    let (mut declarations, mut wrong, mut count) = (String::new(), Vec::new(), 0);
    for line in table.lines() {
        match line.split_once("  →  ") {
            None if line.starts_with("# ") => declarations.clear(),
            None if line.starts_with("## ") => {}
            None => declarations.extend([line, "\n"]),
            Some((case, expected)) => {
                let found = outcome(&declarations, case);
                let is_right = expected
                    .strip_prefix("! ")
                    .map_or(found == expected, |words| {
                        found.starts_with('!') && found.contains(words)
                    });
                wrong.extend(
                    (!is_right)
                        .then(|| format!("{case}\n  expected {expected}\n  found    {found}")),
                );
                count += 1;
            }
        }
    }
    assert!(
        count > 0 && wrong.is_empty(),
        "{} of {count} are wrong:\n{}",
        wrong.len(),
        wrong.join("\n")
    );
}

#[test]
fn names_and_arithmetic() {
    run("arithmetic");
}

#[test]
fn averages_sums_and_extremes() {
    run("operators");
}

#[test]
fn rows_reasons_and_macros() {
    run("chains");
}
