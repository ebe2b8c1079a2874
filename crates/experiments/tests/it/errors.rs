use pacproof_spec::Spec;

use crate::{body, results};

/// Each case is a body, the text that the error must point at, and words of its message or hints.
const CASES: &[(&str, &str, &str)] = &[
    (
        "sweep: it, over: {C: 1..3}, bound: maurer, risk: 0.1, kl: 5, samples: 9, delta: 0.1",
        "1..3",
        "no curve depends on the input `C`",
    ),
    (
        "sweep: it, over: {x: 1..3, y: 2..4}, curves: x",
        "2..4",
        "no curve depends on the input `y`",
    ),
    (
        "jensen: it, function: exp(x), distribution: exponential(1)",
        "it",
        "diverges",
    ),
    (
        "jensen: it, function: exp(x^2), distribution: 'normal(0, 1)'",
        "it",
        "diverges",
    ),
    (
        "jensen: it, function: 1 / x, distribution: 'uniform(0, 1)'",
        "it",
        "diverges",
    ),
    (
        "donsker-varadhan: it, prior: exponential(1), posterior: exponential(2), function: 2 * x",
        "it",
        "diverges",
    ),
    (
        "bounds: it, risk: 0.1, kl: 5, samples: 9, delta: 0.1, bound: seger",
        "seger",
        "did you mean `seeger`",
    ),
    (
        "bounds: it, risk: 1.5, kl: 5, samples: 9, delta: 0.1",
        "1.5",
        "risk",
    ),
    (
        "bounds: it, risk: 0.1, kl: 5, samples: 9.5, delta: 0.1",
        "9.5",
        "whole number",
    ),
    (
        "bounds: it, risk: 0.1, samples: 9, delta: 0.1",
        "it",
        "needs `kl`",
    ),
    (
        "bounds: it, risk: 0.1, kl: 5, samples: 9, delta: 0.1, prior: 1",
        "prior",
        "no effect",
    ),
    (
        "bounds: it, risk: 0.1, kl: 5, samples: 9, delta: 0.1, show: tabel",
        "tabel",
        "did you mean `table`",
    ),
    (
        "bounds: it, risk: 0.1, kl: 5, samples: 9, delta: 0.1, cases: {a: {rsik: 0}}",
        "rsik",
        "did you mean `risk`",
    ),
    (
        "bounds: it, losses: absent.csv, delta: 0.1",
        "absent.csv",
        "absent.csv",
    ),
    ("bounds: it, like: it", "it", "no earlier experiment"),
    (
        "posterior: it, losses: [[0, 1], [2, 0]], delta: 0.1",
        "2",
        "from 0 to 1",
    ),
    (
        "posterior: it, losses: [[0, 1]], prior: [7], delta: 0.1",
        "7",
        "needs 2 weights",
    ),
    (
        "coverage: it, hypotheses: {h: 0..2}, examples: {x: 0..1}, loss: h * x, delta: 0.1",
        "h * x",
        "at h = 2, x = 1",
    ),
    (
        "sweep: it, over: {t: 1..0}, curves: t",
        "1..0",
        "smaller end first",
    ),
    (
        "sweep: it, over: {t: 0..1}, log: x, curves: t",
        "0..1",
        "above 0",
    ),
    ("sweep: it, over: {t: 0..1}, curves: 2 * u", "u", "`u`"),
    (
        "sweep: it, over: {t: 0..2}, bound: xi, risk: t / 1, kl: 1, samples: 9, delta: 0.1",
        "t / 1",
        "at t = 1.0125",
    ),
    (
        "sweep: it, over: {q: 0..1}, bound: xi, risk: 0.3, kl: 1, samples: 9, delta: 0.1",
        "0.3",
        "both fixed",
    ),
    (
        "jensen: it, function: x, distribution: exponental(1)",
        "exponental",
        "did you mean `exponential`",
    ),
    (
        "jensen: it, function: log(x), distribution: point(0)",
        "log(x)",
        "no finite value at x = 0",
    ),
    (
        "donsker-varadhan: it, prior: point(0), posterior: point(1)",
        "it",
        "prior has none",
    ),
    (
        "claim: c, let: {a: real}, assume: a > 0, chain: 0 < a\nexample: it, of: c, at: {a: -1}",
        "it",
        "hypotheses",
    ),
    (
        "claim: c, let: {a: real}, chain: a = a\nexample: it, of: c",
        "it",
        "no value to `a`",
    ),
    (
        "claim: c, let: {a: int}, chain: a = a\nexample: it, of: c, at: {a: 0.5}",
        "0.5",
        "not a value",
    ),
];

#[test]
fn errors_point_at_their_cause() {
    for (blocks, place, words) in CASES {
        let (spec, results) = results(&body(blocks), 0);
        let [error] = &results.errors[..] else {
            panic!("{blocks}: {:?}", results.errors)
        };
        let (location, said) = (
            spec.sources.locate(error.span),
            format!("{} {}", error.message, error.hints.join(" ")),
        );
        assert_eq!(
            (&location.text[location.bytes], said.contains(words)),
            (*place, true),
            "{blocks}: {said}"
        );
    }
}

#[test]
fn a_misspelt_key_is_refused_when_the_spec_is_read() {
    let rejection = Spec::parse("a.yaml", &body("sweep: it, curvs: x")).unwrap_err();
    assert_eq!(rejection.errors[0].hints, ["did you mean `curves`?"]);
}
