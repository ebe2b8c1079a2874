//! Splits each table that is too wide for a page or a slide, so that no cell is cut off.

use std::ops::Range;

use crate::document::{Block, CELL_PADDING, Caption, Document, Inline, TEXT_WIDTH, Table, Text};
use crate::slides::measure::{INDENT, Ruler};

/// A word of more characters than this goes on in the next line of its cell.
const LONGEST_WORD: usize = 36;

pub(super) fn split(document: &Document, ruler: Ruler<'_>) -> Document {
    let mut document = document.clone();
    split_among(&mut document.body, TEXT_WIDTH, ruler);
    document
}

fn split_among(blocks: &mut Vec<Block>, room: f64, ruler: Ruler<'_>) {
    let inside = |blocks: &mut Vec<Block>| split_among(blocks, room - INDENT, ruler);
    for mut block in std::mem::take(blocks) {
        match &mut block {
            Block::Table(table) => {
                blocks.extend(parts(table, room, ruler).into_iter().map(Block::Table));
                continue;
            }
            Block::Tables(tables) => {
                *tables = tables
                    .iter_mut()
                    .flat_map(|it| parts(it, room, ruler))
                    .collect()
            }
            Block::List(_, items) => items.iter_mut().for_each(inside),
            Block::Quote(body) => inside(body),
            Block::Panel(panel) => inside(&mut panel.body),
            Block::Callout(callout) => inside(&mut callout.body),
            Block::Derivation(rows) => rows.iter_mut().for_each(|row| inside(&mut row.below)),
            _ => {}
        }
        blocks.push(block);
    }
}

/// Groups of columns, as even as can be, each after the first column if that is narrow.
fn parts(table: &mut Table, room: f64, ruler: Ruler<'_>) -> Vec<Table> {
    table
        .rows
        .iter_mut()
        .flatten()
        .chain(&mut table.head)
        .for_each(break_long_words);
    let widths = Vec::from_iter(
        ruler
            .column_ranges(table)
            .iter()
            .map(|(least, _)| least + CELL_PADDING),
    );
    if table.head.is_empty() || widths.iter().sum::<f64>() <= room {
        return vec![table.clone()];
    }
    let repeated = usize::from(widths[0] <= room / 3.0);
    let groups = |room: f64| {
        let mut groups: Vec<Range<usize>> = Vec::new();
        for column in repeated..widths.len() {
            let fits = |start| {
                widths[..repeated]
                    .iter()
                    .chain(&widths[start..=column])
                    .sum::<f64>()
                    <= room
            };
            match groups.last_mut() {
                Some(group) if fits(group.start) => group.end += 1,
                _ => groups.push(column..column + 1),
            }
        }
        groups
    };
    let fewest = groups(room);
    let even = (1..room as usize)
        .map(|room| groups(room as f64))
        .find(|it| it.len() == fewest.len());
    let part = |group: Range<usize>| {
        let columns = || (0..repeated).chain(group.clone());
        let cells = |row: &Vec<Text>| {
            columns()
                .map(|column| row.get(column).cloned().unwrap_or_default())
                .collect()
        };
        Table {
            caption: if group.start == repeated {
                table.caption.clone()
            } else {
                Caption::default()
            },
            alignments: columns().map(|column| table.alignments[column]).collect(),
            head: cells(&table.head),
            rows: table.rows.iter().map(cells).collect(),
        }
    };
    even.unwrap_or(fewest).into_iter().map(part).collect()
}

fn break_long_words(text: &mut Text) {
    for mut inline in std::mem::take(text) {
        let (words, like): (&String, fn(String) -> Inline) = match &mut inline {
            Inline::Text(words) => (words, Inline::Text),
            Inline::Code(words) => (words, Inline::Code),
            other => {
                if let Inline::Emphasis(inner) | Inline::Strong(inner) | Inline::Link(_, inner) =
                    other
                {
                    break_long_words(inner);
                }
                text.push(inline);
                continue;
            }
        };
        let (mut line, mut length) = (String::new(), 0);
        for character in words.chars() {
            length = if character == ' ' { 0 } else { length + 1 };
            if length > LONGEST_WORD {
                text.extend([like(std::mem::take(&mut line)), Inline::LineBreak]);
                length = 1;
            }
            line.push(character);
        }
        text.push(like(line));
    }
}
