//! Certified suprema contain their closed forms, and claim nothing where no certificate applies.

use pacproof_interval::Interval;
use pacproof_model::Evaluation;

use crate::{at_the_instance, exact};

fn enclosure(number: &str) -> Option<Interval> {
    let (instance, term) = at_the_instance(number);
    if let Evaluation::Finite(value) = instance.evaluate(&term) { Some((&value).into()) } else { None }
}

#[test]
fn enclosures_are_narrow_and_contain_the_closed_forms() {
    for (supremum, closed_form) in [
        ("sup[u in real](3 * u - exp(u))", "3 * log(3) - 3"),
        ("sup[u in real](2 * u - abs(u)^3 / 3)", "2^1.5 * 2 / 3"),
        ("sup[u in (0, inf)](log(u) - pi * u)", "-1 - log(pi)"),
        ("sup[u in [0, inf)](pi * u - u * log(u))", "exp(pi - 1)"),
        ("sup[u in real](u / pi - log(1 + exp(u)))", "-entropy(1 / pi)"),
        ("sup[u in [0, 1]](u - kl(u || 1 / 3))", "log(2 / 3 + e / 3)"),
        ("inf[t in (0, inf)](t / 8 + 3 / t)", "sqrt(3 / 2)"),
        ("inf[t in (0, 1)](1 / (t * (1 - t)))", "4"),
        ("sup[t in (0, 1)](t)", "1"),
        ("sup[t in [0, 1]](ind(t = 1) + t)", "2"),
        ("sup[t in [-2, 3]](t^3 - 3 * t^2)", "0"),
        ("sup[u in real^2](dot(u, z) - norm(u)^2)", "25 / 4"),
        ("sup[g in H -> [0, 1]](E[h ~ Q](g(h)) - E[h ~ P](g(h)))", "TV(P, Q)"),
        ("sup[g in H -> real](E[h ~ K(S(2))](g(h)) - log(E[h ~ P](exp(g(h)))))", "KL(K(S(2)) || P)"),
        ("sup[R in distribution on H](E[h ~ R](f(h)) - KL(R || P))", "log(E[h ~ P](exp(f(h))))"),
        ("sup[R in distribution on H](E[h ~ R](f(h)) - KL(R || Q))", "-1"),
    ] {
        let found = enclosure(supremum).unwrap_or_else(|| panic!("{supremum} is {}", exact(supremum)));
        assert!(
            found.width() < 1e-6 && found.intersect(enclosure(closed_form).unwrap()).is_some(),
            "{supremum}: {found:?}"
        );
    }
}

#[test]
fn a_peak_that_sampling_misses_is_never_cut_off() {
    for (supremum, at_least) in [
        ("sup[u in real](max(-u^2, 1 - 1e20 * (u - 123.456)^2))", 1.0),
        ("sup[u in [0, 1]](exp(-1e18 * (u - 0.3141592)^2))", 1.0),
        ("sup[u in real](ind(u = 7.654321) - 1)", 0.0),
        ("sup[u in real](-u^2 + 1e-200 * u^4)", f64::INFINITY),
        ("sup[u in real^2](max(-norm(u)^2, dot(u, z) - 1e80))", f64::INFINITY),
    ] {
        assert!(enclosure(supremum).is_none_or(|found| found.upper() >= at_least), "{supremum}");
    }
}

#[test]
fn infinite_and_undefined_suprema() {
    assert_eq!(exact("sup[u in real](-u - exp(u))"), "inf");
    assert_eq!(exact("sup[u in [0, 1]](1 / u)"), "inf");
    assert_eq!(exact("sup[u in real](log(u) - u)"), "undefined");
    assert_eq!(exact("sup[u in real]((u - 5.4321) / (u - 5.4321))"), "unknown");
    assert_eq!(exact("ind(forall[u in real](1 + u <= exp(u)))"), "1");
    assert_eq!(exact("ind(forall[u in real](1 + u < exp(u)))"), "0");
    assert_eq!(exact("ind(exists[u in real](u^2 + 1 <= 0))"), "0");
}
