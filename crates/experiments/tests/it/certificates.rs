use std::sync::atomic::{AtomicI64, Ordering};

use pacproof_experiments::plot::Shape;
use pacproof_experiments::{Item, Progress};

use crate::{assert_near, body, exhibit, results};

const THRESHOLDS: &str = "hypotheses: {h: 0..6}, examples: {x: 1..6, y: [0, 1]}, loss: ind(ind(x > h) != y), \
                          data: 1 + 8 * ind(y = ind(x > 3)), samples: 200, delta: 0.05";

#[test]
fn certificates_are_rounded_up_in_tables_and_sweeps() {
    let first = "bounds: first, risk: 1/10, kl: 5, samples: 1e3, delta: 0.05, digits: 6";
    let table = exhibit(&format!(
        "{first}\nbounds: it, like: first, bound: maurer, cases: {{a: {{}}, b: {{priors: 10}}}}"
    ));
    assert_eq!(
        [&table.values["a.maurer"], &table.values["b.maurer"]],
        ["0.153110", "0.158537"]
    );
    let sweep = exhibit(&format!(
        "{first}\nsweep: it, like: first, over: {{m: 10..2000}}, bound: seeger, at: [1000, 10]"
    ));
    assert_eq!(sweep.values["seeger.1000"], "0.159577");
    assert_near(&sweep, "seeger.10", 0.8, 0.05);
}

#[test]
fn level_curves_lie_on_their_level() {
    let map = exhibit("sweep: it, over: {a: 1..3, b: 1..3}, curves: a * b, levels: [2, 4]");
    let Item::Figure { panels, .. } = &map.items[0] else {
        panic!("not a figure")
    };
    let lines: Vec<_> = panels[0]
        .marks
        .iter()
        .filter(|mark| mark.shape == Shape::Line(0))
        .collect();
    assert_eq!(lines.len(), 2);
    for (line, level) in lines.iter().zip([2.0, 4.0]) {
        assert!(
            line.points
                .iter()
                .all(|(a, b)| (a * b - level).abs() < 1e-3)
        );
    }
}

#[test]
fn the_posterior_finds_the_threshold_and_its_classifier_has_the_true_loss() {
    let fit = exhibit(&format!(
        "posterior: it, {THRESHOLDS}, draws: 100000, digits: 9"
    ));
    let value = |name: &str| fit.values[name].parse::<f64>().unwrap();
    assert_eq!(fit.values["mode"], "3");
    assert_near(&fit, "kl", 7f64.ln() - value("entropy"), 1e-7);
    assert_near(&fit, "vote", 0.1, 1e-9);
    assert_near(&fit, "run", value("true"), 0.004);
    assert!(value("true") < value("certificate") && value("certificate") <= value("single"));
}

#[test]
fn exact_coverage_is_the_binomial_tail_and_simulation_agrees() {
    // At 5 examples and delta 1/4, the test-set bound is below 1/2 after no error or one: 6 of the 32 samples.
    let coin = "coverage: it, losses: [[0], [1], [0], [1]], samples: 5, delta: 0.25, bound: test-set, digits: 9";
    assert_near(&exhibit(coin), "failures", 6.0 / 32.0, 1e-9);
    assert_near(
        &exhibit(&format!("{coin}, trials: 4000")),
        "failures",
        6.0 / 32.0,
        0.02,
    );
    let never = exhibit("coverage: it, losses: [[0], [1]], samples: 50, delta: 1e-9, trials: 100");
    // 1 - 0.025^(1/100) is 0.0362.
    assert_eq!(
        [&never.values["failures"], &never.values["at-most"]],
        ["0", "0.037"]
    );
}

#[test]
fn a_prior_chosen_late_breaks_the_bound() {
    // Whichever example is drawn, one hypothesis has no loss on it, a true loss of 3/4, and a certificate of 0.6.
    let rows = "[[0, 1, 1, 1], [1, 0, 1, 1], [1, 1, 0, 1], [1, 1, 1, 0]]";
    let cases = "{honest: {choose: adversary}, late: {choose: best, peek: true}}";
    let rates = exhibit(&format!(
        "coverage: it, losses: {rows}, samples: 1, delta: 0.8, cases: {cases}"
    ));
    assert_eq!(
        [
            &rates.values["honest.failures"],
            &rates.values["late.failures"]
        ],
        ["0", "1.00"]
    );
}

#[test]
fn only_the_seed_changes_a_run() {
    let text = body(&format!(
        "posterior: a, {THRESHOLDS}\ncoverage: b, like: a, trials: 40"
    ));
    let on = |threads, seed| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| results(&text, seed).1.exhibits)
    };
    let alone = on(1, 7);
    assert_eq!(alone, on(4, 7));
    assert_ne!(alone["b"], on(1, 8)["b"]);
}

#[test]
fn all_planned_work_is_reported_done() {
    let (spec, _) = results(&body(&format!("coverage: it, {THRESHOLDS}, trials: 30")), 0);
    let (planned, done) = (AtomicI64::new(0), AtomicI64::new(0));
    pacproof_experiments::run(&spec, 0, &|news| match news {
        Progress::Planned(work) => drop(planned.fetch_add(work as i64, Ordering::Relaxed)),
        Progress::Done(work) => drop(done.fetch_add(work as i64, Ordering::Relaxed)),
        _ => {}
    });
    assert_eq!((planned.into_inner(), done.into_inner()), (30, 30));
}

#[test]
fn a_sweep_hands_c_to_catonis_bound() {
    let it = exhibit(
        "sweep: it, over: {C: 0.05..3}, at: [1, 3], digits: 6, bound: catoni, risk: 0.1, kl: 5, samples: 1000, delta: 0.05",
    );
    for c in [1.0f64, 3.0] {
        let catoni = (1.0 - (-c * 0.1 - (5.0 + 20f64.ln()) / 1000.0).exp()) / (1.0 - (-c).exp());
        assert_near(&it, &format!("catoni.{c}"), catoni, 1e-6);
    }
}
