//! Tests of reading LaTeX.

mod cases;
mod documents;
mod limits;
mod papers;
mod round_trip;

use pacproof_document::{Macros, Text};
use pacproof_elaborate::{Context, Written};
use pacproof_formula::syntax::ClaimSyntax;
use pacproof_formula::{Diagnostic, check_claim};

/// Takes a line such as `let a, b: real` or `draw S \sim D^m` into a spec or claim.
fn add(written: &mut Written, line: &str) -> bool {
    let Some((key, rest)) = line.split_once(' ') else {
        return false;
    };
    let entry = || {
        rest.split_once(": ")
            .map(|(key, value)| (Text::from(key), Text::from(value)))
            .unwrap()
    };
    match key {
        "let" => written.variables.push(entry()),
        "define" => written.definitions.push(entry()),
        "for_all" => written.chosen.push(entry()),
        "steps" => written.steps.push(entry()),
        "draw" => written.draws.push(rest.into()),
        "assume" => written.hypotheses.push(rest.into()),
        "statement" => written.statement = Some(rest.into()),
        "chain" => written.chain = Some(rest.replace('⏎', "\n").as_str().into()),
        _ => return false,
    }
    true
}

fn context(lines: &str) -> Result<Context, Diagnostic> {
    let mut written = Written::default();
    written.all_latex = Some(true);
    let macros: Vec<_> = lines
        .lines()
        .filter(|line| !add(&mut written, line.trim()))
        .collect();
    Context::new(Macros::read(&macros.join("\n").as_str().into()), &written)
}

/// Reads a claim, which must then be well typed.
fn read(context: &Context, written: &Written) -> Result<ClaimSyntax, Diagnostic> {
    let claim = context.claim(written)?;
    check_claim(context.shared(), &claim).map(|_| claim)
}

/// A claim of one entry, such as `chain a = b`.
fn claim_of(entry: &str) -> Written {
    let mut written = Written::default();
    assert!(add(&mut written, entry));
    written
}

fn chain(text: &str) -> Written {
    claim_of(&format!("chain {text}"))
}
