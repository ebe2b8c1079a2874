//! Certified suprema contain their closed forms, and claim nothing where no certificate applies.

use pacproof_interval::Interval;
use pacproof_model::{Effort, Evaluation, Refuter};

use crate::{at_the_instance, exact, proposition};

fn enclosure(number: &str) -> Option<Interval> {
    let (instance, term) = at_the_instance(number);
    if let Evaluation::Finite(value) = instance.evaluate(&term) {
        Some((&value).into())
    } else {
        None
    }
}

#[test]
fn enclosures_are_narrow_and_contain_the_closed_forms() {
    for (supremum, closed_form) in [
        ("sup[u in real](3 * u - exp(u))", "3 * log(3) - 3"),
        ("sup[u in real](2 * u - abs(u)^3 / 3)", "2^1.5 * 2 / 3"),
        ("sup[u in (0, inf)](log(u) - pi * u)", "-1 - log(pi)"),
        ("sup[u in [0, inf)](pi * u - u * log(u))", "exp(pi - 1)"),
        (
            "sup[u in real](u / pi - log(1 + exp(u)))",
            "-entropy(1 / pi)",
        ),
        ("sup[u in [0, 1]](u - kl(u || 1 / 3))", "log(2 / 3 + e / 3)"),
        ("inf[t in (0, inf)](t / 8 + 3 / t)", "sqrt(3 / 2)"),
        ("inf[t in (0, 1)](1 / (t * (1 - t)))", "4"),
        ("sup[t in (0, 1)](t)", "1"),
        ("sup[t in [0, 1]](ind(t = 1) + t)", "2"),
        ("sup[t in [-2, 3]](t^3 - 3 * t^2)", "0"),
        ("sup[u in real^2](dot(u, z) - norm(u)^2)", "25 / 4"),
        (
            "sup[g in H -> [0, 1]](E[h ~ Q](g(h)) - E[h ~ P](g(h)))",
            "TV(P, Q)",
        ),
        (
            "sup[g in H -> real](E[h ~ K(S(2))](g(h)) - log(E[h ~ P](exp(g(h)))))",
            "KL(K(S(2)) || P)",
        ),
        (
            "sup[R in distribution on H](E[h ~ R](f(h)) - KL(R || P))",
            "log(E[h ~ P](exp(f(h))))",
        ),
        (
            "sup[R in distribution on H](E[h ~ R](f(h)) - KL(R || Q))",
            "-1",
        ),
        (
            "inf[R in distribution on H](max[h in H](R(h) * (f(h) + 2)))",
            "5 / 6",
        ),
        ("sup[R in distribution on H](prod[h in H](R(h)))", "1 / 4"),
    ] {
        let found =
            enclosure(supremum).unwrap_or_else(|| panic!("{supremum} is {}", exact(supremum)));
        assert!(
            found.width() < 1e-6 && found.intersect(enclosure(closed_form).unwrap()).is_some(),
            "{supremum}: {found:?}"
        );
    }
}

#[test]
fn a_peak_that_sampling_misses_is_never_cut_off() {
    for (body, range, peak) in [
        ("max(-u^2, 1 - 1e20 * (u - 123.456)^2)", "real", "1"),
        ("exp(-1e18 * (u - 0.3141592)^2)", "[0, 1]", "1"),
        ("ind(u = 7.654321) - 1", "real", "0"),
        ("-u^2 + 1e-200 * u^4", "real", "1e300"),
        ("max(-norm(u)^2, norm(u) - 1e80)", "real^2", "1e300"),
    ] {
        // What is known of the supremum must allow its peak, and must show the values beside it.
        let supremum = format!("sup[u in {range}]({body})");
        assert_eq!(
            refutes(&[], &format!("{supremum} >= {peak}")),
            None,
            "{body}"
        );
        assert_eq!(
            refutes(&[], &format!("{supremum} < -2")),
            Some(true),
            "{body}"
        );
    }
    // These have certificates, so their enclosures are put to the test.
    for body in [
        "exp(-1e18 * (u - 0.3141592)^2)",
        "max(-u^2, 1 - 1e20 * (u - 0.123456)^2)",
    ] {
        let found = enclosure(&format!("sup[u in [0, 1]]({body})")).expect(body);
        assert!((1.0..2.0).contains(&found.upper()), "{body}: {found:?}");
    }
}

