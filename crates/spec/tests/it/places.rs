use pacproof_spec::Spec;

use crate::{HEAD, one_claim};

/// The line, column and source text of each step.
fn steps(text: &str) -> Vec<(usize, usize, String)> {
    let spec = Spec::parse("a.yaml", text).unwrap();
    let places = spec
        .claims()
        .flat_map(|claim| &claim.checked.steps)
        .map(|step| spec.sources.locate(step.span));
    places
        .map(|place| (place.line, place.column, place.text[place.bytes].to_owned()))
        .collect()
}

#[test]
fn every_style_of_scalar_leads_back_to_its_place() {
    for (keys, line, column) in [
        ("chain: a <= b", 7, 14),
        ("chain: 'a <= b'", 7, 15),
        ("chain: \"a\\n <= b\"", 7, 17),
        ("chain: | # a <= b\n  a\n\n     <= b", 10, 10),
        ("chain: >-\n  a\n  <= b", 9, 7),
        ("chain:\n  # a\n  a\n  <= b", 10, 7),
        ("title: 'δ''s\n  title '\nchain: &c |\n  a <= b", 10, 9),
        (
            "title: \"δ\"\nassume: [a > 0, 'b > 0']\nchain: -a\n  <= b",
            10,
            7,
        ),
    ] {
        assert_eq!(
            steps(&one_claim(keys)),
            [(line, column, "<= b".to_owned())],
            "{keys}"
        );
    }
}

#[test]
fn an_alias_leads_to_its_anchor_and_later_claims_keep_their_places() {
    let claims = "  - claim: x\n    chain: &c |\n      a = b\n  - claim: y\n    chain: *c\n  - claim: z\n    chain: |\n      a = b\n";
    let lines: Vec<usize> = steps(&format!("{HEAD}{claims}"))
        .iter()
        .map(|step| step.0)
        .collect();
    assert_eq!(lines, [8, 8, 13]);
}
