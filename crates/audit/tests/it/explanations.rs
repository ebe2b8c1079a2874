//! Repairs, and why each hypothesis is there.

use pacproof_audit::{ClaimAudit, Entry, Finding, Options, Without, audit};

use crate::labelled::spec;

fn audited(file: &str, id: &str, options: Options) -> ClaimAudit {
    let spec = spec(file);
    let claim = spec.claims().find(|claim| claim.id == id).unwrap();
    audit(
        &[Entry::new(id, &claim.checked).written_as(&spec.shared, &claim.syntax)],
        &options,
    )
    .remove(0)
}

fn repaired(file: &str, id: &str) -> ClaimAudit {
    audited(file, id, Options::default().seeking_repairs(true))
}

fn changes(finding: &Finding) -> Vec<String> {
    assert!(
        finding
            .repairs
            .iter()
            .all(|repair| repair.verdict.passes(false))
    );
    finding
        .repairs
        .iter()
        .map(|repair| repair.change.to_string())
        .collect()
}

#[test]
fn the_compression_equality_is_an_inequality_or_needs_a_hypothesis() {
    let audit = repaired("lecture", "compression-as-printed");
    assert_eq!(
        changes(&audit.steps[4]),
        ["write `<=` instead of `=`", "assume `P << Q`"]
    );
    assert!(audit.steps[..4].iter().all(|step| step.repairs.is_empty()));
}

#[test]
fn the_sum_starts_at_zero_which_mends_two_steps() {
    for step in &repaired("lecture", "moment-as-printed").steps[3..] {
        assert_eq!(
            changes(step),
            ["write `sum[n = 0..m](1)` instead of `sum[n = 1..m](1)`"]
        );
    }
}

#[test]
fn the_prior_is_fixed_before_the_draw() {
    assert_eq!(
        changes(&repaired("lecture", "prior-chosen-after-the-sample").steps[0]),
        ["fix `P` before the draw"]
    );
}

#[test]
fn other_kinds_of_slip_are_mended() {
    assert_eq!(
        changes(&repaired("traps", "zero-cancelled").steps[0])[0],
        "assume `a != 0`"
    );
    assert_eq!(
        changes(&repaired("traps", "strict-tangent").steps[0])[0],
        "write `<=` instead of `<`"
    );
    assert_eq!(
        changes(&repaired("traps", "delta-spent-twice").statement),
        ["lower the confidence to `1 - 2 * delta`"]
    );
    assert_eq!(
        changes(&repaired("duality", "donsker-varadhan-swapped").steps[0]),
        ["write `KL(Q || P)` instead of `KL(P || Q)`"]
    );
}

#[test]
fn nothing_is_repaired_unless_asked() {
    assert_eq!(
        audited("traps", "zero-cancelled", Options::default()).steps[0].repairs,
        []
    );
}

#[test]
fn dropping_a_hypothesis_shows_the_counterexample_that_it_keeps_out() {
    let options = Options::default().testing_hypotheses(true);
    let needed = audited("traps", "squares-keep-order", options.clone()).hypotheses;
    assert!(matches!(
        needed[0].without,
        Without::Fails { step: None, .. }
    ));
    let audit = audited("lecture", "compression", options);
    let Without::Fails {
        step,
        counterexample,
    } = &audit.hypotheses[0].without
    else {
        panic!("{audit:?}")
    };
    assert_eq!(
        (*step, counterexample.right()),
        (Some(1), Some("undefined"))
    );
}
