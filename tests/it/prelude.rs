//! The notions of the prelude, in specs, papers and reports.

use std::path::Path;

use pacproof_audit::{Entry, Options, audit, find_mistakes, settle_paper};
use pacproof_document::{Document, Macros, Text};
use pacproof_elaborate::{PaperReading, Prelude};
use pacproof_formula::latex::Printer;
use pacproof_formula::syntax::{ClaimSyntax, Shared};
use pacproof_formula::{check_claim, plain};
use pacproof_spec::{PRELUDE, read_prelude};

use crate::{Folder, assert_has};

const VARIABLES: &str = "let:
  A: space
  P, Q: positive distribution on A
  X: random real
  U, V, W: random element of A
  f: function on real
  g: A -> real
";

#[test]
fn the_example_of_each_notion_is_proved() {
    let examples = Vec::from_iter(
        PRELUDE
            .lines()
            .filter_map(|it| it.strip_prefix("  example: ")),
    );
    assert_eq!(examples.len(), read_prelude(PRELUDE).unwrap().len());
    let claims = examples
        .iter()
        .enumerate()
        .map(|(at, it)| format!("  - claim: c{at}\n    statement: {it}\n"));
    let spec = format!("{VARIABLES}body:\n{}", String::from_iter(claims));
    Folder::with(&[("a.yaml", &spec)])
        .run("check a.yaml --require proved")
        .exits(0);
}

#[test]
fn the_manual_lists_each_notion() {
    let read = |page| std::fs::read_to_string(crate::project(page)).unwrap();
    let page = read("docs/prelude.md") + &read("docs/analysis.md");
    for head in PRELUDE
        .lines()
        .filter_map(|it| it.strip_prefix("  plain: "))
    {
        assert_has(&page, &format!("`{}`", head.replace('|', r"\|")));
    }
}

#[test]
fn a_new_divergence_takes_one_entry() {
    let entry = r"
- notion: Jeffreys divergence
  plain: jeffreys(P, Q)
  let: {'P, Q': distribution}
  means: KL(P || Q) + KL(Q || P)
  notations: ['J(#P, #Q)']
  example: jeffreys(P, Q) = jeffreys(Q, P)
";
    let notions = read_prelude(&format!("{PRELUDE}{entry}")).unwrap();
    let shared = Shared {
        notions: notions.clone(),
        ..Shared::default()
    };
    for (factor, verdict) in [(1, "proved"), (2, "refuted")] {
        let statement =
            plain::statement(&format!("jeffreys(R, S) = {factor} * jeffreys(S, R)"), 0).unwrap();
        let claim = ClaimSyntax {
            variables: plain::declarations("A: space; R, S: positive distribution on A").unwrap(),
            statement: Some(statement.clone()),
            ..ClaimSyntax::default()
        };
        let checked = check_claim(&shared, &claim).unwrap();
        let audits = audit(&[Entry::new("a", &checked)], &Options::default());
        assert_eq!(audits[0].statement.verdict.name(), verdict);

        let latex = Printer::new(&shared, &claim).expression(&statement.formula);
        assert_eq!(latex, format!(r"J(R, S) = {factor} J(S, R)"));
        let paper = format!(
            r"Let $R$ and $S$ be positive distributions on a finite set. Then \[ {latex}. \]"
        );
        let document = Document::read(Path::new("a.tex"), &Macros::default(), &mut |_| {
            Ok(Text::from(&*paper))
        })
        .unwrap();
        let mut reading = PaperReading::of(
            document,
            &Prelude::new(notions.clone()).unwrap(),
            Vec::new(),
        );
        let early = find_mistakes(&mut reading, &Options::default());
        let audits = settle_paper(
            &mut reading,
            (&["a".into()], early),
            &Options::default(),
            &|_| (),
        );
        assert_eq!(audits[0].steps[0].standing.name(), verdict);
    }
}

#[test]
fn a_misuse_is_told_at_the_call() {
    for (formula, message) in [
        ("H(X) >= 0", "`X` is a `random element of` a space"),
        ("chi2(P, g) >= 0", "`Q` is a distribution"),
        ("g(U | V) >= 0", "`g` takes no bar or semicolon"),
        ("sum[v in values(X)](v) >= 0", "are not those of a space"),
    ] {
        let spec = format!("{VARIABLES}body:\n  - claim: a\n    chain: {formula}\n");
        let told = Folder::with(&[("a.yaml", &spec)])
            .run("check a.yaml")
            .exits(2)
            .err;
        assert_has(&told, message);
        assert_has(&told, "a.yaml:10:");
    }
}

#[test]
fn a_joint_law_is_shown_as_a_table() {
    let spec = "let:\n  A: space\n  p: distribution on A, A\nbody:\n  - claim: a\n    chain: Pr[(x, y) ~ p](x = y) > 0\n";
    let run = Folder::with(&[("a.yaml", spec)])
        .run("check a.yaml")
        .exits(1);
    ["p(0, .) = (", "p(1, .) = ("]
        .iter()
        .for_each(|row| assert_has(&run.out, row));
}

#[test]
fn a_report_shows_the_moves_of_a_written_proof() {
    let spec = "let: {n: 'int in [0, inf)'}\nbody: [{claim: c, chain: 'sum[k = 0..n](2 * k) = n * (n + 1) by induct n'}]";
    let folder = Folder::with(&[("a.yaml", spec)]);
    folder.run("report a.yaml --format md").exits(0);
    crate::assert_has(&folder.read("out/a.md"), "by induction on");
}
