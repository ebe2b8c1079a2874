//! Finding displays in files.

use std::path::Path;

use pacproof_document::{Document, Macros, Text};
use pacproof_elaborate::Written;
use pacproof_formula::{Diagnostic, Span};

/// The first file is the main one. File number `n` starts at offset `1000 * n`.
fn document(files: &[(&str, &str)]) -> Document {
    let mut open = |path: &Path| {
        let index = files
            .iter()
            .position(|(name, _)| Path::new(name) == path)
            .ok_or(pacproof_document::Unreadable {
                path: path.into(),
                cause: "it is absent".into(),
            })?;
        Ok(Text {
            text: files[index].1.into(),
            offset: 1000 * index,
        })
    };
    Document::read(
        Path::new(files[0].0),
        &Macros::read(&r"\def\one{1} \def\two{0}".into()),
        &mut open,
    )
    .unwrap()
}

fn read(document: &Document, label: &str) -> Result<String, Diagnostic> {
    let mut written = Written::default();
    written.display = Some(document.labelled(label, Span::default())?.clone());
    Ok(crate::read(&crate::context("let a, b: real")?, &written)?
        .asserted()
        .unwrap()
        .to_string())
}

#[test]
fn a_label_is_found_after_comments_are_dropped_and_macros_expanded() {
    let main = r"\documentclass{article} \usepackage{amsmath,mine} \def\loop{\loop\begin{x}} \providecommand\two{2}
        \newcommand{\eq}[2]{\begin{equation}\label{#1}#2\end{equation}}
        \begin{document} Costs $a$$b$, 5\%. \loop
        % \[ a = 0 \label{first} \]
        \iffalse \[ a = 0 \label{first} \] \fi \begin{comment} \[ \label{first} \] \end{comment}
        \eq{first}{a = \one + \two} \input{parts/more} \input{absent}
        \begin{subequations}\label{group}\begin{align} a &= \three \end{align}\end{subequations}
        \end{document} \[ a = 0 \label{first} \]";
    let more = r"\renewcommand{\two}{22} $$ b \le \two \label{second} $$ \input{parts/more} \[ a \le \nabla \label{bad} \]";
    let found = document(&[
        ("main.tex", main),
        ("parts/more.tex", more),
        ("mine.sty", r"\newcommand\three{3}"),
    ]);
    assert_eq!(read(&found, "first").unwrap(), "a = 1 + 2");
    assert_eq!(read(&found, "second").unwrap(), "b <= 22");
    assert_eq!(read(&found, "group").unwrap(), "a = 3");
    assert_eq!(
        read(&found, "bad").unwrap_err().span.start,
        1000 + more.find(r"\nabla").unwrap()
    );

    let missing = read(&found, "secnod").unwrap_err();
    assert_eq!(
        (&*missing.message, &*missing.hints[0]),
        (
            "no display has the label `secnod`",
            "did you mean `second`?"
        )
    );
    assert!(
        missing
            .notes
            .iter()
            .any(|(_, note)| note == "cannot read absent.tex: it is absent")
    );
}

#[test]
fn an_error_inside_a_macro_points_at_its_use_and_its_definition() {
    let text = r"\newcommand{\slope}[1]{\nabla #1} \[ a = \slope{b} \label{x} \]";
    let error = read(&document(&[("a.tex", text)]), "x").unwrap_err();
    assert!(text[error.span.start..].starts_with(r"\slope{b}"));
    assert_eq!(
        error.notes,
        [(Span::new(12, 18), r"`\slope` is defined here".to_owned())]
    );
}

#[test]
fn markdown_has_displays_too() {
    let text = "100% sure: $$a = b \\tag{1}$$\n```tex\n$$a = 0 \\tag{1}$$\n```\n```math\na\n> b \\label{fenced}\n```\n\n> $$\n> a < b\n> $$ {#eq-quoted}\n";
    let found = document(&[("notes.md", text)]);
    assert_eq!(
        ["1", "fenced", "eq-quoted"].map(|label| read(&found, label).unwrap()),
        ["a = b", "a > b", "a < b"]
    );
    assert!(found.at(Span::new(0, 20), Span::default()).is_ok());
    assert!(found.at(Span::new(35, 45), Span::default()).is_err());
}
