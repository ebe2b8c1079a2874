//! The table of a spec's own definitions.

use pacproof_formula::latex::Printer;
use pacproof_formula::syntax::{ClaimSyntax, Definition};

use super::Edition;
use crate::document::{Block, Inline, Table};
use crate::drawing::Alignment;
use crate::walk::{each_block, each_list};

/// What follows `notation` in a paragraph `{{notation}}` or `{{notation.NAME}}`.
fn asked_for(block: &Block) -> Option<&str> {
    let Block::Paragraph(text) = block else {
        return None;
    };
    let [Inline::Text(only)] = &text[..] else {
        return None;
    };
    only.strip_prefix("{{notation")?.strip_suffix("}}")
}

impl Edition<'_> {
    /// Puts the shared definitions where the author asks. Returns those that are left, which open the report.
    pub(super) fn place_notation(self, body: &mut Vec<Block>) -> Option<Block> {
        let mut left = Vec::from_iter(&self.composer.spec.shared.definitions);
        let all = left.clone();
        each_block(body, &mut |block| {
            let Some(name) = asked_for(block)
                .and_then(|it| it.strip_prefix('.'))
                .map(str::to_owned)
            else {
                return;
            };
            left.retain(|it| it.name.text != name);
            if let Some(table) =
                self.table_of(all.iter().copied().filter(|it| it.name.text == name))
            {
                *block = table;
            }
        });
        each_list(body, &mut |list| {
            while let Some(at) = list.iter().position(|block| asked_for(block) == Some("")) {
                list.splice(at..=at, self.table_of(left.drain(..)));
            }
        });
        self.table_of(left.into_iter())
    }

    fn table_of<'d>(self, definitions: impl Iterator<Item = &'d Definition>) -> Option<Block> {
        let printer = Printer::new(&self.composer.spec.shared, &ClaimSyntax::default());
        let row = |definition| {
            let (head, whole) = (printer.head(definition), printer.definition(definition));
            let meaning = format!(
                r"\displaystyle {{}}{}",
                whole.strip_prefix(&head).unwrap_or(&whole)
            );
            vec![vec![Inline::Math(head)], vec![Inline::Math(meaning)]]
        };
        let (alignments, rows) = (
            vec![Alignment::Right, Alignment::Left],
            Vec::from_iter(definitions.map(row)),
        );
        (!rows.is_empty()).then(|| {
            Block::Table(Table {
                alignments,
                rows,
                ..Table::default()
            })
        })
    }
}
