use pacproof_reporter::Format;

use crate::{assert_has, markdown, render, report, text};

const SWEEP: &str = "body:\n- {sweep: it, over: {x: 0..2}, curves: [x / 2, x * 1e-9, 1 / x], at: [0, 1], show: plot}\n";

#[test]
fn prose_quotes_values_and_refers_forward_to_figures() {
    let prose = "body:\n- text: See @it. It is {{it.curve-1.1}}, or $x^{{it.curve-1.1}}$.\n";
    assert_has(
        &markdown(&SWEEP.replace("body:\n", prose)),
        "See [Figure\u{A0}1](#it). It is 0.500, or $`x^{0.500}`$.",
    );
}

#[test]
fn a_tiny_or_infinite_value_is_still_a_number_in_maths() {
    let page = markdown(&[SWEEP, "- text: ${{it.curve-2.1}} + {{it.curve-3.0}}$"].concat());
    assert_has(&page, r"$`{1.00 \cdot 10^{-9}} + {\infty}`$");
}

#[test]
fn a_value_that_is_not_computed_is_an_error_that_lists_those_that_are() {
    let spec = "body:\n- {sweep: it, over: {x: 0..2}, curves: x, at: 1}\n- text: '{{it.curve}}'";
    assert_eq!(report(spec).unwrap_err().hints, ["it computes `curve-1.1`"]);
}

#[test]
fn figures_are_opaque_files_in_one_folder_with_gaps_where_there_is_no_value() {
    let spec = "body:\n- {sweep: ../up, over: {x: -2..2}, curves: sqrt(x^2 - 1), x_label: <b>, caption: A <curve>}";
    let files = render(spec, Format::Markdown);
    assert_eq!(
        Vec::from_iter(files.iter().map(|file| &file.path)),
        ["a.md", "a.figures/up.svg"]
    );
    let svg = text(&files[1]);
    // Two pieces, and the sample in the legend.
    assert_eq!(svg.matches(r#"stroke-width="2.2""#).count(), 3);
    assert_has(
        &svg,
        r##"<rect width="100%" height="100%" fill="#ffffff"/>"##,
    );
    assert!(
        ["NaN", "inf", "<b>", "<curve>"]
            .iter()
            .all(|fault| !svg.contains(fault)),
        "{svg}"
    );
}

#[test]
fn a_label_reads_in_a_table_as_in_its_plot() {
    let spec =
        "body:\n- {sweep: it, over: {x: 0..2}, curves: {'a*b*c $x_1$': x, '$5 or $6': x}, at: 1}";
    assert_has(&markdown(spec), r"/ a\*b\*c $`x_1`$,1.00 / \$5 or \$6,1.00");
    let case = "body:\n- {bounds: it, risk: 0, kl: 0, samples: 9, delta: 0.1, cases: {_a_: {}}}";
    assert_has(&markdown(case), r"Bound,\_a\_ /");
    assert_has(&text(&render(spec, Format::Slides)[0]), ">$5 or $6</text>");
}

#[test]
fn a_label_may_use_the_macros_and_gets_a_warning_like_prose() {
    let labelled = |label: &str| {
        format!(
            "macros: \\def\\rate{{\\rho}}\nbody:\n- {{sweep: it, over: {{x: 0..2}}, curves: x, x_label: '{label}'}}"
        )
    };
    assert_eq!(
        render(&labelled(r"$\rate$"), Format::Markdown),
        render(&labelled(r"$\rho$"), Format::Markdown)
    );
    assert_has(
        &report(&labelled(r"$\rat$")).unwrap().warnings()[0].message,
        "cannot be typeset",
    );
}

#[test]
fn a_long_reason_is_not_cut_inside_its_maths() {
    let spec = "let: {a: real}\nbody:\n- claim: c\n  chain: a <= a + 1  by adding the positive number $\\frac{2}{2}$ to it\n\
                - {example: it, of: c, at: {a: 0}}";
    assert_has(
        &markdown(spec),
        r"(1) adding the positive number $`\frac{2}{2}`$…,",
    );
}
