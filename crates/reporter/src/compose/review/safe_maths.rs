//! A paper may be a stranger's, and its names reach every formula. So none is shown as maths unless it only displays.

use crate::document::{Block, Inline};
use crate::typeset::{Style, Typesetter};
use crate::walk::{each_block, each_inline};

pub(super) fn make(blocks: &mut Vec<Block>, typesetter: &Typesetter) {
    each_block(blocks, &mut |block| {
        if let Block::Display(latex) = block {
            *block = typesetter
                .accept(latex, Style::Display)
                .map_or_else(|_| Block::Code(latex.clone()), Block::Display);
        }
    });
    each_inline(blocks, &mut |inline| match inline {
        Inline::Math(latex) => {
            let code = || Inline::Code(latex.replace(char::is_control, " "));
            *inline = typesetter
                .accept(latex, Style::Inline)
                .map_or_else(|_| code(), Inline::Math);
        }
        Inline::Code(code) => *code = code.replace(char::is_control, " "),
        _ => {}
    });
}
