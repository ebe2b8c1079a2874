//! A step that takes too much work, or has no instance, is `unchecked`, and its neighbours are not affected.

use pacproof_audit::{ClaimAudit, Entry, Options, audit};
use pacproof_spec::Spec;

fn audited(variables: &str, chain: &str) -> ClaimAudit {
    let text = format!("let: {{{variables}}}\nbody:\n  - claim: it\n    chain: {chain}\n");
    let spec = Spec::parse("limits.yaml", &text).unwrap();
    audit(
        &[Entry::new("it", &spec.claims().next().unwrap().checked)],
        &Options::default(),
    )
    .remove(0)
}

#[test]
fn too_much_work_leaves_only_that_step_unchecked() {
    let out_of_reach = [
        "9^9^9^9",
        "factorial(10^9)",
        "binom(10^12, 10^11)",
        "sum[n = 1..10^12](a / n)",
        "sum[i = 1..1000, j = 1..1000, k = 1..1000, n = 1..1000](a / (i + j + k + n))",
        "E[n ~ Binomial(10^12, 1 / 3)](n^3)",
        "E[S ~ Binomial(9, 1 / 2)^1000](max[s in S](s))",
        "exp(exp(exp(a^2 + 10)))",
    ];
    for term in out_of_reach {
        let audit = audited("a: real", &format!("{term} = 7 = 8"));
        assert_eq!(
            [0, 1].map(|step| audit.steps[step].verdict.name()),
            ["unchecked", "refuted"],
            "{term}"
        );
    }
}

#[test]
fn a_high_power_of_a_sum_is_decided_where_it_can_be() {
    let audit = audited(
        "a: real, b: real, c: real",
        "(a + b + c)^5000 = a^5000 + b^5000 + c^5000",
    );
    assert_eq!(audit.steps[0].verdict.name(), "refuted");
}

#[test]
fn an_empty_type_leaves_no_instance_even_if_unmentioned() {
    assert_eq!(
        audited("a: real, b: 'real in (1, 0)'", "a <= a^2").steps[0]
            .verdict
            .counterexample(),
        None
    );
    let audit = audited("a: real, b: 'real in (a, 0)'", "a <= a^2");
    assert_eq!(audit.steps[0].verdict.counterexample(), None);
    assert_eq!(
        audited("a: real, b: 'real in (0, a)'", "a <= a^2").steps[0]
            .verdict
            .name(),
        "refuted"
    );
}
