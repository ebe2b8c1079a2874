use pacproof_spec::Spec;

use crate::{HEAD, one_claim};

fn rejection(text: &str) -> String {
    Spec::parse("a.yaml", text)
        .map(drop)
        .expect_err(text)
        .to_string()
}

#[test]
fn each_fault_has_a_place_and_a_mend() {
    for (keys, place, words) in [
        ("chian: a = a", "7:5", "did you mean `chain`?"),
        ("chain: a = a\nchain: b = b", "8:5", "stands twice"),
        ("title: Nothing", "6:12", "asserts nothing"),
        ("chain: a = a by algebra <= b", "7:21", "write `chain: |`"),
        (
            "assume: [max(a, b) > 0]\nchain: a = a",
            "7:14",
            "at its comma",
        ),
        (
            "assume: [forall[h in H](a > 0)]\nchain: a = a",
            "7:20",
            "one item to a line",
        ),
        (
            "let: {f: H, X -> real}\nchain: a = a",
            "7:17",
            "has no type",
        ),
        (
            "chain: \"\\frac{a}{b} = a\"",
            "7:13",
            "`\\frac` starts with a control character",
        ),
        (
            "title: \"$\\theta$\"\nchain: a = a",
            "7:14",
            "single quotes",
        ),
        (
            "title: \"\\x07\"\nchain: a = a",
            "7:13",
            "control character",
        ),
        ("chain: \"\\sum a\"", "7:13", "single quotes"),
        ("chain: a = \u{C}a", "7:16", "U+000C"),
        ("chain: a = a by Jensen: convexity", "7:27", "`|` block"),
        ("chain: |\n  a\n  = c", "9:9", "`c`"),
        (
            "chain: a = a\nexpect: refute",
            "8:13",
            "did you mean `refuted`?",
        ),
        ("chain: a = a\ntext: Why", "8:5", "no key `text`"),
    ] {
        let message = rejection(&one_claim(keys));
        assert!(
            message.starts_with(&format!("a.yaml:{place}: ")) && message.contains(words),
            "{keys}\n{message}"
        );
    }
}

#[test]
fn a_file_without_claims_says_so() {
    for text in ["", "# nothing\n", "---\n", "title: A\n"] {
        assert!(rejection(text).contains("no `body`"), "{}", rejection(text));
    }
    assert!(rejection("title: A\n---\ntitle: B\n").starts_with("a.yaml:2:1"));
}

#[test]
fn a_bad_claim_leaves_the_others_readable() {
    let claims = "  - {claim: x, chain: a = }\n  - {claim: y, chain: a = a}\n  - {claim: y, chain: b = b}\n  - clam: z\n";
    let rejection = Spec::parse("a.yaml", &format!("{HEAD}{claims}")).unwrap_err();
    assert_eq!(rejection.errors.len(), 3);
    assert_eq!(
        rejection
            .readable
            .claims()
            .map(|claim| &claim.id)
            .collect::<Vec<_>>(),
        ["y"]
    );
}

#[test]
fn sizes_are_limited() {
    let repeated = format!(
        "title: &t {}\nbody: [{}]",
        "x".repeat(100_000),
        ["*t"; 20_000].join(", ")
    );
    assert!(rejection(&repeated).contains("aliases expand"));
    let doubling: String = (0..40)
        .map(|level| format!("k{}: &a{0} [*a{level}, *a{level}]\n", level + 1))
        .collect();
    assert!(rejection(&format!("k0: &a0 x\n{doubling}")).contains("aliases"));
    assert!(rejection(&format!("body: {}", "[".repeat(100_000))).contains("brackets are open"));
    assert!(
        rejection(&format!("body: {}{}", "[".repeat(500), "]".repeat(500)))
            .contains("nest too deeply")
    );
}

#[test]
fn lines_that_yaml_joins_raise_the_same_doubts() {
    for style in ["", ">", "|"] {
        for keys in [
            "assume: STYLE\n  a > 0\n  -b < 1\nchain: a > 0",
            "statement: STYLE\n  a > 0\n  - b > 0",
            "draw: s ~ Bernoulli(1/2)\nchain: STYLE\n  s <= 1  w.p. 1\n  - 2",
            "chain: STYLE\n  a <= a + 1  by algebra\n  - 5",
        ] {
            let errors = Spec::parse("a.yaml", &crate::one_claim(&keys.replace("STYLE", style)))
                .unwrap_err()
                .errors;
            assert_eq!(
                errors[0].cause,
                pacproof_formula::Cause::Ambiguous,
                "{style} {keys}"
            );
        }
        let wrapped = format!("chain: {style}\n  a <= a + 2\n  - 1");
        Spec::parse("a.yaml", &crate::one_claim(&wrapped)).unwrap();
    }
}

#[test]
fn a_reason_swallows_no_line_of_the_formula() {
    let read = |keys: &str| Spec::parse("a.yaml", &crate::one_claim(keys));
    for keys in [
        "chain: a = a  by algebra\n  ≦ b",
        "chain: a = a  by witness t = 0, algebra\n  = b",
        "chain: |\n  a = a  by algebra\u{2028}      <= b",
        "chain: a = a  by a long reason,\n  which goes\n  on\n  <= b",
    ] {
        assert_eq!(
            read(keys)
                .unwrap()
                .claims()
                .next()
                .unwrap()
                .checked
                .steps
                .len(),
            2,
            "{keys}"
        );
    }
    for keys in [
        "statement: a = a  by algebra\n  and a ≠ a",
        "let: {x: [[0, 1], [2, 3]]}\nchain: x <= 1",
    ] {
        read(keys).expect_err(keys);
    }
}
