//! Specs that hold LaTeX or take it from a file.

use std::path::PathBuf;

use pacproof_spec::Spec;

fn beside_notes(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "notes", name]
        .iter()
        .collect()
}

#[test]
fn an_unreadable_claim_points_into_the_authors_file_and_hides_no_other() {
    let text = "let:\n  a, b: real\nbody:\n  - claim: squares\n    from: means.tex:8\n    steps:\n      1: by algebra\n  \
        - claim: unclear\n    from: means.tex#L9\n  - claim: absent\n    from: means.tex#eq:maen\n";
    let rejection = Spec::parse(beside_notes("a.yaml"), text).unwrap_err();
    assert!(
        rejection
            .readable
            .explain()
            .ends_with("2 * a * b\n  1  <=  a^2 + b^2    by algebra\n")
    );
    let errors = rejection.to_string();
    assert!(
        errors.contains(r"means.tex:9:10: how far `\log` reaches is ambiguous"),
        "{errors}"
    );
    assert!(
        errors.contains(
            "a.yaml:11:11: no display has the label `eq:maen`\n  help: did you mean `eq:mean`?"
        ),
        "{errors}"
    );
}

#[test]
fn plain_formulas_and_latex_share_their_names() {
    let text = r"
let:
  H, X: space
  \ell: H, X -> [0, 1]
  D: distribution on X
  m: int in [1, inf)
  h: element of H
define:
  risk(h): E[x ~ D](ell(h, x))
  L_S(h): \frac1m \sum_{x \in S} \ell(h, x)
  gap: L_S(h) - risk(h)
body:
  - claim: unbiased
    draw: S ~ D^m
    assume: L_S(h) > 0
    chain: \mathbb{E}[L_S(h)] = \mathrm{risk}(h) + \mathbb{E}[gap]
";
    let explained = Spec::parse("a.yaml", text).unwrap().explain();
    assert!(
        explained.contains("1  =   risk(h) + E[S ~ D^m](gap)"),
        "{explained}"
    );
}

#[test]
fn the_manuals_examples_are_read() {
    let manual = |page: &str| {
        std::fs::read_to_string(format!(
            "{}/../../docs/{page}.md",
            env!("CARGO_MANIFEST_DIR")
        ))
    };
    let pages = ["language", "latex"]
        .map(|page| manual(page).unwrap())
        .concat();
    let examples = pages
        .split("```yaml\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    assert_eq!(
        examples
            .map(|example| Spec::parse("a.yaml", example).unwrap().claims().count())
            .min(),
        Some(1)
    );
}

#[test]
fn a_range_beside_a_chain_is_not_narrowed_by_a_declaration() {
    let text =
        "let:\n  p: real in [0, 1]\nbody:\n- claim: c\n  chain: p^2 \\le p \\quad \\forall p > 0";
    let explained = Spec::parse("a.yaml", text).unwrap().explain();
    assert!(
        explained
            .lines()
            .any(|line| line.trim_end().ends_with("p: real")),
        "{explained}"
    );
}