#[test]
fn infinite_and_undefined_suprema() {
    assert_eq!(exact("sup[u in real](-u - exp(u))"), "inf");
    assert_eq!(exact("sup[u in [0, 1]](1 / u)"), "inf");
    assert_eq!(exact("sup[u in real](log(u) - u)"), "undefined");
    assert_eq!(
        exact("sup[u in real]((u - 5.4321) / (u - 5.4321))"),
        "unknown"
    );
    assert_eq!(exact("ind(forall[u in real](1 + u <= exp(u)))"), "1");
    assert_eq!(exact("ind(forall[u in real](1 + u < exp(u)))"), "0");
    assert_eq!(exact("ind(exists[u in real](u^2 + 1 <= 0))"), "0");
}

fn refutes(hypotheses: &[&str], statement: &str) -> Option<bool> {
    let report = Refuter::new(&proposition("", hypotheses, statement)).search(0, Effort::Glance);
    report.counterexample.map(|found| !found.is_undefined())
}

#[test]
fn a_nested_supremum_is_bounded_from_the_right_side_only() {
    // These are 1/4 and 0.
    let (upper, lower) = (
        "inf[u in [0, 1]](sup[v in [0, 1]]((u - v)^2))",
        "sup[v in [0, 1]](inf[u in [0, 1]]((u - v)^2))",
    );
    assert_eq!(refutes(&[], &format!("{upper} <= 0.24")), Some(true));
    assert_eq!(refutes(&[], &format!("{lower} >= 0.1")), Some(true));
    assert_eq!(
        refutes(&[], &format!("{upper} = 1 / 4 and {lower} = 0")),
        None
    );
    // The inner supremum is undefined at one point that no search meets, so the hypothesis is not met.
    let hypothesis = "inf[u in [0, 1]](sup[v in [0, 1]]((v - 0.31416) / (v - 0.31416) + u)) > 0";
    assert_eq!(refutes(&[hypothesis], "0 = 1"), None);
}

#[test]
fn a_type_is_not_taken_to_be_defined() {
    let declared =
        "x: real in [0, min(1, sup[v in real](2 + floor(v) * ((v - 5.4321) / (v - 5.4321))))]";
    assert_eq!(
        Refuter::new(&proposition(declared, &[], "x < 0"))
            .search(0, Effort::Glance)
            .counterexample,
        None
    );
}

#[test]
fn an_undefined_instance_faults_only_a_forall_that_is_asserted() {
    assert_eq!(
        refutes(&[], "forall[u in real](log(1 + u) <= u)"),
        Some(false)
    );
    assert_eq!(
        refutes(&[], "exists[u in real](log(1 + u) = 7.654321)"),
        None
    );
    assert_eq!(
        refutes(&[], "not forall[u in real](log(1 + u) != 7.654321)"),
        None
    );
}

#[test]
fn a_variable_is_certified_sub_gaussian_only_from_its_true_constant_on() {
    // `f` is -1 or 3, each half of the time, so its constant is 4.
    let moment = "E[h ~ P](exp(t * (f(h) - 1)))";
    for (constant, expected) in [("4", "1"), ("9", "1"), ("3.99", "0")] {
        assert_eq!(
            exact(&format!(
                "ind(forall[t in real](log({moment}) <= {constant} * t^2 / 2))"
            )),
            expected
        );
        assert_eq!(
            exact(&format!(
                "ind(forall[t in real]({moment} <= exp({constant} * t^2 / 2)))"
            )),
            expected
        );
    }
    assert_ne!(
        exact(&format!(
            "ind(forall[t in real](log({moment}) <= 1.999999999999 * t^2))"
        )),
        "1"
    );
    assert_ne!(
        exact("ind(forall[t in real](log(1 / 2 + exp(t) / 2) <= t / 2 + t^2 / 8.000000000001))"),
        "1"
    );
}
