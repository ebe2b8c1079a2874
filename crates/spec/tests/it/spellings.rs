use pacproof_spec::Spec;

use crate::one_claim;

/// The formulas of each claim, without their places.
fn meaning(text: &str) -> Vec<String> {
    let spec = Spec::parse("a.yaml", text).unwrap();
    let trees = spec
        .claims()
        .map(|claim| format!("{:?}", (&spec.shared, &claim.syntax)));
    trees
        .map(|tree| {
            tree.split("Span {")
                .map(|part| part.split_once('}').unwrap_or(("", part)).1)
                .collect()
        })
        .collect()
}

#[test]
fn files_as_people_save_them_mean_the_same() {
    let clean = one_claim("assume:\n  - a > 0\nchain: |\n  a\n  <= a + b^2  by algebra");
    for saved in [
        format!("\u{FEFF}{clean}"),
        format!("%YAML 1.2\n---\n{clean}...\n"),
        format!("```yaml\n{clean}```\n"),
        clean.replace('\n', "\r\n"),
        clean.replace(' ', "\u{A0}"),
        clean
            .replace("\n      ", "\n\t\t\t")
            .replace("\n    ", "\n\t\t")
            .replace("\n  ", "\n\t"),
        clean.replace("\n    ", "\n\t"),
        clean.replace("<=", "≤"),
    ] {
        assert_eq!(meaning(&saved), meaning(&clean), "{saved}");
    }
}

#[test]
fn what_yaml_would_read_as_numbers_booleans_or_collections_stays_text() {
    let bare = "let:\n  n, y: [0, 1]\n  z: {0, 1}\ndefine:\n  c: 0.10000000000000000001\n  null: 1e-3\nchain: n = c";
    let quoted = "let:\n  n, y: '[0, 1]'\n  z: '{0, 1}'\ndefine:\n  c: '0.10000000000000000001'\n  'null': '1e-3'\nchain: n = c";
    assert_eq!(meaning(&one_claim(bare)), meaning(&one_claim(quoted)));
}

#[test]
fn a_merge_key_brings_in_what_is_not_given() {
    let merged = one_claim("let: &v {s: real, t: real}\ndefine: {}\nchain: s = t")
        + "  - claim: second\n    let: {<<: *v, t: int}\n    chain: s = t\n";
    assert_eq!(
        meaning(&merged)[1],
        meaning(&one_claim("let: {s: real, t: int}\nchain: s = t"))[0]
    );
}
