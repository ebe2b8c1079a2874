//! Seeded fuzzing. Set `QUICKCHECK_TESTS` for a longer run.

use pacproof_document::tokens::Lexer;
use pacproof_document::{Node, Text};
use quickcheck::{Arbitrary, Gen};

use crate::read;

const SPLINTERS: &str = r"{ } { } [ ] $ $$ \[ \] \( \) % # #1 ## * é x 1 < = \a \b \a \b \def \edef \gdef \let \global
    \newcommand \newenvironment{e} \NewDocumentCommand {som} \newif \ifx \if \ifnum \iffalse \ifa \else \fi \unless
    \ifthenelse \boolean \@ifnextchar \csname \endcsname \expandafter \noexpand \begin \end \begin{e} \end{e} \begin{align}
    \end{align} \begin{document} \end{document} \begin{verbatim} \verb \input \input{b} \endinput \usepackage{c} \section
    \label \ref \cite \frac \sqrt \ensuremath \begingroup \endgroup \ ``` ```math ~~~ ` <!-- --> > \item";

fn soup(random: &mut Gen) -> String {
    let splinters = Vec::from_iter(SPLINTERS.split_whitespace());
    let piece = |_| {
        [
            *random.choose(&splinters).unwrap(),
            *random.choose(&["", "", " ", "\n", "\n\n"]).unwrap(),
        ]
        .concat()
    };
    (0..40).map(piece).collect()
}

#[test]
fn any_text_gives_a_tree_whose_places_are_in_its_files_and_tokens_that_tile_it() {
    let mut random = Gen::from_size_and_seed(40, 1);
    for _ in 0..std::env::var("QUICKCHECK_TESTS").map_or(1500, |count| count.parse().unwrap()) {
        let [main, part, package] = [(); 3].map(|()| soup(&mut random));
        let name = if bool::arbitrary(&mut random) {
            "a.tex"
        } else {
            "a.md"
        };
        let files = [(name, &*main), ("b.tex", &part), ("c.sty", &package)];
        for node in read(&files).nodes() {
            let start = match node {
                Node::Display(display) => display.span().start,
                Node::Fault(fault) => fault.span.start,
                _ => continue,
            };
            assert!(
                files[start / 1_000_000]
                    .1
                    .is_char_boundary(start % 1_000_000),
                "{files:?}"
            );
        }
        let pieces = Lexer::new(Text::from(&*main).into())
            .map(|token| &main[token.span.start..token.span.end]);
        assert_eq!(pieces.collect::<String>(), main);
    }
}
