//! Hostile sizes are refused, and the largest formulas allowed fit a test thread's stack.

use pacproof_formula::{latex, plain};

use crate::check;

#[test]
fn deep_formulas_are_refused() {
    let many = |text: &str| text.repeat(100_000);
    for text in [
        many("(") + "a" + &many(")"),
        many("-") + "a",
        many("not ") + "a",
        many("a^") + "a",
        many("a + ") + "a",
        many("log(") + "a" + &many(")"),
        many("a => (") + "a",
        "f".to_owned() + &many("(h)"),
        many("sum[h in H](") + "a" + &many(")"),
        many("sup[t in (0, ") + "a",
        "sup[t in ".to_owned() + &many("H -> "),
        "sum[".to_owned() + &many("h in H, "),
    ] {
        let error = plain::formula(&text, 0).unwrap_err();
        assert!(
            error.message.contains("nests more than"),
            "{}: {error}",
            &text[..20]
        );
    }
}

#[test]
fn depth_counts_the_left_operand_too() {
    let text = (0..90).fold("a".to_owned(), |inner, _| {
        format!("({inner}{})", " + a".repeat(100))
    });
    assert!(
        plain::formula(&text, 0)
            .unwrap_err()
            .message
            .contains("nests more than")
    );
}

#[test]
fn the_deepest_formulas_allowed_are_checked_and_printed() {
    for text in [
        "log(".repeat(95) + "a" + &")".repeat(95),
        "a + ".repeat(190) + "a",
        "-".repeat(190) + "a",
    ] {
        assert_eq!(check("", &format!("{text} = a")).unwrap().steps.len(), 1);
        let tree = plain::formula(&text, 0).unwrap();
        assert!(latex::Printer::default().expression(&tree).contains('a'));
    }
}

#[test]
fn definitions_that_explode_are_refused() {
    let tower = |first: &str, next: fn(usize, usize) -> String, height| {
        (1..=height).fold(first.to_owned(), |all, level| {
            format!("{all}; {}", next(level, level - 1))
        })
    };
    for (definitions, chain) in [
        (
            tower("d0: a", |n, m| format!("d{n}: d{m} + d{m}"), 60),
            "d60 = a",
        ),
        (
            tower("d0(t): t", |n, m| format!("d{n}(t): d{m}(t) + d{m}(t)"), 60),
            "d60(a) = a",
        ),
        (
            tower("d0(t): t + t", |n, m| format!("d{n}(t): d{m}(d{m}(t))"), 60),
            "d60(a) = a",
        ),
        (
            tower("d0: a", |n, m| format!("d{n}: d{m}"), 5000),
            "d5000 = a",
        ),
        (
            tower(
                "d0(t): f(t)",
                |n, m| format!("d{n}(t): d{m}(t); d{n}(s): d{m}(s)"),
                60,
            ),
            "d60(a) = a",
        ),
        (
            String::new(),
            &format!("{}a{} = a", "cosh(".repeat(60), ")".repeat(60)),
        ),
    ] {
        assert!(
            check(&definitions, chain)
                .unwrap_err()
                .message
                .contains("too large"),
            "{chain}"
        );
    }
}
