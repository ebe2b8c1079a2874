//! How formulas are typeset.

use pacproof_formula::latex::{Marks, Printer, changed_parts};
use pacproof_formula::plain;
use pacproof_formula::syntax::{ClaimSyntax, Shared};

#[test]
fn formulas_are_set_as_on_a_blackboard() {
    let variables = plain::declarations("Q: distribution on H; e, x1, x_1: real").unwrap();
    let printer = Printer::new(
        &Shared {
            variables,
            ..Shared::default()
        },
        &ClaimSyntax::default(),
    );
    for (text, set) in [
        (
            "L_hat(h) + Lbar + hstar + n_train",
            r"\hat{L}(h) + \bar{L} + h^{*} + n_{\mathrm{train}}",
        ),
        ("2 * lambda * (1 - p) * 3", r"2 \lambda (1 - p) \cdot 3"),
        (
            "log(Q(h)) * a + log(a * b) + log(m)",
            r"\log(Q(h)) \, a + \log(a b) + \log m",
        ),
        ("E[h ~ Q](f(h))^2", r"(\mathbb{E}_{h \sim Q}[f(h)])^{2}"),
        (
            "sum[k = 0..m](k) * a",
            r"\left( \sum_{k = 0}^{m} k \right) \, a",
        ),
        ("KL(Q || P) < inf", r"\mathrm{KL}(Q \,\Vert\, P) \lt \infty"),
        ("conj(conj(f))(x) - -a", r"f^{**}(x) - (-a)"),
        ("x1 + x_1", r"\mathrm{x1} + \mathrm{x\_1}"),
    ] {
        assert_eq!(printer.expression(&plain::formula(text, 0).unwrap()), set);
    }
}

#[test]
fn only_what_changed_is_marked() {
    for (above, row, marked) in [
        ("a + log(b * c)", "a + log(b * d)", r"a + \log(b <d>)"),
        ("a - b", "a + b + c", "a + <b> + <c>"),
        ("a * b", "c + d", "<c> + <d>"),
        ("a + b", "b + a", "b + a"),
    ] {
        let (above, row) = (
            plain::formula(above, 0).unwrap(),
            plain::formula(row, 0).unwrap(),
        );
        let marks = Marks {
            parts: &changed_parts(&above, &row),
            open: "<",
            close: ">",
        };
        assert_eq!(Printer::default().pieces(&row, &marks).join(" "), marked);
    }
}
