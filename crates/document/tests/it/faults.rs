//! Bad input costs only what depends on it.

use crate::{displays, read};

#[test]
fn a_fault_in_one_formula_leaves_the_next_whole() {
    for (start, fault) in [
        (r"\[ \frac{a}{b = c \]", "never closed"),
        (r"\[ a} = c \]", "closes no brace"),
        (r"\[ a = c", "never closed"),
        ("$$ a = c\n\n", "never closed"),
        (r"\begin{proof}\begin{align} a \end{proof}", "never closed"),
        (r"\def\a{\a} \[\a\]", "does not end"),
        (r"\def\a#1{\a{#1#1}} \[\a x\]", "does not end"),
        (r"\def\a{\csname\a\endcsname} \[\a\]", "nest more than"),
        (r"\def\a#1#2{} \[{\a x}\]", "lacks an argument"),
        (
            r"\ifpdf\def\a{1}\else\def\a{2}\fi \[\a\]",
            "only TeX can decide",
        ),
        (
            r"\newif\ifa \ifpdf\atrue\fi \[\ifa 1\else 2\fi\]",
            "only TeX can decide",
        ),
        (
            r"\[\ifdim\textwidth>1cm 1\else 2\fi\]",
            "only TeX can decide",
        ),
    ] {
        let read = displays(&read(&[("a.tex", &format!(r"{start} \[ x = y \]"))]));
        assert!(
            read.len() == 2 && read[0].contains(fault) && read[1] == r"\[x=y\]",
            "{start}: {read:?}"
        );
    }
}

#[test]
fn a_fault_in_the_prose_has_its_place_and_costs_no_display() {
    for (start, place, fault) in [
        (r"Some {words", "{", "never closed"),
        (r"Some} words", "}", "closes no brace"),
        (
            r"\input{absent}",
            r"\input{absent}",
            "cannot read absent.tex",
        ),
        (r"\input{a}", r"\input{a}", "includes itself"),
        (r"\def\a{\a\a} \a \a", r"\a", "does not end"),
    ] {
        let text = format!(r"{start} \[ x = y \]");
        let document = read(&[("a.tex", &text)]);
        let first = document.faults().next().expect(start);
        assert!(first.message.contains(fault), "{start}: {first}");
        assert_eq!(
            (&text[first.span.start..first.span.end], displays(&document)),
            (place, vec![r"\[x=y\]".into()])
        );
    }
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    for opening in [
        r"\begin{a}[",
        "{",
        r"\section{",
        r"\expandafter",
        r"\csname",
        r"\ifthenelse{\not",
        r"\if",
        r"\begin",
    ] {
        let text = format!("{} \n\n \\par x \\[ x = y \\]", opening.repeat(3000));
        assert!(
            read(&[("a.tex", &text)]).nodes().count() < 20_000,
            "{opening}"
        );
    }
}
