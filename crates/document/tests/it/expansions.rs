//! The table in `tests/expansions.txt`, against this crate and against pdfLaTeX.

use std::fs;
use std::process::Command;

use crate::{displays, read};

const PREAMBLE: &str = r"\documentclass{article}\usepackage{amsmath,ifthen,etoolbox,verbatim,own}\pagestyle{empty}\begin{document}";
const FILES: [(&str, &str); 3] = [
    ("two.tex", r"\def\a{2}"),
    ("early.tex", "\\endinput\\def\\a{3}\n\\def\\a{0}"),
    ("own.sty", r"\def\fromPackage{5}"),
];

fn for_each_case(printed: impl Fn(&[(&str, &str)]) -> String) {
    let cases = Vec::from_iter(
        include_str!("../expansions.txt")
            .lines()
            .filter_map(|line| line.split_once("  →  ")),
    );
    assert!(cases.len() > 30);
    for (body, expected) in cases {
        let main = format!(
            "{PREAMBLE}\n{}\n\\end{{document}}",
            body.replace(" ⏎ ", "\n")
        );
        let mut digits = printed(&[&[("main.tex", &*main)], &FILES[..]].concat());
        digits.retain(|character| character.is_ascii_digit() || character == '!');
        assert_eq!(digits, expected, "{body}");
    }
}

#[test]
fn each_case_expands_as_the_table_says() {
    for_each_case(|files| displays(&read(files)).concat());
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn pdflatex_prints_what_the_table_says() {
    for_each_case(|files| {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let run = |program: &str, arguments: [&str; 3]| {
            let output = Command::new(program)
                .args(arguments)
                .current_dir(&folder)
                .output()
                .unwrap();
            let text = String::from_utf8_lossy(&output.stdout).into_owned();
            assert!(output.status.success(), "{text}");
            text
        };
        run(
            "pdflatex",
            ["-no-shell-escape", "-interaction=nonstopmode", "main.tex"],
        );
        run("pdftotext", ["-raw", "main.pdf", "-"])
    });
}
