//! The table of a spec's own definitions.

use pacproof_formula::latex::Printer;
use pacproof_formula::syntax::ClaimSyntax;

use super::Edition;
use crate::document::{Alignment, Block, Inline, Table, Text, words};

/// Whether this is the paragraph by which an author places the shared definitions.
pub(super) fn is_its_place(block: &Block) -> bool {
    matches!(block, Block::Paragraph(text) if *text == [words("{{notation}}")])
}

impl Edition<'_> {
    /// The definitions that all claims share.
    pub(super) fn notation(self) -> Option<Block> {
        let shared = &self.composer.spec.shared;
        let printer = Printer::new(shared, &ClaimSyntax::default());
        let row = |definition| {
            let (head, whole) = (printer.head(definition), printer.definition(definition));
            let meaning = format!(
                r"\displaystyle {{}}{}",
                whole.strip_prefix(&head).unwrap_or(&whole)
            );
            vec![vec![Inline::Math(head)], vec![Inline::Math(meaning)]]
        };
        let rows: Vec<Vec<Text>> = shared.definitions.iter().map(row).collect();
        let alignments = vec![Alignment::Right, Alignment::Left];
        (!rows.is_empty()).then(|| {
            Block::Table(Table {
                alignments,
                rows,
                ..Table::default()
            })
        })
    }
}
