//! Hostile sizes and random text end with a message, within a test thread's stack.

use quickcheck::{Gen, QuickCheck};

const NAMES: &str = r"let H, Z: space
    let Q: distribution on H
    let f: H -> real
    let g: function on real
    let a: real
    define L_S(h): \sum_{z \in S} f(h)
    \newcommand{\two}[2][a]{#1#2} \def\open{\left(}";

#[test]
fn deep_and_long_formulas_are_refused() {
    let context = crate::context(NAMES).unwrap();
    let nested =
        |open: &str, close: &str, count| format!("{}a{}", open.repeat(count), close.repeat(count));
    let shapes = [
        ("(", ")"),
        ("{", "}"),
        (r"\frac{1}{", "}"),
        ("a^{", "}"),
        (r"\log ", ""),
        ("a + ", ""),
        ("a ", ""),
        (r"\lvert ", r"\rvert"),
        (r"\sum_h ", ""),
        (r"\mathbb{E}_Q ", ""),
        (r"\sup_x x + ", ""),
        (r"\hat{", "}"),
        (r"\text{$", "$}"),
        ("g(", ")"),
        (r"\int ", " dQ"),
        (r"\mathbf{1}[\neg ", "= a]"),
    ];
    for (open, close) in shapes {
        for count in [45, 10_000] {
            let read = crate::read(
                &context,
                &crate::chain(&format!("0 = {}", nested(open, close, count))),
            );
            assert!(
                count < 100 || read.is_err_and(|error| !error.hints.is_empty()),
                "{open}"
            );
        }
    }
}

#[test]
fn definitions_that_explode_are_refused() {
    let tower: String = (1..=60)
        .map(|n| format!("define d_{{{n}}}(t): d_{{{0}}}(t) + d_{{{0}}}(t)\n", n - 1))
        .collect();
    let context = crate::context(&format!("define d_0(t): t\n{tower}")).unwrap();
    assert!(
        crate::read(&context, &crate::chain("d_{60}(1) = 0"))
            .unwrap_err()
            .message
            .contains("too large")
    );
}

#[test]
fn errors_in_random_text_point_inside_it() {
    const WORDS: &str = r"a f g h Q H L S d 1 2.5 . _ ^ { } { } ( ) [ ] | \| , : = < + - / ! ' & \\ $ # % é ≤ ~ \sum \sup \int \log
        \mathbb{E} \Pr \sim \in \frac \sqrt \hat \text \mathrm \left \right \quad \forall \iff \tag \overset \two \open \def
        \newcommand \let \begin{align} \end{align} \[ \] \label \input KL w.p. by witness \over \underbrace \kern \not \langle \rangle";
    fn holds(choices: Vec<u16>) -> bool {
        let words: Vec<_> = WORDS.split_whitespace().collect();
        let word = |choice: &u16| {
            format!(
                "{}{}",
                words[usize::from(*choice) % words.len()],
                ["", " ", "  "][usize::from(choice / 1000 % 3)]
            )
        };
        let text = format!("a = {}", choices.iter().map(word).collect::<String>());
        let error = CONTEXT.with(|context| context.claim(&crate::chain(&text)).err());
        error.is_none_or(|error| text.get(error.span.start..error.span.end).is_some())
    }
    thread_local!(static CONTEXT: pacproof_elaborate::Context = crate::context(NAMES).unwrap());
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(9, 3))
        .tests(8000)
        .max_tests(8000)
        .quickcheck(holds as fn(Vec<u16>) -> bool);
}
