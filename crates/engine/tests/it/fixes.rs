//! Mends and directives as edits of the text.

use crate::{COLD, request};

/// The text after the first fix.
fn fixed(name: &str, text: &str) -> Option<String> {
    let asked = request(name, text);
    let file = COLD.check(&asked, &|_| {}).unwrap();
    let fixes = file.fixes();
    let fix = fixes.first().unwrap_or_else(|| panic!("no fix for {text}"));
    let mut edits = COLD.edits(fix, &asked, file.sources())?.to_vec();
    edits.sort_by_key(|it| std::cmp::Reverse(it.bytes.start));
    let mut text = text.to_owned();
    edits
        .into_iter()
        .for_each(|it| text.replace_range(it.bytes, &it.text));
    Some(text)
}

#[test]
fn a_mend_of_a_paper_keeps_the_authors_notation() {
    let paper = |formula: &str| {
        let macros = r"\newcommand{\KL}[2]{\mathrm{KL}(#1 \| #2)} \newcommand{\sq}[1]{#1^2}";
        format!(
            "{macros}\nLet $a, b > 0$, and let $P$ and $Q$ be distributions on a finite set $H$. Then\n\\[ {formula} \\]\n"
        )
    };
    let cases = [
        (r"\sq{a} + \sq{b} \leq 2ab", r"\sq{a} + \sq{b} \geq 2ab"),
        (
            r"(a+b)^2 + a = a^2 + 3ab + b^2 + a",
            r"(a+b)^2 + a = a^2 + 2ab + b^2 + a",
        ),
        (r"(a+b)^2 = a^2 + ab + b^2", r"(a+b)^2 = a^2 + 2 ab + b^2"),
        (r"2\ln(a) = \ln(a)", r"2\ln(a) = \ln(a^2)"),
        (
            r"\ln 2 + \ln\left(a\right) = \ln\left(a\right)",
            r"\ln 2 + \ln\left(a\right) = \ln\left(2 a\right)",
        ),
        (r"\ln(2/a) = \ln(1/a)", r"\ln(2/(2 a)) = \ln(1/a)"),
        (
            r"(a+b)^2 = a^2 + 2ab + b^2 + 1",
            r"(a+b)^2 = a^2 + 2ab + b^2",
        ),
        (r"a<a", r"a\le a"),
        (
            r"\KL{P}{Q} = \sum_{h \in H} Q(h) \ln \frac{Q(h)}{P(h)}",
            r"\KL{Q}{P} = \sum_{h \in H} Q(h) \ln \frac{Q(h)}{P(h)}",
        ),
        (r"\ln(a/b) = \ln a + \ln b", r"\ln(a/b) = \ln a - \ln b"),
        (
            r"\ln(a^3 b) = 2\ln a + \ln b",
            r"\ln(a^3 b) = 3\ln a + \ln b",
        ),
        (r"\sqrt{a} b = a b", r"\sqrt{a^2} b = a b"),
        (
            r"\frac{a}{b} - 1 = \frac{b-a}{b}",
            r"\frac{a}{b} - 1 = \frac{a-b}{b}",
        ),
    ];
    let got = Vec::from_iter(cases.map(|(wrong, _)| fixed("a.tex", &paper(wrong))));
    assert_eq!(got, cases.map(|(_, right)| Some(paper(right))));
}

#[test]
fn a_part_inside_a_macro_gets_no_edit() {
    let text = "\\newcommand{\\both}{a^2 + b^2 \\le 2ab}\nLet $a, b \\in \\mathbb{R}$. Then \\[ \\both \\]";
    assert_eq!(fixed("a.tex", text), None);
}

#[test]
fn a_mend_of_a_spec_fits_its_yaml() {
    let spec = |claim: &str| format!("let:\n  a, b: real\nbody:\n  - claim: c\n    {claim}\n");
    let cases = [
        (
            "chain: |\n      0 <= a^2  by algebra\n      >= a^2 + b^2",
            "chain: |\n      0 <= a^2  by algebra\n      <= a^2 + b^2",
        ),
        (
            "statement: (a + b)^2 = a^2 + a * b + b^2",
            "statement: (a + b)^2 = a^2 + 2 * a * b + b^2",
        ),
        (
            r"statement: $a^2 + b^2 \le 2ab$",
            r"statement: $a^2 + b^2 \ge 2ab$",
        ),
        (
            "statement: a / a = 1",
            "assume: a != 0\n    statement: a / a = 1",
        ),
        (
            "assume: [b > 0]\n    statement: a / a = b / b",
            "assume: [a != 0, b > 0]\n    statement: a / a = b / b",
        ),
        (
            "assume: b > 0\n    statement: a / a = b / b",
            "assume:\n      - a != 0\n      - b > 0\n    statement: a / a = b / b",
        ),
        (
            "assume:\n    - 'b > 0'\n    statement: a / a = b / b",
            "assume:\n    - a != 0\n    - 'b > 0'\n    statement: a / a = b / b",
        ),
    ];
    let got = Vec::from_iter(cases.map(|(wrong, _)| fixed("a.yaml", &spec(wrong))));
    assert_eq!(got, cases.map(|(_, right)| Some(spec(right))));
}

#[test]
fn a_directive_goes_before_its_display_as_a_comment() {
    let fixed = |name, text| {
        let mut asked = request(name, text);
        asked.settings.seeks_repairs = false;
        let file = COLD.check(&asked, &|_| {}).unwrap();
        let fixes = file.fixes();
        let edit = &COLD.edits(&fixes[0], &asked, file.sources()).unwrap()[0];
        [
            &text[..edit.bytes.start],
            &edit.text,
            &text[edit.bytes.end..],
        ]
        .concat()
    };
    assert_eq!(
        fixed("a.tex", "Then\n  \\[ x \\le x^2 \\]"),
        "Then\n  % pacproof: let x: real\n  \\[ x \\le x^2 \\]"
    );
    assert_eq!(
        fixed("a.tex", "Then \\[ x \\le x^2 \\]"),
        "Then % pacproof: let x: real\n\\[ x \\le x^2 \\]"
    );
    assert_eq!(
        fixed("a.md", "Then\n\n$$ x \\le x^2 $$"),
        "Then\n\n<!-- pacproof: let x: real -->\n$$ x \\le x^2 $$"
    );
}
