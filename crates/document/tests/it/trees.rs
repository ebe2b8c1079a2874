//! What surrounds the displays.

use pacproof_document::{Node, tokens};

use crate::read;

fn outline(nodes: &[Node]) -> String {
    let part = |node: &Node| match node {
        Node::Word(word, _) => word.clone(),
        Node::Inline(formula) => format!("${}$", tokens::source(&formula.tokens)),
        Node::Display(display) => format!("DISPLAY{:?}", display.labels),
        Node::Break => "¶".into(),
        Node::Heading(level, title) => format!("H{level}({})", outline(title)),
        Node::Environment(it) => {
            format!("{}[{}]({})", it.kind, outline(&it.title), outline(&it.body))
        }
        Node::Label(label) => format!("label:{label}"),
        Node::Reference(label, _) => format!("ref:{label}"),
        Node::Citation(_) => "cite".into(),
        Node::Comment(text, _) => format!("%{}", text.trim()),
        Node::Fault(fault) => format!("!{fault}"),
    };
    Vec::from_iter(nodes.iter().map(part)).join(" ")
}

#[test]
fn latex_keeps_its_prose_environments_and_labels() {
    let text = r"\newtheorem{lem}[thm]{Lemma}\title{Unseen}\def\x{\ensuremath{x_1}}\begin{document}
        \section*{On \x}\begin{lem}[\cite[p.~2]{k}]\label{l} Let $a \text{ if $b$}$ be \emph{so}: % why
        \begin{subequations}\label{all}\begin{align} a \label{e} \end{align}\end{subequations}\end{lem}

        \verb|$| \url{a%b} See \eqref{e}.\begin{tikzpicture} $y$ \end{tikzpicture}\end{document} After.";
    assert_eq!(
        outline(&read(&[("a.tex", text)]).body),
        r#"H2(On $x_1$) lemma[cite](label:l Let $a \text{ if $b$}$ be so : %why subequations[](label:all DISPLAY["all", "e"])) ¶ See ref:e ."#
    );
}

#[test]
fn markdown_keeps_its_prose_and_tells_displays_from_inline_maths() {
    let text = "## Title\n{$\\def\\a{b}$} 5% of $$\\a$$ `$c$`\n<!-- note -->\n$$\nx\n\n- y\n$$ {#eq-a}\n```py\n$$z$$\n```\n> ```math\n> z\n> > 0\n> ```";
    let document = read(&[("a.md", text)]);
    assert_eq!(
        outline(&document.body),
        r#"H3(Title) $$ 5 of DISPLAY[] %note DISPLAY["eq-a"] ¶ DISPLAY[]"#
    );
    assert_eq!(crate::displays(&document), ["$$b$$", "$$x-y$$", "$$z>0$$"]);
    assert!(
        document
            .displays()
            .iter()
            .map(|display| display.runs_in)
            .eq([true, false, false])
    );
}

#[test]
fn an_imported_file_finds_those_beside_it() {
    let files = [
        ("a.tex", r"\import{part/}{one}"),
        ("part/one.tex", r"\subimport{deep/}{two}"),
        ("part/deep/two.tex", r"\input{three}"),
        ("part/deep/three.tex", r"\[x\]"),
    ];
    assert_eq!(crate::displays(&read(&files)), [r"\[x\]"]);
}
