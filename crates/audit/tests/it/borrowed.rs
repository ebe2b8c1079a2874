//! One counterexample of a claim is tried on its other steps.

use pacproof_audit::{Entry, Options, audit};
use pacproof_formula::Claim;
use pacproof_model::Refuter;
use pacproof_spec::Spec;

use crate::labelled::search;

fn claim(text: &str) -> Claim {
    Spec::parse("borrowed.yaml", text)
        .unwrap()
        .claims()
        .next()
        .unwrap()
        .checked
        .clone()
}

#[test]
fn the_step_that_breaks_a_statement_is_named_on_any_number_of_threads() {
    // Only the statement has the constant that leads a search to the one failing value.
    let claim = claim(
        "
let: {n: int}
body:
  - claim: it
    chain: 0 < abs(n - 7919 * 7907) <= abs(n - 7919 * 7907) + 1
    statement: n != 62615533
",
    );
    assert_eq!(search(&claim.steps[0].proposition, 0).counterexample, None);
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| audit(&[Entry::new("it", &claim)], &Options::default()).remove(0))
    });
    assert_eq!(
        Vec::from_iter(one.findings().map(|found| found.verdict.name())),
        ["refuted", "proved", "refuted"]
    );
    assert_eq!(
        one.steps[0].verdict.counterexample().unwrap().values()[0]
            .value
            .to_string(),
        "62615533"
    );
    assert_eq!(one, five);
}

/// Whether each step fails at the counterexample to the first.
fn failing_with_the_first(text: &str) -> Vec<bool> {
    let claim = claim(text);
    let found = search(&claim.steps[0].proposition, 0)
        .counterexample
        .unwrap();
    claim
        .steps
        .iter()
        .map(|step| Refuter::new(&step.proposition).retry(&found).is_some())
        .collect()
}

#[test]
fn failing_outcomes_are_tried_on_steps_with_and_without_a_confidence() {
    let text = "
let: {X: space, D: distribution on X, f: 'X -> [0, 1]'}
body:
  - claim: it
    draw: S ~ D^2
    chain: |
      mean[x in S](f(x)) <= E[x ~ D](f(x))  w.p. 0.9
      >= (f(S(1)) + f(S(2))) / 2
      <= E[x ~ D](f(x))  w.p. 0.9
      <= 1
";
    assert_eq!(failing_with_the_first(text), [true, true, true, false]);
}

#[test]
fn a_function_is_carried_over() {
    let text = "
let: {F: convex function on real, a: real}
body:
  - claim: it
    chain: F(a) + F(-a) <= 2 * F(0) >= F(-a) + F(a) >= 2 * F(0)
";
    assert_eq!(failing_with_the_first(text), [true, true, false]);
}
