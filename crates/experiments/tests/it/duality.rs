use pacproof_experiments::Item;

use crate::{assert_near, exhibit};

#[test]
fn an_example_measures_each_step_and_marks_a_false_one() {
    let claim = "claim: c, let: {'a, b': real}, chain: 2 * a * b <= a^2 + b^2 <= (a + b)^2";
    let example = exhibit(&format!(
        "{claim}\nexample: it, of: c, at: {{a: 3, b: -1/2}}"
    ));
    assert_eq!(
        ["start", "slack.1", "end"].map(|name| &example.values[name]),
        ["-3.00", "12.2", "6.25"]
    );
    let Item::Table { rows, .. } = &example.items[0] else {
        panic!("not a table")
    };
    assert_eq!(
        [&rows[1][3], &rows[2][3]],
        ["$+12.2$", "$-3.00$ (fails here)"]
    );
}

#[test]
fn a_sample_may_be_given_by_counts() {
    let claim = "claim: c, let: {X: space, D: distribution on X, g: X -> real}, draw: S ~ D^4, \
                 chain: 'mean[x in S](g(x)) <= max[x in X](g(x))'";
    let example = exhibit(&format!(
        "{claim}\nexample: it, of: c, at: {{X: 2, D: [0.5, 0.5], g: [0, 8], S: {{0: 3, 1: 1}}}}"
    ));
    assert_near(&example, "slack", 6.0, 0.0);
}

#[test]
fn the_conjugate_matches_its_closed_form() {
    let pair = exhibit(
        "conjugate: it, function: exp(x), domain: -3..2, slopes: 0.1..5, closed_form: z * log(z) - z, \
         slope: 1, point: 1, digits: 6",
    );
    assert_near(&pair, "error", 0.0, 1e-4);
    assert_near(&pair, "gap", std::f64::consts::E - 2.0, 1e-4);
    assert_near(&pair, "nonconvexity", 0.0, 0.0);
    assert_near(
        &exhibit("conjugate: it, function: (x^2 - 1)^2, domain: -2..2"),
        "nonconvexity",
        1.0,
        1e-3,
    );
}

#[test]
fn half_spaces_close_in_on_the_set() {
    let disc = exhibit("convex-set: it, ball: 2, half_spaces: [4, 6], digits: 6");
    assert_near(&disc, "area", std::f64::consts::PI, 1e-4);
    assert_near(&disc, "area.6", 12f64.sqrt(), 1e-4);
    let triangle = exhibit(
        "convex-set: it, points: [[0, 0], [2, 0], [0, 2], [0.5, 0.5]], half_spaces: [4, 8]",
    );
    assert_eq!(
        [&triangle.values["excess.4"], &triangle.values["excess.8"]],
        ["2.00", "0"]
    );
}

#[test]
fn discretised_sides_approach_their_closed_forms() {
    let normal = exhibit("jensen: it, function: exp(x), distribution: 'normal(0, 1)', digits: 6");
    assert_near(&normal, "gap", 0.5f64.exp() - 1.0, 1e-4);
    let two_points = exhibit(
        "jensen: it, function: log(x), distribution: 0.5 * point(1) + 0.5 * point(4), digits: 6",
    );
    assert_near(&two_points, "gap", 0.8f64.ln(), 1e-6);

    let laws =
        "donsker-varadhan: it, prior: 'normal(0, 1)', posterior: 'normal(1, 0.5)', digits: 6";
    let shifted = exhibit(&format!("{laws}, function: x"));
    assert_near(&shifted, "left", 0.5, 1e-3);
    assert_near(&shifted, "right", 2f64.ln() + 0.125, 1e-3);
    assert_near(&exhibit(laws), "gap", 0.0, 1e-9);
}

#[test]
fn a_mean_that_is_finite_is_reached_despite_a_heavy_tail_a_pole_or_a_jump() {
    for (function, law, mean) in [
        ("exp(0.9 * x)", "exponential(1)", 10.0),
        ("-log(x)", "uniform(0, 1)", 1.0),
        ("1 / sqrt(x)", "uniform(0, 1)", 2.0),
        ("ind(x > 0.3)", "uniform(0, 1)", 0.7),
    ] {
        let block = format!("jensen: it, function: '{function}', distribution: '{law}', grids: 10");
        assert_near(&exhibit(&block), "right", mean, 0.02);
    }
}
