//! A paper may be a stranger's, and its names reach every formula. So none is shown as maths unless it only displays.

use crate::document::{Block, Inline, Table, Text};
use crate::typeset::{Style, Typesetter};

pub(super) fn block(shown: &mut Block, typesetter: &Typesetter) {
    let blocks = |all: &mut [Block]| all.iter_mut().for_each(|it| block(it, typesetter));
    let table = |it: &mut Table| {
        it.head
            .iter_mut()
            .chain(it.rows.iter_mut().flatten())
            .for_each(|cell| text(cell, typesetter))
    };
    match shown {
        Block::Display(latex) => {
            *shown = typesetter
                .accept(latex, Style::Display)
                .map_or_else(|_| Block::Code(latex.clone()), Block::Display);
        }
        Block::Paragraph(it) => text(it, typesetter),
        Block::List(_, items) => items.iter_mut().for_each(|it| blocks(it)),
        Block::Table(it) => table(it),
        Block::Tables(all) => all.iter_mut().for_each(table),
        Block::Statement(it) => [&mut it.body, &mut it.grounds]
            .into_iter()
            .for_each(|it| blocks(it)),
        Block::Callout(it) => blocks(&mut it.body),
        Block::Heading(_) | Block::Code(_) => {}
        Block::Quote(_)
        | Block::Break
        | Block::Figure(_)
        | Block::Derivation(_)
        | Block::Notes(_) => unreachable!("a review has none of these"),
    }
}

fn text(shown: &mut Text, typesetter: &Typesetter) {
    for inline in shown {
        match inline {
            Inline::Math(latex) => {
                let code = || Inline::Code(latex.replace(char::is_control, " "));
                *inline = typesetter
                    .accept(latex, Style::Inline)
                    .map_or_else(|_| code(), Inline::Math);
            }
            Inline::Code(code) => *code = code.replace(char::is_control, " "),
            Inline::Emphasis(inner)
            | Inline::Strong(inner)
            | Inline::Struck(inner)
            | Inline::Link(_, inner) => text(inner, typesetter),
            Inline::Text(_) | Inline::Verdict(_) | Inline::LineBreak => {}
        }
    }
}
