//! Which files a paper reaches, and what a fault in one costs.

use super::{checked, outcomes};
use crate::{Folder, assert_has};

const TRUE: &str = r"\[ 1 + 1 = 2 \]";

#[test]
fn a_chapter_finds_the_macros_of_its_root_or_says_how_to_name_it() {
    let root = "\\documentclass{book}\\newcommand{\\two}{2}\\begin{document}\\[ 1 = 3 \\]\\input{one}\\end{document}";
    let folder = Folder::with(&[
        ("book/one.tex", r"\[ 1 + 1 = \two \]"),
        ("book/main.tex", root),
    ]);
    assert_eq!(outcomes(&checked(&folder, "book/one.tex")), ["proved"]);
    folder.write("book/main.tex", "");
    assert_has(
        &folder.run("check book/one.tex").exits(0).out,
        "--root FILE",
    );
    folder.write("main.tex", &root.replace("{one}", "{book/one}"));
    assert_eq!(
        outcomes(&checked(&folder, "book/one.tex --root main.tex")),
        ["proved"]
    );
}

#[test]
fn a_chapter_keeps_what_it_includes_and_a_root_may_name_itself() {
    let root = "% !TEX root = main.tex\n\\documentclass{book}\\begin{document}\\[ 1 = 3 \\]\\input{one}\\end{document}";
    let folder = Folder::with(&[
        ("main.tex", root),
        ("one.tex", &format!("{TRUE}\\input{{two}}")),
        ("two.tex", TRUE),
    ]);
    assert_eq!(outcomes(&checked(&folder, "one.tex")), ["proved", "proved"]);
    assert_eq!(
        outcomes(&checked(&folder, "main.tex")),
        ["refuted", "proved", "proved"]
    );
}

#[test]
fn markdown_is_read_as_site_generators_have_it() {
    for (name, text) in [
        ("a.mdx", "Let $x_1 > 0$. Then\n\n$$\nx_1 \\le 2 x_1\n$$\n"),
        (
            "b.md",
            "Let \\\\(x\\_1 > 0\\\\). Then\n\n\\\\[ x\\_1 \\le 2 x\\_1 \\\\]\n",
        ),
        (
            "c.md",
            "```{prf:theorem} Doubling\n:label: doubling\n\nLet $x > 0$. Then\n\n$$\nx \\le 2 x\n$$\n```\n",
        ),
    ] {
        let folder = Folder::with(&[(name, text)]);
        assert_eq!(outcomes(&checked(&folder, name)), ["proved"], "{name}");
    }
}

#[test]
fn no_include_brings_in_a_file_from_outside_the_project() {
    let folder = Folder::with(&[
        (
            "secret.tex",
            r"\[ \mathrm{hunter} = 2 \mathrm{hunter} \oint \]",
        ),
        ("paper/.env.tex", r"\[ hunter = \oint \]"),
    ]);
    let absolute = folder
        .path("secret.tex")
        .display()
        .to_string()
        .replace('\\', "/");
    #[cfg(unix)]
    std::os::unix::fs::symlink(&absolute, folder.path("paper/link.tex")).unwrap();
    folder.write(
        "paper/spec.yaml",
        "body: [{claim: c, from: 'a.tex#../secret.tex:1'}]",
    );
    for name in ["../secret", &absolute, "link", ".env"] {
        folder.write("paper/a.tex", &format!("\\input{{{name}}}\n{TRUE}"));
        assert_eq!(
            outcomes(&checked(&folder, "paper/a.tex")),
            ["proved"],
            "{name}"
        );
        for arguments in ["paper/a.tex -v --explain", "paper/spec.yaml --explain"] {
            let run = folder.run(&format!("check {arguments}"));
            assert!(!(run.out + &run.err).contains("hunter"), "{name}");
        }
    }
    folder.write("paper/a.tex", r"\input{../secret}");
    assert_has(&folder.run("check paper/a.tex").out, "`--project DIR`");
    assert_has(
        &folder.run("check paper/a.tex -v --project .").out,
        "hunter",
    );
}

#[test]
fn a_fault_is_told_with_its_line_and_costs_only_what_depends_on_it() {
    for fault in [
        r"\input{missing}",
        r"\input{binary}",
        r"\input{a}",
        r"\def\loop{\loop}\[ \loop = 1 \]",
        r"\[ {1 = 1 \]",
    ] {
        let folder = Folder::with(&[
            ("a.tex", &format!("{TRUE}\n\n{fault}\n\n{TRUE}\n")),
            ("binary.tex", "\0\u{1}\0\0\0\u{2}\0"),
        ]);
        let file = checked(&folder, "a.tex");
        assert_eq!(
            outcomes(&file).iter().filter(|it| **it == "proved").count(),
            2,
            "{fault}"
        );
        assert_has(&folder.run("check a.tex -v").exits(0).out, "--> a.tex:3:");
    }
}

#[test]
fn the_names_of_a_spec_may_use_its_papers_macros() {
    let folder = Folder::with(&[
        (
            "a.tex",
            r"\newcommand{\rate}{\lambda} \[ \rate \le 2\rate \label{eq:a} \]",
        ),
        (
            "a.yaml",
            "let:\n  \\rate: real in (0, 1)\nbody: [{claim: c, from: 'a.tex#eq:a'}]",
        ),
    ]);
    folder.run("check a.yaml --require proved").exits(0);
}

#[test]
fn the_directives_beside_a_root_hold_throughout_and_in_a_chapter_alone() {
    let folder = Folder::with(&[
        ("main.tex", "\\begin{document}\\input{one}\\end{document}"),
        ("main.tex.pacproof", "assume a > 0\n[one.tex:3]\nignore\n"),
        (
            "one.tex",
            "Let $a$ be a real number. Then\n\\[ a^3 + a \\ge 0. \\]\nThen \\[ a^2 + 1 \\le 2a - 1. \\]\n",
        ),
    ]);
    for file in ["main.tex", "one.tex"] {
        folder.run(&format!("check {file}")).exits(0);
    }
}
