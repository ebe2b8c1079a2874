//! A failure that no rational instance shows is reported as unconfirmed, and rounding is not.

use pacproof_model::{Effort, Refuter};

use crate::proposition;

fn is_doubted(hypotheses: &[&str], statement: &str) -> bool {
    let refuter = Refuter::new(&proposition("x, y: real", hypotheses, statement));
    let report = refuter
        .search(0, Effort::Glance)
        .followed_by(refuter.search(0, Effort::Runs(8)));
    assert_eq!(report.counterexample, None, "{statement}");
    report.has_unconfirmed_failure
}

#[test]
fn a_failure_that_needs_irrational_values_is_doubted() {
    assert!(is_doubted(&["x^2 = 2"], "x < 1"));
    assert!(is_doubted(&["exp(x) = 3", "y^3 = 2"], "x >= y"));
}

#[test]
fn an_equation_that_holds_only_in_floats_is_not() {
    assert!(!is_doubted(&["x^2 = 2"], "x^4 <= 4"));
    assert!(!is_doubted(&["x^2 + y^2 = 2 * x * y"], "x <= y"));
    assert!(!is_doubted(&["exp(x) = 1 + x"], "x = 0"));
}
